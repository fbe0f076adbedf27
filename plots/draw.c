/* The page: its format, its title and its panels, and gnuplot's run over them. */
#include "base/error.h"
#include "base/process.h"
#include "plots/script.h"

#include <math.h>
#include <string.h>

enum {
    TEXT_COLUMNS = 79,
    PANEL_COLUMNS = 74,
    LONE_PANEL_COLUMNS = 104,
    FIGURE_COLUMNS = 58,
    COLUMN_PIXELS = 7,
    ROW_PIXELS = 18,
    PNG_MAGNIFICATION = 2,
    PIXELS_PER_INCH = 96,
    LIMIT_S = 60,
};

bool plot_format_of_path(const char *path, PlotFormat *format, GError **error)
{
    static const char *const extensions[] = {
        [PLOT_SVG] = ".svg", [PLOT_PNG] = ".png", [PLOT_PDF] = ".pdf", [PLOT_TEXT] = ".txt"};
    const char *extension = strrchr(path, '.');
    for (*format = 0; extension && *format < G_N_ELEMENTS(extensions); ++*format) {
        if (g_ascii_strcasecmp(extension, extensions[*format]) == 0)
            return true;
    }
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "cannot tell the format of \"%s\"; end its name with .svg, .png, .pdf or .txt",
                path);
    return false;
}

/* The scales give every picture the same proportions, with letters 12 pixels high. */
static void write_terminal(PlotScript *script, PlotFormat format)
{
    double width = script->columns * COLUMN_PIXELS, height = round(script->rows * ROW_PIXELS);
    plot_write(script, "set encoding utf8\nset terminal ");
    if (format == PLOT_TEXT)
        plot_write(script, "dumb size %g,%g nofeed mono", script->columns, script->rows);
    if (format == PLOT_SVG)
        plot_write(script, "svg size %g,%g dynamic", width, height);
    if (format == PLOT_PNG)
        plot_write(script, "pngcairo size %g,%g fontscale %g linewidth %d pointscale %d dl 1.5",
                   width * PNG_MAGNIFICATION, height * PNG_MAGNIFICATION, 0.75 * PNG_MAGNIFICATION,
                   PNG_MAGNIFICATION, PNG_MAGNIFICATION);
    if (format == PLOT_PDF)
        plot_write(script,
                   "pdfcairo size %gin,%gin fontscale 0.5625 linewidth 1.4 pointscale 0.9 dl 1.2",
                   width / PIXELS_PER_INCH, height / PIXELS_PER_INCH);
    plot_write(script, " noenhanced%s\nset multiplot\n",
               format == PLOT_TEXT ? "" : " font 'sans-serif,12' background 'white'");
    plot_write(script, "set key noautotitle Left reverse samplen %g\n",
               format == PLOT_SVG ? 1.7 : 2.5);
    plot_write(script, "set clip two\n");
}

/* Breaks each note at spaces. The caller frees the lines. */
static GPtrArray *wrap_notes(const PlotChart *chart, double room)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < chart->notes->len; i++) {
        g_auto(GStrv) words = g_strsplit(chart->notes->pdata[i], " ", -1);
        for (char **word = words; *word;) {
            GString *line = g_string_new(*word++);
            while (*word && plot_text_width(line->str) + 1 + plot_text_width(*word) <= room)
                g_string_append_printf(line, " %s", *word++);
            g_ptr_array_add(lines, g_string_free(line, FALSE));
        }
    }
    return lines;
}

/* Panels that are abreast are equally tall, and one that is left over has its row to itself.
 * Returns the page's rows. */
static double place_panels(const PlotScript *script, const GPtrArray *panels, double top,
                           PlotBox *cells)
{
    for (unsigned first = 0, count; first < panels->len; first += count) {
        count = script->is_text ? 1 : MIN(2, panels->len - first);
        double width = script->columns / count, rows = 0;
        for (unsigned i = 0; i < count; i++)
            rows = fmax(rows, plot_panel_rows(panels->pdata[first + i], script->is_text, width));
        for (unsigned i = 0; i < count; i++)
            cells[first + i] = (PlotBox){i * width, top, (i + 1) * width, top + rows};
        top += rows;
    }
    return top;
}

/* The whole script, which writes to standard output. */
static char *write_script(const PlotChart *chart, PlotFormat format)
{
    g_assert(chart->panels->len > 0);
    PlotScript script = {g_string_new(NULL), format == PLOT_TEXT,
                         format == PLOT_PNG || format == PLOT_PDF, TEXT_COLUMNS, 0};
    if (!script.is_text)
        script.columns = chart->panels->len > 1 ? 2 * PANEL_COLUMNS : LONE_PANEL_COLUMNS;
    if (!chart->title)
        script.columns = FIGURE_COLUMNS;
    double indent = script.is_text ? 0 : 2, room = script.columns - 2 * indent;
    double title_row = script.is_text ? 0 : 0.7, notes_row = script.is_text ? 1 : 2;
    g_autoptr(GPtrArray) notes = wrap_notes(chart, room);
    g_autofree PlotBox *cells = g_new0(PlotBox, chart->panels->len);
    script.rows = place_panels(&script, chart->panels,
                               chart->title ? notes_row + notes->len + 1 : title_row, cells);

    write_terminal(&script, format);
    if (chart->title)
        plot_write_heading(&script, chart->title, room, indent, title_row, 3);
    for (unsigned i = 0; i < notes->len; i++)
        plot_write_label(&script, notes->pdata[i], room, indent, notes_row + i,
                         "textcolor rgb '#505050'");
    for (unsigned i = 0; i < chart->panels->len; i++) {
        plot_write_panel(&script, chart->panels->pdata[i], cells[i]);
        plot_write(&script, "unset label\nunset arrow\nunset object\n");
    }
    plot_write(&script, "unset multiplot\n");
    return g_string_free(script.text, FALSE);
}

static char *text_of(GBytes *page)
{
    size_t size_bytes;
    const char *bytes = g_bytes_get_data(page, &size_bytes);
    return g_utf8_make_valid(size_bytes ? bytes : "", (gssize)size_bytes);
}

/* gnuplot leaves ">" as it is, which XML forbids after "]]". */
static GBytes *mend_svg(GBytes *page)
{
    g_autofree char *text = text_of(page);
    GString *mended = g_string_new(text);
    g_string_replace(mended, "]]>", "]]&gt;", 0);
    return g_string_free_to_bytes(mended);
}

/* The dumb terminal may start with a form feed, and pads the page to its full size. */
static GBytes *trim(GBytes *page)
{
    g_autofree char *text = text_of(page);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    GString *trimmed = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        g_string_append_printf(trimmed, "%s\n", g_strchomp(*line));
    return g_string_free_to_bytes(trimmed);
}

GBytes *plot_chart_draw(const PlotChart *chart, PlotFormat format, GError **error)
{
    g_autofree char *script = write_script(chart, format);
    /* The option keeps the user's ~/.gnuplot out of it. Unless its input is named as a file,
     * gnuplot takes a multiplot for a dialogue, and goes on after an error. */
    const char *const arguments[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    g_autoptr(GBytes) page =
        base_process_run((BaseProcess){arguments, "gnuplot-nox", script, LIMIT_S}, error);
    if (!page) {
        g_prefix_error(error, "cannot draw the chart: ");
        return NULL;
    }
    if (format == PLOT_SVG)
        return mend_svg(page);
    return format == PLOT_TEXT ? trim(page) : g_steal_pointer(&page);
}
