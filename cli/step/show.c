/* The position of a token game, as text and as JSON. */
#include "cli/json.h"
#include "cli/step/parts.h"
#include "petri/game/text.h"

#include <stdio.h>

enum { FEW_KINDS = 20 };

void cli_show_step(const CliWalk *walk, unsigned step)
{
    printf("Step %u: %s\n", step, cli_walk_stop(walk, step)->move);
}

void cli_show_marking(const CliWalk *walk, unsigned most_kinds)
{
    g_autoptr(GString) text = g_string_new(NULL);
    petri_print_marking(walk->rule, petri_game_marking(walk->game), "\n    ", most_kinds, text);
    unsigned steps = cli_walk_steps(walk);
    if (steps == 0)
        printf("Marking at the start");
    else
        printf("Marking after step %u", steps);
    if (walk->rule->view == PETRI_VIEW_TIMED)
        printf(", at time %.12g", cli_walk_stop(walk, steps)->time);
    printf(":\n    %s\n", text->str);
}

void cli_list_choices(const CliWalk *walk, const char *name, unsigned most, GString *text)
{
    unsigned count = 0;
    for (unsigned i = 0; i < walk->choices->len; i++) {
        const CliChoice *choice = cli_walk_choice(walk, i);
        if ((!name || g_str_equal(name, choice->name)) && count++ < most)
            g_string_append_printf(text, "\n%5u  %s", i + 1, choice->text);
    }
    if (count > most)
        g_string_append_printf(text, "\n       and %u more; \"moves\" lists them all",
                               count - most);
}

void cli_show_choices(const CliWalk *walk, unsigned most)
{
    g_autoptr(GString) text = g_string_new("Moves:");
    cli_list_choices(walk, NULL, most, text);
    if (walk->doubt) {
        printf("No move, but that proves no deadlock or ending: %s.\n", walk->doubt);
        return;
    }
    puts(walk->choices->len > 0 ? text->str
         : walk->fault          ? "No move: the net fails here."
         : walk->ended          ? "No move: the net has ended as meant."
                                : "No move: this is a deadlock.");
}

void cli_show_position(const CliWalk *walk)
{
    cli_show_marking(walk, FEW_KINDS);
    cli_show_choices(walk, CLI_FEW_CHOICES);
}

static void add_marking(JsonBuilder *json, const CliWalk *walk)
{
    const GPtrArray *places = walk->rule->net->places;
    cli_json_begin_object(json, "marking");
    for (unsigned i = 0; i < places->len; i++) {
        const PetriPlace *place = places->pdata[i];
        g_autoptr(GString) text = g_string_new(NULL);
        petri_print_place(walk->rule, petri_game_marking(walk->game), i, G_MAXUINT, text);
        if (!place->hidden && text->len > 0)
            cli_json_string(json, place->name, text->str);
    }
    cli_json_end_object(json);
}

void cli_show_json(const CliWalk *walk)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    unsigned steps = cli_walk_steps(walk);
    cli_json_count(json, "steps", steps);
    cli_json_begin_array(json, "trace");
    for (unsigned step = 1; step <= steps; step++)
        cli_json_string(json, NULL, cli_walk_stop(walk, step)->move);
    cli_json_end_array(json);
    if (walk->rule->view == PETRI_VIEW_TIMED)
        cli_json_number(json, "time", cli_walk_stop(walk, steps)->time);
    add_marking(json, walk);
    cli_json_begin_array(json, "moves");
    for (unsigned i = 0; i < walk->choices->len; i++)
        cli_json_string(json, NULL, cli_walk_choice(walk, i)->text);
    cli_json_end_array(json);
    if (walk->doubt) {
        cli_json_null(json, "ended");
        cli_json_null(json, "deadlock");
    } else {
        cli_json_bool(json, "ended", walk->ended);
        cli_json_bool(json, "deadlock", walk->choices->len == 0 && !walk->ended && !walk->fault);
    }
    cli_json_string(json, "failure", walk->fault ? walk->fault->message : NULL);
    cli_json_print(json);
}
