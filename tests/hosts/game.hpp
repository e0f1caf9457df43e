// What the tests of both adapters do to a world that a game has made.
#ifndef PLUMB_TESTS_GAME_HPP
#define PLUMB_TESTS_GAME_HPP

#include "conformance/rig.h"
#include "plumb/plumb.h"

// Runs a world whose one field pulls the body upward, and then destroys it.
template <class Step>
void lift_for_a_second(const plumb_host *host, plumb_body_id body, Step step_host)
{
    plumb_world_def def;
    assert_ok(plumb_world_def_init(&def, sizeof def));
    def.host = host;
    plumb_world *world = nullptr;
    assert_ok(plumb_world_create(&def, &world, nullptr));
    plumb_field_def field;
    assert_ok(plumb_field_def_init(&field, sizeof field));
    field.direction = v3(0, 1, 0);
    plumb_field_id upward;
    assert_ok(plumb_field_create(world, &field, &upward));
    plumb_body_def pulled;
    assert_ok(plumb_body_def_init(&pulled, sizeof pulled));
    assert_ok(plumb_body_add(world, body, &pulled));
    for (int i = 0; i < 60; i++) {
        assert_ok(plumb_world_pre_step(world, DT));
        step_host();
        assert_ok(plumb_world_post_step(world));
    }
    plumb_world_destroy(world);
}

// Switches a body's gravity off, twice, and puts it in a solver hook.
inline void take_hold_of(const plumb_host *host, plumb_body_id body)
{
    HOST(host, use_own_gravity, body, 0);
    HOST(host, use_own_gravity, body, 0);
    plumb_solver_group group = {0, 1};
    auto do_nothing = [](void *, uint32_t, uint32_t, plumb_body_velocity *) {};
    plumb_solver_hook hook = {&body, &group, 1, 1, nullptr, do_nothing};
    assert_int_equal(HOST(host, set_solver_hook, &hook), 1);
}

constexpr uint32_t QUERY_KINDS = 4;

inline uint32_t queries_that_see_the_origin(const plumb_host *host, uint32_t mask)
{
    plumb_shape ball = ball_part(1).shape;
    plumb_pose above = placed(v3(0, 2, 0));
    plumb_vec3 down = v3(0, -2, 0);
    plumb_query_filter filter = {mask, {}};
    plumb_hit hit;
    plumb_gather_request request = request_around(v3_zero(), 1);
    request.mask = mask;
    haul found;
    gather_into(&found, host, &request, 1);
    return found.body_count + HOST(host, cast_ray, &above.position, &down, &filter, &hit) +
           HOST(host, cast_shape, &ball, &above, &down, &filter, &hit) +
           HOST(host, overlap, &ball, &above, 1, &filter, &hit, 1);
}

// On the origin: a box of 1 by 2 by 3, a cone of radius 1 and height 2, and a level height field.
inline void assert_box_cone_and_terrain(const plumb_host *host)
{
    plumb_gather_request request = request_around(v3_zero(), 0.4f);
    haul found;
    gather_into(&found, host, &request, 1);
    assert_int_equal(found.piece_count, 3);
    assert_vec3_near(found.pieces[0].shape.size, v3(1, 2, 3), 1e-5);
    assert_int_equal(found.pieces[1].kind, PLUMB_PART_HULL);
    assert_near(enclosed_volume(&found, &found.pieces[1]), 2 * PL_PI / 3, 0.25);
    assert_int_equal(found.pieces[2].kind, PLUMB_PART_MESH);
    assert_near(found.corners[found.pieces[2].first_corner].y, 0, 1e-4);
}

#endif
