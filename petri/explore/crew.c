#include "petri/explore/crew.h"

struct PetriCrew {
    const PetriGraph *graph;
    GPtrArray *helpers;
    PetriShare shares[PETRI_CREW_SHARES]; /* a ring */
    uint64_t added, collected;            /* only the caller's thread has these */

    GMutex lock; /* of the rest */
    GCond work_to_do, work_done;
    uint64_t started, taken;
    bool expanded[PETRI_CREW_SHARES];
    unsigned threads;
    bool over;
};

/* With the lock held. False if no share is waiting. */
static bool expand_next(PetriCrew *crew, unsigned thread)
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

static void *help(void *data)
{
    PetriCrew *crew = data;
    g_mutex_lock(&crew->lock);
    for (unsigned thread = ++crew->threads; !crew->over;) {
        if (expand_next(crew, thread))
            g_cond_signal(&crew->work_done);
        else
            g_cond_wait(&crew->work_to_do, &crew->lock);
    }
    g_mutex_unlock(&crew->lock);
    return NULL;
}

PetriCrew *petri_crew_new(const PetriGraph *graph)
{
    PetriCrew *crew = g_new0(PetriCrew, 1);
    crew->graph = graph;
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->work_to_do);
    g_cond_init(&crew->work_done);
    crew->helpers = g_ptr_array_new();
    while (crew->helpers->len + 1 < graph->inside->spaces->len)
        g_ptr_array_add(crew->helpers, g_thread_new("explore", help, crew));
    return crew;
}

void petri_crew_free(PetriCrew *crew)
{
    while (petri_crew_out(crew) > 0)
        petri_crew_collect(crew);
    g_mutex_lock(&crew->lock);
    crew->over = true;
    g_cond_broadcast(&crew->work_to_do);
    g_mutex_unlock(&crew->lock);
    for (unsigned i = 0; i < crew->helpers->len; i++)
        g_thread_join(crew->helpers->pdata[i]);
    g_ptr_array_unref(crew->helpers);
    g_mutex_clear(&crew->lock);
    g_cond_clear(&crew->work_to_do);
    g_cond_clear(&crew->work_done);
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
    /* A lone share is the caller's, which has nothing else to do. */
    if (petri_crew_out(crew) > 1)
        g_cond_broadcast(&crew->work_to_do);
    g_mutex_unlock(&crew->lock);
}

PetriShare *petri_crew_collect(PetriCrew *crew)
{
    size_t at = crew->collected++ % PETRI_CREW_SHARES;
    g_mutex_lock(&crew->lock);
    while (!crew->expanded[at]) {
        if (!expand_next(crew, 0))
            g_cond_wait(&crew->work_done, &crew->lock);
    }
    crew->expanded[at] = false;
    g_mutex_unlock(&crew->lock);
    return &crew->shares[at];
}
