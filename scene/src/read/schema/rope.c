/* Ropes, and their pins. */
#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"

#define ITEM sc_pin
static const sc_key pin_keys[] = {
    KEY("body", body, sc_read_link, .use = SC_SETUP, .links = SC_SOLIDS),
    NAME_KEY,
    KEY("at", def.at, sc_read_number), /* in an action, this is the time and goes unused */
    KEY("position", position, sc_read_vector, .use = SC_VERB),
    KEY("remove", remove, sc_read_flag, .use = SC_VERB),
    ACTION_KEY("pin"),
};
#undef ITEM

static void set_pin_defaults(void *item)
{
    sc_pin *pin = item;
    (void)plumb_pin_def_init(&pin->def, sizeof pin->def);
}

const sc_schema sc_pin_schema = {TABLE("pin", pin_keys, NULL), NULL, sizeof(sc_pin),
                                 set_pin_defaults, NULL};

static plumb_status read_pins(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    if (value->kind != SC_LIST && value->kind != SC_NOTHING) {
        return SC_EXPECTED(reader, key, value, "a list, as in [{at: 1.5}]");
    }
    sc_pin *pins = sc_arena_take(&reader->scene->arena, value->count, sizeof *pins);
    if (!pins) {
        return SC_NO_MEMORY(reader->error);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        sc_pin *pin = &pins[i];
        set_pin_defaults(pin);
        pin->item.source = &value->children[i];
        pin->place = reader->scene->lists[SC_PIN].count;
        PL_TRY(sc_read_keys(reader, sc_table_of(SC_PIN), pin->item.source, pin));
        if (!sc_gives(&pin->item, "at")) {
            return SC_REFUSE(reader->error, pin->item.source->at,
                             "this pin has no 'at'; add one, in metres from the rope's start");
        }
        PL_TRY(sc_enlist(reader, SC_PIN, &pin->item));
    }
    *(sc_pins *)out = (sc_pins){pins, value->count};
    return PLUMB_OK;
}

static const sc_word curves[] = {
    {"straight", PLUMB_CURVE_STRAIGHT}, {"spline", PLUMB_CURVE_SPLINE}, {0}};
static const sc_word holds[] = {{"fixed", SC_FIXED}, {"free", SC_NONE}, {0}};

#define ITEM sc_rope
static const sc_key spool_keys[] = {
    KEY("stored", def.spool_stored, sc_read_number, USUALLY(0, 50, "m"),
        .help = "How much more it holds at first"),
    KEY("force", def.spool_force, sc_read_number, USUALLY(0, 1000, "N"),
        .help = "It pays out while the tension passes this; infinity locks it"),
    KEY("speed", def.spool_speed, sc_read_number, USUALLY(0, 50, "m/s"),
        .help = "The fastest that it pays out"),
    KEY("retract_speed", def.spool_retract_speed, sc_read_number, USUALLY(0, 10, "m/s"),
        .help = "It winds slack back in while nothing grips the rope"),
    KEY("event_distance", def.spool_event_distance, sc_read_number, USUALLY(0.01, 2, "m"),
        .help = "Between two spooled events"),
    KEY("paid_out", def.spool_paid_out, sc_read_number, USUALLY(0, 1, ""),
        .help = "The share that must be out for a spooled_and_tied event"),
    KEY("reel", def.reel_speed, sc_read_number, USUALLY(-5, 5, "m/s"),
        .help = "Makes it a winch; positive winds in"),
    KEY("reel_force", def.reel_force, sc_read_number, USUALLY(1, 1e5, "N"),
        .help = "The tension that stalls the winch"),
};
static const sc_table spool_table = TABLE("spool", spool_keys, NULL);

static const sc_key taut_keys[] = {
    KEY("slack", def.taut_slack, sc_read_number, USUALLY(0, 0.5, ""),
        .help = "It becomes taut with less slack than this"),
    KEY("release_slack", def.taut_release_slack, sc_read_number, USUALLY(0, 0.5, ""),
        .help = "It slackens with more than this"),
};
static const sc_table taut_table = TABLE("rope's 'taut'", taut_keys, NULL);

static const sc_word or_any[] = {{"any", SC_NONE}, {0}};
static const sc_key tied_keys[] = {
    KEY("turns", def.tied_turns, sc_read_number, USUALLY(0, 10, ""),
        .help = "To become tied, it needs more turns than this"),
    KEY("slack", def.tied_slack, sc_read_number, USUALLY(0, 0.5, ""),
        .help = "To become tied, it needs less slack than this"),
    KEY("bends", def.tied_bends, sc_read_count, USUALLY(0, 50, ""),
        .help = "To become tied, it needs at least this many bends"),
    KEY("release_turns", def.tied_release_turns, sc_read_number, USUALLY(0, 10, ""),
        .help = "It comes untied with fewer turns than this"),
    KEY("release_slack", def.tied_release_slack, sc_read_number, USUALLY(0, 0.5, ""),
        .help = "It comes untied with more slack than this"),
    KEY("on", tied_on, sc_read_link, .links = SC_SOLIDS, .words = or_any,
        .help = "The only body that counts"),
    KEY("lock", def.tied_lock, sc_read_flag, .help = "Keeps a tied wrap from ever sliding"),
    KEY("paid_out", def.spool_paid_out, sc_read_number), /* it is about both, so both take it */
};
static const sc_table tied_table = TABLE("rope's 'tied'", tied_keys, NULL);

static const sc_key tube_keys[] = {
    KEY("sides", tube.sides, sc_read_count, USUALLY(3, 32, ""),
        .help = "Round it; four for each strand look best"),
    KEY("subdivisions", tube.subdivisions, sc_read_count, USUALLY(1, 8, ""),
        .help = "Rings for each link"),
    KEY("strands", tube.strands, sc_read_count, USUALLY(0, 8, ""),
        .help = "Each has a groove beside it"),
    KEY("indent", tube.indent, sc_read_number, USUALLY(0, 0.9, ""),
        .help = "The grooves' depth, as a share of the radius"),
    KEY("twist", tube.twist, sc_read_number, USUALLY(-30, 30, "turns/m"),
        .help = "Positive is right-handed"),
    KEY("caps", tube.caps, sc_read_flag, .help = "Closes both ends"),
};
static const sc_table tube_table = TABLE("tube", tube_keys, NULL);

static const sc_key rope_keys[] = {
    KEY("path", path, sc_read_points, .use = SC_REQUIRED, .unit = "m",
        .help = "The points along which it lies at first"),
    NAME_KEY,
    KEY("curve", def.curve, sc_read_word, .use = SC_SETUP, .words = curves,
        .help = "How it runs between the path's points"),
    KEY("velocity", def.velocity, sc_read_vector, .use = SC_SETUP, .unit = "m/s",
        .help = "Of every node at first"),
    KEY("length", def.length, sc_read_positive, USUALLY(0.1, 50, "m"), .automatic = true,
        .help = "At rest, outside the spool; by default the path's"),
    KEY("nodes", def.nodes, sc_read_nodes, USUALLY(2, 1024, ""), .automatic = true,
        .help = "Over the whole rope; by default one for each 5 cm"),
    KEY("start", start, sc_read_link, .links = SC_SOLIDS, .words = holds,
        .help = "What holds its start"),
    KEY("end", end, sc_read_link, .links = SC_SOLIDS, .words = holds, .help = "What holds its end"),
    KEY("frame", frame, sc_read_link, .links = SC_SOLIDS, .words = sc_or_none,
        .help = "A body that fixed ends, pins, drag and sleep are relative to"),
    KEY("pins", pins, read_pins, .help = "Places where it is held, as [{at: 1.5, body: post}]"),
    KEY("radius", def.radius, sc_read_number, USUALLY(0.002, 0.2, "m"),
        .help = "Half its thickness"),
    KEY("density", def.density, sc_read_number, USUALLY(0.001, 5, "kg/m"),
        .help = "The mass of a metre"),
    KEY("stiffness", def.stiffness, sc_read_number, USUALLY(10, 1e8, "N"),
        .help = "The tension that doubles its length; a low one is a bungee"),
    KEY("bend", def.bend, sc_read_number, USUALLY(0, 1, "N·m²"), .help = "Resistance to bending"),
    KEY("damping", def.damping, sc_read_number, USUALLY(0, 10, "/s"),
        .help = "Of the nodes' velocity relative to their mean"),
    KEY("drag", def.drag, sc_read_number, USUALLY(0, 10, "/s"),
        .help = "Of the nodes' velocity relative to the wind"),
    KEY("friction", def.friction, sc_read_number, USUALLY(0, 2, ""),
        .help = "Against a body: the root of their product"),
    KEY("strength", def.strength, sc_read_number, USUALLY(1, 1e5, "N"),
        .help = "The tension that breaks it"),
    KEY("sleep", def.sleep, sc_read_flag, .help = "Lets it sleep when still"),
    KEY("collision_mask", def.collision_mask, sc_read_mask, .help = "The layers that it touches"),
    KEY("pushes_bodies", def.pushes_bodies, sc_read_flag,
        .help = "Lets its contacts push dynamic bodies"),
    KEY("reports_contacts", def.reports_contacts, sc_read_flag,
        .help = "Raises an event when it begins to touch a body"),
    KEY("substeps", def.substeps, sc_read_count, USUALLY(1, 16, ""),
        .help = "In 1/60 s; more keep a swing going for longer"),
    KEY("coarse_distance", def.coarse_distance, sc_read_number, USUALLY(0, 200, "m"),
        .help = "Further from the viewer than this, it takes fewer substeps"),
    KEY("ghost_distance", def.ghost_distance, sc_read_number, USUALLY(0, 200, "m"),
        .help = "Further from the viewer than this, it touches nothing"),
    KEY("freeze_distance", def.freeze_distance, sc_read_number, USUALLY(0, 200, "m"),
        .help = "Further from the viewer than this, it stands still"),
    KEY("min_bend_angle", def.min_bend_angle, sc_read_degrees, USUALLY(0, 45, "°"),
        .help = "A wrap that turns it by less is not counted among its bends"),
    KEY("max_bend_angle", def.max_bend_angle, sc_read_degrees, USUALLY(10, 180, "°"),
        .help = "A sharper corner is divided into several bends"),
    KEY("new_bends", def.new_bends, sc_read_flag,
        .help = "Without this, it keeps only the wraps that it starts with"),
    KEY("color", color, sc_read_color, .automatic = true, .help = "As it is drawn"),
    GROUP("spool", spool_table, .use = SC_ANYWHERE),
    GROUP("taut", taut_table, .use = SC_ANYWHERE),
    GROUP("tied", tied_table, .use = SC_ANYWHERE),
    GROUP("tube", tube_table, .use = SC_ANYWHERE),
    KEY("baked", bake, sc_read_bake, .use = SC_SETUP),
    KEY("cut", cut, sc_read_number, .use = SC_VERB),
    KEY("reel", def.reel_speed, sc_read_number, .use = SC_VERB),
    KEY("grab", grab, sc_read_link, .use = SC_VERB, .links = SC_HOLDERS),
    KEY("grip", adjust, sc_read_link, .use = SC_VERB, .links = SC_HOLDERS),
    GRIP_KEYS,
    KEY("release", release, sc_read_link, .use = SC_VERB, .links = SC_HOLDERS),
    ACTION_KEY("rope"),
    ACTION_KEY("at"),
};
#undef ITEM

static void set_rope_defaults(void *item)
{
    sc_rope *rope = item;
    (void)plumb_rope_def_init(&rope->def, sizeof rope->def);
    (void)plumb_tube_def_init(&rope->tube, sizeof rope->tube);
    rope->start.kind = SC_FIXED;
}

const sc_schema sc_rope_schema = {TABLE("rope", rope_keys, NULL), "ropes", sizeof(sc_rope),
                                  set_rope_defaults, NULL};
