#include "base/vec.h"
#include "read/schema.h"
#include "read/shapes.h"
#include "read/values.h"

static const sc_word motions[] = {{"static", PLUMB_MOTION_STATIC},
                                  {"kinematic", PLUMB_MOTION_KINEMATIC},
                                  {"dynamic", PLUMB_MOTION_DYNAMIC},
                                  {0}};
static const sc_word sleeps[] = {
    {"rest", PLUMB_SLEEP_REST}, {"float", PLUMB_SLEEP_FLOAT}, {"never", PLUMB_SLEEP_NEVER}, {0}};

#define ITEM sc_body
static const sc_key keys[] = {
    KEY("shape", solid, sc_read_solid, .use = SC_REQUIRED, .help = "What it is made of"),
    NAME_KEY,
    KEY("mass", rigid.mass, sc_read_positive, .use = SC_SETUP, USUALLY(0.1, 1000, "kg"),
        .automatic = true, .help = "Makes it dynamic, unless its motion says otherwise"),
    KEY("motion", rigid.motion, sc_read_word, .use = SC_SETUP, .words = motions,
        .help = "A kinematic body keeps its velocity and spin"),
    KEY("position", rigid.pose.position, sc_read_vector, .unit = "m", .help = "Of its origin"),
    KEY("rotation", rigid.pose.rotation, sc_read_rotation, .help = "About its origin"),
    KEY("velocity", rigid.velocity, sc_read_vector, .unit = "m/s", .help = "In the world"),
    KEY("spin", rigid.spin, sc_read_spin, .unit = "°/s", .help = "A vector in the world"),
    KEY("friction", rigid.friction, sc_read_number, .use = SC_SETUP, USUALLY(0, 2, ""),
        .help = "Against another: the root of their product"),
    KEY("restitution", rigid.restitution, sc_read_number, .use = SC_SETUP, USUALLY(0, 1, ""),
        .help = "How much it bounces"),
    KEY("continuous", rigid.continuous, sc_read_flag, .use = SC_SETUP,
        .help = "Sweeps it, so that at speed it cannot pass through thin things"),
    KEY("layer", rigid.layer, sc_read_count, .use = SC_SETUP, USUALLY(0, 31, ""),
        .help = "The layer that it is on"),
    KEY("collision_mask", rigid.collision_mask, sc_read_mask, .use = SC_SETUP,
        .help = "Two bodies collide if each is in the other's mask"),
    KEY("gravity_scale", def.gravity_scale, sc_read_number, USUALLY(-2, 2, ""),
        .help = "How much of gravity it feels"),
    KEY("drag", def.drag, sc_read_number, USUALLY(0, 5, "/s"), .help = "Slows it"),
    KEY("sleep", def.sleep, sc_read_word, .words = sleeps, .help = "When it may sleep"),
    KEY("float_speed", def.float_speed, sc_read_number, USUALLY(0.001, 1, "m/s"),
        .help = "For float: how slow it must be, before gravity is withheld"),
    KEY("float_delay", def.float_delay, sc_read_number, USUALLY(0, 10, "s"),
        .help = "For float: how long it must be slow"),
    KEY("stairs", def.stairs, sc_read_flag,
        .help = "Characters stand on it up to their stairs angle"),
    KEY("color", color, sc_read_color, .automatic = true, .help = "As it is drawn"),
    KEY("finish", finish, sc_read_word, .use = SC_SETUP, .words = sc_finishes,
        .help = "The pattern that it is drawn with"),
    KEY("force", force, sc_read_vector, .use = SC_VERB),
    KEY("remove", remove, sc_read_flag, .use = SC_VERB),
    ACTION_KEY("body"),
    ACTION_KEY("at"),
};

static void set_defaults(void *item)
{
    sc_body *body = item;
    (void)plumb_engine_body_def_init(&body->rigid, sizeof body->rigid);
    (void)plumb_body_def_init(&body->def, sizeof body->def);
}

static plumb_status check_dynamic(sc_reader *reader, const sc_body *body)
{
    const sc_node *source = body->item.source;
    if (!sc_gives(&body->item, "mass")) {
        return SC_REFUSE(reader->error, sc_mark_of(source, "motion"),
                         "a dynamic body needs a 'mass', in kilograms; add one");
    }
    for (uint32_t i = 0; i < body->solid.part_count; i++) {
        if (body->solid.parts[i].kind == PLUMB_PART_MESH) {
            return SC_REFUSE(reader->error, sc_mark_of(source, "shape"),
                             "a body with a mass cannot be %s; remove the mass, or use a hull or a "
                             "compound of solids",
                             body->solid.hollow ? "hollow" : "a mesh");
        }
    }
    return PLUMB_OK;
}

static plumb_status complete(sc_reader *reader, void *item)
{
    sc_body *body = item;
    plumb_engine_body_def *rigid = &body->rigid;
    sc_dress(&body->solid, 0, (plumb_scene_look){.finish = body->finish});
    rigid->parts = body->solid.parts;
    rigid->part_count = body->solid.part_count;
    if (sc_gives(&body->item, "mass") && !sc_gives(&body->item, "motion")) {
        rigid->motion = PLUMB_MOTION_DYNAMIC;
    }
    if (rigid->motion == PLUMB_MOTION_STATIC &&
        !(v3_is_zero(rigid->velocity) && v3_is_zero(rigid->spin))) {
        const char *key = v3_is_zero(rigid->velocity) ? "spin" : "velocity";
        return SC_REFUSE(reader->error, sc_mark_of(body->item.source, key),
                         "a static body has no %s; give it a mass, or motion: kinematic", key);
    }
    return rigid->motion == PLUMB_MOTION_DYNAMIC ? check_dynamic(reader, body) : PLUMB_OK;
}

const sc_schema sc_body_schema = {TABLE("body", keys, NULL), "bodies", sizeof(sc_body),
                                  set_defaults, complete};
