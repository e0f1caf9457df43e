// Copies out the solids near a box, each in its body's frame.
#include "common/results.hpp"
#include "jolt/adapter.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace plumb::jolt {
namespace {

// Of type PLUMB_SHAPE_NONE if it is not one of the library's.
plumb_shape simple_shape(const JPH::Shape &shape, JPH::Vec3Arg scale)
{
    switch (shape.GetSubType()) {
    case JPH::EShapeSubType::Sphere: {
        float radius = static_cast<const JPH::SphereShape &>(shape).GetRadius();
        return {PLUMB_SHAPE_SPHERE, radius * scale.GetX(), 0, {}};
    }
    case JPH::EShapeSubType::Box: {
        JPH::Vec3 half = static_cast<const JPH::BoxShape &>(shape).GetHalfExtent();
        return {PLUMB_SHAPE_BOX, 0, 0, from_jolt(2 * half * scale)};
    }
    case JPH::EShapeSubType::Capsule: {
        const auto &capsule = static_cast<const JPH::CapsuleShape &>(shape);
        float length = 2 * capsule.GetHalfHeightOfCylinder();
        return {PLUMB_SHAPE_CAPSULE, capsule.GetRadius() * scale.GetX(), length * scale.GetY(), {}};
    }
    case JPH::EShapeSubType::Cylinder: {
        const auto &rod = static_cast<const JPH::CylinderShape &>(shape);
        float length = 2 * rod.GetHalfHeight();
        return {PLUMB_SHAPE_CYLINDER, rod.GetRadius() * scale.GetX(), length * scale.GetY(), {}};
    }
    default:
        return {};
    }
}

class Leaves final : public JPH::TransformedShapeCollector {
public:
    Leaves(PartWriter &writer, const JPH::AABox &box, std::vector<plumb_vec3> &corners)
        : writer_(writer), box_(box), corners_(corners)
    {
    }

    void AddHit(const JPH::TransformedShape &leaf) override
    {
        // Jolt fills the unused bits of a path with ones.
        uint32_t part = ~leaf.mSubShapeIDCreator.GetID().GetValue();
        const JPH::Shape &shape = *leaf.mShape;
        plumb_shape simple = simple_shape(shape, leaf.GetShapeScale().Abs());
        if (simple.type != PLUMB_SHAPE_NONE) {
            writer_.shape(part, simple,
                          {from_position(leaf.mShapePositionCOM), from_jolt(leaf.mShapeRotation)});
        } else if (shape.GetType() == JPH::EShapeType::Convex &&
                   shape.GetSubType() != JPH::EShapeSubType::Triangle) {
            corners_.clear();
            for_each_triangle(leaf, leaf.GetWorldSpaceBounds(), [&](auto a, auto b, auto c) {
                corners_.insert(corners_.end(), {a, b, c});
            });
            writer_.hull(part, corners_.data(), corners_.size());
        } else {
            for_each_triangle(leaf, box_,
                              [&](auto a, auto b, auto c) { writer_.triangle(part, a, b, c); });
        }
    }

private:
    PartWriter &writer_;
    const JPH::AABox &box_;
    std::vector<plumb_vec3> &corners_;
};

} // namespace

void Adapter::gather(const plumb_gather_request *requests, uint32_t count,
                     const plumb_gather_sink *sink)
{
    auto write_body = [&](uint32_t request, const JPH::Body &body) {
        if (!sees(body, requests[request].mask)) {
            return;
        }
        JPH::AABox box = to_jolt(requests[request].bounds)
                             .Transformed(body.GetWorldTransform().InversedRotationTranslation());
        PartWriter writer(*sink, request, from_jolt(body.GetID()), from_jolt(box));
        Leaves leaves(writer, box, hull_corners_);
        const JPH::Shape &shape = *body.GetShape();
        shape.CollectTransformedShapes(box, shape.GetCenterOfMass(), JPH::Quat::sIdentity(),
                                       JPH::Vec3::sOne(), {}, leaves, {});
        writer.flush();
    };

    const JPH::AABox all = system_.GetBroadPhaseQuery().GetBounds();
    for (uint32_t i = 0; i < count; i++) {
        if (!all.Overlaps(to_jolt(requests[i].bounds))) {
            continue;
        }
        if (requests[i].body.bits == 0) {
            for (const JPH::Body *body : bodies_in(requests[i].bounds)) {
                if (!body->IsActive()) {
                    write_body(i, *body);
                }
            }
        } else if (const JPH::Body *body = find(requests[i].body)) {
            if (body->GetWorldSpaceBounds().Overlaps(to_jolt(requests[i].bounds))) {
                write_body(i, *body);
            }
        }
    }
}

} // namespace plumb::jolt
