#include "petri/parse/quote.h"

#include <string.h>

void petri_append_quoted(GString *text, const char *name)
{
    g_string_append_c(text, '"');
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            g_string_append_c(text, '\\');
        g_string_append_c(text, *name);
    }
    g_string_append_c(text, '"');
}

const char *petri_read_quoted(const char *opening, GString *name)
{
    size_t length = name->len;
    for (const char *at = opening + 1; *at && *at != '\n'; at++) {
        if (*at == '"')
            return at + 1;
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        g_string_append_c(name, *at);
    }
    g_string_truncate(name, length);
    return NULL;
}

char *petri_read_typed_name(const char *text, char stop, const char **end)
{
    GString *name = g_string_new(NULL);
    size_t kept = 0; /* up to the spaces at its end */
    const char *at = text + strspn(text, " \t");
    while (*at && *at != stop) {
        bool starts_part = name->len == 0 || name->str[name->len - 1] == '.';
        const char *after = *at == '"' && starts_part ? petri_read_quoted(at, name) : NULL;
        if (!after)
            g_string_append_c(name, *at);
        if (!g_ascii_isspace(*at))
            kept = name->len;
        at = after ? after : at + 1;
    }
    *end = at;
    return g_string_free(g_string_truncate(name, kept), FALSE);
}
