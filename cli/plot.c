#include "cli/plot.h"

#include "cli/command.h"
#include "cli/output.h"

#include <stdio.h>

void cli_plot_clear(CliPlot *plot)
{
    g_clear_pointer(&plot->path, g_free);
}

bool cli_plot_open(CliPlot *plot, GError **error)
{
    plot->wanted = plot->path != NULL;
    plot->format = PLOT_TEXT;
    if (!plot->path || !*plot->path)
        return true;
    g_autoptr(GError) failure = NULL;
    if (!plot_format_of_path(plot->path, &plot->format, &failure))
        return cli_misuse(error, "--plot: %s", failure->message);
    return cli_claim_output("--plot", plot->path, error);
}

bool cli_plot_emit(const CliPlot *plot, const PlotChart *chart, bool is_data, GError **error)
{
    g_autoptr(GBytes) drawing = plot_chart_draw(chart, plot->format, error);
    if (!drawing)
        return false;
    size_t size_bytes;
    const void *bytes = g_bytes_get_data(drawing, &size_bytes);
    if (*plot->path)
        return cli_save(plot->path, bytes, size_bytes, error);
    fflush(stdout);
    FILE *stream = is_data ? stderr : stdout;
    fputc('\n', stream);
    fwrite(bytes, 1, size_bytes, stream);
    return true;
}
