#include "petri/follower.h"

#include "petri/limits.h"

/* A statement that is tapped. Its call has this as the first argument. */
typedef struct {
    const PetriFollower *follower;
    const PetriStatement *statement;
} Site;

typedef struct {
    const PetriFollower *follower;
    PetriArena *arena;
    const bool *wanted; /* by place */
    PetriTransition *transition;
} Tapper;

static const char *relay_give(void *context G_GNUC_UNUSED, const PetriWord *arguments,
                              PetriWord *result G_GNUC_UNUSED)
{
    const Site *site = arguments[0].pointer;
    site->follower->taps->give(site->statement->pattern.place, &arguments[2], arguments[1].real,
                               site->follower->data);
    return NULL;
}

/* The second argument says whether a token follows. */
static const char *relay_sweep(void *context G_GNUC_UNUSED, const PetriWord *arguments,
                               PetriWord *result G_GNUC_UNUSED)
{
    const Site *site = arguments[0].pointer;
    site->follower->taps->sweep(site->statement->pattern.place,
                                arguments[1].whole ? &arguments[2] : NULL, site->follower->data);
    return NULL;
}

static const char *relay_observe(void *context G_GNUC_UNUSED, const PetriWord *arguments,
                                 PetriWord *result G_GNUC_UNUSED)
{
    const Site *site = arguments[0].pointer;
    site->follower->taps->observe(site->statement->target, arguments[1].real, site->follower->data);
    return NULL;
}

/* Puts a call at `link`. Its operands are evaluated twice, which is safe because the checker has
 * moved every draw and stateful call into a statement of its own. */
static void insert_call(const Tapper *tapper, PetriStatement **link, const PetriStatement *about,
                        PetriCall relay, const PetriExpression *value,
                        const PetriExpression *const *words)
{
    Site *site = PETRI_NEW(tapper->arena, Site, 1);
    *site = (Site){tapper->follower, about};
    const PetriExpression *operands[2 + PETRI_MAX_WIDTH] = {
        petri_whole(tapper->arena, (PetriWord){.pointer = site}.whole), value};
    unsigned width = words ? about->pattern.place->colour->width : 0;
    for (unsigned word = 0; word < width; word++)
        operands[2 + word] = words[word];
    PetriExtern *function = PETRI_NEW(tapper->arena, PetriExtern, 1);
    *function = (PetriExtern){.name = "tap", .stateful = true, .call = relay};
    PetriExpression *call =
        petri_expression_new(tapper->arena, PETRI_CALL, about->at, operands, 2 + width);
    call->function = function;
    call->slot = call->results = PETRI_ANY_WHOLE;
    PetriStatement *made = PETRI_NEW(tapper->arena, PetriStatement, 1);
    *made = (PetriStatement){.kind = PETRI_ASSIGN,
                             .at = about->at,
                             .target = tapper->transition->variable_count++,
                             .value = call,
                             .next = *link};
    *link = made;
}

static void tap_sweep(const Tapper *tapper, PetriStatement *sweep)
{
    const PetriColour *colour = sweep->pattern.place->colour;
    const PetriExpression *words[PETRI_MAX_WIDTH] = {0};
    for (unsigned word = 0; word < colour->width; word++) {
        PetriExpression *variable =
            petri_expression_new(tapper->arena, PETRI_VARIABLE, sweep->at, NULL, 0);
        variable->variable = sweep->target + word;
        variable->slot = colour->slots[word];
        words[word] = variable;
    }
    insert_call(tapper, &sweep->body, sweep, relay_sweep, petri_whole(tapper->arena, 1), words);
    insert_call(tapper, &sweep->next, sweep, relay_sweep, petri_whole(tapper->arena, 0), NULL);
}

static void tap_statements(const Tapper *tapper, PetriStatement *first)
{
    for (PetriStatement *each = first; each; each = each->next) {
        tap_statements(tapper, each->body);
        tap_statements(tapper, each->otherwise);
        bool sweeps = each->kind == PETRI_TAKE_ALL || each->kind == PETRI_CANCEL_ALL;
        if (each->kind == PETRI_OBSERVE)
            insert_call(tapper, &each->next, each, relay_observe, each->value, NULL);
        else if (each->kind == PETRI_GIVE && tapper->wanted[each->pattern.place->number])
            insert_call(tapper, &each->next, each, relay_give, each->value, each->pattern.terms);
        else if (sweeps && tapper->wanted[each->pattern.place->number])
            tap_sweep(tapper, each);
    }
}

void petri_tap(const PetriFollower *follower, PetriNet *net)
{
    if (!follower || !follower->taps)
        return;
    g_autofree bool *wanted = g_new0(bool, net->places->len);
    for (unsigned i = 0; i < net->places->len; i++)
        wanted[i] = follower->taps->wants(net, net->places->pdata[i], follower->data);
    for (unsigned i = 0; i < net->transitions->len; i++) {
        Tapper tapper = {follower, net->arena, wanted, net->transitions->pdata[i]};
        tap_statements(&tapper, tapper.transition->body);
    }
}

PetriSimulation *petri_follow(const PetriFollower *follower, const PetriNet *net,
                              PetriSimulationOptions options, GError **error)
{
    if (follower) {
        options.trace = follower->fire;
        options.trace_data = follower->data;
    }
    PetriSimulation *simulation = petri_simulation_new(net, options, error);
    if (simulation && follower)
        follower->start(net, simulation, follower->data);
    return simulation;
}

void petri_unfollow(const PetriFollower *follower)
{
    if (follower)
        follower->stop(follower->data);
}
