/* The documents' ids in their order, in groups of 32. The group table has 8 bytes for
 * each group: where it starts. An entry:
 *
 *   varint   bytes at the start that are shared with the id before; 0 at the start of a group
 *   varint   bytes at the end that are, likewise
 *   varint   bytes between
 *        .   those bytes
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

size_t engine_ids_group_table_bytes(uint32_t documents);

/* The caller frees it. */
char *engine_ids_find(const uint8_t *groups, const uint8_t *entries, uint32_t document);

/* Whether the `size_bytes` of mapped `entries` are that many ids in UTF-8, which start where their
 * group table says. */
bool engine_ids_check(const uint8_t *groups, const uint8_t *entries, size_t size_bytes,
                      uint32_t documents);

/* Start with an empty `previous` and zeros. */
typedef struct {
    GString *previous;
    uint32_t count;
    uint64_t size_bytes; /* of the entries */
} EngineIdWriter;

void engine_ids_append(EngineIdWriter *writer, const char *id, GString *groups, GString *entries);
