#include "measure/http/tally.h"

#include "base/error.h"
#include "base/quantity.h"
#include "sim/summary.h"

#include <math.h>

enum { MOST_SHOWN_CAUSES = 8, FEWEST_EMPTY_ANSWERS = 10 };

typedef struct {
    MeasureEnding ending;
    char *cause;
    char *text; /* with the server's words, the first time */
    uint64_t count;
} Cause;

struct MeasureTally {
    bool may_quote;
    GArray *causes; /* there are only so many statuses and errors of libcurl's */
    const char *last_failure;
    uint64_t strange, empty;
    SimSeries *took;
};

static void clear_cause(void *cause)
{
    g_free(((Cause *)cause)->cause);
    g_free(((Cause *)cause)->text);
}

MeasureTally *measure_tally_new(bool may_quote)
{
    MeasureTally *tally = g_new(MeasureTally, 1);
    *tally = (MeasureTally){may_quote, g_array_new(false, false, sizeof(Cause)),
                            .took = sim_series_new()};
    g_array_set_clear_func(tally->causes, clear_cause);
    return tally;
}

void measure_tally_free(MeasureTally *tally)
{
    g_array_unref(tally->causes);
    sim_series_free(tally->took);
    g_free(tally);
}

static char *describe(const MeasureTally *tally, const MeasureAnswer *answer, EngineSpan body)
{
    g_autofree char *reason = measure_answer_reason(body);
    if (!reason)
        return g_strdup(answer->cause);
    if (tally->may_quote)
        return g_strdup_printf("%s (\"%s\")", answer->cause, reason);
    return g_strdup_printf("%s (its message is withheld, as it may repeat a credential)",
                           answer->cause);
}

static Cause *find_cause(MeasureTally *tally, const MeasureAnswer *answer, EngineSpan body)
{
    for (unsigned i = 0; i < tally->causes->len; i++) {
        Cause *cause = &g_array_index(tally->causes, Cause, i);
        if (g_str_equal(cause->cause, answer->cause))
            return cause;
    }
    Cause cause = {answer->ending, g_strdup(answer->cause), describe(tally, answer, body), 0};
    g_array_append_val(tally->causes, cause);
    return &g_array_index(tally->causes, Cause, tally->causes->len - 1);
}

void measure_tally_add(MeasureTally *tally, const MeasureAnswer *answer, EngineSpan body,
                       double now_s)
{
    if (answer->ending != MEASURE_ANSWERED) {
        Cause *cause = find_cause(tally, answer, body);
        cause->count++;
        if (answer->ending != MEASURE_PARTIAL) {
            tally->last_failure = cause->text;
            return;
        }
    }
    tally->strange += !answer->is_recognised;
    tally->empty += answer->found_nothing;
    if (!isnan(answer->took_s))
        sim_series_add(tally->took, now_s, answer->took_s);
}

const char *measure_tally_last_failure(const MeasureTally *tally)
{
    return tally->last_failure;
}

static int commonest_first(const void *one, const void *other)
{
    uint64_t a = ((const Cause *)one)->count, b = ((const Cause *)other)->count;
    return (a < b) - (a > b);
}

static void report_causes(const MeasureTally *tally, MeasureResult *result)
{
    static const char *const names[] = {"answered", "partial", "refused", "timed out", "failed"};
    g_array_sort(tally->causes, commonest_first);
    for (unsigned i = 0; i < MIN(tally->causes->len, MOST_SHOWN_CAUSES); i++) {
        const Cause *cause = &g_array_index(tally->causes, Cause, i);
        base_warn(result->warnings, "%s %s: %s", base_format_count(cause->count).text,
                  names[cause->ending], cause->text);
    }
    if (tally->causes->len > MOST_SHOWN_CAUSES)
        base_warn(result->warnings, "rarer causes not shown: %u",
                  tally->causes->len - MOST_SHOWN_CAUSES);
}

static void report_took(const MeasureTally *tally, MeasureResult *result)
{
    g_autoptr(SimSummary) summary = sim_summary_new(&tally->took, 1);
    if (sim_summary_count(summary) == 0)
        return;
    const struct {
        const char *key;
        SimEstimate time;
    } figures[] = {
        {"took.mean", sim_summary_mean(summary)},
        {"took.p50", sim_summary_quantile(summary, 0.50)},
        {"took.p95", sim_summary_quantile(summary, 0.95)},
        {"took.p99", sim_summary_quantile(summary, 0.99)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        measure_result_set_input(result, figures[i].key,
                                 base_format_time(figures[i].time.value).text, MODEL_MEASURED);
}

void measure_tally_report(const MeasureTally *tally, MeasureResult *result)
{
    report_causes(tally, result);
    report_took(tally, result);
    if (tally->strange > 0)
        base_warn(result->warnings,
                  "%s of the answers had neither Solr's responseHeader nor "
                  "Elasticsearch's took, so they were taken on trust; check the URL",
                  base_format_count(tally->strange).text);
    if (tally->empty >= FEWEST_EMPTY_ANSWERS && tally->empty > result->queries / 2)
        base_warn(result->warnings,
                  "%s of the answers found no document, which is quick; check the "
                  "field's name and the log",
                  base_format_share((double)tally->empty / (double)result->queries).text);
}
