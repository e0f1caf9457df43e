// Ropes as chains of Jolt's rigid capsules, one for each link, on ball joints.
#include "peers.hpp"
#include "peers/jolt_stage.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

namespace bench {
namespace {

using namespace plumb::jolt;

// Links touch the level, and not each other.
struct LinkFilter final : JPH::GroupFilter {
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override
    {
        return a.GetGroupFilter() != b.GetGroupFilter();
    }
};

class CapsuleRopes final : public RopeSimulation {
public:
    CapsuleRopes(const RopeScene &scene, Effort effort)
        : RopeSimulation(scene), substeps_(effort.substeps), engine_(make_jolt_stage(scene.level))
    {
        JPH::PhysicsSettings settings = engine_->system().GetPhysicsSettings();
        settings.mNumVelocitySteps = effort.iterations;
        engine_->system().SetPhysicsSettings(settings);
        for (const RopeScene::Line &line : scene.ropes) {
            add_chain(line);
        }
        engine_->system().OptimizeBroadPhase();
    }

    void step(Cost &cost) override
    {
        timed(cost.own, [&] {
            for (int i = 0; i < substeps_; i++) {
                engine_->step(dt / static_cast<float>(substeps_));
            }
        });
    }

private:
    void add_chain(const RopeScene::Line &line)
    {
        JPH::BodyCreationSettings link(
            new JPH::CapsuleShape(line.link_length() / 2, RopeScene::radius), JPH::RVec3::sZero(),
            JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(v3_sub(line.end, line.start))),
            JPH::EMotionType::Dynamic, object_layer(0, true));
        link.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        link.mMassPropertiesOverride.mMass = RopeScene::density * line.link_length();
        link.mLinearVelocity = to_jolt(line.velocity);
        link.mMaxAngularVelocity = 1e3f;
        link.mLinearDamping = RopeScene::drag;
        link.mFriction = RopeScene::friction;
        link.mAllowSleeping = false;
        link.mCollisionGroup = JPH::CollisionGroup(filter_, UINT32_MAX, UINT32_MAX);

        JPH::BodyInterface &bodies = engine_->system().GetBodyInterfaceNoLock();
        std::vector<JPH::Body *> &chain = chains_.emplace_back();
        for (int i = 0; i + 1 < line.nodes; i++) {
            link.mPosition = to_position(v3_lerp(line.node(i), line.node(i + 1), 0.5f));
            JPH::Body *body = bodies.CreateBody(link);
            bodies.AddBody(body->GetID(), JPH::EActivation::Activate);
            JPH::PointConstraintSettings joint;
            joint.mPoint1 = joint.mPoint2 = to_position(line.node(i));
            engine_->system().AddConstraint(
                joint.Create(i == 0 ? JPH::Body::sFixedToWorld : *chain.back(), *body));
            chain.push_back(body);
        }
    }

    // A node is where its link ends, so the gaps that open in the joints count as stretch.
    void read(size_t rope, std::vector<plumb_vec3> &points) override
    {
        const JPH::Vec3 end(0, lines()[rope].link_length() / 2, 0);
        points[0] = lines()[rope].start;
        for (size_t i = 1; i < points.size(); i++) {
            points[i] = from_position(chains_[rope][i - 1]->GetWorldTransform() * end);
        }
    }

    int substeps_;
    std::unique_ptr<Engine> engine_;
    JPH::Ref<LinkFilter> filter_ = new LinkFilter;
    std::vector<std::vector<JPH::Body *>> chains_;
};

} // namespace

std::unique_ptr<RopeSimulation> jolt_capsule_ropes(const RopeScene &scene, Effort effort)
{
    return std::make_unique<CapsuleRopes>(scene, effort);
}

} // namespace bench
