#include "petri/explore/share.h"

#include <string.h>

enum { MOST_WORDS = 1 << 20 /* of successors, after which a share ends early */ };

static void make_room(PetriShare *share)
{
    if (share->successors.count < share->capacity)
        return;
    share->capacity = 2 * share->successors.count + 1;
    share->sought = g_renew(PetriSought, share->sought, share->capacity);
    share->addresses = g_renew(PetriAddress, share->addresses, share->capacity);
    share->places = g_renew(uint32_t, share->places, share->capacity);
    share->hashes = g_renew(uint64_t, share->hashes, share->capacity);
}

static void deal_out(PetriShare *share)
{
    make_room(share);
    const PetriSuccessors list = share->successors;
    uint32_t next[PETRI_STORES + 1] = {0};
    for (uint32_t i = 0, start = 0; i < list.count; start = list.each[i++].end) {
        share->hashes[i] =
            petri_code_hash((PetriCode){list.words + start, list.each[i].end - start});
        next[petri_store_for(share->hashes[i]) + 1]++;
    }
    for (unsigned store = 0; store < PETRI_STORES; store++)
        next[store + 1] += next[store];
    memcpy(share->starts, next, sizeof next);
    for (uint32_t i = 0, start = 0; i < list.count; start = list.each[i++].end) {
        uint32_t place = share->places[i] = next[petri_store_for(share->hashes[i])]++;
        share->sought[place] = (PetriSought){share->hashes[i], start, list.each[i].end - start};
    }
}

void petri_share_expand(PetriShare *share, const PetriGraph *graph, PetriSpace *space)
{
    PetriSuccessors *list = &share->successors;
    list->count = list->used = share->done = 0;
    g_clear_error(&share->fault);
    bool has_conditions = graph->rule->net->conditions->len > 0;
    bool keeps_edges = graph->inside->exploration.keeps_edges;
    for (uint32_t i = 0; i < share->states.count && list->used < MOST_WORDS; share->done = ++i) {
        PetriCode state = petri_frontier_code(&share->states, i);
        PetriBirth birth = keeps_edges ? PETRI_UNKNOWN_BIRTH : share->states.births[i];
        size_t before = list->count;
        list->left_out = 0;
        share->failed = !petri_space_expand(space, state, birth, list, &share->fault);
        size_t edges = list->count - before + list->left_out;
        if (!share->failed && (has_conditions || edges == 0))
            share->failed = !petri_judge_state(graph, space, state, edges == 0, &share->verdicts[i],
                                               &share->fault);
        if (share->failed) {
            list->count = before;
            break;
        }
        share->fans[i].end = (uint32_t)list->count;
        share->fans[i].edges = (uint32_t)edges;
    }
    petri_space_note_fired(space, list);
    deal_out(share);
}

void petri_share_look_up(PetriShare *share, const PetriStates *states, unsigned store)
{
    uint32_t start = share->starts[store], count = share->starts[store + 1] - start;
    if (count == 0)
        return;
    uint32_t *found = share->addresses + start;
    petri_store_add(states->stores[store], share->sought + start, count, share->successors.words,
                    found);
    for (uint32_t i = 0; i < count; i++)
        found[i] = found[i] * PETRI_STORES + store;
}

void petri_share_clear(PetriShare *share)
{
    g_clear_error(&share->fault);
    petri_frontier_clear(&share->states);
    petri_successors_clear(&share->successors);
    g_free(share->sought);
    g_free(share->addresses);
    g_free(share->places);
    g_free(share->hashes);
    *share = (PetriShare){0};
}
