/* Writing the ropes that have settled into a document. read/schema/bake.c reads them back. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "handle.h"
#include "rig/settle.h"

enum { LONGEST_ROW = 7 };

typedef struct baker {
    const sc_simulation *run;
    sc_buffer out;
    sc_buffer room;   /* for windings, and then for nodes */
    sc_buffer listed; /* an sc_baked_body for each body that this rope's bake has named */
} baker;

static void put_numbers(sc_buffer *out, const char *before, const float *numbers, uint32_t count)
{
    char text[LONGEST_ROW * PLUMB_DOCUMENT_NUMBER_SIZE + 16];
    (void)plumb_document_format(numbers, count, text, sizeof text);
    sc_append_text(out, before);
    sc_append_text(out, text);
}

static void put_body(baker *to, uint32_t place, const plumb_winding *winding)
{
    const sc_simulation *run = to->run;
    const sc_baked_body *listed = (const sc_baked_body *)to->listed.bytes;
    size_t count = to->listed.size / sizeof *listed;
    if (place >= run->contents.body_count) {
        return; /* a character */
    }
    const plumb_scene_body *body = &run->bodies[place];
    for (size_t i = 0; i < count; i++) {
        if (listed[i].name == body->name) {
            return;
        }
    }
    char name[6 * SC_LONGEST_NAME + 3];
    (void)plumb_document_quote(body->name, name, sizeof name);
    sc_append(&to->listed, &(sc_baked_body){.name = body->name}, sizeof *listed);
    sc_append_text(&to->out, count > 0 ? ", {name: " : "{name: ");
    sc_append_text(&to->out, name);
    if (winding) {
        put_numbers(&to->out, ", bends: ", &(float){(float)winding->bends}, 1);
        put_numbers(&to->out, ", turns: ", &(float){roundf(100 * winding->turns) / 100}, 1);
    }
    if (sc_is_settling_load(&run->plan, place)) {
        plumb_pose pose = sc_state_of(run, body->id).pose;
        plumb_quat turn = pose.rotation;
        put_numbers(&to->out,
                    ", position: ", (float[]){pose.position.x, pose.position.y, pose.position.z},
                    3);
        put_numbers(&to->out, ", rotation: ", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    }
    sc_append_text(&to->out, "}");
}

/* What it is wound on and held by now, and the loads that it had at first. */
static void put_bodies(baker *to, uint32_t place)
{
    const sc_simulation *run = to->run;
    const sc_rope *rope = sc_item_at(run->scene, SC_ROPE, place);
    uint32_t count = sc_list_windings(run, place, &to->room);
    to->listed.size = 0;
    sc_append_text(&to->out, "bodies: [");
    for (uint32_t i = 0; i < count; i++) {
        const plumb_winding *winding = (const plumb_winding *)to->room.bytes + i;
        put_body(to, sc_place_of_id(&run->body_ids, winding->body.bits), winding);
    }
    for (uint32_t i = 0; i < sc_hold_count(rope); i++) {
        sc_link hold = sc_hold_at(rope, i);
        put_body(to, hold.kind == SC_BODY ? hold.place : PLUMB_SCENE_NONE, NULL);
    }
    for (uint32_t load = run->plan.ropes[place].first_load; load != PLUMB_SCENE_NONE;
         load = run->plan.bodies[load].next_load) {
        put_body(to, load, NULL);
    }
    sc_append_text(&to->out, "]");
}

static plumb_status put_nodes(baker *to, plumb_rope_id rope)
{
    uint32_t count = 0;
    PL_TRY(plumb_rope_read_bake(to->run->world, rope, NULL, 0, &count));
    to->room.size = 0;
    plumb_baked_node *nodes = sc_extend(&to->room, count * sizeof *nodes);
    PL_TRY(nodes ? plumb_rope_read_bake(to->run->world, rope, nodes, count, &count)
                 : PLUMB_ERROR_OUT_OF_MEMORY);
    for (uint32_t i = 0; i < count; i++) {
        plumb_baked_node node = nodes[i];
        const float row[LONGEST_ROW] = {node.position.x,    node.position.y, node.position.z,
                                        node.rest,          node.tension,    node.load,
                                        (float)node.is_bend};
        bool is_plain = node.load == 0 && !node.is_bend;
        put_numbers(&to->out, i == 0 ? ", nodes: [" : ", ", row,
                    is_plain ? LONGEST_ROW - 2 : LONGEST_ROW);
    }
    sc_append_text(&to->out, "]");
    return PLUMB_OK;
}

/* Adds its place in the document and its value, each with a zero after it. */
static plumb_status put_bake(baker *to, uint32_t place)
{
    const sc_simulation *run = to->run;
    plumb_rope_id rope = run->ropes[place].id;
    plumb_rope_def def = {.size = sizeof def};
    plumb_rope_info info = {.size = sizeof info};
    PL_TRY(plumb_rope_get_def(run->world, rope, &def));
    PL_TRY(plumb_rope_read_info(run->world, rope, &info));
    sc_append_text(&to->out, "ropes/");
    sc_append_count(&to->out, place);
    sc_append(&to->out, "/baked", sizeof "/baked");

    put_numbers(&to->out, "{length: ", &def.length, 1);
    put_numbers(&to->out, ", paid: ", &info.paid, 1);
    sc_append_text(&to->out, ", ");
    put_bodies(to, place);
    sc_bake_digest digest = sc_digest_bake(&run->plan, sc_item_at(run->scene, SC_ROPE, place),
                                           (const sc_baked_body *)to->listed.bytes,
                                           (uint32_t)(to->listed.size / sizeof(sc_baked_body)));
    sc_append_text(&to->out, ", digest: \"");
    sc_append_text(&to->out, digest.text);
    sc_append_text(&to->out, "\"");
    PL_TRY(put_nodes(to, rope));
    sc_append(&to->out, "}", sizeof "}");
    return to->out.failed || to->room.failed || to->listed.failed ? PLUMB_ERROR_OUT_OF_MEMORY
                                                                  : PLUMB_OK;
}

static plumb_status set_all(plumb_document *document, const char *edits, uint32_t count,
                            plumb_scene_error *error)
{
    const char **places = calloc(2 * (size_t)count + 1, sizeof *places);
    if (!places) {
        return SC_NO_MEMORY(error);
    }
    const char **values = places + count;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = edits;
        values[i] = edits + strlen(edits) + 1;
        edits = values[i] + strlen(values[i]) + 1;
    }
    plumb_status status = plumb_document_set_many(document, places, values, count, error);
    free(places);
    return status;
}

static plumb_status bake(baker *to, plumb_document *document, uint32_t *out_count,
                         plumb_scene_error *error)
{
    const sc_simulation *run = to->run;
    uint32_t ropes = run->scene->lists[SC_ROPE].count;
    if (plumb_document_count(document, "ropes") != ropes || run->contents.rope_count != ropes) {
        return SC_REFUSE(
            error, SC_NOWHERE,
            "the scene's ropes are no longer the document's; load it and set up again");
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < ropes; i++) {
        bool is_ready = run->plan.ropes[i].is_set_up && !sc_is_settling(run, i);
        plumb_status status = is_ready ? put_bake(to, i) : PLUMB_OK;
        if (status != PLUMB_OK) {
            return SC_FAIL(error, status, "cannot bake '%s': %s", run->ropes[i].name,
                           plumb_status_message(status));
        }
        count += is_ready;
    }
    PL_TRY(set_all(document, to->out.bytes, count, error));
    *out_count = count;
    return PLUMB_OK;
}

plumb_status plumb_scene_bake(const plumb_scene *scene, plumb_document *document,
                              uint32_t *out_count, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    PL_TRY(sc_check_rigging(document ? scene : NULL, true, error));
    baker to = {.run = &scene->run};
    uint32_t count = 0;
    plumb_status status = bake(&to, document, &count, error);
    sc_buffer_free(&to.out);
    sc_buffer_free(&to.room);
    sc_buffer_free(&to.listed);
    if (out_count) {
        *out_count = count;
    }
    return status;
}
