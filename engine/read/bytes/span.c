#include "engine/read/bytes/span.h"

#include <glib.h>

bool engine_span_starts_with(EngineSpan span, const char *prefix)
{
    size_t length = strlen(prefix);
    return length == 0 ||
           (span.size >= length && g_ascii_strncasecmp(span.bytes, prefix, length) == 0);
}

size_t engine_span_find_tag(EngineSpan span, size_t from, const char *tag)
{
    for (; (from = engine_span_find(span, from, *tag)) < span.size; from++) {
        if (engine_span_starts_with(engine_span_from(span, from), tag))
            return from;
    }
    return span.size;
}

EngineSpan engine_span_trim(EngineSpan span)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t start = engine_span_starts_with(span, byte_order_mark) ? strlen(byte_order_mark) : 0;
    size_t end = span.size;
    while (start < end && g_ascii_isspace(span.bytes[start]))
        start++;
    while (start < end && g_ascii_isspace(span.bytes[end - 1]))
        end--;
    return engine_span_between(span, start, end);
}

bool engine_span_ends_with(EngineSpan span, const char *suffix)
{
    size_t length = strlen(suffix);
    return span.size >= length &&
           engine_span_starts_with(engine_span_from(span, span.size - length), suffix);
}

bool engine_span_is(EngineSpan span, const char *text)
{
    return span.size == strlen(text) && engine_span_starts_with(span, text);
}

bool engine_span_to_whole(EngineSpan span, uint64_t *whole)
{
    enum { MOST_DIGITS = 18 };
    if (span.size == 0 || span.size > MOST_DIGITS)
        return false;
    uint64_t value = 0;
    for (size_t i = 0; i < span.size; i++) {
        if (!g_ascii_isdigit(span.bytes[i]))
            return false;
        value = 10 * value + (uint64_t)(span.bytes[i] - '0');
    }
    *whole = value;
    return true;
}

size_t engine_span_count_controls(EngineSpan span)
{
    const uint32_t used = 1U << '\t' | 1U << '\n' | 1U << '\f' | 1U << '\r' | 1U << '\033';
    size_t count = 0;
    for (size_t i = 0; i < span.size; i++) {
        unsigned char byte = (unsigned char)span.bytes[i];
        count += byte < ' ' && !(used >> byte & 1);
    }
    return count;
}

EngineSpan engine_span_cut(EngineSpan *rest, char separator)
{
    EngineSpan first = {rest->bytes, engine_span_find(*rest, 0, separator)};
    if (rest->size > 0)
        *rest = engine_span_from(*rest, MIN(first.size + 1, rest->size));
    return first;
}

EngineSpan engine_span_cut_line(EngineSpan *rest)
{
    EngineSpan line = engine_span_cut(rest, '\n');
    while (line.size > 0 && line.bytes[line.size - 1] == '\r')
        line.size--;
    return line;
}

bool engine_name_has_suffix(const char *name, const char *const *suffixes)
{
    EngineSpan span = engine_span_of(name);
    if (engine_span_ends_with(span, ".gz"))
        span.size -= strlen(".gz");
    while (*suffixes && !engine_span_ends_with(span, *suffixes))
        suffixes++;
    return *suffixes != NULL;
}
