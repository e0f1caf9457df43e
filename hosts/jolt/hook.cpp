#include "jolt/hook.hpp"

#include <Jolt/Physics/Constraints/Constraint.h>
#include <Jolt/Physics/IslandBuilder.h>
#include <Jolt/Physics/LargeIslandSplitter.h>

namespace plumb::jolt {
namespace {

struct Settings final : JPH::ConstraintSettings {};

} // namespace

// It looks its bodies up in every step, so one that the game removes just drops out.
class Hook::GroupConstraint final : public JPH::Constraint {
public:
    GroupConstraint(Hook &owner, uint32_t group)
        : Constraint(Settings()), owner_(owner), group_(group)
    {
    }

    bool IsActive() const override
    {
        bool any_awake = false;
        if (group_ < owner_.groups_.size()) {
            for_each_body([&](uint32_t, const JPH::Body &body) { any_awake |= body.IsActive(); });
        }
        return any_awake;
    }

    void BuildIslands(JPH::uint32 constraint, JPH::IslandBuilder &builder,
                      JPH::BodyManager &bodies) override
    {
        const JPH::Body *first = nullptr;
        for_each_body([&](uint32_t, const JPH::Body &body) {
            if (!body.IsActive()) {
                bodies.ActivateBodies(&body.GetID(), 1);
            }
            first = first ? first : &body;
            builder.LinkConstraint(constraint, first->GetIndexInActiveBodiesInternal(),
                                   body.GetIndexInActiveBodiesInternal());
        });
    }

    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter &splitter) const override
    {
        for_each_body([&](uint32_t, JPH::Body &body) { splitter.AssignToNonParallelSplit(&body); });
        return JPH::LargeIslandSplitter::cNonParallelSplitIdx;
    }

    void SetupVelocityConstraint(float) override { iteration_ = 0; }

    bool SolveVelocityConstraint(float) override
    {
        const plumb_solver_group &group = owner_.groups_[group_];
        plumb_body_velocity *velocities = &owner_.velocities_[group.first];
        JPH::Body **bodies = &owner_.bodies_[group.first];
        if (iteration_ == 0) {
            std::fill_n(bodies, group.count, nullptr);
            for_each_body([&](uint32_t i, JPH::Body &body) { bodies[i] = &body; });
        }
        for (uint32_t i = 0; i < group.count; i++) {
            velocities[i] = bodies[i]
                                ? plumb_body_velocity{from_jolt(bodies[i]->GetLinearVelocity()),
                                                      from_jolt(bodies[i]->GetAngularVelocity())}
                                : plumb_body_velocity{};
        }
        owner_.hook_.solve(owner_.hook_.context, group_, iteration_++, velocities);
        for (uint32_t i = 0; i < group.count; i++) {
            if (bodies[i]) {
                bodies[i]->SetLinearVelocityClamped(to_jolt(velocities[i].linear));
                bodies[i]->SetAngularVelocityClamped(to_jolt(velocities[i].angular));
            }
        }
        return true; // or Jolt may stop iterating
    }

    JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User4; }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override
    {
        return new Settings;
    }
    void NotifyShapeChanged(const JPH::BodyID &, JPH::Vec3Arg) override {}
    void ResetWarmStart() override {}
    void WarmStartVelocityConstraint(float) override {}
    bool SolvePositionConstraint(float, float) override { return false; }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer *) const override {}
#endif

private:
    // Visits the dynamic ones, each with its place in the group.
    template <class Visit>
    void for_each_body(Visit visit) const
    {
        const plumb_solver_group &group = owner_.groups_[group_];
        for (uint32_t i = 0; i < group.count; i++) {
            JPH::Body *body = find_body(owner_.system_, owner_.ids_[group.first + i]);
            if (body && body->IsDynamic()) {
                visit(i, *body);
            }
        }
    }

    Hook &owner_;
    uint32_t group_;
    uint32_t iteration_ = 0;
};

Hook::Hook(JPH::PhysicsSystem &system) : system_(system) {}

Hook::~Hook()
{
    for (auto last = constraints_.rbegin(); last != constraints_.rend(); ++last) {
        system_.RemoveConstraint(*last);
    }
}

void Hook::replace(const plumb_solver_hook *hook)
{
    plumb_solver_hook next = hook ? *hook : plumb_solver_hook{};
    ids_.reserve(next.body_count);
    velocities_.reserve(next.body_count);
    bodies_.reserve(next.body_count);
    groups_.reserve(next.group_count);
    constraints_.reserve(next.group_count);
    while (constraints_.size() < next.group_count) {
        auto group = static_cast<uint32_t>(constraints_.size());
        constraints_.emplace_back(new GroupConstraint(*this, group));
        system_.AddConstraint(constraints_.back());
    }

    ids_.assign(next.bodies, next.bodies + next.body_count);
    groups_.assign(next.groups, next.groups + next.group_count);
    velocities_.resize(next.body_count);
    bodies_.resize(next.body_count);
    hook_ = next;
}

} // namespace plumb::jolt
