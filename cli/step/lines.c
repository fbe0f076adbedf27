/* What a line of the token game means.
 *
 * A net may call a transition "undo" or "2", and its traces must still replay. So the net's names
 * come first, and a colon marks a command or a move's number beyond doubt. */
#include "base/file.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/step/parts.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 200 };

static bool take(CliPlayer *player, unsigned choice, GError **error)
{
    if (!cli_walk_take(player->walk, choice, error))
        return false;
    player->moved = true;
    if (!player->quiet)
        cli_show_step(player->walk, cli_walk_steps(player->walk));
    return true;
}

bool cli_play_at_random(CliPlayer *player, unsigned count, GError **error)
{
    const GArray *choices = player->walk->choices;
    for (unsigned i = 0; i < count && choices->len > 0; i++) {
        if (!take(player, (unsigned)sim_random_below(&player->random, choices->len), error))
            return false;
    }
    return true;
}

bool cli_save_moves(const CliPlayer *player, const char *path, GError **error)
{
    g_autoptr(BaseFile) file = base_file_create(path, error);
    if (!file)
        return false;
    for (unsigned step = 1; step <= cli_walk_steps(player->walk); step++)
        base_file_printf(file, "%s\n", cli_walk_stop(player->walk, step)->move);
    fflush(stdout); /* which may be that very file */
    return base_file_commit(file, error);
}

static bool undo(CliPlayer *player, const char *argument, GError **error)
{
    guint64 steps = cli_walk_steps(player->walk), count = 1;
    if (steps == 0)
        return cli_misuse(error, "there is no move to undo");
    if (!cli_parse_whole("undo", argument, 1, steps, &count, error))
        return false;
    cli_walk_rewind(player->walk, (unsigned)(steps - count));
    player->moved = true;
    return true;
}

static bool walk_on(CliPlayer *player, const char *argument, GError **error)
{
    guint64 count = 1;
    return cli_parse_whole("walk", argument, 1, CLI_MOST_STEPS, &count, error) &&
           cli_play_at_random(player, (unsigned)count, error);
}

static bool save(CliPlayer *player, const char *argument, GError **error)
{
    if (!argument)
        return cli_misuse(error, "save needs the name of a file");
    return cli_claim_output("save", argument, error) && cli_save_moves(player, argument, error);
}

static void restart(CliPlayer *player)
{
    cli_walk_rewind(player->walk, 0);
    player->moved = true;
}

static void show(CliPlayer *player)
{
    cli_show_marking(player->walk, G_MAXUINT);
}

static void moves(CliPlayer *player)
{
    cli_show_choices(player->walk, G_MAXUINT);
}

static void history(CliPlayer *player)
{
    for (unsigned step = 1; step <= cli_walk_steps(player->walk); step++)
        cli_show_step(player->walk, step);
}

static void quit(CliPlayer *player)
{
    player->done = true;
}

static void help(CliPlayer *player);

static const struct {
    const char *name, *argument, *summary;
    bool (*run_with)(CliPlayer *player, const char *argument, GError **error);
    void (*run)(CliPlayer *player);
    bool prints;
} commands[] = {
    {"moves", "", "List the moves that are possible", .run = moves, .prints = true},
    {"show", "", "Show the whole marking", .run = show, .prints = true},
    {"undo", "[N]", "Take back the last move, or N of them", .run_with = undo},
    {"restart", "", "Go back to the start", .run = restart},
    {"walk", "[N]", "Make a move at random, or N of them", .run_with = walk_on},
    {"history", "", "List the moves so far", .run = history, .prints = true},
    {"save", "FILE", "Write them as a trace, for --replay", .run_with = save},
    {"help", "", "Show this list", .run = help, .prints = true},
    {"quit", "", "Leave", .run = quit},
};

static void help(CliPlayer *player G_GNUC_UNUSED)
{
    puts("Make a move by its number, its text or its transition's name. Or:");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("    %-7s %-5s %s\n", commands[i].name, commands[i].argument, commands[i].summary);
    puts("If a transition is named like a command or a number, write \":undo\" or \":2\".");
}

/* Returns the command that the first word names, or -1. */
static int find_command(const char *line, const char **argument)
{
    size_t length = strcspn(line, " \t");
    *argument = line[length] ? line + length + strspn(line + length, " \t") : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strlen(commands[i].name) == length && strncmp(commands[i].name, line, length) == 0)
            return (int)i;
    }
    return -1;
}

static bool obey(CliPlayer *player, int number, const char *argument, GError **error)
{
    if (commands[number].run_with)
        return commands[number].run_with(player, argument, error);
    if (argument)
        return cli_misuse(error, "%s takes nothing after it", commands[number].name);
    if (!commands[number].prints || !player->quiet)
        commands[number].run(player);
    return true;
}

static bool equal_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " \t");
        b += strspn(b, " \t");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static int find_by_text(const CliWalk *walk, const char *line, bool any_spaces)
{
    for (unsigned i = 0; i < walk->choices->len; i++) {
        const char *text = cli_walk_choice(walk, i)->text;
        if (any_spaces ? equal_but_for_spaces(text, line) : g_str_equal(text, line))
            return (int)i;
    }
    return -1;
}

static bool names_a_transition(const PetriNet *net, const char *line)
{
    for (unsigned i = 0; i < net->transitions->len; i++) {
        if (g_str_equal(((const PetriTransition *)net->transitions->pdata[i])->name, line))
            return true;
    }
    return false;
}

/* Returns how many choices have the name. A transition hides a place of the same name. */
static unsigned find_by_name(const CliWalk *walk, const char *name, unsigned *found)
{
    bool fires = names_a_transition(walk->rule->net, name);
    unsigned count = 0;
    for (unsigned i = 0; i < walk->choices->len; i++) {
        const CliChoice *choice = cli_walk_choice(walk, i);
        if (choice->fires == fires && g_str_equal(choice->name, name) && count++ == 0)
            *found = i;
    }
    return count;
}

static char *hint_for(const CliWalk *walk, const char *line, bool moves_only)
{
    bool timed = walk->rule->view == PETRI_VIEW_TIMED;
    if (timed ? g_str_has_suffix(line, " is ready") : g_str_has_prefix(line, "wait "))
        return g_strdup(timed ? "; it belongs to a game without --timed"
                              : "; it belongs to a game with --timed");
    if (names_a_transition(walk->rule->net, line))
        return g_strdup("");
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (unsigned i = 0; i < MIN(walk->choices->len, CLI_FEW_CHOICES); i++)
        g_ptr_array_add(known, (void *)cli_walk_choice(walk, i)->name);
    for (size_t i = 0; i < G_N_ELEMENTS(commands) && !moves_only; i++)
        g_ptr_array_add(known, (void *)commands[i].name);
    return strchr(line, '(') ? g_strdup("")
                             : base_did_you_mean(line, (const char *const *)known->pdata);
}

static bool refuse(const CliWalk *walk, const char *line, unsigned matches, bool moves_only,
                   GError **error)
{
    g_autofree char *quote = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), LONGEST_QUOTE));
    g_autofree char *hint = hint_for(walk, quote, moves_only);
    g_autoptr(GString) text = g_string_new(NULL);
    if (matches > 1)
        g_string_printf(text,
                        "\"%s\" could be any of %u moves; give a number or a whole text:", quote,
                        matches);
    else
        g_string_printf(text, "\"%s\" is not possible here%s\n%s", quote, hint,
                        walk->choices->len > 0 ? "The possible moves are:"
                        : walk->fault          ? walk->fault->message
                                               : "No move is possible.");
    cli_list_choices(walk, matches > 1 ? line : NULL, CLI_FEW_CHOICES, text);
    g_set_error_literal(error, BASE_ERROR, BASE_ERROR_INPUT, text->str);
    return false;
}

/* A name may hold a "#", so a comment starts only after any name that leads the line. */
static char *without_comment(const PetriNet *net, const char *line)
{
    line += strspn(line, " \t");
    size_t name_length = 0;
    for (unsigned i = 0; i < net->transitions->len + net->places->len && strchr(line, '#'); i++) {
        const char *name =
            i < net->places->len
                ? ((const PetriPlace *)net->places->pdata[i])->name
                : ((const PetriTransition *)net->transitions->pdata[i - net->places->len])->name;
        if (g_str_has_prefix(line, name))
            name_length = MAX(name_length, strlen(name));
    }
    return g_strchomp(g_strndup(line, name_length + strcspn(line + name_length, "#")));
}

bool cli_play_line(CliPlayer *player, const char *line, bool moves_only, GError **error)
{
    const CliWalk *walk = player->walk;
    if (!g_utf8_validate(line, -1, NULL))
        return cli_misuse(error, "this line is not UTF-8");
    g_autofree char *text = without_comment(walk->rule->net, line);
    bool is_name = names_a_transition(walk->rule->net, text);
    int exact = find_by_text(walk, line, false);
    exact = exact >= 0 || !*text ? exact : find_by_text(walk, text, false);
    if (exact >= 0)
        return take(player, (unsigned)exact, error);
    if (!*text)
        return true;
    guint64 number;
    const char *order = text + (*text == ':'), *argument;
    if (!is_name && walk->choices->len > 0 &&
        g_ascii_string_to_unsigned(order, 10, 1, walk->choices->len, &number, NULL))
        return take(player, (unsigned)number - 1, error);
    int command = find_command(order, &argument);
    if (!is_name && command >= 0 && !moves_only)
        return obey(player, command, argument, error);
    int near = is_name ? -1 : find_by_text(walk, text, true);
    if (near >= 0)
        return take(player, (unsigned)near, error);
    unsigned choice = 0, matches = find_by_name(walk, text, &choice);
    return matches == 1 ? take(player, choice, error)
                        : refuse(walk, text, matches, moves_only, error);
}
