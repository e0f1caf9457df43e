/* Normals for triangles that come without them. */
#include <stdlib.h>

#include "base/vec.h"
#include "render/mesh.h"

#define CREASE_COSINE 0.85f
#define MOST_NEIGHBOURS 64 /* that are looked at, so that a huge fan takes no long time */
#define NO_CORNER UINT32_MAX

typedef struct corner {
    uint32_t point;
    uint32_t next;   /* of those at the same point */
    plumb_vec3 area; /* of its triangle: twice that, along the normal */
} corner;

static uint32_t first_equal(const plumb_vec3 *points, uint32_t index)
{
    uint32_t first = 0;
    while (first < index && !v3_is_zero(v3_sub(points[first], points[index]))) {
        first++;
    }
    return first;
}

static plumb_vec3 normal_at(const corner *corners, uint32_t own, uint32_t first_at_point)
{
    plumb_vec3 flat = v3_unit_or(corners[own].area, v3(0, 1, 0));
    plumb_vec3 sum = v3_zero();
    int seen = 0;
    for (uint32_t i = first_at_point; i != NO_CORNER && seen < MOST_NEIGHBOURS;
         i = corners[i].next, seen++) {
        plumb_vec3 area = corners[i].area;
        if (v3_dot(area, flat) > CREASE_COSINE * v3_length(area)) {
            sum = v3_add(sum, area);
        }
    }
    return v3_unit_or(sum, flat);
}

void mesh_add_triangles(mesh *out, const plumb_vec3 *points, uint32_t point_count,
                        const uint32_t *triangles, uint32_t triangle_count, plumb_pose pose,
                        float tile)
{
    uint32_t count = 3 * triangle_count;
    corner *corners = calloc((size_t)count + 1, sizeof *corners);
    uint32_t *firsts = calloc((size_t)point_count + 1, sizeof *firsts);
    if (!corners || !firsts) {
        out->vertices.failed = true;
        count = point_count = 0;
    }
    for (uint32_t i = 0; i < point_count; i++) {
        firsts[i] = NO_CORNER;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t point = corners[i].point = triangles ? triangles[i] : first_equal(points, i);
        corners[i].next = firsts[point];
        firsts[point] = i;
    }
    for (corner *three = corners; count > 0 && three < corners + count; three += 3) {
        plumb_vec3 start = points[three[0].point];
        three[0].area = three[1].area = three[2].area =
            v3_cross(v3_sub(points[three[1].point], start), v3_sub(points[three[2].point], start));
    }
    for (uint32_t first = 0; first < count; first += 3) {
        plumb_vec3 places[3];
        plumb_vec3 normals[3];
        for (uint32_t i = 0; i < 3; i++) {
            places[i] = points[corners[first + i].point];
            normals[i] = normal_at(corners, first + i, firsts[corners[first + i].point]);
        }
        mesh_add_projected(out, places, normals, pose, tile);
    }
    free(firsts);
    free(corners);
}
