#include "cli/states/picture.h"

#include "cli/command.h"
#include "petri/parse/quote.h"

void cli_graph_picture_clear(CliGraphPicture *picture)
{
    cli_picture_clear(&picture->output);
    g_free(picture->levels);
    g_free(picture->state);
    g_free(picture->project);
    g_clear_pointer(&picture->places, g_array_unref);
}

static bool choose_part(CliGraphPicture *picture, GError **error)
{
    const struct {
        bool given;
        const char *flag;
        PlotGraphPart part;
    } choices[] = {
        {picture->levels != NULL, "--levels", PLOT_LEVELS},
        {picture->way, "--way", PLOT_WAY},
        {picture->state != NULL, "--way-to", PLOT_WAY},
        {picture->project != NULL, "--project", PLOT_PROJECTION},
        {picture->components, "--components", PLOT_COMPONENTS},
    };
    const char *chosen = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (!choices[i].given)
            continue;
        if (chosen)
            return cli_misuse(error, "%s and %s are different pictures; keep one", chosen,
                              choices[i].flag);
        chosen = choices[i].flag;
        picture->options.part = choices[i].part;
    }
    return !chosen || cli_picture_is_wanted(&picture->output) ||
           cli_misuse(error, "%s chooses a picture; add -o FILE or --dot FILE", chosen);
}

static bool refuse_place(const PetriNet *net, const char *name, GError **error)
{
    g_autofree const char **known = g_new0(const char *, net->places->len + 1);
    for (unsigned i = 0; i < net->places->len; i++)
        known[i] = ((const PetriPlace *)net->places->pdata[i])->name;
    g_autofree char *hint = base_did_you_mean(name, known);
    return cli_misuse(error, "--project: the net has no place \"%s\"%s", name, hint);
}

static bool find_places(CliGraphPicture *picture, const PetriNet *net, GError **error)
{
    picture->options.places = picture->places = g_array_new(FALSE, FALSE, sizeof(unsigned));
    const char *rest = picture->project;
    do {
        g_autofree char *name = petri_read_typed_name(rest, ',', &rest);
        int number = petri_net_find_place(net, name);
        if (number < 0)
            return refuse_place(net, name, error);
        g_array_append_vals(picture->places, &(unsigned){(unsigned)number}, 1);
    } while (*rest++);
    return true;
}

bool cli_graph_picture_open(CliGraphPicture *picture, const PetriNet *net,
                            PetriExploration *exploration, GError **error)
{
    guint64 levels = 0, state = 0;
    if (!choose_part(picture, error) ||
        !cli_parse_whole("--levels", picture->levels, 0, PETRI_MAX_STATES, &levels, error) ||
        !cli_parse_whole("--way-to", picture->state, 0, PETRI_MAX_STATES, &state, error) ||
        (picture->project && !find_places(picture, net, error)))
        return false;
    picture->options.levels = (uint32_t)levels;
    picture->options.state = (uint32_t)state;
    picture->options.most_parts = cli_picture_most_parts(&picture->output);
    exploration->keeps_edges |= picture->project || picture->components;
    exploration->stops_when_found &= !cli_picture_is_wanted(&picture->output) || picture->way;
    return cli_picture_open(&picture->output, error);
}

bool cli_graph_picture_emit(CliGraphPicture *picture, const PetriGraph *graph, uint32_t finding,
                            GError **error)
{
    if (!cli_picture_is_wanted(&picture->output))
        return true;
    if (picture->way && finding == PETRI_NO_STATE) {
        cli_warn("nothing was found to draw the way to, so no picture is written");
        return true;
    }
    if (picture->way)
        picture->options.state = finding;
    if (picture->options.state >= graph->states)
        return cli_misuse(error, "--way-to %s: the states are numbered from 0 to %u",
                          picture->state, graph->states - 1);
    g_autoptr(PlotPicture) drawn = plot_graph_picture(graph, &picture->options);
    return cli_picture_emit(&picture->output, drawn,
                            "Draw less of it, with one of:\n"
                            "  --levels N           the states within N moves of the first\n"
                            "  --way, --way-to N    the way to the first finding, or to state N\n"
                            "  --project PLACE,...  what happens to a few places\n"
                            "  --components         the strongly connected components",
                            error);
}
