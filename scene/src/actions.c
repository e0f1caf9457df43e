/* Actions that the caller gives while a scene runs. */
#include "read/actions.h"

#include <string.h>

#include "handle.h"
#include "plumb/scene_settings.h"
#include "read/schema.h"

/* The scene's names and items, with its own arena, so that an action leaves nothing behind. */
static sc_description borrow(const plumb_scene *scene)
{
    sc_description borrowed = scene->description;
    borrowed.arena = (sc_arena){0};
    return borrowed;
}

static plumb_status perform(plumb_scene *scene, sc_description *borrowed, const sc_node *source,
                            sc_action *out_action, plumb_scene_error *error)
{
    sc_reader reader = {.scene = borrowed, .error = error};
    PL_TRY(sc_read_lone_action(&reader, source, out_action));
    return sc_act(&scene->run, out_action, error);
}

plumb_status plumb_scene_act(plumb_scene *scene, const char *action, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, "action");
    PL_TRY(sc_check_between_steps(action ? scene : NULL, error));
    sc_description borrowed = borrow(scene);
    sc_node source;
    sc_action done;
    plumb_status status = sc_parse_file(action, strlen(action), &borrowed.arena, &source, error);
    if (status == PLUMB_OK) {
        status = perform(scene, &borrowed, &source, &done, error);
    }
    sc_arena_free(&borrowed.arena);
    return status;
}

static sc_node scalar(const char *text)
{
    return (sc_node){.kind = SC_SCALAR, .count = (uint32_t)strlen(text), .text = text};
}

static sc_node mapping(const sc_node *pairs, uint32_t count)
{
    return (sc_node){.kind = SC_MAPPING, .count = count, .text = "", .children = pairs};
}

/* As the action {KEY: VALUE, NOUN: NAME}, or {GROUP: {KEY: VALUE}, NOUN: NAME}. */
static plumb_status change(plumb_scene *scene, sc_description *borrowed, sc_link target,
                           const char *group, const sc_node pair[2], plumb_scene_error *error)
{
    sc_item *item = (sc_item *)sc_find_item(scene, target.kind, target.place);
    const sc_table *table = sc_table_of(target.kind);
    const sc_key *outer = group ? sc_find_key(table, group) : NULL;
    const sc_table *inner = outer ? outer->group : NULL;
    const sc_key *key = !group || inner ? sc_find_key(group ? inner : table, pair[0].text) : NULL;
    if (!key || !key->help) {
        return SC_REFUSE(error, SC_NOWHERE, "a %s has no setting '%.60s%s%.60s'", table->noun,
                         group ? group : "", group ? "." : "", pair[0].text);
    }
    sc_node pairs[4] = {group ? scalar(group) : pair[0], group ? mapping(pair, 1) : pair[1]};
    if (target.kind != SC_NONE) {
        pairs[2] = scalar(table->noun);
        pairs[3] = scalar(item->name);
    }
    sc_node source = mapping(pairs, target.kind == SC_NONE ? 1 : 2);
    sc_action done;
    PL_TRY(perform(scene, borrowed, &source, &done, error));
    (void)sc_overlay(table, done.change, item);
    return PLUMB_OK;
}

plumb_status plumb_scene_change_setting(plumb_scene *scene, uint32_t kind, uint32_t index,
                                        const char *group, const char *key, const char *value,
                                        plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_prepare_error(out_error, &spare, NULL);
    PL_TRY(sc_check_between_steps(key && value ? scene : NULL, error));
    if (!sc_find_item(scene, kind, index)) {
        return SC_REFUSE(error, SC_NOWHERE, "the scene's file has no such item");
    }
    sc_description borrowed = borrow(scene);
    sc_node pair[2] = {scalar(key)};
    plumb_status status = sc_parse_file(value, strlen(value), &borrowed.arena, &pair[1], error);
    if (status == PLUMB_OK) {
        sc_link target = {.kind = (sc_kind)kind, .place = index};
        status = change(scene, &borrowed, target, group, pair, error);
    }
    sc_arena_free(&borrowed.arena);
    error->line = error->column = 0;
    return status;
}
