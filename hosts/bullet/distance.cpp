// A solid is a core, grown by a radius. The gap between cores comes from the algorithm of Gilbert,
// Johnson and Keerthi: the nearest point to the origin of the set of differences of their points.
#include "bullet/distance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

namespace plumb::bullet {
namespace {

constexpr int most_iterations = 64;
constexpr double touching = 1e-6; // cores closer than this have no direction between them

struct Vector {
    double x = 0, y = 0, z = 0;
};

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector operator-(Vector a) { return {-a.x, -a.y, -a.z}; }
Vector operator*(Vector a, double s) { return {a.x * s, a.y * s, a.z * s}; }
double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
double length(Vector a) { return std::sqrt(dot(a, a)); }
Vector cross(Vector a, Vector b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vector widen(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }
btVector3 narrow(Vector v)
{
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

struct Core {
    explicit Core(const Solid &of) : solid(of), origin(widen(of.transform.getOrigin()))
    {
        for (int i = 0; i < 3; i++) {
            axes[i] = widen(of.transform.getBasis().getColumn(i));
        }
        bool is_round =
            of.simple.type == PLUMB_SHAPE_SPHERE || of.simple.type == PLUMB_SHAPE_CAPSULE;
        radius = is_round ? of.simple.radius : 0;
    }

    Vector place(Vector local) const
    {
        return origin + (axes[0] * local.x + axes[1] * local.y + axes[2] * local.z);
    }

    // The point that lies furthest in a direction.
    Vector support(Vector toward) const
    {
        return place(
            local_support({dot(toward, axes[0]), dot(toward, axes[1]), dot(toward, axes[2])}));
    }

    Vector local_support(Vector d) const
    {
        const plumb_shape &shape = solid.simple;
        double end = std::copysign(shape.length / 2.0, d.y);
        switch (shape.type) {
        case PLUMB_SHAPE_SPHERE:
            return {};
        case PLUMB_SHAPE_CAPSULE:
            return {0, end, 0};
        case PLUMB_SHAPE_BOX:
            return {std::copysign(shape.size.x / 2.0, d.x), std::copysign(shape.size.y / 2.0, d.y),
                    std::copysign(shape.size.z / 2.0, d.z)};
        case PLUMB_SHAPE_CYLINDER: {
            double across = std::sqrt(d.x * d.x + d.z * d.z);
            double scale = across > 0 ? shape.radius / across : 0;
            return {d.x * scale, end, d.z * scale};
        }
        default:
            break;
        }
        if (solid.triangle) {
            auto less_far = [&](auto &a, auto &b) { return dot(widen(a), d) < dot(widen(b), d); };
            return widen(*std::max_element(solid.triangle, solid.triangle + 3, less_far));
        }
        btVector3 unit = narrow(d * (1 / length(d)));
        return widen(solid.other->isPolyhedral()
                         ? solid.other->localGetSupportingVertexWithoutMargin(unit)
                         : solid.other->localGetSupportingVertex(unit));
    }

    const Solid &solid;
    Vector origin;
    std::array<Vector, 3> axes;
    double radius;
};

struct Vertex {
    Vector difference; // a point of the first core, less on_second
    Vector on_second;
};

struct Simplex {
    std::array<Vertex, 4> vertices;
    int count = 0;
    Vertex nearest; // to the origin

    // Projects the origin on the span of the vertices. False if it falls outside them.
    bool project()
    {
        auto at = [&](int i) { return vertices[i].difference; };
        std::array<double, 4> weights = {1, 0, 0, 0};
        if (count == 2) {
            Vector edge = at(1) - at(0);
            weights = {dot(at(1), edge), -dot(at(0), edge), 0, 0};
        } else if (count == 3) {
            Vector normal = cross(at(1) - at(0), at(2) - at(0));
            for (int i = 0; i < 3; i++) {
                weights[i] = dot(normal, cross(at((i + 1) % 3), at((i + 2) % 3)));
            }
        } else if (count == 4) {
            for (int i = 0; i < 4; i++) {
                double volume = dot(at((i + 1) % 4), cross(at((i + 2) % 4), at((i + 3) % 4)));
                weights[i] = i % 2 ? -volume : volume;
            }
        }
        double total = weights[0] + weights[1] + weights[2] + weights[3];
        nearest = {};
        for (int i = 0; i < count; i++) {
            if (!(weights[i] * total > 0)) {
                return false;
            }
            nearest.difference = nearest.difference + at(i) * (weights[i] / total);
            nearest.on_second = nearest.on_second + vertices[i].on_second * (weights[i] / total);
        }
        return true;
    }

    double distance_squared() const { return dot(nearest.difference, nearest.difference); }

    // Moves to the nearest face that has a new vertex. False if none is nearer than this.
    bool improve(const Vertex &fresh)
    {
        const Simplex old = *this;
        for (int kept = 0; kept < 1 << old.count; kept++) {
            Simplex face;
            face.vertices[face.count++] = fresh;
            for (int i = 0; i < old.count; i++) {
                if (kept >> i & 1) {
                    face.vertices[face.count++] = old.vertices[i];
                }
            }
            if (face.project() && (count == 0 || face.distance_squared() < distance_squared())) {
                *this = face;
            }
        }
        return old.count == 0 || distance_squared() < old.distance_squared();
    }
};

struct Gap {
    Vector on_second; // on its core
    Vector normal;
    double between_cores;
};

// Nothing if the cores touch. It stops early once the gap is sure to be more than `reach`.
std::optional<Gap> separate(const Core &first, const Core &second, double reach)
{
    Simplex simplex;
    Vector apart = first.origin - second.origin;
    apart = dot(apart, apart) > 0 ? apart : Vector{1, 0, 0};
    for (int i = 0; i < most_iterations; i++) {
        Vector on_second = second.support(apart);
        Vertex fresh = {first.support(-apart) - on_second, on_second};
        double at_most = length(apart);
        double at_least = dot(apart, fresh.difference) / at_most;
        if (i > 0 && (at_least > reach || at_most - at_least < 1e-11)) {
            break;
        }
        if (!simplex.improve(fresh)) {
            break;
        }
        apart = simplex.nearest.difference;
        if (simplex.count == 4 || length(apart) < touching) {
            return std::nullopt;
        }
    }
    return Gap{simplex.nearest.on_second, apart * (1 / length(apart)), length(apart)};
}

// A core as Bullet's search for the depth of an overlap wants it, relative to `base`.
class CoreShape final : public btConvexInternalShape {
public:
    CoreShape(const Core &core, Vector base) : core_(core), base_(base)
    {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &toward) const override
    {
        return narrow(core_.support(widen(toward)) - base_);
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *, btVector3 *,
                                                           int) const override
    {
    }
    void calculateLocalInertia(btScalar, btVector3 &) const override {}
    const char *getName() const override { return "core"; }

private:
    const Core &core_;
    Vector base_;
};

// For cores whose overlap has no volume, such as a point on a line or a triangle.
Vector some_way_out(const Core &first, const Core &second)
{
    Vector way = cross(first.axes[1], second.axes[1]);
    if (const btVector3 *corner = second.solid.triangle) {
        Vector a = second.place(widen(corner[0]));
        way = cross(second.place(widen(corner[1])) - a, second.place(widen(corner[2])) - a);
        way = dot(way, first.origin - a) < 0 ? -way : way;
    }
    return length(way) > 1e-9 ? way * (1 / length(way)) : second.axes[0];
}

Gap penetrate(const Core &first, const Core &second)
{
    CoreShape a(first, first.origin);
    CoreShape b(second, first.origin);
    const btTransform &here = btTransform::getIdentity();
    btGjkEpaSolver2::sResults found{};
    bool solved = btGjkEpaSolver2::Penetration(&a, here, &b, here, {1, 0, 0}, found, false);
    auto gap_along = [&](Vector normal) {
        Vector deepest = first.support(-normal);
        double gap = dot(normal, deepest - second.support(normal));
        return Gap{deepest - normal * gap, normal, gap};
    };
    // The search can fail on thin shapes, so the axes of both stand by.
    Gap guess = gap_along(some_way_out(first, second));
    for (const Core *core : {&first, &second}) {
        for (Vector axis : core->axes) {
            for (Gap other : {gap_along(axis), gap_along(-axis)}) {
                guess = other.between_cores > guess.between_cores + touching ? other : guess;
            }
        }
    }
    if (solved && found.normal.length2() > 0.5f) {
        Gap best = gap_along(widen(found.normal.normalized()));
        best.on_second = first.origin + widen(found.witnesses[1]);
        return best.between_cores > guess.between_cores - 1e-4 ? best : guess;
    }
    return guess;
}

Touch touch_of(const Gap &gap, const Core &second, double distance)
{
    return {narrow(gap.on_second + gap.normal * second.radius), narrow(gap.normal),
            static_cast<btScalar>(distance)};
}

} // namespace

std::optional<Touch> nearest(const Solid &first, const Solid &second, btScalar reach)
{
    Core a(first);
    Core b(second);
    std::optional<Gap> apart = separate(a, b, reach + a.radius + b.radius);
    Gap gap = apart ? *apart : penetrate(a, b);
    double distance = gap.between_cores - a.radius - b.radius;
    return distance <= reach ? std::optional(touch_of(gap, b, distance)) : std::nullopt;
}

// The gap is a convex function of the distance travelled, so Newton's method never steps past the
// first touch.
std::optional<Touch> sweep(const Solid &first, const btVector3 &direction, const Solid &second,
                           btScalar reach)
{
    constexpr double close_enough = 2e-5;
    Core a(first);
    Core b(second);
    const Vector along = widen(direction);
    double travelled = 0;
    Gap gap{};
    for (int i = 0; i < most_iterations; i++) {
        std::optional<Gap> apart = separate(a, b, reach - travelled + a.radius + b.radius);
        if (!apart && i > 0) {
            break;
        }
        gap = apart ? *apart : penetrate(a, b);
        double left = gap.between_cores - a.radius - b.radius;
        double closing = -dot(gap.normal, along);
        if (closing <= 1e-6) {
            return std::nullopt;
        }
        if (left <= close_enough) {
            break;
        }
        // Stopping just short leaves sharp solids a direction between them.
        double step = (left - close_enough / 2) / closing;
        travelled += step;
        a.origin = a.origin + along * step;
        if (travelled > reach) {
            return std::nullopt;
        }
    }
    return touch_of(gap, b, travelled);
}

} // namespace plumb::bullet
