/* A file's own bytes, beside the tidy UTF-8 that libyaml is given. Edits are planned in the tidy
 * text and carried out in the bytes, so all that tidying hides survives them. */
#ifndef SC_WRITE_SOURCE_H
#define SC_WRITE_SOURCE_H

#include "read/file.h"
#include "write/pen.h"

typedef struct sc_source {
    sc_text raw, tidy;
    size_t unit;     /* bytes in a code unit: 1, 2 or 4 */
    size_t low_byte; /* the one of them that holds an ASCII letter */
    bool is_utf8;
    const char *line_end;
} sc_source;

/* Copies the bytes. Free the source whether or not this succeeds. */
plumb_status sc_source_read(const void *bytes, size_t size, sc_source *out,
                            plumb_scene_error *error);
void sc_source_free(sc_source *source);

typedef struct sc_splice {
    size_t from, to;   /* what goes, in the tidy text */
    size_t text_start; /* what comes, in the plan's pen; it runs to the next splice's start */
} sc_splice;

/* Changes to a text, in its order. All zeros is an empty one. */
typedef struct sc_plan {
    sc_buffer splices; /* an array of sc_splice */
    sc_pen pen;        /* ASCII, unless the source is UTF-8 */
} sc_plan;

/* Replaces a stretch, after those planned so far, by what is then written with the plan's pen. */
void sc_plan_splice(sc_plan *plan, size_t from, size_t to);

/* Writes the file's bytes as the plan leaves them, and frees the plan. */
void sc_plan_apply(sc_plan *plan, const sc_source *source, sc_buffer *out_bytes);

#endif
