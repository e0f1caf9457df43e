/* A folder of a test's own, and the files in it. */
#ifndef PLUMB_TESTS_FOLDER_H
#define PLUMB_TESTS_FOLDER_H

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/test.h"

typedef struct file_path {
    char text[512];
} file_path;

typedef struct file_text {
    char text[1 << 16];
} file_text;

static inline file_path path_in(const file_path *folder, const char *name)
{
    file_path path;
    assert_true(snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name) <
                (int)sizeof path.text);
    return path;
}

static inline file_path folder_make(void)
{
    file_path parent;
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(parent.text, sizeof parent.text, "%s", temporary ? temporary : "/tmp");
    file_path folder = path_in(&parent, "plumb-XXXXXX");
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

/* Returns how many files there were. */
static inline int folder_remove(const file_path *folder)
{
    int count = 0;
    DIR *listing = opendir(folder->text);
    assert_non_null(listing);
    for (const struct dirent *entry; listing && (entry = readdir(listing)) != NULL;) {
        count += unlink(path_in(folder, entry->d_name).text) == 0;
    }
    assert_true(listing && closedir(listing) == 0);
    assert_int_equal(rmdir(folder->text), 0);
    return count;
}

static inline void file_write(const file_path *path, const char *text)
{
    FILE *file = fopen(path->text, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static inline file_text file_read(const file_path *path)
{
    file_text content = {""};
    FILE *file = fopen(path->text, "rb");
    assert_true(file && fread(content.text, 1, sizeof content.text, file) < sizeof content.text &&
                fclose(file) == 0);
    return content;
}

#endif
