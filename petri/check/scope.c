/* Names, and what they stand for where. */
#include "petri/check/checker.h"

#include <string.h>

static const char *const nouns[SYMBOL_KINDS] = {
    [SYMBOL_VALUE] = "value",     [SYMBOL_VARIANT] = "variant",
    [SYMBOL_COLOUR] = "colour",   [SYMBOL_FUNCTION] = "function",
    [SYMBOL_PLACE] = "place",     [SYMBOL_TRANSITION] = "transition",
    [SYMBOL_MONITOR] = "monitor", [SYMBOL_COUNTER] = "counter",
    [SYMBOL_MODULE] = "module",   [SYMBOL_INSTANCE] = "use of a module",
};

static PetriScope *open_under(PetriChecker *checker, PetriScope *parent, unsigned horizon)
{
    PetriScope *previous = checker->scope;
    checker->scope = PETRI_NEW(checker->arena, PetriScope, 1);
    checker->scope->parent = parent;
    checker->scope->horizon = horizon;
    checker->scope->values = petri_arena_list(checker->arena);
    return previous;
}

PetriScope *petri_open_scope(PetriChecker *checker)
{
    return open_under(checker, checker->scope, G_MAXUINT);
}

PetriScope *petri_open_scope_of(PetriChecker *checker, const PetriSymbol *symbol)
{
    return open_under(checker, symbol->scope, symbol->serial);
}

static GHashTable *table_at(PetriChecker *checker, GHashTable **table)
{
    if (!*table)
        *table = petri_arena_own(checker->arena, g_hash_table_new(g_str_hash, g_str_equal),
                                 (GDestroyNotify)g_hash_table_unref);
    return *table;
}

PetriSymbol *petri_declare(PetriChecker *checker, PetriSymbolKind kind, const char *name,
                           BasePosition at)
{
    GHashTable *table = table_at(checker, &checker->scope->symbols[kind]);
    const PetriSymbol *earlier = g_hash_table_lookup(table, name);
    if (earlier)
        PETRI_FAIL(checker, at, "there is already a %s named \"%s\", at %s:%u%s", nouns[kind], name,
                   earlier->at.source->path, earlier->at.line,
                   kind == SYMBOL_INSTANCE ? "; name this one with \"as\"" : "");
    PetriSymbol *symbol = PETRI_NEW(checker->arena, PetriSymbol, 1);
    *symbol = (PetriSymbol){
        .name = name, .at = at, .scope = checker->scope, .serial = checker->symbol_count++};
    g_hash_table_insert(table, (void *)name, symbol);
    if (kind == SYMBOL_VALUE)
        g_ptr_array_add(checker->scope->values, symbol);
    return symbol;
}

/* Scopes keep all names apart but those in quotes that hold a dot. */
PetriSymbol *petri_declare_public(PetriChecker *checker, PetriSymbolKind kind,
                                  const PetriSyntax *name)
{
    PetriSymbol *symbol = petri_declare(checker, kind, name->name, name->at);
    if (!*checker->prefix && !strchr(name->name, '.'))
        return symbol;
    GHashTable *table = table_at(checker, &checker->dotted[kind]);
    const char *whole = petri_qualify(checker, name->name);
    const PetriSymbol *earlier = g_hash_table_lookup(table, whole);
    if (earlier)
        PETRI_FAIL(checker, name->at,
                   "this %s and the one at %s:%u both have the whole name \"%s\"; rename one",
                   kind == SYMBOL_VALUE ? "parameter" : nouns[kind], earlier->at.source->path,
                   earlier->at.line, whole);
    g_hash_table_insert(table, (void *)whole, symbol);
    return symbol;
}

void petri_declare_variable(PetriChecker *checker, const PetriSyntax *name, PetriValue value)
{
    const PetriSymbol *hidden = petri_find(checker, SYMBOL_VALUE, name->name);
    if (hidden && hidden->scope != checker->scope &&
        hidden->serial >= checker->routine.first_symbol)
        PETRI_FAIL(checker, name->at, "this would hide the \"%s\" of line %u; give it another name",
                   name->name, hidden->at.line);
    petri_declare(checker, SYMBOL_VALUE, name->name, name->at)->value = value;
}

PetriSymbol *petri_find(const PetriChecker *checker, PetriSymbolKind kind, const char *name)
{
    unsigned horizon = G_MAXUINT;
    for (const PetriScope *scope = checker->scope; scope; scope = scope->parent) {
        PetriSymbol *symbol =
            scope->symbols[kind] ? g_hash_table_lookup(scope->symbols[kind], name) : NULL;
        if (symbol && symbol->serial < horizon)
            return symbol;
        horizon = MIN(horizon, scope->horizon);
    }
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

void petri_list_names(const PetriChecker *checker, PetriSymbolKind kind, GPtrArray *names)
{
    for (const PetriScope *scope = checker->scope; scope; scope = scope->parent) {
        if (!scope->symbols[kind])
            continue;
        GHashTableIter each;
        g_hash_table_iter_init(&each, scope->symbols[kind]);
        for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
            if (petri_find(checker, kind, name))
                g_ptr_array_add(names, name);
        }
    }
    g_ptr_array_sort(names, compare_names);
}

_Noreturn void petri_fail_unknown(PetriChecker *checker, PetriSymbolKind kind,
                                  const PetriSyntax *name, GPtrArray *known, const char *advice)
{
    if (kind == SYMBOL_VALUE && petri_find(checker, SYMBOL_PLACE, name->name))
        PETRI_FAIL(checker, name->at,
                   "\"%s\" is a place, not a value; count(%s) is its number of tokens", name->name,
                   name->name);
    for (PetriSymbolKind other = 0; other < SYMBOL_KINDS; other++) {
        if (other != SYMBOL_TRANSITION && petri_find(checker, other, name->name))
            PETRI_FAIL(checker, name->at, "\"%s\" is a %s, not a %s", name->name, nouns[other],
                       nouns[kind]);
    }
    const char *nearest = petri_suggest_among(&checker->reader, name->name, known);
    PETRI_FAIL(checker, name->at, "no %s named \"%s\" is declared before here%s", nouns[kind],
               name->name, *nearest ? nearest : advice);
}

_Noreturn void petri_fail_unknown_value(PetriChecker *checker, const PetriSyntax *name,
                                        const char *advice)
{
    GPtrArray *known = petri_arena_list(checker->arena);
    petri_list_names(checker, SYMBOL_VALUE, known);
    petri_list_names(checker, SYMBOL_VARIANT, known);
    petri_fail_unknown(checker, SYMBOL_VALUE, name, known, advice);
}

PetriSymbol *petri_require(PetriChecker *checker, PetriSymbolKind kind, const PetriSyntax *name)
{
    if (name->kind != SYNTAX_NAME && name->kind != SYNTAX_CALL && name->kind != SYNTAX_USE)
        PETRI_FAIL(checker, name->at, "expected the name of a %s", nouns[kind]);
    PetriSymbol *symbol = petri_find(checker, kind, name->name);
    if (symbol)
        return symbol;
    GPtrArray *known = petri_arena_list(checker->arena);
    petri_list_names(checker, kind, known);
    petri_fail_unknown(checker, kind, name, known,
                       kind == SYMBOL_COLOUR ? "; int, real, bool, time and unit are built in"
                                             : "");
}

const char *petri_qualify(PetriChecker *checker, const char *name)
{
    return petri_arena_printf(checker->arena, "%s%s", checker->prefix, name);
}
