/* Reading a mapping into a struct, by a table of its keys. */
#ifndef SC_READ_KEYS_H
#define SC_READ_KEYS_H

#include "description.h"

typedef struct sc_reader {
    sc_description *scene;
    plumb_scene_error *error;
    /* Meshes made so far, by file and scale, so that a tile used many times is read once. */
    sc_index mesh_names;
    plumb_part *meshes;
    uint32_t mesh_count, mesh_capacity;
    uint64_t triangles; /* in all bodies so far */
} sc_reader;

/* Lists of these end with a null `text`. */
typedef struct sc_word {
    const char *text;
    uint32_t value;
} sc_word;

typedef struct sc_key sc_key;
typedef struct sc_table sc_table;

/* Reads a key's value into its member. */
typedef plumb_status sc_value_reader(sc_reader *reader, const sc_key *key, const sc_node *value,
                                     void *out);

/* A key stands both where its item is listed and in the timeline, unless it is one of these. */
typedef enum sc_use {
    SC_ANYWHERE,
    SC_SETUP,    /* only where the item is listed */
    SC_REQUIRED, /* the same, and it must be there */
    SC_VERB      /* only in the timeline */
} sc_use;

struct sc_key {
    const char *name;
    const char *member; /* as C spells it, to match the field that a plumb_error names */
    size_t offset, size;
    sc_value_reader *read; /* null for a key that is read before or after the table */
    sc_use use;
    uint32_t types;        /* a bit for each `type` that has this key; 0 for all */
    uint32_t links;        /* a bit for each sc_kind that it can name */
    bool automatic;        /* no value can say what leaving it out does */
    const sc_word *words;  /* the fixed words that it takes */
    const sc_table *group; /* the keys under this one, whose members are in the same item */

    /* For an inspector, which shows only keys that have help. */
    const char *help, *unit;
    double low, high;
};

/* KEY(name, member, reader, more of sc_key...), for the struct that ITEM is defined as. */
#define KEY(key_name, key_member, ...)                                                             \
    {                                                                                              \
        .name = (key_name), .member = #key_member, .offset = offsetof(ITEM, key_member),           \
        .size = sizeof(((ITEM *)0)->key_member), .read = __VA_ARGS__                               \
    }

#define GROUP(key_name, table, ...)                                                                \
    {                                                                                              \
        .name = (key_name), .group = &(table), __VA_ARGS__                                         \
    }
#define USUALLY(from, to, in) .low = (from), .high = (to), .unit = (in)

struct sc_table {
    const char *noun;
    const sc_key *keys; /* at most 64 */
    size_t key_count;
    const sc_word *types; /* what its `type` key takes; null if it has none */
};

#define TABLE(noun, keys, types)                                                                   \
    {                                                                                              \
        noun, keys, sizeof(keys) / sizeof((keys)[0]), types                                        \
    }

/* In any letter case. Null if there is none. */
const sc_key *sc_find_key(const sc_table *table, const char *name);

/* Whether an item of this `type` has the key. */
static inline bool sc_fits_type(const sc_key *key, uint32_t type)
{
    return key->types == 0 || (key->types & SC_BIT(type));
}

/* The text of a word's value. */
const char *sc_word_for(const sc_word *words, uint32_t value);

/* Reads each pair over what `out` holds, and refuses keys that are unknown, repeated or missing. */
plumb_status sc_read_keys(sc_reader *reader, const sc_table *table, const sc_node *mapping,
                          void *out);

/* The same for an action, on an item that was listed as `original`. */
plumb_status sc_read_verbs(sc_reader *reader, const sc_table *table, const sc_node *mapping,
                           const sc_item *original, void *out);

/* Copies to an item the settings that an action gives. Returns how many of them are in its def. */
uint32_t sc_overlay(const sc_table *table, const sc_item *change, void *item);

/* Passes on the core's error about an item, at the key that it is about. Returns its status. */
plumb_status sc_blame(const sc_table *table, const sc_item *item, const plumb_error *cause,
                      plumb_scene_error *error);

#endif
