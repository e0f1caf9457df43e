// Finds each peer's best setting.
#include <cmath>
#include <stdexcept>

#include "peers.hpp"
#include "report.hpp"

namespace bench {
namespace {

constexpr int most_substeps = 400;

bool holds(const RopePeer &peer, Effort effort, const RopeScene &scene, const Schedule &schedule,
           double stretch)
{
    std::unique_ptr<RopeSimulation> ropes = peer.make(scene, effort);
    for (int step = 0; step < schedule.settling_steps + schedule.timed_steps; step++) {
        Cost ignored;
        ropes->step(ignored);
        if (ropes->error() > stretch) {
            return false;
        }
    }
    return true;
}

// Stretch need not fall steadily, so it tries each count in turn, to within 5%.
Effort with_enough_substeps(const RopePeer &peer, Effort effort, const RopeScene &scene,
                            const Schedule &schedule, double stretch)
{
    while (effort.substeps <= most_substeps && !holds(peer, effort, scene, schedule, stretch)) {
        effort.substeps += 1 + effort.substeps / 20;
    }
    return effort;
}

} // namespace

Effort cheapest_effort(const RopePeer &peer, const RopeScene &scene, const RopeScene &sample,
                       const Schedule &schedule, double stretch)
{
    Effort best = {most_substeps + 1, 1};
    double least_cost = HUGE_VAL;
    for (int iterations : peer.iterations) {
        Effort effort = with_enough_substeps(peer, {1, iterations}, sample, schedule, stretch);
        if (effort.substeps > most_substeps) {
            continue;
        }
        Schedule once = {schedule.settling_steps, schedule.timed_steps, 1};
        double cost = race({peer_at(peer, effort, sample)}, once)[0].median;
        if (cost < least_cost) {
            least_cost = cost;
            best = effort;
        }
    }
    best = with_enough_substeps(peer, best, scene, schedule, stretch);
    if (best.substeps > most_substeps) {
        throw std::runtime_error(
            format("%s stretches over %g%% at every setting", peer.name, stretch * 100));
    }
    return best;
}

Contender peer_at(const RopePeer &peer, Effort effort, const RopeScene &scene)
{
    return {format("%s, %d x %d", peer.name, effort.substeps, effort.iterations),
            scene.node_count(), [&peer, effort, scene] { return peer.make(scene, effort); }};
}

} // namespace bench
