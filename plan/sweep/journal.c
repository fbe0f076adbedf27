#include "plan/sweep/journal.h"

#include "base/file.h"
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TITLE "wpse sweep journal "
#define VERSION_TEXT "1"
#define HEADER TITLE VERSION_TEXT "\n"
#define POINT_START "{\"point\":\""
#define BEFORE_BUILD "\",\"build\":\""
#define RESULTS_START "{\"results\":\""

enum { DIGITS = sizeof(PlanDigest) - 1 };

struct PlanJournal {
    PlanSweep *sweep;
    char *results, *path, *moved_to;
    FILE *stream; /* only read; lines are appended to its descriptor */
    PlanJournalCensus census;
    PlanDigest old;   /* of the file of results; empty if there is nothing in it */
    bool old_is_ours; /* and this sweep has all its points */
};

static bool fail(const char *verb, const char *path, int cause, GError **error)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot %s %s: %s", verb, path,
                g_strerror(cause));
    return false;
}

static bool refuse(const char *path, const char *reason, GError **error)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s %s", path, reason);
    return false;
}

static bool append(PlanJournal *journal, const char *text, GError **error)
{
    int descriptor = fileno(journal->stream);
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(descriptor, text, left);
        if (written < 0)
            return fail("write", journal->path, errno, error);
        text += written;
        left -= (size_t)written;
    }
    return fdatasync(descriptor) == 0 || fail("write", journal->path, errno, error);
}

static bool append_line(PlanJournal *journal, const GString *json, GError **error)
{
    g_autofree char *line =
        g_strconcat(plan_digest_of(json->str, json->len).text, " ", json->str, "\n", NULL);
    return append(journal, line, error);
}

static bool cut(PlanJournal *journal, off_t length, GError **error)
{
    return ftruncate(fileno(journal->stream), length) == 0 ||
           fail("write", journal->path, errno, error);
}

/* A new file outlasts a power cut only once its folder is on the disk too. */
static bool start(PlanJournal *journal, GError **error)
{
    g_autofree char *folder = base_file_folder(journal->path);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return cut(journal, 0, error) && append(journal, HEADER, error);
}

static bool read_header(PlanJournal *journal, GError **error)
{
    char line[2 * sizeof HEADER] = "";
    if (!fgets(line, sizeof line, journal->stream) && ferror(journal->stream))
        return fail("read", journal->path, errno, error);
    if (g_str_equal(line, HEADER) || g_str_equal(line, TITLE VERSION_TEXT "\r\n"))
        return true;
    if (g_str_has_prefix(HEADER, line) && (size_t)ftello(journal->stream) == strlen(line))
        return start(journal, error);
    guint64 version = 0;
    if (!g_str_has_prefix(line, TITLE) ||
        !g_ascii_string_to_unsigned(g_strchomp(line) + strlen(TITLE), 10, 2, G_MAXINT, &version,
                                    NULL))
        return refuse(journal->path,
                      "is not a sweep's journal; move it, or choose another name for the results",
                      error);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s is a journal of version %d, and this wpse reads version " VERSION_TEXT
                "; use a newer wpse, or another name for the results",
                journal->path, (int)version);
    return false;
}

/* The digest that `text` starts with. */
static PlanDigest digest_at(const char *text)
{
    PlanDigest digest = {""};
    memcpy(digest.text, text, strnlen(text, DIGITS));
    return digest;
}

/* The best row for an id: this build's, or else the latest. */
typedef struct {
    PlanRow *row;
    bool is_ours;
} Saved;

static void free_saved(void *saved)
{
    plan_row_unref(((Saved *)saved)->row);
    g_free(saved);
}

/* `wanted` has a Saved for each of the sweep's ids. */
static bool read_point(PlanJournal *journal, const char *json, GHashTable *wanted)
{
    Saved *saved = g_hash_table_lookup(wanted, digest_at(json + strlen(POINT_START)).text);
    journal->census.others += !saved;
    if (!saved || saved->is_ours)
        return true;
    const char *build = json + strlen(POINT_START) + DIGITS;
    PlanRow *row = g_str_has_prefix(build, BEFORE_BUILD) ? plan_row_read(json) : NULL;
    if (!row)
        return false;
    plan_row_unref(saved->row);
    *saved =
        (Saved){row, g_str_has_prefix(build + strlen(BEFORE_BUILD), journal->sweep->build.text)};
    return true;
}

static void read_results(PlanJournal *journal, const char *json, GHashTable *wanted)
{
    if (!g_str_equal(digest_at(json + strlen(RESULTS_START)).text, journal->old.text))
        return;
    bool has_all = true;
    /* Each id follows a bracket or a comma, and a quote. */
    for (const char *at = strchr(json, '['); at && has_all; at = strchr(at + 1, ','))
        has_all = at[1] != '"' || g_hash_table_contains(wanted, digest_at(at + 2).text);
    journal->old_is_ours |= has_all;
}

/* False if it is damaged. A line of a kind that a later release added is passed over. */
static bool read_line(PlanJournal *journal, const char *line, GHashTable *wanted)
{
    if (strnlen(line, DIGITS + 1) <= DIGITS)
        return !*line;
    const char *json = line + DIGITS + 1;
    if (!g_str_has_prefix(line, plan_digest_of(json, strlen(json)).text))
        return false;
    if (g_str_has_prefix(json, RESULTS_START))
        read_results(journal, json, wanted);
    return !g_str_has_prefix(json, POINT_START) || read_point(journal, json, wanted);
}

static bool read_lines(PlanJournal *journal, GHashTable *wanted, GError **error)
{
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, journal->stream)) > 0;) {
        bool is_unended = line[length - 1] != '\n' && !ferror(journal->stream);
        bool is_whole = read_line(journal, g_strchomp(line), wanted);
        if (is_unended)
            return is_whole ? append(journal, "\n", error)
                            : cut(journal, ftello(journal->stream) - length, error);
        journal->census.damaged += !is_whole;
    }
    return !ferror(journal->stream) || fail("read", journal->path, errno, error);
}

static bool read_rows(PlanJournal *journal, bool refresh, GError **error)
{
    PlanSweep *sweep = journal->sweep;
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_saved);
    for (size_t point = 0; point < sweep->points; point++) {
        if (!sweep->rows[point])
            g_hash_table_insert(wanted, sweep->ids[point].text, g_new0(Saved, 1));
    }
    if (!read_lines(journal, wanted, error))
        return false;
    for (size_t point = 0; point < sweep->points; point++) {
        const Saved *saved = g_hash_table_lookup(wanted, sweep->ids[point].text);
        if (!saved || !saved->row)
            continue;
        journal->census.foreign += !saved->is_ours;
        if (saved->is_ours || !refresh) {
            sweep->rows[point] = plan_row_ref(saved->row);
            journal->census.reused++;
        }
    }
    /* The figures of the other builds are about to be replaced. */
    journal->old_is_ours &= !refresh || journal->census.foreign == 0;
    return true;
}

static bool lock(PlanJournal *journal, GError **error)
{
    journal->stream = fopen(journal->path, "a+e");
    if (!journal->stream)
        return fail("write", journal->path, errno, error);
    if (flock(fileno(journal->stream), LOCK_EX | LOCK_NB) == 0)
        return true;
    return errno == EWOULDBLOCK
               ? refuse(journal->results,
                        "is in use by another sweep; wait for it, or choose another name", error)
               : fail("lock", journal->path, errno, error);
}

static bool can_be_output(const PlanSweep *sweep, const char *path, GError **error)
{
    struct stat status;
    if (plan_inputs_have(sweep->inputs, path)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_USAGE,
                    "%s is an input of the sweep; choose another name for the results", path);
        return false;
    }
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
           refuse(path, "is not a plain file; choose another name for the results", error);
}

static bool can_be_written(const char *path, GError **error)
{
    g_autoptr(BaseFile) trial = base_file_create(path, error);
    return trial != NULL;
}

static bool note_old_results(PlanJournal *journal, GError **error)
{
    struct stat status;
    if (stat(journal->results, &status) != 0 || status.st_size == 0)
        return true;
    int failure = plan_digest_file(journal->results, &journal->old);
    return !failure || fail("read", journal->results, failure, error);
}

/* A file has one journal, by whatever link it is named. */
static char *follow_link(const char *path)
{
    char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;
    return target ? target : g_strdup(path);
}

PlanJournal *plan_journal_open(const char *results, PlanSweep *sweep, bool refresh, GError **error)
{
    g_autoptr(PlanJournal) journal = g_new0(PlanJournal, 1);
    journal->sweep = sweep;
    journal->results = follow_link(results);
    journal->path = g_strconcat(journal->results, ".journal", NULL);
    if (!can_be_output(sweep, results, error) || !can_be_output(sweep, journal->path, error) ||
        !can_be_written(results, error) || !lock(journal, error) ||
        !note_old_results(journal, error) || !read_header(journal, error) ||
        !read_rows(journal, refresh, error))
        return NULL;
    return g_steal_pointer(&journal);
}

void plan_journal_free(PlanJournal *journal)
{
    if (journal->stream)
        fclose(journal->stream);
    g_free(journal->results);
    g_free(journal->path);
    g_free(journal->moved_to);
    g_free(journal);
}

const char *plan_journal_path(const PlanJournal *journal)
{
    return journal->path;
}

PlanJournalCensus plan_journal_census(const PlanJournal *journal)
{
    return journal->census;
}

const char *plan_journal_moved_to(const PlanJournal *journal)
{
    return journal->moved_to;
}

/* For results.csv, the first of results.old1.csv, results.old2.csv... that does not exist. */
static char *free_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    for (unsigned number = 1;; number++) {
        struct stat status;
        g_autofree char *name = g_strdup_printf("%.*s.old%u%s", stem, path, number, path + stem);
        if (lstat(name, &status) != 0)
            return g_steal_pointer(&name);
    }
}

static bool keep_old_results(PlanJournal *journal, GError **error)
{
    if (!*journal->old.text || journal->old_is_ours)
        return true;
    g_autofree char *name = free_name(journal->results);
    if (rename(journal->results, name) == 0)
        journal->moved_to = g_steal_pointer(&name);
    else if (errno != ENOENT)
        return fail("keep the old", journal->results, errno, error);
    journal->old = (PlanDigest){""};
    return true;
}

static bool has_figures(const PlanRow *row)
{
    return row && row->state <= PLAN_ROW_STOPPED;
}

bool plan_journal_save(PlanJournal *journal, size_t point, GError **error)
{
    const PlanSweep *sweep = journal->sweep;
    const PlanGrid *grid = sweep->model.grid;
    if (!has_figures(sweep->rows[point]))
        return true;
    g_autoptr(GString) json = g_string_new(POINT_START);
    g_string_append_printf(json, "%s" BEFORE_BUILD "%s\",\"program\":\"%s\",\"model\":",
                           sweep->ids[point].text, sweep->build.text, PACKAGE_STRING);
    plan_append_json_text(json, sweep->model.path);
    g_string_append(json, ",\"values\":{");
    for (size_t axis = 0; axis < plan_grid_axes(grid); axis++) {
        g_string_append(json, axis ? "," : "");
        plan_append_json_text(json, plan_grid_axis(grid, axis)->key);
        g_string_append_c(json, ':');
        plan_append_json_text(json, plan_grid_value(grid, point, axis));
    }
    g_string_append(json, "},");
    plan_row_write(sweep->rows[point], json);
    return append_line(journal, g_string_append_c(json, '}'), error) &&
           keep_old_results(journal, error);
}

/* The line comes first, so that a kill leaves no file of ours that the journal does not know. */
static bool announce(PlanJournal *journal, PlanDigest digest, GError **error)
{
    const PlanSweep *sweep = journal->sweep;
    g_autoptr(GString) json = g_string_new(RESULTS_START);
    g_string_append_printf(json, "%s\",\"points\":[", digest.text);
    for (size_t point = 0, listed = 0; point < sweep->points; point++) {
        if (has_figures(sweep->rows[point]))
            g_string_append_printf(json, "%s\"%s\"", listed++ ? "," : "", sweep->ids[point].text);
    }
    return append_line(journal, g_string_append(json, "]}"), error);
}

bool plan_journal_conclude(PlanJournal *journal, const GString *text, GError **error)
{
    PlanDigest digest = plan_digest_of(text->str, text->len), now = {""};
    /* The user may have saved the file from a spreadsheet while the sweep ran. */
    if (plan_digest_file(journal->results, &now) == 0 &&
        !g_str_equal(now.text, journal->old.text)) {
        journal->old_is_ours = false;
        if (!note_old_results(journal, error))
            return false;
    }
    if (g_str_equal(digest.text, now.text))
        return journal->old_is_ours || announce(journal, digest, error);
    return announce(journal, digest, error) && keep_old_results(journal, error) &&
           base_file_save(journal->results, text->str, text->len, error);
}
