#include "models/scenario/rules.h"

#include "base/quantity.h"
#include "models/limits.h"
#include "models/parts/part.h"
#include "models/parts/traffic/classes.h"

#include <errno.h>
#include <unistd.h>

static BasePosition place_of(const ModelScenario *scenario, const char *key)
{
    return model_scenario_input(scenario, key)->at;
}

static bool check_file(const ModelScenario *scenario, const char *key, const char *path,
                       GError **error)
{
    if (!path || access(path, R_OK) == 0)
        return true;
    const char *cause = g_strerror(errno);
    return base_error_at(error, place_of(scenario, key), "%s: %s: %s", key, path, cause);
}

static bool check_generated(const ModelScenario *scenario, GError **error)
{
    ModelSampleOptions sample = scenario->work.generate;
    if ((double)sample.documents * sample.document_words <= MODEL_MAX_GENERATED_WORDS)
        return true;
    return base_error_at(
        error, place_of(scenario, "work.generate.documents"),
        "these documents hold more than the %s words that a scenario may generate; "
        "generate at most %.0f, and add work.scale_to: %" G_GUINT64_FORMAT,
        base_format_count(MODEL_MAX_GENERATED_WORDS).text,
        floor(MODEL_MAX_GENERATED_WORDS / sample.document_words), sample.documents);
}

static bool check_work(const ModelScenario *scenario, BasePosition whole, bool built_in,
                       GError **error)
{
    if (!check_file(scenario, "cluster.net", scenario->cluster.net, error) ||
        !check_file(scenario, "work.index", scenario->work.index, error) ||
        !check_file(scenario, "work.queries", scenario->work.queries, error))
        return false;
    if (scenario->work.index && !scenario->work.queries &&
        !model_classes_all_have_logs(scenario->load.classes))
        return base_error_at(error, place_of(scenario, "work.index"),
                             "work.index needs work.queries, a file of queries to run against it");
    if (!scenario->work.index && !scenario->work.generate.documents &&
        !scenario->work.service.family && !built_in)
        return base_error_at(error, whole,
                             "there is no work; add work: {index: FILE, queries: FILE}, "
                             "work: {generate: {documents: 20000}}, or work: {service: 10 ms}");
    if (scenario->work.filter.add > scenario->work.filter.insert)
        return base_error_at(error, place_of(scenario, "work.filter.add"),
                             "work.filter.add must be at most work.filter.insert");
    if (scenario->work.filter.insert > 0 && scenario->work.match == ENGINE_MATCH_BOOLEAN)
        return base_error_at(error, place_of(scenario, "work.filter.insert"),
                             "work.filter leaves postings unread, so it cannot serve "
                             "work.match: boolean; keep one");
    return true;
}

static bool takes_time(const ModelScenario *scenario)
{
    for (size_t i = 0; i < scenario->load.classes.count; i++) {
        if (scenario->load.classes.each[i].service.mean > 0)
            return true;
    }
    bool has_barriers = scenario->cluster.mode == MODEL_SYNC && scenario->cluster.p > 1;
    return scenario->work.service.mean > 0 || scenario->costs.F > 0 || scenario->costs.R > 0 ||
           scenario->costs.l > 0 ||
           scenario->costs.query + scenario->costs.request + scenario->costs.merge > 0 ||
           (has_barriers && scenario->costs.barrier > 0) ||
           (scenario->cluster.mode == MODEL_SYNC && scenario->costs.superstep > 0);
}

static bool check_load(const ModelScenario *scenario, BasePosition whole, GError **error)
{
    if (scenario->load.rate == 0 && scenario->load.users == 0 && !scenario->load.replay.file)
        return base_error_at(error, whole,
                             "there is no load; add load: {rate: 200/s}, or load: {users: 32}");
    if (scenario->load.users > 0 && scenario->load.think.mean == 0 && !takes_time(scenario))
        return base_error_at(error, place_of(scenario, "load.users"),
                             "nothing takes any time, so these users would ask without end; "
                             "give a service time, a cost or load.think");
    return true;
}

/* `key` counts the `things` in each of the n replicas. */
static bool check_total(const ModelScenario *scenario, const char *key, guint64 each,
                        const char *things, guint64 most, GError **error)
{
    guint64 total = scenario->cluster.n * each;
    if (total <= most)
        return true;
    g_autofree char *other = base_position_text(place_of(scenario, "cluster.n"));
    return base_error_at(error, place_of(scenario, key),
                         "%s times cluster.n (%s) is %s %s; the limit is %s", key, other,
                         base_format_count(total).text, things, base_format_count(most).text);
}

static bool check_run(const ModelScenario *scenario, GError **error)
{
    return scenario->run.queries == 0 || scenario->run.replications <= scenario->run.queries ||
           base_error_at(error, place_of(scenario, "run.replications"),
                         "run.replications must be at most run.queries, which they share");
}

/* A run to a precision holds all its replications at once, each with a token for every one. */
static bool check_replicated(const ModelScenario *scenario, GError **error)
{
    guint64 n = scenario->cluster.n;
    const struct {
        const char *things;
        guint64 count;
    } sizes[] = {
        {"searchers' threads", n * scenario->cluster.p * MAX(scenario->cluster.threads, 1)},
        {"brokers", n * scenario->cluster.k},
        {"cores", scenario->cluster.machines * scenario->machine.cores},
        {"users", scenario->load.users},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        if (sizes[i].count * scenario->run.replications > MODEL_MAX_REPLICATED)
            return model_scenario_refuse(
                scenario, "run.replications", error, "with %s %s in each, the limit is %s",
                base_format_count(sizes[i].count).text, sizes[i].things,
                base_format_count(MODEL_MAX_REPLICATED / sizes[i].count).text);
    }
    return true;
}

static bool check_parts(ModelScenario *scenario, GError **error)
{
    for (const ModelPart *const *part = model_parts; *part; part++) {
        if ((*part)->check && !(*part)->check(scenario, error))
            return false;
    }
    return true;
}

bool model_check_rules(ModelScenario *scenario, const BaseSource *source, bool built_in,
                       GError **error)
{
    BasePosition whole = {.source = source};
    if (scenario->is_workflow)
        return model_workflow_part.check(scenario, error);
    return check_total(scenario, "cluster.p", scenario->cluster.p, "searchers", MODEL_MAX_SEARCHERS,
                       error) &&
           check_total(scenario, "cluster.k", scenario->cluster.k, "brokers", MODEL_MAX_BROKERS,
                       error) &&
           check_work(scenario, whole, built_in, error) && check_generated(scenario, error) &&
           check_load(scenario, whole, error) && check_run(scenario, error) &&
           check_parts(scenario, error) && check_replicated(scenario, error);
}
