#include "sandbox/player.h"

#include "base/vec.h"
#include "plumb/anchor.h"
#include "plumb/character.h"

#define ARM_LENGTH 0.8f /* metres, beyond its own shape */

static bool holds_rope(const plumb_scene *scene)
{
    plumb_grip_id grip = {0};
    (void)plumb_character_read_grip(plumb_scene_world(scene),
                                    plumb_scene_read(scene)->characters->id, &grip);
    return grip.bits != 0;
}

/* The nearest within reach; or null. */
static plumb_rope_id rope_in_reach(const plumb_scene *scene)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    const plumb_world *world = plumb_scene_world(scene);
    plumb_character_info hero = {.size = sizeof hero};
    plumb_rope_id nearest = {0};
    if (plumb_character_read_info(world, contents->characters->id, &hero) != PLUMB_OK) {
        return nearest;
    }
    const plumb_shape *shape = &contents->characters->shape;
    float reach = ARM_LENGTH + shape->radius + shape->length / 2;
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        plumb_rope_id rope = contents->ropes[i].id;
        plumb_rope_info info = {.size = sizeof info};
        plumb_rope_point point = {.size = sizeof point};
        if (plumb_rope_read_info(world, rope, &info) == PLUMB_OK &&
            v3_distance(bounds_nearest(info.bounds, hero.position), hero.position) < reach &&
            plumb_rope_closest_to_point(world, rope, &hero.position, &point) == PLUMB_OK &&
            point.distance < reach) {
            reach = point.distance;
            nearest = rope;
        }
    }
    return nearest;
}

player_stance player_stance_in(const plumb_scene *scene)
{
    if (plumb_scene_read(scene)->character_count == 0) {
        return PLAYER_FREE;
    }
    return holds_rope(scene)           ? PLAYER_ON_ROPE
           : rope_in_reach(scene).bits ? PLAYER_NEAR_ROPE
                                       : PLAYER_FREE;
}

/* A button that is held catches the first rope to come within reach, so a leap needs no timing. */
static void use_ropes(player *hero, plumb_scene *scene, const controls *asked)
{
    plumb_world *world = plumb_scene_world(scene);
    plumb_character_id id = plumb_scene_read(scene)->characters->id;
    if (asked->presses[COMMAND_GRAB] > 0) {
        hero->reaching = !holds_rope(scene);
        (void)plumb_character_release(world, id);
    }
    plumb_rope_id rope = hero->reaching ? rope_in_reach(scene) : (plumb_rope_id){0};
    if (rope.bits) {
        plumb_grip_id grip;
        (void)plumb_character_grab(world, id, rope, NULL, &grip);
    }
    hero->reaching = hero->reaching && asked->grab_held && !rope.bits;

    bool was_climbing = hero->climbing;
    hero->climbing = asked->climb != 0;
    if (hero->climbing || was_climbing) {
        (void)plumb_character_climb(world, id, asked->climb);
    }
}

void player_steer(player *hero, plumb_scene *scene, const controls *asked, plumb_quat view)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    if (contents->character_count == 0) {
        return;
    }
    bool was_steering = hero->steering;
    hero->steering = asked->move[0] != 0 || asked->move[1] != 0;
    if (hero->steering || was_steering) {
        plumb_scene_set_move(scene, 0, asked->move[0], asked->move[1]);
        plumb_character_set_frame(plumb_scene_world(scene), contents->characters->id,
                                  hero->steering ? &view : NULL);
    }
    if (asked->presses[COMMAND_JUMP] > 0) {
        plumb_scene_set_jump(scene, 0, 0);
        plumb_scene_set_jump(scene, 0, 1);
        hero->jumping = true;
    }
    if (hero->jumping && !asked->jump_held) {
        plumb_scene_set_jump(scene, 0, 0);
        hero->jumping = false;
    }
    use_ropes(hero, scene, asked);
}
