#include "petri/game/unfold.h"

#include "petri/game/unfold/unfolder.h"
#include "petri/match/conflicts.h"

/* The search for values goes over every binding in each round. */
enum { FIRINGS_PER_GROUND = 10 };

bool petri_refuse_unfolding(const PetriUnfolder *unfolder, BasePosition at, const char *name,
                            const char *reason)
{
    petri_game_fail(unfolder->game, at, "%s cannot be unfolded: %s", name, reason);
    return false;
}

bool petri_refuse_transition(const PetriUnfolder *unfolder, const char *reason)
{
    const PetriTransition *transition = unfolder->game->routine->transition;
    return petri_refuse_unfolding(unfolder, transition->at, transition->name, reason);
}

bool petri_refuse_bindings(const PetriUnfolder *unfolder)
{
    g_autofree char *reason = g_strdup_printf(
        "it has too many bindings, and the limit is %u in all transitions", unfolder->most_grounds);
    return petri_refuse_transition(unfolder, reason);
}

static bool has_a_form(const PetriUnfolder *unfolder)
{
    const PetriRule *rule = unfolder->game->rule;
    for (const PetriShape *shape = rule->shapes; shape < rule->shapes + rule->bag_count; shape++) {
        if (shape->queues)
            return petri_refuse_unfolding(unfolder, shape->place->at, shape->place->name,
                                          "the order of its tokens matters");
    }
    for (unsigned i = 0; i < rule->net->transitions->len; i++) {
        const PetriRoutineRule *routine = unfolder->game->routine = &rule->transitions[i];
        g_autoptr(GPtrArray) counts = g_ptr_array_new();
        petri_collect_unguarded_counts(routine->transition, counts);
        if (routine->transition->least)
            return petri_refuse_transition(unfolder, "it has a \"least\"");
        if (counts->len > 0 || routine->snapshot)
            return petri_refuse_transition(unfolder, "what it takes or gives depends on a count");
        g_autoptr(GPtrArray) sweeps = petri_list_sweeps(routine->body);
        for (unsigned j = 0; j < sweeps->len; j++) {
            if (((const PetriStatement *)sweeps->pdata[j])->body)
                return petri_refuse_transition(
                    unfolder,
                    "it does something for each token of a \"take all\" or a \"cancel all\"");
        }
    }
    return true;
}

static GArray *new_array(PetriArena *arena, size_t item_bytes)
{
    return petri_arena_own(arena, g_array_new(FALSE, FALSE, (unsigned)item_bytes),
                           (GDestroyNotify)g_array_unref);
}

PetriUnfolding *petri_unfold(const PetriRule *rule, void *context, unsigned most_cells,
                             unsigned most_grounds, GError **error)
{
    return petri_unfold_while(rule, context, most_cells, most_grounds, (PetriPatience){0}, error);
}

PetriUnfolding *petri_unfold_while(const PetriRule *rule, void *context, unsigned most_cells,
                                   unsigned most_grounds, PetriPatience patience, GError **error)
{
    g_autoptr(PetriGame) game = petri_game_new(rule, context);
    g_autoptr(PetriMarking) initial = petri_game_initial(game, error);
    if (!initial)
        return NULL;
    if (initial->unstarted) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s cannot be unfolded: its initial marking is random", rule->net->path);
        return NULL;
    }
    PetriArena *arena = petri_arena_new();
    g_autoptr(PetriUnfolding) unfolding = PETRI_NEW(arena, PetriUnfolding, 1);
    *unfolding = (PetriUnfolding){arena, rule, new_array(arena, sizeof(PetriCell)),
                                  new_array(arena, sizeof(PetriGround))};
    g_autoptr(PetriMarking) found = petri_marking_new(rule->shapes, rule->bag_count);
    PetriUnfolder unfolder = {unfolding,
                              game,
                              found,
                              0,
                              most_cells,
                              most_grounds,
                              (uint64_t)FIRINGS_PER_GROUND * most_grounds,
                              PETRI_NEW(arena, unsigned, rule->bag_count),
                              new_array(arena, sizeof(PetriTouch))};
    game->patience = patience;
    game->effects = new_array(arena, sizeof(PetriEffect));
    if (has_a_form(&unfolder) && petri_make_cells(&unfolder, initial) &&
        petri_make_grounds(&unfolder))
        return g_steal_pointer(&unfolding);
    g_propagate_error(error, g_steal_pointer(&game->failure));
    return NULL;
}

void petri_unfolding_free(PetriUnfolding *unfolding)
{
    petri_arena_free(unfolding->arena);
}
