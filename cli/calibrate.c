/* wpse calibrate. */
#include "measure/calibrate/calibrate.h"
#include "base/quantity.h"
#include "cli/calibrate/cluster.h"
#include "cli/command.h"
#include "cli/evidence.h"
#include "cli/model.h"
#include "cli/output.h"
#include "cli/report/estimate.h"
#include "measure/calibrate/archives.h"

#include <math.h>
#include <stdio.h>

static const double default_duration_s = 2, poorly_explained = 0.8;

typedef struct {
    CliModelOptions model;
    char *index, *queries, *output;
    double duration_s;
    gboolean as_json;
} Request;

static void request_clear(Request *request)
{
    cli_model_options_clear(&request->model);
    g_free(request->index);
    g_free(request->queries);
    g_free(request->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(char **arguments, Request *request, GError **error)
{
    g_autofree char *duration = NULL;
    const GOptionEntry options[] = {
        {"index", 0, 0, G_OPTION_ARG_FILENAME, &request->index, "Time the engine on this index",
         "FILE"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &request->queries, "With this log", "FILE"},
        {"duration", 0, 0, G_OPTION_ARG_STRING, &duration, "Of each of its timings (default 2 s)",
         "TIME"},
        CLI_MODEL_ENTRIES(&request->model),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
         "Write a profile, for a scenario to name", "FILE"},
        CLI_JSON_ENTRY(&request->as_json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_calibrate_command, options, arguments, error);
    request->duration_s = default_duration_s;
    if (!operands ||
        !cli_parse_amount("--duration", duration, BASE_TIME, &request->duration_s, error))
        return NULL;
    if (!*operands && !request->index) {
        cli_misuse(error, "give measurements, a scenario, web archives, or --index and --queries");
        return NULL;
    }
    return cli_claim_output("-o", request->output, error) ? g_steal_pointer(&operands) : NULL;
}

static void set_path(GArray *overrides, const char *key, const char *flag, const char *path)
{
    if (path)
        g_array_append_vals(
            overrides, &(ModelOverride){g_strconcat(key, "=", path, NULL), .flag = g_strdup(flag)},
            1);
}

/* A scenario's profile may be made anew. */
static bool claim_files(const ModelScenario *scenario, GError **error)
{
    if (!model_scenario_input(scenario, "profile"))
        return cli_claim_inputs(scenario->files, error);
    return cli_claim_input(scenario->work.index, error) &&
           cli_claim_input(scenario->work.queries, error);
}

/* Its load is of no account. */
static ModelScenario *read_scenario(const CliEvidence *evidence, const Request *request,
                                    GError **error)
{
    g_autoptr(GArray) overrides = cli_model_overrides(&request->model, true);
    set_path(overrides, "work.index", "--index", request->index);
    set_path(overrides, "work.queries", "--queries", request->queries);
    if (!evidence->has_scenario)
        g_array_prepend_vals(overrides, &(ModelOverride){.assignment = g_strdup("cluster.p=2")}, 1);
    g_array_prepend_vals(overrides, &(ModelOverride){.assignment = g_strdup("load.users=1")}, 1);
    g_autoptr(ModelScenario) scenario = model_scenario_read_source(
        evidence->scenario, (const void *)overrides->data, overrides->len, error);
    if (scenario && scenario->work.service.family)
        model_scenario_refuse(scenario, "work.service", error,
                              "there is no engine to time; give an index, or only measurements");
    else if (scenario)
        claim_files(scenario, error);
    return *error ? NULL : g_steal_pointer(&scenario);
}

/* The engine's costs are worth having even if no cluster can be run. */
static void add_a_cluster(GPtrArray *measurements, const ModelScenario *scenario, double duration_s)
{
    g_autoptr(GError) error = NULL;
    MeasureResult *result = cli_measure_briefly(scenario, duration_s, &error);
    if (result)
        g_ptr_array_add(measurements, result);
    else
        cli_warn("no messages were timed: %s", error->message);
}

static bool check_no_engine(const Request *request, GError **error)
{
    return (!request->queries && !cli_model_sets(&request->model, "")) ||
           cli_misuse(error, "--queries, --set and its short forms are for timing the engine; give "
                             "a scenario or --index");
}

static bool time_this_machine(const CliEvidence *evidence, const Request *request,
                              MeasureRehearsal **rehearsal, GError **error)
{
    if (!evidence->has_scenario && !request->index)
        return check_no_engine(request, error);
    g_autoptr(ModelScenario) scenario = read_scenario(evidence, request, error);
    g_autoptr(ModelCollection) collection = scenario ? cli_open_collection(scenario, error) : NULL;
    if (!collection)
        return false;
    *rehearsal = measure_rehearse(scenario, collection, request->duration_s);
    if (evidence->measurements->len == 0)
        add_a_cluster(evidence->measurements, scenario, request->duration_s);
    return true;
}

static void print_costs(const MeasureCalibration *calibration)
{
    for (unsigned i = 0; i < calibration->costs->len; i++) {
        const MeasureCost *cost = &g_array_index(calibration->costs, MeasureCost, i);
        CliFormatter format = measure_cost_is_share(cost) ? base_format_share : base_format_time;
        printf("%-20s %-7s %10s", cost->key, cost->protocol ? cost->protocol : "",
               format(cost->estimate.value).text);
        if (sim_estimate_has_interval(cost->estimate))
            printf("  %s", cli_format_interval(cost->estimate, format).text);
        putchar('\n');
    }
    double mean_s = 0;
    for (unsigned i = 0; i < calibration->service_s->len; i++)
        mean_s += g_array_index(calibration->service_s, double, i) / calibration->service_s->len;
    if (calibration->service_s->len > 0)
        printf("%-28s %10s  on average, over all of a query's shards\n", "work.service",
               base_format_time(mean_s).text);
}

static void print_calibration(const MeasureCalibration *calibration)
{
    print_costs(calibration);
    putchar('\n');
    for (unsigned i = 0; i < calibration->qualities->len; i++) {
        const MeasureQuality *quality = &g_array_index(calibration->qualities, MeasureQuality, i);
        printf("%-12s%s: %s timed", i ? "" : "Fit", quality->subject,
               base_format_count(quality->fit.tasks).text);
        if (!isnan(quality->fit.explained))
            printf("; the costs explain %s%.0f%% of the variance",
                   quality->fit.explained < poorly_explained ? "only " : "",
                   100 * fmax(quality->fit.explained, 0));
        putchar('\n');
    }
    for (unsigned i = 0; i < calibration->doubts->len; i++) {
        const MeasureDoubt *doubt = &g_array_index(calibration->doubts, MeasureDoubt, i);
        printf("%-12s%s %s\n", i ? "" : "Unknown", doubt->key, doubt->reason);
    }
}

static void print_profile_json(JsonBuilder *json, MeasureProfile *profile)
{
    const char *const members[] = {"keys", "notes", "observed"};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        json_builder_add_value(json_builder_set_member_name(json, members[i]),
                               json_object_dup_member(measure_profile_root(profile), members[i]));
    cli_json_print(json);
}

static void print_json(const MeasureCalibration *calibration, MeasureProfile *profile)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_json_begin_array(json, "costs");
    for (unsigned i = 0; i < calibration->costs->len; i++) {
        const MeasureCost *cost = &g_array_index(calibration->costs, MeasureCost, i);
        cli_json_begin_object(json, NULL);
        cli_json_string(json, "key", cost->key);
        cli_json_string(json, "protocol", cost->protocol);
        cli_add_estimate(json, "estimate", cost->estimate);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
    print_profile_json(json, profile);
}

static CliStatus save(MeasureProfile *profile, const Request *request)
{
    if (!request->output)
        return CLI_ANSWERED;
    fflush(stdout);
    g_autoptr(GError) error = NULL;
    g_autoptr(BaseFile) file = base_file_create(request->output, &error);
    if (!file || !measure_profile_write(profile, file, &error))
        return cli_fail(error);
    cli_tell_written(request->output);
    return CLI_ANSWERED;
}

static void print_rates(const MeasureArchives *found)
{
    double bytes = found->archive_bytes;
    printf("%-22s%10s/s\n", "workflow.parse", base_format_size(bytes / found->parse_s).text);
    printf("%-22s%10s/s\n", "workflow.build", base_format_size(bytes / found->build_s).text);
    printf("%-22s%12s\n", "workflow.text_share", base_format_share(found->text_bytes / bytes).text);
    printf("%-22s%12s\n", "workflow.index_share",
           base_format_share(found->index_bytes / bytes).text);
    printf("\nSample      %s in %s file%s, with %s documents; the rates are of one processor\n",
           base_format_size(bytes).text, base_format_count(found->files).text,
           found->files == 1 ? "" : "s", base_format_count(found->documents).text);
}

static CliStatus calibrate_archives(char **operands, const Request *request)
{
    g_autoptr(GError) error = NULL;
    for (char **path = operands; *path && !error; path++) {
        if (!measure_may_hold_archives(*path) || request->index)
            cli_misuse(&error, "%s is no web archive; calibrate those by themselves",
                       request->index ? request->index : *path);
        else
            cli_claim_input(*path, &error);
    }
    g_auto(MeasureArchives) found = {0};
    if (error || !check_no_engine(request, &error) ||
        !measure_time_archives((const char *const *)operands, request->duration_s, &found, &error))
        return cli_fail(error);
    cli_warn_of_all(found.doubts);
    g_autoptr(MeasureProfile) profile = measure_archives_profile(&found);
    g_autoptr(JsonBuilder) json = cli_json_new();
    if (request->as_json)
        print_profile_json(json, profile);
    else
        print_rates(&found);
    return save(profile, request);
}

static bool names_archives(char **operands)
{
    while (*operands && !measure_may_hold_archives(*operands))
        operands++;
    return *operands != NULL;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    g_auto(GStrv) operands = parse(arguments, &request, &error);
    if (operands && names_archives(operands))
        return calibrate_archives(operands, &request);
    g_auto(CliEvidence) evidence = {0};
    g_autoptr(MeasureRehearsal) rehearsal = NULL;
    if (!operands || !cli_read_evidence(operands, &evidence, &error) ||
        !time_this_machine(&evidence, &request, &rehearsal, &error))
        return cli_fail(error);
    g_autoptr(MeasureCalibration) calibration =
        measure_calibrate(evidence.measurements, rehearsal, &error);
    if (!calibration)
        return cli_fail(error);
    g_autoptr(MeasureProfile) profile = measure_calibration_profile(calibration);
    if (request.as_json)
        print_json(calibration, profile);
    else
        print_calibration(calibration);
    return save(profile, &request);
}

const CliCommand cli_calibrate_command = {
    .name = "calibrate",
    .operands = "[SCENARIO] [MEASUREMENT...] | ARCHIVE...",
    .most_operands = G_MAXUINT,
    .summary = "Find a scenario's costs, on this machine or from measurements",
    .example = "wpse calibrate --index docs.idx --queries queries.txt -o costs.json\n"
               "wpse calibrate one-shard.json two-shards.json -o server.json\n"
               "wpse calibrate crawl/*.warc.gz -o rates.json",
    .run = run,
};
