#include "sandbox/input.h"

#include "base/scalar.h"

#define RADIANS_A_PIXEL 0.005f
#define DEAD_ZONE 0.18f
#define TRIGGER_NOTCHES_A_SECOND 8.0f

enum { PLAIN, CONTROL, CONTROL_SHIFT };

/* Commands go by a key's letter, but what moves the character by its place, to suit any layout. */
static const struct {
    command meaning;
    SDL_Keycode key;
    int modifiers;
} key_bindings[] = {{COMMAND_JUMP, SDLK_SPACE, PLAIN},        {COMMAND_CUT, SDLK_x, PLAIN},
                    {COMMAND_FLIP_GRAVITY, SDLK_g, PLAIN},    {COMMAND_PAUSE, SDLK_p, PLAIN},
                    {COMMAND_STEP, SDLK_PERIOD, PLAIN},       {COMMAND_RESET, SDLK_r, PLAIN},
                    {COMMAND_DEBUG_VIEW, SDLK_v, PLAIN},      {COMMAND_HELP, SDLK_h, PLAIN},
                    {COMMAND_LOCK_MOUSE, SDLK_m, PLAIN},      {COMMAND_BACK, SDLK_ESCAPE, PLAIN},
                    {COMMAND_QUIT, SDLK_q, CONTROL},          {COMMAND_EDITOR, SDLK_TAB, PLAIN},
                    {COMMAND_OPEN, SDLK_o, CONTROL},          {COMMAND_SAVE, SDLK_s, CONTROL},
                    {COMMAND_SAVE_AS, SDLK_s, CONTROL_SHIFT}, {COMMAND_UNDO, SDLK_z, CONTROL},
                    {COMMAND_REDO, SDLK_y, CONTROL},          {COMMAND_REDO, SDLK_z, CONTROL_SHIFT},
                    {COMMAND_DELETE, SDLK_DELETE, PLAIN},     {COMMAND_FOCUS, SDLK_f, PLAIN},
                    {COMMAND_CAMERA, SDLK_c, PLAIN}};

static const struct {
    command meaning;
    SDL_GameControllerButton button;
} button_bindings[] = {
    {COMMAND_JUMP, SDL_CONTROLLER_BUTTON_A},         {COMMAND_GRAB, SDL_CONTROLLER_BUTTON_B},
    {COMMAND_FLIP_GRAVITY, SDL_CONTROLLER_BUTTON_Y}, {COMMAND_DEBUG_VIEW, SDL_CONTROLLER_BUTTON_X},
    {COMMAND_PAUSE, SDL_CONTROLLER_BUTTON_START},    {COMMAND_RESET, SDL_CONTROLLER_BUTTON_BACK}};

static void close_gamepads(input *devices)
{
    for (int i = 0; i < INPUT_MAX_GAMEPADS; i++) {
        if (devices->gamepads[i]) {
            SDL_GameControllerClose(devices->gamepads[i]);
            devices->gamepads[i] = NULL;
        }
    }
}

/* Drops the gamepads that were unplugged, and opens those that are new. */
static void find_gamepads(input *devices)
{
    input old = *devices;
    int count = 0;
    SDL_zeroa(devices->gamepads);
    for (int device = 0; device < SDL_NumJoysticks() && count < INPUT_MAX_GAMEPADS; device++) {
        if (SDL_IsGameController(device)) {
            devices->gamepads[count++] = SDL_GameControllerOpen(device);
        }
    }
    /* SDL counts how often each is opened, so those that remain stay open. */
    close_gamepads(&old);
}

/* These return whether the frame should see this event before any more are taken. */

static bool take_key(input *devices, const SDL_KeyboardEvent *event, controls *out)
{
    const SDL_Keysym *key = &event->keysym;
    bool has_control = key->mod & (KMOD_CTRL | KMOD_GUI);
    bool is_press = event->state == SDL_PRESSED && !event->repeat;
    if (is_press || event->state != SDL_PRESSED) {
        bool is_modifier = key->scancode >= SDL_SCANCODE_LCTRL;
        devices->keys[key->scancode] =
            is_press && (is_modifier || (!devices->is_typing && !has_control));
    }
    if (devices->is_typing) {
        /* The panels learn of keys other than letters only from how a frame finds them. */
        return !event->repeat && (has_control || key->sym < ' ' || key->sym > '~');
    }
    /* Alt and Tab is the desktop's. */
    if (key->mod & KMOD_ALT || event->state != SDL_PRESSED) {
        return false;
    }
    out->presses[COMMAND_GRAB] += is_press && !has_control && key->scancode == SDL_SCANCODE_E;
    int modifiers = !has_control ? PLAIN : key->mod & KMOD_SHIFT ? CONTROL_SHIFT : CONTROL;
    for (size_t i = 0; i < SDL_arraysize(key_bindings); i++) {
        command meaning = key_bindings[i].meaning;
        if (key_bindings[i].key == key->sym && key_bindings[i].modifiers == modifiers &&
            (is_press || meaning == COMMAND_STEP)) {
            out->presses[meaning]++;
            return devices->keeps_order || meaning == COMMAND_EDITOR;
        }
    }
    return false;
}

static void place_pointer(input *devices, int x, int y)
{
    devices->has_pointer = true;
    devices->pointer[0] = (float)x;
    devices->pointer[1] = (float)y;
}

static void take_motion(input *devices, const SDL_MouseMotionEvent *event, controls *out)
{
    place_pointer(devices, event->x, event->y);
    const float moved[2] = {(float)event->xrel, (float)event->yrel};
    for (int axis = 0; axis < 2; axis++) {
        if (devices->mouse_locked || event->state & SDL_BUTTON_RMASK) {
            out->turn[axis] += RADIANS_A_PIXEL * moved[axis];
        } else if (event->state & SDL_BUTTON_LMASK) {
            out->drag[axis] += RADIANS_A_PIXEL * moved[axis];
        } else if (event->state & SDL_BUTTON_MMASK) {
            out->slide[axis] += moved[axis];
        }
    }
}

static bool take_event(input *devices, const SDL_Event *event, controls *out)
{
    switch (event->type) {
    case SDL_QUIT:
        out->presses[COMMAND_QUIT]++;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return take_key(devices, &event->key, out);
    case SDL_MOUSEMOTION:
        take_motion(devices, &event->motion, out);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button != SDL_BUTTON_LEFT) {
            break;
        }
        place_pointer(devices, event->button.x, event->button.y);
        devices->button_held = out->clicked = event->button.state == SDL_PRESSED;
        return true;
    case SDL_MOUSEWHEEL:
        out->zoom += (float)event->wheel.y;
        break;
    case SDL_WINDOWEVENT:
        devices->has_pointer &=
            event->window.event != SDL_WINDOWEVENT_LEAVE || devices->button_held;
        break;
    case SDL_DROPFILE:
        out->dropped_file = devices->dropped_file = event->drop.file;
        return true;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        for (size_t i = 0; i < SDL_arraysize(button_bindings); i++) {
            out->presses[button_bindings[i].meaning] +=
                event->cbutton.button == button_bindings[i].button;
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        find_gamepads(devices);
        break;
    default:
        break;
    }
    return false;
}

static float key_axis(const input *devices, SDL_Scancode less, SDL_Scancode more)
{
    return (float)(devices->keys[more] - devices->keys[less]);
}

static float pad_axis(SDL_GameController *gamepad, SDL_GameControllerAxis axis)
{
    return (float)SDL_GameControllerGetAxis(gamepad, axis) / SDL_JOYSTICK_AXIS_MAX;
}

/* A round dead zone keeps the stick's direction, and its range still starts from zero. */
static void add_stick(float *sum, float x, float y)
{
    float length = hypotf(x, y);
    if (length > DEAD_ZONE) {
        float scale = pl_min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length;
        sum[0] += x * scale;
        sum[1] += y * scale;
    }
}

static void add_gamepad(SDL_GameController *gamepad, float seconds, controls *out)
{
    add_stick(out->move, pad_axis(gamepad, SDL_CONTROLLER_AXIS_LEFTX),
              -pad_axis(gamepad, SDL_CONTROLLER_AXIS_LEFTY));
    add_stick(out->look, pad_axis(gamepad, SDL_CONTROLLER_AXIS_RIGHTX),
              pad_axis(gamepad, SDL_CONTROLLER_AXIS_RIGHTY));
    float pull = pad_axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                 pad_axis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    out->zoom += fabsf(pull) > DEAD_ZONE ? TRIGGER_NOTCHES_A_SECOND * seconds * pull : 0;
    out->jump_held |= SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_A) != 0;
    out->grab_held |= SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_B) != 0;
    out->climb +=
        (float)(SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) -
                SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
}

static void take_events(input *devices, controls *out)
{
    SDL_free(devices->dropped_file);
    devices->dropped_file = NULL;
    /* Not SDL_PollEvent: after an early stop, it would end the next poll where this one began. */
    SDL_PumpEvents();
    if (devices->is_resting) {
        devices->is_resting = false;
        return;
    }
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        /* The panels would miss the part of a drag that came in the same frame as its end. */
        if (event.type == SDL_MOUSEBUTTONUP && (out->drag[0] != 0 || out->drag[1] != 0)) {
            return;
        }
        (void)SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        if (devices->listener) {
            devices->listener(&event);
        }
        if (take_event(devices, &event, out)) {
            devices->is_resting = devices->keeps_order && !out->clicked;
            return;
        }
    }
}

controls input_poll(input *devices, float seconds)
{
    controls asked = {0};
    take_events(devices, &asked);
    asked.pointer[0] = devices->pointer[0];
    asked.pointer[1] = devices->pointer[1];
    asked.has_pointer = devices->has_pointer;
    asked.button_held = devices->button_held;
    asked.shift_held = devices->keys[SDL_SCANCODE_LSHIFT] || devices->keys[SDL_SCANCODE_RSHIFT];
    asked.control_held = devices->keys[SDL_SCANCODE_LCTRL] || devices->keys[SDL_SCANCODE_RCTRL];
    asked.grab_held = devices->keys[SDL_SCANCODE_E];
    asked.climb = key_axis(devices, SDL_SCANCODE_Z, SDL_SCANCODE_Q);
    asked.move[0] = key_axis(devices, SDL_SCANCODE_A, SDL_SCANCODE_D);
    asked.move[1] = key_axis(devices, SDL_SCANCODE_S, SDL_SCANCODE_W);
    asked.look[0] = key_axis(devices, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
    asked.look[1] = key_axis(devices, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN);
    asked.jump_held = devices->keys[SDL_SCANCODE_SPACE];
    for (int i = 0; i < INPUT_MAX_GAMEPADS; i++) {
        if (devices->gamepads[i]) {
            add_gamepad(devices->gamepads[i], seconds, &asked);
        }
    }

    float excess = pl_max(hypotf(asked.move[0], asked.move[1]), 1);
    for (int axis = 0; axis < 2; axis++) {
        asked.move[axis] /= excess;
        asked.look[axis] = pl_clamp(asked.look[axis], -1, 1);
    }
    asked.climb = pl_clamp(asked.climb, -1, 1);
    return asked;
}

bool input_has_gamepad(const input *devices) { return devices->gamepads[0] != NULL; }

void input_close(input *devices)
{
    close_gamepads(devices);
    SDL_free(devices->dropped_file);
    devices->dropped_file = NULL;
}
