// A Plumbline world on the default host.
#ifndef PL_BENCH_STAGE_HPP
#define PL_BENCH_STAGE_HPP

#include "harness.hpp"
#include "levels.hpp"
#include "plumb/plumb.h"

namespace bench {

struct Setup {
    uint32_t field_type = PLUMB_FIELD_UNIFORM;
    plumb_vec3 field_position{};
    uint32_t threads = 1; // Plumbline's; the host has one
    uint32_t simd = PLUMB_SIMD_AUTO;
    double (*clock)() = cpu_seconds;
    bool times_host = false; // apart from the rest; reading the clock twice more costs microseconds
};

class Stage {
public:
    explicit Stage(const Level &level, const Setup &setup = {});
    Stage(const Stage &) = delete;
    Stage &operator=(const Stage &) = delete;

    // The whole step: ours before, the host's, and ours after.
    void step(Cost &cost);

    plumb_world *world() const { return world_.get(); }
    const plumb_host &host() const { return *plumb_engine_host(engine_.get()); }
    plumb_body_id add_body(const plumb_engine_body_def &def);
    // Throws the world's last error, unless the status is PLUMB_OK.
    void check(plumb_status status) const;

    plumb_world_info info() const;
    long allocations() const { return allocations_; }

private:
    double (*clock_)();
    bool times_host_;
    long allocations_ = 0;
    std::unique_ptr<plumb_engine, void (*)(plumb_engine *)> engine_{nullptr, plumb_engine_destroy};
    std::unique_ptr<plumb_world, void (*)(plumb_world *)> world_{nullptr, plumb_world_destroy};
};

} // namespace bench

#endif
