#include "text/spelling.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static int lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

bool sc_same_word(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

void sc_blank_controls(char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == 0x7F) {
            *text = ' ';
        }
    }
}

/* How many letters must be added, dropped, changed or swapped with their neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1])) {
                best = least(best, cost[i - 2][j - 2] + 1u);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

/* SIZE_MAX when nobody would type the one for the other. */
static size_t distance_between(const char *typed, const char *word)
{
    size_t typed_length = strlen(typed);
    size_t word_length = strlen(word);
    if (typed_length > LONGEST_COMPARED || word_length > LONGEST_COMPARED) {
        return SIZE_MAX;
    }
    size_t distance = edit_distance(typed, typed_length, word, word_length);
    bool is_part = typed_length >= 3 && strstr(word, typed);
    return is_part || distance <= least((word_length + 1) / 3, 3) ? distance : SIZE_MAX;
}

void sc_guess_offer(sc_guess *guess, const char *word)
{
    size_t distance = distance_between(guess->typed, word);
    if (distance < (guess->nearest ? guess->distance : SIZE_MAX)) {
        guess->nearest = word;
        guess->distance = distance;
    }
    size_t used = strlen(guess->list);
    guess->list_is_full |= used + strlen(word) + sizeof ", " > sizeof guess->list;
    if (!guess->list_is_full) {
        (void)snprintf(guess->list + used, sizeof guess->list - used, "%s%s", used ? ", " : "",
                       word);
    }
    guess->offered++;
}

const char *sc_guess_advice(sc_guess *guess)
{
    if (guess->nearest) {
        (void)snprintf(guess->advice, sizeof guess->advice, "did you mean '%s'?", guess->nearest);
    } else {
        (void)snprintf(guess->advice, sizeof guess->advice, "%s %s%s",
                       guess->offered > 1 ? "the choices are" : "the only choice is", guess->list,
                       guess->list_is_full ? " and more" : "");
    }
    return guess->advice;
}
