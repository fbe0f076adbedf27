#include "petri/explore/states.h"

void petri_states_init(PetriStates *states, size_t width)
{
    *states = (PetriStates){.width = width};
    for (unsigned i = 0; i < PETRI_STORES; i++)
        states->stores[i] = petri_store_new(width);
}

void petri_states_clear(PetriStates *states)
{
    for (unsigned i = 0; i < PETRI_STORES; i++)
        g_clear_pointer(&states->stores[i], petri_store_free);
    g_free(states->addresses);
    g_free(states->parents);
    g_free(states->numbers);
    *states = (PetriStates){0};
}

size_t petri_states_size_bytes(const PetriStates *states, size_t more)
{
    size_t count = states->count + more;
    size_t words = states->words + (states->width ? more * states->width : count);
    return words * sizeof(uint64_t) + PETRI_STORES * petri_store_table_bytes(count / PETRI_STORES) +
           (2 * count + states->noted) * sizeof(uint32_t);
}

void petri_states_reserve(PetriStates *states, size_t more)
{
    if (states->count + more <= states->capacity)
        return;
    states->capacity = 2 * (states->count + more);
    states->addresses = g_renew(PetriAddress, states->addresses, states->capacity);
    states->parents = g_renew(uint32_t, states->parents, states->capacity);
}

uint32_t petri_states_append(PetriStates *states, PetriCode code, uint32_t parent)
{
    PetriSought sought = {petri_code_hash(code), 0, (uint32_t)code.length};
    unsigned store = petri_store_for(sought.hash);
    uint32_t position;
    petri_store_add(states->stores[store], &sought, 1, code.words, &position);
    petri_states_reserve(states, 1);
    petri_states_admit(states, position * PETRI_STORES + store, code.length, parent);
    return states->count - 1;
}

void petri_states_number(PetriStates *states, uint32_t *addresses, size_t count)
{
    for (; states->noted < states->count; states->noted++) {
        size_t address = states->addresses[states->noted];
        if (address >= states->number_capacity) {
            states->number_capacity = 2 * address + 1;
            states->numbers = g_renew(uint32_t, states->numbers, states->number_capacity);
        }
        states->numbers[address] = (uint32_t)states->noted;
    }
    for (size_t i = 0; i < count; i++)
        addresses[i] = states->numbers[addresses[i]];
}

uint32_t petri_states_find(PetriStates *states, PetriCode code, uint64_t hash)
{
    unsigned store = petri_store_for(hash);
    uint32_t position = petri_store_find(states->stores[store], code, hash);
    if (position == PETRI_NOT_STORED)
        return PETRI_NO_STATE;
    uint32_t state = position * PETRI_STORES + store;
    petri_states_number(states, &state, 1);
    return state;
}

PetriCode petri_states_code(const PetriStates *states, uint32_t state)
{
    PetriAddress address = states->addresses[state];
    return petri_store_code(states->stores[address % PETRI_STORES], address / PETRI_STORES);
}

void petri_states_settle(PetriStates *states)
{
    for (unsigned i = 0; i < PETRI_STORES; i++)
        petri_store_truncate(states->stores[i], states->admitted[i]);
}
