#include "jolt/mesh_patches.hpp"

#include <algorithm>

namespace plumb::jolt {
namespace {

using JPH::Vec3;

constexpr size_t patches_an_asker = 4;

// From the segment between -half_axis and half_axis to a triangle.
struct Nearest {
    plumb_vec3 position; // on the triangle
    plumb_vec3 normal;
    float distance; // negative if the segment passes through it
};

// The way from the nearest point of an edge to the nearest point of the segment.
plumb_vec3 gap_to_edge(plumb_vec3 half_axis, plumb_vec3 start, plumb_vec3 edge,
                       plumb_vec3 &out_on_edge)
{
    float axis_squared = v3_dot(half_axis, half_axis);
    float edge_squared = v3_dot(edge, edge);
    float shared = v3_dot(half_axis, edge);
    float start_along_axis = v3_dot(start, half_axis);
    float start_along_edge = v3_dot(start, edge);
    auto along_edge = [&](float s) {
        return pl_clamp((s * shared - start_along_edge) / edge_squared, 0, 1);
    };
    float s = 0;
    if (axis_squared > 0) {
        float skew = axis_squared * edge_squared - shared * shared;
        if (skew > 1e-6f * axis_squared * edge_squared) {
            s = pl_clamp((start_along_axis * edge_squared - start_along_edge * shared) / skew, -1,
                         1);
        }
        s = pl_clamp((start_along_axis + shared * along_edge(s)) / axis_squared, -1, 1);
    }
    out_on_edge = v3_add_scaled(start, edge, along_edge(s));
    return v3_sub(v3_scale(half_axis, s), out_on_edge);
}

bool find_nearest(plumb_vec3 half_axis, const plumb_vec3 (&corners)[3], float reach, Nearest &out)
{
    const plumb_vec3 edges[3] = {v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[1]),
                                 v3_sub(corners[0], corners[2])};
    plumb_vec3 face = v3_cross(edges[0], edges[1]);
    float twice_area = v3_length(face);
    if (!(twice_area > 1e-12f)) {
        return false;
    }
    plumb_vec3 up = v3_scale(
        face, copysignf(1 / twice_area, -v3_dot(face, corners[0]))); // toward the segment's middle
    plumb_vec3 low_end = v3_scale(half_axis, copysignf(1, -v3_dot(half_axis, up)));
    float middle_height = -v3_dot(up, corners[0]);
    float low_height = middle_height + v3_dot(up, low_end);
    if (low_height > reach) {
        return false;
    }

    // The point of the plane nearest to the segment is the answer, if it is in the triangle. If
    // not, the segment is at least as far off as from the plane's corner with a wall on any edge.
    plumb_vec3 foot = low_height >= 0
                          ? v3_add_scaled(low_end, up, -low_height)
                          : v3_scale(low_end, middle_height / (middle_height - low_height));
    float above = pl_max(low_height, 0);
    bool is_inside = true;
    bool is_far = false;
    for (int i = 0; i < 3; i++) {
        plumb_vec3 outward = v3_cross(edges[i], face);
        float wall = v3_dot(outward, corners[i]);
        float beyond = pl_max(0, -wall - fabsf(v3_dot(outward, half_axis)));
        is_inside &= v3_dot(outward, foot) <= wall;
        is_far |= beyond * beyond > (reach * reach - above * above) * v3_dot(outward, outward);
    }
    if (is_inside || is_far) {
        out = {foot, up, low_height};
        return is_inside;
    }

    out = {foot, up, FLT_MAX};
    for (int i = 0; i < 3; i++) {
        plumb_vec3 on_edge;
        plumb_vec3 gap = gap_to_edge(half_axis, corners[i], edges[i], on_edge);
        if (v3_dot(gap, gap) < out.distance) {
            out = {on_edge, gap, v3_dot(gap, gap)};
        }
    }
    out.distance = sqrtf(out.distance);
    out.normal = out.distance > 1e-6f ? v3_scale(out.normal, 1 / out.distance) : up;
    return out.distance <= reach;
}

bool may_meet(const JPH::AABox &box, plumb_vec3 a, plumb_vec3 b, plumb_vec3 c)
{
    return box.Overlaps({Vec3::sMin(to_jolt(a), Vec3::sMin(to_jolt(b), to_jolt(c))),
                         Vec3::sMax(to_jolt(a), Vec3::sMax(to_jolt(b), to_jolt(c)))});
}

} // namespace

const MeshPatches::Patch &MeshPatches::patch_around(JPH::BodyID asker,
                                                    const JPH::TransformedShape &mesh,
                                                    const JPH::AABox &box)
{
    size_t slot = asker.IsInvalid() ? 0 : asker.GetIndex() + 1;
    by_asker_.resize(std::max(by_asker_.size(), slot + 1));
    std::vector<Patch> &patches = by_asker_[slot];
    auto found = std::find_if(patches.begin(), patches.end(), [&](const Patch &patch) {
        return patch.mesh == mesh.mShape && patch.body == mesh.mBodyID;
    });
    if (found == patches.end()) {
        patches.resize(std::min(patches.size() + 1, patches_an_asker));
        found = patches.end() - 1;
        found->box.SetEmpty();
    }
    std::rotate(patches.begin(), found, found + 1);

    Patch &patch = patches.front();
    if (!patch.box.IsValid() || !patch.box.Contains(box) || patch.scale != mesh.GetShapeScale()) {
        JPH::AABox wider = box;
        float room = box.GetExtent().ReduceMin();
        wider.ExpandBy(Vec3::sReplicate(room));
        if (patch.box.IsValid()) { // put the room where the asker is heading
            wider.Translate(0.8f * room *
                            (box.GetCenter() - patch.box.GetCenter()).NormalizedOr(Vec3::sZero()));
        }
        JPH::TransformedShape in_own_frame = mesh;
        in_own_frame.mShapePositionCOM = JPH::RVec3::sZero();
        in_own_frame.mShapeRotation = JPH::Quat::sIdentity();
        patch.box.SetEmpty(); // until it is whole
        patch.corners.clear();
        for_each_triangle(in_own_frame, wider, [&](plumb_vec3 a, plumb_vec3 b, plumb_vec3 c) {
            if (may_meet(wider, a, b, c)) {
                patch.corners.insert(patch.corners.end(), {a, b, c});
            }
        });
        patch.mesh = mesh.mShape;
        patch.body = mesh.mBodyID;
        patch.scale = mesh.GetShapeScale();
        patch.box = wider;
    }
    return patch;
}

void MeshPatches::overlap(JPH::BodyID asker, const Capsule &capsule, float margin,
                          const JPH::TransformedShape &mesh, NearestHits &hits)
{
    JPH::Mat44 turn = JPH::Mat44::sRotation(mesh.mShapeRotation);
    Vec3 center = turn.Multiply3x3Transposed(Vec3(capsule.center - mesh.mShapePositionCOM));
    Vec3 half_axis = turn.Multiply3x3Transposed(capsule.half_axis);
    float reach = capsule.radius + margin;
    Vec3 extent = half_axis.Abs() + Vec3::sReplicate(reach);
    JPH::AABox box(center - extent, center + extent);

    const std::vector<plumb_vec3> &all = patch_around(asker, mesh, box).corners;
    for (size_t i = 0; i < all.size(); i += 5) {
        prefetch(&all[i]);
    }
    auto corner = [&](size_t i) { return v3_sub(all[i], from_jolt(center)); };
    auto turned = [&](plumb_vec3 local) { return turn.Multiply3x3(to_jolt(local)); };
    for (size_t i = 0; i < all.size(); i += 3) {
        Nearest nearest;
        if (may_meet(box, all[i], all[i + 1], all[i + 2]) &&
            find_nearest(from_jolt(half_axis), {corner(i), corner(i + 1), corner(i + 2)}, reach,
                         nearest)) {
            hits.add({from_jolt(mesh.mBodyID),
                      from_position(capsule.center + turned(nearest.position)),
                      from_jolt(turned(nearest.normal)), nearest.distance - capsule.radius});
        }
    }
}

void MeshPatches::forget(JPH::BodyID body)
{
    auto is_of_body = [&](const Patch &patch) { return patch.body == body; };
    for (std::vector<Patch> &patches : by_asker_) {
        patches.erase(std::remove_if(patches.begin(), patches.end(), is_of_body), patches.end());
    }
}

} // namespace plumb::jolt
