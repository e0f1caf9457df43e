// The library's types to Jolt's, and back.
#ifndef PL_HOSTS_JOLT_CONVERT_HPP
#define PL_HOSTS_JOLT_CONVERT_HPP

#include <Jolt/Jolt.h> // before any other header of Jolt's

#include <Jolt/Geometry/AABox.h>
#include <Jolt/Physics/Body/BodyID.h>

#include "plumb/base.h"

namespace plumb::jolt {

inline JPH::Vec3 to_jolt(plumb_vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::RVec3 to_position(plumb_vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(plumb_quat q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }
inline JPH::AABox to_jolt(const plumb_bounds &b) { return {to_jolt(b.min), to_jolt(b.max)}; }

inline JPH::RMat44 to_jolt(const plumb_pose &pose)
{
    return JPH::RMat44::sRotationTranslation(to_jolt(pose.rotation), to_position(pose.position));
}

inline plumb_vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline plumb_vec3 from_jolt(const JPH::Float3 &v) { return {v.x, v.y, v.z}; }
inline plumb_vec3 from_position(JPH::RVec3Arg v) { return from_jolt(JPH::Vec3(v)); }
inline plumb_quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }
inline plumb_bounds from_jolt(const JPH::AABox &b)
{
    return {from_jolt(b.mMin), from_jolt(b.mMax)};
}

// Adding one wraps Jolt's invalid id round to null.
inline plumb_body_id from_jolt(JPH::BodyID id) { return {id.GetIndexAndSequenceNumber() + 1}; }

inline JPH::BodyID to_jolt(plumb_body_id id)
{
    uint32_t bits = id.bits - 1;
    return (bits & JPH::BodyID::cBroadPhaseBit) ? JPH::BodyID() : JPH::BodyID(bits);
}

inline void prefetch([[maybe_unused]] const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace plumb::jolt

#endif
