/* The meaning of an expression. */
#include "petri/check/checker.h"
#include "petri/limits.h"

#include <inttypes.h>

static PetriValue check_name(PetriChecker *checker, const PetriSyntax *syntax)
{
    PetriSymbol *symbol = petri_find(checker, SYMBOL_VALUE, syntax->name);
    if (symbol) {
        symbol->used = true;
        return symbol->value;
    }
    if (petri_find(checker, SYMBOL_VARIANT, syntax->name))
        return petri_check_call(checker, syntax);
    if (g_str_equal(syntax->name, "_"))
        PETRI_FAIL(checker, syntax->at, "\"_\" stands only in a pattern; this needs a value");
    petri_fail_unknown_value(checker, syntax, "");
}

static PetriValue check_compound(PetriChecker *checker, const PetriSyntax *syntax)
{
    bool record = syntax->kind == SYNTAX_RECORD;
    unsigned count = syntax->items.count;
    PetriMember *members = PETRI_NEW(checker->arena, PetriMember, count);
    PetriValue *parts = PETRI_NEW(checker->arena, PetriValue, count);
    for (unsigned i = 0; i < count; i++) {
        const PetriSyntax *item = syntax->items.at[i];
        parts[i] = petri_check_value(checker, record ? item->value : item);
        members[i] = (PetriMember){.name = record ? item->name : NULL, .colour = parts[i].colour};
    }
    PetriColourKind kind = record ? PETRI_RECORD : PETRI_TUPLE;
    PetriValue value =
        petri_value_new(checker, petri_compound(checker, kind, members, count, syntax->at));
    for (unsigned i = 0; i < count; i++)
        petri_set_member(value, &members[i], parts[i]);
    return value;
}

static PetriValue check_now(PetriChecker *checker, const PetriSyntax *syntax)
{
    PetriExpression *now = petri_expression_new(checker->arena, PETRI_NOW, syntax->at, NULL, 0);
    now->slot = PETRI_ANY_REAL;
    now->traits = PETRI_TIMED;
    return petri_scalar(checker, checker->time, now);
}

static PetriValue check_any(PetriChecker *checker, const PetriSyntax *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_WHOLE:
    case SYNTAX_BOOL:
        return petri_scalar(checker,
                            syntax->kind == SYNTAX_BOOL ? checker->boolean : checker->whole,
                            petri_whole(checker->arena, syntax->number.whole));
    case SYNTAX_REAL:
        return petri_scalar(checker, checker->real,
                            petri_real(checker->arena, syntax->number.real));
    case SYNTAX_NOW:
        return check_now(checker, syntax);
    case SYNTAX_NAME:
        return check_name(checker, syntax);
    case SYNTAX_CALL:
        return petri_check_call(checker, syntax);
    case SYNTAX_TUPLE:
    case SYNTAX_RECORD:
        return check_compound(checker, syntax);
    case SYNTAX_FIELD: {
        PetriValue record = petri_check_value(checker, syntax->value);
        return petri_member(record, petri_field(checker, record.colour, syntax->name, syntax->at));
    }
    case SYNTAX_UNARY:
        return petri_check_unary(checker, syntax);
    case SYNTAX_BINARY:
        return petri_check_binary(checker, syntax);
    case SYNTAX_CHOICE:
        return petri_check_choice(checker,
                                  petri_check_word(checker, syntax->condition, checker->boolean),
                                  syntax->value, syntax->other, NULL);
    case SYNTAX_MATCH:
        return petri_check_match(checker, syntax);
    default:
        g_assert_not_reached();
    }
}

PetriValue petri_check_value(PetriChecker *checker, const PetriSyntax *syntax)
{
    petri_enter(&checker->reader, syntax->at);
    PetriValue value = check_any(checker, syntax);
    petri_limit_size(checker, value, syntax->at);
    petri_leave(&checker->reader);
    return value;
}

void petri_limit_size(PetriChecker *checker, PetriValue value, BasePosition at)
{
    for (unsigned word = 0; word < value.colour->width; word++) {
        if (value.words[word]->size > PETRI_MAX_EXPRESSION_SIZE)
            PETRI_FAIL(checker, at, "this expands to more than %d operations, which is the limit",
                       PETRI_MAX_EXPRESSION_SIZE);
    }
}

bool petri_is_whole_real(const PetriSyntax *syntax, PetriWord *whole)
{
    return syntax->kind == SYNTAX_REAL && !syntax->flag &&
           syntax->number.real == floor(syntax->number.real) &&
           !petri_set_rounded(whole, syntax->number.real);
}

PetriValue petri_check_as(PetriChecker *checker, const PetriSyntax *syntax,
                          const PetriColour *colour)
{
    PetriWord whole;
    if (colour->kind == PETRI_INT && petri_is_whole_real(syntax, &whole))
        PETRI_FAIL(checker, syntax->at,
                   "expected %s, but this is written as a real; write %" PRId64, colour->name,
                   whole.whole);
    bool by_member = syntax->kind == SYNTAX_TUPLE && colour->kind != PETRI_UNION &&
                     syntax->items.count == colour->member_count && colour->member_count > 0;
    if (!by_member)
        return petri_convert(checker, petri_check_value(checker, syntax), colour, syntax->at);
    /* One member at a time, so that a mistake is shown where it is. */
    PetriValue value = petri_value_new(checker, colour);
    for (unsigned i = 0; i < colour->member_count; i++) {
        const PetriMember *member = &colour->members[i];
        petri_set_member(value, member,
                         petri_check_as(checker, syntax->items.at[i], member->colour));
    }
    return value;
}

const PetriExpression *petri_check_word(PetriChecker *checker, const PetriSyntax *syntax,
                                        const PetriColour *colour)
{
    return petri_check_as(checker, syntax, colour).words[0];
}

const PetriExpression *petri_check_untimed(PetriChecker *checker, const PetriSyntax *syntax,
                                           const PetriColour *colour, const char *what)
{
    return petri_untimed(checker, petri_check_word(checker, syntax, colour), syntax->at, what);
}

/* An operation on constants is left unfolded only if it fails. */
static void report_failure(PetriChecker *checker, const PetriExpression *word)
{
    bool known = word->kind == PETRI_APPLY;
    for (unsigned i = 0; word->kind != PETRI_COUNT && i < word->operand_count; i++) {
        report_failure(checker, word->operands[i]);
        known &= word->operands[i]->kind == PETRI_CONSTANT;
    }
    PetriWord result;
    if (known)
        PETRI_FAIL(checker, word->at, "%s",
                   petri_apply(word->operation, word->operands[0]->constant,
                               word->operands[word->operand_count - 1]->constant, &result));
}

PetriValue petri_constant(PetriChecker *checker, PetriValue value, BasePosition at)
{
    for (unsigned word = 0; word < value.colour->width; word++) {
        if (value.words[word]->kind == PETRI_CONSTANT)
            continue;
        report_failure(checker, value.words[word]);
        PETRI_FAIL(checker, at, "this must be known before the net runs");
    }
    return value;
}

PetriWord petri_check_known(PetriChecker *checker, const PetriSyntax *syntax,
                            const PetriColour *colour)
{
    PetriValue value = petri_check_as(checker, syntax, colour);
    return petri_constant(checker, value, syntax->at).words[0]->constant;
}

const PetriSyntax *petri_arguments(PetriChecker *checker, const PetriSyntax *call,
                                   const PetriColour *colour)
{
    if (call->value)
        PETRI_FAIL(checker, call->value->at, "only a random draw comes \"from\" a stream");
    if (call->items.count == 1)
        return call->items.at[0];
    bool product = colour->kind == PETRI_TUPLE || colour->kind == PETRI_RECORD;
    unsigned wanted = product ? colour->member_count : 1;
    if (call->items.count != wanted)
        PETRI_FAIL(checker, call->at, "\"%s\" holds %s, which is %u value%s, but %u stand here",
                   call->name, colour->name, wanted, wanted == 1 ? "" : "s", call->items.count);
    PetriSyntax *tuple = PETRI_NEW(checker->arena, PetriSyntax, 1);
    *tuple = (PetriSyntax){.kind = SYNTAX_TUPLE, .at = call->at, .items = call->items};
    return tuple;
}
