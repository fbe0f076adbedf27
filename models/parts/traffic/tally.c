#include "models/parts/traffic/tally.h"

#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/parts/traffic/breakdown.h"
#include "models/scenario/rows.h"

/* Each takes up to a megabyte or so. */
enum { MOST_GROUPS = 2000 };

static bool is_tallied(const ModelScenario *scenario)
{
    return model_has_periods(scenario) || scenario->load.classes.count > 0;
}

ModelTally *model_tally_new(const ModelScenario *scenario, uint64_t queries)
{
    if (!is_tallied(scenario))
        return NULL;
    ModelTally *tally = g_new0(ModelTally, 1);
    tally->periods = model_periods(scenario, queries);
    tally->classes = scenario->load.classes.count;
    tally->by_period = g_new0(ModelGroup, tally->periods.count);
    tally->by_class = g_new0(ModelGroup, tally->classes);
    tally->to_come = queries;
    tally->can_fail = model_has_clients(scenario);
    return tally;
}

static void clear_groups(ModelGroup *groups, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (ModelTallySeries which = 0; which < MODEL_TALLY_SERIES; which++)
            sim_series_free(groups[i].series[which]);
    }
}

void model_tally_free(ModelTally *tally)
{
    clear_groups(&tally->whole, 1);
    clear_groups(tally->by_period, tally->periods.count);
    clear_groups(tally->by_class, tally->classes);
    g_free(tally->by_period);
    g_free(tally->by_class);
    g_free(tally);
}

void model_tally_close(ModelTally *tally)
{
    if (tally)
        tally->closed = tally->periods.count == 0;
}

static void observe(ModelGroup *group, ModelTallySeries which, double now, double value)
{
    if (!group->series[which])
        group->series[which] = sim_series_new();
    sim_series_add(group->series[which], now, value);
}

enum { GROUPS_OF_A_QUERY = 3 };

/* Those in which a query counts at that time. Returns how many. A period's comes first. */
static size_t find_groups(void *facts, int64_t id, double time,
                          ModelGroup *groups[static GROUPS_OF_A_QUERY])
{
    ModelTally *tally = model_facts_options(facts)->tally;
    size_t count = 0;
    if (!tally || tally->closed || !(time >= tally->periods.from && time < tally->periods.to))
        return 0;
    if (tally->periods.count > 0) {
        groups[count++] = &tally->by_period[model_period_at(&tally->periods, time)];
        groups[count++] = &tally->whole;
    }
    if (tally->classes > 0)
        groups[count++] = &tally->by_class[model_facts_class(facts, id)];
    return count;
}

static void change_backlog(ModelBacklogs *backlogs, double now, uint64_t present, bool is_answer)
{
    SimRatio *level = &backlogs->at[backlogs->present ? g_bit_storage(backlogs->present) : 0];
    level->amount += is_answer;
    level->weight += now - backlogs->since;
    backlogs->since = now;
    backlogs->present = present;
}

SimRatio model_tally_busiest(const ModelTally *tally)
{
    const SimRatio *top = &tally->backlogs.at[MODEL_BACKLOG_LEVELS - 1];
    while (top > &tally->backlogs.at[1] && top->weight == 0)
        top--;
    return (SimRatio){top[0].amount + top[-1].amount, top[0].weight + top[-1].weight};
}

static const char *note_arrival(void *facts, const PetriWord *arguments,
                                PetriWord *result G_GNUC_UNUSED)
{
    ModelTally *tally = model_facts_options(facts)->tally;
    if (!tally)
        return NULL;
    double now = tally->last_arrival = arguments[1].real;
    change_backlog(&tally->backlogs, now, (uint64_t)MAX(arguments[2].whole, 0) + 1, false);
    tally->to_come -= tally->to_come > 0;
    ModelGroup *groups[GROUPS_OF_A_QUERY];
    size_t count = find_groups(facts, arguments[0].whole, now, groups);
    for (size_t i = 0; i < count; i++)
        groups[i]->arrivals++;
    if (count > 0 && now < tally->periods.from + tally->periods.cycle * (1 - 1e-9))
        observe(groups[0], MODEL_TALLY_BACKLOG, now, (double)arguments[2].whole);
    return NULL;
}

static const char *note_ending(void *facts, const PetriWord *arguments,
                               PetriWord *result G_GNUC_UNUSED)
{
    ModelTally *tally = model_facts_options(facts)->tally;
    if (!tally)
        return NULL;
    int64_t id = arguments[0].whole, ending = arguments[3].whole;
    double born = arguments[1].real, now = arguments[2].real;
    bool is_answer = ending == MODEL_ANSWERED || ending == MODEL_PARTIAL;
    change_backlog(&tally->backlogs, now, MAX(tally->backlogs.present, 1) - 1, is_answer);
    ModelGroup *groups[GROUPS_OF_A_QUERY];
    for (size_t i = find_groups(facts, id, born, groups); i-- > 0;) {
        if (is_answer)
            observe(groups[i], MODEL_TALLY_LATENCY, now, now - born);
        for (ModelTallySeries which = MODEL_TALLY_PARTIAL;
             tally->can_fail && which <= MODEL_TALLY_TIMED_OUT; which++)
            observe(groups[i], which, now, ending == which);
    }
    for (size_t i = is_answer ? find_groups(facts, id, now, groups) : 0; i-- > 0;)
        groups[i]->answers += tally->to_come > 0;
    return NULL;
}

static const PetriExtern externs[] = {
    {"note_arrival", "int, real, int -> unit", true, note_arrival},
    {"note_ending", "int, real, real, int -> unit", true, note_ending},
    {0},
};

static const char *const day_lengths[] = {
    [MODEL_SHORT_DAY] = "short", [MODEL_FULL_DAY] = "full", NULL};

static bool has_day(const ModelScenario *scenario)
{
    return scenario->load.daily.day > 0;
}

static const ModelKey keys[] = {
    {CHOICE(run.day, day_lengths), .fallback = "short", .is_assumed = has_day},
    {.name = NULL},
};

static bool check(ModelScenario *scenario, GError **error)
{
    size_t groups = model_periods(scenario, 1).count + scenario->load.classes.count;
    return groups * scenario->run.replications <= MOST_GROUPS ||
           model_scenario_refuse(scenario, "run.replications", error,
                                 "with %zu hours and classes to keep apart, the limit is %zu",
                                 groups, MOST_GROUPS / groups);
}

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    model_set_bool(settings, "tallied", is_tallied(scenario));
}

const ModelPart model_tally_part = {keys, check, set_parameters, externs,
                                    .account = model_result_break_down};
