// plumb/host.h on Bullet. The methods are the table's, and that header says what each must do.
#ifndef PL_HOSTS_BULLET_ADAPTER_HPP
#define PL_HOSTS_BULLET_ADAPTER_HPP

#include "bullet/hook.hpp"
#include "bullet/solids.hpp"
#include "common/boundary.hpp"
#include "plumb/bullet.h"

namespace plumb::bullet {

class Adapter {
public:
    explicit Adapter(const plumb_bullet_def &def);
    Adapter(const Adapter &) = delete;
    Adapter &operator=(const Adapter &) = delete;
    ~Adapter();

    const plumb_host *host() const { return &host_; }
    BodyTable &table() { return table_; }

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

private:
    // Bullet fits the broad phase to its bodies before it moves them, so a step leaves it behind.
    struct StepWatch final : btActionInterface {
        void updateAction(btCollisionWorld *, btScalar) override { has_stepped = true; }
        void debugDraw(btIDebugDraw *) override {}
        bool has_stepped = true;
    };

    uint32_t layer_of(const btCollisionObject &object) const;
    bool sees(const btCollisionObject &object, uint32_t mask) const;
    // The objects whose bounds meet the box, in the world's order. The next call reuses the array.
    const std::vector<btCollisionObject *> &objects_in(const plumb_bounds &bounds);
    template <class Visit>
    void for_each_solid_seen(const plumb_bounds &box, plumb_vec3 motion,
                             const plumb_query_filter &filter, Visit visit);
    uint32_t cast(const Solid &moving, plumb_vec3 motion, bool is_ray,
                  const plumb_query_filter &filter, plumb_hit &out_hit);
    void gather_body(const plumb_gather_request &request, uint32_t index, plumb_body_id id,
                     const plumb_gather_sink &sink);

    btDiscreteDynamicsWorld &world_;
    plumb_bullet_def def_;
    plumb_host host_;
    BodyTable table_;
    Hook hook_;
    StepWatch watch_;
    std::vector<btCollisionObject *> found_;
    std::vector<plumb_vec3> hull_corners_;
};

} // namespace plumb::bullet

#endif
