#include "cli/evidence.h"

#include "base/quantity.h"
#include "cli/command.h"
#include "cli/model.h"
#include "cli/output.h"
#include "measure/saved.h"
#include "models/limits.h"

static void warn_of_trouble(const char *path, const MeasureResult *result)
{
    uint64_t failed = result->endings[MEASURE_REFUSED] + result->endings[MEASURE_TIMED_OUT] +
                      result->endings[MEASURE_ERROR] + result->endings[MEASURE_PARTIAL];
    if (result->failure)
        cli_warn("%s: the run ended early: %s", path, result->failure);
    if (failed > 0)
        cli_warn("%s: %s of its queries had no whole answer", path, base_format_count(failed).text);
}

/* No two runs agree to the last digit. */
static char *fingerprint_of(const MeasureResult *result)
{
    g_autofree char *configuration = measure_result_configuration(result),
                    *load = measure_result_load(result);
    return g_strdup_printf("%s %s %a %a %a %a", configuration, load ? load : "",
                           result->throughput.value, result->capacity.value,
                           result->latency.mean.value, measure_result_processor_s(result));
}

/* It would pass for a repeat without any noise. */
static bool check_new(GHashTable *seen, char *path, const MeasureResult *result, GError **error)
{
    g_autofree char *fingerprint = fingerprint_of(result);
    const char *earlier = g_hash_table_lookup(seen, fingerprint);
    if (earlier)
        return cli_misuse(error, "%s and %s are the same measurement; give it once", earlier, path);
    g_hash_table_insert(seen, g_steal_pointer(&fingerprint), path);
    return true;
}

bool cli_read_evidence(char **operands, CliEvidence *evidence, GError **error)
{
    evidence->measurements = g_ptr_array_new_with_free_func((GDestroyNotify)measure_result_free);
    evidence->paths = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **path = operands; *path; path++) {
        if (!cli_claim_input(*path, error))
            return false;
        CliModelKind kind;
        if (cli_model_kind(*path, &kind, NULL) && kind == CLI_SCENARIO) {
            if (evidence->scenario)
                return cli_misuse(error, "%s is a second scenario; give one", *path);
            evidence->scenario = base_source_read(*path, MODEL_MAX_SCENARIO_BYTES, error);
            if (!evidence->scenario)
                return false;
            continue;
        }
        MeasureResult *result = measure_result_read(*path, error);
        if (!result)
            return false;
        g_ptr_array_add(evidence->measurements, result);
        g_ptr_array_add(evidence->paths, *path);
        if (!check_new(seen, *path, result, error))
            return false;
        warn_of_trouble(*path, result);
    }
    evidence->has_scenario = evidence->scenario != NULL;
    if (!evidence->has_scenario)
        evidence->scenario = base_source_new("the command line", "{}");
    return true;
}

void cli_evidence_clear(CliEvidence *evidence)
{
    g_clear_pointer(&evidence->scenario, base_source_free);
    g_clear_pointer(&evidence->measurements, g_ptr_array_unref);
    g_clear_pointer(&evidence->paths, g_ptr_array_unref);
}
