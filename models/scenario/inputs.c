/* What a scenario was given, by key, and errors that point to where. */
#include "models/scenario.h"

#include <string.h>

const ModelInput *model_scenario_input(const ModelScenario *scenario, const char *key)
{
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        if (strcmp(input->key, key) == 0)
            return input;
    }
    return NULL;
}

bool model_scenario_has_key_from(const ModelScenario *scenario, const char *start)
{
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        if (g_str_has_prefix(g_array_index(scenario->inputs, ModelInput, i).key, start))
            return true;
    }
    return false;
}

void model_scenario_append_inputs(const ModelScenario *scenario, const char *const *starts,
                                  GString *text)
{
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        for (const char *const *start = starts; *start; start++) {
            if (g_str_has_prefix(input->key, *start))
                g_string_append_printf(text, "%s=%s\n", input->key, input->text);
        }
    }
}

bool model_scenario_refuse(const ModelScenario *scenario, const char *key, GError **error,
                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const ModelInput *input = model_scenario_input(scenario, key);
    BasePosition whole = {.source = scenario->sources->pdata[0]};
    return base_error_at(error, input ? input->at : whole, "%s: %s", key, message);
}

bool model_scenario_blame(const ModelScenario *scenario, const char *key, const GError *cause,
                          GError **error)
{
    return model_scenario_refuse(scenario, key, error, "%s", cause->message);
}
