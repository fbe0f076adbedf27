#include "petri/run/agenda.h"

struct PetriSeed {
    PetriSeed *next;  /* of the same bucket */
    PetriSeed **link; /* what points to this one */
    const PetriListener *listener;
    PetriBucket *bucket;
    unsigned position; /* in the heap */
    uint64_t rank[];   /* no binding under it ranks lower; 0 first if it is yet to be searched */
};

static unsigned rank_length(const PetriAgenda *agenda)
{
    return 1 + agenda->transition->arc_count;
}

void petri_agenda_init(PetriSimulation *simulation, const PetriTransition *transition)
{
    PetriArena *arena = simulation->arena;
    PetriAgenda *agenda = &simulation->agendas[transition->number];
    *agenda = (PetriAgenda){
        .transition = transition,
        .role = &simulation->conflicts.transitions[transition->number],
        .listeners = petri_arena_list(arena),
        .bindings_interact = petri_bindings_interact(transition),
        .heap = petri_arena_list(arena),
        .tokens = PETRI_NEW(arena, PetriToken *, transition->arc_count),
    };
    agenda->rank = PETRI_NEW(arena, uint64_t, rank_length(agenda));
    agenda->other_rank = PETRI_NEW(arena, uint64_t, rank_length(agenda));
    agenda->seeds = (PetriPool){
        .arena = arena, .item_bytes = sizeof(PetriSeed) + rank_length(agenda) * sizeof(uint64_t)};
}

static bool ranks_before(const uint64_t *a, const uint64_t *b, unsigned length)
{
    unsigned i = 0;
    while (i + 1 < length && a[i] == b[i] && a[0] != 0)
        i++;
    return a[i] < b[i];
}

static void place_seed(const PetriAgenda *agenda, PetriSeed *seed, unsigned position)
{
    agenda->heap->pdata[position] = seed;
    seed->position = position;
}

/* For a seed that is yet to be searched, which ranks before any that has been. */
static void lift(const PetriAgenda *agenda, PetriSeed *seed)
{
    unsigned at = seed->position;
    for (; at > 0; at = (at - 1) / 2) {
        PetriSeed *parent = agenda->heap->pdata[(at - 1) / 2];
        if (parent->rank[0] == 0)
            break;
        place_seed(agenda, parent, at);
    }
    place_seed(agenda, seed, at);
}

/* Puts a seed at the top, and lets it down to where it belongs. */
static void sink(const PetriAgenda *agenda, PetriSeed *seed)
{
    PetriSeed **heap = (PetriSeed **)agenda->heap->pdata;
    unsigned at = 0, count = agenda->heap->len, length = rank_length(agenda);
    for (unsigned child = 1; child < count; child = 2 * at + 1) {
        child +=
            child + 1 < count && ranks_before(heap[child + 1]->rank, heap[child]->rank, length);
        if (!ranks_before(heap[child]->rank, seed->rank, length))
            break;
        place_seed(agenda, heap[child], at);
        at = child;
    }
    place_seed(agenda, seed, at);
}

static void enlist(PetriMachine *machine, PetriAgenda *agenda)
{
    PetriLevel *level = &machine->levels[agenda->role->level];
    agenda->awake = true;
    agenda->next_awake = NULL;
    *(level->first_awake ? &level->last_awake->next_awake : &level->first_awake) = agenda;
    level->last_awake = agenda;
    machine->busy |= petri_bit(agenda->role->level);
}

void petri_agenda_wake(PetriMachine *machine, const PetriListener *listener, PetriBucket *bucket)
{
    if (listener->stand_in) {
        listener = listener->stand_in;
        bucket = listener->bucket;
    }
    PetriAgenda *agenda = listener->agenda;
    PetriSeed *seed = agenda->heap->len > 0 ? bucket->seeds : NULL;
    while (seed && seed->listener != listener)
        seed = seed->next;
    if (!seed) {
        seed = petri_pool_get(&agenda->seeds);
        *seed = (PetriSeed){bucket->seeds, &bucket->seeds, listener, bucket, agenda->heap->len};
        if (seed->next)
            seed->next->link = &seed->next;
        bucket->seeds = seed;
        g_ptr_array_add(agenda->heap, seed);
    }
    seed->rank[0] = 0;
    lift(agenda, seed);
    if (!agenda->awake)
        enlist(machine, agenda);
}

static void retire_top(PetriAgenda *agenda)
{
    PetriSeed *seed = agenda->heap->pdata[0];
    *seed->link = seed->next;
    if (seed->next)
        seed->next->link = seed->link;
    PetriSeed *last = g_ptr_array_steal_index_fast(agenda->heap, agenda->heap->len - 1);
    if (last != seed)
        sink(agenda, last);
    petri_pool_put(&agenda->seeds, seed);
}

/* Orders as the reals do, and is never 0. */
static uint64_t real_rank(double real)
{
    uint64_t bits = (uint64_t)(PetriWord){.real = real}.whole;
    return real < 0 ? ~bits : bits | UINT64_C(1) << 63;
}

void petri_agenda_propose(PetriAgenda *agenda, PetriToken *const *tokens, double least)
{
    const PetriTransition *transition = agenda->transition;
    uint64_t *rank = agenda->other_rank;
    rank[0] = real_rank(least);
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriToken *token = tokens[i];
        if (transition->arcs[i].kind == PETRI_CANCEL)
            rank[1 + i] = (uint64_t)token->words[token->store->width].whole;
        else
            rank[1 + i] = token ? token->age : 0;
    }
    if (agenda->proposed && !ranks_before(rank, agenda->rank, rank_length(agenda)))
        return;
    agenda->proposed = true;
    agenda->rank[0] = rank[0];
    for (unsigned i = 0; i < transition->arc_count; i++) {
        agenda->tokens[i] = tokens[i];
        agenda->rank[1 + i] = rank[1 + i];
    }
}

static bool search(PetriSimulation *simulation, const PetriListener *listener)
{
    listener->agenda->proposed = false;
    petri_execute(&simulation->machine, listener->search);
    return listener->agenda->proposed && !simulation->failure;
}

bool petri_agenda_resolve(PetriSimulation *simulation, PetriAgenda *agenda)
{
    while (agenda->heap->len > 0) {
        PetriSeed *seed = agenda->heap->pdata[0];
        const PetriIndex *index = seed->listener->index;
        for (unsigned i = 0; index && i < index->key_count; i++)
            simulation->machine.registers[PETRI_REGISTER_INPUT + i] = seed->bucket->key[i];
        if (!search(simulation, seed->listener)) {
            retire_top(agenda);
            continue;
        }
        if (agenda->heap->len == 1)
            return true;
        for (unsigned i = 0; i < rank_length(agenda); i++)
            seed->rank[i] = agenda->rank[i];
        sink(agenda, seed);
        if (seed->position == 0)
            return true;
    }
    return false;
}

void petri_agenda_search_by(PetriSimulation *simulation, PetriAgenda *agenda, unsigned arc,
                            const PetriToken *token)
{
    const PetriListener *listener = agenda->listeners->pdata[arc];
    const PetriIndex *index = listener->index;
    for (unsigned i = 0; i < index->key_count; i++)
        simulation->machine.registers[PETRI_REGISTER_INPUT + i] = token->words[index->key_words[i]];
    if (petri_index_admits(index, token->words))
        petri_execute(&simulation->machine,
                      (listener->stand_in ? listener->stand_in : listener)->search);
}
