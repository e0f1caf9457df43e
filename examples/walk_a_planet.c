/* A character walks once round a small planet, with a camera behind it. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "plumb/engine.h"
#include "plumb/plumb.h"

/* A game makes these two bodies in its own engine. The second is as a character needs. */
static plumb_body_id make_bodies(plumb_engine *engine, const plumb_character_def *character)
{
    plumb_part part = {.pose.rotation.w = 1, .shape = {.type = PLUMB_SHAPE_SPHERE, .radius = 10}};
    plumb_engine_body_def body;
    check(plumb_engine_body_def_init(&body, sizeof body));
    body.parts = &part;
    body.part_count = 1;
    plumb_body_id id;
    check(plumb_engine_add_body(engine, &body, &id, NULL));

    check(plumb_character_shape(character, &part.shape, NULL));
    body.pose.position.y = 10.5f;
    body.motion = PLUMB_MOTION_DYNAMIC;
    body.mass = 70;
    body.friction = 0;
    body.upright = 1;
    check(plumb_engine_add_body(engine, &body, &id, NULL));
    return id;
}

static void walk(plumb_engine *engine, plumb_world *world, plumb_character_id hero,
                 plumb_camera_id camera)
{
    const float dt = 1.0f / 60;
    check(plumb_character_move(world, hero, 0, 1));
    for (int step = 1; step <= 14 * 60; step++) {
        if (step == 100) {
            check(plumb_character_jump(world, hero));
        }
        check(plumb_world_pre_step(world, dt));
        check(plumb_engine_step(engine, dt));
        check(plumb_world_post_step(world));

        plumb_character_info info = {.size = sizeof info};
        check(plumb_character_read_info(world, hero, &info));
        check(plumb_camera_update(world, camera, &info.position, dt));
        if (step % 60 == 0) {
            printf("%2d s: %13s at [%5.1f, %5.1f, %5.1f]\n", step / 60,
                   info.grounded ? "on the ground" : "in the air", info.position.x, info.position.y,
                   info.position.z);
        }
    }
}

int main(void)
{
    plumb_engine_def engine_def;
    plumb_engine *engine = NULL;
    check(plumb_engine_def_init(&engine_def, sizeof engine_def));
    check(plumb_engine_create(NULL, &engine_def, &engine, NULL));

    plumb_world_def world_def;
    plumb_world *world = NULL;
    check(plumb_world_def_init(&world_def, sizeof world_def));
    world_def.host = plumb_engine_host(engine);
    check(plumb_world_create(&world_def, &world, NULL));

    plumb_field_def field_def;
    plumb_field_id field;
    check(plumb_field_def_init(&field_def, sizeof field_def));
    field_def.type = PLUMB_FIELD_SPHERE;
    check(plumb_field_create(world, &field_def, &field));

    plumb_character_def hero_def;
    check(plumb_character_def_init(&hero_def, sizeof hero_def));
    hero_def.max_speed = 5;
    hero_def.body = make_bodies(engine, &hero_def);

    plumb_camera_def camera_def;
    plumb_camera_id camera;
    check(plumb_camera_def_init(&camera_def, sizeof camera_def));
    camera_def.target.y = 10.5f;
    camera_def.ignore = hero_def.body;
    check(plumb_camera_create(world, &camera_def, &camera));

    plumb_character_id hero;
    hero_def.input = camera;
    check(plumb_character_create(world, &hero_def, &hero));

    walk(engine, world, hero, camera);
    plumb_world_destroy(world);
    plumb_engine_destroy(engine);
    return EXIT_SUCCESS;
}
