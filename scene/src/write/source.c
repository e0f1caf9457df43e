#include "write/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "read/syntax.h"

enum { BYTE_ORDER_MARK = 0xFEFF, SURROGATE_ESCAPES = 12, JOINED_ESCAPE = 10 };

/* The same place in both texts. */
typedef struct cursor {
    size_t raw, tidy;
} cursor;

/* 0 past the end. */
static uint32_t unit_at(const sc_source *source, size_t offset, size_t ahead)
{
    offset += ahead * source->unit;
    uint32_t code = 0;
    for (size_t i = 0; i < source->unit && offset + source->unit <= source->raw.size; i++) {
        size_t byte = source->low_byte == 0 ? source->unit - 1 - i : i;
        code = code << 8 | (unsigned char)source->raw.bytes[offset + byte];
    }
    return code;
}

static size_t utf8_length(char lead)
{
    unsigned char bits = (unsigned char)lead;
    return bits < 0xC0 ? 1 : bits < 0xE0 ? 2 : bits < 0xF0 ? 3 : 4;
}

static const char *line_end_at(const sc_source *source, size_t offset)
{
    if (unit_at(source, offset, 0) != '\r') {
        return "\n";
    }
    uint32_t second = unit_at(source, offset, 1);
    if (second == '\r' && unit_at(source, offset, 2) == '\n') {
        return "\r\r\n";
    }
    return second == '\n' ? "\r\n" : "\r";
}

static void skip_byte_order_marks(const sc_source *source, cursor *at)
{
    while (source->is_utf8 ? strncmp(source->raw.bytes + at->raw, "\xEF\xBB\xBF", 3) == 0
                           : unit_at(source, at->raw, 0) == BYTE_ORDER_MARK) {
        at->raw += source->is_utf8 ? 3 : source->unit;
    }
}

/* Tidying swaps one character for one, but for line ends, byte order marks and surrogate pairs. */
static void advance(const sc_source *source, cursor *at, size_t tidy_offset)
{
    while (at->tidy < tidy_offset && at->raw < source->raw.size) {
        const char *letter = source->tidy.bytes + at->tidy;
        size_t length = utf8_length(*letter);
        size_t units = source->unit == 2 && length == 4 ? 2 : 1;
        if (*letter == '\n') {
            units = strlen(line_end_at(source, at->raw));
        } else if (letter[0] == '\\' && letter[1] == 'U' && unit_at(source, at->raw, 1) == 'u') {
            length = JOINED_ESCAPE;
            units = SURROGATE_ESCAPES;
        } else if (source->is_utf8) {
            units = utf8_length(source->raw.bytes[at->raw]);
        }
        at->tidy += length;
        at->raw += units * source->unit;
        at->raw = at->raw < source->raw.size ? at->raw : source->raw.size;
        if (*letter == '\n') {
            skip_byte_order_marks(source, at);
        }
    }
}

static size_t count_high_bytes(const sc_text *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++) {
        count += (unsigned char)text->bytes[i] >> 7;
    }
    return count;
}

/* Which of its encodings sc_decode found, from the text before it is tidied. */
static void recognise_encoding(sc_source *source)
{
    static const size_t wide_forms[][2] = {{4, 0}, {4, 3}, {2, 0}, {2, 1}};
    for (size_t i = 0; i < sizeof wide_forms / sizeof wide_forms[0]; i++) {
        source->unit = wide_forms[i][0];
        source->low_byte = wide_forms[i][1];
        uint32_t first = unit_at(source, 0, 0);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x100)) {
            return;
        }
    }
    source->unit = 1;
    source->low_byte = 0;
    /* Each high byte of Windows-1252 has become two or three. */
    source->is_utf8 = count_high_bytes(&source->tidy) <= count_high_bytes(&source->raw);
}

plumb_status sc_source_read(const void *bytes, size_t size, sc_source *out,
                            plumb_scene_error *error)
{
    sc_buffer copy = {0};
    (void)sc_extend(&copy, 0); /* so that even an empty text has its zero */
    sc_append(&copy, bytes, size);
    *out = (sc_source){.raw = {copy.bytes, copy.size}};
    int failure = copy.failed ? ENOMEM : sc_decode(bytes, size, &out->tidy);
    if (failure == EILSEQ) {
        return SC_REFUSE(error, sc_mark_of_offset(&out->tidy, out->tidy.size),
                         "this is not text, so it cannot be edited as a scene");
    }
    if (failure) {
        return SC_FAIL(error, failure == ENOMEM ? PLUMB_ERROR_OUT_OF_MEMORY : PLUMB_ERROR_SYSTEM,
                       "cannot take in the text: %s", strerror(failure));
    }
    recognise_encoding(out);
    sc_tidy_yaml(&out->tidy);
    cursor at = {0};
    skip_byte_order_marks(out, &at);
    advance(out, &at, strcspn(out->tidy.bytes, "\n"));
    out->line_end = line_end_at(out, at.raw);
    return PLUMB_OK;
}

void sc_source_free(sc_source *source)
{
    free(source->raw.bytes);
    free(source->tidy.bytes);
    *source = (sc_source){0};
}

void sc_plan_splice(sc_plan *plan, size_t from, size_t to)
{
    sc_splice splice = {from, to, plan->pen.text.size};
    sc_append(&plan->splices, &splice, sizeof splice);
}

static void put_unit(sc_buffer *out, const sc_source *source, char letter)
{
    char unit[4] = {0};
    unit[source->low_byte] = letter;
    sc_append(out, unit, source->unit);
}

static void put_encoded(sc_buffer *out, const sc_source *source, const sc_buffer *pen, size_t from,
                        size_t to)
{
    for (size_t i = from; i < to; i++) {
        if (pen->bytes[i] != '\n') {
            put_unit(out, source, pen->bytes[i]);
            continue;
        }
        for (const char *letter = source->line_end; *letter; letter++) {
            put_unit(out, source, *letter);
        }
    }
}

void sc_plan_apply(sc_plan *plan, const sc_source *source, sc_buffer *out_bytes)
{
    const sc_splice *splices = (const sc_splice *)plan->splices.bytes;
    size_t count = plan->splices.size / sizeof *splices;
    *out_bytes = (sc_buffer){.failed = plan->splices.failed || plan->pen.text.failed};
    cursor at = {0};
    skip_byte_order_marks(source, &at);
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        advance(source, &at, splices[i].from);
        sc_append(out_bytes, source->raw.bytes + copied, at.raw - copied);
        put_encoded(out_bytes, source, &plan->pen.text, splices[i].text_start,
                    i + 1 < count ? splices[i + 1].text_start : plan->pen.text.size);
        advance(source, &at, splices[i].to);
        copied = at.raw;
    }
    sc_append(out_bytes, source->raw.bytes + copied, source->raw.size - copied);
    free(plan->splices.bytes);
    free(plan->pen.text.bytes);
    *plan = (sc_plan){0};
}
