#include "sandbox/input.h"
#include "support/test.h"

#define FRAME 0.1f

/* Real gamepads are kept out: the only ones allowed have a vendor and a product of 0. */
static int start(void **state)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    *state = test_calloc(1, sizeof(input));
    return SDL_Init(SDL_INIT_GAMECONTROLLER);
}

static int stop(void **state)
{
    input_close(*state);
    test_free(*state);
    SDL_Quit();
    return 0;
}

static void push_key(SDL_Scancode place, SDL_Keycode letter, bool down, bool repeat)
{
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down ? SDL_PRESSED : SDL_RELEASED,
                               .repeat = repeat,
                               .keysym = {.scancode = place, .sym = letter}}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void push_motion(Uint32 buttons, int x, int y)
{
    SDL_Event event = {.motion = {.type = SDL_MOUSEMOTION, .state = buttons, .xrel = x, .yrel = y}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static SDL_Joystick *plug_in(input *devices)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_at_least(device, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    input_poll(devices, FRAME);
    return joystick;
}

static void unplug(SDL_Joystick *joystick)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick)) {
            SDL_JoystickDetachVirtual(device);
        }
    }
    SDL_JoystickClose(joystick);
}

static void tilt(SDL_Joystick *joystick, SDL_GameControllerAxis axis, float share)
{
    SDL_JoystickSetVirtualAxis(joystick, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
}

static void keys_move_by_their_place_and_no_faster_diagonally(void **state)
{
    push_key(SDL_SCANCODE_W, SDLK_z, true, false); /* a French keyboard */
    controls asked = input_poll(*state, FRAME);
    assert_near(asked.move[0], 0, 0);
    assert_near(asked.move[1], 1, 0);

    push_key(SDL_SCANCODE_A, SDLK_q, true, false);
    push_key(SDL_SCANCODE_DOWN, SDLK_DOWN, true, false);
    asked = input_poll(*state, FRAME);
    assert_near(asked.move[0], -sqrt(0.5), 1e-6);
    assert_near(asked.move[1], sqrt(0.5), 1e-6);
    assert_near(asked.look[1], 1, 0);

    push_key(SDL_SCANCODE_W, SDLK_z, false, false);
    assert_near(input_poll(*state, FRAME).move[1], 0, 0);
}

static void a_tap_within_one_frame_counts_once(void **state)
{
    push_key(SDL_SCANCODE_SPACE, SDLK_SPACE, true, false);
    push_key(SDL_SCANCODE_SPACE, SDLK_SPACE, true, true);
    push_key(SDL_SCANCODE_SPACE, SDLK_SPACE, false, false);
    controls asked = input_poll(*state, FRAME);
    assert_int_equal(asked.presses[COMMAND_JUMP], 1);
    assert_false(asked.jump_held);
    assert_int_equal(input_poll(*state, FRAME).presses[COMMAND_JUMP], 0);
}

static void the_mouse_turns_when_dragged_or_locked(void **state)
{
    input *devices = *state;
    push_motion(0, 50, 50);
    assert_near(input_poll(devices, FRAME).turn[0], 0, 0);

    push_motion(SDL_BUTTON_LMASK, 30, -10);
    push_motion(SDL_BUTTON_LMASK, 30, -10);
    controls dragged = input_poll(devices, FRAME);
    assert_at_least(dragged.drag[0], 0.1);
    assert_near(dragged.drag[1], -dragged.drag[0] / 3, 1e-6);

    push_motion(SDL_BUTTON_RMASK, 60, 0);
    assert_near(input_poll(devices, FRAME).turn[0], dragged.drag[0], 1e-6);

    devices->mouse_locked = true;
    push_motion(0, 60, 0);
    assert_near(input_poll(devices, FRAME).turn[0], dragged.drag[0], 1e-6);
}

static void push_click(bool down, int x)
{
    SDL_Event event = {.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = SDL_BUTTON_LEFT,
                                  .state = down ? SDL_PRESSED : SDL_RELEASED,
                                  .x = x}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static void a_drag_within_one_frame_is_seen_at_both_its_ends(void **state)
{
    push_click(true, 10);
    push_click(false, 90);
    controls first = input_poll(*state, FRAME);
    controls second = input_poll(*state, FRAME);
    assert_true(first.clicked && first.button_held && first.pointer[0] == 10);
    assert_true(!second.clicked && !second.button_held && second.pointer[0] == 90);
}

static void shortcuts_and_typing_move_nothing(void **state)
{
    input *devices = *state;
    SDL_Event save = {
        .key = {.type = SDL_KEYDOWN,
                .state = SDL_PRESSED,
                .keysym = {.scancode = SDL_SCANCODE_S, .sym = SDLK_s, .mod = KMOD_LCTRL}}};
    assert_int_equal(SDL_PushEvent(&save), 1);
    controls asked = input_poll(devices, FRAME);
    assert_true(asked.presses[COMMAND_SAVE] == 1 && asked.move[1] == 0);

    devices->is_typing = true;
    push_key(SDL_SCANCODE_R, SDLK_r, true, false);
    push_key(SDL_SCANCODE_W, SDLK_w, true, false);
    asked = input_poll(devices, FRAME);
    assert_true(asked.presses[COMMAND_RESET] == 0 && asked.move[1] == 0);
}

static void a_stick_has_a_round_dead_zone_and_a_full_range(void **state)
{
    SDL_Joystick *pad = plug_in(*state);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.1f);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.1f);
    controls asked = input_poll(*state, FRAME);
    assert_near(hypotf(asked.move[0], asked.move[1]), 0, 0);

    tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.6f);
    asked = input_poll(*state, FRAME);
    assert_between(asked.move[1], 0.4, 0.6);
    assert_near(asked.move[0], asked.move[1] / 6, 1e-3);

    tilt(pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
    tilt(pad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    tilt(pad, SDL_CONTROLLER_AXIS_RIGHTY, 1);
    tilt(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    asked = input_poll(*state, FRAME);
    assert_near(hypotf(asked.move[0], asked.move[1]), 1, 1e-6);
    assert_near(asked.look[1], 1, 1e-4);
    assert_at_least(asked.zoom, 0.1);
    unplug(pad);
}

static void buttons_give_commands(void **state)
{
    SDL_Joystick *pad = plug_in(*state);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
    controls asked = input_poll(*state, FRAME);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        assert_int_equal(asked.presses[i], i == COMMAND_JUMP || i == COMMAND_FLIP_GRAVITY);
    }
    asked = input_poll(*state, FRAME);
    assert_true(asked.jump_held);
    assert_int_equal(asked.presses[COMMAND_JUMP], 0);

    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 1);
    asked = input_poll(*state, FRAME);
    assert_true(asked.presses[COMMAND_GRAB] == 1 && asked.grab_held && asked.climb == 1);
    unplug(pad);
}

static void gamepads_come_and_go(void **state)
{
    assert_false(input_has_gamepad(*state));
    SDL_Joystick *first = plug_in(*state);
    SDL_Joystick *second = plug_in(*state);
    tilt(first, SDL_CONTROLLER_AXIS_LEFTX, 1);
    tilt(second, SDL_CONTROLLER_AXIS_RIGHTX, -1);
    assert_near(input_poll(*state, FRAME).move[0], 1, 1e-4);

    unplug(first);
    controls asked = input_poll(*state, FRAME);
    assert_near(asked.move[0], 0, 0);
    assert_near(asked.look[0], -1, 1e-4);
    assert_true(input_has_gamepad(*state));

    unplug(second);
    assert_near(input_poll(*state, FRAME).look[0], 0, 0);
    assert_false(input_has_gamepad(*state));
}

#define with_sdl(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {with_sdl(keys_move_by_their_place_and_no_faster_diagonally),
                                       with_sdl(a_tap_within_one_frame_counts_once),
                                       with_sdl(the_mouse_turns_when_dragged_or_locked),
                                       with_sdl(a_drag_within_one_frame_is_seen_at_both_its_ends),
                                       with_sdl(shortcuts_and_typing_move_nothing),
                                       with_sdl(a_stick_has_a_round_dead_zone_and_a_full_range),
                                       with_sdl(buttons_give_commands),
                                       with_sdl(gamepads_come_and_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
