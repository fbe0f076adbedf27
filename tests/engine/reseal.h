/* Makes the checksums of an altered index file right, by the offsets in docs/index-format.md. */
#pragma once

#include "engine/index/codes.h"

#include <zlib.h>

enum { AT_FILES = 52, AT_SECTIONS = 92, AT_CHECKSUM = 176, HEADER_BYTES = 180, ROW_BYTES = 12 };

/* A section that does not fit is shortened, and the last takes what is left. */
static inline void reseal(uint8_t *file, size_t size_bytes)
{
    if (size_bytes < HEADER_BYTES)
        return;
    size_t start = HEADER_BYTES;
    for (size_t row = AT_SECTIONS; row < AT_CHECKSUM; row += ROW_BYTES) {
        size_t size = size_bytes - start;
        if (row + ROW_BYTES < AT_CHECKSUM)
            size = MIN(size, engine_load(file + row, 8));
        engine_store(file + row, size, 8);
        engine_store(file + row + 8, crc32_z(0, file + start, size), 4);
        start += size;
    }
    engine_store(file + AT_CHECKSUM, crc32_z(0, file, AT_CHECKSUM), 4);
}
