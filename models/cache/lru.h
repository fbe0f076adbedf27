/* A cache that drops the page which was used longest ago. It behaves exactly as if pages were
 * touched one by one, but keeps them as spans, so its time and memory follow the number of spans
 * and not their length. One thread per cache. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Adjacent pages of one list, at least one. */
typedef struct {
    uint32_t partition;
    uint64_t list, first_page, pages;
} ModelSpan;

/* A query's turn in the run, and its position in the log. */
typedef struct {
    int64_t turn;
    size_t position;
} ModelUse;

/* What came of touching a span. */
typedef struct {
    uint64_t missed;
    uint64_t gaps;     /* the runs of adjacent pages among those */
    uint64_t replayed; /* hits on pages last used from the same position, at another turn */
} ModelTouch;

typedef struct ModelLru ModelLru;

ModelLru *model_lru_new(uint64_t capacity_pages);
void model_lru_free(ModelLru *lru);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelLru, model_lru_free)

/* Uses the pages in rising order, bringing in those that it lacks. */
ModelTouch model_lru_touch(ModelLru *lru, ModelSpan span, ModelUse use);

/* As if the span had been touched before all else so far. Giving it a history backwards, until it
 * is full, leaves it as the whole history would. */
void model_lru_touch_earlier(ModelLru *lru, ModelSpan span, ModelUse use);

/* Whether it has the span's first page. This is not a use. */
bool model_lru_holds(const ModelLru *lru, ModelSpan span);
bool model_lru_is_full(const ModelLru *lru);
size_t model_lru_spans(const ModelLru *lru);

void model_lru_empty(ModelLru *lru);
