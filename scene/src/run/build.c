#include <string.h>

#include "base/vec.h"
#include "read/schema.h"
#include "rig/settle.h"

typedef plumb_status item_builder(sc_simulation *run, uint32_t place, plumb_scene_error *error);

/* A mistake in the options is not the file's. */
static plumb_status refuse_option(plumb_scene_error *error, const plumb_error *cause)
{
    error->file[0] = '\0';
    return sc_relay(error, SC_NOWHERE, cause);
}

static plumb_status start_engine(sc_simulation *run, const plumb_scene_options *options,
                                 plumb_scene_error *error)
{
    const sc_list *lists = run->scene->lists;
    plumb_error cause;
    plumb_engine_def engine;
    (void)plumb_engine_def_init(&engine, sizeof engine);
    engine.threads = options->threads;
    /* The engine's room for contacts goes by this too. */
    uint32_t wanted = 2 * (lists[SC_BODY].count + lists[SC_CHARACTER].count) + 1024;
    engine.max_bodies = run->is_rehearsal ? wanted : pl_max_u32(engine.max_bodies, wanted);
    if (plumb_engine_create(options->host, &engine, &run->engine, &cause) != PLUMB_OK) {
        return refuse_option(error, &cause);
    }
    run->host = plumb_engine_host(run->engine);

    plumb_world_def world;
    (void)plumb_world_def_init(&world, sizeof world);
    world.threads = options->threads;
    world.simd = options->simd;
    world.host = run->host;
    if (plumb_world_create(&world, &run->world, &cause) != PLUMB_OK) {
        return refuse_option(error, &cause);
    }
    return PLUMB_OK;
}

static plumb_status make_lists(sc_simulation *run, plumb_scene_error *error)
{
    const sc_description *scene = run->scene;
    plumb_scene_contents *contents = &run->contents;
    sc_arena *arena = &run->arena;
    contents->rate = scene->settings.rate;
    contents->view = scene->settings.view;
    contents->action_count = scene->action_count;
    contents->field_count = scene->lists[SC_FIELD].count;
    contents->body_count = scene->lists[SC_BODY].count;
    contents->character_count = scene->lists[SC_CHARACTER].count;
    contents->camera_count = scene->lists[SC_CAMERA].count;
    contents->hand_count = scene->lists[SC_HAND].count;

    run->fields = sc_arena_take(arena, contents->field_count, sizeof *run->fields);
    run->bodies = sc_arena_take(arena, contents->body_count, sizeof *run->bodies);
    run->forces = sc_arena_take(arena, contents->body_count, sizeof *run->forces);
    run->characters = sc_arena_take(arena, contents->character_count, sizeof *run->characters);
    run->jump_held = sc_arena_take(arena, contents->character_count, sizeof *run->jump_held);
    run->cameras = sc_arena_take(arena, contents->camera_count, sizeof *run->cameras);
    run->camera_states = sc_arena_take(arena, contents->camera_count, sizeof *run->camera_states);
    run->hands = sc_arena_take(arena, contents->hand_count, sizeof *run->hands);
    run->routes = sc_arena_take(arena, contents->hand_count, sizeof *run->routes);
    run->pins = sc_arena_take(arena, scene->lists[SC_PIN].count, sizeof *run->pins);
    contents->fields = run->fields;
    contents->bodies = run->bodies;
    contents->characters = run->characters;
    contents->cameras = run->cameras;
    contents->hands = run->hands;
    return run->hands && run->routes && run->fields && run->bodies && run->forces &&
                   run->characters && run->jump_held && run->cameras && run->camera_states &&
                   run->pins
               ? PLUMB_OK
               : SC_NO_MEMORY(error);
}

/* The engine does not say which part it refuses, so each is offered to it alone. */
static plumb_status blame_body(sc_simulation *run, const sc_body *body, plumb_error cause,
                               plumb_scene_error *error)
{
    plumb_engine_body_def alone;
    (void)plumb_engine_body_def_init(&alone, sizeof alone);
    alone.part_count = 1;
    for (uint32_t i = 0; cause.status == PLUMB_ERROR_VALUE && i < body->solid.part_count; i++) {
        plumb_body_id id;
        alone.parts = &body->solid.parts[i];
        if (plumb_engine_add_body(run->engine, &alone, &id, &cause) != PLUMB_OK) {
            return sc_relay(error, body->solid.marks[i], &cause);
        }
        (void)plumb_engine_remove_body(run->engine, id);
    }
    return sc_blame(sc_table_of(SC_BODY), &body->item, &cause, error);
}

static plumb_status build_body(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    const sc_body *body = sc_item_at(run->scene, SC_BODY, place);
    plumb_scene_body *built = &run->bodies[place];
    plumb_engine_body_def rigid = body->rigid;
    plumb_body_def def = body->def;
    if (run->plan.bodies[place].baked) {
        rigid.pose = *run->plan.bodies[place].baked;
    }
    if (run->plan.is_rigging) {
        sc_calm_body(run, place, &rigid, &def);
    }
    *built = (plumb_scene_body){.name = body->item.name,
                                .motion = body->rigid.motion,
                                .pose = rigid.pose,
                                .parts = body->solid.parts,
                                .looks = body->solid.looks,
                                .part_count = body->solid.part_count,
                                .hollow = body->solid.hollow,
                                .color = body->color};
    const plumb_part stand_in = {.pose = pose_identity(),
                                 .shape = {.type = PLUMB_SHAPE_SPHERE, .radius = 0.5f}};
    if (run->is_rehearsal) { /* nothing will touch, so a level's mesh need not be built twice */
        rigid.parts = &stand_in;
        rigid.part_count = 1;
    }
    plumb_error cause;
    if (plumb_engine_add_body(run->engine, &rigid, &built->id, &cause) != PLUMB_OK) {
        return blame_body(run, body, cause, error);
    }
    return sc_check(run, plumb_body_add(run->world, built->id, &def), SC_BODY, &body->item, error);
}

static plumb_status build_character_body(sc_simulation *run, uint32_t place,
                                         plumb_scene_error *error)
{
    const sc_character *character = sc_item_at(run->scene, SC_CHARACTER, place);
    plumb_part part = {.kind = PLUMB_PART_SHAPE, .pose = pose_identity()};
    plumb_error cause;
    if (plumb_character_shape(&character->def, &part.shape, &cause) != PLUMB_OK) {
        return sc_blame(sc_table_of(SC_CHARACTER), &character->item, &cause, error);
    }
    plumb_engine_body_def rigid = character->rigid;
    rigid.parts = &part;
    rigid.part_count = 1;
    rigid.collision_mask = character->def.collision_mask;
    plumb_scene_character *built = &run->characters[place];
    *built = (plumb_scene_character){
        .name = character->item.name, .shape = part.shape, .color = character->color};
    if (plumb_engine_add_body(run->engine, &rigid, &built->body, &cause) != PLUMB_OK) {
        return sc_blame(sc_table_of(SC_CHARACTER), &character->item, &cause, error);
    }
    return PLUMB_OK;
}

static plumb_status build_field(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    const sc_field *field = sc_item_at(run->scene, SC_FIELD, place);
    plumb_field_def def = field->def;
    def.points = field->points.items;
    def.point_count = field->points.count;
    PL_TRY(sc_bind_body(run, &field->item, "frame", field->frame, &def.frame, error));
    run->fields[place].name = field->item.name;
    return sc_check(run, plumb_field_create(run->world, &def, &run->fields[place].id), SC_FIELD,
                    &field->item, error);
}

/* Where a camera's target starts, and the way that it faces. */
static void aim_at_start(const sc_simulation *run, sc_link follow, plumb_camera_def *def)
{
    if (follow.kind == SC_CHARACTER) {
        const sc_character *character = sc_item_at(run->scene, SC_CHARACTER, follow.place);
        def->target = character->rigid.pose.position;
        def->forward = character->def.forward;
    } else if (follow.kind == SC_BODY) {
        plumb_pose pose = run->bodies[follow.place].pose;
        def->target = pose.position;
        def->forward = quat_rotate(pose.rotation, v3(0, 0, -1));
    } else {
        def->target = follow.point;
    }
}

static plumb_status build_camera(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    const sc_camera *camera = sc_item_at(run->scene, SC_CAMERA, place);
    plumb_camera_def def = camera->def;
    aim_at_start(run, camera->follow, &def);
    if (sc_gives(&camera->item, "forward")) {
        def.forward = camera->def.forward;
    }
    PL_TRY(sc_bind_camera(run, place, camera, &def, error));
    run->camera_states[place].target = def.target;
    run->cameras[place].name = camera->item.name;
    return sc_check(run, plumb_camera_create(run->world, &def, &run->cameras[place].id), SC_CAMERA,
                    &camera->item, error);
}

static plumb_status build_character(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    const sc_character *character = sc_item_at(run->scene, SC_CHARACTER, place);
    plumb_character_def def = character->def;
    def.body = run->characters[place].body;
    sc_bind_input(run, place, character->input, &def);
    return sc_check(run, plumb_character_create(run->world, &def, &run->characters[place].id),
                    SC_CHARACTER, &character->item, error);
}

static plumb_status build_hand(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    (void)error;
    const sc_hand *hand = sc_item_at(run->scene, SC_HAND, place);
    run->hands[place] = (plumb_scene_hand){
        .name = hand->item.name, .target = hand->position, .velocity = hand->velocity};
    return PLUMB_OK;
}

static plumb_status index_bodies(sc_simulation *run, plumb_scene_error *error)
{
    uint32_t bodies = run->contents.body_count;
    for (uint32_t i = 0; i < bodies + run->contents.character_count; i++) {
        plumb_body_id id = i < bodies ? run->bodies[i].id : run->characters[i - bodies].body;
        if (!sc_remember_id(run, &run->body_ids, id.bits, i)) {
            return SC_NO_MEMORY(error);
        }
    }
    return PLUMB_OK;
}

plumb_status sc_build(sc_simulation *run, const plumb_scene_options *options,
                      plumb_scene_error *error)
{
    /* Each stage needs the ids of those before it. */
    static const struct {
        sc_kind kind;
        item_builder *build;
    } stages[] = {
        {SC_BODY, build_body},     {SC_CHARACTER, build_character_body}, {SC_FIELD, build_field},
        {SC_CAMERA, build_camera}, {SC_CHARACTER, build_character},      {SC_ROPE, sc_build_rope},
        {SC_HAND, build_hand}};
    const sc_settings *settings = &run->scene->settings;
    run->dt = (float)(1 / settings->rate);
    run->viewer = settings->viewer;
    run->contents.host = options->host;
    if (!run->plan.scene) {
        PL_TRY(sc_plan_bakes(&run->plan, run->scene, error));
    }
    PL_TRY(make_lists(run, error));
    PL_TRY(start_engine(run, options, error));
    PL_TRY(sc_check(run, plumb_world_set_wind(run->world, &settings->wind), SC_NONE,
                    &settings->item, error));
    for (size_t i = 0; i < sizeof stages / sizeof stages[0]; i++) {
        if (stages[i].kind ==
            SC_FIELD) { /* every body is in, and from here on things look for them */
            PL_TRY(sc_check(run, plumb_engine_sort_bodies(run->engine), SC_NONE, &settings->item,
                            error));
        }
        for (uint32_t place = 0; place < run->scene->lists[stages[i].kind].count; place++) {
            PL_TRY(stages[i].build(run, place, error));
        }
    }
    PL_TRY(index_bodies(run, error));
    return run->is_rehearsal
               ? PLUMB_OK
               : sc_check(run, plumb_world_find_bends(run->world), SC_NONE, &settings->item, error);
}

void sc_demolish(sc_simulation *run)
{
    plumb_world_destroy(run->world);
    plumb_engine_destroy(run->engine);
    sc_arena_free(&run->arena);
    sc_arena_free(&run->plan.arena);
    memset(run, 0, sizeof *run);
}

plumb_status sc_copy_lists(const sc_simulation *from, sc_simulation *to, plumb_scene_error *error)
{
    const plumb_scene_contents *contents = &from->contents;
    *to = (sc_simulation){.scene = from->scene,
                          .engine = from->engine,
                          .host = from->host,
                          .world = from->world,
                          .dt = from->dt,
                          .plan = from->plan,
                          .contents.host = contents->host};
    PL_TRY(make_lists(to, error));
    memcpy(to->fields, from->fields, contents->field_count * sizeof *to->fields);
    memcpy(to->bodies, from->bodies, contents->body_count * sizeof *to->bodies);
    memcpy(to->characters, from->characters, contents->character_count * sizeof *to->characters);
    memcpy(to->cameras, from->cameras, contents->camera_count * sizeof *to->cameras);
    memcpy(to->hands, from->hands, contents->hand_count * sizeof *to->hands);
    return index_bodies(to, error);
}

plumb_status sc_remove_body(sc_simulation *run, uint32_t place, plumb_scene_error *error)
{
    plumb_scene_body *body = &run->bodies[place];
    const sc_item *item = sc_item_at(run->scene, SC_BODY, place);
    if (!run->is_rehearsal) {
        PL_TRY(
            sc_check(run, plumb_body_will_be_removed(run->world, body->id), SC_BODY, item, error));
        PL_TRY(
            sc_check(run, plumb_engine_remove_body(run->engine, body->id), SC_BODY, item, error));
    }
    body->removed = 1;
    return PLUMB_OK;
}
