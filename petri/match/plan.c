#include "petri/match/plan.h"

bool petri_arcs_overlap(const PetriArc *a, const PetriArc *b)
{
    return a != b && !a->weight && !b->weight && petri_patterns_overlap(a->pattern, b->pattern);
}

static bool is_variable(const PetriExpression *term)
{
    return term && term->kind == PETRI_VARIABLE;
}

/* Every expression that decides whether a binding is enabled, other than a plain variable. */
static GPtrArray *list_conditions(const PetriTransition *transition)
{
    GPtrArray *conditions = g_ptr_array_new();
    g_ptr_array_add(conditions, (void *)transition->least);
    for (unsigned i = 0; i < transition->guard_count; i++)
        g_ptr_array_add(conditions, (void *)transition->guards[i]);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        g_ptr_array_add(conditions, (void *)arc->weight);
        for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
            if (arc->pattern.terms[word] && !is_variable(arc->pattern.terms[word]))
                g_ptr_array_add(conditions, (void *)arc->pattern.terms[word]);
        }
    }
    return conditions;
}

static bool *flag_tested_variables(const PetriTransition *transition)
{
    g_autoptr(GPtrArray) conditions = list_conditions(transition);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (unsigned i = 0; i < conditions->len; i++)
        petri_expression_collect(conditions->pdata[i], PETRI_VARIABLE, variables);
    bool *tested = g_new0(bool, transition->variable_count + 1);
    for (unsigned i = 0; i < variables->len; i++)
        tested[((const PetriExpression *)variables->pdata[i])->variable] = true;
    return tested;
}

PetriJoin *petri_join_new(const PetriTransition *transition)
{
    PetriJoin *join = g_malloc0(sizeof *join + transition->arc_count * sizeof *join->arcs);
    join->transition = transition;
    g_autofree bool *tested = flag_tested_variables(transition);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        PetriJoinArc *role = &join->arcs[i];
        role->relevant = role->fifo_key = petri_arc_fifo_key(transition, arc);
        for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
            const PetriExpression *term = arc->pattern.terms[word];
            if (is_variable(term) && tested[term->variable])
                role->relevant |= petri_bit(word);
        }
        for (unsigned j = 0; j < transition->arc_count; j++)
            role->overlapping |= petri_arcs_overlap(arc, &transition->arcs[j]);
        role->head_only = arc->pattern.place->fifo && !arc->weight && arc->kind != PETRI_CANCEL &&
                          (role->relevant != role->fifo_key || role->overlapping);
    }
    return join;
}

static void flag_variables(const PetriArc *arc, bool *flags)
{
    for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
        if (is_variable(arc->pattern.terms[word]))
            flags[arc->pattern.terms[word]->variable] = true;
    }
}

bool petri_join_is_product(const PetriJoin *join)
{
    const PetriTransition *transition = join->transition;
    g_autoptr(GPtrArray) conditions = list_conditions(transition);
    g_autofree unsigned *arcs_with = g_new0(unsigned, transition->variable_count + 1);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        g_autofree bool *own = g_new0(bool, transition->variable_count + 1);
        flag_variables(arc, own);
        for (unsigned variable = 0; variable < transition->variable_count; variable++)
            arcs_with[variable] += own[variable];
        for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
            if (!petri_expression_needs_only(arc->pattern.terms[word], own))
                return false;
        }
        for (unsigned j = conditions->len; j-- > 0;) {
            if (petri_expression_needs_only(conditions->pdata[j], own))
                g_ptr_array_remove_index_fast(conditions, j);
        }
    }
    for (unsigned variable = 0; variable < transition->variable_count; variable++) {
        if (arcs_with[variable] > 1 && arcs_with[variable] < transition->arc_count)
            return false;
    }
    return conditions->len == 0;
}

static PetriStep step_for(const PetriJoin *join, unsigned number, const bool *bound)
{
    const PetriTransition *transition = join->transition;
    const PetriArc *arc = &transition->arcs[number];
    const PetriJoinArc *role = &join->arcs[number];
    PetriStep step = {.arc = number};
    for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
        const PetriExpression *term = arc->pattern.terms[word];
        if (term && petri_expression_needs_only(term, bound))
            step.key |= petri_bit(word);
    }
    if (role->head_only) {
        step.key &= role->fifo_key;
        step.single = step.key == role->fifo_key;
        step.check_queue = !step.single;
        return step;
    }
    step.single = (role->relevant & ~step.key) == 0;
    for (unsigned later = number + 1; role->overlapping && later < transition->arc_count; later++)
        step.single &= !petri_arcs_overlap(arc, &transition->arcs[later]);
    return step;
}

/* Arcs that may match the same token keep their written order, so each can avoid the earlier. */
static bool must_wait(const PetriJoin *join, unsigned number, const bool *done)
{
    const PetriArc *arcs = join->transition->arcs;
    for (unsigned earlier = 0; join->arcs[number].overlapping && earlier < number; earlier++) {
        if (!done[earlier] && petri_arcs_overlap(&arcs[earlier], &arcs[number]))
            return true;
    }
    return false;
}

/* One token to try beats a keyed list, which beats a whole place. */
static int merit(const PetriJoin *join, PetriStep step)
{
    uint64_t constants = petri_pattern_constants(join->transition->arcs[step.arc].pattern);
    return step.single ? 2 : (step.key & ~constants) != 0;
}

static bool choose_step(const PetriJoin *join, const bool *bound, const bool *done, unsigned first,
                        PetriStep *best)
{
    int best_merit = -1;
    for (unsigned i = first; i < join->transition->arc_count && best_merit < 2; i++) {
        if (done[i] || must_wait(join, i, done))
            continue;
        PetriStep step = step_for(join, i, bound);
        if (merit(join, step) > best_merit) {
            best_merit = merit(join, step);
            *best = step;
        }
    }
    return best_merit >= 0;
}

GArray *petri_plan(const PetriJoin *join, const bool *bound, const PetriArc *matched)
{
    const PetriTransition *transition = join->transition;
    g_autofree bool *known = g_memdup2(bound, transition->variable_count * sizeof *bound);
    g_autofree bool *done = g_new0(bool, transition->arc_count + 1);
    for (unsigned i = 0; i < transition->arc_count; i++)
        done[i] = transition->arcs[i].weight || &transition->arcs[i] == matched;

    GArray *steps = g_array_new(FALSE, FALSE, sizeof(PetriStep));
    unsigned first_open = 0;
    for (PetriStep step = {0}; choose_step(join, known, done, first_open, &step);) {
        while (done[first_open])
            first_open++;
        step.first_wins = step.single || (!transition->least && step.arc == first_open);
        done[step.arc] = true;
        flag_variables(&transition->arcs[step.arc], known);
        g_array_append_val(steps, step);
    }
    return steps;
}
