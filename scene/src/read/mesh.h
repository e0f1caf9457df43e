/* Clean, indexed meshes out of loose triangles. */
#ifndef SC_READ_MESH_H
#define SC_READ_MESH_H

#include "read/keys.h"

/* Triangles on their way into a mesh. Set the scale, and zero the rest. */
typedef struct sc_soup {
    plumb_vec3 scale;
    plumb_vec3 *corners; /* three a triangle */
    uint32_t count, capacity;
    enum { SC_SOUP_GOOD, SC_SOUP_NO_MEMORY, SC_SOUP_TOO_LARGE, SC_SOUP_NOT_FINITE } fault;
} sc_soup;

/* Adding zero turns -0 into 0, so that equal points have equal bytes. */
static inline plumb_vec3 sc_scaled(plumb_vec3 point, plumb_vec3 scale)
{
    return (plumb_vec3){point.x * scale.x + 0.0f, point.y * scale.y + 0.0f,
                        point.z * scale.z + 0.0f};
}

/* Leaves out a triangle with no area. A fault is kept for the finish to report. */
void sc_soup_add(sc_soup *soup, plumb_vec3 a, plumb_vec3 b, plumb_vec3 c);

/* Joins corners that coincide, so that engines know inner edges from open ones, and frees the
 * soup. `what` names the mesh in an error. */
plumb_status sc_soup_finish(sc_soup *soup, sc_reader *reader, sc_mark at, const char *what,
                            plumb_part *out_part);

void sc_soup_discard(sc_soup *soup);

/* A sphere that faces inward. */
plumb_status sc_make_shell(sc_reader *reader, float radius, sc_mark at, plumb_part *out_part);

#endif
