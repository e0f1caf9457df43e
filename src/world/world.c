/* Making and ending a world, and what concerns all of its subjects at once. */
#include "world/world.h"

#include "base/cpu.h"

static const plumb_world_def defaults = {.size = sizeof(plumb_world_def)};

plumb_status plumb_world_def_init(plumb_world_def *def, uint32_t size)
{
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

static plumb_status check_pair(plumb_error *error, const char *first, bool has_first,
                               const char *second, bool has_second)
{
    return has_first == has_second
               ? PLUMB_OK
               : PL_FAIL(error, PLUMB_ERROR_NULL, has_first ? second : first,
                         "%s and %s go together: set both, or neither", first, second);
}

static plumb_status check_def(plumb_error *error, const plumb_world_def *def)
{
    PL_TRY(pl_check_count(error, "threads", def->threads, 0, PLUMB_MAX_THREADS));
    PL_TRY(pl_check_count(error, "reserved", def->reserved, 0, 0));
    PL_TRY(pl_check_count(error, "simd", def->simd, PLUMB_SIMD_AUTO, PLUMB_SIMD_NEON));
    if (def->simd != PLUMB_SIMD_AUTO && !pl_cpu_runs(def->simd)) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "simd",
                       "this CPU lacks the instructions that simd asks for; auto always works");
    }
    PL_TRY(check_pair(error, "allocate", def->allocate, "release", def->release));
    return check_pair(error, "start_tasks", def->start_tasks, "wait_tasks", def->wait_tasks);
}

static const char *missing_function(const plumb_host *host)
{
#define RETURN_IF_MISSING(function)                                                                \
    if (!host->function) {                                                                         \
        return #function;                                                                          \
    }
    RETURN_IF_MISSING(read_states)
    RETURN_IF_MISSING(read_traits)
    RETURN_IF_MISSING(list_awake)
    RETURN_IF_MISSING(use_own_gravity)
    RETURN_IF_MISSING(accelerate)
    RETURN_IF_MISSING(set_velocity)
    RETURN_IF_MISSING(set_pose)
    RETURN_IF_MISSING(apply_impulse)
    RETURN_IF_MISSING(wake)
    RETURN_IF_MISSING(wake_within)
    RETURN_IF_MISSING(forget)
    RETURN_IF_MISSING(cast_ray)
    RETURN_IF_MISSING(cast_shape)
    RETURN_IF_MISSING(overlap)
    RETURN_IF_MISSING(gather)
#undef RETURN_IF_MISSING
    return NULL;
}

static uint32_t widest_simd(void)
{
    uint32_t simd = PLUMB_SIMD_NEON;
    while (!pl_cpu_runs(simd)) {
        simd--;
    }
    return simd;
}

static plumb_status make_context(plumb_error *error, const plumb_world_def *def,
                                 pl_context *context)
{
    context->simd = def->simd == PLUMB_SIMD_AUTO ? widest_simd() : def->simd;
    context->memory = def->allocate
                          ? (pl_memory){def->memory_context, def->allocate, def->release, 0}
                          : pl_memory_default();
    context->has_host = def->host != NULL;
    if (!context->has_host) {
        return PLUMB_OK;
    }
    PL_TRY(pl_struct_read(error, &context->host, sizeof context->host, def->host));
    PL_TRY(pl_check_count(error, "reserved", context->host.reserved, 0, 0));
    const char *missing = missing_function(&context->host);
    return missing ? PL_FAIL(error, PLUMB_ERROR_NULL, "host", "the host lacks %s", missing)
                   : PLUMB_OK;
}

plumb_status plumb_world_create(const plumb_world_def *def, plumb_world **out_world,
                                plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "out_world", out_world));
    *out_world = NULL;
    plumb_world_def whole = defaults;
    pl_context context = {0};
    PL_TRY(pl_struct_read(out_error, &whole, sizeof whole, def));
    PL_TRY(check_def(out_error, &whole));
    PL_TRY(make_context(out_error, &whole, &context));

    plumb_world *world = pl_allocate(&context.memory, sizeof *world);
    if (!world) {
        return pl_fail_memory(out_error);
    }
    world->context = context;
    pl_ropes_init(&world->ropes, &world->context, &world->gravity, &world->tasks);
    plumb_status status = pl_tasks_init(&world->tasks, &world->context.memory, &whole, out_error);
    if (status != PLUMB_OK) {
        plumb_world_destroy(world);
        return status;
    }
    *out_world = world;
    return PLUMB_OK;
}

void pl_world_set_own_gravity(const plumb_world *world, bool enabled)
{
    const plumb_host *host = &world->context.host;
    for (uint32_t i = 0; i < world->bodies.all.count; i++) {
        host->use_own_gravity(host->context, world->bodies.all.items[i].id, enabled);
    }
    const pl_character *character = NULL;
    for (uint32_t cursor = 0; (character = pl_pool_next(&world->characters.pool, &cursor));) {
        host->use_own_gravity(host->context, character->def.body, enabled);
    }
}

void pl_world_free_contents(plumb_world *world, pl_context *context)
{
    pl_ropes_free(&world->ropes);
    pl_pool_free(&world->cameras, &context->memory, sizeof(pl_camera));
    pl_characters_free(&world->characters, context);
    pl_bodies_free(&world->bodies, context);
    pl_gravity_free(&world->gravity, context);
    PL_FREE(&context->memory, world->events);
    PL_FREE(&context->memory, world->context.events);
}

void plumb_world_destroy(plumb_world *world)
{
    if (!world) {
        return;
    }
    pl_context *context = &world->context;
    pl_tasks_finish(&world->tasks);
    pl_world_set_own_gravity(world, true);
    pl_world_free_contents(world, context);
    pl_tubes_free(&world->tubes, &context->memory);
    pl_tasks_free(&world->tasks, &context->memory);
    pl_context_free(context);
    pl_memory memory = context->memory;
    pl_release(&memory, world, sizeof *world);
}

const plumb_error *plumb_world_last_error(const plumb_world *world)
{
    return world ? &world->context.error : NULL;
}

plumb_status plumb_world_shift_origin(plumb_world *world, const plumb_vec3 *offset)
{
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_check_pointer(&world->context.error, "offset", offset));
    PL_TRY(pl_check_vector(&world->context.error, "offset", *offset));
    pl_gravity_shift_origin(&world->gravity, *offset);
    pl_bodies_shift_origin(&world->bodies, *offset);
    pl_characters_shift_origin(&world->characters, *offset);
    pl_cameras_shift_origin(&world->cameras, *offset);
    pl_ropes_shift_origin(&world->ropes, *offset);
    return PLUMB_OK;
}

plumb_status plumb_world_read_info(const plumb_world *world, plumb_world_info *out_info)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    plumb_world_info info = {
        .threads = world->tasks.worker_count,
        .simd = world->context.simd,
        .ropes = world->ropes.pool.count,
        .steps = world->steps,
        .bytes = world->context.memory.bytes_held,
    };
    return pl_struct_write(out_info, &info, sizeof info);
}
