#include "measure/mose/tally.h"

#include "measure/mose/keys.h"

#include <math.h>

MeasureTally *measure_tally_new(const MeasureWire *wire, uint64_t seed)
{
    enum { LEAST_ROOM = 64, UNEVENNESS = 8 /* how many times its share one rank may have done */ };
    int room =
        CLAMP(UNEVENNESS * MEASURE_MOST_TASKS / wire->place.size, LEAST_ROOM, MEASURE_MOST_TASKS);
    MeasureTally *tally = g_malloc0(sizeof *tally + (size_t)room * sizeof *tally->sample);
    tally->room = (uint32_t)room;
    tally->random = sim_random_stream(seed, (uint32_t)wire->place.rank, "tasks");
    return tally;
}

static void add_tasks(MeasureTasks *sum, MeasureTasks more)
{
    sum->count += more.count;
    sum->fetched += more.fetched;
    sum->ranked += more.ranked;
    sum->processor_s += more.processor_s;
}

void measure_tally_task(MeasureTally *tally, MeasureKind kind, EngineWork work, double since_s)
{
    double processor_s = measure_thread_s() - since_s;
    add_tasks(&tally->kinds[kind], (MeasureTasks){1, work.fetched, work.ranked, processor_s});
    /* Fisher and Yates's shuffle, of which only the first places are kept. */
    uint64_t last = tally->tasks++, place = sim_random_below(&tally->random, tally->tasks);
    if (last < tally->room)
        tally->sample[last] = tally->sample[place];
    if (place < tally->room)
        tally->sample[place] = (MeasureTask){kind, work.fetched, work.ranked, processor_s};
}

size_t measure_tally_close(MeasureTally *tally, const MeasureWire *wire)
{
    tally->steps = wire->steps;
    tally->steps.processor_s = measure_process_s() - tally->since_s;
    return sizeof *tally + MIN(tally->tasks, tally->room) * sizeof *tally->sample;
}

void measure_tally_reset(MeasureTally *tally, MeasureWire *wire)
{
    *tally = (MeasureTally){
        .room = tally->room, .since_s = measure_process_s(), .random = tally->random};
    wire->steps = (MeasureSteps){0};
}

static void add_rank(const MeasureTally *tally, MeasureSteps *sum, MeasureResult *result)
{
    sum->processor_s += tally->steps.processor_s;
    sum->sent += tally->steps.sent;
    sum->received += tally->steps.received;
    sum->sent_bytes += tally->steps.sent_bytes;
    sum->sleeps += tally->steps.sleeps;
    sum->supersteps += tally->steps.supersteps;
    result->ledger.messages += (double)tally->messages;
    for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
        add_tasks(&result->kinds[kind], tally->kinds[kind]);
        sum->engine_s += tally->kinds[kind].processor_s;
        result->ledger.fetched += (double)tally->kinds[kind].fetched;
        result->ledger.ranked += (double)tally->kinds[kind].ranked;
    }
}

/* Every rank gives the same share of its tasks. */
static void sample_tasks(const MeasureTally *const *tallies, int ranks, GArray *sample)
{
    double share = 1, all = 0;
    for (int rank = 0; rank < ranks; rank++) {
        all += (double)tallies[rank]->tasks;
        if (tallies[rank]->tasks > 0)
            share = fmin(share, fmin(tallies[rank]->room / (double)tallies[rank]->tasks,
                                     MEASURE_MOST_TASKS / all));
    }
    for (int rank = 0; rank < ranks; rank++)
        g_array_append_vals(sample, tallies[rank]->sample,
                            (unsigned)(share * (double)tallies[rank]->tasks));
}

void measure_tally_sum(const MeasureTally *const *tallies, const ModelScenario *scenario,
                       MeasureResult *result)
{
    int ranks = (int)measure_rank_count(scenario);
    double busiest_s = 0, all_s = 0;
    result->ledger.fetched = result->ledger.ranked = result->ledger.messages = 0;
    for (int rank = 0; rank < ranks; rank++) {
        MeasureRole role = measure_role_of(scenario, rank);
        add_rank(tallies[rank], &result->steps[role], result);
        all_s += tallies[rank]->steps.processor_s;
        if (role == MEASURE_SEARCHERS)
            busiest_s = fmax(busiest_s, tallies[rank]->steps.processor_s);
    }
    sample_tasks(tallies, ranks, result->tasks);
    if (result->queries == 0)
        return;
    for (MeasureRole role = 0; role <= MEASURE_SEARCHERS; role++)
        result->processor_s[role] = result->steps[role].processor_s / (double)result->queries;
    result->utilisation.searchers = fmin(busiest_s / result->duration_s, 1);
    if (result->machines == 1)
        result->utilisation.cores = fmin(all_s / result->duration_s / result->machine.cores, 1);
}
