#include "tests/api/parts.h"

#include <json-glib/json-glib.h>
#include <math.h>

bool test_model_fails(const wpse_model *model, const char *part)
{
    g_autoptr(wpse_result) result = wpse_simulate(model);
    return wpse_result_status(result) == WPSE_FAILED && !wpse_result_key(result, 0) &&
           !wpse_result_text(result, "verdict") && test_contains(wpse_result_message(result), part);
}

static JsonNode *follow(JsonNode *node, const char *key)
{
    g_auto(GStrv) names = g_strsplit(key, ".", -1);
    for (char **name = names; *name && node; name++)
        node = JSON_NODE_HOLDS_OBJECT(node)
                   ? json_object_get_member(json_node_get_object(node), *name)
                   : NULL;
    return node;
}

static bool is_printed(double number, JsonNode *node)
{
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return isnan(number);
    return test_near(number, json_node_get_double(node), 1e-14 * fabs(number));
}

void test_result_is_as_printed(const wpse_result *result, const TestRun *run)
{
    CU_ASSERT_EQUAL((int)wpse_result_status(result), run->status);
    g_autoptr(JsonNode) root = json_from_string(run->out, NULL);
    CU_ASSERT_FATAL(root && wpse_result_key(result, 5));
    const char *key;
    for (size_t i = 0; (key = wpse_result_key(result, i)); i++) {
        wpse_estimate figure = wpse_result_figure(result, key);
        JsonNode *node = follow(root, key), *value = follow(node, "value");
        CU_ASSERT(is_printed(figure.value, value ? value : node));
        CU_ASSERT(is_printed(figure.low, follow(node, "low")));
        CU_ASSERT(is_printed(figure.high, follow(node, "high")));
    }
}

bool test_stop(uint64_t done G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return false;
}
