#include "petri/explore/space.h"

#include <string.h>

/* So that a list's words can be counted in 32 bits. */
enum { MOST_SUCCESSOR_WORDS = 1 << 26 };

PetriSpace *petri_space_new(const PetriRule *rule, const PetriPacking *packing, void *context)
{
    PetriSpace *space = g_new0(PetriSpace, 1);
    space->packing = packing;
    space->game = petri_game_new(rule, context);
    space->unpacked = petri_marking_new(rule->shapes, rule->bag_count);
    space->fired = g_new0(bool, rule->net->transitions->len + 1);
    if (packing) {
        space->packed = g_new(uint64_t, petri_packing_width(packing));
        space->scratch = g_malloc(petri_packing_scratch_bytes(packing));
        space->has_delays = petri_packing_has_delays(packing);
    }
    return space;
}

void petri_space_free(PetriSpace *space)
{
    petri_game_free(space->game);
    petri_marking_free(space->unpacked);
    petri_coder_clear(&space->coder);
    g_free(space->fired);
    g_free(space->packed);
    g_free(space->scratch);
    g_free(space);
}

PetriCode petri_space_state(PetriSpace *space, PetriCode marking)
{
    if (!space->packing)
        return marking;
    petri_marking_decode(space->unpacked, marking, NULL);
    bool fits = petri_pack(space->packing, space->unpacked, space->packed);
    return (PetriCode){space->packed, fits ? petri_packing_width(space->packing) : 0};
}

const PetriMarking *petri_space_marking(PetriSpace *space, PetriCode state)
{
    if (space->packing)
        petri_unpack(space->packing, state.words, space->unpacked);
    else
        petri_marking_decode(space->unpacked, state, NULL);
    return space->unpacked;
}

PetriGame *petri_space_game(PetriSpace *space, PetriCode state)
{
    if (space->packing)
        state = petri_marking_encode(petri_space_marking(space, state), &space->coder);
    petri_game_load(space->game, state);
    return space->game;
}

static PetriTokenCount count_tokens(const PetriMarking *marking)
{
    PetriTokenCount total = {0};
    for (unsigned i = 0; i < marking->bag_count; i += 2) {
        if (marking->bags[i].length + marking->bags[i + 1].length == 0 ||
            marking->bags[i].shape->place->hidden)
            continue;
        PetriTokenCount count = petri_marking_count(marking, i / 2);
        total =
            (PetriTokenCount){petri_count_sum(total.all, count.all), MAX(total.alike, count.alike)};
    }
    return total;
}

static bool append(const PetriMove *move, PetriCode next, void *data)
{
    PetriSuccessors *list = data;
    petri_successors_reserve(list, 1, next.length);
    memcpy(list->words + list->used, next.words, next.length * sizeof *next.words);
    list->used += next.length;
    list->each[list->count++] = (PetriSuccessor){
        (uint32_t)list->used, move->transition ? move->transition->number : PETRI_NO_TRANSITION, 0};
    return list->used <= MOST_SUCCESSOR_WORDS;
}

bool petri_space_expand(PetriSpace *space, PetriCode state, PetriBirth birth, PetriSuccessors *list,
                        GError **error)
{
    PetriTokenCount tokens;
    bool expanded;
    if (space->packing) {
        expanded =
            petri_packed_expand(space->packing, state.words, birth, space->scratch, list, &tokens);
        /* A token that is ready and an equal one that is not are in different cells. */
        if (space->has_delays)
            tokens = count_tokens(petri_space_marking(space, state));
    } else {
        petri_game_load(space->game, state);
        tokens = count_tokens(petri_game_marking(space->game));
        expanded = petri_game_moves(space->game, append, list, error);
    }
    space->most =
        (PetriTokenCount){MAX(space->most.all, tokens.all), MAX(space->most.alike, tokens.alike)};
    if (!expanded || list->used <= MOST_SUCCESSOR_WORDS)
        return expanded;
    g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT, "one marking has over %zu MiB of successors",
                MOST_SUCCESSOR_WORDS * sizeof(uint64_t) >> 20);
    return false;
}
