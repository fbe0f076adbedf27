#include "models/profile.h"

#include "base/quantity.h"

#include <gsl/gsl_statistics_double.h>

/* docs/scaling.md has the measurements behind these. */
enum { SMALLEST_TRUSTED_SAMPLE = 1000, LARGEST_TRUSTED_FACTOR = 100 };

enum { MOST_GROWTH_QUERIES = 1000 };

const char *model_query_figure_name(ModelQueryFigure figure)
{
    static const char *const names[MODEL_QUERY_FIGURES] = {"fetched", "ranked", "bytes",  "pages",
                                                           "words",   "rounds", "busiest"};
    return names[figure];
}

static void sum_table(const ModelTable *table, double figures[static MODEL_QUERY_FIGURES])
{
    figures[MODEL_QUERY_ROUNDS] = table->rounds;
    for (uint32_t partition = 0; partition < table->partitions; partition++) {
        EngineWork sum = {0};
        for (uint32_t round = 0; round < model_table_busy_rounds(table, partition); round++)
            engine_work_add(&sum, model_table_step(table, partition, round));
        figures[MODEL_QUERY_FETCHED] += (double)sum.fetched;
        figures[MODEL_QUERY_RANKED] += (double)sum.ranked;
        figures[MODEL_QUERY_BYTES] += (double)sum.bytes;
        figures[MODEL_QUERY_PAGES] += (double)sum.pages;
        figures[MODEL_QUERY_WORDS] += (double)sum.words;
        figures[MODEL_QUERY_BUSIEST] = MAX(figures[MODEL_QUERY_BUSIEST], (double)sum.fetched);
    }
}

static void profile_queries(ModelProfile *profile, ModelWork *work)
{
    size_t count = profile->queries;
    g_autofree double *rows = g_new0(double, count *MODEL_QUERY_FIGURES);
    for (size_t position = 0; position < count; position++) {
        const ModelTable *table = model_work_acquire(work, position);
        sum_table(table, rows + position * MODEL_QUERY_FIGURES);
        model_work_release(work, table);
    }
    size_t p99_place = (99 * count + 99) / 100 - 1;
    for (ModelQueryFigure figure = 0; figure < MODEL_QUERY_FIGURES; figure++) {
        profile->work[figure].mean = gsl_stats_mean(rows + figure, MODEL_QUERY_FIGURES, count);
        profile->work[figure].p99 =
            gsl_stats_select(rows + figure, MODEL_QUERY_FIGURES, count, p99_place);
    }
}

/* Compares the work with that of the sample itself. */
static void measure_growth(ModelProfile *profile, ModelWork *work)
{
    ModelWorkSubject subject = model_work_subject(work);
    g_autoptr(ModelWork) own_work = model_work_new(
        subject.index, subject.log, (ModelWorkOptions){.search = subject.options}, NULL);
    ModelProfile own = {.queries = MIN(profile->queries, MOST_GROWTH_QUERIES)}, scaled = own;
    profile_queries(&own, own_work);
    profile_queries(&scaled, work);
    for (ModelQueryFigure figure = 0; figure < MODEL_QUERY_FIGURES; figure++) {
        double before = own.work[figure].mean, after = scaled.work[figure].mean;
        profile->work[figure].growth =
            before > 0 && after > 0 ? log(after / before) / log(profile->factor) : 0;
    }
}

ModelProfile model_profile(ModelWork *work, uint64_t queries)
{
    ModelWorkSubject subject = model_work_subject(work);
    const EngineSummary *sample = engine_index_summary(subject.index);
    bool extrapolated = subject.documents != sample->documents;
    double factor = extrapolated ? subject.documents / sample->documents : 1;
    size_t logged = engine_query_log_count(subject.log);
    ModelProfile profile = {
        .documents = subject.documents,
        .document_bytes = factor * (double)sample->document_bytes,
        .text_bytes = factor * (double)sample->text_bytes,
        .partition = model_work_partition_size(work),
        .extrapolated = extrapolated,
        .rough = model_work_is_rough(work),
        .sample_documents = sample->documents,
        .factor = factor,
        .queries = CLAMP(queries, 1, MIN(logged, MODEL_MOST_PROFILED_QUERIES)),
    };
    profile_queries(&profile, work);
    if (extrapolated)
        measure_growth(&profile, work);
    return profile;
}

GStrv model_profile_doubts(const ModelProfile *profile)
{
    GPtrArray *doubts = g_ptr_array_new();
    if (profile->factor > 1 && profile->sample_documents < SMALLEST_TRUSTED_SAMPLE)
        g_ptr_array_add(doubts,
                        g_strdup_printf("a sample of %.0f documents is too small to scale "
                                        "from with confidence; index %d or more",
                                        profile->sample_documents, SMALLEST_TRUSTED_SAMPLE));
    if (profile->factor > LARGEST_TRUSTED_FACTOR)
        g_ptr_array_add(
            doubts, g_strdup_printf(
                        "a factor of %s is past the %d that can be trusted; "
                        "pruned work and rare terms are rough, so index a larger sample if you can",
                        base_format_number(profile->factor).text, LARGEST_TRUSTED_FACTOR));
    if (profile->rough)
        g_ptr_array_add(
            doubts,
            g_strdup("pruned or intersected work is only rough at this factor, and can be out by "
                     "30% or more; "
                     "work.algorithm: exhaustive with work.match: any gives a firm upper bound"));
    g_ptr_array_add(doubts, NULL);
    return (GStrv)g_ptr_array_free(doubts, false);
}
