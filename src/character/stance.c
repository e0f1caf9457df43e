/* The two times that a character's body is moved directly: to stand it along up, and to fetch it
 * out from behind a mesh. */
#include "character/stride.h"
#include "gravity/up.h"

/* A capsule that turns a long way at once could end up through a wall that it stood beside. */
static plumb_vec3 room_to_stand(const pl_character *character, const plumb_host *host,
                                plumb_vec3 center)
{
    const plumb_character_def *def = &character->def;
    plumb_shape ball = {.type = PLUMB_SHAPE_SPHERE, .radius = 0.95f * def->radius};
    plumb_pose pose = pose_of(center, quat_identity());
    plumb_query_filter filter = {def->collision_mask, def->body};
    float reach = def->height / 2 - ball.radius;
    plumb_vec3 shift = v3_zero();
    for (int side = -1; side <= 1; side += 2) {
        plumb_vec3 motion = v3_scale(character->now.up, (float)side * reach);
        plumb_hit hit;
        if (host->cast_shape(host->context, &ball, &pose, &motion, &filter, &hit)) {
            shift = v3_add_scaled(shift, motion, hit.distance / reach - 1);
        }
    }
    return v3_add(center, shift);
}

void pl_character_stand_up(pl_character *character, const pl_context *context, plumb_pose body)
{
    pl_stance *now = &character->now;
    plumb_vec3 up = pl_up_or(character->gravity, now->up);
    if (!v3_is_zero(v3_sub(up, now->up))) {
        plumb_quat turn = pl_turn_toward(now->up, up, now->forward, PL_PI);
        now->forward = pl_level(quat_rotate(turn, now->forward), up);
        now->up = up;
    }
    now->position = body.position;
    if (character->def.height <= 2 * character->def.radius) {
        return;
    }
    float tilt = v3_length(v3_cross(quat_rotate(body.rotation, v3(0, 1, 0)), up));
    if (tilt > 0.3f) {
        now->position = room_to_stand(character, &context->host, body.position);
    }
    if (tilt > 1e-3f) {
        plumb_pose upright = pose_of(now->position, pl_rotation_facing(now->forward, up));
        context->host.set_pose(context->host.context, character->def.body, &upright);
    }
}

/* Which way the triangles through a point face, as seen from the character's centre. */
typedef struct facing {
    plumb_vec3 point, center; /* in the mesh's frame */
    float tolerance;
    plumb_vec3 toward, away; /* the sums of their normals */
} facing;

static void note_facing(void *context, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    (void)part;
    facing *seen = context;
    for (const plumb_vec3 *corner = corners; corner < corners + 3 * count; corner += 3) {
        plumb_vec3 normal = v3_unit_or(
            v3_cross(v3_sub(corner[1], corner[0]), v3_sub(corner[2], corner[0])), v3_zero());
        if (fabsf(v3_dot(normal, v3_sub(seen->point, corner[0]))) <= seen->tolerance) {
            bool faces_it = v3_dot(normal, v3_sub(seen->center, corner[0])) > seen->tolerance;
            plumb_vec3 *sum = faces_it ? &seen->toward : &seen->away;
            *sum = v3_add(*sum, normal);
        }
    }
}

static void skip_body(void *context, uint32_t request, plumb_body_id body)
{
    (void)context, (void)request, (void)body;
}

static void skip_shape(void *context, uint32_t part, const plumb_shape *shape,
                       const plumb_pose *pose)
{
    (void)context, (void)part, (void)shape, (void)pose;
}

static void skip_hull(void *context, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    (void)context, (void)part, (void)corners, (void)count;
}

/* A host pushes a body out of a convex solid, but a mesh has no inside: placed with its centre just
 * under the terrain, a character would be pushed on through. */
void pl_come_out_of_mesh(pl_stride *stride)
{
    const plumb_host *host = &stride->context->host;
    pl_character *character = stride->character;
    plumb_query_filter filter = {character->def.collision_mask, character->def.body};
    plumb_hit hit;
    if (!host->overlap(host->context, &stride->shape, &stride->pose, 0, &filter, &hit, 1) ||
        hit.distance > -stride->skin) {
        return;
    }
    plumb_pose mesh = pl_body_state(stride->context, hit.body).pose;
    facing seen = {
        .point = pose_unapply(mesh, hit.position),
        .center = pose_unapply(mesh, stride->pose.position),
        .tolerance = stride->skin / 8,
    };
    plumb_bounds spot = bounds_grow(bounds_of(hit.position, hit.position), seen.tolerance);
    plumb_gather_request request = {spot, filter.mask, hit.body};
    plumb_gather_sink sink = {&seen, skip_body, skip_shape, skip_hull, note_facing};
    host->gather(host->context, &request, 1, &sink);
    plumb_vec3 open_side = v3_is_zero(seen.toward) ? seen.away : seen.toward;
    if (v3_length(open_side) < 0.5f) {
        return;
    }
    plumb_vec3 out = quat_rotate(mesh.rotation, v3_unit_or(open_side, v3_zero()));
    float reach = stride->shape.radius + fabsf(v3_dot(out, stride->up)) * stride->shape.length / 2;
    plumb_vec3 shift =
        v3_scale(out, reach + v3_dot(v3_sub(hit.position, stride->pose.position), out));
    stride->pose.position = v3_add(stride->pose.position, shift);
    stride->base = v3_add(stride->base, shift);
    character->now.position = stride->pose.position;
    host->set_pose(host->context, character->def.body, &stride->pose);
}
