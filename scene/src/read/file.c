#include "read/file.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define DOS_END_OF_FILE '\x1A'

static int read_to_end(FILE *file, size_t limit, sc_text *text)
{
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        capacity = capacity > limit ? limit + 1 : capacity;
        char *larger = realloc(text->bytes, capacity + 1);
        if (!larger) {
            return ENOMEM;
        }
        text->bytes = larger;
        text->size += fread(text->bytes + text->size, 1, capacity - text->size, file);
        text->bytes[text->size] = '\0';
        if (text->size > limit) {
            return EFBIG;
        }
        if (text->size < capacity) {
            return ferror(file) ? errno : 0;
        }
    }
}

int sc_read_file(const char *path, size_t limit, sc_text *out_text)
{
    *out_text = (sc_text){0};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    int failure = read_to_end(file, limit, out_text);
    (void)fclose(file);
    return failure;
}

/* As YAML prescribes: by the byte order mark, or else by the zeros round a first ASCII letter. */
static const char *wide_encoding(const unsigned char *bytes, size_t size)
{
    if (size < 2) {
        return NULL;
    }
    if (size >= 4 && bytes[0] == 0 && bytes[1] == 0) {
        return "UTF-32BE";
    }
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || bytes[1] == 0) {
        return size >= 4 && bytes[2] == 0 && bytes[3] == 0 ? "UTF-32LE" : "UTF-16LE";
    }
    return (bytes[0] == 0xFE && bytes[1] == 0xFF) || bytes[0] == 0 ? "UTF-16BE" : NULL;
}

/* The text has room for three bytes for each that comes in, which no encoding exceeds. */
static int convert(const char *encoding, const void *bytes, size_t size, sc_text *text)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return errno;
    }
    char *from = (char *)bytes; /* iconv does not write there */
    char *to = text->bytes;
    size_t room = 3 * size;
    bool failed = iconv(converter, &from, &size, &to, &room) == (size_t)-1;
    (void)iconv_close(converter);
    text->size = (size_t)(to - text->bytes);
    text->bytes[text->size] = '\0';
    return failed ? EILSEQ : 0;
}

/* Byte order marks also come at the start of later lines, where files were joined. */
static void unify_lines(sc_text *text)
{
    const char *end = text->bytes + text->size;
    while (end > text->bytes && (end[-1] == DOS_END_OF_FILE || end[-1] == '\0')) {
        end--;
    }
    char *to = text->bytes;
    for (const char *from = text->bytes; from < end; from++) {
        if ((to == text->bytes || to[-1] == '\n') && strncmp(from, BYTE_ORDER_MARK, 3) == 0) {
            from += 2;
        } else if (*from != '\r') {
            *to++ = *from;
        } else if (from[1] != '\n' && (from[1] != '\r' || from[2] != '\n')) {
            *to++ = '\n';
        }
    }
    *to = '\0';
    text->size = (size_t)(to - text->bytes);
}

int sc_decode(const void *bytes, size_t size, sc_text *out_text)
{
    *out_text = (sc_text){.bytes = malloc(3 * size + 1)};
    if (!out_text->bytes) {
        return ENOMEM;
    }
    const char *wide = wide_encoding(bytes, size);
    int failure = convert(wide ? wide : "UTF-8", bytes, size, out_text);
    bool claims_utf8 = size >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0;
    if (failure == EILSEQ && !wide && !claims_utf8) {
        failure = convert("WINDOWS-1252", bytes, size, out_text);
    }
    if (!failure) {
        unify_lines(out_text);
    }
    return failure;
}

sc_mark sc_mark_of_offset(const sc_text *text, size_t offset)
{
    sc_mark at = {1, 1};
    for (size_t i = 0; i < offset && i < text->size; i++) {
        if (text->bytes[i] == '\n') {
            at = (sc_mark){at.line + 1, 1};
        } else if (((unsigned char)text->bytes[i] & 0xC0) != 0x80) {
            at.column++;
        }
    }
    return at;
}
