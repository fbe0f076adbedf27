#include "tests/models/cache/slow.h"

typedef struct {
    uint32_t partition;
    uint64_t list, number;
    int64_t turn;
} Page;

SlowLru slow_lru(uint64_t capacity, int64_t period)
{
    return (SlowLru){g_array_new(FALSE, FALSE, sizeof(Page)), capacity, period};
}

void slow_lru_clear(SlowLru *lru)
{
    g_array_unref(lru->pages);
}

/* The row's length if it is not there. */
static unsigned find(const SlowLru *lru, Page page)
{
    unsigned place = 0;
    for (; place < lru->pages->len; place++) {
        const Page *held = &g_array_index(lru->pages, Page, place);
        if (held->partition == page.partition && held->list == page.list &&
            held->number == page.number)
            break;
    }
    return place;
}

bool slow_lru_holds(const SlowLru *lru, ModelSpan span)
{
    return find(lru, (Page){span.partition, span.list, span.first_page, 0}) < lru->pages->len;
}

ModelTouch slow_lru_touch(SlowLru *lru, ModelSpan span, int64_t turn)
{
    ModelTouch touch = {0};
    bool missed_last = false;
    for (uint64_t i = 0; i < span.pages; i++) {
        Page page = {span.partition, span.list, span.first_page + i, turn};
        unsigned place = find(lru, page);
        bool misses = place == lru->pages->len;
        touch.missed += misses;
        touch.gaps += misses && !missed_last;
        missed_last = misses;
        if (!misses) {
            int64_t age = turn - g_array_index(lru->pages, Page, place).turn;
            touch.replayed += age != 0 && age % lru->period == 0;
            g_array_remove_index(lru->pages, place);
        }
        g_array_append_val(lru->pages, page);
        if (lru->pages->len > lru->capacity)
            g_array_remove_index(lru->pages, 0);
    }
    return touch;
}
