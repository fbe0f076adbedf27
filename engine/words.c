#include "engine/words.h"

#include "base/error.h"
#include "engine/index/codes.h"

#include <libstemmer.h>
#include <string.h>

enum { ZERO_WIDTH_SPACE = 0x200b };

typedef enum {
    SEPARATOR,
    LETTER,
    MARK,      /* continues a word and starts none */
    IDEOGRAPH, /* a word by itself, since its script has no spaces */
    INVISIBLE, /* such as a soft hyphen: neither part of the word nor its end */
} CharacterKind;

static CharacterKind kind_of(gunichar character)
{
    if (g_unichar_isalnum(character)) {
        GUnicodeScript script = g_unichar_get_script(character);
        bool alone = script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA;
        return alone ? IDEOGRAPH : LETTER;
    }
    if (g_unichar_ismark(character))
        return MARK;
    if (g_unichar_type(character) == G_UNICODE_FORMAT && character != ZERO_WIDTH_SPACE)
        return INVISIBLE;
    return SEPARATOR;
}

static inline bool is_ascii(char byte)
{
    return (guchar)byte < 0x80;
}

/* The kind of the character at `at`, and where the next one starts. */
static CharacterKind read_character(const char *at, const char *end, const char **next)
{
    *next = at + 1;
    if (is_ascii(*at))
        return g_ascii_isalnum(*at) ? LETTER : SEPARATOR;
    gunichar character = g_utf8_get_char_validated(at, end - at);
    if (!g_unichar_validate(character))
        return SEPARATOR;
    *next = g_utf8_next_char(at);
    return kind_of(character);
}

/* Reads to the end of the word, which may stay empty. `length` counts on when `bytes` is full. */
static void read_any(EngineWords *words)
{
    bool in_ideograph = false;
    for (const char *next; words->at < words->end; words->at = next) {
        CharacterKind kind = read_character(words->at, words->end, &next);
        if (kind == INVISIBLE || (kind == MARK && words->length == 0))
            continue;
        if (kind != MARK && words->length > 0 && (kind != LETTER || in_ideograph))
            return;
        if (kind == SEPARATOR) {
            words->at = next;
            return;
        }
        in_ideograph |= kind == IDEOGRAPH;
        words->beyond_ascii |= !is_ascii(*words->at);
        for (const char *byte = words->at; byte < next; byte++, words->length++)
            words->bytes[MIN(words->length, ENGINE_MAX_WORD_BYTES)] = g_ascii_tolower(*byte);
    }
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The top bit of each of eight ASCII bytes that lies from `low` to `high`. */
static inline uint64_t lie_between(uint64_t bytes, uint8_t low, uint8_t high)
{
    return (bytes + EACH_BYTE(0x80U - low)) & ~(bytes + EACH_BYTE(0x7fU - high));
}

/* The top bit of each of eight bytes that is an ASCII letter or digit. */
static inline uint64_t are_alphanumeric(uint64_t bytes)
{
    uint64_t ascii = bytes & EACH_BYTE(0x7f);
    return (lie_between(ascii | EACH_BYTE(0x20), 'a', 'z') | lie_between(ascii, '0', '9')) &
           ~bytes & EACH_BYTE(0x80);
}

/* Reads on, eight bytes at a time, while the text is ASCII. Returns whether that gave a whole word.
 * If not, `read_any` goes on from there. */
static inline bool read_ascii(EngineWords *words)
{
    const uint8_t *at = (const uint8_t *)words->at, *end = (const uint8_t *)words->end;
    for (uint64_t stops = 0; !stops && end - at >= 8; at += stops ? __builtin_ctzll(stops) / 8 : 8)
        stops = are_alphanumeric(engine_load(at, 8)) | (engine_load(at, 8) & EACH_BYTE(0x80));
    size_t length = 0;
    bool is_whole = false;
    for (uint64_t stops = 0; !stops && end - at >= 8 && length + 8 <= ENGINE_MAX_WORD_BYTES;) {
        uint64_t bytes = engine_load(at, 8);
        stops = ~are_alphanumeric(bytes) & EACH_BYTE(0x80);
        uint64_t stop = stops & -stops, letters = stops ? (unsigned)__builtin_ctzll(stops) / 8 : 8;
        /* The bit that makes a letter small is set in every digit. */
        engine_store(words->bytes + length, (bytes | EACH_BYTE(0x20)) & ((stop >> 7) - 1), 8);
        is_whole = stop & ~bytes;
        length += letters;
        at += letters;
    }
    words->at = (const char *)at;
    words->length = length;
    words->beyond_ascii = false;
    return is_whole;
}

bool engine_words_next(EngineWords *words)
{
    while (words->at < words->end) {
        if (BASE_USUALLY(read_ascii(words)))
            return true;
        read_any(words);
        if (words->length > ENGINE_MAX_WORD_BYTES) {
            words->too_long++;
        } else if (words->length > 0) {
            memset(words->bytes + words->length, 0, 8);
            return true;
        }
    }
    return false;
}

/* Normalising can uncover capitals, and folding can undo a composition: hence the three steps. */
bool engine_words_fold(EngineWords *words)
{
    if (!words->beyond_ascii)
        return true;
    g_autofree char *plain = g_utf8_normalize(words->bytes, -1, G_NORMALIZE_NFKD);
    g_autofree char *folded = g_utf8_casefold(plain, -1);
    g_autofree char *composed = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    words->length = strlen(composed);
    if (words->length > ENGINE_MAX_WORD_BYTES)
        return false;
    memcpy(words->bytes, composed, words->length);
    memset(words->bytes + words->length, 0, 8);
    return true;
}

size_t engine_words_split(const char *text, size_t length, EngineWordFunc each, void *data)
{
    EngineWords words = {.at = text, .end = text + length};
    while (engine_words_next(&words)) {
        if (engine_words_fold(&words))
            each(words.bytes, data);
        else
            words.too_long++;
    }
    return words.too_long;
}

EngineStemmer *engine_stemmer_new(const char *language, GError **error)
{
    EngineStemmer *stemmer = sb_stemmer_new(language, NULL);
    if (!stemmer) {
        g_autofree char *known = g_strjoinv(", ", (char **)sb_stemmer_list());
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "there is no stemmer for \"%s\"; the languages are %s", language, known);
    }
    return stemmer;
}

void engine_stemmer_free(EngineStemmer *stemmer)
{
    sb_stemmer_delete(stemmer);
}

const char *engine_stemmer_stem(EngineStemmer *stemmer, const char *word)
{
    if (!stemmer)
        return word;
    const char *stem =
        (const char *)sb_stemmer_stem(stemmer, (const sb_symbol *)word, (int)strlen(word));
    int length = sb_stemmer_length(stemmer);
    return stem && length > 0 && length <= ENGINE_MAX_WORD_BYTES ? stem : word;
}
