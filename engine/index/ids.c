#include "engine/index/ids.h"

#include "engine/index/codes.h"

enum { GROUP_IDS = 16, GROUP_ROW_BYTES = 8 };

size_t engine_ids_group_table_bytes(uint32_t documents)
{
    return ((size_t)documents + GROUP_IDS - 1) / GROUP_IDS * GROUP_ROW_BYTES;
}

char *engine_ids_find(const uint8_t *groups, const uint8_t *entries, uint32_t document)
{
    const uint8_t *row = groups + (size_t)(document / GROUP_IDS) * GROUP_ROW_BYTES;
    const uint8_t *at = entries + engine_load(row, GROUP_ROW_BYTES);
    GString *id = g_string_new(NULL);
    for (uint32_t i = 0; i <= document % GROUP_IDS; i++) {
        g_string_truncate(id, engine_take_varint(&at));
        size_t rest = engine_take_varint(&at);
        g_string_append_len(id, (const char *)at, (gssize)rest);
        at += rest;
    }
    return g_string_free(id, FALSE);
}

void engine_ids_append(EngineIdWriter *writer, const char *id, GString *groups, GString *entries)
{
    size_t shared = 0, start = entries->len;
    if (writer->count++ % GROUP_IDS == 0) {
        engine_append(groups, writer->size_bytes, GROUP_ROW_BYTES);
    } else {
        while (id[shared] && writer->previous->str[shared] == id[shared])
            shared++;
    }
    engine_append_varint(entries, shared);
    engine_append_varint(entries, strlen(id + shared));
    g_string_append(entries, id + shared);
    writer->size_bytes += entries->len - start;
    g_string_assign(writer->previous, id);
}
