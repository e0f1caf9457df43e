// What every adapter does with the things that its queries find.
#ifndef PL_HOSTS_RESULTS_HPP
#define PL_HOSTS_RESULTS_HPP

#include <array>

#include "base/vec.h"
#include "plumb/host.h"

namespace plumb {

// Keeps the nearest hits in the caller's array. Ties go by body, so that the order in which a broad
// phase finds bodies does not show.
class NearestHits {
public:
    NearestHits(plumb_hit *hits, uint32_t capacity) : hits_(hits), capacity_(capacity) {}

    void add(const plumb_hit &hit)
    {
        uint32_t place = count_;
        count_ = pl_min_u32(count_ + 1, capacity_);
        for (; place > 0 && comes_before(hit, hits_[place - 1]); place--) {
            if (place < capacity_) {
                hits_[place] = hits_[place - 1];
            }
        }
        if (place < capacity_) {
            hits_[place] = hit;
        }
    }

    uint32_t count() const { return count_; }

private:
    static bool comes_before(const plumb_hit &a, const plumb_hit &b)
    {
        return a.distance < b.distance || (a.distance == b.distance && a.body.bits < b.body.bits);
    }

    plumb_hit *hits_;
    uint32_t capacity_;
    uint32_t count_ = 0;
};

// Hands one body's parts to a sink. It names the body only once a part turns up, and passes on a
// mesh's triangles in batches, without those that miss the box.
class PartWriter {
public:
    // `box` is in the body's frame.
    PartWriter(const plumb_gather_sink &sink, uint32_t request, plumb_body_id body,
               const plumb_bounds &box)
        : sink_(sink), request_(request), body_(body), box_(box)
    {
    }

    void shape(uint32_t part, const plumb_shape &solid, const plumb_pose &pose)
    {
        flush();
        name_body();
        sink_.shape(sink_.context, part, &solid, &pose);
    }

    void hull(uint32_t part, const plumb_vec3 *corners, size_t corner_count)
    {
        flush();
        name_body();
        sink_.hull(sink_.context, part, corners, static_cast<uint32_t>(corner_count / 3));
    }

    void triangle(uint32_t part, plumb_vec3 a, plumb_vec3 b, plumb_vec3 c)
    {
        if (!bounds_overlap(box_, bounds_of(v3_min(a, v3_min(b, c)), v3_max(a, v3_max(b, c))))) {
            return;
        }
        if (part != batch_part_ || corner_count_ == batch_.size()) {
            flush();
        }
        batch_part_ = part;
        batch_[corner_count_++] = a;
        batch_[corner_count_++] = b;
        batch_[corner_count_++] = c;
    }

    // Call it after the last part.
    void flush()
    {
        if (corner_count_ > 0) {
            name_body();
            sink_.triangles(sink_.context, batch_part_, batch_.data(), corner_count_ / 3);
            corner_count_ = 0;
        }
    }

private:
    void name_body()
    {
        if (!named_) {
            sink_.body(sink_.context, request_, body_);
            named_ = true;
        }
    }

    const plumb_gather_sink &sink_;
    uint32_t request_;
    plumb_body_id body_;
    plumb_bounds box_;
    bool named_ = false;
    uint32_t batch_part_ = 0;
    uint32_t corner_count_ = 0;
    std::array<plumb_vec3, 3 * 64> batch_;
};

} // namespace plumb

#endif
