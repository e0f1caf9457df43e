// Casts and overlaps on Jolt. Each works relative to its own start, to keep its digits far out.
#include "common/results.hpp"
#include "jolt/adapter.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace plumb::jolt {
namespace {

class Filter final : public JPH::BodyFilter {
public:
    Filter(const Adapter &adapter, const plumb_query_filter &filter)
        : adapter_(adapter), mask_(filter.mask), ignored_(to_jolt(filter.ignore))
    {
    }

    bool ShouldCollide(const JPH::BodyID &id) const override { return id != ignored_; }
    bool ShouldCollideLocked(const JPH::Body &body) const override
    {
        return adapter_.sees(body, mask_);
    }

private:
    const Adapter &adapter_;
    uint32_t mask_;
    JPH::BodyID ignored_;
};

// Calls `use` with Jolt's form of a shape, which lives on the stack.
template <class Use>
void with_shape(const plumb_shape &shape, Use use)
{
    auto lend = [&](const JPH::Shape &made) {
        made.SetEmbedded();
        use(made);
    };
    // Between two sharp shapes that just touch, Jolt finds no direction.
    constexpr float rounding = 0.001f;
    if (shape.type == PLUMB_SHAPE_BOX) {
        JPH::Vec3 half = 0.5f * to_jolt(shape.size);
        lend(JPH::BoxShape(half, std::min(rounding, half.ReduceMin())));
    } else if (shape.type == PLUMB_SHAPE_CYLINDER) {
        lend(JPH::CylinderShape(shape.length / 2, shape.radius,
                                std::min({rounding, shape.length / 2, shape.radius})));
    } else if (shape.type == PLUMB_SHAPE_CAPSULE && shape.length > 0) {
        lend(JPH::CapsuleShape(shape.length / 2, shape.radius));
    } else {
        lend(JPH::SphereShape(shape.radius));
    }
}

// Keeps a cast's first hit. It lets equal hits through to be compared, since Jolt's broad phase
// offers bodies in no fixed order.
template <class Collector>
class FirstHit : public Collector {
public:
    FirstHit(plumb_hit &out_hit, JPH::Vec3Arg motion) : motion_(motion), nearest_(&out_hit, 1) {}
    uint32_t count() const { return nearest_.count(); }

protected:
    void keep(JPH::BodyID body, JPH::RVec3Arg position, JPH::Vec3Arg normal, float fraction)
    {
        nearest_.add({from_jolt(body), from_position(position), from_jolt(normal),
                      fraction * motion_.Length()});
        this->UpdateEarlyOutFraction(std::min(fraction + 1e-6f, this->GetEarlyOutFraction()));
    }

    JPH::Vec3 motion_;

private:
    NearestHits nearest_;
};

struct RayHit final : FirstHit<JPH::CastRayCollector> {
    RayHit(plumb_hit &out_hit, const JPH::RRayCast &cast)
        : FirstHit(out_hit, cast.mDirection), ray(cast)
    {
    }

    void AddHit(const JPH::RayCastResult &hit) override
    {
        JPH::RVec3 position = ray.GetPointOnRay(hit.mFraction);
        JPH::Vec3 normal = GetContext()->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, position);
        keep(hit.mBodyID, position, normal.Dot(motion_) > 0 ? -normal : normal, hit.mFraction);
    }

    const JPH::RRayCast &ray;
};

struct ShapeHit final : FirstHit<JPH::CastShapeCollector> {
    ShapeHit(plumb_hit &out_hit, JPH::RVec3Arg start, JPH::Vec3Arg motion)
        : FirstHit(out_hit, motion), origin(start)
    {
    }

    void AddHit(const JPH::ShapeCastResult &hit) override
    {
        JPH::Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(motion_.Normalized());
        if (hit.mFraction > 0 || normal.Dot(motion_) < 0) {
            keep(hit.mBodyID2, origin + hit.mContactPointOn2, normal, hit.mFraction);
        }
    }

    JPH::RVec3 origin;
};

struct Overlaps final : JPH::CollideShapeCollector {
    Overlaps(NearestHits &hits, JPH::RVec3Arg center) : nearest(hits), origin(center) {}

    void AddHit(const JPH::CollideShapeResult &hit) override
    {
        // The axis can be far shorter than what NormalizedOr takes for zero.
        plumb_vec3 normal = v3_unit_or(from_jolt(-hit.mPenetrationAxis), v3(0, 1, 0));
        nearest.add({from_jolt(hit.mBodyID2), from_position(origin + hit.mContactPointOn2), normal,
                     -hit.mPenetrationDepth});
    }

    NearestHits &nearest;
    JPH::RVec3 origin;
};

template <class Visit>
void for_each_leaf(const JPH::TransformedShape &whole, const JPH::AABox &box, Visit &visit)
{
    struct Collector final : JPH::TransformedShapeCollector {
        explicit Collector(Visit &function) : call(function) {}
        void AddHit(const JPH::TransformedShape &leaf) override { call(leaf); }
        Visit &call;
    } collector(visit);
    JPH::EShapeType type = whole.mShape->GetType();
    if (type == JPH::EShapeType::Convex || type == JPH::EShapeType::Mesh) {
        visit(whole);
    } else {
        whole.CollectTransformedShapes(box, collector);
    }
}

bool is_still(plumb_vec3 motion) { return !(v3_dot(motion, motion) > 1e-20f); }

} // namespace

uint32_t Adapter::cast_ray(const plumb_vec3 *origin, const plumb_vec3 *motion,
                           const plumb_query_filter *filter, plumb_hit *out_hit)
{
    if (is_still(*motion)) {
        return 0;
    }
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mTreatConvexAsSolid = false;
    JPH::RRayCast ray(to_position(*origin), to_jolt(*motion));
    RayHit first(*out_hit, ray);
    system_.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, first, {}, {},
                                                Filter(*this, *filter));
    return first.count();
}

uint32_t Adapter::cast_shape(const plumb_shape *shape, const plumb_pose *pose,
                             const plumb_vec3 *motion, const plumb_query_filter *filter,
                             plumb_hit *out_hit)
{
    if (is_still(*motion)) {
        return 0;
    }
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    ShapeHit first(*out_hit, to_position(pose->position), to_jolt(*motion));
    with_shape(*shape, [&](const JPH::Shape &solid) {
        JPH::RShapeCast cast(&solid, JPH::Vec3::sOne(), to_jolt(*pose), to_jolt(*motion));
        system_.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, first.origin, first, {}, {},
                                                      Filter(*this, *filter));
    });
    return first.count();
}

uint32_t Adapter::overlap(const plumb_shape *shape, const plumb_pose *pose, float margin,
                          const plumb_query_filter *filter, plumb_hit *out_hits, uint32_t capacity)
{
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mMaxSeparationDistance = margin;
    NearestHits nearest(out_hits, capacity);
    Overlaps collector(nearest, to_position(pose->position));
    const JPH::RMat44 transform = to_jolt(*pose);
    const JPH::BodyID asker = to_jolt(filter->ignore);
    bool is_round = shape->type == PLUMB_SHAPE_SPHERE || shape->type == PLUMB_SHAPE_CAPSULE;
    float half_length = shape->type == PLUMB_SHAPE_CAPSULE ? shape->length / 2 : 0;
    Capsule capsule = {collector.origin, transform.GetAxisY() * half_length, shape->radius};

    with_shape(*shape, [&](const JPH::Shape &solid) {
        JPH::AABox box = solid.GetWorldSpaceBounds(transform, JPH::Vec3::sOne());
        box.ExpandBy(JPH::Vec3::sReplicate(margin));
        auto measure = [&](const JPH::TransformedShape &leaf) {
            if (is_round && leaf.mShape->GetSubType() == JPH::EShapeSubType::Mesh) {
                patches_.overlap(asker, capsule, margin, leaf, nearest);
            } else {
                leaf.CollideShape(&solid, JPH::Vec3::sOne(), transform, settings, collector.origin,
                                  collector);
            }
        };
        for (const JPH::Body *body : bodies_in(from_jolt(box))) {
            if (body->GetID() != asker && sees(*body, filter->mask)) {
                for_each_leaf(body->GetTransformedShape(), box, measure);
            }
        }
    });
    return nearest.count();
}

} // namespace plumb::jolt
