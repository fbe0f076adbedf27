#include "engine/search/tokens.h"

#include <string.h>

static const char *const operators[] = {
    [ENGINE_TOKEN_AND] = "AND", [ENGINE_TOKEN_OR] = "OR", [ENGINE_TOKEN_NOT] = "NOT"};

/* Keyboards for Chinese and Japanese type the full-width forms. */
static const struct {
    const char *opening, *closing;
} brackets[] = {{"(（", ")）"}, {"[［", "]］"}, {"{｛", "}｝"}};

/* Languages disagree on which mark opens, so any of a family closes any other. */
static const char *const quotation_marks[] = {"\"“”„«»", "'‘’‚"};

static bool is_among(const char *at, const char *characters)
{
    return *at && g_utf8_strchr(characters, -1, g_utf8_get_char(at));
}

static bool is_space(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char(at));
}

static bool is_alphanumeric(const char *at)
{
    return g_unichar_isalnum(g_utf8_get_char(at));
}

static const char *family_of_mark(const char *at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(quotation_marks); i++) {
        if (is_among(at, quotation_marks[i]))
            return quotation_marks[i];
    }
    return NULL;
}

/* The token that starts at `at`, as far as its first character shows. */
static EngineToken start_token(const char *at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(brackets); i++) {
        bool opens = is_among(at, brackets[i].opening);
        if (opens || is_among(at, brackets[i].closing))
            return (EngineToken){opens ? ENGINE_TOKEN_OPEN : ENGINE_TOKEN_CLOSE, at,
                                 .shape = brackets[i].opening[0]};
    }
    return (EngineToken){!*at         ? ENGINE_TOKEN_END
                         : *at == '|' ? ENGINE_TOKEN_OR
                                      : ENGINE_TOKEN_WORDS,
                         .text = at};
}

static void pass_to(EngineTokens *tokens, const char *end)
{
    for (; tokens->rest < end; tokens->rest = g_utf8_next_char(tokens->rest)) {
        bool ends_line = *tokens->rest == '\n';
        tokens->at.line += ends_line;
        tokens->at.column = ends_line ? 1 : tokens->at.column + 1;
    }
}

/* Editors turn a hyphen into a dash. */
static bool is_negation(const char *at)
{
    if (!is_among(at, "-–—−!¬"))
        return false;
    const char *next = g_utf8_next_char(at);
    return is_alphanumeric(next) || *next == '_' || family_of_mark(next) ||
           start_token(next).kind == ENGINE_TOKEN_OPEN;
}

/* The mark that closes a quotation which opens at `at`, or NULL. A mark straight after a word of
 * `token` opens nothing, and one before a letter closes nothing: they are apostrophes or inches. */
static const char *find_closing_mark(const EngineToken *token, const char *at)
{
    const char *family = family_of_mark(at);
    if (!family || (at > token->text && is_alphanumeric(g_utf8_prev_char(at))))
        return NULL;
    while (*(at = g_utf8_next_char(at))) {
        if (!is_among(at, family))
            continue;
        if (!is_alphanumeric(g_utf8_next_char(at)))
            return at;
        if (!is_alphanumeric(g_utf8_prev_char(at)))
            return NULL; /* another quotation opens */
    }
    return NULL;
}

static bool starts_empty_brackets(const char *at)
{
    EngineToken first = start_token(at);
    if (first.kind != ENGINE_TOKEN_OPEN)
        return false;
    EngineToken second = start_token(g_utf8_next_char(at));
    return second.kind == ENGINE_TOKEN_CLOSE && second.shape == first.shape;
}

static EngineTokenKind kind_of_words(const char *start, const char *end)
{
    for (EngineTokenKind kind = ENGINE_TOKEN_AND; kind <= ENGINE_TOKEN_NOT; kind++) {
        if (start + strlen(operators[kind]) == end && g_str_has_prefix(start, operators[kind]))
            return kind;
    }
    return ENGINE_TOKEN_WORDS;
}

static bool read_words(EngineTokens *tokens, EngineToken *token, GError **error)
{
    if (is_among(token->text, "!¬"))
        return base_error_at(error, tokens->at,
                             "this sign means NOT only directly before a word; write NOT, or "
                             "leave it out");
    for (const char *last; !is_space(last = tokens->rest);
         pass_to(tokens, g_utf8_next_char(last))) {
        const char *closing = find_closing_mark(token, last);
        if (*last == '*')
            return base_error_at(error, tokens->at,
                                 "there are no wildcards; leave out the \"*\", or join the words "
                                 "with OR");
        token->is_quoted |= closing != NULL;
        for (const char *at = last; closing && at < closing; at = g_utf8_next_char(at))
            token->is_phrase |= is_space(at);
        if (closing)
            last = closing;
        else if (starts_empty_brackets(last) &&
                 kind_of_words(token->text, last) == ENGINE_TOKEN_WORDS)
            last = g_utf8_next_char(last);
        else if (start_token(last).kind != ENGINE_TOKEN_WORDS)
            break;
    }
    token->kind = kind_of_words(token->text, tokens->rest);
    return true;
}

bool engine_tokens_next(EngineTokens *tokens, EngineToken *token, GError **error)
{
    while (is_space(tokens->rest))
        pass_to(tokens, g_utf8_next_char(tokens->rest));
    *token = start_token(tokens->rest);
    token->at = tokens->at;
    if (is_negation(token->text))
        token->kind = ENGINE_TOKEN_NOT;
    if (token->kind == ENGINE_TOKEN_WORDS) {
        if (!read_words(tokens, token, error))
            return false;
    } else if (token->kind != ENGINE_TOKEN_END) {
        pass_to(tokens, g_utf8_next_char(token->text) + g_str_has_prefix(token->text, "||"));
    }
    token->length = (int)(tokens->rest - token->text);
    return true;
}
