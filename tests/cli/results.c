#include "tests/cli/results.h"

#include <json-glib/json-glib.h>
#include <math.h>

TestRun *test_command(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    TestRun *run = test_shell_after("exec \"$WPSE\" ", format, arguments);
    va_end(arguments);
    return run;
}

void test_check_refused(TestRun *taken, int status, const char *message)
{
    g_autoptr(TestRun) run = taken;
    ASSERT_CONTAINS(run->err, message);
    ASSERT_NEAR(run->status, status, 0);
    ASSERT_TEXT(run->out, "");
}

const char *test_result_text(const TestRun *run, const char *path)
{
    g_autoptr(JsonNode) root = json_from_string(run->out, NULL);
    g_autofree char *query = g_strconcat("$.", path, NULL);
    g_autoptr(JsonNode) found = root ? json_path_query(query, root, NULL) : NULL;
    if (!found || json_array_get_length(json_node_get_array(found)) != 1)
        return "(none)";
    g_autofree char *text =
        json_to_string(json_array_get_element(json_node_get_array(found), 0), false);
    return g_intern_string(text);
}

double test_result_number(const TestRun *run, const char *path)
{
    char *end = NULL;
    double number = g_ascii_strtod(test_result_text(run, path), &end);
    return *end ? NAN : number;
}

bool test_fits_a_screen(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool fits = g_strv_length(lines) <= 24;
    for (char **line = lines; *line; line++)
        fits &= g_utf8_strlen(*line, -1) <= 80;
    if (!fits)
        printf("\n    too large for a screen:\n%s", text);
    return fits;
}
