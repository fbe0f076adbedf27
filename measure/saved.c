#include "measure/saved.h"

#include "base/quantity.h"
#include "measure/json.h"

#include <math.h>
#include <string.h>

typedef struct {
    JsonObject *root;
    MeasureResult *result;
    BasePosition at;
    GError *error; /* of the first member that is damaged; reading goes on harmlessly */
} Reader;

typedef enum { NEEDED, MAY_BE_NULL } Need;

static void refuse(Reader *reader, const JsonNode *node, const char *path, const char *wanted)
{
    base_error_at(&reader->error, reader->at, "this measurement is damaged: \"%s\" is %s%s", path,
                  node ? "not " : "missing", node ? wanted : "");
}

/* NAN unless the node is a number. */
static double number_of(JsonNode *node)
{
    GType type = node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_value_type(node) : G_TYPE_NONE;
    return type == G_TYPE_DOUBLE || type == G_TYPE_INT64 ? json_node_get_double(node) : NAN;
}

/* A count or a time; 0 if it is damaged. */
static double amount_of(Reader *reader, JsonNode *node, const char *path)
{
    double number = number_of(node);
    if (number >= 0 && number < 1e18)
        return number;
    refuse(reader, node, path, "a number from 0 to 1e18");
    return 0;
}

/* A null gives 0. */
G_GNUC_PRINTF(3, 4)
static double amount_at(Reader *reader, Need need, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    JsonNode *node = measure_json_find(reader->root, path);
    return node && JSON_NODE_HOLDS_NULL(node) && need == MAY_BE_NULL
               ? 0
               : amount_of(reader, node, path);
}

/* An object or an array, as `type` says; or NULL. */
static JsonNode *node_at(Reader *reader, const char *path, JsonNodeType type, Need need)
{
    JsonNode *node = measure_json_find(reader->root, path);
    if (node && JSON_NODE_TYPE(node) == type)
        return node;
    if (!node || !JSON_NODE_HOLDS_NULL(node) || need == NEEDED)
        refuse(reader, node, path, type == JSON_NODE_ARRAY ? "a list" : "an object");
    return NULL;
}

static SimEstimate estimate_at(Reader *reader, const char *path)
{
    JsonNode *node = node_at(reader, path, JSON_NODE_OBJECT, MAY_BE_NULL);
    if (!node)
        return (SimEstimate){NAN, NAN, NAN};
    amount_at(reader, MAY_BE_NULL, "%s.value", path);
    JsonObject *object = json_node_get_object(node);
    return (SimEstimate){measure_json_number(object, "value"), measure_json_number(object, "low"),
                         measure_json_number(object, "high")};
}

static void read_amounts(Reader *reader, GArray *amounts, const char *path)
{
    JsonNode *node = node_at(reader, path, JSON_NODE_ARRAY, NEEDED);
    for (unsigned i = 0; node && i < json_array_get_length(json_node_get_array(node)); i++) {
        g_autofree char *name = g_strdup_printf("%s[%u]", path, i);
        double amount =
            amount_of(reader, json_array_get_element(json_node_get_array(node), i), name);
        g_array_append_val(amounts, amount);
    }
}

/* The place of the member's text among `names`, which end with NULL. */
static unsigned choice_at(Reader *reader, const char *path, const char *const *names)
{
    const char *text = measure_json_text(reader->root, path);
    unsigned choice = 0;
    if (!text || !base_parse_choice(text, names, &choice, NULL)) {
        g_autofree char *wanted = g_strjoinv(" or ", (char **)names);
        refuse(reader, measure_json_find(reader->root, path), path, wanted);
    }
    return choice;
}

static void read_figures(Reader *reader)
{
    MeasureResult *result = reader->result;
    const SimVerdict verdicts[] = {SIM_VERDICT_STABLE, SIM_VERDICT_OVERLOADED,
                                   SIM_VERDICT_UNDECIDED};
    const char *const names[] = {sim_verdict_name(verdicts[0]), sim_verdict_name(verdicts[1]),
                                 sim_verdict_name(verdicts[2]), NULL};
    result->verdict = verdicts[choice_at(reader, "verdict", names)];
    result->queries = (uint64_t)amount_at(reader, NEEDED, "queries");
    if (result->queries == 0)
        base_error_at(&reader->error, reader->at, "no query was answered in this measurement");
    result->throughput = estimate_at(reader, "throughput");
    if (result->verdict == SIM_VERDICT_OVERLOADED) {
        result->capacity = estimate_at(reader, "capacity");
    } else {
        result->latency.mean = estimate_at(reader, "latency.mean");
        result->latency.p99 = estimate_at(reader, "latency.p99");
    }
    result->machine.cores = (unsigned)fmin(amount_at(reader, NEEDED, "cores"), G_MAXINT);
    result->failure = g_strdup(measure_json_text(reader->root, "failure"));
    for (MeasureEnding ending = 0; ending < MEASURE_ENDINGS; ending++)
        result->endings[ending] =
            (uint64_t)amount_at(reader, NEEDED, "endings.%s", measure_ending_name(ending));
    read_amounts(reader, result->latencies, "latencies");
    read_amounts(reader, result->timeline, "timeline");
}

/* It has only the roles whose time is known, which all of MOSE's are unless it failed. */
static void read_processor(Reader *reader)
{
    MeasureResult *result = reader->result;
    JsonNode *node = node_at(reader, "processor", JSON_NODE_OBJECT, NEEDED);
    for (MeasureRole role = 0; node && role < MEASURE_ROLES; role++) {
        const char *name = measure_role_name(role);
        bool is_known =
            result->system == MEASURE_MOSE && role <= MEASURE_SEARCHERS && !result->failure;
        if (!is_known && !json_object_has_member(json_node_get_object(node), name))
            continue;
        double each_s = amount_at(reader, is_known ? NEEDED : MAY_BE_NULL, "processor.%s", name);
        result->processor_s[role] = each_s > 0 ? each_s : NAN;
    }
}

/* It has only the kinds that there were. */
static void read_kinds(Reader *reader)
{
    JsonNode *node = node_at(reader, "kinds", JSON_NODE_OBJECT, NEEDED);
    for (MeasureKind kind = 0; node && kind < MEASURE_KINDS; kind++) {
        const char *name = measure_kind_name(kind);
        if (!json_object_has_member(json_node_get_object(node), name))
            continue;
        MeasureTasks *all = &reader->result->kinds[kind];
        all->count = (uint64_t)amount_at(reader, NEEDED, "kinds.%s.count", name);
        all->fetched = (uint64_t)amount_at(reader, NEEDED, "kinds.%s.fetched", name);
        all->ranked = (uint64_t)amount_at(reader, NEEDED, "kinds.%s.ranked", name);
        all->processor_s = amount_at(reader, NEEDED, "kinds.%s.processor", name);
    }
}

static void read_task(JsonArray *tasks G_GNUC_UNUSED, unsigned position, JsonNode *node, void *data)
{
    Reader *reader = data;
    g_autofree char *path = g_strdup_printf("tasks[%u]", position);
    JsonArray *row = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    JsonNode *first =
        row && json_array_get_length(row) >= 4 ? json_array_get_element(row, 0) : NULL;
    const char *name = first && JSON_NODE_HOLDS_VALUE(first) ? json_node_get_string(first) : NULL;
    MeasureTask task = {0};
    while (task.kind < MEASURE_KINDS && g_strcmp0(name, measure_kind_name(task.kind)) != 0)
        task.kind++;
    if (task.kind == MEASURE_KINDS || reader->result->kinds[task.kind].count == 0) {
        refuse(reader, node, path, "one of the \"kinds\" and three numbers");
        return;
    }
    double amounts[3];
    for (unsigned i = 0; i < G_N_ELEMENTS(amounts); i++) {
        g_autofree char *inner = g_strdup_printf("%s[%u]", path, i + 1);
        amounts[i] = amount_of(reader, json_array_get_element(row, i + 1), inner);
    }
    task = (MeasureTask){task.kind, (uint64_t)amounts[0], (uint64_t)amounts[1], amounts[2]};
    g_array_append_val(reader->result->tasks, task);
}

static void read_mose(Reader *reader)
{
    MeasureResult *result = reader->result;
    result->machines = (unsigned)fmin(amount_at(reader, NEEDED, "machines"), G_MAXINT);
    /* A run that failed may have left no accounts. */
    result->ledger.messages =
        amount_at(reader, result->failure ? MAY_BE_NULL : NEEDED, "ledger.messages");
    result->byte_s = amount_at(reader, MAY_BE_NULL, "byte");
    for (MeasureRole role = 0; role <= MEASURE_SEARCHERS; role++) {
        const char *name = measure_role_name(role);
        MeasureSteps *steps = &result->steps[role];
        steps->processor_s = amount_at(reader, NEEDED, "steps.%s.processor", name);
        steps->engine_s = amount_at(reader, NEEDED, "steps.%s.engine", name);
        steps->sent_bytes = (uint64_t)amount_at(reader, NEEDED, "steps.%s.sent_bytes", name);
    }
    read_kinds(reader);
    JsonNode *tasks = node_at(reader, "tasks", JSON_NODE_ARRAY, NEEDED);
    if (tasks)
        json_array_foreach_element(json_node_get_array(tasks), read_task, reader);
}

static void read_input(JsonObject *inputs, const char *key, JsonNode *node, void *data)
{
    Reader *reader = data;
    JsonObject *input = measure_json_object(inputs, key);
    const char *value = input ? measure_json_text(input, "value") : NULL;
    if (!value) {
        g_autofree char *path = g_strconcat("inputs.", key, NULL);
        refuse(reader, node, path, "an object with a text for \"value\"");
        return;
    }
    bool is_assumed =
        g_strcmp0(measure_json_text(input, "origin"), model_origin_name(MODEL_ASSUMED)) == 0;
    measure_result_set_input(reader->result, key, value, is_assumed ? MODEL_ASSUMED : MODEL_GIVEN);
}

static bool check_head(JsonObject *root, BasePosition at, GError **error)
{
    if (!root && strstr(at.source->text, "\"" MEASURE_FORMAT "\""))
        return base_error_at(error, at, "this measurement is cut short, or is not valid JSON");
    if (!root || g_strcmp0(measure_json_text(root, "format"), MEASURE_FORMAT) != 0)
        return base_error_at(error, at, "this is not a measurement; `wpse measure -o` saves one");
    double version = number_of(measure_json_find(root, "version"));
    if (!(version >= 1 && version == floor(version)))
        return base_error_at(error, at, "a measurement needs a whole number for \"version\"");
    if (version > MEASURE_VERSION)
        return base_error_at(error, at,
                             "this measurement has version %.0f, and this wpse reads version %d; "
                             "use a newer wpse, or measure again",
                             version, MEASURE_VERSION);
    return true;
}

MeasureResult *measure_result_read(const char *path, GError **error)
{
    g_autoptr(BaseSource) source = base_source_read(path, MEASURE_MOST_SAVED_BYTES, error);
    if (!source)
        return NULL;
    g_autoptr(JsonObject) root = measure_json_read(source);
    if (!check_head(root, (BasePosition){.source = source}, error))
        return NULL;
    Reader reader = {root, .at = {.source = source}};
    const char *const systems[] = {[MEASURE_MOSE] = measure_system_name(MEASURE_MOSE),
                                   [MEASURE_SERVER] = measure_system_name(MEASURE_SERVER),
                                   NULL};
    g_autoptr(MeasureResult) result = measure_result_new(choice_at(&reader, "system", systems));
    reader.result = result;
    read_figures(&reader);
    read_processor(&reader);
    if (result->system == MEASURE_MOSE)
        read_mose(&reader);
    JsonNode *inputs = node_at(&reader, "inputs", JSON_NODE_OBJECT, NEEDED);
    if (inputs)
        json_object_foreach_member(json_node_get_object(inputs), read_input, &reader);
    if (!reader.error)
        return g_steal_pointer(&result);
    g_propagate_error(error, reader.error);
    return NULL;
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
