#include "engine/index/index.h"

#include "base/error.h"
#include "engine/index/checking.h"
#include "engine/index/ids.h"
#include "engine/words.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct EngineIndex {
    GBytes *file;
    bool is_mapped;
    EngineLayout layout;
    EngineDocuments documents;
    EngineLexicon lexicon;
};

static bool refuse(GError **error, const char *path, const char *cause)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", path, cause);
    return false;
}

static GBytes *map_file(const char *path, GError **error)
{
    struct stat status;
    g_autoptr(GMappedFile) mapped = NULL;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        refuse(error, path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        refuse(error, path, "not a wpse index, which is one ordinary file");
    else
        mapped = g_mapped_file_new(path, false, error);
    return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

static bool check_stemmer(const char *language, const char *name, GError **error)
{
    if (!*language)
        return true;
    g_autoptr(EngineStemmer) stemmer = engine_stemmer_new(language, error);
    if (!stemmer)
        g_prefix_error(error, "%s: ", name);
    return stemmer != NULL;
}

static EngineIndex *read_index(GBytes *file, bool is_mapped, const char *name, GError **error)
{
    EngineLayout layout;
    if (!engine_format_split(file, is_mapped, name, &layout, error) ||
        !check_stemmer(layout.summary.language, name, error))
        return NULL;
    EngineIndex *index = g_new(EngineIndex, 1);
    *index = (EngineIndex){
        .file = g_bytes_ref(file),
        .is_mapped = is_mapped,
        .layout = layout,
        .documents = engine_documents(layout.sections[ENGINE_SECTION_DOCUMENTS].bytes,
                                      layout.summary.documents, layout.summary.words),
        .lexicon = {.groups = layout.sections[ENGINE_SECTION_GROUPS].bytes,
                    .entries = layout.sections[ENGINE_SECTION_LEXICON].bytes,
                    .count = layout.summary.terms},
    };
    return index;
}

static bool check_terms(const EngineIndex *index, const char *path, GError **error)
{
    const EngineLexicon *lexicon = &index->lexicon;
    const uint8_t *end = lexicon->entries + index->layout.sections[ENGINE_SECTION_LEXICON].size;
    const uint8_t *held_entries = lexicon->entries, *held_lists = end;
    size_t left_bytes = index->layout.sections[ENGINE_SECTION_POSTINGS].size - ENGINE_READ_AHEAD;
    uint64_t postings = 0;
    EngineTermWalk walk = engine_index_terms(index);
    for (uint32_t i = 0; i < lexicon->count; i++) {
        if (!engine_term_walk_check(&walk, lexicon, end) || !engine_term_walk_next(&walk) ||
            walk.term.list_bytes > left_bytes)
            return engine_format_refuse(error, path, ENGINE_SECTION_LEXICON);
        EngineList list = engine_index_list(index, &walk.term);
        if (!engine_list_check(&list))
            return engine_format_refuse(error, path, ENGINE_SECTION_POSTINGS);
        left_bytes -= list.size_bytes;
        postings += list.count;
        engine_release_behind(&held_entries, walk.at);
        engine_release_behind(&held_lists, list.bytes);
    }
    return (left_bytes == 0 && postings == index->layout.summary.postings) ||
           engine_format_refuse(error, path, ENGINE_SECTION_LEXICON);
}

/* Checksums only show that the file is as it was written, which may not have been by wpse. */
static bool check_contents(const EngineIndex *index, const char *path, GError **error)
{
    const EngineLayout *layout = &index->layout;
    if (!engine_ids_check(layout->sections[ENGINE_SECTION_ID_GROUPS].bytes,
                          layout->sections[ENGINE_SECTION_IDS].bytes,
                          layout->sections[ENGINE_SECTION_IDS].size, layout->summary.documents))
        return engine_format_refuse(error, path, ENGINE_SECTION_IDS);
    return check_terms(index, path, error);
}

EngineIndex *engine_index_open(const char *path, GError **error)
{
    g_autoptr(GBytes) file = map_file(path, error);
    g_autoptr(EngineIndex) index = file ? read_index(file, true, path, error) : NULL;
    if (!index || !check_contents(index, path, error))
        return NULL;
    engine_index_release(index);
    return g_steal_pointer(&index);
}

EngineIndex *engine_index_new(GBytes *file, const char *name, GError **error)
{
    return read_index(file, false, name, error);
}

void engine_index_free(EngineIndex *index)
{
    g_bytes_unref(index->file);
    g_free(index);
}

const EngineSummary *engine_index_summary(const EngineIndex *index)
{
    return &index->layout.summary;
}

const EngineDocuments *engine_index_documents(const EngineIndex *index)
{
    return &index->documents;
}

EngineTermWalk engine_index_terms(const EngineIndex *index)
{
    return engine_lexicon_walk(&index->lexicon);
}

char *engine_index_document_id(const EngineIndex *index, uint32_t document)
{
    g_assert(document < index->documents.count);
    return engine_ids_find(index->layout.sections[ENGINE_SECTION_ID_GROUPS].bytes,
                           index->layout.sections[ENGINE_SECTION_IDS].bytes, document);
}

size_t engine_index_file_key_count(const EngineIndex *index)
{
    return index->layout.sections[ENGINE_SECTION_FILES].size / sizeof(uint64_t);
}

uint64_t engine_index_file_key(const EngineIndex *index, size_t number)
{
    return engine_load(index->layout.sections[ENGINE_SECTION_FILES].bytes +
                           number * sizeof(uint64_t),
                       sizeof(uint64_t));
}

static int compare_keys(const void *wanted, const void *stored)
{
    uint64_t first = *(const uint64_t *)wanted, second = engine_load(stored, sizeof second);
    return (first > second) - (first < second);
}

bool engine_index_has_file_key(const EngineIndex *index, uint64_t key)
{
    return bsearch(&key, index->layout.sections[ENGINE_SECTION_FILES].bytes,
                   engine_index_file_key_count(index), sizeof key, compare_keys) != NULL;
}

EngineList engine_index_list(const EngineIndex *index, const EngineTerm *term)
{
    return (EngineList){
        .bytes = index->layout.sections[ENGINE_SECTION_POSTINGS].bytes + term->list_start,
        .size_bytes = term->list_bytes,
        .count = term->documents,
        .among = index->documents.count,
    };
}

size_t engine_index_size_bytes(const EngineIndex *index)
{
    return g_bytes_get_size(index->file);
}

size_t engine_index_section_bytes(const EngineIndex *index, EngineSection section)
{
    return index->layout.sections[section].size;
}

void engine_index_release(const EngineIndex *index)
{
    if (index->is_mapped)
        base_release_mapped(g_bytes_get_data(index->file, NULL), g_bytes_get_size(index->file));
}

bool engine_index_find(const EngineIndex *index, const char *text, EngineTerm *term)
{
    return engine_lexicon_find(&index->lexicon, text, term);
}

static bool is_replaceable(const char *path)
{
    g_autoptr(GBytes) file = map_file(path, NULL);
    if (!file)
        return false;
    size_t size = 0;
    const void *bytes = g_bytes_get_data(file, &size);
    return size == 0 || engine_format_has_magic(bytes, size);
}

bool engine_index_check_destination(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_replaceable(path))
        return refuse(error, path, "exists and is not a wpse index; choose another name");
    g_autofree char *folder = base_file_folder(path);
    return access(folder, W_OK | X_OK) == 0 || refuse(error, path, g_strerror(errno));
}

EngineCodec engine_index_codec(const EngineIndex *index)
{
    EngineTermWalk walk = engine_index_terms(index);
    if (!engine_term_walk_next(&walk))
        return ENGINE_CODEC_ELIAS_FANO;
    return engine_codec_of(engine_index_list(index, &walk.term).bytes);
}
