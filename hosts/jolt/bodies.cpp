// Reading, pushing and waking Jolt's bodies. Most of it goes through Body, because BodyInterface
// restarts a body's sleep timer whenever it touches one.
#include <algorithm>

#include "jolt/adapter.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>

namespace plumb::jolt {
namespace {

uint32_t motion_of(const JPH::Body &body)
{
    if (body.IsDynamic()) {
        return PLUMB_MOTION_DYNAMIC;
    }
    return body.IsKinematic() ? PLUMB_MOTION_KINEMATIC : PLUMB_MOTION_STATIC;
}

// Most shapes are centred on their origin, and asking one costs as much as the rest of a read.
JPH::RVec3 position_of(const JPH::Body &body)
{
    using Type = JPH::EShapeSubType;
    Type type = body.GetShape()->GetSubType();
    bool is_centered = type == Type::Sphere || type == Type::Box || type == Type::Capsule ||
                       type == Type::Cylinder;
    return is_centered ? body.GetCenterOfMassPosition() : body.GetPosition();
}

plumb_body_state state_of(const JPH::Body &body)
{
    return {{from_position(position_of(body)), from_jolt(body.GetRotation())},
            from_position(body.GetCenterOfMassPosition()),
            from_jolt(body.GetLinearVelocity()),
            from_jolt(body.GetAngularVelocity()),
            motion_of(body),
            body.IsActive()};
}

uint32_t lowest_bit(uint64_t word)
{
    auto low = static_cast<uint32_t>(word);
    return low ? JPH::CountTrailingZeros(low)
               : 32 + JPH::CountTrailingZeros(static_cast<uint32_t>(word >> 32));
}

} // namespace

Adapter::Adapter(const plumb_jolt_def &def)
    : system_(*def.system), def_(def), host_(host_table(this)), hook_(system_),
      own_gravity_(system_.GetMaxBodies()), awake_bits_(system_.GetMaxBodies() / 64 + 1),
      awake_ids_(system_.GetMaxBodies())
{
    found_.reserve(system_.GetMaxBodies());
}

Adapter::~Adapter()
{
    for (const OwnGravity &saved : own_gravity_) {
        use_own_gravity(from_jolt(saved.body), 1);
    }
}

uint32_t Adapter::layer_of(const JPH::Body &body) const
{
    uint32_t layer = body.GetObjectLayer();
    return pl_min_u32(def_.layer_of ? def_.layer_of(def_.layer_context, layer) : layer, last_layer);
}

// Visits each id's place and its body, which may be null. A body, its motion and its shape lie
// apart in memory, and waiting for them one by one is most of the cost of a long list.
template <class Visit>
void Adapter::for_each_body(const plumb_body_id *ids, uint32_t count, Visit visit) const
{
    constexpr uint32_t batch = 32;
    JPH::Body *bodies[batch];
    for (uint32_t first = 0; first < count; first += batch) {
        uint32_t size = pl_min_u32(batch, count - first);
        for (uint32_t i = 0; i < size; i++) {
            bodies[i] = find(ids[first + i]);
            if (bodies[i]) {
                prefetch(bodies[i]);
                prefetch(bodies[i]->GetMotionPropertiesUnchecked());

                prefetch(bodies[i]->GetShape());
            }
        }
        for (uint32_t i = 0; i < size; i++) {
            visit(first + i, bodies[i]);
        }
    }
}

void Adapter::read_states(const plumb_body_id *ids, uint32_t count, plumb_body_state *out_states)
{
    for_each_body(ids, count, [&](uint32_t i, const JPH::Body *body) {
        out_states[i] = body ? state_of(*body) : missing_body();
    });
}

void Adapter::read_traits(const plumb_body_id *ids, uint32_t count, plumb_body_traits *out_traits)
{
    for (uint32_t i = 0; i < count; i++) {
        plumb_body_traits &traits = out_traits[i] = {};
        const JPH::Body *body = find(ids[i]);
        if (!body) {
            continue;
        }
        traits.bounds = from_jolt(body->GetWorldSpaceBounds());
        traits.friction = body->GetFriction();
        traits.layer = layer_of(*body);
        if (body->IsDynamic()) {
            traits.inverse_mass = body->GetMotionProperties()->GetInverseMass();
            JPH::Mat44 symmetric = body->GetInverseInertia();
            for (uint32_t row = 0; row < 3; row++) {
                traits.inverse_inertia[row] = from_jolt(symmetric.GetColumn3(row));
            }
        }
    }
}

// Jolt's list is in the order in which its workers woke the bodies. A bitmap sorts it in one pass.
uint32_t Adapter::list_awake(plumb_body_id *out_ids, uint32_t capacity)
{
    const JPH::BodyID *active = system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    uint32_t count = system_.GetNumActiveBodies(JPH::EBodyType::RigidBody);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = active[i].GetIndex();
        awake_bits_[index / 64] |= uint64_t{1} << (index % 64);
        awake_ids_[index] = from_jolt(active[i]);
    }
    for (uint32_t word = 0, listed = 0; listed < count; word++) {
        for (uint64_t bits = awake_bits_[word]; bits != 0; bits &= bits - 1, listed++) {
            if (listed < capacity) {
                out_ids[listed] = awake_ids_[word * 64 + lowest_bit(bits)];
            }
        }
        awake_bits_[word] = 0;
    }
    return count;
}

void Adapter::use_own_gravity(plumb_body_id id, uint32_t enabled)
{
    // Not find(): a body that the game has taken out of the system may go back in.
    JPH::Body *body = system_.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(id));
    JPH::MotionProperties *motion = body ? body->GetMotionPropertiesUnchecked() : nullptr;
    if (!motion) {
        return;
    }
    OwnGravity &saved = own_gravity_[body->GetID().GetIndex()];
    bool is_off = saved.body == body->GetID();
    if (enabled && is_off) {
        motion->SetGravityFactor(saved.factor);
        saved = {};
    } else if (!enabled && !is_off) {
        saved = {body->GetID(), motion->GetGravityFactor()};
        motion->SetGravityFactor(0);
    }
}

void Adapter::accelerate(const plumb_body_id *ids, const plumb_vec3 *accelerations, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        JPH::Body *body = find(ids[i]);
        if (body && body->IsDynamic() && body->IsActive()) {
            float inverse_mass = body->GetMotionProperties()->GetInverseMass();
            if (inverse_mass > 0) {
                body->AddForce(to_jolt(accelerations[i]) / inverse_mass);
            }
        }
    }
}

void Adapter::activate(const JPH::Body &body)
{
    if (!body.IsStatic() && !body.IsActive()) {
        system_.GetBodyInterfaceNoLock().ActivateBody(body.GetID());
    }
}

void Adapter::set_velocity(plumb_body_id id, const plumb_body_velocity *velocity)
{
    JPH::Body *body = find(id);
    if (body && !body->IsStatic()) {
        activate(*body);
        body->SetLinearVelocityClamped(to_jolt(velocity->linear));
        body->SetAngularVelocityClamped(to_jolt(velocity->angular));
    }
}

void Adapter::set_pose(plumb_body_id id, const plumb_pose *pose)
{
    JPH::Body *body = find(id);
    if (!body) {
        return;
    }
    body->SetPositionAndRotationInternal(to_position(pose->position), to_jolt(pose->rotation),
                                         /*inResetSleepTimer=*/false);
    // The system hands out its broad phase only as a constant query.
    auto &query = const_cast<JPH::BroadPhaseQuery &>(system_.GetBroadPhaseQuery());
    JPH::BodyID moved = body->GetID();
    static_cast<JPH::BroadPhase &>(query).NotifyBodiesAABBChanged(&moved, 1, /*inTakeLock=*/true);
    activate(*body);
}

void Adapter::apply_impulse(plumb_body_id id, const plumb_vec3 *linear, const plumb_vec3 *angular)
{
    JPH::Body *body = find(id);
    if (body && body->IsDynamic()) {
        activate(*body);
        body->AddImpulse(to_jolt(*linear));
        body->AddAngularImpulse(to_jolt(*angular));
    }
}

void Adapter::restart_sleep_timer(JPH::Body &body)
{
    if (body.IsActive()) {
        body.ResetSleepTimer();
    }
    activate(body);
}

void Adapter::wake(const plumb_body_id *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (JPH::Body *body = find(ids[i])) {
            restart_sleep_timer(*body);
        }
    }
}

void Adapter::wake_within(const plumb_bounds *bounds)
{
    for (JPH::Body *body : bodies_in(*bounds)) {
        if (body->IsDynamic()) {
            restart_sleep_timer(*body);
        }
    }
}

void Adapter::forget(plumb_body_id id)
{
    use_own_gravity(id, 1);
    const JPH::Body *body = system_.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(id));
    if (body && body->GetShape()->GetType() != JPH::EShapeType::Convex) {
        patches_.forget(body->GetID());
    }
}

const std::vector<JPH::Body *> &Adapter::bodies_in(const plumb_bounds &bounds)
{
    struct Collector final : JPH::CollideShapeBodyCollector {
        Collector(Adapter &owner, const JPH::AABox &within) : adapter(owner), box(within) {}

        void AddHit(const JPH::BodyID &id) override
        {
            // The tree's boxes only widen between rebuilds, so look at the body's own.
            JPH::Body *body = adapter.find(from_jolt(id));
            if (body && body->GetWorldSpaceBounds().Overlaps(box)) {
                adapter.found_.push_back(body);
            }
        }

        Adapter &adapter;
        JPH::AABox box;
    } collector(*this, to_jolt(bounds));

    found_.clear();
    system_.GetBroadPhaseQuery().CollideAABox(collector.box, collector);
    std::sort(found_.begin(), found_.end(),
              [](const JPH::Body *a, const JPH::Body *b) { return a->GetID() < b->GetID(); });
    return found_;
}

} // namespace plumb::jolt
