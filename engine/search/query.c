#include "engine/search/query.h"

#include "engine/search/boolean.h"
#include "engine/words.h"

#include <stdlib.h>

/* A leaf whose word the index has. */
typedef struct {
    EngineTerm term;
    bool negated;
} Mention;

typedef struct {
    const EngineIndex *index;
    EngineStemmer *stemmer;
    GArray *mentions;
} Lookup;

static EngineCondition parse(const char *text, EngineMatch match)
{
    EngineCondition tree = {0};
    if (match != ENGINE_MATCH_BOOLEAN)
        return engine_condition_of_words(text, strlen(text),
                                         match == ENGINE_MATCH_ALL ? ENGINE_ALL_OF : ENGINE_ANY_OF,
                                         ENGINE_HOLDS);
    if (!engine_boolean_parse(text, (BasePosition){0}, &tree, NULL))
        g_assert_not_reached();
    return tree;
}

/* Leaves the term's number in the leaf. One that the index lacks becomes an empty group. */
static void look_up_leaf(Lookup *lookup, EngineCondition *leaf)
{
    Mention mention = {.negated = leaf->kind == ENGINE_LACKS};
    if (leaf->word &&
        engine_index_find(lookup->index, engine_stemmer_stem(lookup->stemmer, leaf->word),
                          &mention.term)) {
        g_array_append_val(lookup->mentions, mention);
        leaf->term = mention.term.number;
        leaf->at_most = mention.term.documents;
    } else {
        leaf->kind = mention.negated ? ENGINE_ALL_OF : ENGINE_ANY_OF;
    }
    if (mention.negated)
        leaf->at_most = UINT32_MAX;
}

static void look_up(Lookup *lookup, EngineCondition *condition)
{
    if (engine_condition_is_leaf(condition)) {
        look_up_leaf(lookup, condition);
        return;
    }
    bool all = condition->kind == ENGINE_ALL_OF;
    condition->at_most = all ? UINT32_MAX : 0;
    for (uint32_t i = 0; i < condition->count; i++) {
        look_up(lookup, &condition->parts[i]);
        uint64_t part = condition->parts[i].at_most;
        condition->at_most = all ? MIN(condition->at_most, part) : condition->at_most + part;
    }
}

static int by_number(const void *first, const void *second)
{
    const Mention *a = first, *b = second;
    return (a->term.number > b->term.number) - (a->term.number < b->term.number);
}

static int heaviest_first(const void *first, const void *second)
{
    const EngineQueryTerm *a = first, *b = second;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->term.number > b->term.number) - (a->term.number < b->term.number);
}

/* By term number. There are none if nothing can match. */
static GArray *find_mentions(const EngineIndex *index, EngineCondition *tree)
{
    const char *language = engine_index_summary(index)->language;
    g_autoptr(EngineStemmer) stemmer = *language ? engine_stemmer_new(language, NULL) : NULL;
    Lookup lookup = {index, stemmer, g_array_sized_new(false, false, sizeof(Mention), tree->count)};
    look_up(&lookup, tree);
    if (tree->at_most == 0)
        g_array_set_size(lookup.mentions, 0);
    g_array_sort(lookup.mentions, by_number);
    return lookup.mentions;
}

static void scale_to_unit_length(EngineQuery *query)
{
    double squares = 0;
    for (uint32_t i = 0; i < query->count; i++)
        squares += query->terms[i].weight * query->terms[i].weight;
    for (uint32_t i = 0; i < query->count; i++)
        query->terms[i].weight /= sqrt(squares);
}

static void weigh_terms(EngineQuery *query, const GArray *mentions)
{
    EngineRanking ranking = query->options.ranking;
    for (unsigned i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        if (query->count == 0 || query->terms[query->count - 1].term.number != mention.term.number)
            query->terms[query->count++].term = mention.term;
        EngineQueryTerm *term = &query->terms[query->count - 1];
        if (mention.negated)
            continue;
        query->scoring += term->weight == 0;
        term->weight +=
            engine_term_weight(ranking, mention.term.documents, query->documents->count);
    }
    if (ranking == ENGINE_RANKING_COSINE)
        scale_to_unit_length(query);
    qsort(query->terms, query->count, sizeof *query->terms, heaviest_first);
}

static bool is_any_of_its_words(const EngineCondition *condition)
{
    bool any = condition->kind == ENGINE_HOLDS || condition->kind == ENGINE_ANY_OF;
    for (uint32_t i = 0; i < condition->count; i++)
        any = any && is_any_of_its_words(&condition->parts[i]);
    return any;
}

static int rarest_first(const void *first, const void *second, G_GNUC_UNUSED void *data)
{
    const EngineCondition *a = first, *b = second;
    return (a->at_most > b->at_most) - (a->at_most < b->at_most);
}

/* Replaces term numbers by places in the query. `terms` finds an EngineQueryTerm by number. */
static void bind(EngineQuery *query, GHashTable *terms, EngineCondition *condition, bool needed)
{
    if (engine_condition_is_leaf(condition)) {
        EngineQueryTerm *term = g_hash_table_lookup(terms, &condition->term);
        condition->term = (uint32_t)(term - query->terms);
        term->needed |= needed && condition->kind == ENGINE_HOLDS;
        return;
    }
    /* This sort is stable, so the work is the same with any C library. */
    g_qsort_with_data(condition->parts, (int)condition->count, sizeof *condition, rarest_first,
                      NULL);
    needed = needed && (condition->kind == ENGINE_ALL_OF || condition->count == 1);
    for (uint32_t i = 0; i < condition->count; i++)
        bind(query, terms, &condition->parts[i], needed);
}

static void keep_condition(EngineQuery *query)
{
    g_autoptr(GHashTable) terms = g_hash_table_new(g_int_hash, g_int_equal);
    for (uint32_t i = 0; i < query->count; i++)
        g_hash_table_insert(terms, &query->terms[i].term.number, &query->terms[i]);
    bind(query, terms, &query->tree, true);
    query->condition = &query->tree;
}

EngineQuery *engine_query_new(const EngineIndex *index, const EngineSearchOptions *options,
                              const char *text)
{
    g_assert(strlen(text) <= ENGINE_MAX_QUERY_BYTES);
    EngineCondition tree = parse(text, options->match);
    g_autoptr(GArray) mentions = find_mentions(index, &tree);
    EngineQuery *query = g_malloc0(sizeof *query + mentions->len * sizeof *query->terms);
    query->options = *options;
    query->documents = engine_index_documents(index);
    query->tree = tree;
    weigh_terms(query, mentions);
    query->required = options->match == ENGINE_MATCH_ALL ? query->count : 1;
    if (query->count > 0 && !is_any_of_its_words(&tree))
        keep_condition(query);
    return query;
}

void engine_query_free(EngineQuery *query)
{
    engine_condition_clear(&query->tree);
    g_free(query);
}
