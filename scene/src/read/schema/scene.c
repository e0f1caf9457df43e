/* The keys at the top level. */
#include "base/vec.h"
#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"

const sc_word sc_or_none[] = {{"none", SC_NONE}, {0}};

static plumb_status read_field_of_view(sc_reader *reader, const sc_key *key, const sc_node *value,
                                       void *out)
{
    PL_TRY(sc_read_degrees(reader, key, value, out));
    float degrees = sc_degrees_of(*(float *)out);
    return degrees >= 1 && degrees <= 179
               ? PLUMB_OK
               : SC_EXPECTED(reader, key, value, "from 1 to 179 degrees");
}

#define ITEM sc_settings
static const sc_key view_keys[] = {
    KEY("eye", view.eye, sc_read_vector, .use = SC_REQUIRED),
    KEY("target", view.target, sc_read_vector, .use = SC_REQUIRED),
    KEY("field_of_view", view.field_of_view, read_field_of_view),
};
static const sc_table view_table = TABLE("view", view_keys, NULL);

static const sc_key keys[] = {
    {.name = "plumb", .use = SC_SETUP},
    KEY("rate", rate, sc_read_rate, .use = SC_SETUP, USUALLY(30, 240, "/s"),
        .help = "Steps a second"),
    KEY("wind", wind, sc_read_vector, .unit = "m/s",
        .help = "The air's velocity, which drags on ropes"),
    KEY("viewer", viewer, sc_read_link, .links = SC_PLACES | SC_BIT(SC_CAMERA), .words = sc_or_none,
        .help = "What ropes' detail levels are measured from"),
    GROUP("view", view_table, .use = SC_SETUP),
    KEY("repeat", repeat, sc_read_seconds, .use = SC_SETUP, USUALLY(1, 60, "s"), .automatic = true,
        .help = "The timeline starts again after this long"),
    {.name = "gravity", .use = SC_SETUP},
    {.name = "bodies", .use = SC_SETUP},
    {.name = "characters", .use = SC_SETUP},
    {.name = "cameras", .use = SC_SETUP},
    {.name = "ropes", .use = SC_SETUP},
    {.name = "hands", .use = SC_SETUP},
    {.name = "timeline", .use = SC_SETUP},
    ACTION_KEY("at"),
};

static void set_defaults(void *item) { ((sc_settings *)item)->rate = 60; }

static plumb_status complete(sc_reader *reader, void *item)
{
    sc_settings *settings = item;
    plumb_scene_view *view = &settings->view;
    view->given = sc_gives(&settings->item, "view");
    if (view->given && v3_is_zero(v3_sub(view->eye, view->target))) {
        return SC_REFUSE(reader->error, sc_mark_of(settings->item.source, "view"),
                         "view has its eye at its target; move one of them");
    }
    return PLUMB_OK;
}

const sc_schema sc_scene_schema = {TABLE("scene", keys, NULL), NULL, sizeof(sc_settings),
                                   set_defaults, complete};
