#include "engine/index/writer.h"

#include "engine/index/ids.h"

struct EngineWriter {
    EngineSummary summary;
    EngineCodec codec;
    BaseScratch *scratch;
    BaseSpool *sections[ENGINE_SECTIONS];
    EngineIdWriter ids;
    EngineLexiconWriter lexicon;
    GBytes *rows; /* the document table, once the first term has come */
    EngineDocuments documents;
};

static GString *end_of(const EngineWriter *writer, EngineSection section)
{
    return base_spool_end(writer->sections[section]);
}

EngineWriter *engine_writer_new(const char *language, EngineCodec codec, BaseScratch *scratch)
{
    EngineWriter *writer = g_new0(EngineWriter, 1);
    g_strlcpy(writer->summary.language, language ? language : "", ENGINE_LANGUAGE_BYTES);
    writer->codec = codec;
    writer->scratch = scratch;
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        writer->sections[section] = base_spool_new(scratch);
    writer->ids.previous = g_string_new(NULL);
    return writer;
}

void engine_writer_free(EngineWriter *writer)
{
    g_bytes_unref(writer->rows);
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        base_spool_unref(writer->sections[section]);
    g_string_free(writer->ids.previous, true);
    g_free(writer);
}

EngineSummary *engine_writer_summary(EngineWriter *writer)
{
    return &writer->summary;
}

void engine_writer_add_document(EngineWriter *writer, const char *id, uint32_t length, float norm)
{
    g_assert(!writer->rows);
    engine_ids_append(&writer->ids, id, end_of(writer, ENGINE_SECTION_ID_GROUPS),
                      end_of(writer, ENGINE_SECTION_IDS));
    engine_append_document_row(end_of(writer, ENGINE_SECTION_DOCUMENTS), length, norm);
    writer->summary.documents++;
    writer->summary.words += length;
}

static bool map_documents(EngineWriter *writer)
{
    writer->rows = base_spool_map(writer->sections[ENGINE_SECTION_DOCUMENTS]);
    if (writer->rows)
        writer->documents = engine_documents(g_bytes_get_data(writer->rows, NULL),
                                             writer->summary.documents, writer->summary.words);
    return writer->rows != NULL;
}

static void append_to(const void *bytes, size_t size_bytes, void *spool)
{
    g_string_append_len(base_spool_end(spool), bytes, (gssize)size_bytes);
}

static void add_list(EngineWriter *writer, uint32_t count, EnginePostingSource source, void *data)
{
    EngineListWriter list = engine_list_start(count, &writer->documents, ENGINE_WHOLE_COLLECTION);
    list.codec = writer->codec;
    g_autoptr(BaseSpool) skips = base_spool_new(writer->scratch);
    EnginePosting postings[ENGINE_BLOCK_POSTINGS];
    for (uint32_t first = 0; first < count; first += ENGINE_BLOCK_POSTINGS) {
        uint32_t block = MIN(ENGINE_BLOCK_POSTINGS, count - first);
        if (!source(postings, block, data))
            return;
        engine_list_add_block(&list, postings, block, end_of(writer, ENGINE_SECTION_POSTINGS),
                              base_spool_end(skips));
    }
    base_spool_copy(skips, append_to, writer->sections[ENGINE_SECTION_POSTINGS]);
}

void engine_writer_add_term(EngineWriter *writer, const char *text, uint32_t count,
                            EnginePostingSource source, void *data)
{
    if (!writer->rows && !map_documents(writer))
        return;
    const BaseSpool *lists = writer->sections[ENGINE_SECTION_POSTINGS];
    EngineTerm term = {writer->summary.terms++, count, .list_start = base_spool_size(lists)};
    add_list(writer, count, source, data);
    term.list_bytes = base_spool_size(lists) - term.list_start;
    engine_lexicon_append(&writer->lexicon, text, term, end_of(writer, ENGINE_SECTION_GROUPS),
                          end_of(writer, ENGINE_SECTION_LEXICON));
    writer->summary.postings += count;
}

void engine_writer_add_file_key(EngineWriter *writer, uint64_t key)
{
    engine_append(end_of(writer, ENGINE_SECTION_FILES), key, sizeof key);
}

void engine_writer_finish(EngineWriter *writer, BaseTakeBytes take, void *data)
{
    engine_append(end_of(writer, ENGINE_SECTION_POSTINGS), 0, ENGINE_READ_AHEAD);
    engine_format_join(&writer->summary, writer->sections, take, data);
}

static void append_to_file(const void *bytes, size_t size_bytes, void *file)
{
    g_string_append_len(file, bytes, (gssize)size_bytes);
}

EngineIndex *engine_writer_index(EngineWriter *writer)
{
    GString *file = g_string_new(NULL);
    engine_writer_finish(writer, append_to_file, file);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(file);
    return engine_index_new(bytes, "the new index", NULL);
}
