// The solver hook on Jolt: one custom constraint for each group.
#ifndef PL_HOSTS_JOLT_HOOK_HPP
#define PL_HOSTS_JOLT_HOOK_HPP

#include <vector>

#include "jolt/convert.hpp"
#include "plumb/host.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace plumb::jolt {

// Null unless it is a rigid body that is in the system.
inline JPH::Body *find_body(const JPH::PhysicsSystem &system, plumb_body_id id)
{
    JPH::Body *body = system.GetBodyLockInterfaceNoLock().TryGetBody(to_jolt(id));
    return body && body->IsRigidBody() && body->IsInBroadPhase() ? body : nullptr;
}

class Hook {
public:
    explicit Hook(JPH::PhysicsSystem &system);
    Hook(const Hook &) = delete;
    Hook &operator=(const Hook &) = delete;
    ~Hook();

    // Null clears it. If it throws, the old hook stays.
    void replace(const plumb_solver_hook *hook);

private:
    class GroupConstraint;

    JPH::PhysicsSystem &system_;
    plumb_solver_hook hook_{}; // for its callback; its arrays are copied below
    std::vector<plumb_body_id> ids_;
    std::vector<plumb_solver_group> groups_;
    std::vector<plumb_body_velocity> velocities_;
    std::vector<JPH::Body *> bodies_; // null for those that are gone; good for one step
    // Jolt restores constraints by index and a removal reorders them, so spares stay in, idle.
    std::vector<JPH::Ref<JPH::Constraint>> constraints_;
};

} // namespace plumb::jolt

#endif
