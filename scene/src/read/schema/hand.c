/* Tracked hands, which stand in for a game's controllers. */
#include "read/schema.h"
#include "read/values.h"

#define ITEM sc_hand
static const sc_key keys[] = {
    KEY("position", position, sc_read_vector, .unit = "m", .help = "Where it wants to be"),
    NAME_KEY,
    KEY("velocity", velocity, sc_read_vector, .unit = "m/s", .help = "Of that place"),
    KEY("max_force", max_force, sc_read_positive, .use = SC_SETUP, USUALLY(1, 2000, "N"),
        .help = "The most that it pulls with"),
    KEY("path", path, sc_read_points, .use = SC_VERB),
    KEY("seconds", seconds, sc_read_seconds, .use = SC_VERB),
    ACTION_KEY("hand"),
    ACTION_KEY("at"),
};

static void set_defaults(void *item)
{
    plumb_grip_def grip;
    (void)plumb_grip_def_init(&grip, sizeof grip);
    ((sc_hand *)item)->max_force = grip.max_force;
}

const sc_schema sc_hand_schema = {TABLE("hand", keys, NULL), "hands", sizeof(sc_hand), set_defaults,
                                  NULL};
