/* The cache of spans, against a cache of single pages and against theory. */
#include "sim/random.h"
#include "tests/harness.h"
#include "tests/models/cache/slow.h"

#include <math.h>

enum { PERIOD = 7 };

static ModelUse use_at(int turn)
{
    return (ModelUse){turn, (size_t)((turn % PERIOD + PERIOD) % PERIOD)};
}

static uint64_t draw_below(SimRandom *random, unsigned bound)
{
    return (uint64_t)(sim_random_uniform(random) * bound);
}

static ModelSpan draw_span(SimRandom *random)
{
    ModelSpan span = {.partition = (uint32_t)draw_below(random, 2)};
    span.list = draw_below(random, 3);
    span.first_page = draw_below(random, 20);
    span.pages = 1 + draw_below(random, draw_below(random, 2) ? 3 : 25);
    return span;
}

static unsigned count_disagreements(ModelLru *lru, SlowLru *slow, SimRandom *random)
{
    unsigned wrong = 0;
    for (int use = 0; use < 600; use++) {
        ModelSpan span = draw_span(random);
        wrong += model_lru_holds(lru, span) != slow_lru_holds(slow, span);
        ModelTouch found = model_lru_touch(lru, span, use_at(use / 3));
        ModelTouch wanted = slow_lru_touch(slow, span, use / 3);
        wrong += found.missed != wanted.missed || found.gaps != wanted.gaps ||
                 found.replayed != wanted.replayed;
    }
    return wrong;
}

TEST(spans_hit_and_miss_as_single_pages_do_from_cold_and_from_a_history_given_backwards)
{
    static const uint64_t capacities[] = {0, 1, 2, 9, 24, 60, 150, 1000};
    SimRandom random = sim_random_stream(1, 0, "spans");
    for (size_t i = 0; i < G_N_ELEMENTS(capacities); i++) {
        g_autoptr(ModelLru) lru = model_lru_new(capacities[i]);
        g_auto(SlowLru) slow = slow_lru(capacities[i], PERIOD);
        CU_ASSERT_EQUAL(count_disagreements(lru, &slow, &random), 0);

        model_lru_empty(lru);
        g_array_set_size(slow.pages, 0);
        ModelSpan history[40];
        int length = G_N_ELEMENTS(history);
        for (int use = 0; use < length; use++) {
            history[use] = draw_span(&random);
            slow_lru_touch(&slow, history[use], use - length);
        }
        for (int use = length; use-- > 0;)
            model_lru_touch_earlier(lru, history[use], use_at(use - length));
        CU_ASSERT_EQUAL(count_disagreements(lru, &slow, &random), 0);
    }
}

TEST(a_scan_one_page_longer_than_a_terabyte_of_cache_misses_everything_in_one_span)
{
    const uint64_t pages = 250000000;
    g_autoptr(ModelLru) lru = model_lru_new(pages);
    model_lru_touch(lru, (ModelSpan){.pages = pages}, use_at(0));
    CU_ASSERT_EQUAL(model_lru_touch(lru, (ModelSpan){.pages = pages + 1}, use_at(1)).missed, 1);
    ModelTouch again = model_lru_touch(lru, (ModelSpan){.pages = pages + 1}, use_at(2));
    CU_ASSERT_EQUAL(again.missed, pages + 1);
    CU_ASSERT_EQUAL(again.gaps, 1);
    CU_ASSERT_EQUAL(model_lru_spans(lru), 1);
}

TEST(pages_that_are_written_in_turn_stay_one_span_once_nothing_lies_between_them)
{
    g_autoptr(ModelLru) lru = model_lru_new(1000000);
    for (int turn = 1; turn <= 1000; turn++) {
        model_lru_touch(lru, (ModelSpan){.list = 1, .first_page = turn, .pages = 1}, use_at(0));
        model_lru_touch(lru, (ModelSpan){.list = 2, .pages = 1}, use_at(turn));
    }
    CU_ASSERT_EQUAL(model_lru_spans(lru), 2);
}

enum { LISTS = 2000 };

static unsigned pages_of(unsigned list)
{
    return 1 + list % 5;
}

/* A list stays for a time after its last use, which is the same for all and just fills the cache.
 */
static double che_hit_rate(const double *chances, double capacity_pages)
{
    double low = 0, high = 1e7, hit_rate = 0;
    for (int step = 0; step < 40; step++) {
        double stay = (low + high) / 2, held = 0, hits = 0, touched = 0;
        for (unsigned list = 0; list < LISTS; list++) {
            double pages = pages_of(list) * -expm1(-chances[list] * stay);
            held += pages;
            hits += chances[list] * pages;
            touched += chances[list] * pages_of(list);
        }
        hit_rate = hits / touched;
        *(held < capacity_pages ? &low : &high) = stay;
    }
    return hit_rate;
}

TEST(the_hit_rate_of_a_zipf_stream_is_that_of_ches_approximation)
{
    enum { USES = 40000, WARM_UP = 5000 };
    double chances[LISTS], sum = 0;
    for (unsigned list = 0; list < LISTS; list++)
        sum += chances[list] = 1.0 / (list + 1);
    for (unsigned list = 0; list < LISTS; list++)
        chances[list] /= sum;
    for (uint64_t capacity = 200; capacity <= 2000; capacity *= 10) {
        g_autoptr(ModelLru) lru = model_lru_new(capacity);
        SimRandom random = sim_random_stream(1, 0, "zipf");
        double touched = 0, missed = 0;
        for (int use = -WARM_UP; use < USES; use++) {
            unsigned list = 0;
            for (double left = sim_random_uniform(&random);
                 list + 1 < LISTS && left > chances[list];)
                left -= chances[list++];
            ModelSpan span = {.list = list, .pages = pages_of(list)};
            uint64_t misses = model_lru_touch(lru, span, use_at(use)).missed;
            touched += use < 0 ? 0 : pages_of(list);
            missed += use < 0 ? 0 : (double)misses;
        }
        /* The standard error is about 0.003. */
        ASSERT_NEAR(1 - missed / touched, che_hit_rate(chances, (double)capacity), 0.01);
    }
}
