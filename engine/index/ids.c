#include "engine/index/ids.h"

#include "engine/index/checking.h"

enum { GROUP_IDS = 32, GROUP_ROW_BYTES = 8 };

size_t engine_ids_group_table_bytes(uint32_t documents)
{
    return ((size_t)documents + GROUP_IDS - 1) / GROUP_IDS * GROUP_ROW_BYTES;
}

char *engine_ids_find(const uint8_t *groups, const uint8_t *entries, uint32_t document)
{
    const uint8_t *row = groups + (size_t)(document / GROUP_IDS) * GROUP_ROW_BYTES;
    const uint8_t *at = entries + engine_load(row, GROUP_ROW_BYTES);
    char *id = NULL;
    size_t length = 0, room = 0;
    for (uint32_t i = 0; i <= document % GROUP_IDS; i++) {
        size_t start = engine_take_varint(&at), end = engine_take_varint(&at),
               between = engine_take_varint(&at);
        size_t old_end = length - end;
        length = start + between + end;
        if (length >= room)
            id = g_realloc(id, room = 2 * length + 1);
        if (start + between != old_end)
            memmove(id + start + between, id + old_end, end);
        memcpy(id + start, at, between);
        at += between;
    }
    id[length] = '\0';
    return id;
}

/* Changes `id` into the next. */
static bool check_entry(const uint8_t **at, const uint8_t *limit, GString *id)
{
    uint64_t start = 0, end = 0, between = 0;
    if (!engine_try_varint(at, limit, &start) || !engine_try_varint(at, limit, &end) ||
        !engine_try_varint(at, limit, &between) || start + end > id->len ||
        between > (size_t)(limit - *at))
        return false;
    g_string_erase(id, (gssize)start, (gssize)(id->len - start - end));
    g_string_insert_len(id, (gssize)start, (const char *)*at, (gssize)between);
    *at += between;
    return g_utf8_validate_len(id->str, id->len, NULL);
}

bool engine_ids_check(const uint8_t *groups, const uint8_t *entries, size_t size_bytes,
                      uint32_t documents)
{
    g_autoptr(GString) id = g_string_new(NULL);
    const uint8_t *at = entries, *held = entries, *held_groups = groups;
    for (uint32_t document = 0; document < documents; document++) {
        if (document % GROUP_IDS == 0) {
            if (engine_load(groups, GROUP_ROW_BYTES) != (size_t)(at - entries))
                return false;
            g_string_truncate(id, 0);
            engine_release_behind(&held_groups, groups += GROUP_ROW_BYTES);
            engine_release_behind(&held, at);
        }
        if (!check_entry(&at, entries + size_bytes, id))
            return false;
    }
    return at == entries + size_bytes;
}

void engine_ids_append(EngineIdWriter *writer, const char *id, GString *groups, GString *entries)
{
    if (writer->count++ % GROUP_IDS == 0) {
        engine_append(groups, writer->size_bytes, GROUP_ROW_BYTES);
        g_string_truncate(writer->previous, 0);
    }
    const GString *previous = writer->previous;
    size_t length = strlen(id), most = MIN(length, previous->len), start = 0, end = 0;
    while (start < most && id[start] == previous->str[start])
        start++;
    while (start + end < most && id[length - end - 1] == previous->str[previous->len - end - 1])
        end++;
    size_t before = entries->len;
    engine_append_varint(entries, start);
    engine_append_varint(entries, end);
    engine_append_varint(entries, length - start - end);
    g_string_append_len(entries, id + start, (gssize)(length - start - end));
    writer->size_bytes += entries->len - before;
    g_string_assign(writer->previous, id);
}
