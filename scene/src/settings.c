/* The schema's keys and an item's values, as an inspector wants them. */
#include <string.h>

#include "base/vec.h"
#include "handle.h"
#include "plumb/scene_settings.h"
#include "read/names.h"
#include "read/schema.h"
#include "read/values.h"

typedef union any_item {
    sc_settings settings;
    sc_field field;
    sc_body body;
    sc_character character;
    sc_camera camera;
    sc_rope rope;
    sc_hand hand;
} any_item;

typedef enum storage { OTHER, FLOATS, RADIANS, DOUBLE, SIGNED, UNSIGNED } storage;

/* What each reader of values leaves in its member. */
typedef struct layout {
    sc_value_reader *read;
    uint32_t form;
    storage stored;
} layout;

static layout layout_of(const sc_key *key)
{
    static const layout layouts[] = {{sc_read_number, PLUMB_FORM_NUMBER, FLOATS},
                                     {sc_read_positive, PLUMB_FORM_NUMBER, FLOATS},
                                     {sc_read_distance, PLUMB_FORM_NUMBER, FLOATS},
                                     {sc_read_ratio, PLUMB_FORM_NUMBER, FLOATS},
                                     {sc_read_degrees, PLUMB_FORM_NUMBER, RADIANS},
                                     {sc_read_seconds, PLUMB_FORM_NUMBER, DOUBLE},
                                     {sc_read_rate, PLUMB_FORM_NUMBER, DOUBLE},
                                     {sc_read_integer, PLUMB_FORM_WHOLE, SIGNED},
                                     {sc_read_count, PLUMB_FORM_WHOLE, UNSIGNED},
                                     {sc_read_nodes, PLUMB_FORM_WHOLE, UNSIGNED},
                                     {sc_read_flag, PLUMB_FORM_FLAG, UNSIGNED},
                                     {sc_read_mask, PLUMB_FORM_MASK, UNSIGNED},
                                     {sc_read_vector, PLUMB_FORM_VECTOR, FLOATS},
                                     {sc_read_spin, PLUMB_FORM_VECTOR, RADIANS},
                                     {sc_read_rotation, PLUMB_FORM_ROTATION, FLOATS},
                                     {sc_read_word, PLUMB_FORM_WORD, OTHER},
                                     {sc_read_color, PLUMB_FORM_COLOR, OTHER},
                                     {sc_read_link, PLUMB_FORM_LINK, OTHER},
                                     {sc_read_points, PLUMB_FORM_POINTS, OTHER}};
    for (size_t i = 0; i < sizeof layouts / sizeof layouts[0]; i++) {
        if (layouts[i].read == key->read) {
            return layouts[i];
        }
    }
    return (layout){key->read, PLUMB_FORM_OTHER, OTHER};
}

static void get_numbers(const sc_key *key, const void *member, double *out)
{
    storage stored = layout_of(key).stored;
    if (stored == FLOATS || stored == RADIANS) {
        for (size_t i = 0; i < key->size / sizeof(float); i++) {
            float number = ((const float *)member)[i];
            out[i] = stored == RADIANS ? sc_degrees_of(number) : number;
        }
    } else if (stored == DOUBLE) {
        out[0] = *(const double *)member;
    } else if (stored == SIGNED) {
        out[0] = *(const int32_t *)member;
    } else if (stored == UNSIGNED) {
        out[0] = *(const uint32_t *)member;
    }
}

static plumb_scene_value value_of_link(const sc_description *scene, const sc_key *key, sc_link link)
{
    if (link.kind == SC_POINT) {
        return (plumb_scene_value){.numbers = {link.point.x, link.point.y, link.point.z}};
    }
    if (link.kind == SC_NONE || link.kind == SC_FIXED) {
        return (plumb_scene_value){.text = key->words ? sc_word_for(key->words, link.kind) : ""};
    }
    const sc_item *item = sc_item_at(scene, link.kind, link.place);
    return (plumb_scene_value){.text = item->name};
}

static plumb_scene_value value_of(const sc_description *scene, const sc_key *key, const void *item)
{
    const void *member = (const char *)item + key->offset;
    const plumb_scene_color *color = member;
    const sc_points *points = member;
    plumb_scene_value value = {0};
    switch (layout_of(key).form) {
    case PLUMB_FORM_WORD:
        return (plumb_scene_value){.text = sc_word_for(key->words, *(const uint32_t *)member)};
    case PLUMB_FORM_LINK:
        return value_of_link(scene, key, *(const sc_link *)member);
    case PLUMB_FORM_COLOR:
        return (plumb_scene_value){.numbers = {color->red, color->green, color->blue}};
    case PLUMB_FORM_POINTS:
        return (plumb_scene_value){.points = points->items, .point_count = points->count};
    default:
        get_numbers(key, member, value.numbers);
        return value;
    }
}

/* Counts `*number` down over the keys that an inspector shows, and gives the last one. */
/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static const sc_key *find_shown(const sc_table *table, uint32_t type, uint32_t *number,
                                const sc_key **out_group)
{
    for (const sc_key *key = table->keys; key < table->keys + table->key_count; key++) {
        const sc_key *inner = key->group ? find_shown(key->group, type, number, out_group) : NULL;
        if (inner) {
            *out_group = key;
            return inner;
        }
        if (key->help && sc_fits_type(key, type) && (*number)-- == 0) {
            return key;
        }
    }
    return NULL;
}

/* An action's `pins` would add to the rope's, and not replace them. */
static bool is_live(const sc_key *key)
{
    return key->use == SC_ANYWHERE && strcmp(key->name, "pins") != 0;
}

static plumb_scene_setting describe(const sc_key *key)
{
    plumb_scene_setting setting = {.size = sizeof setting,
                                   .form = layout_of(key).form,
                                   .key = key->name,
                                   .unit = key->unit ? key->unit : "",
                                   .help = key->help,
                                   .low = key->low,
                                   .high = key->high,
                                   .required = key->use == SC_REQUIRED,
                                   .live = is_live(key),
                                   .links = key->links & (SC_BIT(SC_PIN) - 1)};
    for (const sc_word *word = key->words; word && word->text; word++) {
        setting.words[setting.word_count++] = word->text;
    }
    return setting;
}

plumb_status plumb_scene_read_setting(const plumb_scene *scene, uint32_t kind, uint32_t index,
                                      uint32_t number, plumb_scene_setting *out_setting)
{
    if (!scene || !out_setting) {
        return PLUMB_ERROR_NULL;
    }
    const sc_item *item = sc_find_item(scene, kind, index);
    if (!item) {
        return PLUMB_ERROR_VALUE;
    }
    const sc_schema *schema = sc_schema_of((sc_kind)kind);
    uint32_t type = kind == SC_FIELD ? ((const sc_field *)item)->def.type : 0;
    const sc_key *group = NULL;
    const sc_key *key = find_shown(&schema->table, type, &number, &group);
    if (!key) {
        return PLUMB_ERROR_LIMIT;
    }
    any_item defaults;
    memset(&defaults, 0, sizeof defaults);
    schema->set_defaults(&defaults);
    plumb_scene_setting setting = describe(key);
    setting.group = group ? group->name : NULL;
    setting.value = value_of(&scene->description, key, item);
    setting.fallback = value_of(&scene->description, key, &defaults);
    setting.fallback.automatic = key->automatic;
    setting.value.automatic =
        key->automatic && !sc_gives(item, key->name) &&
        memcmp((const char *)item + key->offset, (char *)&defaults + key->offset, key->size) == 0;
    return pl_struct_write(out_setting, &setting, sizeof setting);
}
