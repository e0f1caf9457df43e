// Casts and overlaps on Bullet: its trees find the solids nearby, and distance.hpp measures them.
#include "bullet/adapter.hpp"
#include "bullet/distance.hpp"
#include "common/results.hpp"

namespace plumb::bullet {
namespace {

Solid solid_at(const plumb_shape &shape, const plumb_pose &pose)
{
    Solid solid;
    solid.transform = to_bullet(pose);
    solid.simple = shape;
    return solid;
}

plumb_bounds bounds_around(const Solid &solid)
{
    const plumb_shape &shape = solid.simple;
    btVector3 half(0, 0, 0);
    float rounding = shape.radius;
    if (shape.type == PLUMB_SHAPE_BOX) {
        half = to_bullet(shape.size) / 2;
        rounding = 0;
    } else if (shape.type != PLUMB_SHAPE_SPHERE) {
        half.setY(shape.length / 2);
    }
    half = solid.transform.getBasis().absolute() * half;
    const btVector3 &center = solid.transform.getOrigin();
    constexpr float rounding_errors = 1e-3f;
    return bounds_grow({from_bullet(center - half), from_bullet(center + half)},
                       rounding + rounding_errors);
}

plumb_hit hit_of(plumb_body_id body, const Touch &touch)
{
    return {body, from_bullet(touch.position), from_bullet(touch.normal),
            static_cast<float>(touch.distance)};
}

} // namespace

template <class Visit>
void Adapter::for_each_solid_seen(const plumb_bounds &box, plumb_vec3 motion,
                                  const plumb_query_filter &filter, Visit visit)
{
    for (btCollisionObject *object : objects_in(bounds_join(box, bounds_shift(box, motion)))) {
        plumb_body_id id = sees(*object, filter.mask) ? table_.id_of(object) : plumb_body_id{};
        if (id.bits != 0 && id.bits != filter.ignore.bits) {
            for_each_solid(*object->getCollisionShape(), object->getWorldTransform(), box, motion,
                           [&](const Solid &solid) { visit(id, solid); });
        }
    }
}

uint32_t Adapter::cast(const Solid &moving, plumb_vec3 motion, bool is_ray,
                       const plumb_query_filter &filter, plumb_hit &out_hit)
{
    float reach = v3_length(motion);
    if (!(reach > 1e-10f)) {
        return 0;
    }
    btVector3 direction = to_bullet(motion) / reach;
    NearestHits first(&out_hit, 1);
    for_each_solid_seen(bounds_around(moving), motion, filter,
                        [&](plumb_body_id id, const Solid &solid) {
                            std::optional<Touch> touch = sweep(moving, direction, solid, reach);
                            bool starts_inside = touch && touch->distance == 0 && !solid.triangle;
                            if (touch && !(is_ray && starts_inside)) {
                                first.add(hit_of(id, *touch));
                                reach = out_hit.distance;
                            }
                        });
    return first.count();
}

uint32_t Adapter::cast_ray(const plumb_vec3 *origin, const plumb_vec3 *motion,
                           const plumb_query_filter *filter, plumb_hit *out_hit)
{
    Solid point = solid_at({PLUMB_SHAPE_SPHERE, 0, 0, {}}, pose_of(*origin, quat_identity()));
    return cast(point, *motion, true, *filter, *out_hit);
}

uint32_t Adapter::cast_shape(const plumb_shape *shape, const plumb_pose *pose,
                             const plumb_vec3 *motion, const plumb_query_filter *filter,
                             plumb_hit *out_hit)
{
    return cast(solid_at(*shape, *pose), *motion, false, *filter, *out_hit);
}

uint32_t Adapter::overlap(const plumb_shape *shape, const plumb_pose *pose, float margin,
                          const plumb_query_filter *filter, plumb_hit *out_hits, uint32_t capacity)
{
    Solid probe = solid_at(*shape, *pose);
    NearestHits hits(out_hits, capacity);
    for_each_solid_seen(bounds_grow(bounds_around(probe), margin), v3_zero(), *filter,
                        [&](plumb_body_id id, const Solid &solid) {
                            if (std::optional<Touch> touch = nearest(probe, solid, margin)) {
                                hits.add(hit_of(id, *touch));
                            }
                        });
    return hits.count();
}

} // namespace plumb::bullet
