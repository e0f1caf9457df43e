// Ropes beside other people's.
#include <algorithm>
#include <cmath>

#include "cases.hpp"
#include "peers.hpp"

namespace bench {
namespace {

constexpr double peers_stretch = 0.01;
constexpr double our_stretch = 0.001;
constexpr int throws = 20;

struct Tuned {
    const RopePeer &peer;
    Effort effort;
    RopeScene scene;
};

std::vector<Tuned> tune_peers(RopeScene (*make_scene)(int), int count, const Schedule &schedule,
                              const Options &options)
{
    std::vector<Tuned> all;
    for (const RopePeer &peer : rope_peers) {
        if (options.with_peers) {
            RopeScene scene = make_scene(std::min(count, peer.most_ropes));
            all.push_back({peer,
                           cheapest_effort(peer, scene, make_scene(1), schedule, peers_stretch),
                           scene});
        }
    }
    return all;
}

// Ours is the first result.
Report race_peers(const char *description, const RopeScene &scene, const std::vector<Tuned> &peers,
                  const Schedule &schedule)
{
    std::vector<Contender> contenders = {ours("Plumbline", scene)};
    for (const Tuned &tuned : peers) {
        contenders.push_back(peer_at(tuned.peer, tuned.effort, tuned.scene));
    }
    return {description, "node", "stretch", race(contenders, schedule), {}};
}

// Over the fastest of the peers whose names start so.
void ask_for_lead(Report &report, double lead, const std::string &start = "")
{
    double least = HUGE_VAL;
    for (size_t i = 1; i < report.results.size(); i++) {
        if (report.results[i].name.rfind(start, 0) == 0) {
            least = std::min(least, report.results[i].per_item());
        }
    }
    if (least < HUGE_VAL) {
        report.targets.push_back({"Speed over " + (start.empty() ? "the fastest peer" : start),
                                  least / report.results[0].per_item(), Bound::at_least, lead,
                                  Unit::times});
    }
}

Report race_alone(const char *description, RopeScene (*make_scene)(int), const Schedule &schedule,
                  const Options &options, double lead)
{
    Report report = race_peers(description, make_scene(1),
                               tune_peers(make_scene, 1, schedule, options), schedule);
    ask_for_lead(report, lead);
    return report;
}

// From above, a rope that is caught winds round its pole one way, and one that passed, the other.
bool has_passed(const std::vector<plumb_vec3> &points, plumb_vec3 pole)
{
    double winding = 0;
    for (size_t i = 1; i < points.size(); i++) {
        plumb_vec3 a = v3_sub(points[i - 1], pole);
        plumb_vec3 b = v3_sub(points[i], pole);
        winding += std::atan2(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z);
    }
    return !(winding > 0);
}

// The throws end before any rope's tail could come round its pole.
template <class Make>
std::string count_passes(Make make)
{
    std::string counts;
    for (float speed : {10.0f, 30.0f}) {
        RopeScene scene = thrown_scene(throws, speed);
        std::unique_ptr<RopeSimulation> ropes = make(scene);
        for (int left = static_cast<int>(1.3f * furthest_pole / (speed * dt)); left > 0; left--) {
            Cost ignored;
            ropes->step(ignored);
        }
        int passed = 0;
        for (int i = 0; i < throws; i++) {
            passed += has_passed(ropes->points_of(i), scene.level.shapes[i].pose.position);
        }
        counts += (counts.empty() ? "" : ", ") + std::to_string(passed);
    }
    return counts;
}

} // namespace

Report free_ropes(const Options &options)
{
    Schedule schedule = swinging(options.rounds);
    Report report = race_peers("256 ropes of 4 m and 80 nodes, released level", free_scene(256),
                               tune_peers(free_scene, 256, schedule, options), schedule);
    ask_for_lead(report, 15, "Jolt soft body");
    ask_for_lead(report, 20);
    report.targets.push_back(
        {"Stretch", report.results[0].worst_error, Bound::at_most, our_stretch, Unit::share});
    return report;
}

Report draped_ropes(const Options &options)
{
    Schedule schedule = draping(options.rounds);
    std::vector<Tuned> peers = tune_peers(draped_scene, 256, schedule, options);
    Report report = race_peers("256 such ropes, each over a capsule with its tail on the ground",
                               draped_scene(256), peers, schedule);
    ask_for_lead(report, 5, "Jolt soft body");
    ask_for_lead(report, 8);
    report.remark = "Of 20, through a pole at 10, 30 m/s";
    report.results[0].remark =
        count_passes([](const RopeScene &scene) { return std::make_unique<OurRopes>(scene); });
    for (size_t i = 0; i < peers.size(); i++) {
        report.results[i + 1].remark = count_passes(
            [&](const RopeScene &scene) { return peers[i].peer.make(scene, peers[i].effort); });
    }
    return report;
}

Report one_free_rope(const Options &options)
{
    return race_alone("one free rope", free_scene, swinging(options.rounds), options, 2);
}

Report one_draped_rope(const Options &options)
{
    return race_alone("one draped rope", draped_scene, draping(options.rounds), options, 1);
}

Report cost_and_stretch(const Options &options)
{
    constexpr int count = 32;
    Schedule schedule = swinging(options.rounds);
    std::vector<Contender> contenders;
    for (uint32_t substeps : {1, 2, 4, 8}) {
        plumb_rope_def def = awake_rope();
        def.substeps = substeps;
        contenders.push_back(
            ours(format("Plumbline, %u substeps", substeps), free_scene(count), {}, def));
    }
    for (const Tuned &tuned : tune_peers(free_scene, count, schedule, options)) {
        for (int quarters : {1, 2, 4, 8, 16}) {
            Effort effort = {(tuned.effort.substeps * quarters + 3) / 4, tuned.effort.iterations};
            contenders.push_back(
                peer_at(tuned.peer, effort, free_scene(1 + tuned.peer.most_ropes / 16)));
        }
    }
    return {"free ropes: Plumbline at 1, 2, 4 (its default) and 8 substeps, and each peer at a "
            "quarter to four times the substeps that hold 1%",
            "node",
            "stretch",
            race(contenders, schedule),
            {}};
}

} // namespace bench
