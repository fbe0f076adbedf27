#include "engine/search/boolean.h"

#include "engine/limits.h"

#include <string.h>

typedef enum { START, END, WORDS, AND, OR, NOT, OPEN, CLOSE } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    size_t length;
    BasePosition at;
} Token;

typedef struct {
    const char *rest;
    BasePosition at; /* of `rest` */
    Token previous, token;
    BasePosition first_not;
    unsigned depth;
    GError **error;
} Parser;

static const char *const operators[] = {[AND] = "AND", [OR] = "OR", [NOT] = "NOT"};

/* Keyboards for Chinese and Japanese type the full-width forms. */
static TokenKind kind_of_character(gunichar character)
{
    if (character == '(' || character == U'（')
        return OPEN;
    if (character == ')' || character == U'）')
        return CLOSE;
    return character ? WORDS : END;
}

static void pass_character(Parser *parser)
{
    bool ends_line = *parser->rest == '\n';
    parser->at.line += ends_line;
    parser->at.column = ends_line ? 1 : parser->at.column + 1;
    parser->rest = g_utf8_next_char(parser->rest);
}

/* Other engines give these characters a meaning. Dropping them as punctuation would answer a
 * different question from the one that was asked. */
static const char *objection_to(const char *at, bool starts_token)
{
    gunichar character = g_utf8_get_char(at), next = g_utf8_get_char(g_utf8_next_char(at));
    if (character == '|')
        return "\"|\" is not an operator; write OR";
    if (character == '"' || character == U'“' || character == U'”')
        return "there are no phrases, since the index keeps no positions; use parentheses";
    if (character == '*')
        return "there are no wildcards; leave out the \"*\", or join the words with OR";
    bool before_operand = g_unichar_isalnum(next) || kind_of_character(next) == OPEN;
    if (starts_token && (character == '!' || (character == '-' && before_operand)))
        return "this sign is not an operator; write NOT, or leave it out";
    return NULL;
}

static bool read_token(Parser *parser, Token *token)
{
    while (g_unichar_isspace(g_utf8_get_char(parser->rest)))
        pass_character(parser);
    *token = (Token){kind_of_character(g_utf8_get_char(parser->rest)), parser->rest, 0, parser->at};
    if (token->kind == OPEN || token->kind == CLOSE)
        pass_character(parser);
    if (token->kind != WORDS)
        return true;
    for (gunichar character;
         kind_of_character(character = g_utf8_get_char(parser->rest)) == WORDS &&
         !g_unichar_isspace(character);
         pass_character(parser)) {
        const char *objection = objection_to(parser->rest, parser->rest == token->text);
        if (objection)
            return base_error_at(parser->error, parser->at, "%s", objection);
    }
    token->length = (size_t)(parser->rest - token->text);
    for (TokenKind kind = AND; kind <= NOT; kind++) {
        if (token->length == strlen(operators[kind]) &&
            g_str_has_prefix(token->text, operators[kind]))
            token->kind = kind;
    }
    return true;
}

static EngineCondition words_of(Token token, bool negated)
{
    return engine_condition_of_words(token.text, token.length,
                                     negated ? ENGINE_ANY_OF : ENGINE_ALL_OF,
                                     negated ? ENGINE_LACKS : ENGINE_HOLDS);
}

static bool is_punctuation(Token token)
{
    g_auto(EngineCondition) words = words_of(token, false);
    return token.kind == WORDS && words.count == 0;
}

static bool advance(Parser *parser)
{
    parser->previous = parser->token;
    do {
        if (!read_token(parser, &parser->token))
            return false;
    } while (is_punctuation(parser->token));
    return true;
}

static bool refuse_parenthesis(const Parser *parser, Token token)
{
    return base_error_at(parser->error, token.at, "%s",
                         token.kind == OPEN ? "this \"(\" is never closed"
                                            : "this \")\" closes no \"(\"");
}

static bool refuse_missing_operand(const Parser *parser)
{
    Token before = parser->previous, found = parser->token;
    if (before.kind == AND || before.kind == OR || before.kind == NOT)
        return base_error_at(parser->error, before.at, "%s needs a word or a \"(\" after it",
                             operators[before.kind]);
    if (found.kind == AND || found.kind == OR)
        return base_error_at(parser->error, found.at, "%s needs a word or a \")\" before it",
                             operators[found.kind]);
    if (before.kind == OPEN && found.kind == CLOSE)
        return base_error_at(parser->error, before.at, "these parentheses hold no word");
    return refuse_parenthesis(parser, found.kind == CLOSE ? found : before);
}

/* Each of these three adds what it parses to `group`. Negation is pushed down to the words by
 * De Morgan's laws. */
static bool parse_any(Parser *parser, bool negated, EngineCondition *group);

static bool parse_operand(Parser *parser, bool negated, EngineCondition *group)
{
    for (; parser->token.kind == NOT; negated = !negated) {
        if (parser->first_not.column == 0)
            parser->first_not = parser->token.at;
        if (!advance(parser))
            return false;
    }
    Token first = parser->token;
    if (first.kind == WORDS) {
        engine_condition_add(group, words_of(first, negated));
        return advance(parser);
    }
    if (first.kind != OPEN)
        return refuse_missing_operand(parser);
    if (++parser->depth > ENGINE_MAX_QUERY_DEPTH)
        return base_error_at(parser->error, first.at, "parentheses may nest at most %d deep",
                             ENGINE_MAX_QUERY_DEPTH);
    if (!advance(parser) || !parse_any(parser, negated, group))
        return false;
    parser->depth--;
    return parser->token.kind == CLOSE ? advance(parser) : refuse_parenthesis(parser, first);
}

static bool parse_all(Parser *parser, bool negated, EngineCondition *group)
{
    EngineCondition all = {.kind = negated ? ENGINE_ANY_OF : ENGINE_ALL_OF};
    bool parsed = parse_operand(parser, negated, &all);
    for (TokenKind next;
         parsed && (next = parser->token.kind) != OR && next != CLOSE && next != END;)
        parsed = (next != AND || advance(parser)) && parse_operand(parser, negated, &all);
    engine_condition_add(group, all);
    return parsed;
}

static bool parse_any(Parser *parser, bool negated, EngineCondition *group)
{
    EngineCondition any = {.kind = negated ? ENGINE_ALL_OF : ENGINE_ANY_OF};
    bool parsed = parse_all(parser, negated, &any);
    while (parsed && parser->token.kind == OR)
        parsed = advance(parser) && parse_all(parser, negated, &any);
    engine_condition_add(group, any);
    return parsed;
}

static bool parse_query(Parser *parser, EngineCondition *query)
{
    if (!advance(parser))
        return false;
    if (parser->token.kind == END)
        return true;
    if (!parse_any(parser, false, query))
        return false;
    if (parser->token.kind == CLOSE)
        return refuse_parenthesis(parser, parser->token);
    const uint64_t holding_nothing = 0; /* every leaf's term is still 0 */
    return !engine_condition_judge(query, &holding_nothing) ||
           base_error_at(parser->error, parser->first_not,
                         "the query matches documents that hold none of its words, which cannot "
                         "be ranked; say what to exclude from, as in \"cat NOT dog\"");
}

bool engine_boolean_parse(const char *text, BasePosition start, EngineCondition *condition,
                          GError **error)
{
    Parser parser = {.rest = text, .at = start, .error = error};
    *condition = (EngineCondition){.kind = ENGINE_ANY_OF};
    if (parse_query(&parser, condition))
        return true;
    engine_condition_clear(condition);
    return false;
}

bool engine_boolean_check(const char *text, const BasePosition *start, GError **error)
{
    g_autoptr(BaseSource) own = start ? NULL : base_source_new("query", text);
    g_auto(EngineCondition) condition = {0};
    return engine_boolean_parse(text, start ? *start : (BasePosition){own, 1, 1}, &condition,
                                error);
}
