#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"

#define ITEM sc_character
static const sc_key keys[] = {
    KEY("position", rigid.pose.position, sc_read_vector, .unit = "m", .help = "Of its centre"),
    NAME_KEY,
    KEY("velocity", rigid.velocity, sc_read_vector, .unit = "m/s", .help = "In the world"),
    KEY("forward", def.forward, sc_read_vector, .use = SC_SETUP,
        .help = "The way that it faces at first"),
    KEY("input", input, sc_read_link, .links = SC_BIT(SC_CAMERA), .words = sc_or_none,
        .help = "The camera that its stick is relative to"),
    KEY("radius", def.radius, sc_read_number, .use = SC_SETUP, USUALLY(0.1, 2, "m"),
        .help = "Of its sphere or capsule"),
    KEY("height", def.height, sc_read_positive, .use = SC_SETUP, USUALLY(1, 4, "m"),
        .automatic = true, .help = "Overall; makes it a capsule along up"),
    KEY("mass", rigid.mass, sc_read_number, .use = SC_SETUP, USUALLY(1, 200, "kg"),
        .help = "Decides how hard it pushes"),
    KEY("max_speed", def.max_speed, sc_read_number, USUALLY(0, 30, "m/s"), .help = "At full stick"),
    KEY("acceleration", def.acceleration, sc_read_number, USUALLY(0, 100, "m/s²"),
        .help = "On the ground"),
    KEY("air_acceleration", def.air_acceleration, sc_read_number, USUALLY(0, 50, "m/s²"),
        .help = "In the air"),
    KEY("drag", def.drag, sc_read_number, USUALLY(0, 5, "/s"), .help = "Slows it"),
    KEY("climb_speed", def.climb_speed, sc_read_number, USUALLY(0, 5, "m/s"), .help = "On ropes"),
    KEY("swing_acceleration", def.swing_acceleration, sc_read_number, USUALLY(0, 20, "m/s²"),
        .help = "What the stick gives it on a rope"),
    KEY("jump_height", def.jump_height, sc_read_number, USUALLY(0, 10, "m"),
        .help = "Under the gravity where it jumps"),
    KEY("air_jumps", def.air_jumps, sc_read_count, USUALLY(0, 5, ""),
        .help = "How many more jumps it has in the air"),
    KEY("coyote_time", def.coyote_time, sc_read_number, USUALLY(0, 0.5, "s"),
        .help = "How late a press still counts, after leaving the ground"),
    KEY("jump_buffer", def.jump_buffer, sc_read_number, USUALLY(0, 0.5, "s"),
        .help = "How early a press still counts, before landing"),
    KEY("jump_cut", def.jump_cut, sc_read_number, USUALLY(0, 1, ""),
        .help = "The share of rising speed lost when the button is let go"),
    KEY("max_ground_angle", def.max_ground_angle, sc_read_degrees, USUALLY(0, 90, "°"),
        .help = "The steepest slope that it stands on"),
    KEY("max_stairs_angle", def.max_stairs_angle, sc_read_degrees, USUALLY(0, 90, "°"),
        .help = "The same, on bodies marked as stairs"),
    KEY("max_snap_speed", def.max_snap_speed, sc_read_number, USUALLY(0, 100, "m/s"),
        .help = "Faster than this, it flies off a crest"),
    KEY("probe_distance", def.probe_distance, sc_read_number, USUALLY(0, 3, "m"),
        .help = "How far down it looks for ground to snap to"),
    KEY("step_height", def.step_height, sc_read_number, USUALLY(0, 1, "m"),
        .help = "The highest step that it walks up"),
    KEY("layer", rigid.layer, sc_read_count, .use = SC_SETUP, USUALLY(0, 31, ""),
        .help = "The layer that it is on"),
    KEY("probe_mask", def.probe_mask, sc_read_mask, .help = "The layers that it snaps to"),
    KEY("collision_mask", def.collision_mask, sc_read_mask, .use = SC_SETUP,
        .help = "The layers that it touches"),
    KEY("color", color, sc_read_color, .automatic = true, .help = "As it is drawn"),
    KEY("move", move, sc_read_stick, .use = SC_VERB),
    KEY("jump", jump, sc_read_flag, .use = SC_VERB),
    KEY("grab", grab, sc_read_piece, .use = SC_VERB),
    GRIP_KEYS,
    KEY("climb", climb, sc_read_number, .use = SC_VERB),
    KEY("release", release, sc_read_flag, .use = SC_VERB),
    ACTION_KEY("character"),
    ACTION_KEY("at"),
};

static void set_defaults(void *item)
{
    sc_character *character = item;
    (void)plumb_character_def_init(&character->def, sizeof character->def);
    (void)plumb_engine_body_def_init(&character->rigid, sizeof character->rigid);
    character->rigid.motion = PLUMB_MOTION_DYNAMIC;
    character->rigid.mass = 70;
    character->rigid.friction = 0;
    character->rigid.upright = 1;
    character->rigid.continuous = 1;
}

const sc_schema sc_character_schema = {TABLE("character", keys, NULL), "characters",
                                       sizeof(sc_character), set_defaults, NULL};
