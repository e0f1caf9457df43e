/* The real program, run in the scratch folder, and the traces that it writes. */
#ifndef PLUMB_TESTS_SCENE_PROGRAM_H
#define PLUMB_TESTS_SCENE_PROGRAM_H

#include <sys/types.h>

#include "read/tree.h"
#include "support.h"

/* Starts "plumb WORDS" in a shell, with its output going to out.txt and its errors to a file. */
pid_t start(const char *words, const char *errors);
/* Its exit code, or minus the signal that ended it. */
int finish(pid_t child);

void expect_in_file(const char *path, const char *part);
/* A success must say this on standard output, and a failure on standard error. */
void expect(const char *words, int code, const char *part);

/* JSON is YAML, so the scene reader's own parser can read a trace. Returns how many lines. */
size_t read_trace(const char *path, sc_arena *arena, sc_node *lines, size_t capacity);
/* Follows keys that have slashes between them. */
const sc_node *find(const sc_node *node, const char *keys);
double number_at(const sc_node *node, const char *keys);
plumb_vec3 vector_of(const sc_node *list);

#endif
