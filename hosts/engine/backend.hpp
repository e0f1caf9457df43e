// What plumb/engine.h needs from each engine, and the settings that make the engines behave alike.
#ifndef PL_HOSTS_BACKEND_HPP
#define PL_HOSTS_BACKEND_HPP

#include <vector>

#include "engine/stream.hpp"
#include "plumb/engine.h"

namespace plumb {

constexpr float penetration_slop = 0.001f;
constexpr float sleep_speed =
    0.03f; // a body sleeps once no point of it has gone faster, on average,
constexpr float sleep_delay = 0.5f; // for this long
constexpr float least_bounce_speed = 1;

// A checked part. Its points lie near its own origin, and its triangles all have an area.
struct Part {
    uint32_t kind;
    plumb_pose pose;
    plumb_shape shape;
    std::vector<plumb_vec3> points;
    std::vector<uint32_t> triangles;
};

// Rounding a moving box or cylinder a little keeps its contacts off the engines' slow paths for
// shapes that overlap. Other bodies stay sharp, so that a step's edge is where it is drawn.
inline float edge_radius(const plumb_shape &shape, uint32_t motion)
{
    float thickness = shape.type == PLUMB_SHAPE_BOX ? -v3_largest(v3_neg(shape.size))
                                                    : pl_min(2 * shape.radius, shape.length);
    return motion == PLUMB_MOTION_DYNAMIC ? pl_min(0.01f, 0.05f * thickness) : 0;
}

// A flat face meets a sphere at one point, and with nothing to slow it would rock there for ever.
// Real ground gives a little, so they touch over a patch: as much of the sphere as lies within 5
// mm.
inline float patch_radius(float sphere_radius) { return sqrtf(2 * sphere_radius * 0.005f); }

// Everything that it is given has been checked.
class Backend {
public:
    Backend() = default;
    Backend(const Backend &) = delete;
    Backend &operator=(const Backend &) = delete;
    virtual ~Backend() = default;

    virtual const plumb_host *host() = 0;
    virtual plumb_status add_body(const plumb_engine_body_def &def, const std::vector<Part> &parts,
                                  plumb_body_id &out_body, plumb_error *error) = 0;
    // False if it has no such body. The host may have been told to forget it already.
    virtual bool remove_body(plumb_body_id body) = 0;
    virtual void sort_bodies() {}
    virtual plumb_status step(float dt) = 0;
    virtual void save(Writer &writer) = 0;
    // The state is whole, and is of this kind of engine with these bodies.
    virtual plumb_status restore(Reader &reader, plumb_error *error) = 0;
};

// The caller owns the backend. `threads` is at least 1.
using MakeBackend = plumb_status(const plumb_engine_def &def, Backend *&out_backend,
                                 plumb_error *error);

MakeBackend make_bullet_backend;

// Null unless this build has Jolt and this CPU can run it.
MakeBackend *find_jolt_backend();

// Checks a body's parts, naming the one at fault, and tidies them for a backend.
plumb_status prepare_parts(const plumb_engine_body_def &def, std::vector<Part> &out_parts,
                           plumb_error *error);

} // namespace plumb

// The one export of the module that holds Jolt's backend.
PLUMB_API plumb::MakeBackend plumb_make_jolt_backend;

#endif
