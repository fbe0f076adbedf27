/* Tables that read a few fields at once: which moves they allow, and how many tokens they hold. */
#include "petri/explore/layout.h"

enum { SLICE_BITS = 10, MOST_SLICED_WORDS = 8 };

static Reading read_slice(const PetriPacking *packing, size_t word, unsigned shift, uint64_t value)
{
    uint64_t mask = (petri_bit(packing->slice_bits) - 1) << shift;
    Reading reading = {0};
    for (uint64_t rest = value; rest; rest >>= packing->stride) {
        uint32_t count = (uint32_t)(rest & (petri_bit(packing->bits) - 1));
        reading.all += count;
        reading.alike = MAX(reading.alike, count);
    }
    for (unsigned i = 0; i < packing->move_count; i++) {
        const Move *move = &packing->moves[i];
        bool allowed = true;
        for (const Test *test = move->tests; test < move->tests + move->test_count; test++) {
            Test part = {test->word, test->least, test->mask & mask, test->wanted & mask};
            allowed &= test->word != word || is_enabled_by(&part, value << shift, packing->spares);
        }
        reading.allowed |= allowed ? petri_bit(i) : 0;
    }
    return reading;
}

static void make_readings(PetriPacking *packing)
{
    unsigned fields = MAX(1, SLICE_BITS / packing->stride);
    packing->slice_bits = fields * packing->stride;
    packing->slices_per_word = (packing->fields_per_word + fields - 1) / fields;
    Reading *reading = packing->readings = PETRI_NEW(
        packing->arena, Reading, packing->width * packing->slices_per_word << packing->slice_bits);
    for (size_t word = 0; word < packing->width; word++) {
        for (unsigned slice = 0; slice < packing->slices_per_word; slice++) {
            for (uint64_t value = 0; value < petri_bit(packing->slice_bits); value++, reading++) {
                if (!(value & packing->spares))
                    *reading = read_slice(packing, word, slice * packing->slice_bits, value);
            }
        }
    }
}

static void tabulate_move(PetriPacking *packing, unsigned number)
{
    const Move *move = &packing->moves[number];
    Change *row = &packing->rows[number * packing->width];
    for (size_t word = 0; word < packing->width; word++)
        row[word] = (Change){word, .kept = UINT64_MAX};
    for (unsigned i = 0; i < move->change_count; i++)
        row[move->changes[i].word] = move->changes[i];
    for (unsigned second = 0; second < packing->move_count; second++)
        packing->independent[number] |=
            are_independent(move, &packing->moves[second]) ? petri_bit(second) : 0;
}

void petri_packing_slice(PetriPacking *packing)
{
    if (packing->move_count > WORD_BITS || packing->width > MOST_SLICED_WORDS ||
        packing->bits > MOST_SLICED_BITS || packing->has_priorities)
        return;
    make_readings(packing);
    packing->rows = PETRI_NEW(packing->arena, Change, packing->move_count * packing->width + 1);
    packing->independent = PETRI_NEW(packing->arena, uint64_t, packing->move_count + 1);
    for (unsigned i = 0; i < packing->move_count; i++)
        tabulate_move(packing, i);
}
