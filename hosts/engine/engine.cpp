// plumb/engine.h: checks what the caller passes, once for all engines, and calls the backend.
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <string_view>
#include <thread>

#include "base/hash.h"
#include "engine/backend.hpp"

extern "C" {
#include "base/seal.h"
}

struct plumb_engine {
    std::unique_ptr<plumb::Backend> backend;
    std::array<char, 8> name{};
    uint32_t max_bodies = 0;
    std::map<uint32_t, uint32_t> motions; // by body
};

namespace {

constexpr uint32_t most_threads = 256;
constexpr uint32_t most_bodies = 1000000;

plumb_engine_def default_engine() { return {sizeof(plumb_engine_def), 0, 16384}; }

plumb_engine_body_def default_body()
{
    plumb_engine_body_def def{};
    def.size = sizeof def;
    def.motion = PLUMB_MOTION_STATIC;
    def.mass = 1;
    def.pose = pose_identity();
    def.friction = 0.5f;
    def.collision_mask = PLUMB_ALL_LAYERS;
    return def;
}

plumb_status find_backend(const char *name, plumb::MakeBackend *&out_make, plumb_error *error)
{
    if (std::strcmp(name, "bullet") == 0) {
        out_make = plumb::make_bullet_backend;
        return PLUMB_OK;
    }
    if (std::strcmp(name, "jolt") != 0) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "name",
                       "there is no host called \"%.40s\"; the hosts are jolt and bullet", name);
    }
    out_make = plumb::find_jolt_backend();
    return out_make ? PLUMB_OK
                    : PL_FAIL(error, PLUMB_ERROR_SYSTEM, "name",
                              "jolt is not in this build, or this CPU lacks AVX2; use bullet");
}

plumb_status check_body(const plumb_engine_body_def &def, plumb_error *error)
{
    PL_TRY(pl_check_count(error, "motion", def.motion, PLUMB_MOTION_STATIC, PLUMB_MOTION_DYNAMIC));
    if (def.motion == PLUMB_MOTION_DYNAMIC) {
        PL_TRY(pl_check_positive(error, "mass", def.mass, PL_HUGE));
        PL_TRY(pl_check_range(error, "mass", def.mass, 1 / PL_HUGE, PL_HUGE));
    }
    PL_TRY(pl_check_vector(error, "position", def.pose.position));
    PL_TRY(pl_check_rotation(error, "rotation", def.pose.rotation));
    PL_TRY(pl_check_vector(error, "velocity", def.velocity));
    PL_TRY(pl_check_vector(error, "spin", def.spin));
    PL_TRY(pl_check_range(error, "friction", def.friction, 0, PL_HUGE));
    PL_TRY(pl_check_range(error, "restitution", def.restitution, 0, 1));
    PL_TRY(pl_check_flag(error, "continuous", def.continuous));
    PL_TRY(pl_check_flag(error, "upright", def.upright));
    PL_TRY(pl_check_count(error, "layer", def.layer, 0, plumb::last_layer));
    return pl_check_count(error, "reserved", def.reserved, 0, 0);
}

// Raise the format with any change to what a backend writes.
constexpr pl_seal state_seal = {"plumb host", 1, 0, 0, 0};

uint64_t hash_of_bodies(const plumb_engine &engine)
{
    uint64_t hash = PL_HASH_START;
    for (auto [body, motion] : engine.motions) {
        hash = pl_hash_word(hash, uint64_t{body} << 32 | motion);
    }
    return hash;
}

plumb_status check_origin(const plumb_engine &engine, plumb::Reader &reader, plumb_error *error)
{
    auto name = reader.take<decltype(engine.name)>();
    if (name != engine.name) {
        return PL_FAIL(error, PLUMB_ERROR_STATE, "state",
                       "the state was saved on %.7s, but this host is %s", name.data(),
                       engine.name.data());
    }
    if (reader.take<uint64_t>() != hash_of_bodies(engine)) {
        return PL_FAIL(error, PLUMB_ERROR_STATE, "state",
                       "the state is of other bodies than this host has: add and remove them as "
                       "they were when it was saved");
    }
    return PLUMB_OK;
}

} // namespace

const char *plumb_engine_name(uint32_t index)
{
    bool has_jolt = plumb::find_jolt_backend() != nullptr;
    if (has_jolt && index == 0) {
        return "jolt";
    }
    return index == (has_jolt ? 1 : 0) ? "bullet" : nullptr;
}

plumb_status plumb_engine_def_init(plumb_engine_def *def, uint32_t size)
{
    plumb_engine_def defaults = default_engine();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_engine_create(const char *name, const plumb_engine_def *def,
                                 plumb_engine **out_engine, plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "out_engine", out_engine));
    *out_engine = nullptr;
    plumb_engine_def own = default_engine();
    PL_TRY(pl_struct_read(out_error, &own, sizeof own, def));
    PL_TRY(pl_check_count(out_error, "threads", own.threads, 0, most_threads));
    PL_TRY(pl_check_count(out_error, "max_bodies", own.max_bodies, 1, most_bodies));
    if (own.threads == 0) {
        own.threads = pl_max_u32(1, std::thread::hardware_concurrency());
    }
    plumb::MakeBackend *make = nullptr;
    name = name ? name : plumb_engine_name(0);
    PL_TRY(find_backend(name, make, out_error));

    return plumb::guarded(out_error, [&]() -> plumb_status {
        auto engine = std::make_unique<plumb_engine>();
        plumb::Backend *backend = nullptr;
        PL_TRY(make(own, backend, out_error));
        engine->backend.reset(backend);
        std::string_view(name).copy(engine->name.data(), engine->name.size() - 1);
        engine->max_bodies = own.max_bodies;
        *out_engine = engine.release();
        return PLUMB_OK;
    });
}

void plumb_engine_destroy(plumb_engine *engine) { delete engine; }

const plumb_host *plumb_engine_host(plumb_engine *engine)
{
    return engine ? engine->backend->host() : nullptr;
}

plumb_status plumb_engine_body_def_init(plumb_engine_body_def *def, uint32_t size)
{
    plumb_engine_body_def defaults = default_body();
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_engine_add_body(plumb_engine *engine, const plumb_engine_body_def *def,
                                   plumb_body_id *out_body, plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "out_body", out_body));
    *out_body = {};
    PL_TRY(pl_check_pointer(out_error, "engine", engine));
    plumb_engine_body_def own = default_body();
    PL_TRY(pl_struct_read(out_error, &own, sizeof own, def));
    PL_TRY(check_body(own, out_error));
    if (engine->motions.size() == engine->max_bodies) {
        return PL_FAIL(out_error, PLUMB_ERROR_LIMIT, "max_bodies",
                       "the engine already has %u bodies; raise max_bodies", engine->max_bodies);
    }
    own.pose.rotation = quat_normalize(own.pose.rotation);
    if (own.motion == PLUMB_MOTION_STATIC) {
        own.velocity = v3_zero();
    }
    if (own.motion == PLUMB_MOTION_STATIC || own.upright) {
        own.spin = v3_zero();
    }

    return plumb::guarded(out_error, [&]() -> plumb_status {
        std::vector<plumb::Part> parts;
        PL_TRY(plumb::prepare_parts(own, parts, out_error));
        // Its entry is made first, so that nothing can fail once the body is in.
        auto entry = decltype(engine->motions){{0, own.motion}}.extract(0);
        PL_TRY(engine->backend->add_body(own, parts, *out_body, out_error));
        entry.key() = out_body->bits;
        engine->motions.insert(std::move(entry));
        return PLUMB_OK;
    });
}

plumb_status plumb_engine_remove_body(plumb_engine *engine, plumb_body_id body)
{
    PL_TRY(pl_check_pointer(nullptr, "engine", engine));
    return plumb::guarded(nullptr, [&]() -> plumb_status {
        if (!engine->backend->remove_body(body)) {
            return PLUMB_ERROR_STALE_ID;
        }
        engine->motions.erase(body.bits);
        return PLUMB_OK;
    });
}

plumb_status plumb_engine_sort_bodies(plumb_engine *engine)
{
    PL_TRY(pl_check_pointer(nullptr, "engine", engine));
    return plumb::guarded(nullptr, [&]() -> plumb_status {
        engine->backend->sort_bodies();
        return PLUMB_OK;
    });
}

plumb_status plumb_engine_step(plumb_engine *engine, float dt)
{
    PL_TRY(pl_check_pointer(nullptr, "engine", engine));
    PL_TRY(pl_check_positive(nullptr, "dt", dt, PL_HUGE));
    return plumb::guarded(nullptr, [&] { return engine->backend->step(dt); });
}

plumb_status plumb_engine_save(plumb_engine *engine, void *out_state, size_t capacity,
                               size_t *out_size)
{
    if (!engine || !out_size || (!out_state && capacity > 0)) {
        return PLUMB_ERROR_NULL;
    }
    return plumb::guarded(nullptr, [&]() -> plumb_status {
        plumb::Writer writer(out_state, capacity, sizeof state_seal);
        writer.put(engine->name);
        writer.put(hash_of_bodies(*engine));
        engine->backend->save(writer);
        *out_size = writer.size();
        return pl_seal_if_whole(&state_seal, out_state, capacity, writer.size());
    });
}

plumb_status plumb_engine_restore(plumb_engine *engine, const void *state, size_t size,
                                  plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "engine", engine));
    PL_TRY(pl_check_seal(out_error, &state_seal, state, size));
    plumb::Reader reader(state, size);
    reader.take<pl_seal>();
    PL_TRY(check_origin(*engine, reader, out_error));
    return plumb::guarded(out_error, [&] { return engine->backend->restore(reader, out_error); });
}
