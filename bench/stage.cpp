#include "stage.hpp"

#include <new>
#include <stdexcept>

namespace bench {
namespace {

void require(plumb_status status, const plumb_error &error)
{
    if (status != PLUMB_OK) {
        throw std::runtime_error(error.status == status ? error.message
                                                        : plumb_status_message(status));
    }
}

constexpr std::align_val_t alignment{64};

void *allocate(void *count, size_t bytes)
{
    ++*static_cast<long *>(count);
    return operator new(bytes, alignment, std::nothrow);
}

void release(void *, void *memory, size_t) { operator delete(memory, alignment); }

} // namespace

Stage::Stage(const Level &level, const Setup &setup)
    : clock_(setup.clock), times_host_(setup.times_host)
{
    plumb_error error{};
    plumb_engine_def engine_def;
    plumb_engine_def_init(&engine_def, sizeof engine_def);
    engine_def.threads = 1;
    plumb_engine *engine = nullptr;
    require(plumb_engine_create("jolt", &engine_def, &engine, &error), error);
    engine_.reset(engine);
    level.for_each_body([&](const plumb_engine_body_def &def) { add_body(def); });

    plumb_world_def world_def;
    plumb_world_def_init(&world_def, sizeof world_def);
    world_def.threads = setup.threads;
    world_def.simd = setup.simd;
    world_def.memory_context = &allocations_;
    world_def.allocate = allocate;
    world_def.release = release;
    world_def.host = &host();
    plumb_world *made = nullptr;
    require(plumb_world_create(&world_def, &made, &error), error);
    world_.reset(made);

    plumb_field_def field;
    plumb_field_def_init(&field, sizeof field);
    field.type = setup.field_type;
    field.position = setup.field_position;
    field.strength = gravity;
    plumb_field_id id;
    check(plumb_field_create(made, &field, &id));
}

void Stage::step(Cost &cost)
{
    double start = clock_();
    check(plumb_world_pre_step(world(), dt));
    double host_start = times_host_ ? clock_() : 0;
    check(plumb_engine_step(engine_.get(), dt));
    double in_host = times_host_ ? clock_() - host_start : 0;
    check(plumb_world_post_step(world()));
    cost.own += clock_() - start - in_host;
    cost.host += in_host;
}

plumb_world_info Stage::info() const
{
    plumb_world_info info{};
    info.size = sizeof info;
    check(plumb_world_read_info(world(), &info));
    return info;
}

plumb_body_id Stage::add_body(const plumb_engine_body_def &def)
{
    plumb_body_id body;
    plumb_error error{};
    require(plumb_engine_add_body(engine_.get(), &def, &body, &error), error);
    return body;
}

void Stage::check(plumb_status status) const { require(status, *plumb_world_last_error(world())); }

} // namespace bench
