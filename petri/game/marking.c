#include "petri/game/marking.h"

#include "petri/limits.h"

#include <stdlib.h>
#include <string.h>

static size_t row_bytes(const PetriBag *bag)
{
    return (1 + bag->shape->width) * sizeof(PetriWord);
}

static void reserve(PetriBag *bag, unsigned length)
{
    if (length <= bag->capacity)
        return;
    bag->capacity = 2 * length;
    bag->rows = g_realloc_n(bag->rows, bag->capacity, row_bytes(bag));
}

void petri_bag_copy(PetriBag *to, const PetriBag *from)
{
    reserve(to, from->length);
    to->length = from->length;
    if (from->length > 0)
        memcpy(to->rows, from->rows, from->length * row_bytes(from));
}

int petri_shape_compare(const PetriShape *shape, const PetriWord *a, const PetriWord *b,
                        unsigned count)
{
    const PetriColour *colour = shape->place->colour;
    for (unsigned word = 0; word < count; word++) {
        if (a[word].whole == b[word].whole)
            continue;
        bool real = word < colour->width && colour->slots[word].real;
        return (real ? a[word].real < b[word].real : a[word].whole < b[word].whole) ? -1 : 1;
    }
    return 0;
}

static int compare_row(const PetriBag *bag, unsigned row, const PetriWord *words)
{
    return petri_shape_compare(bag->shape, petri_bag_row(bag, row) + 1, words, bag->shape->width);
}

static void insert(PetriBag *bag, unsigned at, const PetriWord *words, int64_t count)
{
    reserve(bag, bag->length + 1);
    PetriWord *row = petri_bag_row(bag, at);
    if (at < bag->length)
        memmove(petri_bag_row(bag, at + 1), row, (bag->length - at) * row_bytes(bag));
    bag->length++;
    row->whole = count;
    for (unsigned word = 0; word < bag->shape->width; word++)
        row[1 + word] = words[word];
}

void petri_bag_append(PetriBag *bag, const PetriWord *words, int64_t count)
{
    insert(bag, bag->length, words, count);
}

static bool share_a_queue(const PetriShape *shape, const PetriWord *a, const PetriWord *b)
{
    unsigned width = shape->place->colour->width;
    if (shape->width > width && a[width].whole != b[width].whole)
        return false;
    for (unsigned i = 0; i < shape->queues->len; i++) {
        PetriQueue queue = g_array_index(shape->queues, PetriQueue, i);
        bool shared = true;
        for (uint64_t rest = queue.key; rest && shared; rest &= rest - 1) {
            int word = __builtin_ctzll(rest);
            const PetriExpression *term = queue.pattern.terms[word];
            shared = a[word].whole == b[word].whole &&
                     (term->kind != PETRI_CONSTANT || petri_is_whole(term, a[word].whole));
        }
        if (shared)
            return true;
    }
    return false;
}

/* The first row that is not less. */
static unsigned search(const PetriBag *bag, const PetriWord *words)
{
    unsigned low = 0, high = bag->length;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (compare_row(bag, middle, words) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Of all orders that keep each queue's, a bag has the least. So a token goes behind the last of its
 * queues, and from there behind those that are less. Returns that row, or the equal one before it.
 */
static unsigned place_in_queues(const PetriBag *bag, const PetriWord *words)
{
    unsigned at = bag->length;
    while (at > 0 && compare_row(bag, at - 1, words) != 0 &&
           !share_a_queue(bag->shape, petri_bag_row(bag, at - 1) + 1, words))
        at--;
    if (at > 0 && compare_row(bag, at - 1, words) == 0)
        return at - 1;
    while (at < bag->length && compare_row(bag, at, words) < 0)
        at++;
    return at;
}

bool petri_bag_add(PetriBag *bag, const PetriWord *words, int64_t count)
{
    unsigned at = bag->shape->queues ? place_in_queues(bag, words) : search(bag, words);
    if (at == bag->length || compare_row(bag, at, words) != 0)
        insert(bag, at, words, 0);
    int64_t *total = &petri_bag_row(bag, at)->whole;
    *total = petri_count_sum(*total, count);
    return *total <= PETRI_MAX_COUNT || *total == PETRI_OMEGA;
}

static int compare_rows(const void *a, const void *b, void *data)
{
    const PetriShape *shape = data;
    return petri_shape_compare(shape, (const PetriWord *)a + 1, (const PetriWord *)b + 1,
                               shape->width);
}

bool petri_bag_pour(PetriBag *bag, PetriBag *from)
{
    for (unsigned i = 0; i < bag->length; i++)
        petri_bag_append(from, petri_bag_row(bag, i) + 1, petri_bag_row(bag, i)->whole);
    qsort_r(from->rows, from->length, row_bytes(from), compare_rows, (void *)from->shape);
    bag->length = 0;
    bool fits = true;
    for (unsigned i = 0; i < from->length; i++)
        fits &= petri_bag_add(bag, petri_bag_row(from, i) + 1, petri_bag_row(from, i)->whole);
    from->length = 0;
    return fits;
}

int petri_bag_find(const PetriBag *bag, const PetriWord *words)
{
    for (unsigned row = bag->shape->queues ? 0 : search(bag, words); row < bag->length; row++) {
        if (compare_row(bag, row, words) == 0)
            return (int)row;
        if (!bag->shape->queues)
            break;
    }
    return -1;
}

void petri_bag_remove(PetriBag *bag, unsigned row, int64_t count)
{
    PetriWord *at = petri_bag_row(bag, row);
    at->whole -= at->whole == PETRI_OMEGA && count != PETRI_OMEGA ? 0 : count;
    if (at->whole == 0 && row < --bag->length)
        memmove(at, petri_bag_row(bag, row + 1), (bag->length - row) * row_bytes(bag));
}

void petri_bag_tidy(PetriBag *bag)
{
    if (!bag->shape->queues || bag->length < 2)
        return;
    PetriWord row[2 + PETRI_MAX_WIDTH];
    unsigned length = bag->length;
    bag->length = 1;
    for (unsigned next = 1; next < length; next++) {
        memcpy(row, petri_bag_row(bag, next), row_bytes(bag));
        petri_bag_add(bag, row + 1, row->whole);
    }
}

PetriMarking *petri_marking_new(const PetriShape *shapes, unsigned bag_count)
{
    PetriMarking *marking = g_malloc0(sizeof *marking + bag_count * sizeof(PetriBag));
    marking->bag_count = bag_count;
    for (unsigned i = 0; i < bag_count; i++)
        marking->bags[i].shape = &shapes[i];
    return marking;
}

void petri_marking_empty(PetriMarking *marking)
{
    marking->unstarted = false;
    for (unsigned i = 0; i < marking->bag_count; i++)
        marking->bags[i].length = 0;
}

void petri_marking_free(PetriMarking *marking)
{
    for (unsigned i = 0; i < marking->bag_count; i++)
        g_free(marking->bags[i].rows);
    g_free(marking);
}

static int64_t count_alike(const PetriBag *bag, const PetriWord *words)
{
    int64_t count = 0;
    for (unsigned row = 0; row < bag->length; row++) {
        const PetriWord *other = petri_bag_row(bag, row);
        if (petri_shape_compare(bag->shape, other + 1, words, bag->shape->place->colour->width) ==
            0)
            count = petri_count_sum(count, other->whole);
    }
    return count;
}

PetriTokenCount petri_marking_count(const PetriMarking *marking, unsigned place)
{
    PetriTokenCount count = {0};
    const PetriBag *ready = &marking->bags[2 * (size_t)place], *unready = ready + 1;
    if (ready->shape->table)
        return ready->shape->table_count;
    bool scattered = ready->shape->queues || unready->length > 0;
    for (const PetriBag *bag = ready; bag <= unready; bag++) {
        for (unsigned i = 0; i < bag->length; i++) {
            const PetriWord *row = petri_bag_row(bag, i);
            int64_t alike = scattered ? petri_count_sum(count_alike(ready, row + 1),
                                                        count_alike(unready, row + 1))
                                      : row->whole;
            count.all = petri_count_sum(count.all, row->whole);
            count.alike = MAX(count.alike, alike);
        }
    }
    return count;
}

bool petri_marking_covers(const PetriMarking *larger, const PetriMarking *smaller)
{
    for (unsigned i = 0; i < smaller->bag_count; i++) {
        if (smaller->bags[i].shape->table)
            continue;
        for (unsigned row = 0; row < smaller->bags[i].length; row++) {
            const PetriWord *wanted = petri_bag_row(&smaller->bags[i], row);
            int found = petri_bag_find(&larger->bags[i], wanted + 1);
            if (found < 0 ||
                petri_bag_row(&larger->bags[i], (unsigned)found)->whole < wanted->whole)
                return false;
        }
    }
    return larger->unstarted == smaller->unstarted;
}
