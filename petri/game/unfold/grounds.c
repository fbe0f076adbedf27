/* What each binding needs of the cells, and does to them. */
#include "petri/game/text.h"
#include "petri/game/unfold/unfolder.h"

static PetriTouch *touch(const PetriUnfolder *unfolder, unsigned bag, int row)
{
    GArray *touches = unfolder->touches;
    unsigned cell = unfolder->first_cell[bag] + (unsigned)row, at = touches->len;
    while (at > 0 && g_array_index(touches, PetriTouch, at - 1).cell >= cell)
        at--;
    if (at == touches->len || g_array_index(touches, PetriTouch, at).cell != cell)
        g_array_insert_vals(touches, at, &(PetriTouch){cell, .below = PETRI_OMEGA}, 1);
    return &g_array_index(touches, PetriTouch, at);
}

static PetriTouch *touch_value(const PetriUnfolder *unfolder, unsigned bag, const PetriWord *words)
{
    return touch(unfolder, bag, petri_bag_find(&unfolder->game->marking->bags[bag], words));
}

/* Adds `change` to each cell of a bag that agrees with the known words. Returns how many do. Only a
 * sweep that `cancels` takes what the same firing has given. */
static unsigned touch_matching(const PetriUnfolder *unfolder, unsigned bag, const PetriWord *words,
                               uint64_t known, PetriTouch change, bool cancels)
{
    const PetriBag *values = &unfolder->game->marking->bags[bag];
    unsigned count = 0;
    for (unsigned row = 0; row < values->length; row++) {
        if (!petri_words_agree(petri_bag_row(values, row) + 1, words, known))
            continue;
        PetriTouch *each = touch(unfolder, bag, (int)row);
        each->least = MAX(each->least, change.least);
        each->below = MIN(each->below, change.below);
        each->taken += change.taken;
        each->emptied |= change.emptied;
        each->given = cancels ? 0 : each->given;
        count++;
    }
    return count;
}

static void touch_arcs(const PetriUnfolder *unfolder)
{
    PetriGame *game = unfolder->game;
    const PetriTransition *transition = game->routine->transition;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        unsigned ready = 2 * arc->pattern.place->number;
        if (!arc->weight) {
            PetriTouch *each = touch_value(unfolder, ready + game->unready[i], game->tokens[i]);
            each->least++;
            each->taken += arc->kind != PETRI_READ;
            continue;
        }
        PetriWord words[PETRI_MAX_WIDTH];
        uint64_t known = petri_game_pattern(game, arc->pattern, words);
        int64_t weight = petri_game_value(game, arc->weight).whole;
        PetriTouch change = {
            .least = weight, PETRI_OMEGA, .taken = arc->kind == PETRI_READ ? 0 : weight};
        if (weight > 0 && touch_matching(unfolder, ready, words, known, change, false) > 1)
            petri_refuse_transition(unfolder, "a weighted arc matches tokens of several values");
    }
}

/* The counts that a guard allows, if it compares one with something else. */
static const PetriExpression *counts_allowed(PetriGame *game, const PetriExpression *guard,
                                             PetriTouch *allowed)
{
    bool compares = guard->kind == PETRI_APPLY &&
                    (guard->operation == PETRI_EQUAL || guard->operation == PETRI_LESS ||
                     guard->operation == PETRI_AT_MOST);
    bool count_first = compares && guard->operands[0]->kind == PETRI_COUNT;
    if (!compares || guard->operands[!count_first]->kind != PETRI_COUNT ||
        guard->operands[count_first]->traits & PETRI_COUNTS)
        return NULL;
    int64_t bound =
        CLAMP(petri_game_value(game, guard->operands[count_first]).whole, -1, PETRI_MAX_COUNT);
    bool strict = guard->operation == PETRI_LESS, equal = guard->operation == PETRI_EQUAL;
    *allowed = (PetriTouch){.least = equal || !count_first ? MAX(bound + strict, 0) : 0,
                            .below = equal || count_first ? bound + !strict : PETRI_OMEGA};
    return guard->operands[!count_first];
}

/* Returns whether the guard can ever hold. */
static bool touch_counted(const PetriUnfolder *unfolder, const PetriExpression *guard)
{
    PetriTouch allowed;
    const PetriExpression *count = counts_allowed(unfolder->game, guard, &allowed);
    if (!count)
        return petri_refuse_transition(unfolder, "a guard does more with a count than compare it");
    PetriWord words[PETRI_MAX_WIDTH];
    uint64_t known =
        petri_game_pattern(unfolder->game, (PetriPattern){count->place, count->operands}, words);
    unsigned ready = 2 * count->place->number;
    unsigned cells = touch_matching(unfolder, ready, words, known, allowed, false) +
                     touch_matching(unfolder, ready + 1, words, known, allowed, false);
    if (cells > 1 && (allowed.least > 0 || (allowed.below > 1 && allowed.below != PETRI_OMEGA)))
        return petri_refuse_transition(unfolder, "a guard adds up tokens of several values");
    return allowed.least < allowed.below && (cells > 0 || allowed.least == 0);
}

static void add_ground(const PetriUnfolder *unfolder, const PetriMove *move)
{
    PetriUnfolding *unfolding = unfolder->unfolding;
    g_autoptr(GString) label = g_string_new(NULL);
    petri_print_move(unfolding->rule, move, label);
    PetriTouch *touches = PETRI_NEW(unfolding->arena, PetriTouch, unfolder->touches->len + 1);
    for (unsigned i = 0; i < unfolder->touches->len; i++)
        touches[i] = g_array_index(unfolder->touches, PetriTouch, i);
    PetriGround ground = {move->transition, petri_arena_printf(unfolding->arena, "%s", label->str),
                          unfolder->touches->len, touches};
    g_array_append_val(unfolding->grounds, ground);
}

static bool add_firings(PetriGame *game, void *data)
{
    const PetriUnfolder *unfolder = data;
    const PetriTransition *transition = game->routine->transition;
    do {
        g_array_set_size(game->effects, 0);
        g_array_set_size(unfolder->touches, 0);
        petri_game_fire(game);
        touch_arcs(unfolder);
        bool possible = true;
        for (unsigned i = 0; i < transition->guard_count && possible; i++)
            possible = !(transition->guards[i]->traits & PETRI_COUNTS) ||
                       touch_counted(unfolder, transition->guards[i]);
        for (unsigned i = 0; i < game->effects->len && !game->failure; i++) {
            const PetriEffect *effect = &g_array_index(game->effects, PetriEffect, i);
            if (effect->count > 0)
                touch_value(unfolder, effect->shape->number, effect->words)->given += effect->count;
            else
                touch_matching(unfolder, effect->shape->number, effect->words, effect->known,
                               (PetriTouch){.below = PETRI_OMEGA, .emptied = true},
                               effect->cancels);
        }
        if (possible)
            add_ground(unfolder,
                       &(PetriMove){PETRI_MOVE_FIRE, transition, game->tokens, game->unready,
                                    game->variables, .drawn = game->drawn});
        if (unfolder->unfolding->grounds->len > unfolder->most_grounds)
            petri_refuse_bindings(unfolder);
    } while (petri_game_goes_on(game) && petri_game_choose_again(game));
    return !game->failure;
}

bool petri_make_grounds(PetriUnfolder *unfolder)
{
    PetriGame *game = unfolder->game;
    const GArray *cells = unfolder->unfolding->cells;
    for (unsigned i = 0; i < game->rule->net->transitions->len && !game->failure; i++)
        petri_game_bind(game, &game->rule->transitions[i], add_firings, unfolder);
    for (unsigned i = 0; i < cells->len; i++) {
        PetriCell cell = g_array_index(cells, PetriCell, i);
        if (!cell.shape->unready)
            continue;
        g_array_set_size(unfolder->touches, 0);
        touch_value(unfolder, cell.shape->number - 1, cell.words)->given = 1;
        *touch_value(unfolder, cell.shape->number, cell.words) =
            (PetriTouch){i, 1, PETRI_OMEGA, .taken = 1};
        add_ground(unfolder,
                   &(PetriMove){PETRI_MOVE_READY, .place = cell.shape->place, .token = cell.words});
    }
    return !game->failure;
}
