#include "measure/mose/admission.h"

struct MeasureAdmission {
    uint64_t n, k, room;
    bool is_sync;
    GQueue waiting;
    uint64_t held, *held_by;
    /* Replicas, the next first. In async, one for each broker that has been freed; the brokers that
     * were never used come before them. In sync, those between supersteps. */
    GQueue turns;
    uint64_t used;
};

MeasureAdmission *measure_admission_new(const ModelScenario *scenario)
{
    MeasureAdmission admission = {
        .n = scenario->cluster.n,
        .k = scenario->cluster.k,
        .room =
            model_scenario_input(scenario, "cluster.queue") ? scenario->cluster.queue : G_MAXINT64,
        .is_sync = scenario->cluster.mode == MODEL_SYNC,
        .held_by = g_new0(uint64_t, scenario->cluster.n),
    };
    for (uint32_t replica = 0; admission.is_sync && replica < admission.n; replica++)
        measure_admission_between(&admission, replica);
    return g_memdup2(&admission, sizeof admission);
}

void measure_admission_free(MeasureAdmission *admission)
{
    measure_admission_drop(admission);
    g_queue_clear(&admission->turns);
    g_free(admission->held_by);
    g_free(admission);
}

bool measure_admission_offer(MeasureAdmission *admission, MeasureQuery query)
{
    uint64_t free_brokers = admission->k == MODEL_UNLIMITED
                                ? admission->n
                                : admission->n * admission->k - admission->held;
    if (admission->waiting.length >= admission->room + free_brokers)
        return false;
    g_queue_push_tail(&admission->waiting, g_memdup2(&query, sizeof query));
    return true;
}

static bool take_broker(MeasureAdmission *admission, uint32_t *replica)
{
    if (admission->k == MODEL_UNLIMITED || admission->used < admission->n * admission->k)
        *replica = (uint32_t)(admission->used++ % admission->n);
    else if (admission->turns.length > 0)
        *replica = GPOINTER_TO_UINT(g_queue_pop_head(&admission->turns));
    else
        return false;
    return true;
}

/* A replica that admits a query goes to the back, so that those between supersteps take turns. */
static bool take_slot(MeasureAdmission *admission, uint32_t *replica)
{
    for (GList *turn = admission->turns.head; turn; turn = turn->next) {
        *replica = GPOINTER_TO_UINT(turn->data);
        if (admission->k == MODEL_UNLIMITED || admission->held_by[*replica] < admission->k) {
            g_queue_unlink(&admission->turns, turn);
            g_queue_push_tail_link(&admission->turns, turn);
            return true;
        }
    }
    return false;
}

bool measure_admission_next(MeasureAdmission *admission, MeasureQuery *query, uint32_t *replica)
{
    if (admission->waiting.length == 0 ||
        !(admission->is_sync ? take_slot : take_broker)(admission, replica))
        return false;
    g_autofree MeasureQuery *first = g_queue_pop_head(&admission->waiting);
    *query = *first;
    admission->held++;
    admission->held_by[*replica]++;
    return true;
}

bool measure_admission_begin(MeasureAdmission *admission, uint32_t *replica)
{
    for (GList *turn = admission->turns.head; admission->is_sync && turn; turn = turn->next) {
        *replica = GPOINTER_TO_UINT(turn->data);
        if (admission->held_by[*replica] > 0) {
            g_queue_delete_link(&admission->turns, turn);
            return true;
        }
    }
    return false;
}

void measure_admission_answered(MeasureAdmission *admission, uint32_t replica)
{
    admission->held--;
    admission->held_by[replica]--;
    if (!admission->is_sync && admission->k != MODEL_UNLIMITED)
        g_queue_push_tail(&admission->turns, GUINT_TO_POINTER(replica));
}

void measure_admission_between(MeasureAdmission *admission, uint32_t replica)
{
    g_queue_push_tail(&admission->turns, GUINT_TO_POINTER(replica));
}

void measure_admission_drop(MeasureAdmission *admission)
{
    g_queue_clear_full(&admission->waiting, g_free);
}

uint64_t measure_admission_held(const MeasureAdmission *admission)
{
    return admission->held;
}

bool measure_admission_is_idle(const MeasureAdmission *admission)
{
    return admission->waiting.length == 0 && admission->held == 0 &&
           (!admission->is_sync || admission->turns.length == admission->n);
}
