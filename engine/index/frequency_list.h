/* A term's postings by falling frequency, then rising document, as the ranker protocol's shards
 * store them. See Persin, Zobel and Sacks-Davis, "Filtered document retrieval with
 * frequency-sorted indexes".
 *
 * A list is its blocks, then a u32 for each block but the first, giving where it starts. A block
 * holds 32 postings, or the last of them, is padded to a whole byte, and can be read alone. It is
 * a series of runs of one frequency:
 *
 *   gamma(frequency), gamma(postings in the run)
 *   the first document, in as many bits as the shard's number of documents has
 *   if there are more: gamma(divisor), then golomb(documents skipped) for each
 */
#pragma once

#include "engine/index/list.h"

enum { ENGINE_FREQUENCY_BLOCK_POSTINGS = 32, ENGINE_FREQUENCY_OFFSET_BYTES = 4 };

/* Appends the encoding of one or more `postings`, which are in the order above. */
void engine_frequency_list_encode(GString *out, const EnginePosting *postings, uint32_t count,
                                  uint32_t among);

/* Where the list says at which byte the block of `position` starts; 0 for the first block. */
size_t engine_frequency_list_offset_byte(const EngineList *list, uint32_t position);

/* Stands before the posting at `position`. The first three fields are for callers to read. */
typedef struct {
    uint32_t position;
    uint32_t frequency; /* of that posting, or 0 at the end of the list */
    uint64_t start_bit; /* of its code */
    uint32_t document, left_in_run;
    uint32_t count, document_bits;
    EngineGolomb gaps;
    EngineBitReader reader;
} EngineFrequencyCursor;

/* `position` is less than the list's count. */
void engine_frequency_cursor_open(EngineFrequencyCursor *cursor, const EngineList *list,
                                  uint32_t position);

/* Reads the documents of the run that the cursor is in, stopping at `end` if that position comes
 * first. Returns how many. The cursor is before both `end` and the end of its list. */
uint32_t engine_frequency_cursor_read(EngineFrequencyCursor *cursor, uint32_t end,
                                      uint32_t documents[static ENGINE_FREQUENCY_BLOCK_POSTINGS]);

/* The bytes that belong to the postings before the cursor. At the end, the list's size. */
size_t engine_frequency_cursor_passed_bytes(const EngineFrequencyCursor *cursor);
