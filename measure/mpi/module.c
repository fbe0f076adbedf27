/* The module wpse-mpi.so. MPI's blocking calls spin, so none of them is made to wait. */

#include "measure/mpi/link.h"

#include <mpi.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_NAP_NS = 50000, LONGEST_NAP_NS = 10000000 };

/* A launcher may bind a rank to some cores, or leave several ranks to share them. */
static int count_cores(void)
{
    MPI_Comm machine;
    int neighbours = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
    int cores = (int)sysconf(_SC_NPROCESSORS_ONLN) / neighbours;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) < cores)
        cores = CPU_COUNT(&allowed);
#endif
    return cores > 1 ? cores : 1;
}

static MeasurePlace start(void)
{
    MeasurePlace place;
    int support;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place.size);
    place.cores = count_cores();
    return place;
}

static void send_bytes(int to, int tag, const char *bytes, int size_bytes)
{
    MPI_Request request;
    int is_sent;
    MPI_Isend(bytes, size_bytes, MPI_CHAR, to, tag, MPI_COMM_WORLD, &request);
    for (long nap_ns = FIRST_NAP_NS;; nap_ns *= nap_ns < LONGEST_NAP_NS ? 2 : 1) {
        MPI_Test(&request, &is_sent, MPI_STATUS_IGNORE);
        if (is_sent)
            return;
        nanosleep(&(struct timespec){.tv_nsec = nap_ns}, NULL);
    }
}

/* A probe that finds nothing is also what brings messages in, so a second may find one. */
static bool look(MeasureEnvelope *envelope)
{
    MPI_Status status;
    int has_come = 0;
    for (int probes = 0; probes < 2 && !has_come; probes++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
    if (!has_come)
        return false;
    *envelope = (MeasureEnvelope){.from = status.MPI_SOURCE, .tag = status.MPI_TAG};
    MPI_Get_count(&status, MPI_CHAR, &envelope->size_bytes);
    return true;
}

static void receive(MeasureEnvelope envelope, char *bytes)
{
    MPI_Recv(bytes, envelope.size_bytes, MPI_CHAR, envelope.from, envelope.tag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
}

static void finish(void)
{
    MPI_Finalize();
}

const MeasureLink MEASURE_LINK_SYMBOL = {start,   send_bytes, look,
                                         receive, finish,     &measure_post_calls};
