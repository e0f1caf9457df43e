#include "sandbox/figure.h"

#include "base/check.h"
#include "plumb/character.h"
#include "sandbox/colors.h"

#define EASE_RATE 12.0f   /* per second, at which it turns and changes its stance */
#define STRIDE_RADII 6.0f /* that it travels in two steps */

static const uint32_t part_colors[FIGURE_PARTS] = {[FIGURE_SUIT] = 0xff7a33,
                                                   [FIGURE_VISOR] = 0x1d3557,
                                                   [FIGURE_PACK] = 0xf1f1ec,
                                                   [FIGURE_BOOT] = 0x3a3f4b,
                                                   [FIGURE_GLOVE] = 0xf1f1ec};

/* From its centre to that of its head. */
static float neck_of(const plumb_shape *shape)
{
    return shape->type == PLUMB_SHAPE_CAPSULE ? shape->length / 2 : 0;
}

static void add_capsule(mesh *out, float radius, float length, plumb_vec3 place, plumb_quat turn)
{
    plumb_shape capsule = {.type = PLUMB_SHAPE_CAPSULE, .radius = radius, .length = length};
    mesh_add_shape(out, &capsule, pose_of(place, turn), RENDER_NATURAL_TILE);
}

plumb_status figure_create(figure *out, renderer *painter, const plumb_shape *shape,
                           plumb_error *error)
{
    float r = shape->radius;
    float neck = neck_of(shape);
    plumb_quat upright = quat_identity();
    mesh parts[FIGURE_PARTS] = {0};
    /* The suit is a little smaller than the shape, to leave room for the rest. */
    add_capsule(&parts[FIGURE_SUIT], 0.85f * r, 2 * neck, v3(0, 0.15f * r, 0), upright);
    add_capsule(&parts[FIGURE_VISOR], 0.38f * r, 0.42f * r, v3(0, neck + 0.3f * r, -0.55f * r),
                quat_about(v3(0, 0, 1), PL_PI / 2));
    for (int side = -1; side <= 1; side += 2) {
        add_capsule(&parts[FIGURE_PACK], 0.25f * r, 0.4f * r + neck,
                    v3(0.24f * r * (float)side, 0.3f * neck + 0.15f * r, 0.82f * r), upright);
    }
    add_capsule(&parts[FIGURE_BOOT], 0.26f * r, 0.3f * r, v3_zero(),
                quat_about(v3(1, 0, 0), PL_PI / 2));
    add_capsule(&parts[FIGURE_GLOVE], 0.23f * r, 0.05f * r, v3_zero(), upright);

    *out = (figure){0};
    plumb_status status = PLUMB_OK;
    for (int i = 0; i < FIGURE_PARTS; i++) {
        render_style style = {i == FIGURE_VISOR ? FINISH_METAL : FINISH_PLAIN,
                              .casts_shadow = true};
        status = status == PLUMB_OK
                     ? renderer_add_model(painter, &parts[i], style, &out->models[i], error)
                     : status;
        mesh_free(&parts[i]);
    }
    return status;
}

static void animate(figure *drawn, const plumb_character_info *info, plumb_quat rotation,
                    float radius, float seconds)
{
    plumb_vec3 walk = quat_unrotate(rotation, v3_sub(info->velocity, info->ground_velocity));
    float speed = hypotf(walk.x, walk.z);
    float ease = 1 - expf(-EASE_RATE * seconds);
    if (speed > 0.5f) {
        drawn->heading += ease * remainderf(atan2f(-walk.x, -walk.z) - drawn->heading, 2 * PL_PI);
    }
    float steps = speed * pl_min(seconds, 1) / (STRIDE_RADII * radius);
    drawn->pace = fmodf(drawn->pace + (info->grounded ? 2 * PL_PI * steps : 0), 2 * PL_PI);
    drawn->stride = pl_lerp(drawn->stride, pl_min(speed / (8 * radius), 1), ease);
    drawn->lift = pl_lerp(drawn->lift, (float)!info->grounded, ease);
}

void figure_queue(figure *drawn, renderer *painter, const plumb_world *world,
                  const plumb_scene_character *character, float blend, float seconds, float glow)
{
    plumb_character_info info = {.size = sizeof info};
    plumb_pose pose;
    if (plumb_character_read_info(world, character->id, &info) ||
        plumb_character_read_pose(world, character->id, blend, &pose)) {
        return;
    }
    float r = character->shape.radius;
    float neck = neck_of(&character->shape);
    animate(drawn, &info, pose.rotation, r, seconds);
    pose.rotation = quat_mul(pose.rotation, quat_about(v3(0, 1, 0), drawn->heading));

    for (int part = 0; part < FIGURE_PARTS; part++) {
        render_instance instance = {pose, color_of(part_colors[part]), 1, glow};
        if (part == FIGURE_SUIT) {
            instance.color = color_or(character->color, instance.color);
        }
        if (part < FIGURE_BOOT) {
            renderer_add_instance(painter, drawn->models[part], &instance);
            continue;
        }
        for (int side = -1; side <= 1; side += 2) {
            float back = (float)side * drawn->stride * sinf(drawn->pace);
            float raised = pl_max((float)-side * drawn->stride * cosf(drawn->pace), 0);
            plumb_vec3 boot =
                v3(0.42f * (float)side, 0.35f * raised - 0.74f - neck / r, 0.6f * back - 0.08f);
            plumb_vec3 glove = v3(1.05f * (float)side, 0.9f * drawn->lift - 0.2f, -0.55f * back);
            instance.pose.position =
                pose_apply(pose, v3_scale(part == FIGURE_BOOT ? boot : glove, r));
            renderer_add_instance(painter, drawn->models[part], &instance);
        }
    }
}
