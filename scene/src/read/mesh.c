#include "read/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "base/vec.h"

enum { MAX_MESH_TRIANGLES = 5000000, FEWEST_SHELL_CELLS = 12, MOST_SHELL_CELLS = 64 };

#define SHELL_TOLERANCE 0.003f /* metres between a facet and the true sphere */

static bool make_room(sc_soup *soup)
{
    if (soup->count == MAX_MESH_TRIANGLES) {
        soup->fault = SC_SOUP_TOO_LARGE;
    } else if (soup->count == soup->capacity) {
        uint32_t capacity = 2 * soup->capacity + 256;
        plumb_vec3 *larger = realloc(soup->corners, (size_t)capacity * 3 * sizeof *larger);
        soup->corners = larger ? larger : soup->corners;
        soup->capacity = larger ? capacity : soup->capacity;
        soup->fault = larger ? soup->fault : SC_SOUP_NO_MEMORY;
    }
    return soup->fault == SC_SOUP_GOOD;
}

void sc_soup_add(sc_soup *soup, plumb_vec3 a, plumb_vec3 b, plumb_vec3 c)
{
    plumb_vec3 scale = soup->scale;
    bool mirrors = ((scale.x < 0) + (scale.y < 0) + (scale.z < 0)) % 2 == 1;
    plumb_vec3 corners[3] = {sc_scaled(a, scale), sc_scaled(mirrors ? c : b, scale),
                             sc_scaled(mirrors ? b : c, scale)};
    if (!pl_is_sane(corners[0]) || !pl_is_sane(corners[1]) || !pl_is_sane(corners[2])) {
        soup->fault = SC_SOUP_NOT_FINITE;
    }
    plumb_vec3 normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    if (!v3_is_zero(normal) && make_room(soup)) {
        memcpy(&soup->corners[3 * soup->count++], corners, sizeof corners);
    }
}

/* Moves the distinct corners to the soup's front, and gives each corner's place among them.
 * Returns how many there are, or 0 when memory runs out. */
static uint32_t weld(sc_soup *soup, uint32_t *out_places)
{
    sc_arena scratch = {0};
    sc_index seen = {0};
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < 3 * soup->count; i++) {
        out_places[i] = sc_index_find(&seen, &soup->corners[i], sizeof(plumb_vec3));
        if (out_places[i] != PLUMB_SCENE_NONE) {
            continue;
        }
        soup->corners[distinct] = soup->corners[i];
        if (!sc_index_set(&seen, &scratch, &soup->corners[distinct], sizeof(plumb_vec3),
                          distinct)) {
            distinct = 0;
            break;
        }
        out_places[i] = distinct++;
    }
    sc_arena_free(&scratch);
    return distinct;
}

static plumb_status make_part(sc_soup *soup, sc_reader *reader, sc_mark at, const char *what,
                              plumb_part *out_part)
{
    if (soup->fault == SC_SOUP_TOO_LARGE) {
        return SC_REFUSE(reader->error, at, "%s has more than %d triangles; simplify or split it",
                         what, MAX_MESH_TRIANGLES);
    }
    if (soup->fault == SC_SOUP_NOT_FINITE) {
        return SC_REFUSE(reader->error, at,
                         "%s has a vertex that is not a number from -1e9 to 1e9; check its scale",
                         what);
    }
    if (soup->fault == SC_SOUP_GOOD && soup->count == 0) {
        return SC_REFUSE(reader->error, at, "%s has no triangle with any area, but needs one",
                         what);
    }
    sc_arena *arena = &reader->scene->arena;
    uint32_t *triangles = sc_arena_take(arena, soup->count, 3 * sizeof *triangles);
    uint32_t point_count = triangles && soup->fault == SC_SOUP_GOOD ? weld(soup, triangles) : 0;
    plumb_vec3 *points = point_count ? sc_arena_take(arena, point_count, sizeof *points) : NULL;
    if (!points) {
        return SC_NO_MEMORY(reader->error);
    }
    *out_part = (plumb_part){.kind = PLUMB_PART_MESH,
                             .pose = pose_identity(),
                             .point_count = point_count,
                             .triangle_count = soup->count,
                             .points = memcpy(points, soup->corners, point_count * sizeof *points),
                             .triangles = triangles};
    return PLUMB_OK;
}

void sc_soup_discard(sc_soup *soup)
{
    free(soup->corners);
    *soup = (sc_soup){0};
}

plumb_status sc_soup_finish(sc_soup *soup, sc_reader *reader, sc_mark at, const char *what,
                            plumb_part *out_part)
{
    plumb_status status = make_part(soup, reader, at, what, out_part);
    sc_soup_discard(soup);
    return status;
}

/* A point of a grid on a cube's face, moved onto the unit sphere. The grid is even in angle, and a
 * point on a seam comes out the same, bit for bit, from either face. */
static plumb_vec3 shell_point(uint32_t face, uint32_t row, uint32_t column, uint32_t cells)
{
    uint32_t axis = face % 3;
    uint32_t lattice[3];
    lattice[axis] = face < 3 ? cells : 0;
    lattice[(axis + 1) % 3] = face < 3 ? row : column;
    lattice[(axis + 2) % 3] = face < 3 ? column : row;
    float xyz[3];
    for (int i = 0; i < 3; i++) {
        float angle = ((float)lattice[i] / (float)cells - 0.5f) * (PL_PI / 2);
        xyz[i] = pl_sin(angle) / pl_cos(angle);
    }
    return v3_unit_or(v3(xyz[0], xyz[1], xyz[2]), v3_zero());
}

plumb_status sc_make_shell(sc_reader *reader, float radius, sc_mark at, plumb_part *out_part)
{
    /* The diagonal of a cell that spans an angle a lies radius·a²/4 inside the sphere. */
    float angle = sqrtf(4 * SHELL_TOLERANCE / radius);
    uint32_t cells =
        (uint32_t)pl_clamp(ceilf(PL_PI / 2 / angle), FEWEST_SHELL_CELLS, MOST_SHELL_CELLS);
    sc_soup soup = {.scale = v3_all(radius)};
    for (uint32_t i = 0; i < 6 * cells * cells; i++) {
        uint32_t face = i / (cells * cells);
        uint32_t row = i / cells % cells;
        uint32_t column = i % cells;
        plumb_vec3 a = shell_point(face, row, column, cells);
        plumb_vec3 b = shell_point(face, row, column + 1, cells);
        plumb_vec3 c = shell_point(face, row + 1, column + 1, cells);
        plumb_vec3 d = shell_point(face, row + 1, column, cells);
        /* Split along the shorter diagonal, which keeps the shell convex. */
        bool through_a = v3_distance(a, c) <= v3_distance(b, d);
        sc_soup_add(&soup, a, b, through_a ? c : d);
        sc_soup_add(&soup, through_a ? a : b, c, d);
    }
    return sc_soup_finish(&soup, reader, at, "this hollow sphere", out_part);
}
