#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL ".wpse-partial-"

enum { MAX_LINKS = 40, PERMISSIONS = 0777 };

struct BaseFile {
    char *path;      /* as the user gave it */
    char *target;    /* `path` with its links followed */
    char *temporary; /* NULL when writing directly, and once renamed */
    FILE *stream;
    int failure; /* the first errno */
};

static void note(BaseFile *file, bool succeeded)
{
    if (!succeeded && !file->failure)
        file->failure = errno;
}

static bool report(const BaseFile *file, GError **error)
{
    if (file->failure)
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot write %s: %s", file->path,
                    g_strerror(file->failure));
    return !file->failure;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

char *base_file_folder(const char *path)
{
    g_autofree char *target = follow_links(path);
    return g_path_get_dirname(target);
}

/* `old` describes the file to be replaced, if there is one. */
static int open_temporary(BaseFile *file, const struct stat *old)
{
    file->target = follow_links(file->path);
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *name = g_build_filename(folder, PARTIAL "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return descriptor;
    file->temporary = g_steal_pointer(&name);
    flock(descriptor, LOCK_EX); /* shows that its writer is alive */
    if (old)
        (void)fchmod(descriptor, old->st_mode & PERMISSIONS); /* FAT has none to keep */
    return descriptor;
}

static bool is_open_as(int descriptor, const struct stat *status)
{
    struct stat other;
    return fstat(descriptor, &other) == 0 && other.st_dev == status->st_dev &&
           other.st_ino == status->st_ino;
}

/* Returns a descriptor, or -1 with errno set. */
static int open_destination(BaseFile *file)
{
    struct stat old;
    if (stat(file->path, &old) != 0)
        return errno == ENOENT && *file->path ? open_temporary(file, NULL) : -1;
    /* Sharing the descriptor shares its offset, so neither writer overwrites the other. */
    for (int own = STDOUT_FILENO; own <= STDERR_FILENO; own++)
        if (is_open_as(own, &old))
            return fcntl(own, F_DUPFD_CLOEXEC, 0);
    if (!S_ISREG(old.st_mode))
        return open(file->path, O_WRONLY | O_CLOEXEC);
    return access(file->path, W_OK) == 0 ? open_temporary(file, &old) : -1;
}

BaseFile *base_file_create(const char *path, GError **error)
{
    g_autoptr(BaseFile) file = g_new0(BaseFile, 1);
    file->path = g_strdup(path);
    int descriptor = open_destination(file);
    if (descriptor >= 0)
        file->stream = fdopen(descriptor, "wb");
    note(file, file->stream != NULL);
    return report(file, error) ? g_steal_pointer(&file) : NULL;
}

void base_file_append(BaseFile *file, const void *bytes, size_t size_bytes)
{
    if (!file->failure && size_bytes > 0)
        note(file, fwrite(bytes, 1, size_bytes, file->stream) == size_bytes);
}

void base_file_printf(BaseFile *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!file->failure)
        note(file, vfprintf(file->stream, format, arguments) >= 0);
    va_end(arguments);
}

bool base_file_commit(BaseFile *file, GError **error)
{
    note(file, fflush(file->stream) == 0);
    if (file->temporary)
        note(file, fsync(fileno(file->stream)) == 0);
    else
        note(file, fclose(g_steal_pointer(&file->stream)) == 0);
    if (file->temporary && !file->failure) /* while it is still open, and so locked */
        note(file, rename(file->temporary, file->target) == 0);
    if (!file->failure)
        g_clear_pointer(&file->temporary, g_free);
    return report(file, error);
}

void base_file_free(BaseFile *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->path);
    g_free(file->target);
    g_free(file->temporary);
    g_free(file);
}

/* A file that is still empty may be about to be locked. */
static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && status.st_size > 0 &&
        flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        unlink(path);
    close(descriptor);
}

void base_file_clear_litter(const char *path)
{
    g_autofree char *folder = base_file_folder(path);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        if (!g_pattern_match_simple(PARTIAL "??????", name))
            continue;
        g_autofree char *partial = g_build_filename(folder, name, NULL);
        remove_if_abandoned(partial);
    }
}

bool base_file_save(const char *path, const void *bytes, size_t size_bytes, GError **error)
{
    g_autoptr(BaseFile) file = base_file_create(path, error);
    if (!file)
        return false;
    base_file_append(file, bytes, size_bytes);
    return base_file_commit(file, error);
}

bool base_is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void base_release_mapped(const void *bytes, size_t size_bytes)
{
    size_t before = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)bytes - before, before + size_bytes, MADV_DONTNEED);
}

int base_file_read(const char *path, size_t max_bytes, GString *bytes)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    char block[BUFSIZ];
    size_t length;
    while (bytes->len <= max_bytes && (length = fread(block, 1, sizeof block, file)) > 0)
        g_string_append_len(bytes, block, (gssize)length);
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    return failure;
}
