/* What the pictures of a graph share. */
#pragma once

#include "plots/pictures/dot.h"

/* What is true of a state, or of some state in a group. */
typedef enum {
    PLOT_INITIAL = 1,
    PLOT_DEAD = 2,
    PLOT_ENDED = 4,
    PLOT_UNEXPANDED = 8,
    PLOT_CUT = 16, /* it has moves that the picture leaves out */
    PLOT_TERMINAL = 32,
    PLOT_STILL = 64, /* it has no move, but ω leaves open whether it is dead or ended */
} PlotMarks;

enum { PLOT_MOST_KINDS = 8 }; /* of token that are shown in a place */

typedef struct {
    const PetriGraph *graph;
    const PlotGraphOptions *options;
    Agraph_t *dot;
    size_t parts;
} PlotSheet;

/* marks.c */

unsigned plot_marks_of(const PetriGraph *graph, uint32_t state, bool has_moves);
/* Styles the node, and labels it with the heading, the marks in words and the body. */
void plot_mark_node(Agnode_t *node, unsigned marks, const char *heading, const char *body);

/* Edges that each stand for all the moves from one node to another. */
GArray *plot_links_new(void);
/* `transition` may be PETRI_NO_TRANSITION. */
void plot_links_add(GArray *links, uint32_t to, uint32_t transition);
/* Draws them from the node `from`, and empties the list. Nodes are named with `letter`.
 * Loops are not drawn, but added to the node's `body`. */
void plot_links_draw(PlotSheet *sheet, GArray *links, char letter, uint32_t from, GString *body);

/* groups.c: these give up once the sheet has too many parts. */

void plot_projection(PlotSheet *sheet);
void plot_components(PlotSheet *sheet);

static inline bool plot_sheet_has_room(const PlotSheet *sheet)
{
    return sheet->parts <= sheet->options->most_parts;
}
