#ifndef PLUMB_TESTS_ENGINE_SUBJECT_H
#define PLUMB_TESTS_ENGINE_SUBJECT_H

#include "conformance/rig.h"

/* One of plumb/engine.h's engines. A rig's world is then a plumb_engine. */
host_subject engine_subject(const char *name);

int run_engine_error_tests(void *subject);

#endif
