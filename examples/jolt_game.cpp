// A game that already has a Jolt world. Its layers, its contact listener and its job system all go
// on working, and the ropes run on that job system too.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>
#include <optional>

#include "planet_level.hpp"
#include "plumb/jolt.h"

namespace {

enum Layer : JPH::ObjectLayer { SCENERY, PROPS, CLOUDS, LAYERS };

// Nothing here knows of Plumbline.
struct Game final : JPH::ContactListener {
    Game()
    {
        pairs.EnableCollision(PROPS, SCENERY);
        trees.MapObjectToBroadPhaseLayer(PROPS, JPH::BroadPhaseLayer(1));
        pairs_of_trees.emplace(trees, 2, pairs, LAYERS);
        physics.Init(1024, 0, 1024, 1024, trees, *pairs_of_trees, pairs);
        physics.SetContactListener(this);
    }

    JPH::BodyID add(const JPH::Shape *shape, plumb_vec3 at, Layer layer)
    {
        auto motion = layer == PROPS ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static;
        JPH::BodyCreationSettings body(shape, {at.x, at.y, at.z}, JPH::Quat::sIdentity(), motion,
                                       layer);
        return physics.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate);
    }

    void OnContactAdded(const JPH::Body &, const JPH::Body &, const JPH::ContactManifold &,
                        JPH::ContactSettings &) override
    {
        contacts++;
    }

    JPH::ObjectLayerPairFilterTable pairs{LAYERS};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYERS, 2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> pairs_of_trees;
    JPH::TempAllocatorImpl scratch{8 << 20};
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 3};
    JPH::PhysicsSystem physics;
    std::atomic<int> contacts{0}, rope_jobs{0};
};

void *start_tasks(void *context, plumb_task *task, void *task_context, uint32_t count)
{
    Game &game = *static_cast<Game *>(context);
    JPH::JobSystem::Barrier *barrier = game.jobs.CreateBarrier();
    for (uint32_t i = 0; i < count; i++) {
        barrier->AddJob(game.jobs.CreateJob("ropes", JPH::Color::sOrange, [=, &game] {
            task(task_context, i);
            game.rope_jobs++;
        }));
    }
    return barrier;
}

void wait_tasks(void *context, void *handle)
{
    JPH::JobSystem &jobs = static_cast<Game *>(context)->jobs;
    jobs.WaitForJobs(static_cast<JPH::JobSystem::Barrier *>(handle));
    jobs.DestroyBarrier(static_cast<JPH::JobSystem::Barrier *>(handle));
}

plumb_body_id id_of(JPH::BodyID body)
{
    return plumb_jolt_body_id(body.GetIndexAndSequenceNumber());
}

void play(Game &game)
{
    game.add(new JPH::SphereShape(10), {0, 0, 0}, SCENERY);
    game.add(new JPH::SphereShape(0.5f), {0, -11.8f, 0}, CLOUDS); // the crate falls through it
    JPH::BodyID crate = game.add(new JPH::BoxShape({0.5f, 0.5f, 0.5f}), crate_start, PROPS);
    JPH::BodyID lamp = game.add(new JPH::SphereShape(0.1f), lamp_start, PROPS);

    plumb_jolt_def adapter_def;
    plumb_jolt *adapter = nullptr;
    check(plumb_jolt_def_init(&adapter_def, sizeof adapter_def));
    adapter_def.system = &game.physics;
    check(plumb_jolt_create(&adapter_def, &adapter, nullptr));

    plumb_world_def def;
    plumb_world *world = nullptr;
    check(plumb_world_def_init(&def, sizeof def));
    def.host = plumb_jolt_host(adapter);
    def.threads = game.jobs.GetMaxConcurrency();
    def.task_context = &game;
    def.start_tasks = start_tasks;
    def.wait_tasks = wait_tasks;
    check(plumb_world_create(&def, &world, nullptr));
    furnish(world, id_of(crate), id_of(lamp));

    for (int step = 0; step < 6 * 60; step++) {
        check(plumb_world_pre_step(world, dt));
        game.physics.Update(dt, 1, &game.scratch, &game.jobs);
        check(plumb_world_post_step_begin(world));
        // The rest of the frame goes here, while the ropes run.
        check(plumb_world_post_step_finish(world));
    }

    const JPH::BodyInterface &bodies = game.physics.GetBodyInterface();
    JPH::RVec3 rope = bodies.GetPosition(lamp) - JPH::RVec3(hook.x, hook.y, hook.z);
    printf("the crate rests %.1f m from the centre\n", bodies.GetPosition(crate).Length());
    printf("the lamp hangs %.2f m from its hook\n", rope.Length());
    printf("contacts heard: %d\n", game.contacts.load());
    printf("jobs run for ropes: %d\n", game.rope_jobs.load());
    plumb_world_destroy(world);
    plumb_jolt_destroy(adapter);
}

} // namespace

int main()
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    play(*std::make_unique<Game>());
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
}
