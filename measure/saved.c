#include "measure/saved.h"

#include "base/quantity.h"
#include "measure/json.h"

#include <math.h>
#include <string.h>

static JsonObject *object_in(JsonObject *root, const char *section, const char *name)
{
    JsonObject *outer = measure_json_object(root, section);
    return outer ? measure_json_object(outer, name) : NULL;
}

/* 0 for whatever cannot be a count or a time. */
static double amount_of(JsonNode *node)
{
    double number = node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_double(node) : 0;
    return number > 0 && number < 1e18 ? number : 0;
}

static double amount_in(JsonObject *object, const char *path)
{
    return object ? amount_of(measure_json_find(object, path)) : 0;
}

static SimEstimate estimate_at(JsonObject *root, const char *path)
{
    JsonObject *object = measure_json_object(root, path);
    if (!object)
        return (SimEstimate){NAN, NAN, NAN};
    return (SimEstimate){measure_json_number(object, "value"), measure_json_number(object, "low"),
                         measure_json_number(object, "high")};
}

static void read_amounts(GArray *amounts, JsonArray *array)
{
    for (unsigned i = 0; array && i < json_array_get_length(array); i++)
        g_array_append_vals(amounts, &(double){amount_of(json_array_get_element(array, i))}, 1);
}

static void read_figures(MeasureResult *result, JsonObject *root)
{
    const char *verdict = measure_json_text(root, "verdict");
    const SimVerdict decided[] = {SIM_VERDICT_STABLE, SIM_VERDICT_OVERLOADED};
    result->verdict = SIM_VERDICT_UNDECIDED;
    for (size_t i = 0; i < G_N_ELEMENTS(decided); i++) {
        if (g_strcmp0(verdict, sim_verdict_name(decided[i])) == 0)
            result->verdict = decided[i];
    }
    result->queries = (uint64_t)amount_in(root, "queries");
    result->throughput = estimate_at(root, "throughput");
    result->capacity = estimate_at(root, "capacity");
    result->latency.mean = estimate_at(root, "latency.mean");
    result->latency.p99 = estimate_at(root, "latency.p99");
    result->machine.cores = (unsigned)fmin(amount_in(root, "cores"), G_MAXINT);
    result->machines = (unsigned)fmin(amount_in(root, "machines"), G_MAXINT);
    result->ledger.messages = amount_in(root, "ledger.messages");
    result->failure = g_strdup(measure_json_text(root, "failure"));
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++)
        result->endings[ending] =
            (uint64_t)amount_in(measure_json_object(root, "endings"), measure_ending_name(ending));
    result->byte_s = amount_in(root, "byte");
    read_amounts(result->latencies, measure_json_array(root, "latencies"));
    read_amounts(result->timeline, measure_json_array(root, "timeline"));
}

static void read_roles(MeasureResult *result, JsonObject *root)
{
    for (MeasureRole role = 0; role < MEASURE_ROLES; role++) {
        double each_s = amount_in(measure_json_object(root, "processor"), measure_role_name(role));
        JsonObject *steps = object_in(root, "steps", measure_role_name(role));
        result->processor_s[role] = each_s > 0 ? each_s : NAN;
        result->steps[role] =
            (MeasureSteps){.processor_s = amount_in(steps, "processor"),
                           .engine_s = amount_in(steps, "engine"),
                           .sent_bytes = (uint64_t)amount_in(steps, "sent_bytes")};
    }
}

static void read_task(MeasureResult *result, JsonNode *node)
{
    JsonArray *row = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    if (!row || json_array_get_length(row) < 4)
        return;
    JsonNode *name = json_array_get_element(row, 0);
    for (MeasureKind kind = 0; JSON_NODE_HOLDS_VALUE(name) && kind < MEASURE_KINDS; kind++) {
        MeasureTask task = {kind, (uint64_t)amount_of(json_array_get_element(row, 1)),
                            (uint64_t)amount_of(json_array_get_element(row, 2)),
                            amount_of(json_array_get_element(row, 3))};
        if (g_strcmp0(json_node_get_string(name), measure_kind_name(kind)) == 0)
            g_array_append_val(result->tasks, task);
    }
}

static void read_tasks(MeasureResult *result, JsonObject *root)
{
    for (MeasureKind kind = 0; kind < MEASURE_KINDS; kind++) {
        JsonObject *all = object_in(root, "kinds", measure_kind_name(kind));
        result->kinds[kind] =
            (MeasureTasks){(uint64_t)amount_in(all, "count"), (uint64_t)amount_in(all, "fetched"),
                           (uint64_t)amount_in(all, "ranked"), amount_in(all, "processor")};
    }
    JsonArray *tasks = measure_json_array(root, "tasks");
    for (unsigned i = 0; tasks && i < json_array_get_length(tasks); i++)
        read_task(result, json_array_get_element(tasks, i));
}

static void read_input(JsonObject *inputs, const char *key, JsonNode *node G_GNUC_UNUSED,
                       void *result)
{
    JsonObject *input = measure_json_object(inputs, key);
    const char *value = input ? measure_json_text(input, "value") : NULL;
    if (!value)
        return;
    bool is_assumed =
        g_strcmp0(measure_json_text(input, "origin"), model_origin_name(MODEL_ASSUMED)) == 0;
    measure_result_set_input(result, key, value, is_assumed ? MODEL_ASSUMED : MODEL_GIVEN);
}

static bool check_head(JsonObject *root, BasePosition at, GError **error)
{
    if (!root && strstr(at.source->text, "\"" MEASURE_FORMAT "\""))
        return base_error_at(error, at, "this measurement is cut short, or is not valid JSON");
    if (!root || g_strcmp0(measure_json_text(root, "format"), MEASURE_FORMAT) != 0)
        return base_error_at(error, at, "this is not a measurement; `wpse measure -o` saves one");
    double version = measure_json_number(root, "version");
    if (!(version >= 1 && version == floor(version)))
        return base_error_at(error, at, "a measurement needs a whole number for \"version\"");
    if (version > MEASURE_VERSION)
        return base_error_at(error, at,
                             "this measurement has version %.0f, and this wpse reads version %d; "
                             "use a newer wpse, or measure again",
                             version, MEASURE_VERSION);
    return amount_in(root, "queries") >= 1 ||
           base_error_at(error, at, "no query was answered in this measurement");
}

MeasureResult *measure_result_read(const char *path, GError **error)
{
    g_autoptr(BaseSource) source = base_source_read(path, MEASURE_MOST_SAVED_BYTES, error);
    if (!source)
        return NULL;
    g_autoptr(JsonObject) root = measure_json_read(source);
    if (!check_head(root, (BasePosition){.source = source}, error))
        return NULL;
    bool is_mose =
        g_strcmp0(measure_json_text(root, "system"), measure_system_name(MEASURE_MOSE)) == 0;
    MeasureResult *result = measure_result_new(is_mose ? MEASURE_MOSE : MEASURE_SERVER);
    read_figures(result, root);
    read_roles(result, root);
    read_tasks(result, root);
    JsonObject *inputs = measure_json_object(root, "inputs");
    if (inputs)
        json_object_foreach_member(inputs, read_input, result);
    return result;
}

bool measure_result_is_local(const MeasureResult *result)
{
    return result->system == MEASURE_MOSE ? result->machines <= 1
                                          : result->processor_s[MEASURE_THE_SERVER] > 0;
}

guint64 measure_result_whole(const MeasureResult *result, const char *key, guint64 otherwise)
{
    const char *text = measure_result_input(result, key);
    guint64 whole;
    return text && base_parse_whole(text, 0, G_MAXUINT64, &whole, NULL) ? whole : otherwise;
}

char *measure_result_load(const MeasureResult *result)
{
    const char *users = measure_result_input(result, "load.users");
    return users ? g_strdup_printf("%s user%s", users, strcmp(users, "1") == 0 ? "" : "s")
                 : g_strdup(measure_result_input(result, "load.rate"));
}

char *measure_result_configuration(const MeasureResult *result)
{
    GString *text = g_string_new(NULL);
    const char *const words[] = {"cluster.protocol", "cluster.mode"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (measure_result_input(result, words[i]))
            g_string_append_printf(text, "%s ", measure_result_input(result, words[i]));
    }
    g_string_append_printf(text, "n=%" G_GUINT64_FORMAT,
                           measure_result_whole(result, "cluster.n", 1));
    if (measure_result_whole(result, "cluster.k", 0) > 0)
        g_string_append_printf(text, " k=%s", measure_result_input(result, "cluster.k"));
    g_string_append_printf(text, " p=%" G_GUINT64_FORMAT,
                           measure_result_whole(result, "cluster.p", 1));
    return g_string_free(text, FALSE);
}
