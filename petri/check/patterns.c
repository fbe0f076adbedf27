/* Patterns. "_" matches anything, a new name binds, and any other expression is compared. */
#include "petri/check/checker.h"

typedef struct {
    PetriChecker *checker;
    PetriPatternUse use;
    PetriValue subject;
    const PetriExpression **terms;
} Matcher;

static void match(const Matcher *matcher, const PetriSyntax *syntax, const PetriColour *colour,
                  unsigned offset);

/* A capital binds only in quotes, so that a misspelt variant or constant is caught. */
static bool binds(const Matcher *matcher, const PetriSyntax *syntax)
{
    if (syntax->kind != SYNTAX_NAME || matcher->use == PATTERN_TEST)
        return false;
    return matcher->use == PATTERN_NAMES ||
           ((syntax->flag || !g_unichar_isupper(g_utf8_get_char(syntax->name))) &&
            !petri_find(matcher->checker, SYMBOL_VALUE, syntax->name) &&
            !petri_find(matcher->checker, SYMBOL_VARIANT, syntax->name));
}

static void bind(const Matcher *matcher, const PetriSyntax *name, const PetriColour *colour,
                 unsigned offset)
{
    PetriValue part = {colour, matcher->subject.words + offset};
    PetriChecker *checker = matcher->checker;
    petri_declare_variable(checker, name, part);
    if (matcher->use != PATTERN_NAMES && !name->flag && *name->name != '_')
        g_ptr_array_add(checker->bound, petri_find(checker, SYMBOL_VALUE, name->name));
    for (unsigned word = 0; matcher->use == PATTERN_ARC && word < colour->width; word++)
        matcher->terms[offset + word] = part.words[word];
}

static void compare(const Matcher *matcher, const PetriSyntax *syntax, const PetriColour *colour,
                    unsigned offset)
{
    PetriChecker *checker = matcher->checker;
    if (syntax->kind == SYNTAX_NAME && !petri_find(checker, SYMBOL_VALUE, syntax->name))
        petri_fail_unknown_value(checker, syntax,
                                 matcher->use == PATTERN_TEST
                                     ? "; this pattern binds nothing, so write \"_\" for any value"
                                     : "; a name that binds starts with a small letter");
    PetriValue value =
        petri_convert_unchecked(checker, petri_check_value(checker, syntax), colour, syntax->at);
    if (colour->kind == PETRI_TIME)
        PETRI_FAIL(checker, syntax->at, "a time cannot be matched; write a new name or \"_\"");
    for (unsigned word = 0; word < colour->width; word++) {
        if (!colour->slots[word].time)
            matcher->terms[offset + word] =
                petri_untimed(checker, value.words[word], syntax->at, "a pattern");
    }
}

static void match_members(const Matcher *matcher, const PetriSyntax *syntax,
                          const PetriColour *colour, unsigned offset)
{
    bool labelled = syntax->kind == SYNTAX_RECORD;
    bool product = colour->kind == PETRI_TUPLE || colour->kind == PETRI_RECORD;
    if (!labelled && (!product || syntax->items.count != colour->member_count))
        PETRI_FAIL(matcher->checker, syntax->at, "expected %s, but this has %u values",
                   colour->name, syntax->items.count);
    for (unsigned i = 0; i < syntax->items.count; i++) {
        const PetriSyntax *item = syntax->items.at[i];
        const PetriMember *member =
            labelled ? petri_field(matcher->checker, colour, item->name, item->at)
                     : &colour->members[i];
        for (unsigned j = 0; labelled && j < i; j++) {
            if (g_str_equal(syntax->items.at[j]->name, item->name))
                PETRI_FAIL(matcher->checker, item->at, "\"%s\" stands twice here", item->name);
        }
        match(matcher, labelled ? item->value : item, member->colour, offset + member->offset);
    }
}

/* A variant without brackets matches whatever its payload is. */
static void match_variant(const Matcher *matcher, const PetriSyntax *syntax,
                          const PetriSymbol *variant, const PetriColour *colour, unsigned offset)
{
    if (variant->colour->members != colour->members)
        PETRI_FAIL(matcher->checker, syntax->at, "expected %s, but this is %s", colour->name,
                   variant->colour->name);
    const PetriMember *member = &colour->members[variant->number];
    matcher->terms[offset] = petri_whole(matcher->checker->arena, variant->number);
    if (syntax->kind == SYNTAX_CALL)
        match(matcher, petri_arguments(matcher->checker, syntax, member->colour), member->colour,
              offset + member->offset);
}

static const PetriSymbol *find_constructor(const Matcher *matcher, const PetriSyntax *syntax,
                                           PetriSymbolKind kind)
{
    PetriSymbolKind hiding = syntax->kind == SYNTAX_CALL ? SYMBOL_FUNCTION : SYMBOL_VALUE;
    bool named =
        syntax->kind == SYNTAX_CALL || (syntax->kind == SYNTAX_NAME && kind == SYMBOL_VARIANT);
    if (!named || petri_find(matcher->checker, hiding, syntax->name))
        return NULL;
    return petri_find(matcher->checker, kind, syntax->name);
}

static void match(const Matcher *matcher, const PetriSyntax *syntax, const PetriColour *colour,
                  unsigned offset)
{
    const PetriSymbol *variant = find_constructor(matcher, syntax, SYMBOL_VARIANT);
    const PetriSymbol *record = variant ? NULL : find_constructor(matcher, syntax, SYMBOL_COLOUR);
    if (petri_syntax_is(syntax, SYNTAX_NAME, "_") && !syntax->flag)
        return;
    if (binds(matcher, syntax))
        bind(matcher, syntax, colour, offset);
    else if (syntax->kind == SYNTAX_TUPLE || syntax->kind == SYNTAX_RECORD)
        match_members(matcher, syntax, colour, offset);
    else if (record && colour->members && record->colour->members == colour->members)
        match(matcher, petri_arguments(matcher->checker, syntax, colour), colour, offset);
    else if (matcher->use == PATTERN_NAMES)
        PETRI_FAIL(matcher->checker, syntax->at, "expected a name for %s", colour->name);
    else if (variant)
        match_variant(matcher, syntax, variant, colour, offset);
    else
        compare(matcher, syntax, colour, offset);
}

const PetriExpression **petri_check_pattern(PetriChecker *checker, const PetriSyntax *syntax,
                                            PetriValue subject, PetriPatternUse use)
{
    Matcher matcher = {checker, use, subject, petri_value_new(checker, subject.colour).words};
    match(&matcher, syntax, subject.colour, 0);
    return matcher.terms;
}

PetriPattern petri_check_tokens(PetriChecker *checker, const PetriSyntax *syntax,
                                PetriPatternUse use)
{
    const PetriPlace *place = petri_require(checker, SYMBOL_PLACE, syntax)->place;
    PetriValue token = use == PATTERN_TEST ? petri_value_new(checker, place->colour)
                                           : petri_new_variables(checker, place->colour);
    if (syntax->kind == SYNTAX_NAME)
        return (PetriPattern){place, petri_value_new(checker, place->colour).words};
    const PetriSyntax *pattern = petri_arguments(checker, syntax, place->colour);
    return (PetriPattern){place, petri_check_pattern(checker, pattern, token, use)};
}
