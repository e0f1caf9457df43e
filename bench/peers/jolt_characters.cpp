// Walkers as Jolt's CharacterVirtual, which sticks to the floor and climbs stairs as ours does.
#include <algorithm>

#include "peers.hpp"
#include "peers/jolt_stage.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace bench {
namespace {

using namespace plumb::jolt;
using Walker = JPH::Ref<JPH::CharacterVirtual>;

class VirtualCharacters final : public Simulation {
public:
    explicit VirtualCharacters(const WalkScene &scene) : engine_(make_jolt_stage(scene.level))
    {
        constexpr float half_length = WalkScene::height / 2 - WalkScene::radius;
        JPH::CharacterVirtualSettings settings;
        settings.mShape = new JPH::CapsuleShape(half_length, WalkScene::radius);
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), half_length);
        for (plumb_vec3 center : scene.centers) {
            walkers_.emplace_back(new JPH::CharacterVirtual(
                &settings, to_position(center), JPH::Quat::sIdentity(), &engine_->system()));
        }
    }

    void step(Cost &cost) override
    {
        const JPH::Vec3 pull(0, -gravity, 0);
        for (size_t i = 0; i < walkers_.size(); i++) {
            float rising = walkers_[i]->IsSupported() ? 0 : walkers_[i]->GetLinearVelocity().GetY();
            walkers_[i]->SetLinearVelocity(to_jolt(WalkScene::heading(i, steps_)) *
                                               WalkScene::speed +
                                           JPH::Vec3(0, rising, 0) + pull * dt);
        }
        steps_++;
        timed(cost.own, [&] {
            for (const Walker &walker : walkers_) {
                walker->ExtendedUpdate(dt, pull, {}, {}, {}, {}, {}, engine_->scratch());
            }
        });
        timed(cost.host, [&] { engine_->step(dt); });
    }

    double error() override
    {
        auto in_air = std::count_if(walkers_.begin(), walkers_.end(),
                                    [](const Walker &walker) { return !walker->IsSupported(); });
        return steps_ > WalkScene::landing_steps
                   ? static_cast<double>(in_air) / static_cast<double>(walkers_.size())
                   : 0;
    }

private:
    std::unique_ptr<Engine> engine_;
    std::vector<Walker> walkers_;
    int steps_ = 0;
};

} // namespace

std::unique_ptr<Simulation> jolt_virtual_characters(const WalkScene &scene)
{
    return std::make_unique<VirtualCharacters>(scene);
}

} // namespace bench
