#include "read/digest.h"

#include "base/hash.h"
#include "text/number.h"

static uint64_t digest_scalar(uint64_t hash, const char *text)
{
    double number = 0;
    if (sc_parse_number(text, &number)) {
        return pl_hash_bytes(hash, &number, sizeof number);
    }
    for (; *text; text++) {
        hash = pl_hash_word(hash, (uint8_t)(*text >= 'A' && *text <= 'Z' ? *text + 32 : *text));
    }
    return hash;
}

/* A mapping's pairs are summed, so that their order does not count. */
/* NOLINTNEXTLINE(misc-no-recursion): nesting is limited */
static uint64_t digest_node(uint64_t hash, const sc_node *node)
{
    hash = pl_hash_word(hash, node->kind);
    if (node->kind == SC_SCALAR) {
        return digest_scalar(hash, node->text);
    }
    uint64_t sum = node->count;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->kind == SC_LIST) {
            hash = digest_node(hash, &node->children[i]);
        } else {
            const sc_node *key = &node->children[2 * i];
            sum += digest_node(digest_scalar(PL_HASH_START, key->text), key + 1);
        }
    }
    return pl_hash_word(hash, sum);
}

uint64_t sc_digest_solid(uint64_t hash, const sc_solid *solid)
{
    for (const plumb_part *part = solid->parts; part < solid->parts + solid->part_count; part++) {
        const plumb_shape *shape = &part->shape;
        const float sizes[] = {shape->radius, shape->length, shape->size.x, shape->size.y,
                               shape->size.z};
        hash = pl_hash_word(hash, (uint64_t)part->kind << 32 | shape->type);
        hash = pl_hash_bytes(hash, sizes, sizeof sizes);
        hash = pl_hash_bytes(hash, &part->pose, sizeof part->pose);
        hash = pl_hash_bytes(hash, part->points, part->point_count * sizeof *part->points);
        hash = pl_hash_bytes(hash, part->triangles,
                             3 * sizeof *part->triangles * part->triangle_count);
    }
    return hash;
}

uint64_t sc_digest_scene(const sc_description *scene)
{
    uint64_t hash = digest_node(PL_HASH_START, &scene->root);
    for (uint32_t i = 0; i < scene->lists[SC_BODY].count; i++) {
        hash = sc_digest_solid(hash, &((const sc_body *)sc_item_at(scene, SC_BODY, i))->solid);
    }
    return hash;
}
