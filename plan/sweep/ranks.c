#include "plan/sweep/ranks.h"

#include "base/error.h"
#include "config.h"

#include <dlfcn.h>
#include <string.h>

#define MODULE "wpse-mpi.so"

enum { FIRST_NAP_US = 100, LONGEST_NAP_US = 20000 };

static bool read_variable(const char *name, int *number)
{
    guint64 whole;
    const char *text = g_getenv(name);
    if (!text || !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &whole, NULL))
        return false;
    *number = (int)whole;
    return true;
}

/* Open MPI's mpirun, MPICH's, and Slurm's srun. A batch script is no step, and so runs alone. */
PlanPlace plan_launched_place(void)
{
    static const char *const variables[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                               {"PMI_RANK", "PMI_SIZE"},
                                               {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        PlanPlace place = {0};
        if (read_variable(variables[i][0], &place.rank) &&
            read_variable(variables[i][1], &place.size))
            return place;
    }
    return (PlanPlace){.size = 1};
}

/* Beside the program, as it is built, or else where it is installed. */
static char *find_module(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
    g_autofree char *beside = folder ? g_build_filename(folder, MODULE, NULL) : NULL;
    return beside && g_file_test(beside, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&beside)
               : g_build_filename(MODULE_FOLDER, MODULE, NULL);
}

static const PlanLink *load_link(int size, GError **error)
{
    g_autofree char *path = find_module();
    if (!HAVE_MPI || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "this wpse has no MPI (%s), so %d ranks would each run the whole sweep; start "
                    "it alone, or install Debian's libopenmpi-dev and configure wpse again",
                    HAVE_MPI ? MODULE " is missing" : "it was built without", size);
        return NULL;
    }
    /* Open MPI's own plug-ins may look its symbols up. It cannot be unloaded. */
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const PlanLink *link = module ? dlsym(module, G_STRINGIFY(PLAN_LINK_SYMBOL)) : NULL;
    if (!link)
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot start MPI: %s", dlerror());
    return link;
}

PlanRanks *plan_ranks_join(GError **error)
{
    int size = plan_launched_place().size;
    g_autoptr(PlanRanks) ranks = g_new0(PlanRanks, 1);
    ranks->place = (PlanPlace){.size = 1, .cores = (int)g_get_num_processors()};
    if (size <= 1)
        return g_steal_pointer(&ranks);
    ranks->link = load_link(size, error);
    if (!ranks->link)
        return NULL;
    ranks->place = ranks->link->start();
    if (ranks->place.size > 1)
        return g_steal_pointer(&ranks);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%d ranks were started, but MPI did not join them; use the mpirun of the MPI that "
                "wpse was built with",
                size);
    return NULL;
}

void plan_message_clear(PlanMessage *message)
{
    g_clear_pointer(&message->text, g_free);
}

void plan_ranks_send(PlanRanks *ranks, int to, PlanTag tag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ranks->link->send(to, (int)tag, text, (int)strlen(text));
    ranks->nap_us = 0;
}

bool plan_ranks_receive(PlanRanks *ranks, PlanMessage *message)
{
    PlanEnvelope envelope;
    if (!ranks->link || !ranks->link->look(&envelope))
        return false;
    *message = (PlanMessage){envelope.from, envelope.tag, g_malloc0(envelope.size_bytes + 1)};
    ranks->link->receive(envelope, message->text);
    ranks->has_ended |= message->tag == PLAN_END;
    ranks->nap_us = 0;
    return true;
}

gulong plan_ranks_nap_us(PlanRanks *ranks)
{
    ranks->nap_us = CLAMP(ranks->nap_us + ranks->nap_us / 4, FIRST_NAP_US, LONGEST_NAP_US);
    return ranks->link ? ranks->nap_us : LONGEST_NAP_US;
}

/* Drops every other message. */
static void await(PlanRanks *ranks, PlanTag tag, int count)
{
    while (count > 0) {
        g_auto(PlanMessage) message = {0};
        if (plan_ranks_receive(ranks, &message))
            count -= message.tag == tag;
        else
            g_usleep(plan_ranks_nap_us(ranks));
    }
}

void plan_ranks_dismiss(PlanRanks *ranks)
{
    for (int rank = 1; !ranks->has_ended && rank < ranks->place.size; rank++)
        plan_ranks_send(ranks, rank, PLAN_END, "%s", "");
    ranks->has_ended = true;
}

void plan_ranks_free(PlanRanks *ranks)
{
    if (ranks->place.rank == 0) {
        plan_ranks_dismiss(ranks);
        await(ranks, PLAN_GONE, ranks->place.size - 1);
    } else {
        await(ranks, PLAN_END, !ranks->has_ended);
        plan_ranks_send(ranks, 0, PLAN_GONE, "%s", "");
    }
    if (ranks->link)
        ranks->link->finish();
    g_free(ranks);
}
