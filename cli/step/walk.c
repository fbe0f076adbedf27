#include "cli/step/walk.h"

#include "base/quantity.h"
#include "petri/game/omega.h"
#include "petri/game/text.h"

static void clear_choice(void *choice)
{
    g_free(((CliChoice *)choice)->text);
}

static void clear_stop(void *data)
{
    CliStop *stop = data;
    g_free(stop->move);
    g_free(stop->words);
}

static PetriCode code_of(const CliStop *stop)
{
    return (PetriCode){stop->words, stop->length};
}

static void set_code(CliStop *stop, PetriCode code)
{
    g_free(stop->words);
    stop->words = g_memdup2(code.words, code.length * sizeof *code.words);
    stop->length = code.length;
}

static bool note_choice(const PetriMove *move, PetriCode next G_GNUC_UNUSED, void *data)
{
    const CliWalk *walk = data;
    GString *text = g_string_new(NULL);
    petri_print_move(walk->rule, move, text);
    CliChoice choice = {g_string_free(text, FALSE), "wait", move->kind == PETRI_MOVE_FIRE,
                        move->waited};
    if (move->kind != PETRI_MOVE_WAIT)
        choice.name = choice.fires                     ? move->transition->name
                      : move->kind == PETRI_MOVE_READY ? move->place->name
                                                       : "the start";
    g_array_append_val(walk->choices, choice);
    return walk->choices->len <= CLI_MOST_CHOICES;
}

/* As petri_graph_decides does for a graph. */
static void judge_end(CliWalk *walk)
{
    const PetriExpression *final = walk->rule->net->final;
    if (cli_walk_stop(walk, cli_walk_steps(walk))->past_omega)
        walk->doubt = walk->rule->hindrance ? walk->rule->hindrance
                      : petri_counts_omega(final, petri_game_marking(walk->game))
                          ? "\"final\" counts a place that has ω"
                          : NULL;
    if (final && !walk->doubt)
        petri_game_holds(walk->game, final, &walk->ended, &walk->fault);
}

static void arrive(CliWalk *walk)
{
    g_clear_error(&walk->fault);
    g_array_set_size(walk->choices, 0);
    walk->ended = false;
    walk->doubt = NULL;
    petri_game_load(walk->game, code_of(cli_walk_stop(walk, cli_walk_steps(walk))));
    if (petri_game_moves(walk->game, note_choice, walk, &walk->fault) &&
        walk->choices->len > CLI_MOST_CHOICES)
        g_set_error(&walk->fault, BASE_ERROR, BASE_ERROR_LIMIT,
                    "this marking allows more than %s moves",
                    base_format_count(CLI_MOST_CHOICES).text);
    if (walk->fault)
        g_array_set_size(walk->choices, 0);
    else if (walk->choices->len == 0)
        judge_end(walk);
}

CliWalk *cli_walk_new(const PetriRule *rule, void *context, GError **error)
{
    g_autoptr(CliWalk) walk = g_new(CliWalk, 1);
    *walk =
        (CliWalk){rule, petri_game_new(rule, context), g_array_new(FALSE, FALSE, sizeof(CliStop)),
                  .choices = g_array_new(FALSE, FALSE, sizeof(CliChoice))};
    g_array_set_clear_func(walk->stops, clear_stop);
    g_array_set_clear_func(walk->choices, clear_choice);
    PetriCode code;
    if (!petri_game_start(walk->game, &code, error))
        return NULL;
    CliStop start = {0};
    set_code(&start, code);
    g_array_append_val(walk->stops, start);
    arrive(walk);
    return g_steal_pointer(&walk);
}

void cli_walk_free(CliWalk *walk)
{
    petri_game_free(walk->game);
    g_array_unref(walk->stops);
    g_array_unref(walk->choices);
    g_clear_error(&walk->fault);
    g_free(walk);
}

typedef struct {
    const CliWalk *walk;
    PetriMarking *marking;
} Past;

static const PetriMarking *marking_after(unsigned steps, void *data)
{
    const Past *past = data;
    petri_marking_decode(past->marking, code_of(cli_walk_stop(past->walk, steps)), NULL);
    return past->marking;
}

static void accelerate(const CliWalk *walk, CliStop *stop)
{
    const PetriRule *rule = walk->rule;
    g_autoptr(PetriMarking) next = petri_marking_new(rule->shapes, rule->bag_count);
    g_autoptr(PetriMarking) earlier = petri_marking_new(rule->shapes, rule->bag_count);
    petri_marking_decode(next, code_of(stop), NULL);
    stop->past_omega =
        petri_accelerate_along(next, walk->stops->len, marking_after, &(Past){walk, earlier}) ||
        cli_walk_stop(walk, cli_walk_steps(walk))->past_omega;
    PetriCoder coder = {0};
    set_code(stop, petri_marking_encode(next, &coder));
    petri_coder_clear(&coder);
}

typedef struct {
    unsigned to_skip;
    CliStop stop;
} Taking;

static bool note_target(const PetriMove *move G_GNUC_UNUSED, PetriCode next, void *data)
{
    Taking *taking = data;
    if (taking->to_skip-- > 0)
        return true;
    set_code(&taking->stop, next);
    return false;
}

/* The moves are listed again, since a marking for each choice could fill the memory. */
bool cli_walk_take(CliWalk *walk, unsigned choice, GError **error)
{
    if (cli_walk_steps(walk) == CLI_MOST_STEPS) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT, "a game has at most %s moves",
                    base_format_count(CLI_MOST_STEPS).text);
        return false;
    }
    const CliChoice *chosen = cli_walk_choice(walk, choice);
    double time = cli_walk_stop(walk, cli_walk_steps(walk))->time + chosen->waited;
    Taking taking = {choice, {g_strdup(chosen->text), .time = time}};
    petri_game_moves(walk->game, note_target, &taking, NULL);
    if (walk->rule->view == PETRI_VIEW_COVER)
        accelerate(walk, &taking.stop);
    g_array_append_val(walk->stops, taking.stop);
    arrive(walk);
    return true;
}

void cli_walk_rewind(CliWalk *walk, unsigned steps)
{
    g_array_set_size(walk->stops, steps + 1);
    arrive(walk);
}
