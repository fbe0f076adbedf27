/* What stands in a file or a module. Each parser starts just past its first word. */
#include "petri/parse/syntax.h"

#include <string.h>

static void parse_declaration(PetriLexer *lexer, PetriSyntaxList *list);

static PetriSyntax *parse_if_after(PetriLexer *lexer, const char *word)
{
    return petri_lexer_accept(lexer, word) ? petri_parse_expression(lexer) : NULL;
}

static PetriSyntax *parse_after(PetriLexer *lexer, const char *word)
{
    petri_lexer_expect(lexer, word);
    return petri_parse_expression(lexer);
}

static PetriSyntax *parse_param(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_PARAM);
    if (!petri_lexer_sees(lexer, ":"))
        petri_fail(lexer->reader, node->at, "a parameter needs a colour, as in %s : real = 1",
                   node->name);
    node->colour = parse_after(lexer, ":");
    node->value = parse_if_after(lexer, "=");
    return node;
}

static PetriSyntax *parse_const(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_CONST);
    node->colour = parse_if_after(lexer, ":");
    node->value = parse_after(lexer, "=");
    return node;
}

static PetriSyntax *parse_colour(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_COLOUR);
    node->colour = parse_after(lexer, "=");
    if (node->colour->kind == SYNTAX_NAME && petri_lexer_sees(lexer, "{"))
        petri_fail(lexer->reader, node->colour->at,
                   "a record is written as in { id: int }, and variants as in Red | Green");
    return node;
}

static PetriSyntax *parse_signature(PetriLexer *lexer, PetriSyntaxKind kind)
{
    PetriSyntax *node = petri_parse_named(lexer, kind);
    petri_lexer_expect(lexer, "(");
    node->items = petri_parse_list(lexer, petri_parse_label, ")");
    node->colour = parse_if_after(lexer, ":");
    return node;
}

static PetriSyntax *parse_fun(PetriLexer *lexer)
{
    PetriSyntax *node = parse_signature(lexer, SYNTAX_FUN);
    node->value = parse_after(lexer, "=");
    return node;
}

static PetriSyntax *parse_extern(PetriLexer *lexer)
{
    bool stateful = petri_lexer_accept(lexer, "stateful");
    petri_lexer_expect(lexer, "fun");
    PetriSyntax *node = parse_signature(lexer, SYNTAX_EXTERN);
    node->flag = stateful;
    return node;
}

/* A give whose value is the token itself, or NULL for "all". */
static PetriSyntax *parse_initial_tokens(PetriLexer *lexer)
{
    PetriSyntax *give = petri_syntax_new(lexer, SYNTAX_GIVE, lexer->next.at);
    give->value = petri_lexer_accept(lexer, "all") ? NULL : petri_parse_expression(lexer);
    if (give->value && petri_lexer_accept(lexer, "of")) {
        give->other = give->value;
        give->value = petri_lexer_accept(lexer, "all") ? NULL : petri_parse_expression(lexer);
    }
    give->condition = petri_parse_delay(lexer);
    return give;
}

/* 1,2 may be two tokens, which only the checker can tell. In 2,500 of x and at the end of a "for"
 * or an "if", the comma is likely to be meant as part of a number. */
static void parse_marking(PetriLexer *lexer, PetriSyntaxList *list)
{
    bool joined = false;
    do {
        BasePosition comma = lexer->taken.at;
        bool thousands = joined && strlen(lexer->next.text) == 3;
        PetriSyntax *give = parse_initial_tokens(lexer);
        if (thousands && give->other)
            petri_fail(lexer->reader, comma, PETRI_COMMA_IN_NUMBER);
        give->flag = joined;
        bool suffixed = petri_sees_suffix(lexer);
        petri_parse_suffixes(lexer, (PetriSyntaxList){&give, 1}, list);
        joined = petri_lexer_sees_comma_in_number(lexer);
        if (joined && suffixed)
            petri_fail(lexer->reader, lexer->next.at, PETRI_COMMA_IN_NUMBER);
    } while (petri_lexer_accept(lexer, ","));
}

static void refuse_fifo(PetriLexer *lexer)
{
    if (petri_lexer_sees(lexer, "fifo"))
        petri_fail(lexer->reader, lexer->next.at,
                   "\"fifo\" follows the colour, as in place line : int fifo = 1");
}

static PetriSyntax *parse_place(PetriLexer *lexer)
{
    refuse_fifo(lexer);
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_PLACE);
    node->colour = parse_if_after(lexer, ":");
    node->flag = petri_lexer_accept(lexer, "fifo");
    if (petri_lexer_accept(lexer, "="))
        parse_marking(lexer, &node->items);
    refuse_fifo(lexer);
    return node;
}

static PetriSyntax *parse_alias(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_ALIAS);
    petri_lexer_expect(lexer, "=");
    node->value = petri_parse_named(lexer, SYNTAX_NAME);
    return node;
}

static PetriSyntax *parse_transition(PetriLexer *lexer)
{
    static const char *const options[] = {"priority", "weight", NULL};
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_TRANSITION);
    while (!petri_lexer_sees(lexer, "{")) {
        if (!node->value && petri_lexer_accept(lexer, "priority"))
            node->value = petri_parse_expression(lexer);
        else if (!node->other && petri_lexer_accept(lexer, "weight"))
            node->other = petri_parse_expression(lexer);
        else
            petri_lexer_unexpected(lexer, "\"{\"", options);
    }
    node->items = petri_parse_block(lexer, petri_parse_statement);
    return node;
}

static PetriSyntax *parse_monitor(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_MONITOR);
    node->value = parse_if_after(lexer, "=");
    return node;
}

static PetriSyntax *parse_counter(PetriLexer *lexer)
{
    return petri_parse_named(lexer, SYNTAX_COUNTER);
}

static PetriSyntax *parse_final(PetriLexer *lexer)
{
    PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_FINAL, lexer->next.at);
    node->value = petri_parse_condition(lexer);
    return node;
}

static PetriSyntax *parse_port(PetriLexer *lexer)
{
    static const char *const kinds[] = {"place", "param", NULL};
    if (petri_lexer_accept(lexer, "param"))
        return parse_param(lexer);
    if (!petri_lexer_accept(lexer, "place"))
        petri_lexer_unexpected(lexer, "place or param", kinds);
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_PLACE);
    node->colour = parse_if_after(lexer, ":");
    return node;
}

static PetriSyntax *parse_module(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_MODULE);
    petri_lexer_expect(lexer, "(");
    node->others = petri_parse_list(lexer, parse_port, ")");
    node->items = petri_parse_block(lexer, parse_declaration);
    return node;
}

/* port = value, or just the port's name if the value has the same. */
static PetriSyntax *parse_connection(PetriLexer *lexer)
{
    PetriSyntax *label = petri_parse_named(lexer, SYNTAX_LABEL);
    label->value = parse_if_after(lexer, "=");
    if (!label->value) {
        label->value = petri_syntax_new(lexer, SYNTAX_NAME, label->at);
        label->value->name = label->name;
    }
    return label;
}

static PetriSyntax *parse_use(PetriLexer *lexer)
{
    PetriSyntax *node = petri_parse_named(lexer, SYNTAX_USE);
    petri_lexer_expect(lexer, "(");
    node->items = petri_parse_list(lexer, parse_connection, ")");
    if (petri_lexer_accept(lexer, "as"))
        node->value = petri_parse_named(lexer, SYNTAX_NAME);
    return node;
}

static PetriSyntax *parse_include(PetriLexer *lexer)
{
    if (lexer->next.kind != PETRI_LEXEME_STRING)
        petri_lexer_unexpected(lexer, "a file's name in quotes", NULL);
    PetriSyntax *node = petri_syntax_new(lexer, SYNTAX_INCLUDE, lexer->next.at);
    node->name = petri_lexer_take(lexer).text;
    return node;
}

static PetriSyntax *parse_conditional(PetriLexer *lexer)
{
    return petri_parse_if(lexer, parse_declaration);
}

static const struct {
    const char *word;
    PetriParseItem parse;
} declarations[] = {
    {"param", parse_param},     {"const", parse_const},           {"colour", parse_colour},
    {"fun", parse_fun},         {"extern", parse_extern},         {"place", parse_place},
    {"alias", parse_alias},     {"transition", parse_transition}, {"monitor", parse_monitor},
    {"counter", parse_counter}, {"final", parse_final},           {"module", parse_module},
    {"use", parse_use},         {"include", parse_include},       {"if", parse_conditional},
};

static void parse_declaration(PetriLexer *lexer, PetriSyntaxList *list)
{
    const char *words[G_N_ELEMENTS(declarations) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(declarations); i++) {
        words[i] = declarations[i].word;
        if (!petri_lexer_accept(lexer, words[i]))
            continue;
        PetriSyntax *node = declarations[i].parse(lexer);
        if (node->kind == SYNTAX_USE || node->kind == SYNTAX_INCLUDE)
            petri_parse_suffixes(lexer, (PetriSyntaxList){&node, 1}, list);
        else
            petri_syntax_append(lexer, list, node);
        return;
    }
    petri_lexer_unexpected(lexer, "place, transition or another declaration", words);
}

PetriSyntaxList petri_parse_file(PetriReader *reader, const BaseSource *source)
{
    PetriLexer lexer = petri_lexer_start(reader, source, 0, false);
    PetriSyntaxList list = {0};
    while (lexer.next.kind != PETRI_LEXEME_END)
        parse_declaration(&lexer, &list);
    return list;
}
