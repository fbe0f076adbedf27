/* The keys of a scenario, for a reader who has never seen one. */
#include "cli/plan/report.h"

/* Of the keys that most plans have. The rest go by their names. A * stands for any text. */
static const struct {
    const char *key, *meaning;
} meanings[] = {
    {"cluster.k", "Brokers in a replica"},
    {"cluster.machines", "Machines for the searchers"},
    {"cluster.mode", "How messages travel"},
    {"cluster.n", "Replicas"},
    {"cluster.p", "Partitions in a replica"},
    {"cluster.protocol", "How results are combined"},
    {"cluster.placement", "How searchers are placed"},
    {"cluster.broker_placement", "Where brokers run"},
    {"cluster.threads", "Threads of a searcher"},
    {"costs.F", "Time to fetch a posting"},
    {"costs.R", "Time to rank a posting"},
    {"costs.l", "Time to send a message"},
    {"costs.barrier", "Time of a barrier, in sync"},
    {"costs.merge", "Time to merge a result"},
    {"costs.query", "Fixed time of a query at its broker"},
    {"costs.request", "Fixed time of a request at a searcher"},
    {"costs.superstep", "Fixed time of a superstep at each node, in sync"},
    {"faults.down", "Machines taken away for the test"},
    {"load.daily.curve", "Shape of a day's traffic"},
    {"load.daily.day", "Length of the traffic's cycle"},
    {"load.daily.peak", "Peak of the day over its mean"},
    {"load.rate", "Rate of queries"},
    {"load.think", "Pause between a user's queries"},
    {"load.users", "Number of users"},
    {"machine.cores", "Cores"},
    {"machine.speed", "Relative speed of a core"},
    {"machine.ram", "Memory"},
    {"machine.reserved", "Memory that cannot cache the index"},
    {"machine.disk.size", "Disk space"},
    {"machine.disk.latency", "Time of a disk's access"},
    {"machine.disk.bandwidth", "Speed of the disk"},
    {"machine.disk.parallel", "Number of reads that the disk serves at once"},
    {"machine.network.latency", "Delay of the network"},
    {"machine.network.bandwidth", "Speed of the network"},
    {"machine.network.envelope", "Size of an empty message"},
    {"plan.catalogue", "Price list"},
    {"plan.electricity", "Price of a kWh"},
    {"plan.growth.data", "Growth of the collection"},
    {"plan.growth.traffic", "Growth of the traffic"},
    {"plan.survive", "Machines that may be down"},
    {"plan.target.*", "Limit to keep to"},
    {"plan.vary.*", "Values that were searched"},
    {"plan.years", "Years of use"},
    {"run.queries", "Most queries in a simulation"},
    {"run.seed", "Seed of the random numbers"},
    {"work.K", "Postings in a ranker's first round"},
    {"work.algorithm", "How a searcher finds its results"},
    {"work.generate.documents", "Number of made-up documents"},
    {"work.generate.document_words", "Length of a made-up document"},
    {"work.generate.query_words", "Length of a made-up query"},
    {"work.index", "Index of the documents"},
    {"work.match", "Words that a result must have"},
    {"work.pieces", "How a ranker's rounds grow"},
    {"work.queries", "Query log"},
    {"work.ranking", "Ranking"},
    {"work.scale_to", "Size of the whole collection"},
    {"work.service", "Time of a request at a searcher"},
    {"work.top", "Results in an answer"},
};

const char *cli_plan_meaning(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
        if (g_pattern_match_simple(meanings[i].key, key))
            return meanings[i].meaning;
    }
    return NULL;
}
