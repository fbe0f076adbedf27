/* Reads many runs as one. No two of them have a posting of the same term and document. */
#pragma once

#include "engine/build/run.h"

typedef struct EngineMerger EngineMerger;

/* Takes over `runs`. If there are too many to read at once in `memory_bytes`, it first merges some
 * into longer ones. */
EngineMerger *engine_merger_new(GArray *runs, size_t memory_bytes, BaseScratch *scratch);
void engine_merger_free(EngineMerger *merger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineMerger, engine_merger_free)

/* The next term, until the next call, and the number of its postings. Those of the one before that
 * were not read are passed over. NULL at the end, and after a failure of the scratch. */
const char *engine_merger_next_term(EngineMerger *merger, uint32_t *count);

/* An EnginePostingSource. */
bool engine_merger_read(EnginePosting *postings, uint32_t count, void *merger);

/* The share of the runs that has been read. */
double engine_merger_done(const EngineMerger *merger);
