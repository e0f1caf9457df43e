#include "read/obj.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "text/number.h"

typedef struct copier {
    const char *from;
    char *to;
} copier;

/* Moves to the line's next word, and gives its length; 0 at the end. A backslash joins two lines.
 */
static size_t next_word(copier *copy)
{
    for (;;) {
        copy->from += strspn(copy->from, " \t");
        if (*copy->from != '\\') {
            return strcspn(copy->from, " \t\n#\\");
        }
        copy->from += 1 + strspn(copy->from + 1, " \t");
        copy->from += *copy->from == '\n';
    }
}

/* Spaces part the numbers, so a comma in one is the decimal mark of the exporter's locale. */
static bool copy_coordinate(copier *copy)
{
    size_t length = next_word(copy);
    const char *end = copy->from + length;
    if (strspn(copy->from, "0123456789+-.,eE") < length) {
        return false;
    }
    *copy->to++ = ' ';
    char *number = copy->to;
    for (; copy->from < end; copy->from++) {
        bool is_point = *copy->from == '.' || *copy->from == ',';
        if (is_point && (copy->to == number || strchr("+-", copy->to[-1]))) {
            *copy->to++ = '0';
        }
        *copy->to++ = (char)(is_point ? '.' : *copy->from);
    }
    *copy->to = '\0';
    double value = 0;
    return sc_parse_number(number, &value);
}

static bool copy_vertex(copier *copy)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!copy_coordinate(copy)) {
            return false;
        }
    }
    return true;
}

/* A corner is a vertex's number, and after a slash what only a renderer needs. */
static bool copy_face(copier *copy)
{
    for (size_t length = 0; (length = next_word(copy)) > 0; copy->from += length) {
        size_t sign = *copy->from == '-';
        size_t digits = strspn(copy->from + sign, "0123456789");
        size_t kept = sign + digits;
        if (digits == 0 || digits > 9 || copy->from[sign] == '0' ||
            (kept < length && copy->from[kept] != '/')) {
            return false;
        }
        *copy->to++ = ' ';
        memcpy(copy->to, copy->from, kept);
        copy->to += kept;
    }
    return true;
}

int sc_plain_obj(const sc_text *text, sc_text *out_plain, uint32_t *out_bad_line)
{
    /* At worst each number of two letters gains a zero, and the last line its end. */
    *out_plain = (sc_text){.bytes = malloc(2 * text->size + 8)};
    if (!out_plain->bytes) {
        return ENOMEM;
    }
    copier copy = {text->bytes, out_plain->bytes};
    while (*copy.from) {
        if (next_word(&copy) == 1 && (*copy.from == 'v' || *copy.from == 'f')) {
            bool is_vertex = *copy.from == 'v';
            *copy.to++ = *copy.from++;
            if (!(is_vertex ? copy_vertex(&copy) : copy_face(&copy))) {
                *out_bad_line = sc_mark_of_offset(text, (size_t)(copy.from - text->bytes)).line;
                return EINVAL;
            }
            *copy.to++ = '\n';
        }
        copy.from += strcspn(copy.from, "\n");
        copy.from += *copy.from == '\n';
    }
    *copy.to = '\0';
    out_plain->size = (size_t)(copy.to - out_plain->bytes);
    return 0;
}
