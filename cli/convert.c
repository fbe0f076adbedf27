/* wpse convert: between the net language and PNML. */
#include "base/error.h"
#include "base/file.h"
#include "base/quantity.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/subject.h"
#include "petri/limits.h"
#include "petri/pnml/translate.h"
#include "petri/pnml/write.h"

#include <stdio.h>
#include <string.h>

/* An unfolding can pass the reader's limits, and still be of use to another tool. */
static void warn_if_unreadable(const char *output)
{
    if (!g_file_test(output, G_FILE_TEST_IS_REGULAR))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(PetriNet) net = petri_net_load(output, NULL, &error);
    if (!net)
        cli_warn("wpse cannot read this file back: %s", error->message);
}

static bool write_pnml(const char *path, const CliSubjectOptions *options, PetriPnmlForm form,
                       const char *output, GError **error)
{
    g_autoptr(CliSubject) subject = cli_subject_open(path, options, NULL, error);
    if (!subject)
        return false;
    void *context = cli_subject_new_context(subject);
    g_autoptr(PetriPnml) pnml = petri_pnml_write(subject->net, context, form, error);
    cli_subject_free_context(context);
    if (!pnml && form != PETRI_PNML_GRAPH) {
        char *cause = (*error)->message;
        (*error)->message = g_strconcat(
            cause, "\nIf wpse states finds a small graph, --graph writes that as a net.", NULL);
        g_free(cause);
    }
    if (!pnml || !base_file_save(output, pnml->text->str, pnml->text->len, error))
        return false;
    cli_warn_of_all(pnml->notes);
    warn_if_unreadable(output);
    fprintf(stderr, "Wrote %s: a %s net of %s place%s and %s transition%s.\n", output,
            pnml->symmetric ? "symmetric" : "place/transition",
            base_format_count(pnml->places).text, pnml->places == 1 ? "" : "s",
            base_format_count(pnml->transitions).text, pnml->transitions == 1 ? "" : "s");
    return true;
}

static bool write_text(const char *path, const CliSubjectOptions *options, PetriPnmlForm form,
                       const char *output, GError **error)
{
    if (!petri_pnml_is_path(path))
        return cli_misuse(error, "a .tcpn file is written from PNML, and %s is not .pnml or .xml",
                          path);
    if (form != PETRI_PNML_FOLDED || options->model.set)
        return cli_misuse(error, "--unfold, --graph and --set are for writing PNML");
    /* Compiling it first keeps a text that would not load from being written. */
    g_autoptr(PetriNet) net = cli_read_net(path, &options->model, error);
    g_autofree char *text = net ? petri_pnml_translate(path, error) : NULL;
    if (text && strlen(text) > PETRI_MAX_FILE_BYTES) {
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s would pass a .tcpn file's limit of %d MiB; use %s as it is", output,
                    PETRI_MAX_FILE_BYTES >> 20, path);
        return false;
    }
    if (!text || !base_file_save(output, text, strlen(text), error))
        return false;
    cli_tell_written(output);
    return true;
}

static bool convert(const char *path, const CliSubjectOptions *options, PetriPnmlForm form,
                    const char *output, GError **error)
{
    if (!output)
        return cli_misuse(error, "name the file to write, as in -o net.pnml or -o net.tcpn");
    if (!cli_claim_input(path, error) || !cli_claim_output("-o", output, error))
        return false;
    if (petri_pnml_is_path(output))
        return write_pnml(path, options, form, output, error);
    g_autofree char *name = g_ascii_strdown(output, -1);
    return g_str_has_suffix(name, ".tcpn")
               ? write_text(path, options, form, output, error)
               : cli_misuse(error, "-o: %s must end in .pnml, .xml or .tcpn", output);
}

static CliStatus run(char **arguments)
{
    g_autoptr(GError) error = NULL;
    g_auto(CliSubjectOptions) subject = {0};
    g_autofree char *output = NULL;
    gboolean unfold = FALSE, graph = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "A .pnml, .xml or .tcpn file", "FILE"},
        {"unfold", 0, 0, G_OPTION_ARG_NONE, &unfold,
         "Write a place/transition net, even of a symmetric one", NULL},
        {"graph", 0, 0, G_OPTION_ARG_NONE, &graph,
         "Write a place for each marking; for queues, counts and scenarios", NULL},
        CLI_MODEL_ENTRIES(&subject.model),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) operands = cli_parse(&cli_convert_command, options, arguments, &error);
    if (operands && unfold && graph)
        cli_misuse(&error, "--unfold and --graph are different nets; keep one");
    PetriPnmlForm form = graph    ? PETRI_PNML_GRAPH
                         : unfold ? PETRI_PNML_UNFOLDED
                                  : PETRI_PNML_FOLDED;
    if (!operands || error || !convert(operands[0], &subject, form, output, &error))
        return cli_fail(error);
    return CLI_ANSWERED;
}

const CliCommand cli_convert_command = {
    .name = "convert",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a net as PNML, or PNML as a .tcpn file",
    .example = "wpse convert examples/nets/philosophers.tcpn -o philosophers.pnml\n"
               "wpse convert philosophers.pnml -o philosophers.tcpn",
    .run = run,
};
