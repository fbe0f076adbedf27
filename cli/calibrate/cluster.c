#include "cli/calibrate/cluster.h"

#include "base/file.h"
#include "base/process.h"
#include "measure/saved.h"

#include <glib/gstdio.h>
#include <string.h>

/* Besides the run itself, to start the ranks and prepare their lists. */
static const double patience_s = 600;

static void add_setting(GStrvBuilder *words, const char *key, const char *value)
{
    g_autofree char *assignment = g_strconcat(key, "=", value, NULL);
    g_strv_builder_add_many(words, "--set", assignment, NULL);
}

static void add_work(GStrvBuilder *words, const ModelScenario *scenario)
{
    const char *const others[] = {"work.index", "work.queries", "work.scale_to", NULL};
    for (unsigned i = 0; i < scenario->inputs->len; i++) {
        const ModelInput *input = &g_array_index(scenario->inputs, ModelInput, i);
        if ((g_str_has_prefix(input->key, "work.") && !g_strv_contains(others, input->key)) ||
            strcmp(input->key, "cluster.protocol") == 0 || strcmp(input->key, "cluster.p") == 0)
            add_setting(words, input->key, input->text);
    }
    if (scenario->work.index) {
        add_setting(words, "work.index", scenario->work.index);
        add_setting(words, "work.queries", scenario->work.queries);
    }
}

static bool run(const ModelScenario *scenario, double duration_s, const char *empty,
                const char *saved, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program || !base_file_save(empty, "{}", 2, error))
        return false;
    g_autofree char *duration = g_strdup_printf("%.0f us", 1e6 * duration_s),
                    *warm_up = g_strdup_printf("%.0f us", 1e6 * duration_s / 4),
                    *users = g_strdup_printf("%u", g_get_num_processors());
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, program, "measure", empty, "--duration", duration, "--warm-up",
                            warm_up, "-o", saved, NULL);
    add_setting(words, "load.users", users);
    add_work(words, scenario);
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    g_autoptr(GBytes) report = base_process_run(
        (BaseProcess){(const char *const *)arguments, "wpse", "", 2 * duration_s + patience_s},
        error);
    return report != NULL;
}

MeasureResult *cli_measure_briefly(const ModelScenario *scenario, double duration_s, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("wpse-calibrate-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *empty = g_build_filename(folder, "cluster.yaml", NULL),
                    *saved = g_build_filename(folder, "run.json", NULL);
    MeasureResult *result =
        run(scenario, duration_s, empty, saved, error) ? measure_result_read(saved, error) : NULL;
    g_remove(empty);
    g_remove(saved);
    g_remove(folder);
    return result;
}
