// The solver hook on Bullet. Its constraints join two bodies, so each group is a chain of
// constraints with no rows, which makes one island. The first of the chain calls the library.
#ifndef PL_HOSTS_BULLET_HOOK_HPP
#define PL_HOSTS_BULLET_HOOK_HPP

#include "bullet/body_table.hpp"
#include "plumb/host.h"

namespace plumb::bullet {

class Hook {
public:
    Hook(btDiscreteDynamicsWorld &world, BodyTable &table);
    Hook(const Hook &) = delete;
    Hook &operator=(const Hook &) = delete;
    ~Hook();

    // Null clears it. If it throws, the old hook stays.
    void replace(const plumb_solver_hook *hook);
    // Links the groups again without a body whose id has just been released.
    void drop(plumb_body_id id);

private:
    class Link;

    bool has_same_groups(const plumb_solver_hook &hook) const;
    void link();
    void unlink();
    void solve(uint32_t group, uint32_t iteration, btSolverBody *solver_bodies);

    btDiscreteDynamicsWorld &world_;
    BodyTable &table_;
    plumb_solver_hook hook_{}; // for its callback; its arrays are copied below
    std::vector<plumb_body_id> ids_;
    std::vector<plumb_solver_group> groups_;
    std::vector<btRigidBody *> bodies_; // null where an id is not a dynamic body's
    std::vector<plumb_body_velocity> velocities_;
    std::vector<Link> links_;
    btScalar own_residual_threshold_ = 0; // the game's, while there are links
};

} // namespace plumb::bullet

#endif
