// A quick way for a sphere or a capsule to overlap a mesh.
//
// A character asks about nearly the same place in every step, and most of the cost of an answer is
// the walk down the mesh's tree. So each asker keeps a patch of the triangles round it, and
// measures them in closed form. A patch is only a cache: the answer is the same whatever it holds.
#ifndef PL_HOSTS_JOLT_MESH_PATCHES_HPP
#define PL_HOSTS_JOLT_MESH_PATCHES_HPP

#include <vector>

#include "common/results.hpp"
#include "jolt/convert.hpp"

#include <Jolt/Physics/Collision/TransformedShape.h>

namespace plumb::jolt {

// Calls `take` with the three corners of each triangle that may meet the box.
template <class Take>
void for_each_triangle(const JPH::TransformedShape &leaf, const JPH::AABox &box, Take take)
{
    constexpr int batch = 2 * JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::Float3 corners[3 * batch];
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, box, JPH::RVec3::sZero());
    while (int count = leaf.GetTrianglesNext(context, batch, corners)) {
        for (int i = 0; i < 3 * count; i += 3) {
            take(from_jolt(corners[i]), from_jolt(corners[i + 1]), from_jolt(corners[i + 2]));
        }
    }
}

// A sphere is one whose axis is zero.
struct Capsule {
    JPH::RVec3 center;
    JPH::Vec3 half_axis;
    float radius;
};

class MeshPatches {
public:
    // `mesh` is a MeshShape. `asker` is any body, or the invalid id.
    void overlap(JPH::BodyID asker, const Capsule &capsule, float margin,
                 const JPH::TransformedShape &mesh, NearestHits &hits);
    // Lets go of a body's meshes.
    void forget(JPH::BodyID body);

private:
    struct Patch {
        JPH::RefConst<JPH::Shape> mesh; // held, so that no other can take its address
        JPH::BodyID body;
        JPH::Vec3 scale = JPH::Vec3::sZero();
        JPH::AABox box; // in the mesh's frame, as are the corners
        std::vector<plumb_vec3> corners;
    };

    const Patch &patch_around(JPH::BodyID asker, const JPH::TransformedShape &mesh,
                              const JPH::AABox &box);

    std::vector<std::vector<Patch>> by_asker_; // by its index plus one; the last used comes first
};

} // namespace plumb::jolt

#endif
