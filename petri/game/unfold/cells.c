/* The values that each place may come to hold, each of which becomes a cell. */
#include "petri/game/unfold/unfolder.h"

#include <string.h>

static void note_value(PetriUnfolder *unfolder, unsigned bag, const PetriWord *words)
{
    if (petri_bag_find(&unfolder->game->marking->bags[bag], words) >= 0 ||
        petri_bag_find(&unfolder->found->bags[bag], words) >= 0)
        return;
    const PetriPlace *place = unfolder->game->rule->shapes[bag].place;
    if (++unfolder->cell_count > unfolder->most_cells)
        petri_game_fail(unfolder->game, place->at,
                        "%s cannot be unfolded: it may hold too many different values, and the "
                        "limit is %u in all places",
                        place->name, unfolder->most_cells);
    petri_bag_add(&unfolder->found->bags[bag], words, PETRI_OMEGA);
    if (bag % 2)
        note_value(unfolder, bag - 1, words);
}

static void admit_values(const PetriUnfolder *unfolder)
{
    for (unsigned i = 0; i < unfolder->found->bag_count; i++) {
        PetriBag *bag = &unfolder->found->bags[i];
        for (unsigned row = 0; row < bag->length; row++)
            petri_bag_add(&unfolder->game->marking->bags[i], petri_bag_row(bag, row) + 1,
                          PETRI_OMEGA);
        bag->length = 0;
    }
}

static bool note_given(PetriGame *game, void *data)
{
    PetriUnfolder *unfolder = data;
    do {
        if (unfolder->firings_left-- == 0)
            petri_refuse_bindings(unfolder);
        g_array_set_size(game->effects, 0);
        petri_game_fire(game);
        for (unsigned i = 0; i < game->effects->len && !game->failure; i++) {
            const PetriEffect *effect = &g_array_index(game->effects, PetriEffect, i);
            if (effect->count > 0)
                note_value(unfolder, effect->shape->number, effect->words);
        }
    } while (petri_game_goes_on(game) && petri_game_choose_again(game));
    return !game->failure;
}

static bool find_values(PetriUnfolder *unfolder, const PetriMarking *initial)
{
    PetriGame *game = unfolder->game;
    petri_marking_empty(game->marking);
    for (unsigned i = 0; i < initial->bag_count; i++) {
        const PetriBag *bag = &initial->bags[i];
        for (unsigned row = 0; row < bag->length; row++)
            note_value(unfolder, i, petri_bag_row(bag, row) + 1);
        if (bag->shape->width == 0 && !bag->shape->unready)
            note_value(unfolder, i, NULL);
    }
    admit_values(unfolder);
    for (unsigned before = 0; before != unfolder->cell_count && !game->failure;) {
        before = unfolder->cell_count;
        for (unsigned i = 0; i < game->rule->net->transitions->len && !game->failure; i++) {
            unsigned known = unfolder->cell_count;
            petri_game_bind(game, &game->rule->transitions[i], note_given, unfolder);
            if (known != unfolder->cell_count)
                admit_values(unfolder);
        }
    }
    return !game->failure;
}

static void list_cells(const PetriUnfolder *unfolder, const PetriMarking *initial)
{
    PetriUnfolding *unfolding = unfolder->unfolding;
    for (unsigned i = 0; i < initial->bag_count; i++) {
        const PetriBag *bag = &unfolder->game->marking->bags[i];
        unfolder->first_cell[i] = unfolding->cells->len;
        for (unsigned row = 0; row < bag->length; row++) {
            PetriWord *words = PETRI_NEW(unfolding->arena, PetriWord, bag->shape->width + 1);
            memcpy(words, petri_bag_row(bag, row) + 1, bag->shape->width * sizeof *words);
            int at = petri_bag_find(&initial->bags[i], words);
            PetriCell cell = {bag->shape, words,
                              at < 0 ? 0 : petri_bag_row(&initial->bags[i], (unsigned)at)->whole};
            g_array_append_val(unfolding->cells, cell);
        }
    }
}

bool petri_make_cells(PetriUnfolder *unfolder, const PetriMarking *initial)
{
    if (!find_values(unfolder, initial))
        return false;
    list_cells(unfolder, initial);
    return true;
}
