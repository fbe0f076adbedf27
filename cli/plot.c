#include "cli/plot.h"

#include "base/error.h"
#include "cli/command.h"
#include "cli/output.h"

#include <stdio.h>

void cli_plot_clear(CliPlot *plot)
{
    g_clear_pointer(&plot->path, g_free);
    g_clear_pointer(&plot->file, base_file_free);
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
    plot->file = base_file_create(plot->path, error);
    return plot->file != NULL;
}

bool cli_plot_spares(const CliPlot *plot, const char *other, GError **error)
{
    return !plot->file || cli_output_spares("--plot", plot->path, other, error);
}

static bool deliver(CliPlot *plot, GBytes *drawing, bool is_data, GError **error)
{
    size_t size_bytes;
    const void *bytes = g_bytes_get_data(drawing, &size_bytes);
    if (plot->file) {
        base_file_append(plot->file, bytes, size_bytes);
        return base_file_commit(plot->file, error);
    }
    fflush(stdout);
    FILE *stream = is_data ? stderr : stdout;
    fputc('\n', stream);
    fwrite(bytes, 1, size_bytes, stream);
    return true;
}

bool cli_plot_emit(CliPlot *plot, const PlotChart *chart, bool is_data, GError **error)
{
    g_autoptr(GBytes) drawing = plot_chart_draw(chart, plot->format, error);
    if (drawing && deliver(plot, drawing, is_data, error))
        return true;
    fflush(stdout);
    return false;
}
