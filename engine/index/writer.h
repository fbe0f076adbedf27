/* Encodes an index from inverted data: first every document, then every term in byte order. */
#pragma once

#include "engine/index/index.h"

typedef struct EngineWriter EngineWriter;

/* `language` names the stemmer that made the terms, or is NULL. */
EngineWriter *engine_writer_new(const char *language);
void engine_writer_free(EngineWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineWriter, engine_writer_free)

/* `length` and `norm` are L and W of weights.h. */
void engine_writer_add_document(EngineWriter *writer, const char *id, uint32_t length, float norm,
                                size_t size_bytes);
void engine_writer_add_term(EngineWriter *writer, const char *text, const EnginePosting *postings,
                            uint32_t count);

/* Call once, last. */
EngineIndex *engine_writer_finish(EngineWriter *writer);
