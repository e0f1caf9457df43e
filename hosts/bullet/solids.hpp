// Takes Bullet's shapes apart into convex solids, for the queries and the gather.
#ifndef PL_HOSTS_BULLET_SOLIDS_HPP
#define PL_HOSTS_BULLET_SOLIDS_HPP

#include <vector>

#include "bullet/convert.hpp"
#include "plumb/shape.h"

namespace plumb::bullet {

// One of three things: a simple shape, a triangle, or any other convex shape.
struct Solid {
    btTransform transform;
    plumb_shape simple{};
    const btVector3 *triangle = nullptr;
    const btConvexShape *other = nullptr;
    uint32_t part = 0;
};

Solid solid_of(const btConvexShape &shape, const btTransform &transform);

class SolidVisitor {
public:
    virtual void visit(const Solid &solid) = 0;

protected:
    ~SolidVisitor() = default;
};

// Visits the solids of a shape at `transform` that a box may meet as it moves by `motion`.
void visit_solids(const btCollisionShape &shape, const btTransform &transform,
                  const plumb_bounds &box, plumb_vec3 motion, SolidVisitor &visitor);

template <class Visit>
void for_each_solid(const btCollisionShape &shape, const btTransform &transform,
                    const plumb_bounds &box, plumb_vec3 motion, Visit visit)
{
    struct Visitor final : SolidVisitor {
        explicit Visitor(Visit &function) : call(function) {}
        void visit(const Solid &solid) override { call(solid); }
        Visit &call;
    } visitor(visit);
    visit_solids(shape, transform, box, motion, visitor);
}

// Three corners a triangle, anticlockwise from outside. A curved shape is sampled.
std::vector<btVector3> surface_of(const btConvexShape &shape);

} // namespace plumb::bullet

#endif
