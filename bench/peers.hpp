// What Plumbline is measured against.
#ifndef PL_BENCH_PEERS_HPP
#define PL_BENCH_PEERS_HPP

#include "ropes.hpp"

namespace bench {

// More of either costs more and stretches less.
struct Effort {
    int substeps;
    int iterations; // in each substep
};

std::unique_ptr<RopeSimulation> jolt_tethered_ropes(const RopeScene &scene, Effort effort);
std::unique_ptr<RopeSimulation> jolt_edge_ropes(const RopeScene &scene, Effort effort);
std::unique_ptr<RopeSimulation> verlet_ropes(const RopeScene &scene, Effort effort);
std::unique_ptr<RopeSimulation> bullet_ropes(const RopeScene &scene, Effort effort);
std::unique_ptr<RopeSimulation> jolt_capsule_ropes(const RopeScene &scene, Effort effort);

// Another way to simulate ropes.
struct RopePeer {
    const char *name;
    std::unique_ptr<RopeSimulation> (*make)(const RopeScene &scene, Effort effort);
    std::vector<int> iterations; // those worth trying
    int most_ropes;              // a slow one is timed on fewer, which only helps its caches
};

inline const RopePeer rope_peers[] = {
    {"Jolt soft body with tethers", jolt_tethered_ropes, {1}, 256},
    {"Jolt soft body, edges only", jolt_edge_ropes, {1}, 64},
    {"Plain Verlet", verlet_ropes, {1, 2, 4}, 64},
    {"Bullet soft body", bullet_ropes, {1, 4, 12}, 8},
    {"Jolt chain of capsules", jolt_capsule_ropes, {4, 8, 16}, 2},
};

// The cheapest effort at which a peer holds the scene's ropes to the stretch. `sample` is the same
// scene with one rope.
Effort cheapest_effort(const RopePeer &peer, const RopeScene &scene, const RopeScene &sample,
                       const Schedule &schedule, double stretch);
Contender peer_at(const RopePeer &peer, Effort effort, const RopeScene &scene);

// Its error is the share of walkers that are not on the ground.
std::unique_ptr<Simulation> jolt_virtual_characters(const WalkScene &scene);

} // namespace bench

#endif
