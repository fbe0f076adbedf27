/* The successors of a packed marking. */
#include "base/hints.h"
#include "petri/explore/layout.h"

BASE_INLINE bool is_enabled(const Move *move, const uint64_t *packed, uint64_t spares)
{
    for (const Test *test = move->tests; test < move->tests + move->test_count; test++) {
        if (!is_enabled_by(test, packed[test->word], spares))
            return false;
    }
    return true;
}

/* Returns the bits that overflow. */
BASE_INLINE uint64_t change_word(const Change *change, uint64_t before, uint64_t spares,
                                 uint64_t *after)
{
    *after = (before & change->kept) + change->delta;
    return (before & change->clash) | (*after & spares);
}

/* Likewise. */
BASE_INLINE uint64_t make_successor(const PetriPacking *packing, const Move *move,
                                    const uint64_t *packed, PetriSuccessors *list)
{
    const size_t width = packing->width;
    uint64_t *next = list->words + list->used, overflow = 0;
    for (size_t word = 0; word < width; word++)
        next[word] = packed[word];
    for (const Change *change = move->changes; change < move->changes + move->change_count;
         change++)
        overflow |= change_word(change, packed[change->word], packing->spares, &next[change->word]);
    list->used += width;
    list->each[list->count++] =
        (PetriSuccessor){(uint32_t)list->used, move->transition, (uint32_t)(move - packing->moves)};
    return overflow;
}

/* Returns how many moves have their tokens. */
static size_t find_enabled(const PetriPacking *packing, const uint64_t *packed,
                           const Move **enabled, PetriTokenCount *tokens)
{
    const size_t width = packing->width;
    const uint64_t spares = packing->spares, field = petri_bit(packing->bits) - 1;

    size_t count = 0;
    *tokens = packing->constant;
    for (size_t word = 0; word <= width; word++) {
        uint64_t marked = word == width ? 1
                          : spares      ? ((packed[word] | spares) - packing->ones) & spares
                                        : packed[word];
        for (; marked; marked &= marked - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(marked);
            int64_t held =
                word < width ? (int64_t)(packed[word] >> (bit + 1 - packing->stride) & field) : 0;
            tokens->all += held;
            tokens->alike = MAX(tokens->alike, held);
            const unsigned *first = &packing->first_move[word * WORD_BITS + bit];
            for (const Move *move = packing->moves + first[0]; move < packing->moves + first[1];
                 move++) {
                enabled[count] = move;
                count += is_enabled(move, packed, spares);
            }
        }
    }
    return count;
}

/* Returns how many are left. */
static size_t drop_outranked(const Move **enabled, size_t count)
{
    int64_t highest = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        if (enabled[i]->transition != PETRI_NO_TRANSITION)
            highest = MAX(highest, enabled[i]->priority);
    }
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (enabled[i]->priority >= highest || enabled[i]->transition == PETRI_NO_TRANSITION)
            enabled[left++] = enabled[i];
    }
    return left;
}

/* Likewise. */
static size_t drop_known(const PetriPacking *packing, PetriBirth birth, const Move **enabled,
                         size_t count)
{
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        const Move *move = enabled[left] = enabled[i];
        left += (birth.younger >> (move - packing->moves) % WORD_BITS & 1) |
                !are_independent(&packing->moves[birth.move], move);
    }
    return left;
}

static bool expand_by_tests(const PetriPacking *packing, const uint64_t *packed, PetriBirth birth,
                            const Move **enabled, PetriSuccessors *list, PetriTokenCount *tokens)
{
    size_t count = find_enabled(packing, packed, enabled, tokens);
    /* Under priorities any move may disable any other. */
    size_t left = packing->has_priorities ? drop_outranked(enabled, count)
                                          : drop_known(packing, birth, enabled, count);
    list->left_out += packing->has_priorities ? 0 : count - left;
    petri_successors_reserve(list, left, left * packing->width);
    uint64_t overflow = 0;
    for (size_t i = 0; i < left; i++)
        overflow |= make_successor(packing, enabled[i], packed, list);
    return !overflow;
}

BASE_INLINE Reading read_slices(const PetriPacking *packing, const uint64_t *packed, size_t width)
{
    const Reading *readings = packing->readings;
    const uint64_t values = petri_bit(packing->slice_bits);
    Reading sum = {.allowed = UINT64_MAX};
    for (size_t word = 0; word < width; word++) {
        uint64_t rest = packed[word];
        for (const Reading *end = readings + packing->slices_per_word * values; readings < end;
             readings += values, rest >>= packing->slice_bits) {
            const Reading *reading = &readings[rest & (values - 1)];
            sum = (Reading){sum.allowed & reading->allowed, sum.all + reading->all,
                            MAX(sum.alike, reading->alike)};
        }
    }
    return sum;
}

BASE_INLINE bool expand_by_slices(const PetriPacking *packing, const uint64_t *packed, size_t width,
                                  PetriBirth birth, PetriSuccessors *list, PetriTokenCount *tokens)
{
    Reading sum = read_slices(packing, packed, width);
    *tokens = (PetriTokenCount){petri_count_sum(packing->constant.all, sum.all),
                                MAX(packing->constant.alike, sum.alike)};
    uint64_t known = sum.allowed & packing->independent[birth.move] & ~birth.younger, overflow = 0;
    list->left_out += (size_t)__builtin_popcountll(known);
    petri_successors_reserve(list, WORD_BITS, WORD_BITS * width);
    size_t count = list->count, used = list->used;
    for (uint64_t left = sum.allowed & ~known; left; left &= left - 1) {
        unsigned move = (unsigned)__builtin_ctzll(left);
        for (size_t word = 0; word < width; word++)
            overflow |= change_word(&packing->rows[move * width + word], packed[word],
                                    packing->spares, &list->words[used++]);
        list->each[count++] =
            (PetriSuccessor){(uint32_t)used, packing->moves[move].transition, move};
    }
    list->count = count;
    list->used = used;
    return !overflow;
}

bool petri_packed_expand(const PetriPacking *packing, const uint64_t *packed, PetriBirth birth,
                         void *scratch, PetriSuccessors *list, PetriTokenCount *tokens)
{
    if (!packing->readings)
        return expand_by_tests(packing, packed, birth, scratch, list, tokens);
    if (packing->width == 1)
        return expand_by_slices(packing, packed, 1, birth, list, tokens);
    if (packing->width == 2)
        return expand_by_slices(packing, packed, 2, birth, list, tokens);
    return expand_by_slices(packing, packed, packing->width, birth, list, tokens);
}
