#include "text/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/spelling.h"

enum { LONGEST_NUMBER = 400, LARGEST_EXPONENT = 9999 };

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* Steps over a sign. Documents and web pages write a minus as U+2212, or as an en dash. */
static bool take_minus(const char **text)
{
    if (strncmp(*text, "\xE2\x88\x92", 3) == 0 || strncmp(*text, "\xE2\x80\x93", 3) == 0) {
        *text += 3;
        return true;
    }
    bool minus = **text == '-';
    *text += minus || **text == '+';
    return minus;
}

/* Copies a run of digits, less the underscores between them. Returns how many. */
static int take_digits(const char **text, char *out)
{
    int count = 0;
    for (; is_digit(**text) || (**text == '_' && count > 0 && is_digit((*text)[1])); ++*text) {
        if (**text != '_') {
            out[count++] = **text;
        }
    }
    return count;
}

/* strtod wants the locale's own decimal point, so it is given none: 1.25e3 goes in as 125e1. */
static bool parse_decimal(const char *text, double *out_value)
{
    char plain[LONGEST_NUMBER + 16];
    int length = take_digits(&text, plain);
    int decimals = 0;
    if (*text == '.') {
        text++;
        decimals = take_digits(&text, plain + length);
        length += decimals;
    }
    int exponent = 0;
    if (*text == 'e' || *text == 'E') {
        text++;
        bool minus = take_minus(&text);
        if (!is_digit(*text)) {
            return false;
        }
        for (; is_digit(*text); text++) {
            exponent = exponent > LARGEST_EXPONENT ? exponent : exponent * 10 + (*text - '0');
        }
        exponent = minus ? -exponent : exponent;
    }
    if (length == 0 || *text) {
        return false;
    }
    (void)snprintf(plain + length, sizeof plain - (size_t)length, "e%d", exponent - decimals);
    *out_value = strtod(plain, NULL);
    return isfinite(*out_value);
}

static bool parse_unsigned(const char *text, double *out_value)
{
    const char *word = text + (*text == '.');
    if (sc_same_word(word, "inf") || sc_same_word(word, "infinity")) {
        *out_value = INFINITY;
        return true;
    }
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        size_t digits = strspn(text + 2, SC_HEX_DIGITS);
        *out_value = (double)strtoull(text, NULL, 16);
        return digits >= 1 && digits <= 16 && !text[2 + digits];
    }
    return parse_decimal(text, out_value);
}

bool sc_parse_number(const char *text, double *out_value)
{
    char trimmed[LONGEST_NUMBER + 1] = "";
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n", text[length - 1])) {
        length--;
    }
    if (length > LONGEST_NUMBER) {
        return false;
    }
    memcpy(trimmed, text, length);
    trimmed[length] = '\0';

    const char *rest = trimmed;
    bool minus = take_minus(&rest);
    double value = 0;
    if (!parse_unsigned(rest, &value)) {
        return false;
    }
    /* -0 reads as 0, so that its spelling cannot change a state's hash. */
    *out_value = minus && value != 0 ? -value : value;
    return true;
}
