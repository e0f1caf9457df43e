/* A scene's settings, key by key, as an inspector shows and changes them.
 *
 * Values are in the file's own units, so angles are degrees. */
#ifndef PLUMB_SCENE_SETTINGS_H
#define PLUMB_SCENE_SETTINGS_H

#include "plumb/scene.h"

/* How a value is written, and what a plumb_scene_value holds for it. */
enum {
    PLUMB_FORM_OTHER = 0,    /* a shape, or a list: it holds nothing */
    PLUMB_FORM_NUMBER = 1,   /* numbers[0], which may be infinite */
    PLUMB_FORM_WHOLE = 2,    /* numbers[0] */
    PLUMB_FORM_FLAG = 3,     /* numbers[0], 0 or 1 */
    PLUMB_FORM_WORD = 4,     /* text, one of `words` */
    PLUMB_FORM_VECTOR = 5,   /* x, y, z */
    PLUMB_FORM_ROTATION = 6, /* x, y, z, w */
    PLUMB_FORM_MASK = 7,     /* numbers[0], with a bit for each layer */
    PLUMB_FORM_COLOR = 8,    /* red, green, blue */
    PLUMB_FORM_LINK = 9,     /* text, a name or one of `words`; or null text and a point */
    PLUMB_FORM_POINTS = 10   /* points */
};

typedef struct plumb_scene_value {
    double numbers[4];
    const char *text;
    const plumb_vec3 *points;
    uint32_t point_count;
    /* 1 when no value can say it, and only leaving the key out does: a rope's `length` that is its
     * path's, or a colour that is the renderer's. */
    uint32_t automatic;
} plumb_scene_value;

#define PLUMB_MAX_SETTING_WORDS 16

typedef struct plumb_scene_setting {
    uint32_t size;
    uint32_t form;     /* PLUMB_FORM_... */
    const char *group; /* the key that it stands under, such as "spool"; or null */
    const char *key;
    const char *unit;  /* such as "m/s"; may be empty */
    const char *help;  /* one line */
    double low, high;  /* a number's usual range, for a slider; values outside it may be valid */
    uint32_t required; /* 1 if the file must give it */
    uint32_t live;     /* 1 if plumb_scene_change_setting takes it; else load the scene again */
    uint32_t links;    /* bit PLUMB_ITEM_... for each kind that a link can name */
    uint32_t word_count;
    const char *words[PLUMB_MAX_SETTING_WORDS];
    plumb_scene_value value;    /* what the item starts with; the timeline does not change it */
    plumb_scene_value fallback; /* the default */
} plumb_scene_setting;

/* An item is a `kind`, one of PLUMB_ITEM_..., and an `index` in its list; the top level's is 0. */

/* Reads an item's settings, with `number` counting from 0: PLUMB_ERROR_LIMIT is past the last.
 * Those of a group come together. A piece of a cut rope has none. Strings and points last as long
 * as the scene. */
PLUMB_API plumb_status plumb_scene_read_setting(const plumb_scene *scene, uint32_t kind,
                                                uint32_t index, uint32_t number,
                                                plumb_scene_setting *out_setting);

/* Changes a live setting at once, as the timeline would, and for later resets too. `group` may be
 * null. `value` is YAML, such as "0.5" or "[0, 1, 0]". Between steps only. */
PLUMB_API plumb_status plumb_scene_change_setting(plumb_scene *scene, uint32_t kind, uint32_t index,
                                                  const char *group, const char *key,
                                                  const char *value, plumb_scene_error *out_error);

#endif
