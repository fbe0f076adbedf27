#include "measure/mose/account.h"

#include "measure/mose/keys.h"

#include <math.h>

MeasureAccount *measure_account_new(const MeasureWire *wire, uint64_t seed)
{
    enum { LEAST_ROOM = 64, UNEVENNESS = 8 /* how many times its share one rank may have done */ };
    int room =
        CLAMP(UNEVENNESS * MEASURE_MOST_TASKS / wire->place.size, LEAST_ROOM, MEASURE_MOST_TASKS);
    MeasureAccount *account = g_malloc0(sizeof *account + (size_t)room * sizeof *account->sample);
    account->room = (uint32_t)room;
    account->random = sim_random_stream(seed, (uint32_t)wire->place.rank, "tasks");
    return account;
}

void measure_account_task(MeasureAccount *account, MeasureKind kind, EngineWork work,
                          double since_s)
{
    double processor_s = measure_thread_s() - since_s;
    measure_tasks_add(&account->kinds[kind],
                      (MeasureTasks){1, work.fetched, work.ranked, processor_s});
    /* Fisher and Yates's shuffle, of which only the first places are kept. */
    uint64_t last = account->tasks++, place = sim_random_below(&account->random, account->tasks);
    if (last < account->room)
        account->sample[last] = account->sample[place];
    if (place < account->room)
        account->sample[place] = (MeasureTask){kind, work.fetched, work.ranked, processor_s};
}

size_t measure_account_close(MeasureAccount *account, const MeasureWire *wire)
{
    account->steps = wire->steps;
    account->steps.processor_s = measure_process_s() - account->since_s;
    return sizeof *account + MIN(account->tasks, account->room) * sizeof *account->sample;
}

void measure_account_reset(MeasureAccount *account, MeasureWire *wire)
{
    *account = (MeasureAccount){
        .room = account->room, .since_s = measure_process_s(), .random = account->random};
    wire->steps = (MeasureSteps){0};
}

static void add_rank(const MeasureAccount *account, MeasureSteps *sum, MeasureResult *result)
{
    sum->processor_s += account->steps.processor_s;
    sum->sent += account->steps.sent;
    sum->received += account->steps.received;
    sum->sent_bytes += account->steps.sent_bytes;
    sum->sleeps += account->steps.sleeps;
    sum->supersteps += account->steps.supersteps;
    result->ledger.messages += (double)account->messages;
    for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
        measure_tasks_add(&result->kinds[kind], account->kinds[kind]);
        sum->engine_s += account->kinds[kind].processor_s;
        result->ledger.fetched += (double)account->kinds[kind].fetched;
        result->ledger.ranked += (double)account->kinds[kind].ranked;
    }
}

/* Every rank gives the same share of its tasks. */
static void sample_tasks(const MeasureAccount *const *accounts, int ranks, GArray *sample)
{
    double share = 1, all = 0;
    for (int rank = 0; rank < ranks; rank++) {
        all += (double)accounts[rank]->tasks;
        if (accounts[rank]->tasks > 0)
            share = fmin(share, fmin(accounts[rank]->room / (double)accounts[rank]->tasks,
                                     MEASURE_MOST_TASKS / all));
    }
    for (int rank = 0; rank < ranks; rank++)
        g_array_append_vals(sample, accounts[rank]->sample,
                            (unsigned)(share * (double)accounts[rank]->tasks));
}

void measure_account_sum(const MeasureAccount *const *accounts, const ModelScenario *scenario,
                         MeasureResult *result)
{
    int ranks = (int)measure_rank_count(scenario);
    double busiest_s = 0, all_s = 0;
    result->ledger.fetched = result->ledger.ranked = result->ledger.messages = 0;
    for (int rank = 0; rank < ranks; rank++) {
        MeasureRole role = measure_role_of(scenario, rank);
        add_rank(accounts[rank], &result->steps[role], result);
        all_s += accounts[rank]->steps.processor_s;
        if (role == MEASURE_SEARCHERS)
            busiest_s = fmax(busiest_s, accounts[rank]->steps.processor_s);
    }
    sample_tasks(accounts, ranks, result->tasks);
    if (result->queries == 0)
        return;
    for (MeasureRole role = 0; role <= MEASURE_SEARCHERS; role++)
        result->processor_s[role] = result->steps[role].processor_s / (double)result->queries;
    result->utilisation.searchers = fmin(busiest_s / result->duration_s, 1);
    if (result->machines == 1)
        result->utilisation.cores = fmin(all_s / result->duration_s / result->machine.cores, 1);
}
