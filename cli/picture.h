/* The options -o and --dot: where a picture of a net or a graph goes.
 *
 * Put CLI_PICTURE_ENTRIES among the options, call cli_picture_open before the work, and
 * cli_picture_emit after it. */
#pragma once

#include "plots/picture.h"

/* Nodes and edges together. */
enum {
    CLI_MOST_PARTS_LAID_OUT = 1000, /* more cannot be read, and may take `dot` minutes */
    CLI_MOST_PARTS_WRITTEN = 2000000,
};

typedef struct {
    char *path, *dot_path; /* as typed, or NULL */
    PlotFormat format;
} CliPicture;

void cli_picture_clear(CliPicture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliPicture, cli_picture_clear)

// clang-format off
#define CLI_PICTURE_ENTRIES(picture)                                                               \
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &(picture)->path,                                    \
     "Draw it as .svg, .png or .pdf", "FILE"},                                                     \
    {"dot", 0, 0, G_OPTION_ARG_FILENAME, &(picture)->dot_path,                                     \
     "Write it in Graphviz's DOT", "FILE"}
// clang-format on

static inline bool cli_picture_is_wanted(const CliPicture *picture)
{
    return picture->path || picture->dot_path;
}

static inline size_t cli_picture_most_parts(const CliPicture *picture)
{
    return picture->dot_path ? CLI_MOST_PARTS_WRITTEN : CLI_MOST_PARTS_LAID_OUT;
}

/* Refuses an unknown extension, and claims the files. */
bool cli_picture_open(CliPicture *picture, GError **error);

/* `drawn` is NULL if it was too large to make, and `advice` says how to get a smaller one. If the
 * layout fails, the DOT is kept. */
bool cli_picture_emit(CliPicture *picture, const PlotPicture *drawn, const char *advice,
                      GError **error);
