/* Query files: a query per line, "id<TAB>query" lines, "id:query" logs, tables, JSON Lines and TREC
 * topics. */
#pragma once

#include "engine/log/query_log.h"
#include "engine/search/options.h"

/* Reads UTF-8, plain or gzip, and refuses a file without queries. Real logs hold stray bytes of
 * other encodings. These separate words, as they do in documents, and `misencoded_line`, unless it
 * is NULL, gets the line of the first one, or 0. */
EngineQueryLog *engine_query_log_read(const char *path, unsigned *misencoded_line, GError **error);

/* The same, and refuses a file with a query that is malformed under `match`. */
EngineQueryLog *engine_query_log_read_for(const char *path, EngineMatch match,
                                          unsigned *misencoded_line, GError **error);
