/* Checks an OBJ file's geometry, and writes it out again in the one form that assimp reads right.
 *
 * assimp drops without a word a vertex that is indented, has a number such as .5, or has a colour
 * with an alpha, and every later face then joins the wrong corners. */
#ifndef SC_READ_OBJ_H
#define SC_READ_OBJ_H

#include "read/file.h"

/* Keeps only the vertices' places and the faces' corners. Returns 0, ENOMEM, or EINVAL with the
 * number of a line that is no vertex or face, though it starts as one. */
int sc_plain_obj(const sc_text *text, sc_text *out_plain, uint32_t *out_bad_line);

#endif
