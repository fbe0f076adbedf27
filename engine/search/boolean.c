#include "engine/search/boolean.h"

#include "engine/limits.h"
#include "engine/search/tokens.h"

typedef struct {
    EngineTokens tokens;
    EngineToken previous, token;
    BasePosition first_not;
    unsigned depth;
    GError **error;
} Parser;

static EngineCondition words_of(EngineToken token, bool negated)
{
    return engine_condition_of_words(token.text, (size_t)token.length,
                                     negated ? ENGINE_ANY_OF : ENGINE_ALL_OF,
                                     negated ? ENGINE_LACKS : ENGINE_HOLDS);
}

static bool is_punctuation(EngineToken token)
{
    g_auto(EngineCondition) words = words_of(token, false);
    return token.kind == ENGINE_TOKEN_WORDS && words.count == 0;
}

static bool advance(Parser *parser)
{
    parser->previous = parser->token;
    do {
        if (!engine_tokens_next(&parser->tokens, &parser->token, parser->error))
            return false;
    } while (is_punctuation(parser->token));
    return true;
}

static bool refuse_token(const Parser *parser, EngineToken token, const char *fault)
{
    return base_error_at(parser->error, token.at, "this \"%.*s\" %s", token.length, token.text,
                         fault);
}

static bool refuse_bracket(const Parser *parser, EngineToken token)
{
    return refuse_token(parser, token,
                        token.kind == ENGINE_TOKEN_OPEN ? "is never closed" : "was never opened");
}

static bool refuse_missing_operand(const Parser *parser)
{
    EngineToken before = parser->previous, found = parser->token;
    if (before.kind == ENGINE_TOKEN_AND || before.kind == ENGINE_TOKEN_OR ||
        before.kind == ENGINE_TOKEN_NOT)
        return refuse_token(parser, before, "needs a word or a group after it");
    if (found.kind == ENGINE_TOKEN_AND || found.kind == ENGINE_TOKEN_OR)
        return refuse_token(parser, found, "needs a word or a group before it");
    if (before.kind == ENGINE_TOKEN_OPEN && found.kind == ENGINE_TOKEN_CLOSE)
        return refuse_token(parser, before, "is closed before any word");
    return refuse_bracket(parser, found.kind == ENGINE_TOKEN_CLOSE ? found : before);
}

/* Each of these three adds what it parses to `group`. Negation is pushed down to the words by
 * De Morgan's laws. */
static bool parse_any(Parser *parser, bool negated, EngineCondition *group);

static bool parse_operand(Parser *parser, bool negated, EngineCondition *group)
{
    for (; parser->token.kind == ENGINE_TOKEN_NOT; negated = !negated) {
        if (parser->first_not.column == 0)
            parser->first_not = parser->token.at;
        if (!advance(parser))
            return false;
    }
    EngineToken first = parser->token;
    if (first.kind == ENGINE_TOKEN_WORDS) {
        engine_condition_add(group, words_of(first, negated));
        return advance(parser);
    }
    if (first.kind != ENGINE_TOKEN_OPEN)
        return refuse_missing_operand(parser);
    if (++parser->depth > ENGINE_MAX_QUERY_DEPTH)
        return base_error_at(parser->error, first.at, "parentheses may nest at most %d deep",
                             ENGINE_MAX_QUERY_DEPTH);
    if (!advance(parser) || !parse_any(parser, negated, group))
        return false;
    parser->depth--;
    bool closed = parser->token.kind == ENGINE_TOKEN_CLOSE && parser->token.shape == first.shape;
    return closed ? advance(parser) : refuse_bracket(parser, first);
}

static bool ends_intersection(EngineTokenKind kind)
{
    return kind == ENGINE_TOKEN_OR || kind == ENGINE_TOKEN_CLOSE || kind == ENGINE_TOKEN_END;
}

static bool parse_all(Parser *parser, bool negated, EngineCondition *group)
{
    EngineCondition all = {.kind = negated ? ENGINE_ANY_OF : ENGINE_ALL_OF};
    bool parsed = parse_operand(parser, negated, &all);
    while (parsed && !ends_intersection(parser->token.kind))
        parsed = (parser->token.kind != ENGINE_TOKEN_AND || advance(parser)) &&
                 parse_operand(parser, negated, &all);
    engine_condition_add(group, all);
    return parsed;
}

static bool parse_any(Parser *parser, bool negated, EngineCondition *group)
{
    EngineCondition any = {.kind = negated ? ENGINE_ALL_OF : ENGINE_ANY_OF};
    bool parsed = parse_all(parser, negated, &any);
    while (parsed && parser->token.kind == ENGINE_TOKEN_OR)
        parsed = advance(parser) && parse_all(parser, negated, &any);
    engine_condition_add(group, any);
    return parsed;
}

static bool parse_query(Parser *parser, EngineCondition *query)
{
    if (!advance(parser))
        return false;
    if (parser->token.kind == ENGINE_TOKEN_END)
        return true;
    if (!parse_any(parser, false, query))
        return false;
    if (parser->token.kind == ENGINE_TOKEN_CLOSE)
        return refuse_bracket(parser, parser->token);
    const uint64_t holding_nothing = 0; /* every leaf's term is still 0 */
    return !engine_condition_judge(query, &holding_nothing) ||
           base_error_at(parser->error, parser->first_not,
                         "the query matches documents that hold none of its words, which cannot "
                         "be ranked; say what to exclude from, as in \"cat NOT dog\"");
}

bool engine_boolean_parse(const char *text, BasePosition start, EngineCondition *condition,
                          GError **error)
{
    Parser parser = {.tokens = {text, start}, .error = error};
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

static bool looks_like_operator(EngineToken token)
{
    static const char *const operators[] = {"and", "or", "not", NULL};
    if (token.kind != ENGINE_TOKEN_WORDS || token.is_quoted)
        return false;
    g_auto(EngineCondition) words = words_of(token, false);
    bool like = words.count > 0;
    for (uint32_t i = 0; i < words.count; i++)
        like = like && words.parts[i].word && g_strv_contains(operators, words.parts[i].word);
    return like;
}

bool engine_boolean_raises(const char *text, EngineDoubt doubt)
{
    EngineTokens tokens = {.rest = text};
    for (EngineToken token;
         engine_tokens_next(&tokens, &token, NULL) && token.kind != ENGINE_TOKEN_END;) {
        if (doubt == ENGINE_DOUBT_PHRASE ? token.is_phrase : looks_like_operator(token))
            return true;
    }
    return false;
}
