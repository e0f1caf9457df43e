/* What an edit does to the text, letter for letter, and what a save does to the file. */
#include <sys/stat.h>

#include "editor/folder.h"
#include "plumb/scene_document.h"

#define LAST PLUMB_SCENE_NONE
#define SET (LAST - 1)

/* No value removes; a position inserts. */
typedef struct example {
    const char *before, *place;
    uint32_t position;
    const char *value, *after;
} example;

static plumb_document *open_text(const char *text)
{
    plumb_document *document = NULL;
    assert_ok(plumb_document_open_text("scene.yaml", text, strlen(text), &document, NULL));
    return document;
}

static plumb_status apply(plumb_document *document, const example *edit, plumb_scene_error *error)
{
    if (!edit->value) {
        return plumb_document_remove(document, edit->place, error);
    }
    return edit->position == SET
               ? plumb_document_set(document, edit->place, edit->value, error)
               : plumb_document_insert(document, edit->place, edit->position, edit->value, error);
}

static void check_examples(const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        plumb_document *document = open_text(examples[i].before);
        plumb_scene_error error;
        if (apply(document, &examples[i], &error) != PLUMB_OK) {
            fail_msg("%s\n%s", error.message, examples[i].before);
        }
        assert_string_equal(plumb_document_bytes(document, NULL), examples[i].after);
        plumb_document_destroy(document);
    }
}

static void setting_touches_only_what_differs(void **state)
{
    (void)state;
    static const example examples[] = {
        {"# top\nRate:   60   # a second\n", "rate", SET, "90", "# top\nRate:   90   # a second\n"},
        {"p: [1.0,2.50 , +3]\n", "p", SET, "[1, 7, 3]", "p: [1.0,7 , +3]\n"},
        {"p:\n- 1 # x\n- 2 # y\n", "p", SET, "[3, 4]", "p:\n- 3 # x\n- 4 # y\n"},
        {"p:\n  - 1\n  - 2\nq: 1\n", "p", SET, "[3]", "p:\n  - 3\nq: 1\n"},
        {"p: # why\n  a: 1\nq: 1", "p", SET, "2", "p: 2 # why\nq: 1"},
        {"a:\nb: {c: , d}\n", "a", SET, "1", "a: 1\nb: {c: , d}\n"},
        {"b: {c: , d}\n", "b/c", SET, "1", "b: {c: 1 , d}\n"},
        {"b: {c: , d}\n", "b/d", SET, "1", "b: {c: , d: 1}\n"},
        {"a: 'x'\n", "a", SET, "\"y z\"", "a: \"y z\"\n"},
        {"a: |\n  long\n\nb: 1\n", "a", SET, "short", "a: short\n\nb: 1\n"},
        {"l: [a: 1, 2]\n", "l/0/b", SET, "3", "l: [{a: 1, b: 3}, 2]\n"},
        {"---\na: 1\n...\n", "b/c", SET, "2", "---\na: 1\nb: {c: 2}\n...\n"},
        {"// note\né:\xC2\xA0\"\\ud83d\\ude00\"\nb: 1", "b", SET, "2",
         "// note\né:\xC2\xA0\"\\ud83d\\ude00\"\nb: 2"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void what_is_added_looks_like_its_neighbours(void **state)
{
    (void)state;
    static const example examples[] = {
        {"r:\n  - a: 1 # one\n    # more\n\n# next\nq: 1\n", "r", LAST, "{a: 2, b: [1, 2]}",
         "r:\n  - a: 1 # one\n    # more\n  - a: 2\n    b: [1, 2]\n\n# next\nq: 1\n"},
        {"r:\n- {a: 1}\n", "r", 0, "{a: 0}", "r:\n- {a: 0}\n- {a: 1}\n"},
        {"r: [] # none\n", "r", LAST, "{a: 0}", "r: # none\n  - {a: 0}\n"},
        {"q: 1", "r", LAST, "{a: 0}", "q: 1\nr:\n  - {a: 0}"},
        {"r: [1, 3]\n", "r", 1, "2", "r: [1, 2, 3]\n"},
        {"r: [\n  1, # one\n]\n", "r", LAST, "2", "r: [\n  1, # one\n  2,\n]\n"},
        {"{\n  \"a\": 1\n}\n", "b", SET, "{c: word, d: [.5, 2e3, true]}",
         "{\n  \"a\": 1,\n  \"b\": {\"c\": \"word\", \"d\": [\".5\", 2e3, true]}\n}\n"},
        {"\xEF\xBB\xBF# x\r\na: 1\r\n", "b", SET, "2", "\xEF\xBB\xBF# x\r\na: 1\r\nb: 2\r\n"},
        {"a: caf\xE9 # \x80\r", "b", SET, "\"é\"", "a: caf\xE9 # \x80\rb: \"\\u00e9\"\r"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void removing_leaves_the_comments_of_others(void **state)
{
    (void)state;
    static const example examples[] = {
        {"a: 1 # A\n# on b\nb: 2 # B\n", "a", 0, NULL, "# on b\nb: 2 # B\n"},
        {"a: 1\nb: 2", "b", 0, NULL, "a: 1"},
        {"r:\n  - a: 1\n    b: 2\n", "r/0/a", 0, NULL, "r:\n  - b: 2\n"},
        {"r: # ropes\n  - a: 1\nq: 1\n", "r/0", 0, NULL, "r: [] # ropes\nq: 1\n"},
        {"r: [1, 2, 3]\n", "r/1", 0, NULL, "r: [1, 3]\n"},
        {"r: {a: 1, b: 2} # c\n", "r/b", 0, NULL, "r: {a: 1} # c\n"},
        {"r: [\n  1, # one\n  2 # two\n]\n", "r/1", 0, NULL, "r: [\n  1 # one\n]\n"},
        {"r: [1]\n", "r/5/x", 0, NULL, "r: [1]\n"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void an_edit_never_reaches_through_an_alias(void **state)
{
    (void)state;
    static const example examples[] = {
        {"a: &s {r: 1}\nb: *s\n", "b/r", SET, "2", "a: &s {r: 1}\nb: {r: 2}\n"},
        {"a: &s {r: 1}\nb: *s\n", "b/r", SET, "1", "a: &s {r: 1}\nb: *s\n"},
        {"a: &s {r: 1}\nb: *s\nc: *s\n", "a/r", SET, "2", "a: {r: 2}\nb: &s {r: 1}\nc: *s\n"},
        {"l:\n- &s\n  r: 1\n- <<: *s\n", "l/0/r", SET, "2", "l:\n- r: 2\n- <<: &s {r: 1}\n"},
        {"a: &s {r: 1}\nb: {<<: *s}\n", "b/r", SET, "2", "a: &s {r: 1}\nb: {<<: *s, r: 2}\n"},
        {"a: &s {r: 1, q: 2}\nb: {<<: *s}\n", "b/r", 0, NULL, "a: &s {r: 1, q: 2}\nb: {q: 2}\n"},
        {"a: {c: &c \"#fff\"}\nb: *c\n", "a", 0, NULL, "b: &c \"#fff\"\n"},
    };
    check_examples(examples, COUNT_OF(examples));
}

static void a_refused_edit_says_why_and_changes_nothing(void **state)
{
    (void)state;
    static const char text[] = "a: &s [1, 2]\nb: *s\nc: word\n? d\n: 1\n";
    static const example examples[] = {
        {text, "b/2", SET, "1", "position 2"},     {text, "a", 3, "1", "position 3"},
        {text, "c/x", SET, "1", "not a mapping"},  {text, "c", LAST, "1", "not a list"},
        {text, "e/0/x", SET, "1", "position 0"},   {text, "a//1", SET, "1", "not a place"},
        {text, "", SET, "1", "not a place"},       {text, "c", SET, "[1, 2", "close the list"},
        {text, "c", SET, "*s", "has no anchor"},   {text, "c", SET, "1\n---\n2", "one value"},
        {text, "d", 0, NULL, "cannot be changed"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        plumb_document *document = open_text(text);
        plumb_scene_error error;
        assert_int_equal(apply(document, &examples[i], &error), PLUMB_ERROR_VALUE);
        if (!strstr(error.message, examples[i].after)) {
            fail_msg("'%s' does not say '%s'", error.message, examples[i].after);
        }
        assert_string_equal(plumb_document_bytes(document, NULL), text);
        plumb_document_destroy(document);
    }
    plumb_document *document = NULL;
    assert_int_equal(plumb_document_open_text("x", "[1]", 3, &document, NULL), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_document_open(NULL, &document, NULL), PLUMB_ERROR_NULL);
    assert_int_equal(plumb_document_set(NULL, "a", "1", NULL), PLUMB_ERROR_NULL);
}

static void names_stay_text(void **state)
{
    (void)state;
    static const char *const names[] = {
        "null",    "No",        "12",         "1e3",  "a: b",   "x, y: [z",
        "#red",    "*star",     "say \"hi\"", "a\\b", "",       " pad",
        "a\nb: 1", "\xC2\xA0😀", "-",          "---",  "\u2028", "\\ud83d\\ude00"};
    static const char *const files[] = {"r:\n  - name: x\n", "r: [{name: x}]", "{\"r\": [{}]}",
                                        "r: [{}] # caf\xE9"};
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(files); i++) {
        const char *name = names[i / COUNT_OF(files)];
        plumb_document *document = open_text(files[i % COUNT_OF(files)]);
        char value[128];
        (void)plumb_document_quote(name, value, sizeof value);
        assert_ok(plumb_document_set(document, "r/0/name", value, NULL));
        assert_string_equal(plumb_document_scalar(document, "r/0/name"), name);
        assert_int_equal(plumb_document_get(document, "r/0/name", value, sizeof value) > 0, 1);
        assert_int_equal(value[0], '"');
        plumb_document_destroy(document);
    }
}

static void numbers_are_short_and_exact(void **state)
{
    (void)state;
    char text[8 * PLUMB_DOCUMENT_NUMBER_SIZE];
    const float plain[] = {0.1f, -2.5f, 2e7f, 1e-5f, 1e-20f, INFINITY, -0.0f};
    (void)plumb_document_format(plain, COUNT_OF(plain), text, sizeof text);
    assert_string_equal(text, "[0.1, -2.5, 20000000, 0.00001, 1.0e-20, .inf, 0]");

    plumb_document *document = open_text("a: 0");
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        float number = random_between(&seed, -1, 1);
        number = ldexpf(number, (int)random_below(&seed, 270) - 143);
        assert_true(plumb_document_format(&number, 1, text, sizeof text) + 3 <=
                    PLUMB_DOCUMENT_NUMBER_SIZE);
        assert_ok(plumb_document_set(document, "a", text, NULL));
        float read = NAN;
        assert_int_equal(plumb_document_numbers(document, "a", &read, 1), 1);
        assert_true(read == number);
    }
    plumb_document_destroy(document);
}

static void a_save_spares_what_others_wrote(void **state)
{
    (void)state;
    file_path folder = folder_make();
    file_path real = path_in(&folder, "real.yaml");
    file_path link = path_in(&folder, "link.yaml");
    file_path other = path_in(&folder, "other.yaml");
    file_write(&real, "a: 1\n");
    file_write(&other, "b: 1\n");
    assert_true(chmod(real.text, 0640) == 0 && symlink("real.yaml", link.text) == 0);

    plumb_document *document = NULL;
    assert_ok(plumb_document_open(link.text, &document, NULL));
    assert_ok(plumb_document_set(document, "a", "2", NULL));
    assert_true(plumb_document_is_modified(document) && !plumb_document_file_changed(document));
    assert_ok(plumb_document_save(document, NULL, 0, NULL));
    assert_false(plumb_document_is_modified(document));
    assert_string_equal(file_read(&real).text, "a: 2\n");
    struct stat facts;
    assert_true(lstat(link.text, &facts) == 0 && S_ISLNK(facts.st_mode));
    assert_true(stat(real.text, &facts) == 0 && (facts.st_mode & 0777) == 0640);

    file_write(&real, "a: 3\n"); /* the same size, within the same second */
    assert_true(plumb_document_file_changed(document));
    assert_int_equal(plumb_document_save(document, NULL, 0, NULL), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_document_save(document, other.text, 0, NULL), PLUMB_ERROR_ORDER);
    assert_int_equal(plumb_document_save(document, folder.text, 1, NULL), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_document_save(document, path_in(&folder, "no/x").text, 1, NULL),
                     PLUMB_ERROR_VALUE);
    assert_string_equal(file_read(&real).text, "a: 3\n");
    assert_string_equal(plumb_document_path(document), link.text);

    assert_ok(plumb_document_save(document, other.text, 1, NULL));
    assert_string_equal(file_read(&other).text, "a: 2\n");
    assert_string_equal(plumb_document_path(document), other.text);
    plumb_document_destroy(document);
    assert_int_equal(folder_remove(&folder), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_touches_only_what_differs),
        cmocka_unit_test(what_is_added_looks_like_its_neighbours),
        cmocka_unit_test(removing_leaves_the_comments_of_others),
        cmocka_unit_test(an_edit_never_reaches_through_an_alias),
        cmocka_unit_test(a_refused_edit_says_why_and_changes_nothing),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(numbers_are_short_and_exact),
        cmocka_unit_test(a_save_spares_what_others_wrote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
