#include "base/suggest.h"

#include <string.h>

enum { LONGEST = 40 };

// Edits from one word to the other, where swapping two neighbours counts as one.
static int edit_distance(const char *a, const char *b)
{
    int rows = (int)strlen(a), columns = (int)strlen(b);
    if (rows > LONGEST || columns > LONGEST)
        return LONGEST;
    int cost[LONGEST + 1][LONGEST + 1] = {0};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *fx_suggest(const char *word, const char *const *known)
{
    const char *nearest = NULL;
    int least = CLAMP((int)strlen(word) / 3, 1, 3) + 1;
    for (; *known; known++) {
        int distance = edit_distance(word, *known);
        if (distance < least) {
            least = distance;
            nearest = *known;
        }
    }
    return nearest;
}

bool fx_refuse_unknown(GError **error, const char *noun, const char *word, const char *const *known,
                       const char *advice)
{
    const char *nearest = fx_suggest(word, known);
    if (nearest)
        return fx_refuse(error, "unknown %s '%s'; did you mean '%s'?", noun, word, nearest);
    if (advice)
        return fx_refuse(error, "unknown %s '%s'; %s", noun, word, advice);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return fx_refuse(error, "unknown %s '%s'; use one of: %s", noun, word, all);
}
