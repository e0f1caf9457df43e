// plumb/host.h on Jolt. The methods are the table's, and that header says what each must do.
#ifndef PL_HOSTS_JOLT_ADAPTER_HPP
#define PL_HOSTS_JOLT_ADAPTER_HPP

#include <vector>

#include "common/boundary.hpp"
#include "jolt/hook.hpp"
#include "jolt/mesh_patches.hpp"
#include "plumb/jolt.h"

namespace plumb::jolt {

class Adapter {
public:
    explicit Adapter(const plumb_jolt_def &def);
    Adapter(const Adapter &) = delete;
    Adapter &operator=(const Adapter &) = delete;
    ~Adapter();

    const plumb_host *host() const { return &host_; }

    // bodies.cpp
    void read_states(const plumb_body_id *ids, uint32_t count, plumb_body_state *out_states);
    void read_traits(const plumb_body_id *ids, uint32_t count, plumb_body_traits *out_traits);
    uint32_t list_awake(plumb_body_id *out_ids, uint32_t capacity);
    void use_own_gravity(plumb_body_id id, uint32_t enabled);
    void accelerate(const plumb_body_id *ids, const plumb_vec3 *accelerations, uint32_t count);
    void set_velocity(plumb_body_id id, const plumb_body_velocity *velocity);
    void set_pose(plumb_body_id id, const plumb_pose *pose);
    void apply_impulse(plumb_body_id id, const plumb_vec3 *linear, const plumb_vec3 *angular);
    void wake(const plumb_body_id *ids, uint32_t count);
    void wake_within(const plumb_bounds *bounds);
    void forget(plumb_body_id id);

    // queries.cpp
    uint32_t cast_ray(const plumb_vec3 *origin, const plumb_vec3 *motion,
                      const plumb_query_filter *filter, plumb_hit *out_hit);
    uint32_t cast_shape(const plumb_shape *shape, const plumb_pose *pose, const plumb_vec3 *motion,
                        const plumb_query_filter *filter, plumb_hit *out_hit);
    uint32_t overlap(const plumb_shape *shape, const plumb_pose *pose, float margin,
                     const plumb_query_filter *filter, plumb_hit *out_hits, uint32_t capacity);

    // gather.cpp
    void gather(const plumb_gather_request *requests, uint32_t count,
                const plumb_gather_sink *sink);

    uint32_t set_solver_hook(const plumb_solver_hook *hook)
    {
        hook_.replace(hook);
        return 1;
    }

    // Whether a query with this mask sees the body.
    bool sees(const JPH::Body &body, uint32_t mask) const
    {
        return body.IsRigidBody() && !body.IsSensor() &&
               (mask == PLUMB_ALL_LAYERS || ((mask >> layer_of(body)) & 1));
    }

private:
    struct OwnGravity {
        JPH::BodyID body; // invalid unless this body's gravity is switched off
        float factor = 1;
    };

    JPH::Body *find(plumb_body_id id) const { return find_body(system_, id); }
    template <class Visit>
    void for_each_body(const plumb_body_id *ids, uint32_t count, Visit visit) const;
    uint32_t layer_of(const JPH::Body &body) const;
    void activate(const JPH::Body &body);
    void restart_sleep_timer(JPH::Body &body);
    // The rigid bodies whose bounds meet the box, by id. The next call reuses the array.
    const std::vector<JPH::Body *> &bodies_in(const plumb_bounds &bounds);

    JPH::PhysicsSystem &system_;
    plumb_jolt_def def_;
    plumb_host host_;
    Hook hook_;
    MeshPatches patches_;
    std::vector<OwnGravity> own_gravity_; // by body index

    std::vector<uint64_t> awake_bits_;     // by body index; all clear between calls
    std::vector<plumb_body_id> awake_ids_; // by body index
    std::vector<JPH::Body *> found_;
    std::vector<plumb_vec3> hull_corners_;
};

} // namespace plumb::jolt

#endif
