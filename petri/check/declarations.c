/* The declarations of a file or a module, in order. */
#include "petri/check/checker.h"
#include "petri/limits.h"

static void declare_constant(PetriChecker *checker, const PetriSyntax *syntax)
{
    PetriValue value = syntax->colour ? petri_check_as(checker, syntax->value,
                                                       petri_check_colour(checker, syntax->colour))
                                      : petri_check_value(checker, syntax->value);
    petri_constant(checker, value, syntax->value->at);
    petri_declare(checker, SYMBOL_VALUE, syntax->name, syntax->at)->value = value;
}

static void add_place(PetriChecker *checker, PetriPlace *place, PetriSyntaxList initial)
{
    PetriNet *net = checker->net;
    place->number = net->places->len;
    g_ptr_array_add(net->places, place);

    /* A draw's stream is named after its place, which a transition may be named like. */
    PetriRoutine outer = checker->routine;
    checker->routine = (PetriRoutine){
        .name = petri_arena_printf(checker->arena, "place %s", place->name),
        .variable_count = net->variable_count,
        .first_symbol = checker->symbol_count,
        .block = &checker->initial,
    };
    for (unsigned i = 0; i < initial.count; i++)
        petri_check_statement(checker, initial.at[i], place);
    net->variable_count = checker->routine.variable_count;
    checker->routine = outer;
}

static void declare_place(PetriChecker *checker, const PetriSyntax *syntax)
{
    PetriPlace *place = PETRI_NEW(checker->arena, PetriPlace, 1);
    *place = (PetriPlace){.name = petri_qualify(checker, syntax->name),
                          .at = syntax->at,
                          .colour = petri_check_colour(checker, syntax->colour),
                          .fifo = syntax->flag};
    add_place(checker, place, syntax->items);
    petri_declare_public(checker, SYMBOL_PLACE, syntax)->place = place;
}

const PetriPlace *petri_add_hidden_place(PetriChecker *checker, const char *name,
                                         const PetriColour *colour, BasePosition at)
{
    PetriPlace *place = PETRI_NEW(checker->arena, PetriPlace, 1);
    *place = (PetriPlace){.name = name, .at = at, .colour = colour, .hidden = true};
    PetriSyntax *all = &(PetriSyntax){.kind = SYNTAX_GIVE, .at = at};
    add_place(checker, place, (PetriSyntaxList){&all, 1});
    return place;
}

static unsigned declare_tally(PetriChecker *checker, PetriSymbolKind kind, const PetriSyntax *name,
                              const PetriExpression *level)
{
    PetriScope *scope = checker->scope;
    checker->scope = checker->instance;
    PetriSymbol *symbol = petri_declare_public(checker, kind, name);
    checker->scope = scope;

    const char *qualified = petri_qualify(checker, name->name);
    if (kind == SYMBOL_COUNTER) {
        symbol->number = checker->net->counters->len;
        g_ptr_array_add(checker->net->counters, (void *)qualified);
    } else {
        if (checker->net->monitors->len == PETRI_MAX_MONITORS)
            PETRI_FAIL(checker, name->at, "a net has at most %d monitors", PETRI_MAX_MONITORS);
        PetriMonitor *monitor = PETRI_NEW(checker->arena, PetriMonitor, 1);
        *monitor = (PetriMonitor){qualified, level};
        symbol->number = checker->net->monitors->len;
        g_ptr_array_add(checker->net->monitors, monitor);
    }
    return symbol->number;
}

unsigned petri_tally(PetriChecker *checker, PetriSymbolKind kind, const PetriSyntax *name)
{
    const PetriSymbol *symbol = petri_find(checker, kind, name->name);
    return symbol ? symbol->number : declare_tally(checker, kind, name, NULL);
}

static void declare_monitor(PetriChecker *checker, const PetriSyntax *syntax)
{
    const PetriExpression *level = NULL;
    if (syntax->value)
        level = petri_untimed(checker, petri_check_amount(checker, syntax->value),
                              syntax->value->at, "a monitor that is averaged over time");
    declare_tally(checker, SYMBOL_MONITOR, syntax, level);
}

static void declare_final(PetriChecker *checker, const PetriSyntax *syntax)
{
    const PetriExpression *condition =
        petri_check_untimed(checker, syntax->value, checker->boolean, "\"final\"");
    PetriNet *net = checker->net;
    net->final = net->final ? petri_and(checker->arena, net->final, condition) : condition;
    petri_limit_size(checker, petri_scalar(checker, checker->boolean, net->final), syntax->at);
}

static void declare_alias(PetriChecker *checker, const PetriSyntax *syntax)
{
    const PetriPlace *place = petri_require(checker, SYMBOL_PLACE, syntax->value)->place;
    petri_declare_public(checker, SYMBOL_PLACE, syntax)->place = place;
}

static void declare_module(PetriChecker *checker, const PetriSyntax *syntax)
{
    petri_declare(checker, SYMBOL_MODULE, syntax->name, syntax->at)->syntax = syntax;
}

static void declare_counter(PetriChecker *checker, const PetriSyntax *syntax)
{
    declare_tally(checker, SYMBOL_COUNTER, syntax, NULL);
}

static void declare_chosen(PetriChecker *checker, const PetriSyntax *syntax)
{
    bool holds = petri_check_known(checker, syntax->condition, checker->boolean).whole;
    petri_check_declarations(checker, holds ? syntax->items : syntax->others);
}

static void declare_included(PetriChecker *checker, const PetriSyntax *syntax)
{
    if (*checker->prefix)
        PETRI_FAIL(checker, syntax->at, "\"include\" stands outside modules");
    petri_include(checker, syntax->name, syntax->at);
}

static void (*const declarers[])(PetriChecker *, const PetriSyntax *) = {
    [SYNTAX_IF] = declare_chosen,
    [SYNTAX_PARAM] = petri_declare_parameter,
    [SYNTAX_CONST] = declare_constant,
    [SYNTAX_COLOUR] = petri_declare_colour,
    [SYNTAX_FUN] = petri_declare_function,
    [SYNTAX_EXTERN] = petri_declare_extern,
    [SYNTAX_PLACE] = declare_place,
    [SYNTAX_ALIAS] = declare_alias,
    [SYNTAX_TRANSITION] = petri_declare_transition,
    [SYNTAX_MONITOR] = declare_monitor,
    [SYNTAX_COUNTER] = declare_counter,
    [SYNTAX_FINAL] = declare_final,
    [SYNTAX_MODULE] = declare_module,
    [SYNTAX_USE] = petri_use_module,
    [SYNTAX_INCLUDE] = declare_included,
};

void petri_check_declarations(PetriChecker *checker, PetriSyntaxList declarations)
{
    for (unsigned i = 0; i < declarations.count; i++) {
        const PetriSyntax *syntax = declarations.at[i];
        if (!declarers[syntax->kind])
            PETRI_FAIL(checker, syntax->at, "only \"if\" may follow a use or an include");
        petri_enter(&checker->reader, syntax->at);
        unsigned first_symbol = checker->symbol_count;
        declarers[syntax->kind](checker, syntax);
        petri_refuse_slips(checker, first_symbol);
        petri_leave(&checker->reader);
    }
}
