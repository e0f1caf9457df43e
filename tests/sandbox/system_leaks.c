/* Linked into the programs that draw, under AddressSanitizer, so that only real leaks show. */
#include <dlfcn.h>

#define INTERPOSED __attribute__((visibility("default")))

/* Mesa's driver keeps a few tables for good. Once it is unloaded they look lost, so it stays. */
INTERPOSED int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose the name. */
INTERPOSED const char *__lsan_default_suppressions(void);

/* SDL opens the session bus, which does not free all that it takes. */
const char *__lsan_default_suppressions(void) { return "leak:libdbus-1.so"; }
/* NOLINTEND(bugprone-reserved-identifier) */
