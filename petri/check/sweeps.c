/* "take all" and "cancel all", with their totals and blocks. */
#include "petri/check/checker.h"

/* Adds each token's share to a variable that `before` sets to zero. */
static PetriValue check_total(PetriChecker *checker, const PetriSyntax *total, PetriBlock *before)
{
    PetriValue share = petri_scalar(checker, checker->whole, petri_whole(checker->arena, 1));
    if (petri_syntax_is(total, SYNTAX_CALL, "sum") && total->items.count == 1)
        share = petri_check_number(checker, total->items.at[0]);
    else if (!petri_syntax_is(total, SYNTAX_NAME, "count"))
        PETRI_FAIL(checker, total->at, "expected \"count\" or \"sum(...)\"");
    bool real = share.words[0]->slot.real;
    const PetriExpression *variable = petri_new_variable(
        checker, real ? PETRI_ANY_REAL : PETRI_ANY_WHOLE, share.words[0]->traits);
    PetriValue so_far = petri_scalar(checker, real ? share.colour : checker->whole, variable);
    petri_reassign(checker, before, variable,
                   real ? petri_real(checker->arena, 0) : petri_whole(checker->arena, 0));
    petri_reassign(
        checker, checker->routine.block, variable,
        petri_arithmetic(checker, PETRI_ADD, PETRI_REAL_ADD, so_far, share, total->at).words[0]);
    return so_far;
}

static PetriPattern check_swept(PetriChecker *checker, const PetriSyntax *tokens)
{
    unsigned first = checker->routine.variable_count;
    PetriPattern pattern = petri_check_tokens(checker, tokens, PATTERN_CASE);
    unsigned width = pattern.place->colour->width;
    for (unsigned word = 0; word < width; word++) {
        for (unsigned own = first; own < first + width; own++) {
            if (petri_expression_uses(pattern.terms[word], own))
                PETRI_FAIL(checker, tokens->at, "this pattern cannot use a name that it binds");
        }
    }
    return pattern;
}

static bool has_statement_on(const PetriStatement *body, PetriStatementKind kind,
                             const PetriPlace *place)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    petri_statements_collect(body, kind, found);
    for (unsigned i = 0; i < found->len; i++) {
        if (((const PetriStatement *)found->pdata[i])->pattern.place == place)
            return true;
    }
    return false;
}

/* A sweep knows its tokens by their number. If its block removed some and gave others, a
 * "cancel all", to which new tokens are visible, would go on to those. */
static bool replaces_tokens(const PetriStatement *body, const PetriPlace *place)
{
    return has_statement_on(body, PETRI_GIVE, place) &&
           (has_statement_on(body, PETRI_TAKE_ALL, place) ||
            has_statement_on(body, PETRI_CANCEL_ALL, place));
}

void petri_check_sweep(PetriChecker *checker, const PetriSyntax *syntax)
{
    PetriBlock *block = checker->routine.block, body = {0};
    PetriScope *outer_scope = petri_open_scope(checker);
    unsigned first = checker->routine.variable_count;
    PetriPattern pattern = check_swept(checker, syntax->value);
    PetriNesting outer = petri_open_block(checker, &body, false);
    PetriValue *totals = PETRI_NEW(checker->arena, PetriValue, syntax->others.count);
    for (unsigned i = 0; i < syntax->others.count; i++)
        totals[i] = check_total(checker, syntax->others.at[i]->value, block);
    petri_check_enclosed(checker, syntax, false, syntax->items, NULL);
    petri_close_block(checker, outer);
    checker->scope = outer_scope;

    bool takes = g_str_equal(syntax->name, "take");
    if (!takes && replaces_tokens(body.first, pattern.place))
        PETRI_FAIL(
            checker, syntax->at,
            "the block of this \"cancel all\" may give to \"%s\" or take all of it, but not both",
            pattern.place->name);
    PetriStatement *statement =
        petri_add_statement(checker, block, takes ? PETRI_TAKE_ALL : PETRI_CANCEL_ALL, syntax->at);
    statement->pattern = pattern;
    statement->target = first;
    statement->body = body.first;
    for (unsigned i = 0; i < syntax->others.count; i++)
        petri_declare_variable(checker, syntax->others.at[i], totals[i]);
}
