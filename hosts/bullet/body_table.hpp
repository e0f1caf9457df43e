// Gives Bullet's objects generational ids, and holds what the adapter keeps for each.
#ifndef PL_HOSTS_BULLET_BODY_TABLE_HPP
#define PL_HOSTS_BULLET_BODY_TABLE_HPP

#include <optional>
#include <unordered_map>
#include <vector>

#include "bullet/convert.hpp"

namespace plumb::bullet {

struct OwnGravity {
    btVector3 acceleration;
    bool ignored_world; // whether the game had set BT_DISABLE_WORLD_GRAVITY
};

// The surface of a convex shape, which Bullet keeps only as points.
struct HullSurface {
    const btConvexShape *shape = nullptr;
    plumb_bounds extent{}; // of the shape when this was made, to notice a change
    std::vector<btVector3> corners;
};

struct Record {
    btCollisionObject *object = nullptr;
    int world_index = 0; // where it last was in the world's array
    uint32_t generation = 0;
    std::optional<btTransform> frame;                // the game's, within Bullet's
    std::optional<OwnGravity> own_gravity;           // while it is switched off
    std::unordered_map<uint32_t, HullSurface> hulls; // by part

    btTransform pose() const
    {
        return frame ? object->getWorldTransform() * *frame : object->getWorldTransform();
    }
};

class BodyTable {
public:
    explicit BodyTable(btCollisionWorld &world) : world_(world) {}

    // Null if the object is not in the world, or the table is full. It may move every record.
    plumb_body_id id_of(btCollisionObject *object);
    // Null if the id is stale or its object has left the world. It never reads a freed object.
    Record *find(plumb_body_id id);
    void release(plumb_body_id id);

    btCollisionObject *object_of(plumb_body_id id)
    {
        Record *record = find(id);
        return record ? record->object : nullptr;
    }

    template <class Visit>
    void for_each_id(Visit visit) const
    {
        for (uint32_t slot = 0; slot < records_.size(); slot++) {
            visit(id_at(slot));
        }
    }

private:
    plumb_body_id id_at(uint32_t slot) const;
    Record *record_at(plumb_body_id id);

    btCollisionWorld &world_;
    std::vector<Record> records_;
    std::vector<uint32_t> free_slots_;
    std::unordered_map<const btCollisionObject *, uint32_t> slots_; // only ever looked up
};

} // namespace plumb::bullet

#endif
