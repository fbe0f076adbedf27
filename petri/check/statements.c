/* What a transition does when it fires, and what gives the initial marking. */
#include "petri/check/checker.h"
#include "petri/limits.h"

typedef struct {
    PetriStatement *statement; /* NULL if the loop is known to be empty */
    PetriBlock body;
    PetriNesting outer;
    const PetriExpression *index;
} Loop;

static PetriStatement *add(PetriChecker *checker, PetriStatementKind kind, BasePosition at)
{
    return petri_add_statement(checker, checker->routine.block, kind, at);
}

static void open_loop(PetriChecker *checker, Loop *loop, const PetriExpression *first,
                      const PetriExpression *last, BasePosition at)
{
    PetriSlot bounds = {.low = first->slot.low, .high = last->slot.high};
    bool empty = bounds.low > bounds.high;
    *loop = (Loop){.index = petri_new_variable(checker, empty ? PETRI_ANY_WHOLE : bounds, 0)};
    if (!empty) {
        loop->statement = add(checker, PETRI_FOR, at);
        loop->statement->target = loop->index->variable;
        loop->statement->value = first;
        loop->statement->other = last;
    }
    loop->outer = petri_open_block(checker, &loop->body, empty);
}

static PetriValue open_loop_over(PetriChecker *checker, Loop *loop, const PetriColour *colour,
                                 BasePosition at)
{
    int64_t size = petri_colour_size(colour);
    if (size < 0)
        PETRI_FAIL(checker, at, "%s has too many values to go through them all", colour->name);
    open_loop(checker, loop, petri_whole(checker->arena, 0), petri_whole(checker->arena, size - 1),
              at);
    PetriValue value = petri_nth_value(checker, colour, loop->index);
    petri_limit_size(checker, value, at);
    return value;
}

static void close_loop(PetriChecker *checker, const Loop *loop)
{
    petri_close_block(checker, loop->outer);
    if (loop->statement)
        loop->statement->body = loop->body.first;
}

static void check_for(PetriChecker *checker, const PetriSyntax *syntax, const PetriPlace *initial)
{
    Loop loop;
    PetriValue each;
    const PetriExpression *bounds[2];
    if (petri_check_range(checker, syntax->value, bounds)) {
        open_loop(checker, &loop, bounds[0], bounds[1], syntax->at);
        each = petri_scalar(checker, checker->whole, loop.index);
    } else {
        const PetriColour *colour = petri_check_colour(checker, syntax->value);
        each = open_loop_over(checker, &loop, colour, syntax->value->at);
    }
    petri_check_pattern(checker, syntax->other, each, PATTERN_NAMES);
    petri_check_enclosed(checker, syntax, false, syntax->items, initial);
    close_loop(checker, &loop);
}

static void check_if(PetriChecker *checker, const PetriSyntax *syntax, const PetriPlace *initial)
{
    const PetriExpression *condition =
        petri_check_untimed(checker, syntax->condition, checker->boolean, "a condition");
    const PetriSyntax *around = condition->kind == PETRI_CONSTANT ? NULL : syntax;
    PetriBlock yes = {0}, no = {0};
    PetriNesting outer = petri_open_block(checker, &yes, petri_is_whole(condition, 0));
    petri_check_enclosed(checker, around, false, syntax->items, initial);
    petri_close_block(checker, outer);
    outer = petri_open_block(checker, &no, petri_is_whole(condition, 1));
    petri_check_enclosed(checker, around, true, syntax->others, initial);
    petri_close_block(checker, outer);
    petri_add_branches(checker, checker->routine.block, condition, yes, no);
}

const PetriExpression *petri_check_weight(PetriChecker *checker, const PetriSyntax *syntax)
{
    const PetriColour *natural = petri_colour_range(checker->arena, 0, G_MAXINT32);
    return petri_check_untimed(checker, syntax, natural, "a number of tokens");
}

static void add_give(PetriChecker *checker, const PetriSyntax *give, const PetriPlace *place,
                     PetriValue token)
{
    petri_untimed_fields(checker, token, give->at, "a field that is not a time");
    if (give->condition && petri_syntax_is(give->condition, SYNTAX_CALL, "exp") &&
        !petri_find(checker, SYMBOL_FUNCTION, "exp"))
        PETRI_FAIL(checker, give->condition->at,
                   "exp(x) is e to the power x; write exponential(mean) for a random delay, or "
                   "exp(x) * 1s for a fixed one");
    const PetriExpression *delay = give->condition
                                       ? petri_check_word(checker, give->condition, checker->time)
                                       : petri_real(checker->arena, 0);
    BasePosition at = give->condition ? give->condition->at : give->at;
    if (delay->kind == PETRI_CONSTANT && delay->constant.real < 0 && !checker->routine.unreachable)
        PETRI_FAIL(checker, at, "a delay cannot be negative");
    PetriStatement *statement = add(checker, PETRI_GIVE, at);
    statement->pattern = (PetriPattern){place, token.words};
    statement->value = delay;
}

/* `token` is NULL for every value of the place's colour. */
static void give_tokens(PetriChecker *checker, const PetriSyntax *give, const PetriPlace *place,
                        const PetriSyntax *copies, const PetriSyntax *token)
{
    Loop loop;
    if (copies) {
        open_loop(checker, &loop, petri_whole(checker->arena, 1),
                  petri_check_weight(checker, copies), give->at);
        give_tokens(checker, give, place, NULL, token);
        close_loop(checker, &loop);
    } else if (!token) {
        add_give(checker, give, place, open_loop_over(checker, &loop, place->colour, give->at));
        close_loop(checker, &loop);
    } else {
        add_give(checker, give, place, petri_check_as(checker, token, place->colour));
    }
}

static void check_give(PetriChecker *checker, const PetriSyntax *give, const PetriPlace *initial)
{
    if (give->flag && initial && initial->colour->width == 0)
        PETRI_FAIL(checker, ((BasePosition){give->at.source, give->at.line, give->at.column - 1}),
                   PETRI_COMMA_IN_NUMBER);
    if (!initial) {
        const PetriPlace *place = petri_require(checker, SYMBOL_PLACE, give->value)->place;
        give_tokens(checker, give, place, give->other,
                    petri_arguments(checker, give->value, place->colour));
    } else if (initial->colour->width == 0 && !give->other && give->value &&
               give->value->kind != SYNTAX_TUPLE) {
        give_tokens(checker, give, initial, give->value, NULL); /* place slots = 3 */
    } else {
        give_tokens(checker, give, initial, give->other, give->value);
    }
}

/* True counts as 1, so that the mean of a condition is its share. */
const PetriExpression *petri_check_amount(PetriChecker *checker, const PetriSyntax *syntax)
{
    PetriValue value = petri_check_value(checker, syntax);
    if (value.colour->kind == PETRI_BOOL)
        value.colour = checker->whole;
    return petri_convert(checker, value, checker->real, syntax->at).words[0];
}

static void check_observe(PetriChecker *checker, const PetriSyntax *syntax)
{
    unsigned number = petri_tally(checker, SYMBOL_MONITOR, syntax);
    const PetriMonitor *monitor = checker->net->monitors->pdata[number];
    if (monitor->level)
        PETRI_FAIL(checker, syntax->at, "\"%s\" is averaged over time, so nothing observes it",
                   syntax->name);
    const PetriExpression *value = petri_check_amount(checker, syntax->value);
    PetriStatement *statement = add(checker, PETRI_OBSERVE, syntax->at);
    statement->target = number;
    statement->value = value;
}

static void check_charge(PetriChecker *checker, const PetriSyntax *syntax)
{
    unsigned number = petri_tally(checker, SYMBOL_COUNTER, syntax);
    const PetriColour *keys = petri_colour_range(checker->arena, 0, PETRI_MAX_COUNTER_KEYS - 1);
    const PetriExpression *key =
        syntax->other ? petri_check_untimed(checker, syntax->other, keys, "a counter's key")
                      : petri_whole(checker->arena, 0);
    const PetriExpression *value = petri_check_amount(checker, syntax->value);
    if (petri_is_whole(value, 0))
        return;
    PetriStatement *statement = add(checker, PETRI_CHARGE, syntax->at);
    statement->target = number;
    statement->value = value;
    statement->other = key;
}

static void check_do(PetriChecker *checker, const PetriSyntax *syntax)
{
    const PetriStatement *last = checker->routine.block->last;
    petri_check_value(checker, syntax->value);
    if (checker->routine.block->last == last && !checker->routine.unreachable)
        PETRI_FAIL(checker, syntax->value->at, "this does nothing; \"do\" is for a stateful call");
}

void petri_check_statement(PetriChecker *checker, const PetriSyntax *syntax,
                           const PetriPlace *initial)
{
    petri_enter(&checker->reader, syntax->at);
    if (syntax->kind == SYNTAX_LET || syntax->kind == SYNTAX_GIVE || syntax->kind == SYNTAX_ALL)
        petri_note_clause(checker, syntax, initial);
    switch (syntax->kind) {
    case SYNTAX_LET:
        petri_check_pattern(checker, syntax->other, petri_check_value(checker, syntax->value),
                            PATTERN_NAMES);
        break;
    case SYNTAX_GIVE:
        check_give(checker, syntax, initial);
        break;
    case SYNTAX_OBSERVE:
        check_observe(checker, syntax);
        break;
    case SYNTAX_CHARGE:
        check_charge(checker, syntax);
        break;
    case SYNTAX_DO:
        check_do(checker, syntax);
        break;
    case SYNTAX_IF:
        check_if(checker, syntax, initial);
        break;
    case SYNTAX_FOR:
        check_for(checker, syntax, initial);
        break;
    case SYNTAX_ALL:
        petri_check_sweep(checker, syntax);
        break;
    default:
        PETRI_FAIL(checker, syntax->at,
                   "arcs and guards come first in a transition, before its actions");
    }
    petri_leave(&checker->reader);
}
