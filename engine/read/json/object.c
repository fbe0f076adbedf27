#include "engine/read/json/object.h"

enum { UNIT_ESCAPE_BYTES = sizeof "\\u0000" - 1 };

static const char escapes[] = "\"\\/bfnrt", escaped[] = "\"\\/\b\f\n\r\t";

static void pass_spaces(EngineSpan *rest)
{
    while (rest->size > 0 && g_ascii_isspace(*rest->bytes))
        *rest = engine_span_from(*rest, 1);
}

static bool accept(EngineSpan *rest, char byte)
{
    pass_spaces(rest);
    if (rest->size == 0 || *rest->bytes != byte)
        return false;
    *rest = engine_span_from(*rest, 1);
    return true;
}

/* The UTF-16 unit of an escape such as \u00e9 at `at`, or -1. */
static int unit_at(EngineSpan text, size_t at)
{
    if (text.size - at < UNIT_ESCAPE_BYTES || text.bytes[at] != '\\' || text.bytes[at + 1] != 'u')
        return -1;
    int unit = 0;
    for (size_t i = at + 2; i < at + UNIT_ESCAPE_BYTES; i++) {
        if (!g_ascii_isxdigit(text.bytes[i]))
            return -1;
        unit = 16 * unit + g_ascii_xdigit_value(text.bytes[i]);
    }
    return unit;
}

static bool pass_string(EngineSpan *rest)
{
    if (!accept(rest, '"'))
        return false;
    EngineSpan text = *rest;
    size_t quote = engine_span_find(text, 0, '"');
    for (size_t at = 0; quote < text.size; at += 2) {
        if (quote < at)
            quote = engine_span_find(text, at, '"');
        at = engine_span_find((EngineSpan){text.bytes, quote}, at, '\\');
        if (at + 1 >= text.size || at == quote)
            break;
        if (!engine_byte_is_in(text.bytes[at + 1], escapes) && unit_at(text, at) < 0)
            return false;
    }
    *rest = engine_span_from(text, quote);
    return accept(rest, '"');
}

static bool pass_nested(EngineSpan *rest)
{
    size_t depth = 0;
    do {
        char byte = *rest->bytes;
        depth += byte == '[' || byte == '{';
        depth -= byte == ']' || byte == '}';
        if (byte != '"')
            *rest = engine_span_from(*rest, 1);
        else if (!pass_string(rest))
            return false;
    } while (depth > 0 && rest->size > 0);
    return depth == 0;
}

/* Python writes NaN and Infinity, so they pass. */
static bool pass_scalar(EngineSpan *rest)
{
    static const char *const words[] = {"true", "false", "null", "NaN", "Infinity", "-Infinity"};
    size_t size = 0;
    while (size < rest->size && engine_byte_is_in(rest->bytes[size], "0123456789+-.eE"))
        size++;
    bool is_valid = size > 0 && g_ascii_isdigit(rest->bytes[size - 1]);
    for (size_t i = 0; !is_valid && i < G_N_ELEMENTS(words); i++) {
        is_valid = engine_span_starts_with(*rest, words[i]);
        size = strlen(words[i]);
    }
    if (is_valid)
        *rest = engine_span_from(*rest, size);
    return is_valid;
}

static bool pass_value(EngineSpan *rest)
{
    if (engine_object_is_string(*rest))
        return pass_string(rest);
    bool is_nested = rest->size > 0 && (*rest->bytes == '[' || *rest->bytes == '{');
    return is_nested ? pass_nested(rest) : pass_scalar(rest);
}

/* Sets `passed` to what `pass` removes, even if it fails. */
static bool cut(EngineSpan *rest, bool (*pass)(EngineSpan *), EngineSpan *passed)
{
    pass_spaces(rest);
    *passed = *rest;
    bool is_valid = pass(rest);
    passed->size -= rest->size;
    return is_valid;
}

bool engine_object_scan(EngineSpan text, const char *const *names, size_t count, EngineSpan *values)
{
    memset(values, 0, count * sizeof *values);
    text = engine_span_trim(text);
    if (!accept(&text, '{'))
        return false;
    if (accept(&text, '}'))
        return text.size == 0;
    do {
        EngineSpan name, value;
        if (!cut(&text, pass_string, &name) || !accept(&text, ':'))
            return false;
        bool is_valid = cut(&text, pass_value, &value);
        for (size_t i = 0; i < count; i++) {
            if (engine_span_is(engine_span_between(name, 1, name.size - 1), names[i]))
                values[i] = value;
        }
        if (!is_valid)
            return false;
    } while (accept(&text, ','));
    return accept(&text, '}') && text.size == 0;
}

bool engine_object_is_string(EngineSpan value)
{
    return value.size > 0 && *value.bytes == '"';
}

/* Returns the size of the escape, or of the pair of them, that starts `rest`. */
static size_t append_escape(GString *text, EngineSpan rest)
{
    int unit = unit_at(rest, 0);
    if (unit < 0) {
        g_string_append_c(text, escaped[strchr(escapes, rest.bytes[1]) - escapes]);
        return 2;
    }
    int low = unit >= 0xd800 && unit < 0xdc00 ? unit_at(rest, UNIT_ESCAPE_BYTES) : -1;
    bool is_pair = low >= 0xdc00 && low < 0xe000;
    gunichar character =
        (gunichar)(is_pair ? 0x10000 + ((unit - 0xd800) << 10) + low - 0xdc00 : unit);
    g_string_append_unichar(text, g_unichar_validate(character) ? character : 0xfffd);
    return (size_t)(1 + is_pair) * UNIT_ESCAPE_BYTES;
}

void engine_object_append_string(GString *text, EngineSpan value)
{
    for (EngineSpan rest = engine_span_between(value, 1, value.size - 1); rest.size > 0;) {
        size_t size = engine_span_find(rest, 0, '\\');
        g_string_append_len(text, rest.bytes, (gssize)size);
        if (size < rest.size)
            size += append_escape(text, engine_span_from(rest, size));
        rest = engine_span_from(rest, size);
    }
}
