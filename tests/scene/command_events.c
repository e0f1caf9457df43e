/* What ropes do, from a scene's keys and verbs to the trace's readings and events. */
#include <stdio.h>
#include <stdlib.h>

#include "program.h"

#define BEAD "shape: {type: sphere, radius: 0.05}"

static int begin(void **arena)
{
    *arena = test_calloc(1, sizeof(sc_arena));
    return 0;
}

static int end(void **arena)
{
    sc_arena_free(*arena);
    test_free(*arena);
    return 0;
}

/* The trace's last line, which has all of its events. */
static sc_node run(void **arena, const char *scene, double seconds)
{
    char words[128];
    sc_node lines[2];
    write_text("s.yaml", scene);
    (void)snprintf(words, sizeof words,
                   "run s.yaml --seconds %g --every 1e6 --threads 1 --trace t.jsonl", seconds);
    expect(words, 0, "steps");
    return lines[read_trace("t.jsonl", *arena, lines, COUNT_OF(lines)) - 1];
}

typedef struct tally {
    const sc_node *first, *last;
    uint32_t count;
    double distance;
} tally;

static tally events_of(const sc_node *line, const char *type)
{
    const sc_node *events = find(line, "events");
    tally found = {0};
    for (const sc_node *event = events->children; event < events->children + events->count;
         event++) {
        if (strcmp(find(event, "type")->text, type) == 0) {
            found.first = found.count++ == 0 ? event : found.first;
            found.last = event;
            found.distance += sc_value_of(event, "distance") ? number_at(event, "distance") : 0;
        }
    }
    return found;
}

static const sc_node *first_event(const sc_node *line, const char *type)
{
    tally found = events_of(line, type);
    if (found.count == 0) {
        fail_msg("there is no %s event", type);
    }
    return found.first;
}

static void reports_contacts_when_asked_to(void **arena)
{
    sc_node line =
        run(arena,
            "bodies: [{name: floor, shape: {type: box, size: [9, 1, 9]}, position: [0, -0.5, 0]}]\n"
            "ropes:\n"
            "- {name: shy, start: free, path: [[0, 0.52, 1], [1, 0.52, 1]]}\n"
            "- {name: loud, start: free, path: [[0, 1.52, 0], [0.5, 0.52, 0]], reports_contacts: "
            "true}\n",
            0.4);
    tally contacts = events_of(&line, "contact");
    assert_int_equal(contacts.count, 1);
    assert_string_equal(find(contacts.first, "rope")->text, "loud");
    assert_string_equal(find(contacts.first, "body")->text, "floor");
    assert_near(number_at(contacts.first, "step"), 60 * sqrt(2 * 0.5 / EARTH_GRAVITY), 1.5);
    assert_near(number_at(contacts.first, "at"), sqrt(1.25), 0.06);
    assert_at_least(number_at(contacts.first, "force"), 1e-3);
    assert_vec3_near(vector_of(find(contacts.first, "position")), v3(0.5f, 0, 0), 0.06);
    assert_vec3_near(vector_of(find(contacts.first, "normal")), v3(0, 1, 0), 1e-3);
    assert_at_least(number_at(&line, "ropes/shy/contacts"), 1);
}

static void spools_slips_and_drops_off(void **arena)
{
    sc_node line = run(arena,
                       "bodies: [{name: bead, mass: 10, position: [0, -1.5, 0], " BEAD "}]\n"
                       "ropes: [{name: r, path: [[0, 0, 0], [0, -2, 0]], nodes: 20,\n"
                       "         spool: {stored: 1, force: 30, event_distance: 0.3}}]\n"
                       "timeline:\n"
                       "- {at: 0, rope: r, grab: bead}\n"
                       "- {at: 1, rope: r, grip: bead, slip_force: 50}\n",
                       2);
    assert_near(number_at(first_event(&line, "grabbed"), "at"), 1.5, 0.01);
    assert_int_equal(events_of(&line, "spooled").count, 3);
    assert_near(events_of(&line, "spooled").distance, 0.9, 0.05);
    assert_at_least(number_at(first_event(&line, "slipped"), "step"), 60);
    assert_near(events_of(&line, "slipped").distance, 0.5, 0.03);
    assert_string_equal(find(first_event(&line, "released"), "body")->text, "bead");
    assert_near(number_at(&line, "ropes/r/length"), 3, 0.01);
    assert_near(number_at(&line, "ropes/r/spooled"), 0, 0.01);
    assert_near(number_at(&line, "ropes/r/paid_out"), 1, 0.01);
    assert_int_equal(find(&line, "grips")->count, 0);
}

static void holds_a_tracked_hand_back(void **arena)
{
    sc_node line =
        run(arena,
            "gravity: []\n"
            "ropes: [{name: r, path: [[0, 0, 0], [0.5, 0.5, 0], [1, 0, 0]], nodes: 20}]\n"
            "hands: [{name: far, position: [9, 0, 0]}, {name: near, position: [1, 0, 0], "
            "max_force: 80}]\n"
            "timeline:\n"
            "- {at: 0, rope: r, grab: far, reach: 1}\n"
            "- {at: 0, rope: r, grab: near, reach: 1}\n"
            "- {at: 0, hand: near, velocity: [1, 0, 0]}\n",
            2);
    assert_int_equal(events_of(&line, "grabbed").count, 1);
    assert_string_equal(find(first_event(&line, "grabbed"), "hand")->text, "near");
    assert_at_most(number_at(first_event(&line, "taut"), "slack"), 0.01);
    assert_vec3_near(vector_of(find(&line, "hands/near/target")), v3(3, 0, 0), 1e-4);
    assert_vec3_near(vector_of(find(&line, "hands/near/position")), v3(sqrtf(2), 0, 0), 0.02);
    const sc_node *grip = find(&line, "grips")->children;
    assert_string_equal(find(grip, "holder")->text, "near");
    assert_string_equal(find(grip, "rope")->text, "r");
    assert_vec3_near(vector_of(find(grip, "force")), v3(-80, 0, 0), 4);
}

#define ROUND(y)                                                                                   \
    "[0.12, " y "0, 0.12], [0.12, " y "2, -0.12], [-0.12, " y "4, -0.12], [-0.12, " y "6, 0.12], "

static void names_what_it_is_wound_on(void **arena)
{
    sc_node line =
        run(arena,
            "gravity: []\n"
            "bodies: [{name: post, shape: {type: box, size: [0.2, 2, 0.2]}}]\n"
            "ropes:\n"
            "- {name: r, end: fixed, nodes: 80, tied: {on: post}, path: [[-1, 0, 0.12],\n"
            "   " ROUND("0.0") ROUND("0.1")
                ROUND("0.2") "[1, 0.3, 0.12]]}\n"
                             "timeline: [{at: 0.2, body: post, remove: true}]\n",
            0.1);
    assert_near(number_at(&line, "ropes/r/windings/post/turns"), 3, 0.15);
    assert_near(number_at(&line, "ropes/r/turns"), 3, 0.15);
    assert_at_least(number_at(&line, "ropes/r/windings/post/bends"), 12);
    assert_string_equal(find(&line, "ropes/r/tied")->text, "true");
    assert_string_equal(find(&line, "ropes/r/tied_to")->text, "post");

    char *scene = read_text("s.yaml");
    line = run(arena, scene, 0.4);
    free(scene);
    assert_string_equal(find(first_event(&line, "untied"), "rope")->text, "r");
    assert_int_equal(find(&line, "ropes/r/windings")->count, 0);
}

static void lets_a_character_climb_a_piece(void **arena)
{
    sc_node line = run(
        arena,
        "characters: [{name: hero, position: [0, -3, 0], climb_speed: 0.5}]\n"
        "ropes: [{name: r, path: [[0, -4, 0], [0, 0, 0]], start: free, end: fixed, nodes: 20}]\n"
        "timeline:\n"
        "- {at: 0, rope: r, cut: 0.5}\n"
        "- {at: 0, character: hero, grab: r.2, climb: 1}\n"
        "- {at: 1, character: hero, release: true}\n",
        1 + 1.0 / 60);
    assert_string_equal(find(first_event(&line, "grabbed"), "rope")->text, "r.2");
    assert_string_equal(find(first_event(&line, "released"), "character")->text, "hero");
    assert_near(vector_of(find(&line, "characters/hero/position")).y, -2.5, 0.06);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(reports_contacts_when_asked_to, begin, end),
        cmocka_unit_test_setup_teardown(spools_slips_and_drops_off, begin, end),
        cmocka_unit_test_setup_teardown(holds_a_tracked_hand_back, begin, end),
        cmocka_unit_test_setup_teardown(names_what_it_is_wound_on, begin, end),
        cmocka_unit_test_setup_teardown(lets_a_character_climb_a_piece, begin, end),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
