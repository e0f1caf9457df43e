/* Keeping each row's contacts, and their forces from one search, and one step, to the next. */
#include "rope/solver/search.h"

/* A contact that would accelerate its node by this much, in m/s², is squeezing it. */
#define SQUEEZING 100.0f

/* A lane with no such contact has a blank one, which does nothing. */
PL_INLINE void make_blank(pl_contact *contact)
{
    contact->normal = contact->surface_move = contact->prior = contact->force = w3_zero();
    contact->share = contact->clearance = contact->friction = w_zero();
    contact->key = contact->neighbor = w_zero();
    contact->firmness = w_all(PL_LEAST_FIRMNESS);
}

PL_INLINE uint32_t greatest_count(wide counts)
{
    uint32_t count = 0;
    while (w_any(w_greater(counts, w_all((float)count)))) {
        count++;
    }
    return count;
}

/* A rope that is squeezed has no way out, and pushing for one only builds up force. So the push
 * ends, and then eases, at a force that neither its weight nor its tension explains. */
PL_INLINE wide ease_way_out(const pl_batch *batch, const pl_row *row, wide way_out, wide pressure)
{
    wide_mask is_slight = w_less(way_out, w_all(1e-6f));
    if (w_every(is_slight)) {
        return way_out;
    }
    wide pull = w_add(w_all(SQUEEZING * batch->h * batch->h),
                      w_scale(w3_length(*pl_pull_at(batch, (uint32_t)(row - batch->rows))), 2));
    wide most = w_add(w_mul(row->mass, pull), w_scale(w_max(row->tension, w_zero()), 4));
    wide share = w_clamp(w_sub(w_all(1), w_div(pressure, most)), w_all(-0.25f), w_all(1));
    return w_select(is_slight, way_out, w_mul(way_out, share));
}

typedef struct forces {
    wide3 prior, force;
} forces;

PL_INLINE forces recall_forces(const pl_touching *touching, uint32_t row, wide key)
{
    forces recalled = {w3_zero(), w3_zero()};
    for (uint32_t slot = 0; slot < touching->blocks[row].contact_count; slot++) {
        const pl_contact *old = pl_contact_at(touching, row, slot);
        wide_mask is_same = w_and(w_at_most(old->key, key), w_at_most(key, old->key));
        recalled.prior = w3_select(is_same, old->prior, recalled.prior);
        recalled.force = w3_select(is_same, old->force, recalled.force);
    }
    return recalled;
}

/* The lanes that take what was found. Mostly all of them do, and nothing old need be read. */
typedef struct takers {
    wide_mask lanes;
    bool are_all;
} takers;

PL_INLINE void take(takers who, wide *kept, wide found)
{
    *kept = who.are_all ? found : w_select(who.lanes, found, *kept);
}

PL_INLINE void take_vector(takers who, wide3 *kept, wide3 found)
{
    take(who, &kept->x, found.x);
    take(who, &kept->y, found.y);
    take(who, &kept->z, found.z);
}

PL_INLINE wide3 found_vector(const wide values[3][4], uint32_t index, wide_mask exists)
{
    return w3_keep(exists, w3(values[0][index], values[1][index], values[2][index]));
}

PL_INLINE void take_contact(const pl_touching *touching, const pl_row *row, pl_contact *contact,
                            const wide values[PL_FOUND_VALUES][4], uint32_t index, forces recalled,
                            wide_mask exists, takers who)
{
    wide3 normal = found_vector(values + PL_FOUND_NORMAL, index, exists);
    wide3 prior = w3_keep(exists, recalled.prior);
    take_vector(who, &contact->normal, normal);
    take_vector(who, &contact->prior, prior);
    take_vector(who, &contact->force, w3_keep(exists, recalled.force));
    take_vector(who, &contact->surface_move,
                touching->found->any_moves
                    ? found_vector(values + PL_FOUND_SURFACE_MOVE, index, exists)
                    : w3_zero());
    wide way_out =
        ease_way_out(touching->batch, row, w_keep(exists, values[PL_FOUND_WAY_OUT][index]),
                     w3_dot(prior, normal));
    take(who, &contact->clearance,
         w_keep(exists, w_sub(values[PL_FOUND_CLEARANCE][index], way_out)));
    wide friction = w_keep(exists, values[PL_FOUND_FRICTION][index]);
    take(who, &contact->friction, w_max(friction, w_zero()));
    take(who, &contact->firmness,
         w_select(w_negative(friction), w_all(PL_LEAST_FIRMNESS), w_all(PL_MOST_FIRMNESS)));
    take(who, &contact->share, w_keep(exists, values[PL_FOUND_SHARE][index]));
    take(who, &contact->key, w_keep(exists, values[PL_FOUND_KEY][index]));
    take(who, &contact->neighbor, values[PL_FOUND_NEIGHBOR][index]);
    contact->is_between = w_any(w_positive(contact->share));
}

PL_INLINE void take_row(const pl_touching *touching, uint32_t row, const pl_found_rows *found,
                        uint32_t index, takers who)
{
    pl_block *block = &touching->blocks[row];
    take(who, &block->contact_counts, found->counts[index]);
    uint32_t count = greatest_count(block->contact_counts);
    forces recalled[PL_MAX_CONTACTS];
    for (uint32_t slot = 0; slot < count; slot++) {
        recalled[slot] = recall_forces(touching, row, found->values[slot][PL_FOUND_KEY][index]);
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        pl_contact *contact = pl_contact_at(touching, row, slot);
        if (!who.are_all && slot >= block->contact_count) {
            make_blank(contact);
        }
        wide_mask exists = w_and(who.lanes, w_greater(block->contact_counts, w_all((float)slot)));
        take_contact(touching, &touching->batch->rows[row], contact, found->values[slot], index,
                     recalled[slot], exists, who);
    }
    block->contact_count = count;
}

PL_INLINE void blend_strips(const pl_strips *strips, uint32_t first, wide_mask along, wide rows[4])
{
    if (w_every(along)) {
        pl_strips_load(strips, first, rows);
        return;
    }
    wide turned[4];
    pl_strips_load(strips, first, turned);
    for (uint32_t i = 0; i < 4; i++) {
        rows[i] = w_select(along, turned[i], rows[i]);
    }
}

/* Puts what was found along some ropes in four rows, beside what was found across the others. */
PL_OUTLINE void turn_into_rows(pl_found *found, uint32_t first, wide_mask along)
{
    pl_found_rows *rows = &found->rows[first / 4];
    uint32_t value_count = found->any_moves ? PL_FOUND_VALUES : PL_FOUND_SURFACE_MOVE;
    blend_strips(&found->counts, first, along, rows->counts);
    wide most =
        w_max(w_max(rows->counts[0], rows->counts[1]), w_max(rows->counts[2], rows->counts[3]));
    for (uint32_t slot = greatest_count(w_keep(along, most)); slot-- > 0;) {
        for (uint32_t i = PL_FOUND_GAP + 1; i < value_count; i++) {
            blend_strips(&found->values[slot][i], first, along, rows->values[slot][i]);
        }
    }
}

void PL_WIDE(pl_take_found)(const pl_touching *touching, uint32_t first_link, wide_mask wanted,
                            wide_mask along)
{
    uint32_t link_count = pl_min_u32(PL_RUN_LINKS, touching->batch->row_count - 1 - first_link);
    for (uint32_t first = 0; w_any(along) && first < link_count; first += 4) {
        turn_into_rows(touching->found, first, along);
    }
    for (uint32_t i = 0; i < link_count; i++) {
        const pl_found_rows *found = &touching->found->rows[i / 4];
        if (w_every(wanted)) {
            take_row(touching, first_link + i, found, i % 4, (takers){wanted, true});
        } else {
            take_row(touching, first_link + i, found, i % 4, (takers){wanted, false});
        }
    }
}

static const pl_touch no_touch = {.link = UINT32_MAX};

/* Where each rope has got to in its touches, which are in the order of their links. */
typedef struct touch_walk {
    const pl_touch *next[PL_LANES];
    uint32_t left[PL_LANES];
} touch_walk;

/* Takes each rope's next touch if it is on this link. Returns the next link that any rope has. */
PL_INLINE uint32_t next_touches(touch_walk *walk, uint32_t link, const float *out_records[PL_LANES])
{
    uint32_t soonest = UINT32_MAX;
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        const pl_touch *touch = walk->next[lane];
        out_records[lane] = (const float *)&no_touch;
        if (touch->link == link) {
            out_records[lane] = (const float *)touch;
            touch = walk->next[lane] = --walk->left[lane] > 0 ? touch + 1 : &no_touch;
        }
        soonest = pl_min_u32(soonest, touch->link);
    }
    return soonest;
}

void PL_WIDE(pl_load_touches)(const pl_touching *touching)
{
    const pl_batch *batch = touching->batch;
    touch_walk walk;
    uint32_t link = UINT32_MAX;
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        walk.left[lane] =
            lane < batch->job->rope_count ? batch->job->ropes[lane]->touches.count : 0;
        walk.next[lane] = walk.left[lane] > 0 ? batch->job->ropes[lane]->touches.items : &no_touch;
        link = pl_min_u32(link, walk.next[lane]->link);
    }
    const wide to_batch = w_all(batch->h * batch->h);
    while (link < batch->row_count) {
        const float *records[PL_LANES];
        uint32_t next_link = next_touches(&walk, link, records);
        pl_block *block = &touching->blocks[link];
        if (block->contact_count < PL_MAX_CONTACTS) {
            wide four[4];
            w_load_records(records, 0, four);
            pl_contact *contact = pl_contact_at(touching, link, block->contact_count++);
            contact->prior = contact->force = w3_scale(w3(four[0], four[1], four[2]), to_batch);
            contact->key = four[3];
        }
        link = next_link;
    }
}

void PL_WIDE(pl_touching_store)(const pl_touching *touching)
{
    const pl_batch *batch = touching->batch;
    pl_touch *next[PL_LANES];
    pl_touch *ends[PL_LANES];
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        const pl_rope *rope = batch->job->ropes[lane < batch->job->rope_count ? lane : 0];
        next[lane] = rope->touches.items;
        /* Not all of its capacity, which a restored rope may lack. */
        ends[lane] = next[lane] + pl_min_u32(rope->touches.capacity, pl_rope_touch_limit(rope));
    }
    wide to_newtons = w_all(1 / (batch->h * batch->h));
    for (uint32_t link = 0; link < batch->row_count; link++) {
        for (uint32_t slot = 0; slot < touching->blocks[link].contact_count; slot++) {
            const pl_contact *contact = pl_contact_at(touching, link, slot);
            wide3 force = w3_add(w3_scale(contact->force, to_newtons), w3_zero());
            uint32_t pressed = w_bits(w_positive(w3_dot(force, force)));
            for (uint32_t lane = 0; pressed != 0 && lane < PL_LANES; lane++) {
                if ((pressed >> lane & 1) && next[lane] != ends[lane]) {
                    *next[lane]++ =
                        (pl_touch){w3_get(&force, lane), w_get(&contact->key, lane), link};
                }
            }
        }
    }
    for (uint32_t lane = 0; lane < PL_LANES && lane < batch->job->rope_count; lane++) {
        pl_rope *rope = batch->job->ropes[lane];
        rope->touches.count = (uint32_t)(next[lane] - rope->touches.items);
        rope->next_summary.contacts = rope->touches.count;
    }
}
