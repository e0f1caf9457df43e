// The part of jolt_game and bullet_game that is the same on any engine.
//
// Each game has a planet 10 m in radius at the origin. On its underside, where the engine's own
// gravity would pull them away, are a loose crate and a lamp that hangs from a rope.
#ifndef EXAMPLES_PLANET_LEVEL_HPP
#define EXAMPLES_PLANET_LEVEL_HPP

#include "check.h"
#include "plumb/plumb.h"

constexpr float dt = 1.0f / 60;
constexpr plumb_vec3 crate_start{0, -13, 0};
constexpr plumb_vec3 lamp_start{0, -14, 6};
constexpr plumb_vec3 hook{0, -16, 6};

inline void furnish(plumb_world *world, plumb_body_id crate, plumb_body_id lamp)
{
    plumb_field_def planet;
    plumb_field_id field;
    check(plumb_field_def_init(&planet, sizeof planet));
    planet.type = PLUMB_FIELD_SPHERE;
    check(plumb_field_create(world, &planet, &field));

    plumb_body_def body;
    check(plumb_body_def_init(&body, sizeof body));
    body.drag = 2;
    check(plumb_body_add(world, crate, &body));
    check(plumb_body_add(world, lamp, &body));

    const plumb_vec3 path[] = {hook, lamp_start};
    plumb_rope_def def;
    plumb_rope_id rope;
    check(plumb_rope_def_init(&def, sizeof def));
    def.path = path;
    def.path_count = 2;
    def.end = PLUMB_END_BODY;
    def.end_body = lamp;
    check(plumb_rope_create(world, &def, &rope));
}

#endif
