#include "cli/picture.h"

#include "base/quantity.h"
#include "cli/command.h"
#include "cli/output.h"

#include <string.h>

enum { LAYOUT_LIMIT_S = 30 };

void cli_picture_clear(CliPicture *picture)
{
    g_free(picture->path);
    g_free(picture->dot_path);
}

bool cli_picture_open(CliPicture *picture, GError **error)
{
    if (picture->path && (!plot_format_of_path(picture->path, &picture->format, NULL) ||
                          picture->format == PLOT_TEXT))
        return cli_misuse(error, "-o %s: end the name with .svg, .png or .pdf, or use --dot",
                          picture->path);
    return cli_claim_output("--dot", picture->dot_path, error) &&
           cli_claim_output("-o", picture->path, error);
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
    if (page)
        return cli_save(picture->path, g_bytes_get_data(page, NULL), g_bytes_get_size(page), error);
    g_autofree char *kept =
        picture->dot_path ? g_strdup(picture->dot_path) : g_strconcat(picture->path, ".dot", NULL);
    if (picture->dot_path || (cli_claim_output("--dot", kept, error) &&
                              cli_save(kept, drawn->dot, strlen(drawn->dot), error)))
        g_set_error(error, failure->domain, failure->code,
                    "cannot lay the picture out: %s\nIts DOT is in %s.", failure->message, kept);
    return false;
}

bool cli_picture_emit(CliPicture *picture, const PlotPicture *drawn, const char *advice,
                      GError **error)
{
    if (!drawn)
        return refuse_size(picture, false, advice, error);
    if (picture->dot_path && !cli_save(picture->dot_path, drawn->dot, strlen(drawn->dot), error))
        return false;
    if (picture->path && drawn->nodes + drawn->edges > CLI_MOST_PARTS_LAID_OUT)
        return refuse_size(picture, picture->dot_path != NULL, advice, error);
    return !picture->path || lay_out(picture, drawn, error);
}
