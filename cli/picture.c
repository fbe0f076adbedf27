#include "cli/picture.h"

#include "base/quantity.h"
#include "cli/command.h"
#include "cli/output.h"

#include <stdio.h>
#include <string.h>

enum { LAYOUT_LIMIT_S = 30 };

void cli_picture_clear(CliPicture *picture)
{
    g_free(picture->path);
    g_free(picture->dot_path);
    g_clear_pointer(&picture->file, base_file_free);
    g_clear_pointer(&picture->dot_file, base_file_free);
}

bool cli_picture_spares(const CliPicture *picture, const char *other, GError **error)
{
    return cli_output_spares("-o", picture->path, other, error) &&
           cli_output_spares("--dot", picture->dot_path, other, error);
}

bool cli_picture_open(CliPicture *picture, GError **error)
{
    if (picture->path && (!plot_format_of_path(picture->path, &picture->format, NULL) ||
                          picture->format == PLOT_TEXT))
        return cli_misuse(error, "-o %s: end the name with .svg, .png or .pdf, or use --dot",
                          picture->path);
    if (!cli_output_spares("-o", picture->path, picture->dot_path, error) ||
        (picture->path && !(picture->file = base_file_create(picture->path, error))))
        return false;
    return !picture->dot_path || (picture->dot_file = base_file_create(picture->dot_path, error));
}

static bool refuse_size(const CliPicture *picture, bool is_written, const char *advice,
                        GError **error)
{
    bool to_write = picture->dot_path && !is_written;
    g_set_error(error, BASE_ERROR, BASE_ERROR_LIMIT,
                "the picture has more than %s nodes and edges, too many to %s.\n%s%s",
                base_format_count(to_write ? CLI_MOST_PARTS_WRITTEN : CLI_MOST_PARTS_LAID_OUT).text,
                to_write ? "write" : "lay out", advice,
                is_written ? "\nThe DOT file is written."
                : to_write ? ""
                           : "\n--dot FILE writes all of it, for another program.");
    return false;
}

static bool lay_out(CliPicture *picture, const PlotPicture *drawn, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) page = plot_picture_lay_out(drawn, picture->format, LAYOUT_LIMIT_S, &failure);
    if (page) {
        base_file_append(picture->file, g_bytes_get_data(page, NULL), g_bytes_get_size(page));
        return base_file_commit(picture->file, error);
    }
    g_autofree char *kept =
        picture->dot_path ? g_strdup(picture->dot_path) : g_strconcat(picture->path, ".dot", NULL);
    if (picture->dot_path || base_file_save(kept, drawn->dot, strlen(drawn->dot), error))
        g_set_error(error, failure->domain, failure->code,
                    "cannot lay the picture out: %s\nIts DOT is in %s.", failure->message, kept);
    return false;
}

bool cli_picture_emit(CliPicture *picture, const PlotPicture *drawn, const char *advice,
                      GError **error)
{
    fflush(stdout);
    if (!drawn)
        return refuse_size(picture, false, advice, error);
    if (picture->dot_file) {
        base_file_append(picture->dot_file, drawn->dot, strlen(drawn->dot));
        if (!base_file_commit(picture->dot_file, error))
            return false;
    }
    if (picture->file && drawn->nodes + drawn->edges > CLI_MOST_PARTS_LAID_OUT)
        return refuse_size(picture, picture->dot_file != NULL, advice, error);
    return !picture->file || lay_out(picture, drawn, error);
}
