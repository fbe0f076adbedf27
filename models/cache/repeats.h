/* Which queries of a log are one to a cache of results. */
#pragma once

#include "engine/log/query_log.h"
#include "engine/search/options.h"

/* For each position, the first with the same words and operators in the same order, as the engine
 * reads them: so case and spacing make no difference. The caller frees it. */
uint32_t *model_find_repeats(const EngineQueryLog *log, EngineMatch match);
