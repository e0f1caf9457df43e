#include "read/shapes.h"

#include <string.h>

#include "base/vec.h"
#include "read/import.h"
#include "read/values.h"

enum { HULL = PLUMB_SHAPE_CYLINDER + 1, COMPOUND, MESH };
enum { MAX_SCENE_TRIANGLES = 20000000 };

typedef struct triangle_list {
    uint32_t *corners;
    uint32_t count;
} triangle_list;

/* The keys of every type. A compound's parts go straight into the solid. */
typedef struct shape {
    plumb_shape simple;
    plumb_pose pose;
    uint32_t hollow;
    sc_points points;
    triangle_list triangles;
    const char *file;
    plumb_vec3 scale;
    plumb_scene_look look;
    sc_solid *solid;
} shape;

static plumb_status read_size(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    PL_TRY(sc_read_vector(reader, key, value, out));
    for (uint32_t i = 0; i < value->count; i++) {
        float edge = 0;
        PL_TRY(sc_read_positive(reader, key, &value->children[i], &edge));
    }
    return PLUMB_OK;
}

/* One number, or one for each axis. A negative one mirrors. */
static plumb_status read_scale(sc_reader *reader, const sc_key *key, const sc_node *value,
                               void *out)
{
    plumb_vec3 *scale = out;
    if (value->kind == SC_LIST) {
        PL_TRY(sc_read_vector(reader, key, value, scale));
    } else {
        PL_TRY(sc_read_positive(reader, key, value, &scale->x));
        *scale = v3_all(scale->x);
    }
    bool flattens = scale->x == 0 || scale->y == 0 || scale->z == 0;
    return flattens ? SC_EXPECTED(reader, key, value, "free of zeros") : PLUMB_OK;
}

static plumb_status read_triangles(sc_reader *reader, const sc_key *key, const sc_node *value,
                                   void *out)
{
    if (value->kind != SC_LIST || value->count == 0) {
        return SC_EXPECTED(reader, key, value, "a list of index triples, as in [[0, 1, 2]]");
    }
    uint32_t *corners = sc_arena_take(&reader->scene->arena, value->count, 3 * sizeof *corners);
    if (!corners) {
        return SC_NO_MEMORY(reader->error);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        PL_TRY(sc_read_counts(reader, key, &value->children[i], 3, "[0, 1, 2]", corners + 3 * i));
    }
    *(triangle_list *)out = (triangle_list){corners, value->count};
    return PLUMB_OK;
}

static sc_value_reader read_parts;

#define SIMPLE_TYPES                                                                               \
    {"sphere", PLUMB_SHAPE_SPHERE}, {"box", PLUMB_SHAPE_BOX}, {"capsule", PLUMB_SHAPE_CAPSULE},    \
    {                                                                                              \
        "cylinder", PLUMB_SHAPE_CYLINDER                                                           \
    }
static const sc_word simple_types[] = {SIMPLE_TYPES, {0}};
static const sc_word all_types[] = {
    SIMPLE_TYPES, {"hull", HULL}, {"compound", COMPOUND}, {"mesh", MESH}, {0}};

const sc_word sc_finishes[] = {
    {"auto", PLUMB_FINISH_AUTO},     {"tiles", PLUMB_FINISH_TILES}, {"plain", PLUMB_FINISH_PLAIN},
    {"planks", PLUMB_FINISH_PLANKS}, {"wood", PLUMB_FINISH_WOOD},   {"metal", PLUMB_FINISH_METAL},
    {"stone", PLUMB_FINISH_STONE},   {"grass", PLUMB_FINISH_GRASS}, {"water", PLUMB_FINISH_WATER},
    {"crate", PLUMB_FINISH_CRATE},   {"cloth", PLUMB_FINISH_CLOTH}, {0}};

#define ITEM shape
#define RODS (SC_BIT(PLUMB_SHAPE_CAPSULE) | SC_BIT(PLUMB_SHAPE_CYLINDER))
#define ROUND (RODS | SC_BIT(PLUMB_SHAPE_SPHERE))
#define MODELS (SC_BIT(HULL) | SC_BIT(MESH))
enum { VOLUME_KEY_COUNT = 4 }; /* the first keys, which are all that a volume has */
static const sc_key shape_keys[] = {
    KEY("type", simple.type, sc_read_word, .use = SC_REQUIRED, .words = all_types),
    KEY("radius", simple.radius, sc_read_positive, .use = SC_REQUIRED, .types = ROUND),
    KEY("length", simple.length, sc_read_distance, .use = SC_REQUIRED, .types = RODS),
    KEY("size", simple.size, read_size, .use = SC_REQUIRED, .types = SC_BIT(PLUMB_SHAPE_BOX)),
    KEY("hollow", hollow, sc_read_flag, .types = SC_BIT(PLUMB_SHAPE_SPHERE)),
    KEY("points", points, sc_read_points, .types = SC_BIT(HULL)),
    KEY("vertices", points, sc_read_points, .types = SC_BIT(MESH)),
    KEY("triangles", triangles, read_triangles, .types = SC_BIT(MESH)),
    KEY("file", file, sc_read_text, .types = MODELS),
    KEY("scale", scale, read_scale, .types = MODELS),
    {.name = "parts", .read = read_parts, .use = SC_REQUIRED, .types = SC_BIT(COMPOUND)},
    KEY("position", pose.position, sc_read_vector),
    KEY("rotation", pose.rotation, sc_read_rotation),
    KEY("color", look.color, sc_read_color),
    KEY("finish", look.finish, sc_read_word, .words = sc_finishes),
};
#undef ITEM

static plumb_status check_simple(sc_reader *reader, const sc_key *key, const sc_node *source,
                                 const plumb_shape *simple)
{
    plumb_error cause;
    bool failed = pl_check_shape(&cause, key->name, simple) != PLUMB_OK;
    return failed ? sc_relay(reader->error, sc_mark_of(source, "length"), &cause) : PLUMB_OK;
}

plumb_status sc_read_volume(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    static const sc_table table = {"volume", shape_keys, VOLUME_KEY_COUNT, simple_types};
    shape given = {0};
    PL_TRY(sc_read_keys(reader, &table, value, &given));
    *(plumb_shape *)out = given.simple;
    return check_simple(reader, key, value, &given.simple);
}

/* A mesh that is written out in the scene. */
static plumb_status make_mesh(sc_reader *reader, const sc_node *source, const shape *given,
                              plumb_part *part)
{
    const sc_node *listed = sc_value_of(source, "triangles");
    const uint32_t *corners = given->triangles.corners;
    for (uint32_t i = 0; i < 3 * given->triangles.count; i++) {
        if (corners[i] >= given->points.count) {
            return SC_REFUSE(reader->error, listed->children[i / 3].children[i % 3].at,
                             "triangles names vertex %lu, but the vertices go from 0 to %lu",
                             (unsigned long)corners[i], (unsigned long)given->points.count - 1);
        }
    }
    sc_soup soup = {.scale = given->scale};
    const plumb_vec3 *points = given->points.items;
    for (uint32_t i = 0; i < given->triangles.count; i++, corners += 3) {
        sc_soup_add(&soup, points[corners[0]], points[corners[1]], points[corners[2]]);
    }
    return sc_soup_finish(&soup, reader, listed->at, "this mesh", part);
}

static plumb_status make_model(sc_reader *reader, const sc_node *source, const shape *given,
                               plumb_part *part)
{
    bool is_hull = given->simple.type == HULL;
    bool has_points = given->points.count > 0;
    bool has_triangles = given->triangles.count > 0;
    if (given->file ? has_points || has_triangles : !has_points || !(is_hull || has_triangles)) {
        return SC_REFUSE(reader->error, source->at, "a %s needs either a 'file', or %s",
                         is_hull ? "hull" : "mesh",
                         is_hull ? "'points'" : "'vertices' and 'triangles'");
    }
    if (given->file) {
        PL_TRY(sc_import_mesh(reader, sc_value_of(source, "file"), given->scale, part));
    } else if (is_hull) {
        for (uint32_t i = 0; i < given->points.count; i++) {
            given->points.items[i] = sc_scaled(given->points.items[i], given->scale);
        }
        part->points = given->points.items;
        part->point_count = given->points.count;
    } else {
        PL_TRY(make_mesh(reader, source, given, part));
    }
    if (is_hull) {
        *part = (plumb_part){
            .kind = PLUMB_PART_HULL, .points = part->points, .point_count = part->point_count};
    }
    return PLUMB_OK;
}

static plumb_status append(sc_reader *reader, sc_solid *solid, plumb_part part, sc_mark at)
{
    sc_arena *arena = &reader->scene->arena;
    uint32_t capacity = solid->part_capacity;
    solid->marks = sc_arena_grow(arena, solid->marks, solid->part_count, &capacity, sizeof at);
    capacity = solid->part_capacity;
    solid->looks =
        sc_arena_grow(arena, solid->looks, solid->part_count, &capacity, sizeof *solid->looks);
    solid->parts =
        sc_arena_grow(arena, solid->parts, solid->part_count, &solid->part_capacity, sizeof part);
    if (!solid->parts || !solid->marks || !solid->looks) {
        return SC_NO_MEMORY(reader->error);
    }
    part.pose = pose_identity();
    solid->marks[solid->part_count] = at;
    solid->parts[solid->part_count++] = part;
    return PLUMB_OK;
}

static plumb_status add_part(sc_reader *reader, const sc_key *key, const sc_node *source,
                             const shape *given)
{
    plumb_part part = {.kind = PLUMB_PART_SHAPE, .shape = given->simple};
    if (given->simple.type == HULL || given->simple.type == MESH) {
        PL_TRY(make_model(reader, source, given, &part));
    } else if (given->hollow) {
        PL_TRY(sc_make_shell(reader, given->simple.radius, source->at, &part));
    } else {
        PL_TRY(check_simple(reader, key, source, &given->simple));
    }
    reader->triangles += part.kind == PLUMB_PART_HULL ? part.point_count : part.triangle_count;
    if (reader->triangles > MAX_SCENE_TRIANGLES) {
        return SC_REFUSE(reader->error, source->at,
                         "with this shape the scene has more than %d triangles; use fewer",
                         MAX_SCENE_TRIANGLES);
    }
    PL_TRY(append(reader, given->solid, part, sc_mark_of(source, given->file ? "file" : "points")));
    given->solid->hollow = given->hollow && given->solid->part_count == 1;
    return PLUMB_OK;
}

void sc_dress(sc_solid *solid, uint32_t first, plumb_scene_look look)
{
    for (plumb_scene_look *own = solid->looks + first; own < solid->looks + solid->part_count;
         own++) {
        own->color = own->color.given ? own->color : look.color;
        own->finish = own->finish != PLUMB_FINISH_AUTO ? own->finish : look.finish;
    }
}

/* Adds to the solid, so that a compound can call it for each of its parts. */
plumb_status sc_read_solid(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    static const sc_table table = TABLE("shape", shape_keys, all_types);
    sc_solid *solid = out;
    uint32_t first = solid->part_count;
    shape given = {.pose = pose_identity(), .scale = v3_all(1), .solid = solid};
    PL_TRY(sc_read_keys(reader, &table, value, &given));
    if (given.simple.type != COMPOUND) {
        PL_TRY(add_part(reader, key, value, &given));
    }
    for (uint32_t i = first; i < solid->part_count; i++) {
        solid->parts[i].pose = pose_mul(given.pose, solid->parts[i].pose);
    }
    sc_dress(solid, first, given.look);
    return PLUMB_OK;
}

/* Its key has no member, so `out` is the whole shape. The tree's depth bounds the recursion. */
static plumb_status read_parts(sc_reader *reader, const sc_key *key, const sc_node *value,
                               void *out)
{
    if (value->kind != SC_LIST || value->count == 0) {
        return SC_EXPECTED(reader, key, value, "a list of at least one shape");
    }
    for (uint32_t i = 0; i < value->count; i++) {
        PL_TRY(sc_read_solid(reader, key, &value->children[i], ((shape *)out)->solid));
    }
    return PLUMB_OK;
}
