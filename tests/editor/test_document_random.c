/* Random edits, each judged by the scene's own reader: the place has changed as was asked, and
 * nothing else has. The same edits run in every encoding and with every line end. */
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plumb/scene_document.h"
#include "read/tree.h"
#include "support/test.h"
#include "write/source.h"

enum { ROUNDS = 60, EDITS = 25, DEEPEST = 8, LONGEST = 1 << 16 };

static const char *const files[] = {
    "# KEEP the top, café\n"
    "plumb: 1   # format\n"
    "\n"
    "bodies:   # all of them\n"
    "  - &crate\n"
    "    shape: &box {type: box, size: [1, 1, 1]}\n"
    "    color: &red \"#f00\"\n"
    "    # about the mass\n"
    "    mass: !!float 40\n"
    "  - {<<: *crate, name: 'second', position: [0, 1,\n"
    "       2]}\n"
    "  - <<: [*crate, {drag: 1}]\n"
    "    shape: *box\n"
    "    empty:\n"
    "ropes:\n"
    "- path:\n"
    "  - [0, 0, 0] # start\n"
    "  - - 1\n"
    "    - 2\n"
    "  color: *red\n"
    "  pins: [\n"
    "    {at: 1},   # first\n"
    "    at: 2,\n"
    "  ]\n"
    "-\n"
    "  note: two\n"
    "    lines\n"
    "gravity: []\n"
    "# KEEP the end",

    "// KEEP the top\n"
    "{\n"
    "\t\"plumb\": 1,\n"
    "\t\"bodies\": [\n"
    "\t\t{\"name\": \"é\\ud83d\\ude00\", \"position\": [0, 1, 2]},\n"
    "\t\t{\n"
    "\t\t\t\"shape\": {}\n"
    "\t\t}\n"
    "\t],\n"
    "\t\"ropes\":[{\"path\":[[0,0,0],[1,1,1]],\"end\":null}]\n"
    "}\n"
    "// KEEP the end\n"};

static const char *const values[] = {
    "2.5",
    "word",
    "\"a: b, #c\"",
    "null",
    "[]",
    "{}",
    "[1, 2, 3]",
    "{at: 1, body: \"no\"}",
    "[{a: 1}, {b: [[1, 2], []]}]",
    ("{length: 4.125, nodes: [[0.123456, 1.234567, 2.345678], [3.456789, 4.567891, 5.678912], "
     "[6.789123, 7.891234, 8.912345], [9.123456, 0.123456, 1.234567]], bends: [{body: post}]}")};

typedef struct trial {
    uint64_t seed;
    sc_arena arena;
    enum { SET, INSERT, REMOVE } verb;
    char place[256];
    uint32_t position;
    const char *value;
} trial;

static sc_node parse(trial *test, const void *bytes, size_t size)
{
    sc_source source;
    sc_node root = {0};
    plumb_scene_error error;
    assert_ok(sc_source_read(bytes, size, &source, &error));
    assert_ok(sc_parse_tree(&source.tidy, &test->arena, &root, &error));
    sc_source_free(&source);
    return root;
}

static sc_node parse_document(trial *test, const plumb_document *document)
{
    size_t size = 0;
    const void *bytes = plumb_document_bytes(document, &size);
    return parse(test, bytes, size);
}

// NOLINTBEGIN(misc-no-recursion)

static bool same(const sc_node *a, const sc_node *b);

static bool has_keys_of(const sc_node *a, const sc_node *b)
{
    for (uint32_t i = 0; i < b->count; i++) {
        const char *key = b->children[2 * i].text;
        if (!sc_value_of(a, key) || !same(sc_value_of(a, key), sc_value_of(b, key))) {
            return false;
        }
    }
    return true;
}

static bool same(const sc_node *a, const sc_node *b)
{
    if (a->kind == SC_MAPPING && b->kind == SC_MAPPING) {
        return has_keys_of(a, b) && has_keys_of(b, a);
    }
    bool is_same = a->kind == b->kind && a->count == b->count && strcmp(a->text, b->text) == 0;
    for (uint32_t i = 0; is_same && a->kind == SC_LIST && i < a->count; i++) {
        is_same = same(&a->children[i], &b->children[i]);
    }
    return is_same;
}

/* A copy of a collection with room for one more entry, less the keys that others hide. */
static sc_node *own_children(trial *test, sc_node *node)
{
    sc_node *children = sc_arena_take(&test->arena, 2 * node->count + 2, sizeof *children);
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->kind == SC_LIST) {
            children[count++] = node->children[i];
        } else if (sc_value_of(node, node->children[2 * i].text) == &node->children[2 * i + 1]) {
            memcpy(&children[2 * count++], &node->children[2 * i], 2 * sizeof *children);
        }
    }
    node->children = children;
    node->count = count;
    return children;
}

static void add_step(trial *test, const char *key, uint32_t position)
{
    size_t length = strlen(test->place);
    char number[16];
    (void)snprintf(number, sizeof number, "%lu", (unsigned long)position);
    (void)snprintf(test->place + length, sizeof test->place - length, "%s%s", length ? "/" : "",
                   key ? key : number);
}

/* Picks an edit somewhere in a collection, and makes it in the tree. */
static void choose(trial *test, sc_node *node, const sc_node *value, int depth)
{
    sc_node *children = own_children(test, node);
    bool is_list = node->kind == SC_LIST;
    uint32_t width = is_list ? 1 : 2;
    uint32_t at = random_below(&test->seed, node->count + 1);
    sc_node *entry = &children[width * at];
    if (is_list && (at == node->count || random_below(&test->seed, 5) == 0)) {
        test->verb = INSERT;
        test->position = at;
        memmove(entry + 1, entry, (node->count++ - at) * sizeof *entry);
        *entry = *value;
        return;
    }
    if (at == node->count) {
        char key[16];
        (void)snprintf(key, sizeof key, "k%lu", (unsigned long)random_below(&test->seed, 1u << 24));
        entry[0] = (sc_node){.text = sc_arena_text(&test->arena, key, strlen(key))};
        entry[1] = *value;
        node->count++;
        add_step(test, key, 0);
        return;
    }
    add_step(test, is_list ? NULL : entry->text, at);
    sc_node *child = entry + width - 1;
    if (child->kind >= SC_LIST && depth < DEEPEST &&
        random_below(&test->seed, 8 / (depth + 1) + 2)) {
        choose(test, child, value, depth + 1);
    } else if (random_below(&test->seed, 2) && (depth > 0 || node->count > 1)) {
        test->verb = REMOVE;
        memmove(entry, entry + width, (--node->count - at) * width * sizeof *entry);
    } else {
        *child = *value;
    }
}

// NOLINTEND(misc-no-recursion)

static void apply(const trial *test, plumb_document *document)
{
    plumb_scene_error error;
    plumb_status status =
        test->verb == SET ? plumb_document_set(document, test->place, test->value, &error)
        : test->verb == REMOVE
            ? plumb_document_remove(document, test->place, &error)
            : plumb_document_insert(document, test->place, test->position, test->value, &error);
    if (status != PLUMB_OK) {
        (void)fputs(plumb_document_bytes(document, NULL), stderr);
        fail_msg("edit %d of %s to %s: %s", test->verb, test->place, test->value, error.message);
    }
}

/* As someone else's editor would have saved the same text. */
static size_t disguise(const char *text, int round, char *out)
{
    static const char *const encodings[] = {"UTF-8",    "UTF-16",   "UTF-16BE",
                                            "UTF-32LE", "UTF-32BE", "WINDOWS-1252"};
    static const char *const line_ends[] = {"\r\n", "\r", "\n", "\r\r\n", "\r\n"};
    static char lines[LONGEST];
    char *end = lines;
    for (; *text; text++) {
        const char *line_end = line_ends[round % COUNT_OF(line_ends)];
        end = *text == '\n' ? stpcpy(end, line_end) : (*end = *text, end + 1);
    }
    iconv_t converter = iconv_open(encodings[round % COUNT_OF(encodings)], "UTF-8");
    char *from = lines;
    size_t size = (size_t)(end - lines);
    size_t room = LONGEST;
    assert_int_equal(iconv(converter, &from, &size, &out, &room), 0);
    (void)iconv_close(converter);
    return LONGEST - room;
}

static void play_round(const char *file, int round)
{
    static char bytes[LONGEST];
    plumb_document *plain = NULL;
    plumb_document *other = NULL;
    assert_ok(plumb_document_open_text("a", file, strlen(file), &plain, NULL));
    assert_ok(plumb_document_open_text("b", bytes, disguise(file, round, bytes), &other, NULL));
    trial test = {.seed = (uint64_t)round};
    for (int i = 0; i < EDITS; i++) {
        test = (trial){.seed = test.seed, .verb = SET};
        test.value = values[random_below(&test.seed, COUNT_OF(values))];
        sc_node value = parse(&test, test.value, strlen(test.value));
        sc_node wanted = parse_document(&test, plain);
        choose(&test, &wanted, &value, 0);
        apply(&test, plain);
        apply(&test, other);
        sc_node got = parse_document(&test, plain);
        const char *text = plumb_document_bytes(plain, NULL);
        if (!same(&got, &wanted) || !strstr(text, "KEEP the top") ||
            !strstr(text, "KEEP the end")) {
            (void)fputs(text, stderr);
            fail_msg("edit %d of %s to %s went wrong", test.verb, test.place, test.value);
        }
        size_t size = 0;
        const void *other_bytes = plumb_document_bytes(other, &size);
        assert_int_equal(size, disguise(text, round, bytes));
        assert_memory_equal(other_bytes, bytes, size);
        sc_arena_free(&test.arena);
    }
    plumb_document_destroy(plain);
    plumb_document_destroy(other);
}

static void random_edits_change_their_place_alone(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            play_round(files[i], round);
        }
    }
}

/* Whatever their order, and however they overlap. */
static void many_values_set_at_once_are_as_if_set_in_turn(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        const char *file = files[round % COUNT_OF(files)];
        plumb_document *in_turn = NULL;
        plumb_document *at_once = NULL;
        assert_ok(plumb_document_open_text("a", file, strlen(file), &in_turn, NULL));
        assert_ok(plumb_document_open_text("b", file, strlen(file), &at_once, NULL));
        const char *places[EDITS + 1];
        const char *chosen[EDITS + 1];
        uint32_t count = 0;
        trial test = {.seed = (uint64_t)round};
        while (count < EDITS) {
            test = (trial){.seed = test.seed, .arena = test.arena, .verb = SET};
            test.value = chosen[count] = values[random_below(&test.seed, COUNT_OF(values))];
            sc_node tree = parse_document(&test, in_turn);
            choose(&test, &tree, &(sc_node){.text = ""}, 0);
            if (test.verb == SET) {
                apply(&test, in_turn);
                places[count++] = sc_arena_text(&test.arena, test.place, strlen(test.place));
            }
        }
        places[count] = "plumb/7/7/7/7/7/7/7/7/7/7/7";
        chosen[count] = "1";
        assert_int_equal(plumb_document_set_many(at_once, places, chosen, count + 1, NULL),
                         PLUMB_ERROR_VALUE);
        assert_false(plumb_document_is_modified(at_once));
        assert_ok(plumb_document_set_many(at_once, places, chosen, count, NULL));
        sc_node wanted = parse_document(&test, in_turn);
        sc_node got = parse_document(&test, at_once);
        assert_true(same(&got, &wanted));
        sc_arena_free(&test.arena);
        plumb_document_destroy(in_turn);
        plumb_document_destroy(at_once);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_change_their_place_alone),
        cmocka_unit_test(many_values_set_at_once_are_as_if_set_in_turn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
