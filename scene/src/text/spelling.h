/* Words as people type them: in any letter case, and sometimes wrongly. */
#ifndef SC_TEXT_SPELLING_H
#define SC_TEXT_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Ignores the case of ASCII letters, whatever the locale. */
bool sc_same_word(const char *a, const char *b);

/* Turns control characters into spaces: what a message quotes from a file must not break its line,
 * or command a terminal. */
void sc_blank_controls(char *text);

/* Gathers what could have been meant by `typed`. Set that, and zero the rest. */
typedef struct sc_guess {
    const char *typed;
    const char *nearest; /* null unless one is near enough */
    size_t distance;
    size_t offered;
    bool list_is_full;
    char list[400];
    char advice[440];
} sc_guess;

/* The word must outlive the guess. */
void sc_guess_offer(sc_guess *guess, const char *word);

/* "did you mean 'radius'?", or else "the choices are ...". Offer a word first. The text lives in
 * the guess. */
const char *sc_guess_advice(sc_guess *guess);

#endif
