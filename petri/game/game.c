#include "petri/game/inside.h"

#include <string.h>

/* The moves that are being listed. */
typedef struct {
    PetriMoveVisitor visit;
    void *data;
    bool any_fired;
    double least;
} Listing;

PetriGame *petri_game_new(const PetriRule *rule, void *context)
{
    unsigned variables = rule->initial.variable_count, arcs = 0;
    for (unsigned i = 0; i < rule->net->transitions->len; i++) {
        variables = MAX(variables, rule->transitions[i].variable_count);
        arcs = MAX(arcs, rule->transitions[i].transition->arc_count);
    }
    PetriGame *game = g_new(PetriGame, 1);
    *game = (PetriGame){
        .rule = rule,
        .context = context,
        .marking = petri_marking_new(rule->shapes, rule->bag_count),
        .starts = g_new0(size_t, rule->bag_count + 1),
        .variables = g_new0(PetriWord, variables + 1),
        .bound = g_new0(bool, variables + 1),
        .tokens = g_new0(const PetriWord *, arcs + 1),
        .unready = g_new0(bool, arcs + 1),
        .keys = g_malloc_n(arcs + 1, sizeof *game->keys),
        .next = petri_marking_new(rule->shapes, rule->bag_count),
        .is_touched = g_new0(bool, rule->bag_count),
        .touched = g_new(unsigned, rule->bag_count),
        .fresh = petri_marking_new(rule->shapes, rule->bag_count),
        .choices = g_array_new(FALSE, FALSE, sizeof(PetriChoice)),
        .drawn = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    return game;
}

void petri_game_free(PetriGame *game)
{
    PetriMarking *markings[] = {game->marking, game->next, game->fresh};
    void *blocks[] = {game->starts,  game->variables, game->bound,      game->tokens,
                      game->unready, game->keys,      game->is_touched, game->touched};
    for (size_t i = 0; i < G_N_ELEMENTS(markings); i++)
        petri_marking_free(markings[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        g_free(blocks[i]);
    petri_coder_clear(&game->code);
    petri_coder_clear(&game->coder);
    g_array_unref(game->choices);
    g_array_unref(game->drawn);
    g_clear_error(&game->failure);
    g_free(game);
}

void petri_game_set_patience(PetriGame *game, PetriPatience patience)
{
    game->patience = patience;
}

void petri_game_load(PetriGame *game, PetriCode code)
{
    game->code.used = 0;
    petri_coder_add_bytes(&game->code, (const void *)code.words, code.length * sizeof *code.words);
    petri_marking_decode(game->marking, code, game->starts);
}

const PetriMarking *petri_game_marking(const PetriGame *game)
{
    return game->marking;
}

static bool pass_failure(PetriGame *game, GError **error)
{
    bool failed = game->failure;
    if (failed)
        g_propagate_error(error, g_steal_pointer(&game->failure));
    return !failed;
}

static void forget_choices(PetriGame *game)
{
    g_array_set_size(game->choices, 0);
    petri_game_choose_again(game);
}

bool petri_game_start(PetriGame *game, PetriCode *code, GError **error)
{
    petri_game_load(game, (PetriCode){&(uint64_t){0}, 1});
    game->routine = &game->rule->initial;
    petri_game_fire(game);
    *code = petri_game_finish_move(game);
    if (game->choices->len > 0) {
        game->marking->unstarted = true;
        *code = petri_marking_encode(game->marking, &game->coder);
    }
    forget_choices(game);
    return pass_failure(game, error);
}

PetriMarking *petri_game_initial(PetriGame *game, GError **error)
{
    PetriCode code;
    if (!petri_game_start(game, &code, error))
        return NULL;
    PetriMarking *initial = petri_marking_new(game->rule->shapes, game->rule->bag_count);
    petri_marking_decode(initial, code, NULL);
    return initial;
}

static bool offer(PetriGame *game, const Listing *listing, PetriMove move)
{
    PetriCode next = petri_game_finish_move(game);
    return !game->failure && listing->visit(&move, next, listing->data);
}

static bool fire_every_way(PetriGame *game, void *data)
{
    Listing *listing = data;
    const PetriTransition *transition = game->routine->transition;
    if (transition && transition->least &&
        petri_game_value(game, transition->least).real != listing->least)
        return true;
    listing->any_fired = true;
    PetriMove move = {transition ? PETRI_MOVE_FIRE : PETRI_MOVE_START,
                      transition,
                      game->tokens,
                      game->unready,
                      game->variables,
                      .drawn = game->drawn};
    do {
        petri_game_fire(game);
        if (!offer(game, listing, move)) {
            forget_choices(game);
            return false;
        }
    } while (petri_game_choose_again(game));
    return true;
}

static bool lower_least(PetriGame *game, void *data)
{
    Listing *listing = data;
    listing->least =
        fmin(listing->least, petri_game_value(game, game->routine->transition->least).real);
    return !game->failure;
}

static bool list_firings(PetriGame *game, Listing *listing)
{
    const PetriRoutineRule *const *routines = game->rule->by_priority;
    for (unsigned i = 0; i < game->rule->net->transitions->len; i++) {
        const PetriTransition *transition = routines[i]->transition;
        if (listing->any_fired && transition->priority < routines[i - 1]->transition->priority)
            break;
        listing->least = INFINITY;
        if ((transition->least && !petri_game_bind(game, routines[i], lower_least, listing)) ||
            !petri_game_bind(game, routines[i], fire_every_way, listing))
            return false;
    }
    return true;
}

static void list_readyings(PetriGame *game, const Listing *listing)
{
    for (unsigned number = 1; number < game->rule->bag_count; number += 2) {
        const PetriBag *unready = &game->marking->bags[number];
        const PetriPlace *place = unready->shape->place;
        for (unsigned row = 0; row < unready->length; row++) {
            const PetriWord *token = petri_bag_row(unready, row) + 1;
            petri_bag_remove(petri_game_touch(game, number), row, 1);
            petri_game_add(game, petri_game_touch(game, number - 1), token, 1, place->at);
            if (!offer(game, listing,
                       (PetriMove){PETRI_MOVE_READY, .place = place, .token = token}))
                return;
        }
    }
}

static int64_t ticks_to_go(const PetriBag *unready, unsigned row)
{
    return petri_bag_row(unready, row)[unready->shape->width].whole;
}

static void pass_time(PetriGame *game, const PetriBag *unready, int64_t ticks)
{
    const PetriShape *shape = unready->shape;
    PetriBag *later = petri_game_touch(game, shape->number);
    later->length = 0;
    for (unsigned i = 0; i < unready->length; i++) {
        PetriWord row[2 + PETRI_MAX_WIDTH];
        memcpy(row, petri_bag_row(unready, i), (1 + shape->width) * sizeof *row);
        row[shape->width].whole -= ticks;
        PetriBag *bag =
            row[shape->width].whole > 0 ? later : petri_game_touch(game, shape->number - 1);
        petri_game_add(game, bag, row + 1, row->whole, shape->place->at);
    }
}

static void list_waiting(PetriGame *game, const Listing *listing)
{
    int64_t ticks = INT64_MAX;
    const PetriBag *bags = game->marking->bags;
    for (unsigned number = 1; number < game->rule->bag_count; number += 2) {
        for (unsigned row = 0; row < bags[number].length; row++)
            ticks = MIN(ticks, ticks_to_go(&bags[number], row));
    }
    if (ticks == INT64_MAX)
        return;
    for (unsigned number = 1; number < game->rule->bag_count; number += 2) {
        if (bags[number].length > 0)
            pass_time(game, &bags[number], ticks);
    }
    offer(game, listing, (PetriMove){PETRI_MOVE_WAIT, .waited = (double)ticks * game->rule->tick});
}

bool petri_game_moves(PetriGame *game, PetriMoveVisitor visit, void *data, GError **error)
{
    Listing listing = {visit, data, false, 0};
    if (game->marking->unstarted) {
        game->routine = &game->rule->initial;
        fire_every_way(game, &listing);
    } else if (list_firings(game, &listing)) {
        if (game->rule->view != PETRI_VIEW_TIMED)
            list_readyings(game, &listing);
        else if (!listing.any_fired)
            list_waiting(game, &listing);
    }
    return pass_failure(game, error);
}

bool petri_game_holds(PetriGame *game, const PetriExpression *condition, bool *holds,
                      GError **error)
{
    *holds = petri_game_value(game, condition).whole;
    return pass_failure(game, error);
}
