#include "engine_subject.h"

static void *create(const char *name, uint32_t threads)
{
    plumb_engine_def def;
    assert_ok(plumb_engine_def_init(&def, sizeof def));
    def.threads = threads;
    def.max_bodies = 1024;
    plumb_engine *engine = NULL;
    assert_ok(plumb_engine_create(name, &def, &engine, NULL));
    return engine;
}

static plumb_body_id add_body(void *engine, const plumb_engine_body_def *def)
{
    plumb_body_id body;
    plumb_error error;
    if (plumb_engine_add_body(engine, def, &body, &error) != PLUMB_OK) {
        fail_msg("%s", error.message);
    }
    return body;
}

static void destroy(void *engine) { plumb_engine_destroy(engine); }
static const plumb_host *host(void *engine) { return plumb_engine_host(engine); }
static void take_out(void *engine, plumb_body_id body)
{
    assert_ok(plumb_engine_remove_body(engine, body));
}
static void step(void *engine, float dt) { assert_ok(plumb_engine_step(engine, dt)); }

host_subject engine_subject(const char *name)
{
    return (host_subject){name, create, destroy, host, add_body, take_out, step};
}
