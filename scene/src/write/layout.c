#include "write/layout.h"

#include <string.h>

/* ---- Finding one's way in the text ---- */

static size_t line_start(const sc_layout *page, size_t offset)
{
    while (offset > 0 && page->text[offset - 1] != '\n') {
        offset--;
    }
    return offset;
}

static size_t line_end(const sc_layout *page, size_t offset)
{
    return offset + strcspn(page->text + offset, "\n");
}

static size_t column_of(const sc_layout *page, size_t offset)
{
    return offset - line_start(page, offset);
}

static size_t skip_blanks(const sc_layout *page, size_t offset)
{
    return offset + strspn(page->text + offset, " \t");
}

static size_t back_over_blanks(const sc_layout *page, size_t offset)
{
    while (offset > 0 && strchr(" \t", page->text[offset - 1])) {
        offset--;
    }
    return offset;
}

static bool starts_line(const sc_layout *page, size_t offset)
{
    return skip_blanks(page, line_start(page, offset)) == offset;
}

/* Nothing follows on the line, unless it is a comment. */
static bool ends_line(const sc_layout *page, size_t offset)
{
    return strchr("#\n", page->text[skip_blanks(page, offset)]) != NULL;
}

static bool holds(const sc_layout *page, size_t from, size_t to, char letter)
{
    return memchr(page->text + from, letter, to - from) != NULL;
}

/* An indent for further lines of a value in brackets: deeper than whatever block it is in. */
static size_t hanging_indent(const sc_layout *page, size_t offset)
{
    size_t start = line_start(page, offset);
    size_t indent = strspn(page->text + start, " \t-");
    return (start + indent < offset ? indent : offset - start) + 2;
}

/* ---- Entries ---- */

static const sc_span *value_of(const sc_span *entry)
{
    return sc_parent(entry)->kind == PLUMB_DOCUMENT_MAPPING ? sc_after(entry) : entry;
}

/* The entry before this one, or the last for null. Null if there is none. */
static const sc_span *entry_before(const sc_span *collection, const sc_span *entry)
{
    const sc_span *previous = NULL;
    const sc_span *end = entry ? entry : sc_after(collection);
    for (const sc_span *each = collection + 1; each < end; each = sc_after(value_of(each))) {
        previous = each;
    }
    return previous;
}

/* In a block list, that is at the dash. */
static size_t entry_start(const sc_layout *page, const sc_span *entry)
{
    const sc_span *collection = sc_parent(entry);
    if (!collection->is_block || collection->kind != PLUMB_DOCUMENT_LIST) {
        return entry->start;
    }
    const sc_span *previous = entry_before(collection, entry);
    return previous ? sc_skip_idle(page->text, previous->end) : collection->content;
}

/* Just after the colon or the dash that leads to a value in a block. */
static size_t after_indicator(const sc_layout *page, const sc_span *value)
{
    const sc_span *collection = sc_parent(value);
    if (collection->kind == PLUMB_DOCUMENT_LIST) {
        return entry_start(page, value) + 1;
    }
    return sc_skip_idle(page->text, entry_before(collection, value)->end) + 1;
}

/* The end of the last line of a block's entry, with the comments that are indented under it. */
static size_t block_entry_end(const sc_layout *page, const sc_span *entry)
{
    size_t indent = column_of(page, sc_parent(entry)->content);
    size_t end = line_end(page, value_of(entry)->end);
    while (page->text[end]) {
        size_t first = skip_blanks(page, end + 1);
        if (page->text[first] != '#' || first - (end + 1) <= indent) {
            break;
        }
        end = line_end(page, first);
    }
    return end;
}

/* Starts a splice, and gives the pen that writes its text. */
static sc_pen *splice(sc_layout *page, size_t from, size_t to)
{
    sc_plan_splice(&page->plan, from, to);
    page->plan.pen.column = column_of(page, from);
    return &page->plan.pen;
}

/* The whole lines from one offset's to the other's. */
static void erase_lines(sc_layout *page, size_t from, size_t to)
{
    from = line_start(page, from);
    to = line_end(page, to);
    bool is_last = !page->text[to];
    (void)splice(page, from - (is_last && from > 0), to + !is_last);
}

/* ---- Replacing ---- */

/* Whether changing it scalar by scalar is possible, and keeps something of the author's. */
static bool matches_in_form(const sc_layout *page, const sc_span *old, const sc_span *value)
{
    if (!sc_is_collection(old) || old->kind != value->kind || old->children != value->children) {
        return false;
    }
    if (old->kind == PLUMB_DOCUMENT_LIST) {
        return old->is_block || old->children <= 4 || holds(page, old->start, old->end, '#');
    }
    const sc_span *new_key = value + 1;
    for (const sc_span *key = old + 1; key < sc_after(old); key = sc_after(sc_after(key))) {
        if (!sc_same_scalar(key, new_key)) {
            return false;
        }
        new_key = sc_after(sc_after(new_key));
    }
    return old->is_block || page->text[old->content] == '{';
}

static void replace_block(sc_layout *page, const sc_span *old, const sc_span *value)
{
    if (old->kind == value->kind && value->children > 0) {
        sc_put_block(splice(page, old->content, old->end), value, page->style);
        return;
    }
    size_t indicator = after_indicator(page, old);
    bool has_own_lines = starts_line(page, old->content);
    size_t properties_end = old->start < old->content && old->start < line_end(page, indicator)
                                ? line_end(page, indicator)
                                : indicator;
    sc_pen *pen = splice(page, indicator, has_own_lines ? properties_end : old->end);
    sc_put(pen, " ");
    sc_put_flow(pen, value, page->style, hanging_indent(page, indicator));
    if (has_own_lines) {
        (void)splice(page, line_start(page, old->content) - 1, line_end(page, old->end));
    }
}

/* As when `ropes: []` gets its first rope. */
static bool grow_into_block(sc_layout *page, const sc_span *old, const sc_span *value)
{
    const sc_span *parent = sc_parent(old);
    if (!parent || !parent->is_block || parent->kind != PLUMB_DOCUMENT_MAPPING ||
        old->children > 0 || !sc_suits_block(value, page->style, column_of(page, old->start))) {
        return false;
    }
    size_t indicator = after_indicator(page, old);
    if (indicator > old->end || holds(page, indicator, old->end, '\n')) {
        return false;
    }
    (void)splice(page, indicator, old->end);
    size_t end = line_end(page, old->end);
    sc_pen *pen = splice(page, end, end);
    sc_put_line(pen, column_of(page, parent->content) + 2);
    sc_put_block(pen, value, page->style);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the text nests
void sc_plan_replace(sc_layout *page, const sc_span *old, const sc_span *value)
{
    if (matches_in_form(page, old, value)) {
        const sc_span *part = value + 1;
        for (const sc_span *child = old + 1; child < sc_after(old); child = sc_after(child)) {
            sc_plan_replace(page, child, part);
            part = sc_after(part);
        }
        return;
    }
    if (old->is_block) {
        replace_block(page, old, value);
        return;
    }
    if ((!sc_is_collection(old) && sc_same_scalar(old, value)) ||
        grow_into_block(page, old, value)) {
        return;
    }
    sc_pen *pen = splice(page, old->start, old->end);
    if (old->start == old->end) {
        bool in_list = sc_parent(old)->kind == PLUMB_DOCUMENT_LIST;
        sc_put(pen, in_list || page->text[old->start - 1] == ':' ? " " : ": ");
    }
    sc_style style = page->style;
    style.quotes = old->is_quoted && !sc_is_collection(value);
    sc_put_flow(pen, value, style, hanging_indent(page, old->start));
}

/* ---- Inserting ---- */

static void insert_in_block(sc_layout *page, const sc_span *collection, const sc_span *before,
                            const sc_span *entry)
{
    size_t indent = column_of(page, collection->content);
    const sc_span *previous = entry_before(collection, before);
    size_t at = previous ? block_entry_end(page, previous) : collection->content;
    sc_pen *pen = splice(page, at, at);
    if (previous) {
        sc_put_line(pen, indent);
    }
    if (collection->kind == PLUMB_DOCUMENT_MAPPING) {
        sc_put_block_pair(pen, entry, page->style);
    } else {
        const sc_span *neighbour = previous ? previous : collection + 1;
        bool is_like_neighbour = neighbour->kind == entry->kind && entry->children > 0;
        sc_put(pen, "- ");
        if (is_like_neighbour ? neighbour->is_block
                              : sc_suits_block(entry, page->style, pen->column)) {
            sc_put_block(pen, entry, page->style);
        } else {
            sc_put_flow(pen, entry, page->style, indent + 2);
        }
    }
    if (!previous) {
        sc_put_line(pen, indent);
    }
}

static void put_flow_entry(const sc_layout *page, sc_pen *pen, const sc_span *entry, size_t indent)
{
    if (value_of(entry) != entry) {
        sc_put_inline(pen, entry, page->style);
        sc_put(pen, ": ");
    }
    sc_put_flow(pen, value_of(entry), page->style, indent);
}

static void append_in_flow(sc_layout *page, const sc_span *last, const sc_span *entry)
{
    const sc_span *collection = sc_parent(last);
    size_t end = value_of(last)->end;
    size_t comma = skip_blanks(page, end);
    bool has_comma = page->text[comma] == ',';
    bool has_own_line = starts_line(page, last->start);
    if (has_own_line && ends_line(page, comma + has_comma)) {
        size_t indent = column_of(page, last->start);
        sc_put(splice(page, end, end), has_comma ? "" : ",");
        sc_pen *pen = splice(page, line_end(page, end), line_end(page, end));
        sc_put_line(pen, indent);
        put_flow_entry(page, pen, entry, indent + 2);
        sc_put(pen, has_comma ? "," : "");
        return;
    }
    size_t width = sc_inline_width(value_of(entry), page->style) +
                   (value_of(entry) != entry ? sc_inline_width(entry, page->style) + 2 : 0);
    size_t indent = column_of(page, collection[1].start);
    indent = indent < SC_LINE_WIDTH / 2 ? indent : hanging_indent(page, collection->content);
    sc_pen *pen = splice(page, end, end);
    sc_put(pen, ",");
    if (pen->column + 1 + width < SC_LINE_WIDTH) {
        sc_put(pen, " ");
    } else {
        sc_put_line(pen, indent);
    }
    put_flow_entry(page, pen, entry, indent + 2);
}

void sc_plan_insert(sc_layout *page, const sc_span *collection, const sc_span *before,
                    const sc_span *entry)
{
    if (collection->is_block) {
        insert_in_block(page, collection, before, entry);
    } else if (before) {
        sc_pen *pen = splice(page, before->start, before->start);
        size_t column = pen->column;
        put_flow_entry(page, pen, entry, hanging_indent(page, before->start));
        sc_put(pen, ",");
        if (starts_line(page, before->start)) {
            sc_put_line(pen, column);
        } else {
            sc_put(pen, " ");
        }
    } else if (collection->children > 0) {
        append_in_flow(page, entry_before(collection, NULL), entry);
    } else if (holds(page, collection->start, collection->end, '#') ||
               !grow_into_block(page, collection, sc_parent(entry))) {
        size_t inside = collection->content + 1;
        put_flow_entry(page, splice(page, inside, inside), entry, hanging_indent(page, inside));
    }
}

/* ---- Removing ---- */

/* A stretch within brackets, and the line too if that leaves it with no value. */
static void erase_in_flow(sc_layout *page, size_t from, size_t to)
{
    if (!ends_line(page, to)) {
        (void)splice(page, from, skip_blanks(page, to));
    } else if (starts_line(page, from)) {
        erase_lines(page, from, to);
    } else {
        (void)splice(page, back_over_blanks(page, from), to);
    }
}

static void remove_from_flow(sc_layout *page, const sc_span *entry)
{
    const sc_span *collection = sc_parent(entry);
    const sc_span *previous = entry_before(collection, entry);
    size_t end = value_of(entry)->end;
    size_t next = sc_skip_idle(page->text, end);
    bool is_alone = !previous && sc_after(value_of(entry)) == sc_after(collection);
    if (is_alone && !holds(page, collection->content, entry->start, '#')) {
        (void)splice(page, collection->content + 1, collection->end - 1);
    } else if (page->text[next] == ',' || !previous) {
        erase_in_flow(page, entry->start, page->text[next] == ',' ? next + 1 : end);
    } else {
        size_t previous_end = value_of(previous)->end;
        bool has_own_lines = starts_line(page, entry->start) && ends_line(page, end);
        if (!has_own_lines && !holds(page, previous_end, entry->start, '#')) {
            (void)splice(page, previous_end, end);
            return;
        }
        size_t comma = sc_skip_idle(page->text, previous_end);
        (void)splice(page, comma, comma + 1);
        erase_in_flow(page, entry->start, end);
    }
}

void sc_plan_remove(sc_layout *page, const sc_span *entry)
{
    if (!sc_parent(entry)->is_block) {
        remove_from_flow(page, entry);
        return;
    }
    size_t start = entry_start(page, entry);
    size_t end = block_entry_end(page, entry);
    if (starts_line(page, start)) {
        erase_lines(page, start, end);
    } else {
        /* It shares its line with a dash, so what follows moves up. */
        (void)splice(page, start, end + strspn(page->text + end, " \t\n"));
    }
}

/* ---- Anchors ---- */

void sc_plan_hand_over(sc_layout *page, const sc_span *anchored)
{
    size_t from = anchored->start + strcspn(page->text + anchored->start, "&");
    size_t to = from + 1 + strlen(anchored->anchor);
    bool follows_dash = sc_parent(anchored) && sc_parent(anchored)->kind == PLUMB_DOCUMENT_LIST &&
                        column_of(page, from) == column_of(page, anchored->content) &&
                        !holds(page, from, anchored->content, '#');
    if (follows_dash && anchored->is_block) {
        (void)splice(page, from, anchored->content);
    } else if (ends_line(page, to)) {
        (void)splice(page, back_over_blanks(page, from), to);
    } else {
        (void)splice(page, from, skip_blanks(page, to));
    }
    const sc_span *alias = anchored + anchored->first_alias;
    sc_pen *pen = splice(page, alias->start, alias->end);
    sc_put(pen, "&");
    sc_put(pen, anchored->anchor);
    sc_put(pen, " ");
    sc_put_flow(pen, anchored, page->style, hanging_indent(page, alias->start));
}
