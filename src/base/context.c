#include "base/context.h"

void pl_context_free(pl_context *context)
{
    PL_FREE(&context->memory, context->events);
    PL_FREE(&context->memory, context->awake);
    PL_FREE(&context->memory, context->awake_states);
}

void pl_raise(pl_context *context, const plumb_event *event)
{
    pl_had_room(context, PL_PUSH(&context->memory, context->events, *event));
}

void pl_read_awake(pl_context *context)
{
    if (!context->has_host) {
        return;
    }
    const plumb_host *host = &context->host;
    uint32_t room = context->awake.capacity;
    uint32_t count = host->list_awake(host->context, context->awake.items, room);
    if (!pl_had_room(context, PL_RESERVE(&context->memory, context->awake, count) &&
                                  PL_RESERVE(&context->memory, context->awake_states, count))) {
        count = pl_min_u32(room, context->awake_states.capacity);
    } else if (count > room) {
        host->list_awake(host->context, context->awake.items, count);
    }
    host->read_states(host->context, context->awake.items, count, context->awake_states.items);
    context->awake.count = context->awake_states.count = count;
}

plumb_body_state pl_body_state(const pl_context *context, plumb_body_id body)
{
    plumb_body_state state;
    context->host.read_states(context->host.context, &body, 1, &state);
    return state;
}

plumb_body_traits pl_body_traits(const pl_context *context, plumb_body_id body)
{
    plumb_body_traits traits;
    context->host.read_traits(context->host.context, &body, 1, &traits);
    return traits;
}

plumb_status pl_check_body(pl_context *context, const char *field, plumb_body_id body)
{
    if (!context->has_host) {
        return PL_FAIL(&context->error, PLUMB_ERROR_NO_HOST, field,
                       "%s needs a host: set `host` in the world's def", field);
    }
    if (pl_body_state(context, body).motion == PLUMB_MOTION_MISSING) {
        return PL_FAIL(&context->error, PLUMB_ERROR_STALE_ID, field,
                       "%s is null, or is not a body in the host", field);
    }
    return PLUMB_OK;
}
