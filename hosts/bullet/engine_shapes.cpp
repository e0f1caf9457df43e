// A body's parts as a Bullet shape. Bullet needs the shape's frame on the centre of mass and along
// the axes of inertia, and only guesses the inertia of a hull or a capsule, so parts are weighed
// here.
#include "bullet/engine.hpp"
#include "bullet/solids.hpp"

namespace plumb::bullet {
namespace {

btMatrix3x3 outer(const btVector3 &a, const btVector3 &b)
{
    return {a.x() * b.x(), a.x() * b.y(), a.x() * b.z(), a.y() * b.x(), a.y() * b.y(),
            a.y() * b.z(), a.z() * b.x(), a.z() * b.y(), a.z() * b.z()};
}

btMatrix3x3 diagonal(const btVector3 &v) { return btMatrix3x3::getIdentity().scaled(v); }

struct Bulk {
    btScalar volume;
    Ball inner;         // on the centroid
    btMatrix3x3 spread; // the mean of r·rᵀ, about the centroid
};

Bulk weigh_simple(const plumb_shape &shape)
{
    const btVector3 origin(0, 0, 0);
    if (shape.type == PLUMB_SHAPE_BOX) {
        btVector3 size = to_bullet(shape.size);
        return {size.x() * size.y() * size.z(),
                {origin, size[size.minAxis()] / 2},
                diagonal(size * size / 12)};
    }
    // A cylinder, and half a ball on each of its ends.
    btScalar r = shape.radius;
    btScalar l = shape.type == PLUMB_SHAPE_SPHERE ? 0 : shape.length;
    btScalar shaft = SIMD_PI * r * r * l;
    btScalar caps = shape.type == PLUMB_SHAPE_CYLINDER ? 0 : 4 * SIMD_PI * r * r * r / 3;
    btScalar across = shaft * r * r / 4 + caps * r * r / 5;
    btScalar along = shaft * l * l / 12 + caps * (r * r / 5 + l * l / 4 + 3 * l * r / 8);
    return {shaft + caps,
            {origin, caps > 0 ? r : btMin(r, l / 2)},
            diagonal(btVector3(across, along, across) / (shaft + caps))};
}

// As a sum of tetrahedra, each from a corner of the hull to a triangle.
Bulk weigh_hull(const btConvexShape &hull)
{
    std::vector<btVector3> corners = surface_of(hull);
    btScalar volume = 0;
    btVector3 moment(0, 0, 0);
    btMatrix3x3 second_moment = diagonal({0, 0, 0});
    for (size_t i = 0; i < corners.size(); i += 3) {
        btVector3 a = corners[i] - corners[0];
        btVector3 b = corners[i + 1] - corners[0];
        btVector3 c = corners[i + 2] - corners[0];
        btVector3 sum = a + b + c;
        btScalar piece = a.triple(b, c) / 6;
        volume += piece;
        moment += sum * piece / 4;
        second_moment += (outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum)) * (piece / 20);
    }
    btVector3 centroid = moment / volume;
    Ball inner = {corners[0] + centroid, BT_LARGE_FLOAT};
    for (size_t i = 0; i < corners.size(); i += 3) {
        btVector3 normal = (corners[i + 1] - corners[i]).cross(corners[i + 2] - corners[i]);
        if (!normal.fuzzyZero()) {
            btSetMin(inner.radius, normal.normalized().dot(corners[i] - inner.center));
        }
    }
    return {volume, inner, second_moment * (1 / volume) - outer(centroid, centroid)};
}

std::unique_ptr<btCollisionShape> make_simple(const plumb_shape &shape, uint32_t motion)
{
    std::unique_ptr<btCollisionShape> made;
    if (shape.type == PLUMB_SHAPE_SPHERE) {
        return std::make_unique<btSphereShape>(shape.radius);
    }
    if (shape.type == PLUMB_SHAPE_CAPSULE) {
        return std::make_unique<btCapsuleShape>(shape.radius, shape.length);
    }
    if (shape.type == PLUMB_SHAPE_BOX) {
        made = std::make_unique<btBoxShape>(to_bullet(shape.size) / 2);
    } else {
        made = std::make_unique<btCylinderShape>(
            btVector3(shape.radius, shape.length / 2, shape.radius));
    }
    made->setMargin(edge_radius(shape, motion));
    return made;
}

std::unique_ptr<btCollisionShape> make_hull(const Part &part, uint32_t motion)
{
    auto hull = std::make_unique<btConvexHullShape>();
    for (plumb_vec3 point : part.points) {
        hull->addPoint(to_bullet(point), /*recalculateLocalAabb=*/false);
    }
    // A hull's margin lies outside it, so it has only what keeps a resting contact out of overlap.
    hull->setMargin(motion == PLUMB_MOTION_DYNAMIC ? 2 * penetration_slop : 0);
    hull->recalcLocalAabb();
    return hull;
}

} // namespace

BodyShape::BodyShape(const std::vector<Part> &parts, uint32_t motion)
    : center(btTransform::getIdentity())
{
    for (const Part &part : parts) {
        if (part.kind == PLUMB_PART_SHAPE) {
            shapes_.push_back(make_simple(part.shape, motion));
        } else {
            shapes_.push_back(part.kind == PLUMB_PART_HULL ? make_hull(part, motion)
                                                           : make_mesh(part));
        }
    }
    if (motion == PLUMB_MOTION_DYNAMIC) {
        weigh(parts);
    } else if (motion == PLUMB_MOTION_STATIC) {
        center = to_bullet(parts[0].pose);
    }
    if (parts.size() > 1 || !(center == to_bullet(parts[0].pose))) {
        auto compound = std::make_unique<btCompoundShape>();
        for (size_t i = 0; i < parts.size(); i++) {
            compound->addChildShape(center.inverseTimes(to_bullet(parts[i].pose)),
                                    shapes_[i].get());
        }
        shapes_.push_back(std::move(compound));
    }
}

std::unique_ptr<btCollisionShape> BodyShape::make_mesh(const Part &part)
{
    Mesh &mesh = *meshes_.emplace_back(std::make_unique<Mesh>());
    mesh.points = part.points;
    mesh.triangles = part.triangles;
    btIndexedMesh arrays;
    arrays.m_numTriangles = static_cast<int>(mesh.triangles.size() / 3);
    arrays.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(mesh.triangles.data());
    arrays.m_triangleIndexStride = 3 * sizeof(uint32_t);
    arrays.m_numVertices = static_cast<int>(mesh.points.size());
    arrays.m_vertexBase = reinterpret_cast<const unsigned char *>(mesh.points.data());
    arrays.m_vertexStride = sizeof(plumb_vec3);
    arrays.m_vertexType = PHY_FLOAT;
    mesh.view.addIndexedMesh(arrays);
    bool fits_compact_tree = arrays.m_numTriangles < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
    return std::make_unique<btBvhTriangleMeshShape>(&mesh.view, fits_compact_tree);
}

void BodyShape::weigh(const std::vector<Part> &parts)
{
    std::vector<Bulk> bulks;
    btScalar volume = 0;
    btVector3 moment(0, 0, 0);
    for (size_t i = 0; i < parts.size(); i++) {
        bulks.push_back(parts[i].kind == PLUMB_PART_SHAPE
                            ? weigh_simple(parts[i].shape)
                            : weigh_hull(static_cast<const btConvexShape &>(*shapes_[i])));
        volume += bulks[i].volume;
        moment += to_bullet(parts[i].pose)(bulks[i].inner.center) * bulks[i].volume;
    }

    btMatrix3x3 spread = bulks[0].spread;
    center = to_bullet(parts[0].pose);
    if (parts.size() > 1 || parts[0].kind != PLUMB_PART_SHAPE) {
        center.setOrigin(moment / volume);
        spread = diagonal({0, 0, 0});
        for (size_t i = 0; i < parts.size(); i++) {
            btTransform pose = to_bullet(parts[i].pose);
            btVector3 arm = pose(bulks[i].inner.center) - center.getOrigin();
            btMatrix3x3 turned =
                (pose.getBasis() * bulks[i].spread).timesTranspose(pose.getBasis());
            spread += (turned + outer(arm, arm)) * (bulks[i].volume / volume);
        }
        spread.diagonalize(center.getBasis(), 1e-6f, 32);
    }
    inertia = {spread[1][1] + spread[2][2], spread[2][2] + spread[0][0],
               spread[0][0] + spread[1][1]};

    for (size_t i = 0; i < parts.size(); i++) {
        btVector3 placed = to_bullet(parts[i].pose)(bulks[i].inner.center);
        inner_balls.push_back({center.invXform(placed), bulks[i].inner.radius});
    }
}

} // namespace plumb::bullet
