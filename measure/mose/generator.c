#include "measure/mose/generator.h"

#include "base/error.h"
#include "base/quantity.h"
#include "engine/search/run.h"
#include "measure/arrivals.h"
#include "measure/mose/admission.h"
#include "measure/mose/keys.h"
#include "measure/mose/node.h"
#include "measure/record.h"

#include <math.h>

enum {
    MOST_BACKLOG = 1000000,  /* which bounds the memory of every rank */
    HOPELESS_BACKLOG = 1000, /* the least that may end a timed run early */
    ARRIVALS_AT_ONCE = 256,  /* before it looks for answers again */
};

typedef struct {
    MeasureWatch *watch;
    const ModelScenario *scenario;
    const EngineQueryLog *log; /* or NULL */
    bool is_warm_up;
    MeasureRecord *record;
    MeasureJournal *journal; /* hears all that the record does; or NULL */
    MeasureAdmission *admission;

    MeasureArrivals arrivals;
    SimRandom think;

    uint64_t most_queries;
    double length_s;
    bool seeks_precision, is_closed, was_cut, is_precise;
    double next_look_s, next_estimate_s;
    double holding_s, counted_s; /* the brokers' time with queries, up to when */
    GPtrArray *answers;          /* each query's lines, by its place in the log; or NULL */
} Generator;

/* Users start in mid-thought. */
static void start_load(Generator *generator)
{
    const ModelScenario *scenario = generator->scenario;
    if (scenario->load.users == 0) {
        generator->arrivals = measure_arrivals_poisson(scenario->load.rate, scenario->run.seed);
        return;
    }
    generator->arrivals = measure_arrivals_closed();
    generator->think = sim_random_stream(scenario->run.seed, 0, "think");
    SimRandom random = sim_random_stream(scenario->run.seed, 0, "first think");
    for (uint64_t user = 0; user < scenario->load.users; user++) {
        double spell_s = model_delay_draw(scenario->load.think, &random);
        measure_arrivals_expect(&generator->arrivals, spell_s * sim_random_uniform(&random));
    }
}

static double next_due_s(const Generator *generator)
{
    return generator->is_closed ? INFINITY : generator->arrivals.due_s;
}

static void close_source(Generator *generator)
{
    if (!generator->is_closed) {
        measure_record_close(generator->record);
        measure_journal_close(generator->journal);
    }
    generator->is_closed = true;
    if (generator->is_warm_up)
        measure_admission_drop(generator->admission);
}

static void end(Generator *generator, MeasureQuery query, MeasureEnding ending, double now_s)
{
    measure_record_end(generator->record, ending, query.due_s, now_s);
    measure_journal_end(generator->journal, ending, query.due_s, now_s);
    if (!generator->arrivals.users)
        return;
    SimRandom random = sim_random_keyed(&generator->think, &(int64_t){(int64_t)query.number}, 1);
    measure_arrivals_expect(&generator->arrivals,
                            now_s + model_delay_draw(generator->scenario->load.think, &random));
}

static void arrive(Generator *generator, double now_s)
{
    MeasureQuery query = {measure_record_arrivals(generator->record), next_due_s(generator)};
    measure_arrivals_advance(&generator->arrivals);
    measure_record_arrive(generator->record, query.due_s, now_s);
    measure_journal_arrive(generator->journal, query.due_s, now_s);
    if (!measure_admission_offer(generator->admission, query))
        end(generator, query, MEASURE_REFUSED, now_s);
    generator->was_cut = measure_record_backlog(generator->record) > MOST_BACKLOG;
    if (query.number + 1 == generator->most_queries || generator->was_cut)
        close_source(generator);
}

static void admit(Generator *generator)
{
    const EngineQueryLog *log = generator->log;
    MeasureQuery query;
    for (uint32_t replica; measure_admission_next(generator->admission, &query, &replica);) {
        const char *text =
            log ? engine_query_log_at(log, query.number % engine_query_log_count(log)).text : "";
        MeasureDraft draft = {MEASURE_SAY_QUERY, 0,    query.number,
                              query.due_s,       text, strlen(text) + 1};
        measure_wire_send(generator->watch->wire,
                          measure_brokers_rank(generator->scenario, replica), draft,
                          generator->scenario->cluster.mode == MODEL_SYNC);
    }
}

static void send_due(Generator *generator, double now_s)
{
    admit(generator);
    /* Users who are due together come together, as into one superstep. */
    uint64_t most = MAX(ARRIVALS_AT_ONCE, generator->scenario->load.users);
    for (; most > 0 && next_due_s(generator) <= fmin(now_s, generator->length_s); most--) {
        arrive(generator, measure_record_now_s(generator->record));
        admit(generator);
    }
    for (uint32_t replica; measure_admission_begin(generator->admission, &replica);)
        measure_wire_send(generator->watch->wire,
                          measure_brokers_rank(generator->scenario, replica),
                          (MeasureDraft){.says = MEASURE_SAY_BEGIN}, false);
    if (now_s >= generator->length_s)
        close_source(generator);
}

static void keep_answer(Generator *generator, const MeasureMessage *answer)
{
    size_t position = answer->query % generator->answers->len;
    EngineLoggedQuery query = engine_query_log_at(generator->log, position);
    if (query.repeats_id || generator->answers->pdata[position])
        return;
    g_autoptr(EngineHits) hits = engine_hits_new();
    measure_read_hits(answer, hits);
    GString *lines = g_string_new(NULL);
    engine_run_append(lines, generator->watch->mose->collection->index, query.id, hits);
    generator->answers->pdata[position] = g_string_free(lines, false);
}

/* Returns whether there was a message. */
static bool hear(Generator *generator)
{
    g_autoptr(MeasureMessage) message = measure_watch_receive(generator->watch);
    double now_s = measure_record_now_s(generator->record);
    generator->holding_s +=
        (now_s - generator->counted_s) * (double)measure_admission_held(generator->admission);
    generator->counted_s = now_s;
    if (!message)
        return false;
    uint32_t replica = measure_replica_of(generator->scenario, (int)message->from);
    if (message->says == MEASURE_SAY_BETWEEN) {
        measure_admission_between(generator->admission, replica);
        return true;
    }
    end(generator, (MeasureQuery){message->query, message->value}, MEASURE_ANSWERED, now_s);
    measure_admission_answered(generator->admission, replica);
    if (generator->answers)
        keep_answer(generator, message);
    return true;
}

/* Whether clearing the backlog would already take longer than the whole of a timed run. */
static bool is_hopeless(const Generator *generator, double now_s)
{
    double backlog = (double)measure_record_backlog(generator->record);
    double rate_per_s = (double)measure_record_answers(generator->record) / now_s;
    return !generator->arrivals.users && now_s > generator->length_s / 10 &&
           backlog > fmax(HOPELESS_BACKLOG, rate_per_s * generator->length_s);
}

static void consider_stopping(Generator *generator, double now_s)
{
    generator->was_cut = is_hopeless(generator, now_s);
    if (generator->seeks_precision && now_s >= generator->next_estimate_s) {
        generator->next_estimate_s = now_s + 1;
        uint64_t needed = generator->answers ? generator->answers->len : 0;
        generator->is_precise =
            measure_record_arrivals(generator->record) >= needed &&
            measure_record_is_enough(generator->record, generator->scenario->run.precision);
    }
    if (generator->was_cut || generator->is_precise)
        close_source(generator);
}

/* Returns whether to go on. */
static bool look_around(Generator *generator, double now_s)
{
    const MeasureMose *mose = generator->watch->mose;
    generator->next_look_s = now_s + MEASURE_WATCH_S;
    if (!generator->is_closed)
        consider_stopping(generator, now_s);
    uint64_t answers = measure_record_answers(generator->record);
    double done = generator->most_queries ? (double)answers / (double)generator->most_queries
                                          : fmin(now_s / generator->length_s, 1);
    if (mose->progress)
        mose->progress(generator->is_warm_up ? "warming up" : "measuring", answers,
                       generator->seeks_precision ? -1 : done, mose->data);
    return measure_watch_is_calm(generator->watch);
}

static void run(Generator *generator)
{
    for (;;) {
        while (hear(generator))
            continue;
        double now_s = measure_record_now_s(generator->record);
        if (now_s >= generator->next_look_s && !look_around(generator, now_s))
            return;
        send_due(generator, now_s);
        if (generator->is_closed && measure_admission_is_idle(generator->admission))
            return;
        double wake_s = fmin(next_due_s(generator), generator->next_look_s);
        wake_s = generator->is_closed ? wake_s : fmin(wake_s, generator->length_s);
        measure_wire_wait(generator->watch->wire, wake_s - measure_record_now_s(generator->record));
    }
}

static void hand_over_answers(const Generator *generator, MeasureResult *result)
{
    size_t missing = 0;
    for (unsigned position = 0; position < generator->answers->len; position++) {
        const char *lines = generator->answers->pdata[position];
        g_string_append(generator->watch->mose->answers, lines ? lines : "");
        missing += !lines && !engine_query_log_at(generator->log, position).repeats_id;
    }
    if (missing > 0)
        base_warn(result->warnings,
                  "the answers lack %s of the log's queries, which the run did not reach",
                  base_format_count(missing).text);
}

static MeasureResult *conclude(const Generator *generator)
{
    const ModelScenario *scenario = generator->scenario;
    MeasureResult *result = measure_record_result(generator->record);
    if (scenario->cluster.k != MODEL_UNLIMITED)
        result->utilisation.brokers = generator->holding_s / generator->counted_s /
                                      (double)(scenario->cluster.n * scenario->cluster.k);
    if (generator->was_cut) {
        result->verdict = SIM_VERDICT_OVERLOADED;
        result->throughput = result->capacity;
        base_warn(result->warnings,
                  "the arrivals were stopped early, because the cluster was far behind");
    } else if (generator->seeks_precision && generator->is_closed && !generator->is_precise) {
        base_warn(result->warnings,
                  "not yet precise after %d s; set run.queries or --duration to go further",
                  MEASURE_LONGEST_UNASKED_S);
    }
    if (generator->answers)
        hand_over_answers(generator, result);
    return result;
}

MeasureResult *measure_generate(MeasureWatch *watch, bool is_warm_up)
{
    const MeasureMose *mose = watch->mose;
    const ModelScenario *scenario = mose->scenario;
    g_autoptr(MeasureAdmission) admission = measure_admission_new(scenario);
    Generator generator = {watch,
                           scenario,
                           mose->collection->queries,
                           is_warm_up,
                           .journal = is_warm_up ? NULL : mose->journal,
                           .admission = admission,
                           .next_look_s = MEASURE_WATCH_S,
                           .length_s = is_warm_up ? mose->warm_up_s : mose->duration_s};
    if (generator.length_s == 0) {
        generator.most_queries = scenario->run.queries;
        generator.seeks_precision = scenario->run.queries == 0;
        generator.length_s =
            generator.seeks_precision ? MEASURE_LONGEST_UNASKED_S : (double)INFINITY;
    }
    g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(g_free);
    if (mose->answers && !is_warm_up) {
        g_ptr_array_set_size(answers, (int)engine_query_log_count(generator.log));
        generator.answers = answers;
    }
    start_load(&generator);
    g_autoptr(MeasureRecord) record = measure_record_new(scenario, scenario->load.users > 0);
    generator.record = record;
    run(&generator);
    measure_arrivals_clear(&generator.arrivals);
    return conclude(&generator);
}
