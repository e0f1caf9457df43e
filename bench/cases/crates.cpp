#include "cases.hpp"
#include "stage.hpp"

namespace bench {
namespace {

constexpr int crate_count = 4000;
constexpr float planet_radius = 50;
constexpr int settling_steps = 120;

Level planet()
{
    Level level;
    level.shapes.push_back(simple_part({PLUMB_SHAPE_SPHERE, planet_radius, 0, {}}));
    return level;
}

// On a spiral that covers the planet evenly, each lying flat.
plumb_pose crate_pose(int index)
{
    float y = 1 - static_cast<float>(2 * index + 1) / crate_count;
    plumb_quat tilt = quat_about(v3(1, 0, 0), acosf(y));
    plumb_quat turn = quat_mul(quat_about(v3(0, 1, 0), 2.39996f * static_cast<float>(index)), tilt);
    return pose_of(quat_rotate(turn, v3(0, planet_radius + 0.5f, 0)), turn);
}

Setup setup()
{
    Setup made = {PLUMB_FIELD_SPHERE};
    made.times_host = true;
    return made;
}

class Crates final : public Simulation {
public:
    explicit Crates(bool are_kept_awake)
        : stage_(planet(), setup()), are_kept_awake_(are_kept_awake)
    {
        plumb_part cube = simple_part({PLUMB_SHAPE_BOX, 0, 0, {1, 1, 1}});
        plumb_body_def def;
        plumb_body_def_init(&def, sizeof def);
        for (int i = 0; i < crate_count; i++) {
            crates_.push_back(
                stage_.add_body(Level::body_def(cube, PLUMB_MOTION_DYNAMIC, crate_pose(i))));
            stage_.check(plumb_body_add(stage_.world(), crates_.back(), &def));
        }
    }

    void step(Cost &cost) override
    {
        if (are_kept_awake_) {
            stage_.host().wake(stage_.host().context, crates_.data(), crate_count);
        }
        steps_++;
        stage_.step(cost);
    }

    // The share that are not in the state that this contender is meant to show.
    double error() override
    {
        double awake =
            stage_.host().list_awake(stage_.host().context, nullptr, 0) / double{crate_count};
        double wanted = are_kept_awake_ ? 1 : 0;
        return steps_ > settling_steps ? fabs(awake - wanted) : 0;
    }

private:
    Stage stage_;
    bool are_kept_awake_;
    std::vector<plumb_body_id> crates_;
    int steps_ = 0;
};

} // namespace

Report crates(const Options &options)
{
    std::vector<Result> results =
        race({{"Kept awake", crate_count, [] { return std::make_unique<Crates>(true); }},
              {"Asleep", crate_count, [] { return std::make_unique<Crates>(false); }}},
             {settling_steps, 120, options.rounds});
    Cost awake = results[0].step;
    Cost asleep = results[1].step;
    return {"4,000 crates resting on a planet",
            "crate",
            "share not so",
            results,
            {{"What the fields add to the host's step", awake.own / awake.host, Bound::at_most,
              0.05, Unit::share},
             {"The whole step asleep, over awake", asleep.total() / awake.total(), Bound::at_most,
              0.01, Unit::share}}};
}

} // namespace bench
