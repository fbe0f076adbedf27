#include "engine/search/run.h"

#include <inttypes.h>

static void append_id(GString *run, const char *id)
{
    while (*id) {
        const char *start = id;
        while (g_ascii_isgraph(*id))
            id++;
        g_string_append_len(run, start, id - start);
        if (!*id)
            return;
        gunichar character = g_utf8_get_char(id);
        bool splits_fields = g_unichar_isspace(character) || g_unichar_iscntrl(character);
        for (const char *next = g_utf8_next_char(id); id < next; id++) {
            if (splits_fields)
                g_string_append_printf(run, "%%%02X", (guchar)*id);
            else
                g_string_append_c(run, *id);
        }
    }
}

void engine_run_append(GString *run, const EngineIndex *index, const char *query_id,
                       const EngineHits *hits)
{
    for (unsigned rank = 0; rank < hits->len; rank++) {
        EngineHit hit = engine_hits_at(hits, rank);
        /* As two integers, since printing a double would take a tenth of a search's time. */
        int64_t one = (int64_t)ENGINE_SCORE_ONE;
        int64_t trillionths = (int64_t)(engine_score_value(hit.score % one) * 1e12);
        char end[sizeof " 4294967295 8388607.999999999999 wpse\n"];
        g_snprintf(end, sizeof end, " %u %" PRId64 ".%012" PRId64 " wpse\n", rank + 1,
                   hit.score / one, trillionths);
        append_id(run, query_id);
        g_string_append(run, " Q0 ");
        g_autofree char *id = engine_index_document_id(index, hit.document);
        append_id(run, id);
        g_string_append(run, end);
    }
}
