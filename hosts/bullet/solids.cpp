#include "bullet/solids.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <LinearMath/btConvexHullComputer.h>

#include "base/vec.h"

namespace plumb::bullet {
namespace {

// Bullet's capsules and cylinders lie along any axis, and the library's along Y.
btTransform with_y_along(const btTransform &transform, int axis)
{
    const btMatrix3x3 y_to_x(0, 1, 0, -1, 0, 0, 0, 0, 1);
    const btMatrix3x3 y_to_z(1, 0, 0, 0, 0, -1, 0, 1, 0);
    return axis == 1 ? transform : transform * btTransform(axis == 0 ? y_to_x : y_to_z);
}

plumb_shape rod(uint32_t type, btScalar radius, btScalar half_length)
{
    return {type, static_cast<float>(radius), static_cast<float>(2 * half_length), {}};
}

// A part's number has a digit for each compound on the way to it, in that compound's own base.
struct Path {
    uint32_t part = 0;
    uint32_t stride = 1;
};

struct Search {
    plumb_bounds box;
    plumb_vec3 motion;
    SolidVisitor &visitor;

    plumb_bounds swept() const { return bounds_join(box, bounds_shift(box, motion)); }

    Search within(const btTransform &frame) const
    {
        btVector3 center = frame.invXform(to_bullet(bounds_center(box)));
        btVector3 half = to_bullet(bounds_size(box)) / 2 * frame.getBasis().absolute();
        return {{from_bullet(center - half), from_bullet(center + half)},
                from_bullet(to_bullet(motion) * frame.getBasis()),
                visitor};
    }
};

void visit_surface(const btConcaveShape &shape, const btTransform &transform, uint32_t part,
                   const Search &search)
{
    struct Triangles final : btTriangleCallback {
        void processTriangle(btVector3 *corners, int, int) override
        {
            solid.triangle = corners;
            visitor->visit(solid);
        }
        Solid solid;
        SolidVisitor *visitor = nullptr;
    } triangles;
    triangles.solid.transform = transform;
    triangles.solid.part = part;
    triangles.visitor = &search.visitor;

    Search local = search.within(transform);
    if (shape.getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE && !v3_is_zero(local.motion)) {
        btVector3 start = to_bullet(bounds_center(local.box));
        btVector3 half = to_bullet(bounds_size(local.box)) / 2;
        // It changes nothing, but is not declared const.
        const_cast<btBvhTriangleMeshShape &>(static_cast<const btBvhTriangleMeshShape &>(shape))
            .performConvexcast(&triangles, start, start + to_bullet(local.motion), -half, half);
    } else {
        plumb_bounds swept = local.swept();
        shape.processAllTriangles(&triangles, to_bullet(swept.min), to_bullet(swept.max));
    }
}

// NOLINTBEGIN(misc-no-recursion): as deep as the game has nested its compounds
void visit_shape(const btCollisionShape &shape, const btTransform &transform, Path path,
                 const Search &search);

struct Children final : btDbvt::ICollide {
    Children(const btCompoundShape &shape, const btTransform &at, Path from, const Search &wanted)
        : compound(shape), transform(at), path(from), search(wanted)
    {
    }

    void visit(int index) const
    {
        Path deeper = {path.part + path.stride * index, path.stride * compound.getNumChildShapes()};
        visit_shape(*compound.getChildShape(index), transform * compound.getChildTransform(index),
                    deeper, search);
    }

    using ICollide::Process;
    void Process(const btDbvtNode *leaf) override { visit(leaf->dataAsInt); }

    const btCompoundShape &compound;
    const btTransform &transform;
    Path path;
    const Search &search;
};

void visit_shape(const btCollisionShape &shape, const btTransform &transform, Path path,
                 const Search &search)
{
    if (shape.isConvex()) {
        Solid solid = solid_of(static_cast<const btConvexShape &>(shape), transform);
        solid.part = path.part;
        search.visitor.visit(solid);
    } else if (shape.isConcave()) {
        visit_surface(static_cast<const btConcaveShape &>(shape), transform, path.part, search);
    } else if (shape.isCompound()) {
        Children children(static_cast<const btCompoundShape &>(shape), transform, path, search);
        if (const btDbvt *tree = children.compound.getDynamicAabbTree()) {
            plumb_bounds box = search.within(transform).swept();
            tree->collideTV(tree->m_root,
                            btDbvtVolume::FromMM(to_bullet(box.min), to_bullet(box.max)), children);
        } else {
            for (int i = 0; i < children.compound.getNumChildShapes(); i++) {
                children.visit(i);
            }
        }
    }
}
// NOLINTEND(misc-no-recursion)

std::vector<btVector3> extreme_points(const btConvexShape &shape)
{
    std::vector<btVector3> points;
    if (shape.isPolyhedral()) {
        const auto &polyhedron = static_cast<const btPolyhedralConvexShape &>(shape);
        points.resize(polyhedron.getNumVertices());
        for (int i = 0; i < polyhedron.getNumVertices(); i++) {
            polyhedron.getVertex(i, points[i]);
        }
        return points;
    }
    constexpr int rings = 12;
    constexpr int sectors = 24;
    for (int ring = 0; ring <= rings; ring++) {
        for (int sector = 0; sector < sectors; sector++) {
            float tilt = PL_PI * static_cast<float>(ring) / rings;
            float turn = 2 * PL_PI * static_cast<float>(sector) / sectors;
            points.push_back(shape.localGetSupportingVertex(
                {pl_sin(tilt) * pl_cos(turn), pl_cos(tilt), pl_sin(tilt) * pl_sin(turn)}));
        }
    }
    return points;
}

} // namespace

Solid solid_of(const btConvexShape &shape, const btTransform &transform)
{
    Solid solid;
    solid.transform = transform;
    switch (shape.getShapeType()) {
    case SPHERE_SHAPE_PROXYTYPE:
        solid.simple =
            rod(PLUMB_SHAPE_SPHERE, static_cast<const btSphereShape &>(shape).getRadius(), 0);
        break;
    case BOX_SHAPE_PROXYTYPE: {
        btVector3 half = static_cast<const btBoxShape &>(shape).getHalfExtentsWithMargin();
        solid.simple = {PLUMB_SHAPE_BOX, 0, 0, from_bullet(2 * half)};
        break;
    }
    case CAPSULE_SHAPE_PROXYTYPE: {
        const auto &capsule = static_cast<const btCapsuleShape &>(shape);
        solid.simple = rod(PLUMB_SHAPE_CAPSULE, capsule.getRadius(), capsule.getHalfHeight());
        solid.transform = with_y_along(transform, capsule.getUpAxis());
        break;
    }
    case CYLINDER_SHAPE_PROXYTYPE: {
        const auto &cylinder = static_cast<const btCylinderShape &>(shape);
        solid.simple = rod(PLUMB_SHAPE_CYLINDER, cylinder.getRadius(),
                           cylinder.getHalfExtentsWithMargin()[cylinder.getUpAxis()]);
        solid.transform = with_y_along(transform, cylinder.getUpAxis());
        break;
    }
    case TRIANGLE_SHAPE_PROXYTYPE:
        solid.triangle = static_cast<const btTriangleShape &>(shape).m_vertices1;
        break;
    default:
        solid.other = &shape;
    }
    return solid;
}

void visit_solids(const btCollisionShape &shape, const btTransform &transform,
                  const plumb_bounds &box, plumb_vec3 motion, SolidVisitor &visitor)
{
    visit_shape(shape, transform, {}, {box, motion, visitor});
}

std::vector<btVector3> surface_of(const btConvexShape &shape)
{
    std::vector<btVector3> points = extreme_points(shape);
    std::vector<btVector3> corners;
    if (points.empty()) {
        return corners;
    }
    btConvexHullComputer hull;
    hull.compute(points[0].m_floats, sizeof(btVector3), static_cast<int>(points.size()), 0, 0);
    // The hull's own vertices are rounded to a grid.
    auto corner = [&](int vertex) { return points[hull.original_vertex_index[vertex]]; };
    for (int face = 0; face < hull.faces.size(); face++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
        int apex = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            corners.insert(corners.end(), {corner(apex), corner(edge->getSourceVertex()),
                                           corner(edge->getTargetVertex())});
        }
    }
    return corners;
}

} // namespace plumb::bullet
