#include "editor/catalog.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_summary(const char *folder, catalog_entry *entry)
{
    char line[PATH_MAX];
    (void)snprintf(line, sizeof line, "%s/%s", folder, entry->name);
    FILE *file = fopen(line, "r");
    if (!file) {
        return;
    }
    char *summary = entry->summary;
    while (fgets(line, sizeof line, file) && line[0] == '#') {
        size_t used = strlen(summary);
        const char *words = line + strspn(line, "# ");
        (void)snprintf(summary + used, sizeof entry->summary - used, "%.*s ",
                       (int)strcspn(words, "\r\n"), words);
    }
    (void)fclose(file);
    char *stop = strstr(summary, ". ");
    if (stop) {
        *stop = '\0';
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const catalog_entry *)a)->name, ((const catalog_entry *)b)->name);
}

buffer catalog_read(const char *folder)
{
    buffer entries = {0};
    DIR *listing = opendir(folder);
    if (!listing) {
        return entries;
    }
    for (const struct dirent *file; (file = readdir(listing)) != NULL;) {
        catalog_entry entry = {"", ""};
        size_t length = strlen(file->d_name);
        const char *extension = strrchr(file->d_name, '.');
        if (extension && strcmp(extension, ".yaml") == 0 && length < sizeof entry.name) {
            memcpy(entry.name, file->d_name, length + 1);
            read_summary(folder, &entry);
            buffer_append(&entries, &entry, sizeof entry, 1);
        }
    }
    (void)closedir(listing);
    if (entries.count > 0) {
        qsort(entries.items, entries.count, sizeof(catalog_entry), compare_names);
    }
    return entries;
}
