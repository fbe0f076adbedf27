/* From text to terms. Documents and queries both pass through here, so they agree.
 *
 * A word is a run of letters, digits and combining marks, or one Han or Hiragana character. Bytes
 * that are not UTF-8 separate words. Those longer than ENGINE_MAX_WORD_BYTES, before folding or
 * after, are left out. */
#pragma once

#include "engine/limits.h"

#include <glib.h>
#include <stdbool.h>

/* Goes through the words of a text. Set `at` and `end`, and zero the rest. */
typedef struct {
    const char *at, *end;
    size_t too_long; /* how many have been left out */

    /* The word, with only its ASCII folded. One NUL or more pad it to a multiple of 8 bytes. */
    char bytes[ENGINE_MAX_WORD_BYTES + 8];
    size_t length;
    bool beyond_ascii;
} EngineWords;

/* False at the end of the text. */
bool engine_words_next(EngineWords *words);

/* Completes the folding of the word, to normal form NFKC. False if that makes it too long. */
bool engine_words_fold(EngineWords *words);

/* `word` is UTF-8, ends with a NUL and lasts until the call returns. */
typedef void (*EngineWordFunc)(const char *word, void *data);

/* Calls `each` for every word of `text`, in order and folded. Returns how many were left out. */
size_t engine_words_split(const char *text, size_t length, EngineWordFunc each, void *data);

/* A Snowball stemmer. One thread per stemmer. */
typedef struct sb_stemmer EngineStemmer;

/* The error for an unknown `language` lists the known ones. */
EngineStemmer *engine_stemmer_new(const char *language, GError **error);
void engine_stemmer_free(EngineStemmer *stemmer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EngineStemmer, engine_stemmer_free)

/* The stem of `word`, valid until the next call. A NULL stemmer leaves words as they are. */
const char *engine_stemmer_stem(EngineStemmer *stemmer, const char *word);
