// Copies out the solids near a box, each in its body's frame.
#include "bullet/adapter.hpp"
#include "common/results.hpp"

namespace plumb::bullet {
namespace {

const std::vector<btVector3> &hull_of(Record &record, const Solid &solid)
{
    HullSurface &kept = record.hulls[solid.part];
    plumb_bounds extent = bounds_at(*solid.other, btTransform::getIdentity());
    if (kept.shape != solid.other || !bounds_contain(kept.extent, extent) ||
        !bounds_contain(extent, kept.extent)) {
        kept = {solid.other, extent, surface_of(*solid.other)};
    }
    return kept.corners;
}

} // namespace

void Adapter::gather_body(const plumb_gather_request &request, uint32_t index, plumb_body_id id,
                          const plumb_gather_sink &sink)
{
    Record *record = table_.find(id);
    if (!record || !sees(*record->object, request.mask)) {
        return;
    }
    plumb_bounds box = bounds_apply(from_bullet(record->pose().inverse()), request.bounds);
    PartWriter writer(sink, index, id, box);
    auto write = [&](const Solid &solid) {
        auto place = [&](const btVector3 &corner) { return from_bullet(solid.transform(corner)); };
        if (const btVector3 *corners = solid.triangle) {
            writer.triangle(solid.part, place(corners[0]), place(corners[1]), place(corners[2]));
        } else if (solid.other) {
            hull_corners_.clear();
            for (const btVector3 &corner : hull_of(*record, solid)) {
                hull_corners_.push_back(place(corner));
            }
            writer.hull(solid.part, hull_corners_.data(), hull_corners_.size());
        } else {
            writer.shape(solid.part, solid.simple, from_bullet(solid.transform));
        }
    };
    btTransform in_frame = record->frame ? record->frame->inverse() : btTransform::getIdentity();
    for_each_solid(*record->object->getCollisionShape(), in_frame, box, v3_zero(), write);
    writer.flush();
}

void Adapter::gather(const plumb_gather_request *requests, uint32_t count,
                     const plumb_gather_sink *sink)
{
    for (uint32_t i = 0; i < count; i++) {
        const plumb_gather_request &request = requests[i];
        if (request.body.bits == 0) {
            for (btCollisionObject *object : objects_in(request.bounds)) {
                if (!is_awake(*object)) {
                    gather_body(request, i, table_.id_of(object), *sink);
                }
            }
        } else if (const btCollisionObject *object = table_.object_of(request.body)) {
            if (bounds_overlap(request.bounds, bounds_now(*object))) {
                gather_body(request, i, request.body, *sink);
            }
        }
    }
}

} // namespace plumb::bullet
