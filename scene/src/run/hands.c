/* Moving tracked hands: at a velocity, or along a route. */
#include "base/vec.h"
#include "read/schema.h"
#include "run/simulation.h"

plumb_status sc_act_on_hand(sc_simulation *run, const sc_action *action, plumb_scene_error *error)
{
    (void)error;
    const sc_hand *change = (const sc_hand *)action->change;
    plumb_scene_hand *hand = &run->hands[action->target.place];
    sc_hand now = {.position = hand->target, .velocity = hand->velocity};
    (void)sc_overlay(sc_table_of(SC_HAND), &change->item, &now);
    bool has_path = change->path.count > 0;
    hand->target = now.position;
    hand->velocity = has_path ? v3_zero() : now.velocity;
    run->routes[action->target.place] =
        has_path
            ? (sc_route){.action = (uint32_t)(action - run->scene->actions),
                         .from = hand->target,
                         .steps_left =
                             (uint64_t)fmax(floor(change->seconds * run->contents.rate + 0.5), 1)}
            : (sc_route){0};
    return PLUMB_OK;
}

/* The route's points are where the hand was, and then the path's. Its ends repeat. */
static plumb_vec3 corner(plumb_vec3 from, sc_points path, int64_t i)
{
    return i <= 0 ? from : path.items[i < path.count ? i - 1 : path.count - 1];
}

static float chord(plumb_vec3 from, sc_points path, int64_t i)
{
    return v3_distance(corner(from, path, i), corner(from, path, i + 1));
}

/* That of the parabola through three corners, for each metre along the chords. */
static plumb_vec3 tangent(plumb_vec3 from, sc_points path, int64_t i)
{
    plumb_vec3 in = v3_sub(corner(from, path, i), corner(from, path, i - 1));
    plumb_vec3 out = v3_sub(corner(from, path, i + 1), corner(from, path, i));
    plumb_vec3 before = v3_unit_or(in, v3_unit_or(out, v3_zero()));
    return v3_lerp(before, v3_unit_or(out, before),
                   v3_length(in) / (v3_length(in) + v3_length(out)));
}

/* A cubic Hermite curve that is measured along its chords, so the speed is nearly even. */
static plumb_vec3 point_on(plumb_vec3 from, sc_points path, float share)
{
    float left = 0;
    for (uint32_t i = 0; i < path.count; i++) {
        left += share * chord(from, path, i);
    }
    for (uint32_t i = 0; i < path.count && share < 1; i++) {
        float length = chord(from, path, i);
        if (left < length) {
            float t = left / length;
            plumb_vec3 bow = v3_sub(v3_scale(tangent(from, path, i), 1 - t),
                                    v3_scale(tangent(from, path, i + 1), t));
            plumb_vec3 between =
                v3_lerp(corner(from, path, i), corner(from, path, i + 1), t * t * (3 - 2 * t));
            return v3_add(between, v3_scale(bow, length * t * (1 - t)));
        }
        left -= length;
    }
    return path.items[path.count - 1];
}

plumb_status sc_move_hands(sc_simulation *run)
{
    for (uint32_t i = 0; i < run->contents.hand_count; i++) {
        plumb_scene_hand *hand = &run->hands[i];
        sc_route *route = &run->routes[i];
        hand->target = v3_add(hand->target, v3_scale(hand->velocity, run->dt));
        if (route->steps_left > 0) {
            const sc_hand *given = (const sc_hand *)run->scene->actions[route->action].change;
            route->steps_left--;
            route->steps_done++;
            double share =
                (double)route->steps_done / ((double)route->steps_done + (double)route->steps_left);
            hand->target = point_on(route->from, given->path, (float)share);
        }
        plumb_grip_info info = {.size = sizeof info};
        if (plumb_grip_read_info(run->world, hand->grip, &info) == PLUMB_OK) {
            PL_TRY(plumb_grip_set_target(run->world, hand->grip, &hand->target));
        }
    }
    return PLUMB_OK;
}
