#include "models/cluster/verdict.h"

#include <math.h>

/* Queries that one replica may hold in a cluster that is only filling up. */
enum { FILLING_PER_REPLICA = 10 };

enum { FEW_BURSTS = 10 };

/* A backlog's later half over its earlier half is 3 if it grows in proportion to time, and 1.8 if
 * it grows as a random walk does. */
static const double proportional_growth = 2.4, doubtful_growth = 1.5;

/* A rise, in square roots of the arrivals, that chance does not explain. */
static const double beyond_chance = 10;

/* Mean backlogs in the two halves of a run. */
typedef struct {
    double early, late;
} Halves;

static double mean_of(const SimBatch *batches, size_t count)
{
    double sum = 0, weight = 0;
    for (size_t i = 0; i < count; i++) {
        sum += batches[i].sum;
        weight += batches[i].weight;
    }
    return weight > 0 ? sum / weight : 0;
}

static Halves halves_of(const SimSeries *backlog)
{
    SimBatches all = sim_series_batches(backlog);
    size_t half = all.full / 2;
    return (Halves){mean_of(all.batches, half), mean_of(all.batches + half, all.full - half)};
}

/* Overloaded supersteps each last longer than the one before and answer their queries all at once.
 * The backlog then grows in ever larger teeth, which hide its trend and can pass for a level. */
static SimVerdict allow_for_teeth(SimVerdict verdict, Halves sum, bool all_rise)
{
    if (all_rise && sum.late > proportional_growth * sum.early)
        return SIM_VERDICT_OVERLOADED;
    if (verdict == SIM_VERDICT_STABLE && sum.late > doubtful_growth * sum.early)
        return SIM_VERDICT_UNDECIDED;
    return verdict;
}

/* Within a few bursts, one of them passes for overload, and the calm between two for stability.
 * Only a backlog that several could not have brought is proof. */
static SimVerdict allow_for_bursts(SimVerdict verdict, const ModelScenario *scenario,
                                   double arrivals, double late_backlog)
{
    const ModelBursts *bursts = &scenario->load.bursts;
    double in_a_cycle = scenario->load.rate * bursts->every;
    double in_a_burst = fmin(scenario->load.rate * bursts->factor * bursts->lasts, in_a_cycle);
    bool is_proved = verdict == SIM_VERDICT_OVERLOADED && late_backlog > FEW_BURSTS * in_a_burst;
    return is_proved || arrivals >= FEW_BURSTS * in_a_cycle ? verdict : SIM_VERDICT_UNDECIDED;
}

SimVerdict model_verdict(const ModelScenario *scenario, SimSeries *const *backlogs, size_t count)
{
    Halves sum = {0};
    double begun = 0, all_arrivals = 0;
    bool all_rise = true;
    for (size_t i = 0; i < count; i++) {
        if (!backlogs[i])
            continue;
        Halves halves = halves_of(backlogs[i]);
        double arrivals = (double)sim_series_count(backlogs[i]);
        all_rise &= halves.late - halves.early > beyond_chance * sqrt(arrivals);
        sum = (Halves){sum.early + halves.early, sum.late + halves.late};
        all_arrivals += arrivals;
        begun++;
    }
    SimVerdict verdict = sim_verdict(backlogs, count);
    if (scenario->cluster.mode == MODEL_SYNC)
        verdict = allow_for_teeth(verdict, sum, all_rise);
    if (scenario->load.bursts.factor > 1 && begun > 0)
        verdict = allow_for_bursts(verdict, scenario, all_arrivals / begun, sum.late / begun);

    guint64 k = scenario->cluster.k == MODEL_UNLIMITED ? G_MAXUINT64 : scenario->cluster.k;
    double room = (double)(scenario->cluster.n * MIN(k, FILLING_PER_REPLICA));
    bool filling = verdict == SIM_VERDICT_OVERLOADED && sum.late <= room * begun;
    return filling ? SIM_VERDICT_UNDECIDED : verdict;
}
