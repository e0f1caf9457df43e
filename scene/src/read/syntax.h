/* Smoothing the way for libyaml, and explaining its complaints. */
#ifndef SC_READ_SYNTAX_H
#define SC_READ_SYNTAX_H

#include <yaml.h>

#include "read/file.h"

static inline sc_mark sc_mark_from(yaml_mark_t mark)
{
    return (sc_mark){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* Rewrites the harmless things that libyaml would refuse: tabs and no-break spaces that nobody can
 * see, other kinds of comment, and JSON's surrogate pairs. Lines keep their numbers. */
void sc_tidy_yaml(sc_text *text);

/* For a parser that has failed on this text. Never returns PLUMB_OK. */
plumb_status sc_explain_syntax(const yaml_parser_t *parser, const sc_text *text,
                               plumb_scene_error *error);

#endif
