#include "base/spool.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 16 };

struct BaseSpool {
    BaseScratch *scratch;
    int descriptor; /* -1 until it is needed */
    uint64_t written_bytes;
    GString *end; /* what follows those */
};

static bool has_failed(const BaseScratch *scratch)
{
    return g_atomic_int_get(&scratch->failure) != 0;
}

static void fail(const BaseSpool *spool, int cause)
{
    g_atomic_int_compare_and_exchange(&spool->scratch->failure, 0, cause);
}

bool base_scratch_check(const BaseScratch *scratch, GError **error)
{
    if (!has_failed(scratch))
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot keep temporary files in %s: %s",
                scratch->folder, g_strerror(g_atomic_int_get(&scratch->failure)));
    return false;
}

BaseSpool *base_spool_new(BaseScratch *scratch)
{
    BaseSpool *spool = g_rc_box_new(BaseSpool);
    *spool = (BaseSpool){scratch, -1, 0, g_string_new(NULL)};
    return spool;
}

BaseSpool *base_spool_ref(BaseSpool *spool)
{
    return g_rc_box_acquire(spool);
}

static void clear(void *data)
{
    BaseSpool *spool = data;
    if (spool->descriptor >= 0)
        close(spool->descriptor);
    g_string_free(spool->end, true);
}

void base_spool_unref(BaseSpool *spool)
{
    g_rc_box_release_full(spool, clear);
}

uint64_t base_spool_size(const BaseSpool *spool)
{
    return spool->written_bytes + spool->end->len;
}

static void write_out(BaseSpool *spool)
{
    if (spool->descriptor < 0 && !has_failed(spool->scratch)) {
        g_autofree char *name = g_build_filename(spool->scratch->folder, ".wpse-XXXXXX", NULL);
        spool->descriptor = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
        if (spool->descriptor < 0 || unlink(name) != 0)
            fail(spool, errno);
    }
    for (size_t done = 0; done < spool->end->len && !has_failed(spool->scratch);) {
        ssize_t more = write(spool->descriptor, spool->end->str + done, spool->end->len - done);
        if (more < 0)
            fail(spool, errno);
        done += (size_t)more;
    }
    spool->written_bytes += spool->end->len;
    g_string_truncate(spool->end, 0);
}

GString *base_spool_end(BaseSpool *spool)
{
    if (spool->end->len >= spool->scratch->buffer_bytes && spool->scratch->folder)
        write_out(spool);
    return spool->end;
}

void base_spool_read(BaseSpool *spool, uint64_t offset, void *bytes, size_t size_bytes)
{
    g_assert(offset + size_bytes <= base_spool_size(spool));
    size_t filed =
        offset < spool->written_bytes ? MIN(size_bytes, spool->written_bytes - offset) : 0;
    if (filed > 0 && !has_failed(spool->scratch)) {
        ssize_t got = pread(spool->descriptor, bytes, filed, (off_t)offset);
        if (got != (ssize_t)filed)
            fail(spool, got < 0 ? errno : EIO);
    }
    if (has_failed(spool->scratch))
        memset(bytes, 0, size_bytes);
    else if (filed < size_bytes)
        memcpy((char *)bytes + filed, spool->end->str + (offset + filed - spool->written_bytes),
               size_bytes - filed);
}

void base_spool_copy(BaseSpool *spool, BaseTakeBytes take, void *data)
{
    uint64_t size = base_spool_size(spool);
    g_autofree char *piece = g_malloc(MIN(size, PIECE_BYTES));
    for (uint64_t offset = 0; offset < size; offset += PIECE_BYTES) {
        base_spool_read(spool, offset, piece, MIN(size - offset, PIECE_BYTES));
        take(piece, MIN(size - offset, PIECE_BYTES), data);
    }
}

GBytes *base_spool_map(BaseSpool *spool)
{
    if (spool->written_bytes == 0)
        return g_bytes_new_static(spool->end->str, spool->end->len);
    write_out(spool);
    if (has_failed(spool->scratch))
        return NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(spool->descriptor, false, NULL);
    if (!mapped)
        fail(spool, ENOMEM);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}
