/* From the stick to a change of velocity. */
#include "camera/camera.h"
#include "character/stride.h"

/* A frame's forward, flattened across up. Where that lies nearly along up, its right serves. */
static plumb_vec3 heading_of(plumb_quat frame, plumb_vec3 up)
{
    plumb_vec3 heading = v3_flatten(quat_rotate(frame, v3(0, 0, -1)), up);
    if (v3_length(heading) < 0.3f) {
        heading = v3_cross(up, quat_rotate(frame, v3(1, 0, 0)));
    }
    return v3_unit_or(heading, v3_perpendicular(up));
}

static plumb_vec3 stick_forward(const pl_stride *stride)
{
    const pl_character *character = stride->character;
    const pl_camera *camera = pl_pool_find(stride->around->cameras, character->def.input.bits);
    if (camera) {
        return heading_of(pl_camera_heading(camera), stride->up);
    }
    return character->has_frame ? heading_of(character->frame, stride->up) : character->now.forward;
}

static plumb_vec3 stick_in_world(const pl_stride *stride)
{
    const pl_character *character = stride->character;
    plumb_vec3 forward = stick_forward(stride);
    return v3_add_scaled(v3_scale(forward, character->stick_forward), v3_cross(forward, stride->up),
                         character->stick_right);
}

/* The stick's direction is tilted up or down into the plane, which keeps its heading. */
static plumb_vec3 wanted_velocity(const pl_stride *stride, plumb_vec3 normal)
{
    const pl_character *character = stride->character;
    plumb_vec3 stick = stick_in_world(stride);
    plumb_vec3 tilted = v3_add_scaled(v3_scale(stick, v3_dot(normal, stride->up)), stride->up,
                                      -v3_dot(stick, normal));
    return v3_scale(v3_unit_or(tilted, v3_zero()), v3_length(stick) * character->def.max_speed);
}

/* Pushing at what cannot move would waste its acceleration, or drive it up a slope and back. */
static plumb_vec3 along_walls(const pl_stride *stride, plumb_vec3 wanted, plumb_vec3 normal)
{
    plumb_vec3 turned_by = v3_zero();
    for (uint32_t i = 0; i < stride->contact_count; i++) {
        const pl_contact *contact = &stride->contacts[i];
        if (!pl_is_steep(contact) || !pl_touches(stride, contact) || contact->dynamic) {
            continue;
        }
        plumb_vec3 outward = v3_unit_or(v3_flatten(contact->normal, normal), v3_zero());
        if (v3_dot(wanted, outward) < 0) {
            wanted = v3_flatten(wanted, outward);
            if (v3_dot(wanted, turned_by) < -1e-3f) {
                return v3_zero(); /* a corner */
            }
            turned_by = outward;
        }
    }
    return wanted;
}

void pl_steer(pl_stride *stride)
{
    const plumb_character_def *def = &stride->character->def;
    const pl_support *support = &stride->character->support;
    bool supported = support->kind != PLUMB_SUPPORT_NONE;
    if (!supported && stride->character->rope_hold != PL_HOLDS_NOTHING) {
        /* The stick pumps a swing, and letting it go does not brake one. */
        stride->velocity = v3_add_scaled(stride->velocity, stick_in_world(stride),
                                         def->swing_acceleration * stride->dt);
        return;
    }
    plumb_vec3 normal = supported ? support->normal : stride->up;
    plumb_vec3 relative =
        supported ? v3_sub(stride->velocity, support->velocity) : stride->velocity;
    plumb_vec3 wanted = wanted_velocity(stride, normal);
    if (supported && support->kind != PLUMB_SUPPORT_CREVICE) {
        wanted = along_walls(stride, wanted, normal);
    }
    if (supported && def->drag > 0) {
        relative = v3_scale(relative, pl_exp(-def->drag * stride->dt));
        stride->velocity = v3_add(support->velocity, relative);
    }
    float most = (supported ? def->acceleration : def->air_acceleration) * stride->dt;
    plumb_vec3 change = v3_limit(v3_sub(wanted, v3_flatten(relative, normal)), most);
    stride->velocity = v3_add(stride->velocity, change);
}
