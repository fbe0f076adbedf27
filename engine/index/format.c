#include "engine/index/format.h"

#include "base/error.h"
#include "base/file.h"
#include "engine/index/ids.h"
#include "engine/index/lexicon.h"
#include "engine/index/weights.h"

#include <zlib.h>

enum {
    AT_VERSION = 8,
    AT_DOCUMENTS = 12,
    AT_TERMS = 16,
    AT_POSTINGS = 20,
    AT_WORDS = 28,
    AT_DOCUMENT_BYTES = 36,
    AT_TEXT_BYTES = 44,
    AT_FILES = 52,
    AT_LANGUAGE = 60,
    AT_SECTIONS = 92,
    AT_CHECKSUM = 176,
    HEADER_BYTES = 180,
    CHECKED_AT_ONCE = 1 << 20,
    SECTION_ROW_BYTES = 12,
};

static const char magic[ENGINE_MAGIC_BYTES] = "\x89WPSEIX";
static const EngineSectionName section_names[ENGINE_SECTIONS] = {
    {"documents", "document table"},
    {"id_groups", "ids' group table"},
    {"ids", "document ids"},
    {"files", "list of files"},
    {"lexicon_groups", "lexicon's group table"},
    {"lexicon", "lexicon"},
    {"postings", "postings"},
};

EngineSectionName engine_section_name(EngineSection section)
{
    return section_names[section];
}

static uint32_t checksum(const void *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, bytes, size);
}

bool engine_format_has_magic(const void *bytes, size_t size)
{
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static void add_to_checksum(const void *bytes, size_t size, void *sum)
{
    *(uint32_t *)sum = (uint32_t)crc32_z(*(uint32_t *)sum, bytes, size);
}

void engine_format_join(const EngineSummary *summary, BaseSpool *const sections[ENGINE_SECTIONS],
                        BaseTakeBytes take, void *data)
{
    uint8_t header[HEADER_BYTES] = {0};
    memcpy(header, magic, sizeof magic);
    engine_store(header + AT_VERSION, ENGINE_FORMAT_VERSION, 4);
    engine_store(header + AT_DOCUMENTS, summary->documents, 4);
    engine_store(header + AT_TERMS, summary->terms, 4);
    engine_store(header + AT_POSTINGS, summary->postings, 8);
    engine_store(header + AT_WORDS, summary->words, 8);
    engine_store(header + AT_DOCUMENT_BYTES, summary->document_bytes, 8);
    engine_store(header + AT_TEXT_BYTES, summary->text_bytes, 8);
    engine_store(header + AT_FILES, summary->files, 8);
    g_strlcpy((char *)header + AT_LANGUAGE, summary->language, ENGINE_LANGUAGE_BYTES);
    uint8_t *row = header + AT_SECTIONS;
    for (EngineSection section = 0; section < ENGINE_SECTIONS;
         section++, row += SECTION_ROW_BYTES) {
        uint32_t sum = 0;
        base_spool_copy(sections[section], add_to_checksum, &sum);
        engine_store(row, base_spool_size(sections[section]), 8);
        engine_store(row + 8, sum, 4);
    }
    engine_store(header + AT_CHECKSUM, checksum(header, AT_CHECKSUM), 4);
    take(header, sizeof header, data);
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        base_spool_copy(sections[section], take, data);
}

static bool damaged(GError **error, const char *name, const char *how, const char *part)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s: the index is damaged: %s its %s; build it again with `wpse index`", name, how,
                part);
    return false;
}

bool engine_format_refuse(GError **error, const char *name, EngineSection section)
{
    return damaged(error, name, "there is an impossible entry in", section_names[section].text);
}

static bool read_header(const uint8_t *file, size_t size, const char *name, EngineSummary *summary,
                        GError **error)
{
    if (!engine_format_has_magic(file, size)) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: not a wpse index; build one with `wpse index`", name);
        return false;
    }
    if (size < HEADER_BYTES)
        return damaged(error, name, "it is cut short in", "header");
    uint32_t version = (uint32_t)engine_load(file + AT_VERSION, 4);
    if (version != ENGINE_FORMAT_VERSION) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s: the index has format version %u, and this wpse reads version %d; "
                    "%sbuild it again with `wpse index`",
                    name, version, ENGINE_FORMAT_VERSION,
                    version > ENGINE_FORMAT_VERSION ? "use a newer wpse, or " : "");
        return false;
    }
    if (engine_load(file + AT_CHECKSUM, 4) != checksum(file, AT_CHECKSUM))
        return damaged(error, name, "the checksum is wrong for", "header");
    *summary = (EngineSummary){
        .documents = (uint32_t)engine_load(file + AT_DOCUMENTS, 4),
        .terms = (uint32_t)engine_load(file + AT_TERMS, 4),
        .postings = engine_load(file + AT_POSTINGS, 8),
        .words = engine_load(file + AT_WORDS, 8),
        .files = engine_load(file + AT_FILES, 8),
        .document_bytes = engine_load(file + AT_DOCUMENT_BYTES, 8),
        .text_bytes = engine_load(file + AT_TEXT_BYTES, 8),
    };
    memcpy(summary->language, file + AT_LANGUAGE, ENGINE_LANGUAGE_BYTES - 1);
    return true;
}

static bool counts_fit_sections(const EngineLayout *layout)
{
    size_t documents = layout->summary.documents;
    return documents <= ENGINE_MAX_DOCUMENTS && layout->summary.terms <= ENGINE_MAX_TERMS &&
           layout->sections[ENGINE_SECTION_DOCUMENTS].size ==
               documents * ENGINE_DOCUMENT_ROW_BYTES &&
           layout->sections[ENGINE_SECTION_ID_GROUPS].size ==
               engine_ids_group_table_bytes(layout->summary.documents) &&
           layout->sections[ENGINE_SECTION_GROUPS].size ==
               engine_lexicon_group_table_bytes(layout->summary.terms) &&
           layout->sections[ENGINE_SECTION_POSTINGS].size >= ENGINE_READ_AHEAD;
}

static uint32_t section_checksum(const uint8_t *bytes, size_t size, bool is_mapped)
{
    uint32_t sum = 0;
    for (size_t start = 0; start < size; start += CHECKED_AT_ONCE) {
        size_t piece = MIN(size - start, CHECKED_AT_ONCE);
        add_to_checksum(bytes + start, piece, &sum);
        if (is_mapped)
            base_release_mapped(bytes + start, piece);
    }
    return sum;
}

bool engine_format_split(GBytes *file, bool is_mapped, const char *name, EngineLayout *layout,
                         GError **error)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (!read_header(bytes, size, name, &layout->summary, error))
        return false;
    const uint8_t *row = bytes + AT_SECTIONS;
    size_t start = HEADER_BYTES;
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++) {
        uint64_t section_size = engine_load(row, 8);
        if (section_size > size - start)
            return damaged(error, name, "it is cut short in", section_names[section].text);
        if (engine_load(row + 8, 4) != section_checksum(bytes + start, section_size, is_mapped))
            return damaged(error, name, "the checksum is wrong for", section_names[section].text);
        layout->sections[section].bytes = bytes + start;
        layout->sections[section].size = section_size;
        row += SECTION_ROW_BYTES;
        start += section_size;
    }
    if (start < size)
        return damaged(error, name, "there are stray bytes after", "postings");
    return counts_fit_sections(layout) || damaged(error, name, "the counts are wrong in", "header");
}
