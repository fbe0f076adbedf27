/* Any scenario is refused with a message, or is one whose net loads. The input's parts are divided
 * by NULs: the YAML, a --set, and a file called "data" that either may name. */
#include "models/cluster/nets.h"
#include "tests/fuzz/fuzz.h"

#include <glib/gstdio.h>
#include <string.h>

enum { NETS_ONE_IN = 16, MOST_NODES = 64 };

/* Whether every path that it could name is under the working directory. A backslash could spell
 * a slash, and "200/s" and "1..16" must pass. */
static bool stays_in_folder(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\\' || (text[i] == '/' && (i == 0 || !g_ascii_isalnum(text[i - 1]))) ||
            (text[i] == '.' && text[i + 1] == '.' && !g_ascii_isdigit(text[i + 2])))
            return false;
    }
    return true;
}

static void check_net(const ModelScenario *scenario)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = model_net_load(scenario, 100, NULL, &error);
    g_assert_no_error(error);
    g_assert(net);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size_bytes)
{
    g_autoptr(GString) input = g_string_new_len((const char *)bytes, (gssize)size_bytes);
    if (!stays_in_folder(input->str, input->len))
        return 0;
    const char *yaml = input->str, *end = yaml + input->len;
    const char *assignment = MIN(yaml + strlen(yaml) + 1, end);
    const char *data = MIN(assignment + strlen(assignment) + 1, end);
    fuzz_file("data", (const uint8_t *)data, (size_t)(end - data));
    const char *path = fuzz_file("scenario.yaml", bytes, strlen(yaml));

    g_autofree char *folder = g_path_get_dirname(path), *home = g_get_current_dir();
    g_assert(g_chdir(folder) == 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelScenario) scenario = model_scenario_read(
        path, &(ModelOverride){.assignment = assignment}, *assignment ? 1 : 0, &error);
    g_assert(g_chdir(home) == 0);
    fuzz_check_outcome(scenario, error);

    /* A net takes far longer to load than its scenario to read. */
    if (scenario && !scenario->cluster.net && g_str_hash(yaml) % NETS_ONE_IN == 0 &&
        scenario->cluster.n * scenario->cluster.p <= MOST_NODES)
        check_net(scenario);
    return 0;
}
