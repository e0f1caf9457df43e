#include "cases.hpp"
#include "peers.hpp"
#include "stage.hpp"

namespace bench {
namespace {

constexpr int walker_count = 1000;

class Walkers final : public Simulation {
public:
    explicit Walkers(const WalkScene &scene) : stage_(scene.level)
    {
        plumb_character_def def;
        plumb_character_def_init(&def, sizeof def);
        def.radius = WalkScene::radius;
        def.height = WalkScene::height;
        def.max_speed = WalkScene::speed;
        plumb_part part = simple_part({});
        stage_.check(plumb_character_shape(&def, &part.shape, nullptr));
        for (plumb_vec3 center : scene.centers) {
            plumb_engine_body_def body =
                Level::body_def(part, PLUMB_MOTION_DYNAMIC, pose_of(center, quat_identity()));
            body.mass = 70;
            body.friction = 0;
            body.upright = 1;
            body.continuous = 1;
            def.body = stage_.add_body(body);
            stage_.check(plumb_character_create(stage_.world(), &def, &walkers_.emplace_back()));
        }
    }

    void step(Cost &cost) override
    {
        for (size_t i = 0; i < walkers_.size(); i++) {
            plumb_vec3 heading = WalkScene::heading(i, steps_);
            stage_.check(plumb_character_move(stage_.world(), walkers_[i], heading.x, -heading.z));
        }
        steps_++;
        stage_.step(cost);
    }

    double error() override
    {
        double in_air = 0;
        for (plumb_character_id walker : walkers_) {
            plumb_character_info info{};
            info.size = sizeof info;
            stage_.check(plumb_character_read_info(stage_.world(), walker, &info));
            in_air += !info.grounded;
        }
        return steps_ > WalkScene::landing_steps ? in_air / walker_count : 0;
    }

private:
    Stage stage_;
    std::vector<plumb_character_id> walkers_;
    int steps_ = 0;
};

} // namespace

Report characters(const Options &options)
{
    WalkScene scene = walk_scene(walker_count);
    std::vector<Contender> contenders = {
        {"Plumbline", walker_count, [&] { return std::make_unique<Walkers>(scene); }}};
    if (options.with_peers) {
        contenders.push_back({"Jolt CharacterVirtual", walker_count,
                              [&] { return jolt_virtual_characters(scene); }});
    }
    Report report = {"1,000 capsules walking in circles on a rolling mesh",
                     "walker",
                     "share in air",
                     race(contenders, {30, 120, options.rounds}),
                     {}};
    if (options.with_peers) {
        report.targets.push_back({"Cost, host included, over CharacterVirtual's",
                                  report.results[0].step.total() / report.results[1].step.total(),
                                  Bound::at_most, 1, Unit::share});
    }
    return report;
}

} // namespace bench
