#include "cli/json.h"

#include <math.h>
#include <stdio.h>

static JsonBuilder *member(JsonBuilder *json, const char *name)
{
    return name ? json_builder_set_member_name(json, name) : json;
}

JsonBuilder *cli_json_new(void)
{
    return json_builder_begin_object(json_builder_new());
}

char *cli_json_text(JsonBuilder *json)
{
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    g_autofree char *text = json_to_string(root, true);
    /* JSON-GLib 1.6 writes 1e-08 as 1e-08.0, which is not JSON. Only a number ends a line so. */
    g_autoptr(GRegex) stray =
        g_regex_new("(e[-+][0-9]+)\\.0(?=,?$)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *mended = g_regex_replace(stray, text, -1, 0, "\\1", 0, NULL);
    return g_strconcat(mended, "\n", NULL);
}

void cli_json_print(JsonBuilder *json)
{
    g_autofree char *text = cli_json_text(json);
    fputs(text, stdout);
}

void cli_json_begin_object(JsonBuilder *json, const char *name)
{
    json_builder_begin_object(member(json, name));
}

void cli_json_end_object(JsonBuilder *json)
{
    json_builder_end_object(json);
}

void cli_json_begin_array(JsonBuilder *json, const char *name)
{
    json_builder_begin_array(member(json, name));
}

void cli_json_end_array(JsonBuilder *json)
{
    json_builder_end_array(json);
}

void cli_json_number(JsonBuilder *json, const char *name, double number)
{
    if (isfinite(number))
        json_builder_add_double_value(member(json, name), number);
    else
        cli_json_null(json, name);
}

void cli_json_count(JsonBuilder *json, const char *name, guint64 count)
{
    if (count <= G_MAXINT64)
        json_builder_add_int_value(member(json, name), (gint64)count);
    else
        cli_json_number(json, name, (double)count);
}

void cli_json_string(JsonBuilder *json, const char *name, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    if (valid)
        json_builder_add_string_value(member(json, name), valid);
    else
        cli_json_null(json, name);
}

void cli_json_bool(JsonBuilder *json, const char *name, bool truth)
{
    json_builder_add_boolean_value(member(json, name), truth);
}

void cli_json_null(JsonBuilder *json, const char *name)
{
    json_builder_add_null_value(member(json, name));
}

void cli_json_estimate(JsonBuilder *json, const char *name, double value, double low, double high)
{
    cli_json_begin_object(json, name);
    cli_json_number(json, "value", value);
    cli_json_number(json, "low", low);
    cli_json_number(json, "high", high);
    cli_json_end_object(json);
}
