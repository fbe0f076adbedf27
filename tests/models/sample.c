#include "models/sample.h"
#include "tests/harness.h"

#include <gsl/gsl_fit.h>

static void count(GHashTable *counts, const char *text)
{
    size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, text));
    g_hash_table_insert(counts, g_strdup(text), GSIZE_TO_POINTER(before + 1));
}

static GHashTable *new_counts(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Returns how many words there were. */
static unsigned count_words(GHashTable *counts, GString *text)
{
    unsigned words = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text->str, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        count(counts, word);
        words++;
    }
    return words;
}

static int greatest_first(const void *first, const void *second)
{
    return (first < second) - (first > second);
}

/* Least squares of log count on log rank, at the ranks 4, 8, ... 256. */
static double fit_zipf(GHashTable *counts)
{
    enum { POINTS = 7 };
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(counts), greatest_first);
    double x[POINTS], y[POINTS], unused[5], slope;
    for (unsigned i = 0; i < POINTS; i++) {
        x[i] = log(4U << i);
        y[i] = log((double)GPOINTER_TO_SIZE(g_list_nth_data(sorted, (4U << i) - 1)));
    }
    gsl_fit_linear(x, 1, y, 1, POINTS, unused, &slope, unused + 1, unused + 2, unused + 3,
                   unused + 4);
    return -slope;
}

static void check_laws(double zipf, double heaps)
{
    ModelSampleOptions options = MODEL_SAMPLE_DEFAULTS;
    options.zipf = zipf;
    options.heaps = heaps;
    ModelSample sample = model_sample(options);
    g_autoptr(GHashTable) counts = new_counts();
    g_autoptr(GString) text = g_string_new(NULL);
    double words = 0, early_words = 0, early_terms = 0;
    for (unsigned i = 0; i < 2000; i++) {
        model_sample_document(&sample, i, text);
        words += count_words(counts, text);
        if (i < 400) {
            early_words = words;
            early_terms = g_hash_table_size(counts);
        }
    }
    ASSERT_NEAR(words / 2000, 100, 6.3); /* four standard errors */
    ASSERT_NEAR(fit_zipf(counts), zipf, 0.03);
    ASSERT_NEAR(log(g_hash_table_size(counts) / early_terms) / log(words / early_words), heaps,
                0.03);
}

TEST(the_default_exponents_are_fitted_back_from_the_documents)
{
    check_laws(1, 0.55);
}

TEST(either_exponent_holds_whatever_the_other_is)
{
    check_laws(0.7, 0.3);
    check_laws(1.2, 0.9);
}

TEST(sample_queries_have_their_mean_length_and_depend_only_on_the_seed)
{
    ModelSampleOptions options = MODEL_SAMPLE_DEFAULTS;
    g_autoptr(EngineQueryLog) first = model_sample_queries(options);
    g_autoptr(EngineQueryLog) again = model_sample_queries(options);
    options.seed++;
    g_autoptr(EngineQueryLog) other = model_sample_queries(options);
    double words = 0, alike = 0;
    for (size_t i = 0; i < options.queries; i++) {
        const char *text = engine_query_log_at(first, i).text;
        CU_ASSERT_STRING_EQUAL(text, engine_query_log_at(again, i).text);
        alike += strcmp(text, engine_query_log_at(other, i).text) == 0;
        g_auto(GStrv) parts = g_strsplit(text, " ", -1);
        words += g_strv_length(parts);
    }
    ASSERT_NEAR(words / (double)options.queries, 2.5, 0.2); /* four standard errors */
    CU_ASSERT(alike < 10);
}

static gboolean is_once(void *text G_GNUC_UNUSED, void *times, void *data G_GNUC_UNUSED)
{
    return GPOINTER_TO_SIZE(times) == 1;
}

TEST(queries_repeat_by_yules_law)
{
    ModelSampleOptions options = MODEL_SAMPLE_DEFAULTS;
    options.query_words = 10; /* so that no two are alike by chance */
    options.repeats = 0.6;
    ModelSample sample = model_sample(options);
    g_autoptr(GHashTable) counts = new_counts();
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < 10000; i++) {
        model_sample_query(&sample, i, text);
        count(counts, text->str);
    }
    /* In Simon's process 1 / (1 + repeats) of the distinct ones come once. Four standard errors. */
    double distinct = g_hash_table_size(counts);
    ASSERT_NEAR(distinct / 10000, 0.4, 0.02);
    ASSERT_NEAR(g_hash_table_foreach_remove(counts, is_once, NULL) / distinct, 1 / 1.6, 0.03);
}
