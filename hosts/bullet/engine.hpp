// The pieces of a Bullet world of our own.
#ifndef PL_HOSTS_BULLET_ENGINE_HPP
#define PL_HOSTS_BULLET_ENGINE_HPP

#include <memory>

#include "bullet/convert.hpp"
#include "engine/backend.hpp"

namespace plumb::bullet {

struct Ball {
    btVector3 center;
    btScalar radius;
};

// A body's whole shape, and everything that it points to.
class BodyShape {
public:
    BodyShape(const std::vector<Part> &parts, uint32_t motion);

    btCollisionShape *root() const { return shapes_.back().get(); }

    btTransform center;            // Bullet's frame, within the one that the parts were given in
    btVector3 inertia{0, 0, 0};    // for a mass of 1
    std::vector<Ball> inner_balls; // one inside each part, in Bullet's frame; dynamic bodies only

private:
    struct Mesh {
        std::vector<plumb_vec3> points;
        std::vector<uint32_t> triangles;
        btTriangleIndexVertexArray view;
    };

    std::unique_ptr<btCollisionShape> make_mesh(const Part &part);
    void weigh(const std::vector<Part> &parts);

    std::vector<std::unique_ptr<Mesh>> meshes_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
};

// Bullet's narrow phase with its contacts put right, so that they agree with Jolt's.
class Dispatcher final : public btCollisionDispatcher {
public:
    explicit Dispatcher(btCollisionConfiguration *configuration);
};

} // namespace plumb::bullet

#endif
