/* Any bytes are a scene that runs, or are refused with a place in the file. */
#include <string.h>

#include "fuzz.h"

static int is_in_number(uint8_t letter) { return letter && strchr("0123456789.-", letter); }

/* Most changes of bytes only break the syntax, so every other one swaps a number for an awkward
 * one. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const numbers[] = {"0",    "1",     "2",       "-1",   "0.001", "1e-4",
                                          "1e-9", "1e-40", "0.99999", "90",   "180",   "1000",
                                          "1e5",  "1e9",   "-1e9",    "3e38", ".inf"};
    size_t start = size > 0 ? seed / 64 % size : 0;
    while (start < size && !(start > 0 && data[start - 1] == ' ' && is_in_number(data[start]))) {
        start++;
    }
    size_t end = start;
    while (end < size && is_in_number(data[end])) {
        end++;
    }
    const char *number = numbers[seed / 2 % (sizeof numbers / sizeof numbers[0])];
    size_t length = strlen(number);
    if (seed % 2 || start == end || size - (end - start) + length > room) {
        return LLVMFuzzerMutate(data, size, room);
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)number[i];
    }
    return size - (end - start) + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    plumb_scene_options options = {.host = plumb_engine_name(size % 2), .threads = 1};
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load_text(FIXTURES "fuzzed.yaml", size ? (const void *)data : "", size,
                              &options, &scene, &error) == PLUMB_OK) {
        exercise(scene);
    } else {
        REQUIRE(!scene && error.bad_input && error.line >= 1 && error.column >= 1, error.message);
    }
    plumb_scene_destroy(scene);
    return 0;
}
