/* A YAML document as a tree, with aliases and merge keys resolved, and a mark on every node. */
#ifndef SC_READ_TREE_H
#define SC_READ_TREE_H

#include "arena.h"
#include "read/file.h"

enum { SC_NOTHING, SC_SCALAR, SC_LIST, SC_MAPPING };

typedef struct sc_node {
    sc_mark at;
    uint8_t kind;
    bool merged;      /* a key that came through `<<`, and gives way to an earlier one */
    uint8_t height;   /* levels of nesting, itself included */
    uint32_t count;   /* of a scalar's bytes, a list's items or a mapping's pairs */
    const char *text; /* empty unless it is a scalar */
    const struct sc_node *children; /* a mapping's are key, value, key, value... */
} sc_node;

plumb_status sc_parse_tree(const sc_text *text, sc_arena *arena, sc_node *out_root,
                           plumb_scene_error *error);

/* The same, for bytes as someone saved them. */
plumb_status sc_parse_file(const void *bytes, size_t size, sc_arena *arena, sc_node *out_root,
                           plumb_scene_error *error);

/* The value of a key, in any letter case. Null if there is none, or this is no mapping. */
const sc_node *sc_value_of(const sc_node *mapping, const char *key);

/* Where a key's value is; or else, where the mapping is. */
sc_mark sc_mark_of(const sc_node *mapping, const char *key);

typedef struct sc_phrase {
    char text[80];
} sc_phrase;

/* A node as a message would name it: "'abc'", "a list of 2", "a mapping" or "empty". */
sc_phrase sc_show(const sc_node *node);

#endif
