#include "measure/import/fields.h"

#include <glib.h>
#include <math.h>

double measure_span_number(EngineSpan text)
{
    char digits[32] = "";
    if (text.size == 0 || text.size >= sizeof digits)
        return NAN;
    memcpy(digits, text.bytes, text.size);
    char *end = NULL;
    double number = g_ascii_strtod(digits, &end);
    return *end || strspn(digits, "0123456789.") < text.size ? NAN : number;
}

EngineSpan measure_field_after(const char *text, const char *label, const char *ends)
{
    const char *found = strstr(text, label);
    if (!found)
        return (EngineSpan){0};
    return (EngineSpan){found + strlen(label), strcspn(found + strlen(label), ends)};
}

EngineSpan measure_parameter(EngineSpan parameters, const char *name)
{
    while (parameters.size > 0) {
        EngineSpan pair = engine_span_cut(&parameters, '&');
        if (engine_span_is(engine_span_cut(&pair, '='), name))
            return pair;
    }
    return (EngineSpan){0};
}

/* Clients send stray percent signs, for one of which GLib would decode nothing. */
static char *decode_form(EngineSpan value)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < value.size; i++) {
        int byte =
            value.bytes[i] == '%' ? engine_span_hex_byte(engine_span_from(value, i + 1)) : -1;
        if (byte == 0 || value.bytes[i] == '+')
            g_string_append_c(text, ' ');
        else
            g_string_append_c(text, byte > 0 ? (char)byte : value.bytes[i]);
        i += byte >= 0 ? 2 : 0;
    }
    return g_string_free(text, false);
}

char *measure_query_of_parameters(EngineSpan parameters)
{
    EngineSpan value = measure_parameter(parameters, "q");
    if (value.size == 0)
        value = measure_parameter(parameters, "query");
    if (value.size == 0)
        return NULL;
    g_autofree char *decoded = decode_form(value);
    const char *words = decoded;
    /* Solr's local parameters, as in {!edismax qf=title}words. */
    if (g_str_has_prefix(words, "{!") && strchr(words, '}'))
        words = strchr(words, '}') + 1;
    return strcmp(words, "*:*") == 0 ? NULL : g_strdup(words);
}

char *measure_query_of_url(const char *url)
{
    return measure_query_of_parameters(measure_field_after(url, "?", " #"));
}
