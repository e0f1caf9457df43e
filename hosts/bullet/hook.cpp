#include "bullet/hook.hpp"

#include <algorithm>

namespace plumb::bullet {
namespace {

// The solver holds a velocity in three parts, and its rows look only at the last.
btVector3 linear_velocity(const btSolverBody &body)
{
    return body.m_linearVelocity + body.m_externalForceImpulse + body.m_deltaLinearVelocity;
}

btVector3 angular_velocity(const btSolverBody &body)
{
    return body.m_angularVelocity + body.m_externalTorqueImpulse + body.m_deltaAngularVelocity;
}

} // namespace

class Hook::Link final : public btTypedConstraint {
public:
    // `caller` is null for a link that only joins.
    Link(btRigidBody &a, btRigidBody &b, Hook *caller, uint32_t group)
        : btTypedConstraint(MAX_CONSTRAINT_TYPE, a, b), caller_(caller), group_(group)
    {
    }

    // Bullet asks once a step, before it iterates.
    void getInfo1(btConstraintInfo1 *info) override
    {
        info->m_numConstraintRows = 0;
        info->nub = 0;
        iteration_ = 0;
    }

    void solveConstraintObsolete(btSolverBody &a, btSolverBody &, btScalar) override
    {
        if (caller_) {
            // A body's companion id is its place in the solver's array.
            caller_->solve(group_, iteration_++, &a - m_rbA.getCompanionId());
        }
    }

    void getInfo2(btConstraintInfo2 *) override {}
    void setParam(int, btScalar, int) override {}
    btScalar getParam(int, int) const override { return 0; }

private:
    Hook *caller_;
    uint32_t group_;
    uint32_t iteration_ = 0;
};

Hook::Hook(btDiscreteDynamicsWorld &world, BodyTable &table) : world_(world), table_(table) {}

Hook::~Hook() { unlink(); }

bool Hook::has_same_groups(const plumb_solver_hook &hook) const
{
    auto same_id = [](plumb_body_id a, plumb_body_id b) { return a.bits == b.bits; };
    auto same_range = [](plumb_solver_group a, plumb_solver_group b) {
        return a.first == b.first && a.count == b.count;
    };
    auto still_found = [&](plumb_body_id id, const btRigidBody *body) {
        return as_dynamic(table_.object_of(id)) == body;
    };
    return std::equal(ids_.begin(), ids_.end(), hook.bodies, hook.bodies + hook.body_count,
                      same_id) &&
           std::equal(groups_.begin(), groups_.end(), hook.groups, hook.groups + hook.group_count,
                      same_range) &&
           std::equal(ids_.begin(), ids_.end(), bodies_.begin(), still_found);
}

void Hook::replace(const plumb_solver_hook *hook)
{
    plumb_solver_hook next = hook ? *hook : plumb_solver_hook{};
    if (!has_same_groups(next)) {
        ids_.reserve(next.body_count);
        groups_.reserve(next.group_count);
        bodies_.reserve(next.body_count);
        velocities_.reserve(next.body_count);
        std::vector<Link> larger; // the world points into the old array until it is unlinked
        larger.reserve(next.body_count > links_.capacity() ? next.body_count : 0);

        unlink();
        if (larger.capacity() > links_.capacity()) {
            links_.swap(larger);
        }
        ids_.assign(next.bodies, next.bodies + next.body_count);
        groups_.assign(next.groups, next.groups + next.group_count);
        bodies_.resize(next.body_count);
        velocities_.resize(next.body_count);
        link();
    }
    hook_ = next;
}

void Hook::drop(plumb_body_id id)
{
    auto is_it = [&](plumb_body_id other) { return other.bits == id.bits; };
    if (std::any_of(ids_.begin(), ids_.end(), is_it)) {
        unlink();
        link();
    }
}

void Hook::link()
{
    std::transform(ids_.begin(), ids_.end(), bodies_.begin(),
                   [&](plumb_body_id id) { return as_dynamic(table_.object_of(id)); });
    for (uint32_t group = 0; group < groups_.size(); group++) {
        btRigidBody *previous = nullptr;
        for (uint32_t i = 0; i < groups_[group].count; i++) {
            if (btRigidBody *body = bodies_[groups_[group].first + i]) {
                btRigidBody &other = previous ? *previous : btTypedConstraint::getFixedBody();
                world_.addConstraint(
                    &links_.emplace_back(*body, other, previous ? nullptr : this, group));
                previous = body;
            }
        }
    }
    if (!links_.empty()) {
        // Rows that are not there leave no residual, and the solver would stop after one iteration.
        btScalar &threshold = world_.getSolverInfo().m_leastSquaresResidualThreshold;
        own_residual_threshold_ = threshold;
        threshold = -1;
    }
}

void Hook::unlink()
{
    if (!links_.empty()) {
        world_.getSolverInfo().m_leastSquaresResidualThreshold = own_residual_threshold_;
    }
    for (; !links_.empty(); links_.pop_back()) {
        world_.removeConstraint(&links_.back());
    }
}

void Hook::solve(uint32_t group, uint32_t iteration, btSolverBody *solver_bodies)
{
    const plumb_solver_group &range = groups_[group];
    plumb_body_velocity *velocities = &velocities_[range.first];
    auto for_each_body = [&](auto visit) {
        for (uint32_t i = 0; i < range.count; i++) {
            const btRigidBody *body = bodies_[range.first + i];
            if (body && !body->isStaticOrKinematicObject() && body->getCompanionId() >= 0) {
                visit(velocities[i], solver_bodies[body->getCompanionId()]);
            }
        }
    };

    std::fill_n(velocities, range.count, plumb_body_velocity{});
    for_each_body([](plumb_body_velocity &velocity, const btSolverBody &body) {
        velocity = {from_bullet(linear_velocity(body)), from_bullet(angular_velocity(body))};
    });
    hook_.solve(hook_.context, group, iteration, velocities);
    for_each_body([](const plumb_body_velocity &velocity, btSolverBody &body) {
        body.m_deltaLinearVelocity +=
            (to_bullet(velocity.linear) - linear_velocity(body)) * body.m_linearFactor;
        body.m_deltaAngularVelocity +=
            (to_bullet(velocity.angular) - angular_velocity(body)) * body.m_angularFactor;
    });
}

} // namespace plumb::bullet
