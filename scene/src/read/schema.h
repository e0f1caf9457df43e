/* Every key of a scene file, but those of shapes. Each kind has a file in schema/. */
#ifndef SC_READ_SCHEMA_H
#define SC_READ_SCHEMA_H

#include "read/keys.h"

typedef struct sc_schema {
    sc_table table;
    const char *list; /* the top-level key that lists this kind */
    size_t size;      /* of an item */
    void (*set_defaults)(void *item);
    /* Checks what no one key shows, once all are read. May be null. */
    plumb_status (*complete)(sc_reader *reader, void *item);
} sc_schema;

extern const sc_schema sc_scene_schema, sc_field_schema, sc_body_schema, sc_character_schema,
    sc_camera_schema, sc_rope_schema, sc_hand_schema, sc_pin_schema;

/* SC_NONE's is the scene's own. */
static inline const sc_schema *sc_schema_of(sc_kind kind)
{
    static const sc_schema *const schemas[SC_NAMED_END] = {
        [SC_NONE] = &sc_scene_schema,    [SC_FIELD] = &sc_field_schema,
        [SC_BODY] = &sc_body_schema,     [SC_CHARACTER] = &sc_character_schema,
        [SC_CAMERA] = &sc_camera_schema, [SC_ROPE] = &sc_rope_schema,
        [SC_HAND] = &sc_hand_schema,     [SC_PIN] = &sc_pin_schema};
    return schemas[kind];
}

static inline const sc_table *sc_table_of(sc_kind kind) { return &sc_schema_of(kind)->table; }
static inline const char *sc_noun_of(sc_kind kind) { return sc_table_of(kind)->noun; }

/* Keys that are read before an item's table. */
#define NAME_KEY                                                                                   \
    {                                                                                              \
        .name = "name", .use = SC_SETUP                                                            \
    }
#define ACTION_KEY(key_name)                                                                       \
    {                                                                                              \
        .name = (key_name), .use = SC_VERB                                                         \
    }

/* How a grab holds, for an ITEM that has a `grip`. */
#define GRIP_KEYS                                                                                  \
    KEY("point", grip.point, sc_read_vector, .use = SC_VERB),                                      \
        KEY("reach", grip.reach, sc_read_distance, .use = SC_VERB),                                \
        KEY("slip_force", grip.slip_force, sc_read_distance, .use = SC_VERB),                      \
        KEY("slip_speed", grip.slip_speed, sc_read_distance, .use = SC_VERB)

extern const sc_table sc_bake_table;
sc_value_reader sc_read_bake; /* sc_bake */

/* For a link that may be left empty. */
extern const sc_word sc_or_none[];

#endif
