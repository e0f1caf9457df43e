/* The step, as a list of stages, and the events that it leaves. */
#include <string.h>

#include "world/climbing.h"

void pl_describe_phase(plumb_world *world)
{
    static const char *const awaited[] = {
        [PL_BETWEEN_STEPS] = "no step has started: call plumb_world_pre_step first",
        [PL_HOST_STEPPING] = "a step has started: call plumb_world_post_step first",
        [PL_ROPES_IN_FLIGHT] = "the ropes are at work: call plumb_world_post_step_finish first",
    };
    pl_describe(&world->context.error, PLUMB_ERROR_ORDER, "", "%s", awaited[world->phase]);
}

plumb_status plumb_world_pre_step(plumb_world *world, float dt)
{
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_check_range(&world->context.error, "dt", dt, 1e-5f, 10));
    world->dt = dt;
    world->phase = PL_HOST_STEPPING;

    pl_read_awake(&world->context);
    pl_gravity_follow_bodies(&world->gravity, &world->context);
    pl_bodies_wake_for_fields(&world->bodies, &world->context, &world->gravity);
    pl_bodies_apply_gravity(&world->bodies, &world->context, &world->gravity, dt);
    pl_surroundings around = pl_surroundings_in(world);
    pl_climbers_feel_ropes(world);
    pl_characters_move(&world->characters, &world->context, &around, dt);
    pl_climbers_work_ropes(world);
    pl_falling falling = {&world->gravity, &world->bodies, &world->characters.by_body};
    pl_ropes_hold_bodies(&world->ropes, &falling, dt);
    return PLUMB_OK;
}

static void begin_post_step(plumb_world *world, bool is_split)
{
    world->phase = PL_ROPES_IN_FLIGHT;
    pl_read_awake(&world->context);
    pl_gravity_follow_bodies(&world->gravity, &world->context);
    pl_bodies_read_results(&world->bodies, &world->context, world->dt);
    pl_characters_read_results(&world->characters, &world->context);
    pl_ropes_begin(&world->ropes, world->dt, is_split);
}

plumb_status plumb_world_post_step_begin(plumb_world *world)
{
    PL_TRY(pl_check_phase(world, PL_HOST_STEPPING));
    begin_post_step(world, true);
    return PLUMB_OK;
}

static void publish_events(plumb_world *world)
{
    pl_events spent = world->events;
    world->events = world->context.events;
    world->context.events = spent;
    world->context.events.count = 0;
}

plumb_status plumb_world_post_step_finish(plumb_world *world)
{
    PL_TRY(pl_check_phase(world, PL_ROPES_IN_FLIGHT));
    pl_ropes_finish(&world->ropes);
    publish_events(world);
    world->steps++;
    world->phase = PL_BETWEEN_STEPS;

    bool ran_out_of_memory = world->context.ran_out_of_memory;
    world->context.ran_out_of_memory = false;
    return ran_out_of_memory ? pl_fail_memory(&world->context.error) : PLUMB_OK;
}

plumb_status plumb_world_post_step(plumb_world *world)
{
    PL_TRY(pl_check_phase(world, PL_HOST_STEPPING));
    begin_post_step(world, false);
    return plumb_world_post_step_finish(world);
}

plumb_status plumb_world_read_events(const plumb_world *world, plumb_event *out_events,
                                     uint32_t capacity, uint32_t *out_total)
{
    if (!world || !out_total || (!out_events && capacity > 0)) {
        return PLUMB_ERROR_NULL;
    }
    *out_total = world->events.count;
    uint32_t count = pl_min_u32(capacity, world->events.count);
    if (count > 0) {
        memcpy(out_events, world->events.items, count * sizeof *out_events);
    }
    return PLUMB_OK;
}
