#include "petri/game/omega.h"

bool petri_accelerate(PetriMarking *next, const PetriMarking *earlier)
{
    if (!petri_marking_covers(next, earlier))
        return false;
    bool grew = false;
    for (unsigned i = 0; i < next->bag_count; i++) {
        const PetriBag *smaller = &earlier->bags[i];
        for (unsigned row = 0; !smaller->shape->table && row < next->bags[i].length; row++) {
            PetriWord *token = petri_bag_row(&next->bags[i], row);
            int before = petri_bag_find(smaller, token + 1);
            if (token->whole != PETRI_OMEGA &&
                (before < 0 || petri_bag_row(smaller, (unsigned)before)->whole < token->whole)) {
                token->whole = PETRI_OMEGA;
                grew = true;
            }
        }
    }
    return grew;
}

bool petri_accelerate_along(PetriMarking *next, unsigned moves, PetriWayMarking earlier, void *data)
{
    bool grew = false;
    unsigned furthest = moves % PETRI_COVER_WINDOW == 0 ? moves : MIN(moves, PETRI_COVER_WINDOW);
    for (unsigned back = 1; back <= furthest;
         back += back < PETRI_COVER_WINDOW ? 1 : PETRI_COVER_WINDOW)
        grew |= petri_accelerate(next, earlier(moves - back, data));
    return grew;
}

bool petri_counts_omega(const PetriExpression *expression, const PetriMarking *marking)
{
    if (!expression)
        return false;
    bool counts = expression->kind == PETRI_COUNT &&
                  petri_marking_count(marking, expression->place->number).all == PETRI_OMEGA;
    for (unsigned i = 0; i < expression->operand_count && !counts; i++)
        counts = petri_counts_omega(expression->operands[i], marking);
    return counts;
}
