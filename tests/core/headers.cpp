// The public headers are C++ too, and their functions link from it.
#include <cstring>

#include "plumb/plumb.h"

int main()
{
    plumb_world_def def;
    plumb_world *world = nullptr;
    bool works = plumb_world_def_init(&def, sizeof def) == PLUMB_OK &&
                 plumb_world_create(&def, &world, nullptr) == PLUMB_OK;
    plumb_world_destroy(world);
    return works && std::strcmp(plumb_version(), PLUMB_VERSION) == 0 ? 0 : 1;
}
