// The adapter on a Bullet world that is made as a game makes one.
#include <deque>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletDynamicsCommon.h>

#include "game.hpp"
#include "plumb/bullet.h"

namespace {

struct Game {
    Game()
    {
        world.setGravity({0, -EARTH_GRAVITY, 0});
        world.setInternalTickCallback(
            [](btDynamicsWorld *ticked, btScalar) {
                ++*static_cast<int *>(ticked->getWorldUserInfo());
            },
            &ticks);
        plumb_bullet_def def;
        assert_ok(plumb_bullet_def_init(&def, sizeof def));
        def.world = &world;
        assert_ok(plumb_bullet_create(&def, &adapter, nullptr));
        host = plumb_bullet_host(adapter);
    }

    ~Game() { plumb_bullet_destroy(adapter); }

    btRigidBody &add(btCollisionShape &shape, float height, float mass)
    {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) {
            shape.calculateLocalInertia(mass, inertia);
        }
        btRigidBody &body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(btTransform(btMatrix3x3::getIdentity(), {0, height, 0}));
        world.addRigidBody(&body);
        return body;
    }

    plumb_body_id id_of(btCollisionObject &object) const
    {
        return plumb_bullet_body_id(adapter, &object);
    }
    void step() { world.stepSimulation(DT, 0); }

    btBoxShape cube{{0.5f, 0.5f, 0.5f}};
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    plumb_bullet *adapter = nullptr;
    const plumb_host *host = nullptr;
    int ticks = 0;
};

void ids_convert_both_ways_and_go_stale_with_their_objects(void **)
{
    Game game;
    btRigidBody &first = game.add(game.cube, 0, 1);
    btRigidBody &second = game.add(game.cube, 5, 1);
    plumb_body_id ids[] = {game.id_of(first), game.id_of(second)};
    assert_ptr_equal(plumb_bullet_object_of(game.adapter, ids[0]), &first);
    game.world.removeRigidBody(&first);
    assert_null(plumb_bullet_object_of(game.adapter, ids[0]));
    assert_int_equal(game.id_of(first).bits, 0);
    assert_ptr_equal(plumb_bullet_object_of(game.adapter, ids[1]), &second);
    assert_same_body(game.id_of(second), ids[1]);
    game.world.addRigidBody(&first);
    assert_int_not_equal(game.id_of(first).bits, ids[0].bits);
}

void a_field_replaces_gravity_and_the_tick_still_comes(void **)
{
    Game game;
    game.add(game.cube, 2, 0);
    btRigidBody &crate = game.add(game.cube, 0, 1);
    crate.setGravity({0, -20, 0});
    lift_for_a_second(game.host, game.id_of(crate), [&] { game.step(); });
    assert_near(crate.getCenterOfMassPosition().y(), 1, 0.03);
    assert_int_equal(game.ticks, 60);
    assert_near(crate.getGravity().y(), -20, 0);
}

void destroying_the_adapter_leaves_nothing_behind(void **)
{
    Game game;
    btRigidBody &crate = game.add(game.cube, 0, 1);
    int flags = crate.getFlags();
    game.world.getSolverInfo().m_leastSquaresResidualThreshold = 0.25f;
    take_hold_of(game.host, game.id_of(crate));
    game.world.setGravity(game.world.getGravity());
    game.step();
    assert_near(crate.getLinearVelocity().y(), 0, 0);
    plumb_bullet_destroy(game.adapter);
    game.adapter = nullptr;
    game.step();
    assert_near(crate.getLinearVelocity().y(), -EARTH_GRAVITY * DT, 1e-6);
    assert_int_equal(crate.getFlags(), flags);
    assert_int_equal(game.world.getNumConstraints(), 0);
    assert_near(game.world.getSolverInfo().m_leastSquaresResidualThreshold, 0.25, 0);
}

void layers_are_groups_and_sensors_are_invisible(void **)
{
    Game game;
    btRigidBody &body = game.add(game.cube, 0, 0);
    assert_int_equal(queries_that_see_the_origin(game.host, btBroadphaseProxy::StaticFilter),
                     QUERY_KINDS);
    assert_int_equal(queries_that_see_the_origin(game.host, ~btBroadphaseProxy::StaticFilter), 0);
    body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    btGhostObject ghost;
    ghost.setCollisionShape(&game.cube);
    game.world.addCollisionObject(&ghost);
    assert_int_equal(queries_that_see_the_origin(game.host, PLUMB_ALL_LAYERS), 0);
    game.world.removeCollisionObject(&ghost);
}

void the_game_can_choose_layers_and_frames(void **)
{
    Game game;
    plumb_bullet_def def;
    assert_ok(plumb_bullet_def_init(&def, sizeof def));
    plumb_bullet_destroy(game.adapter);
    assert_int_equal(plumb_bullet_create(&def, &game.adapter, nullptr), PLUMB_ERROR_NULL);
    def.world = &game.world;
    def.layer_of = [](void *, const btCollisionObject *object) {
        return static_cast<uint32_t>(object->getUserIndex());
    };
    assert_ok(plumb_bullet_create(&def, &game.adapter, nullptr));
    const plumb_host *host = plumb_bullet_host(game.adapter);

    btRigidBody &crate = game.add(game.cube, 3, 1);
    crate.setUserIndex(9);
    assert_int_equal(traits_of(host, game.id_of(crate)).layer, 9);
    plumb_pose base = placed(v3(0, -0.5f, 0));
    assert_ok(plumb_bullet_set_frame(game.adapter, game.id_of(crate), &base));
    assert_int_equal(plumb_bullet_set_frame(game.adapter, {}, &base), PLUMB_ERROR_STALE_ID);
    assert_near(state_of(host, game.id_of(crate)).pose.position.y, 2.5, 0);
    assert_near(state_of(host, game.id_of(crate)).center.y, 3, 0);
}

void scaled_and_other_shapes_are_gathered(void **)
{
    const float heights[16] = {};
    btConeShape cone(1, 2);
    cone.setMargin(0);
    btHeightfieldTerrainShape terrain(4, 4, heights, -1.0f, 1.0f, 1, false);
    Game game;
    game.cube.setLocalScaling({1, 2, 3});
    game.add(game.cube, 0, 0);
    game.add(cone, 0, 0);
    game.add(terrain, 0, 0);
    assert_box_cone_and_terrain(game.host);
}

void rods_may_lie_along_any_axis(void **)
{
    btCapsuleShapeX capsule(0.5f, 4);
    btCylinderShapeZ cylinder({0.25f, 0.25f, 3});
    Game game;
    game.add(capsule, 0, 0);
    game.add(cylinder, 0, 0);
    assert_near(ray_hit(game.host, v3(9, 0, 0), v3(-9, 0, 0), PLUMB_ALL_LAYERS).distance, 6.5,
                1e-4);
    assert_near(ray_hit(game.host, v3(0, 0, 9), v3(0, 0, -9), PLUMB_ALL_LAYERS).distance, 6, 1e-4);
}

void a_body_that_the_game_moves_reads_as_kinematic(void **)
{
    btDefaultMotionState animation;
    Game game;
    btRigidBody &lift = game.add(game.cube, 0, 0);
    lift.setMotionState(&animation);
    lift.setCollisionFlags(lift.getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
    lift.forceActivationState(DISABLE_DEACTIVATION);
    animation.m_graphicsWorldTrans.setOrigin({0, 2 * DT, 0});
    game.step();
    plumb_body_id listed{};
    assert_int_equal(HOST(game.host, list_awake, &listed, 1), 1);
    assert_int_equal(state_of(game.host, listed).motion, PLUMB_MOTION_KINEMATIC);
    assert_vec3_near(state_of(game.host, listed).velocity, v3(0, 2, 0), 1e-5);
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(ids_convert_both_ways_and_go_stale_with_their_objects),
        cmocka_unit_test(a_field_replaces_gravity_and_the_tick_still_comes),
        cmocka_unit_test(destroying_the_adapter_leaves_nothing_behind),
        cmocka_unit_test(layers_are_groups_and_sensors_are_invisible),
        cmocka_unit_test(the_game_can_choose_layers_and_frames),
        cmocka_unit_test(scaled_and_other_shapes_are_gathered),
        cmocka_unit_test(rods_may_lie_along_any_axis),
        cmocka_unit_test(a_body_that_the_game_moves_reads_as_kinematic),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
