// A game that already has a Bullet world. Its collision groups, its tick callback and its user
// data all go on working, and the ropes run on its own tasks.
#include <deque>
#include <future>
#include <vector>

#include <btBulletDynamicsCommon.h>

#include "planet_level.hpp"
#include "plumb/bullet.h"

namespace {

enum Group { SCENERY = 1, PROPS = 2, CLOUDS = 4 };

// Nothing here knows of Plumbline.
struct Game {
    Game() { physics.setInternalTickCallback(count_contacts, this); }

    btRigidBody &add(btCollisionShape &shape, plumb_vec3 at, Group group)
    {
        btScalar mass = group == PROPS ? 10 : 0;
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody &body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setWorldTransform(btTransform(btQuaternion::getIdentity(), {at.x, at.y, at.z}));
        body.setSleepingThresholds(0.05f, 0.05f);
        physics.addRigidBody(&body, group, group == PROPS ? SCENERY : PROPS);
        return body;
    }

    static void count_contacts(btDynamicsWorld *world, btScalar)
    {
        Game &game = *static_cast<Game *>(world->getWorldUserInfo());
        int touching = 0;
        for (int i = 0; i < game.dispatcher.getNumManifolds(); i++) {
            touching += game.dispatcher.getManifoldByIndexInternal(i)->getNumContacts() > 0;
        }
        btSetMax(game.contacts, touching);
    }

    btSphereShape planet{10}, cloud{0.5f}, lamp{0.1f};
    btBoxShape crate{{0.5f, 0.5f, 0.5f}};
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broad_phase, &solver, &configuration};
    std::vector<std::future<void>> tasks;
    int contacts = 0, rope_jobs = 0;
};

void *start_tasks(void *context, plumb_task *task, void *task_context, uint32_t count)
{
    Game &game = *static_cast<Game *>(context);
    for (uint32_t i = 0; i < count; i++, game.rope_jobs++) {
        game.tasks.push_back(std::async(std::launch::async, task, task_context, i));
    }
    return nullptr;
}

void wait_tasks(void *context, void *)
{
    static_cast<Game *>(context)->tasks.clear(); // each future waits as it goes
}

} // namespace

int main()
{
    Game game;
    game.add(game.planet, {0, 0, 0}, SCENERY);
    game.add(game.cloud, {0, -11.8f, 0}, CLOUDS); // the crate falls through it
    btRigidBody &crate = game.add(game.crate, crate_start, PROPS);
    btRigidBody &lamp = game.add(game.lamp, lamp_start, PROPS);

    plumb_bullet_def adapter_def;
    plumb_bullet *adapter = nullptr;
    check(plumb_bullet_def_init(&adapter_def, sizeof adapter_def));
    adapter_def.world = &game.physics;
    check(plumb_bullet_create(&adapter_def, &adapter, nullptr));

    plumb_world_def def;
    plumb_world *world = nullptr;
    check(plumb_world_def_init(&def, sizeof def));
    def.host = plumb_bullet_host(adapter);
    def.threads = 4;
    def.task_context = &game;
    def.start_tasks = start_tasks;
    def.wait_tasks = wait_tasks;
    check(plumb_world_create(&def, &world, nullptr));
    furnish(world, plumb_bullet_body_id(adapter, &crate), plumb_bullet_body_id(adapter, &lamp));

    for (int step = 0; step < 6 * 60; step++) {
        check(plumb_world_pre_step(world, dt));
        game.physics.stepSimulation(dt, 0);
        check(plumb_world_post_step_begin(world));
        // The rest of the frame goes here, while the ropes run.
        check(plumb_world_post_step_finish(world));
    }

    btVector3 rope = lamp.getCenterOfMassPosition() - btVector3(hook.x, hook.y, hook.z);
    printf("the crate rests %.1f m from the centre\n", crate.getCenterOfMassPosition().length());
    printf("the lamp hangs %.2f m from its hook\n", rope.length());
    printf("contacts heard: %d\n", game.contacts);
    printf("jobs run for ropes: %d\n", game.rope_jobs);
    plumb_world_destroy(world);
    plumb_bullet_destroy(adapter);
}
