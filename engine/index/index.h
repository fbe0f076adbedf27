/* An inverted index, read where it lies. It never changes, so threads may share it.
 * Documents are numbered from 0 in the order in which they were indexed. */
#pragma once

#include "engine/index/format.h"
#include "engine/index/lexicon.h"
#include "engine/index/list.h"

typedef struct EngineIndex EngineIndex;

/* Maps the file and verifies all of it, so that nothing after this can fail. */
EngineIndex *engine_index_open(const char *path, GError **error);
/* For bytes that a writer has just made, so only their checksums are verified. It keeps a
 * reference to them, and messages call them `name`. */
EngineIndex *engine_index_new(GBytes *file, const char *name, GError **error);
void engine_index_free(EngineIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineIndex, engine_index_free)

/* What these return lasts as long as the index. */
const EngineSummary *engine_index_summary(const EngineIndex *index);
const EngineDocuments *engine_index_documents(const EngineIndex *index);

EngineList engine_index_list(const EngineIndex *index, const EngineTerm *term);

/* That of all its lists. */
EngineCodec engine_index_codec(const EngineIndex *index);

EngineTermWalk engine_index_terms(const EngineIndex *index);

/* The caller frees it. */
char *engine_index_document_id(const EngineIndex *index, uint32_t document);

/* The keys by which it knows the files that were read. */
size_t engine_index_file_key_count(const EngineIndex *index);
uint64_t engine_index_file_key(const EngineIndex *index, size_t number);
bool engine_index_has_file_key(const EngineIndex *index, uint64_t key);

size_t engine_index_size_bytes(const EngineIndex *index);
size_t engine_index_section_bytes(const EngineIndex *index, EngineSection section);

/* Gives back the memory of the parts of its file that have been read. */
void engine_index_release(const EngineIndex *index);

/* `text` is already folded and stemmed. */
bool engine_index_find(const EngineIndex *index, const char *text, EngineTerm *term);

/* Whether an index may be written at `path`: its folder takes new files, and what is there now,
 * if anything, is an index (whole or not) or an empty file. */
bool engine_index_check_destination(const char *path, GError **error);
