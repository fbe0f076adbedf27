/* What stands inside a transition. */
#include "petri/parse/syntax.h"

static const char *const arc_words[] = {"take", "read", "cancel", "unless", NULL};
static const char *const statement_words[] = {
    "take",    "read",   "cancel", "unless", "when", "least", "let", "give",
    "observe", "charge", "do",     "if",     "for",  "pick",  NULL,
};

/* [weight of] place(pattern) */
static PetriSyntax *parse_tokens(PetriLexer *lexer, PetriSyntaxKind kind)
{
    PetriSyntax *node = petri_syntax_new(lexer, kind, lexer->next.at);
    node->value = petri_parse_expression(lexer);
    if (node->value->kind == SYNTAX_WHOLE && lexer->next.kind == PETRI_LEXEME_NAME &&
        !lexer->next.starts_line)
        petri_fail(lexer->reader, lexer->next.at,
                   "\"of\" stands between a number of tokens and their place");
    if (petri_lexer_accept(lexer, "of")) {
        node->other = node->value;
        node->value = petri_parse_expression(lexer);
    }
    return node;
}

static PetriSyntax *parse_assigned(PetriLexer *lexer, PetriSyntaxKind kind)
{
    PetriSyntax *node = petri_parse_named(lexer, kind);
    petri_lexer_expect(lexer, "=");
    node->value = petri_parse_expression(lexer);
    return node;
}

static PetriSyntax *parse_all(PetriLexer *lexer, PetriLexeme verb)
{
    PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_ALL, verb.at);
    node->name = verb.text;
    node->value = petri_parse_expression(lexer);
    if (petri_lexer_accept(lexer, "with")) {
        do
            petri_syntax_append(lexer, &node->others, parse_assigned(lexer, SYNTAX_LABEL));
        while (petri_lexer_accept(lexer, ","));
    }
    if (petri_lexer_sees(lexer, "{"))
        node->items = petri_parse_block(lexer, petri_parse_statement);
    return node;
}

static void parse_arcs(PetriLexer *lexer, PetriSyntaxList *list)
{
    PetriLexeme verb = petri_lexer_take(lexer);
    bool removes = g_str_equal(verb.text, "take") || g_str_equal(verb.text, "cancel");
    if (removes && petri_lexer_accept(lexer, "all")) {
        PetriSyntax *all = parse_all(lexer, verb);
        petri_parse_suffixes(lexer, (PetriSyntaxList){&all, 1}, list);
        return;
    }
    do {
        PetriSyntax *arc = parse_tokens(lexer, SYNTAX_ARC);
        arc->name = verb.text;
        petri_syntax_append(lexer, list, arc);
    } while (petri_lexer_accept(lexer, ","));
    if (petri_lexer_sees(lexer, "if") && petri_sees_suffix(lexer))
        petri_fail(lexer->reader, lexer->next.at, "an arc takes no \"if\"; a guard is \"when\"");
}

static PetriSyntax *parse_charge(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_CHARGE);
    if (petri_lexer_accept(lexer, "(")) {
        node->other = petri_parse_expression(lexer);
        petri_lexer_expect(lexer, ")");
    }
    petri_lexer_expect(lexer, "+=");
    node->value = petri_parse_expression(lexer);
    return node;
}

static PetriSyntax *parse_value_of(PetriLexer *lexer, PetriSyntaxKind kind, BasePosition at)
{
    PetriSyntax *node = petri_syntax_new(lexer, kind, at);
    node->value = petri_parse_expression(lexer);
    return node;
}

/* pattern `between` value */
static PetriSyntax *parse_binding(PetriLexer *lexer, PetriSyntaxKind kind, const char *between)
{
    PetriSyntax *pattern = petri_parse_expression(lexer);
    petri_lexer_expect(lexer, between);
    PetriSyntax *node = parse_value_of(lexer, kind, pattern->at);
    node->other = pattern;
    return node;
}

/* The statements that "for" and "if" may follow. */
static PetriSyntaxList parse_actions(PetriLexer *lexer)
{
    BasePosition at = lexer->next.at;
    PetriSyntaxList actions = {0};
    if (petri_lexer_accept(lexer, "give")) {
        do {
            PetriSyntax *give = parse_tokens(lexer, SYNTAX_GIVE);
            give->condition = petri_parse_delay(lexer);
            petri_syntax_append(lexer, &actions, give);
        } while (petri_lexer_accept(lexer, ","));
    } else if (petri_lexer_accept(lexer, "observe")) {
        petri_syntax_append(lexer, &actions, parse_assigned(lexer, SYNTAX_OBSERVE));
    } else if (petri_lexer_accept(lexer, "charge")) {
        petri_syntax_append(lexer, &actions, parse_charge(lexer));
    } else if (petri_lexer_accept(lexer, "do")) {
        petri_syntax_append(lexer, &actions, parse_value_of(lexer, SYNTAX_DO, at));
    } else if (petri_lexer_sees(lexer, "transition") || petri_lexer_sees(lexer, "place")) {
        petri_fail(lexer->reader, at, "a transition holds no %s; is a \"}\" missing before here?",
                   lexer->next.text);
    } else {
        petri_lexer_unexpected(lexer, "take, when, let, give or another statement",
                               statement_words);
    }
    return actions;
}

void petri_parse_statement(PetriLexer *lexer, PetriSyntaxList *list)
{
    BasePosition at = lexer->next.at;
    if (lexer->next.kind != PETRI_LEXEME_STRING && g_strv_contains(arc_words, lexer->next.text)) {
        parse_arcs(lexer, list);
    } else if (petri_lexer_accept(lexer, "when")) {
        PetriSyntax *guard = petri_syntax_new(lexer, SYNTAX_WHEN, at);
        guard->value = petri_parse_condition(lexer);
        petri_syntax_append(lexer, list, guard);
    } else if (petri_lexer_accept(lexer, "pick")) {
        do
            petri_syntax_append(lexer, list, parse_binding(lexer, SYNTAX_PICK, "in"));
        while (petri_lexer_accept(lexer, ","));
    } else if (petri_lexer_accept(lexer, "least")) {
        petri_syntax_append(lexer, list, parse_value_of(lexer, SYNTAX_LEAST, at));
    } else if (petri_lexer_accept(lexer, "let")) {
        petri_syntax_append(lexer, list, parse_binding(lexer, SYNTAX_LET, "="));
    } else if (petri_lexer_accept(lexer, "if")) {
        petri_syntax_append(lexer, list, petri_parse_if(lexer, petri_parse_statement));
    } else if (petri_lexer_accept(lexer, "for")) {
        PetriSyntax *loop = parse_binding(lexer, SYNTAX_FOR, "in");
        loop->items = petri_parse_block(lexer, petri_parse_statement);
        petri_syntax_append(lexer, list, loop);
    } else {
        petri_parse_suffixes(lexer, parse_actions(lexer), list);
    }
}
