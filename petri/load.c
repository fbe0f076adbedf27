#include "petri/load.h"

#include "petri/check/checker.h"
#include "petri/pnml/translate.h"

static const PetriColour *build_in(PetriChecker *checker, const PetriColour *colour)
{
    petri_declare(checker, SYMBOL_COLOUR, colour->name, (BasePosition){0})->colour = colour;
    return colour;
}

static void *own_table(PetriArena *arena, GHashTable *table)
{
    return petri_arena_own(arena, table, (GDestroyNotify)g_hash_table_unref);
}

static void start(PetriChecker *checker, PetriNet *net, GError **error)
{
    PetriArena *arena = net->arena;
    checker->reader.arena = checker->arena = arena;
    checker->reader.error = error;
    checker->net = net;
    checker->prefix = "";
    checker->included =
        own_table(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
    checker->priorities = own_table(arena, g_hash_table_new(g_int64_hash, g_int64_equal));
    checker->bound = petri_arena_list(arena);

    petri_open_scope(checker);
    checker->unit = build_in(checker, petri_colour_compound(arena, PETRI_TUPLE, NULL, 0));
    checker->boolean = build_in(checker, petri_colour_basic(arena, PETRI_BOOL));
    checker->whole = build_in(checker, petri_colour_basic(arena, PETRI_INT));
    checker->real = build_in(checker, petri_colour_basic(arena, PETRI_REAL));
    checker->time = build_in(checker, petri_colour_basic(arena, PETRI_TIME));
    petri_open_scope(checker);
    checker->instance = checker->scope;
}

static void add_condition(PetriChecker *checker, PetriCondition condition)
{
    char *text = petri_arena_own(checker->arena, g_utf8_make_valid(condition.text, -1), g_free);
    BaseSource *source = petri_arena_own(checker->arena, base_source_new(condition.name, text),
                                         (GDestroyNotify)base_source_free);

    PetriLexer lexer = petri_lexer_start(&checker->reader, source, 0, true);
    const PetriSyntax *syntax = petri_parse_condition(&lexer);
    if (lexer.next.kind != PETRI_LEXEME_END)
        petri_lexer_unexpected(&lexer, "nothing more", NULL);
    g_ptr_array_add(checker->net->conditions,
                    (void *)petri_check_untimed(checker, syntax, checker->boolean, "a condition"));
}

static void add_conditions(PetriChecker *checker)
{
    const GPtrArray *places = checker->net->places;
    petri_open_scope(checker);
    for (unsigned i = 0; i < places->len; i++) {
        const PetriPlace *place = places->pdata[i];
        if (!place->hidden && !petri_find(checker, SYMBOL_PLACE, place->name))
            petri_declare(checker, SYMBOL_PLACE, place->name, place->at)->place = place;
    }
    for (const PetriCondition *each = checker->options.conditions; each && each->name; each++)
        add_condition(checker, *each);
}

/* Positions are in the translation, so its name says that they are not lines of the file. */
static void include_pnml(PetriChecker *checker, const char *path)
{
    char *text = petri_pnml_translate(path, checker->reader.error);
    if (!text)
        longjmp(checker->reader.escape, 1);
    BaseSource *source =
        base_source_new(petri_arena_printf(checker->arena, "%s (as .tcpn)", path), text);
    g_free(text);
    checker->translated = true;
    g_ptr_array_add(checker->net->files, (void *)checker->net->path);
    petri_arena_own(checker->arena, source, (GDestroyNotify)base_source_free);
    petri_check_declarations(checker, petri_parse_file(&checker->reader, source));
}

static bool compile(PetriChecker *checker, const char *path)
{
    if (setjmp(checker->reader.escape))
        return false;
    if (petri_pnml_is_path(path) && !checker->options.files)
        include_pnml(checker, path);
    else
        petri_include(checker, path, (BasePosition){0});
    petri_check_settings(checker);
    add_conditions(checker);
    checker->net->initial = checker->initial.first;
    return true;
}

PetriNet *petri_net_load(const char *path, const PetriLoadOptions *options, GError **error)
{
    g_autoptr(PetriNet) net = petri_net_new(path);
    PetriChecker checker = {.options = options ? *options : (PetriLoadOptions){0}};
    start(&checker, net, error);
    return compile(&checker, path) ? g_steal_pointer(&net) : NULL;
}
