/* What a scene file says, apart from any world that is built from it.
 *
 * An item holds the core's own def, less the ids in it, which links stand for. */
#ifndef SC_DESCRIPTION_H
#define SC_DESCRIPTION_H

#include "index.h"
#include "plumb/body.h"
#include "plumb/camera.h"
#include "plumb/character.h"
#include "plumb/gravity.h"
#include "plumb/rope.h"
#include "read/tree.h"

typedef enum sc_kind {
    SC_NONE = PLUMB_ITEM_SCENE,
    /* What has a name. */
    SC_FIELD = PLUMB_ITEM_FIELD,
    SC_BODY = PLUMB_ITEM_BODY,
    SC_CHARACTER = PLUMB_ITEM_CHARACTER,
    SC_CAMERA = PLUMB_ITEM_CAMERA,
    SC_ROPE = PLUMB_ITEM_ROPE,
    SC_HAND = PLUMB_ITEM_HAND,
    SC_PIN,
    SC_NAMED_END,
    /* What else a link can be. */
    SC_POINT,
    SC_FIXED
} sc_kind;

#define SC_BIT(kind) (1u << (kind))
#define SC_SOLIDS (SC_BIT(SC_BODY) | SC_BIT(SC_CHARACTER))
#define SC_HOLDERS (SC_SOLIDS | SC_BIT(SC_HAND))
#define SC_PLACES (SC_SOLIDS | SC_BIT(SC_POINT))

typedef struct sc_link {
    sc_kind kind;
    uint32_t place;   /* in the list of its kind */
    plumb_vec3 point; /* for SC_POINT */
} sc_link;

/* A rope, or a piece that it may have by the time of an action. */
typedef struct sc_piece {
    const char *name;
    uint32_t whole;
} sc_piece;

typedef struct sc_points {
    plumb_vec3 *items;
    uint32_t count;
} sc_points;

typedef struct sc_stick {
    float across, along;
} sc_stick;

/* A body's whole shape, with compounds flattened. */
typedef struct sc_solid {
    plumb_part *parts;
    plumb_scene_look *looks;
    sc_mark *marks; /* for each part: where its points are given, or else the part itself */
    uint32_t part_count, part_capacity;
    bool hollow;
} sc_solid;

enum { SC_LONGEST_NAME = 255 };

/* Every item starts with this. */
typedef struct sc_item {
    const char *name;
    const sc_node *source; /* its mapping, for the keys that were given and for their marks */
} sc_item;

typedef struct sc_field {
    sc_item item;
    plumb_field_def def;
    sc_points points;
    sc_link frame;
} sc_field;

typedef struct sc_body {
    sc_item item;
    plumb_engine_body_def rigid;
    plumb_body_def def;
    sc_solid solid;
    plumb_scene_color color;
    uint32_t finish;
    plumb_vec3 force;
    uint32_t remove;
} sc_body;

typedef struct sc_character {
    sc_item item;
    plumb_engine_body_def rigid;
    plumb_character_def def;
    sc_link input;
    plumb_scene_color color;
    sc_stick move;
    uint32_t jump, release;
    sc_piece grab;
    plumb_grip_def grip;
    float climb;
} sc_character;

typedef struct sc_camera {
    sc_item item;
    plumb_camera_def def;
    sc_link follow;
    sc_stick look;
} sc_camera;

typedef struct sc_pin {
    sc_item item;
    uint32_t place; /* among all pins, the timeline's included */
    plumb_pin_def def;
    sc_link body;
    plumb_vec3 position;
    uint32_t remove;
} sc_pin;

typedef struct sc_pins {
    sc_pin *items;
    uint32_t count;
} sc_pins;

typedef struct sc_baked_body {
    const char *name;
    bool is_load; /* and so has a pose to start in */
    plumb_pose pose;
} sc_baked_body;

typedef struct sc_bake {
    const char *digest;
    float length, paid;
    plumb_baked_node *nodes; /* null if the rope has no bake */
    sc_baked_body *bodies;
    uint32_t node_count, body_count;
} sc_bake;

typedef struct sc_rope {
    sc_item item;
    plumb_rope_def def;
    sc_points path;
    sc_link start, end, frame, tied_on;
    sc_pins pins;
    plumb_scene_color color;
    plumb_tube_def tube;
    sc_bake bake;
    bool gains_strength; /* from the timeline, so that it may break */
    float cut;
    sc_link grab, release, adjust;
    plumb_grip_def grip;
} sc_rope;

typedef struct sc_hand {
    sc_item item;
    plumb_vec3 position, velocity;
    float max_force;
    sc_points path;
    double seconds;
} sc_hand;

/* What belongs to the scene as a whole. */
typedef struct sc_settings {
    sc_item item;
    double rate, repeat;
    plumb_vec3 wind;
    sc_link viewer;
    plumb_scene_view view;
} sc_settings;

typedef struct sc_action {
    uint64_t step;
    uint32_t order; /* in the file */
    sc_link target; /* SC_NONE for the scene's settings; for a piece of a rope, the whole */
    /* An item of the target's kind, in which only the keys of its source count. */
    const sc_item *change;
} sc_action;

typedef struct sc_list {
    sc_item **items;
    uint32_t count, capacity;
    sc_index names;
} sc_list;

typedef struct sc_description {
    sc_arena arena;
    const char *path;
    sc_node root;
    sc_settings settings;
    sc_list lists[SC_NAMED_END]; /* by kind */
    sc_action *actions;          /* in the order that they apply */
    uint32_t action_count;
    uint64_t repeat_steps; /* 0 for a timeline that runs once */
} sc_description;

static inline const void *sc_item_at(const sc_description *scene, sc_kind kind, uint32_t place)
{
    return scene->lists[kind].items[place];
}

static inline bool sc_gives(const sc_item *item, const char *key)
{
    return sc_value_of(item->source, key) != NULL;
}

/* A link can also have been set after the file was read. */
static inline bool sc_says(const sc_item *item, const char *key, sc_link link)
{
    return link.kind != SC_NONE || sc_gives(item, key);
}

/* Fills a description that starts as all zeros. Free its arena afterward, even on a failure. */
plumb_status sc_read_description(const char *path, const void *bytes, size_t size,
                                 sc_description *scene, plumb_scene_error *error);

#endif
