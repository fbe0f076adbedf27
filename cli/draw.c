/* wpse draw: pictures a model's net. */
#include "cli/command.h"
#include "cli/model.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "models/cluster/nets.h"

#include <stdio.h>

/* A picture calls no extern, so it needs neither the index nor an end to the queries. */
static PetriNet *read_net(const char *path, const CliModelOptions *options, GError **error)
{
    CliModelKind kind;
    if (!cli_model_kind(path, &kind, error))
        return NULL;
    if (kind == CLI_NET)
        return cli_read_net(path, options, error);
    g_autoptr(ModelScenario) scenario = cli_read_scenario(path, options, NULL, error);
    g_auto(GStrv) settings = cli_net_settings(options);
    if (!scenario)
        return NULL;
    uint64_t queries = scenario->run.queries ? scenario->run.queries : INT64_MAX;
    return model_net_load(scenario, queries, (const char *const *)settings, error);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(CliModelOptions) model = {0};
    g_auto(CliPicture) picture = {0};
    const GOptionEntry options[] = {
        CLI_PICTURE_ENTRIES(&picture),
        CLI_MODEL_ENTRIES(&model),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_draw_command, options, arguments, &error);
    if (!operands || !cli_picture_open(&picture, &error))
        return cli_fail(error);
    g_autoptr(PetriNet) net = read_net(operands[0], &model, &error);
    if (!net)
        return cli_fail(error);
    g_autoptr(PlotPicture) drawn = plot_net_picture(net);
    if (!cli_picture_is_wanted(&picture))
        fputs(drawn->dot, stdout);
    else if (!cli_picture_emit(&picture, drawn,
                               "Graphviz's sfdp lays out larger ones than dot does.", &error))
        return cli_fail(error);
    return CLI_ANSWERED;
}

const CliCommand cli_draw_command = {
    .name = "draw",
    .operands = "[MODEL]",
    .most_operands = 1,
    .summary = "Picture a net, or a scenario's; without a file to write, print its DOT",
    .example = "wpse draw examples/nets/fork-join.tcpn -o net.svg\n"
               "wpse draw --mode sync --protocol ranker -o cluster.pdf",
    .run = run,
};
