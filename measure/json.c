#include "measure/json.h"

#include "engine/read/bytes/span.h"

#include <math.h>
#include <string.h>

size_t measure_json_extent(const char *text, size_t size_bytes)
{
    unsigned depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size_bytes && *text == '{' && depth <= MEASURE_JSON_MOST_NESTING; i++) {
        char byte = text[i];
        if (in_string) {
            i += byte == '\\';
            in_string = byte != '"';
        } else if (byte == '"') {
            in_string = true;
        } else if (byte == '{' || byte == '[') {
            depth++;
        } else if ((byte == '}' || byte == ']') && --depth == 0) {
            return i + 1;
        } else if (byte == '\'' || byte == '/' || byte == '#') {
            return 0; /* json-glib would see a string or a comment, and so another depth */
        }
    }
    return 0;
}

/* The value of the \uXXXX that starts `text`, or -1. */
static int escaped_unit(const char *text)
{
    if (!g_str_has_prefix(text, "\\u"))
        return -1;
    int unit = 0;
    for (size_t i = 2; i < 6 && unit >= 0; i++)
        unit = g_ascii_isxdigit(text[i]) ? 16 * unit + g_ascii_xdigit_value(text[i]) : -1;
    return unit;
}

/* Java logs half a surrogate pair when it cuts a text short, which json-glib cannot take. Part of
 * an escape makes it swallow the closing quote, and then leak the string. */
static void mend_escapes(char *text)
{
    enum { HIGH_HALF = 0xd800, LOW_HALF = 0xdc00, HALF_BITS = 0xfc00 };
    for (char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
        int half = escaped_unit(at) & HALF_BITS;
        if (half == HIGH_HALF && (escaped_unit(at + 6) & HALF_BITS) == LOW_HALF)
            at += 6;
        else if (half == HIGH_HALF || half == LOW_HALF)
            at[2] = at[3] = at[4] = 'f', at[5] = 'd';
        else if (at[1] == 'u' && escaped_unit(at) < 0)
            at[0] = ' ';
    }
}

/* Apache, and nginx without escape=json, write bytes as \xHH, which json-glib would read as xHH. */
static char *with_bytes_restored(EngineSpan text)
{
    g_autoptr(GString) restored = g_string_sized_new(text.size);
    for (size_t at = 0; (at = engine_span_find(text, 0, '\\')) + 1 < text.size;) {
        int byte =
            text.bytes[at + 1] == 'x' ? engine_span_hex_byte(engine_span_from(text, at + 2)) : -1;
        g_string_append_len(restored, text.bytes, (gssize)(byte < 0 ? at + 2 : at));
        if (byte >= 0x80)
            g_string_append_c(restored, (char)byte);
        else if (byte >= 0)
            g_string_append_printf(restored, "\\u%04x", byte ? (unsigned)byte : ' ');
        text = engine_span_from(text, at + (byte < 0 ? 2 : 4));
    }
    g_string_append_len(restored, text.bytes, (gssize)text.size);
    return g_utf8_make_valid(restored->str, (gssize)restored->len);
}

JsonObject *measure_json_parse(const char *text, size_t size_bytes)
{
    size_t extent = measure_json_extent(text, size_bytes);
    if (extent == 0)
        return NULL;
    g_autofree char *valid = with_bytes_restored((EngineSpan){text, extent});
    mend_escapes(valid);
    g_autoptr(JsonParser) parser = json_parser_new();
    if (!json_parser_load_from_data(parser, valid, -1, NULL))
        return NULL;
    JsonNode *root = json_parser_get_root(parser);
    return root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_dup_object(root) : NULL;
}

JsonObject *measure_json_read(const BaseSource *source)
{
    EngineSpan text = engine_span_trim((EngineSpan){source->text, strlen(source->text)});
    return measure_json_parse(text.bytes, text.size);
}

JsonNode *measure_json_find(JsonObject *object, const char *path)
{
    JsonNode *found = json_object_get_member(object, path);
    for (const char *dot = strchr(path, '.'); dot && !found; dot = strchr(dot + 1, '.')) {
        g_autofree char *name = g_strndup(path, (size_t)(dot - path));
        JsonNode *inner = json_object_get_member(object, name);
        if (inner && JSON_NODE_HOLDS_OBJECT(inner))
            found = measure_json_find(json_node_get_object(inner), dot + 1);
    }
    return found;
}

const char *measure_json_text(JsonObject *object, const char *path)
{
    JsonNode *node = measure_json_find(object, path);
    return node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_string(node) : NULL;
}

double measure_json_number(JsonObject *object, const char *path)
{
    JsonNode *node = measure_json_find(object, path);
    GType type = node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_value_type(node) : G_TYPE_NONE;
    double number = NAN;
    if (type == G_TYPE_STRING) {
        char *end = NULL;
        number = g_ascii_strtod(json_node_get_string(node), &end);
        if (*end || end == json_node_get_string(node))
            return NAN;
    } else if (type == G_TYPE_DOUBLE || type == G_TYPE_INT64) {
        number = json_node_get_double(node);
    }
    return isfinite(number) ? number : NAN;
}

const char *measure_json_first(JsonObject *object, const char *const *names)
{
    for (; *names; names++) {
        if (measure_json_text(object, *names) || !isnan(measure_json_number(object, *names)))
            return *names;
    }
    return NULL;
}

JsonObject *measure_json_object(JsonObject *object, const char *path)
{
    JsonNode *node = measure_json_find(object, path);
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

JsonArray *measure_json_array(JsonObject *object, const char *path)
{
    JsonNode *node = measure_json_find(object, path);
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

JsonObject *measure_json_element(JsonArray *array, unsigned position)
{
    JsonNode *node = json_array_get_element(array, position);
    return JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

static void add_value(JsonBuilder *json, double number)
{
    if (number == floor(number) && fabs(number) < 0x1p53)
        json_builder_add_int_value(json, (gint64)number);
    else
        json_builder_add_double_value(json, number);
}

void measure_json_add_number(JsonBuilder *json, const char *name, double number)
{
    if (isfinite(number))
        add_value(json_builder_set_member_name(json, name), number);
}

void measure_json_add_numbers(JsonBuilder *json, const char *name, const double *numbers,
                              size_t count)
{
    json_builder_begin_array(json_builder_set_member_name(json, name));
    for (size_t i = 0; i < count; i++)
        add_value(json, numbers[i]);
    json_builder_end_array(json);
}

void measure_json_add_text(JsonBuilder *json, const char *name, const char *text)
{
    json_builder_add_string_value(json_builder_set_member_name(json, name), text);
}

void measure_json_begin(JsonBuilder *json, const char *name)
{
    json_builder_begin_object(json_builder_set_member_name(json, name));
}
