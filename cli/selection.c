#include "cli/selection.h"

#include "cli/command.h"

void cli_selection_options_clear(CliSelectionOptions *typed)
{
    g_free(typed->statuses);
    g_free(typed->types);
}

bool cli_convert_selection(const CliSelectionOptions *typed, EngineSelection *selection,
                           GError **error)
{
    if (typed->statuses && !engine_selection_are_statuses(typed->statuses))
        return cli_misuse(
            error, "--statuses is \"%s\"; give a list such as 200,404 or 2xx, or xxx for all",
            typed->statuses);
    if (typed->types && !engine_selection_are_types(typed->types))
        return cli_misuse(
            error,
            "--types is \"%s\"; give a list such as text/html,text/xml or text/*, or * for all",
            typed->types);
    *selection = (EngineSelection){typed->statuses, typed->types};
    return true;
}
