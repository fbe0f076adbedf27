/* A scenario: the cluster, its work and its load, read from YAML and the command line, checked
 * against each other and against models/limits.h, with every default filled in.
 * docs/scenarios.md describes each key. */
#pragma once

#include "base/error.h"
#include "engine/search/options.h"
#include "models/parts/faults.h"
#include "models/parts/indexing.h"
#include "models/parts/plan.h"
#include "models/parts/policies.h"
#include "models/parts/traffic/load.h"
#include "models/sample.h"
#include "models/scale/target.h"
#include "models/workflow/workflow.h"

typedef enum { MODEL_ASYNC, MODEL_SYNC } ModelMode;
typedef enum { MODEL_DOUBLING, MODEL_FIXED } ModelPieces;
typedef enum { MODEL_DRAW_BY_REQUEST, MODEL_DRAW_BY_QUERY } ModelDraw;

/* What every time and cost of a scenario is counted in, and what its rate is per. */
typedef enum { MODEL_SECONDS, MODEL_COST_UNITS } ModelUnits;

enum { MODEL_UNLIMITED = 0 };

typedef enum { MODEL_GIVEN, MODEL_ASSUMED, MODEL_MEASURED } ModelOrigin;

/* "given", "assumed" or "measured". */
const char *model_origin_name(ModelOrigin origin);

/* Where one value came from. */
typedef struct {
    const char *key;  /* "cluster.p" */
    const char *text; /* as written, or as the default would be */
    ModelOrigin origin;
    BasePosition at; /* the value, its flag, or the scenario as a whole if assumed */
} ModelInput;

/* The field of a key that does not apply, such as work.top with work.service, is zero. */
typedef struct ModelScenario {
    ModelUnits units;
    bool is_workflow; /* then only workflow, run, plan and cluster.net apply */
    ModelWorkflow workflow;
    struct {
        ModelMode mode;
        EngineProtocol protocol;
        guint64 n, k, p; /* k may be MODEL_UNLIMITED */
        const char *net; /* in place of the built-in one, or NULL */
        guint64 machines, threads, queue, searcher_queue; /* threads may be MODEL_UNLIMITED */
        ModelPlacement placement, broker_placement;
        guint64 result_cache; /* entries, at each replica */
        guint64 fetch_size;   /* results whose documents a second phase fetches */
    } cluster;
    ModelMachine machine;
    ModelPolicy policy;
    ModelFaults faults;
    struct {
        /* Both exist, and open from the working directory. */
        const char *index, *queries;
        ModelSampleOptions generate; /* in place of both, if it has documents */
        ModelTarget scale_to;
        guint64 top, K;
        EngineMatch match;
        EngineAlgorithm algorithm;
        EngineRanking ranking;
        EngineFilter filter;
        ModelPieces pieces;
        ModelDelay service;        /* in place of all the above */
        guint64 rounds;            /* with service and the ranker protocol */
        double service_partitions; /* at which the service holds; 0 for any */
        ModelDraw service_draw;
    } work;
    struct {
        double F, R, l, barrier;
        double query, request, merge, superstep;
        double spread;   /* of a task's time, as a share of its mean */
        double crowding; /* the share by which very many queries at a ranker raise R */
    } costs;
    struct {
        double rate;   /* an open load */
        guint64 users; /* or a closed one */
        ModelDelay think;
        ModelBursts bursts;
        ModelDaily daily;
        ModelReplay replay;
        ModelClasses classes;
        ModelIndexing indexing;
    } load;
    struct {
        guint64 queries;      /* zero: run until `precision` is reached */
        double precision;     /* a share */
        guint64 replications; /* zero: the simulator's choice */
        guint64 seed;
        ModelDayLength day;
    } run;
    ModelPlan plan;
    const char *profile; /* as written; its values are in the fields above */

    GArray *inputs;      /* a ModelInput for each key that has a value, in a fixed order */
    GPtrArray *warnings; /* texts, each led by its place */
    GPtrArray *sources;  /* the BaseSource of every position */
    GPtrArray *files;    /* the path of each that it names, which no output may replace */
    GPtrArray *blocks;   /* the memory behind every other pointer */
} ModelScenario;

/* A key set on the command line. It replaces the scenario's value, an earlier override of the key,
 * and whatever in the scenario it leaves without meaning: load.rate drops load.users. */
typedef struct {
    const char *assignment; /* "cluster.p=8" */
    const char *flag;       /* what errors call it, "-p 8"; NULL stands for "--set cluster.p=8" */
    /* In place of that, where in a file it is written. A path is then relative to the scenario.
     * The source must outlive the scenario. */
    BasePosition at;
} ModelOverride;

/* A flag that is wrong in itself is a BASE_ERROR_USAGE; all else is a BASE_ERROR_INPUT. */
ModelScenario *model_scenario_read(const char *path, const ModelOverride *overrides, size_t count,
                                   GError **error);

/* The same from a copy of `source`, so that many readings all see one text. */
ModelScenario *model_scenario_read_source(const BaseSource *source, const ModelOverride *overrides,
                                          size_t count, GError **error);

/* Only the values that are given, each of which must be right in itself. It has no defaults, and
 * is not for simulating: a plan's scenario may be whole only with a candidate's values. */
ModelScenario *model_scenario_read_values(const BaseSource *source, const ModelOverride *overrides,
                                          size_t count, GError **error);

/* The same for the built-in scenario `text`, which messages call `name` and whose values count as
 * assumed. It may have no work.index, work.generate or work.service: the caller then supplies a
 * collection, and the other keys behave as they do with an index. */
ModelScenario *model_scenario_read_built_in(const char *name, const char *text,
                                            const ModelOverride *overrides, size_t count,
                                            GError **error);

void model_scenario_free(ModelScenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelScenario, model_scenario_free)

/* How the engine is to answer the queries of a scenario that has no work.service. */
EngineSearchOptions model_scenario_search_options(const ModelScenario *scenario);

/* NULL if `key` has no value. */
const ModelInput *model_scenario_input(const ModelScenario *scenario, const char *key);

/* Whether any key that starts so has a value. */
bool model_scenario_has_key_from(const ModelScenario *scenario, const char *start);

/* Appends a line for each value whose key has one of the `starts`, which end with NULL. */
void model_scenario_append_inputs(const ModelScenario *scenario, const char *const *starts,
                                  GString *text);

/* Sets an error at the value of `key`, led by the key. Returns false. */
bool model_scenario_refuse(const ModelScenario *scenario, const char *key, GError **error,
                           const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Reports a fault found later, such as a damaged index, at the value of `key`. Returns false. */
bool model_scenario_blame(const ModelScenario *scenario, const char *key, const GError *cause,
                          GError **error);
