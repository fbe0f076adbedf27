#include "models/paper/run.h"

#include "base/quantity.h"
#include "models/cluster/facts.h"
#include "models/cluster/nets.h"
#include "models/limits.h"
#include "petri/marking.h"
#include "petri/simulation.h"

#include <math.h>

enum { SLICE_FIRINGS = 200000, FIRINGS_PER_MESSAGE = 8 };

const ModelReadingOption model_reading_options[] = {
    {MODEL_HALF_FINISH, "finish", {"fixed", "half"}, {true, true}},
    {MODEL_CLOSED_LOAD, "load", {"open", "closed"}, {true, true}},
    {MODEL_LATENCY_PER_REPLY, "latency", {"per_query", "per_reply"}, {[MODEL_ASYNC] = true}},
    {MODEL_EARLY_BARRIER, "barrier", {"waits", "early"}, {[MODEL_SYNC] = true}},
    {0},
};

typedef struct {
    const ModelPaper *paper;
    ModelScenario scenario; /* of which the facts need only p */
    ModelWork *work;
    ModelFacts *facts;
    PetriNet *net;
    PetriSimulation *simulation;
    ModelPaperTable *table;
} Run;

static void run_clear(Run *run)
{
    g_clear_pointer(&run->simulation, petri_simulation_free);
    g_clear_pointer(&run->net, petri_net_free);
    g_clear_pointer(&run->facts, model_facts_free);
    g_clear_pointer(&run->work, model_work_free);
    g_free(run->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

ModelPaper model_paper_default(ModelMode mode)
{
    return (ModelPaper){
        .mode = mode,
        .values = {{['q'] = 2, ['P'] = 4, ['K'] = 20, ['F'] = 1, ['R'] = 2, ['l'] = 10}},
        .steps = mode == MODEL_SYNC ? 7 : 4,
    };
}

double model_paper_cost(const ModelPaperStep *step, unsigned transition)
{
    double sum = 0;
    for (unsigned part = 0; part < MODEL_PAPER_PARTS; part++)
        sum += step->parts[transition][part];
    return sum;
}

double model_paper_step_cost(const ModelPaperStep *step)
{
    double sum = 0;
    for (unsigned transition = 0; transition < MODEL_PAPER_TRANSITIONS; transition++)
        sum += model_paper_cost(step, transition);
    return sum;
}

static double real_queries(const ModelPaper *paper)
{
    return paper->collection ? paper->values.of['q'] * paper->values.of['P'] * paper->steps : 0;
}

bool model_paper_check(const ModelPaper *paper, GError **error)
{
    double P = paper->values.of['P'];
    double size = paper->collection ? real_queries(paper) * P : P * P * paper->steps;
    double most = paper->collection ? MODEL_MAX_PAPER_REQUESTS : MODEL_MAX_PAPER_BUNDLES;
    if (size <= most)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_USAGE,
                "%u steps are too many for %s: %s is %s, and the limit is %s", paper->steps,
                paper->collection ? "this q and P with an index" : "this P",
                paper->collection ? "q x P x P x steps" : "P x P x steps",
                base_format_count((guint64)size).text, base_format_count((guint64)most).text);
    return false;
}

static GStrv net_settings(const ModelPaper *paper)
{
    GPtrArray *settings = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const char *symbol = MODEL_PAPER_SYMBOLS; *symbol; symbol++) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, *symbol == 'P' ? "%.0f" : "%.17e",
                        paper->values.of[(int)*symbol]);
        g_ptr_array_add(settings, g_strdup_printf("%c=%s", *symbol, text));
    }
    for (const ModelReadingOption *option = model_reading_options; option->name; option++) {
        if (paper->readings & option->reading && option->applies[paper->mode])
            g_ptr_array_add(settings, g_strconcat(option->name, "=", option->choices[1], NULL));
    }
    if (paper->collection) {
        g_ptr_array_add(settings, g_strdup("indexed=true"));
        g_ptr_array_add(settings, g_strdup_printf("queries=%.0f", real_queries(paper)));
    }
    for (const char *const *own = paper->settings; own && *own; own++)
        g_ptr_array_add(settings, g_strdup(*own));
    return (GStrv)g_ptr_array_free(settings, FALSE);
}

static int counter_of(const PetriNet *net, unsigned transition)
{
    return petri_net_find_counter(net, (char[]){'t', (char)('0' + transition), '\0'});
}

static bool has_parameter(const PetriNet *net, const char *name)
{
    for (unsigned i = 0; i < net->parameters->len; i++) {
        if (g_str_equal(((const PetriParameter *)net->parameters->pdata[i])->name, name))
            return true;
    }
    return false;
}

/* The two nets have the same counters, so only their readings tell them apart. */
static bool is_of_other_mode(const PetriNet *net, ModelMode mode)
{
    bool own = false, other = false;
    for (const ModelReadingOption *option = model_reading_options; option->name; option++) {
        if (option->applies[MODEL_SYNC] == option->applies[MODEL_ASYNC] ||
            !has_parameter(net, option->name))
            continue;
        own |= option->applies[mode];
        other |= !option->applies[mode];
    }
    return other && !own;
}

/* The heading and the closed form go by what was asked for, so a net may not choose for itself. */
static bool keeps_the_readings(const PetriNet *net, GError **error)
{
    for (unsigned i = 0; i < net->parameters->len; i++) {
        const PetriParameter *parameter = net->parameters->pdata[i];
        for (const ModelReadingOption *option = model_reading_options; option->name; option++) {
            if (g_str_equal(option->name, parameter->name) && !parameter->given &&
                parameter->value->whole != 0) {
                g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                            "%s: leave the default of %s at %s, and choose with --set %s=%s",
                            net->path, option->name, option->choices[0], option->name,
                            option->choices[1]);
                return false;
            }
        }
    }
    return true;
}

static bool load_net(Run *run, GError **error)
{
    const ModelPaper *paper = run->paper;
    g_auto(GStrv) settings = net_settings(paper);
    PetriLoadOptions options = {(const char *const *)settings, model_externs,
                                .files = paper->net ? NULL : model_nets};
    const char *built_in = paper->mode == MODEL_SYNC ? "paper-sync.tcpn" : "paper-async.tcpn";
    run->net = petri_net_load(paper->net ? paper->net : built_in, &options, error);
    if (!run->net || !keeps_the_readings(run->net, error))
        return false;
    if (is_of_other_mode(run->net, paper->mode)) {
        const char *mode = paper->mode == MODEL_SYNC ? "async" : "sync";
        g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                    "%s has the %s net's parameters; run it with `wpse paper %s`", run->net->path,
                    mode, mode);
        return false;
    }
    for (unsigned transition = 0; transition < MODEL_PAPER_TRANSITIONS; transition++) {
        if (counter_of(run->net, transition) < 0) {
            g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                        "%s: the table needs a counter named t%u", run->net->path, transition);
            return false;
        }
    }
    return true;
}

static bool start(Run *run, GError **error)
{
    const ModelPaper *paper = run->paper;
    uint32_t P = (uint32_t)paper->values.of['P'];
    run->scenario.cluster.p = P;
    ModelFactsOptions facts = {.scenario = &run->scenario};
    if (paper->collection) {
        ModelWorkOptions options = {.search = paper->search};
        options.search.protocol = ENGINE_PROTOCOL_RANKER;
        options.search.p = P;
        options.search.K = (uint32_t)paper->values.of['K'];
        run->work = facts.work =
            model_work_new(paper->collection->index, paper->collection->queries, options, error);
        facts.log_length = engine_query_log_count(paper->collection->queries);
        if (!run->work)
            return false;
    }
    run->facts = model_facts_new(facts);
    uint64_t messages = (uint64_t)MAX(real_queries(paper), 4.0 * P) * P;
    PetriSimulationOptions options = {
        .seed = 1,
        .context = run->facts,
        .instant_firings = PETRI_DEFAULT_INSTANT_FIRINGS + FIRINGS_PER_MESSAGE * messages,
    };
    run->simulation = petri_simulation_new(run->net, options, error);
    return run->simulation != NULL;
}

/* A user's net need not have the counters that are not costs. */
static double charged(const Run *run, const char *name)
{
    int counter = petri_net_find_counter(run->net, name);
    return counter < 0 ? 0 : petri_simulation_charged(run->simulation, (unsigned)counter);
}

/* Takes what has been charged since the last time. */
static ModelPaperStep take_ledger(const Run *run)
{
    double P = run->paper->values.of['P'];
    ModelPaperStep step = {.rankings = charged(run, "rankings") / P,
                           .unread = charged(run, "unread") / P};
    for (unsigned transition = 0; transition < MODEL_PAPER_TRANSITIONS; transition++) {
        const GArray *charges =
            petri_simulation_charges(run->simulation, (unsigned)counter_of(run->net, transition));
        for (unsigned key = 0; key < charges->len; key++)
            step.parts[transition][MIN(key, MODEL_PAPER_PARTS - 1)] +=
                g_array_index(charges, double, key) / P;
    }
    run->table->totals.queries += charged(run, "t8");
    run->table->totals.rankings += charged(run, "rankings");
    run->table->totals.fetched += charged(run, "fetched");
    run->table->totals.ranked += charged(run, "ranked");
    petri_simulation_clear_charges(run->simulation);
    return step;
}

static bool report_progress(const Run *run)
{
    const ModelPaper *paper = run->paper;
    double done = paper->collection
                      ? (run->table->totals.queries + charged(run, "t8")) / real_queries(paper)
                      : (double)run->table->count / paper->steps;
    return !paper->progress || paper->progress(done, paper->data);
}

/* Runs to `time`, or to the end if that is 0. PETRI_PAUSED if it was interrupted. */
static PetriStop run_until(const Run *run, double time, GError **error)
{
    PetriStop stop = PETRI_PAUSED;
    while (stop == PETRI_PAUSED && report_progress(run)) {
        PetriGoal goal = {petri_simulation_firings(run->simulation) + SLICE_FIRINGS, .time = time};
        stop = petri_simulation_run(run->simulation, goal, error);
    }
    if (stop != PETRI_DEAD)
        return stop;
    g_autofree char *marking = petri_marking_text(run->net, run->simulation);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%s: in step %.0f the net is dead. Its marking:\n%s", run->net->path,
                floor(petri_simulation_now(run->simulation)) + 1, marking);
    return PETRI_FAILED;
}

ModelPaperTable *model_paper_run(const ModelPaper *paper, GError **error)
{
    g_auto(Run) run = {.paper = paper};
    if (!model_paper_check(paper, error) || !load_net(&run, error) || !start(&run, error))
        return NULL;
    ModelPaperTable *table = run.table =
        g_malloc0(sizeof *table + paper->steps * sizeof(ModelPaperStep));
    PetriStop stop = PETRI_TIME_UP;
    /* Step s lasts from time s - 1 up to, but without, time s. */
    while (table->count < paper->steps) {
        stop = run_until(&run, nextafter(table->count + 1, 0), error);
        if (stop == PETRI_PAUSED || stop == PETRI_FAILED)
            break;
        table->steps[table->count++] = take_ledger(&run);
    }
    if (paper->collection && stop == PETRI_TIME_UP) {
        stop = run_until(&run, 0, error);
        take_ledger(&run);
    }
    table->complete = stop != PETRI_PAUSED;
    return stop == PETRI_FAILED ? NULL : g_steal_pointer(&run.table);
}
