#include "text/json.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_escape(sc_buffer *to, unsigned code)
{
    char text[16];
    (void)snprintf(text, sizeof text, "\\u%04x", code);
    sc_append_text(to, text);
}

static void put_quoted(sc_buffer *to, const char *text)
{
    sc_append_text(to, "\"");
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++) {
        /* Some readers also end a line at U+0085, U+2028 and U+2029. */
        if (letter[0] == 0xC2 && letter[1] == 0x85) {
            put_escape(to, *++letter);
        } else if (letter[0] == 0xE2 && letter[1] == 0x80 && (letter[2] | 1) == 0xA9) {
            letter += 2;
            put_escape(to, 0x2028 + (*letter & 1));
        } else if (*letter < ' ' || *letter == 0x7F) {
            put_escape(to, *letter);
        } else {
            sc_append(to, "\\", *letter == '"' || *letter == '\\');
            sc_append(to, letter, 1);
        }
    }
    sc_append_text(to, "\"");
}

static void begin_value(sc_json *out, const char *key)
{
    if (out->needs_comma) {
        sc_append_text(&out->text, ", ");
    }
    if (key) {
        put_quoted(&out->text, key);
        sc_append_text(&out->text, ": ");
    }
    out->needs_comma = true;
}

void sc_json_clear(sc_json *out)
{
    *out = (sc_json){.text = {.bytes = out->text.bytes, .capacity = out->text.capacity}};
}

void sc_json_open(sc_json *out, const char *key, char bracket)
{
    begin_value(out, key);
    sc_append(&out->text, &bracket, 1);
    out->needs_comma = false;
}

void sc_json_close(sc_json *out, char bracket)
{
    sc_append(&out->text, &bracket, 1);
    out->needs_comma = true;
}

void sc_json_splice(sc_json *out, const sc_json *inner)
{
    if (inner->text.size > 0) {
        begin_value(out, NULL);
        sc_append(&out->text, inner->text.bytes, inner->text.size);
    }
    out->text.failed |= inner->text.failed;
    out->met_non_finite |= inner->met_non_finite;
}

void sc_json_text(sc_json *out, const char *key, const char *text)
{
    if (text) {
        begin_value(out, key);
        put_quoted(&out->text, text);
    }
}

void sc_json_flag(sc_json *out, const char *key, bool value)
{
    begin_value(out, key);
    sc_append_text(&out->text, value ? "true" : "false");
}

void sc_json_count(sc_json *out, const char *key, uint64_t value)
{
    begin_value(out, key);
    sc_append_count(&out->text, value);
}

/* A whole number keeps a point, so that readers with two kinds of number always get the one. */
static void put_number(sc_json *out, const char *key, double value, int digits)
{
    begin_value(out, key);
    if (!isfinite(value)) {
        out->met_non_finite = true;
        sc_append_text(&out->text, "null");
        return;
    }
    size_t start = out->text.size;
    sc_append_number(&out->text, value, digits);
    if (!out->text.failed && !strpbrk(out->text.bytes + start, ".e")) {
        sc_append_text(&out->text, ".0");
    }
}

void sc_json_float(sc_json *out, const char *key, float value)
{
    put_number(out, key, value, FLT_DECIMAL_DIG);
}

void sc_json_double(sc_json *out, const char *key, double value)
{
    char brief[40];
    (void)snprintf(brief, sizeof brief, "%.*g", DBL_DIG, value);
    put_number(out, key, value, strtod(brief, NULL) == value ? DBL_DIG : DBL_DECIMAL_DIG);
}

void sc_json_floats(sc_json *out, const char *key, const float *values, size_t count)
{
    sc_json_open(out, key, '[');
    for (size_t i = 0; i < count; i++) {
        sc_json_float(out, NULL, values[i]);
    }
    sc_json_close(out, ']');
}

void sc_json_vector(sc_json *out, const char *key, plumb_vec3 value)
{
    sc_json_floats(out, key, (const float[]){value.x, value.y, value.z}, 3);
}
