#include "base/vec.h"
#include "plumb/event.h"
#include "trace.h"

/* What a type of event has, beside its subjects. */
typedef struct event_form {
    const char *value; /* the name for it; null if it has none */
    bool has_position, has_at;
} event_form;

static event_form form_of(uint32_t type)
{
    static const event_form forms[] = {
        [PLUMB_EVENT_JUMPED] = {"speed", true, false},
        [PLUMB_EVENT_LANDED] = {"speed", true, false},
        [PLUMB_EVENT_CONTACT] = {"force", true, true},
        [PLUMB_EVENT_BROKE] = {"tension", true, true},
        [PLUMB_EVENT_GRABBED] = {NULL, true, true},
        [PLUMB_EVENT_RELEASED] = {NULL, true, true},
        [PLUMB_EVENT_SLIPPED] = {"distance", true, true},
        [PLUMB_EVENT_SPOOLED] = {"distance", true, false},
        [PLUMB_EVENT_BEND_ADDED] = {NULL, true, true},
        [PLUMB_EVENT_BEND_REMOVED] = {NULL, true, false},
        [PLUMB_EVENT_TAUT] = {"slack", false, false},
        [PLUMB_EVENT_SLACKENED] = {"slack", false, false},
        [PLUMB_EVENT_TIED] = {"turns", true, false},
        [PLUMB_EVENT_UNTIED] = {"turns", true, false},
        [PLUMB_EVENT_SPOOLED_AND_TIED] = {"paid_out", true, false},
    };
    return type < sizeof forms / sizeof forms[0] ? forms[type] : (event_form){0};
}

static void name_subjects(sc_json *out, const plumb_scene *scene, const plumb_event *event)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    sc_json_text(out, "rope", plumb_scene_rope_name(scene, event->rope));
    sc_json_text(out, "piece", plumb_scene_rope_name(scene, event->other_rope));
    for (uint32_t i = 0; event->character.bits && i < contents->character_count; i++) {
        if (contents->characters[i].id.bits == event->character.bits) {
            sc_json_text(out, "character", contents->characters[i].name);
        }
    }
    for (uint32_t i = 0; event->grip.bits && !event->body.bits && i < contents->grip_count; i++) {
        if (contents->grips[i].id.bits == event->grip.bits) {
            sc_json_text(out, "hand", contents->grips[i].holder);
        }
    }
    sc_json_text(out, "body", plumb_scene_body_name(scene, event->body));
}

static void write_event(sc_json *out, const plumb_scene *scene, const plumb_event *event)
{
    event_form form = form_of(event->type);
    sc_json_open(out, NULL, '{');
    sc_json_text(out, "type", plumb_event_name(event->type));
    sc_json_count(out, "step", plumb_scene_read(scene)->steps);
    name_subjects(out, scene, event);
    if (form.has_position) {
        sc_json_vector(out, "position", event->position);
    }
    if (!v3_is_zero(event->normal)) {
        sc_json_vector(out, "normal", event->normal);
    }
    if (form.has_at) {
        sc_json_float(out, "at", event->at);
    }
    if (form.value) {
        sc_json_float(out, form.value, event->value);
    }
    sc_json_close(out, '}');
}

plumb_status trace_gather_events(trace *log, const plumb_scene *scene)
{
    const plumb_world *world = plumb_scene_world(scene);
    uint32_t count = 0;
    PL_TRY(plumb_world_read_events(world, NULL, 0, &count));
    plumb_event *events = trace_scratch(log, count, sizeof *events);
    if (!events) {
        return PLUMB_ERROR_OUT_OF_MEMORY;
    }
    PL_TRY(plumb_world_read_events(world, events, count, &count));
    for (uint32_t i = 0; i < count; i++) {
        write_event(&log->events, scene, &events[i]);
    }
    return PLUMB_OK;
}
