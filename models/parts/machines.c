/* Machines, their links, and the brokers' own work: machines.tcpn, network.tcpn, brokers.tcpn. */
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

enum { BY_REPLICA, BY_PARTITION, DEALT };
enum { OWN, SHARED, FRONT };

static const char *const searcher_rules[] = {"by-replica", "by-partition", "dealt", NULL};
static const char *const broker_rules[] = {"own", "shared", "front", NULL};

static uint32_t highest_of(ModelMachineList list)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < list.count; i++)
        highest = MAX(highest, list.each[i] + 1);
    return highest;
}

uint32_t model_machine_count(const ModelScenario *scenario)
{
    const ModelPlacement *brokers = &scenario->cluster.broker_placement;
    return MAX((uint32_t)scenario->cluster.machines + (brokers->rule == FRONT),
               highest_of(brokers->list));
}

static bool brokers_are_placed(const ModelScenario *scenario)
{
    return scenario->cluster.broker_placement.rule != OWN ||
           scenario->cluster.broker_placement.list.count > 0;
}

static uint32_t machine_of_searcher(const ModelScenario *scenario, uint64_t replica,
                                    uint64_t partition)
{
    uint64_t n = scenario->cluster.n, p = scenario->cluster.p,
             machines = scenario->cluster.machines;
    const ModelPlacement *placement = &scenario->cluster.placement;
    if (placement->list.count > 0)
        return placement->list.each[replica * p + partition];
    if (placement->rule == DEALT)
        return (uint32_t)((partition * n + replica) % machines);
    uint64_t place =
        placement->rule == BY_REPLICA ? replica * p + partition : partition * n + replica;
    return (uint32_t)(place * machines / (n * p));
}

uint32_t model_machine_of(const ModelScenario *scenario, uint32_t replica, uint32_t node)
{
    const ModelPlacement *brokers = &scenario->cluster.broker_placement;
    if (scenario->cluster.machines == 0)
        return 0;
    if (node < scenario->cluster.p)
        return machine_of_searcher(scenario, replica, node);
    if (brokers->list.count > 0)
        return brokers->list.each[replica];
    return brokers->rule == SHARED ? machine_of_searcher(scenario, replica, 0)
                                   : (uint32_t)scenario->cluster.machines;
}

/* Keys */

static char *assume_machines(const ModelScenario *scenario)
{
    static const char *const implying[] = {"machine.",          "faults.",
                                           "load.indexing.",    "cluster.threads",
                                           "cluster.placement", "cluster.broker_placement"};
    guint64 listed = highest_of(scenario->cluster.placement.list);
    for (size_t i = 0; i < G_N_ELEMENTS(implying); i++) {
        if (model_scenario_has_key_from(scenario, implying[i]))
            return g_strdup_printf(
                "%" G_GUINT64_FORMAT,
                listed ? listed
                       : MIN(scenario->cluster.n * scenario->cluster.p, MODEL_MAX_MACHINES));
    }
    return NULL;
}

static bool has_machines(const ModelScenario *scenario)
{
    return scenario->cluster.machines > 0;
}

static bool has_network(const ModelScenario *scenario)
{
    return model_scenario_has_key_from(scenario, "machine.network.");
}

/* A superstep ends when every searcher is idle, so it must be known how much one can have to do. */
static char *assume_threads(const ModelScenario *scenario)
{
    if (scenario->cluster.mode == MODEL_SYNC)
        return g_strdup_printf("%" G_GUINT64_FORMAT, scenario->machine.cores);
    return g_strdup("unlimited");
}

static const ModelKey keys[] = {
    {WHOLE(cluster.machines, 1, MODEL_MAX_MACHINES), .assume = assume_machines},
    {KEY(cluster.placement, placement), .choices = searcher_rules, .takes_list = true,
     .fallback = "by-replica", .is_assumed = has_machines},
    {KEY(cluster.broker_placement, placement), .choices = broker_rules, .takes_list = true,
     .fallback = "own", .is_assumed = has_machines},
    {WHOLE(machine.cores, 1, MODEL_MAX_CORES), .fallback = "1", .is_assumed = has_machines},
    {NUMBER(machine.speed, 0.001, 1000, true), .fallback = "1", .is_assumed = has_machines},
    {KEY(cluster.threads, bound), .least = 1, .most = MODEL_MAX_CORES, .assume = assume_threads,
     .is_assumed = has_machines},
    {KEY(machine.network.latency, time), .fallback = "0", .is_assumed = has_network},
    {KEY(machine.network.bandwidth, bandwidth)},
    {KEY(machine.network.envelope, size), .fallback = "200 B", .is_assumed = has_network},
    {KEY(costs.query, time)},
    {KEY(costs.request, time)},
    {KEY(costs.merge, time)},
    {KEY(costs.superstep, time)},
    {.name = NULL},
};

static bool check_list(const ModelScenario *scenario, const char *key, ModelMachineList list,
                       guint64 wanted, const char *things, guint64 most, GError **error)
{
    if (list.count > 0 && list.count != wanted)
        return model_scenario_refuse(
            scenario, key, error,
            "lists %zu machines; give one for each of the %" G_GUINT64_FORMAT " %s", list.count,
            wanted, things);
    return highest_of(list) <= most ||
           model_scenario_refuse(scenario, key, error,
                                 "names machine %u, and there can be only %" G_GUINT64_FORMAT,
                                 highest_of(list), most);
}

static bool check(ModelScenario *scenario, GError **error)
{
    guint64 n = scenario->cluster.n, searchers = n * scenario->cluster.p,
            machines = scenario->cluster.machines;
    if (machines == 0)
        return true;
    if (!check_list(scenario, "cluster.placement", scenario->cluster.placement.list, searchers,
                    "searchers, replica by replica", machines, error) ||
        !check_list(scenario, "cluster.broker_placement", scenario->cluster.broker_placement.list,
                    n, "replicas", machines + n, error))
        return false;
    if (scenario->cluster.mode == MODEL_SYNC && scenario->cluster.threads == MODEL_UNLIMITED)
        return model_scenario_refuse(scenario, "cluster.threads", error, "needs a bound in sync");
    if (machines * scenario->machine.cores > MODEL_MAX_ALL_CORES ||
        searchers * scenario->cluster.threads > MODEL_MAX_ALL_CORES)
        return model_scenario_refuse(scenario,
                                     machines * scenario->machine.cores > MODEL_MAX_ALL_CORES
                                         ? "machine.cores"
                                         : "cluster.threads",
                                     error, "comes to more than %d in all", MODEL_MAX_ALL_CORES);
    if (machines > searchers && scenario->cluster.placement.list.count == 0)
        model_scenario_warn(scenario, model_scenario_input(scenario, "cluster.machines")->at,
                            "cluster.machines: there are only %" G_GUINT64_FORMAT
                            " searchers (n x p), so some machines are idle",
                            searchers);
    return true;
}

/* The net */

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    const ModelMachine *machine = &scenario->machine;
    model_set_whole(settings, "machines", model_machine_count(scenario));
    model_set_real(settings, "overhead", scenario->costs.request);
    if (scenario->cluster.mode == MODEL_SYNC)
        model_set_real(settings, "attending", scenario->costs.superstep);
    if (has_machines(scenario)) {
        model_set_whole(settings, "cores", (int64_t)machine->cores);
        model_set_whole(settings, "threads", (int64_t)scenario->cluster.threads);
    }
    if (model_set_bool(settings, "with_network", has_network(scenario))) {
        model_set_real(settings, "wire", machine->network.latency);
        model_set_real(settings, "per_byte",
                       machine->network.bandwidth ? 1 / machine->network.bandwidth : 0);
        model_set_whole(settings, "envelope", llround(machine->network.envelope));
    }
    bool placed = brokers_are_placed(scenario);
    if (model_set_bool(settings, "with_brokers",
                       placed || scenario->costs.query + scenario->costs.merge > 0)) {
        model_set_real(settings, "preparing", scenario->costs.query);
        model_set_real(settings, "merging", scenario->costs.merge);
        model_set_bool(settings, "placed", placed);
    }
}

static const char *machine_of(void *facts, const PetriWord *arguments, PetriWord *result)
{
    const ModelScenario *scenario = model_facts_options(facts)->scenario;
    if ((uint64_t)arguments[0].whole >= scenario->cluster.n ||
        (uint64_t)arguments[1].whole > scenario->cluster.p)
        return "there is no such replica or node";
    return petri_set_whole(result, model_machine_of(scenario, (uint32_t)arguments[0].whole,
                                                    (uint32_t)arguments[1].whole));
}

static const PetriExtern externs[] = {
    {"machine_of", "int, int -> int", false, machine_of},
    {0},
};

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (has_machines(scenario))
        model_result_use(result, MODEL_CORES, runs, "computing", (double)scenario->machine.cores);
    if (scenario->machine.network.bandwidth > 0) {
        model_result_use(result, MODEL_NETWORK, runs, "sending", 1);
        model_result_use(result, MODEL_NETWORK, runs, "receiving", 1);
    }
}

const ModelPart model_machines_part = {keys, check, set_parameters, externs, .account = account};
