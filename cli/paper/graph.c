/* wpse paper graph: the coverability graph of one of the paper's nets, as in its Figure 5, or the
 * exact graph of a few queries. */
#include "cli/paper/parts.h"
#include "cli/picture.h"
#include "cli/states/parts.h"
#include "models/cluster/nets.h"
#include "models/limits.h"

#include <inttypes.h>

enum { MOST_STATES = 100000, MOST_QUERIES = 1000 };

typedef struct {
    char **set;
    char *P, *queries;
    gboolean as_json;
    CliPicture picture;
} Request;

static void request_clear(Request *request)
{
    g_strfreev(request->set);
    g_free(request->P);
    g_free(request->queries);
    cli_picture_clear(&request->picture);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* As "ωx+2y". A token's first word is its Kind, and its ranker and fetcher follow. */
static void print_bag(const PetriBag *bag, GString *text)
{
    const PetriColour *colour = bag->shape->place->colour;
    g_string_append(text, bag->length == 0 ? "0" : "");
    for (unsigned i = 0; i < bag->length; i++) {
        const PetriWord *row = petri_bag_row(bag, i);
        g_string_append(text, i > 0 ? "+" : "");
        if (row->whole == PETRI_OMEGA)
            g_string_append(text, "ω");
        else if (row->whole > 1)
            g_string_append_printf(text, "%" PRId64, row->whole);
        petri_colour_print(colour->members[0].colour, row + 1, text);
        if (colour->slots[1].high > 0)
            g_string_append_printf(text, "[%" PRId64 ",%" PRId64 "]", row[2].whole, row[3].whole);
    }
}

static void print_vector(const PetriMarking *marking, GString *text)
{
    for (unsigned ready = 0; ready < marking->bag_count; ready += 2) {
        g_string_append(text, ready == 0 ? "(" : ", ");
        print_bag(&marking->bags[ready], text);
    }
    g_string_append_c(text, ')');
}

static PetriNet *load(const Request *request, bool is_sync, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *processors = g_strconcat("P=", request->P ? request->P : "1", NULL);
    g_autofree char *batch = g_strconcat("batch=", request->queries, NULL);
    const char *endless = is_sync ? "barrier=anytime" : NULL;
    g_strv_builder_add_many(builder, processors, request->queries ? batch : endless, NULL);
    if (request->set)
        g_strv_builder_addv(builder, (const char **)request->set);
    g_strv_builder_add(builder, "single=true");
    g_auto(GStrv) settings = g_strv_builder_end(builder);
    PetriLoadOptions options = {.settings = (const char *const *)settings, .files = model_nets};
    return petri_net_load(is_sync ? "paper-sync.tcpn" : "paper-async.tcpn", &options, error);
}

static const PetriParameter *parameter_of(const PetriNet *net, const char *name)
{
    for (unsigned i = 0; i < net->parameters->len; i++) {
        const PetriParameter *parameter = net->parameters->pdata[i];
        if (g_str_equal(parameter->name, name))
            return parameter;
    }
    return NULL;
}

static bool ignores_inhibitors(const PetriNet *net)
{
    const PetriParameter *barrier = parameter_of(net, "barrier");
    return barrier && g_str_equal(barrier->colour->members[barrier->value->whole].name, "anytime");
}

static bool draw(CliPicture *picture, const PetriGraph *graph, bool is_sync, GError **error)
{
    const PetriNet *net = graph->rule->net;
    g_autofree char *title = g_strdup_printf(
        "The %s net. A marking is (p1, …, p%u)%s%s", is_sync ? "sync" : "async", net->places->len,
        graph->rule->view == PETRI_VIEW_COVER ? ", and ω is any number of tokens" : "",
        parameter_of(net, "P")->value->whole > 1 ? "\nA token has its [ranker,fetcher]" : "");
    PlotGraphOptions options = {
        .title = title, .abridge = print_vector, .most_parts = cli_picture_most_parts(picture)};
    g_autoptr(PlotPicture) drawn = plot_graph_picture(graph, &options);
    return cli_picture_emit(picture, drawn,
                            "It is small with one processor, or with -p 2 --query-count 1.", error);
}

static CliStatus run(char **arguments)
{
    static const char *const modes[] = {"async", "sync", NULL};
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        CLI_PICTURE_ENTRIES(&request.picture),
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.set,
         "Set a parameter of the net, such as barrier=waits", "KEY=VALUE"},
        {"processors", 'p', 0, G_OPTION_ARG_STRING, &request.P, "Short for --set P=N (default 1)",
         "N"},
        {"query-count", 0, 0, G_OPTION_ARG_STRING, &request.queries,
         "Start with this many and let no more come: the exact graph, without ω", "N"},
        CLI_JSON_ENTRY(&request.as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_paper_graph_command, options, arguments, &error);
    unsigned is_sync = 0;
    guint64 queries, P;
    if (!operands || !cli_parse_choice("the mode", operands[0], modes, &is_sync, &error) ||
        !cli_parse_whole("-p", request.P, 1, MODEL_MAX_PAPER_PROCESSORS, &P, &error) ||
        !cli_parse_whole("--query-count", request.queries, 1, MOST_QUERIES, &queries, &error) ||
        !cli_picture_open(&request.picture, &error))
        return cli_fail(error);
    g_autoptr(PetriNet) net = load(&request, is_sync, &error);
    bool is_finite = net && parameter_of(net, "batch")->value->whole > 0;
    PetriExploration exploration = {.view = is_finite ? PETRI_VIEW_UNTIMED : PETRI_VIEW_COVER,
                                    .most_states = MOST_STATES,
                                    .most_bytes = (size_t)1 << 30,
                                    .most_seconds = 10};
    g_autoptr(PetriGraph) graph = net ? petri_explore(net, &exploration, &error) : NULL;
    if (!graph)
        return cli_fail(error);
    if (ignores_inhibitors(net))
        graph->rule->excess =
            is_finite ? "the barrier's inhibitor arcs are left out"
                      : "the barrier's inhibitor arcs are left out, since ω is never empty";
    (request.as_json ? cli_print_findings_json
                     : cli_print_findings)(&(CliFindings){.graph = graph});
    if (cli_picture_is_wanted(&request.picture) && !draw(&request.picture, graph, is_sync, &error))
        return cli_fail(error);
    if (graph->fault)
        return cli_fail(graph->fault);
    return graph->end == PETRI_EXPLORED ? CLI_ANSWERED : CLI_STOPPED;
}

const CliCommand cli_paper_graph_command = {
    .name = "graph",
    .operands = "sync|async",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw Figure 5: a net's coverability graph, with ω",
    .example = "wpse paper graph sync -o figure-5.svg\n"
               "wpse paper graph sync -p 2 --query-count 1 -o exact.svg",
    .run = run,
};
