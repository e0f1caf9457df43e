/* The words for the API's constants. */
#include "plumb/event.h"

const char *plumb_version(void) { return PLUMB_VERSION; }

const char *plumb_status_message(plumb_status status)
{
    switch (status) {
    case PLUMB_OK:
        return "no error";
    case PLUMB_ERROR_NULL:
        return "a required pointer is null";
    case PLUMB_ERROR_SIZE:
        return "a struct's size field is not set, or is from a newer version";
    case PLUMB_ERROR_VALUE:
        return "a value is out of range, or not finite";
    case PLUMB_ERROR_STALE_ID:
        return "an id is null, or its object is gone";
    case PLUMB_ERROR_OUT_OF_MEMORY:
        return "out of memory";
    case PLUMB_ERROR_ORDER:
        return "the call is not allowed at this point of a step";
    case PLUMB_ERROR_NO_HOST:
        return "the world has no host";
    case PLUMB_ERROR_LIMIT:
        return "there is no room for another object of this kind";
    case PLUMB_ERROR_SYSTEM:
        return "the operating system, the CPU or the host refused";
    case PLUMB_ERROR_STATE:
        return "a saved state is damaged, or does not belong here";
    default:
        return "unknown status";
    }
}

const char *plumb_event_name(uint32_t type)
{
    switch (type) {
    case PLUMB_EVENT_JUMPED:
        return "jumped";
    case PLUMB_EVENT_LANDED:
        return "landed";
    case PLUMB_EVENT_ROPE_SLEPT:
        return "slept";
    case PLUMB_EVENT_ROPE_WOKE:
        return "woke";
    case PLUMB_EVENT_CONTACT:
        return "contact";
    case PLUMB_EVENT_BROKE:
        return "broke";
    case PLUMB_EVENT_GRABBED:
        return "grabbed";
    case PLUMB_EVENT_RELEASED:
        return "released";
    case PLUMB_EVENT_SLIPPED:
        return "slipped";
    case PLUMB_EVENT_SPOOLED:
        return "spooled";
    case PLUMB_EVENT_BEND_ADDED:
        return "bend_added";
    case PLUMB_EVENT_BEND_REMOVED:
        return "bend_removed";
    case PLUMB_EVENT_TAUT:
        return "taut";
    case PLUMB_EVENT_SLACKENED:
        return "slackened";
    case PLUMB_EVENT_TIED:
        return "tied";
    case PLUMB_EVENT_UNTIED:
        return "untied";
    case PLUMB_EVENT_SPOOLED_AND_TIED:
        return "spooled_and_tied";
    default:
        return "unknown";
    }
}
