#include "program.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

extern char **environ;

pid_t start(const char *words, const char *errors)
{
    char line[1024];
    (void)snprintf(line, sizeof line, "exec >out.txt 2>%s; exec \"$0\" %s", errors, words);
    char *const call[] = {"sh", "-c", line, PLUMB, NULL};
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, call[0], NULL, NULL, call, environ), 0);
    return child;
}

int finish(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

void expect_in_file(const char *path, const char *part)
{
    char *text = read_text(path);
    assert_contains(text, part);
    free(text);
}

void expect(const char *words, int code, const char *part)
{
    int got = finish(start(words, "err.txt"));
    expect_in_file(got == 0 ? "out.txt" : "err.txt", part);
    assert_int_equal(got, code);
}

size_t read_trace(const char *path, sc_arena *arena, sc_node *lines, size_t capacity)
{
    char *text = read_text(path);
    size_t count = 0;
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        plumb_scene_error error;
        assert_true(count < capacity && line[0] == '{');
        assert_ok(sc_parse_tree(&(sc_text){line, strlen(line)}, arena, &lines[count++], &error));
    }
    free(text);
    return count;
}

const sc_node *find(const sc_node *node, const char *keys)
{
    char path[128];
    (void)snprintf(path, sizeof path, "%s", keys);
    for (char *key = strtok(path, "/"); key; key = strtok(NULL, "/")) {
        node = sc_value_of(node, key);
        assert_non_null(node);
    }
    return node;
}

double number_at(const sc_node *node, const char *keys)
{
    return strtod(find(node, keys)->text, NULL);
}

plumb_vec3 vector_of(const sc_node *list)
{
    assert_int_equal(list->count, 3);
    return v3(strtof(list->children[0].text, NULL), strtof(list->children[1].text, NULL),
              strtof(list->children[2].text, NULL));
}
