/* wpse states: explores a model, and says what its graph proves. */
#include "base/error.h"
#include "base/quantity.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/states/parts.h"
#include "cli/states/picture.h"
#include "cli/subject.h"

#include <unistd.h>

typedef struct {
    CliSubjectOptions options;
    char **always, **find;
    char *most_states, *most_time, *most_memory, *threads, *trace;
    gboolean cover, properties, as_json;
    CliGraphPicture picture;

    PetriCondition conditions[PETRI_MAX_CONDITIONS + 1];
    bool sought[PETRI_MAX_CONDITIONS];
    CliSubject *subject;
    CliProgress *progress;
} Request;

static void request_clear(Request *request)
{
    cli_subject_options_clear(&request->options);
    cli_graph_picture_clear(&request->picture);
    g_strfreev(request->always);
    g_strfreev(request->find);
    char *texts[] = {request->most_states, request->most_time, request->most_memory,
                     request->threads, request->trace};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&request->subject, cli_subject_free);
    g_clear_pointer(&request->progress, cli_progress_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(char **arguments, Request *request, GError **error)
{
    const GOptionEntry options[] = {
        CLI_SUBJECT_ENTRIES(&request->options),
        {"cover", 0, 0, G_OPTION_ARG_NONE, &request->cover, "The coverability graph, with ω", NULL},
        {"properties", 0, 0, G_OPTION_ARG_NONE, &request->properties,
         "Find bounds, dead and live transitions, and home markings", NULL},
        {"always", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->always,
         "Check that this holds in every marking", "EXPR"},
        {"find", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->find,
         "Find the nearest marking where this holds", "EXPR"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &request->trace,
         "Write the way to the first finding, for wpse step", "FILE"},
        CLI_GRAPH_PICTURE_ENTRIES(&request->picture),
        {"max-states", 0, 0, G_OPTION_ARG_STRING, &request->most_states, "Stop at this many states",
         "N"},
        {"max-time", 0, 0, G_OPTION_ARG_STRING, &request->most_time,
         "Stop after this long, such as 30s", "TIME"},
        {"max-memory", 0, 0, G_OPTION_ARG_STRING, &request->most_memory,
         "Stop at this size, such as 2GB (default: half of the machine's)", "SIZE"},
        CLI_THREADS_ENTRY(&request->threads),
        CLI_JSON_ENTRY(&request->as_json),
        G_OPTION_ENTRY_NULL,
    };
    return cli_parse(&cli_states_command, options, arguments, error);
}

static bool list_conditions(Request *request, GError **error)
{
    unsigned count = 0;
    for (int sought = 0; sought < 2; sought++) {
        for (char **each = sought ? request->find : request->always; each && *each; each++) {
            if (count == PETRI_MAX_CONDITIONS)
                return cli_misuse(error, "give at most %d of --always and --find",
                                  PETRI_MAX_CONDITIONS);
            request->sought[count] = sought;
            request->conditions[count++] = (PetriCondition){sought ? "--find" : "--always", *each};
        }
    }
    return true;
}

static bool show_progress(PetriGrowth growth, void *data)
{
    const Request *request = data;
    cli_progress_report(request->progress, -1, "%s states, %s of them waiting, in %s",
                        base_format_count(growth.states).text,
                        base_format_count(growth.states - growth.expanded).text,
                        base_format_size((double)growth.size_bytes).text);
    return !cli_interrupted();
}

static void *new_context(void *request)
{
    return cli_subject_new_context(((const Request *)request)->subject);
}

static bool convert(Request *request, PetriExploration *exploration, GError **error)
{
    guint64 states = 0;
    unsigned threads;
    double seconds = 0, bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / 2;
    if (request->cover && request->options.timed)
        return cli_misuse(error, "--cover and --timed are different graphs; keep one");
    if (!cli_parse_whole("--max-states", request->most_states, 1, PETRI_MAX_STATES, &states,
                         error) ||
        !cli_parse_threads(request->threads, &threads, error) ||
        !cli_parse_amount("--max-time", request->most_time, BASE_TIME, &seconds, error) ||
        !cli_parse_amount("--max-memory", request->most_memory, BASE_SIZE, &bytes, error))
        return false;
    *exploration = (PetriExploration){
        .most_states = states,
        .most_bytes = (size_t)CLAMP(bytes, 1, 1e18),
        .most_seconds = seconds,
        .threads = threads,
        .keeps_edges = request->properties,
        .sought = request->sought,
        .stops_when_found = !request->properties && !request->cover,
        .new_context = new_context,
        .free_context = cli_subject_free_context,
        .progress = show_progress,
        .data = request,
    };
    return list_conditions(request, error);
}

static PetriGraph *explore(Request *request, const char *path, GError **error)
{
    PetriExploration exploration;
    if (!convert(request, &exploration, error) ||
        !cli_claim_output("--trace", request->trace, error))
        return NULL;
    request->subject = cli_subject_open(path, &request->options, request->conditions, error);
    if (*error && g_regex_match_simple("^--(always|find):", (*error)->message, G_REGEX_RAW, 0))
        base_error_blame_usage(error);
    if (!request->subject ||
        !cli_graph_picture_open(&request->picture, request->subject->net, &exploration, error))
        return NULL;
    bool only_draws = !request->properties && !request->trace && !request->always && !request->find;
    if (only_draws && request->picture.levels)
        exploration.most_levels = (uint64_t)request->picture.options.levels + 1;
    exploration.view = request->cover ? PETRI_VIEW_COVER : request->subject->view;
    exploration.tick = request->subject->tick;
    request->progress = cli_progress_new();
    cli_catch_interrupt();
    PetriGraph *graph = petri_explore(request->subject->net, &exploration, error);
    cli_progress_clear(request->progress);
    return graph;
}

/* The state that a user would most want to see, or PETRI_NO_STATE. */
static uint32_t first_finding(const CliFindings *findings)
{
    const PetriGraph *graph = findings->graph;
    uint32_t state = graph->faulty;
    for (unsigned i = 0; i < graph->rule->net->conditions->len && state == PETRI_NO_STATE; i++)
        state = graph->found[i];
    state = state == PETRI_NO_STATE ? graph->first_deadlock : state;
    state = state == PETRI_NO_STATE ? graph->first_omega : state;
    for (unsigned i = 0;
         findings->properties && i < graph->rule->net->transitions->len && state == PETRI_NO_STATE;
         i++)
        state = findings->properties->transitions[i].state;
    return state == PETRI_NO_STATE ? graph->first_ended : state;
}

static bool write_trace(const Request *request, const CliFindings *findings, GError **error)
{
    uint32_t state = first_finding(findings);
    if (state == PETRI_NO_STATE) {
        cli_warn("nothing was found that has a trace, so %s is not written", request->trace);
        return true;
    }
    g_auto(GStrv) trace = petri_graph_trace(findings->graph, state);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **move = trace; *move; move++)
        g_string_append_printf(text, "%s\n", *move);
    return cli_save(request->trace, text->str, text->len, error);
}

static CliStatus status_of(const CliFindings *findings)
{
    const PetriGraph *graph = findings->graph;
    if (graph->fault)
        return cli_fail(graph->fault);
    bool stopped = graph->end != PETRI_EXPLORED && graph->end != PETRI_ALL_FOUND &&
                   graph->end != PETRI_LEVELS_DONE;
    for (unsigned i = 0; i < graph->rule->net->conditions->len; i++)
        stopped |= !findings->sought[i] && cli_condition_answer(findings, i) != PETRI_YES;
    return stopped ? CLI_STOPPED : CLI_ANSWERED;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    g_auto(GStrv) operands = parse(arguments, &request, &error);
    g_autoptr(PetriGraph) graph = operands ? explore(&request, operands[0], &error) : NULL;
    if (!graph)
        return cli_fail(error);
    g_autoptr(PetriProperties) properties = request.properties ? petri_properties_new(graph) : NULL;
    CliFindings findings = {graph, properties, request.conditions, request.sought};
    (request.as_json ? cli_print_findings_json : cli_print_findings)(&findings);
    if ((request.trace && !write_trace(&request, &findings, &error)) ||
        !cli_graph_picture_emit(&request.picture, graph, first_finding(&findings), &error))
        return cli_fail(error);
    return status_of(&findings);
}

const CliCommand cli_states_command = {
    .name = "states",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Explore a model's reachable markings, and check its properties",
    .example = "wpse states examples/nets/philosophers.tcpn --properties\n"
               "wpse states examples/nets/philosophers.tcpn -o graph.svg\n"
               "wpse states small.yaml --always 'count(held(0, _, _)) <= k'",
    .run = run,
};
