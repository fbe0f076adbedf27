#include "plan/sweep/run.h"

#include "plan/sweep/crew.h"

#include <string.h>

typedef struct {
    unsigned threads;
    unsigned seats; /* points that it runs at once, among which it divides its threads */
} Rank;

typedef struct {
    PlanSweep *sweep;
    PlanSweepMeans means;
    PlanCrew *crew;
    Rank *ranks;
    GQueue free_seats; /* the number of the rank, for each */
    size_t next, done, goal;
} Leader;

static unsigned count_threads(const PlanRanks *ranks, unsigned asked)
{
    return asked ? asked : (unsigned)ranks->place.cores;
}

static PlanDigest digest_sweep(const PlanSweep *sweep)
{
    const PlanDigest parts[] = {sweep->build,
                                plan_digest_of(sweep->ids, sweep->points * sizeof *sweep->ids)};
    return plan_digest_of(parts, sizeof parts);
}

/* The number that a message starts with. `rest` is what follows its space. */
static size_t first_number(const PlanMessage *message, const char **rest)
{
    char *end;
    size_t number = g_ascii_strtoull(message->text, &end, 10);
    *rest = end + (*end == ' ');
    return number;
}

static bool blame(const PlanMessage *message, const char *reason, GError **error)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "rank %d: %s", message->from, reason);
    return false;
}

static bool goes_on(const Leader *leader)
{
    PlanWatch watch = leader->means.watch;
    return !watch.report || watch.report(leader->done, leader->goal, watch.data);
}

/* False, with no error, if it is stopped. */
static bool call_the_roll(Leader *leader, GError **error)
{
    PlanRanks *ranks = leader->means.ranks;
    PlanDigest own = digest_sweep(leader->sweep);
    for (int missing = ranks->place.size - 1; missing > 0;) {
        g_auto(PlanMessage) message = {0};
        if (!plan_ranks_receive(ranks, &message)) {
            if (!goes_on(leader))
                return false;
            g_usleep(plan_ranks_nap_us(ranks));
            continue;
        }
        if (message.tag != PLAN_READY)
            return blame(&message, message.text, error);
        const char *digest;
        leader->ranks[message.from].threads = (unsigned)first_number(&message, &digest);
        if (!g_str_equal(digest, own.text))
            return blame(&message,
                         "its model, options, files or wpse differ from those of rank 0; give "
                         "every machine the same",
                         error);
        missing--;
    }
    return true;
}

/* Goes round the ranks, so that few points are spread over all of them. */
static void set_seats(Leader *leader)
{
    for (bool has_room = true; has_room;) {
        has_room = false;
        for (int number = 0; number < leader->means.ranks->place.size; number++) {
            Rank *rank = &leader->ranks[number];
            if (rank->seats == rank->threads || leader->free_seats.length == leader->goal)
                continue;
            rank->seats++;
            g_queue_push_tail(&leader->free_seats, GINT_TO_POINTER(number));
            has_room = true;
        }
    }
}

static void hand_out(Leader *leader)
{
    for (; leader->free_seats.length > 0 && leader->next < leader->sweep->points; leader->next++) {
        if (leader->sweep->rows[leader->next])
            continue;
        int number = GPOINTER_TO_INT(g_queue_pop_head(&leader->free_seats));
        unsigned threads = leader->ranks[number].threads / leader->ranks[number].seats;
        if (number == 0)
            plan_crew_give(leader->crew, leader->next, threads);
        else
            plan_ranks_send(leader->means.ranks, number, PLAN_POINT, "%zu %u", leader->next,
                            threads);
    }
}

/* Takes `row`. The rank has its next point before the disk is waited for. */
static bool keep(Leader *leader, int rank, size_t point, PlanRow *row, GError **error)
{
    leader->sweep->rows[point] = row;
    leader->done++;
    g_queue_push_tail(&leader->free_seats, GINT_TO_POINTER(rank));
    hand_out(leader);
    return !leader->means.journal || plan_journal_save(leader->means.journal, point, error);
}

static bool keep_message(Leader *leader, const PlanMessage *message, GError **error)
{
    if (message->tag != PLAN_ROW)
        return blame(message, message->text, error);
    const char *json;
    size_t point = first_number(message, &json);
    PlanRow *row = plan_row_read(json);
    return row ? keep(leader, message->from, point, row, error)
               : blame(message, "its result cannot be read", error);
}

/* Takes at most one row from the other ranks and one from its own, so that neither waits. */
static bool collect(Leader *leader, GError **error)
{
    PlanRanks *ranks = leader->means.ranks;
    g_auto(PlanMessage) message = {0};
    bool has_come = plan_ranks_receive(ranks, &message);
    if (has_come && !keep_message(leader, &message, error))
        return false;
    g_autoptr(PlanTask) task =
        plan_crew_take(leader->crew, has_come ? 0 : plan_ranks_nap_us(ranks));
    if (task && task->error) {
        g_propagate_error(error, g_steal_pointer(&task->error));
        return false;
    }
    return !task || keep(leader, 0, task->point, g_steal_pointer(&task->row), error);
}

bool plan_sweep_lead(PlanSweep *sweep, PlanSweepMeans means, GError **error)
{
    g_autofree Rank *ranks = g_new0(Rank, means.ranks->place.size);
    ranks[0].threads = count_threads(means.ranks, means.threads);
    g_autoptr(PlanCrew) crew = plan_crew_new(sweep, ranks[0].threads);
    Leader leader = {sweep, means, crew, ranks, .goal = plan_sweep_left(sweep)};
    GError *failure = NULL;
    if (call_the_roll(&leader, &failure)) {
        set_seats(&leader);
        hand_out(&leader);
        while (leader.done < leader.goal && goes_on(&leader) && collect(&leader, &failure))
            continue;
    }
    g_queue_clear(&leader.free_seats);
    plan_ranks_dismiss(means.ranks);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

static void hand_in(PlanRanks *ranks, const PlanTask *task)
{
    if (task->error) {
        plan_ranks_send(ranks, 0, PLAN_TROUBLE, "%s", task->error->message);
        return;
    }
    g_autoptr(GString) json = g_string_new(NULL);
    plan_row_write(task->row, json);
    plan_ranks_send(ranks, 0, PLAN_ROW, "%zu {%s}", task->point, json->str);
}

void plan_sweep_serve(const PlanSweep *sweep, PlanRanks *ranks, unsigned threads)
{
    threads = count_threads(ranks, threads);
    g_autoptr(PlanCrew) crew = plan_crew_new(sweep, threads);
    plan_ranks_send(ranks, 0, PLAN_READY, "%u %s", threads, digest_sweep(sweep).text);
    for (;;) {
        g_auto(PlanMessage) message = {0};
        if (!plan_ranks_receive(ranks, &message)) {
            g_autoptr(PlanTask) task = plan_crew_take(crew, plan_ranks_nap_us(ranks));
            if (task)
                hand_in(ranks, task);
            continue;
        }
        if (message.tag == PLAN_END)
            return;
        const char *rest;
        size_t point = first_number(&message, &rest);
        plan_crew_give(crew, point, (unsigned)g_ascii_strtoull(rest, NULL, 10));
    }
}

void plan_sweep_decline(PlanRanks *ranks, const GError *cause)
{
    plan_ranks_send(ranks, 0, PLAN_TROUBLE, "%s", cause->message);
}
