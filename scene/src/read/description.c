/* Reads a scene in two passes: every name first, so that anything can refer to anything. */
#include "description.h"

#include <string.h>

#include "read/actions.h"
#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"

enum { FORMAT = 1 };

/* What a scene with no `gravity` has. */
static const sc_node default_field_pair[] = {{.kind = SC_SCALAR, .count = 4, .text = "type"},
                                             {.kind = SC_SCALAR, .count = 7, .text = "uniform"}};
static const sc_node default_field = {
    .kind = SC_MAPPING, .count = 1, .text = "", .children = default_field_pair};
static const sc_node default_gravity = {
    .kind = SC_LIST, .count = 1, .text = "", .children = &default_field};

/* Before all else, since a newer format's keys would only be called unknown. */
static plumb_status check_format(sc_reader *reader, const sc_node *root)
{
    if (root->kind != SC_MAPPING) {
        return SC_REFUSE(reader->error, root->at,
                         "this file is %s, but a scene is a mapping that starts with plumb: %d",
                         sc_show(root).text, FORMAT);
    }
    static const sc_key key = {.name = "plumb"};
    const sc_node *value = sc_value_of(root, key.name);
    uint32_t format = FORMAT;
    if (value) {
        PL_TRY(sc_read_count(reader, &key, value, &format));
    }
    if (format != FORMAT) {
        return SC_REFUSE(reader->error, sc_mark_of(root, key.name),
                         "the file is in format %lu, but Plumbline %s reads format %d; %s",
                         (unsigned long)format, PLUMB_VERSION, FORMAT,
                         format > FORMAT ? "use a newer Plumbline" : "write plumb: 1");
    }
    return PLUMB_OK;
}

/* A top-level list, or null where there is none. */
static plumb_status find_list(sc_reader *reader, const char *name, const sc_node **out_list)
{
    const sc_key key = {.name = name};
    const sc_node *list = sc_value_of(&reader->scene->root, name);
    bool is_gravity = strcmp(name, "gravity") == 0;
    *out_list = list || !is_gravity ? list : &default_gravity;
    if (!list || list->kind == SC_LIST || (list->kind == SC_NOTHING && !is_gravity)) {
        return PLUMB_OK;
    }
    return SC_EXPECTED(reader, &key, list,
                       is_gravity && list->kind != SC_MAPPING
                           ? "a list of fields, as in [{type: uniform, strength: 9.81}]; [] is none"
                           : "a list; start each item with a dash, or put them in [brackets]");
}

static plumb_status name_items(sc_reader *reader, sc_kind kind)
{
    const sc_schema *schema = sc_schema_of(kind);
    const sc_node *list = NULL;
    PL_TRY(find_list(reader, schema->list, &list));
    for (uint32_t i = 0; list && i < list->count; i++) {
        sc_item *item = sc_arena_take(&reader->scene->arena, 1, schema->size);
        if (!item) {
            return SC_NO_MEMORY(reader->error);
        }
        item->source = &list->children[i];
        PL_TRY(sc_enlist(reader, kind, item));
    }
    return PLUMB_OK;
}

static plumb_status read_item(sc_reader *reader, sc_kind kind, sc_item *item)
{
    const sc_schema *schema = sc_schema_of(kind);
    schema->set_defaults(item);
    PL_TRY(sc_read_keys(reader, &schema->table, item->source, item));
    return schema->complete ? schema->complete(reader, item) : PLUMB_OK;
}

static plumb_status read_scene(sc_reader *reader)
{
    sc_description *scene = reader->scene;
    PL_TRY(check_format(reader, &scene->root));
    for (sc_kind kind = SC_FIELD; kind < SC_PIN; kind++) {
        PL_TRY(name_items(reader, kind));
    }
    scene->settings.item.source = &scene->root;
    if (scene->lists[SC_CAMERA].count > 0) {
        scene->settings.viewer = (sc_link){.kind = SC_CAMERA};
    }
    PL_TRY(read_item(reader, SC_NONE, &scene->settings.item));
    for (sc_kind kind = SC_FIELD; kind < SC_PIN; kind++) {
        for (uint32_t i = 0; i < scene->lists[kind].count; i++) {
            PL_TRY(read_item(reader, kind, scene->lists[kind].items[i]));
        }
    }
    const sc_node *timeline = NULL;
    PL_TRY(find_list(reader, "timeline", &timeline));
    return timeline ? sc_read_actions(reader, timeline) : PLUMB_OK;
}

plumb_status sc_read_description(const char *path, const void *bytes, size_t size,
                                 sc_description *scene, plumb_scene_error *error)
{
    scene->path = sc_arena_text(&scene->arena, path, strlen(path));
    if (!scene->path) {
        return SC_NO_MEMORY(error);
    }
    PL_TRY(sc_parse_file(bytes, size, &scene->arena, &scene->root, error));
    sc_reader reader = {.scene = scene, .error = error};
    return read_scene(&reader);
}
