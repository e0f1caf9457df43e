#include "editor/items.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/vec.h"

const item_kind item_kinds[ITEM_KINDS] = {
    [PLUMB_ITEM_SCENE] = {"scene", "", "Scene"},
    [PLUMB_ITEM_FIELD] = {"field", "gravity", "Fields"},
    [PLUMB_ITEM_BODY] = {"body", "bodies", "Bodies"},
    [PLUMB_ITEM_CHARACTER] = {"character", "characters", "Characters"},
    [PLUMB_ITEM_CAMERA] = {"camera", "cameras", "Cameras"},
    [PLUMB_ITEM_ROPE] = {"rope", "ropes", "Ropes"},
    [PLUMB_ITEM_HAND] = {"hand", "hands", "Hands"}};

phrase phrase_of(const char *format, ...)
{
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

phrase phrase_of_numbers(const float *numbers, uint32_t count)
{
    phrase made;
    (void)plumb_document_format(numbers, count, made.text, sizeof made.text);
    return made;
}

static float to_millimetre(float metres) { return (float)(round(metres * 1000.0) / 1000); }

phrase phrase_of_point(plumb_vec3 point)
{
    const float numbers[] = {to_millimetre(point.x), to_millimetre(point.y),
                             to_millimetre(point.z)};
    return phrase_of_numbers(numbers, 3);
}

quoted_name quote_name(const char *name)
{
    quoted_name made;
    (void)plumb_document_quote(name, made.text, sizeof made.text);
    return made;
}

uint32_t item_count(const session *work, uint32_t kind)
{
    const plumb_scene_contents *all = plumb_scene_read(work->scene);
    const uint32_t counts[ITEM_KINDS] = {1,
                                         all->field_count,
                                         all->body_count,
                                         all->character_count,
                                         all->camera_count,
                                         all->rope_count,
                                         all->hand_count};
    return counts[kind];
}

const char *item_name(const session *work, item which)
{
    const plumb_scene_contents *all = plumb_scene_read(work->scene);
    switch (which.kind) {
    case PLUMB_ITEM_FIELD:
        return all->fields[which.index].name;
    case PLUMB_ITEM_BODY:
        return all->bodies[which.index].name;
    case PLUMB_ITEM_CHARACTER:
        return all->characters[which.index].name;
    case PLUMB_ITEM_CAMERA:
        return all->cameras[which.index].name;
    case PLUMB_ITEM_ROPE:
        return all->ropes[which.index].name;
    case PLUMB_ITEM_HAND:
        return all->hands[which.index].name;
    default:
        return file_name_of(plumb_document_path(work->document));
    }
}

bool item_is_editable(const session *work, item which)
{
    plumb_scene_setting first;
    return item_read_setting(work, which, 0, &first);
}

phrase item_place(item which, const char *group, const char *key)
{
    phrase tail = phrase_of("%s%s%s", group ? group : "", group && key ? "/" : "", key ? key : "");
    return which.kind == PLUMB_ITEM_SCENE
               ? tail
               : phrase_of("%s/%lu%s%s", item_kinds[which.kind].list, (unsigned long)which.index,
                           *tail.text ? "/" : "", tail.text);
}

bool item_read_setting(const session *work, item which, uint32_t number, plumb_scene_setting *out)
{
    out->size = sizeof *out;
    return plumb_scene_read_setting(work->scene, which.kind, which.index, number, out) == PLUMB_OK;
}

bool item_find_setting(const session *work, item which, const char *key, plumb_scene_setting *out)
{
    for (uint32_t i = 0; item_read_setting(work, which, i, out); i++) {
        if (!out->group && strcmp(out->key, key) == 0) {
            return true;
        }
    }
    return false;
}

void item_spell_out(session *work, uint32_t kind)
{
    const char *list = item_kinds[kind].list;
    if (kind == PLUMB_ITEM_FIELD &&
        plumb_document_kind(work->document, list) == PLUMB_DOCUMENT_ABSENT) {
        session_insert(work, list, 0, "{type: uniform}");
    }
}

/* ---- Settings ---- */

static bool change_live(session *work, item which, const plumb_scene_setting *setting,
                        const char *value)
{
    plumb_scene_error error;
    if (plumb_scene_change_setting(work->scene, which.kind, which.index, setting->group,
                                   setting->key, value, &error) != PLUMB_OK) {
        return session_complain(work, "%s", error.message);
    }
    bool needs_reload = work->edit.needs_reload;
    item_spell_out(work, which.kind);
    session_set(work, item_place(which, setting->group, setting->key).text, value);
    work->edit.needs_reload = needs_reload;
    work->edit.is_live = true;
    return !work->edit.has_failed;
}

static void remove_setting(session *work, item which, const plumb_scene_setting *setting)
{
    session_remove(work, item_place(which, setting->group, setting->key).text);
    if (setting->group) {
        phrase group = item_place(which, setting->group, NULL);
        phrase left;
        (void)plumb_document_get(work->document, group.text, left.text, sizeof left.text);
        if (strcmp(left.text, "{}") == 0) {
            session_remove(work, group.text);
        }
    }
}

/* Each type of field has keys of its own, which no other takes and most cannot do without. */
static void refit_field(session *work, item field)
{
    static const struct {
        const char *key, *value, *types[2];
    } own_keys[] = {{"direction", NULL, {"uniform", "uniform"}},
                    {"size", "[2, 2, 2]", {"box", "box"}},
                    {"points", "[[-1, 0, 0], [1, 0, 0]]", {"line", "line"}},
                    {"radius", "2", {"ring", "disc"}}};
    const char *given = plumb_document_scalar(work->document, item_place(field, NULL, "type").text);
    phrase type = phrase_of("%s", given ? given : "");
    for (size_t i = 0; i < sizeof own_keys / sizeof own_keys[0]; i++) {
        phrase place = item_place(field, NULL, own_keys[i].key);
        if (strcmp(type.text, own_keys[i].types[0]) != 0 &&
            strcmp(type.text, own_keys[i].types[1]) != 0) {
            session_remove(work, place.text);
        } else if (own_keys[i].value &&
                   plumb_document_kind(work->document, place.text) == PLUMB_DOCUMENT_ABSENT) {
            session_set(work, place.text, own_keys[i].value);
        }
    }
}

bool item_change(session *work, item which, const plumb_scene_setting *setting, const char *value)
{
    session_begin(work, phrase_of("the change of %s", setting->key).text);
    if (value && setting->live) {
        return change_live(work, which, setting, value);
    }
    item_spell_out(work, which.kind);
    if (value) {
        session_set(work, item_place(which, setting->group, setting->key).text, value);
    } else {
        remove_setting(work, which, setting);
    }
    if (which.kind == PLUMB_ITEM_FIELD && strcmp(setting->key, "type") == 0) {
        refit_field(work, which);
    }
    return !work->edit.has_failed && session_preview(work);
}

/* ---- Names ---- */

typedef struct renaming {
    session *work;
    item which;
    const char *old_name; /* the scene's, which lasts until the commit */
    quoted_name new_name;
} renaming;

static void rename_at(const renaming *job, phrase place)
{
    const char *name = plumb_document_scalar(job->work->document, place.text);
    if (name && strcmp(name, job->old_name) == 0) {
        session_set(job->work, place.text, job->new_name.text);
    }
}

static bool is_solid(uint32_t kind)
{
    return kind == PLUMB_ITEM_BODY || kind == PLUMB_ITEM_CHARACTER;
}

/* In the keys of an item of this kind, or of an action on one, that stand at `place`. */
static void rename_links(const renaming *job, item example, const char *place)
{
    const char *slash = *place ? "/" : "";
    plumb_scene_setting setting;
    for (uint32_t i = 0; item_read_setting(job->work, example, i, &setting); i++) {
        if (setting.links >> job->which.kind & 1) {
            phrase key = item_place((item){0}, setting.group, setting.key);
            rename_at(job, phrase_of("%s%s%s", place, slash, key.text));
        }
    }
    if (example.kind == PLUMB_ITEM_ROPE && is_solid(job->which.kind)) {
        phrase pins = phrase_of("%s/pins", place);
        for (uint32_t i = 0; i < plumb_document_count(job->work->document, pins.text); i++) {
            rename_at(job, phrase_of("%s/%lu/body", pins.text, (unsigned long)i));
        }
    }
}

static void rename_in_action(const renaming *job, const char *place)
{
    uint32_t target = PLUMB_ITEM_SCENE;
    for (uint32_t kind = PLUMB_ITEM_FIELD; kind < ITEM_KINDS; kind++) {
        phrase key = phrase_of("%s/%s", place, item_kinds[kind].noun);
        target = plumb_document_scalar(job->work->document, key.text) ? kind : target;
    }
    if (target == job->which.kind) {
        rename_at(job, phrase_of("%s/%s", place, item_kinds[target].noun));
    }
    if ((target == PLUMB_ITEM_ROPE &&
         (is_solid(job->which.kind) || job->which.kind == PLUMB_ITEM_HAND)) ||
        (target == PLUMB_ITEM_CHARACTER && job->which.kind == PLUMB_ITEM_ROPE)) {
        rename_at(job, phrase_of("%s/grab", place));
        rename_at(job, phrase_of("%s/grip", place));
        rename_at(job, phrase_of("%s/release", place));
    }
    rename_links(job, (item){target, 0}, place);
}

bool item_rename(session *work, item which, const char *name)
{
    if (!*name || strlen(name) > 255) {
        return session_complain(work, "A name is 1 to 255 bytes long");
    }
    (void)session_commit(work);
    renaming job = {work, which, item_name(work, which), quote_name(name)};
    session_begin(work, "the new name");
    item_spell_out(work, which.kind);
    session_set(work, item_place(which, NULL, "name").text, job.new_name.text);
    for (item each = {0}; each.kind < ITEM_KINDS; each.kind++) {
        for (each.index = 0; each.index < item_count(work, each.kind); each.index++) {
            rename_links(&job, each, item_place(each, NULL, NULL).text);
        }
    }
    for (uint32_t i = 0; i < plumb_document_count(work->document, "timeline"); i++) {
        rename_in_action(&job, phrase_of("timeline/%lu", (unsigned long)i).text);
    }
    return session_commit(work);
}

bool item_delete(session *work, item which)
{
    if (which.kind == PLUMB_ITEM_SCENE || !item_is_editable(work, which)) {
        return false;
    }
    (void)session_commit(work);
    phrase name = phrase_of("%s", item_name(work, which));
    session_begin(work, phrase_of("deleting a %s", item_kinds[which.kind].noun).text);
    item_spell_out(work, which.kind);
    session_remove(work, item_place(which, NULL, NULL).text);
    session_tell(work, "Deleted %s", name.text);
    if (session_commit(work)) {
        return true;
    }
    notice why = work->news;
    return session_complain(work, "The scene still needs %s. %s", name.text, why.text);
}
