/* Whether a bake still matches. Its digest has a part for each thing that can change, so that a
 * warning can say which. What goes into a part belongs to the file's format. */
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "read/digest.h"
#include "read/names.h"
#include "rig/plan.h"

enum { PATH, LENGTH, MATERIAL, HOLDS, BODIES, PART_COUNT, PART_SIZE = sizeof "0123abcd-" - 1 };

static uint32_t find_body(const sc_description *scene, const char *name)
{
    return sc_find_name(scene, SC_BODY, name, strlen(name));
}

static uint64_t digest_link(uint64_t hash, const sc_description *scene, sc_link link)
{
    if (link.kind != SC_BODY && link.kind != SC_CHARACTER) {
        return pl_hash_word(hash, link.kind == SC_FIXED);
    }
    const sc_item *item = sc_item_at(scene, link.kind, link.place);
    if (link.kind == SC_CHARACTER) {
        hash = pl_hash_bytes(hash, &((const sc_character *)item)->rigid.pose, sizeof(plumb_pose));
    }
    return pl_hash_bytes(hash, item->name, strlen(item->name));
}

static uint64_t digest_holds(const sc_description *scene, const sc_rope *rope)
{
    uint64_t hash = digest_link(PL_HASH_START, scene, rope->frame);
    for (uint32_t i = 0; i < sc_hold_count(rope); i++) {
        hash = digest_link(hash, scene, sc_hold_at(rope, i));
    }
    for (uint32_t i = 0; i < rope->pins.count; i++) {
        hash = pl_hash_bytes(hash, &rope->pins.items[i].def.at, sizeof(float));
    }
    return hash;
}

static uint64_t digest_pose(uint64_t hash, const sc_description *scene, uint32_t place)
{
    const sc_body *body = sc_item_at(scene, SC_BODY, place);
    return pl_hash_bytes(hash, &body->rigid.pose, sizeof body->rigid.pose);
}

/* A bake is in its rope's frame, so one that lies on that body alone can go anywhere with it. */
static uint64_t digest_bodies(const sc_rig_plan *plan, const sc_rope *rope,
                              const sc_baked_body *bodies, uint32_t count)
{
    const sc_description *scene = plan->scene;
    uint32_t frame = rope->frame.kind == SC_BODY ? rope->frame.place : PLUMB_SCENE_NONE;
    uint64_t hash = PL_HASH_START;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = find_body(scene, bodies[i].name);
        const sc_body *body = sc_item_at(scene, SC_BODY, place);
        uint64_t *shape = &plan->bodies[place].digest;
        *shape = *shape ? *shape : sc_digest_solid(PL_HASH_START, &body->solid);
        float mass = body->rigid.motion == PLUMB_MOTION_DYNAMIC ? body->rigid.mass : 0;
        hash = pl_hash_bytes(pl_hash_word(hash, *shape), &mass, sizeof mass);
        if (place != frame) {
            hash = digest_pose(hash, scene, place);
            hash = frame == PLUMB_SCENE_NONE ? hash : digest_pose(hash, scene, frame);
        }
    }
    return hash;
}

sc_bake_digest sc_digest_bake(const sc_rig_plan *plan, const sc_rope *rope,
                              const sc_baked_body *bodies, uint32_t body_count)
{
    const plumb_rope_def *def = &rope->def;
    const float lengths[] = {def->length, (float)def->nodes, def->spool_stored};
    const float material[] = {def->radius, def->density, def->stiffness, def->bend};
    const uint64_t parts[PART_COUNT] = {
        [PATH] = pl_hash_bytes(def->curve, rope->path.items, rope->path.count * sizeof(plumb_vec3)),
        [LENGTH] = pl_hash_bytes(PL_HASH_START, lengths, sizeof lengths),
        [MATERIAL] = pl_hash_bytes(def->collision_mask, material, sizeof material),
        [HOLDS] = digest_holds(plan->scene, rope),
        [BODIES] = digest_bodies(plan, rope, bodies, body_count)};
    sc_bake_digest digest = {""};
    for (size_t i = 0; i < PART_COUNT; i++) {
        (void)snprintf(digest.text + i * PART_SIZE, PART_SIZE + 1, "%08lx%s",
                       (unsigned long)(uint32_t)(parts[i] ^ parts[i] >> 32),
                       i + 1 < PART_COUNT ? "-" : "");
    }
    return digest;
}

const char *sc_why_stale(const sc_rig_plan *plan, const sc_rope *rope)
{
    static const char *const reasons[PART_COUNT] = {
        [PATH] = "its path or its curve has changed",
        [LENGTH] = "its length, its nodes or what its spool stores has changed",
        [MATERIAL] = "its radius, density, stiffness, bend or collision_mask has changed",
        [HOLDS] = "its start, end, pins or frame have changed",
        [BODIES] = "a body that it is tied to or wound on has been moved or changed"};
    const sc_bake *bake = &rope->bake;
    for (uint32_t i = 0; i < bake->body_count; i++) {
        if (find_body(plan->scene, bake->bodies[i].name) == PLUMB_SCENE_NONE) {
            return "a body that it was tied to or wound on is gone, or has another name";
        }
    }
    sc_bake_digest now = sc_digest_bake(plan, rope, bake->bodies, bake->body_count);
    if (strlen(bake->digest) != strlen(now.text)) {
        return "its digest has been edited";
    }
    for (size_t i = 0; i < PART_COUNT; i++) {
        if (strncmp(now.text + i * PART_SIZE, bake->digest + i * PART_SIZE, PART_SIZE) != 0) {
            return reasons[i];
        }
    }
    return NULL;
}
