/* What becomes of a measurement: its warnings, its file, its text and the exit status. */
#include "base/error.h"
#include "base/file.h"
#include "base/quantity.h"
#include "cli/measure/parts.h"

#include <stdio.h>
#include <string.h>

/* Past these shares, of the machine and of the mean latency, the figures are in doubt. */
static const double much_stolen = 0.1, much_lateness = 0.25;

static void add_doubts(MeasureResult *result)
{
    double stolen = measure_result_stolen(result);
    if (stolen > much_stolen)
        base_warn(result->warnings,
                  "other work took %s of this machine's processor time during the run, "
                  "which slows what was measured",
                  base_format_share(stolen).text);
    if (result->verdict != SIM_VERDICT_OVERLOADED &&
        result->lateness.mean_s > much_lateness * result->latency.mean.value)
        base_warn(result->warnings,
                  "the load generator was %s late on average, which is part of the latency",
                  base_format_time(result->lateness.mean_s).text);
}

CliStatus cli_measuring_report(const CliMeasuring *request, MeasureResult *result)
{
    add_doubts(result);
    if (result->interrupted)
        cli_warn("interrupted; these are the results so far");
    cli_warn_of_all(result->warnings);
    g_autoptr(JsonBuilder) json = cli_json_new();
    cli_add_measurement_json(json, result);
    g_autofree char *text = cli_json_text(json);
    g_autoptr(GError) error = NULL;
    if (request->output)
        base_file_save(request->output, text, strlen(text), &error);
    if (request->as_json)
        fputs(text, stdout);
    else
        cli_print_measurement(result);
    if (result->failure) {
        g_autoptr(GError) failure =
            g_error_new_literal(BASE_ERROR, BASE_ERROR_INPUT, result->failure);
        cli_fail(failure);
    }
    if (error)
        return cli_fail(error);
    if (result->failure)
        return CLI_FAILED;
    return result->interrupted ? CLI_STOPPED : CLI_ANSWERED;
}
