// A Bullet world of our own, made to move, sweep and put to sleep its bodies as Jolt does.
#include "bullet/engine.hpp"

#include <unordered_map>
#include <unordered_set>

#include "bullet/adapter.hpp"

namespace plumb::bullet {
namespace {

btRigidBody::btRigidBodyConstructionInfo construction(const plumb_engine_body_def &def,
                                                      const BodyShape &shape)
{
    btScalar mass = def.motion == PLUMB_MOTION_DYNAMIC ? def.mass : 0;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape.root(),
                                                  shape.inertia * (def.upright ? 0 : mass));
    info.m_startWorldTransform = to_bullet(def.pose) * shape.center;
    info.m_friction = btSqrt(def.friction); // Bullet multiplies a pair's
    info.m_restitution = def.restitution;
    info.m_linearSleepingThreshold = sleep_speed;
    info.m_angularSleepingThreshold = sleep_speed;
    return info;
}

struct Body final : btRigidBody {
    Body(const plumb_engine_body_def &def, std::unique_ptr<BodyShape> made)
        : btRigidBody(construction(def, *made)), shape(std::move(made)),
          is_continuous(def.continuous && def.motion == PLUMB_MOTION_DYNAMIC),
          reach(shape->root()->getAngularMotionDisc()), resting_place(getWorldTransform())
    {
        if (def.motion == PLUMB_MOTION_KINEMATIC) {
            setCollisionFlags(CF_KINEMATIC_OBJECT);
        }
        setFlags(0); // no gyroscopic force
        setAngularFactor(def.upright ? 0.0f : 1.0f);
        setLinearVelocity(to_bullet(def.velocity));
        setAngularVelocity(to_bullet(def.spin));
    }

    // Going by place, not speed, lets a body sleep that only trembles.
    bool has_strayed() const
    {
        if (isKinematicObject()) {
            return !getLinearVelocity().isZero() || !getAngularVelocity().isZero();
        }
        const btTransform &now = getWorldTransform();
        btVector3 shift = now.getOrigin() - resting_place.getOrigin();
        btMatrix3x3 turn = (now.getBasis() - resting_place.getBasis()).transpose();
        btScalar furthest = shift.length();
        for (int axis = 0; axis < 3; axis++) {
            btSetMax(furthest, (shift + turn[axis] * (reach / 2)).length());
        }
        return furthest > sleep_speed * sleep_delay;
    }

    std::unique_ptr<BodyShape> shape;
    bool is_continuous;
    btScalar reach;
    btTransform resting_place;
};

// All that a state keeps of a body.
struct SavedBody {
    uint32_t id;
    int activation;
    btScalar deactivation_time;
    plumb_body_velocity velocity;
    btTransformFloatData transform, resting_place;

    static SavedBody of(uint32_t id, const Body &body)
    {
        SavedBody saved{};
        saved.id = id;
        saved.activation = body.getActivationState();
        saved.deactivation_time = body.getDeactivationTime();
        saved.velocity = {from_bullet(body.getLinearVelocity()),
                          from_bullet(body.getAngularVelocity())};
        body.getWorldTransform().serializeFloat(saved.transform);
        body.resting_place.serializeFloat(saved.resting_place);
        return saved;
    }

    void put_back(Body &body) const
    {
        btTransform place;
        place.deSerializeFloat(transform);
        body.resting_place.deSerializeFloat(resting_place);
        body.setLinearVelocity(to_bullet(velocity.linear));
        body.setAngularVelocity(to_bullet(velocity.angular));
        body.setWorldTransform(place);
        body.setCenterOfMassTransform(place);
        body.clearForces();
        body.forceActivationState(activation);
        body.setDeactivationTime(deactivation_time);
    }
};

// What a moving body would collide with.
struct Obstacle final : btCollisionWorld::ClosestConvexResultCallback {
    Obstacle(const Body &body, const btVector3 &from, const btVector3 &to)
        : ClosestConvexResultCallback(from, to), self(&body)
    {
        m_collisionFilterGroup = body.getBroadphaseHandle()->m_collisionFilterGroup;
        m_collisionFilterMask = body.getBroadphaseHandle()->m_collisionFilterMask;
    }

    bool needsCollision(btBroadphaseProxy *proxy) const override
    {
        return proxy->m_clientObject != self && ClosestConvexResultCallback::needsCollision(proxy);
    }

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &hit, bool in_world) override
    {
        // Only what a body moves into, relative to that thing's own motion.
        const auto *other = btRigidBody::upcast(hit.m_hitCollisionObject);
        btVector3 closing = self->getLinearVelocity() - other->getLinearVelocity();
        return hit.m_hitNormalLocal.dot(closing) < 0
                   ? ClosestConvexResultCallback::addSingleResult(hit, in_world)
                   : m_closestHitFraction;
    }

    const btRigidBody *self;
};

class World final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

private:
    template <class Visit>
    void for_each_awake(Visit visit)
    {
        for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
            if (m_nonStaticRigidBodies[i]->isActive()) {
                visit(static_cast<Body &>(*m_nonStaticRigidBodies[i]));
            }
        }
    }

    // Bullet would work a kinematic body's velocity out from its poses. Here it is the other way.
    void saveKinematicState(btScalar) override {}

    void integrateTransforms(btScalar dt) override
    {
        // Every sweep sees the others where they started.
        for_each_awake([&](Body &body) {
            btTransform next;
            body.predictIntegratedTransform(dt, next);
            if (body.is_continuous) {
                const btVector3 &start = body.getWorldTransform().getOrigin();
                next.setOrigin(start.lerp(next.getOrigin(), clear_share(body, next)));
            }
            next_.push_back(next);
        });
        const btTransform *next = next_.data();
        for_each_awake([&](Body &body) { body.proceedToTransform(*next++); });
        next_.clear();
    }

    // How much of its move a body can make before it is well into something, where the next step's
    // contacts will stop it. Bullet's own sweep leaves out compounds.
    btScalar clear_share(const Body &body, const btTransform &next) const
    {
        btVector3 motion = next.getOrigin() - body.getWorldTransform().getOrigin();
        btScalar share = 1;
        for (const Ball &ball : body.shape->inner_balls) {
            btSphereShape probe(0.75f * ball.radius);
            if (motion.length() > probe.getRadius()) {
                btVector3 from = body.getWorldTransform()(ball.center);
                const btMatrix3x3 &unturned = btMatrix3x3::getIdentity();
                Obstacle obstacle(body, from, from + motion);
                convexSweepTest(&probe, btTransform(unturned, from),
                                btTransform(unturned, from + motion), obstacle);
                btSetMin(share, obstacle.m_closestHitFraction);
            }
        }
        return share;
    }

    // Bullet's own delay is a global variable.
    void updateActivationState(btScalar dt) override
    {
        for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
            auto &body = static_cast<Body &>(*m_nonStaticRigidBodies[i]);
            if (!body.isActive()) {
                body.setLinearVelocity({0, 0, 0});
                body.setAngularVelocity({0, 0, 0});
                continue;
            }
            if (body.has_strayed()) {
                body.resting_place = body.getWorldTransform();
                body.setDeactivationTime(0);
            } else {
                body.setDeactivationTime(body.getDeactivationTime() + dt);
            }
            int tired = body.isKinematicObject() ? ISLAND_SLEEPING : WANTS_DEACTIVATION;
            body.setActivationState(body.getDeactivationTime() < sleep_delay ? ACTIVE_TAG : tired);
        }
    }

    std::vector<btTransform> next_;
};

class Engine final : public Backend {
public:
    Engine()
        : dispatcher_(&configuration_),
          world_(&dispatcher_, &broad_phase_, &solver_, &configuration_),
          adapter_({sizeof(plumb_bullet_def), 0, &world_, nullptr, nullptr})
    {
        world_.setGravity({0, 0, 0});
        world_.setForceUpdateAllAabbs(false);
        btContactSolverInfo &solver = world_.getSolverInfo();
        solver.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        solver.m_linearSlop = penetration_slop;
        solver.m_splitImpulsePenetrationThreshold = 0; // pushing a body out must not launch it
        solver.m_restitutionVelocityThreshold = least_bounce_speed;
    }

    ~Engine() override { drop_pairs(); }

    const plumb_host *host() override { return adapter_.host(); }

    plumb_status add_body(const plumb_engine_body_def &def, const std::vector<Part> &parts,
                          plumb_body_id &out_body, plumb_error *) override
    {
        auto body = std::make_unique<Body>(def, std::make_unique<BodyShape>(parts, def.motion));
        world_.addRigidBody(body.get(), static_cast<int>(1u << def.layer),
                            static_cast<int>(def.collision_mask));
        try {
            plumb_body_id id = adapter_.table().id_of(body.get());
            if (!(body->shape->center == btTransform::getIdentity())) {
                adapter_.table().find(id)->frame = body->shape->center.inverse();
            }
            bodies_[id.bits].swap(body);
            out_body = id;
        } catch (const std::bad_alloc &) {
            world_.removeRigidBody(body.get());
            throw;
        }
        return PLUMB_OK;
    }

    bool remove_body(plumb_body_id id) override
    {
        auto found = bodies_.find(id.bits);
        if (found == bodies_.end()) {
            return false;
        }
        adapter_.forget(adapter_.table().id_of(found->second.get()));
        world_.removeRigidBody(found->second.get());
        bodies_.erase(found);
        return true;
    }

    plumb_status step(float dt) override
    {
        world_.stepSimulation(dt, 0);
        return PLUMB_OK;
    }

    void save(Writer &writer) override
    {
        const btCollisionObjectArray &objects = world_.getCollisionObjectArray();
        for (int i = 0; i < objects.size(); i++) {
            uint32_t id = adapter_.table().id_of(objects[i]).bits;
            writer.put(SavedBody::of(id, static_cast<const Body &>(*objects[i])));
        }
    }

    // Bullet cannot save its pairs and contacts. With every body taken out and put in again they
    // start from nothing, so that what follows depends on the state alone.
    plumb_status restore(Reader &reader, plumb_error *error) override
    {
        struct Entry {
            SavedBody saved;
            Body *body;
            int group, mask;
        };
        std::vector<Entry> entries;
        std::unordered_set<uint32_t> seen;
        while (reader.left() > 0 && !reader.has_failed()) {
            auto saved = reader.take<SavedBody>();
            auto found = bodies_.find(saved.id);
            if (found != bodies_.end() && seen.insert(saved.id).second) {
                const btBroadphaseProxy &proxy = *found->second->getBroadphaseHandle();
                entries.push_back({saved, found->second.get(), proxy.m_collisionFilterGroup,
                                   proxy.m_collisionFilterMask});
            }
        }
        if (entries.size() != bodies_.size()) {
            return PL_FAIL(error, PLUMB_ERROR_STATE, "state", "the state lacks some of the bodies");
        }

        drop_pairs();
        for (btCollisionObjectArray &objects = world_.getCollisionObjectArray(); objects.size();) {
            world_.removeCollisionObject(objects[objects.size() - 1]);
        }
        broad_phase_.resetPool(&dispatcher_);
        for (const Entry &entry : entries) {
            entry.saved.put_back(*entry.body);
            world_.addRigidBody(entry.body, entry.group, entry.mask);
        }
        return PLUMB_OK;
    }

private:
    // Otherwise the world searches all pairs once for each body that leaves it.
    void drop_pairs()
    {
        btOverlappingPairCache &pairs = *broad_phase_.getOverlappingPairCache();
        while (int count = pairs.getNumOverlappingPairs()) {
            const btBroadphasePair &last = pairs.getOverlappingPairArray()[count - 1];
            pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &dispatcher_);
        }
    }

    std::unordered_map<uint32_t, std::unique_ptr<Body>> bodies_; // they outlive the world
    btDefaultCollisionConfiguration configuration_;
    Dispatcher dispatcher_;
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    World world_;
    Adapter adapter_;
};

} // namespace
} // namespace plumb::bullet

plumb_status plumb::make_bullet_backend(const plumb_engine_def &, Backend *&out_backend,
                                        plumb_error *)
{
    out_backend = new bullet::Engine;
    return PLUMB_OK;
}
