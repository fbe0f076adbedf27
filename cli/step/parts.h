/* The parts of `wpse step`: what a line means, and what is shown. */
#pragma once

#include "cli/step/walk.h"
#include "sim/random.h"

typedef struct {
    CliWalk *walk;
    SimRandom random;
    bool quiet; /* the one JSON object is all that is printed */
    bool moved; /* since the position was last shown */
    bool done;
} CliPlayer;

/* lines.c: makes the move that the line names or, unless `moves_only`, obeys its command. */
bool cli_play_line(CliPlayer *player, const char *line, bool moves_only, GError **error);
/* Makes up to `count` moves, each of which is as likely as any other of its marking. */
bool cli_play_at_random(CliPlayer *player, unsigned count, GError **error);
bool cli_save_moves(const CliPlayer *player, const char *path, GError **error);

/* show.c */
enum { CLI_FEW_CHOICES = 40 };

void cli_show_step(const CliWalk *walk, unsigned step);
/* The marking and the first choices. */
void cli_show_position(const CliWalk *walk);
void cli_show_marking(const CliWalk *walk, unsigned most_kinds);
void cli_show_choices(const CliWalk *walk, unsigned most);
/* Appends a numbered line, with a line break before it, for each choice of that name or, if `name`
 * is NULL, of any. */
void cli_list_choices(const CliWalk *walk, const char *name, unsigned most, GString *text);
void cli_show_json(const CliWalk *walk);
