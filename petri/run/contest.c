/* Which of a level's enabled transitions fires. The first has its oldest binding proposed. The
 * bindings of others that want one of its tokens, and those that want theirs, join it in a draw by
 * the transitions' weights. No number is drawn if nothing competes. */
#include "petri/match/plan.h"
#include "petri/run/agenda.h"

#include <string.h>

static unsigned arc_number(const PetriUse *use)
{
    return (unsigned)(use->arc - use->transition->arcs);
}

static bool binds_one_token(const PetriUse *use)
{
    return use->arc && !use->arc->weight;
}

/* Whether no older binding of its own transition wants a token of the proposed one. */
static bool has_first_claim(PetriSimulation *simulation, PetriAgenda *agenda)
{
    const PetriArc *arcs = agenda->transition->arcs;
    unsigned count = agenda->transition->arc_count;
    PetriToken **tokens = g_newa(PetriToken *, count + 1);
    memcpy(tokens, agenda->tokens, count * sizeof(PetriToken *));
    bool stood_in = false;
    for (unsigned i = 0; i < count; i++) {
        const PetriListener *listener = agenda->listeners->pdata[i];
        if (arcs[i].kind == PETRI_READ)
            continue;
        if (!listener->stand_in || !stood_in)
            petri_agenda_search_by(simulation, agenda, i, tokens[i]);
        stood_in |= listener->stand_in != NULL;
        for (unsigned j = 0; listener->overlapping && j < count; j++) {
            if (petri_arcs_overlap(&arcs[i], &arcs[j]))
                petri_agenda_search_by(simulation, agenda, j, tokens[i]);
        }
    }
    return memcmp(tokens, agenda->tokens, count * sizeof(PetriToken *)) == 0;
}

static bool holds(const PetriAgenda *agenda, const PetriToken *token)
{
    for (unsigned i = 0; i < agenda->transition->arc_count; i++) {
        if (agenda->tokens[i] == token)
            return true;
    }
    return false;
}

/* Whether the transition of `use` could fire with `token` now. If so, that binding is proposed. */
static bool wants(PetriSimulation *simulation, const PetriUse *use, const PetriToken *token)
{
    PetriAgenda *agenda = &simulation->agendas[use->transition->number];
    unsigned arc = arc_number(use);
    if (agenda->bindings_interact)
        return petri_agenda_resolve(simulation, agenda) && holds(agenda, token);
    agenda->proposed = false;
    petri_agenda_search_by(simulation, agenda, arc, token);
    return agenda->proposed && holds(agenda, token) && has_first_claim(simulation, agenda);
}

static void join(PetriSimulation *simulation, PetriAgenda *agenda)
{
    agenda->contending = true;
    simulation->contenders[simulation->contender_count++] = agenda;
}

typedef struct {
    const PetriUse *own, *other;
    PetriAgenda *rival;
} Rivalry;

static GArray *list_rivalries(PetriSimulation *simulation, const PetriAgenda *agenda)
{
    GArray *rivalries = g_array_new(false, false, sizeof(Rivalry));
    for (unsigned i = 0; i < agenda->role->uses->len; i++) {
        const PetriUse *own = agenda->role->uses->pdata[i];
        const GPtrArray *others = simulation->conflicts.places[own->pattern.place->number].uses;
        for (unsigned j = 0; j < others->len; j++) {
            const PetriUse *other = others->pdata[j];
            Rivalry rivalry = {own, other, &simulation->agendas[other->transition->number]};
            if (rivalry.rival != agenda && petri_uses_compete(own, other))
                g_array_append_val(rivalries, rivalry);
        }
    }
    return rivalries;
}

/* The lists of transitions that share a place grow with the square of their number. So in a large
 * net a long one is made again each time, which costs about as much as going through it. */
static bool is_worth_keeping(const PetriSimulation *simulation, const GArray *rivalries)
{
    enum { MOST_KEPT = 1 << 22 };
    return rivalries->len <= MOST_KEPT / simulation->net->transitions->len;
}

/* A weighted arc or a "take all" has no one token, so whatever is enabled against it competes. */
static void join_rivals(PetriSimulation *simulation, const PetriAgenda *agenda,
                        const GArray *rivalries)
{
    const Rivalry *each = (const void *)rivalries->data;
    for (unsigned left = rivalries->len; left > 0; left--, each++) {
        if (each->rival->heap->len == 0 || each->rival->contending)
            continue;
        if (binds_one_token(each->own) && binds_one_token(each->other)
                ? wants(simulation, each->other, agenda->tokens[arc_number(each->own)])
                : petri_agenda_resolve(simulation, each->rival))
            join(simulation, each->rival);
    }
}

static void gather_rivals(PetriSimulation *simulation, PetriAgenda *agenda)
{
    GArray *rivalries = agenda->rivalries ? agenda->rivalries : list_rivalries(simulation, agenda);
    join_rivals(simulation, agenda, rivalries);
    if (agenda->rivalries)
        return;
    if (is_worth_keeping(simulation, rivalries))
        agenda->rivalries =
            petri_arena_own(simulation->arena, rivalries, (GDestroyNotify)g_array_unref);
    else
        g_array_unref(rivalries);
}

/* Whether any transition that shares a place with `agenda` could yet join. `spent` collects the
 * places where none can. */
static bool has_outsider(const PetriSimulation *simulation, const PetriAgenda *agenda,
                         GHashTable *spent)
{
    for (unsigned i = 0; i < agenda->role->uses->len; i++) {
        const PetriUse *own = agenda->role->uses->pdata[i];
        GPtrArray *others = simulation->conflicts.places[own->pattern.place->number].uses;
        if (g_hash_table_contains(spent, others))
            continue;
        for (unsigned j = 0; j < others->len; j++) {
            const PetriUse *other = others->pdata[j];
            const PetriAgenda *rival = &simulation->agendas[other->transition->number];
            if (rival->heap->len > 0 && !rival->contending &&
                rival->role->level == agenda->role->level)
                return true;
        }
        g_hash_table_add(spent, others);
    }
    return false;
}

/* In a crowd, each would otherwise go through all the rest only to find that they have joined. */
G_GNUC_NO_INLINE static void gather_crowd(PetriSimulation *simulation, unsigned first)
{
    g_autoptr(GHashTable) spent = g_hash_table_new(NULL, NULL);
    for (unsigned i = first; i < simulation->contender_count; i++) {
        if (has_outsider(simulation, simulation->contenders[i], spent))
            gather_rivals(simulation, simulation->contenders[i]);
    }
}

static PetriAgenda *contest(PetriSimulation *simulation, PetriAgenda *first)
{
    enum { CROWD = 32 };
    simulation->contender_count = 0;
    join(simulation, first);
    unsigned asked = 0;
    while (asked < simulation->contender_count && simulation->contender_count < CROWD)
        gather_rivals(simulation, simulation->contenders[asked++]);
    if (asked < simulation->contender_count)
        gather_crowd(simulation, asked);
    unsigned count = simulation->contender_count;
    double total = 0;
    for (unsigned i = 0; count > 1 && i < count; i++)
        total += simulation->contenders[i]->transition->weight;
    double lot = count > 1 ? total * sim_random_uniform(&simulation->choices) : 0;
    PetriAgenda *winner = first;
    for (unsigned i = 0; i < count; i++) {
        PetriAgenda *agenda = simulation->contenders[i];
        winner = lot >= 0 ? agenda : winner;
        lot -= agenda->transition->weight;
        agenda->contending = false;
    }
    return winner;
}

int petri_choose_firing(PetriMachine *machine, unsigned level)
{
    PetriSimulation *simulation = petri_simulation_of(machine);
    PetriAgenda *agenda = machine->levels[level].first_awake;
    if (!petri_agenda_resolve(simulation, agenda)) {
        agenda->awake = false;
        machine->levels[level].first_awake = agenda->next_awake;
        if (!agenda->next_awake)
            machine->busy &= machine->busy - 1;
        return -1;
    }
    if (agenda->role->contested)
        agenda = contest(simulation, agenda);
    return simulation->failure ? -1 : (int)(agenda - simulation->agendas);
}
