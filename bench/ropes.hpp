// The ropes of a scene, whoever simulates them; and Plumbline's.
#ifndef PL_BENCH_ROPES_HPP
#define PL_BENCH_ROPES_HPP

#include "stage.hpp"

namespace bench {

class RopeSimulation : public Simulation {
public:
    explicit RopeSimulation(const RopeScene &scene) : lines_(scene.ropes) {}

    // How much longer than its rest length the worst rope is, as a share.
    double error() override;
    // Where a rope's nodes are in the world.
    const std::vector<plumb_vec3> &points_of(size_t rope);

protected:
    const std::vector<RopeScene::Line> &lines() const { return lines_; }
    // `points` comes with one for each node.
    virtual void read(size_t rope, std::vector<plumb_vec3> &points) = 0;

private:
    std::vector<RopeScene::Line> lines_;
    std::vector<plumb_vec3> points_;
};

// The defaults, but kept awake.
plumb_rope_def awake_rope();

class OurRopes final : public RopeSimulation {
public:
    explicit OurRopes(const RopeScene &scene, const Setup &setup = {},
                      plumb_rope_def def = awake_rope());

    void step(Cost &cost) override { stage_.step(cost); }
    Stage &stage() { return stage_; }
    const std::vector<plumb_rope_id> &ids() const { return ids_; }

private:
    void read(size_t rope, std::vector<plumb_vec3> &points) override;

    Stage stage_;
    std::vector<plumb_rope_id> ids_;
};

Contender ours(const std::string &name, const RopeScene &scene, const Setup &setup = {},
               const plumb_rope_def &def = awake_rope());

// Free ropes are timed from their release, and draped ones once they have fallen.
inline Schedule swinging(int rounds) { return {0, 240, rounds}; }
inline Schedule draping(int rounds) { return {120, 120, rounds}; }

} // namespace bench

#endif
