#include "cli/output.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *flag; /* NULL for an input */
    char *path;
} Claim;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static GSList *inputs, *outputs;

/* A file that does not exist is known by its folder, to which links may lead, and its name. */
static char *place_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    return real ? g_build_filename(real, name, NULL) : g_canonicalize_filename(path, NULL);
}

static bool are_one(const char *output, const char *other)
{
    /* A device, such as /dev/null, may have two uses. */
    if (g_file_test(output, G_FILE_TEST_EXISTS))
        return base_is_same_file(output, other);
    g_autofree char *first = place_of(output), *second = place_of(other);
    return g_str_equal(first, second);
}

static bool spares(const Claim *output, const char *other, GError **error)
{
    return !are_one(output->path, other) ||
           cli_misuse(error, "%s: this command also uses %s; choose another name", output->flag,
                      output->path);
}

static void record(GSList **claims, const char *flag, const char *path)
{
    *claims = g_slist_prepend(*claims, g_memdup2(&(Claim){flag, g_strdup(path)}, sizeof(Claim)));
}

bool cli_claim_input(const char *path, GError **error)
{
    if (!path)
        return true;
    for (const GSList *each = outputs; each; each = each->next) {
        if (!spares(each->data, path, error))
            return false;
    }
    record(&inputs, NULL, path);
    return true;
}

bool cli_claim_inputs(const GPtrArray *paths, GError **error)
{
    for (unsigned i = 0; i < paths->len; i++) {
        if (!cli_claim_input(paths->pdata[i], error))
            return false;
    }
    return true;
}

static bool spares_all(const Claim *output, const GSList *claims, GError **error)
{
    for (; claims; claims = claims->next) {
        const Claim *other = claims->data;
        if (g_strcmp0(other->flag, output->flag) != 0 && !spares(output, other->path, error))
            return false;
    }
    return true;
}

/* The file is only tried, so that a kill during the work leaves nothing of it behind. */
static bool can_write(const char *path, GError **error)
{
    /* Opening a pipe and closing it again would end its reader. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return true;
    g_autoptr(BaseFile) trial = base_file_create(path, error);
    return trial != NULL;
}

bool cli_claim_output(const char *flag, const char *path, GError **error)
{
    if (!path)
        return true;
    const Claim output = {flag, (char *)path};
    if (!spares_all(&output, inputs, error) || !spares_all(&output, outputs, error) ||
        !can_write(path, error))
        return false;
    record(&outputs, flag, path);
    return true;
}

bool cli_save(const char *path, const void *bytes, size_t size_bytes, GError **error)
{
    fflush(stdout);
    return base_file_save(path, bytes, size_bytes, error);
}

bool cli_append(BaseFile *file, const GString *text)
{
    errno = 0;
    base_file_append(file, text->str, text->len);
    return errno != ENOSPC && errno != EDQUOT && errno != EFBIG && errno != EPIPE;
}

bool cli_make_folder(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) == 0)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot make the folder %s: %s", path,
                g_strerror(errno));
    return false;
}

CliStatus cli_finish_printing(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return CLI_ANSWERED;
    /* A stream remembers that it failed but not why, which one more write finds out. */
    errno = EIO;
    putchar('\n');
    fflush(stdout);
    g_autoptr(GError) error = NULL;
    base_error_writing(&error, "to standard output", errno);
    clearerr(stdout);
    return cli_fail(error);
}
