// plumb/bullet.h.
#include "bullet/adapter.hpp"

struct plumb_bullet : plumb::bullet::Adapter {
    using Adapter::Adapter;
};

plumb_status plumb_bullet_def_init(plumb_bullet_def *def, uint32_t size)
{
    plumb_bullet_def defaults{};
    defaults.size = sizeof defaults;
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_bullet_create(const plumb_bullet_def *def, plumb_bullet **out_adapter,
                                 plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "out_adapter", out_adapter));
    *out_adapter = nullptr;
    plumb_bullet_def own{};
    PL_TRY(pl_struct_read(out_error, &own, sizeof own, def));
    PL_TRY(pl_check_count(out_error, "reserved", own.reserved, 0, 0));
    PL_TRY(pl_check_pointer(out_error, "world", own.world));
    return plumb::guarded(out_error, [&] {
        *out_adapter = new plumb_bullet(own);
        return PLUMB_OK;
    });
}

void plumb_bullet_destroy(plumb_bullet *adapter) { delete adapter; }

const plumb_host *plumb_bullet_host(plumb_bullet *adapter)
{
    return adapter ? adapter->host() : nullptr;
}

plumb_body_id plumb_bullet_body_id(plumb_bullet *adapter, plumb_bullet_object *object)
{
    try {
        return adapter ? adapter->table().id_of(object) : plumb_body_id{};
    } catch (const std::bad_alloc &) {
        return {};
    }
}

plumb_bullet_object *plumb_bullet_object_of(plumb_bullet *adapter, plumb_body_id body)
{
    return adapter ? adapter->table().object_of(body) : nullptr;
}

plumb_status plumb_bullet_set_frame(plumb_bullet *adapter, plumb_body_id body,
                                    const plumb_pose *frame)
{
    PL_TRY(pl_check_pointer(nullptr, "adapter", adapter));
    PL_TRY(pl_check_pointer(nullptr, "frame", frame));
    PL_TRY(pl_check_vector(nullptr, "frame", frame->position));
    PL_TRY(pl_check_rotation(nullptr, "frame", frame->rotation));
    plumb::bullet::Record *record = adapter->table().find(body);
    if (!record) {
        return PLUMB_ERROR_STALE_ID;
    }
    record->frame = plumb::bullet::to_bullet(*frame);
    return PLUMB_OK;
}
