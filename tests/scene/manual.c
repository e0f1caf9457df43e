/* The manual and the fixtures keep up with the reader. */
#include <stdio.h>
#include <stdlib.h>

#include "read/schema.h"
#include "support.h"

/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static void expect_keys(const char *manual, const sc_table *table)
{
    assert_at_most(table->key_count, 64);
    for (const sc_key *key = table->keys; key < table->keys + table->key_count; key++) {
        char quoted[64];
        (void)snprintf(quoted, sizeof quoted, "`%s`", key->name);
        if (!strstr(manual, quoted)) {
            fail_msg("the manual lacks a %s's %s", table->noun, quoted);
        }
        if (key->group) {
            expect_keys(manual, key->group);
        }
    }
}

static void names_every_key(void **state)
{
    (void)state;
    char *manual = read_text(MANUAL);
    for (sc_kind kind = SC_NONE; kind < SC_NAMED_END; kind++) {
        expect_keys(manual, sc_table_of(kind));
    }
    expect_keys(manual, &sc_bake_table);
    free(manual);
}

/* NOLINTNEXTLINE(misc-no-recursion): nesting is limited */
static bool has_key(const sc_node *node, const char *key)
{
    bool has = sc_value_of(node, key) != NULL;
    uint32_t children = node->kind == SC_MAPPING ? 2 * node->count
                        : node->kind == SC_LIST  ? node->count
                                                 : 0;
    for (uint32_t i = 0; i < children && !has; i++) {
        has = has_key(&node->children[i], key);
    }
    return has;
}

/* NOLINTNEXTLINE(misc-no-recursion): a group holds no groups */
static void expect_in_fixtures(const sc_node *fixtures, const sc_table *table)
{
    for (const sc_key *key = table->keys; key < table->keys + table->key_count; key++) {
        if (!has_key(fixtures, key->name)) {
            fail_msg("no fixture has a %s's %s", table->noun, key->name);
        }
        if (key->group) {
            expect_in_fixtures(fixtures, key->group);
        }
    }
}

static void has_fixtures_with_every_key(void **state)
{
    (void)state;
    static const char *const paths[] = {FIXTURES "format1.yaml", FIXTURES "repeat.yaml",
                                        FIXTURES "baked1.yaml"};
    sc_arena arena = {0};
    sc_node roots[COUNT_OF(paths)];
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *text = read_text(paths[i]);
        plumb_scene_error error;
        assert_ok(sc_parse_file(text, strlen(text), &arena, &roots[i], &error));
        free(text);
    }
    const sc_node fixtures = {.kind = SC_LIST, .count = COUNT_OF(roots), .children = roots};
    for (sc_kind kind = SC_NONE; kind < SC_NAMED_END; kind++) {
        expect_in_fixtures(&fixtures, sc_table_of(kind));
    }
    expect_in_fixtures(&fixtures, &sc_bake_table);
    sc_arena_free(&arena);
}

static void has_examples_that_run(void **state)
{
    (void)state;
    const char fence[] = "```yaml\n";
    char *manual = read_text(MANUAL);
    int examples = 0;
    for (const char *start = strstr(manual, fence); start; start = strstr(start, fence)) {
        start += strlen(fence);
        plumb_scene *scene = load_bytes(NULL, start, (size_t)(strstr(start, "```") - start));
        run_steps(scene, 300);
        plumb_scene_destroy(scene);
        examples++;
    }
    assert_at_least(examples, 2);
    free(manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_every_key),
        cmocka_unit_test(has_fixtures_with_every_key),
        cmocka_unit_test(has_examples_that_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
