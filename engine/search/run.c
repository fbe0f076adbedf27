#include "engine/search/run.h"

static void append_id(GString *run, const char *id)
{
    while (*id) {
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
        char score[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(score, sizeof score, "%.9g", engine_score_value(hit.score));
        append_id(run, query_id);
        g_string_append(run, " Q0 ");
        g_autofree char *id = engine_index_document_id(index, hit.document);
        append_id(run, id);
        g_string_append_printf(run, " %u %s wpse\n", rank + 1, score);
    }
}
