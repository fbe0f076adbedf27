#include "models/cache/lru.h"

/* Pages that were last used together. The first is the oldest of them. */
typedef struct {
    ModelSpan span;
    ModelUse use;
    GList link;
} Held;

struct ModelLru {
    uint64_t capacity_pages, pages;
    GTree *by_place; /* from a Held's span to the Held, which it owns. No two overlap */
    GQueue by_age;   /* the oldest first */
};

static uint64_t end_of(ModelSpan span)
{
    return span.first_page + span.pages;
}

/* By their ends, which stay as they are when the oldest pages go. */
static int compare_places(const void *first, const void *second, void *data G_GNUC_UNUSED)
{
    const ModelSpan *a = first, *b = second;
    if (a->list != b->list)
        return a->list < b->list ? -1 : 1;
    if (a->partition != b->partition)
        return a->partition < b->partition ? -1 : 1;
    return (end_of(*a) > end_of(*b)) - (end_of(*a) < end_of(*b));
}

ModelLru *model_lru_new(uint64_t capacity_pages)
{
    ModelLru *lru = g_new(ModelLru, 1);
    *lru = (ModelLru){.capacity_pages = capacity_pages,
                      .by_place = g_tree_new_full(compare_places, NULL, NULL, g_free)};
    return lru;
}

void model_lru_free(ModelLru *lru)
{
    g_tree_unref(lru->by_place);
    g_free(lru);
}

/* The part of `span` from `first_page` up to, and without, `end_page`. */
static ModelSpan part_of(ModelSpan span, uint64_t first_page, uint64_t end_page)
{
    return (ModelSpan){span.partition, span.list, first_page, end_page - first_page};
}

/* The lowest that overlaps `span`, or NULL. */
static Held *first_within(const ModelLru *lru, ModelSpan span)
{
    ModelSpan start = part_of(span, span.first_page, span.first_page);
    GTreeNode *node = g_tree_upper_bound(lru->by_place, &start);
    Held *held = node ? g_tree_node_value(node) : NULL;
    return held && held->span.list == span.list && held->span.partition == span.partition &&
                   held->span.first_page < end_of(span)
               ? held
               : NULL;
}

/* Just older than `newer`, or as the newest if that is NULL. */
static void insert(ModelLru *lru, ModelSpan span, ModelUse use, GList *newer)
{
    Held *held = g_new(Held, 1);
    *held = (Held){span, use, {.data = held}};
    g_tree_insert(lru->by_place, &held->span, held);
    g_queue_insert_before_link(&lru->by_age, newer, &held->link);
    lru->pages += span.pages;
}

/* Makes it one with the next newer, if that goes on where it ends. `link` may be NULL. */
static void join_newer(ModelLru *lru, GList *link)
{
    if (!link || !link->next)
        return;
    Held *older = link->data, *newer = link->next->data;
    if (older->use.turn != newer->use.turn || older->span.list != newer->span.list ||
        older->span.partition != newer->span.partition ||
        end_of(older->span) != newer->span.first_page)
        return;
    newer->span = part_of(newer->span, older->span.first_page, end_of(newer->span));
    g_queue_unlink(&lru->by_age, link);
    g_tree_remove(lru->by_place, &older->span);
}

static void drop_first_pages(ModelLru *lru, Held *held, uint64_t pages)
{
    lru->pages -= pages;
    held->span = part_of(held->span, held->span.first_page + pages, end_of(held->span));
    if (held->span.pages == 0) {
        GList *older = held->link.prev;
        g_queue_unlink(&lru->by_age, &held->link);
        g_tree_remove(lru->by_place, &held->span);
        join_newer(lru, older);
    }
}

/* What lies on either side of `part` keeps its age. */
static void cut_out(ModelLru *lru, Held *held, ModelSpan part)
{
    if (held->span.first_page < part.first_page)
        insert(lru, part_of(part, held->span.first_page, part.first_page), held->use, &held->link);
    drop_first_pages(lru, held, end_of(part) - held->span.first_page);
}

/* The cache has none of `span`. */
static void add_newest(ModelLru *lru, ModelSpan span, ModelUse use)
{
    insert(lru, span, use, NULL);
    join_newer(lru, lru->by_age.tail->prev);
    while (lru->pages > lru->capacity_pages) {
        Held *oldest = g_queue_peek_head(&lru->by_age);
        drop_first_pages(lru, oldest, MIN(oldest->span.pages, lru->pages - lru->capacity_pages));
    }
}

ModelTouch model_lru_touch(ModelLru *lru, ModelSpan span, ModelUse use)
{
    ModelTouch touch = {0};
    for (bool in_gap = false; span.pages > 0;) {
        Held *held = first_within(lru, span);
        bool hits = held && held->span.first_page <= span.first_page;
        uint64_t end_page = held ? MIN(end_of(held->span), end_of(span)) : end_of(span);
        /* Each miss pushes out the oldest page. If those are the pages just ahead, every one of
         * them goes before it is reached. */
        if (held && !hits && &held->link == lru->by_age.head && model_lru_is_full(lru))
            drop_first_pages(lru, held, end_page - held->span.first_page);
        else if (held && !hits)
            end_page = held->span.first_page;

        ModelSpan part = part_of(span, span.first_page, end_page);
        if (hits) {
            if (held->use.position == use.position && held->use.turn != use.turn)
                touch.replayed += part.pages;
            cut_out(lru, held, part);
        } else {
            touch.missed += part.pages;
            touch.gaps += !in_gap;
        }
        in_gap = !hits;
        add_newest(lru, part, use);
        span = part_of(span, end_page, end_of(span));
    }
    return touch;
}

void model_lru_touch_earlier(ModelLru *lru, ModelSpan span, ModelUse use)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(ModelSpan));
    for (uint64_t page = span.first_page; page < end_of(span);) {
        const Held *held = first_within(lru, part_of(span, page, end_of(span)));
        uint64_t end_page = held ? held->span.first_page : end_of(span);
        if (end_page > page)
            g_array_append_vals(gaps, (ModelSpan[]){part_of(span, page, end_page)}, 1);
        page = end_of(held ? held->span : span);
    }
    for (unsigned i = gaps->len; i-- > 0 && !model_lru_is_full(lru);) {
        ModelSpan gap = g_array_index(gaps, ModelSpan, i);
        uint64_t pages = MIN(gap.pages, lru->capacity_pages - lru->pages);
        insert(lru, part_of(gap, end_of(gap) - pages, end_of(gap)), use, lru->by_age.head);
        join_newer(lru, lru->by_age.head);
    }
}

bool model_lru_holds(const ModelLru *lru, ModelSpan span)
{
    return first_within(lru, part_of(span, span.first_page, span.first_page + 1)) != NULL;
}

bool model_lru_is_full(const ModelLru *lru)
{
    return lru->pages == lru->capacity_pages;
}

size_t model_lru_spans(const ModelLru *lru)
{
    return lru->by_age.length;
}

void model_lru_empty(ModelLru *lru)
{
    g_tree_remove_all(lru->by_place);
    g_queue_init(&lru->by_age);
    lru->pages = 0;
}
