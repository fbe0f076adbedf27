/* Encodes an index in little memory: first every document, then every term in byte order. The
 * sections wait in spools, whose failures show in their scratch. */
#pragma once

#include "base/spool.h"
#include "engine/index/index.h"

typedef struct EngineWriter EngineWriter;

/* `language` names the stemmer that made the terms, or is NULL. Borrows `scratch`. */
EngineWriter *engine_writer_new(const char *language, EngineCodec codec, BaseScratch *scratch);
void engine_writer_free(EngineWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineWriter, engine_writer_free)

/* The writer counts the documents, words, terms and postings. The rest is for the caller. */
EngineSummary *engine_writer_summary(EngineWriter *writer);

/* `length` and `norm` are L and W of weights.h. */
void engine_writer_add_document(EngineWriter *writer, const char *id, uint32_t length, float norm);

/* Fills `postings` with the term's next `count`. False gives up, after a failure of the scratch. */
typedef bool (*EnginePostingSource)(EnginePosting *postings, uint32_t count, void *data);
void engine_writer_add_term(EngineWriter *writer, const char *text, uint32_t count,
                            EnginePostingSource source, void *data);

/* In rising order, at any time. */
void engine_writer_add_file_key(EngineWriter *writer, uint64_t key);

/* Passes the whole file to `take`. Call once, last. */
void engine_writer_finish(EngineWriter *writer, BaseTakeBytes take, void *data);
/* In place of that, for a scratch that has not failed: the index, in memory. */
EngineIndex *engine_writer_index(EngineWriter *writer);
