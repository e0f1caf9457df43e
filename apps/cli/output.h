/* A file that is written whole or not at all. Two can be open at a time. */
#ifndef PLUMB_CLI_OUTPUT_H
#define PLUMB_CLI_OUTPUT_H

#include "cli.h"

typedef struct output {
    FILE *file;
    const char *path;
    char *destination; /* what the draft will replace; null when there is no draft */
    char *draft;
} output;

/* Writes to a draft beside the file. A pipe, a device, "-" and a `live` file get no draft. */
exit_code output_open(output *out, const char *path, bool live);

/* Complains if a write has failed. */
exit_code output_check(const output *out);

/* Puts the draft in place if `outcome` is EXIT_DONE, or else deletes it. Returns the outcome, or
 * its own failure. */
exit_code output_close(output *out, exit_code outcome);

/* Where to print, so as not to write into the file. */
static inline FILE *output_beside(const output *out)
{
    return out->file == stdout ? stderr : stdout;
}

/* Refuses a path that is also the scene, or the state to resume. */
exit_code output_spare(const char *path, const arguments *given);
/* Whether it exists yet or not. */
bool output_is_one_file(const char *path, const char *other);
/* Refuses two paths to one file. `other` may be null. */
exit_code output_keep_apart(const char *path, const char *other, const char *what_other_is);

/* In any letter case. */
bool output_ends_in(const char *path, const char *extension);

#endif
