#include "sandbox/models.h"

#include <stdlib.h>
#include <string.h>

#include "base/check.h"
#include "base/vec.h"

#define TILE 1.0f
#define CRATE_FRAME 0.11f /* a share of its shortest edge */

static const float part_shades[4] = {0, 0.4f, 0.15f, 0.5f};

static bool is_one(const plumb_scene_body *body, uint32_t shape_type)
{
    return body->part_count == 1 && body->parts->kind == PLUMB_PART_SHAPE &&
           body->parts->shape.type == shape_type;
}

bool body_is_round(const plumb_scene_body *body)
{
    return body->hollow || is_one(body, PLUMB_SHAPE_SPHERE);
}

static float shortest(plumb_vec3 size) { return -v3_largest(v3_neg(size)); }

static bool is_crate(const plumb_scene_body *body)
{
    return body->motion == PLUMB_MOTION_DYNAMIC && is_one(body, PLUMB_SHAPE_BOX) &&
           v3_largest(body->parts->shape.size) <= 3 * shortest(body->parts->shape.size);
}

static bool same_bytes(const void *a, const void *b, size_t bytes)
{
    return a == b || bytes == 0 || memcmp(a, b, bytes) == 0;
}

static bool same_part(const plumb_part *a, const plumb_part *b)
{
    return same_bytes(a, b, offsetof(plumb_part, points)) &&
           same_bytes(a->points, b->points, a->point_count * sizeof *a->points) &&
           same_bytes(a->triangles, b->triangles, 3 * sizeof *a->triangles * a->triangle_count);
}

bool bodies_look_alike(const plumb_scene_body *a, const plumb_scene_body *b)
{
    bool alike = a->part_count == b->part_count && a->motion == b->motion &&
                 a->hollow == b->hollow &&
                 same_bytes(a->looks, b->looks, a->part_count * sizeof *a->looks);
    for (uint32_t i = 0; alike && i < a->part_count; i++) {
        alike = same_part(&a->parts[i], &b->parts[i]);
    }
    return alike;
}

static render_finish finish_of(const plumb_scene_body *body, uint32_t part)
{
    static const render_finish finishes[] = {
        [PLUMB_FINISH_AUTO] = FINISH_TILES,  [PLUMB_FINISH_TILES] = FINISH_TILES,
        [PLUMB_FINISH_PLAIN] = FINISH_PLAIN, [PLUMB_FINISH_PLANKS] = FINISH_PLANKS,
        [PLUMB_FINISH_WOOD] = FINISH_WOOD,   [PLUMB_FINISH_METAL] = FINISH_METAL,
        [PLUMB_FINISH_STONE] = FINISH_STONE, [PLUMB_FINISH_GRASS] = FINISH_GRASS,
        [PLUMB_FINISH_WATER] = FINISH_WATER, [PLUMB_FINISH_CRATE] = FINISH_CRATE,
        [PLUMB_FINISH_CLOTH] = FINISH_CLOTH};
    uint32_t finish = body->looks[part].finish;
    return finish == PLUMB_FINISH_AUTO && is_crate(body) ? FINISH_CRATE : finishes[finish];
}

static float tile_of(const plumb_scene_body *body, uint32_t part)
{
    const plumb_part *own = &body->parts[part];
    bool is_box = own->kind == PLUMB_PART_SHAPE && own->shape.type == PLUMB_SHAPE_BOX;
    switch (finish_of(body, part)) {
    case FINISH_CRATE:
        return CRATE_FRAME * (is_box ? shortest(own->shape.size) : 1);
    case FINISH_TILES:
        /* A loose body gets a few tiles however small it is, so that its spin shows. */
        return body->motion == PLUMB_MOTION_DYNAMIC ? TILE / 2 : TILE;
    default:
        return RENDER_NATURAL_TILE;
    }
}

/* A body's meshes as they are built. */
typedef struct workshop {
    const plumb_scene_body *body;
    mesh *meshes;     /* for each part; all but the first of each look's stay empty */
    uint32_t *firsts; /* for each part, the first that looks as it does */
} workshop;

static plumb_bounds bounds_of_points(const plumb_vec3 *points, uint32_t count, plumb_pose pose)
{
    plumb_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        bounds = bounds_include(bounds, pose_apply(pose, points[i]));
    }
    return bounds;
}

/* A host numbers parts in its own way, so a hull is known by where it is. */
static uint32_t find_hull(const plumb_scene_body *body, plumb_bounds bounds)
{
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < body->part_count; i++) {
        const plumb_part *part = &body->parts[i];
        if (part->kind == PLUMB_PART_HULL) {
            plumb_bounds own = bounds_of_points(part->points, part->point_count, part->pose);
            float gap = v3_distance(own.min, bounds.min) + v3_distance(own.max, bounds.max);
            nearest = gap < least ? i : nearest;
            least = pl_min(gap, least);
        }
    }
    return nearest;
}

static void take_hull(void *context, uint32_t host_part, const plumb_vec3 *corners, uint32_t count)
{
    (void)host_part;
    const workshop *shop = context;
    uint32_t part = find_hull(shop->body, bounds_of_points(corners, 3 * count, pose_identity()));
    mesh_add_triangles(&shop->meshes[shop->firsts[part]], corners, 3 * count, NULL, count,
                       pose_identity(), tile_of(shop->body, part));
}

static void skip_body(void *context, uint32_t request, plumb_body_id body)
{
    (void)context, (void)request, (void)body;
}

static void skip_shape(void *context, uint32_t part, const plumb_shape *shape,
                       const plumb_pose *pose)
{
    (void)context, (void)part, (void)shape, (void)pose;
}

static void skip_triangles(void *context, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    (void)context, (void)part, (void)corners, (void)count;
}

/* A scene gives only a hull's points. The host has its faces. */
static void add_hulls(workshop *shop, const plumb_host *host)
{
    plumb_body_traits traits;
    host->read_traits(host->context, &shop->body->id, 1, &traits);
    plumb_gather_request request = {bounds_grow(traits.bounds, 1), PLUMB_ALL_LAYERS,
                                    shop->body->id};
    plumb_gather_sink sink = {shop, skip_body, skip_shape, take_hull, skip_triangles};
    host->gather(host->context, &request, 1, &sink);
}

static void build_parts(workshop *shop, const plumb_host *host)
{
    const plumb_scene_body *body = shop->body;
    bool has_hulls = false;
    uint32_t kinds = 0;
    for (uint32_t i = 0; i < body->part_count; i++) {
        const plumb_part *part = &body->parts[i];
        const plumb_scene_look *look = &body->looks[i];
        while (!same_bytes(&body->looks[shop->firsts[i]], look, sizeof *look)) {
            shop->firsts[i]++;
        }
        mesh *built = &shop->meshes[shop->firsts[i]];
        uint32_t first = built->vertices.count;
        if (body->hollow) {
            mesh_add_hollow_sphere(built, v3_length(part->points[0]), part->pose, tile_of(body, i));
        } else if (part->kind == PLUMB_PART_MESH) {
            mesh_add_triangles(built, part->points, part->point_count, part->triangles,
                               part->triangle_count, part->pose, tile_of(body, i));
        } else if (part->kind == PLUMB_PART_HULL) {
            has_hulls = true;
        } else {
            mesh_add_shape(built, &part->shape, part->pose, tile_of(body, i));
        }
        /* Left to us, unlike parts get unlike shades, which tells a step from the next. */
        kinds += i > 0 && !same_bytes(&part->shape, &part[-1].shape, sizeof part->shape);
        if (look->finish == PLUMB_FINISH_AUTO && !look->color.given) {
            mesh_shade(built, first, part_shades[kinds % 4]);
        }
    }
    if (has_hulls) {
        add_hulls(shop, host);
    }
}

static plumb_status keep_pieces(renderer *painter, const workshop *shop, buffer *pieces,
                                plumb_error *error)
{
    const plumb_scene_body *body = shop->body;
    for (uint32_t first = 0; first < body->part_count; first++) {
        if (shop->firsts[first] != first) {
            continue;
        }
        /* A shell's shadow would put all that is in it in the dark. */
        render_style style = {.finish = finish_of(body, first), .casts_shadow = !body->hollow};
        for (uint32_t i = first; i < body->part_count && !body->hollow; i++) {
            style.two_sided |= shop->firsts[i] == first && body->parts[i].kind == PLUMB_PART_MESH;
        }
        model_piece piece = {.part = first};
        PL_TRY(renderer_add_model(painter, &shop->meshes[first], style, &piece.model, error));
        buffer_append(pieces, &piece, sizeof piece, 1);
    }
    return pieces->failed ? pl_fail_memory(error) : PLUMB_OK;
}

plumb_status model_body(renderer *painter, const plumb_host *host, const plumb_scene_body *body,
                        buffer *pieces, plumb_error *error)
{
    workshop shop = {body, calloc(body->part_count, sizeof *shop.meshes),
                     calloc(body->part_count, sizeof *shop.firsts)};
    plumb_status status = shop.meshes && shop.firsts ? PLUMB_OK : pl_fail_memory(error);
    if (status == PLUMB_OK) {
        build_parts(&shop, host);
        status = keep_pieces(painter, &shop, pieces, error);
        for (uint32_t i = 0; i < body->part_count; i++) {
            mesh_free(&shop.meshes[i]);
        }
    }
    free(shop.firsts);
    free(shop.meshes);
    return status;
}

/* Takes the mesh, and frees it. */
static plumb_status keep_plain(renderer *painter, mesh *built, bool casts_shadow,
                               uint32_t *out_model, plumb_error *error)
{
    render_style style = {FINISH_PLAIN, .casts_shadow = casts_shadow};
    plumb_status status = renderer_add_model(painter, built, style, out_model, error);
    mesh_free(built);
    return status;
}

plumb_status model_glove(renderer *painter, uint32_t *out_model, plumb_error *error)
{
    const plumb_shape palm = {PLUMB_SHAPE_SPHERE, .radius = 0.055f};
    const plumb_shape finger = {PLUMB_SHAPE_CAPSULE, .radius = 0.018f, .length = 0.05f};
    mesh built = {0};
    mesh_add_shape(&built, &palm, pose_identity(), RENDER_NATURAL_TILE);
    for (int i = 0; i < 4; i++) {
        plumb_pose place = pose_of(v3(0.03f * ((float)i - 1.5f), 0.005f, 0.036f), quat_identity());
        mesh_add_shape(&built, &finger, place, RENDER_NATURAL_TILE);
    }
    return keep_plain(painter, &built, true, out_model, error);
}

plumb_status model_arrow(renderer *painter, uint32_t *out_model, plumb_error *error)
{
    mesh built = {0};
    mesh_add_arrow(&built);
    return keep_plain(painter, &built, false, out_model, error);
}
