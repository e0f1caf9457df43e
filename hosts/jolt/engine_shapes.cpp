// A body's parts as a Jolt shape.
#include "jolt/engine.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace plumb::jolt {
namespace {

using Result = JPH::Shape::ShapeResult;

Result make_simple(const plumb_shape &shape, uint32_t motion)
{
    float rounding = edge_radius(shape, motion);
    switch (shape.type) {
    case PLUMB_SHAPE_BOX:
        return JPH::BoxShapeSettings(0.5f * to_jolt(shape.size), rounding).Create();
    case PLUMB_SHAPE_CAPSULE:
        return JPH::CapsuleShapeSettings(shape.length / 2, shape.radius).Create();
    case PLUMB_SHAPE_CYLINDER:
        return JPH::CylinderShapeSettings(shape.length / 2, shape.radius, rounding).Create();
    default:
        return JPH::SphereShapeSettings(shape.radius).Create();
    }
}

Result make_hull(const Part &part, uint32_t motion)
{
    JPH::ConvexHullShapeSettings hull;
    for (plumb_vec3 point : part.points) {
        hull.mPoints.push_back(to_jolt(point));
    }
    hull.mMaxConvexRadius = motion == PLUMB_MOTION_DYNAMIC ? 0.01f : 0;
    hull.mMaxErrorConvexRadius = 0.005f;
    return hull.Create();
}

// From loose triangles, which Jolt welds: it can smooth only the edges that triangles share.
Result make_mesh(const Part &part)
{
    JPH::TriangleList triangles;
    triangles.reserve(part.triangles.size() / 3);
    auto corner = [&](size_t i) { return to_jolt(part.points[part.triangles[i]]); };
    for (size_t i = 0; i < part.triangles.size(); i += 3) {
        triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    }
    return JPH::MeshShapeSettings(triangles).Create();
}

Result make_part(const Part &part, uint32_t motion)
{
    if (part.kind == PLUMB_PART_SHAPE) {
        return make_simple(part.shape, motion);
    }
    return part.kind == PLUMB_PART_HULL ? make_hull(part, motion) : make_mesh(part);
}

} // namespace

Result make_shape(const std::vector<Part> &parts, uint32_t motion)
{
    // Jolt makes a compound of one part into that part.
    JPH::StaticCompoundShapeSettings compound;
    for (const Part &part : parts) {
        Result made = make_part(part, motion);
        if (made.HasError()) {
            return made;
        }
        compound.AddShape(to_jolt(part.pose.position), to_jolt(part.pose.rotation), made.Get());
    }
    Result whole = compound.Create();
    if (whole.HasError() || motion != PLUMB_MOTION_KINEMATIC ||
        whole.Get()->GetCenterOfMass() == JPH::Vec3::sZero()) {
        return whole;
    }
    return JPH::OffsetCenterOfMassShapeSettings(-whole.Get()->GetCenterOfMass(), whole.Get())
        .Create();
}

} // namespace plumb::jolt
