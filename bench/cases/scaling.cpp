// What the ropes' cost does not depend on, and what it should.
#include <algorithm>
#include <future>

#include "cases.hpp"
#include "ropes.hpp"

namespace bench {
namespace {

// Two worlds that share nothing, each on a thread: what this machine's second core can give.
class Halves final : public Simulation {
public:
    explicit Halves(const RopeScene &half) : first_(half), second_(half) {}

    void step(Cost &cost) override
    {
        double start = wall_seconds();
        Cost ignored[2];
        std::future<void> other = std::async(std::launch::async, [&] { second_.step(ignored[1]); });
        first_.step(ignored[0]);
        other.get();
        cost.own += wall_seconds() - start;
    }

    double error() override { return std::max(first_.error(), second_.error()); }

private:
    OurRopes first_, second_;
};

// Each result after the first may cost only a little more a node.
Report within_a_third(const char *description, const std::vector<Contender> &contenders,
                      const Schedule &schedule)
{
    Report report = {description, "node", "stretch", race(contenders, schedule), {}};
    const Result &usual = report.results[0];
    for (size_t i = 1; i < report.results.size(); i++) {
        report.targets.push_back({report.results[i].name + ", over " + usual.name,
                                  report.results[i].per_item() / usual.per_item(), Bound::at_most,
                                  1.3, Unit::times});
    }
    return report;
}

// Free ropes with links of 5 cm, as many as `nodes` gives for each.
template <class Nodes>
RopeScene resized(int count, Nodes nodes)
{
    RopeScene scene = free_scene(count);
    for (int i = 0; i < count; i++) {
        RopeScene::Line &line = scene.ropes[i];
        float growth = static_cast<float>(nodes(i) - 1) / static_cast<float>(line.nodes - 1);
        line = {line.start, v3_lerp(line.start, line.end, growth), nodes(i)};
    }
    return scene;
}

} // namespace

Report planet_ropes(const Options &options)
{
    RopeScene scene = free_scene(256);
    return within_a_third("256 free ropes, under two kinds of field",
                          {ours("uniform gravity", scene),
                           ours("A planet's field", scene, {PLUMB_FIELD_SPHERE, {0, -500, 0}})},
                          swinging(options.rounds));
}

Report rope_sizes(const Options &options)
{
    return within_a_third(
        "free ropes with links of 5 cm",
        {ours("256 of 80 nodes", free_scene(256)), ours("2,560 of 80 nodes", free_scene(2560)),
         ours("32 of 800 nodes", resized(32, [](int) { return 800; })),
         ours("256 of 20 to 200 nodes", resized(256, [](int i) { return 20 + i * 67 % 181; }))},
        swinging(options.rounds));
}

Report level_size(const Options &options)
{
    return within_a_third("256 draped ropes on a mesh, and on one 100 times its area",
                          {ours("9,800 triangles", draped_on_mesh_scene(256, 70)),
                           ours("1,002,528 triangles", draped_on_mesh_scene(256, 708))},
                          draping(options.rounds));
}

Report threads(const Options &options)
{
    RopeScene scene = free_scene(2560);
    auto on = [&](const char *name, uint32_t count) {
        Setup setup;
        setup.threads = count;
        setup.clock = wall_seconds;
        return ours(name, scene, setup);
    };
    Contender apart = {"2 worlds of half, a thread each", scene.node_count(),
                       [] { return std::make_unique<Halves>(free_scene(1280)); }};
    std::vector<Result> results =
        race({on("1 thread", 1), on("2 threads", 2), apart}, swinging(options.rounds));
    double gain = results[0].per_item() / results[1].per_item();
    return {"2,560 free ropes, by the wall clock",
            "node",
            "stretch",
            results,
            {{"Speed on 2 threads over 1", gain, Bound::at_least, 1.7, Unit::times}}};
}

Report sleeping_ropes(const Options &options)
{
    RopeScene scene = free_scene(10000);
    for (RopeScene::Line &line : scene.ropes) {
        line.end = v3_add(line.start, v3(0, -line.length(), 0));
    }
    plumb_rope_def sleepy = awake_rope();
    sleepy.sleep = 1;
    std::vector<Result> results = race(
        {ours("Kept awake", scene), ours("Asleep", scene, {}, sleepy)}, {70, 20, options.rounds});
    double share = results[1].per_item() / results[0].per_item();
    return {"10,000 ropes that hang still",
            "node",
            "",
            results,
            {{"The whole step asleep, over awake", share, Bound::at_most, 0.01, Unit::share}}};
}

Report memory(const Options &options)
{
    const std::pair<const char *, RopeScene> scenes[] = {
        {"free", free_scene(256)},
        {"draped", draped_scene(256)},
        {"draped on a mesh", draped_on_mesh_scene(256, 70)}};
    const Schedule schedule = draping(options.rounds);
    Report report = {"all that a world of 256 ropes holds", "node", "", {}, {}};
    long allocations = 0;
    for (const auto &[name, scene] : scenes) {
        OurRopes ropes(scene);
        for (int i = -schedule.settling_steps; i < schedule.timed_steps; i++) {
            long before = ropes.stage().allocations();
            Cost ignored;
            ropes.step(ignored);
            allocations += i >= 0 ? ropes.stage().allocations() - before : 0;
        }
        double bytes = static_cast<double>(ropes.stage().info().bytes) / scene.node_count();
        report.targets.push_back(
            {format("Memory a node, %s", name), bytes, Bound::at_most, 200, Unit::bytes});
    }
    report.targets.push_back({"Allocations in their steady steps", static_cast<double>(allocations),
                              Bound::at_most, 0, Unit::count});
    return report;
}

} // namespace bench
