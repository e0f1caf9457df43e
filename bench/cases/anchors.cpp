// Ropes at work: wound round posts under load, and in hands.
#include <algorithm>

#include "cases.hpp"
#include "plumb/anchor.h"
#include "ropes.hpp"
#include "tubes.hpp"

namespace bench {
namespace {

constexpr int turns = 3;

// A rope that comes level from a fixed end, goes round a level post, and holds up a swinging load.
plumb_rope_id add_wound_rope(Stage &stage, plumb_vec3 post, uint32_t nodes)
{
    constexpr float post_radius = 0.08f;
    constexpr float reach = post_radius + 1.05f * RopeScene::radius;
    constexpr int points_in_a_turn = 32;
    constexpr float pitch = 0.05f;
    plumb_part part = simple_part({PLUMB_SHAPE_CYLINDER, post_radius, 1, {}});
    plumb_quat along_z = quat_about(v3(1, 0, 0), PL_PI / 2);
    stage.add_body(Level::body_def(part, PLUMB_MOTION_STATIC, pose_of(post, along_z)));

    std::vector<plumb_vec3> path = {v3_add(post, v3(-0.7f, reach, 0))};
    for (int i = 0; i <= turns * points_in_a_turn + points_in_a_turn / 4; i++) {
        float turned = static_cast<float>(i) / points_in_a_turn;
        float angle = 2 * PL_PI * turned;
        path.push_back(
            v3_add(post, v3(reach * pl_sin(angle), reach * pl_cos(angle), pitch * turned)));
    }
    path.push_back(v3_add(path.back(), v3(0, -1.2f, 0)));

    part = simple_part({PLUMB_SHAPE_BOX, 0, 0, {0.3f, 0.3f, 0.3f}});
    plumb_engine_body_def load =
        Level::body_def(part, PLUMB_MOTION_DYNAMIC,
                        pose_of(v3_add(path.back(), v3(0, -0.15f, 0)), quat_identity()));
    load.mass = 20;
    load.velocity = v3(1, 0, 0);
    plumb_rope_def def = awake_rope();
    def.path = path.data();
    def.path_count = static_cast<uint32_t>(path.size());
    def.nodes = nodes;
    def.end = PLUMB_END_BODY;
    def.end_body = stage.add_body(load);
    plumb_body_def falling;
    plumb_body_def_init(&falling, sizeof falling);
    stage.check(plumb_body_add(stage.world(), def.end_body, &falling));
    plumb_rope_id rope;
    stage.check(plumb_rope_create(stage.world(), &def, &rope));
    return rope;
}

double count_unwound(const Stage &stage, const std::vector<plumb_rope_id> &ropes)
{
    double count = 0;
    for (plumb_rope_id rope : ropes) {
        plumb_rope_info info{};
        info.size = sizeof info;
        stage.check(plumb_rope_read_info(stage.world(), rope, &info));
        count += info.turns < turns;
    }
    return count;
}

class WoundRopes final : public Simulation {
public:
    explicit WoundRopes(const RopeScene &places) : stage_({})
    {
        for (const RopeScene::Line &line : places.ropes) {
            ropes_.push_back(add_wound_rope(stage_, line.start, line.nodes));
        }
    }

    void step(Cost &cost) override { stage_.step(cost); }
    double error() override
    {
        return count_unwound(stage_, ropes_) / static_cast<double>(ropes_.size());
    }

private:
    Stage stage_;
    std::vector<plumb_rope_id> ropes_;
};

// Four draped ropes, four that swing, and four wound ones, of 40 to 120 nodes. One hand shakes a
// draped rope, and the other pulls a wound one aside.
class Headset final : public Simulation {
public:
    Headset() : ropes_(loose_ropes(), four_lanes())
    {
        std::vector<plumb_rope_id> all = ropes_.ids();
        for (uint32_t i = 0; i < 4; i++) {
            plumb_vec3 post = v3(2 * static_cast<float>(i), 2.5f, 8);
            wound_.push_back(add_wound_rope(ropes_.stage(), post, 60 + 20 * i));
            all.push_back(wound_.back());
        }
        tubes_ = std::make_unique<Tubes>(ropes_.stage(), all);
        grab(all[0], ropes_.points_of(0).back());
        grab(wound_[0], v3(0.1f, 1.9f, 8.16f));
    }

    void step(Cost &cost) override
    {
        time_ += dt;
        for (const Hand &hand : hands_) {
            plumb_vec3 sway = v3(pl_sin(3 * time_), pl_cos(4 * time_) - 1, pl_sin(2 * time_));
            plumb_vec3 target = v3_add_scaled(hand.start, sway, 0.25f);
            ropes_.stage().check(plumb_grip_set_target(ropes_.stage().world(), hand.grip, &target));
        }
        ropes_.step(cost);
        timed(cost.own, [&] { tubes_->build(); });
    }

    double error() override { return count_unwound(ropes_.stage(), wound_) / 4; }

private:
    struct Hand {
        plumb_grip_id grip;
        plumb_vec3 start;
    };

    static RopeScene loose_ropes()
    {
        RopeScene scene = draped_scene(4);
        for (const RopeScene::Line &line : free_scene(4).ropes) {
            scene.ropes.push_back({v3_add(line.start, v3(0, 8, 0)), v3_add(line.end, v3(0, 8, 0))});
        }
        for (size_t i = 0; i < scene.ropes.size(); i++) {
            scene.ropes[i].nodes = 40 + 20 * static_cast<int>(i % 4);
        }
        return scene;
    }

    static Setup four_lanes()
    {
        Setup setup;
        setup.simd = Stage({}).info().simd;
        setup.simd = setup.simd == PLUMB_SIMD_AVX2 ? uint32_t{PLUMB_SIMD_SSE2} : setup.simd;
        return setup;
    }

    void grab(plumb_rope_id rope, plumb_vec3 point)
    {
        plumb_grip_def def;
        plumb_grip_def_init(&def, sizeof def);
        def.point = point;
        hands_.push_back({{}, point});
        ropes_.stage().check(
            plumb_grip_create(ropes_.stage().world(), rope, &def, &hands_.back().grip));
    }

    OurRopes ropes_;
    std::vector<plumb_rope_id> wound_;
    std::vector<Hand> hands_;
    std::unique_ptr<Tubes> tubes_;
    float time_ = 0;
};

} // namespace

Report wound_ropes(const Options &options)
{
    RopeScene scene = draped_scene(100);
    std::vector<Result> results =
        race({ours("Draped", scene),
              {"Wound", scene.node_count(), [&] { return std::make_unique<WoundRopes>(scene); }}},
             draping(options.rounds));
    return {"100 ropes with three turns round a post and 20 kg swinging below, beside 100 draped",
            "node",
            "",
            results,
            {{"Cost over draped ropes'", results[1].per_item() / results[0].per_item(),
              Bound::at_most, 3, Unit::times},
             {"Ropes that lost a turn", results[1].worst_error, Bound::at_most, 0, Unit::share}}};
}

Report headset(const Options &options)
{
    Result frame = race({{"Four lanes", 12, [] { return std::make_unique<Headset>(); }}},
                        {120, 600, options.rounds})[0];
    frame.remark = format("%.0f, %.0f", frame.median * 1e6, frame.slowest * 1e6);
    return {"12 mixed ropes, some wound and some in moving hands, with their tubes",
            "rope",
            "",
            {frame},
            {{"The slowest step in 100, over the median", frame.slowest / frame.median,
              Bound::at_most, 2, Unit::times},
             {"Ropes that lost a turn", frame.worst_error, Bound::at_most, 0, Unit::share}},
            "us: median, slowest in 100"};
}

} // namespace bench
