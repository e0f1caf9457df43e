// The library's types to Bullet's, and back.
#ifndef PL_HOSTS_BULLET_CONVERT_HPP
#define PL_HOSTS_BULLET_CONVERT_HPP

#include <btBulletDynamicsCommon.h>

#include "plumb/base.h"

namespace plumb::bullet {

inline btVector3 to_bullet(plumb_vec3 v) { return {v.x, v.y, v.z}; }

inline btTransform to_bullet(const plumb_pose &pose)
{
    plumb_quat q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

inline plumb_vec3 from_bullet(const btVector3 &v)
{
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline plumb_pose from_bullet(const btTransform &transform)
{
    btQuaternion q = transform.getRotation().normalized();
    plumb_vec3 axis = from_bullet(btVector3(q.x(), q.y(), q.z()));
    return {from_bullet(transform.getOrigin()),
            {axis.x, axis.y, axis.z, static_cast<float>(q.w())}};
}

inline plumb_bounds bounds_at(const btCollisionShape &shape, const btTransform &transform)
{
    btVector3 low;
    btVector3 high;
    shape.getAabb(transform, low, high);
    return {from_bullet(low), from_bullet(high)};
}

inline plumb_bounds bounds_now(const btCollisionObject &object)
{
    return bounds_at(*object.getCollisionShape(), object.getWorldTransform());
}

// Null unless it is a dynamic rigid body.
inline btRigidBody *as_dynamic(btCollisionObject *object)
{
    return object && !object->isStaticOrKinematicObject() ? btRigidBody::upcast(object) : nullptr;
}

// Games often leave the static flag on a kinematic body.
inline bool can_move(const btCollisionObject &object)
{
    return object.isKinematicObject() || (!object.isStaticObject() && btRigidBody::upcast(&object));
}

inline bool is_awake(const btCollisionObject &object)
{
    return object.isActive() && can_move(object);
}

} // namespace plumb::bullet

#endif
