#include "cli/report/scenario.h"

#include <stdio.h>

static BaseText format_abstract_rate(double rate)
{
    BaseText text;
    g_snprintf(text.text, sizeof text.text, "%.24s/unit", base_format_number(rate).text);
    return text;
}

CliFormatter cli_time_format(const ModelScenario *scenario)
{
    return scenario->units == MODEL_SECONDS ? base_format_time : base_format_number;
}

CliFormatter cli_rate_format(const ModelScenario *scenario)
{
    return scenario->units == MODEL_SECONDS ? base_format_rate : format_abstract_rate;
}

const char *cli_input(const ModelScenario *scenario, const char *key)
{
    const ModelInput *input = model_scenario_input(scenario, key);
    return input ? input->text : NULL;
}

CliText cli_describe_load(const ModelScenario *scenario)
{
    CliText load;
    guint64 users = scenario->load.users;
    if (users == 0)
        g_snprintf(load.text, sizeof load.text, "%s", cli_input(scenario, "load.rate"));
    else
        g_snprintf(load.text, sizeof load.text, "%s user%s", base_format_count(users).text,
                   users == 1 ? "" : "s");
    return load;
}

void cli_print_setting(const ModelScenario *scenario, const ModelCollection *collection,
                       bool with_mode)
{
    printf("Cluster     %s%s%s protocol, n=%s k=%s p=%s%s%s\n",
           with_mode ? cli_input(scenario, "cluster.mode") : "", with_mode ? ", " : "",
           cli_input(scenario, "cluster.protocol"), cli_input(scenario, "cluster.n"),
           cli_input(scenario, "cluster.k"), cli_input(scenario, "cluster.p"),
           scenario->cluster.net ? ", net " : "",
           scenario->cluster.net ? scenario->cluster.net : "");
    if (!collection->index) {
        printf("Work        %.60s for each request\n", cli_input(scenario, "work.service"));
        return;
    }
    printf("Work        %s%s documents, a log of %s queries, top %s\n",
           base_format_count(engine_index_documents(collection->index)->count).text,
           scenario->work.index ? "" : " generated",
           base_format_count(engine_query_log_count(collection->queries)).text,
           cli_input(scenario, "work.top"));
}

void cli_print_hardware(const ModelScenario *scenario)
{
    uint32_t machines = model_machine_count(scenario);
    guint64 cores = scenario->machine.cores;
    if (machines == 0)
        return;
    printf("Machines    %s with %s core%s", base_format_count(machines).text,
           base_format_count(cores).text, cores == 1 ? "" : "s");
    if (scenario->machine.ram > 0)
        printf(" and %s of memory", base_format_size(scenario->machine.ram).text);
    puts(machines == 1 ? "" : " each");
}

void cli_print_assumptions(const ModelScenario *scenario)
{
    const char *lead = "Assumed     ";
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        bool unused =
            g_str_equal(input->key, "costs.barrier") && scenario->cluster.mode != MODEL_SYNC;
        bool is_physical = g_str_has_prefix(input->key, "costs.") ||
                           g_str_has_prefix(input->key, "machine.disk.") ||
                           g_str_equal(input->key, "machine.reserved") ||
                           g_str_has_prefix(input->key, "machine.network.");
        if (input->origin != MODEL_ASSUMED || !is_physical || unused)
            continue;
        printf("%s%s %s", lead, input->key, input->text);
        lead = ", ";
    }
    if (*lead == ',')
        putchar('\n');
}

void cli_add_inputs_json(JsonBuilder *json, const ModelScenario *scenario)
{
    cli_json_begin_object(json, "inputs");
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        cli_json_begin_object(json, input->key);
        cli_json_string(json, "value", input->text);
        cli_json_string(json, "origin", model_origin_name(input->origin));
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

PlotAxis cli_time_axis(const ModelScenario *scenario, const char *label)
{
    if (scenario->units == MODEL_SECONDS)
        return (PlotAxis){.label = label, .quantity = PLOT_SECONDS};
    return (PlotAxis){.label = label, .unit = "cost units"};
}
