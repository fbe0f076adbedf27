/* wpse import: from servers' logs and benchmarks' results to a profile. */
#include "measure/import/import.h"

#include "base/quantity.h"
#include "base/zone.h"
#include "cli/command.h"
#include "cli/import/report.h"
#include "cli/output.h"
#include "cli/progress.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { PROFILE, ARRIVALS, TEXTS, OUTPUTS };

typedef struct {
    char *paths[OUTPUTS], *format, *only, *zone, *unit, *field;
    gboolean as_service, json;

    BaseFile *files[OUTPUTS];
    MeasureImportOptions options;
} Job;

static void clear_job(Job *job)
{
    for (size_t i = 0; i < OUTPUTS; i++) {
        g_free(job->paths[i]);
        g_clear_pointer(&job->files[i], base_file_free);
    }
    g_free(job->format);
    g_free(job->only);
    g_free(job->zone);
    g_free(job->unit);
    g_free(job->field);
    g_clear_pointer(&job->options.only, g_regex_unref);
    g_clear_pointer(&job->options.zone, g_time_zone_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

enum { MOST_OFFSET_S = 14 * 3600 };

/* GLib would take UTC+2 for POSIX's way to write two hours west, and FOO3 too. CET is also the name
 * of a zone with summer time. */
static GTimeZone *find_zone(const char *name)
{
    bool may_be_place = strchr(name, '/') || !strpbrk(name, G_CSET_DIGITS);
    GTimeZone *place = may_be_place && *name ? g_time_zone_new_identifier(name) : NULL;
    BaseZone zone = base_zone_at(name, strlen(name));
    if (place || !*name || zone.size_bytes != strlen(name) || zone.unclear_name ||
        abs(zone.offset_s) > MOST_OFFSET_S)
        return place;
    return g_time_zone_new_offset(zone.offset_s);
}

static bool read_options(Job *job, GError **error)
{
    static const char *const units[] = {"s", "ms", "us", "ns", NULL};
    static const double units_s[] = {1, 1e-3, 1e-6, 1e-9, 0};
    g_auto(GStrv) formats = measure_import_format_names();
    unsigned format = 0, unit = G_N_ELEMENTS(units) - 1;
    if (!cli_parse_choice("--format", job->format, (const char *const *)formats, &format, error) ||
        !cli_parse_choice("--duration-unit", job->unit, units, &unit, error))
        return false;
    if (job->field && !job->unit)
        return cli_misuse(error, "--duration-field needs --duration-unit");
    g_autoptr(GError) cause = NULL;
    job->options = (MeasureImportOptions){
        .format = job->format,
        .only = job->only ? g_regex_new(job->only, G_REGEX_OPTIMIZE, 0, &cause) : NULL,
        .zone = job->zone ? find_zone(job->zone) : NULL,
        .duration_unit_s = units_s[unit],
        .duration_field = job->field,
        .as_service = job->as_service,
    };
    if (job->zone && !job->options.zone)
        return cli_misuse(error, "--zone: \"%s\" is not known; give one like Europe/Rome or +02:00",
                          job->zone);
    return !cause || cli_misuse(error, "--only: %s", cause->message);
}

static const char *input_path(const char *operand)
{
    return strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}

static bool create_outputs(Job *job, char **inputs, GError **error)
{
    static const char *const flags[] = {"-o", "--arrivals", "--queries"};
    for (char **input = inputs; *input; input++) {
        if (!cli_claim_input(input_path(*input), error))
            return false;
    }
    for (size_t i = 0; i < OUTPUTS; i++) {
        const char *path = job->paths[i];
        if (path && (!cli_claim_output(flags[i], path, error) ||
                     !(job->files[i] = base_file_create(path, error))))
            return false;
    }
    job->options.arrivals = job->files[ARRIVALS];
    job->options.texts = job->files[TEXTS];
    return true;
}

static void show_progress(const char *path, guint64 lines, void *progress)
{
    cli_progress_report(progress, -1, "%s: %s lines", path, base_format_count(lines).text);
}

static bool is_repeated(GHashTable *seen, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           !g_hash_table_add(seen, g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev,
                                                   (uintmax_t)status.st_ino));
}

/* Reports each file that fails, and returns how many did. */
static unsigned read_inputs(MeasureImport *import, MeasureImportOptions *options, char **inputs)
{
    g_autoptr(CliProgress) progress = cli_progress_new();
    options->progress = show_progress;
    options->data = progress;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned failures = 0;
    for (char **input = inputs; *input; input++) {
        g_autoptr(GError) error = NULL;
        if (is_repeated(seen, *input)) {
            cli_progress_clear(progress);
            cli_warn("%s is named twice, and read once", *input);
        } else if (!measure_import_read(import, input_path(*input), &error)) {
            cli_progress_clear(progress);
            cli_fail(error);
            failures++;
        }
    }
    options->progress = NULL;
    return failures;
}

static bool save(const Job *job, MeasureProfile *profile, GError **error)
{
    for (size_t i = 0; i < OUTPUTS; i++) {
        if (!job->files[i])
            continue;
        if (i == PROFILE ? !measure_profile_write(profile, job->files[i], error)
                         : !base_file_commit(job->files[i], error))
            return false;
        cli_tell_written(job->paths[i]);
    }
    return true;
}

static CliStatus import_files(Job *job, char **inputs)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MeasureImport) import = measure_import_new(&job->options);
    unsigned failures = read_inputs(import, &job->options, inputs);
    g_autoptr(MeasureProfile) profile = measure_import_finish(import, &error);
    if (!profile)
        return failures == g_strv_length(inputs) ? CLI_FAILED : cli_fail(error);
    cli_import_report(measure_profile_root(profile), job->json);
    if (failures > 0) {
        cli_warn("the figures are those of the other files, and nothing is written");
        return CLI_FAILED;
    }
    return save(job, profile, &error) ? CLI_ANSWERED : cli_fail(error);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(Job) job = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &job.paths[PROFILE],
         "Write a profile, for a scenario to name", "FILE"},
        {"arrivals", 0, 0, G_OPTION_ARG_FILENAME, &job.paths[ARRIVALS],
         "Write the queries' times, for load.replay.file", "FILE"},
        {"queries", 0, 0, G_OPTION_ARG_FILENAME, &job.paths[TEXTS],
         "Write the queries' words, for work.queries", "FILE"},
        {"service", 0, 0, G_OPTION_ARG_NONE, &job.as_service,
         "Take a lightly loaded server's durations as work.service", NULL},
        {"only", 0, 0, G_OPTION_ARG_STRING, &job.only,
         "Keep the requests whose URL, label, core or index matches", "REGEX"},
        {"zone", 0, 0, G_OPTION_ARG_STRING, &job.zone,
         "Of times that name none, and of the daily curve (default UTC)", "ZONE"},
        {"duration-unit", 0, 0, G_OPTION_ARG_STRING, &job.unit,
         "Of an access log's whole numbers: s, ms, us or ns", "UNIT"},
        {"duration-field", 0, 0, G_OPTION_ARG_STRING, &job.field,
         "The duration's name in an access log, or its place after the size", "FIELD"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &job.format,
         "Read every file as this, such as solr, slowlog or access", "FORMAT"},
        CLI_JSON_ENTRY(&job.json),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) inputs = cli_parse(&cli_import_command, options, arguments, &error);
    if (!inputs || !read_options(&job, &error) || !create_outputs(&job, inputs, &error))
        return cli_fail(error);
    return import_files(&job, inputs);
}

const CliCommand cli_import_command = {
    .name = "import",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = G_MAXUINT,
    .summary = "Read servers' logs and benchmarks' results into a profile",
    .example = "wpse import solr.log* -o solr.json\n"
               "wpse import access.log --only /search --arrivals times.txt --queries queries.txt\n"
               "wpse import fio.json iperf3.json -o machine.json",
    .run = run,
};
