/* Numbers as people spell them, read the same way in every locale. */
#ifndef SC_TEXT_NUMBER_H
#define SC_TEXT_NUMBER_H

#include <stdbool.h>

#define SC_HEX_DIGITS "0123456789abcdefABCDEF"

/* Takes 40, +40., -.5, 2E-2, 1_000, 0x1F, .inf and a typeset minus sign, with spaces around them.
 * Leading zeros do not mean octal. False for anything else, NaN and overflow included. */
bool sc_parse_number(const char *text, double *out_value);

#endif
