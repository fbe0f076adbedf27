/* Parameters, and the settings that override their defaults. */
#include "petri/check/checker.h"
#include "petri/parse/quote.h"

static const char *setting_name(PetriChecker *checker, const char *setting)
{
    const char *end;
    return petri_arena_own(checker->arena, petri_read_typed_name(setting, '=', &end), g_free);
}

static BasePosition setting_position(PetriChecker *checker, const char *setting)
{
    g_autofree char *text = g_utf8_make_valid(setting, -1);
    BaseSource *source = base_source_new("--set", text);
    source->code = BASE_ERROR_SETTING;
    petri_arena_own(checker->arena, source, (GDestroyNotify)base_source_free);
    return (BasePosition){source, 1, 1};
}

static const PetriSyntax *parse_setting(PetriChecker *checker, const char *setting)
{
    const BaseSource *source = setting_position(checker, setting).source;
    const char *end;
    g_free(petri_read_typed_name(source->text, '=', &end));
    PetriLexer lexer =
        petri_lexer_start(&checker->reader, source, (size_t)(end - source->text), false);
    petri_lexer_expect(&lexer, "=");
    const PetriSyntax *value = petri_parse_expression(&lexer);
    if (lexer.next.kind != PETRI_LEXEME_END)
        petri_lexer_unexpected(&lexer, "nothing more", NULL);
    return value;
}

static const PetriSyntax *find_setting(PetriChecker *checker, const char *name)
{
    const char *last = NULL;
    for (const char *const *each = checker->options.settings; each && *each; each++) {
        if (g_str_equal(setting_name(checker, *each), name))
            last = *each;
    }
    return last ? parse_setting(checker, last) : NULL;
}

/* People write a million as 1e6. */
static PetriValue check_default(PetriChecker *checker, const PetriSyntax *syntax,
                                const PetriColour *colour)
{
    PetriSyntax whole = {.kind = SYNTAX_WHOLE, .at = syntax->at};
    if (colour->kind == PETRI_INT && petri_is_whole_real(syntax, &whole.number))
        syntax = &whole;
    return petri_constant(checker, petri_check_as(checker, syntax, colour), syntax->at);
}

static void record(PetriChecker *checker, const char *name, PetriValue value, bool given)
{
    PetriWord *words = PETRI_NEW(checker->arena, PetriWord, value.colour->width);
    for (unsigned word = 0; word < value.colour->width; word++)
        words[word] = value.words[word]->constant;
    PetriParameter *parameter = PETRI_NEW(checker->arena, PetriParameter, 1);
    *parameter = (PetriParameter){name, value.colour, words, given};
    g_ptr_array_add(checker->net->parameters, parameter);
}

void petri_declare_parameter(PetriChecker *checker, const PetriSyntax *declaration)
{
    const PetriColour *colour = petri_check_colour(checker, declaration->colour);
    const char *name = petri_qualify(checker, declaration->name);
    const PetriSyntax *setting = find_setting(checker, name);
    if (!setting && !declaration->value)
        PETRI_FAIL(checker, declaration->at,
                   "%s has no value; give it one here or with --set %s=", name, name);
    PetriValue value = check_default(checker, setting ? setting : declaration->value, colour);
    record(checker, name, value, setting != NULL);
    petri_declare_public(checker, SYMBOL_VALUE, declaration)->value = value;
}

void petri_check_settings(PetriChecker *checker)
{
    GPtrArray *known = petri_arena_list(checker->arena);
    for (unsigned i = 0; i < checker->net->parameters->len; i++) {
        const PetriParameter *parameter = checker->net->parameters->pdata[i];
        g_ptr_array_add(known, (void *)parameter->name);
    }
    for (const char *const *each = checker->options.settings; each && *each; each++) {
        const char *name = setting_name(checker, *each);
        if (!g_ptr_array_find_with_equal_func(known, name, g_str_equal, NULL))
            PETRI_FAIL(checker, setting_position(checker, *each), "%s has no parameter \"%s\"%s",
                       checker->net->path, name,
                       petri_suggest_among(&checker->reader, name, known));
    }
}
