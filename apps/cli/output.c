#include "output.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text/spelling.h"

/* The program's only global: a signal handler can reach nothing else. */
static char drafts[2][PATH_MAX + 32];

static void delete_drafts_and_die(int number)
{
    (void)unlink(drafts[0]);
    (void)unlink(drafts[1]);
    (void)raise(number);
}

static void delete_drafts_on_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    struct sigaction action = {.sa_handler = delete_drafts_and_die, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            (void)sigaction(numbers[i], &action, NULL);
        }
    }
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_stream(const struct stat *facts, FILE *stream)
{
    struct stat own;
    return fstat(fileno(stream), &own) == 0 && is_same_file(facts, &own);
}

/* `existing` is null for a new file. A link is followed, so that it stays a link. */
static FILE *open_draft(output *out, const struct stat *existing)
{
    if (existing && access(out->path, W_OK) != 0) {
        return NULL;
    }
    out->destination = existing ? realpath(out->path, NULL) : strdup(out->path);
    if (!out->destination) {
        return NULL;
    }
    const char *slash = strrchr(out->destination, '/');
    int folder = slash ? (int)(slash + 1 - out->destination) : 0;
    out->draft = drafts[drafts[0][0] != '\0'];
    (void)snprintf(out->draft, sizeof drafts[0], "%.*s.plumb-XXXXXX", folder, out->destination);
    delete_drafts_on_signals();
    int descriptor = mkstemp(out->draft);
    if (descriptor < 0) {
        return NULL;
    }
    mode_t mask = umask(0);
    (void)umask(mask);
    (void)fchmod(descriptor, existing ? existing->st_mode & 0777 : 0666 & ~mask);
    FILE *file = fdopen(descriptor, "w");
    if (!file) {
        (void)close(descriptor);
        (void)unlink(out->draft);
    }
    return file;
}

static exit_code complain(const output *out)
{
    /* A path that cannot be a file is the user's slip; a full disk is not. */
    bool is_slip = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
    return cli_complain(is_slip ? EXIT_BAD_INPUT : EXIT_FAILED, "cannot write '%s': %s", out->path,
                        strerror(errno));
}

static void forget(output *out)
{
    if (out->draft) {
        out->draft[0] = '\0';
    }
    free(out->destination);
    *out = (output){0};
}

exit_code output_open(output *out, const char *path, bool live)
{
    *out = (output){.path = path};
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    if (strcmp(path, "-") == 0 ||
        (exists && is_stream(&facts, stdout) && !S_ISCHR(facts.st_mode)) ||
        strcmp(path, "/dev/stdout") == 0) {
        out->file = stdout;
    } else if (exists && is_stream(&facts, stderr) && !S_ISCHR(facts.st_mode)) {
        out->file = stderr;
    } else if (live || (exists && !S_ISREG(facts.st_mode))) {
        out->file = fopen(path, "w");
    } else {
        out->file = open_draft(out, exists ? &facts : NULL);
    }
    if (out->file) {
        return EXIT_DONE;
    }
    exit_code code = complain(out);
    forget(out);
    return code;
}

exit_code output_check(const output *out) { return ferror(out->file) ? complain(out) : EXIT_DONE; }

exit_code output_close(output *out, exit_code outcome)
{
    bool failed = fflush(out->file) != 0 || ferror(out->file);
    if (out->file != stdout && out->file != stderr) {
        failed |= fclose(out->file) != 0;
    }
    if (outcome == EXIT_DONE &&
        (failed || (out->destination && rename(out->draft, out->destination) != 0))) {
        outcome = complain(out);
    }
    if (outcome != EXIT_DONE && out->destination) {
        (void)unlink(out->draft);
    }
    forget(out);
    return outcome;
}

/* Gives the facts of a path's folder, and the name in it; or null. */
static const char *split(const char *path, struct stat *out_folder)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return stat(folder, out_folder) == 0 ? name : NULL;
}

bool output_is_one_file(const char *path, const char *other)
{
    struct stat facts[2];
    if (stat(path, &facts[0]) == 0 && stat(other, &facts[1]) == 0) {
        return S_ISREG(facts[0].st_mode) && is_same_file(&facts[0], &facts[1]);
    }
    const char *names[] = {split(path, &facts[0]), split(other, &facts[1])};
    return names[0] && names[1] && strcmp(names[0], names[1]) == 0 &&
           is_same_file(&facts[0], &facts[1]);
}

exit_code output_keep_apart(const char *path, const char *other, const char *what_other_is)
{
    if (other && output_is_one_file(path, other)) {
        return cli_complain(EXIT_BAD_INPUT, "'%s' is %s; write to another file", path,
                            what_other_is);
    }
    return EXIT_DONE;
}

exit_code output_spare(const char *path, const arguments *given)
{
    TRY(output_keep_apart(path, given->scene, "the scene itself"));
    return output_keep_apart(path, given->resume, "the state to resume");
}

bool output_ends_in(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && sc_same_word(dot, extension);
}
