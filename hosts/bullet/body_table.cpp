#include "bullet/body_table.hpp"

namespace plumb::bullet {
namespace {

// An id is a generation above a slot that counts from 1.
constexpr uint32_t slot_bits = 20;
constexpr uint32_t most_slots = (1u << slot_bits) - 1;

uint32_t slot_of(plumb_body_id id) { return (id.bits & most_slots) - 1; }

} // namespace

plumb_body_id BodyTable::id_at(uint32_t slot) const
{
    return {records_[slot].generation << slot_bits | (slot + 1)};
}

plumb_body_id BodyTable::id_of(btCollisionObject *object)
{
    const btCollisionObjectArray &objects = world_.getCollisionObjectArray();
    int index = object ? object->getWorldArrayIndex() : -1;
    if (index < 0 || index >= objects.size() || objects[index] != object ||
        object->getInternalType() == btCollisionObject::CO_SOFT_BODY) {
        return {};
    }
    auto known = slots_.find(object);
    if (known == slots_.end()) {
        if (free_slots_.empty()) {
            if (records_.size() == most_slots) {
                return {};
            }
            records_.emplace_back();
            free_slots_.reserve(records_.capacity()); // so that release cannot fail
            free_slots_.push_back(static_cast<uint32_t>(records_.size() - 1));
        }
        known = slots_.emplace(object, free_slots_.back()).first;
        free_slots_.pop_back();
    }
    Record &record = records_[known->second];
    record.object = object;
    record.world_index = index;
    return id_at(known->second);
}

Record *BodyTable::record_at(plumb_body_id id)
{
    uint32_t slot = slot_of(id);
    bool is_live = slot < records_.size() && records_[slot].object && id_at(slot).bits == id.bits;
    return is_live ? &records_[slot] : nullptr;
}

Record *BodyTable::find(plumb_body_id id)
{
    Record *record = record_at(id);
    if (!record) {
        return nullptr;
    }
    // A removal moves the world's last object into the gap.
    const btCollisionObjectArray &objects = world_.getCollisionObjectArray();
    if (record->world_index >= objects.size() || objects[record->world_index] != record->object) {
        record->world_index = objects.findLinearSearch(record->object);
        if (record->world_index == objects.size()) {
            release(id);
            return nullptr;
        }
    }
    return record;
}

void BodyTable::release(plumb_body_id id)
{
    if (Record *record = record_at(id)) {
        slots_.erase(record->object);
        uint32_t generation = record->generation + 1;
        *record = {};
        record->generation = generation;
        free_slots_.push_back(slot_of(id));
    }
}

} // namespace plumb::bullet
