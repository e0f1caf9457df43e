// Puts Bullet's contacts right as they are made. Its own hooks for that are global variables, and
// its cure for inner edges needs welded meshes.
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include "bullet/distance.hpp"
#include "bullet/engine.hpp"

namespace plumb::bullet {
namespace {

btVector3 face_normal(const btVector3 *corners)
{
    return (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
}

// A contact on an edge is real only if the whole surface there lies behind its normal. Otherwise a
// neighbouring triangle shields that edge, and this gives its normal. All in the mesh's frame.
std::optional<btVector3> shielding_face(const btCollisionShape &mesh, const btVector3 &point,
                                        const btVector3 &normal)
{
    constexpr float reach = 0.002f;
    Solid spot;
    spot.transform = btTransform(btMatrix3x3::getIdentity(), point);
    spot.simple.type = PLUMB_SHAPE_SPHERE;
    bool is_shielded = false;
    btVector3 best_face = -normal;
    auto consider = [&](const Solid &solid) {
        if (!nearest(spot, solid, reach)) {
            return;
        }
        for (int i = 0; i < 3; i++) {
            btVector3 out = solid.triangle[i] - point;
            is_shielded |= out.dot(normal) > reach + 0.001f * out.length();
        }
        btVector3 face = face_normal(solid.triangle);
        best_face = face.dot(normal) > best_face.dot(normal) ? face : best_face;
    };
    plumb_bounds box = bounds_grow({from_bullet(point), from_bullet(point)}, reach);
    for_each_solid(mesh, btTransform::getIdentity(), box, v3_zero(), consider);
    return is_shielded ? std::optional(best_face) : std::nullopt;
}

bool is_triangle(const btCollisionObjectWrapper &wrapper)
{
    return wrapper.getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
}

bool is_round(const btCollisionObjectWrapper &wrapper)
{
    int type = wrapper.getCollisionShape()->getShapeType();
    return type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE;
}

// How far a box's weight can shift before it rolls: the patch, if it lies flat on a planet.
btScalar rolling_resistance(const btCollisionObjectWrapper &planet,
                            const btCollisionObjectWrapper &box, const btVector3 &normal)
{
    if (!planet.getCollisionObject()->isStaticOrKinematicObject() ||
        planet.getCollisionShape()->getShapeType() != SPHERE_SHAPE_PROXYTYPE ||
        box.getCollisionShape()->getShapeType() != BOX_SHAPE_PROXYTYPE) {
        return 0;
    }
    btVector3 across = (normal * box.getWorldTransform().getBasis()).absolute();
    btVector3 half =
        static_cast<const btBoxShape *>(box.getCollisionShape())->getHalfExtentsWithMargin();
    btScalar radius = static_cast<const btSphereShape *>(planet.getCollisionShape())->getRadius();
    btScalar patch =
        btMin<btScalar>(patch_radius(static_cast<float>(radius)), half[half.minAxis()] / 2);
    return across[across.maxAxis()] > 0.9999f ? patch : 0;
}

class Contacts final : public btManifoldResult {
public:
    using btManifoldResult::btManifoldResult;

    // Against a mesh, the point is on the triangle and the normal points from it.
    void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar depth) override
    {
        if (depth > m_manifoldPtr->getContactBreakingThreshold()) {
            return;
        }
        if (is_triangle(*m_body0Wrap)) {
            add_on_mesh(*m_body0Wrap, *m_body1Wrap, normal, point, depth);
        } else if (is_triangle(*m_body1Wrap)) {
            add_on_mesh(*m_body1Wrap, *m_body0Wrap, normal, point, depth);
        } else {
            add(normal, point, depth);
        }
    }

private:
    void add_on_mesh(const btCollisionObjectWrapper &triangle,
                     const btCollisionObjectWrapper &other, const btVector3 &normal,
                     const btVector3 &point, btScalar depth)
    {
        const btTransform &frame = triangle.getWorldTransform();
        const btVector3 *corners =
            static_cast<const btTriangleShape *>(triangle.getCollisionShape())->m_vertices1;
        btVector3 face = face_normal(corners);
        if (face.dot(frame.invXform(other.getWorldTransform().getOrigin()) - corners[0]) < 0) {
            return; // a mesh stops bodies only from its open side
        }
        btVector3 local = normal * frame.getBasis();
        if (local.dot(face) > 1 - 1e-6f) {
            local = face;
        } else if (auto shield = shielding_face(*triangle.m_parent->getCollisionShape(),
                                                frame.invXform(point), local)) {
            // A round body has a nearer contact on that face, and this one would only turn it. A
            // face at a steep angle is not what the body is touching, and would be a hidden wall.
            if (is_round(other) || shield->dot(local) < 0.5f) {
                return;
            }
            local = *shield;
        }
        add(frame.getBasis() * local, point, depth);
    }

    void add(const btVector3 &normal, const btVector3 &point, btScalar depth)
    {
        btManifoldResult::addContactPoint(normal, point, depth);
        // Bullet takes the product, so nothing would bounce on a dead floor.
        btScalar restitution = btMax(m_manifoldPtr->getBody0()->getRestitution(),
                                     m_manifoldPtr->getBody1()->getRestitution());
        btScalar rolling = rolling_resistance(*m_body0Wrap, *m_body1Wrap, normal) +
                           rolling_resistance(*m_body1Wrap, *m_body0Wrap, normal);
        for (int i = 0; i < m_manifoldPtr->getNumContacts(); i++) {
            btManifoldPoint &contact = m_manifoldPtr->getContactPoint(i);
            contact.m_combinedRestitution = restitution;
            // Bullet takes any impulse above 1 N·s as 1 here, which would leave heavy bodies
            // rocking.
            contact.m_combinedRollingFriction =
                rolling * btMax(btScalar(1), contact.m_appliedImpulse);
            contact.m_combinedSpinningFriction =
                contact.m_combinedRollingFriction * contact.m_combinedFriction;
        }
    }
};

void collide_pair(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                  const btDispatcherInfo &info)
{
    const auto *a = static_cast<const btCollisionObject *>(pair.m_pProxy0->m_clientObject);
    const auto *b = static_cast<const btCollisionObject *>(pair.m_pProxy1->m_clientObject);
    if ((a->isStaticOrKinematicObject() && b->isStaticOrKinematicObject()) ||
        !dispatcher.needsCollision(a, b)) {
        return;
    }
    btCollisionObjectWrapper first(nullptr, a->getCollisionShape(), a, a->getWorldTransform(), -1,
                                   -1);
    btCollisionObjectWrapper second(nullptr, b->getCollisionShape(), b, b->getWorldTransform(), -1,
                                    -1);
    if (!pair.m_algorithm) {
        pair.m_algorithm =
            dispatcher.findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    }
    Contacts contacts(&first, &second);
    pair.m_algorithm->processCollision(&first, &second, info, &contacts);
}

} // namespace

Dispatcher::Dispatcher(btCollisionConfiguration *configuration)
    : btCollisionDispatcher(configuration)
{
    setNearCallback(collide_pair);
}

} // namespace plumb::bullet
