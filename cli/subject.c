#include "cli/subject.h"

#include "base/quantity.h"
#include "cli/command.h"

void cli_subject_options_clear(CliSubjectOptions *options)
{
    cli_model_options_clear(&options->model);
    g_free(options->grid);
}

static bool convert(const CliSubjectOptions *options, CliSubject *subject, GError **error)
{
    subject->view = options->timed ? PETRI_VIEW_TIMED : PETRI_VIEW_UNTIMED;
    if (options->grid && !options->timed)
        return cli_misuse(error, "--grid needs --timed");
    return cli_parse_amount("--grid", options->grid, BASE_TIME | BASE_NUMBER, &subject->tick,
                            error);
}

static bool open_scenario(const char *path, const CliSubjectOptions *options,
                          const PetriCondition *conditions, CliSubject *subject, GError **error)
{
    g_auto(GStrv) settings = cli_net_settings(&options->model);
    subject->scenario = cli_read_scenario(path, &options->model, NULL, error);
    subject->collection = subject->scenario ? cli_open_collection(subject->scenario, error) : NULL;
    if (!subject->collection)
        return false;
    subject->explorable =
        model_explorable_new(subject->scenario, subject->collection, (const char *const *)settings,
                             conditions, options->timed, error);
    subject->net = subject->explorable ? model_explorable_net(subject->explorable) : NULL;
    return subject->net != NULL;
}

static bool open_net(const char *path, const CliSubjectOptions *options,
                     const PetriCondition *conditions, CliSubject *subject, GError **error)
{
    subject->net = subject->own_net = cli_read_net_with(path, &options->model, conditions, error);
    return subject->net && cli_net_stands_alone(subject->net, error);
}

CliSubject *cli_subject_open(const char *path, const CliSubjectOptions *options,
                             const PetriCondition *conditions, GError **error)
{
    g_autoptr(CliSubject) subject = g_new0(CliSubject, 1);
    CliModelKind kind;
    if (!convert(options, subject, error) || !cli_model_kind(path, &kind, error) ||
        !(kind == CLI_NET ? open_net : open_scenario)(path, options, conditions, subject, error))
        return NULL;
    return g_steal_pointer(&subject);
}

void cli_subject_free(CliSubject *subject)
{
    g_clear_pointer(&subject->own_net, petri_net_free);
    g_clear_pointer(&subject->explorable, model_explorable_free);
    g_clear_pointer(&subject->collection, model_collection_free);
    g_clear_pointer(&subject->scenario, model_scenario_free);
    g_free(subject);
}

void *cli_subject_new_context(const CliSubject *subject)
{
    return subject->explorable ? model_explorable_new_context(subject->explorable) : NULL;
}

void cli_subject_free_context(void *context)
{
    if (context)
        model_explorable_free_context(context);
}
