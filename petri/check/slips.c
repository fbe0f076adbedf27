/* A new name in a pattern matches anything, so a misspelling there changes the net without a word.
 * One that nothing uses, and that is nearly a name which would be compared, is taken for a slip. */
#include "petri/check/checker.h"

#include <string.h>

/* Of each scope, so that a huge net is checked in linear time. */
enum { MOST_COMPARED = 1000 };

/* A small letter added, dropped, replaced or swapped, between two others. Names that are meant to
 * be alike differ elsewhere: job and jobs, xpos and ypos, job1 and job2, in_a_row and in_b_row. */
static bool one_edit_apart(const char *a, const char *b)
{
    size_t a_end = strlen(a), b_end = strlen(b), same = 0;
    if (MAX(a_end, b_end) < 4)
        return false;
    while (a[same] && a[same] == b[same])
        same++;
    while (a_end > same && b_end > same && a[a_end - 1] == b[b_end - 1])
        a_end--, b_end--;
    size_t longer = MAX(a_end, b_end) - same;
    bool swapped =
        longer == 2 && a_end == b_end && a[same] == b[same + 1] && a[same + 1] == b[same];
    if (same == 0 || (longer != 1 && !swapped))
        return false;
    static const char small[] = "abcdefghijklmnopqrstuvwxyz";
    return same + strspn(a + same, small) > a_end && same + strspn(b + same, small) > b_end &&
           g_ascii_islower(a[same - 1]);
}

/* A single letter, as in n and N, is no sign of a slip. */
static bool differs_in_case(const char *typed, const char *known)
{
    return typed[1] && g_ascii_strcasecmp(typed, known) == 0;
}

/* NULL if the name is like no other. */
static const char *likely_meant(const PetriSymbol *symbol, unsigned first_symbol, GPtrArray *bound)
{
    const PetriColour *colour = symbol->value.colour;
    unsigned variants = colour->kind == PETRI_UNION ? MIN(colour->member_count, MOST_COMPARED) : 0;
    for (unsigned i = 0; i < variants; i++) {
        if (differs_in_case(symbol->name, colour->members[i].name))
            return colour->members[i].name;
    }
    unsigned horizon = G_MAXUINT;
    for (const PetriScope *scope = symbol->scope; scope; scope = scope->parent) {
        for (unsigned i = 0; i < MIN(scope->values->len, MOST_COMPARED); i++) {
            const PetriSymbol *other = scope->values->pdata[i];
            if (other->serial >= horizon || other->value.colour->kind != colour->kind ||
                other->value.colour->members != colour->members)
                continue;
            bool is_alike = other->serial >= first_symbol
                                ? one_edit_apart(symbol->name, other->name)
                                : differs_in_case(symbol->name, other->name);
            /* A later arc's variable can be matched, and a later `let` cannot. */
            if (is_alike &&
                (other->serial < symbol->serial || g_ptr_array_find(bound, other, NULL)))
                return other->name;
        }
        horizon = MIN(horizon, scope->horizon);
    }
    return NULL;
}

void petri_refuse_slips(PetriChecker *checker, unsigned first_symbol)
{
    for (unsigned i = 0; i < checker->bound->len && !checker->translated; i++) {
        const PetriSymbol *symbol = checker->bound->pdata[i];
        const char *meant =
            symbol->used ? NULL : likely_meant(symbol, first_symbol, checker->bound);
        if (meant)
            PETRI_FAIL(checker, symbol->at,
                       "\"%s\" is a new name, which matches anything and is never used; write "
                       "\"%s\" to match that, or \"_\" for any value",
                       symbol->name, meant);
    }
    g_ptr_array_set_size(checker->bound, 0);
}
