#include "engine/read/bytes/charset.h"

#include <errno.h>

/* Labels are in lower case and without punctuation, between spaces. Where pages use a superset of
 * what they declare, the name is that of the superset. */
static const struct {
    const char *name, *labels;
} charsets[] = {
    {"UTF-8", " unicode11utf8 unicode20utf8 utf8 xunicode20utf8 "},
    {"WINDOWS-1252", " ansix341968 ascii cp1252 cp819 csisolatin1 ibm819 iso88591 iso885911987 "
                     "isoir100 l1 latin1 usascii windows1252 xcp1252 xuserdefined "},
    {"BIG5-HKSCS", " big5 big5hkscs cnbig5 csbig5 xxbig5 "},
    {"CP932", " cp932 csshiftjis ms932 mskanji shiftjis sjis windows31j xsjis "},
    {"CP949", " cp949 cseuckr csksc56011987 euckr isoir149 korean ksc5601 ksc56011987 ksc56011989 "
              "windows949 "},
    {"EUC-JP-MS", " cseucpkdfmtjapanese eucjp xeucjp "},
    {"GB18030",
     " chinese cp936 csgb2312 csiso58gb231280 gb18030 gb2312 gb231280 gbk isoir58 xgbk "},
    {"IBM866", " 866 cp866 csibm866 ibm866 "},
    {"ISO-2022-JP-3", " csiso2022jp iso2022jp "},
    {"ISO-2022-KR", " csiso2022kr iso2022kr "},
    {"ISO-8859-2", " csisolatin2 iso88592 iso885921987 isoir101 l2 latin2 "},
    {"ISO-8859-3", " csisolatin3 iso88593 iso885931988 isoir109 l3 latin3 "},
    {"ISO-8859-4", " csisolatin4 iso88594 iso885941988 isoir110 l4 latin4 "},
    {"ISO-8859-5", " csisolatincyrillic cyrillic iso88595 iso885951988 isoir144 "},
    {"ISO-8859-6", " arabic asmo708 csiso88596e csiso88596i csisolatinarabic ecma114 iso88596 "
                   "iso885961987 iso88596e iso88596i isoir127 "},
    {"ISO-8859-7",
     " csisolatingreek ecma118 elot928 greek greek8 iso88597 iso885971987 isoir126 suneugreek "},
    {"ISO-8859-8", " csiso88598e csiso88598i csisolatinhebrew hebrew iso88598 iso885981988 "
                   "iso88598e iso88598i isoir138 logical visual "},
    {"ISO-8859-10", " csisolatin6 iso885910 isoir157 l6 latin6 "},
    {"ISO-8859-13", " iso885913 "},
    {"ISO-8859-14", " iso885914 "},
    {"ISO-8859-15", " csisolatin9 iso885915 l9 "},
    {"ISO-8859-16", " iso885916 "},
    {"KOI8-R", " cskoi8r koi koi8 koi8r "},
    {"KOI8-U", " koi8ru koi8u "},
    {"MAC-CYRILLIC", " xmaccyrillic xmacukrainian "},
    {"MACINTOSH", " csmacintosh mac macintosh xmacroman "},
    {"UTF-16BE", " unicodefffe utf16be "},
    {"UTF-16LE", " csunicode iso10646ucs2 ucs2 unicode unicodefeff utf16 utf16le "},
    {"WINDOWS-874", " dos874 iso885911 tis620 windows874 "},
    {"WINDOWS-1250", " cp1250 windows1250 xcp1250 "},
    {"WINDOWS-1251", " cp1251 windows1251 xcp1251 "},
    {"WINDOWS-1253", " cp1253 windows1253 xcp1253 "},
    {"WINDOWS-1254",
     " cp1254 csisolatin5 iso88599 iso885991989 isoir148 l5 latin5 windows1254 xcp1254 "},
    {"WINDOWS-1255", " cp1255 windows1255 xcp1255 "},
    {"WINDOWS-1256", " cp1256 windows1256 xcp1256 "},
    {"WINDOWS-1257", " cp1257 windows1257 xcp1257 "},
    {"WINDOWS-1258", " cp1258 windows1258 xcp1258 "},
};

const char *engine_charset_find(EngineSpan label)
{
    char key[32] = " ";
    size_t size = 1;
    for (size_t i = 0; i < label.size && size < sizeof key - 2; i++) {
        if (g_ascii_isalnum(label.bytes[i]))
            key[size++] = g_ascii_tolower(label.bytes[i]);
    }
    key[size] = ' ';
    for (size_t i = 0; i < G_N_ELEMENTS(charsets); i++) {
        if (strstr(charsets[i].labels, key))
            return charsets[i].name;
    }
    return NULL;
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

bool engine_charset_is_utf16(const char *charset)
{
    return charset && g_str_has_prefix(charset, "UTF-16");
}

/* The size of the longest start that is valid UTF-8. Most of a page is ASCII, which is passed over
 * eight bytes at a time. */
static size_t measure_utf8(EngineSpan bytes)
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
            break;
        at += MAX((size_t)(end - start), 1);
    }
    return at;
}

bool engine_charset_is_valid_utf8(EngineSpan bytes)
{
    return measure_utf8(bytes) == bytes.size;
}

gunichar engine_charset_windows_1252(unsigned char byte)
{
    static const gunichar2 from_0x80[] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

void engine_charset_append_mended(GString *text, EngineSpan bytes)
{
    for (;;) {
        size_t size = measure_utf8(bytes);
        g_string_append_len(text, bytes.bytes, (gssize)size);
        if (size == bytes.size)
            return;
        g_string_append_unichar(text,
                                engine_charset_windows_1252((unsigned char)bytes.bytes[size]));
        bytes = engine_span_from(bytes, size + 1);
    }
}

/* Converts until the input ends, the room is full, or a byte is invalid, when it returns false.
 * With no input it writes out a letter that was waiting for its accents. */
static bool convert(GIConv converter, char **in, gsize *in_bytes, GString *text)
{
    enum { ROOM_BYTES = 1 << 16 };
    gsize room = ROOM_BYTES;
    g_string_set_size(text, text->len + room);
    char *out = text->str + text->len - room;
    bool is_valid = g_iconv(converter, in, in_bytes, &out, &room) != (gsize)-1 || errno == E2BIG;
    g_string_truncate(text, text->len - room);
    return is_valid;
}

bool engine_charset_append(GString *text, EngineSpan bytes, const char *charset)
{
    GIConv converter = g_iconv_open("UTF-8", charset);
    if (converter == (GIConv)-1) { /* this system lacks it */
        engine_charset_append_mended(text, bytes);
        return false;
    }
    size_t unit_bytes = engine_charset_is_utf16(charset) ? 2 : 1;
    bool is_valid = true;
    char *in = (char *)bytes.bytes;
    for (gsize left = bytes.size; left > 0;) {
        if (convert(converter, &in, &left, text))
            continue;
        is_valid = false;
        g_string_append(text, "\xef\xbf\xbd");
        in += MIN(unit_bytes, left);
        left -= MIN(unit_bytes, left);
    }
    convert(converter, NULL, NULL, text);
    g_iconv_close(converter);
    return is_valid;
}

/* A tenth of the bytes of compressed data are control characters, and more of most other binary
 * data, while real pages have a few stray ones. A PDF can start with much that is text. */
bool engine_charset_is_binary(EngineSpan bytes, const char *label)
{
    enum { SAMPLE_BYTES = 4096, BYTES_PER_STRAY = 25 };
    const char *charset = engine_charset_cut_mark(&bytes);
    if (!charset && label)
        charset = engine_charset_find(engine_span_of(label));
    if (engine_charset_is_utf16(charset))
        return false;
    bytes.size = MIN(bytes.size, SAMPLE_BYTES);
    return engine_span_starts_with(bytes, "%PDF-") ||
           engine_span_count_controls(bytes) > 1 + bytes.size / BYTES_PER_STRAY;
}
