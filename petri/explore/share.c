#include "petri/explore/share.h"

#include <string.h>

enum { MOST_WORDS = 1 << 18 /* of successors, after which a share pauses */ };

void petri_share_fill(PetriShare *share, const PetriStates *states, uint32_t first, uint32_t count,
                      const PetriBirth *births)
{
    share->first = first;
    share->count = count;
    share->done = 0;
    for (uint32_t i = 0; i < count; i++) {
        share->starts[i + 1] = share->starts[i] + petri_states_code(states, first + i).length;
        share->births[i] = births ? births[i] : PETRI_UNKNOWN_BIRTH;
    }
    if (share->starts[count] >= share->word_capacity) {
        share->word_capacity = 2 * share->starts[count] + 1;
        share->words = g_renew(uint64_t, share->words, share->word_capacity);
    }
    memcpy(share->words, petri_states_code(states, first).words,
           share->starts[count] * sizeof *share->words);
}

static void hash_successors(PetriShare *share)
{
    const PetriSuccessors list = share->successors;
    if (list.count > share->hash_capacity) {
        share->hash_capacity = 2 * list.count;
        share->hashes = g_renew(uint64_t, share->hashes, share->hash_capacity);
    }
    for (size_t i = 0; i < list.count; i++)
        share->hashes[i] = petri_code_hash(petri_successor_code(&list, i));
}

void petri_share_expand(PetriShare *share, const PetriGraph *graph, PetriSpace *space)
{
    PetriSuccessors *list = &share->successors;
    list->count = list->used = 0;
    bool has_conditions = graph->rule->net->conditions->len > 0;
    for (uint32_t i = share->done; i < share->count && list->used < MOST_WORDS; share->done = ++i) {
        PetriCode state = {share->words + share->starts[i],
                           share->starts[i + 1] - share->starts[i]};
        size_t before = list->count;
        list->left_out = 0;
        share->failed = !petri_space_expand(space, state, share->births[i], list, &share->fault);
        size_t edges = list->count - before + list->left_out;
        share->results[i].verdict = (PetriVerdict){0};
        if (!share->failed && (has_conditions || edges == 0))
            share->failed = !petri_judge_state(graph, space, state, edges == 0,
                                               &share->results[i].verdict, &share->fault);
        if (share->failed) {
            list->count = before;
            break;
        }
        share->results[i].end = (uint32_t)list->count;
        share->results[i].edges = (uint32_t)edges;
    }
    petri_space_note_fired(space, list);
    hash_successors(share);
}

void petri_share_clear(PetriShare *share)
{
    g_clear_error(&share->fault);
    petri_successors_clear(&share->successors);
    g_free(share->words);
    g_free(share->hashes);
}
