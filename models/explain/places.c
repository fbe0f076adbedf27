#include "models/explain/places.h"

#include <string.h>

/* An alias has the name of the place that it stands for, so a row serves every module that may be
 * left out before it: a message is on its way to `inbox` for as long as it is not ready there. */
static const ModelStation stations[] = {
    /* A query */
    {"asked", MODEL_IN_RETRIES, MODEL_IN_BROKER_QUEUE, MODEL_ENTRANCE},
    {"queue", MODEL_IN_OTHER, MODEL_IN_BROKER_QUEUE, MODEL_ENTRANCE},
    {"routed", MODEL_IN_NETWORK, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"admitted", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"brokers.due", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"duty_done", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"prepared", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"to_search", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"pending", MODEL_IN_SLOWEST, MODEL_IN_SLOWEST, MODEL_JOIN},
    {"gathered", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"stored", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_ON_THE_WAY},
    {"answered", MODEL_IN_PROCESSOR, MODEL_IN_BROKER_QUEUE, MODEL_EXIT},
    {"clients.alarm", MODEL_IN_RETRIES, MODEL_IN_RETRIES, MODEL_ON_THE_WAY},
    {"clients.settled", MODEL_IN_OTHER, MODEL_IN_OTHER, MODEL_EXIT},
    /* A message */
    {"ranker.asking", MODEL_IN_NETWORK, MODEL_IN_SEARCHER_QUEUE, MODEL_ON_THE_WAY},
    {"sent", MODEL_IN_NETWORK, MODEL_IN_BARRIER, MODEL_OUTBOX},
    {"posted", MODEL_IN_NETWORK, MODEL_IN_NETWORK, MODEL_ON_THE_WAY},
    {"network.outgoing", MODEL_IN_NETWORK, MODEL_IN_NETWORK, MODEL_ON_THE_WAY},
    {"network.incoming", MODEL_IN_NETWORK, MODEL_IN_NETWORK, MODEL_ON_THE_WAY},
    {"arrived", MODEL_IN_NETWORK, MODEL_IN_NETWORK, MODEL_ON_THE_WAY},
    {"delivered", MODEL_IN_NETWORK, MODEL_IN_NETWORK, MODEL_ON_THE_WAY},
    {"transit", MODEL_IN_NETWORK, MODEL_IN_BARRIER, MODEL_BUNDLE},
    {"inbox", MODEL_IN_NETWORK, MODEL_IN_SEARCHER_QUEUE, MODEL_ON_THE_WAY},
    {"dispatch.hedge", MODEL_IN_HEDGE, MODEL_IN_HEDGE, MODEL_ON_THE_WAY},
    {"dispatch.deadline", MODEL_IN_SLOWEST, MODEL_IN_SLOWEST, MODEL_ON_THE_WAY},
    /* A job */
    {"disks.waiting", MODEL_IN_DISK, MODEL_IN_DISK, MODEL_ON_THE_WAY},
    {"disks.found", MODEL_IN_DISK, MODEL_IN_DISK, MODEL_ON_THE_WAY},
    {"runnable", MODEL_IN_DISK, MODEL_IN_CORE_QUEUE, MODEL_ON_THE_WAY},
    {"running", MODEL_IN_PROCESSOR, MODEL_IN_PROCESSOR, MODEL_ON_THE_WAY},
    {"working", MODEL_IN_PROCESSOR, MODEL_IN_PROCESSOR, MODEL_AT_WORK},
};

/* In the shipped nets a token passes through any other place at once, unless it must wait there for
 * a replica that is up. */
static const ModelStation unknown = {"", MODEL_IN_OTHER, MODEL_IN_BROKER_QUEUE, MODEL_UNKNOWN};

/* Notes about a query, whose time passes in some other token. */
static const char *const notes[] = {"next",    "held", "awaited",  "away",
                                    "placing", "lost", "declined", "missing"};

static bool is_named(const PetriPlace *place, const char *name)
{
    size_t length = strlen(place->name), end = strlen(name);
    return g_str_has_suffix(place->name, name) &&
           (length == end || place->name[length - end - 1] == '.');
}

/* A query is known by an int, and a resource by ranges only. */
static bool can_name_a_query(const PetriColour *colour)
{
    for (unsigned word = 0; word < colour->width; word++) {
        if (!colour->slots[word].real && colour->slots[word].high == INT64_MAX)
            return true;
    }
    return false;
}

/* A follower is not told which tokens such an arc takes. */
static bool has_weighted_arc(const PetriNet *net, const PetriPlace *place)
{
    for (unsigned i = 0; i < net->transitions->len; i++) {
        const PetriTransition *transition = net->transitions->pdata[i];
        for (unsigned at = 0; at < transition->arc_count; at++) {
            const PetriArc *arc = &transition->arcs[at];
            if (arc->weight && arc->kind != PETRI_READ && arc->pattern.place == place)
                return true;
        }
    }
    return false;
}

const ModelStation *model_station_of(const PetriNet *net, const PetriPlace *place)
{
    if (!can_name_a_query(place->colour) || has_weighted_arc(net, place))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        if (is_named(place, notes[i]))
            return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(stations); i++) {
        if (is_named(place, stations[i].name))
            return &stations[i];
    }
    return &unknown;
}
