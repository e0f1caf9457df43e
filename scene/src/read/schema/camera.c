#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"

#define ITEM sc_camera
static const sc_key keys[] = {
    KEY("follow", follow, sc_read_link, .links = SC_PLACES,
        .help = "A character, a body or a point"),
    NAME_KEY,
    KEY("forward", def.forward, sc_read_vector, .use = SC_SETUP, .automatic = true,
        .help = "The way that it faces at first"),
    KEY("pitch", def.pitch, sc_read_degrees, .use = SC_SETUP, USUALLY(-90, 90, "°"),
        .help = "At first; positive looks down"),
    KEY("distance", def.distance, sc_read_number, USUALLY(0, 30, "m"), .help = "Behind the focus"),
    KEY("focus_radius", def.focus_radius, sc_read_number, USUALLY(0, 5, "m"),
        .help = "How far the focus may trail the target"),
    KEY("focus_centering", def.focus_centering, sc_read_number, USUALLY(0, 1, ""),
        .help = "The share of that gap that closes in a second"),
    KEY("min_pitch", def.min_pitch, sc_read_degrees, USUALLY(-90, 0, "°"),
        .help = "How far it can look up"),
    KEY("max_pitch", def.max_pitch, sc_read_degrees, USUALLY(0, 90, "°"),
        .help = "How far it can look down"),
    KEY("rotation_speed", def.rotation_speed, sc_read_degrees, USUALLY(0, 360, "°/s"),
        .help = "At full stick"),
    KEY("align_delay", def.align_delay, sc_read_number, USUALLY(0, 10, "s"),
        .help = "How long it waits before it swings behind the target"),
    KEY("align_smooth_range", def.align_smooth_range, sc_read_degrees, USUALLY(0, 90, "°"),
        .help = "Within this angle of its goal, it swings slower"),
    KEY("up_speed", def.up_speed, sc_read_degrees, USUALLY(0, 720, "°/s"),
        .help = "Of its turn toward a new up"),
    KEY("near", def.near_distance, sc_read_number, USUALLY(0.01, 1, "m"),
        .help = "The near plane, which never enters a solid"),
    KEY("field_of_view", def.field_of_view, sc_read_degrees, USUALLY(20, 120, "°"),
        .help = "Vertical"),
    KEY("aspect", def.aspect, sc_read_ratio, USUALLY(0.5, 3, ""), .help = "Width over height"),
    KEY("obstruction_mask", def.obstruction_mask, sc_read_mask,
        .help = "The layers that it keeps out of"),
    KEY("look", look, sc_read_stick, .use = SC_VERB),
    ACTION_KEY("camera"),
    ACTION_KEY("at"),
};

static void set_defaults(void *item)
{
    sc_camera *camera = item;
    (void)plumb_camera_def_init(&camera->def, sizeof camera->def);
}

static plumb_status complete(sc_reader *reader, void *item)
{
    const sc_camera *camera = item;
    if (camera->follow.kind == SC_NONE) {
        return SC_REFUSE(reader->error, camera->item.source->at,
                         "this camera has no 'follow'; give it a character, a body or a point");
    }
    return PLUMB_OK;
}

const sc_schema sc_camera_schema = {TABLE("camera", keys, NULL), "cameras", sizeof(sc_camera),
                                    set_defaults, complete};
