/* wpse step: the token game, from a terminal, a script or a trace. */
#include "cli/command.h"
#include "cli/output.h"
#include "cli/step/parts.h"
#include "cli/subject.h"
#include "models/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LONGEST_LINE_BYTES ((size_t)1 << 20)
#define MOST_TRACE_BYTES ((size_t)256 << 20)

typedef struct {
    CliSubjectOptions options;
    char *from, *replay, *walk, *seed, *trace;
    gboolean cover, as_json;

    guint64 random_moves;
    CliSubject *subject;
    void *context;
    PetriRule *rule;
    CliPlayer player;
} Request;

static void request_clear(Request *request)
{
    cli_subject_options_clear(&request->options);
    char *texts[] = {request->from, request->replay, request->walk, request->seed, request->trace};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&request->player.walk, cli_walk_free);
    g_clear_pointer(&request->rule, petri_rule_free);
    cli_subject_free_context(request->context);
    g_clear_pointer(&request->subject, cli_subject_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(char **arguments, Request *request, GError **error)
{
    const GOptionEntry options[] = {
        CLI_SUBJECT_ENTRIES(&request->options),
        {"cover", 0, 0, G_OPTION_ARG_NONE, &request->cover,
         "Let counts that grow become ω, as wpse states --cover does", NULL},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &request->replay,
         "Make the moves of a trace, and stop", "FILE"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &request->from,
         "Make the moves of a trace, and play on from there", "FILE"},
        {"walk", 0, 0, G_OPTION_ARG_STRING, &request->walk,
         "Make this many moves at random, and stop", "N"},
        CLI_SEED_ENTRY(&request->seed),
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &request->trace,
         "At the end, write the moves as a trace", "FILE"},
        CLI_JSON_ENTRY(&request->as_json),
        G_OPTION_ENTRY_NULL,
    };
    return cli_parse(&cli_step_command, options, arguments, error);
}

static bool set_up(Request *request, const char *path, GError **error)
{
    guint64 seed = 1;
    if (request->cover && request->options.timed)
        return cli_misuse(error, "--cover and --timed are different games; keep one");
    if (request->from && request->replay)
        return cli_misuse(error, "--from and --replay both name a trace; keep one");
    if (!cli_parse_whole("--seed", request->seed, 0, MODEL_MAX_SEED, &seed, error) ||
        !cli_parse_whole("--walk", request->walk, 1, CLI_MOST_STEPS, &request->random_moves, error))
        return false;
    const CliSubject *subject = request->subject =
        cli_subject_open(path, &request->options, NULL, error);
    if (!subject || !cli_claim_output("--trace", request->trace, error))
        return false;
    request->rule = petri_rule_new(subject->net, request->cover ? PETRI_VIEW_COVER : subject->view,
                                   subject->tick, error);
    if (!request->rule)
        return false;
    request->context = cli_subject_new_context(subject);
    request->player =
        (CliPlayer){cli_walk_new(request->rule, request->context, error),
                    sim_random_stream(seed, 0, "walk"), .quiet = request->as_json, .moved = true};
    return request->player.walk != NULL;
}

/* What is wrong in a line is bad input, even where it would be misuse on the command line. */
static bool blame_line(const char *path, unsigned line, GError **error)
{
    g_prefix_error(error, "%s:%u: ", path, line);
    if (g_error_matches(*error, BASE_ERROR, BASE_ERROR_USAGE))
        (*error)->code = BASE_ERROR_INPUT;
    return false;
}

static bool replay(CliPlayer *player, const char *path, GError **error)
{
    g_autoptr(BaseSource) source = base_source_read(path, MOST_TRACE_BYTES, error);
    if (!source)
        return false;
    unsigned number = 1;
    for (const char *next = source->text; *next; number++) {
        size_t length = strcspn(next, "\r\n");
        g_autofree char *line = g_strndup(next, length);
        if (!cli_play_line(player, line, true, error))
            return blame_line(path, number, error);
        next += length;
        next += *next == '\r';
        next += *next == '\n';
    }
    return true;
}

/* False at the end of the input, and on an error. */
static bool read_line(GString *line, GError **error)
{
    g_string_truncate(line, 0);
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n') {
        if (line->len == LONGEST_LINE_BYTES)
            return cli_misuse(error, "this line is longer than the limit of 1 MiB");
        if (byte == 0)
            return cli_misuse(error, "this is not a line of UTF-8 text");
        g_string_append_c(line, (char)byte);
    }
    if (ferror(stdin))
        return cli_misuse(error, "%s", g_strerror(errno));
    return byte != EOF || line->len > 0;
}

static void prompt(CliPlayer *player)
{
    if (player->moved && !player->quiet) {
        cli_show_position(player->walk);
        if (player->walk->fault)
            cli_fail(player->walk->fault);
    }
    player->moved = false;
    fflush(stdout);
    fputs("> ", stderr);
}

static bool converse(CliPlayer *player, GError **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    bool at_terminal = isatty(STDIN_FILENO);
    g_autoptr(GString) line = g_string_new(NULL);
    if (at_terminal)
        fputs("Type a move's number, or \"help\".\n", stderr);
    for (unsigned number = 1; !player->done && !ferror(stdout); number++) {
        if (at_terminal)
            prompt(player);
        if (!read_line(line, error)) {
            fputs(at_terminal ? "\n" : "", stderr);
            return !*error || blame_line("standard input", number, error);
        }
        if (g_str_has_prefix(line->str, byte_order_mark))
            g_string_erase(line, 0, sizeof byte_order_mark - 1);
        if (g_str_has_suffix(line->str, "\r"))
            g_string_truncate(line, line->len - 1);
        bool played = cli_play_line(player, line->str, false, error);
        fflush(stdout); /* for a program that waits for the answer */
        if (played)
            continue;
        if (!at_terminal)
            return blame_line("standard input", number, error);
        fprintf(stderr, "%s\n", (*error)->message);
        g_clear_error(error);
    }
    return true;
}

static bool play(Request *request, GError **error)
{
    CliPlayer *player = &request->player;
    const char *trace = request->from ? request->from : request->replay;
    if ((trace && !replay(player, trace, error)) ||
        !cli_play_at_random(player, (unsigned)request->random_moves, error))
        return false;
    return request->replay || request->walk || converse(player, error);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    g_auto(GStrv) operands = parse(arguments, &request, &error);
    if (!operands || !set_up(&request, operands[0], &error))
        return cli_fail(error);
    const CliPlayer *player = &request.player;
    bool played = play(&request, &error);
    if (played && request.as_json)
        cli_show_json(player->walk);
    else if (played && player->moved)
        cli_show_position(player->walk);
    if (!played || (request.trace && !cli_save_moves(player, request.trace, &error)))
        return cli_fail(error);
    return player->walk->fault ? cli_fail(player->walk->fault) : CLI_ANSWERED;
}

const CliCommand cli_step_command = {
    .name = "step",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a model's token game, or replay a trace",
    .example = "wpse step examples/nets/philosophers.tcpn\n"
               "wpse step examples/nets/philosophers.tcpn --walk 20 --seed 7 --trace walk.trace\n"
               "wpse step examples/nets/philosophers.tcpn --replay walk.trace",
    .run = run,
};
