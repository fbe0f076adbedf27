/* The index file: a header, then its sections with no space between. Numbers are little-endian.
 *
 *   offset  bytes
 *        0      8   89 'W' 'P' 'S' 'E' 'I' 'X' 00
 *        8      4   the format's version
 *       12      4   documents
 *       16      4   terms
 *       20      8   postings
 *       28      8   words in all documents
 *       36      8   bytes in the documents as they were stored, uncompressed
 *       44      8   bytes in their text
 *       52      8   files that were read
 *       60     32   the stemmer's language, padded with NULs; all NULs for none
 *       92     84   for each section: its size in 8 bytes and its CRC-32 in 4
 *      176      4   the CRC-32 of the 176 bytes before
 */
#pragma once

#include "base/spool.h"

enum { ENGINE_FORMAT_VERSION = 1, ENGINE_MAGIC_BYTES = 8, ENGINE_LANGUAGE_BYTES = 32 };

typedef enum {
    ENGINE_SECTION_DOCUMENTS, /* a row per document; see weights.h */
    ENGINE_SECTION_ID_GROUPS, /* see ids.h */
    ENGINE_SECTION_IDS,
    ENGINE_SECTION_FILES,  /* keys of 8 bytes, rising; see build/tracking.h */
    ENGINE_SECTION_GROUPS, /* see lexicon.h */
    ENGINE_SECTION_LEXICON,
    ENGINE_SECTION_POSTINGS, /* the lists of list.h, then ENGINE_READ_AHEAD zeros */
    ENGINE_SECTIONS,
} EngineSection;

typedef struct {
    uint32_t documents, terms;
    uint64_t postings, words, files;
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

/* A name for JSON, and words for people. */
typedef struct {
    const char *key, *text;
} EngineSectionName;

EngineSectionName engine_section_name(EngineSection section);

/* Passes the whole file to `take`. */
void engine_format_join(const EngineSummary *summary, BaseSpool *const sections[ENGINE_SECTIONS],
                        BaseTakeBytes take, void *data);

/* Checks the version, the sizes and every checksum, then points `layout` into `file`. If that
 * `is_mapped`, little of it is in memory at once. Messages call the file `name`. */
bool engine_format_split(GBytes *file, bool is_mapped, const char *name, EngineLayout *layout,
                         GError **error);

/* Reports a section whose checksum is right, and which no writer could have made. Returns false. */
bool engine_format_refuse(GError **error, const char *name, EngineSection section);
