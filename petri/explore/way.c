/* The states' parents give a shortest path. If that cannot be played, the others are tried in the
 * order of their lengths, up to that of the path by which the search came, which always can. */
#include "petri/explore/way.h"

#include "petri/explore/inside.h"
#include "petri/game/omega.h"
#include "petri/game/text.h"

/* The bags that one way's search may compare, which is some tenths of a second. There can be
 * exponentially many paths, and a report has a way for each place and transition. */
enum { MOST_WORK = 10000000, WORK_OF_A_MOVE = 16 /* in markings compared */ };

/* A state of a path, and which of its edges leads on. */
typedef struct {
    uint32_t state, edge;
} Stop;

typedef struct {
    const PetriGraph *graph;
    GArray *path; /* of Stop */
    PetriMarking *next;
    PetriCoder coder;
    uint32_t to_skip;
    int64_t work_left;
} Player;

static Stop *stop_at(const GArray *path, unsigned moves)
{
    return &g_array_index(path, Stop, moves);
}

static uint32_t target_of(const PetriGraph *graph, Stop stop)
{
    return graph->inside->edges[petri_graph_fan(graph, stop.state).first + stop.edge].target;
}

typedef struct {
    uint32_t target, edge;
} Count;

static bool count_edge(const PetriMove *move G_GNUC_UNUSED, uint32_t target, void *data)
{
    Count *count = data;
    count->edge += target != count->target;
    return target != count->target;
}

static GArray *follow_parents(const PetriGraph *graph, uint32_t state,
                              uint32_t (*parent_of)(const PetriGraph *, uint32_t))
{
    unsigned length = 0;
    for (uint32_t at = state; at > 0; at = parent_of(graph, at))
        length++;
    GArray *path = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Stop)), length + 1);
    stop_at(path, length)->state = state;
    for (; length > 0; length--) {
        Count count = {state, 0};
        state = parent_of(graph, state);
        petri_graph_moves(graph, state, count_edge, &count);
        *stop_at(path, length - 1) = (Stop){state, count.edge};
    }
    return path;
}

static bool note_successor(const PetriMove *move G_GNUC_UNUSED, PetriCode next, void *data)
{
    Player *player = data;
    if (player->to_skip-- > 0)
        return true;
    petri_marking_decode(player->next, next, NULL);
    return false;
}

static const PetriMarking *marking_after(unsigned moves, void *data)
{
    Player *player = data;
    player->work_left -= player->next->bag_count;
    return petri_graph_marking(player->graph, stop_at(player->path, moves)->state);
}

/* Whether the move after that many of the path, when played, leads where its edge does. */
static bool follows_its_edge(Player *player, unsigned moves)
{
    const PetriGraph *graph = player->graph;
    Stop from = *stop_at(player->path, moves);
    player->to_skip = from.edge;
    player->work_left -= (int64_t)WORK_OF_A_MOVE * player->next->bag_count;
    petri_game_moves(petri_graph_game(graph, from.state), note_successor, player, NULL);
    petri_accelerate_along(player->next, moves + 1, marking_after, player);
    return petri_graph_find(graph, petri_marking_encode(player->next, &player->coder)) ==
           target_of(graph, from);
}

static bool can_be_played(Player *player)
{
    for (unsigned moves = 0; moves + 1 < player->path->len; moves++) {
        if (!follows_its_edge(player, moves))
            return false;
    }
    return true;
}

/* By state, the moves from there to the goal, or PETRI_NO_STATE. */
static uint32_t *distances_to(const PetriGraph *graph, uint32_t goal)
{
    g_autofree size_t *starts = g_new0(size_t, (size_t)graph->states + 1);
    uint32_t *distances = g_new(uint32_t, graph->states);
    for (Stop at = {0}; at.state < graph->states; at.state++) {
        distances[at.state] = at.state == goal ? 0 : PETRI_NO_STATE;
        for (at.edge = 0; at.edge < petri_graph_fan(graph, at.state).count; at.edge++)
            starts[target_of(graph, at)]++;
    }
    for (uint32_t state = 0; state < graph->states; state++)
        starts[state + 1] += starts[state];
    g_autofree uint32_t *sources = g_new(uint32_t, starts[graph->states]);
    for (Stop at = {0}; at.state < graph->states; at.state++) {
        for (at.edge = 0; at.edge < petri_graph_fan(graph, at.state).count; at.edge++)
            sources[--starts[target_of(graph, at)]] = at.state;
    }
    g_autofree uint32_t *queue = g_new(uint32_t, graph->states);
    queue[0] = goal;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (size_t i = starts[queue[next]]; i < starts[queue[next] + 1]; i++) {
            if (distances[sources[i]] == PETRI_NO_STATE) {
                distances[sources[i]] = distances[queue[next]] + 1;
                queue[count++] = sources[i];
            }
        }
    }
    return distances;
}

/* Looks depth first for a path of at most `length` moves that can be played. It may come to a state
 * twice, since what lies between can be what a later marking outgrows. */
static bool find_path(Player *player, const uint32_t *distances, unsigned length)
{
    GArray *path = player->path;
    g_array_append_vals(g_array_set_size(path, 0), &(Stop){0}, 1);
    while (path->len > 0 && player->work_left-- > 0) {
        unsigned moves = path->len - 1;
        Stop *last = stop_at(path, moves);
        if (distances[last->state] == 0)
            return true;
        if (last->edge == petri_graph_fan(player->graph, last->state).count) {
            if (g_array_set_size(path, moves)->len > 0)
                stop_at(path, moves - 1)->edge++;
            continue;
        }
        uint32_t target = target_of(player->graph, *last);
        if (target != last->state && distances[target] < length - moves &&
            follows_its_edge(player, moves))
            g_array_append_vals(path, &(Stop){target, 0}, 1);
        else
            last->edge++;
    }
    return false;
}

/* Replaces a shortest path by the shortest that can be played. False if it gave up. */
static bool make_playable(const PetriGraph *graph, GArray *path)
{
    unsigned length = path->len - 1;
    uint32_t goal = stop_at(path, length)->state;
    g_autoptr(PetriMarking) next = petri_marking_new(graph->rule->shapes, graph->rule->bag_count);
    Player player = {graph, path, .next = next};
    bool found = can_be_played(&player);
    if (!found) {
        g_autoptr(GArray) searched = follow_parents(graph, goal, petri_graph_discoverer);
        g_autofree uint32_t *distances =
            length + 1 < searched->len ? distances_to(graph, goal) : NULL;
        player.work_left = MOST_WORK;
        for (; !found && length + 1 < searched->len && player.work_left > 0; length++)
            found = find_path(&player, distances, length);
        if (!found)
            g_array_append_vals(g_array_set_size(path, 0), searched->data, searched->len);
    }
    petri_coder_clear(&player.coder);
    return found || player.work_left > 0;
}

typedef struct {
    const PetriRule *rule;
    uint32_t to_skip;
    GString *text;
} Printing;

static bool print_move(const PetriMove *move, uint32_t target G_GNUC_UNUSED, void *data)
{
    Printing *printing = data;
    if (printing->to_skip-- > 0)
        return true;
    petri_print_move(printing->rule, move, printing->text);
    return false;
}

PetriWay *petri_way_new(const PetriGraph *graph, uint32_t state)
{
    g_autoptr(GArray) path = follow_parents(graph, state, petri_graph_parent);
    PetriWay *way = g_new(PetriWay, 1);
    way->distance = path->len - 1;
    bool nothing_grows = graph->rule->view != PETRI_VIEW_COVER ||
                         (graph->end == PETRI_EXPLORED && graph->first_omega == PETRI_NO_STATE &&
                          !graph->rule->hindrance);
    way->is_shortest = nothing_grows || make_playable(graph, path);
    way->length = path->len - 1;
    way->states = g_new(uint32_t, path->len);
    way->moves = g_new0(char *, path->len);
    for (unsigned i = 0; i < way->length; i++) {
        Printing printing = {graph->rule, stop_at(path, i)->edge, g_string_new(NULL)};
        way->states[i] = stop_at(path, i)->state;
        petri_graph_moves(graph, way->states[i], print_move, &printing);
        way->moves[i] = g_string_free(printing.text, FALSE);
    }
    way->states[way->length] = state;
    return way;
}

void petri_way_free(PetriWay *way)
{
    g_free(way->states);
    g_strfreev(way->moves);
    g_free(way);
}

GStrv petri_graph_trace(const PetriGraph *graph, uint32_t state)
{
    g_autoptr(PetriWay) way = petri_way_new(graph, state);
    return g_steal_pointer(&way->moves);
}
