#include "models/scale/terms.h"

#include "engine/search/boolean.h"
#include "engine/words.h"

enum {
    MOST_QUERIES_COUNTED = 20000,
    RARE = 4, /* a term is in fewer documents */
    /* What is often asked for is likelier to exist, but a few favourites must not decide it. */
    MOST_MENTIONS = 4,
};

/* The distinct terms of any number of queries. */
typedef struct {
    const EngineIndex *index;
    EngineStemmer *stemmer;
    GHashTable *places; /* in `terms`, by text */
    GArray *terms;
} Census;

static Census census_start(const EngineIndex *index)
{
    const char *language = engine_index_summary(index)->language;
    return (Census){
        .index = index,
        .stemmer = *language ? engine_stemmer_new(language, NULL) : NULL,
        .places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .terms = g_array_new(false, false, sizeof(ModelQueryTerm)),
    };
}

static void census_clear(Census *census)
{
    g_clear_pointer(&census->stemmer, engine_stemmer_free);
    g_clear_pointer(&census->terms, g_array_unref);
    g_hash_table_unref(census->places);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Census, census_clear)

static void add_word(Census *census, const char *word, bool needed)
{
    const char *stem = engine_stemmer_stem(census->stemmer, word);
    void *place = GUINT_TO_POINTER(census->terms->len);
    if (!g_hash_table_lookup_extended(census->places, stem, NULL, &place)) {
        ModelQueryTerm term = {.hash = g_str_hash(stem)};
        if (!engine_index_find(census->index, stem, &term.term))
            term.term = (EngineTerm){0};
        place = GUINT_TO_POINTER(census->terms->len);
        g_hash_table_insert(census->places, g_strdup(stem), place);
        g_array_append_val(census->terms, term);
    }
    ModelQueryTerm *term = &g_array_index(census->terms, ModelQueryTerm, GPOINTER_TO_UINT(place));
    term->mentions++;
    term->needed |= needed;
}

static void add_condition(Census *census, const EngineCondition *condition, bool needed)
{
    if (condition->word)
        add_word(census, condition->word, needed && condition->kind == ENGINE_HOLDS);
    needed = needed && (condition->kind == ENGINE_ALL_OF || condition->count == 1);
    for (uint32_t i = 0; i < condition->count; i++)
        add_condition(census, &condition->parts[i], needed);
}

static void add_query(Census *census, const char *text, EngineMatch match)
{
    g_auto(EngineCondition) tree = {0};
    if (match == ENGINE_MATCH_BOOLEAN)
        engine_boolean_parse(text, (BasePosition){0}, &tree, NULL);
    else
        tree = engine_condition_of_words(text, strlen(text), ENGINE_ALL_OF, ENGINE_HOLDS);
    add_condition(census, &tree, match != ENGINE_MATCH_ANY);
}

/* Adds the query's terms that the sample has never or once to `named`, unless it lacks another of
 * them. A query that is foreign to the collection does little work, and its terms seldom turn up.
 */
static void count_named(const GArray *query, GHashTable *mentions, double named[static 2])
{
    const ModelQueryTerm *terms = (const void *)query->data;
    unsigned absent = 0;
    for (unsigned i = 0; i < query->len; i++)
        absent += terms[i].term.documents == 0;
    for (unsigned i = 0; i < query->len; i++) {
        uint32_t documents = terms[i].term.documents;
        if (documents >= 2 || absent > (documents == 0))
            continue;
        void *key = GUINT_TO_POINTER(terms[i].hash);
        unsigned before = GPOINTER_TO_UINT(g_hash_table_lookup(mentions, key));
        g_hash_table_insert(mentions, key, GUINT_TO_POINTER(before + 1));
        named[documents] += before < MOST_MENTIONS;
    }
}

ModelRarity model_rarity_fit(const EngineIndex *index, const EngineQueryLog *log, EngineMatch match)
{
    g_auto(Census) census = census_start(index);
    g_autoptr(GHashTable) mentions = g_hash_table_new(NULL, NULL);
    double named[2] = {0}, rare = 0, just_once = 0, just_past = 0;
    for (size_t i = 0; i < MIN(engine_query_log_count(log), MOST_QUERIES_COUNTED); i++) {
        const char *text = engine_query_log_at(log, i).text;
        add_query(&census, text, match);
        g_autoptr(GArray) query = model_query_terms(index, text, match);
        count_named(query, mentions, named);
    }
    for (unsigned i = 0; i < census.terms->len; i++) {
        uint32_t documents = g_array_index(census.terms, ModelQueryTerm, i).term.documents;
        rare += documents >= 1 && documents < RARE;
        just_once += documents == 1;
        just_past += documents == RARE;
    }
    /* Good's estimate for a term seen n times is (n + 1) N(n + 1) / N(n). Its mean shortfall over
     * the rare terms is a sum that cancels to two counts. */
    const double added = 20; /* terms, which draw a short log towards no discount */
    double discount = (just_once - RARE * just_past) / (rare + added);
    return (ModelRarity){CLAMP(discount, -0.9, 0.9), MIN(1, named[1] / MAX(named[0], 1))};
}

GArray *model_query_terms(const EngineIndex *index, const char *text, EngineMatch match)
{
    g_auto(Census) census = census_start(index);
    add_query(&census, text, match);
    return g_steal_pointer(&census.terms);
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GStrv model_log_terms(const EngineIndex *index, const EngineQueryLog *log, EngineMatch match)
{
    g_auto(Census) census = census_start(index);
    for (size_t i = 0; i < engine_query_log_count(log); i++)
        add_query(&census, engine_query_log_at(log, i).text, match);
    unsigned count = 0;
    GStrv terms = (GStrv)g_hash_table_get_keys_as_array(census.places, &count);
    g_hash_table_steal_all(census.places);
    qsort((void *)terms, count, sizeof *terms, compare_texts);
    return terms;
}

/* The size, in samples, at which an absent term first appears, or infinity. By Heaps' law for the
 * log's terms, a share novelty x (size^discount - 1) / discount of them has appeared by then. */
static double draw_first_appearance(ModelRarity rarity, SimRandom *random)
{
    double due = sim_random_uniform(random) / rarity.novelty;
    if (rarity.novelty == 0 || due * rarity.discount <= -1)
        return INFINITY;
    return exp(rarity.discount == 0 ? due : log1p(due * rarity.discount) / rarity.discount);
}

double model_whole_postings(ModelRarity rarity, uint32_t seen, double factor, SimRandom *random)
{
    double size = seen > 0 ? 1 : draw_first_appearance(rarity, random), known = MAX(seen, 1);
    double expected = seen * factor;
    if (factor > size)
        expected = known + (known - rarity.discount) * (factor / size - 1);
    return floor(expected + sim_random_uniform(random));
}

double model_draw_normal(SimRandom *random)
{
    double radius = sqrt(2 * sim_random_exponential(random));
    return radius * cos(2 * G_PI * sim_random_uniform(random));
}

/* By inversion, for a small mean. */
static double draw_binomial(double trials, double chance, SimRandom *random)
{
    double left = sim_random_uniform(random), term = exp(trials * log1p(-chance));
    unsigned count = 0;
    for (; count < trials && left > term && term > 0; count++) {
        left -= term;
        term *= (trials - count) / (count + 1) * chance / (1 - chance);
    }
    return count;
}

double model_deal_postings(double postings, uint32_t partitions, double documents,
                           SimRandom *random)
{
    enum { NEARLY_NORMAL = 16 };
    if (partitions == 1 || postings == 0)
        return postings;
    double mean = postings / partitions, chance = 1.0 / partitions, drawn;
    if (mean < NEARLY_NORMAL) {
        drawn = draw_binomial(postings, chance, random);
    } else {
        /* Hypergeometric: a term that is in every document is spread evenly. */
        double variance = mean * (1 - chance) * MAX(0, 1 - mean / documents);
        drawn = round(mean + sqrt(variance) * model_draw_normal(random));
    }
    double room = ceil(documents);
    return CLAMP(drawn, MAX(0, postings - room * (partitions - 1)), MIN(postings, room));
}
