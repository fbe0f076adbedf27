/* Borrowed bytes, which may hold NULs and need not end with one. An empty span may have no address.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
} EngineSpan;

/* Where the span first has `tag`, such as "<doc>", in either case, at or after `from`;
 * or its size, if nowhere. */
size_t engine_span_find_tag(EngineSpan span, size_t from, const char *tag);

/* Without a leading byte-order mark, or white space at either end. */
EngineSpan engine_span_trim(EngineSpan span);

/* In either case. */
bool engine_span_starts_with(EngineSpan span, const char *prefix);
bool engine_span_ends_with(EngineSpan span, const char *suffix);
bool engine_span_is(EngineSpan span, const char *text);

/* Whether it is only decimal digits, from 1 to 18 of them. */
bool engine_span_to_whole(EngineSpan span, uint64_t *whole);

/* The control characters that text does not use: all but tab, line ends, form feed and escape. */
size_t engine_span_count_controls(EngineSpan span);

/* Removes what precedes the first `separator`, or else everything, from `rest`, and returns it.
 * The separator goes too. */
EngineSpan engine_span_cut(EngineSpan *rest, char separator);

/* The same for a line, which ends with LF or CR LF. */
EngineSpan engine_span_cut_line(EngineSpan *rest);

/* Whether a file's `name` ends with one of `suffixes`, which end with NULL, or with that and ".gz".
 */
bool engine_name_has_suffix(const char *name, const char *const *suffixes);

static inline bool engine_byte_is_in(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

static inline EngineSpan engine_span_of(const char *text)
{
    return (EngineSpan){text, strlen(text)};
}

/* Where the span first has `byte` at or after `from`; or its size, if nowhere. */
static inline size_t engine_span_find(EngineSpan span, size_t from, char byte)
{
    const char *at = from < span.size ? memchr(span.bytes + from, byte, span.size - from) : NULL;
    return at ? (size_t)(at - span.bytes) : span.size;
}

static inline EngineSpan engine_span_from(EngineSpan span, size_t start)
{
    return (EngineSpan){span.bytes + start, span.size - start};
}

static inline EngineSpan engine_span_between(EngineSpan span, size_t start, size_t end)
{
    return (EngineSpan){span.bytes + start, end - start};
}

/* The byte that two hexadecimal digits at the start of `text` spell, or -1. */
static inline int engine_span_hex_byte(EngineSpan text)
{
    if (text.size < 2 || !g_ascii_isxdigit(text.bytes[0]) || !g_ascii_isxdigit(text.bytes[1]))
        return -1;
    return 16 * g_ascii_xdigit_value(text.bytes[0]) + g_ascii_xdigit_value(text.bytes[1]);
}
