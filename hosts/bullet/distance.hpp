// Distances and sweeps between convex solids.
//
// Bullet's own are good to about a millimetre, round off edges by their margin, and give normals
// that wander on large shapes. A character needs better, so these work in double precision.
#ifndef PL_HOSTS_BULLET_DISTANCE_HPP
#define PL_HOSTS_BULLET_DISTANCE_HPP

#include <optional>

#include "bullet/solids.hpp"

namespace plumb::bullet {

struct Touch {
    btVector3 position; // on the second solid
    btVector3 normal;   // from the second solid toward the first
    btScalar distance;  // the gap, negative when they overlap; for a sweep, the metres travelled
};

// Nothing if the gap is more than `reach`.
std::optional<Touch> nearest(const Solid &first, const Solid &second, btScalar reach);

// Where the first, moving along a unit direction, meets the second. Nothing if that is further than
// `reach`, or if it starts inside and is moving out.
std::optional<Touch> sweep(const Solid &first, const btVector3 &direction, const Solid &second,
                           btScalar reach);

} // namespace plumb::bullet

#endif
