#include "read/actions.h"

#include <math.h>
#include <stdlib.h>

#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"
#include "text/spelling.h"

enum { MAX_ACTIONS = 1000000 };

static uint64_t nearest_step(const sc_description *scene, double seconds)
{
    return (uint64_t)floor(seconds * scene->settings.rate + 0.5);
}

/* Refuses a key that is a misspelling of one that the action lacks. */
static plumb_status refuse_near_miss(sc_reader *reader, const sc_node *source, const char *lacking)
{
    for (uint32_t i = 0; i < source->count; i++) {
        const sc_node *name = &source->children[2 * i];
        sc_guess guess = {.typed = name->text};
        sc_guess_offer(&guess, lacking);
        if (guess.nearest) {
            return SC_REFUSE(reader->error, name->at, "an action has no key %s; %s",
                             sc_show(name).text, sc_guess_advice(&guess));
        }
    }
    return PLUMB_OK;
}

static plumb_status find_kind(sc_reader *reader, const sc_node *source, sc_kind *out_kind)
{
    *out_kind = SC_NONE;
    if (source->kind != SC_MAPPING) {
        return SC_REFUSE(reader->error, source->at,
                         "this action is %s, but must be a mapping, as in {at: 1, ...}",
                         sc_show(source).text);
    }
    for (sc_kind kind = SC_FIELD; kind < SC_NAMED_END; kind++) {
        const sc_node *name = sc_value_of(source, sc_noun_of(kind));
        if (name && *out_kind != SC_NONE) {
            return SC_REFUSE(reader->error, name->at,
                             "this action is for both a %s and a %s; make it two actions",
                             sc_noun_of(*out_kind), sc_noun_of(kind));
        }
        *out_kind = name ? kind : *out_kind;
    }
    if (*out_kind != SC_NONE || sc_value_of(source, "wind") || sc_value_of(source, "viewer")) {
        return PLUMB_OK;
    }
    for (sc_kind kind = SC_FIELD; kind < SC_NAMED_END; kind++) {
        PL_TRY(refuse_near_miss(reader, source, sc_noun_of(kind)));
    }
    return SC_REFUSE(
        reader->error, source->at,
        "this action has no target; name a field, body, character, camera, rope, hand or "
        "pin, as in {at: 1, body: crate, remove: true}, or set the wind or the viewer");
}

static plumb_status find_target(sc_reader *reader, const sc_node *name, sc_link *target)
{
    const sc_key key = {.name = sc_noun_of(target->kind), .links = SC_BIT(target->kind)};
    if (target->kind != SC_ROPE) {
        return sc_read_link(reader, &key, name, target);
    }
    sc_piece piece = {0};
    PL_TRY(sc_read_piece(reader, &key, name, &piece));
    target->place = piece.whole;
    return PLUMB_OK;
}

/* The keys that say how to hold a rope mean nothing by themselves. */
static plumb_status check_grip_keys(sc_reader *reader, const sc_action *action)
{
    static const struct {
        const char *name;
        bool can_change;
    } keys[] = {{"point", false}, {"reach", false}, {"slip_force", true}, {"slip_speed", true}};
    const sc_item *change = action->change;
    bool is_rope = action->target.kind == SC_ROPE;
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        bool can_change = is_rope && keys[i].can_change;
        if (sc_gives(change, keys[i].name) && !sc_gives(change, "grab") &&
            !(can_change && sc_gives(change, "grip"))) {
            return SC_REFUSE(reader->error, sc_mark_of(change->source, keys[i].name),
                             "%s goes with a 'grab'%s; add one", keys[i].name,
                             can_change ? ", or with 'grip' for one who holds on already" : "");
        }
    }
    if (is_rope && ((const sc_rope *)change)->grab.kind == SC_HAND && sc_gives(change, "point")) {
        return SC_REFUSE(reader->error, sc_mark_of(change->source, "point"),
                         "a hand grabs where it is; remove the point, and set its position");
    }
    return PLUMB_OK;
}

static plumb_status read_time(sc_reader *reader, const sc_node *source, uint64_t *out_step)
{
    static const sc_key key = {.name = "at"};
    const sc_node *value = sc_value_of(source, key.name);
    if (!value) {
        return SC_REFUSE(reader->error, source->at,
                         "this action has no 'at'; add its time, in seconds");
    }
    double seconds = 0;
    PL_TRY(sc_read_seconds(reader, &key, value, &seconds));
    *out_step = nearest_step(reader->scene, seconds);
    if (reader->scene->repeat_steps > 0 && *out_step >= reader->scene->repeat_steps) {
        return SC_EXPECTED(reader, &key, value, "less than the scene's 'repeat'");
    }
    return PLUMB_OK;
}

static plumb_status check_repeatable(sc_reader *reader, const sc_node *source)
{
    static const char *const once[] = {"remove", "cut", "pins"};
    for (size_t i = 0; i < sizeof once / sizeof once[0]; i++) {
        if (sc_value_of(source, once[i])) {
            return SC_REFUSE(reader->error, sc_mark_of(source, once[i]),
                             "'%s' can happen only once; remove it, or the scene's 'repeat'",
                             once[i]);
        }
    }
    return PLUMB_OK;
}

static plumb_status read_action(sc_reader *reader, const sc_node *source, sc_action *action)
{
    sc_description *scene = reader->scene;
    sc_kind kind = action->target.kind;
    const sc_schema *schema = sc_schema_of(kind);
    sc_item *change = sc_arena_take(&scene->arena, 1, schema->size);
    if (!change) {
        return SC_NO_MEMORY(reader->error);
    }
    change->source = source;
    action->change = change;

    const sc_item *original = &scene->settings.item;
    const sc_node *name = kind == SC_NONE ? NULL : sc_value_of(source, sc_noun_of(kind));
    if (name) {
        PL_TRY(find_target(reader, name, &action->target));
        original = sc_item_at(scene, kind, action->target.place);
        change->name = name->text;
    }
    PL_TRY(sc_read_verbs(reader, &schema->table, source, original, change));
    if (name && source->count == (sc_gives(change, "at") ? 2 : 1)) {
        return SC_REFUSE(reader->error, source->at,
                         "this action does nothing to its %s; add a verb or a setting",
                         sc_noun_of(kind));
    }
    if (sc_gives(change, "path") != sc_gives(change, "seconds") ||
        (sc_gives(change, "path") && sc_gives(change, "velocity"))) {
        return SC_REFUSE(
            reader->error, source->at,
            "a hand moves either at a 'velocity', or along a 'path' in so many 'seconds'");
    }
    return check_grip_keys(reader, action);
}

static plumb_status read_timed_action(sc_reader *reader, const sc_node *source, sc_action *action)
{
    PL_TRY(read_action(reader, source, action));
    PL_TRY(read_time(reader, source, &action->step));
    if (action->target.kind == SC_ROPE && sc_value_of(source, "strength")) {
        ((sc_rope *)reader->scene->lists[SC_ROPE].items[action->target.place])->gains_strength =
            true;
    }
    return reader->scene->repeat_steps > 0 ? check_repeatable(reader, source) : PLUMB_OK;
}

plumb_status sc_read_lone_action(sc_reader *reader, const sc_node *source, sc_action *out_action)
{
    *out_action = (sc_action){0};
    PL_TRY(find_kind(reader, source, &out_action->target.kind));
    if (sc_value_of(source, "at")) {
        return SC_REFUSE(reader->error, sc_mark_of(source, "at"),
                         "this action happens now; remove its 'at'");
    }
    if (sc_value_of(source, "pins")) {
        return SC_REFUSE(reader->error, sc_mark_of(source, "pins"),
                         "only the scene's file can add pins; or use plumb_pin_create");
    }
    if (out_action->target.kind == SC_HAND && sc_value_of(source, "path")) {
        return SC_REFUSE(
            reader->error, sc_mark_of(source, "path"),
            "only the scene's file can give a hand a path; set its position at each step");
    }
    return read_action(reader, source, out_action);
}

static int by_step_then_order(const void *first, const void *second)
{
    const sc_action *a = first;
    const sc_action *b = second;
    if (a->step != b->step) {
        return a->step < b->step ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static plumb_status prepare(sc_reader *reader, const sc_node *timeline)
{
    sc_description *scene = reader->scene;
    if (timeline->count > MAX_ACTIONS) {
        return SC_REFUSE(reader->error, timeline->at, "the timeline has more than %d actions",
                         MAX_ACTIONS);
    }
    scene->repeat_steps = nearest_step(scene, scene->settings.repeat);
    if (sc_gives(&scene->settings.item, "repeat") && scene->repeat_steps == 0) {
        return SC_REFUSE(reader->error, sc_mark_of(&scene->root, "repeat"),
                         "repeat must be at least one step long; leave it out to run once");
    }
    scene->action_count = timeline->count;
    scene->actions = sc_arena_take(&scene->arena, timeline->count, sizeof *scene->actions);
    return scene->actions ? PLUMB_OK : SC_NO_MEMORY(reader->error);
}

plumb_status sc_read_actions(sc_reader *reader, const sc_node *timeline)
{
    PL_TRY(prepare(reader, timeline));
    sc_action *actions = reader->scene->actions;
    for (uint32_t i = 0; i < timeline->count; i++) {
        const sc_node *source = &timeline->children[i];
        actions[i].order = i;
        PL_TRY(find_kind(reader, source, &actions[i].target.kind));
        if (actions[i].target.kind != SC_PIN) {
            PL_TRY(read_timed_action(reader, source, &actions[i]));
        }
    }
    /* Pins come last, since any action on a rope may name one. */
    for (uint32_t i = 0; i < timeline->count; i++) {
        if (actions[i].target.kind == SC_PIN) {
            PL_TRY(read_timed_action(reader, &timeline->children[i], &actions[i]));
        }
    }
    qsort(actions, timeline->count, sizeof *actions, by_step_then_order);
    return PLUMB_OK;
}
