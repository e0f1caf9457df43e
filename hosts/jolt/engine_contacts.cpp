// Gives a flat face that rests on a planet a patch to stand on, in place of Jolt's one point.
#include "jolt/engine.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace plumb::jolt {
namespace {

// Jolt cuts the faces of two shapes against each other, and a sphere has none. This adds one.
class Flattener final : public JPH::CollideShapeCollector {
public:
    Flattener(JPH::CollideShapeCollector &next, float radius) : next_(next), radius_(radius) {}

    void AddHit(const JPH::CollideShapeResult &found) override
    {
        JPH::CollideShapeResult hit = found;
        JPH::Vec3 normal = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        if (hit.mShape1Face.size() >= 3 && normal != JPH::Vec3::sZero()) {
            // Along an edge of the face, so that the patch does not turn from step to step.
            JPH::Vec3 edge = hit.mShape1Face[1] - hit.mShape1Face[0];
            JPH::Vec3 u =
                normal.Cross(edge).NormalizedOr(normal.GetNormalizedPerpendicular()) * radius_;
            JPH::Vec3 v = normal.Cross(u);
            const JPH::Vec3 middle = hit.mContactPointOn2;
            hit.mShape2Face =
                JPH::CollideShapeResult::Face({middle + u, middle - v, middle - u, middle + v});
        }
        next_.AddHit(hit);
    }

private:
    JPH::CollideShapeCollector &next_;
    float radius_;
};

} // namespace

// Of a dynamic body and one that is not, Jolt puts the dynamic one first.
void collide_bodies(const JPH::Body &first, const JPH::Body &second, JPH::Mat44Arg first_at,
                    JPH::Mat44Arg second_at, JPH::CollideShapeSettings &settings,
                    JPH::CollideShapeCollector &collector, const JPH::ShapeFilter &filter)
{
    auto collide = [&](JPH::CollideShapeCollector &into) {
        JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(first, second, first_at, second_at,
                                                         settings, into, filter);
    };
    if (second.IsDynamic() || second.GetShape()->GetSubType() != JPH::EShapeSubType::Sphere) {
        collide(collector);
        return;
    }
    float radius = static_cast<const JPH::SphereShape *>(second.GetShape())->GetRadius();
    Flattener flattener(collector, patch_radius(radius));
    collide(flattener);
}

} // namespace plumb::jolt
