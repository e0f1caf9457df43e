// Ropes as Bullet's soft bodies, among capsules and boxes.
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

#include "bullet/convert.hpp"
#include "peers.hpp"

namespace bench {
namespace {

using namespace plumb::bullet;

class BulletRopes final : public RopeSimulation {
public:
    BulletRopes(const RopeScene &scene, Effort effort)
        : RopeSimulation(scene), substeps_(effort.substeps)
    {
        world_.getWorldInfo().m_gravity = btVector3(0, -gravity, 0);
        for (const plumb_part &part : scene.level.shapes) {
            add_solid(part);
        }
        for (const RopeScene::Line &line : scene.ropes) {
            add_rope(line, effort.iterations);
        }
    }

    void step(Cost &cost) override
    {
        timed(cost.own, [&] {
            for (int i = 0; i < substeps_; i++) {
                world_.stepSimulation(dt / static_cast<float>(substeps_), 0);
            }
        });
    }

private:
    void add_solid(const plumb_part &part)
    {
        if (part.shape.type == PLUMB_SHAPE_BOX) {
            shapes_.push_back(std::make_unique<btBoxShape>(to_bullet(part.shape.size) / 2));
        } else {
            shapes_.push_back(
                std::make_unique<btCapsuleShape>(part.shape.radius, part.shape.length));
        }
        btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, shapes_.back().get());
        info.m_startWorldTransform = to_bullet(part.pose);
        info.m_friction = 1; // the product with the rope's counts
        world_.addRigidBody(solids_.emplace_back(std::make_unique<btRigidBody>(info)).get());
    }

    void add_rope(const RopeScene::Line &line, int iterations)
    {
        constexpr int first_is_fixed = 1;
        btSoftBody *rope =
            btSoftBodyHelpers::CreateRope(world_.getWorldInfo(), to_bullet(line.start),
                                          to_bullet(line.end), line.nodes - 2, first_is_fixed);
        ropes_.emplace_back(rope);
        rope->setTotalMass(RopeScene::density * line.length());
        rope->setVelocity(to_bullet(line.velocity));
        rope->getCollisionShape()->setMargin(RopeScene::radius);
        rope->m_cfg.piterations = iterations;
        rope->m_cfg.kDF = RopeScene::friction;
        rope->m_cfg.kDP = RopeScene::drag * dt / static_cast<float>(substeps_);
        rope->setActivationState(DISABLE_DEACTIVATION);
        world_.addSoftBody(rope);
    }

    void read(size_t rope, std::vector<plumb_vec3> &points) override
    {
        for (int i = 0; i < static_cast<int>(points.size()); i++) {
            points[i] = from_bullet(ropes_[rope]->m_nodes[i].m_x);
        }
    }

    int substeps_;
    // The world goes first, and lets go of its bodies as it does.
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> solids_;
    std::vector<std::unique_ptr<btSoftBody>> ropes_;
    btSoftBodyRigidBodyCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btSequentialImpulseConstraintSolver solver_;
    btSoftRigidDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

} // namespace

std::unique_ptr<RopeSimulation> bullet_ropes(const RopeScene &scene, Effort effort)
{
    return std::make_unique<BulletRopes>(scene, effort);
}

} // namespace bench
