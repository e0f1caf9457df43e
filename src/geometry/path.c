#include "geometry/path.h"

enum { PIECES_PER_CURVE = 64 };

static uint32_t last_corner(const pl_path *path)
{
    return (path->count - 1) * (path->is_smooth ? PIECES_PER_CURVE : 1);
}

static plumb_vec3 point_of(const pl_path *path, uint32_t index)
{
    return v3_sub(path->points[index], path->origin);
}

/* The velocity at a point, with each edge taking the root of its length in time. */
static plumb_vec3 velocity_at(const pl_path *path, uint32_t index)
{
    plumb_vec3 here = point_of(path, index);
    plumb_vec3 in = index > 0 ? v3_sub(here, point_of(path, index - 1)) : v3_zero();
    plumb_vec3 out = index + 1 < path->count ? v3_sub(point_of(path, index + 1), here) : v3_zero();
    float time_in = sqrtf(v3_length(in));
    float time_out = sqrtf(v3_length(out));
    if (time_in == 0 || time_out == 0) {
        return v3_scale(v3_add(in, out), 1 / pl_max(time_in + time_out, 1e-15f));
    }
    return v3_lerp(v3_scale(in, 1 / time_in), v3_scale(out, 1 / time_out),
                   time_in / (time_in + time_out));
}

static plumb_vec3 corner_of(const pl_path *path, uint32_t corner)
{
    if (!path->is_smooth) {
        return point_of(path, corner);
    }
    uint32_t index = corner / PIECES_PER_CURVE;
    float t = (float)(corner % PIECES_PER_CURVE) / PIECES_PER_CURVE;
    plumb_vec3 from = point_of(path, index);
    if (t == 0) {
        return from;
    }
    plumb_vec3 edge = v3_sub(point_of(path, index + 1), from);
    float time = sqrtf(v3_length(edge));
    plumb_vec3 point = v3_add_scaled(from, edge, t * t * (3 - 2 * t));
    point = v3_add_scaled(point, velocity_at(path, index), time * t * (1 - t) * (1 - t));
    return v3_add_scaled(point, velocity_at(path, index + 1), time * t * t * (t - 1));
}

double pl_path_length(const pl_path *path)
{
    pl_path_cursor cursor = {0};
    pl_path_advance(path, &cursor, (double)INFINITY);
    return cursor.distance;
}

plumb_vec3 pl_path_advance(const pl_path *path, pl_path_cursor *cursor, double distance)
{
    plumb_vec3 from = corner_of(path, cursor->corner);
    for (; cursor->corner < last_corner(path); cursor->corner++) {
        plumb_vec3 to = corner_of(path, cursor->corner + 1);
        double piece = (double)v3_distance(from, to);
        if (cursor->distance + piece > distance) {
            return v3_lerp(from, to, (float)((distance - cursor->distance) / piece));
        }
        cursor->distance += piece;
        from = to;
    }
    return from;
}
