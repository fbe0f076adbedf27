#include "engine/read/html/tag.h"

#include <glib.h>

static bool ends_name(char byte)
{
    return g_ascii_isspace(byte) || byte == '/' || byte == '>';
}

static size_t pass_spaces(EngineSpan text, size_t at)
{
    while (at < text.size && g_ascii_isspace(text.bytes[at]))
        at++;
    return at;
}

static EngineSpan cut_value(EngineSpan *rest)
{
    if (rest->size > 0 && (*rest->bytes == '"' || *rest->bytes == '\'')) {
        char quote = *rest->bytes;
        *rest = engine_span_from(*rest, 1);
        return engine_span_cut(rest, quote);
    }
    EngineSpan value = {rest->bytes, 0};
    while (value.size < rest->size && !g_ascii_isspace(value.bytes[value.size]) &&
           value.bytes[value.size] != '>')
        value.size++;
    *rest = engine_span_from(*rest, value.size);
    return value;
}

bool engine_tag_cut_attribute(EngineSpan *rest, EngineSpan *name, EngineSpan *value)
{
    EngineSpan text = *rest;
    size_t start = 0;
    while (start < text.size && (g_ascii_isspace(text.bytes[start]) || text.bytes[start] == '/'))
        start++;
    if (start == text.size || text.bytes[start] == '>')
        return false;
    size_t end = start + 1;
    while (end < text.size && !ends_name(text.bytes[end]) && text.bytes[end] != '=')
        end++;
    *name = engine_span_between(text, start, end);
    end = pass_spaces(text, end);
    bool has_value = end < text.size && text.bytes[end] == '=';
    *rest = engine_span_from(text, has_value ? pass_spaces(text, end + 1) : end);
    *value = has_value ? cut_value(rest) : (EngineSpan){rest->bytes, 0};
    return true;
}

/* "<!-->" is a whole comment, and "--!>" ends one too. */
static void cut_comment(EngineSpan *rest)
{
    size_t end = strlen("<!--");
    for (; (end = engine_span_find(*rest, end, '>')) < rest->size; end++) {
        EngineSpan before = {rest->bytes, end};
        if (engine_span_ends_with(before, "--") ||
            (end >= strlen("<!----!") && engine_span_ends_with(before, "--!")))
            break;
    }
    *rest = engine_span_from(*rest, MIN(end + 1, rest->size));
}

static void cut_element_tag(EngineSpan *rest, EngineTag *tag)
{
    size_t at = 1 + tag->is_end;
    for (size_t size = 0; at < rest->size && !ends_name(rest->bytes[at]); at++) {
        char byte = rest->bytes[at];
        if (size < sizeof tag->name - 1)
            tag->name[size++] = (char)(g_ascii_isupper(byte) ? byte - 'A' + 'a' : byte);
    }
    tag->attributes = *rest = engine_span_from(*rest, at);
    for (EngineSpan name, value; engine_tag_cut_attribute(rest, &name, &value);)
        continue;
    tag->attributes.size -= rest->size;
    EngineSpan ending = engine_span_cut(rest, '>');
    tag->closes_itself = ending.size > 0 && ending.bytes[ending.size - 1] == '/';
}

bool engine_tag_cut(EngineSpan *rest, EngineTag *tag)
{
    if (rest->size < 2)
        return false;
    char second = rest->bytes[1];
    *tag = (EngineTag){.is_end = second == '/' && rest->size > 2};
    if (g_ascii_isalpha(rest->bytes[1 + tag->is_end]))
        cut_element_tag(rest, tag);
    else if (engine_span_starts_with(*rest, "<!--"))
        cut_comment(rest);
    else if (tag->is_end || second == '!' || second == '?')
        engine_span_cut(rest, '>');
    else
        return false;
    return true;
}

static bool has_name_at(EngineSpan text, size_t at, const char *name)
{
    size_t end = at + strlen(name);
    return end < text.size && ends_name(text.bytes[end]) &&
           engine_span_starts_with(engine_span_from(text, at), name);
}

static bool has_end_tag_at(EngineSpan text, size_t at, const char *name)
{
    return at + 1 < text.size && text.bytes[at + 1] == '/' && has_name_at(text, at + 2, name);
}

/* Between "<!--" and "-->", a script may write another script, end tag and all. Returns where that
 * stretch ends, or where the outer script does. */
static size_t pass_script_comment(EngineSpan text, size_t at)
{
    for (bool in_inner = false; ++at < text.size;) {
        if (text.bytes[at] == '>' && text.bytes[at - 1] == '-' && text.bytes[at - 2] == '-')
            break;
        if (text.bytes[at] != '<')
            continue;
        if (!has_end_tag_at(text, at, "script"))
            in_inner |= has_name_at(text, at + 1, "script");
        else if (in_inner)
            in_inner = false;
        else
            break;
    }
    return at;
}

EngineSpan engine_tag_cut_content(EngineSpan *rest, const EngineTag *tag)
{
    bool is_script = strcmp(tag->name, "script") == 0;
    EngineSpan text = *rest;
    size_t at = 0;
    while ((at = engine_span_find(text, at, '<')) < text.size &&
           !has_end_tag_at(text, at, tag->name)) {
        bool is_comment = is_script && engine_span_starts_with(engine_span_from(text, at), "<!--");
        at = is_comment ? pass_script_comment(text, at) : at + 1;
    }
    *rest = engine_span_from(text, at);
    return (EngineSpan){text.bytes, at};
}
