/* wpse check: finds a model's mistakes without running it. */
#include "cli/command.h"
#include "cli/json.h"
#include "cli/model.h"
#include "cli/report/parameters.h"
#include "models/cluster/nets.h"
#include "petri/simulation.h"
#include "plan/purchase/brief.h"

#include <stdio.h>

static bool check_plan(const ModelScenario *scenario, const CliModelOptions *options,
                       GError **error)
{
    if (!model_scenario_has_key_from(scenario, "plan."))
        return true;
    g_autoptr(GArray) flags = cli_model_overrides(options, false);
    g_autoptr(PlanBrief) brief = plan_brief_read_draft(scenario->sources->pdata[0], flags, error);
    if (brief && brief->catalogue)
        cli_warn_of_all(brief->catalogue->warnings);
    return brief != NULL;
}

static PetriNet *read_scenario_net(const char *path, const CliModelOptions *options, GError **error)
{
    g_autoptr(ModelScenario) scenario = cli_read_scenario(path, options, NULL, error);
    if (!scenario || !check_plan(scenario, options, error))
        return NULL;
    g_autoptr(ModelCollection) collection = cli_open_collection(scenario, error);
    g_auto(GStrv) settings = cli_net_settings(options);
    if (!collection)
        return NULL;
    return model_net_load(scenario, scenario->run.queries, (const char *const *)settings, error);
}

static void mark_given(const PetriStatement *first, bool *given)
{
    g_autoptr(GPtrArray) gives = g_ptr_array_new();
    petri_statements_collect(first, PETRI_GIVE, gives);
    for (unsigned i = 0; i < gives->len; i++)
        given[((const PetriStatement *)gives->pdata[i])->pattern.place->number] = true;
}

/* The mark of a forgotten initial marking. It is no error, since parameters may have meant it. */
static void warn_of_starved_transitions(const PetriNet *net)
{
    g_autofree bool *given = g_new0(bool, net->places->len + 1);
    mark_given(net->initial, given);
    for (unsigned i = 0; i < net->transitions->len; i++)
        mark_given(((const PetriTransition *)net->transitions->pdata[i])->body, given);
    for (unsigned i = 0; i < net->transitions->len; i++) {
        const PetriTransition *transition = net->transitions->pdata[i];
        for (unsigned arc = 0; arc < transition->arc_count; arc++) {
            const PetriPlace *place = transition->arcs[arc].pattern.place;
            if (given[place->number] || transition->arcs[arc].weight)
                continue;
            cli_warn("%s:%u: %s can never fire: \"%s\" starts empty, and nothing gives to it",
                     transition->at.source->path, transition->at.line, transition->name,
                     place->name);
            break;
        }
    }
}

static unsigned count_places(const PetriNet *net)
{
    unsigned count = 0;
    for (unsigned i = 0; i < net->places->len; i++)
        count += !((const PetriPlace *)net->places->pdata[i])->hidden;
    return count;
}

static void print_json(const PetriNet *net)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_count(json, "places", count_places(net));
    cli_json_count(json, "transitions", net->transitions->len);
    cli_add_parameters(json, net);
    cli_json_print(json);
}

static void print_text(const char *path, const PetriNet *net, CliModelKind kind)
{
    unsigned places = count_places(net), transitions = net->transitions->len;
    printf("%s: no mistakes; %s has %u place%s and %u transition%s\n", path,
           kind == CLI_NET ? "the net" : "its net", places, places == 1 ? "" : "s", transitions,
           transitions == 1 ? "" : "s");
    if (kind == CLI_NET)
        cli_print_parameters(net);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(CliModelOptions) model = {0};
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        CLI_MODEL_ENTRIES(&model),
        CLI_JSON_ENTRY(&as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_check_command, options, arguments, &error);
    CliModelKind kind;
    if (!operands || !cli_model_kind(operands[0], &kind, &error))
        return cli_fail(error);
    g_autoptr(PetriNet) net = kind == CLI_NET ? cli_read_net(operands[0], &model, &error)
                                              : read_scenario_net(operands[0], &model, &error);
    g_autoptr(PetriSimulation) ready_to_run =
        net ? petri_simulation_new(net, (PetriSimulationOptions){0}, &error) : NULL;
    if (!ready_to_run)
        return cli_fail(error);
    warn_of_starved_transitions(net);
    if (as_json)
        print_json(net);
    else
        print_text(operands[0], net, kind);
    return CLI_ANSWERED;
}

const CliCommand cli_check_command = {
    .name = "check",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check a scenario or a net without running it",
    .example = "wpse check examples/nets/fork-join.tcpn --set P=64",
    .run = run,
};
