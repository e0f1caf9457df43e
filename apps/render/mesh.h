/* Builds the triangles of solids, at their true size, with the coordinates of their pattern. */
#ifndef RENDER_MESH_H
#define RENDER_MESH_H

#include "plumb/shape.h"
#include "render/buffer.h"

#define MESH_NO_EDGE 1e6f /* the `half` of a face that has no edge to mark */

typedef struct mesh_vertex {
    plumb_vec3 position;
    plumb_vec3 normal;
    float at[2];   /* on its face, in tiles from the middle: along its grain, and across */
    float half[2]; /* half the face's size, in tiles, so that its edges can be marked */
    float shade;   /* how much darker than its instance's colour it is, 0 to 1 */
} mesh_vertex;

/* All zeros is an empty one. Triangles are anticlockwise from the side that shows. */
typedef struct mesh {
    buffer vertices; /* mesh_vertex */
    buffer indices;  /* uint32_t */
} mesh;

/* `tile` is the size of the pattern, in metres. Curved faces round it to fit. */
void mesh_add_shape(mesh *out, const plumb_shape *shape, plumb_pose pose, float tile);
/* A sphere that shows only from inside, so that from outside one looks into it. */
void mesh_add_hollow_sphere(mesh *out, float radius, plumb_pose pose, float tile);
/* One triangle, with its pattern cast along the axis that it most nearly faces. */
void mesh_add_projected(mesh *out, const plumb_vec3 corners[3], const plumb_vec3 normals[3],
                        plumb_pose pose, float tile);
/* Shaded smoothly, but for creases. Null `triangles` takes the points three at a time, and joins
 * those that are equal; that is slow for more than a hull's. */
void mesh_add_triangles(mesh *out, const plumb_vec3 *points, uint32_t point_count,
                        const uint32_t *triangles, uint32_t triangle_count, plumb_pose pose,
                        float tile);
/* One metre long, along Y, centred on the origin. */
void mesh_add_arrow(mesh *out);

/* Sets the shade of the vertices from `first` on. */
void mesh_shade(mesh *out, uint32_t first, float shade);

bool mesh_failed(const mesh *built);
void mesh_free(mesh *built);

#endif
