/* Open MPI has no receive that sleeps, so each rank has a doorbell: a semaphore in memory that the
 * ranks of a machine share. A sender counts its message in at the door and rings. A rank on another
 * machine cannot ring, so whoever listens for one takes short naps instead.
 *
 * A long message would need its sender's help after the receiver has asked for it, when the sender
 * may be asleep or at work. So messages travel in parcels that MPI sends eagerly. Only when its
 * buffers are full do parcels stay behind, and then the receiver rings their senders. */

#include "measure/mpi/link.h"

#include <dlfcn.h>
#include <errno.h>
#include <mpi.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

enum {
    PARCEL_BYTES = 4000, /* with its header, under the 4 KiB that shared memory sends eagerly */
    MOST_STARTED = 480,  /* parcels; it has 512 buffers, and is very slow with a longer queue */
    TESTS = 4,           /* a test that finds nothing is also what brings parcels in */
    CACHE_LINE_BYTES = 64,
    NS_PER_S = 1000000000,
};

enum { TAG_MORE, TAG_LAST };

static const double first_nap_s = 20e-6, longest_nap_s = 500e-6, idle_nap_s = 0.02;
static const double nap_growth = 1.25;

typedef struct {
    sem_t bell;
    pthread_mutex_t life; /* held by the rank, and robust, so its death shows */
    atomic_long sent;     /* parcels, to it from this machine */
    atomic_bool is_asleep, holds_parcels;
} Door;

typedef struct Parcel {
    struct Parcel *next;
    MPI_Request request;
    int to, tag, size_bytes;
    char bytes[];
} Parcel;

typedef struct {
    Door *door;  /* NULL on another machine */
    char *bytes; /* of a message that has come in part */
    size_t size_bytes, room_bytes;
} Peer;

struct MeasurePost {
    MPI_Comm machine;
    MPI_Win window;
    int size, dead;
    Peer *peers;
    Door *door;
    bool has_far_ranks, listens_far;
    long taken, seen; /* of the door's count: received, and as it stood when none could be */
    double nap_s;
    Parcel *oldest, *newest; /* that MPI has not finished with */
    Parcel *unstarted;       /* the first of those that it has not been given */
    int started;
    MPI_Request receiving;
    char parcel[PARCEL_BYTES];
};

static void *need(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

/* Ranks that outnumber the cores get through MPI's own waiting, at the start and the end, only by
 * yielding. In between, a yield would hand the processor away in the middle of a task. */
static void set_yielding(bool yields)
{
    bool (*set)(bool);
    void *symbol = dlsym(RTLD_DEFAULT, "opal_progress_set_yield_when_idle");
    memcpy((void *)&set, (const void *)&symbol, sizeof set);
    if (set)
        set(yields);
}

static void set_up_door(Door *door)
{
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    memset(door, 0, sizeof *door);
    if (sem_init(&door->bell, true, 0) != 0 || pthread_mutex_init(&door->life, &kind) != 0)
        abort();
    pthread_mutexattr_destroy(&kind);
    pthread_mutex_lock(&door->life);
}

/* Returns how many ranks this machine has. */
static int find_doors(MeasurePost *post, int rank)
{
    int count, unit;
    MPI_Comm_size(post->machine, &count);
    MPI_Aint size_bytes = (sizeof(Door) / CACHE_LINE_BYTES + 2) * CACHE_LINE_BYTES;
    MPI_Win_allocate_shared(size_bytes, 1, MPI_INFO_NULL, post->machine, (void *)&post->door,
                            &post->window);
    set_up_door(post->door);
    int *ranks = need(calloc((size_t)count, sizeof *ranks));
    MPI_Allgather(&rank, 1, MPI_INT, ranks, 1, MPI_INT, post->machine);
    for (int i = 0; i < count; i++)
        MPI_Win_shared_query(post->window, i, &size_bytes, &unit,
                             (void *)&post->peers[ranks[i]].door);
    free(ranks);
    return count;
}

static MeasurePost *open_post(int *machines)
{
    MeasurePost *post = need(calloc(1, sizeof *post));
    int rank, rank_here;
    set_yielding(true);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &post->size);
    post->peers = need(calloc((size_t)post->size, sizeof *post->peers));
    post->dead = -1;
    if (getenv("WPSE_NO_DOORBELLS"))
        MPI_Comm_dup(MPI_COMM_SELF, &post->machine);
    else
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &post->machine);
    post->has_far_ranks = find_doors(post, rank) < post->size;
    MPI_Comm_rank(post->machine, &rank_here);
    MPI_Allreduce(&(int){rank_here == 0}, machines, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    set_yielding(false);
    prctl(PR_SET_TIMERSLACK, 1UL); /* or every timed sleep is up to 50 us too long */
    MPI_Recv_init(post->parcel, PARCEL_BYTES, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD,
                  &post->receiving);
    MPI_Start(&post->receiving);
    return post;
}

static void listen_to(MeasurePost *post, int first_rank, int ranks)
{
    for (int rank = first_rank; rank < first_rank + ranks; rank++)
        post->listens_far |= !post->peers[rank].door;
}

static void ring(Door *door)
{
    if (atomic_exchange(&door->is_asleep, false))
        sem_post(&door->bell);
}

static void start_parcels(MeasurePost *post)
{
    for (; post->unstarted && post->started < MOST_STARTED; post->started++) {
        Parcel *parcel = post->unstarted;
        post->unstarted = parcel->next;
        MPI_Isend(parcel->bytes, parcel->size_bytes, MPI_BYTE, parcel->to, parcel->tag,
                  MPI_COMM_WORLD, &parcel->request);
    }
    /* Whoever has the oldest parcel holds up the rest, and may not have been rung for it. */
    if (post->unstarted && post->peers[post->oldest->to].door)
        ring(post->peers[post->oldest->to].door);
}

static void clear_parcels(MeasurePost *post)
{
    for (; post->started > 0; post->started--) {
        Parcel *parcel = post->oldest;
        int is_sent;
        MPI_Test(&parcel->request, &is_sent, MPI_STATUS_IGNORE);
        if (!is_sent)
            break;
        post->oldest = parcel->next;
        free(parcel);
    }
    start_parcels(post);
    atomic_store(&post->door->holds_parcels, post->oldest != NULL);
}

static void send_message(MeasurePost *post, int to, const void *bytes, size_t size_bytes,
                         bool rings)
{
    long parcels = 0;
    for (size_t at = 0; at < size_bytes; at += PARCEL_BYTES, parcels++) {
        bool is_last = size_bytes - at <= PARCEL_BYTES;
        size_t length = is_last ? size_bytes - at : PARCEL_BYTES;
        Parcel *parcel = need(malloc(sizeof *parcel + length));
        *parcel =
            (Parcel){.to = to, .tag = is_last ? TAG_LAST : TAG_MORE, .size_bytes = (int)length};
        memcpy(parcel->bytes, (const char *)bytes + at, length);
        *(post->oldest ? &post->newest->next : &post->oldest) = parcel;
        post->newest = parcel;
        post->unstarted = post->unstarted ? post->unstarted : parcel;
    }
    /* Counted first. A parcel that was taken before it was counted would hide another's count. */
    Door *door = post->peers[to].door;
    if (door)
        atomic_fetch_add(&door->sent, parcels);
    start_parcels(post);
    if (post->unstarted)
        clear_parcels(post);
    atomic_store(&post->door->holds_parcels, true);
    post->nap_s = 0;
    if (door && (rings || post->unstarted))
        ring(door);
}

static bool take_parcel(MeasurePost *post, MPI_Status *status)
{
    post->seen = atomic_load(&post->door->sent);
    int has_come = 0, tests = post->seen > post->taken ? TESTS : post->has_far_ranks;
    while (tests-- > 0 && !has_come)
        MPI_Test(&post->receiving, &has_come, status);
    return has_come;
}

static void add_parcel(Peer *peer, const char *bytes, size_t size_bytes, bool is_last)
{
    size_t whole_bytes = peer->size_bytes + size_bytes;
    if (!peer->bytes || whole_bytes > peer->room_bytes) {
        peer->room_bytes = is_last ? whole_bytes : 4 * whole_bytes;
        peer->bytes = need(realloc(peer->bytes, peer->room_bytes));
    }
    memcpy(peer->bytes + peer->size_bytes, bytes, size_bytes);
    peer->size_bytes = whole_bytes;
}

static void *receive_message(MeasurePost *post)
{
    for (MPI_Status status; take_parcel(post, &status);) {
        Peer *peer = &post->peers[status.MPI_SOURCE];
        int size_bytes;
        MPI_Get_count(&status, MPI_BYTE, &size_bytes);
        add_parcel(peer, post->parcel, (size_t)size_bytes, status.MPI_TAG == TAG_LAST);
        MPI_Start(&post->receiving);
        post->taken += peer->door != NULL;
        post->nap_s = 0;
        if (status.MPI_TAG == TAG_LAST) {
            void *message = peer->bytes;
            *peer = (Peer){.door = peer->door};
            return message;
        }
    }
    clear_parcels(post);
    return NULL;
}

static void ring_senders(MeasurePost *post)
{
    for (const Peer *peer = post->peers; peer < post->peers + post->size; peer++) {
        if (peer->door && atomic_load(&peer->door->holds_parcels))
            ring(peer->door);
    }
}

static double limit_sleep(MeasurePost *post, double limit_s, bool naps)
{
    if (!naps)
        return post->has_far_ranks && limit_s > idle_nap_s ? idle_nap_s : limit_s;
    post->nap_s = post->nap_s > 0 ? post->nap_s * nap_growth : first_nap_s;
    post->nap_s = post->nap_s < longest_nap_s ? post->nap_s : longest_nap_s;
    return post->nap_s < limit_s ? post->nap_s : limit_s;
}

static bool wait_for_bell(MeasurePost *post, double limit_s)
{
    Door *door = post->door;
    bool lacks_parcels = post->seen > post->taken;
    if (lacks_parcels)
        ring_senders(post);
    limit_s = limit_sleep(post, limit_s, lacks_parcels || post->unstarted || post->listens_far);
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    long long end_ns = until.tv_nsec + (long long)(limit_s * NS_PER_S);
    until = (struct timespec){until.tv_sec + end_ns / NS_PER_S, end_ns % NS_PER_S};
    /* A sender counts and then looks at the flag, so one of the two sees what the other did. */
    atomic_store(&door->is_asleep, true);
    bool sleeps = limit_s > 0 && atomic_load(&door->sent) == post->seen;
    if (sleeps)
        sem_clockwait(&door->bell, CLOCK_MONOTONIC, &until);
    atomic_store(&door->is_asleep, false);
    sem_trywait(&door->bell); /* a ring that came too late to be needed */
    return sleeps;
}

static int find_dead(MeasurePost *post)
{
    for (int rank = 0; rank < post->size && post->dead < 0; rank++) {
        Door *door = post->peers[rank].door;
        int found = door ? pthread_mutex_trylock(&door->life) : EBUSY;
        if (found == EOWNERDEAD)
            post->dead = rank;
        else if (found == 0)
            pthread_mutex_unlock(&door->life);
    }
    return post->dead;
}

static void give_way(void)
{
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

static void close_post(MeasurePost *post)
{
    set_yielding(true);
    /* A parcel must outlive its send, so this takes and drops them until no rank has any left. */
    MPI_Request all_sent = MPI_REQUEST_NULL;
    for (int is_over = 0; !is_over;) {
        free(receive_message(post));
        if (all_sent != MPI_REQUEST_NULL)
            MPI_Test(&all_sent, &is_over, MPI_STATUS_IGNORE);
        else if (!post->oldest)
            MPI_Ibarrier(MPI_COMM_WORLD, &all_sent);
    }
    MPI_Cancel(&post->receiving);
    MPI_Request_free(&post->receiving);
    pthread_mutex_unlock(&post->door->life);
    MPI_Win_free(&post->window);
    MPI_Comm_free(&post->machine);
    for (int rank = 0; rank < post->size; rank++)
        free(post->peers[rank].bytes);
    free(post->peers);
    free(post);
}

const MeasurePostCalls measure_post_calls = {open_post,    close_post,      listen_to,
                                             send_message, receive_message, wait_for_bell,
                                             find_dead,    give_way};
