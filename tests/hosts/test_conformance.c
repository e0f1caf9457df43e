#include "engine_subject.h"

int main(void)
{
    int failures = 0;
    if (!plumb_engine_name(ENGINES_BUILT - 1)) {
        print_error("an engine was built, but did not load\n");
        failures++;
    }
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        host_subject subject = engine_subject(plumb_engine_name(i));
        failures += run_conformance(&subject);
    }
    return failures;
}
