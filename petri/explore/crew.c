#include "petri/explore/crew.h"

/* Neighbouring stores, which one thread at a time fills. */
typedef struct {
    uint64_t done; /* shares */
    bool busy;
} Group;

struct PetriCrew {
    const PetriGraph *graph;
    GPtrArray *helpers;
    unsigned group_count;
    PetriShare shares[PETRI_CREW_SHARES]; /* a ring */
    uint64_t added;                       /* only the caller's thread has this */

    GMutex lock; /* of the rest */
    GCond changed;
    uint64_t started, taken, collected;
    bool expanded[PETRI_CREW_SHARES];
    Group groups[PETRI_STORES];
    unsigned threads, sleepers;
    bool over;
};

/* These are called with the lock held. Those that return false had nothing to do. */

static bool expand(PetriCrew *crew, unsigned thread)
{
    if (crew->taken == crew->started)
        return false;
    size_t at = crew->taken++ % PETRI_CREW_SHARES;
    g_mutex_unlock(&crew->lock);
    petri_share_expand(&crew->shares[at], crew->graph, crew->graph->inside->spaces->pdata[thread]);
    g_mutex_lock(&crew->lock);
    crew->expanded[at] = true;
    return true;
}

static bool look_up(PetriCrew *crew, unsigned number)
{
    Group *group = &crew->groups[number];
    size_t at = group->done % PETRI_CREW_SHARES;
    if (group->busy || group->done == crew->taken || !crew->expanded[at])
        return false;
    group->busy = true;
    g_mutex_unlock(&crew->lock);
    for (unsigned store = number * PETRI_STORES / crew->group_count;
         store < (number + 1) * PETRI_STORES / crew->group_count; store++)
        petri_share_look_up(&crew->shares[at], &crew->graph->inside->states, store);
    g_mutex_lock(&crew->lock);
    *group = (Group){group->done + 1, .busy = false};
    return true;
}

/* A lone share is left to the caller's thread, since waking another takes longer. */
static void wake(PetriCrew *crew, unsigned thread)
{
    if (crew->sleepers > 0 && (thread > 0 || crew->started - crew->collected > 1))
        g_cond_broadcast(&crew->changed);
}

/* A thread prefers the stores that are in its cache. */
static void work_or_sleep(PetriCrew *crew, unsigned thread)
{
    bool worked = look_up(crew, thread % crew->group_count) || expand(crew, thread);
    for (unsigned group = 0; !worked && group < crew->group_count; group++)
        worked = look_up(crew, group);
    if (worked) {
        wake(crew, thread);
        return;
    }
    crew->sleepers++;
    g_cond_wait(&crew->changed, &crew->lock);
    crew->sleepers--;
}

static bool oldest_is_done(const PetriCrew *crew)
{
    for (unsigned group = 0; group < crew->group_count; group++) {
        if (crew->groups[group].done == crew->collected)
            return false;
    }
    return true;
}

static void *help(void *data)
{
    PetriCrew *crew = data;
    g_mutex_lock(&crew->lock);
    for (unsigned thread = ++crew->threads; !crew->over;)
        work_or_sleep(crew, thread);
    g_mutex_unlock(&crew->lock);
    return NULL;
}

PetriCrew *petri_crew_new(const PetriGraph *graph)
{
    PetriCrew *crew = g_new0(PetriCrew, 1);
    crew->graph = graph;
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->changed);
    crew->group_count = MIN(graph->inside->spaces->len, PETRI_STORES);
    crew->helpers = g_ptr_array_new();
    while (crew->helpers->len + 1 < graph->inside->spaces->len)
        g_ptr_array_add(crew->helpers, g_thread_new("explore", help, crew));
    return crew;
}

void petri_crew_free(PetriCrew *crew)
{

    g_mutex_lock(&crew->lock);
    crew->over = true;
    g_cond_broadcast(&crew->changed);
    g_mutex_unlock(&crew->lock);
    for (unsigned i = 0; i < crew->helpers->len; i++)
        g_thread_join(crew->helpers->pdata[i]);
    g_ptr_array_unref(crew->helpers);
    g_mutex_clear(&crew->lock);
    g_cond_clear(&crew->changed);
    for (size_t i = 0; i < PETRI_CREW_SHARES; i++)
        petri_share_clear(&crew->shares[i]);
    g_free(crew);
}

unsigned petri_crew_out(const PetriCrew *crew)
{
    return (unsigned)(crew->added - crew->collected);
}

PetriShare *petri_crew_add(PetriCrew *crew)
{
    g_assert(petri_crew_out(crew) < PETRI_CREW_SHARES);
    return &crew->shares[crew->added++ % PETRI_CREW_SHARES];
}

void petri_crew_start(PetriCrew *crew)
{
    g_mutex_lock(&crew->lock);
    crew->started = crew->added;
    wake(crew, 0);
    g_mutex_unlock(&crew->lock);
}

PetriShare *petri_crew_collect(PetriCrew *crew)
{
    g_mutex_lock(&crew->lock);
    while (!oldest_is_done(crew))
        work_or_sleep(crew, 0);
    size_t at = crew->collected++ % PETRI_CREW_SHARES;
    crew->expanded[at] = false;
    g_mutex_unlock(&crew->lock);
    return &crew->shares[at];
}

void petri_crew_recall(PetriCrew *crew)
{
    while (petri_crew_out(crew) > 0)
        petri_crew_collect(crew);
}
