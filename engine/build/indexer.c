#include "engine/build/indexer.h"

#include "base/error.h"
#include "base/file.h"
#include "engine/build/tracking.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PROGRAM_BYTES = 20 * 1000 * 1000, /* its code, its libraries and their buffers */
    UNMEASURED_US = G_USEC_PER_SEC,   /* a shorter run is spared a second walk, for its size */
    BYTES_PER_PROGRESS = 1 << 16,
    ADDRESS_BYTES_PER_THREAD = 1 << 28, /* a third of it is for the stack and the malloc arena */
};

typedef struct {
    const char *const *inputs;
    EngineIndexerOptions options;
    EngineIndexReport *report;
    EngineIndex *old;
    struct stat old_status; /* of the file, or zeros */
    EngineBuilder *builder;
    bool has_new_files;
    EngineTrack unnoted; /* of the file that is being read, until it gives a document */
    GHashTable *added;   /* with --add, the whole keys of the new files of many documents */

    gint64 start_us;
    size_t untold_bytes;
    const EngineSource *source;               /* of the file that is being read */
    uint64_t file_start, file_end, all_bytes; /* among the stored bytes of all files */
} Indexer;

void engine_index_report_clear(EngineIndexReport *report)
{
    for (EngineSkipReason reason = 0; reason < ENGINE_SKIP_REASONS; reason++)
        g_clear_pointer(&report->skipped[reason].places, g_ptr_array_unref);
    g_free((char *)report->counts.first_misencoded);
    *report = (EngineIndexReport){0};
}

static void note_skip(EngineSkipReason reason, const char *place, void *data)
{
    EngineTally *tally = &((Indexer *)data)->report->skipped[reason];
    if (tally->count++ == 0)
        tally->places = g_ptr_array_new_with_free_func(g_free);
    if (tally->count <= ENGINE_TALLY_PLACES)
        g_ptr_array_add(tally->places, g_utf8_make_valid(place, -1));
}

static void tell_progress(const Indexer *indexer, bool is_merging, double done)
{
    const EngineSummary *now = engine_builder_summary(indexer->builder),
                        *before = &indexer->report->before;
    EngineIndexerProgress progress = {is_merging, done, now->documents - before->documents,
                                      now->text_bytes - before->text_bytes};
    indexer->options.progress(progress, indexer->options.data);
}

static void tell_of_merge(double done, void *indexer)
{
    tell_progress(indexer, true, done);
}

static bool add_size(const EngineFile *file, void *all_bytes, GError **error G_GNUC_UNUSED)
{
    *(uint64_t *)all_bytes += file->size_bytes;
    return true;
}

static void tell_of_reading(Indexer *indexer)
{
    indexer->untold_bytes = 0;
    if (indexer->start_us && g_get_monotonic_time() - indexer->start_us > UNMEASURED_US) {
        engine_walk(indexer->inputs, (EngineVisitor){add_size, .data = &indexer->all_bytes}, NULL);
        indexer->start_us = 0;
    }
    uint64_t read =
        MIN(indexer->file_start + engine_source_stored_bytes(indexer->source), indexer->file_end);
    tell_progress(indexer, false,
                  indexer->all_bytes ? (double)read / (double)indexer->all_bytes : -1);
}

/* A file that gives no document stays unknown, so it is read again once it is whole or repaired. */
static void note_file(Indexer *indexer)
{
    engine_builder_note_file(indexer->builder, indexer->unnoted.keys, indexer->unnoted.count);
    indexer->unnoted.count = 0;
    indexer->has_new_files = true;
}

static bool take_document(const EngineDocument *document, void *data, GError **error)
{
    Indexer *indexer = data;
    if (indexer->unnoted.count > 0)
        note_file(indexer);
    indexer->report->has_captures |= document->is_capture;
    indexer->untold_bytes += 1 + document->bytes.size;
    if (indexer->options.progress && indexer->untold_bytes >= BYTES_PER_PROGRESS)
        tell_of_reading(indexer);
    return engine_builder_take(indexer->builder, document, error);
}

/* Single pages are left out, as there may be too many to remember. */
static bool is_copy_of_new_file(const Indexer *indexer, const EngineOpenFile *opened,
                                const EngineTrack *track)
{
    return indexer->options.adds && opened->holds_many && !track->is_unmeasured &&
           !g_hash_table_add(indexer->added, g_memdup2(track->keys, sizeof *track->keys));
}

static bool wants_file(const EngineOpenFile *opened, void *data)
{
    Indexer *indexer = data;
    indexer->source = opened->source;
    indexer->file_start = indexer->file_end;
    indexer->file_end += opened->file->size_bytes;
    EngineTrack track = engine_track(opened);
    EngineSkipReason reason;
    if (indexer->old && engine_track_is_in(&track, indexer->old, &reason)) {
        note_skip(reason, opened->file->path, indexer);
        return false;
    }
    if (is_copy_of_new_file(indexer, opened, &track)) {
        note_skip(ENGINE_SKIP_INDEXED, opened->file->path, indexer);
        return false;
    }
    indexer->unnoted = track;
    return true;
}

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool open_old(Indexer *indexer, GError **error)
{
    EngineIndexerOptions *options = &indexer->options;
    indexer->old_status = status_of(options->path);
    if (!options->adds || indexer->old_status.st_size == 0)
        return true;
    indexer->old = engine_index_open(options->path, error);
    if (!indexer->old)
        return false;
    indexer->report->before = indexer->report->after = *engine_index_summary(indexer->old);
    indexer->report->size_bytes = engine_index_size_bytes(indexer->old);
    const char *language = indexer->report->before.language;
    if (options->language && !g_str_equal(options->language, language)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: its words are %s%s, and so must those be that are added; leave --stem out",
                    options->path, *language ? "stemmed as " : "not stemmed", language);
        return false;
    }
    options->language = *language ? language : NULL;
    return true;
}

static bool is_undisturbed(const Indexer *indexer, GError **error)
{
    struct stat now = status_of(indexer->options.path);
    if (!indexer->options.adds ||
        (now.st_ino == indexer->old_status.st_ino && now.st_size == indexer->old_status.st_size))
        return true;
    g_set_error(
        error, BASE_ERROR, BASE_ERROR_INPUT,
        "%s: something else changed the index meanwhile, so nothing was added; run this again",
        indexer->options.path);
    return false;
}

static void append_to(const void *bytes, size_t size_bytes, void *file)
{
    base_file_append(file, bytes, size_bytes);
}

/* The lock keeps two additions from both replacing the same old index. */
static bool save(const Indexer *indexer, const char *folder, GError **error)
{
    g_autoptr(BaseFile) file = base_file_create(indexer->options.path, error);
    if (!file || !engine_builder_write(indexer->builder, append_to, file, error))
        return false;
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    bool saved = is_undisturbed(indexer, error) && base_file_commit(file, error);
    indexer->report->size_bytes = (uint64_t)status_of(indexer->options.path).st_size;
    close(lock);
    return saved;
}

static bool has_words(const Indexer *indexer, GError **error)
{
    if (indexer->report->after.terms > 0)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s%s: no documents with words in them; give text, HTML, TREC, JSON Lines or web "
                "archive files, or folders of them",
                indexer->inputs[0], indexer->inputs[1] ? " and the other inputs" : "");
    return false;
}

static bool build(Indexer *indexer, const char *folder, GError **error)
{
    EngineSink sink = {take_document, note_skip, indexer, .wants = wants_file,
                       .selection = indexer->options.selection};
    if (!engine_collection_read(indexer->inputs, &sink, error))
        return false;
    if (indexer->old && !indexer->has_new_files)
        return true;
    if (!engine_builder_merge(indexer->builder, error))
        return false;
    EngineIndexReport *report = indexer->report;
    report->after = *engine_builder_summary(indexer->builder);
    report->counts = engine_builder_counts(indexer->builder);
    report->counts.first_misencoded = g_strdup(report->counts.first_misencoded);
    return has_words(indexer, error) && save(indexer, folder, error);
}

/* Batch systems limit the address space. The index is the same in less memory and on fewer threads.
 */
static EngineBuilderOptions share_of_machine(const EngineIndexerOptions *options)
{
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    uint64_t memory_bytes = MIN(options->memory_bytes, space.rlim_cur / 3);
    unsigned threads = options->threads ? options->threads : g_get_num_processors();
    return (EngineBuilderOptions){
        .memory_bytes = memory_bytes - MIN(PROGRAM_BYTES, memory_bytes / 4 * 3),
        .threads = (unsigned)CLAMP(space.rlim_cur / ADDRESS_BYTES_PER_THREAD, 1, threads),
    };
}

static bool start_builder(Indexer *indexer, const char *folder, GError **error)
{
    EngineBuilderOptions options = share_of_machine(&indexer->options);
    options.language = indexer->options.language;
    options.codec = indexer->options.codec;
    options.folder = folder;
    options.old = indexer->old;
    options.progress = indexer->options.progress ? tell_of_merge : NULL;
    options.data = indexer;
    indexer->builder = engine_builder_start(options, error);
    return indexer->builder != NULL;
}

bool engine_indexer_run(const char *const *inputs, EngineIndexerOptions options,
                        EngineIndexReport *report, GError **error)
{
    g_autoptr(GHashTable) added = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Indexer indexer = {inputs, options, report, .added = added, .start_us = g_get_monotonic_time()};
    g_autofree char *folder = base_file_folder(options.path);
    base_file_clear_litter(options.path); /* the runs may need its room */
    bool built = engine_index_check_destination(options.path, error) && open_old(&indexer, error) &&
                 start_builder(&indexer, folder, error) && build(&indexer, folder, error);
    g_clear_pointer(&indexer.builder, engine_builder_free);
    g_clear_pointer(&indexer.old, engine_index_free);
    return built;
}
