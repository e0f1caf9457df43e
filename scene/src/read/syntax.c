#include "read/syntax.h"

#include <stdlib.h>
#include <string.h>

#include "text/number.h"

#define NO_BREAK_SPACE "\xC2\xA0"

/* Between two words a no-break space may be meant, as part of a name or a path. */
static void replace_no_break_spaces(sc_text *text)
{
    char *to = text->bytes;
    for (const char *from = text->bytes; from < text->bytes + text->size; from++) {
        if (strncmp(from, NO_BREAK_SPACE, 2) == 0 &&
            (to == text->bytes || strchr("\n\t :,-[]{}", to[-1]) || strchr("\n\t :,#]}", from[2]) ||
             strncmp(from + 2, NO_BREAK_SPACE, 2) == 0)) {
            *to++ = ' ';
            from++;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    text->size = (size_t)(to - text->bytes);
}

/* Lines that say nothing: blank ones, comments, JSON's // comments, and the fences of a scene
 * pasted from Markdown. Tabs that indent anything else stay, and are refused: their width is a
 * guess. */
static void tidy_idle_lines(sc_text *text)
{
    for (char *line = text->bytes; line;) {
        size_t indent = strspn(line, " \t");
        if (strncmp(line + indent, "//", 2) == 0 || strncmp(line + indent, "```", 3) == 0) {
            line[indent] = '#';
        }
        if (strchr("#\n", line[indent])) {
            memset(line, ' ', indent);
        }
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
}

/* The half of a surrogate pair that an escape such as \ud83d gives; or 0. */
static unsigned long surrogate_at(const char *text, unsigned long first)
{
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0 || strspn(strncpy(digits, text + 2, 4), SC_HEX_DIGITS) != 4) {
        return 0;
    }
    unsigned long half = strtoul(digits, NULL, 16);
    return half >= first && half < first + 0x400 ? half : 0;
}

static void join_surrogates(sc_text *text)
{
    enum { ESCAPE_LENGTH = 6, JOINED_LENGTH = 10 };
    char *to = text->bytes;
    for (const char *from = text->bytes; from < text->bytes + text->size;) {
        unsigned long high = *from == '\\' ? surrogate_at(from, 0xD800) : 0;
        unsigned long low = high ? surrogate_at(from + ESCAPE_LENGTH, 0xDC00) : 0;
        if (low) {
            unsigned long code = 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
            to += snprintf(to, JOINED_LENGTH + 1, "\\U%08lX", code);
            from += 2 * ESCAPE_LENGTH;
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    text->size = (size_t)(to - text->bytes);
}

void sc_tidy_yaml(sc_text *text)
{
    replace_no_break_spaces(text);
    tidy_idle_lines(text);
    join_surrogates(text);
}

#define LINE_UP "line it up with the keys or the dashes beside it"

static const struct {
    const char *problem; /* a part of libyaml's words */
    const char *remedy;
} remedies[] = {
    {"',' or ']'", "put a comma between items, and close the list with ]"},
    {"',' or '}'", "put a comma between pairs, and close the mapping with }"},
    {"expected ':'", "write each pair as key: value, with a space after the colon"},
    {"unexpected ':'", "put a space and a value after the colon"},
    {"mapping values are not", LINE_UP ", and check that the line above has a colon and a space"},
    {"sequence entries are not", "start each dash on a line of its own"},
    {"expected key", LINE_UP},
    {"'-' indicator", LINE_UP},
    {"escape", "in double quotes write a backslash as \\\\; or use / or single quotes"},
    {"hexdecimal", "in double quotes write a backslash as \\\\; or use / or single quotes"},
    {"end of stream", "close the quotes"},
    {"node content", "remove the extra comma, or close the bracket"},
    {"<document start>", "remove what follows the scene's end, or check its brackets and indents"},
};

static const char *remedy_for(const char *problem)
{
    for (size_t i = 0; i < sizeof remedies / sizeof remedies[0]; i++) {
        if (strstr(problem, remedies[i].problem)) {
            return remedies[i].remedy;
        }
    }
    return "put text with odd characters in quotes, and start comments with #";
}

static bool is_indented_by_tab(const sc_text *text, uint32_t line)
{
    const char *start = text->bytes;
    for (; start && line > 1; line--) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    return start && start[strspn(start, " -")] == '\t';
}

plumb_status sc_explain_syntax(const yaml_parser_t *parser, const sc_text *text,
                               plumb_scene_error *error)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        return SC_NO_MEMORY(error);
    }
    if (parser->error == YAML_READER_ERROR) {
        return SC_REFUSE(error, sc_mark_of_offset(text, parser->problem_offset),
                         "this is not text (%s); a scene is a YAML or JSON file", parser->problem);
    }
    sc_mark at = sc_mark_from(parser->problem_mark);
    sc_mark start = sc_mark_from(parser->context_mark);
    if (parser->flow_level == 0 && parser->error == YAML_SCANNER_ERROR &&
        is_indented_by_tab(text, at.line)) {
        return SC_REFUSE(error, at, "this line is indented with a tab; YAML needs spaces");
    }
    const char *remedy = remedy_for(parser->problem);
    if (!parser->context) {
        return SC_REFUSE(error, at, "%s; %s", parser->problem, remedy);
    }
    /* A missing colon or quote is noticed only later on, but is best shown where it began. */
    if (strstr(parser->problem, "expected ':'") || strstr(parser->problem, "end of stream")) {
        return SC_REFUSE(error, start, "%s, %s; %s", parser->problem, parser->context, remedy);
    }
    return SC_REFUSE(error, at, "%s, %s from line %lu, column %lu; %s", parser->problem,
                     parser->context, (unsigned long)start.line, (unsigned long)start.column,
                     remedy);
}
