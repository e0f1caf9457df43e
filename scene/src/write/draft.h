/* A document's text on its way through an edit. Changes are gathered, and then made together; the
 * text is then read again and compared with what was meant. So a form of YAML that the layout
 * misjudges is refused, and never spoils a file. */
#ifndef SC_WRITE_DRAFT_H
#define SC_WRITE_DRAFT_H

#include "write/document.h"
#include "write/layout.h"

/* What a change should do to the spans: a run of them gives way to another. */
typedef struct sc_swap {
    const sc_span *old, *fresh;
    uint32_t old_count, fresh_count;
    int depth;           /* where the fresh ones belong */
    const sc_span *near; /* all that the change looks at; a complaint points here */
    sc_outline owner;    /* of the fresh ones; may be all zeros */
} sc_swap;

typedef struct sc_draft {
    plumb_document *document;
    const sc_outline *now; /* the document's, until the first changes are made; and then `own` */
    sc_outline own;
    sc_layout page;  /* plan each change here, and then expect it */
    sc_buffer swaps; /* an array of sc_swap, in the text's order */
    plumb_scene_error *error;
} sc_draft;

void sc_draft_start(sc_draft *draft, plumb_document *document, plumb_scene_error *error);

/* Whether a change within this span can be made together with those that are waiting. */
bool sc_draft_has_room(const sc_draft *draft, const sc_span *span);

/* Takes the swap's owner over, whether or not it succeeds. */
plumb_status sc_draft_expect(sc_draft *draft, sc_swap meant);

/* Makes the changes that are waiting. All spans are then new. */
plumb_status sc_draft_flush(sc_draft *draft);

/* Frees the draft. If the outcome so far is good, its text first becomes the document's. */
plumb_status sc_draft_finish(sc_draft *draft, plumb_status outcome);

/* Where a span is, for an error; or nowhere, once the text is no longer the document's. */
sc_mark sc_draft_mark(const sc_draft *draft, const sc_span *span);

#endif
