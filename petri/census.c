#include "petri/census.h"

#include <math.h>

enum {
    FEWEST_LOOKS = 4, /* in a stretch */
    MOST_LOOKS = 512,
    /* The tokens that a stretch's looks may go through: a millisecond's worth, and then a fraction
     * of the time that its firings take. */
    FREE_EFFORT = 200000,
    EFFORT_PER_FIRING = 8,
};

/* The first is shorter than any delay that matters. Past the second, the clock may overflow.
 */
static const double first_stretch_time = 0x1p-50, longest_stretch_time = 1e290;

/* Evenly spaced looks could keep step with a net of constant delays. A phase that moves on by the
 * golden ratio keeps step with nothing. */
static const double golden_ratio = 0.6180339887498949;

typedef struct {
    int place;
    double count; /* the latest */
    double means[PETRI_MAX_STRETCHES];
} Tally;

struct PetriCensus {
    double stretch_time;
    unsigned stretch, look, looks; /* the stretch under way, and its looks: taken and planned */
    uint64_t firings_before;       /* that stretch */
    double phase;                  /* where the next look falls in its share of the stretch */
    uint64_t firings, effort;      /* at the last count, and the most of any */
    double now;
    unsigned count;
    Tally tallies[];
};

PetriCensus *petri_census_new(const int *places, unsigned count)
{
    PetriCensus *census = g_malloc0(sizeof *census + count * sizeof(Tally));
    census->stretch_time = first_stretch_time;
    census->looks = FEWEST_LOOKS;
    census->phase = golden_ratio;
    census->now = -1;
    census->count = count;
    for (unsigned i = 0; i < count; i++)
        census->tallies[i] = (Tally){.place = places[i], .count = NAN};
    return census;
}

void petri_census_free(PetriCensus *census)
{
    g_free(census);
}

static void pair_stretches(PetriCensus *census)
{
    census->stretch /= 2;
    census->stretch_time *= 2;
    for (unsigned i = 0; i < census->count; i++) {
        double *means = census->tallies[i].means;
        for (size_t j = 0; j < PETRI_MAX_STRETCHES; j++)
            means[j] = 2 * j < PETRI_MAX_STRETCHES ? (means[2 * j] + means[2 * j + 1]) / 2 : 0;
    }
}

/* A large net gets fewer looks. Their number is fixed before the stretch begins, since looks that
 * depended on what happens in it would favour its busy moments. */
static void begin_stretch(PetriCensus *census)
{
    uint64_t allowance =
        FREE_EFFORT + EFFORT_PER_FIRING * (census->firings - census->firings_before);
    census->looks = (unsigned)CLAMP(allowance / MAX(census->effort, 1), FEWEST_LOOKS, MOST_LOOKS);
    census->look = 0;
    census->firings_before = census->firings;
    if (++census->stretch == PETRI_MAX_STRETCHES)
        pair_stretches(census);
}

static void recount(PetriCensus *census, PetriSimulation *simulation)
{
    census->firings = petri_simulation_firings(simulation);
    census->now = petri_simulation_now(simulation);
    uint64_t effort = 0;
    for (Tally *tally = census->tallies; tally < census->tallies + census->count; tally++) {
        if (tally->place >= 0)
            tally->count =
                (double)petri_simulation_ready(simulation, (unsigned)tally->place, &effort);
    }
    census->effort = MAX(census->effort, effort);
}

static void look(PetriCensus *census, PetriSimulation *simulation)
{
    if (petri_simulation_firings(simulation) != census->firings ||
        petri_simulation_now(simulation) != census->now)
        recount(census, simulation);
    for (Tally *tally = census->tallies; tally < census->tallies + census->count; tally++)
        tally->means[census->stretch] += tally->count / census->looks;
    census->phase = fmod(census->phase + golden_ratio, 1);
    if (++census->look == census->looks)
        begin_stretch(census);
}

PetriStop petri_census_run(PetriCensus *census, PetriSimulation *simulation, PetriGoal goal,
                           GError **error)
{
    while (census->stretch_time < longest_stretch_time) {
        PetriGoal nearer = goal;
        nearer.time = (census->stretch + (census->look + census->phase) / census->looks) *
                      census->stretch_time;
        nearer.leaves_clock = true;
        PetriStop stop = petri_simulation_run(simulation, nearer, error);
        if (stop != PETRI_TIME_UP)
            return stop;
        look(census, simulation);
    }
    return petri_simulation_run(simulation, goal, error);
}

unsigned petri_census_stretches(const PetriCensus *census)
{
    return census->stretch;
}

double petri_census_stretch_time(const PetriCensus *census)
{
    return census->stretch_time;
}

double petri_census_mean(const PetriCensus *census, unsigned position, unsigned stretch)
{
    return census->tallies[position].means[stretch];
}
