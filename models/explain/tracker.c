#include "models/explain/tracker.h"

#include "models/explain/places.h"
#include "petri/run/pool.h"
#include "sim/random.h"

#include <math.h>
#include <string.h>

/* The share of the clock within which a sum of differences of its readings is exact. */
static const double rounding = 1e-12;

/* How a query came to a token. */
typedef struct {
    ModelTimes times;
    double ready;
    uint64_t lanes;              /* that a join's times are the mean of */
    const ModelStation *station; /* NULL for a token that is of no query */
} Path;

typedef struct Token Token;
struct Token {
    Token *next; /* in its bucket */
    double since;
    Path path; /* up to `since` */
    PetriWord words[];
};

/* A place's tokens, which are known by their values. A GHashTable is too slow for them. */
typedef struct {
    const ModelStation *station;
    PetriPool tokens;
    unsigned width;
    Token **buckets;
    size_t count, bucket_count; /* the second is a power of two */
} Stock;

struct ModelTracker {
    PetriFollower follower;
    ModelAnswerFunc answer;
    void *data;
    double reply_time, bundle_time;

    PetriArena *arena;
    Stock *stocks;    /* by place */
    unsigned latency; /* the monitor */

    double now;
    Path taken, swept; /* by the firing's arcs, and by its statement that is running */
    bool sweeps;
};

static Token **bucket_of(const Stock *stock, const PetriWord *words)
{
    uint64_t hash = 0;
    for (unsigned word = 0; word < stock->width; word++)
        hash = ((hash ^ hash >> 29) + (uint64_t)words[word].whole) * SIM_RANDOM_GOLDEN;
    return &stock->buckets[hash >> 32 & (stock->bucket_count - 1)];
}

static void link_token(const Stock *stock, Token *token)
{
    Token **bucket = bucket_of(stock, token->words);
    token->next = *bucket;
    *bucket = token;
}

static void double_buckets(Stock *stock, PetriArena *arena)
{
    Stock old = *stock;
    stock->bucket_count *= 2;
    stock->buckets = PETRI_NEW(arena, Token *, stock->bucket_count);
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (Token *token = old.buckets[i], *next; token; token = next) {
            next = token->next;
            link_token(stock, token);
        }
    }
}

/* Forgets a token, and gives its path up to now. */
static bool take(ModelTracker *tracker, const PetriPlace *place, const PetriWord *words, bool joins,
                 Path *path)
{
    Stock *stock = &tracker->stocks[place->number];
    Token **link = bucket_of(stock, words);
    while (*link && memcmp((*link)->words, words, stock->width * sizeof *words) != 0)
        link = &(*link)->next;
    Token *token = *link;
    if (!token)
        return false;
    *link = token->next;
    stock->count--;
    *path = token->path;
    double ready = MIN(path->ready, tracker->now);
    /* A failure may cut short a pause that has been counted whole. */
    path->times.in[ready < token->since ? MODEL_IN_PAUSE : path->station->delayed] +=
        ready - token->since;
    path->times.in[joins ? MODEL_IN_SLOWEST : path->station->waiting] += tracker->now - ready;
    petri_pool_put(&stock->tokens, token);
    return true;
}

static void keep(ModelTracker *tracker, const PetriPlace *place, const PetriWord *words,
                 const Path *path, double since)
{
    Stock *stock = &tracker->stocks[place->number];
    if (++stock->count > stock->bucket_count)
        double_buckets(stock, tracker->arena);
    Token *token = petri_pool_get(&stock->tokens);
    memcpy(token->words, words, stock->width * sizeof *words);
    token->since = since;
    token->path = *path;
    link_token(stock, token);
}

static bool is_a_join(const ModelTracker *tracker, const PetriTransition *transition)
{
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriPlace *place = transition->arcs[i].pattern.place;
        const ModelStation *station = tracker->stocks[place->number].station;
        if (station && station->role == MODEL_JOIN)
            return true;
    }
    return false;
}

static void fire(const PetriTransition *transition, const PetriWord *const *tokens, double now,
                 void *data)
{
    ModelTracker *tracker = data;
    Path *taken = &tracker->taken, path, join;
    bool joins = is_a_join(tracker, transition);
    tracker->now = now;
    taken->station = join.station = NULL;
    for (unsigned i = 0; i < transition->arc_count; i++) {
        const PetriArc *arc = &transition->arcs[i];
        if (arc->kind == PETRI_READ || !tracker->stocks[arc->pattern.place->number].station ||
            !take(tracker, arc->pattern.place, tokens[i], joins, &path))
            continue;
        if (path.station->role == MODEL_JOIN)
            join = path;
        else if (!taken->station || taken->station->role == MODEL_UNKNOWN)
            *taken = path;
    }
    if (join.station && taken->station) {
        taken->lanes = join.lanes + 1;
        model_times_blend(&taken->times, 1 / (double)taken->lanes, &join.times);
    } else if (join.station) {
        *taken = join;
    }
}

static void sweep(const PetriPlace *place, const PetriWord *words, void *data)
{
    ModelTracker *tracker = data;
    tracker->sweeps = words != NULL;
    if (words && !take(tracker, place, words, false, &tracker->swept))
        tracker->swept.station = NULL;
}

/* Work that is put off, with more to go than it had, stands still for the difference. Returns that
 * time. */
static double note_pause(Path *path, double ready, double now)
{
    double pause = fmax(ready - fmax(path->ready, now), 0);
    path->times.in[MODEL_IN_PAUSE] += pause;
    return pause;
}

/* In async, the net charges the sending of a reply as the end of its request's work. */
static void note_reply(ModelTimes *times, double reply_time)
{
    double sending = fmin(reply_time, times->in[MODEL_IN_PROCESSOR]);
    times->in[MODEL_IN_PROCESSOR] -= sending;
    times->in[MODEL_IN_NETWORK] += sending;
}

static void give(const PetriPlace *place, const PetriWord *words, double delay, void *data)
{
    ModelTracker *tracker = data;
    const ModelStation *to = tracker->stocks[place->number].station;
    Path path = tracker->sweeps ? tracker->swept : tracker->taken;
    const ModelStation *from = path.station;
    double since = tracker->now;
    if (!from && to->role != MODEL_ENTRANCE)
        return;
    if (!from)
        path.times = (ModelTimes){0};
    else if (from->role == MODEL_EXIT && to->role == MODEL_ENTRANCE)
        path.times = (ModelTimes){.in[MODEL_IN_RETRIES] = model_times_total(&path.times)};
    else if (from->role == MODEL_AT_WORK && g_str_equal(place->colour->name, "Message"))
        note_reply(&path.times, tracker->reply_time);
    else if (from->role == MODEL_OUTBOX && to->role == MODEL_BUNDLE)
        delay += tracker->bundle_time; /* which the net puts on the sender alone */
    else if (tracker->sweeps && from == to && to->delayed == MODEL_IN_PROCESSOR)
        since += note_pause(&path, since + delay, since);
    path.station = to;
    path.ready = tracker->now + delay;
    path.lanes = from && to->role == MODEL_JOIN ? path.lanes : 0;
    keep(tracker, place, words, &path, since);
}

/* An edited net may take a query where it cannot be followed. */
static void observe(unsigned monitor, double value, void *data)
{
    ModelTracker *tracker = data;
    if (monitor != tracker->latency)
        return;
    Path *path = tracker->sweeps ? &tracker->swept : &tracker->taken;
    ModelTimes times = path->station ? path->times : (ModelTimes){0};
    double rest = value - model_times_total(&times);
    if (fabs(rest) > rounding * tracker->now)
        times.in[MODEL_IN_OTHER] += rest;
    path->station = NULL;
    tracker->answer(tracker->now, value, &times, tracker->data);
}

static bool wants(const PetriNet *net, const PetriPlace *place, void *data G_GNUC_UNUSED)
{
    return model_station_of(net, place) != NULL;
}

static void start(const PetriNet *net, const PetriSimulation *simulation G_GNUC_UNUSED, void *data)
{
    ModelTracker *tracker = data;
    tracker->latency = (unsigned)petri_net_find_monitor(net, "latency");
    tracker->stocks = PETRI_NEW(tracker->arena, Stock, net->places->len);
    for (unsigned i = 0; i < net->places->len; i++) {
        const PetriPlace *place = net->places->pdata[i];
        size_t token_bytes = sizeof(Token) + place->colour->width * sizeof(PetriWord);
        tracker->stocks[i] = (Stock){.station = model_station_of(net, place),
                                     .tokens = {.arena = tracker->arena, .item_bytes = token_bytes},
                                     .width = place->colour->width,
                                     .buckets = PETRI_NEW(tracker->arena, Token *, 1),
                                     .bucket_count = 1};
    }
}

static void stop(void *data G_GNUC_UNUSED)
{
}

ModelTracker *model_tracker_new(const ModelScenario *scenario, ModelAnswerFunc answer, void *data)
{
    static const PetriTaps taps = {wants, give, sweep, observe};
    double speed = scenario->cluster.machines ? scenario->machine.speed : 1;
    ModelTracker *tracker = g_new(ModelTracker, 1);
    *tracker = (ModelTracker){
        .follower = {start, fire, stop, tracker, &taps},
        .answer = answer,
        .data = data,
        .reply_time = scenario->cluster.mode == MODEL_ASYNC ? scenario->costs.l / speed : 0,
        .bundle_time = scenario->costs.l,
        .arena = petri_arena_new(),
    };
    return tracker;
}

void model_tracker_free(ModelTracker *tracker)
{
    petri_arena_free(tracker->arena);
    g_free(tracker);
}

const PetriFollower *model_tracker_follower(const ModelTracker *tracker)
{
    return &tracker->follower;
}
