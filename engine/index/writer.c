#include "engine/index/writer.h"

struct EngineWriter {
    EngineSummary summary;
    GString *sections[ENGINE_SECTIONS];
    EngineLexiconWriter lexicon;
};

EngineWriter *engine_writer_new(const char *language)
{
    EngineWriter *writer = g_new0(EngineWriter, 1);
    g_strlcpy(writer->summary.language, language ? language : "", ENGINE_LANGUAGE_BYTES);
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        writer->sections[section] = g_string_new(NULL);
    writer->lexicon.groups = writer->sections[ENGINE_SECTION_GROUPS];
    writer->lexicon.entries = writer->sections[ENGINE_SECTION_LEXICON];
    return writer;
}

void engine_writer_free(EngineWriter *writer)
{
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        g_string_free(writer->sections[section], true);
    g_free(writer);
}

void engine_writer_add_document(EngineWriter *writer, const char *id, uint32_t length, float norm,
                                size_t size_bytes)
{
    g_assert(writer->summary.terms == 0);
    GString *ids = writer->sections[ENGINE_SECTION_IDS];
    engine_append_document_row(writer->sections[ENGINE_SECTION_DOCUMENTS], length, norm);
    engine_append(writer->sections[ENGINE_SECTION_ID_STARTS], ids->len, sizeof(uint64_t));
    g_string_append_len(ids, id, (gssize)strlen(id) + 1);
    writer->summary.documents++;
    writer->summary.words += length;
    writer->summary.document_bytes += size_bytes;
    writer->summary.text_bytes += size_bytes;
}

void engine_writer_add_term(EngineWriter *writer, const char *text, const EnginePosting *postings,
                            uint32_t count)
{
    EngineSummary *summary = &writer->summary;
    EngineDocuments documents = engine_documents(writer->sections[ENGINE_SECTION_DOCUMENTS]->str,
                                                 summary->documents, summary->words);
    GString *lists = writer->sections[ENGINE_SECTION_POSTINGS];
    EngineTerm term = {.number = summary->terms, .documents = count, .list_start = lists->len};
    engine_list_encode(lists, postings, count, &documents, ENGINE_WHOLE_COLLECTION);
    term.list_bytes = lists->len - term.list_start;
    engine_lexicon_append(&writer->lexicon, text, term);
    summary->terms++;
    summary->postings += count;
}

EngineIndex *engine_writer_finish(EngineWriter *writer)
{
    engine_append(writer->sections[ENGINE_SECTION_POSTINGS], 0, ENGINE_READ_AHEAD);
    EngineLayout layout = {.summary = writer->summary};
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++) {
        layout.sections[section].bytes = (const uint8_t *)writer->sections[section]->str;
        layout.sections[section].size = writer->sections[section]->len;
    }
    g_autoptr(GBytes) file = engine_format_join(&layout);
    EngineIndex *index = engine_index_new(file, "the new index", NULL);
    g_assert(index);
    return index;
}
