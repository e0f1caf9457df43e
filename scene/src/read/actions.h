/* Reading the timeline. */
#ifndef SC_READ_ACTIONS_H
#define SC_READ_ACTIONS_H

#include "read/keys.h"

/* Call it when all items have been read. */
plumb_status sc_read_actions(sc_reader *reader, const sc_node *timeline);

/* One that is to happen at once, and so has no time. It adds nothing to the scene's lists. */
plumb_status sc_read_lone_action(sc_reader *reader, const sc_node *source, sc_action *out_action);

#endif
