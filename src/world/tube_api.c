#include "world/world.h"

/* With less to do than this, a worker takes longer to wake than it saves. */
#define VERTICES_PER_WORKER 16384u

plumb_status plumb_tube_def_init(plumb_tube_def *def, uint32_t size)
{
    plumb_tube_def defaults = pl_tube_defaults();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_tube_def_check(const plumb_tube_def *def, plumb_error *out_error)
{
    plumb_tube_def whole = pl_tube_defaults();
    PL_TRY(pl_struct_read(out_error, &whole, sizeof whole, def));
    return pl_tube_check_def(out_error, &whole);
}

static plumb_status plan_rope(plumb_world *world, plumb_tube *tube)
{
    plumb_error *error = &world->context.error;
    plumb_rope_def def = {.size = sizeof def};
    if (plumb_rope_get_def(world, tube->rope, &def) != PLUMB_OK) {
        return pl_fail_stale(error, "rope");
    }
    if (tube->points || tube->marks) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "points",
                       "a tube has a rope or points and marks, but not both");
    }
    PL_TRY(pl_check_range(error, "blend", tube->blend, 0, 1));
    tube->radius = tube->radius == 0 ? def.radius : tube->radius;
    return plumb_rope_read_points(world, tube->rope, tube->blend, NULL, 0, &tube->point_count);
}

static plumb_status plan_loft(plumb_world *world, const void *theirs, pl_loft *out_loft)
{
    plumb_error *error = &world->context.error;
    *out_loft = (pl_loft){.def = pl_tube_defaults()};
    plumb_tube *tube = &out_loft->tube;
    PL_TRY(pl_struct_read(error, tube, sizeof *tube, theirs));
    if (tube->def) {
        PL_TRY(pl_struct_read(error, &out_loft->def, sizeof out_loft->def, tube->def));
        PL_TRY(pl_tube_check_def(error, &out_loft->def));
    }
    PL_TRY(tube->rope.bits ? plan_rope(world, tube) : pl_tube_check_points(error, tube));
    PL_TRY(pl_check_range(error, "radius", tube->radius, 1e-4f, 10));
    if (tube->memory) {
        PL_TRY(pl_tube_check_memory(error, tube->memory));
    }
    pl_loft_measure(out_loft);
    return PLUMB_OK;
}

static plumb_status blame_tube(plumb_error *error, uint32_t index)
{
    plumb_error cause = *error;
    return PL_FAIL(error, cause.status, cause.field, "in tubes[%lu], %s", (unsigned long)index,
                   cause.message);
}

/* Checks every tube, and gives each its range. */
static plumb_status plan_lofts(plumb_world *world, const plumb_tube *tubes, uint32_t count,
                               plumb_tube_mesh *mesh)
{
    plumb_error *error = &world->context.error;
    if (!PL_RESERVE(&world->context.memory, world->tubes.lofts, count)) {
        return pl_fail_memory(error);
    }
    world->tubes.lofts.count = count;
    mesh->vertex_count = mesh->index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        pl_loft *loft = &world->tubes.lofts.items[i];
        /* An older caller's tubes are shorter than ours, and so closer together. */
        if (plan_loft(world, (const char *)tubes + (size_t)i * tubes->size, loft) != PLUMB_OK) {
            return blame_tube(error, i);
        }
        /* There are more indices than vertices, in any tube that could matter here. */
        if (loft->range.index_count > UINT32_MAX / 2 - mesh->index_count) {
            return PL_FAIL(error, PLUMB_ERROR_LIMIT, "tubes",
                           "these tubes take over 2^31 indices: share them among several meshes");
        }
        loft->range.first_vertex = mesh->vertex_count;
        loft->range.first_index = mesh->index_count;
        mesh->vertex_count += loft->range.vertex_count;
        mesh->index_count += loft->range.index_count;
    }
    return PLUMB_OK;
}

static plumb_status check_room(plumb_error *error, const char *field, const void *buffer,
                               uint32_t capacity, uint32_t count)
{
    return !buffer || count <= capacity
               ? PLUMB_OK
               : PL_FAIL(error, PLUMB_ERROR_LIMIT, field,
                         "%s is %lu, but these tubes take %lu: count them first, with null buffers",
                         field, (unsigned long)capacity, (unsigned long)count);
}

typedef struct meshing {
    const plumb_world *world;
    const plumb_tube_mesh *mesh;
} meshing;

static void mesh_tube(void *context, uint32_t index, uint32_t worker)
{
    const plumb_world *world = ((const meshing *)context)->world;
    const plumb_tube_mesh *mesh = ((const meshing *)context)->mesh;
    pl_loft loft = world->tubes.lofts.items[index];
    if (mesh->indices) {
        pl_loft_write_indices(&loft, mesh->indices + loft.range.first_index);
    }
    if (!mesh->vertices) {
        return;
    }
    pl_loft_room room = pl_tubes_room(&world->tubes, worker);
    plumb_tube *tube = &loft.tube;
    if (tube->rope.bits) {
        plumb_rope_read_line(world, tube->rope, tube->blend, room.points, room.marks,
                             tube->point_count, &tube->point_count);
        tube->points = room.points;
        tube->marks = room.marks;
    }
    pl_loft_write_vertices(&loft, &room, world->context.simd,
                           mesh->vertices + loft.range.first_vertex);
}

static plumb_status mesh_tubes(plumb_world *world, const plumb_tube_mesh *mesh)
{
    pl_tasks alone = {.worker_count = 1};
    pl_tasks *tasks = world->phase == PL_ROPES_IN_FLIGHT ? &alone : &world->tasks;
    uint32_t count = world->tubes.lofts.count;
    uint32_t workers = pl_min_u32(pl_min_u32(tasks->worker_count, count),
                                  1 + mesh->vertex_count / VERTICES_PER_WORKER);
    if (mesh->vertices && !pl_tubes_reserve(&world->tubes, &world->context.memory, workers)) {
        return pl_fail_memory(&world->context.error);
    }
    meshing work = {world, mesh};
    pl_tasks_begin(tasks, mesh_tube, &work, count, workers - 1);
    pl_tasks_finish(tasks);
    return PLUMB_OK;
}

plumb_status plumb_tubes_build(plumb_world *world, const plumb_tube *tubes, uint32_t count,
                               plumb_tube_mesh *mesh)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    plumb_error *error = &world->context.error;
    PL_TRY(pl_check_pointer(error, "mesh", mesh));
    if (count > 0) {
        PL_TRY(pl_check_pointer(error, "tubes", tubes));
    }
    plumb_tube_mesh whole = {0};
    PL_TRY(pl_struct_read(error, &whole, sizeof whole, mesh));
    PL_TRY(plan_lofts(world, tubes, count, &whole));
    PL_TRY(check_room(error, "vertex_capacity", whole.vertices, whole.vertex_capacity,
                      whole.vertex_count));
    PL_TRY(check_room(error, "index_capacity", whole.indices, whole.index_capacity,
                      whole.index_count));
    if (count > 0 && (whole.vertices || whole.indices)) {
        PL_TRY(mesh_tubes(world, &whole));
    }
    for (uint32_t i = 0; whole.ranges && i < count; i++) {
        whole.ranges[i] = world->tubes.lofts.items[i].range;
    }
    return pl_struct_write(mesh, &whole, sizeof whole);
}

plumb_status plumb_tube_normal_map(uint32_t side, uint8_t *out_pixels)
{
    PL_TRY(pl_check_pointer(NULL, "out_pixels", out_pixels));
    PL_TRY(pl_check_count(NULL, "side", side, 4, PLUMB_MAX_NORMAL_MAP_SIDE));
    pl_fibres_draw(side, out_pixels);
    return PLUMB_OK;
}
