#include "read/names.h"
#include "read/schema.h"
#include "read/shapes.h"
#include "read/values.h"

static const sc_word types[] = {{"uniform", PLUMB_FIELD_UNIFORM}, {"plane", PLUMB_FIELD_PLANE},
                                {"sphere", PLUMB_FIELD_SPHERE},   {"box", PLUMB_FIELD_BOX},
                                {"line", PLUMB_FIELD_LINE},       {"ring", PLUMB_FIELD_RING},
                                {"disc", PLUMB_FIELD_DISC},       {0}};

#define ITEM sc_field
#define ONLY(type) SC_BIT(PLUMB_FIELD_##type)
static const sc_key keys[] = {
    KEY("type", def.type, sc_read_word, .use = SC_REQUIRED, .words = types,
        .help = "What it pulls toward"),
    NAME_KEY,
    KEY("position", def.position, sc_read_vector, .unit = "m",
        .help = "In the world, or on its frame"),
    KEY("rotation", def.rotation, sc_read_rotation, .help = "In the world, or on its frame"),
    KEY("frame", frame, sc_read_link, .links = SC_SOLIDS, .words = sc_or_none,
        .help = "A body that it rides on"),
    KEY("strength", def.strength, sc_read_number, USUALLY(-30, 30, "m/s²"),
        .help = "Negative pushes away"),
    KEY("enabled", def.enabled, sc_read_flag, .help = "Whether it pulls at all"),
    KEY("priority", def.priority, sc_read_integer, USUALLY(-10, 10, ""),
        .help = "A higher one hides those below; equal ones add"),
    KEY("volume", def.volume, sc_read_volume, .automatic = true,
        .help = "A shape outside which it is absent"),
    KEY("inner_falloff", def.inner_falloff, sc_read_distance, USUALLY(0, 100, "m"),
        .automatic = true, .help = "The inner distance at which it has faded to nothing"),
    KEY("inner", def.inner, sc_read_number, USUALLY(0, 100, "m"),
        .help = "The distance at which full strength begins"),
    KEY("outer", def.outer, sc_read_number, USUALLY(0, 100, "m"),
        .help = "The distance at which full strength ends"),
    KEY("outer_falloff", def.outer_falloff, sc_read_distance, USUALLY(0, 100, "m"),
        .automatic = true, .help = "The outer distance at which it has faded to nothing"),
    KEY("inverse_square", def.inverse_square, sc_read_number, USUALLY(0, 100, "m"),
        .help = "Beyond this distance, strength falls with its square; 0 for never"),
    KEY("direction", def.direction, sc_read_vector, .types = ONLY(UNIFORM),
        .help = "Of the pull, in the field's frame"),
    KEY("size", def.box_size, sc_read_vector, .use = SC_REQUIRED, .types = ONLY(BOX), .unit = "m",
        .help = "The box's whole edges"),
    KEY("points", points, sc_read_points, .use = SC_REQUIRED, .types = ONLY(LINE), .unit = "m",
        .help = "The line, in the field's frame"),
    KEY("radius", def.radius, sc_read_number, .use = SC_REQUIRED, .types = ONLY(RING) | ONLY(DISC),
        USUALLY(0.1, 100, "m"), .help = "Of the circle"),
    ACTION_KEY("field"),
    ACTION_KEY("at"),
};

static void set_defaults(void *item)
{
    sc_field *field = item;
    (void)plumb_field_def_init(&field->def, sizeof field->def);
}

const sc_schema sc_field_schema = {TABLE("field", keys, types), "gravity", sizeof(sc_field),
                                   set_defaults, NULL};
