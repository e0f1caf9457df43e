/* The things in a scene, and edits to one of them. */
#ifndef EDITOR_ITEMS_H
#define EDITOR_ITEMS_H

#include "editor/session.h"
#include "plumb/scene_settings.h"

/* All zeros is the scene itself, which is what is selected when nothing is. */
typedef struct item {
    uint32_t kind; /* PLUMB_ITEM_... */
    uint32_t index;
} item;

enum { ITEM_KINDS = PLUMB_ITEM_HAND + 1 };

typedef struct item_kind {
    const char *noun;  /* as the timeline names one */
    const char *list;  /* the key that lists them */
    const char *title; /* of that list, in a panel */
} item_kind;

extern const item_kind item_kinds[ITEM_KINDS];

/* A place in the document, or a short value. */
typedef struct phrase {
    char text[256];
} phrase;

PL_PRINTF(1, 2) phrase phrase_of(const char *format, ...);
phrase phrase_of_numbers(const float *numbers, uint32_t count);
/* To the millimetre, since a mouse is no finer. */
phrase phrase_of_point(plumb_vec3 point);

/* A name is at most 255 bytes. */
typedef struct quoted_name {
    char text[6 * 255 + 3];
} quoted_name;

quoted_name quote_name(const char *name);

static inline bool item_equal(item a, item b) { return a.kind == b.kind && a.index == b.index; }

/* In the running scene, so with the pieces of ropes that were cut. */
uint32_t item_count(const session *work, uint32_t kind);
const char *item_name(const session *work, item which);
/* Whether the file describes it. */
bool item_is_editable(const session *work, item which);
/* `group` and `key` may be null. */
phrase item_place(item which, const char *group, const char *key);

/* False past the last, or if it has no such key. A setting's text and points last only until the
 * next edit. */
bool item_read_setting(const session *work, item which, uint32_t number, plumb_scene_setting *out);
bool item_find_setting(const session *work, item which, const char *key, plumb_scene_setting *out);

/* Changes a setting in the text and in the running scene: at once where it can, or else by starting
 * again. A null value goes back to the default. The edit stays open, so that a drag is undone as
 * one: commit it. */
bool item_change(session *work, item which, const plumb_scene_setting *setting, const char *value);

/* Within an edit, before any change to a list: writes out what the file leaves implied there. */
void item_spell_out(session *work, uint32_t kind);

/* These are whole edits. Renaming also changes all that refers to it. */
bool item_rename(session *work, item which, const char *name);
bool item_delete(session *work, item which);

#endif
