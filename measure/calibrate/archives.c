/* Parsing is reading the archives and extracting their text. Building is what the whole indexer
 * takes beyond that. Each is the least of several timings, which take turns. */
#include "measure/calibrate/archives.h"

#include "base/error.h"
#include "base/quantity.h"
#include "engine/build/indexer.h"
#include "measure/machine.h"

#include <glib/gstdio.h>
#include <math.h>

enum { INDEXER_BYTES = 512 * 1000 * 1000, AMPLE_SAMPLE_BYTES = 100 * 1000 * 1000 };

static const double least_share = 0.01; /* of both times, below which their difference is noise */

static bool is_named_as_archive(const char *path)
{
    return g_regex_match_simple("\\.(w?arc|wet)(\\.gz)?\\z", path, G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}

bool measure_may_hold_archives(const char *path)
{
    return is_named_as_archive(path) || g_file_test(path, G_FILE_TEST_IS_DIR);
}

typedef struct {
    GPtrArray *paths;
    MeasureArchives *found;
    GString *scratch;
    uint64_t faults; /* records that could not be read */
    GString *first_fault;
} Sample;

static bool list_file(const EngineFile *file, void *data, GError **error)
{
    Sample *sample = data;
    if (!is_named_as_archive(file->path))
        return true;
    if (!file->is_regular) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s is read more than once, so it must be a file and not a pipe", file->path);
        return false;
    }
    g_ptr_array_add(sample->paths, g_strdup(file->path));
    sample->found->files++;
    sample->found->archive_bytes += (double)file->size_bytes;
    return true;
}

static bool extract(const EngineDocument *document, void *data, GError **error G_GNUC_UNUSED)
{
    const Sample *sample = data;
    bool misencoded;
    sample->found->documents++;
    sample->found->text_bytes +=
        (double)engine_document_text(document, sample->scratch, &misencoded).size;
    return true;
}

static void note_damage(EngineSkipReason reason, const char *place, void *data)
{
    Sample *sample = data;
    if (!engine_skip_name(reason).is_routine && sample->faults++ == 0)
        g_string_printf(sample->first_fault, "%s: %s", place, engine_skip_name(reason).text);
}

static bool time_parsing(Sample *sample, double *least_s, GError **error)
{
    sample->faults = 0;
    sample->found->documents = 0;
    sample->found->text_bytes = 0;
    double since_s = measure_process_s();
    bool is_read =
        engine_collection_read((const char *const *)sample->paths->pdata,
                               &(EngineSink){extract, note_damage, .data = sample}, error);
    *least_s = fmin(*least_s, measure_process_s() - since_s);
    return is_read;
}

static bool time_indexing(const Sample *sample, const char *path, double *least_s, GError **error)
{
    g_auto(EngineIndexReport) report = {0};
    EngineIndexerOptions options = {path, .memory_bytes = INDEXER_BYTES, .threads = 1,
                                    .codec = ENGINE_CODEC_ELIAS_FANO};
    double since_s = measure_process_s();
    bool is_built =
        engine_indexer_run((const char *const *)sample->paths->pdata, options, &report, error);
    *least_s = fmin(*least_s, measure_process_s() - since_s);
    sample->found->index_bytes = (double)report.size_bytes;
    g_unlink(path);
    return is_built;
}

static void list_doubts(const Sample *sample, double whole_s)
{
    GPtrArray *doubts = sample->found->doubts;
    if (sample->found->archive_bytes < AMPLE_SAMPLE_BYTES)
        g_ptr_array_add(doubts,
                        g_strdup("a sample under 100 MB has an index that is mostly its "
                                 "lexicon, so its share is too high and its building too slow"));
    if (sample->faults > 0)
        g_ptr_array_add(doubts,
                        g_strdup_printf("what could not be read counts as archive without text, in "
                                        "%s place%s; the first is %s",
                                        base_format_count(sample->faults).text,
                                        sample->faults == 1 ? "" : "s", sample->first_fault->str));
    if (sample->found->build_s <= least_share * whole_s)
        g_ptr_array_add(
            doubts,
            g_strdup("building was too brief to tell from parsing, and is taken as 1% of both"));
}

bool measure_time_archives(const char *const *inputs, double length_s, MeasureArchives *found,
                           GError **error)
{
    *found =
        (MeasureArchives){.parse_s = INFINITY, .doubts = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, true);
    g_autoptr(GString) scratch = g_string_new(NULL), first_fault = g_string_new(NULL);
    Sample sample = {paths, found, scratch, .first_fault = first_fault};
    if (!engine_walk(inputs, (EngineVisitor){list_file, .data = &sample}, error))
        return false;
    if (paths->len == 0) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s holds no .warc or .arc file", *inputs);
        return false;
    }
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("%s/wpse-%s.idx", g_get_tmp_dir(), unique);
    double end_s = measure_now_s() + length_s, whole_s = INFINITY;
    bool is_timed;
    do
        is_timed = time_parsing(&sample, &found->parse_s, error) &&
                   time_indexing(&sample, path, &whole_s, error);
    while (is_timed && measure_now_s() < end_s);
    found->build_s = fmax(whole_s - found->parse_s, least_share * whole_s);
    list_doubts(&sample, whole_s);
    return is_timed;
}

void measure_archives_clear(MeasureArchives *found)
{
    g_clear_pointer(&found->doubts, g_ptr_array_unref);
}

static void set_amount(MeasureProfile *profile, const char *key, double amount, const char *unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    measure_profile_set(profile, key, "%s%s",
                        g_ascii_formatd(digits, sizeof digits, "%.4g", amount), unit);
}

MeasureProfile *measure_archives_profile(const MeasureArchives *found)
{
    MeasureProfile *profile = measure_profile_new("calibrate");
    double bytes = found->archive_bytes;
    set_amount(profile, "workflow.parse", bytes / found->parse_s / 1e6, " MB/s");
    set_amount(profile, "workflow.build", bytes / found->build_s / 1e6, " MB/s");
    set_amount(profile, "workflow.text_share", 100 * found->text_bytes / bytes, "%");
    set_amount(profile, "workflow.index_share", 100 * found->index_bytes / bytes, "%");
    for (unsigned i = 0; i < found->doubts->len; i++)
        measure_profile_note(profile, "workflow.index_share", "%s",
                             (const char *)found->doubts->pdata[i]);
    JsonBuilder *json = measure_profile_observed(profile);
    measure_json_add_number(json, "files", (double)found->files);
    measure_json_add_number(json, "documents", (double)found->documents);
    measure_json_add_number(json, "archive_bytes", bytes);
    measure_json_add_number(json, "text_bytes", found->text_bytes);
    measure_json_add_number(json, "index_bytes", found->index_bytes);
    measure_json_add_number(json, "parse_time", found->parse_s);
    measure_json_add_number(json, "build_time", found->build_s);
    return profile;
}
