/* The index file: a header, then its sections with no space between. Numbers are little-endian.
 *
 *   offset  bytes
 *        0      8   89 'W' 'P' 'S' 'E' 'I' 'X' 00
 *        8      4   the format's version
 *       12      4   documents
 *       16      4   terms
 *       20      8   postings
 *       28      8   words in all documents
 *       36     32   the stemmer's language, padded with NULs; all NULs for none
 *       68     72   for each section: its size in 8 bytes and its CRC-32 in 4
 *      140      4   the CRC-32 of the 140 bytes before
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { ENGINE_FORMAT_VERSION = 1, ENGINE_MAGIC_BYTES = 8, ENGINE_LANGUAGE_BYTES = 32 };

typedef enum {
    ENGINE_SECTION_DOCUMENTS, /* a row per document; see weights.h */
    ENGINE_SECTION_ID_STARTS, /* a u64 per document: where its id starts in the next section */
    ENGINE_SECTION_IDS,       /* UTF-8, each ending with a NUL */
    ENGINE_SECTION_GROUPS,    /* see lexicon.h */
    ENGINE_SECTION_LEXICON,
    ENGINE_SECTION_POSTINGS, /* the lists of list.h, then ENGINE_READ_AHEAD zeros */
    ENGINE_SECTIONS,
} EngineSection;

typedef struct {
    uint32_t documents, terms;
    uint64_t postings, words;
    uint64_t document_bytes, text_bytes;  /* as stored but uncompressed, and without markup */
    char language[ENGINE_LANGUAGE_BYTES]; /* empty when words are not stemmed */
} EngineSummary;

typedef struct {
    EngineSummary summary;
    struct {
        const uint8_t *bytes;
        size_t size;
    } sections[ENGINE_SECTIONS];
} EngineLayout;

bool engine_format_has_magic(const void *bytes, size_t size);

/* The whole file. */
GBytes *engine_format_join(const EngineLayout *layout);

/* Checks the version, the sizes and every checksum, then points `layout` into `file`.
 * Messages call the file `name`. */
bool engine_format_split(GBytes *file, const char *name, EngineLayout *layout, GError **error);
