/* Two tracked hands, as a headset's controllers are, haul a line out of its spool hand over hand.
 * When the spool is empty the line holds them back. None of this needs a physics engine. */
#include <math.h>

#include "check.h"
#include "plumb/plumb.h"

enum { RATE = 90, STEPS_IN_A_STROKE = RATE / 2, STROKES = 8 };

/* The line runs along X from its spool at 0. A stroke begins at REACH, and is STROKE long. */
#define HEIGHT 1.2f
#define REACH 0.6f
#define STROKE 0.5f
#define STORED 2.75f
#define ARM_FORCE 300.0f

typedef struct tracked_hand {
    const char *name;
    plumb_vec3 controller; /* where the player's hand really is */
    plumb_grip_id grip;
} tracked_hand;

static plumb_rope_id rig_line(plumb_world *world)
{
    const plumb_vec3 path[] = {{0, HEIGHT, 0}, {REACH + STROKE, HEIGHT, 0}};
    plumb_rope_def def;
    plumb_rope_id line;
    check(plumb_rope_def_init(&def, sizeof def));
    def.path = path;
    def.path_count = 2;
    def.radius = 0.008f;
    def.spool_stored = STORED;
    def.spool_force = 40;
    check(plumb_rope_create(world, &def, &line));
    return line;
}

/* As the trigger is squeezed. A grip with no body is a tracked hand. */
static void grab(plumb_world *world, plumb_rope_id line, tracked_hand *hand)
{
    plumb_grip_def def;
    hand->controller = (plumb_vec3){REACH, HEIGHT, 0};
    check(plumb_grip_def_init(&def, sizeof def));
    def.point = hand->controller;
    def.reach = 0.1f;
    def.max_force = ARM_FORCE;
    check(plumb_grip_create(world, line, &def, &hand->grip));
    if (!hand->grip.bits) {
        (void)fprintf(stderr, "the %s hand missed the line\n", hand->name);
        exit(EXIT_FAILURE);
    }
}

/* A game would play the ratchet's sound at each one's position. */
static int count_clicks(const plumb_world *world)
{
    enum { MOST = 64 };
    plumb_event events[MOST];
    uint32_t total = 0;
    check(plumb_world_read_events(world, events, MOST, &total));
    int clicks = 0;
    for (uint32_t i = 0; i < total && i < MOST; i++) {
        clicks += events[i].type == PLUMB_EVENT_SPOOLED;
    }
    return clicks;
}

static void haul(plumb_world *world, plumb_rope_id line, tracked_hand *hand)
{
    int clicks = 0;
    for (int step = 0; step < STEPS_IN_A_STROKE; step++) {
        hand->controller.x += STROKE / STEPS_IN_A_STROKE;
        check(plumb_grip_set_target(world, hand->grip, &hand->controller));
        check(plumb_world_pre_step(world, 1.0f / RATE));
        check(plumb_world_post_step(world));
        clicks += count_clicks(world);
    }

    /* A game reads these each frame: it draws the hand at the grip, and rumbles by the force. */
    plumb_grip_info grip = {.size = sizeof grip};
    plumb_rope_info rope = {.size = sizeof rope};
    check(plumb_grip_read_info(world, hand->grip, &grip));
    check(plumb_rope_read_info(world, line, &rope));
    printf("%5s hand: %d clicks, %.2f m in the spool, drawn %.2f m behind, rumble %3.0f%%\n",
           hand->name, clicks, rope.spooled, fabsf(hand->controller.x - grip.position.x),
           100 * fabsf(grip.force.x) / ARM_FORCE);
}

int main(void)
{
    plumb_world_def world_def;
    plumb_world *world = NULL;
    check(plumb_world_def_init(&world_def, sizeof world_def));
    check(plumb_world_create(&world_def, &world, NULL));

    plumb_field_def down;
    plumb_field_id field;
    check(plumb_field_def_init(&down, sizeof down));
    check(plumb_field_create(world, &down, &field));

    plumb_rope_id line = rig_line(world);
    tracked_hand hands[2] = {{.name = "left"}, {.name = "right"}};
    for (int stroke = 0; stroke < STROKES; stroke++) {
        tracked_hand *hauling = &hands[stroke % 2];
        const tracked_hand *resting = &hands[1 - stroke % 2];
        grab(world, line, hauling);
        if (stroke > 0) {
            check(plumb_grip_destroy(world, resting->grip));
        }
        haul(world, line, hauling);
    }
    plumb_world_destroy(world);
    return EXIT_SUCCESS;
}
