#include "models/cluster/facts.h"

#include "models/parts/part.h"

enum {
    RECENT_QUERIES = 4096, /* whose tables are kept at hand */
    NUMBER_BITS = 40,      /* of an id; see clients.tcpn */
    WORD_BYTES = 4,
};

typedef struct {
    uint64_t number;
    const ModelTable *table;
} Recent;

struct ModelFacts {
    ModelFactsOptions options;
    SimRandom service, pace, think, first_think, classes;
    const SimFamily *lognormal;
    GHashTable *replies; /* of the ids in flight whose answers are wanted */
    GPtrArray *states;   /* by part */
    Recent recent[RECENT_QUERIES];
};

ModelFacts *model_facts_new(ModelFactsOptions options)
{
    ModelFacts *facts = g_new0(ModelFacts, 1);
    facts->options = options;
    uint64_t seed = options.scenario->run.seed;
    facts->service = sim_random_stream(seed, options.replication, "service");
    facts->pace = sim_random_stream(seed, options.replication, "pace");
    facts->lognormal = sim_family_find("lognormal");
    facts->think = sim_random_stream(seed, options.replication, "think");
    facts->first_think = sim_random_stream(seed, options.replication, "first think");
    facts->classes = sim_random_stream(seed, options.replication, "classes");
    facts->replies =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref);
    facts->states = g_ptr_array_new();
    for (const ModelPart *const *part = model_parts; *part; part++)
        g_ptr_array_add(facts->states,
                        (*part)->new_state ? (*part)->new_state(&facts->options) : NULL);
    return facts;
}

void model_facts_free(ModelFacts *facts)
{
    for (unsigned i = 0; i < facts->states->len; i++) {
        if (facts->states->pdata[i])
            model_parts[i]->free_state(facts->states->pdata[i]);
    }
    for (size_t i = 0; i < RECENT_QUERIES; i++) {
        if (facts->recent[i].table)
            model_work_release(facts->options.work, facts->recent[i].table);
    }
    g_ptr_array_unref(facts->states);
    g_hash_table_unref(facts->replies);
    g_free(facts);
}

const ModelFactsOptions *model_facts_options(const ModelFacts *facts)
{
    return &facts->options;
}

void *model_facts_state(const ModelFacts *facts, const ModelPart *part)
{
    size_t number = 0;
    while (model_parts[number] != part)
        number++;
    return facts->states->pdata[number];
}

static uint64_t number_of(int64_t id)
{
    return (uint64_t)id % (UINT64_C(1) << NUMBER_BITS);
}

size_t model_facts_class(const ModelFacts *facts, int64_t id)
{
    return model_class_of(facts->options.scenario->load.classes, &facts->classes, number_of(id));
}

ModelUse model_facts_use_at(const ModelFacts *facts, int64_t turn)
{
    const ModelFactsOptions *options = &facts->options;
    ModelLogPart part = {0, options->log_length};
    if (options->class_logs && options->class_logs->length > 0)
        part = options->class_logs[model_class_of(options->scenario->load.classes, &facts->classes,
                                                  (uint64_t)turn)];
    uint64_t ahead = turn < 0 ? part.length - (uint64_t)-turn % part.length : (uint64_t)turn;
    return (ModelUse){turn, part.start + (options->first_position + ahead) % part.length};
}

ModelUse model_facts_use(const ModelFacts *facts, int64_t id)
{
    return model_facts_use_at(facts, (int64_t)number_of(id));
}

static size_t position_of(const ModelFacts *facts, int64_t id)
{
    return model_facts_use(facts, id).position;
}

const ModelTable *model_facts_table(ModelFacts *facts, int64_t id)
{
    Recent *recent = &facts->recent[number_of(id) % RECENT_QUERIES];
    if (G_UNLIKELY(!recent->table || recent->number != number_of(id))) {
        if (recent->table)
            model_work_release(facts->options.work, recent->table);
        *recent = (Recent){number_of(id),
                           model_work_acquire(facts->options.work, position_of(facts, id))};
    }
    return recent->table;
}

static bool answer_is_wanted(const ModelFacts *facts, int64_t id)
{
    if (!facts->options.answers)
        return false;
    size_t position = position_of(facts, id);
    return model_work_belongs_in_run(facts->options.work, position) &&
           !g_hash_table_contains(facts->options.answers, GSIZE_TO_POINTER(position));
}

/* A user's net may ask anything. */
const char *model_facts_refusal(const ModelFacts *facts, const PetriWord *arguments, unsigned count)
{
    if (!facts->options.work)
        return "the scenario has no index";
    for (unsigned i = 0; i < count; i++) {
        if (arguments[i].whole < 0 || (i > 0 && arguments[i].whole > G_MAXINT32))
            return "there is no such query, partition or round";
    }
    return NULL;
}

static ModelStep step_of(ModelFacts *facts, const PetriWord *arguments)
{
    return model_table_step(model_facts_table(facts, arguments[0].whole),
                            (uint32_t)arguments[1].whole, (uint32_t)arguments[2].whole);
}

static const char *postings_fetched(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const char *reason = model_facts_refusal(facts, arguments, 3);
    return reason ? reason : petri_set_whole(result, (int64_t)step_of(facts, arguments).fetched);
}

static const char *postings_ranked(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const char *reason = model_facts_refusal(facts, arguments, 3);
    return reason ? reason : petri_set_whole(result, (int64_t)step_of(facts, arguments).ranked);
}

static const char *bytes_replied(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const char *reason = model_facts_refusal(facts, arguments, 3);
    return reason ? reason
                  : petri_set_whole(result, WORD_BYTES * (int64_t)step_of(facts, arguments).words);
}

static const char *answer_bytes(void *facts, const PetriWord *arguments G_GNUC_UNUSED,
                                PetriWord *result)
{
    return petri_set_whole(result, (int64_t)model_facts_options(facts)->scenario->work.top * 2 *
                                       WORD_BYTES);
}

static const char *partition_to_ask(void *context, const PetriWord *arguments, PetriWord *result)
{
    ModelFacts *facts = context;
    const char *reason = model_facts_refusal(facts, arguments, 3);
    if (reason)
        return reason;
    uint32_t partition = (uint32_t)arguments[1].whole, round = (uint32_t)arguments[2].whole;
    if (round == 0)
        return petri_set_whole(result, partition);
    const ModelTable *table = model_facts_table(facts, arguments[0].whole);
    for (; round < table->rounds && partition < table->partitions; partition++) {
        if (model_table_asks_again(table, partition, round - 1))
            return petri_set_whole(result, partition);
    }
    return petri_set_whole(result, (int64_t)facts->options.scenario->cluster.p);
}

/* Keyed, so that a request takes the same time in every configuration that is compared. */
static double draw(ModelDelay delay, const SimRandom *stream, const PetriWord *keys, size_t count)
{
    SimRandom keyed = sim_random_keyed(stream, &keys->whole, count);
    return model_delay_draw(delay, &keyed);
}

double model_facts_service(const ModelFacts *facts, int64_t id, int64_t partition, int64_t round)
{
    const ModelScenario *scenario = facts->options.scenario;
    const ModelDelay *service = &scenario->work.service;
    if (scenario->load.classes.count > 0) {
        const ModelClass *kind = &scenario->load.classes.each[model_facts_class(facts, id)];
        service = kind->service.family ? &kind->service : service;
    }
    partition = scenario->work.service_draw == MODEL_DRAW_BY_QUERY ? 0 : partition;
    double time = draw(*service, &facts->service,
                       (PetriWord[]){{.whole = id}, {.whole = partition}, {.whole = round}}, 3);
    double measured_at = scenario->work.service_partitions;
    return measured_at > 0 ? time * measured_at / (double)scenario->cluster.p : time;
}

double model_facts_pace(const ModelFacts *facts, int64_t id, int64_t partition, int64_t round)
{
    const double arguments[] = {1, facts->options.scenario->costs.spread};
    return draw((ModelDelay){facts->lognormal, arguments, G_N_ELEMENTS(arguments), 1}, &facts->pace,
                (PetriWord[]){{.whole = id}, {.whole = partition}, {.whole = round}}, 3);
}

static const char *service_time(void *facts, const PetriWord *arguments, PetriWord *result)
{
    result->real =
        model_facts_service(facts, arguments[0].whole, arguments[1].whole, arguments[2].whole);
    return NULL;
}

static const char *think_time(void *context, const PetriWord *arguments, PetriWord *result)
{
    const ModelFacts *facts = context;
    result->real = draw(facts->options.scenario->load.think, &facts->think, arguments, 1);
    return NULL;
}

/* A random moment falls into a spell of thinking in proportion to its length, and anywhere in it.
 * Choosing so among several spells is exact for a constant, and near enough for the rest. */
static const char *think_time_left(void *context, const PetriWord *arguments, PetriWord *result)
{
    enum { SPELLS = 32 };
    const ModelFacts *facts = context;
    ModelDelay think = facts->options.scenario->load.think;
    SimRandom random = sim_random_keyed(&facts->first_think, &arguments->whole, 1);
    double total = 0, chosen = 0;
    for (int i = 0; i < SPELLS && think.mean > 0; i++) {
        double spell = model_delay_draw(think, &random);
        total += spell;
        if (sim_random_uniform(&random) * total < spell)
            chosen = spell;
    }
    result->real = chosen * sim_random_uniform(&random);
    return NULL;
}

/* A broker that stands in for a partition has no reply to collect. */
static const char *collect(void *context, const PetriWord *arguments,
                           PetriWord *result G_GNUC_UNUSED)
{
    const ModelFacts *facts = context;
    const char *reason = model_facts_refusal(facts, arguments, 3);
    const int64_t *id = &arguments[0].whole;
    if (reason || !answer_is_wanted(facts, *id) ||
        (uint64_t)arguments[1].whole >= facts->options.scenario->cluster.p)
        return reason;
    if (!g_hash_table_contains(facts->replies, id))
        g_hash_table_insert(facts->replies, g_memdup2(id, sizeof *id),
                            g_array_new(FALSE, FALSE, sizeof(EngineReply)));
    g_array_append_vals(g_hash_table_lookup(facts->replies, id),
                        &(EngineReply){(uint32_t)arguments[1].whole, (uint32_t)arguments[2].whole},
                        1);
    return NULL;
}

void model_facts_collect_all(ModelFacts *facts, int64_t id)
{
    if (!answer_is_wanted(facts, id))
        return;
    const ModelTable *table = model_facts_table(facts, id);
    for (uint32_t partition = 0; partition < table->partitions; partition++) {
        for (uint32_t round = 0; round < model_table_busy_rounds(table, partition); round++)
            collect(facts, (PetriWord[]){{.whole = id}, {.whole = partition}, {.whole = round}},
                    NULL);
    }
}

static void keep_answer(const ModelFacts *facts, int64_t id)
{
    ModelWork *work = facts->options.work;
    size_t position = position_of(facts, id);
    const GArray *replies = g_hash_table_lookup(facts->replies, &id);
    g_autoptr(EngineHits) answer = model_work_answer(
        work, position, replies ? (const void *)replies->data : NULL, replies ? replies->len : 0);
    GString *lines = g_string_new(NULL);
    model_work_append_run(work, position, answer, lines);
    g_hash_table_insert(facts->options.answers, GSIZE_TO_POINTER(position),
                        g_string_free(lines, FALSE));
}

static const char *forget(void *context, const PetriWord *arguments,
                          PetriWord *result G_GNUC_UNUSED)
{
    const ModelFacts *facts = context;
    if (facts->options.answers)
        g_hash_table_remove(facts->replies, &arguments[0].whole);
    return NULL;
}

static const char *deliver(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const char *reason = model_facts_refusal(facts, arguments, 1);
    if (!reason && answer_is_wanted(facts, arguments[0].whole))
        keep_answer(facts, arguments[0].whole);
    return reason ? reason : forget(facts, arguments, result);
}

const PetriExtern model_externs[] = {
    {"postings_fetched", "int, int, int -> int", false, postings_fetched},
    {"postings_ranked", "int, int, int -> int", false, postings_ranked},
    {"partition_to_ask", "int, int, int -> int", false, partition_to_ask},
    {"bytes_replied", "int, int, int -> int", false, bytes_replied},
    {"answer_bytes", "unit -> int", false, answer_bytes},
    {"service_time", "int, int, int -> real", false, service_time},
    {"think_time", "int -> real", false, think_time},
    {"think_time_left", "int -> real", false, think_time_left},
    {"collect", "int, int, int -> unit", true, collect},
    {"deliver", "int -> unit", true, deliver},
    {"forget", "int -> unit", true, forget},
    {0},
};
