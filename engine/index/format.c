#include "engine/index/format.h"

#include "base/error.h"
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
    AT_LANGUAGE = 52,
    AT_SECTIONS = 84,
    AT_CHECKSUM = 156,
    HEADER_BYTES = 160,
    SECTION_ROW_BYTES = 12,
};

static const char magic[ENGINE_MAGIC_BYTES] = "\x89WPSEIX";
static const char *const section_names[ENGINE_SECTIONS] = {
    "document table", "id table", "document ids", "lexicon's group table", "lexicon", "postings",
};

static uint32_t checksum(const void *bytes, size_t size)
{
    return (uint32_t)crc32_z(0, bytes, size);
}

bool engine_format_has_magic(const void *bytes, size_t size)
{
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

GBytes *engine_format_join(const EngineLayout *layout)
{
    size_t size = HEADER_BYTES;
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        size += layout->sections[section].size;
    uint8_t *file = g_malloc0(size);
    memcpy(file, magic, sizeof magic);
    engine_store(file + AT_VERSION, ENGINE_FORMAT_VERSION, 4);
    engine_store(file + AT_DOCUMENTS, layout->summary.documents, 4);
    engine_store(file + AT_TERMS, layout->summary.terms, 4);
    engine_store(file + AT_POSTINGS, layout->summary.postings, 8);
    engine_store(file + AT_WORDS, layout->summary.words, 8);
    engine_store(file + AT_DOCUMENT_BYTES, layout->summary.document_bytes, 8);
    engine_store(file + AT_TEXT_BYTES, layout->summary.text_bytes, 8);
    g_strlcpy((char *)file + AT_LANGUAGE, layout->summary.language, ENGINE_LANGUAGE_BYTES);

    uint8_t *row = file + AT_SECTIONS, *at = file + HEADER_BYTES;
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++) {
        size_t section_size = layout->sections[section].size;
        memcpy(at, layout->sections[section].bytes, section_size);
        engine_store(row, section_size, 8);
        engine_store(row + 8, checksum(at, section_size), 4);
        row += SECTION_ROW_BYTES;
        at += section_size;
    }
    engine_store(file + AT_CHECKSUM, checksum(file, AT_CHECKSUM), 4);
    return g_bytes_new_take(file, size);
}

static bool damaged(GError **error, const char *name, const char *how, const char *part)
{
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s: the index is damaged: %s its %s; build it again with `wpse index`", name, how,
                part);
    return false;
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
                    "build it again with `wpse index`",
                    name, version, ENGINE_FORMAT_VERSION);
        return false;
    }
    if (engine_load(file + AT_CHECKSUM, 4) != checksum(file, AT_CHECKSUM))
        return damaged(error, name, "the checksum is wrong for", "header");
    *summary = (EngineSummary){
        .documents = (uint32_t)engine_load(file + AT_DOCUMENTS, 4),
        .terms = (uint32_t)engine_load(file + AT_TERMS, 4),
        .postings = engine_load(file + AT_POSTINGS, 8),
        .words = engine_load(file + AT_WORDS, 8),
        .document_bytes = engine_load(file + AT_DOCUMENT_BYTES, 8),
        .text_bytes = engine_load(file + AT_TEXT_BYTES, 8),
    };
    memcpy(summary->language, file + AT_LANGUAGE, ENGINE_LANGUAGE_BYTES - 1);
    return true;
}

static bool counts_fit_sections(const EngineLayout *layout)
{
    size_t documents = layout->summary.documents;
    return documents <= ENGINE_MAX_DOCUMENTS &&
           layout->sections[ENGINE_SECTION_DOCUMENTS].size ==
               documents * ENGINE_DOCUMENT_ROW_BYTES &&
           layout->sections[ENGINE_SECTION_ID_STARTS].size == documents * sizeof(uint64_t) &&
           layout->sections[ENGINE_SECTION_GROUPS].size ==
               engine_lexicon_group_table_bytes(layout->summary.terms);
}

bool engine_format_split(GBytes *file, const char *name, EngineLayout *layout, GError **error)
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
            return damaged(error, name, "it is cut short in", section_names[section]);
        if (engine_load(row + 8, 4) != checksum(bytes + start, section_size))
            return damaged(error, name, "the checksum is wrong for", section_names[section]);
        layout->sections[section].bytes = bytes + start;
        layout->sections[section].size = section_size;
        row += SECTION_ROW_BYTES;
        start += section_size;
    }
    if (start < size)
        return damaged(error, name, "there are stray bytes after", "postings");
    return counts_fit_sections(layout) || damaged(error, name, "the counts are wrong in", "header");
}
