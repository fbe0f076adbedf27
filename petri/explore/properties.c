#include "petri/explore/properties.h"

#include "petri/explore/components.h"
#include "petri/game/omega.h"

/* Karp and Miller's ω is sound only where nothing hinders a marking's growth. */
static bool omega_is_sound(const PetriGraph *graph)
{
    return graph->first_omega == PETRI_NO_STATE || !graph->rule->hindrance;
}

static bool has_only_real_moves(const PetriGraph *graph)
{
    return !graph->rule->excess && omega_is_sound(graph);
}

static bool has_every_move(const PetriGraph *graph)
{
    return graph->end == PETRI_EXPLORED && omega_is_sound(graph) &&
           !(graph->rule->ignores_order && graph->rule->hindrance);
}

static bool has_every_marking(const PetriGraph *graph)
{
    return has_every_move(graph) && graph->first_omega == PETRI_NO_STATE;
}

/* Whether the graph is the whole of what the net can do, with no ω and no approximation. */
static bool is_exact(const PetriGraph *graph)
{
    return graph->end == PETRI_EXPLORED && graph->first_omega == PETRI_NO_STATE &&
           has_only_real_moves(graph);
}

static PetriAnswer answer(bool yes, bool no)
{
    return yes ? PETRI_YES : no ? PETRI_NO : PETRI_OPEN;
}

/* The counts of places that never have ω are all that the net can give them. */
static bool counts_omega(const PetriGraph *graph, const PetriExpression *condition)
{
    for (uint32_t state = graph->first_omega; state < graph->states; state++) {
        if (petri_counts_omega(condition, petri_graph_marking(graph, state)))
            return true;
    }
    return false;
}

/* A marking with ω that has no move stands for real ones that have none. One that has moves may
 * stand for some that have not. Whether `final` holds is not known where it counts ω. */
PetriAnswer petri_has_deadlock(const PetriGraph *graph)
{
    bool found = graph->dead_count > 0;
    return answer(found && has_only_real_moves(graph) &&
                      petri_graph_decides(graph, graph->first_deadlock, graph->rule->net->final),
                  !found && has_every_marking(graph) && !graph->rule->ignores_order);
}

PetriAnswer petri_is_bounded(const PetriGraph *graph)
{
    bool grows = graph->first_omega != PETRI_NO_STATE;
    return answer(has_every_marking(graph), grows && has_only_real_moves(graph));
}

PetriAnswer petri_is_found(const PetriGraph *graph, unsigned condition)
{
    const PetriExpression *expression = graph->rule->net->conditions->pdata[condition];
    bool found = graph->found[condition] != PETRI_NO_STATE;
    return answer(found && has_only_real_moves(graph) &&
                      petri_graph_decides(graph, graph->found[condition], expression),
                  !found && has_every_move(graph) && !counts_omega(graph, expression));
}

static void find_bounds(const PetriGraph *graph, PetriBound *bounds)
{
    for (uint32_t state = 0; state < graph->states; state++) {
        const PetriMarking *marking = petri_graph_marking(graph, state);
        for (unsigned bag = 0; bag < marking->bag_count; bag += 2) {
            if (marking->bags[bag].length + marking->bags[bag + 1].length == 0)
                continue;
            PetriTokenCount count = petri_marking_count(marking, bag / 2);
            PetriBound *bound = &bounds[bag / 2];
            bound->state = count.all > bound->most.all ? state : bound->state;
            bound->most = (PetriTokenCount){MAX(bound->most.all, count.all),
                                            MAX(bound->most.alike, count.alike)};
        }
    }
}

/* Sets, for each component, which of 64 transitions from `first` on can come to fire. Anything can
 * follow a state that is not expanded. */
static void find_prospects(const PetriGraph *graph, const PetriComponents *components,
                           uint32_t first, uint64_t *prospects)
{
    for (uint32_t component = 0; component < components->count; component++) {
        uint64_t found = prospects[component] = 0;
        for (uint32_t i = components->starts[component];
             i < components->starts[component + 1] && ~found; i++) {
            size_t count;
            const PetriEdge *edges = petri_graph_edges(graph, components->members[i], &count);
            found |= petri_graph_is_expanded(graph, components->members[i]) ? 0 : UINT64_MAX;
            for (size_t j = 0; j < count; j++) {
                uint32_t bit = edges[j].transition - first;
                found |=
                    prospects[components->of[edges[j].target]] |
                    (edges[j].transition != PETRI_NO_TRANSITION && bit < 64 ? petri_bit(bit) : 0);
            }
        }
        prospects[component] = found;
    }
}

static void find_liveness(const PetriGraph *graph, const PetriComponents *components,
                          PetriProperties *properties)
{
    unsigned count = graph->rule->net->transitions->len;
    g_autofree uint64_t *prospects = g_new(uint64_t, components->count);
    for (unsigned first = 0; first < count; first += 64) {
        find_prospects(graph, components, first, prospects);
        uint64_t undecided = count - first < 64 ? petri_bit(count - first) - 1 : UINT64_MAX;
        for (uint32_t state = 0; state < graph->states && undecided; state++) {
            for (uint64_t lost = undecided & ~prospects[components->of[state]]; lost;
                 lost &= lost - 1)
                properties->transitions[first + (unsigned)__builtin_ctzll(lost)].state = state;
            undecided &= prospects[components->of[state]];
        }
    }
    bool real = has_only_real_moves(graph), all_fire = true, all_live = true, one_dead = false,
         one_lost = false;
    for (unsigned i = 0; i < count; i++) {
        PetriLiveness *each = &properties->transitions[i];
        bool lost = each->state != PETRI_NO_STATE;
        each->fires = answer(graph->fired[i] && real, !graph->fired[i] && has_every_move(graph));
        each->live = answer(!lost && is_exact(graph), each->fires == PETRI_NO || (lost && real));
        all_fire &= each->fires == PETRI_YES;
        all_live &= each->live == PETRI_YES;
        one_dead |= each->fires == PETRI_NO;
        one_lost |= each->live == PETRI_NO;
    }
    properties->quasi_live = answer(all_fire, one_dead);
    properties->live = answer(all_live, one_lost);
}

/* Sets whether nothing leads out of the component, and whether all that it leads to is expanded. */
static void judge_component(const PetriGraph *graph, const PetriComponents *components,
                            uint32_t component, bool *terminal, bool *known)
{
    *terminal = known[component] = true;
    for (uint32_t i = components->starts[component]; i < components->starts[component + 1]; i++) {
        size_t count;
        const PetriEdge *edges = petri_graph_edges(graph, components->members[i], &count);
        known[component] &= petri_graph_is_expanded(graph, components->members[i]);
        for (size_t j = 0; j < count; j++) {
            *terminal &= components->of[edges[j].target] == component;
            known[component] &= known[components->of[edges[j].target]];
        }
    }
}

/* The home markings are the one component that nothing leaves, if there is just one. */
static void find_homes(const PetriGraph *graph, const PetriComponents *components,
                       PetriProperties *properties)
{
    g_autofree bool *known = g_new(bool, components->count);
    uint32_t last_terminal = 0;
    for (uint32_t component = 0; component < components->count; component++) {
        bool terminal;
        judge_component(graph, components, component, &terminal, known);
        properties->terminal_components += terminal && known[component];
        last_terminal = terminal ? component : last_terminal;
        uint32_t member = components->members[components->starts[component]];
        size_t moves = 0;
        if (terminal && known[component])
            petri_graph_edges(graph, member, &moves);
        properties->trap = moves > 0 ? MIN(properties->trap, member) : properties->trap;
    }
    bool exact = is_exact(graph),
         sure = has_only_real_moves(graph) && graph->first_omega == PETRI_NO_STATE;
    bool is_trapped = properties->trap != PETRI_NO_STATE;
    properties->can_end = answer(exact && !is_trapped && graph->dead_count == 0,
                                 (sure && is_trapped) || petri_has_deadlock(graph) == PETRI_YES);
    properties->components = components->count;
    properties->has_home = answer(exact && properties->terminal_components == 1,
                                  sure && properties->terminal_components > 1);
    for (uint32_t state = graph->states; state-- > 0;) {
        uint32_t component = components->of[state];
        if (properties->has_home == PETRI_YES && component == last_terminal) {
            properties->first_home = state;
            properties->home_count++;
        }
        if (sure && known[component] && component != components->of[0])
            properties->no_return = state;
    }
    properties->reversible =
        answer(exact && components->count == 1, properties->no_return != PETRI_NO_STATE);
}

PetriProperties *petri_properties_new(const PetriGraph *graph)
{
    const PetriNet *net = graph->rule->net;
    PetriProperties *properties = g_new(PetriProperties, 1);
    *properties = (PetriProperties){
        g_new0(PetriBound, net->places->len), g_new0(PetriLiveness, net->transitions->len),
        .first_home = PETRI_NO_STATE, .no_return = PETRI_NO_STATE, .trap = PETRI_NO_STATE};
    for (unsigned i = 0; i < net->transitions->len; i++)
        properties->transitions[i].state = PETRI_NO_STATE;
    g_autoptr(PetriComponents) components = petri_components_new(graph);
    find_bounds(graph, properties->bounds);
    find_liveness(graph, components, properties);
    find_homes(graph, components, properties);
    return properties;
}

void petri_properties_free(PetriProperties *properties)
{
    g_free(properties->bounds);
    g_free(properties->transitions);
    g_free(properties);
}
