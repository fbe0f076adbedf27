#include "models/parts/traffic/periods.h"

#include "base/quantity.h"
#include "models/limits.h"

#include <math.h>

enum {
    REPLICATIONS = 6, /* which are independent, and enough for an interval */
    MOST_REPLAYS = 54,
    GROWTH = 3,
    QUERIES_PER_HOUR = 2000, /* of the first try, on average, and so are */
    BURSTS_PER_HOUR = 20,
    MOST_STRETCHES = 24,
    QUERIES_PER_STRETCH = 500, /* at least, on average */
};

/* A replication has so many standard deviations more arrivals than its days should need. */
static const double spare = 3;

bool model_has_periods(const ModelScenario *scenario)
{
    return scenario->load.daily.curve.count > 0 || scenario->load.replay.file;
}

/* Where the arrivals so far fall furthest short of the mean rate's. No stretch that ends there has
 * a rate above the mean, so a cluster that can serve the mean has no backlog left. */
static uint32_t hour_without_backlog(ModelNumbers curve)
{
    uint32_t best = 0;
    double excess = 0, least = 0;
    for (uint32_t hour = 1; hour < curve.count; hour++) {
        excess += curve.each[hour - 1] - 1;
        if (excess < least - 1e-9) {
            least = excess;
            best = hour;
        }
    }
    return best;
}

static uint32_t warm_up_hour(ModelNumbers curve)
{
    return (uint32_t)((hour_without_backlog(curve) + curve.count - 1) % curve.count);
}

/* The warm-up's arrivals, as a share of a day's. */
static double warm_up_share(ModelNumbers curve)
{
    return curve.each[warm_up_hour(curve)] / (double)curve.count;
}

static double queries_per_day(const ModelScenario *scenario)
{
    return scenario->load.rate * scenario->load.daily.day;
}

/* For two states, 1 + 2 x the rate's variance x its correlation time / its mean. */
double model_dispersion(const ModelScenario *scenario)
{
    const ModelBursts *bursts = &scenario->load.bursts;
    if (bursts->factor == 0)
        return 1;
    double share = bursts->lasts / bursts->every;
    double step = (bursts->factor - 1) / (1 + share * (bursts->factor - 1));
    return 1 + 2 * scenario->load.rate * step * step * share * pow(1 - share, 2) * bursts->lasts;
}

/* Enough for a warm-up and so many whole days, or for one day shortened to that share. */
static double queries_for(const ModelScenario *scenario, double days)
{
    double warm_up = warm_up_share(scenario->load.daily.curve) * fmin(days, 1);
    double needed = queries_per_day(scenario) * (days + warm_up);
    double margin = spare * sqrt(model_dispersion(scenario));
    return ceil(fmin(pow((margin + sqrt(margin * margin + 4 * needed)) / 2, 2), 2 * needed)) + 1;
}

static ModelPeriods hours_of(const ModelScenario *scenario, double queries)
{
    ModelNumbers curve = scenario->load.daily.curve;
    double usable = fmax(queries - spare * sqrt(queries * model_dispersion(scenario)), queries / 2);
    double days = usable / queries_per_day(scenario), warm_up = warm_up_share(curve);
    double scale = fmin(days / (1 + warm_up), 1), cycle = scale * scenario->load.daily.day;
    double length = cycle / (double)curve.count;
    return (ModelPeriods){(uint32_t)curve.count,
                          warm_up_hour(curve),
                          length,
                          cycle,
                          .from = length,
                          .to = length + cycle * fmax(floor(days - warm_up), 1),
                          scale};
}

static ModelPeriods stretches_of(const ModelReplay *replay, double speed)
{
    static const double round_s[] = {1,   2,    5,    10,   30,    60,    120,  300,
                                     600, 1800, 3600, 7200, 21600, 43200, 86400};
    double cycle = model_replay_cycle(replay);
    double most = CLAMP(replay->times.count / QUERIES_PER_STRETCH, 1, MOST_STRETCHES);
    double length = 0;
    for (size_t i = 0; length == 0 || round(cycle / length) > most; i++)
        length = i < G_N_ELEMENTS(round_s) ? round_s[i] : 2 * length;
    return (ModelPeriods){(uint32_t)fmax(round(cycle / length), 1), .length = length / speed,
                          cycle / speed, .to = INFINITY, .scale = 1};
}

ModelPeriods model_periods(const ModelScenario *scenario, uint64_t queries)
{
    if (scenario->load.replay.file)
        return stretches_of(&scenario->load.replay, model_replay_speed(scenario));
    if (scenario->load.daily.curve.count > 0)
        return hours_of(scenario, (double)MAX(queries, 1));
    return (ModelPeriods){.to = INFINITY, .scale = 1};
}

/* A replayed time on a boundary is a sum of gaps, which may have been rounded down. */
uint32_t model_period_at(const ModelPeriods *periods, double time)
{
    double place = fmod(time + 1e-9 * periods->length, periods->cycle) / periods->length;
    return (periods->first + MIN((uint32_t)place, periods->count - 1)) % periods->count;
}

static uint32_t place_in_cycle(const ModelPeriods *periods, uint32_t period)
{
    return (period + periods->count - periods->first) % periods->count;
}

double model_period_length(const ModelPeriods *periods, uint32_t period)
{
    uint32_t place = place_in_cycle(periods, period);
    return place + 1 < periods->count ? periods->length : periods->cycle - place * periods->length;
}

static double covered_from_zero(const ModelPeriods *periods, uint32_t period, double until)
{
    double cycles = floor(until / periods->cycle), length = model_period_length(periods, period);
    double into =
        until - cycles * periods->cycle - place_in_cycle(periods, period) * periods->length;
    return cycles * length + CLAMP(into, 0, length);
}

double model_period_covered(const ModelPeriods *periods, uint32_t period, double until)
{
    return covered_from_zero(periods, period, CLAMP(until, periods->from, periods->to)) -
           covered_from_zero(periods, period, periods->from);
}

static ModelRunSize size_of(double each, uint32_t replications)
{
    return (ModelRunSize){(uint64_t)fmin(each * replications, MODEL_MAX_QUERIES), replications};
}

ModelRunSize model_first_run(const ModelScenario *scenario)
{
    uint32_t given = (uint32_t)scenario->run.replications, count = given ? given : REPLICATIONS;
    bool is_whole = scenario->load.replay.file || scenario->run.day == MODEL_FULL_DAY;
    double whole = scenario->load.replay.file ? (double)scenario->load.replay.times.count
                                              : queries_for(scenario, 1);
    if (scenario->run.queries) {
        double fit = floor((double)scenario->run.queries / (is_whole ? whole : 1));
        return (ModelRunSize){scenario->run.queries,
                              given ? given : (uint32_t)CLAMP(fit, 1, REPLICATIONS)};
    }
    if (is_whole)
        return size_of(whole, count);
    double hour =
        fmax(QUERIES_PER_HOUR / scenario->load.rate, BURSTS_PER_HOUR * scenario->load.bursts.every);
    double share = hour * (double)scenario->load.daily.curve.count / scenario->load.daily.day;
    return size_of(queries_for(scenario, fmin(share, 1)), count);
}

ModelRunSize model_longer_run(const ModelScenario *scenario, ModelRunSize size)
{
    uint64_t each = size.queries / size.replications;
    if (scenario->load.replay.file) {
        bool may_grow = !scenario->run.replications && size.replications < MOST_REPLAYS;
        return size_of(may_grow ? (double)each : 0, GROWTH * size.replications);
    }
    ModelPeriods periods = model_periods(scenario, each);
    double days = periods.scale < 1 ? fmin(GROWTH * periods.scale, 1)
                                    : GROWTH * round((periods.to - periods.from) / periods.cycle);
    return size_of(queries_for(scenario, days), size.replications);
}

bool model_check_days(const ModelScenario *scenario, GError **error)
{
    if (scenario->run.day != MODEL_FULL_DAY)
        return true;
    ModelRunSize size = model_first_run(scenario);
    double needed = queries_for(scenario, 1) * size.replications;
    return (double)size.queries >= needed ||
           model_scenario_refuse(scenario, "run.day", error, "full days take %s queries, %s",
                                 base_format_number(needed).text,
                                 scenario->run.queries ? "which is more than run.queries"
                                                       : "which is past the limit");
}
