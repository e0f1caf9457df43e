/* A rope's `baked`, which rig/bake.c writes. */
#include "read/schema.h"
#include "read/values.h"

#define ITEM sc_baked_body
static const sc_key body_keys[] = {
    KEY("name", name, sc_read_text, .use = SC_REQUIRED),
    KEY("position", pose.position, sc_read_vector),
    KEY("rotation", pose.rotation, sc_read_rotation),
    {.name = "bends"}, /* these two are for people to read */
    {.name = "turns"},
};
#undef ITEM

/* Names are only looked up later: a body that has gone makes the bake stale, and not the file. */
static plumb_status read_bodies(sc_reader *reader, const sc_key *key, const sc_node *value,
                                void *out)
{
    static const sc_table table = TABLE("baked body", body_keys, NULL);
    sc_bake *bake = out;
    if (value->kind != SC_LIST) {
        return SC_EXPECTED(reader, key, value, "a list; remove 'baked', and bake again");
    }
    bake->bodies = sc_arena_take(&reader->scene->arena, value->count, sizeof *bake->bodies);
    bake->body_count = value->count;
    for (uint32_t i = 0; bake->bodies && i < value->count; i++) {
        sc_baked_body *body = &bake->bodies[i];
        body->pose.rotation.w = 1;
        body->is_load = sc_value_of(&value->children[i], "position") != NULL;
        PL_TRY(sc_read_keys(reader, &table, &value->children[i], body));
    }
    return bake->bodies ? PLUMB_OK : SC_NO_MEMORY(reader->error);
}

static plumb_status read_nodes(sc_reader *reader, const sc_key *key, const sc_node *value,
                               void *out)
{
    sc_bake *bake = out;
    if (value->kind != SC_LIST || value->count < 2) {
        return SC_EXPECTED(reader, key, value,
                           "a list of at least 2; remove 'baked', and bake again");
    }
    bake->nodes = sc_arena_take(&reader->scene->arena, value->count, sizeof *bake->nodes);
    bake->node_count = value->count;
    for (uint32_t i = 0; bake->nodes && i < value->count; i++) {
        const sc_node *listed = &value->children[i];
        float row[7] = {0};
        PL_TRY(sc_read_floats(reader, key, listed, listed->count > 5 ? 7 : 5,
                              "[x, y, z, rest, tension] or [x, y, z, rest, tension, load, bend]",
                              row));
        bake->nodes[i] =
            (plumb_baked_node){{row[0], row[1], row[2]}, row[3], row[4], row[5], row[6] != 0};
    }
    return bake->nodes ? PLUMB_OK : SC_NO_MEMORY(reader->error);
}

/* The last two have no member, so they are given the whole bake. */
#define ITEM sc_bake
static const sc_key keys[] = {
    KEY("digest", digest, sc_read_text, .use = SC_REQUIRED),
    KEY("length", length, sc_read_positive, .use = SC_REQUIRED),
    KEY("paid", paid, sc_read_number),
    {.name = "bodies", .read = read_bodies},
    {.name = "nodes", .read = read_nodes, .use = SC_REQUIRED},
};

const sc_table sc_bake_table = TABLE("bake", keys, NULL);

plumb_status sc_read_bake(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    (void)key;
    return value->kind == SC_NOTHING ? PLUMB_OK : sc_read_keys(reader, &sc_bake_table, value, out);
}
