/* libyaml's own loader has no limits, and looks anchors up one by one, so we build from its events.
 */
#include "read/tree.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "index.h"
#include "read/syntax.h"
#include "text/spelling.h"

enum {
    MAX_NESTING = 64,
    MAX_VALUES = 10000000, /* counting all that an alias stands for, each time it is used */
    BYTES_PER_VALUE = 64,  /* a long text counts as several */
    MAX_DIRECTIVES = 64,
    LONGEST_SHOWN = 60
};

typedef struct anchor {
    sc_node node;
    uint32_t values;
} anchor;

/* A list or a mapping that has begun and not yet ended. */
typedef struct open_node {
    sc_node node;
    const char *anchor_name;
    uint32_t first_child;   /* among the builder's finished nodes */
    uint32_t values_before; /* the builder's count when it began */
} open_node;

typedef struct builder {
    sc_arena *arena;
    sc_arena scratch;
    plumb_scene_error *error;
    open_node open[MAX_NESTING];
    uint32_t depth;
    sc_node *finished; /* those whose parents are still open */
    uint32_t finished_count, finished_capacity;
    anchor *anchors;
    uint32_t anchor_count, anchor_capacity;
    sc_index anchor_names;
    uint32_t values;
} builder;

static plumb_status refuse_nesting(builder *tree, sc_mark at)
{
    return SC_REFUSE(tree->error, at, "this is nested more than %d deep, which is the limit",
                     MAX_NESTING);
}

static plumb_status count_values(builder *tree, uint32_t count, sc_mark at)
{
    tree->values += count;
    if (tree->values > MAX_VALUES) {
        return SC_REFUSE(tree->error, at,
                         "the scene has more than %d values, counting what aliases stand for; "
                         "keep large meshes in files of their own",
                         MAX_VALUES);
    }
    return PLUMB_OK;
}

static plumb_status add_anchor(builder *tree, const char *name, anchor value)
{
    tree->anchors = sc_arena_grow(&tree->scratch, tree->anchors, tree->anchor_count,
                                  &tree->anchor_capacity, sizeof value);
    name = sc_arena_text(&tree->scratch, name, strlen(name));
    if (!tree->anchors || !name ||
        !sc_index_set(&tree->anchor_names, &tree->scratch, name, strlen(name),
                      tree->anchor_count)) {
        return SC_NO_MEMORY(tree->error);
    }
    tree->anchors[tree->anchor_count++] = value;
    return PLUMB_OK;
}

static plumb_status finish(builder *tree, sc_node node)
{
    if (tree->depth == 0 && node.kind == SC_NOTHING) {
        return PLUMB_OK; /* an empty document, as a stray --- makes */
    }
    if (tree->depth == 0 && tree->finished_count > 0) {
        return SC_REFUSE(tree->error, node.at,
                         "a second document starts here, but a file holds one scene; remove the "
                         "--- line above");
    }
    tree->finished = sc_arena_grow(&tree->scratch, tree->finished, tree->finished_count,
                                   &tree->finished_capacity, sizeof node);
    if (!tree->finished) {
        return SC_NO_MEMORY(tree->error);
    }
    tree->finished[tree->finished_count++] = node;
    return PLUMB_OK;
}

/* The standard tags say nothing that a key does not; any other would be a wish that we ignore. */
static plumb_status check_tag(builder *tree, const yaml_char_t *tag, sc_mark at)
{
    const char standard[] = "tag:yaml.org,2002:";
    if (tag && strncmp((const char *)tag, standard, strlen(standard)) != 0) {
        return SC_REFUSE(tree->error, at,
                         "scenes have no tag '%.60s'; remove it, or put it in quotes if it is text",
                         (const char *)tag);
    }
    return PLUMB_OK;
}

static plumb_status take_scalar(builder *tree, const yaml_event_t *event, sc_mark at)
{
    const char *text = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    uint32_t values = (uint32_t)(1 + length / BYTES_PER_VALUE);
    PL_TRY(check_tag(tree, event->data.scalar.tag, at));
    PL_TRY(count_values(tree, values, at));
    if (strlen(text) != length) {
        return SC_REFUSE(tree->error, at, "this text holds a zero character; remove it");
    }
    bool is_null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   (length == 0 || strcmp(text, "~") == 0 || sc_same_word(text, "null"));
    sc_node node = {.at = at, .kind = SC_NOTHING, .height = 1, .text = ""};
    if (!is_null) {
        node.kind = SC_SCALAR;
        node.count = (uint32_t)length;
        node.text = sc_arena_text(tree->arena, text, length);
    }
    if (!node.text) {
        return SC_NO_MEMORY(tree->error);
    }
    if (event->data.scalar.anchor) {
        PL_TRY(add_anchor(tree, (const char *)event->data.scalar.anchor, (anchor){node, values}));
    }
    return finish(tree, node);
}

static plumb_status take_alias(builder *tree, const char *name, sc_mark at)
{
    uint32_t place = sc_index_find(&tree->anchor_names, name, strlen(name));
    if (place >= tree->anchor_count) {
        return SC_REFUSE(tree->error, at,
                         "*%.60s stands for nothing; put &%.60s before a value that ends above it",
                         name, name);
    }
    anchor found = tree->anchors[place];
    if (tree->depth + found.node.height > MAX_NESTING + 1) {
        return refuse_nesting(tree, at);
    }
    PL_TRY(count_values(tree, found.values, at));
    found.node.at = at;
    return finish(tree, found.node);
}

static plumb_status begin_node(builder *tree, uint8_t kind, const yaml_char_t *name,
                               const yaml_char_t *tag, sc_mark at)
{
    PL_TRY(check_tag(tree, tag, at));
    if (tree->depth == MAX_NESTING) {
        return refuse_nesting(tree, at);
    }
    open_node opened = {.node = {.at = at, .kind = kind, .height = 1, .text = ""},
                        .first_child = tree->finished_count,
                        .values_before = tree->values};
    if (name) {
        const char *text = (const char *)name;
        opened.anchor_name = sc_arena_text(&tree->scratch, text, strlen(text));
        if (!opened.anchor_name) {
            return SC_NO_MEMORY(tree->error);
        }
    }
    tree->open[tree->depth++] = opened;
    return count_values(tree, 1, at);
}

static bool is_merge_key(const sc_node *key) { return strcmp(key->text, "<<") == 0; }

/* Puts the pairs of a mapping, or of each in a list, after the finished nodes. */
static plumb_status merge(builder *tree, sc_node value)
{
    bool is_list = value.kind == SC_LIST;
    for (uint32_t i = 0; i < (is_list ? value.count : 1); i++) {
        const sc_node *source = is_list ? &value.children[i] : &value;
        if (source->kind != SC_MAPPING) {
            return SC_REFUSE(tree->error, source->at,
                             "<< is given %s, but needs a mapping, as in <<: *crate",
                             sc_show(source).text);
        }
        for (uint32_t j = 0; j < 2 * source->count; j++) {
            sc_node copy = source->children[j];
            copy.merged = j % 2 == 0;
            PL_TRY(finish(tree, copy));
        }
    }
    return PLUMB_OK;
}

/* Replaces each `<<` pair of the open mapping by what it names, after the mapping's own pairs. */
static plumb_status resolve_merges(builder *tree, uint32_t first)
{
    uint32_t own_end = tree->finished_count;
    for (uint32_t i = first; i < own_end; i += 2) {
        if (is_merge_key(&tree->finished[i])) {
            PL_TRY(merge(tree, tree->finished[i + 1]));
        }
    }
    uint32_t kept = first;
    for (uint32_t i = first; i < tree->finished_count; i += 2) {
        if (!is_merge_key(&tree->finished[i])) {
            tree->finished[kept++] = tree->finished[i];
            tree->finished[kept++] = tree->finished[i + 1];
        }
    }
    tree->finished_count = kept;
    return PLUMB_OK;
}

static plumb_status end_node(builder *tree)
{
    open_node closing = tree->open[tree->depth - 1];
    sc_node node = closing.node;
    if (node.kind == SC_MAPPING) {
        PL_TRY(resolve_merges(tree, closing.first_child));
    }
    uint32_t count = tree->finished_count - closing.first_child;
    sc_node *children = sc_arena_take(tree->arena, count, sizeof *children);
    if (!children) {
        return SC_NO_MEMORY(tree->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        children[i] = tree->finished[closing.first_child + i];
        node.height = children[i].height < node.height ? node.height : children[i].height + 1;
    }
    node.children = children;
    node.count = node.kind == SC_MAPPING ? count / 2 : count;
    tree->finished_count = closing.first_child;
    tree->depth--;
    if (closing.anchor_name) {
        anchor whole = {node, tree->values - closing.values_before};
        PL_TRY(add_anchor(tree, closing.anchor_name, whole));
    }
    return finish(tree, node);
}

static plumb_status take_event(builder *tree, const yaml_event_t *event)
{
    sc_mark at = sc_mark_from(event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(tree, event, at);
    case YAML_ALIAS_EVENT:
        return take_alias(tree, (const char *)event->data.alias.anchor, at);
    case YAML_SEQUENCE_START_EVENT:
        return begin_node(tree, SC_LIST, event->data.sequence_start.anchor,
                          event->data.sequence_start.tag, at);
    case YAML_MAPPING_START_EVENT:
        return begin_node(tree, SC_MAPPING, event->data.mapping_start.anchor,
                          event->data.mapping_start.tag, at);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return tree->depth > 0 ? end_node(tree) : PLUMB_OK;
    default:
        return PLUMB_OK;
    }
}

static plumb_status take_events(builder *tree, yaml_parser_t *parser, const sc_text *text)
{
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return sc_explain_syntax(parser, text, tree->error);
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        plumb_status status = take_event(tree, &event);
        yaml_event_delete(&event);
        PL_TRY(status);
    }
    return PLUMB_OK;
}

/* libyaml compares each directive with all those before it. */
static plumb_status limit_directives(const sc_text *text, plumb_scene_error *error)
{
    int count = 0;
    for (size_t i = 1; i < text->size; i++) {
        if (text->bytes[i] == '%' && text->bytes[i - 1] == '\n' && ++count > MAX_DIRECTIVES) {
            return SC_REFUSE(error, sc_mark_of_offset(text, i),
                             "more than %d lines start with %%; comments start with #",
                             MAX_DIRECTIVES);
        }
    }
    return PLUMB_OK;
}

plumb_status sc_parse_tree(const sc_text *text, sc_arena *arena, sc_node *out_root,
                           plumb_scene_error *error)
{
    PL_TRY(limit_directives(text, error));
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return SC_NO_MEMORY(error);
    }
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->bytes, text->size);
    builder tree = {.arena = arena, .error = error};
    plumb_status status = take_events(&tree, &parser, text);
    *out_root = (sc_node){.at = {1, 1}, .kind = SC_NOTHING, .text = ""};
    if (status == PLUMB_OK && tree.finished_count > 0) {
        *out_root = tree.finished[0];
    }
    sc_arena_free(&tree.scratch);
    yaml_parser_delete(&parser);
    return status;
}

plumb_status sc_parse_file(const void *bytes, size_t size, sc_arena *arena, sc_node *out_root,
                           plumb_scene_error *error)
{
    sc_text text;
    int failure = sc_decode(bytes, size, &text);
    plumb_status status = PLUMB_OK;
    if (failure == EILSEQ) {
        status = SC_REFUSE(error, sc_mark_of_offset(&text, text.size),
                           "this is not text; a scene is a YAML or JSON file, best saved as UTF-8");
    } else if (failure) {
        status = SC_FAIL(error, failure == ENOMEM ? PLUMB_ERROR_OUT_OF_MEMORY : PLUMB_ERROR_SYSTEM,
                         "cannot decode the file: %s", strerror(failure));
    } else {
        sc_tidy_yaml(&text);
        status = sc_parse_tree(&text, arena, out_root, error);
    }
    free(text.bytes);
    return status;
}

const sc_node *sc_value_of(const sc_node *mapping, const char *key)
{
    for (uint32_t i = 0; mapping->kind == SC_MAPPING && i < mapping->count; i++) {
        if (sc_same_word(mapping->children[2 * i].text, key)) {
            return &mapping->children[2 * i + 1];
        }
    }
    return NULL;
}

sc_mark sc_mark_of(const sc_node *mapping, const char *key)
{
    const sc_node *value = sc_value_of(mapping, key);
    return value ? value->at : mapping->at;
}

sc_phrase sc_show(const sc_node *node)
{
    sc_phrase phrase = {"empty"};
    if (node->kind == SC_SCALAR) {
        int length = node->count > LONGEST_SHOWN ? LONGEST_SHOWN : (int)node->count;
        while (length > 0 && ((unsigned char)node->text[length] & 0xC0) == 0x80) {
            length--; /* back to the start of a character */
        }
        (void)snprintf(phrase.text, sizeof phrase.text, "'%.*s%s'", length, node->text,
                       node->text[length] ? "..." : "");
    } else if (node->kind == SC_LIST) {
        (void)snprintf(phrase.text, sizeof phrase.text, "a list of %lu",
                       (unsigned long)node->count);
    } else if (node->kind == SC_MAPPING) {
        phrase = (sc_phrase){"a mapping"};
    }
    return phrase;
}
