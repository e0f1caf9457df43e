#include "read/keys.h"

#include <string.h>

#include "read/values.h"
#include "text/spelling.h"

/* A mapping, and which of its table's keys it may have. */
typedef struct reading {
    const sc_table *table;
    const sc_node *mapping;
    bool in_timeline;
    uint32_t type;
} reading;

const char *sc_word_for(const sc_word *words, uint32_t value)
{
    while (words->text && words->value != value) {
        words++;
    }
    return words->text ? words->text : "";
}

const sc_key *sc_find_key(const sc_table *table, const char *name)
{
    for (size_t i = 0; i < table->key_count; i++) {
        if (sc_same_word(table->keys[i].name, name)) {
            return &table->keys[i];
        }
    }
    return NULL;
}

static bool fits_place(const reading *item, const sc_key *key)
{
    return key->use == SC_ANYWHERE || (key->use == SC_VERB) == item->in_timeline;
}

/* Slips of the pen that YAML takes for keys. */
static const char *advice_on_syntax(const char *typed)
{
    if (typed[0] >= '0' && typed[0] <= '9') {
        return "write decimals with a point, as in 0.5, and put a list in [brackets]";
    }
    if (strchr(typed, ':') || strchr(typed, '=')) {
        return "write each pair as key: value, with a space after the colon";
    }
    return strncmp(typed, "//", 2) == 0 ? "comments start with #" : NULL;
}

static plumb_status refuse_key(sc_reader *reader, const reading *item, const sc_node *name)
{
    const sc_table *table = item->table;
    const sc_key *known = sc_find_key(table, name->text);
    if (name->kind != SC_SCALAR) {
        return SC_REFUSE(reader->error, name->at, "this key is %s, but must be a word",
                         sc_show(name).text);
    }
    if (known && !fits_place(item, known)) {
        return SC_REFUSE(reader->error, name->at,
                         item->in_timeline
                             ? "the timeline cannot change '%s'; set it where the %s is listed"
                             : "'%s' is something that happens to a %s; move it to the timeline",
                         known->name, table->noun);
    }
    sc_guess guess = {.typed = name->text};
    for (size_t i = 0; i < table->key_count; i++) {
        if (fits_place(item, &table->keys[i]) && sc_fits_type(&table->keys[i], item->type)) {
            sc_guess_offer(&guess, table->keys[i].name);
        }
    }
    const char *advice = advice_on_syntax(name->text);
    return SC_REFUSE(reader->error, name->at, "a %s%s%s%s has no key %s; %s",
                     table->types ? sc_word_for(table->types, item->type) : "",
                     table->types ? " " : "", table->noun, item->in_timeline ? "'s action" : "",
                     sc_show(name).text, advice ? advice : sc_guess_advice(&guess));
}

static plumb_status read_pairs(sc_reader *reader, const reading *item, void *out);

/* A group may be empty, as it is when all its lines have been made comments. */
/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static plumb_status read_value(sc_reader *reader, const reading *item, const sc_key *key,
                               const sc_node *value, void *out)
{
    if (!key->group) {
        return key->read ? key->read(reader, key, value, (char *)out + key->offset) : PLUMB_OK;
    }
    if (value->kind != SC_MAPPING && value->kind != SC_NOTHING) {
        return SC_REFUSE(reader->error, value->at,
                         "%s is %s, but must be a mapping, as in {%s: ...}", key->name,
                         sc_show(value).text, key->group->keys[0].name);
    }
    reading group = {.table = key->group, .mapping = value, .in_timeline = item->in_timeline};
    return read_pairs(reader, &group, out);
}

/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static plumb_status read_pairs(sc_reader *reader, const reading *item, void *out)
{
    const sc_table *table = item->table;
    uint64_t seen = 0;
    for (uint32_t i = 0; i < item->mapping->count; i++) {
        const sc_node *name = &item->mapping->children[2 * i];
        const sc_key *key = sc_find_key(table, name->text);
        if (!key || !fits_place(item, key) || !sc_fits_type(key, item->type)) {
            return refuse_key(reader, item, name);
        }
        uint64_t bit = (uint64_t)1 << (key - table->keys);
        if ((seen & bit) && !name->merged) {
            const sc_node *first = sc_value_of(item->mapping, key->name) - 1;
            return SC_REFUSE(reader->error, name->at,
                             "'%s' is given twice, first on line %lu; remove one, or start the "
                             "next item of a list with a dash",
                             key->name, (unsigned long)first->at.line);
        }
        if (!(seen & bit)) {
            PL_TRY(read_value(reader, item, key, name + 1, out));
        }
        seen |= bit;
    }
    for (size_t i = 0; i < table->key_count && !item->in_timeline; i++) {
        const sc_key *key = &table->keys[i];
        if (key->use == SC_REQUIRED && sc_fits_type(key, item->type) && !(seen >> i & 1)) {
            return SC_REFUSE(reader->error, item->mapping->at, "this %s has no '%s'; add one",
                             table->noun, key->name);
        }
    }
    return PLUMB_OK;
}

/* The type comes first, wherever it stands, since it decides which other keys there are. */
static plumb_status read_type(sc_reader *reader, const sc_node *mapping, reading *item)
{
    const sc_table *table = item->table;
    const sc_key key = {.name = "type", .words = table->types};
    const sc_node *value = sc_value_of(mapping, key.name);
    if (value) {
        return sc_read_word(reader, &key, value, &item->type);
    }
    sc_guess types = {.typed = ""};
    for (const sc_word *type = table->types; type->text; type++) {
        sc_guess_offer(&types, type->text);
    }
    for (uint32_t i = 0; i < mapping->count; i++) {
        const sc_node *name = &mapping->children[2 * i];
        sc_guess guess = {.typed = name->text};
        sc_guess_offer(&guess, key.name);
        const char *advice = guess.nearest ? sc_guess_advice(&guess) : advice_on_syntax(name->text);
        if (advice) {
            return SC_REFUSE(reader->error, name->at, "a %s has no key %s; %s", table->noun,
                             sc_show(name).text, advice);
        }
    }
    return SC_REFUSE(reader->error, mapping->at, "this %s has no 'type'; %s", table->noun,
                     sc_guess_advice(&types));
}

plumb_status sc_read_keys(sc_reader *reader, const sc_table *table, const sc_node *mapping,
                          void *out)
{
    if (mapping->kind != SC_MAPPING) {
        return SC_REFUSE(reader->error, mapping->at,
                         "this %s is %s, but must be a mapping, as in {%s: ...}", table->noun,
                         sc_show(mapping).text, table->keys[0].name);
    }
    reading item = {.table = table, .mapping = mapping};
    if (table->types) {
        PL_TRY(read_type(reader, mapping, &item));
    }
    return read_pairs(reader, &item, out);
}

plumb_status sc_read_verbs(sc_reader *reader, const sc_table *table, const sc_node *mapping,
                           const sc_item *original, void *out)
{
    reading item = {.table = table, .mapping = mapping, .in_timeline = true};
    if (table->types) {
        PL_TRY(read_type(reader, original->source, &item));
    }
    return read_pairs(reader, &item, out);
}

/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static uint32_t overlay(const sc_table *table, const sc_node *mapping, const void *change,
                        void *item)
{
    uint32_t in_def = 0;
    for (uint32_t i = 0; i < mapping->count; i++) {
        const sc_node *name = &mapping->children[2 * i];
        const sc_key *key = sc_find_key(table, name->text);
        if (name + 1 != sc_value_of(mapping, key->name)) {
            continue; /* merged in, and overridden */
        }
        if (key->group) {
            in_def += overlay(key->group, name + 1, change, item);
        } else if (key->member) {
            memcpy((char *)item + key->offset, (const char *)change + key->offset, key->size);
            in_def += strncmp(key->member, "def.", strlen("def.")) == 0;
        }
    }
    return in_def;
}

uint32_t sc_overlay(const sc_table *table, const sc_item *change, void *item)
{
    return overlay(table, change->source, change, item);
}

/* By its name or its member, or else as `start` is the key for `start_body`. */
static int likeness(const sc_key *key, const char *field)
{
    const char *dot = key->member ? strrchr(key->member, '.') : NULL;
    size_t length = strlen(key->name);
    if (key->group || !key->member) {
        return 0;
    }
    if (strcmp(key->name, field) == 0 || strcmp(dot ? dot + 1 : key->member, field) == 0) {
        return 2;
    }
    return strncmp(key->name, field, length) == 0 && field[length] == '_';
}

typedef struct suspect {
    const sc_key *group, *key;
    const sc_node *value; /* null if the file does not give it */
    int rank;
} suspect;

/* The key for a field of a def. Of two alike, it is the one that the file gives. */
/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static void find_suspect(const sc_table *table, const sc_key *group, const sc_node *mapping,
                         const char *field, suspect *best)
{
    for (const sc_key *key = table->keys; key < table->keys + table->key_count; key++) {
        const sc_node *value = mapping ? sc_value_of(mapping, key->name) : NULL;
        int rank = 2 * likeness(key, field);
        if (key->group) {
            find_suspect(key->group, key, value, field, best);
        } else if (rank > 0 && rank + (value != NULL) > best->rank) {
            *best = (suspect){group, key, value, rank + (value != NULL)};
        }
    }
}

/* When two settings conflict, the core may name the one that the file left at its default. */
static sc_mark mark_of_mentioned_key(const sc_table *table, const sc_node *mapping,
                                     const char *message)
{
    for (size_t i = 0; i < table->key_count; i++) {
        const sc_key *key = &table->keys[i];
        if (key->member && strstr(message, key->name) && sc_value_of(mapping, key->name)) {
            return sc_mark_of(mapping, key->name);
        }
    }
    return mapping->at;
}

plumb_status sc_blame(const sc_table *table, const sc_item *item, const plumb_error *cause,
                      plumb_scene_error *error)
{
    suspect found = {0};
    find_suspect(table, NULL, item->source, cause->field, &found);
    sc_mark at =
        found.value ? found.value->at : mark_of_mentioned_key(table, item->source, cause->message);
    plumb_status status = sc_relay(error, at, cause);
    size_t length = strlen(cause->field);
    if (found.key && strncmp(cause->message, cause->field, length) == 0) {
        sc_describe(error, error->bad_input, at, "%s%s%s%s", found.group ? found.group->name : "",
                    found.group ? "." : "", found.key->name, cause->message + length);
    }
    return status;
}
