#include "measure/mpi/load.h"

#include "base/error.h"
#include "config.h"

#include <dlfcn.h>

#define MODULE "wpse-mpi.so"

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
MeasurePlace measure_launched_place(void)
{
    static const char *const variables[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                               {"PMI_RANK", "PMI_SIZE"},
                                               {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        MeasurePlace place = {0};
        if (read_variable(variables[i][0], &place.rank) &&
            read_variable(variables[i][1], &place.size))
            return place;
    }
    return (MeasurePlace){.size = 1};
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

bool measure_link_exists(const char *consequence, GError **error)
{
    g_autofree char *path = find_module();
    if (HAVE_MPI && g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_set_error(
        error, BASE_ERROR, BASE_ERROR_INPUT,
        "this wpse has no MPI (%s), %s install Debian's libopenmpi-dev and configure wpse again",
        HAVE_MPI ? MODULE " is missing" : "it was built without", consequence);
    return false;
}

const MeasureLink *measure_link_start(MeasurePlace *place, GError **error)
{
    g_autofree char *path = find_module();
    /* Open MPI's own plug-ins may look its symbols up. It cannot be unloaded. */
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const MeasureLink *link = module ? dlsym(module, G_STRINGIFY(MEASURE_LINK_SYMBOL)) : NULL;
    if (!link) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot start MPI: %s", dlerror());
        return NULL;
    }
    *place = link->start();
    if (place->size > 1)
        return link;
    link->finish();
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%d ranks were started, but MPI did not join them; use the mpirun of the MPI that "
                "wpse was built with",
                measure_launched_place().size);
    return NULL;
}
