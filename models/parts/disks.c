/* Each machine's memory, page cache and disk: disks.tcpn. */
#include "base/error.h"
#include "base/quantity.h"
#include "models/cache/pages.h"
#include "models/cache/storage.h"
#include "models/limits.h"
#include "models/parameters.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#define LARGEST_WRITE_BYTES 1e15

/* Keys */

static bool has_disks(const ModelScenario *scenario)
{
    return scenario->machine.ram > 0 || model_scenario_has_key_from(scenario, "machine.disk.");
}

static bool has_ram(const ModelScenario *scenario)
{
    return scenario->machine.ram > 0;
}

static bool read_room(const ModelValue *value, void *field, GError **error)
{
    return model_read_size(value, field, error) &&
           (*(double *)field > 0 || model_value_refuse(value, error, "give a size above 0"));
}

static char *assume_reserved(const ModelScenario *scenario)
{
    return g_strdup(base_format_size(scenario->machine.ram / 4).text);
}

static const ModelNeed with_lists = {
    "work.service", true, .lenient = true,
    .reason = "is not used: work.service stands in for an index, and reads no pages"};
static const ModelNeed with_ram = {"machine.ram", .reason = "needs machine.ram"};

static const ModelKey keys[] = {
    {OWN_KEY(machine.ram, read_room), .needs = {&with_lists}},
    {KEY(machine.reserved, size), .assume = assume_reserved, .is_assumed = has_ram,
     .needs = {&with_ram, &with_lists}},
    {OWN_KEY(machine.disk.size, read_room)},
    {KEY(machine.disk.latency, time), .fallback = "100 us", .is_assumed = has_disks},
    {KEY(machine.disk.bandwidth, bandwidth), .fallback = "500 MB/s", .is_assumed = has_disks},
    {WHOLE(machine.disk.parallel, 1, MODEL_MAX_CORES), .fallback = "32", .is_assumed = has_disks},
    {.name = NULL},
};

static bool check(ModelScenario *scenario, GError **error)
{
    const ModelMachine *machine = &scenario->machine;
    if (machine->reserved > machine->ram)
        return model_scenario_refuse(scenario, "machine.reserved", error,
                                     "is more than the %s of machine.ram",
                                     base_format_size(machine->ram).text);
    return model_machine_count(scenario) * machine->disk.parallel <= MODEL_MAX_ALL_CORES ||
           model_scenario_refuse(scenario, "machine.disk.parallel", error,
                                 "comes to more than %d in all", MODEL_MAX_ALL_CORES);
}

/* The net */

static void set_parameters(const ModelScenario *scenario, GPtrArray *settings)
{
    if (!has_disks(scenario))
        return;
    model_set_bool(settings, "with_disks", true);
    model_set_bool(settings, "paged", has_ram(scenario));
    model_set_whole(settings, "parallel", (int64_t)scenario->machine.disk.parallel);
    const ModelIndexing *indexing = &scenario->load.indexing;
    model_set_real(settings, "written", indexing->written * (double)indexing->batch);
    model_set_real(settings, "seek", scenario->machine.disk.latency);
    model_set_real(settings, "disk_byte", 1 / scenario->machine.disk.bandwidth);
}

typedef struct {
    uint32_t machines;
    ModelPageCaches *caches; /* from the first use, which an exploration never makes */
    ModelPaging last;
} State;

static void *new_state(const ModelFactsOptions *options)
{
    State *state = g_new0(State, 1);
    state->machines = model_machine_count(options->scenario);
    return state;
}

static void free_state(void *state)
{
    g_clear_pointer(&((State *)state)->caches, model_page_caches_free);
    g_free(state);
}

static State *state_of(void *facts)
{
    return model_facts_state(facts, &model_disks_part);
}

G_STATIC_ASSERT(MODEL_MAX_SPANS == 8000000);
static const char too_many_spans[] =
    "the page caches hold more runs of pages than can be simulated, which is 8,000,000; use a "
    "shorter log, or fewer replicas at a lower load";

/* NULL once that machine has a cache, or why it has none. */
static const char *prepare(void *facts, int64_t machine)
{
    State *state = state_of(facts);
    if (!has_ram(model_facts_options(facts)->scenario) || (uint64_t)machine >= state->machines)
        return "there is no such machine with a page cache";
    if (!state->caches)
        state->caches = model_page_caches_new(facts);
    return state->caches ? NULL : too_many_spans;
}

static const char *page_in(void *facts, const PetriWord *arguments, PetriWord *result)
{
    State *state = state_of(facts);
    const char *reason = model_facts_refusal(facts, arguments + 1, 3);
    reason = reason ? reason : prepare(facts, arguments[0].whole);
    if (reason)
        return reason;
    EngineReply request = {(uint32_t)arguments[2].whole, (uint32_t)arguments[3].whole};
    if (!model_page_caches_read(state->caches, (uint32_t)arguments[0].whole, arguments[1].whole,
                                request, &state->last))
        return too_many_spans;
    return petri_set_whole(result, state->last.missed > 0);
}

static const char *write_pages(void *facts, const PetriWord *arguments,
                               PetriWord *result G_GNUC_UNUSED)
{
    double bytes = arguments[1].real;
    const char *reason = bytes >= 0 && bytes <= LARGEST_WRITE_BYTES
                             ? prepare(facts, arguments[0].whole)
                             : "a write must be of 0 bytes to 1 PB";
    if (!reason)
        model_page_caches_write(state_of(facts)->caches, (uint32_t)arguments[0].whole, bytes);
    return reason;
}

static const char *lose_pages(void *facts, const PetriWord *arguments,
                              PetriWord *result G_GNUC_UNUSED)
{
    if (!has_ram(model_facts_options(facts)->scenario))
        return NULL;
    const char *reason = prepare(facts, arguments[0].whole);
    if (!reason)
        model_page_caches_empty(state_of(facts)->caches, (uint32_t)arguments[0].whole);
    return reason;
}

#define OF_LAST(name, field)                                                                       \
    static const char *name(void *facts, const PetriWord *arguments G_GNUC_UNUSED,                 \
                            PetriWord *result)                                                     \
    {                                                                                              \
        result->real = (double)state_of(facts)->last.field;                                        \
        return NULL;                                                                               \
    }

OF_LAST(pages_touched, touched)
OF_LAST(pages_missed, missed)
OF_LAST(pages_replayed, replayed)
OF_LAST(reads_needed, reads)

static const PetriExtern externs[] = {
    {"page_in", "int, int, int, int -> int", true, page_in},
    {"write_pages", "int, real -> unit", true, write_pages},
    {"lose_pages", "int -> unit", true, lose_pages},
    {"pages_touched", "unit -> real", true, pages_touched},
    {"pages_missed", "unit -> real", true, pages_missed},
    {"pages_replayed", "unit -> real", true, pages_replayed},
    {"reads_needed", "unit -> real", true, reads_needed},
    {0},
};

/* The figures */

static void account_for_memory(ModelResult *result, const ModelScenario *scenario)
{
    g_autoptr(GArray) machines = model_storage_new(scenario, result->profile.partition);
    const ModelStorage *all = (const void *)machines->data, *fullest = all;
    for (const ModelStorage *each = all; each < all + machines->len; each++)
        fullest = each->file_bytes > fullest->file_bytes ? each : fullest;
    g_autofree char *note = g_strdup_printf("for %s of lists, on the fullest machine",
                                            base_format_size(fullest->list_bytes).text);
    model_result_add_total(result, "page_cache", "Page cache", MODEL_SIZE,
                           fmax(fullest->cache_bytes, 0), note);
    if (fullest->cache_bytes < 0)
        base_warn(result->warnings,
                  "machine.ram is %s short of holding even machine %td's lexicons and "
                  "tables of documents, whose reads are not simulated; it would be slower "
                  "than this",
                  base_format_size(-fullest->cache_bytes).text, fullest - all + 1);
}

static void account_for_pages(ModelResult *result, ModelRuns runs)
{
    double touched = model_runs_charged(runs, "disks.touched"), queries = (double)result->queries;
    double missed = model_runs_charged(runs, "disks.missed");
    model_result_add_total(result, "page_hits", "Page hits", MODEL_SHARE, 1 - missed / touched,
                           "of the pages touched, from a warm start");
    model_result_add(result, "from_memory", "From memory", MODEL_SHARE,
                     model_runs_mean(runs, "disks.from_memory"), "of the requests");
    model_result_add_total(result, "disk_reads", "Disk reads", MODEL_NUMBER,
                           model_runs_charged(runs, "disks.reads") / queries, "for each query");
    model_result_add_total(result, "disk_bytes", "Read from disk", MODEL_SIZE,
                           ENGINE_PAGE_BYTES * missed / queries, "for each query");
    double helped = model_runs_mean(runs, "disks.helped_by_replay").value;
    if (helped > MODEL_HARMLESS_REPLAY)
        base_warn(
            result->warnings,
            "replaying a short log inflates the page cache's hit rate: %s of the requests found "
            "pages that only their own last replay had left, and without those it is %s; use a "
            "longer log",
            base_format_share(helped).text,
            base_format_share(1 - (missed + model_runs_charged(runs, "disks.replayed")) / touched)
                .text);
}

static void account(ModelResult *result, const ModelScenario *scenario, ModelRuns runs)
{
    if (!has_disks(scenario))
        return;
    model_result_use(result, MODEL_DISKS, runs, "seeking", (double)scenario->machine.disk.parallel);
    model_result_use(result, MODEL_DISKS, runs, "transferring", 1);
    if (has_ram(scenario)) {
        account_for_memory(result, scenario);
        account_for_pages(result, runs);
    }
}

const ModelPart model_disks_part = {keys,      check,      set_parameters, externs,
                                    new_state, free_state, account};
