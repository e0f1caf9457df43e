// The entry of the module that engine/find_jolt.cpp opens.
#include "jolt/engine.hpp"

plumb_status plumb_make_jolt_backend(const plumb_engine_def &def, plumb::Backend *&out_backend,
                                     plumb_error *error)
{
    if (!plumb::jolt::start_jolt()) {
        return PL_FAIL(error, PLUMB_ERROR_SYSTEM, "",
                       "Jolt's library was built with other settings than its headers");
    }
    out_backend = new plumb::jolt::Engine(def);
    return PLUMB_OK;
}
