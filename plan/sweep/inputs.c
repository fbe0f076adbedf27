#include "plan/sweep/inputs.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

enum { BLOCK_BYTES = 1 << 18 };

typedef struct {
    struct stat status; /* all zero if there is no such file */
    PlanDigest digest;
} Input;

struct PlanInputs {
    GMutex lock;
    GHashTable *read, *spared; /* by path */
};

static PlanDigest spell(XXH128_hash_t hash)
{
    PlanDigest digest;
    g_snprintf(digest.text, sizeof digest.text, "%016llx%016llx", (unsigned long long)hash.high64,
               (unsigned long long)hash.low64);
    return digest;
}

PlanDigest plan_digest_of(const void *bytes, size_t size_bytes)
{
    return spell(XXH3_128bits(bytes, size_bytes));
}

int plan_digest_file(const char *path, PlanDigest *digest)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    XXH3_state_t *state = XXH3_createState();
    XXH3_128bits_reset(state);
    for (size_t length; (length = fread(block, 1, BLOCK_BYTES, file)) > 0;)
        XXH3_128bits_update(state, block, length);
    int failure = ferror(file) ? errno : 0;
    *digest = spell(XXH3_128bits_digest(state));
    XXH3_freeState(state);
    fclose(file);
    return failure;
}

PlanInputs *plan_inputs_new(void)
{
    PlanInputs *inputs = g_new(PlanInputs, 1);
    g_mutex_init(&inputs->lock);
    inputs->read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    inputs->spared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return inputs;
}

void plan_inputs_free(PlanInputs *inputs)
{
    g_hash_table_unref(inputs->read);
    g_hash_table_unref(inputs->spared);
    g_mutex_clear(&inputs->lock);
    g_free(inputs);
}

static bool is_untouched(const struct stat *then, const struct stat *now)
{
    return then->st_ino == now->st_ino && then->st_size == now->st_size &&
           then->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

bool plan_inputs_digest(PlanInputs *inputs, const char *path, PlanDigest *digest, GError **error)
{
    Input now = {0};
    bool exists = stat(path, &now.status) == 0;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&inputs->lock);
    const Input *known = g_hash_table_lookup(inputs->read, path);
    if (known) {
        *digest = known->digest;
        return is_untouched(&known->status, &now.status) ||
               base_error_in(error, path, "it changed while the sweep ran; run the sweep again");
    }
    if (exists && !S_ISREG(now.status.st_mode))
        return base_error_in(error, path,
                             "a sweep reads it many times, so it must be a plain file");
    int failure = exists ? plan_digest_file(path, &now.digest) : 0;
    if (failure)
        return base_error_in(error, path, "%s", g_strerror(failure));
    g_hash_table_insert(inputs->read, g_strdup(path), g_memdup2(&now, sizeof now));
    g_hash_table_add(inputs->spared, g_strdup(path));
    *digest = now.digest;
    return true;
}

void plan_inputs_spare(PlanInputs *inputs, const char *path)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&inputs->lock);
    g_hash_table_add(inputs->spared, g_strdup(path));
}

static gboolean leads_to(void *input, void *unused G_GNUC_UNUSED, void *path)
{
    return base_is_same_file(path, input);
}

bool plan_inputs_have(PlanInputs *inputs, const char *path)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&inputs->lock);
    return g_hash_table_find(inputs->spared, leads_to, (void *)path) != NULL;
}
