#include "base/error.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>

enum { SHOWN_CHARACTERS = 120, LONGEST_COMPARED = 64 };

G_DEFINE_QUARK(wpse_error, base_error)

BaseSource *base_source_new(const char *path, const char *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    BaseSource *source = g_new(BaseSource, 1);
    source->path = g_strdup(path);
    source->text = g_strdup(g_str_has_prefix(text, byte_order_mark) ? text + 3 : text);
    source->code = BASE_ERROR_INPUT;
    return source;
}

void base_source_free(BaseSource *source)
{
    g_free(source->path);
    g_free(source->text);
    g_free(source);
}

BaseSource *base_source_read(const char *path, size_t max_bytes, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int failure = base_file_read(path, max_bytes, text);
    const char *end = NULL;
    if (failure) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", path, g_strerror(failure));
    } else if (text->len > max_bytes) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: larger than the limit of %zu bytes",
                    path, max_bytes);
    } else if (!g_utf8_validate_len(text->str, text->len, &end)) {
        unsigned line = 1;
        for (const char *at = text->str; at < end; at++)
            line += *at == '\n';
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s:%u: not UTF-8 text; save the file as UTF-8", path, line);
    } else {
        return base_source_new(path, text->str);
    }
    return NULL;
}

char *base_position_text(BasePosition at)
{
    return at.line ? g_strdup_printf("%s:%u:%u", at.source->path, at.line, at.column)
                   : g_strdup(at.source->path);
}

static void append_source_line(GString *message, BasePosition at)
{
    const char *start = at.source->text;
    for (unsigned line = 1; line < at.line; line++) {
        start = strchr(start, '\n');
        if (!start)
            return;
        start++;
    }
    const char *end = start + strcspn(start, "\r\n");
    unsigned first = at.column > SHOWN_CHARACTERS ? at.column - SHOWN_CHARACTERS / 2 : 1;
    g_autoptr(GString) caret = g_string_new("\n      | ");
    g_string_append_printf(message, "\n%5u | ", at.line);
    for (unsigned column = 1; start < end && column < first + SHOWN_CHARACTERS; column++) {
        gunichar character = g_utf8_get_char(start);
        start = g_utf8_next_char(start);
        if (column < first)
            continue;
        g_string_append_unichar(message, g_unichar_iscntrl(character) ? ' ' : character);
        if (column < at.column)
            g_string_append(caret, g_unichar_iswide(character) ? "  " : " ");
    }
    g_string_append_printf(message, "%s^", caret->str);
}

bool base_error_at_valist(GError **error, BasePosition at, const char *format, va_list arguments)
{
    if (!error || *error)
        return false;
    g_autofree char *place = base_position_text(at);
    g_autoptr(GString) message = g_string_new(place);
    g_string_append(message, ": ");
    g_string_append_vprintf(message, format, arguments);
    if (at.line)
        append_source_line(message, at);
    g_set_error_literal(error, BASE_ERROR, (int)at.source->code, message->str);
    return false;
}

bool base_error_at(GError **error, BasePosition at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    base_error_at_valist(error, at, format, arguments);
    va_end(arguments);
    return false;
}

bool base_error_in(GError **error, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", place, message);
    return false;
}

bool base_error_writing(GError **error, const char *what, int cause)
{
    g_set_error(error, BASE_ERROR, cause == EPIPE ? BASE_ERROR_UNREAD : BASE_ERROR_INPUT,
                "cannot write %s: %s", what, g_strerror(cause));
    return false;
}

void base_warn(GPtrArray *warnings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void base_error_blame_usage(GError **error)
{
    if (error && *error)
        (*error)->code = BASE_ERROR_USAGE;
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *from, size_t rows, const char *to, size_t columns)
{
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = g_ascii_tolower(from[i - 1]) != g_ascii_tolower(to[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

char *base_did_you_mean(const char *typed, const char *const *known)
{
    size_t length = strlen(typed);
    size_t too_far = (length + 1) / 3 + 1;
    const char *nearest = NULL;
    for (; *known && length <= LONGEST_COMPARED; known++) {
        size_t other = strlen(*known);
        size_t distance =
            other > LONGEST_COMPARED ? too_far : edit_distance(typed, length, *known, other);
        if (distance < too_far) {
            too_far = distance;
            nearest = *known;
        }
    }
    return nearest ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
}
