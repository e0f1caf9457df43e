// plumb/jolt.h.
#include "jolt/adapter.hpp"

#include <Jolt/RegisterTypes.h>

struct plumb_jolt : plumb::jolt::Adapter {
    using Adapter::Adapter;
};

plumb_status plumb_jolt_def_init(plumb_jolt_def *def, uint32_t size)
{
    plumb_jolt_def defaults{};
    defaults.size = sizeof defaults;
    return pl_struct_init(def, size, &defaults, sizeof defaults);
}

plumb_status plumb_jolt_create(const plumb_jolt_def *def, plumb_jolt **out_adapter,
                               plumb_error *out_error)
{
    PL_TRY(pl_check_pointer(out_error, "out_adapter", out_adapter));
    *out_adapter = nullptr;
    plumb_jolt_def own{};
    PL_TRY(pl_struct_read(out_error, &own, sizeof own, def));
    PL_TRY(pl_check_count(out_error, "reserved", own.reserved, 0, 0));
    PL_TRY(pl_check_pointer(out_error, "system", own.system));
    if (!JPH::VerifyJoltVersionID()) {
        return PL_FAIL(out_error, PLUMB_ERROR_SYSTEM, "",
                       "the adapter was compiled for another version or other settings of Jolt");
    }
    if (own.system->GetMaxBodies() == 0) {
        return PL_FAIL(out_error, PLUMB_ERROR_ORDER, "system", "call the system's Init first");
    }
    return plumb::guarded(out_error, [&] {
        *out_adapter = new plumb_jolt(own);
        return PLUMB_OK;
    });
}

void plumb_jolt_destroy(plumb_jolt *adapter) { delete adapter; }

const plumb_host *plumb_jolt_host(plumb_jolt *adapter)
{
    return adapter ? adapter->host() : nullptr;
}

plumb_body_id plumb_jolt_body_id(uint32_t jolt_id)
{
    return plumb::jolt::from_jolt(JPH::BodyID(jolt_id));
}

uint32_t plumb_jolt_native_id(plumb_body_id body)
{
    return plumb::jolt::to_jolt(body).GetIndexAndSequenceNumber();
}
