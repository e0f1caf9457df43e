#include "jolt/engine.hpp"

#include <algorithm>
#include <tuple>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/RegisterTypes.h>

namespace plumb::jolt {
namespace {

constexpr float speed_limit = 1e4f; // Jolt's own, 500 m/s and 47 rad/s, slow a small rolling ball
constexpr float spin_limit = 1e3f;

bool moves(JPH::ObjectLayer layer) { return layer & 1; }

uint32_t contact_limit(const plumb_engine_def &def)
{
    return std::clamp(4 * def.max_bodies, 4096u, 1u << 20);
}

std::unique_ptr<JPH::JobSystem> make_jobs([[maybe_unused]] uint32_t threads)
{
    // ThreadSanitizer cannot see how a prebuilt Jolt orders its workers, and would call all a race.
#ifndef PL_THREAD_SANITIZER
    if (threads > 1) {
        return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs,
                                                          JPH::cMaxPhysicsBarriers, threads - 1);
    }
#endif
    return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
}

// A body's group is the bit of its layer, and its sub-group is its mask.
struct MaskFilter final : JPH::GroupFilter {
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override
    {
        return (a.GetGroupID() & b.GetSubGroupID()) && (b.GetGroupID() & a.GetSubGroupID());
    }
};

auto numbers_of(const Part &simple)
{
    const plumb_shape &shape = simple.shape;
    return std::make_tuple(shape.type, shape.radius, shape.length, to_jolt(shape.size),
                           to_jolt(simple.pose.position), to_jolt(simple.pose.rotation));
}

JPH::EMotionType motion_type(uint32_t motion)
{
    if (motion == PLUMB_MOTION_DYNAMIC) {
        return JPH::EMotionType::Dynamic;
    }
    return motion == PLUMB_MOTION_STATIC ? JPH::EMotionType::Static : JPH::EMotionType::Kinematic;
}

JPH::BodyCreationSettings body_settings(const plumb_engine_body_def &def, const JPH::Shape *shape)
{
    JPH::BodyCreationSettings body(shape, to_position(def.pose.position),
                                   to_jolt(def.pose.rotation), motion_type(def.motion),
                                   object_layer(def.layer, def.motion != PLUMB_MOTION_STATIC));
    body.mLinearVelocity = to_jolt(v3_limit(def.velocity, 0.999f * speed_limit));
    body.mAngularVelocity = to_jolt(v3_limit(def.spin, 0.999f * spin_limit));
    body.mMaxLinearVelocity = speed_limit;
    body.mMaxAngularVelocity = spin_limit;
    body.mLinearDamping = 0;
    body.mAngularDamping = 0;
    body.mFriction = def.friction;
    body.mRestitution = def.restitution;
    if (def.continuous) {
        body.mMotionQuality = JPH::EMotionQuality::LinearCast;
    }
    if (def.upright) {
        body.mAllowedDOFs = JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY |
                            JPH::EAllowedDOFs::TranslationZ;
    }
    if (def.motion == PLUMB_MOTION_DYNAMIC) {
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = def.mass;
    } else {
        // Never used, but Jolt wants some, and cannot weigh a mesh.
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    }
    return body;
}

} // namespace

bool start_jolt()
{
    static const bool started = [] {
        if (!JPH::VerifyJoltVersionID()) {
            return false;
        }
        if (!JPH::Factory::sInstance) { // or the program has started Jolt itself
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory;
            JPH::RegisterTypes();
        }
        return true;
    }();
    return started;
}

// One tree for bodies that move, and one for the rest.
struct Engine::Layers final : JPH::BroadPhaseLayerInterface,
                              JPH::ObjectVsBroadPhaseLayerFilter,
                              JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer(moves(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer tree) const override
    {
        return tree.GetValue() ? "moving" : "static";
    }
#endif

    JPH::Ref<MaskFilter> masks = new MaskFilter;
};

Engine::Engine(const plumb_engine_def &def)
    : layers_(std::make_unique<Layers>()), scratch_((8u << 20) + 1024 * contact_limit(def)),
      jobs_(make_jobs(def.threads))
{
    system_.Init(std::max(def.max_bodies, 1024u), 0, 2 * contact_limit(def), contact_limit(def),
                 *layers_, *layers_, *layers_);
    system_.SetGravity(JPH::Vec3::sZero());
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = penetration_slop;
    settings.mPointVelocitySleepThreshold = sleep_speed;
    settings.mTimeBeforeSleep = sleep_delay;
    settings.mMinVelocityForRestitution = least_bounce_speed;
    system_.SetPhysicsSettings(settings);
    system_.SetSimCollideBodyVsBody(collide_bodies);

    auto layer_of = [](void *, uint32_t layer) { return layer / 2; };
    adapter_ = std::make_unique<Adapter>(
        plumb_jolt_def{sizeof(plumb_jolt_def), 0, &system_, layer_of, nullptr});
}

Engine::~Engine() = default;

JPH::Shape::ShapeResult Engine::shape_for(const std::vector<Part> &parts, uint32_t motion)
{
    if (parts.size() > 1 || parts[0].kind != PLUMB_PART_SHAPE) {
        return make_shape(parts, motion);
    }
    if (motion != last_motion_ || numbers_of(parts[0]) != numbers_of(last_part_)) {
        last_shape_ = make_shape(parts, motion);
        last_part_ = parts[0];
        last_motion_ = motion;
    }
    return last_shape_;
}

plumb_status Engine::add_body(const plumb_engine_body_def &def, const std::vector<Part> &parts,
                              plumb_body_id &out_body, plumb_error *error)
{
    JPH::Shape::ShapeResult shape = shape_for(parts, def.motion);
    if (shape.HasError()) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "parts", "Jolt cannot make this shape: %s",
                       shape.GetError().c_str());
    }
    JPH::BodyCreationSettings settings = body_settings(def, shape.Get());
    settings.mCollisionGroup = {layers_->masks, 1u << def.layer, def.collision_mask};
    // It acts on a pair if either body asks, so only bodies with seams pay for it.
    settings.mEnhancedInternalEdgeRemoval = parts.size() > 1 || parts[0].kind == PLUMB_PART_MESH;

    plumb_body_id *listed =
        def.motion == PLUMB_MOTION_KINEMATIC ? &kinematic_.emplace_back() : &out_body;
    out_body = *listed = from_jolt(
        system_.GetBodyInterfaceNoLock().CreateAndAddBody(settings, JPH::EActivation::Activate));
    note_change();
    return PLUMB_OK;
}

bool Engine::remove_body(plumb_body_id body)
{
    if (!find_body(system_, body)) {
        return false;
    }
    adapter_->forget(body);
    system_.GetBodyInterfaceNoLock().RemoveBody(to_jolt(body));
    system_.GetBodyInterfaceNoLock().DestroyBody(to_jolt(body));
    auto is_it = [&](plumb_body_id other) { return other.bits == body.bits; };
    kinematic_.erase(std::remove_if(kinematic_.begin(), kinematic_.end(), is_it), kinematic_.end());
    note_change();
    return true;
}

// Bodies added one by one make a deep tree, which is slow to search and can run out of nodes.
void Engine::note_change()
{
    if (++changes_ > 16 + system_.GetNumBodies() / 4) {
        sort_bodies();
    }
}

void Engine::sort_bodies()
{
    system_.OptimizeBroadPhase();
    changes_ = 0;
}

plumb_status Engine::step(float dt)
{
    // Jolt would put a slow one to sleep, and so stop it.
    for (plumb_body_id id : kinematic_) {
        JPH::Body &body = *find_body(system_, id);
        if (body.GetLinearVelocity() != JPH::Vec3::sZero() ||
            body.GetAngularVelocity() != JPH::Vec3::sZero()) {
            body.ResetSleepTimer();
        }
    }
    if (changes_ > 0 && system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0) {
        system_.OptimizeBroadPhase(); // a step with nothing awake does not
    }
    changes_ = 0;
    JPH::EPhysicsUpdateError overflow = system_.Update(dt, 1, &scratch_, jobs_.get());
    return overflow == JPH::EPhysicsUpdateError::None ? PLUMB_OK : PLUMB_ERROR_LIMIT;
}

} // namespace plumb::jolt
