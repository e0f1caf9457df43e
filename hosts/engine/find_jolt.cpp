// Jolt is compiled for AVX2, down to the constructors that run when it is loaded. So its backend is
// a module, which is opened only on a CPU that can run it.
#include "engine/backend.hpp"

#ifdef PL_JOLT_MODULE

#include <dlfcn.h>

namespace plumb {
namespace {

bool cpu_runs_jolt()
{
#ifdef PL_JOLT_NEEDS_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#else
    return true;
#endif
}

MakeBackend *open_module()
{
    // First wherever the program's libraries are, and then where it was built.
    for (const char *path : {PL_JOLT_MODULE, PL_JOLT_MODULE_FOLDER "/" PL_JOLT_MODULE}) {
        if (void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
            return reinterpret_cast<MakeBackend *>(dlsym(module, "plumb_make_jolt_backend"));
        }
    }
    return nullptr;
}

} // namespace

MakeBackend *find_jolt_backend()
{
    static MakeBackend *const found = cpu_runs_jolt() ? open_module() : nullptr;
    return found;
}

} // namespace plumb

#else

plumb::MakeBackend *plumb::find_jolt_backend() { return nullptr; }

#endif
