#include "models/sample.h"

#include "engine/build/builder.h"
#include "sim/zipf.h"

enum { STOP_WORDS = 10, MOST_QUERY_WORDS = 500 };

/* The tail is a continuous law, rounded to the nearest rank. */
#define TAIL_START (MODEL_ZIPF_WORDS + 0.5)

/* With chances that fall as rank^(-1 / heaps), n words hold a number of distinct ones that grows as
 * n^heaps. The two laws meet at the last of Zipf's ranks. */
ModelSample model_sample(ModelSampleOptions options)
{
    double head = 0, slope = 1 / options.heaps;
    for (int rank = 1; rank <= MODEL_ZIPF_WORDS; rank++)
        head += pow(rank, -options.zipf);
    double tail =
        pow(MODEL_ZIPF_WORDS, slope - options.zipf) * pow(TAIL_START, 1 - slope) / (slope - 1);
    return (ModelSample){options, tail / (head + tail),
                         sim_random_stream(options.seed, 0, "sample documents"),
                         sim_random_stream(options.seed, 0, "sample queries")};
}

static uint64_t draw_rank(const ModelSample *sample, SimRandom *random)
{
    if (sim_random_uniform(random) >= sample->tail_share)
        return (uint64_t)sim_zipf_draw(random, MODEL_ZIPF_WORDS, sample->options.zipf);
    double heaps = sample->options.heaps;
    double rank = TAIL_START * exp(sim_random_exponential(random) * heaps / (1 - heaps));
    /* No word so rare comes twice, so any rank that is as unlikely will do. */
    return rank < 0x1p63 ? (uint64_t)(rank + 0.5) : sim_random_bits(random) | UINT64_C(1) << 63;
}

/* Spells a rank in syllables, so that common words are short and no two are alike. */
static void append_word(GString *text, uint64_t rank)
{
    static const char consonants[] = "bdfgklmnprstvz", vowels[] = "aeiou";
    const size_t vowel_count = strlen(vowels), syllables = strlen(consonants) * vowel_count;
    if (text->len > 0)
        g_string_append_c(text, ' ');
    for (; rank > 0; rank = (rank - 1) / syllables) {
        size_t syllable = (rank - 1) % syllables;
        g_string_append_c(text, consonants[syllable / vowel_count]);
        g_string_append_c(text, vowels[syllable % vowel_count]);
    }
}

static SimRandom random_for(const SimRandom *stream, uint64_t number)
{
    return sim_random_keyed(stream, &(int64_t){(int64_t)number}, 1);
}

void model_sample_document(const ModelSample *sample, uint64_t number, GString *text)
{
    SimRandom random = random_for(&sample->documents, number);
    double gamma = sim_random_exponential(&random); /* of shape 2, and so of mean 2 */
    gamma += sim_random_exponential(&random);
    double more = (sample->options.document_words - 1) * gamma / 2;
    g_string_truncate(text, 0);
    for (long words = 1 + (long)(more + sim_random_uniform(&random)); words > 0; words--)
        append_word(text, draw_rank(sample, &random));
}

/* Simon's process: a repeat copies any earlier place in the log, so a query is repeated in
 * proportion to how often it has been asked, and popularity follows a power law. Going back from
 * copy to original takes the place of remembering the log. */
static SimRandom find_original(const ModelSample *sample, uint64_t number)
{
    SimRandom random = random_for(&sample->queries, number);
    while (number > 0 && sim_random_uniform(&random) < sample->options.repeats) {
        number = sim_random_below(&random, number);
        random = random_for(&sample->queries, number);
    }
    return random;
}

/* The words after the first are a Poisson process. */
void model_sample_query(const ModelSample *sample, uint64_t number, GString *text)
{
    SimRandom random = find_original(sample, number);
    g_string_truncate(text, 0);
    double left = sample->options.query_words - 1;
    for (unsigned words = 0; left >= 0 && words < MOST_QUERY_WORDS;) {
        uint64_t rank = draw_rank(sample, &random);
        if (rank <= STOP_WORDS)
            continue;
        append_word(text, rank);
        words++;
        left -= sim_random_exponential(&random);
    }
}

EngineIndex *model_sample_index(ModelSampleOptions options, GError **error)
{
    ModelSample sample = model_sample(options);
    g_autoptr(EngineBuilder) builder = engine_builder_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint64 i = 0; i < options.documents; i++) {
        g_autofree char *id = g_strdup_printf("doc-%" G_GUINT64_FORMAT, i + 1);
        model_sample_document(&sample, i, text);
        if (!engine_builder_add(builder, id, text->str, text->len, error))
            return NULL;
    }
    return engine_builder_finish(builder);
}

EngineQueryLog *model_sample_queries(ModelSampleOptions options)
{
    ModelSample sample = model_sample(options);
    EngineQueryLog *log = engine_query_log_new();
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint64 i = 0; i < options.queries; i++) {
        model_sample_query(&sample, i, text);
        engine_query_log_add(log, NULL, text->str, NULL); /* MOST_QUERY_WORDS always fit */
    }
    return log;
}
