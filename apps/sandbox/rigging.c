#include "sandbox/rigging.h"

#include "base/check.h"
#include "base/vec.h"
#include "plumb/rope.h"

/* A rope narrower than this share of the picture's height is drawn smooth, with few faces. */
#define LEAST_GROOVED_WIDTH 0.005f
#define SMOOTH_SIDES 6

void rigging_free(rigging *ropes)
{
    buffer_free(&ropes->memories);
    buffer_free(&ropes->tubes);
    buffer_free(&ropes->defs);
    buffer_free(&ropes->looks);
    buffer_free(&ropes->ranges);
    buffer_free(&ropes->vertices);
    buffer_free(&ropes->indices);
}

static void *refill(buffer *array, size_t item_size, uint32_t count)
{
    array->count = 0;
    return buffer_extend(array, item_size, count);
}

plumb_status rigging_begin(rigging *ropes, const plumb_scene *scene, plumb_error *error)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    for (uint32_t i = ropes->memories.count; i < contents->rope_count; i++) {
        plumb_tube_memory *added = buffer_extend(&ropes->memories, sizeof *added, 1);
        if (!added) {
            return pl_fail_memory(error);
        }
        uint32_t parent = contents->ropes[i].parent;
        *added = parent < i ? ((plumb_tube_memory *)ropes->memories.items)[parent]
                            : (plumb_tube_memory){0};
    }
    ropes->tubes.count = ropes->looks.count = 0;
    /* The tubes point at these, so they must not move. */
    return refill(&ropes->defs, sizeof(plumb_tube_def), contents->rope_count)
               ? PLUMB_OK
               : pl_fail_memory(error);
}

void rigging_add(rigging *ropes, const plumb_scene *scene, uint32_t index, const render_view *view,
                 float blend, plumb_vec3 color, float glow)
{
    const plumb_scene_rope *rope = &plumb_scene_read(scene)->ropes[index];
    plumb_rope_def def = {.size = sizeof def};
    plumb_rope_info info = {.size = sizeof info};
    if (plumb_rope_get_def(plumb_scene_world(scene), rope->id, &def) ||
        plumb_rope_read_info(plumb_scene_world(scene), rope->id, &info)) {
        return;
    }
    plumb_tube_def *style = (plumb_tube_def *)ropes->defs.items + index;
    *style = rope->tube;
    float range = v3_distance(view->eye.position, bounds_nearest(info.bounds, view->eye.position));
    if (def.radius < LEAST_GROOVED_WIDTH * range * tanf(view->field_of_view / 2)) {
        style->sides = pl_min_u32(style->sides, SMOOTH_SIDES);
        style->subdivisions = (style->subdivisions + 2) / 3;
        style->strands = 0;
    }
    plumb_tube tube = {.size = sizeof tube,
                       .rope = rope->id,
                       .blend = blend,
                       .def = style,
                       .memory = (plumb_tube_memory *)ropes->memories.items + index};
    render_rope look = {color, def.radius, rope->tube.indent > 0 ? (float)rope->tube.strands : 0,
                        glow};
    buffer_append(&ropes->tubes, &tube, sizeof tube, 1);
    buffer_append(&ropes->looks, &look, sizeof look, 1);
}

static plumb_status build(const rigging *ropes, plumb_world *world, plumb_tube_mesh *built,
                          plumb_error *error)
{
    plumb_status status = plumb_tubes_build(world, ropes->tubes.items, ropes->tubes.count, built);
    return status == PLUMB_OK ? status
                              : PL_FAIL(error, status, "", "cannot draw the ropes: %s",
                                        plumb_world_last_error(world)->message);
}

plumb_status rigging_finish(rigging *ropes, const plumb_scene *scene, renderer *painter,
                            plumb_error *error)
{
    plumb_tube_mesh built = {.size = sizeof built};
    PL_TRY(build(ropes, plumb_scene_world(scene), &built, error));
    built.vertex_capacity = built.vertex_count;
    built.index_capacity = built.index_count;
    built.vertices = refill(&ropes->vertices, sizeof *built.vertices, built.vertex_count);
    built.indices = refill(&ropes->indices, sizeof *built.indices, built.index_count);
    built.ranges = refill(&ropes->ranges, sizeof *built.ranges, ropes->tubes.count);
    if (!built.vertices || !built.indices || !built.ranges || ropes->tubes.failed ||
        ropes->looks.failed) {
        return pl_fail_memory(error);
    }
    PL_TRY(build(ropes, plumb_scene_world(scene), &built, error));
    renderer_set_ropes(painter, &built, ropes->looks.items, ropes->tubes.count);
    return PLUMB_OK;
}
