// The benchmark's cases. Each races its contenders, and judges the results.
#ifndef PL_BENCH_CASES_HPP
#define PL_BENCH_CASES_HPP

#include "report.hpp"

namespace bench {

struct Options {
    int rounds = 3;
    bool with_peers = true; // without them, a profiler sees only the library
};

Report free_ropes(const Options &options);
Report draped_ropes(const Options &options);
Report one_free_rope(const Options &options);
Report one_draped_rope(const Options &options);
Report cost_and_stretch(const Options &options);
Report planet_ropes(const Options &options);
Report rope_sizes(const Options &options);
Report level_size(const Options &options);
Report threads(const Options &options);
Report sleeping_ropes(const Options &options);
Report memory(const Options &options);
Report wound_ropes(const Options &options);
Report headset(const Options &options);
Report tubes(const Options &options);
Report crates(const Options &options);
Report characters(const Options &options);

} // namespace bench

#endif
