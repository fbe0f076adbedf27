/* A transition: its head of arcs and guards, which decides when it may fire, and then its body. */
#include "petri/check/checker.h"
#include "petri/limits.h"

typedef struct {
    PetriTransition *transition;
    PetriArc *arcs;
    bool names_only; /* the last arc is there to bind for the weighted arc after it */
    unsigned matched_count;
    GPtrArray *guards;
} Head;

static bool is_constant(PetriPattern pattern)
{
    for (unsigned word = 0; word < pattern.place->colour->width; word++) {
        if (pattern.terms[word] && pattern.terms[word]->kind != PETRI_CONSTANT)
            return false;
    }
    return true;
}

static void add_arc(PetriChecker *checker, Head *head, PetriArc arc, BasePosition at)
{
    unsigned count = head->transition->arc_count++;
    if (count == PETRI_MAX_ARCS)
        PETRI_FAIL(checker, at, "a transition has at most %d input arcs", PETRI_MAX_ARCS);
    bool matched = !is_constant(arc.pattern);
    for (unsigned i = 0; i < count; i++) {
        const PetriArc *other = &head->arcs[i];
        if (!petri_patterns_overlap(arc.pattern, other->pattern))
            continue;
        matched = true;
        bool partner = head->names_only && i + 1 == count;
        if ((arc.weight || other->weight) && !partner)
            PETRI_FAIL(checker, at,
                       "another arc may want the same tokens of \"%s\" as a weighted one; make "
                       "them one arc",
                       arc.pattern.place->name);
    }
    if (matched && ++head->matched_count > PETRI_MAX_MATCHED_ARCS)
        PETRI_FAIL(checker, at,
                   "a transition has at most %d input arcs that have a variable or may want an "
                   "earlier arc's token",
                   PETRI_MAX_MATCHED_ARCS);
    head->arcs[count] = arc;
    head->names_only = false;
}

static bool binds_from(PetriPattern pattern, unsigned first_variable)
{
    for (unsigned word = 0; word < pattern.place->colour->width; word++) {
        const PetriExpression *term = pattern.terms[word];
        if (term && term->kind == PETRI_VARIABLE && term->variable >= first_variable)
            return true;
    }
    return false;
}

/* `3 of parts(kind)` reads one token to learn the kind, and then wants three of that kind. */
static void add_weighted_arc(PetriChecker *checker, Head *head, PetriArc arc,
                             unsigned first_variable, BasePosition at)
{
    if (arc.kind == PETRI_CANCEL)
        PETRI_FAIL(checker, at, "\"cancel\" takes one token, or \"all\"");
    if (binds_from(arc.pattern, first_variable)) {
        if (arc.weight->kind != PETRI_CONSTANT || petri_is_whole(arc.weight, 0))
            PETRI_FAIL(checker, at, "an arc that binds a name needs a fixed weight of 1 or more");
        add_arc(checker, head, (PetriArc){PETRI_READ, arc.pattern, NULL}, at);
        head->names_only = true;
        const PetriColour *colour = arc.pattern.place->colour;
        const PetriExpression **untimed = petri_value_new(checker, colour).words;
        for (unsigned word = 0; word < colour->width; word++)
            untimed[word] = colour->slots[word].time ? NULL : arc.pattern.terms[word];
        arc.pattern.terms = untimed;
    }
    add_arc(checker, head, arc, at);
}

/* A pattern's term may be evaluated first of all, as a key. So one that may be undefined is made to
 * depend on the guards above it. Those that count are left out, since a key cannot hold a count. */
static const PetriExpression *protect(PetriChecker *checker, const Head *head,
                                      const PetriExpression *term, BasePosition at)
{
    if (!term || !(term->traits & PETRI_MAY_FAIL))
        return term;
    const PetriExpression *unused =
        term->slot.real ? petri_real(checker->arena, 0) : petri_whole(checker->arena, 0);
    for (unsigned i = head->guards->len; i-- > 0;) {
        const PetriExpression *guard = head->guards->pdata[i];
        if (!(guard->traits & PETRI_COUNTS))
            term = petri_select(checker->arena, guard, term, unused);
    }
    petri_limit_size(checker, petri_scalar(checker, checker->whole, term), at);
    return term;
}

static void check_arc(PetriChecker *checker, Head *head, const PetriSyntax *syntax)
{
    PetriArc arc = {.kind = PETRI_TAKE};
    if (!g_str_equal(syntax->name, "take"))
        arc.kind = g_str_equal(syntax->name, "read") ? PETRI_READ : PETRI_CANCEL;
    const PetriExpression *weight =
        syntax->other ? petri_check_weight(checker, syntax->other) : NULL;
    unsigned first_variable = checker->routine.variable_count;
    arc.pattern = petri_check_tokens(checker, syntax->value, PATTERN_ARC);
    arc.weight = weight && !petri_is_whole(weight, 1) ? weight : NULL;
    for (unsigned word = 0; word < arc.pattern.place->colour->width; word++) {
        if (arc.pattern.terms[word] && arc.pattern.terms[word]->traits & PETRI_COUNTS)
            PETRI_FAIL(checker, syntax->at,
                       "a pattern cannot hold a count; compare it in \"when\"");
        arc.pattern.terms[word] = protect(checker, head, arc.pattern.terms[word], syntax->at);
    }
    if (arc.weight)
        add_weighted_arc(checker, head, arc, first_variable, syntax->at);
    else
        add_arc(checker, head, arc, syntax->at);
}

/* A read arc on a hidden place that holds each value once. No two picks share a place, since each
 * arc needs a token of its own and they may pick the same value. */
static void check_pick(PetriChecker *checker, Head *head, const PetriSyntax *syntax)
{
    const PetriColour *colour = petri_check_colour(checker, syntax->value);
    int64_t size = petri_colour_size(colour);
    if (size < 0 || size > PETRI_MAX_PICKED_VALUES)
        PETRI_FAIL(checker, syntax->value->at, "%s has more than the %d values that pick can try",
                   colour->name, PETRI_MAX_PICKED_VALUES);
    if (syntax->other->kind != SYNTAX_NAME || petri_syntax_is(syntax->other, SYNTAX_NAME, "_"))
        PETRI_FAIL(checker, syntax->other->at, "expected a name, as in pick s in Server");
    const char *name =
        petri_arena_printf(checker->arena, "%s of %s", syntax->other->name, head->transition->name);
    const PetriPlace *place = petri_add_hidden_place(checker, name, colour, syntax->at);
    PetriValue value = petri_new_variables(checker, colour);
    petri_check_pattern(checker, syntax->other, value, PATTERN_NAMES);
    add_arc(checker, head, (PetriArc){PETRI_READ, {place, value.words}, NULL}, syntax->at);
}

/* Splits at each "and", so that each part can be tested as soon as its variables are bound. */
static void add_guard(Head *head, const PetriExpression *guard)
{
    if (guard->kind == PETRI_SELECT && petri_is_whole(guard->operands[2], 0)) {
        add_guard(head, guard->operands[0]);
        add_guard(head, guard->operands[1]);
    } else if (!petri_is_whole(guard, 1)) {
        g_ptr_array_add(head->guards, (void *)guard);
    }
}

static const PetriExpression *check_inhibitor(PetriChecker *checker, const PetriSyntax *syntax)
{
    const PetriExpression *threshold =
        syntax->other ? petri_check_weight(checker, syntax->other) : petri_whole(checker->arena, 1);
    return petri_operation(checker->arena, syntax->at, PETRI_LESS,
                           petri_check_count(checker, syntax->value), threshold);
}

static void check_clause(PetriChecker *checker, Head *head, const PetriSyntax *clause)
{
    unsigned guards = head->guards->len;
    if (clause->kind == SYNTAX_LET) {
        petri_check_statement(checker, clause, NULL);
    } else if (clause->kind == SYNTAX_WHEN) {
        add_guard(head, petri_check_untimed(checker, clause->value, checker->boolean, "a guard"));
    } else if (clause->kind == SYNTAX_PICK) {
        check_pick(checker, head, clause);
    } else if (clause->kind == SYNTAX_LEAST) {
        if (head->transition->least)
            PETRI_FAIL(checker, clause->at, "a transition has only one \"least\"");
        head->transition->least =
            petri_check_untimed(checker, clause->value, checker->real, "\"least\"");
    } else if (g_str_equal(clause->name, "unless")) {
        add_guard(head, check_inhibitor(checker, clause));
    } else {
        check_arc(checker, head, clause);
    }
    bool always_holds = clause->kind == SYNTAX_WHEN && head->guards->len == guards;
    if (clause->kind != SYNTAX_LET && !always_holds)
        petri_note_clause(checker, clause, NULL);
}

/* The head ends with the last arc or guard that comes before any action. */
static unsigned head_length(PetriSyntaxList clauses)
{
    unsigned length = 0;
    for (unsigned i = 0; i < clauses.count; i++) {
        PetriSyntaxKind kind = clauses.at[i]->kind;
        if (kind == SYNTAX_ARC || kind == SYNTAX_PICK || kind == SYNTAX_WHEN ||
            kind == SYNTAX_LEAST)
            length = i + 1;
        else if (kind != SYNTAX_LET)
            break;
    }
    return length;
}

/* An arc's names stand for variables in a row. */
static void note_names(PetriChecker *checker, GArray *names, unsigned first_symbol)
{
    const GPtrArray *symbols = checker->scope->values;
    for (unsigned i = first_symbol; i < symbols->len; i++) {
        const PetriSymbol *symbol = symbols->pdata[i];
        const PetriColour *colour = symbol->value.colour;
        if (colour->width > 0)
            g_array_append_vals(
                names, &(PetriName){symbol->name, colour, symbol->value.words[0]->variable}, 1);
    }
}

static void check_head(PetriChecker *checker, PetriTransition *transition, PetriSyntaxList clauses)
{
    Head head = {.transition = transition, .guards = petri_arena_list(checker->arena)};
    head.arcs = PETRI_NEW(checker->arena, PetriArc, MIN(2 * clauses.count, PETRI_MAX_ARCS));
    GArray *names =
        petri_arena_own(checker->arena, g_array_sized_new(FALSE, FALSE, sizeof(PetriName), 1),
                        (GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < clauses.count; i++) {
        unsigned declared = checker->scope->values->len;
        check_clause(checker, &head, clauses.at[i]);
        if (clauses.at[i]->kind == SYNTAX_ARC || clauses.at[i]->kind == SYNTAX_PICK)
            note_names(checker, names, declared);
    }
    transition->names = (const void *)names->data;
    transition->name_count = names->len;
    transition->arcs = head.arcs;
    transition->guards = (const PetriExpression **)head.guards->pdata;
    transition->guard_count = head.guards->len;
}

/* A count that the head has named keeps its value in the body, where tokens are gone. */
static void freeze_counts(PetriChecker *checker, PetriBlock *snapshot)
{
    GPtrArray *symbols = checker->scope->values;
    for (unsigned i = 0; i < symbols->len; i++) {
        PetriSymbol *symbol = symbols->pdata[i];
        PetriValue frozen = petri_value_new(checker, symbol->value.colour);
        for (unsigned word = 0; word < frozen.colour->width; word++) {
            const PetriExpression *live = symbol->value.words[word];
            frozen.words[word] =
                live->traits & PETRI_COUNTS ? petri_assign(checker, snapshot, live) : live;
        }
        symbol->value = frozen;
    }
}

static void check_body(PetriChecker *checker, PetriTransition *transition, PetriSyntaxList actions)
{
    PetriBlock snapshot = {0}, body = {0};
    freeze_counts(checker, &snapshot);
    checker->routine.head_variable_count = checker->routine.variable_count;
    checker->routine.snapshot = &snapshot;
    checker->routine.block = &body;
    for (unsigned i = 0; i < actions.count; i++)
        petri_check_statement(checker, actions.at[i], NULL);
    transition->snapshot = snapshot.first;
    transition->body = body.first;
    transition->variable_count = checker->routine.variable_count;
    checker->routine = (PetriRoutine){0};
}

static void check_options(PetriChecker *checker, PetriTransition *transition,
                          const PetriSyntax *declaration)
{
    if (declaration->value)
        transition->priority = petri_check_known(checker, declaration->value, checker->whole).whole;
    g_hash_table_add(checker->priorities, &transition->priority);
    if (g_hash_table_size(checker->priorities) > PETRI_MAX_PRIORITIES)
        PETRI_FAIL(checker, declaration->at, "a net has at most %d different priorities",
                   PETRI_MAX_PRIORITIES);
    if (!declaration->other)
        return;
    transition->weight = petri_check_known(checker, declaration->other, checker->real).real;
    if (transition->weight <= 0 || transition->weight > SIM_MAX_ARGUMENT)
        PETRI_FAIL(checker, declaration->other->at, "a weight is above 0 and at most %g",
                   SIM_MAX_ARGUMENT);
}

void petri_declare_transition(PetriChecker *checker, const PetriSyntax *declaration)
{
    petri_declare_public(checker, SYMBOL_TRANSITION, declaration);
    PetriTransition *transition = PETRI_NEW(checker->arena, PetriTransition, 1);
    *transition = (PetriTransition){.number = checker->net->transitions->len,
                                    .name = petri_qualify(checker, declaration->name),
                                    .at = declaration->at,
                                    .weight = 1};
    check_options(checker, transition, declaration);

    PetriScope *outer = petri_open_scope(checker);
    checker->routine =
        (PetriRoutine){.name = transition->name, .first_symbol = checker->symbol_count};
    PetriSyntaxList clauses = declaration->items;
    unsigned length = head_length(clauses);
    check_head(checker, transition, (PetriSyntaxList){clauses.at, length});
    check_body(
        checker, transition,
        (PetriSyntaxList){length ? clauses.at + length : clauses.at, clauses.count - length});
    checker->scope = outer;
    g_ptr_array_add(checker->net->transitions, transition);
}
