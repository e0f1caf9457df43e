// Reading, pushing and waking Bullet's bodies.
#include <algorithm>

#include "bullet/adapter.hpp"

namespace plumb::bullet {
namespace {

plumb_body_state state_of(const Record &record)
{
    const btCollisionObject &object = *record.object;
    plumb_body_state state{};
    state.pose = from_bullet(record.pose());
    state.center = from_bullet(object.getWorldTransform().getOrigin());
    state.motion = PLUMB_MOTION_STATIC;
    if (can_move(object)) {
        state.motion = object.isKinematicObject() ? PLUMB_MOTION_KINEMATIC : PLUMB_MOTION_DYNAMIC;
        state.awake = object.isActive();
    }
    const btRigidBody *body = btRigidBody::upcast(&object);
    if (body && state.awake) {
        state.velocity = from_bullet(body->getLinearVelocity());
        state.spin = from_bullet(body->getAngularVelocity());
    }
    return state;
}

// Zero on the axes that a body's factor locks.
btVector3 where_free(const btVector3 &velocity, const btVector3 &factor)
{
    return velocity * btVector3(factor.x() != 0, factor.y() != 0, factor.z() != 0);
}

void activate(btCollisionObject &object)
{
    if (can_move(object) && !object.isActive()) {
        object.activate(/*forceActivation=*/true);
    }
}

// A body whose timer has run out sleeps at the start of the next step, whatever its speed by then.
// Speed that the step's forces will cancel, as when impulses hold a load up, does not count.
void hold_off_sleep(btRigidBody &body, btScalar dt)
{
    if (body.getActivationState() != WANTS_DEACTIVATION) {
        return;
    }
    const btVector3 &now = body.getLinearVelocity();
    btVector3 then = now + (body.getTotalForce() * body.getInvMass() + body.getGravity()) * dt;
    if (btMin(now.length(), then.length()) > body.getLinearSleepingThreshold() ||
        body.getAngularVelocity().length() > body.getAngularSleepingThreshold()) {
        body.setActivationState(ACTIVE_TAG);
    }
}

} // namespace

Adapter::Adapter(const plumb_bullet_def &def)
    : world_(*def.world), def_(def), host_(host_table(this)), table_(world_), hook_(world_, table_)
{
    world_.addAction(&watch_);
}

Adapter::~Adapter()
{
    world_.removeAction(&watch_);
    table_.for_each_id([&](plumb_body_id id) { use_own_gravity(id, 1); });
}

uint32_t Adapter::layer_of(const btCollisionObject &object) const
{
    if (def_.layer_of) {
        return pl_min_u32(def_.layer_of(def_.layer_context, &object), last_layer);
    }
    auto group = static_cast<uint32_t>(object.getBroadphaseHandle()->m_collisionFilterGroup);
    uint32_t layer = 0;
    while (layer < last_layer && !((group >> layer) & 1)) {
        layer++;
    }
    return layer;
}

bool Adapter::sees(const btCollisionObject &object, uint32_t mask) const
{
    constexpr int not_solid = btCollisionObject::CO_GHOST_OBJECT | btCollisionObject::CO_SOFT_BODY;
    return object.hasContactResponse() && !(object.getInternalType() & not_solid) &&
           (mask == PLUMB_ALL_LAYERS || ((mask >> layer_of(object)) & 1));
}

void Adapter::read_states(const plumb_body_id *ids, uint32_t count, plumb_body_state *out_states)
{
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = table_.find(ids[i]);
        out_states[i] = record ? state_of(*record) : missing_body();
    }
}

void Adapter::read_traits(const plumb_body_id *ids, uint32_t count, plumb_body_traits *out_traits)
{
    for (uint32_t i = 0; i < count; i++) {
        plumb_body_traits &traits = out_traits[i] = {};
        btCollisionObject *object = table_.object_of(ids[i]);
        if (!object) {
            continue;
        }
        traits.bounds = bounds_now(*object);
        // Bullet multiplies a pair's frictions, which is the root of the product of their squares.
        traits.friction = static_cast<float>(object->getFriction() * object->getFriction());
        traits.layer = layer_of(*object);
        if (const btRigidBody *body = as_dynamic(object)) {
            traits.inverse_mass = static_cast<float>(body->getInvMass());
            const btVector3 &factor = body->getAngularFactor();
            for (int row = 0; row < 3; row++) {
                traits.inverse_inertia[row] = from_bullet(
                    where_free(body->getInvInertiaTensorWorld()[row], factor) * factor[row]);
            }
        }
    }
}

uint32_t Adapter::list_awake(plumb_body_id *out_ids, uint32_t capacity)
{
    const btCollisionObjectArray &objects = world_.getCollisionObjectArray();
    uint32_t count = 0;
    for (int i = 0; i < objects.size(); i++) {
        plumb_body_id id = is_awake(*objects[i]) ? table_.id_of(objects[i]) : plumb_body_id{};
        if (id.bits != 0 && count++ < capacity) {
            out_ids[count - 1] = id;
        }
    }
    return count;
}

void Adapter::use_own_gravity(plumb_body_id id, uint32_t enabled)
{
    Record *record = table_.find(id);
    btRigidBody *body = record ? btRigidBody::upcast(record->object) : nullptr;
    if (!body) {
        return;
    }
    std::optional<OwnGravity> &saved = record->own_gravity;
    if (enabled && saved) {
        if (!saved->ignored_world) {
            body->setFlags(body->getFlags() & ~BT_DISABLE_WORLD_GRAVITY);
        }
        body->setGravity(saved->acceleration);
        saved.reset();
    } else if (!enabled && !saved) {
        saved = {body->getGravity(), (body->getFlags() & BT_DISABLE_WORLD_GRAVITY) != 0};
        body->setFlags(body->getFlags() | BT_DISABLE_WORLD_GRAVITY);
        body->setGravity({0, 0, 0});
    }
}

void Adapter::accelerate(const plumb_body_id *ids, const plumb_vec3 *accelerations, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        btRigidBody *body = as_dynamic(table_.object_of(ids[i]));
        if (body && body->isActive() && body->getInvMass() > 0) {
            body->applyCentralForce(to_bullet(accelerations[i]) / body->getInvMass());
        }
    }
}

void Adapter::set_velocity(plumb_body_id id, const plumb_body_velocity *velocity)
{
    btCollisionObject *object = table_.object_of(id);
    btRigidBody *body = object && can_move(*object) ? btRigidBody::upcast(object) : nullptr;
    if (body) {
        activate(*body);
        body->setLinearVelocity(where_free(to_bullet(velocity->linear), body->getLinearFactor()));
        body->setAngularVelocity(
            where_free(to_bullet(velocity->angular), body->getAngularFactor()));
        hold_off_sleep(*body, world_.getSolverInfo().m_timeStep);
    }
}

void Adapter::set_pose(plumb_body_id id, const plumb_pose *pose)
{
    Record *record = table_.find(id);
    if (!record) {
        return;
    }
    btCollisionObject &object = *record->object;
    btTransform transform = to_bullet(*pose);
    if (record->frame) {
        transform *= record->frame->inverse();
    }
    if (object.getActivationState() == WANTS_DEACTIVATION &&
        !(transform.getOrigin() - object.getWorldTransform().getOrigin()).fuzzyZero()) {
        object.activate(); // or it would sleep wherever it was put
    }
    object.setWorldTransform(transform);
    object.setInterpolationWorldTransform(transform);
    if (btRigidBody *body = btRigidBody::upcast(&object)) {
        body->updateInertiaTensor();
        if (body->getMotionState()) {
            body->getMotionState()->setWorldTransform(transform);
        }
    }
    world_.updateSingleAabb(&object);
    activate(object);
}

void Adapter::apply_impulse(plumb_body_id id, const plumb_vec3 *linear, const plumb_vec3 *angular)
{
    if (btRigidBody *body = as_dynamic(table_.object_of(id))) {
        activate(*body);
        body->applyCentralImpulse(to_bullet(*linear));
        body->applyTorqueImpulse(to_bullet(*angular));
        hold_off_sleep(*body, world_.getSolverInfo().m_timeStep);
    }
}

void Adapter::wake(const plumb_body_id *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        btCollisionObject *object = table_.object_of(ids[i]);
        if (object && can_move(*object)) {
            object->activate(/*forceActivation=*/true);
        }
    }
}

void Adapter::wake_within(const plumb_bounds *bounds)
{
    for (btCollisionObject *object : objects_in(*bounds)) {
        if (as_dynamic(object)) {
            object->activate();
        }
    }
}

void Adapter::forget(plumb_body_id id)
{
    use_own_gravity(id, 1);
    table_.release(id);
    hook_.drop(id);
}

const std::vector<btCollisionObject *> &Adapter::objects_in(const plumb_bounds &bounds)
{
    if (watch_.has_stepped) {
        watch_.has_stepped = false;
        const btCollisionObjectArray &objects = world_.getCollisionObjectArray();
        for (int i = 0; i < objects.size(); i++) {
            if (is_awake(*objects[i])) {
                world_.updateSingleAabb(objects[i]);
            }
        }
    }

    struct Collector final : btBroadphaseAabbCallback {
        Collector(std::vector<btCollisionObject *> &into, const plumb_bounds &within)
            : found(into), box(within)
        {
        }

        bool process(const btBroadphaseProxy *proxy) override
        {
            auto *object = static_cast<btCollisionObject *>(proxy->m_clientObject);
            if (bounds_overlap(box, bounds_now(*object))) {
                found.push_back(object);
            }
            return true;
        }

        std::vector<btCollisionObject *> &found;
        const plumb_bounds &box;
    } collector(found_, bounds);

    found_.clear();
    world_.getBroadphase()->aabbTest(to_bullet(bounds.min), to_bullet(bounds.max), collector);
    std::sort(found_.begin(), found_.end(), [](const auto *a, const auto *b) {
        return a->getWorldArrayIndex() < b->getWorldArrayIndex();
    });
    return found_;
}

} // namespace plumb::bullet
