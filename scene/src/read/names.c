#include "read/names.h"

#include <stdio.h>
#include <string.h>

#include "read/schema.h"
#include "read/values.h"
#include "text/spelling.h"

enum { MAX_ITEMS = 250000 };

uint32_t sc_find_name(const sc_description *scene, sc_kind kind, const char *name, size_t length)
{
    return sc_index_find(&scene->lists[kind].names, name, length);
}

/* The item of one of these kinds that has this name; SC_NONE if none does. */
static sc_link find_among(const sc_description *scene, uint32_t kinds, const char *name)
{
    for (sc_kind kind = SC_FIELD; kind < SC_NAMED_END; kind++) {
        uint32_t place = sc_find_name(scene, kind, name, strlen(name));
        if ((kinds & SC_BIT(kind)) && place != PLUMB_SCENE_NONE) {
            return (sc_link){.kind = kind, .place = place};
        }
    }
    return (sc_link){.kind = SC_NONE};
}

static plumb_status choose_name(sc_reader *reader, sc_kind kind, sc_item *item)
{
    static const sc_key key = {.name = "name"};
    const sc_node *given = sc_value_of(item->source, key.name);
    if (given && given->kind == SC_SCALAR && given->count > SC_LONGEST_NAME) {
        return SC_EXPECTED(reader, &key, given, "at most 255 bytes long");
    }
    if (given) {
        return sc_read_text(reader, &key, given, &item->name);
    }
    char name[32];
    (void)snprintf(name, sizeof name, "%s#%lu", sc_noun_of(kind),
                   (unsigned long)reader->scene->lists[kind].count + 1);
    item->name = sc_arena_text(&reader->scene->arena, name, strlen(name));
    return item->name ? PLUMB_OK : SC_NO_MEMORY(reader->error);
}

plumb_status sc_enlist(sc_reader *reader, sc_kind kind, sc_item *item)
{
    sc_description *scene = reader->scene;
    sc_list *list = &scene->lists[kind];
    if (list->count == MAX_ITEMS) {
        return SC_REFUSE(reader->error, item->source->at,
                         "this %s is one too many: a scene holds %d of a kind", sc_noun_of(kind),
                         MAX_ITEMS);
    }
    PL_TRY(choose_name(reader, kind, item));
    /* A body, a character and a hand can each hold a rope, so they share their names. */
    sc_link taken =
        find_among(scene, SC_BIT(kind) & SC_HOLDERS ? SC_HOLDERS : SC_BIT(kind), item->name);
    if (taken.kind != SC_NONE) {
        const sc_item *other = sc_item_at(scene, taken.kind, taken.place);
        return SC_REFUSE(reader->error, sc_mark_of(item->source, "name"),
                         "the name '%s' is taken by the %s on line %lu; choose another", item->name,
                         sc_noun_of(taken.kind), (unsigned long)other->source->at.line);
    }
    list->items =
        sc_arena_grow(&scene->arena, list->items, list->count, &list->capacity, sizeof(sc_item *));
    if (!list->items ||
        !sc_index_set(&list->names, &scene->arena, item->name, strlen(item->name), list->count)) {
        return SC_NO_MEMORY(reader->error);
    }
    list->items[list->count++] = item;
    return PLUMB_OK;
}

static plumb_status refuse_name(sc_reader *reader, const sc_key *key, const sc_node *value)
{
    sc_guess guess = {.typed = value->text};
    char wanted[64] = "";
    for (const sc_word *word = key->words; word && word->text; word++) {
        sc_guess_offer(&guess, word->text);
    }
    size_t words = guess.offered;
    for (sc_kind kind = SC_FIELD; kind < SC_NAMED_END; kind++) {
        if (!(key->links & SC_BIT(kind))) {
            continue;
        }
        size_t used = strlen(wanted);
        (void)snprintf(wanted + used, sizeof wanted - used, "%s%s", used ? " or " : "",
                       sc_noun_of(kind));
        const sc_list *list = &reader->scene->lists[kind];
        for (uint32_t i = 0; i < list->count; i++) {
            if (sc_gives(list->items[i], "name")) {
                sc_guess_offer(&guess, list->items[i]->name);
            }
        }
    }
    if (value->kind != SC_SCALAR) {
        return SC_REFUSE(reader->error, value->at, "%s is %s, but must be the name of a %s",
                         key->name, sc_show(value).text, wanted);
    }
    const char *advice =
        guess.nearest || guess.offered > words ? sc_guess_advice(&guess) : "add one";
    sc_link other = find_among(reader->scene, ~0u, value->text);
    if (other.kind != SC_NONE) {
        return SC_REFUSE(reader->error, value->at, "%s needs a %s, but %s is a %s; %s", key->name,
                         wanted, sc_show(value).text, sc_noun_of(other.kind), advice);
    }
    return SC_REFUSE(reader->error, value->at, "there is no %s named %s; %s", wanted,
                     sc_show(value).text, advice);
}

plumb_status sc_read_link(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    sc_link *link = out;
    if (value->kind == SC_LIST && (key->links & SC_BIT(SC_POINT))) {
        link->kind = SC_POINT;
        return sc_read_vector(reader, key, value, &link->point);
    }
    const sc_word *word = sc_find_word(key->words, value);
    *link = find_among(reader->scene, key->links, value->text);
    if (word && link->kind != SC_NONE) {
        const char *noun = sc_noun_of(link->kind);
        return SC_REFUSE(reader->error, value->at,
                         "%s could mean the word or the %s of that name; rename the %s",
                         sc_show(value).text, noun, noun);
    }
    if (word) {
        link->kind = (sc_kind)word->value;
        return PLUMB_OK;
    }
    return link->kind != SC_NONE ? PLUMB_OK : refuse_name(reader, key, value);
}

/* The rope that a name such as "line.2" is a piece of. */
static uint32_t whole_rope_of(const sc_description *scene, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || dot[1] < '1' || dot[1 + strspn(dot + 1, "0123456789")] || strcmp(dot, ".1") == 0) {
        return PLUMB_SCENE_NONE;
    }
    return sc_find_name(scene, SC_ROPE, name, (size_t)(dot - name));
}

plumb_status sc_read_piece(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    sc_piece *piece = out;
    *piece = (sc_piece){value->text,
                        sc_find_name(reader->scene, SC_ROPE, value->text, strlen(value->text))};
    if (piece->whole == PLUMB_SCENE_NONE) {
        piece->whole = whole_rope_of(reader->scene, value->text);
    }
    const sc_key of_ropes = {.name = key->name, .links = SC_BIT(SC_ROPE)};
    return piece->whole != PLUMB_SCENE_NONE ? PLUMB_OK : refuse_name(reader, &of_ropes, value);
}
