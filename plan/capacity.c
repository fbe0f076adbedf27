#include "plan/capacity.h"

#include <math.h>

enum {
    LENGTHENING = 4, /* which halves an interval */
    MOST_DESCENTS = 6,
    MOST_ASCENTS = 12,
    MOST_NARROWINGS = 40,
};

/* With so few queries in the system on average, a lighter load changes nothing. */
static const double idle_queries = 0.002;
/* The utilisation that a step up from a light load aims at, and the largest such step. */
static const double brisk_load = 0.75, largest_step = 1000;

typedef struct {
    const PlanCapacitySearch *search;
    PlanCapacity *found;
    uint64_t queries; /* of the next run */
    PlanPoint last;
    GError **error;
} Search;

static bool add_point(Search *state, double rate, uint64_t queries)
{
    PlanPoint point = {.rate = rate, .queries = queries};
    if (!state->search->run(&point, state->search->data, state->error))
        return false;
    point.judgement = plan_judge(&state->search->target, &point.measures);
    GArray *points = state->found->points;
    unsigned at = 0;
    while (at < points->len && plan_capacity_point(state->found, at)->rate < rate)
        at++;
    if (at < points->len && plan_capacity_point(state->found, at)->rate == rate)
        g_array_remove_index(points, at);
    g_array_insert_val(points, at, point);
    state->last = point;
    return true;
}

/* No rate is tried beyond an end that is known, so a verdict always moves an end. */
static bool try_rate(Search *state, double rate)
{
    if (!add_point(state, rate, state->queries))
        return false;
    if (state->last.judgement == PLAN_MEETS)
        state->found->meets = state->last;
    if (state->last.judgement == PLAN_FAILS)
        state->found->fails = state->last;
    return true;
}

static bool lengthen(Search *state)
{
    if (state->last.is_costly || state->queries >= state->search->longest)
        return false;
    state->queries = MIN(LENGTHENING * state->queries, state->search->longest);
    return true;
}

/* By Little's law. Where no query is answered, the work on them stands in. */
static double queries_in_system(const PlanPoint *point)
{
    double latency = point->measures.of[PLAN_MEAN].value;
    return isnan(latency) ? point->utilisation : point->rate * latency;
}

/* Goes down in ever larger steps until a rate meets the target, or the cluster is idle. */
static bool descend(Search *state)
{
    double step = 2;
    for (unsigned descents = 0; state->found->meets.rate == 0;) {
        const PlanPoint *last = &state->last;
        double rate = last->rate;
        if (descents < MOST_DESCENTS && !(queries_in_system(last) <= idle_queries)) {
            if (last->measures.verdict == SIM_VERDICT_OVERLOADED && last->saturation > 0)
                rate = fmin(rate, last->saturation);
            rate /= fmin(step, 2 * queries_in_system(last) / idle_queries);
            step *= ++descents + 1;
        } else if (last->judgement == PLAN_FAILS || !lengthen(state)) {
            break;
        }
        if (!try_rate(state, rate))
            return false;
    }
    return true;
}

/* Utilisation is mostly in proportion to the rate, which tells how far there is to go. */
static bool ascend(Search *state)
{
    for (unsigned i = 0; state->found->fails.rate == 0 && i < MOST_ASCENTS; i++) {
        const PlanPoint *top = plan_capacity_point(state->found, state->found->points->len - 1);
        if (i > 0 && top->utilisation == 0) /* nothing takes any time */
            break;
        double step = fmin(fmax(brisk_load / top->utilisation, i < 4 ? 1.6 : 4), largest_step);
        if (!try_rate(state, top->rate * step))
            return false;
    }
    return true;
}

/* Above 1 where the point's values meet the target, and nearly linear in the rate: in M/M/1 the
 * inverse of any latency is exactly so, and a share that is refused grows about exponentially. */
static double headroom_of(const PlanTarget *target, const PlanPoint *point)
{
    if (point->measures.verdict == SIM_VERDICT_OVERLOADED)
        return 0;
    double headroom = INFINITY;
    for (PlanMeasure measure = 0; measure < PLAN_MEASURES; measure++) {
        double ratio = target->most[measure] / point->measures.of[measure].value;
        bool is_loss = plan_measure_is_share(measure) && measure != PLAN_UTILISATION;
        if (target->most[measure] > 0 && !isnan(ratio))
            headroom = fmin(headroom, is_loss ? CLAMP(1 + log(ratio) / 8, 0, 2) : ratio);
    }
    return point->measures.verdict == SIM_VERDICT_STABLE || headroom < 1 ? headroom : NAN;
}

/* Where the headroom is 1, between the ends. Of the points between them, only the longest runs are
 * heard. */
static double crossing_of(const Search *state)
{
    const PlanCapacity *found = state->found;
    const PlanTarget *target = &state->search->target;
    const PlanPoint *below = &found->meets, *above = &found->fails;
    uint64_t longest = 0;
    for (unsigned i = 0; i < found->points->len; i++) {
        const PlanPoint *point = plan_capacity_point(found, i);
        if (point->rate >= below->rate && point->rate <= above->rate)
            longest = MAX(longest, point->queries);
    }
    for (unsigned i = 0; i < found->points->len; i++) {
        const PlanPoint *point = plan_capacity_point(found, i);
        if (point->rate <= below->rate || point->rate >= above->rate || point->queries < longest)
            continue;
        below = headroom_of(target, point) >= 1 ? point : below;
        above = headroom_of(target, point) < 1 ? point : above;
    }
    double end = above->rate;
    if (above->measures.verdict == SIM_VERDICT_OVERLOADED && above->saturation > 0)
        end = CLAMP(above->saturation, below->rate, end);
    double first = headroom_of(target, below), last = headroom_of(target, above);
    return end - (end - below->rate) * (1 - last) / (first - last);
}

static double width_of(const PlanCapacity *found)
{
    return log(found->fails.rate / found->meets.rate);
}

/* Brings the ends together. Widths and margins are logarithms of ratios. */
static bool narrow(Search *state)
{
    PlanCapacity *found = state->found;
    double wanted = log1p(state->search->precision);
    double margins[] = {0.45 * wanted, 0.45 * wanted}; /* below the crossing, and above it */
    unsigned slow_steps = 0;
    for (unsigned i = 0; i < MOST_NARROWINGS && width_of(found) > wanted; i++) {
        double width = width_of(found), crossing = crossing_of(state);
        double below = log(crossing / found->meets.rate) - margins[0];
        double above = log(found->fails.rate / crossing) - margins[1];
        if (fmax(below, above) < 0.05 * wanted)
            break;
        bool goes_above = above > below;
        double rate = crossing * exp(goes_above ? margins[1] : -margins[0]);
        /* Interpolation creeps along a curve that is far from straight. */
        bool halves = slow_steps >= 2;
        if (!try_rate(state, halves ? found->meets.rate * exp(width / 2) : rate))
            return false;
        bool is_close = state->last.judgement == PLAN_CLOSE;
        bool is_slow = width_of(found) > (halves ? 2 * wanted : 0.6 * width);
        slow_steps = is_slow && !is_close ? slow_steps + 1 : 0;
        /* A close call that moves the crossing far was aimed badly, and was not too short. */
        bool was_misled = fabs(log(crossing_of(state) / crossing)) > 2 * margins[goes_above];
        if (is_close && !halves && !was_misled && !lengthen(state))
            margins[goes_above] *= 2;
    }
    return true;
}

static bool fill(Search *state)
{
    static const double shares[] = {0.05, 0.25, 0.45, 0.6, 0.75, 0.87};
    const PlanCapacity *found = state->found;
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        double rate = shares[i] * found->meets.rate, nearest = INFINITY;
        for (unsigned at = 0; at < found->points->len; at++)
            nearest = fmin(nearest, fabs(plan_capacity_point(found, at)->rate - rate));
        if (nearest > 0.06 * found->meets.rate && !add_point(state, rate, state->search->shortest))
            return false;
    }
    return true;
}

static PlanCapacityOutcome conduct(Search *state)
{
    if (!try_rate(state, state->search->first_rate) || !descend(state))
        return PLAN_SEARCH_CUT;
    if (state->found->meets.rate == 0)
        return state->last.judgement == PLAN_FAILS ? PLAN_NO_RATE : PLAN_UNDECIDED;
    if (!ascend(state))
        return PLAN_SEARCH_CUT;
    if (state->found->fails.rate == 0)
        return PLAN_ANY_RATE;
    return narrow(state) && (!state->search->fills || fill(state)) ? PLAN_FOUND : PLAN_SEARCH_CUT;
}

PlanCapacity *plan_capacity_find(const PlanCapacitySearch *search, GError **error)
{
    g_autoptr(PlanCapacity) found = g_new0(PlanCapacity, 1);
    found->points = g_array_new(FALSE, FALSE, sizeof(PlanPoint));
    GError *failure = NULL;
    Search state = {search, found, MIN(search->shortest, search->longest), .error = &failure};
    found->outcome = conduct(&state);
    if (failure) {
        g_propagate_error(error, failure);
        return NULL;
    }
    double low = found->meets.rate, high = found->fails.rate;
    found->rate = (SimEstimate){low > 0 && high > 0 ? crossing_of(&state) : NAN,
                                low > 0 ? low : NAN, high > 0 ? high : NAN};
    found->is_precise = found->rate.high <= found->rate.low * (1 + search->precision);
    return g_steal_pointer(&found);
}

void plan_capacity_free(PlanCapacity *capacity)
{
    g_array_unref(capacity->points);
    g_free(capacity);
}
