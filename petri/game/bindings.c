/* A transition's bindings, found by matching: an arc at a time in the order of its plan, trying
 * only the tokens that agree with what is bound. Equal tokens make one binding. */
#include "petri/game/inside.h"

typedef struct {
    PetriGame *game;
    const PetriTransition *transition;
    bool (*found)(PetriGame *game, void *data);
    void *data;
} Search;

bool petri_game_goes_on(PetriGame *game)
{
    enum { BETWEEN_QUESTIONS = 1024 };
    if (game->patience.goes_on && !game->failure && ++game->unasked % BETWEEN_QUESTIONS == 0 &&
        !game->patience.goes_on(game->patience.data))
        petri_game_fail(game, game->routine->transition->at, "the search for bindings was stopped");
    return !game->failure;
}

static const PetriBag *bag_of(const PetriGame *game, const PetriArc *arc, bool unready)
{
    return &game->marking->bags[2 * (size_t)arc->pattern.place->number + unready];
}

/* Whether the arcs written before this one leave any of a row's tokens. */
static bool is_left(const Search *search, unsigned arc, const PetriWord *row)
{
    if (!search->game->routine->join->arcs[arc].overlapping)
        return true;
    int64_t used = 0;
    for (unsigned earlier = 0; earlier < arc; earlier++)
        used += search->game->tokens[earlier] == row + 1;
    return used < row->whole;
}

/* Whether a token that agrees in `key` stands before it, and is left. */
static bool is_behind(const Search *search, unsigned arc, const PetriBag *bag,
                      const PetriWord *token, uint64_t key)
{
    for (unsigned i = 0; petri_bag_row(bag, i) + 1 != token; i++) {
        const PetriWord *row = petri_bag_row(bag, i);
        unsigned ticks = bag->shape->place->colour->width;
        bool due_together =
            bag->shape->width == ticks || row[1 + ticks].whole == token[ticks].whole;
        if (due_together && petri_words_agree(row + 1, token, key) && is_left(search, arc, row))
            return true;
    }
    return false;
}

static bool keeps_its_turn(const Search *search, unsigned number)
{
    const PetriGame *game = search->game;
    const PetriArc *arc = &search->transition->arcs[number];
    const PetriBag *bag = bag_of(game, arc, game->unready[number]);
    if (!bag->shape->queues)
        return true;
    uint64_t all = UINT64_MAX >> (64 - arc->pattern.place->colour->width);
    bool queued = arc->pattern.place->fifo && arc->kind != PETRI_CANCEL;
    return !is_behind(search, number, bag, game->tokens[number],
                      queued ? game->routine->join->arcs[number].fifo_key : all);
}

static bool arc_is_satisfied(const Search *search, unsigned number)
{
    PetriGame *game = search->game;
    const PetriArc *arc = &search->transition->arcs[number];
    PetriWord words[PETRI_MAX_WIDTH];
    uint64_t known = petri_game_pattern(game, arc->pattern, words);
    if (arc->weight)
        return petri_bag_count(bag_of(game, arc, false), words, known) >=
               petri_game_value(game, arc->weight).whole;
    return petri_words_agree(game->tokens[number], words, known) && keeps_its_turn(search, number);
}

/* Tests the guards that can be tested by now. With `last`, that is all of them, in their order. */
static bool guards_hold(const Search *search, bool last)
{
    PetriGame *game = search->game;
    for (unsigned i = 0; i < search->transition->guard_count; i++) {
        const PetriExpression *guard = search->transition->guards[i];
        if (game->effects && guard->traits & PETRI_COUNTS)
            continue;
        bool due = last || (!(guard->traits & PETRI_MAY_FAIL) &&
                            petri_expression_needs_only(guard, game->bound));
        if (due && !petri_game_value(game, guard).whole)
            return false;
    }
    return true;
}

static bool finish(const Search *search)
{
    const PetriTransition *transition = search->transition;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        if (!transition->arcs[i].weight && !arc_is_satisfied(search, i))
            return !search->game->failure;
    }
    bool enabled = guards_hold(search, true);
    for (unsigned i = 0; i < transition->arc_count && enabled; i++)
        enabled = !transition->arcs[i].weight || arc_is_satisfied(search, i);
    return !search->game->failure && (!enabled || search->found(search->game, search->data));
}

static bool extend(const Search *search, unsigned depth);

/* Binds the variables of `free_words`, some of which may be the same. */
static bool try_token(const Search *search, unsigned depth, const PetriArc *arc,
                      const PetriWord *token, uint64_t free_words)
{
    PetriGame *game = search->game;
    bool fits = true;
    for (uint64_t rest = free_words; rest; rest &= rest - 1) {
        const PetriExpression *term = arc->pattern.terms[__builtin_ctzll(rest)];
        PetriWord word = token[__builtin_ctzll(rest)];
        fits &= !game->bound[term->variable] || game->variables[term->variable].whole == word.whole;
        fits &= term->slot.real || (word.whole >= term->slot.low && word.whole <= term->slot.high);
        game->variables[term->variable] = word;
        game->bound[term->variable] = true;
    }
    bool more_to_bind = depth + 1 < game->routine->steps->len;
    bool go_on = !fits || (free_words && more_to_bind && !guards_hold(search, false)) ||
                 extend(search, depth + 1);
    for (uint64_t rest = free_words; rest; rest &= rest - 1)
        game->bound[arc->pattern.terms[__builtin_ctzll(rest)]->variable] = false;
    return go_on;
}

/* The first row that may have the key, if the bag is sorted; `leading` of its words are known. */
static unsigned first_candidate(const PetriBag *bag, const PetriWord *key, unsigned leading)
{
    unsigned low = 0, high = leading > 0 ? bag->length : 0;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (petri_shape_compare(bag->shape, petri_bag_row(bag, middle) + 1, key, leading) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool extend(const Search *search, unsigned depth)
{
    PetriGame *game = search->game;
    if (depth == game->routine->steps->len)
        return finish(search);
    unsigned number = g_array_index(game->routine->steps, PetriStep, depth).arc;
    const PetriArc *arc = &search->transition->arcs[number];
    PetriWord *key = game->keys[depth];
    uint64_t known = 0, free_words = 0;
    for (unsigned word = 0; word < arc->pattern.place->colour->width; word++) {
        const PetriExpression *term = arc->pattern.terms[word];
        if (term && petri_expression_needs_only(term, game->bound)) {
            key[word] = petri_game_value(game, term);
            known |= petri_bit(word);
        } else if (term && term->kind == PETRI_VARIABLE) {
            free_words |= petri_bit(word);
        }
    }
    bool go_on = !game->failure;
    for (int unready = 0; unready <= (arc->kind == PETRI_CANCEL); unready++) {
        const PetriBag *bag = bag_of(game, arc, unready);
        unsigned leading = bag->shape->queues ? 0
                           : ~known           ? (unsigned)__builtin_ctzll(~known)
                                              : PETRI_MAX_WIDTH;
        for (unsigned i = first_candidate(bag, key, leading); i < bag->length && go_on; i++) {
            const PetriWord *row = petri_bag_row(bag, i);
            if (petri_shape_compare(bag->shape, row + 1, key, leading) != 0)
                break;
            if (!petri_words_agree(row + 1, key, known) || !is_left(search, number, row))
                continue;
            game->tokens[number] = row + 1;
            game->unready[number] = unready;
            go_on = try_token(search, depth, arc, row + 1, free_words) &&
                    (!game->patience.goes_on || petri_game_goes_on(game));
        }
    }
    game->tokens[number] = NULL;
    return go_on;
}

bool petri_game_bind(PetriGame *game, const PetriRoutineRule *routine,
                     bool (*found)(PetriGame *game, void *data), void *data)
{
    const PetriTransition *transition = routine->transition;
    for (const PetriArc *arc = transition->arcs; arc < transition->arcs + transition->arc_count;
         arc++) {
        if (!arc->weight && arc->kind != PETRI_CANCEL && bag_of(game, arc, false)->length == 0)
            return true;
    }
    game->routine = routine;
    return extend(&(Search){game, transition, found, data}, 0);
}
