// Checks the parts of a body, and tidies them so that no engine meets what it handles badly.
#include <algorithm>

#include "engine/backend.hpp"

namespace plumb {
namespace {

constexpr uint32_t most_parts = 1u << 20;
constexpr uint32_t most_points = 1u << 26;

template <class Measure>
plumb_vec3 furthest(const std::vector<plumb_vec3> &points, Measure measure)
{
    return *std::max_element(points.begin(), points.end(),
                             [&](plumb_vec3 a, plumb_vec3 b) { return measure(a) < measure(b); });
}

// Grows a point into a line, a plane and a tetrahedron, each time by the furthest point.
bool spans_a_volume(const std::vector<plumb_vec3> &points)
{
    auto from_first = [&](plumb_vec3 p) { return v3_sub(p, points[0]); };
    auto off_point = [&](plumb_vec3 p) { return v3_length(from_first(p)); };
    plumb_vec3 line = from_first(furthest(points, off_point));
    auto off_line = [&](plumb_vec3 p) { return v3_length(v3_cross(line, from_first(p))); };
    plumb_vec3 normal =
        v3_unit_or(v3_cross(line, from_first(furthest(points, off_line))), v3_zero());
    auto off_plane = [&](plumb_vec3 p) { return fabsf(v3_dot(normal, from_first(p))); };
    return off_plane(furthest(points, off_plane)) > 1e-5f * v3_length(line);
}

bool has_area(plumb_vec3 a, plumb_vec3 b, plumb_vec3 c)
{
    float longest = pl_max(v3_distance(a, b), pl_max(v3_distance(b, c), v3_distance(c, a)));
    float twice_area = v3_length(v3_cross(v3_sub(b, a), v3_sub(c, a)));
    return twice_area > pl_max(1e-6f, 1e-6f * longest * longest);
}

// Engines do their sums in the part's frame, and lose digits if its points are far from there.
void move_origin_to_points(Part &part)
{
    plumb_bounds bounds = bounds_empty();
    for (plumb_vec3 point : part.points) {
        bounds = bounds_include(bounds, point);
    }
    plumb_vec3 center = bounds_center(bounds);
    if (v3_length(center) > v3_length(bounds_size(bounds))) {
        for (plumb_vec3 &point : part.points) {
            point = v3_sub(point, center);
        }
        part.pose.position = pose_apply(part.pose, center);
    }
}

plumb_status prepare_shape(Part &part, plumb_error *error)
{
    PL_TRY(pl_check_shape(error, "shape", &part.shape));
    if (part.shape.type == PLUMB_SHAPE_NONE) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "shape",
                       "shape must be a sphere, a box, a capsule or a cylinder");
    }
    if (part.shape.type == PLUMB_SHAPE_CAPSULE && part.shape.length == 0) {
        part.shape.type = PLUMB_SHAPE_SPHERE;
    }
    return PLUMB_OK;
}

plumb_status prepare_hull(const plumb_part &given, Part &part, plumb_error *error)
{
    PL_TRY(pl_check_points(error, "points", given.points, given.point_count, 4, most_points));
    part.points.assign(given.points, given.points + given.point_count);
    move_origin_to_points(part);
    if (!spans_a_volume(part.points)) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "points",
                       "a hull's points must not all lie in one plane");
    }
    return PLUMB_OK;
}

plumb_status prepare_mesh(const plumb_part &given, Part &part, plumb_error *error)
{
    PL_TRY(pl_check_points(error, "points", given.points, given.point_count, 3, most_points));
    PL_TRY(pl_check_count(error, "triangle_count", given.triangle_count, 1, most_points));
    PL_TRY(pl_check_pointer(error, "triangles", given.triangles));
    part.points.assign(given.points, given.points + given.point_count);
    move_origin_to_points(part);
    for (uint32_t i = 0; i < given.triangle_count; i++) {
        const uint32_t *corners = given.triangles + 3 * size_t{i};
        uint32_t highest = *std::max_element(corners, corners + 3);
        if (highest >= given.point_count) {
            return PL_FAIL(error, PLUMB_ERROR_VALUE, "triangles",
                           "triangle %u uses point %u, but the points are numbered 0 to %u", i,
                           highest, given.point_count - 1);
        }
        if (has_area(part.points[corners[0]], part.points[corners[1]], part.points[corners[2]])) {
            part.triangles.insert(part.triangles.end(), corners, corners + 3);
        }
    }
    if (part.triangles.empty()) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "triangles",
                       "a mesh needs a triangle with an area of a square millimetre or more");
    }
    return PLUMB_OK;
}

plumb_status prepare_part(const plumb_part &given, uint32_t motion, Part &part, plumb_error *error)
{
    PL_TRY(pl_check_count(error, "kind", given.kind, PLUMB_PART_SHAPE, PLUMB_PART_MESH));
    PL_TRY(pl_check_vector(error, "position", given.pose.position));
    PL_TRY(pl_check_rotation(error, "rotation", given.pose.rotation));
    part.kind = given.kind;
    part.pose = pose_of(given.pose.position, quat_normalize(given.pose.rotation));
    part.shape = given.shape;
    if (given.kind == PLUMB_PART_SHAPE) {
        return prepare_shape(part, error);
    }
    if (given.kind == PLUMB_PART_HULL) {
        return prepare_hull(given, part, error);
    }
    if (motion == PLUMB_MOTION_DYNAMIC) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "motion",
                       "a body with a mesh must be static or kinematic; give a dynamic one a hull");
    }
    return prepare_mesh(given, part, error);
}

} // namespace

plumb_status prepare_parts(const plumb_engine_body_def &def, std::vector<Part> &out_parts,
                           plumb_error *error)
{
    PL_TRY(pl_check_count(error, "part_count", def.part_count, 1, most_parts));
    PL_TRY(pl_check_pointer(error, "parts", def.parts));
    out_parts.resize(def.part_count);
    for (uint32_t i = 0; i < def.part_count; i++) {
        plumb_error cause{};
        plumb_status status = prepare_part(def.parts[i], def.motion, out_parts[i], &cause);
        if (status != PLUMB_OK) {
            return def.part_count == 1
                       ? PL_FAIL(error, status, cause.field, "%s", cause.message)
                       : PL_FAIL(error, status, cause.field, "in part %u, %s", i, cause.message);
        }
    }
    return PLUMB_OK;
}

} // namespace plumb
