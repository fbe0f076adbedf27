/* Which bindings are enabled. */
#include "tests/petri/rule/slow_rule.h"

static bool matches(const SlowState *state, PetriPattern pattern, const SlowToken *token,
                    const PetriWord *variables)
{
    for (unsigned word = 0; word < pattern.place->colour->width; word++) {
        const PetriExpression *term = pattern.terms[word];
        if (term && slow_evaluate(state, term, variables).whole != token->words[word].whole)
            return false;
    }
    return true;
}

static uint64_t age_on(PetriArcKind kind, const SlowToken *token)
{
    return kind == PETRI_CANCEL ? token->given : token->readied;
}

static int by_readiness(const void *a, const void *b)
{
    return ((const SlowToken *)a)->readied < ((const SlowToken *)b)->readied ? -1 : 1;
}

GArray *slow_select_tokens(const SlowState *state, PetriArcKind kind, PetriPattern pattern,
                           const PetriWord *variables)
{
    const GArray *tokens = slow_tokens_of(state, pattern.place);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(SlowToken));
    for (unsigned i = 0; i < tokens->len; i++) {
        const SlowToken *token = slow_token_at(tokens, i);
        if (age_on(kind, token) && matches(state, pattern, token, variables))
            g_array_append_val(found, *token);
    }
    if (kind != PETRI_CANCEL)
        g_array_sort(found, by_readiness);
    return found;
}

PetriWord slow_evaluate(const SlowState *state, const PetriExpression *expression,
                        const PetriWord *variables)
{
    const PetriExpression **operands = expression->operands;
    switch (expression->kind) {
    case PETRI_CONSTANT:
        return expression->constant;
    case PETRI_VARIABLE:
        g_assert(variables);
        return variables[expression->variable];
    case PETRI_NOW:
        return (PetriWord){.real = state->now};
    case PETRI_APPLY: {
        PetriWord a = slow_evaluate(state, operands[0], variables), result = {0};
        PetriWord b =
            expression->operand_count > 1 ? slow_evaluate(state, operands[1], variables) : a;
        const char *fault = petri_apply(expression->operation, a, b, &result);
        g_assert(!fault);
        return result;
    }
    case PETRI_SELECT: {
        bool holds = slow_evaluate(state, operands[0], variables).whole;
        return slow_evaluate(state, operands[holds ? 1 : 2], variables);
    }
    case PETRI_CHECK: {
        PetriWord word = slow_evaluate(state, operands[0], variables);
        g_assert(word.whole >= expression->slot.low && word.whole <= expression->slot.high);
        return word;
    }
    case PETRI_COUNT: {
        PetriPattern pattern = {expression->place, operands};
        g_autoptr(GArray) all = slow_select_tokens(state, PETRI_CANCEL, pattern, variables);
        return (PetriWord){.whole = all->len};
    }
    default:
        g_assert_not_reached();
    }
}

bool slow_bind(const SlowState *state, const SlowBinding *binding, unsigned count,
               PetriWord *variables)
{
    const PetriArc *arcs = binding->transition->arcs;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned word = 0; word < arcs[i].pattern.place->colour->width; word++) {
            const PetriExpression *term = arcs[i].pattern.terms[word];
            if (!arcs[i].weight && term && term->kind == PETRI_VARIABLE)
                variables[term->variable] = binding->tokens[i].words[word];
        }
    }
    for (unsigned i = 0; i < count; i++) {
        if (!arcs[i].weight && !matches(state, arcs[i].pattern, &binding->tokens[i], variables))
            return false;
    }
    return true;
}

static bool is_bound_before(const SlowBinding *binding, unsigned arc, const SlowToken *token)
{
    for (unsigned i = 0; i < arc; i++) {
        if (binding->tokens[i].given == token->given)
            return true;
    }
    return false;
}

/* Whether an older token of its queue is left behind, rather than bound by an earlier arc. */
static bool jumps_queue(const SlowState *state, const SlowBinding *binding, unsigned number)
{
    const PetriArc *arc = &binding->transition->arcs[number];
    const SlowToken *own = &binding->tokens[number];
    const GArray *tokens = slow_tokens_of(state, arc->pattern.place);
    uint64_t key = petri_arc_fifo_key(binding->transition, arc);
    for (unsigned i = 0; i < tokens->len; i++) {
        const SlowToken *other = slow_token_at(tokens, i);
        bool ahead = other->readied && other->readied < own->readied;
        for (unsigned word = 0; word < SLOW_MAX_WIDTH; word++)
            ahead &= !(key & petri_bit(word)) || other->words[word].whole == own->words[word].whole;
        if (ahead && !is_bound_before(binding, number, other))
            return true;
    }
    return false;
}

static bool is_enabled(const SlowState *state, const SlowBinding *binding,
                       const PetriWord *variables)
{
    const PetriTransition *transition = binding->transition;
    for (unsigned i = 0; i < transition->guard_count; i++) {
        if (!slow_evaluate(state, transition->guards[i], variables).whole)
            return false;
    }
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        if (arc->weight) {
            g_autoptr(GArray) ready = slow_select_tokens(state, arc->kind, arc->pattern, variables);
            if (ready->len < slow_evaluate(state, arc->weight, variables).whole)
                return false;
        } else if (arc->pattern.place->fifo && arc->kind != PETRI_CANCEL &&
                   jumps_queue(state, binding, i)) {
            return false;
        }
    }
    return true;
}

static void extend(const SlowState *state, SlowBinding *binding, unsigned number,
                   PetriWord *variables, GArray *found)
{
    const PetriTransition *transition = binding->transition;
    if (number == transition->arc_count) {
        if (!is_enabled(state, binding, variables))
            return;
        if (transition->least)
            binding->least = slow_evaluate(state, transition->least, variables).real;
        g_array_append_val(found, *binding);
        return;
    }
    const PetriArc *arc = &transition->arcs[number];
    if (arc->weight) {
        extend(state, binding, number + 1, variables, found);
        return;
    }
    const GArray *tokens = slow_tokens_of(state, arc->pattern.place);
    for (unsigned i = 0; i < tokens->len; i++) {
        const SlowToken *token = slow_token_at(tokens, i);
        binding->tokens[number] = *token;
        if (age_on(arc->kind, token) && !is_bound_before(binding, number, token) &&
            slow_bind(state, binding, number + 1, variables))
            extend(state, binding, number + 1, variables, found);
    }
}

static int by_precedence(const void *first, const void *second)
{
    const SlowBinding *a = first, *b = second;
    if (a->least != b->least)
        return a->least < b->least ? -1 : 1;
    for (unsigned i = 0; i < a->transition->arc_count; i++) {
        PetriArcKind kind = a->transition->arcs[i].kind;
        if (a->tokens[i].given != b->tokens[i].given)
            return age_on(kind, &a->tokens[i]) < age_on(kind, &b->tokens[i]) ? -1 : 1;
    }
    return 0;
}

GArray *slow_bindings(const SlowState *state, const PetriTransition *transition)
{
    g_assert(transition->arc_count <= SLOW_MAX_ARCS);
    g_autofree PetriWord *variables = g_new0(PetriWord, transition->variable_count + 1);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(SlowBinding));
    extend(state, &(SlowBinding){.transition = transition}, 0, variables, found);
    g_array_sort(found, by_precedence);
    return found;
}

int slow_find_token(const SlowState *state, const PetriPlace *place, const SlowToken *token)
{
    const GArray *tokens = slow_tokens_of(state, place);
    for (unsigned i = 0; i < tokens->len; i++) {
        if (slow_token_at(tokens, i)->given == token->given)
            return (int)i;
    }
    return -1;
}

bool slow_is_still_enabled(const SlowState *state, const SlowBinding *binding)
{
    const PetriTransition *transition = binding->transition;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        if (!arc->weight && slow_find_token(state, arc->pattern.place, &binding->tokens[i]) < 0)
            return false;
    }
    g_autofree PetriWord *variables = g_new0(PetriWord, transition->variable_count + 1);
    return slow_bind(state, binding, transition->arc_count, variables) &&
           is_enabled(state, binding, variables);
}
