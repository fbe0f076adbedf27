/* The very nets that are simulated, over every order in which their events could happen. */
#include "petri/explore/components.h"
#include "tests/models/cluster/explored.h"

#include <stdio.h>
#include <string.h>

enum { MOST_REPLICAS = 2 };

/* Every delay is above zero, and so can last any time in an untimed graph. */
#define OPEN "work.service: exponential(1)\ncosts.l: 0.25\nload.rate: 1\n"
#define CLOSED "work.service: 1\ncosts.l: 0.25\nload.users: 3\n"
#define SIZE(n, k, p, queries)                                                                     \
    "cluster.n=" #n ";cluster.k=" #k ";cluster.p=" #p ";run.queries=" #queries

typedef enum {
    DEADLOCK = 1, /* or a run that never ends, or ends before the last query has come */
    NOT_ONCE = 2,
    OVER_K = 4,
    READ_EARLY = 8,
} Flaw;

/* What has happened on the paths to a state. Each mask has a bit for a query or a message. */
typedef struct {
    uint64_t answered_on_some, unanswered_on_some;
    uint64_t sent_since_barrier[MOST_REPLICAS];
} Past;

typedef struct {
    const PetriGraph *graph;
    const ModelScenario *scenario;
    Past *pasts, now;
    uint32_t state;
    GPtrArray *messages;
    unsigned flaws;
    int64_t most_in_flight;
    uint64_t reads;
} Proof;

/* A message's first word is its replica, and the rest tell it from the others there. */
static uint64_t message_bit(Proof *proof, const PetriPlace *place, const PetriWord *message)
{
    size_t size_bytes = (place->colour->width - 1) * sizeof *message;
    unsigned number = 0;
    while (number < proof->messages->len &&
           memcmp(proof->messages->pdata[number], &message[1].whole, size_bytes) != 0)
        number++;
    if (number == proof->messages->len)
        g_ptr_array_add(proof->messages, g_memdup2(message + 1, size_bytes));
    CU_ASSERT_FATAL(number < 64);
    return petri_bit(number);
}

/* The place's ready tokens, which those that are not follow. */
static const PetriBag *bags_of(const Proof *proof, const PetriMarking *marking, const char *name)
{
    int place = petri_net_find_place(proof->graph->rule->net, name);
    CU_ASSERT_FATAL(place >= 0);
    return &marking->bags[2 * (size_t)place];
}

static void look_at_marking(Proof *proof, bool dead)
{
    const PetriMarking *marking = petri_graph_marking(proof->graph, proof->state);
    const PetriBag *held = bags_of(proof, marking, "held");
    int64_t in_flight[MOST_REPLICAS] = {0};
    for (unsigned i = 0; i < held->length; i++) {
        const PetriWord *row = petri_bag_row(held, i);
        in_flight[row[1].whole] += row->whole;
        proof->most_in_flight = MAX(proof->most_in_flight, in_flight[row[1].whole]);
    }
    const PetriBag *sent =
        proof->scenario->cluster.mode == MODEL_SYNC ? bags_of(proof, marking, "sent") : NULL;
    for (const PetriBag *bag = sent; sent && bag <= sent + 1; bag++) {
        for (unsigned i = 0; i < bag->length; i++) {
            const PetriWord *message = petri_bag_row(bag, i) + 1;
            proof->now.sent_since_barrier[message->whole] |=
                message_bit(proof, bag->shape->place, message);
        }
    }
    if (!dead)
        return;
    uint64_t arrived = (uint64_t)petri_bag_row(bags_of(proof, marking, "next"), 0)[1].whole;
    bool spare_answer = bags_of(proof, marking, "answered")->length > 0;
    if (arrived < proof->scenario->run.queries || !petri_graph_is_final(proof->graph, proof->state))
        proof->flaws |= DEADLOCK;
    else if (proof->now.unanswered_on_some || spare_answer)
        proof->flaws |= NOT_ONCE;
}

static void look_at_firing(Proof *proof, const PetriMove *move, Past *past)
{
    const PetriTransition *transition = move->transition;
    if (g_str_equal(transition->name, "answer")) {
        uint64_t query = petri_bit((unsigned)move->tokens[0]->whole);
        proof->flaws |= past->answered_on_some & query ? NOT_ONCE : 0;
        past->answered_on_some |= query;
        past->unanswered_on_some &= ~query;
    }
    if (g_str_equal(transition->name, "supersteps.synchronise"))
        past->sent_since_barrier[move->tokens[0]->whole] = 0;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriPlace *place = transition->arcs[i].pattern.place;
        if (proof->scenario->cluster.mode != MODEL_SYNC || !g_str_equal(place->name, "inbox"))
            continue;
        const PetriWord *message = move->tokens[i];
        proof->reads++;
        if (past->sent_since_barrier[message->whole] & message_bit(proof, place, message))
            proof->flaws |= READ_EARLY;
    }
}

static bool pass_past_on(const PetriMove *move, uint32_t target, void *data)
{
    Proof *proof = data;
    Past past = proof->now, *later = &proof->pasts[target];
    if (move->transition)
        look_at_firing(proof, move, &past);
    proof->flaws |= target == proof->state ? DEADLOCK : 0;
    later->answered_on_some |= past.answered_on_some;
    later->unanswered_on_some |= past.unanswered_on_some;
    for (unsigned replica = 0; replica < MOST_REPLICAS; replica++)
        later->sent_since_barrier[replica] |= past.sent_since_barrier[replica];
    return true;
}

/* A graph without cycles has its states in order by component, each after all that lead to it. */
static Proof prove(const Cluster *cluster)
{
    const PetriGraph *graph = cluster->graph;
    g_autoptr(PetriComponents) components = petri_components_new(graph);
    g_autofree Past *pasts = g_new0(Past, graph->states);
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    Proof proof = {graph, cluster->scenario, pasts, .messages = messages,
                   .flaws = components->count < graph->states ? DEADLOCK : 0};
    pasts[0].unanswered_on_some = petri_bit((unsigned)cluster->scenario->run.queries) - 1;
    for (uint32_t i = graph->states; i-- > 0;) {
        size_t moves;
        proof.state = components->members[i];
        proof.now = pasts[proof.state];
        petri_graph_edges(graph, proof.state, &moves);
        look_at_marking(&proof, moves == 0);
        petri_graph_moves(graph, proof.state, pass_past_on, &proof);
    }
    unsigned k = cluster->scenario->cluster.k;
    proof.flaws |= k > 0 && proof.most_in_flight > k ? OVER_K : 0;
    return proof;
}

TEST(small_clusters_are_correct_whatever_their_timing)
{
    static const struct {
        const char *text, *size;
        int64_t most_in_flight;
    } cases[] = {
        {OPEN, SIZE(1, 1, 1, 3), 1},
        {OPEN, SIZE(1, 2, 1, 3), 2},
        {OPEN, SIZE(2, 1, 1, 3), 1},
        {"work.service: 1\nload.rate: 1", SIZE(2, 1, 2, 2), 1}, /* messages take no time */
        {OPEN, SIZE(1, 1, 3, 2), 1},
        {OPEN, SIZE(1, 2, 2, 2), 2},
        {OPEN, SIZE(2, 1, 2, 2), 1},
        {OPEN, SIZE(1, unlimited, 1, 3), 3},
        {OPEN "work.rounds: 2", SIZE(1, 1, 2, 2), 1},
        {CLOSED, SIZE(1, 2, 1, 4), 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (const char *const *variant = test_variants; *variant; variant++) {
            if (strstr(cases[i].text, "rounds") && !strstr(*variant, "ranker"))
                continue;
            g_auto(Cluster) cluster =
                cluster_explore(cases[i].text, *variant, cases[i].size, PETRI_VIEW_UNTIMED, NULL);
            Proof proof = prove(&cluster);
            if (proof.flaws)
                printf("\n    %s;%s has flaws %u\n", *variant, cases[i].size, proof.flaws);
            CU_ASSERT_EQUAL(proof.flaws, 0);
            CU_ASSERT_EQUAL(proof.most_in_flight, cases[i].most_in_flight);
            CU_ASSERT(cluster.graph->ended_count > 0 && !cluster.graph->rule->excess);
            CU_ASSERT_EQUAL(proof.reads > 0, cluster.scenario->cluster.mode == MODEL_SYNC);
        }
    }
}

TEST(each_property_fails_on_a_net_that_is_broken_on_purpose)
{
    static const struct {
        Sabotage sabotage;
        Flaw flaw;
    } cases[] = {
        {{"give free(r) if k > 0", ""}, DEADLOCK},
        {{"if lacking > 1 {", "if lacking > 0 {"}, DEADLOCK},
        {{"give asked(Query(id, now)),", "give asked(Query(id, now)) if id > 0  give"}, NOT_ONCE},
        {{"give asked(", "give 2 of asked("}, NOT_ONCE},
        {{"give gathered(", "give 2 of gathered("}, NOT_ONCE},
        {{"in 1 .. max(k, 1)", "in 0 .. k"}, OVER_K},
        {{"give posted(", "give inbox("}, READ_EARLY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (const char *const *variant = test_variants; *variant; variant++) {
            if (cases[i].flaw == READ_EARLY && !strstr(*variant, "=sync"))
                continue;
            g_auto(Cluster) cluster = cluster_explore(OPEN, *variant, SIZE(1, 1, 1, 2),
                                                      PETRI_VIEW_UNTIMED, &cases[i].sabotage);
            CU_ASSERT_EQUAL(prove(&cluster).flaws, cases[i].flaw);
        }
    }
}

static void assert_runs_are_paths(const char *text, const char *size, PetriView view)
{
    for (const char *const *variant = test_variants; *variant; variant++) {
        g_auto(Cluster) cluster = cluster_explore(text, *variant, size, view, NULL);
        CU_ASSERT(view == PETRI_VIEW_UNTIMED || prove(&cluster).flaws == 0);
        cluster_assert_runs_are_paths(&cluster);
    }
}

TEST(simulated_runs_are_paths_of_the_untimed_graph)
{
    assert_runs_are_paths(OPEN, SIZE(1, 2, 1, 3), PETRI_VIEW_UNTIMED);
    assert_runs_are_paths(OPEN, SIZE(1, 1, 2, 2), PETRI_VIEW_UNTIMED);
}

TEST(with_constant_delays_they_are_paths_of_a_timed_graph_that_is_correct)
{
    assert_runs_are_paths(CLOSED, SIZE(2, 2, 2, 4), PETRI_VIEW_TIMED);
}
