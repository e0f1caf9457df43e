// Where C calls C++: the host's table, and the guards that keep exceptions from crossing.
#ifndef PL_HOSTS_BOUNDARY_HPP
#define PL_HOSTS_BOUNDARY_HPP

#include <exception>
#include <new>

#include "base/vec.h"
#include "plumb/host.h"

extern "C" {
#include "base/check.h"
}

namespace plumb {

constexpr uint32_t last_layer = 31;

// Runs `work`, which returns a status, and turns what it throws into one.
template <class Work>
plumb_status guarded(plumb_error *error, Work work) noexcept
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return pl_fail_memory(error);
    } catch (const std::exception &thrown) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "", "the host failed: %s", thrown.what());
    }
}

template <auto method>
struct Entry;

// A method as an entry of the table. With no memory left, it answers zero.
template <class Adapter, class Result, class... Arguments, Result (Adapter::*method)(Arguments...)>
struct Entry<method> {
    static Result call(void *context, Arguments... arguments) noexcept
    {
        try {
            return (static_cast<Adapter *>(context)->*method)(arguments...);
        } catch (const std::bad_alloc &) {
            return Result();
        }
    }
};

template <class Adapter>
plumb_host host_table(Adapter *adapter)
{
    plumb_host host{};
    host.size = sizeof host;
    host.context = adapter;
    host.read_states = Entry<&Adapter::read_states>::call;
    host.read_traits = Entry<&Adapter::read_traits>::call;
    host.list_awake = Entry<&Adapter::list_awake>::call;
    host.use_own_gravity = Entry<&Adapter::use_own_gravity>::call;
    host.accelerate = Entry<&Adapter::accelerate>::call;
    host.set_velocity = Entry<&Adapter::set_velocity>::call;
    host.set_pose = Entry<&Adapter::set_pose>::call;
    host.apply_impulse = Entry<&Adapter::apply_impulse>::call;
    host.wake = Entry<&Adapter::wake>::call;
    host.wake_within = Entry<&Adapter::wake_within>::call;
    host.forget = Entry<&Adapter::forget>::call;
    host.cast_ray = Entry<&Adapter::cast_ray>::call;
    host.cast_shape = Entry<&Adapter::cast_shape>::call;
    host.overlap = Entry<&Adapter::overlap>::call;
    host.gather = Entry<&Adapter::gather>::call;
    host.set_solver_hook = Entry<&Adapter::set_solver_hook>::call;
    return host;
}

inline plumb_body_state missing_body()
{
    plumb_body_state state{};
    state.pose = pose_identity();
    return state;
}

} // namespace plumb

#endif
