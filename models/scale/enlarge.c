#include "models/scale/enlarge.h"

#include "engine/index/writer.h"
#include "models/scale/copies.h"
#include "models/scale/terms.h"
#include "sim/distribution.h"

enum {
    DOCUMENT_POSTINGS = 4, /* a document takes the time and memory of so many */
    BANDS = 16,            /* of terms, by the power of 4 of their documents */
    MOST_TRIES = 64,
};

typedef struct {
    const EngineIndex *sample;
    uint32_t documents;
    double factor;
    ModelRarity rarity;
    ModelCopies copies;
    GArray *bands[BANDS];  /* the sample's postings of the log's terms */
    uint32_t *frequencies; /* of the term at hand, by document */
    GArray *holders;       /* the documents in which that is not 0 */
} Enlarger;

static void enlarger_clear(Enlarger *enlarger)
{
    model_copies_clear(&enlarger->copies);
    for (size_t band = 0; band < BANDS; band++)
        g_array_unref(enlarger->bands[band]);
    g_free(enlarger->frequencies);
    g_array_unref(enlarger->holders);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Enlarger, enlarger_clear)

/* Empty if the sample lacks the term. */
static EngineList list_of(const EngineIndex *sample, const char *text)
{
    EngineTerm term;
    return engine_index_find(sample, text, &term) ? engine_index_list(sample, &term)
                                                  : (EngineList){0};
}

static GArray *band_of(const Enlarger *enlarger, uint32_t postings)
{
    return enlarger->bands[(g_bit_storage(postings) - 1) / 2];
}

static void fill_bands(Enlarger *enlarger, GStrv terms)
{
    for (size_t band = 0; band < BANDS; band++)
        enlarger->bands[band] = g_array_new(false, false, sizeof(EnginePosting));
    for (; *terms; terms++) {
        EngineList list = list_of(enlarger->sample, *terms);
        EngineCursor cursor;
        for (engine_cursor_open(&cursor, &list, 0); cursor.posting.document != ENGINE_DOCUMENT_END;
             engine_cursor_next(&cursor))
            g_array_append_val(band_of(enlarger, list.count), cursor.posting);
    }
}

static void hold(Enlarger *enlarger, uint32_t document, uint32_t frequency)
{
    enlarger->frequencies[document] = frequency;
    g_array_append_val(enlarger->holders, document);
}

/* A copy that is shorter than its original may have no room for the whole frequency: a cosine
 * weight is at most 1. */
static void hold_in_copy(Enlarger *enlarger, uint32_t document, uint32_t frequency)
{
    double norm = enlarger->copies.rows[document].norm;
    hold(enlarger, document,
         engine_log_frequency(frequency) > norm ? (uint32_t)exp(norm - 1) : frequency);
}

/* How many more documents hold a term that `seen` of the sample's do. What is seen only bounds the
 * term's true rate, which has a gamma distribution. */
static double draw_added(const Enlarger *enlarger, uint32_t seen, SimRandom *random)
{
    double known = MAX(seen, 1);
    double expected = model_whole_postings(enlarger->rarity, seen, enlarger->factor, random);
    if (expected <= known)
        return expected - seen;
    /* A term that is in nearly every document leaves little doubt. */
    double absent_share = 1 - seen / (enlarger->documents / enlarger->factor + 1);
    double shape = (known - enlarger->rarity.discount) / absent_share;
    double drawn = sim_family_find("gamma")->draw(random, (double[]){shape, expected - known}, 2);
    return known - seen + floor(drawn + sim_random_uniform(random));
}

/* The share of a term's new postings that are unlike any of the `seen`. */
static double stranger_share(uint32_t seen, uint32_t among)
{
    double weight = 2 * pow(seen, 0.3);
    return weight / (seen + weight) * (1 - (double)seen / among);
}

/* Each copy of a document that has the term gets it with the same chance, so that terms which come
 * together go on doing so. */
static void inherit(Enlarger *enlarger, const EngineList *list, double added, SimRandom *random)
{
    const ModelCopies *copies = &enlarger->copies;
    double chance = (1 - stranger_share(list->count, list->among)) * added /
                    (list->count * (enlarger->factor - 1));
    EngineCursor cursor;
    for (engine_cursor_open(&cursor, list, 0); cursor.posting.document != ENGINE_DOCUMENT_END;
         engine_cursor_next(&cursor)) {
        uint32_t original = cursor.posting.document;
        hold(enlarger, copies->originals[original], cursor.posting.frequency);
        for (uint32_t i = copies->starts[original]; i < copies->starts[original + 1]; i++) {
            if (sim_random_uniform(random) < chance)
                hold_in_copy(enlarger, copies->copies[i], cursor.posting.frequency);
        }
    }
}

/* A stranger is like a posting of some term that is about as common: it has that frequency, in a
 * copy of that document. Returns false if no copy seems to be left for it. */
static bool add_stranger(Enlarger *enlarger, const GArray *band, SimRandom *random)
{
    const ModelCopies *copies = &enlarger->copies;
    for (int tries = 0; tries < MOST_TRIES && band->len > 0; tries++) {
        EnginePosting model =
            g_array_index(band, EnginePosting, sim_random_below(random, band->len));
        uint32_t start = copies->starts[model.document], end = copies->starts[model.document + 1];
        if (start == end)
            continue;
        uint32_t document = copies->copies[start + sim_random_below(random, end - start)];
        if (enlarger->frequencies[document] == 0) {
            hold_in_copy(enlarger, document, model.frequency);
            return true;
        }
    }
    return false;
}

static int compare_documents(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

typedef struct {
    const uint32_t *holder;
    uint32_t *frequencies;
} Handover;

/* Leaves the frequencies at 0 for the next term. */
static bool hand_over(EnginePosting *postings, uint32_t count, void *data)
{
    Handover *handover = data;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t document = *handover->holder++;
        postings[i] = (EnginePosting){document, handover->frequencies[document]};
        handover->frequencies[document] = 0;
    }
    return true;
}

static void add_term(Enlarger *enlarger, const char *text, EngineWriter *writer)
{
    SimRandom random = sim_random_stream(0, 0, text);
    EngineList list = list_of(enlarger->sample, text);
    GArray *holders = g_array_set_size(enlarger->holders, 0);
    double added = draw_added(enlarger, list.count, &random);
    if (list.count > 0)
        inherit(enlarger, &list, added, &random);
    const GArray *band = band_of(enlarger, list.count);
    while (holders->len < list.count + added && add_stranger(enlarger, band, &random))
        continue;
    if (holders->len == 0)
        return;
    g_array_sort(holders, compare_documents);
    Handover handover = {(const void *)holders->data, enlarger->frequencies};
    engine_writer_add_term(writer, text, holders->len, hand_over, &handover);
}

static uint32_t count_documents(const EngineIndex *sample, GStrv terms, double wanted)
{
    double documents = engine_index_summary(sample)->documents;
    double postings = DOCUMENT_POSTINGS * documents;
    for (; *terms; terms++)
        postings += list_of(sample, *terms).count;
    double most = MIN(MODEL_MOST_ENLARGEMENT, MODEL_MOST_ENLARGED_POSTINGS / postings);
    return (uint32_t)MIN(wanted, most * documents);
}

EngineIndex *model_enlarge(const EngineIndex *sample, const EngineQueryLog *log, EngineMatch match,
                           double documents)
{
    const EngineSummary *summary = engine_index_summary(sample);
    g_auto(GStrv) terms = model_log_terms(sample, log, match);
    uint32_t count = count_documents(sample, terms, documents);
    if (count <= summary->documents)
        return NULL;
    g_auto(Enlarger) enlarger = {
        .sample = sample,
        .documents = count,
        .factor = (double)count / summary->documents,
        .rarity = model_rarity_fit(sample, log, match),
        .copies = model_copies(engine_index_documents(sample), count),
        .frequencies = g_new0(uint32_t, count),
        .holders = g_array_new(false, false, sizeof(uint32_t)),
    };
    fill_bands(&enlarger, terms);

    BaseScratch in_memory = {0};
    g_autoptr(EngineWriter) writer =
        engine_writer_new(summary->language, engine_index_codec(sample), &in_memory);
    for (const EngineDocumentRow *row = enlarger.copies.rows; count-- > 0; row++)
        engine_writer_add_document(writer, "", row->length, row->norm);
    for (char **term = terms; *term; term++)
        add_term(&enlarger, *term, writer);
    return engine_writer_index(writer);
}
