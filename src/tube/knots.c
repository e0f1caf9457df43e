/* The spline's velocity at each point: that of a centripetal Catmull-Rom spline, in which a link
 * takes the root of its length in time.
 *
 * That spline leaves a point midway between the directions of its two links, however short they
 * are, and the direction of a very short link is noise. So the two are taken to the places on the
 * polyline one radius before and after the point. For longer links that is the same thing, and
 * points that coincide, or that appear on the line, change nothing. */
#include "tube/loft.h"

static void measure(const plumb_tube *tube, pl_knot *knots)
{
    double distance = 0;
    for (uint32_t i = 0; i < tube->point_count; i++) {
        bool is_last = i + 1 == tube->point_count;
        knots[i].position = tube->points[i];
        knots[i].length = is_last ? 0 : v3_distance(tube->points[i], tube->points[i + 1]);
        knots[i].mark = tube->marks ? tube->marks[i] : pl_min((float)distance, PL_HUGE);
        knots[i].distance = distance;
        distance += (double)knots[i].length;
    }
}

/* From `origin` to the place `distance` along the polyline, which stops at its ends. The link that
 * it lies on only moves forward. */
static plumb_vec3 reach(const pl_knot **link, const pl_knot *last, double distance,
                        plumb_vec3 origin)
{
    const pl_knot *from = *link;
    while (from + 1 < last && from[1].distance <= distance) {
        from++;
    }
    *link = from;
    float share = (float)(distance - from->distance) / pl_max(from->length, 1e-20f);
    return v3_add_scaled(v3_sub(from->position, origin), v3_sub(from[1].position, from->position),
                         pl_clamp(share, 0, 1));
}

void pl_knots_place(const plumb_tube *tube, pl_knot *out_knots)
{
    measure(tube, out_knots);
    const pl_knot *last = out_knots + tube->point_count - 1;
    const pl_knot *behind = out_knots;
    const pl_knot *ahead = out_knots;
    float radius = tube->radius;
    float time_in = sqrtf(pl_max(out_knots->length, radius));
    for (pl_knot *knot = out_knots; knot <= last; knot++) {
        plumb_vec3 back = reach(&behind, last, knot->distance - (double)radius, knot->position);
        plumb_vec3 on = reach(&ahead, last, knot->distance + (double)radius, knot->position);
        plumb_vec3 chord = v3_sub(on, back);
        float chord_length = v3_length(chord);
        /* Where it doubles straight back, the way round the fold is sideways. */
        knot->direction = chord_length > 1e-3f * radius ? v3_scale(chord, 1 / chord_length)
                                                        : v3_perpendicular(on);

        float span = pl_min((float)knot->distance, radius) +
                     pl_min((float)(last->distance - knot->distance), radius);
        float straightness = pl_min(chord_length / pl_max(span, 1e-20f), 1);
        float time_out = knot < last ? sqrtf(pl_max(knot->length, radius)) : time_in;
        float pace = 2 * straightness / (time_in + time_out);
        knot->speed_in = pace * time_out;
        knot->speed_out = pace * time_in;
        time_in = time_out;
    }
}
