// A Jolt world with a level in it and Jolt's own gravity, set up as Plumbline's host is.
#ifndef PL_BENCH_JOLT_STAGE_HPP
#define PL_BENCH_JOLT_STAGE_HPP

#include "harness.hpp"
#include "jolt/engine.hpp"
#include "levels.hpp"

namespace bench {

std::unique_ptr<plumb::jolt::Engine> make_jolt_stage(const Level &level);

} // namespace bench

#endif
