/* wpse nets: writes out the built-in nets, to be read or edited. */
#include "models/cluster/nets.h"
#include "cli/command.h"
#include "cli/output.h"

#include <stdio.h>
#include <string.h>

static bool is_edited(const char *path, const char *built_in)
{
    g_autoptr(BaseSource) there = base_source_read(path, strlen(built_in), NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) && (!there || !g_str_equal(there->text, built_in));
}

/* Writes nothing if it would lose an edit. */
static bool write_nets(const char *folder, GError **error)
{
    for (const PetriFile *net = model_nets; net->name; net++) {
        g_autofree char *path = g_build_filename(folder, net->name, NULL);
        if (is_edited(path, net->text)) {
            g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                        "%s differs from the built-in net; remove it, or name another folder",
                        path);
            return false;
        }
    }
    if (!cli_make_folder(folder, error))
        return false;
    for (const PetriFile *net = model_nets; net->name; net++) {
        g_autofree char *path = g_build_filename(folder, net->name, NULL);
        if (!cli_save(path, net->text, strlen(net->text), error))
            return false;
        puts(path);
    }
    return true;
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    const GOptionEntry options[] = {G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(&cli_nets_command, options, arguments, &error);
    return operands && write_nets(operands[0], &error) ? CLI_ANSWERED : cli_fail(error);
}

const CliCommand cli_nets_command = {
    .name = "nets",
    .operands = "FOLDER",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write out the built-in nets, to read or edit",
    .example = "wpse nets my-nets\n"
               "wpse simulate scenario.yaml --net my-nets/cluster.tcpn",
    .run = run,
};
