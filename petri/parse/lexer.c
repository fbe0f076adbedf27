#include "petri/parse/lexer.h"

#include "petri/parse/quote.h"

#include <math.h>
#include <string.h>

static const char *const reserved[] = {
    "after", "all",  "and",  "div",        "else", "false",  "for",  "from", "give",
    "if",    "in",   "let",  "match",      "mod",  "not",    "now",  "of",   "or",
    "place", "take", "then", "transition", "true", "unless", "when", "with", NULL,
};

/* The longer of two that begin alike comes first. */
static const char *const symbols[] = {
    "..<", "..", "==", "!=", "<=", ">=", "=>", "+=", "(", ")", "{", "}",
    ",",   ":",  ".",  "=",  "<",  ">",  "+",  "-",  "*", "/", "|", NULL,
};

static const struct {
    const char *typed, *advice;
} habits[] = {
    {"//", "a comment starts with #"},
    {"/*", "a comment starts with #"},
    {"&&", "write and"},
    {"||", "write or"},
    {"%", "write mod for a remainder, or 0.05 for 5%"},
    {";", "nothing needs to end a statement"},
    {"^", "write pow(a, b)"},
};

static const struct {
    const char *name;
    double multiplier, divisor;
} time_units[] = {
    {"ns", 1, 1e9}, {"us", 1, 1e6}, {"µs", 1, 1e6}, {"μs", 1, 1e6},  {"ms", 1, 1e3},
    {"s", 1, 1},    {"min", 60, 1}, {"h", 3600, 1}, {"d", 86400, 1},
};

static void advance(PetriLexer *lexer, const char *to)
{
    lexer->position.column += (unsigned)g_utf8_strlen(lexer->rest, to - lexer->rest);
    lexer->rest = to;
}

static void skip_space(PetriLexer *lexer)
{
    for (;;) {
        if (*lexer->rest == '\n') {
            lexer->rest++;
            lexer->position.line++;
            lexer->position.column = 1;
        } else if (*lexer->rest == '#') {
            advance(lexer, lexer->rest + strcspn(lexer->rest, "\r\n"));
        } else if (g_unichar_isspace(g_utf8_get_char(lexer->rest))) {
            advance(lexer, g_utf8_next_char(lexer->rest));
        } else {
            return;
        }
    }
}

static const char *end_of_name(const char *at)
{
    while (*at == '_' || g_unichar_isalnum(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

bool petri_name_is_plain(const char *name)
{
    return *name && !g_ascii_isdigit(*name) && !*end_of_name(name) &&
           !g_strv_contains(reserved, name);
}

static const char *copy(PetriLexer *lexer, const char *start, const char *end)
{
    return petri_arena_own(lexer->reader->arena, g_strndup(start, (size_t)(end - start)), g_free);
}

static const char *end_of_number(const char *at)
{
    static const char digits[] = "0123456789";
    at += strspn(at, digits);
    if (at[0] == '.' && g_ascii_isdigit(at[1]))
        at += 1 + strspn(at + 1, digits);
    if (g_ascii_tolower(*at) != 'e')
        return at;
    const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
    return g_ascii_isdigit(*exponent) ? exponent + strspn(exponent, digits) : at;
}

/* Turns a number that is followed by a unit of time into seconds. */
static const char *read_unit(PetriLexer *lexer, PetriLexeme *number, const char *end)
{
    const char *start = end;
    while (*start == '\t' || g_unichar_type(g_utf8_get_char(start)) == G_UNICODE_SPACE_SEPARATOR)
        start = g_utf8_next_char(start);
    const char *unit = copy(lexer, start, end_of_name(start));
    for (size_t i = 0; i < G_N_ELEMENTS(time_units); i++) {
        if (g_str_equal(unit, time_units[i].name)) {
            number->kind = PETRI_LEXEME_REAL;
            number->has_unit = true;
            number->number.real *= time_units[i].multiplier;
            number->number.real /= time_units[i].divisor;
            return start + strlen(unit);
        }
    }
    if (start == end && *unit)
        petri_fail(lexer->reader, number->at,
                   "\"%s\" is not a unit of time; use ns, us, ms, s, min, h or d", unit);
    return end;
}

static const char *read_number(PetriLexer *lexer, PetriLexeme *number)
{
    const char *end = end_of_number(lexer->rest);
    number->text = copy(lexer, lexer->rest, end);
    if (number->text[0] == '0' && g_ascii_isdigit(number->text[1]))
        petri_fail(lexer->reader, number->at,
                   "\"%s\" has a leading zero; write numbers without those and without commas, as "
                   "in 1000 or 0.05",
                   number->text);
    number->kind = strpbrk(number->text, ".eE") ? PETRI_LEXEME_REAL : PETRI_LEXEME_WHOLE;
    number->number.real = g_ascii_strtod(number->text, NULL);
    end = read_unit(lexer, number, end);
    bool fits =
        number->kind == PETRI_LEXEME_REAL
            ? isfinite(number->number.real)
            : g_ascii_string_to_signed(number->text, 10, 0, INT64_MAX, &number->number.whole, NULL);
    if (!fits)
        petri_fail(lexer->reader, number->at, "this number is too large");
    return end;
}

static const char *read_string(PetriLexer *lexer, PetriLexeme *string)
{
    GString *text = g_string_new(NULL);
    const char *end = petri_read_quoted(lexer->rest, text);
    string->kind = PETRI_LEXEME_STRING;
    string->text = petri_arena_own(lexer->reader->arena, g_strdup(text->str), g_free);
    g_string_free(text, TRUE);
    if (!end)
        petri_fail(lexer->reader, string->at, "this quotation is not closed on its line");
    return end;
}

static const char *read_symbol(PetriLexer *lexer, PetriLexeme *symbol)
{
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        if (strncmp(lexer->rest, habits[i].typed, strlen(habits[i].typed)) == 0)
            petri_fail(lexer->reader, symbol->at, "\"%s\" is not part of the language; %s",
                       habits[i].typed, habits[i].advice);
    }
    for (const char *const *known = symbols; *known; known++) {
        if (strncmp(lexer->rest, *known, strlen(*known)) == 0) {
            symbol->kind = PETRI_LEXEME_SYMBOL;
            symbol->text = *known;
            return lexer->rest + strlen(*known);
        }
    }
    gunichar character = g_utf8_get_char(lexer->rest);
    if (!g_unichar_isgraph(character))
        petri_fail(lexer->reader, symbol->at, "unexpected character U+%04X", character);
    petri_fail(lexer->reader, symbol->at, "\"%s\" is not part of the language%s",
               copy(lexer, lexer->rest, g_utf8_next_char(lexer->rest)),
               character == '!' ? "; write not" : "");
}

static const char *read_lexeme(PetriLexer *lexer, PetriLexeme *lexeme)
{
    if (g_ascii_isdigit(*lexer->rest))
        return read_number(lexer, lexeme);
    if (*lexer->rest == '"')
        return read_string(lexer, lexeme);
    const char *end = end_of_name(lexer->rest);
    if (end == lexer->rest)
        return read_symbol(lexer, lexeme);
    while (lexer->dotted && *end == '.' && end_of_name(end + 1) > end + 1)
        end = end_of_name(end + 1);
    lexeme->text = copy(lexer, lexer->rest, end);
    lexeme->kind =
        g_strv_contains(reserved, lexeme->text) ? PETRI_LEXEME_SYMBOL : PETRI_LEXEME_NAME;
    return end;
}

PetriLexeme petri_lexer_take(PetriLexer *lexer)
{
    lexer->taken = lexer->next;
    BasePosition after = lexer->position;
    lexer->taken_end = lexer->rest;
    skip_space(lexer);
    lexer->next_start = lexer->rest;
    lexer->next = (PetriLexeme){.at = *lexer->rest ? lexer->position : after,
                                .text = "",
                                .starts_line = lexer->position.line > after.line};
    if (*lexer->rest)
        advance(lexer, read_lexeme(lexer, &lexer->next));
    return lexer->taken;
}

PetriLexer petri_lexer_start(PetriReader *reader, const BaseSource *source, size_t offset,
                             bool dotted)
{
    PetriLexer lexer = {
        .dotted = dotted, .reader = reader, .rest = source->text, .position = {source, 1, 1}};
    advance(&lexer, source->text + offset);
    petri_lexer_take(&lexer);
    return lexer;
}

bool petri_lexer_sees(const PetriLexer *lexer, const char *text)
{
    return lexer->next.kind != PETRI_LEXEME_STRING && g_str_equal(lexer->next.text, text);
}

bool petri_lexer_sees_comma_in_number(const PetriLexer *lexer)
{
    return petri_is_bare_number(lexer->taken) && *lexer->taken_end == ',' &&
           g_ascii_isdigit(lexer->taken_end[1]);
}

bool petri_lexer_accept(PetriLexer *lexer, const char *text)
{
    if (!petri_lexer_sees(lexer, text))
        return false;
    petri_lexer_take(lexer);
    return true;
}

void petri_lexer_expect(PetriLexer *lexer, const char *text)
{
    if (!petri_lexer_accept(lexer, text))
        petri_lexer_unexpected(lexer, petri_arena_printf(lexer->reader->arena, "\"%s\"", text),
                               NULL);
}

_Noreturn void petri_lexer_unexpected(PetriLexer *lexer, const char *wanted,
                                      const char *const *known)
{
    PetriLexeme found = lexer->next;
    if (found.kind == PETRI_LEXEME_END)
        petri_fail(lexer->reader, found.at, "expected %s, but the text ends", wanted);
    bool slip = known && found.kind == PETRI_LEXEME_NAME;
    petri_fail(lexer->reader, found.at, "expected %s, but found %s\"%s\"%s", wanted,
               g_strv_contains(reserved, found.text) ? "the reserved word " : "", found.text,
               slip ? petri_suggest(lexer->reader, found.text, known) : "");
}
