/* The optional modules, over every order in which their events could happen. */
#include "petri/explore/components.h"
#include "tests/models/cluster/explored.h"

#include <stdio.h>

#define OPEN "work.service: exponential(1)\nload.rate: 1\n"
#define RESTART "faults.restart.at=1;faults.restart.takes=1;"

typedef enum {
    STUCK = 1,    /* a deadlock, or a run that never ends */
    NOT_ONCE = 2, /* a query has two clients, and so could end twice */
    OVER_K = 4,
    LEFT_OVER = 8,  /* at the end, a place has more or fewer tokens than at the start */
    OVER_ROOM = 16, /* a searcher has more requests than its thread and its queue hold */
} Flaw;

static const PetriBag *bags_of(const PetriGraph *graph, const PetriMarking *marking,
                               const char *name)
{
    int place = petri_net_find_place(graph->rule->net, name);
    return place < 0 ? NULL : &marking->bags[2 * (size_t)place];
}

/* Counts the place's tokens, ready or not, by the lowest bits of their first word. */
static void tally(const PetriBag *bags, int64_t counts[static 4])
{
    for (const PetriBag *bag = bags; bags && bag <= bags + 1; bag++) {
        for (unsigned i = 0; i < bag->length; i++)
            counts[petri_bag_row(bag, i)[1].whole % 4] += petri_bag_row(bag, i)->whole;
    }
}

static bool is_over_room(const Cluster *cluster, const PetriMarking *marking)
{
    if (!model_scenario_input(cluster->scenario, "cluster.searcher_queue"))
        return false;
    /* A message is its replica, its sender and its receiver, and then the rest. */
    int64_t requests[4] = {0};
    const PetriBag *inbox = bags_of(cluster->graph, marking, "inbox");
    for (unsigned i = 0; i < inbox->length; i++) {
        const PetriWord *row = petri_bag_row(inbox, i);
        requests[row[1].whole] += row[3].whole == 0 ? row->whole : 0;
    }
    tally(bags_of(cluster->graph, marking, "working"), requests);
    return MAX(requests[0], requests[1]) > 1 + (int64_t)cluster->scenario->cluster.searcher_queue;
}

/* A query has one client token from its arrival until `settle` observes its ending. */
static unsigned flaws_of_marking(const Cluster *cluster, const PetriMarking *marking)
{
    int64_t clients[4] = {0}, in_flight[4] = {0};
    static const char *const places[] = {"asked", "clients.awaited", "clients.settled"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        tally(bags_of(cluster->graph, marking, places[i]), clients);
    tally(bags_of(cluster->graph, marking, "held"), in_flight);
    int64_t k = (int64_t)cluster->scenario->cluster.k;
    unsigned flaws = 0;
    for (int i = 0; i < 4; i++)
        flaws |= (clients[i] > 1 ? NOT_ONCE : 0) | (k > 0 && in_flight[i] > k ? OVER_K : 0);
    return flaws | (is_over_room(cluster, marking) ? OVER_ROOM : 0);
}

/* The places that a run uses up. */
static bool is_spent(const PetriPlace *place)
{
    return g_str_equal(place->name, "coming") || g_str_equal(place->name, "faults.doomed");
}

static unsigned flaws_of_ending(const PetriGraph *graph, uint32_t state)
{
    unsigned flaws = 0;
    for (unsigned place = 0; place < graph->rule->net->places->len; place++) {
        int64_t first = petri_marking_count(petri_graph_marking(graph, 0), place).all;
        int64_t last = petri_marking_count(petri_graph_marking(graph, state), place).all;
        flaws |= first != last && !is_spent(graph->rule->net->places->pdata[place]) ? LEFT_OVER : 0;
    }
    return flaws;
}

static unsigned prove(const Cluster *cluster)
{
    const PetriGraph *graph = cluster->graph;
    g_autoptr(PetriComponents) components = petri_components_new(graph);
    if (components->count < graph->states || graph->dead_count > 0)
        return STUCK;
    unsigned flaws = 0;
    for (uint32_t state = 0; state < graph->states; state++) {
        size_t moves;
        petri_graph_edges(graph, state, &moves);
        flaws |= flaws_of_marking(cluster, petri_graph_marking(graph, state));
        flaws |= moves == 0 ? flaws_of_ending(graph, state) : 0;
    }
    return flaws;
}

static const char *const timeouts = "policy.timeout=1;cluster.k=1;run.queries=2";
static const char *const hedging = "policy.hedge_after=1;cluster.n=2;run.queries=1";
static const char *const full_searcher = "cluster.searcher_queue=0;run.queries=2";
static const char *const failure = RESTART "cluster.k=1;run.queries=2";

TEST(timeouts_hedges_and_failures_end_each_query_once_and_leave_nothing_behind)
{
    const char *const cases[] = {
        timeouts,
        hedging,
        failure,
        "policy.timeout=1;policy.retries=1;cluster.k=1;run.queries=1",
        "policy.timeout=1;cluster.mode=sync;cluster.protocol=ranker;cluster.k=1;run.queries=2",
        "cluster.k=1;cluster.queue=0;policy.retries=1;policy.backoff=1;run.queries=2",
        "policy.routing=better-of-two;cluster.n=2;cluster.k=1;cluster.queue=0;run.queries=2",
        "policy.partial_after=1;cluster.p=2;run.queries=1",
        "policy.partial_after=1;policy.cancel=waiting;run.queries=2",
        full_searcher,
        "cluster.searcher_queue=0;policy.per=partition;policy.routing=random;cluster.n=2;"
        "run.queries=2",
        "cluster.mode=sync;policy.routing=rotation;cluster.n=2;cluster.k=1;run.queries=2",
        RESTART "cluster.n=2;cluster.k=1;run.queries=1",
        RESTART "policy.hedge_after=1;cluster.n=2;run.queries=1",
        RESTART "policy.per=partition;policy.routing=least-outstanding;cluster.n=2;"
                "run.queries=1",
        RESTART "policy.routing=random;cluster.n=2;cluster.k=1;run.queries=1",
        RESTART "cluster.mode=sync;cluster.protocol=ranker;cluster.p=2;run.queries=1",
        RESTART "cluster.broker_placement=front;machine.network.latency=1;run.queries=1",
        "cluster.mode=sync;cluster.p=2;cluster.machines=1;machine.cores=2;costs.merge=1;"
        "machine.network.latency=1;policy.timeout=1;run.queries=1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Cluster) cluster =
            cluster_explore(OPEN, "run.seed=1", cases[i], PETRI_VIEW_UNTIMED, NULL);
        unsigned flaws = prove(&cluster);
        if (flaws)
            printf("\n    %s has flaws %u\n", cases[i], flaws);
        CU_ASSERT_EQUAL(flaws, 0);
        cluster_assert_runs_are_paths(&cluster);
    }
}

TEST(each_of_those_properties_fails_on_modules_that_are_broken_on_purpose)
{
    const struct {
        const char *sets;
        Sabotage sabotage;
        unsigned flaws;
    } cases[] = {
        {timeouts, {"take alarm(id), awaited(", "take alarm(id)  read awaited("}, NOT_ONCE},
        {timeouts, {"cancel all alarm(id mod RESTART) if timeout > 0", ""}, LEFT_OVER},
        {hedging,
         {"take heard(query, s, _, Done), awaited(",
          "take heard(query, s, _, Done)  read awaited("},
         STUCK},
        {hedging, {"cancel all hedge(query, s, _) if hedges", ""}, LEFT_OVER},
        {failure, {"give queue(Query(id + RESTART, born)) if", "give missing(id) if"}, STUCK},
        {full_searcher, {"< searcher_room", "<= searcher_room"}, OVER_ROOM},
        {failure, {"give shelved(r)", "give 2 of shelved(r)"}, OVER_K | LEFT_OVER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Cluster) cluster = cluster_explore(OPEN, "run.seed=1", cases[i].sets,
                                                  PETRI_VIEW_UNTIMED, &cases[i].sabotage);
        ASSERT_NEAR(prove(&cluster) & cases[i].flaws, cases[i].flaws, 0);
    }
}
