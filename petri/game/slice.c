/* Which of a routine's statements shape the marking, and whether those can be explored. */
#include "petri/game/rule.h"
#include "petri/match/conflicts.h"

typedef struct {
    PetriRule *rule;
    bool *needed; /* by variable */
    bool *vague;  /* it depends on chance or on the clock */
    bool *erased; /* it is bound to a time field */
    bool changed;
    GError **error;
    bool refused;
} Slicer;

static bool is_chance(const PetriExpression *expression)
{
    return expression->kind == PETRI_DRAW ||
           (expression->kind == PETRI_CALL && expression->function->stateful);
}

static bool is_vague(const Slicer *slicer, const PetriExpression *expression)
{
    if (!expression)
        return false;
    for (unsigned i = 0; i < expression->operand_count; i++) {
        if (is_vague(slicer, expression->operands[i]))
            return true;
    }
    return expression->kind == PETRI_NOW || is_chance(expression) ||
           (expression->kind == PETRI_VARIABLE && slicer->vague[expression->variable]);
}

static void set(Slicer *slicer, bool *flag)
{
    slicer->changed |= !*flag;
    *flag = true;
}

static void erase(Slicer *slicer, unsigned variable)
{
    set(slicer, &slicer->vague[variable]);
    slicer->erased[variable] = true;
}

static bool is_sweep(const PetriStatement *statement)
{
    return statement->kind == PETRI_TAKE_ALL || statement->kind == PETRI_CANCEL_ALL;
}

static void spread_vagueness(Slicer *slicer, const PetriStatement *first, bool under_vague)
{
    for (const PetriStatement *each = first; each; each = each->next) {
        bool vague = under_vague || is_vague(slicer, each->value) || is_vague(slicer, each->other);
        if (vague && (each->kind == PETRI_ASSIGN || each->kind == PETRI_FOR))
            set(slicer, &slicer->vague[each->target]);
        for (unsigned word = 0; is_sweep(each) && word < each->pattern.place->colour->width;
             word++) {
            if (each->pattern.place->colour->slots[word].time)
                erase(slicer, each->target + word);
        }
        spread_vagueness(slicer, each->body, vague);
        spread_vagueness(slicer, each->otherwise, vague);
    }
}

static bool has_few_results(const PetriExpression *draw)
{
    const char *name = draw->family->name;
    return draw->family->whole || g_str_equal(name, "constant") || g_str_equal(name, "empirical");
}

static void refuse(Slicer *slicer, BasePosition at, const char *what, const char *name)
{
    slicer->refused = true;
    base_error_at(slicer->error, at, "%s%s cannot be explored: %s", name, what,
                  slicer->rule->view == PETRI_VIEW_TIMED
                      ? "a timed graph needs delays and tokens with finitely many values, such as "
                        "constants or empirical(...)"
                      : "it may decide only delays, time fields, monitors and charges");
}

static void judge(Slicer *slicer, const PetriExpression *expression, BasePosition at)
{
    PetriRule *rule = slicer->rule;
    if (expression->kind == PETRI_NOW ||
        (expression->kind == PETRI_VARIABLE && slicer->erased[expression->variable]))
        refuse(slicer, at, "a delay that depends on \"now\" or on a time field", "");
    if (!is_chance(expression))
        return;
    if (expression->kind == PETRI_DRAW && !has_few_results(expression))
        refuse(slicer, expression->at, ", which is continuous,", expression->family->usage);
    if (expression->kind == PETRI_CALL &&
        (expression->results.real || expression->results.low == INT64_MIN))
        refuse(slicer, expression->at, ", which is stateful and declares no range of results,",
               expression->function->name);
    if (expression->kind == PETRI_CALL)
        rule->excess =
            petri_arena_printf(rule->arena, "%s is taken to give any of its results at any time",
                               expression->function->name);
    else if (expression->key_count > 0 && !rule->excess)
        rule->excess = "draws with the same keys are taken to be independent";
}

static void need(Slicer *slicer, const PetriExpression *expression, BasePosition at)
{
    if (!expression)
        return;
    judge(slicer, expression, at);
    if (expression->kind == PETRI_VARIABLE)
        set(slicer, &slicer->needed[expression->variable]);
    for (unsigned i = 0; i < expression->operand_count; i++)
        need(slicer, expression->operands[i], at);
}

static const PetriExpression *kept_delay(const Slicer *slicer, const PetriStatement *give)
{
    return slicer->rule->view == PETRI_VIEW_TIMED || !is_vague(slicer, give->value) ? give->value
                                                                                    : NULL;
}

/* Returns copies of the statements that are needed so far, having marked what they need in turn. */
static PetriStatement *keep(Slicer *slicer, PetriArena *arena, const PetriStatement *first)
{
    PetriStatement *kept = NULL, **end = &kept;
    for (const PetriStatement *each = first; each; each = each->next) {
        PetriStatement copy = *each;
        copy.body = keep(slicer, arena, each->body);
        copy.otherwise = keep(slicer, arena, each->otherwise);
        copy.next = NULL;
        bool on_tokens = each->kind == PETRI_GIVE || is_sweep(each);
        if (!on_tokens && !copy.body && !copy.otherwise &&
            !(each->kind == PETRI_ASSIGN && slicer->needed[each->target]))
            continue;
        if (each->kind == PETRI_GIVE)
            copy.value = kept_delay(slicer, each);
        need(slicer, copy.value, each->at);
        need(slicer, copy.other, each->at);
        for (unsigned word = 0; on_tokens && word < each->pattern.place->colour->width; word++) {
            if (!each->pattern.place->colour->slots[word].time)
                need(slicer, each->pattern.terms[word], each->at);
        }
        *end = PETRI_NEW(arena, PetriStatement, 1);
        **end = copy;
        end = &(*end)->next;
    }
    return kept;
}

static void erase_arcs(Slicer *slicer, const PetriTransition *transition)
{
    for (unsigned i = 0; transition && i < transition->arc_count; i++) {
        PetriPattern pattern = transition->arcs[i].pattern;
        for (unsigned word = 0; word < pattern.place->colour->width; word++) {
            if (pattern.place->colour->slots[word].time && pattern.terms[word] &&
                pattern.terms[word]->kind == PETRI_VARIABLE)
                erase(slicer, pattern.terms[word]->variable);
        }
    }
}

static GPtrArray *list_swept(PetriArena *arena, const PetriStatement *body)
{
    g_autoptr(GPtrArray) sweeps = petri_list_sweeps(body);
    GPtrArray *places = petri_arena_list(arena);
    for (unsigned i = 0; i < sweeps->len; i++) {
        const PetriPlace *place = ((const PetriStatement *)sweeps->pdata[i])->pattern.place;
        if (!g_ptr_array_find(places, place, NULL))
            g_ptr_array_add(places, (void *)place);
    }
    return places;
}

bool petri_slice(PetriRule *rule, PetriRoutineRule *routine, const PetriStatement *snapshot,
                 const PetriStatement *body, GError **error)
{
    size_t count = routine->variable_count + 1;
    g_autofree bool *flags = g_new0(bool, 3 * count);
    Slicer slicer = {rule, flags, flags + count, flags + 2 * count, .error = error};
    erase_arcs(&slicer, routine->transition);
    do {
        slicer.changed = false;
        spread_vagueness(&slicer, body, false);
    } while (slicer.changed);
    do {
        g_autoptr(PetriArena) scratch = petri_arena_new();
        slicer.changed = false;
        keep(&slicer, scratch, body);
        keep(&slicer, scratch, snapshot);
    } while (slicer.changed && !slicer.refused);
    routine->snapshot = keep(&slicer, rule->arena, snapshot);
    routine->body = keep(&slicer, rule->arena, body);
    routine->swept = list_swept(rule->arena, routine->body);
    return !slicer.refused;
}
