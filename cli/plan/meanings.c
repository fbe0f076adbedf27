/* The keys of a scenario, for a reader who has never seen one. */
#include "cli/plan/report.h"

#include <string.h>

/* Of the keys that most plans have. The rest go by their names. */
static const struct {
    const char *key, *meaning;
} meanings[] = {
    {"cluster.k", "Brokers in a replica"},
    {"cluster.machines", "Machines"},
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
    {"faults.down", "Machines taken away for the test"},
    {"load.rate", "Rate of queries"},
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
    {"plan.survive", "Machines that may be down"},
    {"work.algorithm", "How a searcher finds its results"},
    {"work.generate.documents", "Number of made-up documents"},
    {"work.generate.document_words", "Length of a made-up document"},
    {"work.generate.query_words", "Length of a made-up query"},
    {"work.index", "Index of the documents"},
    {"work.match", "Words that a result must have"},
    {"work.queries", "Query log"},
    {"work.ranking", "Ranking"},
    {"work.scale_to", "Size of the whole collection"},
    {"work.service", "Time of a request at a searcher"},
    {"work.top", "Results in an answer"},
};

const char *cli_plan_meaning(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
        if (strcmp(meanings[i].key, key) == 0)
            return meanings[i].meaning;
    }
    return NULL;
}
