// Ropes as Jolt's soft bodies.
#include "peers.hpp"
#include "peers/jolt_stage.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace bench {
namespace {

using namespace plumb::jolt;

JPH::Ref<JPH::SoftBodySharedSettings> make_chain(const RopeScene::Line &line, bool has_tethers)
{
    const float node_mass = RopeScene::density * line.link_length();
    JPH::Ref<JPH::SoftBodySharedSettings> chain = new JPH::SoftBodySharedSettings;
    for (int i = 0; i < line.nodes; i++) {
        plumb_vec3 at = v3_sub(line.node(i), line.start);
        plumb_vec3 velocity = i == 0 ? v3_zero() : line.velocity;
        chain->mVertices.emplace_back(JPH::Float3(at.x, at.y, at.z),
                                      JPH::Float3(velocity.x, velocity.y, velocity.z),
                                      i == 0 ? 0 : 1 / node_mass);
        if (i > 0) {
            chain->mEdgeConstraints.emplace_back(i - 1, i);
        }
        if (i > 0 && has_tethers) {
            chain->mLRAConstraints.emplace_back(0, i, v3_length(at));
        }
    }
    chain->CalculateEdgeLengths();
    chain->Optimize();
    return chain;
}

class SoftRopes final : public RopeSimulation {
public:
    SoftRopes(const RopeScene &scene, int substeps, bool has_tethers)
        : RopeSimulation(scene), engine_(make_jolt_stage(scene.level))
    {
        JPH::BodyInterface &bodies = engine_->system().GetBodyInterfaceNoLock();
        for (const RopeScene::Line &line : scene.ropes) {
            JPH::SoftBodyCreationSettings rope(make_chain(line, has_tethers),
                                               to_position(line.start), JPH::Quat::sIdentity(),
                                               object_layer(0, true));
            rope.mNumIterations = substeps; // Jolt moves the nodes on in each
            rope.mVertexRadius = RopeScene::radius;
            rope.mFriction = RopeScene::friction;
            rope.mLinearDamping = RopeScene::drag;
            rope.mAllowSleeping = false;
            rope.mUpdatePosition = false;
            const JPH::Body *body = bodies.CreateSoftBody(rope);
            bodies.AddBody(body->GetID(), JPH::EActivation::Activate);
            ropes_.push_back(
                static_cast<const JPH::SoftBodyMotionProperties *>(body->GetMotionProperties()));
        }
        engine_->system().OptimizeBroadPhase();
    }

    void step(Cost &cost) override
    {
        timed(cost.own, [&] { engine_->step(dt); });
    }

    void read(size_t rope, std::vector<plumb_vec3> &points) override
    {
        for (uint32_t i = 0; i < points.size(); i++) {
            points[i] =
                v3_add(lines()[rope].start, from_jolt(ropes_[rope]->GetVertex(i).mPosition));
        }
    }

private:
    std::unique_ptr<Engine> engine_;
    std::vector<const JPH::SoftBodyMotionProperties *> ropes_;
};

} // namespace

std::unique_ptr<RopeSimulation> jolt_tethered_ropes(const RopeScene &scene, Effort effort)
{
    return std::make_unique<SoftRopes>(scene, effort.substeps, true);
}

std::unique_ptr<RopeSimulation> jolt_edge_ropes(const RopeScene &scene, Effort effort)
{
    return std::make_unique<SoftRopes>(scene, effort.substeps, false);
}

} // namespace bench
