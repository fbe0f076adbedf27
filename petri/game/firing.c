/* What a firing makes of the marking. */
#include "petri/game/inside.h"

#include <string.h>

enum { MOST_LOOPS = 10000000, MANY = 1000 };

/* Ticks stay where a double still tells whether a delay is on one. */
static const double MOST_TICKS = 1e15;

PetriBag *petri_game_touch(PetriGame *game, unsigned bag)
{
    if (!game->is_touched[bag]) {
        game->is_touched[bag] = true;
        unsigned at = game->touched_count++;
        for (; at > 0 && game->touched[at - 1] > bag; at--)
            game->touched[at] = game->touched[at - 1];
        game->touched[at] = bag;
        petri_bag_copy(&game->next->bags[bag], &game->marking->bags[bag]);
    }
    return &game->next->bags[bag];
}

PetriCode petri_game_finish_move(PetriGame *game)
{
    size_t copied = 0;
    for (unsigned i = 0; i < game->touched_count; i++) {
        unsigned bag = game->touched[i];
        petri_coder_add_bytes(&game->coder, game->code.bytes + copied, game->starts[bag] - copied);
        petri_bag_tidy(&game->next->bags[bag]);
        petri_coder_add_bag(&game->coder, &game->next->bags[bag]);
        copied = game->starts[bag + 1];
        game->is_touched[bag] = false;
    }
    game->touched_count = 0;
    petri_coder_add_bytes(&game->coder, game->code.bytes + copied,
                          game->starts[game->rule->bag_count] - copied);
    return petri_coder_finish(&game->coder);
}

static void overflow(PetriGame *game, const PetriBag *bag, BasePosition at)
{
    petri_game_fail(game, at, "the number of tokens in %s overflows the limit of 2^60",
                    bag->shape->place->name);
}

void petri_game_add(PetriGame *game, PetriBag *bag, const PetriWord *words, int64_t count,
                    BasePosition at)
{
    if (!petri_bag_add(bag, words, count))
        overflow(game, bag, at);
}

static int64_t ticks_of(PetriGame *game, double delay, BasePosition at)
{
    const PetriRule *rule = game->rule;
    double exact = delay / rule->tick, ticks = round(exact);
    if (ticks > MOST_TICKS)
        petri_game_fail(game, at, "a delay of %g is too long for a grid of %g", delay, rule->tick);
    else if (!rule->rounds && fabs(exact - ticks) > 1e-15 * ticks + 1e-9)
        petri_game_fail(
            game, at,
            "a delay of %.15g is not on the grid of %g; choose a --grid, and delays are "
            "rounded to it",
            delay, rule->tick);
    return game->failure ? 0 : (int64_t)ticks;
}

static void note_effect(PetriGame *game, unsigned bag, const PetriWord *words, PetriEffect effect)
{
    effect.shape = &game->rule->shapes[bag];
    memcpy(effect.words, words, effect.shape->place->colour->width * sizeof *words);
    g_array_append_val(game->effects, effect);
}

/* A choice that is no draw of the net's. It is noted as one, from 1, to tell the moves apart. */
static unsigned choose_turn(PetriGame *game, unsigned count, BasePosition at)
{
    unsigned chosen = (unsigned)petri_game_choose(game, count, at);
    if (count > 1)
        g_array_append_vals(game->drawn, &(double){chosen + 1}, 1);
    return chosen;
}

static bool may_be_prompt(const PetriGame *game, const PetriStatement *give)
{
    return !give->value && game->routine->prompt &&
           g_ptr_array_find(game->routine->prompt, give, NULL);
}

static bool is_swept(const PetriGame *game, const PetriPlace *place)
{
    return game->routine->swept->len > 0 && g_ptr_array_find(game->routine->swept, place, NULL);
}

static bool has_looped_long(const PetriGame *game)
{
    return game->work < MOST_LOOPS - MANY;
}

/* To put many tokens one by one into a large bag may take the square of their number. So they are
 * set aside, and sorted in at the end of the firing. */
static void add_given(PetriGame *game, PetriBag *bag, const PetriWord *words, int64_t count,
                      BasePosition at)
{
    const PetriShape *shape = bag->shape;
    if (has_looped_long(game) && bag->length >= MANY && !shape->queues &&
        !is_swept(game, shape->place))
        petri_bag_append(&game->fresh->bags[shape->number], words, count);
    else
        petri_game_add(game, bag, words, count, at);
}

static void sort_in(PetriGame *game)
{
    for (unsigned i = 0; i < game->touched_count; i++) {
        PetriBag *bag = &game->next->bags[game->touched[i]],
                 *aside = &game->fresh->bags[game->touched[i]];
        if (aside->length > 0 && !petri_bag_pour(bag, aside))
            overflow(game, bag, bag->shape->place->at);
    }
}

static void give(PetriGame *game, const PetriStatement *statement, int64_t times)
{
    const PetriPlace *place = statement->pattern.place;
    PetriWord words[PETRI_MAX_WIDTH + 1];
    petri_game_pattern(game, statement->pattern, words);
    double delay = statement->value ? petri_game_value(game, statement->value).real : 1;
    if (may_be_prompt(game, statement))
        delay = choose_turn(game, 2, statement->at);
    if (delay < 0)
        petri_game_fail(game, statement->at, "a token cannot be delayed by %g", delay);
    int64_t ticks = game->rule->view == PETRI_VIEW_TIMED && delay > 0
                        ? ticks_of(game, delay, statement->at)
                        : delay > 0;
    words[place->colour->width].whole = ticks;
    unsigned bag = 2 * place->number + (ticks > 0);
    if (game->effects)
        note_effect(game, bag, words, (PetriEffect){.count = times});
    else if (ticks == 0 && is_swept(game, place))
        petri_bag_append(&game->fresh->bags[bag], words, times);
    else if (!game->rule->shapes[bag].table)
        add_given(game, petri_game_touch(game, bag), words, times, statement->at);
}

/* Whether doing them n times over is doing them once with n times the tokens. `index` is a variable
 * that changes in between, or G_MAXUINT. */
static bool can_multiply(const PetriGame *game, const PetriStatement *first, unsigned index)
{
    bool lone_give =
        first && !first->next && first->kind == PETRI_GIVE && !may_be_prompt(game, first);
    for (const PetriStatement *each = first; each; each = each->next) {
        if (each->kind == PETRI_ASSIGN &&
            (each->value->kind == PETRI_DRAW || each->value->kind == PETRI_CALL ||
             petri_expression_uses(each->value, each->target)))
            return false;
        for (unsigned word = 0;
             each->kind == PETRI_GIVE && word < each->pattern.place->colour->width; word++) {
            if (petri_expression_uses(each->pattern.terms[word], index))
                return false;
        }
        if (petri_expression_uses(each->value, index) ||
            petri_expression_uses(each->other, index) || !can_multiply(game, each->body, index) ||
            !can_multiply(game, each->otherwise, index))
            return false;
    }
    return lone_give || !petri_order_matters(game->rule, first);
}

static void run(PetriGame *game, const PetriStatement *first, int64_t times);

static bool may_loop(PetriGame *game, const PetriStatement *loop)
{
    if (--game->work < 0)
        petri_game_fail(game, loop->at, "a firing that is explored may loop at most %d times",
                        MOST_LOOPS);
    return !game->failure;
}

static void run_multiplied(PetriGame *game, const PetriStatement *loop, int64_t times,
                           int64_t factor)
{
    int64_t product = PETRI_OMEGA;
    if (times != PETRI_OMEGA && factor != PETRI_OMEGA &&
        (__builtin_mul_overflow(times, factor, &product) || product > PETRI_MAX_COUNT))
        petri_game_fail(game, loop->at, "the number of tokens overflows the limit of 2^60");
    run(game, loop->body, product);
}

static void run_for(PetriGame *game, const PetriStatement *loop, int64_t times)
{
    int64_t first = petri_game_value(game, loop->value).whole,
            last = petri_game_value(game, loop->other).whole;
    if (first > last)
        return;
    uint64_t more = (uint64_t)last - (uint64_t)first;
    if (can_multiply(game, loop->body, loop->target)) {
        run_multiplied(game, loop, times, (int64_t)MIN(more, PETRI_MAX_COUNT) + 1);
        return;
    }
    for (uint64_t i = 0; i <= more && may_loop(game, loop); i++) {
        game->variables[loop->target].whole = (int64_t)((uint64_t)first + i);
        run(game, loop->body, times);
    }
}

/* Tokens that a sweep is to take: a row of a bag as it was when the sweep began. */
typedef struct {
    PetriBag *bag;
    PetriWord row[2 + PETRI_MAX_WIDTH];
} Catch;

static void catch_matching(PetriBag *bag, const PetriWord *words, uint64_t known, GArray *caught)
{
    for (unsigned i = 0; i < bag->length; i++) {
        Catch found = {bag, {{0}}};
        memcpy(found.row, petri_bag_row(bag, i), (1 + bag->shape->width) * sizeof *found.row);
        if (petri_words_agree(found.row + 1, words, known))
            g_array_append_val(caught, found);
    }
}

/* Takes up to `count`; a sweep within the body may have had some. */
static void sweep_some(PetriGame *game, const PetriStatement *sweep, const Catch *found,
                       int64_t count)
{
    for (unsigned i = 0; i < found->bag->length; i++) {
        const PetriWord *row = petri_bag_row(found->bag, i);
        if (petri_shape_compare(found->bag->shape, row + 1, found->row + 1,
                                found->bag->shape->width) != 0)
            continue;
        count = MIN(count, row->whole);
        petri_bag_remove(found->bag, i, count);
        memcpy(&game->variables[sweep->target], found->row + 1,
               sweep->pattern.place->colour->width * sizeof *row);
        run(game, sweep->body, count);
        return;
    }
}

static void run_sweep(PetriGame *game, const PetriStatement *sweep)
{
    PetriWord words[PETRI_MAX_WIDTH];
    uint64_t known = petri_game_pattern(game, sweep->pattern, words);
    unsigned ready = 2 * sweep->pattern.place->number;
    bool cancels = sweep->kind == PETRI_CANCEL_ALL;
    if (game->effects) {
        for (unsigned bag = ready; bag <= ready + cancels; bag++)
            note_effect(game, bag, words, (PetriEffect){.known = known, .cancels = cancels});
        return;
    }
    g_autoptr(GArray) caught = g_array_new(FALSE, FALSE, sizeof(Catch));
    catch_matching(petri_game_touch(game, ready), words, known, caught);
    if (cancels) {
        catch_matching(petri_game_touch(game, ready + 1), words, known, caught);
        catch_matching(&game->fresh->bags[ready], words, known, caught);
    }
    /* A cancel goes by the order of giving, which a marking does not keep. */
    bool any_order = cancels && petri_order_matters(game->rule, sweep->body);
    bool at_once = !any_order && can_multiply(game, sweep->body, G_MAXUINT);
    while (caught->len > 0 && may_loop(game, sweep)) {
        unsigned next = any_order ? choose_turn(game, caught->len, sweep->at) : 0;
        Catch *found = &g_array_index(caught, Catch, next);
        if (!at_once && found->row->whole == PETRI_OMEGA)
            petri_game_fail(game, sweep->at,
                            "%s has ω tokens, which cannot be summed or taken one by one",
                            sweep->pattern.place->name);
        int64_t count = at_once ? found->row->whole : 1;
        sweep_some(game, sweep, found, count);
        found->row->whole -= count;
        if (found->row->whole == 0)
            g_array_remove_index(caught, next);
    }
}

static void run(PetriGame *game, const PetriStatement *first, int64_t times)
{
    for (const PetriStatement *each = first; each && !game->failure; each = each->next) {
        if (each->kind == PETRI_ASSIGN)
            game->variables[each->target] = petri_game_value(game, each->value);
        else if (each->kind == PETRI_GIVE)
            give(game, each, times);
        else if (each->kind == PETRI_IF)
            run(game, petri_game_value(game, each->value).whole ? each->body : each->otherwise,
                times);
        else if (each->kind == PETRI_FOR)
            run_for(game, each, times);
        else
            run_sweep(game, each);
    }
}

/* A queue is in the order of becoming ready, so any of its equal tokens may be the first given. */
static unsigned row_to_cancel(PetriGame *game, const PetriBag *queue, const PetriWord *token)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned row = 0; row < queue->length; row++) {
        if (petri_shape_compare(queue->shape, petri_bag_row(queue, row) + 1, token,
                                queue->shape->width) == 0)
            g_array_append_val(rows, row);
    }
    return g_array_index(rows, unsigned, choose_turn(game, rows->len, queue->shape->place->at));
}

static void remove_tokens(PetriGame *game, const PetriArc *arc, unsigned number)
{
    PetriBag *bag = petri_game_touch(game, 2 * arc->pattern.place->number +
                                               (!arc->weight && game->unready[number]));
    if (!arc->weight) {
        const PetriWord *token = game->tokens[number];
        bool any = arc->kind == PETRI_CANCEL && bag->shape->queues && !bag->shape->unready;
        petri_bag_remove(
            bag, any ? row_to_cancel(game, bag, token) : (unsigned)petri_bag_find(bag, token), 1);
        return;
    }
    PetriWord words[PETRI_MAX_WIDTH];
    uint64_t known = petri_game_pattern(game, arc->pattern, words);
    int64_t wanted = petri_game_value(game, arc->weight).whole;
    for (unsigned i = 0; i < bag->length && wanted > 0;) {
        const PetriWord *row = petri_bag_row(bag, i);
        int64_t taken = petri_words_agree(row + 1, words, known) ? MIN(wanted, row->whole) : 0;
        petri_bag_remove(bag, i, taken);
        wanted -= taken;
        i += taken == 0;
    }
}

void petri_game_fire(PetriGame *game)
{
    const PetriRoutineRule *routine = game->routine;
    const PetriTransition *transition = routine->transition;
    game->work = MOST_LOOPS;
    run(game, routine->snapshot, 1);
    for (unsigned i = 0; transition && !game->effects && i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        if (arc->kind != PETRI_READ &&
            !game->rule->shapes[2 * (size_t)arc->pattern.place->number].table)
            remove_tokens(game, arc, i);
    }
    run(game, routine->body, 1);
    for (unsigned i = 0; i < routine->swept->len; i++) {
        const PetriPlace *place = routine->swept->pdata[i];
        PetriBag *fresh = &game->fresh->bags[2 * (size_t)place->number];
        for (unsigned row = 0; row < fresh->length; row++)
            petri_game_add(game, petri_game_touch(game, 2 * place->number),
                           petri_bag_row(fresh, row) + 1, petri_bag_row(fresh, row)->whole,
                           place->at);
        fresh->length = 0;
    }
    if (has_looped_long(game))
        sort_in(game);
}
