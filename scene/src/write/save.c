/* A document and its file. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "write/document.h"

enum { DRAFT_NAMES = 100 };

static bool is_as_saved(const plumb_document *document, const sc_text *text)
{
    return text->size == document->saved.size &&
           memcmp(text->bytes, document->saved.bytes, text->size) == 0;
}

uint32_t plumb_document_is_modified(const plumb_document *document)
{
    return document && !is_as_saved(document, &document->outline.source.raw);
}

uint32_t plumb_document_file_changed(const plumb_document *document)
{
    struct stat facts;
    if (!document || stat(document->path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return 0;
    }
    sc_text text;
    bool changed = sc_read_file(document->path, SC_LARGEST_DOCUMENT, &text) != 0 ||
                   !is_as_saved(document, &text);
    free(text.bytes);
    return changed;
}

/* Not mkstemp, whose file ignores the umask. Returns a descriptor, or -1. */
static int open_draft(const char *destination, sc_buffer *out_path)
{
    const char *slash = strrchr(destination, '/');
    int descriptor = -1;
    errno = EEXIST;
    for (int i = 0; descriptor < 0 && errno == EEXIST && i < DRAFT_NAMES; i++) {
        char name[48];
        (void)snprintf(name, sizeof name, ".plumb-%ld-%d", (long)getpid(), i);
        out_path->size = 0;
        sc_append(out_path, destination, slash ? (size_t)(slash + 1 - destination) : 0);
        sc_append_text(out_path, name);
        errno = ENOMEM;
        if (!out_path->failed) {
            descriptor = open(out_path->bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        }
    }
    return descriptor;
}

/* These two return 0, or an errno. `existing` is null for a new file. */
static int fill_draft(int descriptor, const sc_text *text, const struct stat *existing)
{
    if (existing) {
        /* Only root can give a file away, and some file systems have no modes at all. */
        (void)!fchown(descriptor, existing->st_uid, existing->st_gid);
        (void)fchmod(descriptor, existing->st_mode & 0777);
    }
    for (size_t done = 0; done < text->size;) {
        ssize_t written = write(descriptor, text->bytes + done, text->size - done);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

static int replace_file(const char *path, const sc_text *text, const struct stat *existing)
{
    if (existing && access(path, W_OK) != 0) {
        return errno;
    }
    char *destination = existing ? realpath(path, NULL) : strdup(path);
    if (!destination) {
        return errno;
    }
    sc_buffer draft = {0};
    int descriptor = open_draft(destination, &draft);
    int failure = descriptor < 0 ? errno : fill_draft(descriptor, text, existing);
    if (descriptor >= 0) {
        failure = close(descriptor) != 0 && !failure ? errno : failure;
        failure = !failure && rename(draft.bytes, destination) != 0 ? errno : failure;
        if (failure) {
            (void)unlink(draft.bytes);
        }
    }
    free(draft.bytes);
    free(destination);
    return failure;
}

static plumb_status guard_existing(const plumb_document *document, const struct stat *existing,
                                   plumb_scene_error *error)
{
    struct stat own;
    if (stat(document->path, &own) != 0 || own.st_dev != existing->st_dev ||
        own.st_ino != existing->st_ino) {
        return SC_FAIL(error, PLUMB_ERROR_ORDER, "this file exists; saving would replace it");
    }
    if (plumb_document_file_changed(document)) {
        return SC_FAIL(error, PLUMB_ERROR_ORDER,
                       "something else has changed this file; saving would undo that");
    }
    return PLUMB_OK;
}

plumb_status plumb_document_save(plumb_document *document, const char *path, uint32_t overwrite,
                                 plumb_scene_error *out_error)
{
    path = path ? path : plumb_document_path(document);
    plumb_scene_error spare;
    plumb_scene_error *error = sc_document_error(path, out_error, &spare);
    if (!document) {
        return SC_NULL_ARGUMENT(error);
    }
    struct stat facts;
    const struct stat *existing = stat(path, &facts) == 0 ? &facts : NULL;
    if (existing && !S_ISREG(facts.st_mode)) {
        return SC_REFUSE(error, SC_NOWHERE, "this is not an ordinary file; save to one");
    }
    if (existing && !overwrite) {
        PL_TRY(guard_existing(document, existing, error));
    }
    const sc_text *text = &document->outline.source.raw;
    char *new_path = strdup(path);
    sc_buffer saved = {0};
    sc_append(&saved, text->bytes, text->size);
    int failure = new_path && !saved.failed ? replace_file(path, text, existing) : ENOMEM;
    free(failure ? new_path : document->path);
    free(failure ? saved.bytes : document->saved.bytes);
    if (failure) {
        /* A path that cannot be a file is the user's slip; a full disk is not. */
        bool is_slip = failure == ENOENT || failure == ENOTDIR || failure == ENAMETOOLONG;
        sc_describe(error, is_slip, SC_NOWHERE, "cannot save this scene: %s", strerror(failure));
        return is_slip ? PLUMB_ERROR_VALUE : PLUMB_ERROR_SYSTEM;
    }
    document->path = new_path;
    document->saved = saved;
    return PLUMB_OK;
}
