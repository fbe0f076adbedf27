/* TREC topic files, in their three shapes. Tags are in either case, and need not be closed.
 *
 *   <top> <num> Number: 301 <title> the query <desc> ... </top>
 *   <topic number="1"> <query> the query </query> ... </topic>
 *   <DOC> <DOCNO> 1 </DOCNO> the query </DOC>
 */
#pragma once

#include "engine/log/query_log.h"

bool engine_topics_recognise(const char *text);

/* `text` is UTF-8 that was recognised. Messages call it `path`. */
bool engine_topics_add(EngineQueryLog *log, const char *path, const char *text, bool boolean,
                       GError **error);
