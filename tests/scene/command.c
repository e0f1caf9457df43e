/* The program's usage, its streams and its files. */
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "program.h"

static const char busy_scene[] =
    "bodies:\n"
    "- {name: floor, shape: {type: box, size: [9, 1, 9]}, position: [0, -0.5, 0]}\n"
    "- {name: \"a \\\"b\\\"\\n\\\\\", mass: 2, position: [3, 1, 0], " BALL "}\n"
    "characters: [{name: hero, position: [-3, 0.5, 0]}]\n"
    "cameras: [{name: view, follow: hero}]\n"
    "ropes: [{name: line, path: [[0, 3, 0], [1, 3, 0]], nodes: 8}]\n"
    "timeline: [{at: 0.1, character: hero, jump: true}, {at: 0.3, rope: line, cut: 0.5}]\n";

static size_t count_drafts(void)
{
    glob_t found = {0};
    size_t count = glob(".plumb-*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void explains_itself(void **state)
{
    (void)state;
    expect("--version", 0, "plumb " PLUMB_VERSION);
    expect("--help", 0, "gravity");
    expect("check --help", 0, "Usage: plumb check SCENE");
    expect("gravity -h", 0, "Usage: plumb gravity SCENE X Y Z");
    expect("run absent.yaml --help", 0, "--every N");
    expect("help render", 0, "-o, --output FILE");
    expect("play --help", 0, "--host jolt|bullet");
}

static void refuses_bad_usage(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "Usage"},
        {"rnu", "did you mean 'run'?"},
        {"check", "needs SCENE"},
        {"check a b", "'b' is one too many"},
        {"check absent.yaml", "absent.yaml: cannot read"},
        {"check .", "directory"},
        {"check bad.yaml", "bad.yaml:2:7: rate"},
        {"gravity empty.yaml 1 2,5 3", "Y is '2,5'"},
        {"run empty.yaml", "needs --seconds"},
        {"run empty.yaml --secnds 1", "did you mean '--seconds'?"},
        {"run empty.yaml --seconds -1", "from 0"},
        {"run empty.yaml --seconds nan", "from 0"},
        {"run empty.yaml --trace --seconds 1", "--trace needs a value"},
        {"run empty.yaml --seconds 1 --every 0", "at least 1"},
        {"run empty.yaml --seconds 1 --threads 999", "from 1 to 256"},
        {"run empty.yaml --seconds 1 --simd mmx", "scalar"},
        {"run empty.yaml --seconds 1 --host ode", "bullet"},
        {"run empty.yaml --seconds 1 --save empty.yaml", "the scene itself"},
        {"run empty.yaml --seconds 1e9 --save absent/s.bin", "absent/s.bin"},
        {"run empty.yaml --seconds 1 --save new --trace ./new", "the trace too"},
        {"run empty.yaml --seconds 1 --resume absent.bin", "absent.bin: cannot read"},
        {"run empty.yaml --seconds 1 --resume bad.yaml", "bad.yaml: this is not the saved state"},
        {"export empty.yaml -o a.stl", ".obj or .glb"},
        {"export empty.yaml -o a.obj", "has no ropes"},
        {"run empty.yaml --seconds 1 --trace absent/t.jsonl", "absent/t.jsonl"},
        {"run empty.yaml --seconds 1 --trace ./empty.yaml", "the scene itself"},
        {"render empty.yaml", "needs -o"},
        {"render empty.yaml -o a.jpg", ".png"},
        {"render empty.yaml -o a.png --size 0x9", "1280x720"},
        {"render empty.yaml -o a.png --overlays nodes,tensoin", "any of states,"},
        {"render empty.yaml -o a.png --fps 10", "add --frames"},
        {"render empty.yaml -o a.png --fov 180", "from 1 to 179"},
        {"bake empty.yaml -o a.yaml", "no ropes to bake"},
        {"render empty.yaml -o a.png --eye 1,2", "three numbers"},
    };
    write_text("empty.yaml", "plumb: 1\n");
    write_text("bad.yaml", "plumb: 1\nrate: fast\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect(cases[i][0], 2, cases[i][1]);
    }
    expect_in_file("empty.yaml", "plumb: 1\n");
}

static void checks_and_samples(void **state)
{
    (void)state;
    write_text("busy.yaml", busy_scene);
    expect("check busy.yaml", 0, "1 field, 2 bodies, 1 character, 1 camera, 1 rope, 2 actions");
    write_text("planet.yaml", "gravity: [{type: sphere, strength: 2.5}]");
    expect("gravity planet.yaml -.5 0 -0", 0,
           "{\"gravity\": [2.5, 0.0, 0.0], \"up\": [-1.0, 0.0, 0.0]}\n");
    expect("gravity /dev/stdin 0 4 0 <planet.yaml", 0, "[0.0, -2.5, 0.0]");
}

static void traces_exactly_what_the_library_has(void **state)
{
    (void)state;
    write_text("busy.yaml", busy_scene);
    expect("run busy.yaml --seconds=0.5 --trace t.jsonl --every 12 --threads 2 --simd scalar", 0,
           "0.5 s in 30 steps");
    sc_arena arena = {0};
    sc_node lines[8];
    assert_int_equal(read_trace("t.jsonl", &arena, lines, COUNT_OF(lines)), 4);
    assert_string_equal(find(&lines[0], "step")->text, "0");
    assert_string_equal(find(&lines[2], "time")->text, "0.4");
    assert_string_equal(find(&lines[3], "step")->text, "30");

    const sc_node *jump = &find(&lines[1], "events")->children[0];
    assert_string_equal(find(jump, "type")->text, "jumped");
    assert_string_equal(find(jump, "step")->text, "7");
    assert_string_equal(find(jump, "character")->text, "hero");
    assert_int_equal(find(&lines[2], "events")->count, 0);
    assert_string_equal(find(&lines[3], "characters/hero/grounded")->text, "false");
    assert_near(v3_length(vector_of(find(&lines[3], "cameras/view/forward"))), 1, 1e-5);
    assert_int_equal(find(&lines[1], "ropes/line/points")->count, 8);
    assert_near(number_at(&lines[3], "ropes/line.2/length"), 0.5, 1e-5);

    plumb_scene *scene = load(busy_scene);
    run_steps(scene, 30);
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, hash_of(scene));
    assert_string_equal(find(&lines[3], "hash")->text, hash);
    assert_int_equal(find(&lines[3], "bodies")->count, 1);
    assert_vec3_near(vector_of(find(&lines[3], "bodies/a \"b\"\n\\/position")),
                     body_state(scene, 1).pose.position, 0);
    plumb_scene_destroy(scene);
    sc_arena_free(&arena);
}

static void traces_to_streams_and_through_links(void **state)
{
    (void)state;
    static const char *const targets[] = {"-", "/dev/stdout", "/dev/stdout | cat"};
    write_text("empty.yaml", "plumb: 1\n");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        char words[128];
        (void)snprintf(words, sizeof words, "run empty.yaml --seconds 0.05 --trace %s", targets[i]);
        expect(words, 0, "{\"step\": 3, \"time\": 0.05, ");
        expect_in_file("err.txt", "3 steps");
        sc_arena arena = {0};
        sc_node lines[8];
        assert_int_equal(read_trace("out.txt", &arena, lines, COUNT_OF(lines)), 4);
        sc_arena_free(&arena);
    }
    expect("run empty.yaml --seconds 1 --trace /dev/full", 1, "/dev/full");

    struct stat facts;
    write_text("real.jsonl", "old");
    assert_int_equal(chmod("real.jsonl", 0640) | symlink("real.jsonl", "link.jsonl"), 0);
    expect("run empty.yaml --seconds 0 --trace link.jsonl", 0, "0 steps");
    expect_in_file("real.jsonl", "{\"step\": 0");
    assert_int_equal(stat("real.jsonl", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
}

static void keeps_the_old_trace_when_a_run_fails_or_is_stopped(void **state)
{
    (void)state;
    write_text("kept.jsonl", "precious");
    write_text("unbroken.yaml", "ropes: [{name: r, path: [[0, 0, 0], [0, -1, 0]], strength: 99}]\n"
                                "timeline: [{at: 1, rope: r.2, drag: 1}]");
    expect("run unbroken.yaml --seconds 2 --trace kept.jsonl", 2, "unbroken.yaml:2:26: ");
    assert_int_equal(count_drafts(), 0);

    write_text("empty.yaml", "plumb: 1\n");
    pid_t child = start("run empty.yaml --seconds 1e9 --every 1e9 --trace kept.jsonl", "err.txt");
    for (int wait = 0; wait < 3000 && count_drafts() == 0; wait++) {
        (void)nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    size_t drafts = count_drafts();
    assert_int_equal(kill(child, SIGTERM), 0);
    assert_int_equal(finish(child), -SIGTERM);
    assert_int_equal(drafts, 1);
    assert_int_equal(count_drafts(), 0);
    expect_in_file("kept.jsonl", "precious");
}

static void shows_progress_only_on_a_terminal(void **state)
{
    (void)state;
    write_text("empty.yaml", "plumb: 1\n");
    expect("run empty.yaml --seconds 1", 0, "60 steps");
    struct stat facts;
    assert_int_equal(stat("err.txt", &facts), 0);
    assert_int_equal(facts.st_size, 0);

    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_int_equal(grantpt(terminal) | unlockpt(terminal), 0);
    assert_int_equal(finish(start("run empty.yaml --seconds 1", ptsname(terminal))), 0);
    char shown[4096] = "";
    assert_true(read(terminal, shown, sizeof shown - 1) > 0);
    assert_contains(shown, "%  0.0 of 1.0 s");
    assert_int_equal(close(terminal), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explains_itself),
        cmocka_unit_test(refuses_bad_usage),
        cmocka_unit_test(checks_and_samples),
        cmocka_unit_test(traces_exactly_what_the_library_has),
        cmocka_unit_test(traces_to_streams_and_through_links),
        cmocka_unit_test(keeps_the_old_trace_when_a_run_fails_or_is_stopped),
        cmocka_unit_test(shows_progress_only_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
