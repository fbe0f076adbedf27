#include "engine/read/bytes/charset.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#define WESTERN "windows-1252"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(UConverter, ucnv_close)

/* What pages declare, and the superset that they use. */
static const struct {
    const char *declared, *meant;
} supersets[] = {
    {"US-ASCII", WESTERN},
    {"ISO-8859-1", WESTERN},
    {"ISO-8859-9", "windows-1254"},
    {"ISO-8859-11", "windows-874"},
    {"GB2312", "GB18030"},
    {"GB_2312-80", "GB18030"},
    {"GBK", "GB18030"},
    {"EUC-KR", "windows-949"},
    {"cp949", "windows-949"},
    {"Big5", "Big5-HKSCS"},
    {"UTF-16", "UTF-16LE"},
};

static const char *name_of(const char *label)
{
    return ucnv_getAlias(label, 0, &(UErrorCode){U_ZERO_ERROR});
}

const char *engine_charset_find(EngineSpan label)
{
    if (label.size == 0)
        return NULL;
    g_autofree char *text = g_strndup(label.bytes, label.size);
    const char *name = name_of(text);
    for (size_t i = 0; name && i < G_N_ELEMENTS(supersets); i++) {
        if (g_strcmp0(name, name_of(supersets[i].declared)) == 0)
            return supersets[i].meant;
    }
    /* ICU names some sets that it has no table for. */
    g_autoptr(UConverter) converter = name ? ucnv_open(name, &(UErrorCode){U_ZERO_ERROR}) : NULL;
    return converter ? name : NULL;
}

const char *engine_charset_cut_mark(EngineSpan *bytes)
{
    static const struct {
        const char *mark, *name;
    } marks[] = {{"\xef\xbb\xbf", "UTF-8"}, {"\xfe\xff", "UTF-16BE"}, {"\xff\xfe", "UTF-16LE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (engine_span_starts_with(*bytes, marks[i].mark)) {
            *bytes = engine_span_from(*bytes, strlen(marks[i].mark));
            return marks[i].name;
        }
    }
    return NULL;
}

bool engine_charset_is_wide(const char *charset)
{
    return charset && (g_str_has_prefix(charset, "UTF-16") || g_str_has_prefix(charset, "UTF-32"));
}

/* Most of a page is ASCII, which is passed over eight bytes at a time. */
bool engine_charset_is_valid_utf8(EngineSpan bytes)
{
    enum { STRETCH_BYTES = 64 };
    size_t at = 0;
    while (at < bytes.size) {
        uint64_t word;
        if (bytes.size - at >= sizeof word) {
            memcpy(&word, bytes.bytes + at, sizeof word);
            if (!(word & UINT64_C(0x8080808080808080))) {
                at += sizeof word;
                continue;
            }
        }
        const char *start = bytes.bytes + at, *end;
        g_utf8_validate_len(start, MIN(bytes.size - at, STRETCH_BYTES), &end);
        if (end == start && *start != '\0')
            return false;
        at += MAX((size_t)(end - start), 1);
    }
    return true;
}

gunichar engine_charset_windows_1252(char byte)
{
    UChar unit = 0;
    ucnv_convert("UTF16_PlatformEndian", WESTERN, (char *)&unit, sizeof unit, &byte, 1,
                 &(UErrorCode){U_ZERO_ERROR});
    return unit;
}

/* What becomes of invalid bytes. */
typedef struct {
    UConverter *reread_as; /* or NULL, and then they give U+FFFD */
    bool was_needed;
} Remedy;

static void apply_remedy(const void *data, UConverterToUnicodeArgs *conversion, const char *bytes,
                         int32_t size, UConverterCallbackReason reason, UErrorCode *status)
{
    if (reason > UCNV_IRREGULAR) /* the converter is only being reset or closed */
        return;
    Remedy *remedy = (Remedy *)data;
    remedy->was_needed = true;
    *status = U_ZERO_ERROR;
    UChar units[U8_MAX_LENGTH + 1] = {0xfffd};
    int32_t count = remedy->reread_as ? ucnv_toUChars(remedy->reread_as, units, G_N_ELEMENTS(units),
                                                      bytes, size, status)
                                      : 1;
    ucnv_cbToUWriteUChars(conversion, units, count, 0, status);
}

static bool convert(GString *text, EngineSpan bytes, const char *charset, Remedy remedy)
{
    enum { ROOM_BYTES = 1 << 16, PIVOT_UNITS = 1024 };
    UErrorCode status = U_ZERO_ERROR;
    g_autoptr(UConverter) from = ucnv_open(charset, &status);
    g_autoptr(UConverter) to = ucnv_open("UTF-8", &status);
    ucnv_setToUCallBack(from, apply_remedy, &remedy, NULL, NULL, &status);
    UChar pivot[PIVOT_UNITS], *taken = pivot, *given = pivot;
    const char *in = bytes.bytes;
    for (bool has_more = bytes.size > 0 && U_SUCCESS(status); has_more;) {
        g_string_set_size(text, text->len + ROOM_BYTES);
        char *end = text->str + text->len, *out = end - ROOM_BYTES;
        status = U_ZERO_ERROR;
        ucnv_convertEx(to, from, &out, end, &in, bytes.bytes + bytes.size, pivot, &taken, &given,
                       pivot + PIVOT_UNITS, false, true, &status);
        g_string_truncate(text, (size_t)(out - text->str));
        has_more = status == U_BUFFER_OVERFLOW_ERROR;
    }
    return U_SUCCESS(status) && !remedy.was_needed;
}

bool engine_charset_append(GString *text, EngineSpan bytes, const char *charset)
{
    return convert(text, bytes, charset, (Remedy){0});
}

void engine_charset_append_mended(GString *text, EngineSpan bytes)
{
    g_autoptr(UConverter) western = ucnv_open(WESTERN, &(UErrorCode){U_ZERO_ERROR});
    convert(text, bytes, "UTF-8", (Remedy){.reread_as = western});
}

/* A tenth of the bytes of compressed data are control characters, and more of most other binary
 * data, while real pages have a few stray ones. A PDF can start with much that is text. */
bool engine_charset_is_binary(EngineSpan bytes, const char *label)
{
    enum { SAMPLE_BYTES = 4096, BYTES_PER_STRAY = 25 };
    const char *charset = engine_charset_cut_mark(&bytes);
    if (!charset && label)
        charset = engine_charset_find(engine_span_of(label));
    if (engine_charset_is_wide(charset))
        return false;
    bytes.size = MIN(bytes.size, SAMPLE_BYTES);
    return engine_span_starts_with(bytes, "%PDF-") ||
           engine_span_count_controls(bytes) > 1 + bytes.size / BYTES_PER_STRAY;
}
