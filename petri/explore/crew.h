/* The threads of a search. The caller's thread hands shares out, and gets them back in the same
 * order, expanded and looked up; while it waits it works too. Each store sees the shares in that
 * order, so a code's address does not depend on the threads. */
#pragma once

#include "petri/explore/share.h"

enum { PETRI_CREW_SHARES = 32 }; /* that can be out at once */

typedef struct PetriCrew PetriCrew;

/* A thread for each of the graph's spaces, the caller's among them. */
PetriCrew *petri_crew_new(const PetriGraph *graph);
void petri_crew_free(PetriCrew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PetriCrew, petri_crew_free)

unsigned petri_crew_out(const PetriCrew *crew);

/* A share to fill. No thread sees it before petri_crew_start. */
PetriShare *petri_crew_add(PetriCrew *crew);
void petri_crew_start(PetriCrew *crew);

/* The oldest that is out. It lasts until the next is added. */
PetriShare *petri_crew_collect(PetriCrew *crew);
/* Finishes all that are out, so that the spaces have seen the same on any number of threads, and
 * drops them. Call it before freeing the crew. */
void petri_crew_recall(PetriCrew *crew);
