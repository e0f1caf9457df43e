#include "write/value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/number.h"
#include "text/spelling.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum { REPLACEMENT = 0xFFFD, FURTHEST_HANGING_INDENT = 40 };

/* ---- Text ---- */

/* Steps over one character. Bytes that are not UTF-8 give the replacement character. */
static uint32_t take_code(const char **text)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)*(*text)++;
    if (code < 0x80) {
        return code;
    }
    if (code < 0xC0 || code >= 0xF8) {
        return REPLACEMENT;
    }
    int more = code < 0xE0 ? 1 : code < 0xF0 ? 2 : 3;
    code &= 0x3Fu >> more;
    for (int i = 0; i < more; i++) {
        if ((**text & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (*(*text)++ & 0x3Fu);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < least[more] || code > 0x10FFFF || is_surrogate ? REPLACEMENT : code;
}

/* What YAML forbids, takes for a line's end, or the reader takes for a space. */
static bool needs_escape(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code <= 0xA0) || code == 0x2028 || code == 0x2029 ||
           code == 0xFEFF || (code >= REPLACEMENT && code <= 0xFFFF);
}

static void put_escape(sc_pen *pen, uint32_t code, bool json)
{
    char escape[24];
    if (code <= 0xFFFF) {
        (void)snprintf(escape, sizeof escape, "\\u%04x", (unsigned)code);
    } else if (json) {
        (void)snprintf(escape, sizeof escape, "\\u%04x\\u%04x", 0xD7C0u + (unsigned)(code >> 10),
                       0xDC00u + (unsigned)(code & 0x3FF));
    } else {
        (void)snprintf(escape, sizeof escape, "\\U%08lx", (unsigned long)code);
    }
    sc_put(pen, escape);
}

static void put_quoted(sc_pen *pen, const char *text, sc_style style)
{
    sc_put(pen, "\"");
    while (*text) {
        const char *letter = text;
        uint32_t code = take_code(&text);
        if (needs_escape(code) || (style.ascii && code >= 0x80)) {
            put_escape(pen, code, style.json);
        } else {
            sc_put(pen, code == '"' || code == '\\' ? "\\" : "");
            sc_put_bytes(pen, letter, (size_t)(text - letter));
        }
    }
    sc_put(pen, "\"");
}

size_t plumb_document_quote(const char *text, char *buffer, size_t capacity)
{
    sc_pen pen = {0};
    put_quoted(&pen, text ? text : "", (sc_style){0});
    return sc_pen_deliver(&pen, buffer, capacity);
}

/* Whether every YAML reader takes it for text, with no quotes round it. */
static bool is_plain_word(const char *text)
{
    static const char *const special[] = {"null", "true", "false", "yes", "no",      "on",
                                          "off",  "y",    "n",     "inf", "infinity"};
    for (size_t i = 0; i < sizeof special / sizeof special[0]; i++) {
        if (sc_same_word(text, special[i])) {
            return false;
        }
    }
    return strspn(text, LETTERS) > 0 && !text[strspn(text, LETTERS DIGITS ".-")];
}

/* ---- Numbers ---- */

static void put_zeros(sc_pen *pen, int count)
{
    for (int i = 0; i < count; i++) {
        sc_put(pen, "0");
    }
}

/* The fewest digits that give the number back, and the power of ten of the first. */
static int shortest_digits(float magnitude, char digits[static 10])
{
    int exponent = 0;
    for (int count = 1; count <= 9; count++) {
        char text[48];
        (void)snprintf(text, sizeof text, "%.*e", count - 1, (double)magnitude);
        const char *mark = strchr(text, 'e');
        exponent = (int)strtol(mark + 1, NULL, 10);
        /* Between the first digit and the others is the locale's point. */
        (void)snprintf(digits, 10, "%c%.*s", text[0], count - 1, mark - (count - 1));
        (void)snprintf(text, sizeof text, "%se%d", digits, exponent - (count - 1));
        if ((float)strtod(text, NULL) == magnitude) {
            break;
        }
    }
    return exponent;
}

static void put_number(sc_pen *pen, float number)
{
    sc_put(pen, number < 0 ? "-" : "");
    if (!isfinite(number)) {
        sc_put(pen, isnan(number) ? ".nan" : ".inf");
        return;
    }
    char digits[10];
    int exponent = shortest_digits(fabsf(number), digits);
    int count = (int)strlen(digits);
    if (exponent < -8 || exponent > 12) {
        char text[32]; /* YAML 1.1 wants both the point and the sign */
        (void)snprintf(text, sizeof text, "%c.%se%+d", digits[0], count > 1 ? digits + 1 : "0",
                       exponent);
        sc_put(pen, text);
    } else if (exponent < 0) {
        sc_put(pen, "0.");
        put_zeros(pen, -exponent - 1);
        sc_put(pen, digits);
    } else if (count <= exponent + 1) {
        sc_put(pen, digits);
        put_zeros(pen, exponent + 1 - count);
    } else {
        sc_put_bytes(pen, digits, (size_t)exponent + 1);
        sc_put(pen, ".");
        sc_put(pen, digits + exponent + 1);
    }
}

size_t plumb_document_format(const float *numbers, uint32_t count, char *buffer, size_t capacity)
{
    sc_pen pen = {0};
    sc_put(&pen, count == 1 ? "" : "[");
    for (uint32_t i = 0; numbers && i < count; i++) {
        sc_put(&pen, i > 0 ? ", " : "");
        put_number(&pen, numbers[i]);
    }
    sc_put(&pen, count == 1 ? "" : "]");
    return sc_pen_deliver(&pen, buffer, capacity);
}

static bool is_json_number(const char *text)
{
    double number = 0;
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, DIGITS);
    bool has_bare_point = digits[whole] == '.' && strspn(digits + whole + 1, DIGITS) == 0;
    return sc_parse_number(text, &number) && !text[strspn(text, DIGITS "+-.eE")] &&
           (whole == 1 || (whole > 1 && *digits != '0')) && !has_bare_point;
}

/* ---- Scalars ---- */

static bool can_be_bare(const sc_span *scalar, sc_style style)
{
    const char *text = scalar->text;
    if (scalar->is_quoted) {
        return !style.json && !style.quotes && is_plain_word(text);
    }
    if (style.json) {
        return is_json_number(text) || strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    }
    bool is_simple = !text[strspn(text, LETTERS DIGITS "+-.")] && text[strspn(text, "-.")];
    return is_simple || strcmp(text, "<<") == 0;
}

/* JSON has no .5 or .inf, but a scene reads a number in quotes as well. */
static void put_scalar(sc_pen *pen, const sc_span *scalar, sc_style style)
{
    if (scalar->kind == PLUMB_DOCUMENT_EMPTY) {
        sc_put(pen, "null");
    } else if (can_be_bare(scalar, style)) {
        sc_put(pen, scalar->text);
    } else {
        put_quoted(pen, scalar->text, style);
    }
}

bool sc_same_scalar(const sc_span *a, const sc_span *b)
{
    double first = 0;
    double second = 0;
    return a->kind == b->kind &&
           (strcmp(a->text, b->text) == 0 ||
            (!a->is_quoted && !b->is_quoted && sc_parse_number(a->text, &first) &&
             sc_parse_number(b->text, &second) && first == second));
}

/* ---- Collections. Each recursion is no deeper than the value nests. ---- */

// NOLINTBEGIN(misc-no-recursion)

void sc_put_inline(sc_pen *pen, const sc_span *value, sc_style style)
{
    value = sc_resolve(value);
    if (!sc_is_collection(value)) {
        put_scalar(pen, value, style);
        return;
    }
    bool is_list = value->kind == PLUMB_DOCUMENT_LIST;
    sc_put(pen, is_list ? "[" : "{");
    const sc_span *child = value + 1;
    for (uint32_t i = 0; i < value->children; i++, child = sc_after(child)) {
        sc_put(pen, i == 0 ? "" : is_list || i % 2 == 0 ? ", " : ": ");
        sc_put_inline(pen, child, style);
    }
    sc_put(pen, is_list ? "]" : "}");
}

size_t sc_inline_width(const sc_span *value, sc_style style)
{
    sc_pen trial = {0};
    sc_put_inline(&trial, value, style);
    return sc_pen_deliver(&trial, NULL, 0);
}

void sc_put_flow(sc_pen *pen, const sc_span *value, sc_style style, size_t indent)
{
    value = sc_resolve(value);
    bool is_list = value->kind == PLUMB_DOCUMENT_LIST;
    bool is_vector = is_list && value->children <= 4 && value->size == value->children + 1;
    if (!sc_is_collection(value) || is_vector ||
        pen->column + sc_inline_width(value, style) < SC_LINE_WIDTH) {
        sc_put_inline(pen, value, style);
        return;
    }
    sc_put(pen, is_list ? "[" : "{");
    indent = pen->column <= FURTHEST_HANGING_INDENT ? pen->column : indent;
    for (const sc_span *entry = value + 1; entry < sc_after(value);) {
        const sc_span *item = is_list ? entry : sc_after(entry);
        size_t key_width = is_list ? 0 : sc_inline_width(entry, style) + 2;
        if (entry > value + 1) {
            sc_put(pen, ",");
            if (pen->column + 1 + key_width + sc_inline_width(item, style) + 1 < SC_LINE_WIDTH) {
                sc_put(pen, " ");
            } else {
                sc_put_line(pen, indent);
            }
        }
        if (!is_list) {
            sc_put_inline(pen, entry, style);
            sc_put(pen, ": ");
        }
        sc_put_flow(pen, item, style, indent + 2);
        entry = sc_after(item);
    }
    sc_put(pen, is_list ? "]" : "}");
}

bool sc_suits_block(const sc_span *value, sc_style style, size_t column)
{
    if (value->kind == PLUMB_DOCUMENT_LIST) {
        return value->children > 0 && value[1].kind == PLUMB_DOCUMENT_MAPPING;
    }
    return value->children > 0 && column + sc_inline_width(value, style) > SC_LINE_WIDTH;
}

void sc_put_block_pair(sc_pen *pen, const sc_span *key, sc_style style)
{
    size_t indent = pen->column + 2;
    sc_put_inline(pen, key, style);
    sc_put(pen, ":");
    if (sc_suits_block(sc_after(key), style, pen->column + 1)) {
        sc_put_line(pen, indent);
        sc_put_block(pen, sc_after(key), style);
    } else {
        sc_put(pen, " ");
        sc_put_flow(pen, sc_after(key), style, indent);
    }
}

void sc_put_block(sc_pen *pen, const sc_span *value, sc_style style)
{
    size_t indent = pen->column;
    for (const sc_span *entry = value + 1; entry < sc_after(value); entry = sc_after(entry)) {
        if (entry > value + 1) {
            sc_put_line(pen, indent);
        }
        if (value->kind == PLUMB_DOCUMENT_MAPPING) {
            sc_put_block_pair(pen, entry, style);
            entry = sc_after(entry);
            continue;
        }
        sc_put(pen, "- ");
        if (sc_suits_block(entry, style, pen->column)) {
            sc_put_block(pen, entry, style);
        } else {
            sc_put_flow(pen, entry, style, indent + 2);
        }
    }
}

// NOLINTEND(misc-no-recursion)
