#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PARTIAL ".wpse-partial-"

enum { MAX_LINKS = 40, PERMISSIONS = 0777, NEW_S = 60 };

struct BaseFile {
    char *path;      /* as the user gave it */
    char *target;    /* `path` with its links followed; NULL when writing directly */
    char *temporary; /* from the first write until it is renamed */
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
    return !file->failure || base_error_writing(error, file->path, file->failure);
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

static void adopt(BaseFile *file, int descriptor)
{
    file->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    note(file, file->stream != NULL);
}

static void open_temporary(BaseFile *file)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *name = g_build_filename(folder, PARTIAL "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    adopt(file, descriptor);
    if (descriptor < 0)
        return;
    file->temporary = g_steal_pointer(&name);
    flock(descriptor, LOCK_EX); /* shows that its writer is alive */
    struct stat old;
    if (stat(file->target, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & PERMISSIONS); /* FAT has none to keep */
}

static void discard(BaseFile *file)
{
    if (file->temporary)
        unlink(file->temporary);
    g_clear_pointer(&file->temporary, g_free);
    if (file->stream)
        fclose(g_steal_pointer(&file->stream));
}

/* The temporary file is only tried here, so that a kill before the first write leaves nothing. */
static void prepare_to_replace(BaseFile *file)
{
    file->target = follow_links(file->path);
    base_file_clear_litter(file->target);
    open_temporary(file);
    discard(file);
}

static bool is_writable(BaseFile *file)
{
    if (!file->failure && !file->stream)
        open_temporary(file);
    return !file->failure;
}

static bool is_open_as(int descriptor, const struct stat *status)
{
    struct stat other;
    return fstat(descriptor, &other) == 0 && other.st_dev == status->st_dev &&
           other.st_ino == status->st_ino;
}

/* Standard output or standard error, if either is that file; or -1. */
static int own_descriptor(const struct stat *status)
{
    return is_open_as(STDOUT_FILENO, status)   ? STDOUT_FILENO
           : is_open_as(STDERR_FILENO, status) ? STDERR_FILENO
                                               : -1;
}

BaseFile *base_file_create(const char *path, GError **error)
{
    g_autoptr(BaseFile) file = g_new0(BaseFile, 1);
    file->path = g_strdup(path);
    struct stat old;
    if (stat(path, &old) != 0)
        note(file, errno == ENOENT && *path);
    else if (own_descriptor(&old) >= 0) /* with one offset, neither writer overwrites the other */
        adopt(file, fcntl(own_descriptor(&old), F_DUPFD_CLOEXEC, 0));
    else if (!S_ISREG(old.st_mode))
        adopt(file, open(path, O_WRONLY | O_CLOEXEC));
    else
        note(file, access(path, W_OK) == 0);
    if (!file->failure && !file->stream)
        prepare_to_replace(file);
    return report(file, error) ? g_steal_pointer(&file) : NULL;
}

void base_file_append(BaseFile *file, const void *bytes, size_t size_bytes)
{
    if (size_bytes > 0 && is_writable(file))
        note(file, fwrite(bytes, 1, size_bytes, file->stream) == size_bytes);
}

void base_file_printf(BaseFile *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (is_writable(file))
        note(file, vfprintf(file->stream, format, arguments) >= 0);
    va_end(arguments);
}

bool base_file_commit(BaseFile *file, GError **error)
{
    if (!is_writable(file))
        return report(file, error);
    if (!file->target) {
        note(file, fclose(g_steal_pointer(&file->stream)) == 0);
        return report(file, error);
    }
    /* It is renamed while it is still open, and so locked. */
    note(file, fflush(file->stream) == 0 && fsync(fileno(file->stream)) == 0 &&
                   rename(file->temporary, file->target) == 0);
    if (!file->failure)
        g_clear_pointer(&file->temporary, g_free);
    return report(file, error);
}

void base_file_free(BaseFile *file)
{
    discard(file);
    g_free(file->path);
    g_free(file->target);
    g_free(file);
}

static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    /* A file that is new and empty may be about to be locked. */
    struct stat status;
    if (fstat(descriptor, &status) == 0 &&
        (status.st_size > 0 || time(NULL) - status.st_mtime > NEW_S) &&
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
