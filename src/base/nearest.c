#include "base/nearest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 63, SHORTEST_PREFIX = 3 };

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest letters to add, drop, change or swap with their neighbour, whatever their case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            int least = i + j;
            if (i > 0 && j > 0)
                least = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                                cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                least = min_int(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)least;
        }
    return cost[a_length][b_length];
}

void nearest_consider(struct nearest *search, const char *candidate)
{
    int typed_length = (int)strnlen(search->typed, LONGEST_WORD + 1);
    int candidate_length = (int)strnlen(candidate, LONGEST_WORD + 1);
    if (max_int(typed_length, candidate_length) > LONGEST_WORD)
        return;
    int shorter = min_int(typed_length, candidate_length);
    int most_slips = min_int(max_int(1, (shorter + 1) / 3), candidate_length - 1);
    bool is_prefix =
        shorter >= SHORTEST_PREFIX && strncasecmp(search->typed, candidate, (size_t)shorter) == 0;
    if (!is_prefix && abs(typed_length - candidate_length) > most_slips)
        return;
    int distance = edit_distance(search->typed, typed_length, candidate, candidate_length);
    if ((is_prefix || distance <= most_slips) && (!search->best || distance < search->distance)) {
        search->best = candidate;
        search->distance = distance;
    }
}
