#include "measure/mpi/launch.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <gio/gio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SOCKET_VARIABLE "WPSE_LAUNCHER"

enum {
    LONGEST_FOLDER = 50, /* since a socket's whole path, mpirun's too, has about 100 bytes */
    MOST_LOG_BYTES = 4000,
    WATCH_US = 100000,
    ENDING_WATCH_US = 5000,
    PATIENCE_US = 5000000, /* with an mpirun that should be ending */
};

/* This machine only, over shared memory, wherever the kernel puts the ranks. */
static const char mpirun_options[] =
    "--allow-run-as-root --oversubscribe --bind-to none --stdin none"
    " --mca plm isolated --mca ras ^slurm,gridengine --mca oob_tcp_if_include 127.0.0.0/8"
    " --mca pml ob1 --mca btl self,vader --mca osc sm --mca btl_vader_single_copy_mechanism none";

typedef struct {
    const MeasureJournal *journal;
    char *folder, *address, *log;
    GSocket *listener;
    GSocketConnection *line;
    GPid mpirun, first_rank;
    int mpirun_status; /* as waitpid gives it */
    int status;        /* rank 0's, or -1 */
    gint64 give_up_us; /* 0 until the ranks should be ending */
    bool has_passed_interrupt;
} Launch;

static int remove_entry(const char *path, const struct stat *about G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

static void clear_launch(Launch *launch)
{
    enum { OPEN_FOLDERS = 8 };
    g_clear_object(&launch->line);
    g_clear_object(&launch->listener);
    if (launch->address)
        nftw(launch->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    g_free(launch->folder);
    g_free(launch->address);
    g_free(launch->log);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launch, clear_launch)

static GSocket *new_socket(GError **error)
{
    return g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, error);
}

/* MPI's shared memory lies there too, so that it goes with the folder even if mpirun is killed. */
static const char *choose_base(void)
{
    if (access("/dev/shm", W_OK | X_OK) == 0)
        return "/dev/shm";
    return strlen(g_get_tmp_dir()) <= LONGEST_FOLDER ? g_get_tmp_dir() : "/tmp";
}

static bool open_folder(Launch *launch, GError **error)
{
    const char *base = choose_base();
    launch->folder = g_build_filename(base, "wpse-XXXXXX", NULL);
    if (!g_mkdtemp(launch->folder)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "cannot make a folder in %s for mpirun: %s", base, g_strerror(errno));
        return false;
    }
    launch->address = g_build_filename(launch->folder, "socket", NULL);
    launch->log = g_build_filename(launch->folder, "log", NULL);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(launch->address);
    launch->listener = new_socket(error);
    return launch->listener && g_socket_bind(launch->listener, address, false, error) &&
           g_socket_listen(launch->listener, error);
}

/* Ctrl-C must not reach mpirun, which would end the ranks before they have reported. */
static void detach(void *data G_GNUC_UNUSED)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static bool start_mpirun(Launch *launch, int ranks, const char *const *arguments, GError **error)
{
    g_autofree char *mpirun = g_find_program_in_path("mpirun");
    if (!mpirun) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "mpirun is not on the PATH; install Debian's openmpi-bin");
        return false;
    }
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program)
        return false;
    g_autofree char *count = g_strdup_printf("%d", ranks);
    g_autofree char *host = g_strdup_printf("localhost:%d", ranks);
    g_auto(GStrv) options = g_strsplit(mpirun_options, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, mpirun);
    g_strv_builder_addv(builder, (const char **)options);
    g_strv_builder_add_many(builder, "--mca", "orte_tmpdir_base", launch->folder, "--mca",
                            "btl_vader_backing_directory", launch->folder, "--host", host, "-np",
                            count, program, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), SOCKET_VARIABLE, launch->address, true);
    int log = open(launch->log, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool started = g_spawn_async_with_fds(NULL, words, environment, G_SPAWN_DO_NOT_REAP_CHILD,
                                          detach, NULL, &launch->mpirun, -1, log, log, error);
    if (log >= 0)
        close(log);
    return started;
}

static void expect_end(Launch *launch)
{
    if (launch->give_up_us == 0)
        launch->give_up_us = g_get_monotonic_time() + PATIENCE_US;
}

static void answer_call(Launch *launch)
{
    g_autoptr(GSocket) socket = g_socket_accept(launch->listener, NULL, NULL);
    g_autoptr(GCredentials) caller = socket ? g_socket_get_credentials(socket, NULL) : NULL;
    if (!caller)
        return;
    launch->first_rank = g_credentials_get_unix_pid(caller, NULL);
    launch->line = g_socket_connection_factory_create_connection(socket);
    g_clear_object(&launch->listener);
    const int lent[] = {STDOUT_FILENO, STDERR_FILENO, measure_journal_descriptor(launch->journal)};
    for (size_t i = 0; i < G_N_ELEMENTS(lent); i++)
        g_unix_connection_send_fd(G_UNIX_CONNECTION(launch->line), lent[i], NULL, NULL);
}

/* The line also ends if rank 0 dies. */
static void hear_status(Launch *launch)
{
    char status;
    if (g_socket_receive(g_socket_connection_get_socket(launch->line), &status, 1, NULL, NULL) == 1)
        launch->status = (unsigned char)status;
    g_clear_object(&launch->line);
    expect_end(launch);
}

static void attend(Launch *launch, gint64 limit_us)
{
    GSocket *socket =
        launch->line ? g_socket_connection_get_socket(launch->line) : launch->listener;
    if (!socket)
        g_usleep(ENDING_WATCH_US);
    else if (g_socket_condition_timed_wait(socket, G_IO_IN, limit_us, NULL, NULL))
        (launch->line ? hear_status : answer_call)(launch);
}

static void pass_interrupt(Launch *launch)
{
    launch->has_passed_interrupt = true;
    if (launch->line && launch->first_rank > 0) {
        kill(launch->first_rank, SIGINT);
    } else if (launch->status < 0) {
        kill(launch->mpirun, SIGTERM);
        g_clear_object(&launch->listener);
    }
    expect_end(launch);
}

static void await_mpirun(Launch *launch, bool (*is_interrupted)(void))
{
    int last_resort = SIGTERM;
    while (waitpid(launch->mpirun, &launch->mpirun_status, WNOHANG) == 0) {
        attend(launch, WATCH_US);
        if (!launch->has_passed_interrupt && is_interrupted())
            pass_interrupt(launch);
        /* Rank 0 empties the journal to report, and may then have to wait for a pager. */
        bool may_be_reporting = launch->line && measure_journal_is_empty(launch->journal);
        if (launch->give_up_us > 0 && !may_be_reporting &&
            g_get_monotonic_time() > launch->give_up_us) {
            kill(launch->mpirun, last_resort);
            last_resort = SIGKILL;
            launch->give_up_us += PATIENCE_US;
        }
    }
    if (launch->line)
        attend(launch, PATIENCE_US);
}

static void explain_failure(const Launch *launch, GError **error)
{
    if (launch->has_passed_interrupt && measure_journal_is_empty(launch->journal)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT,
                    "interrupted before anything was measured");
        return;
    }
    if (WIFSIGNALED(launch->mpirun_status)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "mpirun died (%s), and the ranks with it",
                    g_strsignal(WTERMSIG(launch->mpirun_status)));
        return;
    }
    g_autoptr(GString) log = g_string_new(NULL);
    base_file_read(launch->log, MOST_LOG_BYTES, log);
    g_autofree char *text = g_utf8_make_valid(log->str, (gssize)log->len);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s%s%s",
                launch->first_rank ? "rank 0 (the load generator) died"
                                   : "mpirun did not start the ranks",
                *g_strstrip(text) ? "\nmpirun said:\n" : "", text);
}

int measure_launch(int ranks, const char *const *arguments, const MeasureJournal *journal,
                   bool (*is_interrupted)(void), GError **error)
{
    g_auto(Launch) launch = {journal, .status = -1};
    if (!open_folder(&launch, error) || !start_mpirun(&launch, ranks, arguments, error))
        return -1;
    await_mpirun(&launch, is_interrupted);
    if (launch.status < 0)
        explain_failure(&launch, error);
    return launch.status;
}

struct MeasureLauncher {
    GSocketConnection *line;
    MeasureJournal *journal;
};

static int borrow(GSocketConnection *line)
{
    return g_unix_connection_receive_fd(G_UNIX_CONNECTION(line), NULL, NULL);
}

static void take_over(GSocketConnection *line, int descriptor)
{
    int received = borrow(line);
    if (received < 0)
        return;
    dup2(received, descriptor);
    close(received);
}

MeasureLauncher *measure_launcher_call(void)
{
    const char *path = g_getenv(SOCKET_VARIABLE);
    g_autoptr(GSocket) socket = path ? new_socket(NULL) : NULL;
    g_autoptr(GSocketAddress) address = socket ? g_unix_socket_address_new(path) : NULL;
    if (!socket || !g_socket_connect(socket, address, NULL, NULL))
        return NULL;
    MeasureLauncher launcher = {g_socket_connection_factory_create_connection(socket), NULL};
    take_over(launcher.line, STDOUT_FILENO);
    take_over(launcher.line, STDERR_FILENO);
    launcher.journal = measure_journal_open(borrow(launcher.line));
    return g_memdup2(&launcher, sizeof launcher);
}

MeasureJournal *measure_launcher_journal(const MeasureLauncher *launcher)
{
    return launcher->journal;
}

void measure_launcher_hang_up(MeasureLauncher *launcher, int status)
{
    g_socket_send(g_socket_connection_get_socket(launcher->line), &(char){(char)status}, 1, NULL,
                  NULL);
    g_object_unref(launcher->line);
    g_clear_pointer(&launcher->journal, measure_journal_free);
    g_free(launcher);
}
