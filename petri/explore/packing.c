#include "petri/explore/layout.h"

#include <string.h>

static const PetriCell *cell_at(const PetriPacking *packing, unsigned cell)
{
    return &g_array_index(packing->unfolding->cells, PetriCell, cell);
}

static const PetriGround *ground_at(const PetriPacking *packing, unsigned ground)
{
    return &g_array_index(packing->unfolding->grounds, PetriGround, ground);
}

/* Marks the cells that change, and returns the largest number that one of their fields must hold.
 */
static int64_t find_changing(const PetriPacking *packing, bool *changes)
{
    int64_t largest = 1;
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < packing->unfolding->grounds->len; i++) {
            const PetriGround *ground = ground_at(packing, i);
            for (const PetriTouch *touch = ground->touches;
                 touch < ground->touches + ground->touch_count; touch++) {
                changes[touch->cell] |= touch->emptied || touch->taken != touch->given;
                int64_t most = MAX(MAX(touch->least, touch->given),
                                   touch->below == PETRI_OMEGA ? 0 : touch->below);
                if (changes[touch->cell])
                    largest = MAX(largest, MAX(most, cell_at(packing, touch->cell)->initial));
            }
        }
    }
    return largest;
}

static size_t words_for(unsigned fields, unsigned bits)
{
    unsigned per_word = WORD_BITS / (bits + (bits > 1));
    return MAX(1, (fields + per_word - 1) / per_word);
}

static void lay_out(PetriPacking *packing, const bool *changes, unsigned bits)
{
    unsigned cells = packing->unfolding->cells->len, fields = 0;
    for (unsigned i = 0; i < cells; i++)
        fields += changes[i];
    packing->width = words_for(fields, bits);
    unsigned most_bits = bits <= MOST_SLICED_BITS ? MOST_SLICED_BITS : PETRI_MAX_FIELD_BITS;
    while (bits < most_bits && words_for(fields, bits + 1) == packing->width)
        bits++;
    packing->bits = bits;
    packing->stride = bits + (bits > 1);
    packing->fields_per_word = WORD_BITS / packing->stride;
    for (unsigned i = 0; i < packing->fields_per_word; i++)
        packing->ones |= petri_bit(i * packing->stride);
    packing->spares = bits > 1 ? packing->ones << bits : 0;
    packing->positions = PETRI_NEW(packing->arena, int, cells + 1);
    for (unsigned i = 0, field = 0; i < cells; i++) {
        const PetriCell *cell = cell_at(packing, i);
        unsigned position = field / packing->fields_per_word * WORD_BITS +
                            field % packing->fields_per_word * packing->stride;
        packing->positions[i] = changes[i] ? (int)position : NO_FIELD;
        field += changes[i];
        if (!changes[i] && !cell->shape->place->hidden) {
            packing->constant.all = petri_count_sum(packing->constant.all, cell->initial);
            packing->constant.alike = MAX(packing->constant.alike, cell->initial);
        }
    }
}

static void add_test(const PetriPacking *packing, Move *move, unsigned position, int64_t least,
                     bool wanted)
{
    Test *tests = (Test *)move->tests, *test = tests + move->test_count;
    unsigned shift = position % WORD_BITS;
    uint64_t bit = petri_bit(shift + packing->stride - 1);
    if (move->test_count > 0 && test[-1].word == position / WORD_BITS && !(test[-1].mask & bit))
        test--;
    else
        tests[move->test_count++].word = position / WORD_BITS;
    test->least |= packing->spares ? (uint64_t)least << shift : 0;
    test->mask |= bit;
    test->wanted |= wanted ? bit : 0;
}

static void add_change(const PetriPacking *packing, Move *move, unsigned position,
                       const PetriTouch *touch)
{
    Change *changes = (Change *)move->changes;
    if (move->change_count == 0 || changes[move->change_count - 1].word != position / WORD_BITS)
        changes[move->change_count++] = (Change){position / WORD_BITS, .kept = UINT64_MAX};
    Change *change = &changes[move->change_count - 1];
    unsigned shift = position % WORD_BITS;
    int64_t delta = touch->given - (touch->emptied ? 0 : touch->taken);
    change->delta += (uint64_t)delta << shift;
    if (touch->emptied)
        change->kept &= ~((petri_bit(packing->bits) - 1) << shift);
    else if (delta > 0 && !packing->spares)
        change->clash |= petri_bit(shift);
}

/* Emptying a cell does not commute with any change to it. */
static void add_cell(Move *move, const PetriTouch *touch)
{
    uint64_t bit = petri_bit(touch->cell % WORD_BITS);
    move->moves.down |= touch->emptied || touch->given < touch->taken ? bit : 0;
    move->moves.up |= touch->emptied || touch->given > touch->taken ? bit : 0;
    move->minds.down |= touch->emptied || touch->least > 0 ? bit : 0;
    move->minds.up |= touch->emptied || touch->below != PETRI_OMEGA ? bit : 0;
}

/* Returns the highest bit of the field to file it under, or -1 if it can never fire. A cell that
 * starts empty is the likeliest to be so later. */
static int make_move(const PetriPacking *packing, const PetriGround *ground, Move *move)
{
    *move =
        (Move){PETRI_NEW(packing->arena, Test, 2 * (size_t)ground->touch_count + 1),
               PETRI_NEW(packing->arena, Change, ground->touch_count + 1),
               .transition = ground->transition ? ground->transition->number : PETRI_NO_TRANSITION,
               .priority = ground->transition ? ground->transition->priority : 0};
    int filed = (int)(packing->width * WORD_BITS), merit = 0;
    for (const PetriTouch *touch = ground->touches; touch < ground->touches + ground->touch_count;
         touch++) {
        int64_t initial = cell_at(packing, touch->cell)->initial;
        int position = packing->positions[touch->cell];
        if (position == NO_FIELD && (initial < touch->least || initial >= touch->below))
            return -1;
        if (position == NO_FIELD)
            continue;
        add_cell(move, touch);
        if (touch->least > 0)
            add_test(packing, move, (unsigned)position, touch->least, true);
        if (touch->below != PETRI_OMEGA)
            add_test(packing, move, (unsigned)position, touch->below, false);
        if (touch->emptied || touch->taken != touch->given)
            add_change(packing, move, (unsigned)position, touch);
        int own = touch->least == 0 ? 0 : 1 + (touch->taken != touch->given) + 2 * (initial == 0);
        if (own > merit)
            filed = position + (int)packing->stride - 1;
        merit = MAX(merit, own);
    }
    return filed;
}

static void make_moves(PetriPacking *packing)
{
    unsigned count = packing->unfolding->grounds->len;
    size_t files = packing->width * WORD_BITS + 1;
    g_autofree Move *moves = g_new(Move, count);
    g_autofree int *filed = g_new(int, count);
    unsigned *first = packing->first_move = PETRI_NEW(packing->arena, unsigned, files + 2);
    for (unsigned i = 0; i < count; i++) {
        filed[i] = make_move(packing, ground_at(packing, i), &moves[i]);
        first[filed[i] + 2] += filed[i] >= 0;
        packing->has_priorities |= moves[i].priority != 0;
    }
    for (size_t i = 0; i <= files; i++)
        first[i + 1] += first[i];
    packing->move_count = first[files + 1];
    packing->moves = PETRI_NEW(packing->arena, Move, packing->move_count + 1);
    for (unsigned i = 0; i < count; i++) {
        if (filed[i] >= 0)
            packing->moves[first[filed[i] + 1]++] = moves[i];
    }
}

PetriPacking *petri_packing_new(const PetriUnfolding *unfolding, unsigned bits)
{
    PetriArena *arena = petri_arena_new();
    PetriPacking *packing = PETRI_NEW(arena, PetriPacking, 1);
    *packing = (PetriPacking){.arena = arena, .unfolding = unfolding};
    bool *changes = PETRI_NEW(arena, bool, unfolding->cells->len + 1);
    bits = MAX(bits, g_bit_storage((gulong)find_changing(packing, changes)));
    if (bits > PETRI_MAX_FIELD_BITS) {
        petri_arena_free(arena);
        return NULL;
    }
    lay_out(packing, changes, bits);
    make_moves(packing);
    petri_packing_slice(packing);
    return packing;
}

void petri_packing_free(PetriPacking *packing)
{
    petri_arena_free(packing->arena);
}

unsigned petri_packing_bits(const PetriPacking *packing)
{
    return packing->bits;
}

bool petri_packing_has_delays(const PetriPacking *packing)
{
    for (unsigned i = 0; i < packing->unfolding->cells->len; i++) {
        if (cell_at(packing, i)->shape->unready)
            return true;
    }
    return false;
}

size_t petri_packing_width(const PetriPacking *packing)
{
    return packing->width;
}

size_t petri_packing_scratch_bytes(const PetriPacking *packing)
{
    return (packing->move_count + 1) * sizeof(Move *);
}

bool petri_pack(const PetriPacking *packing, const PetriMarking *marking, uint64_t *packed)
{
    memset(packed, 0, packing->width * sizeof *packed);
    for (unsigned i = 0; i < packing->unfolding->cells->len; i++) {
        const PetriBag *bag = &marking->bags[cell_at(packing, i)->shape->number];
        int position = packing->positions[i],
            row = position == NO_FIELD ? -1 : petri_bag_find(bag, cell_at(packing, i)->words);
        uint64_t count = row < 0 ? 0 : (uint64_t)petri_bag_row(bag, (unsigned)row)->whole;
        if (count >> packing->bits)
            return false;
        if (count > 0)
            packed[position / WORD_BITS] |= count << position % WORD_BITS;
    }
    return true;
}

void petri_unpack(const PetriPacking *packing, const uint64_t *packed, PetriMarking *marking)
{
    petri_marking_empty(marking);
    for (unsigned i = 0; i < packing->unfolding->cells->len; i++) {
        const PetriCell *cell = cell_at(packing, i);
        int position = packing->positions[i];
        int64_t count = position == NO_FIELD
                            ? cell->initial
                            : (int64_t)(packed[position / WORD_BITS] >> position % WORD_BITS &
                                        (petri_bit(packing->bits) - 1));
        if (count > 0)
            petri_bag_append(&marking->bags[cell->shape->number], cell->words, count);
    }
}
