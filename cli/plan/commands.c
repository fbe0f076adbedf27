/* The commands that run a plan, or its answer, again. */
#include "cli/plan/report.h"

char *cli_shell_command(const char *const *words)
{
    GString *command = g_string_new("wpse");
    for (; *words; words++) {
        bool is_plain = g_regex_match_simple("\\A[A-Za-z0-9_.,/:=+%-]+\\z", *words, G_REGEX_RAW, 0);
        g_autofree char *quoted = is_plain ? g_strdup(*words) : g_shell_quote(*words);
        g_string_append_printf(command, " %s", quoted);
    }
    return g_string_free(command, FALSE);
}

char *cli_plan_simulation(const CliPlan *plan)
{
    const GArray *overrides = plan->purchase->overrides;
    if (!overrides)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "simulate", plan->brief->source->path, NULL);
    for (unsigned i = 0; i < overrides->len; i++)
        g_strv_builder_add_many(builder, "--set",
                                g_array_index(overrides, ModelOverride, i).assignment, NULL);
    for (const char *const *setting = plan->settings; *setting; setting++)
        g_strv_builder_add_many(builder, "--set", *setting, NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return cli_shell_command((const char *const *)words);
}
