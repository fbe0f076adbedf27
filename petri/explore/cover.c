/* Karp and Miller's coverability graph: where a marking has all the tokens of one on the way to it,
 * and more, those more can be any number, and become ω.
 *
 * The search is depth first, since a marking that grows may lie deep, unless only the first levels
 * are wanted. It compares the markings that petri_accelerate_along would. */
#include "petri/explore/inside.h"
#include "petri/game/omega.h"

enum { WINDOW = PETRI_COVER_WINDOW, WORDS_BETWEEN_CHECKS = 1024 /* of successors */ };

/* What rules most comparisons out. */
typedef struct {
    /* A bit for each kind of token, by its hash, of which there are more, and fewer, than at first.
     * So the many that seldom change set none. */
    uint64_t gained, lost;
    double tokens; /* with ω as more than any count */
    uint32_t depth;
    uint32_t milestone; /* the nearest state before it whose depth is a multiple of WINDOW */
} Outline;

typedef struct {
    PetriGraph *graph;
    PetriSpace *space;
    GArray *outlines, *known; /* by state */
    GArray *stack, *targets;
    PetriMarking *initial, *next;
    PetriCoder coder;
} Search;

static uint64_t bit_of(const PetriBag *bag, const PetriWord *row)
{
    uint64_t hash = petri_code_hash((PetriCode){(const void *)(row + 1), bag->shape->width});
    return petri_bit((hash + bag->shape->number * SIM_RANDOM_GOLDEN) >> 58);
}

/* Both bags are sorted. */
static void outline_bag(const PetriBag *bag, const PetriBag *initial, Outline *outline)
{
    for (unsigned i = 0, j = 0; i < bag->length || j < initial->length;) {
        int order = i == bag->length ? 1
                    : j == initial->length
                        ? -1
                        : petri_shape_compare(bag->shape, petri_bag_row(bag, i) + 1,
                                              petri_bag_row(initial, j) + 1, bag->shape->width);
        int64_t count = order <= 0 ? petri_bag_row(bag, i)->whole : 0;
        int64_t first = order >= 0 ? petri_bag_row(initial, j)->whole : 0;
        if (count > first)
            outline->gained |= bit_of(bag, petri_bag_row(bag, i));
        else if (count < first)
            outline->lost |= bit_of(bag, petri_bag_row(initial, j));
        outline->tokens += (double)count;
        i += order <= 0;
        j += order >= 0;
    }
}

/* Of the next marking. Leaves its position on the path as it is. */
static void draw_outline(const Search *search, Outline *outline)
{
    *outline = (Outline){.depth = outline->depth, .milestone = outline->milestone};
    for (unsigned i = 0; i < search->next->bag_count; i++) {
        if (!search->next->bags[i].shape->table)
            outline_bag(&search->next->bags[i], &search->initial->bags[i], outline);
    }
}

static const Outline *outline_at(const Search *search, uint32_t state)
{
    return &g_array_index(search->outlines, Outline, state);
}

static bool compare_with(const Search *search, Outline *outline, uint32_t earlier)
{
    const Outline *other = outline_at(search, earlier);
    /* Beside ω a double loses small differences, so equal sums prove nothing. */
    if (other->gained & ~outline->gained || outline->lost & ~other->lost ||
        other->tokens > outline->tokens ||
        (other->tokens == outline->tokens && other->tokens < 0x1p53))
        return false;
    if (!petri_accelerate(search->next, petri_graph_marking(search->graph, earlier)))
        return false;
    draw_outline(search, outline);
    return true;
}

/* The state for a successor of `parent`, added if it is new. PETRI_NO_STATE at the limit. */
static uint32_t reach(Search *search, uint32_t parent, PetriCode code, uint64_t most_states)
{
    PetriStates *states = &search->graph->inside->states;
    uint32_t state = petri_states_find(states, code, petri_code_hash(code));
    if (state != PETRI_NO_STATE)
        return state;
    petri_marking_decode(search->next, code, NULL);
    Outline above = *outline_at(search, parent);
    Outline outline = {.depth = above.depth + 1,
                       .milestone = above.depth % WINDOW == 0 ? parent : above.milestone};
    draw_outline(search, &outline);
    bool grew = false;
    uint32_t earlier = parent;
    for (unsigned i = 0; i < WINDOW && earlier != PETRI_NO_STATE;
         i++, earlier = states->parents[earlier])
        grew |= compare_with(search, &outline, earlier);
    for (earlier = outline.milestone; outline.depth % WINDOW == 0 && earlier != PETRI_NO_STATE;
         earlier = outline_at(search, earlier)->milestone)
        grew |= compare_with(search, &outline, earlier);
    if (grew) {
        code = petri_marking_encode(search->next, &search->coder);
        state = petri_states_find(states, code, petri_code_hash(code));
        if (state != PETRI_NO_STATE)
            g_array_index(search->known, PetriCoverState, state).grew = true;
    }
    if (state != PETRI_NO_STATE || states->count == most_states)
        return state;
    state = petri_states_append(states, code, parent);
    g_array_append_vals(search->known, &(PetriCoverState){.grew = grew}, 1);
    g_array_append_val(search->outlines, outline);
    g_array_append_val(search->stack, state);
    return state;
}

static void expand(Search *search, uint32_t state, PetriSuccessors *list, uint64_t most_states)
{
    PetriGraph *graph = search->graph;
    PetriCode code = petri_states_code(&graph->inside->states, state);
    PetriVerdict verdict;
    GError *fault = NULL;
    list->count = list->used = 0;
    if (!petri_space_expand(search->space, code, PETRI_UNKNOWN_BIRTH, list, &fault) ||
        !petri_judge_state(graph, search->space, code, list->count == 0, &verdict, &fault)) {
        if (petri_has_time(graph)) {
            petri_record_fault(graph, state, fault);
        } else {
            graph->end = PETRI_TIME_LIMIT;
            g_error_free(fault);
        }
        return;
    }
    petri_space_note_fired(search->space, list);
    petri_record_verdict(graph, state, list->count == 0, verdict);
    PetriCoverState *known = &g_array_index(search->known, PetriCoverState, state);
    *known = (PetriCoverState){verdict.found, list->count == 0, verdict.ended, known->grew};
    g_array_set_size(search->targets, (unsigned)list->count);
    uint32_t *targets = (void *)search->targets->data;
    for (size_t i = 0; i < list->count; i++) {
        targets[i] = reach(search, state, petri_successor_code(list, i), most_states);
        if (targets[i] == PETRI_NO_STATE) {
            graph->end = PETRI_STATE_LIMIT;
            /* The moves so far are the way to the states that they added. */
            petri_record_edges(graph, state, list->each, targets, i);
            graph->inside->fans[state].expanded = false;
            return;
        }
    }
    petri_record_edges(graph, state, list->each, targets, list->count);
    graph->edges += list->count;
    graph->inside->expanded++;
}

/* PETRI_NO_STATE once there is none. */
static uint32_t next_to_expand(const Search *search)
{
    const PetriGraphInside *inside = search->graph->inside;
    if (inside->exploration.most_levels > 0)
        return inside->expanded < inside->states.count ? inside->expanded : PETRI_NO_STATE;
    if (search->stack->len == 0)
        return PETRI_NO_STATE;
    uint32_t state = g_array_index(search->stack, uint32_t, search->stack->len - 1);
    g_array_set_size(search->stack, search->stack->len - 1);
    return state;
}

void petri_search_cover(PetriGraph *graph, uint64_t most_states)
{
    g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
    g_autoptr(GArray) known = g_array_new(FALSE, TRUE, sizeof(PetriCoverState));
    g_autoptr(GArray) stack = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(PetriMarking) next = petri_marking_new(graph->rule->shapes, graph->rule->bag_count);
    g_autoptr(PetriMarking) initial =
        petri_marking_new(graph->rule->shapes, graph->rule->bag_count);
    Search search = {
        graph, graph->inside->spaces->pdata[0], outlines, known, stack, targets, initial, next,
        {0}};
    PetriSuccessors list = {0};
    petri_marking_decode(initial, petri_states_code(&graph->inside->states, 0), NULL);
    petri_marking_decode(next, petri_states_code(&graph->inside->states, 0), NULL);
    Outline first = {.milestone = PETRI_NO_STATE};
    draw_outline(&search, &first);
    g_array_append_val(outlines, first);
    g_array_set_size(known, 1);
    g_array_set_size(stack, 1);
    size_t unchecked = WORDS_BETWEEN_CHECKS;
    for (uint32_t state;
         graph->end == PETRI_EXPLORED && (state = next_to_expand(&search)) != PETRI_NO_STATE;) {
        size_t own_bytes = outlines->len * (sizeof(Outline) + sizeof(PetriCoverState));
        if (unchecked >= WORDS_BETWEEN_CHECKS || graph->inside->exploration.most_levels > 0) {
            if (!petri_may_go_on(graph, 0, own_bytes / sizeof(PetriEdge)))
                break;
            unchecked = 0;
        }
        expand(&search, state, &list, most_states);
        unchecked += 1 + list.used;
    }
    petri_successors_clear(&list);
    petri_coder_clear(&search.coder);
    g_clear_pointer(&outlines, g_array_unref); /* which makes room for the numbers */
    petri_renumber(graph, (const void *)known->data);
}
