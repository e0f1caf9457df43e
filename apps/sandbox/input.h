/* Maps the keyboard, the mouse and gamepads to what the player asks for. */
#ifndef SANDBOX_INPUT_H
#define SANDBOX_INPUT_H

#include <SDL.h>
#include <stdbool.h>

#define INPUT_MAX_GAMEPADS 8

typedef enum command {
    COMMAND_JUMP,
    COMMAND_GRAB,
    COMMAND_CUT,
    COMMAND_FLIP_GRAVITY,
    COMMAND_PAUSE,
    COMMAND_STEP,
    COMMAND_RESET,
    COMMAND_DEBUG_VIEW,
    COMMAND_HELP,
    COMMAND_LOCK_MOUSE,
    COMMAND_BACK,
    COMMAND_QUIT,
    COMMAND_EDITOR,
    COMMAND_OPEN,
    COMMAND_SAVE,
    COMMAND_SAVE_AS,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_DELETE,
    COMMAND_FOCUS,
    COMMAND_CAMERA,
    COMMAND_COUNT
} command;

/* One frame's worth. */
typedef struct controls {
    float move[2];  /* right and forward, no longer than 1 */
    float climb;    /* from -1, down, to 1 */
    float look[2];  /* a stick: right and down, each from -1 to 1 */
    float turn[2];  /* the mouse, locked or with its right button: radians right and down */
    float drag[2];  /* the same with its left button, which may be holding something instead */
    float slide[2]; /* with its middle button: pixels right and down */
    float zoom;     /* notches of the wheel, inward */
    float pointer[2];
    bool has_pointer;
    bool clicked, button_held; /* the left one */
    bool jump_held, grab_held, shift_held, control_held;
    uint32_t presses[COMMAND_COUNT]; /* counted, so that none is lost in a long frame */
    const char *dropped_file;        /* onto the window; it lasts until the next poll */
} controls;

/* All zeros at first. */
typedef struct input {
    bool mouse_locked; /* the mouse turns the view with no button held */
    bool is_typing;    /* keys are text, and command nothing */
    bool keeps_order;  /* a poll ends at each command, so that they are obeyed in their order */
    void (*listener)(const SDL_Event *event); /* sees each event too; may be null */

    bool is_resting; /* for a frame, in which a menu that was just opened finds its size */
    bool keys[SDL_NUM_SCANCODES];
    float pointer[2];
    bool has_pointer, button_held;
    char *dropped_file;
    SDL_GameController *gamepads[INPUT_MAX_GAMEPADS];
} input;

/* Takes SDL's events, but stops at a click, so that it is seen where it was made however long the
 * frame. `seconds` is the frame's length. */
controls input_poll(input *devices, float seconds);
bool input_has_gamepad(const input *devices);
void input_close(input *devices);

#endif
