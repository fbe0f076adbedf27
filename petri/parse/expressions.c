/* Expressions, by precedence climbing. */
#include "petri/parse/syntax.h"

#include <string.h>

enum { VARIANTS = 1, RANGE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, NEGATION };

static const struct {
    const char *symbol;
    int precedence;
} binary_operators[] = {
    {"|", VARIANTS},    {"..", RANGE},      {"..<", RANGE},     {"or", OR},
    {"and", AND},       {"==", COMPARISON}, {"!=", COMPARISON}, {"<", COMPARISON},
    {"<=", COMPARISON}, {">", COMPARISON},  {">=", COMPARISON}, {"+", SUM},
    {"-", SUM},         {"*", PRODUCT},     {"/", PRODUCT},     {"div", PRODUCT},
    {"mod", PRODUCT},
};

static PetriSyntax *parse_above(PetriLexer *lexer, int weakest);

PetriSyntax *petri_parse_label(PetriLexer *lexer)
{
    PetriSyntax *label = petri_parse_named(lexer, SYNTAX_LABEL);
    petri_lexer_expect(lexer, ":");
    label->value = petri_parse_expression(lexer);
    return label;
}

static PetriSyntax *parse_field(PetriLexer *lexer)
{
    PetriLexer ahead = *lexer;
    petri_parse_named(&ahead, SYNTAX_LABEL);
    if (petri_lexer_sees(&ahead, ",") || petri_lexer_sees(&ahead, "}"))
        petri_fail(lexer->reader, lexer->next.at,
                   "a field is written as in { id: int }, and variants as in Red | Green");
    return petri_parse_label(lexer);
}

static PetriSyntax *parse_case(PetriLexer *lexer)
{
    PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_CASE, lexer->next.at);
    node->condition = petri_parse_expression(lexer);
    petri_lexer_expect(lexer, "=>");
    node->value = petri_parse_expression(lexer);
    return node;
}

static PetriSyntax *parse_name_or_call(PetriLexer *lexer)
{
    bool quoted = lexer->next.kind == PETRI_LEXEME_STRING;
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_NAME);
    node->flag = quoted;
    if (petri_lexer_accept(lexer, "(")) {
        node->kind = SYNTAX_CALL;
        node->items = petri_parse_list(lexer, petri_parse_expression, ")");
    }
    return node;
}

static PetriSyntax *parse_bracketed(PetriLexer *lexer, PetriSyntax *node)
{
    if (petri_lexer_accept(lexer, "(")) {
        node->kind = SYNTAX_TUPLE;
        node->items = petri_parse_list(lexer, petri_parse_expression, ")");
        return node->items.count == 1 ? node->items.at[0] : node;
    }
    if (petri_lexer_accept(lexer, "{")) {
        node->kind = SYNTAX_RECORD;
        node->items = petri_parse_list(lexer, parse_field, "}");
    } else if (petri_lexer_accept(lexer, "if")) {
        node->kind = SYNTAX_CHOICE;
        node->condition = petri_parse_condition(lexer);
        petri_lexer_expect(lexer, "then");
        node->value = petri_parse_expression(lexer);
        petri_lexer_expect(lexer, "else");
        node->other = petri_parse_expression(lexer);
    } else if (petri_lexer_accept(lexer, "match")) {
        node->kind = SYNTAX_MATCH;
        node->value = petri_parse_expression(lexer);
        petri_lexer_expect(lexer, "{");
        node->items = petri_parse_list(lexer, parse_case, "}");
    } else if (petri_lexer_sees(lexer, ".") && g_ascii_isdigit(*lexer->rest)) {
        petri_fail(lexer->reader, node->at, "a number starts with a digit, as in 0.5");
    } else {
        petri_lexer_unexpected(lexer, "a value", NULL);
    }
    return node;
}

static PetriSyntax *parse_primary(PetriLexer *lexer)
{
    PetriLexeme first = lexer->next;
    if (first.kind == PETRI_LEXEME_NAME || first.kind == PETRI_LEXEME_STRING) {
        PetriSyntax *node = parse_name_or_call(lexer);
        if (node->kind == SYNTAX_CALL && petri_lexer_accept(lexer, "from"))
            node->value = parse_name_or_call(lexer);
        return node;
    }
    PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_NOW, first.at);
    if (first.kind == PETRI_LEXEME_WHOLE || first.kind == PETRI_LEXEME_REAL) {
        node->kind = first.kind == PETRI_LEXEME_WHOLE ? SYNTAX_WHOLE : SYNTAX_REAL;
        node->number = first.number;
        node->flag = first.has_unit;
    } else if (petri_lexer_sees(lexer, "true") || petri_lexer_sees(lexer, "false")) {
        node->kind = SYNTAX_BOOL;
        node->number.whole = petri_lexer_sees(lexer, "true");
    } else if (!petri_lexer_sees(lexer, "now")) {
        return parse_bracketed(lexer, node);
    }
    petri_lexer_take(lexer);
    return node;
}

static PetriSyntax *parse_operand(PetriLexer *lexer)
{
    if (petri_lexer_sees(lexer, "not") || petri_lexer_sees(lexer, "-")) {
        int precedence = petri_lexer_sees(lexer, "not") ? NOT : NEGATION;
        PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_UNARY, lexer->next.at);
        node->name = petri_lexer_take(lexer).text;
        node->value = parse_above(lexer, precedence);
        return node;
    }
    PetriSyntax *node = parse_primary(lexer);
    while (petri_lexer_accept(lexer, ".")) {
        PetriSyntax *field = petri_parse_named(lexer, SYNTAX_FIELD);
        field->value = node;
        node = field;
    }
    return node;
}

static int next_precedence(const PetriLexer *lexer)
{
    for (size_t i = 0; i < G_N_ELEMENTS(binary_operators); i++) {
        if (petri_lexer_sees(lexer, binary_operators[i].symbol))
            return binary_operators[i].precedence;
    }
    return 0;
}

static PetriSyntax *span(const PetriLexer *lexer, const char *start, PetriSyntax *node)
{
    node->start = start;
    node->end = lexer->taken_end;
    return node;
}

/* Whoever writes 1/2 h means half an hour, but a unit belongs to its own number. */
static _Noreturn void refuse_fraction(PetriLexer *lexer, PetriLexeme above)
{
    const char *below = lexer->next.text, *after_digits = lexer->next_start + strlen(below);
    const char *unit = petri_arena_printf(lexer->reader->arena, "%.*s",
                                          (int)(lexer->rest - after_digits), after_digits);
    petri_fail(
        lexer->reader, above.at,
        "the unit belongs to the %s alone; write %s%s / %s for a time, or %s / (%s%s) for a rate",
        below, above.text, unit, below, above.text, below, unit);
}

static PetriSyntax *parse_above(PetriLexer *lexer, int weakest)
{
    petri_enter(lexer->reader, lexer->next.at);
    const char *start = lexer->next_start;
    PetriSyntax *left = span(lexer, start, parse_operand(lexer));
    for (int precedence; (precedence = next_precedence(lexer)) > weakest;) {
        PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_BINARY, lexer->next.at);
        PetriLexeme before = lexer->taken;
        node->name = petri_lexer_take(lexer).text;
        if (g_str_equal(node->name, "/") && petri_is_bare_number(before) && lexer->next.has_unit &&
            !g_str_equal(lexer->next.text, "1"))
            refuse_fraction(lexer, before);
        node->value = left;
        node->other = parse_above(lexer, precedence);
        if (precedence == COMPARISON && next_precedence(lexer) == COMPARISON)
            petri_fail(lexer->reader, lexer->next.at,
                       "comparisons do not chain; join them with \"and\"");
        left = span(lexer, start, node);
    }
    petri_leave(lexer->reader);
    return left;
}

PetriSyntax *petri_parse_expression(PetriLexer *lexer)
{
    return parse_above(lexer, 0);
}

PetriSyntax *petri_parse_condition(PetriLexer *lexer)
{
    PetriSyntax *condition = petri_parse_expression(lexer);
    if (petri_lexer_sees(lexer, "="))
        petri_fail(lexer->reader, lexer->next.at, "to compare, write \"==\"");
    return condition;
}

PetriSyntax *petri_parse_delay(PetriLexer *lexer)
{
    if (!petri_lexer_accept(lexer, "after"))
        return NULL;
    PetriSyntax *delay = petri_parse_expression(lexer);
    if (petri_lexer_sees_comma_in_number(lexer))
        petri_fail(lexer->reader, lexer->next.at, PETRI_COMMA_IN_NUMBER);
    return delay;
}
