#include "run/record.h"

#include <string.h>

#define VALUE(record, value) sc_record_value(record, &(value), sizeof(value))

static bool is_good(const sc_record *record)
{
    return !record->is_damaged && !record->out_of_memory;
}

static void require(sc_record *record, bool holds) { record->is_damaged |= !holds; }

/* Null if there are not so many left. */
static const char *take(sc_record *record, uint64_t size)
{
    require(record, size <= record->in.size);
    if (!is_good(record)) {
        return NULL;
    }
    record->in = (sc_bytes){record->in.first + size, record->in.size - size};
    return record->in.first - size;
}

void sc_record_value(sc_record *record, void *value, size_t size)
{
    if (record->out) {
        sc_append(record->out, value, size);
        return;
    }
    const char *bytes = take(record, size);
    if (bytes) {
        memcpy(value, bytes, size);
    }
}

void sc_record_bytes(sc_record *record, sc_bytes *bytes)
{
    VALUE(record, bytes->size);
    if (record->out) {
        sc_append(record->out, bytes->first, (size_t)bytes->size);
        return;
    }
    const char *first = take(record, bytes->size);
    *bytes = first ? (sc_bytes){first, bytes->size} : (sc_bytes){"", 0};
}

static void record_flag(sc_record *record, bool *flag)
{
    uint8_t byte = *flag;
    VALUE(record, byte);
    *flag = byte != 0;
}

/* A place in a list, or PLUMB_SCENE_NONE. */
static void record_place(sc_record *record, uint32_t *place, uint32_t count)
{
    VALUE(record, *place);
    require(record, *place < count || *place == PLUMB_SCENE_NONE);
}

static void record_link(sc_record *record, const sc_description *scene, uint32_t kinds,
                        sc_link *link)
{
    uint32_t kind = link->kind;
    VALUE(record, kind);
    VALUE(record, link->place);
    VALUE(record, link->point);
    require(record, kind <= SC_POINT && (kinds & SC_BIT(kind)));
    require(record,
            kind == SC_NONE || kind >= SC_NAMED_END || link->place < scene->lists[kind].count);
    link->kind = is_good(record) ? (sc_kind)kind : SC_NONE;
}

static bool gives_path(const sc_description *scene, uint32_t action)
{
    return action < scene->action_count && scene->actions[action].target.kind == SC_HAND &&
           sc_gives(scene->actions[action].change, "path");
}

static void record_fixed_lists(sc_record *record, sc_simulation *run)
{
    const plumb_scene_contents *contents = &run->contents;
    for (uint32_t i = 0; i < contents->body_count; i++) {
        VALUE(record, run->bodies[i].removed);
        VALUE(record, run->bodies[i].pose);
        VALUE(record, run->bodies[i].color);
        VALUE(record, run->forces[i]);
        require(record, run->bodies[i].removed <= 1 && pl_is_sane(run->forces[i]));
    }
    for (uint32_t i = 0; i < contents->character_count; i++) {
        record_place(record, &run->characters[i].input, contents->camera_count);
        VALUE(record, run->characters[i].color);
        record_flag(record, &run->jump_held[i]);
    }
    for (uint32_t i = 0; i < contents->camera_count; i++) {
        record_place(record, &run->cameras[i].character, contents->character_count);
        record_link(record, run->scene, SC_PLACES, &run->camera_states[i].follow);
        VALUE(record, run->camera_states[i].target);
    }
    for (uint32_t i = 0; i < contents->hand_count; i++) {
        VALUE(record, run->hands[i].target);
        VALUE(record, run->hands[i].velocity);
        VALUE(record, run->hands[i].grip);
        VALUE(record, run->routes[i]);
        require(record,
                run->routes[i].steps_left == 0 || gives_path(run->scene, run->routes[i].action));
    }
    sc_record_value(record, run->pins, run->scene->lists[SC_PIN].count * sizeof *run->pins);
}

static void record_ropes(sc_record *record, sc_simulation *run)
{
    uint32_t described = run->scene->lists[SC_ROPE].count;
    uint32_t count = run->contents.rope_count;
    VALUE(record, count);
    require(record, count >= described);
    for (uint32_t i = 0; i < count && is_good(record); i++) {
        plumb_scene_rope rope = record->out ? run->ropes[i] : (plumb_scene_rope){.name = ""};
        sc_lineage lineage = record->out ? run->lineages[i] : (sc_lineage){0};
        sc_bytes name = {rope.name, strlen(rope.name)};
        sc_record_bytes(record, &name);
        VALUE(record, rope.id);
        record_place(record, &rope.parent, i);
        VALUE(record, rope.color);
        VALUE(record, rope.tube);
        VALUE(record, lineage);
        require(record, i < described ? lineage.whole == i : lineage.whole < described);
        require(record, rope.tube.size == sizeof rope.tube);
        if (!record->out && is_good(record)) {
            plumb_scene_error unused;
            rope.name = i < described ? ((const sc_item *)sc_item_at(run->scene, SC_ROPE, i))->name
                                      : sc_arena_text(&run->arena, name.first, (size_t)name.size);
            record->out_of_memory = sc_enlist_rope(run, rope, lineage, &unused) != PLUMB_OK;
        }
    }
}

static void record_grips(sc_record *record, sc_simulation *run)
{
    uint32_t count = run->contents.grip_count;
    VALUE(record, count);
    for (uint32_t i = 0; i < count && is_good(record); i++) {
        plumb_scene_grip grip = record->out ? run->grips[i] : (plumb_scene_grip){0};
        sc_link holder = {.kind = (sc_kind)grip.kind, .place = grip.index};
        record_link(record, run->scene, SC_HOLDERS, &holder);
        VALUE(record, grip.id);
        VALUE(record, grip.released);
        if (!record->out && is_good(record)) {
            plumb_scene_error unused;
            record->out_of_memory = sc_enlist_grip(run, grip.id, holder, &unused) != PLUMB_OK;
        }
        if (is_good(record)) {
            run->grips[i].released = grip.released;
        }
    }
}

void sc_record_simulation(sc_record *record, sc_simulation *run)
{
    VALUE(record, run->contents.steps);
    VALUE(record, run->next_action);
    record_flag(record, &run->has_forces);
    record_link(record, run->scene, SC_BIT(SC_NONE) | SC_PLACES | SC_BIT(SC_CAMERA), &run->viewer);
    record_fixed_lists(record, run);
    record_ropes(record, run);
    record_grips(record, run);
}
