#include "models/parts/traffic/classes.h"

#include "base/quantity.h"
#include "engine/log/query_file.h"
#include "models/parts/part.h"
#include "models/scenario/rows.h"

#define FAMILY "load.classes."
#define LEAST_SHARE 1e-4

enum { LONGEST_NAME = 60 }; /* in characters */
typedef enum { SHARE, SERVICE, QUERIES } Field;

static const char *const fields[] = {"share", "service", "queries", NULL};

/* Shares that add up to within this of 1, as 33% three times does, are scaled to fit. */
static const double rounding = 0.011;

static bool is_a_name(const char *name)
{
    if (!*name || !g_utf8_validate(name, -1, NULL) || g_utf8_strlen(name, -1) > LONGEST_NAME)
        return false;
    for (; *name; name = g_utf8_next_char(name)) {
        if (g_unichar_iscntrl(g_utf8_get_char(name)))
            return false;
    }
    return true;
}

/* NULL if there is no room for another. */
static ModelClass *find_or_add(ModelScenario *scenario, const char *name)
{
    ModelClasses *classes = &scenario->load.classes;
    if (!classes->each)
        classes->each = model_scenario_keep(scenario, g_new0(ModelClass, MODEL_MAX_CLASSES));
    for (size_t i = 0; i < classes->count; i++) {
        if (g_str_equal(classes->each[i].name, name))
            return &classes->each[i];
    }
    if (classes->count == MODEL_MAX_CLASSES)
        return NULL;
    classes->each[classes->count].name = model_scenario_keep(scenario, g_strdup(name));
    return &classes->each[classes->count++];
}

/* The key is load.classes.NAME.FIELD, and a name may hold dots. */
static bool read_member(const ModelValue *value, void *field G_GNUC_UNUSED, GError **error)
{
    const char *key = value->key->name, *dot = strrchr(key, '.');
    unsigned which = 0;
    if (dot < key + strlen(FAMILY) || !base_parse_choice(dot + 1, fields, &which, NULL))
        return model_value_refuse(
            value, error,
            "a class has a name, and under it share, service or queries, as "
            "in load.classes: {short: {share: 80%%}, long: {service: 50 ms}}");
    g_autofree char *name = g_strndup(key + strlen(FAMILY), (size_t)(dot - key) - strlen(FAMILY));
    if (!is_a_name(name))
        return base_error_at(error, value->input.at,
                             "load.classes: a name is one line of 1 to %d characters",
                             LONGEST_NAME);
    ModelClass *kind = find_or_add(value->scenario, name);
    if (!kind)
        return model_value_refuse(value, error, "the limit is %d classes", MODEL_MAX_CLASSES);
    return which == SHARE     ? model_read_number(value, &kind->share, error)
           : which == SERVICE ? model_read_delay(value, &kind->service, error)
                              : model_read_path(value, &kind->queries, error);
}

static const ModelKey keys[] = {
    {OWN_KEY(load.classes, read_member), .is_family = true, .range = {LEAST_SHARE, 1, true}},
    {.name = NULL},
};

static char *key_of(const ModelClass *kind, Field field)
{
    return g_strconcat(FAMILY, kind->name, ".", fields[field], NULL);
}

static bool refuse(const ModelScenario *scenario, const ModelClass *kind, Field field,
                   const char *reason, GError **error)
{
    g_autofree char *key = key_of(kind, field);
    return model_scenario_refuse(scenario, key, error, "%s", reason);
}

/* One class may leave its share out, and has the rest. */
static bool settle_shares(ModelScenario *scenario, GError **error)
{
    ModelClasses classes = scenario->load.classes;
    ModelClass *rest = NULL, *last = classes.each;
    double sum = 0;
    for (size_t i = 0; i < classes.count; i++) {
        ModelClass *kind = &classes.each[i];
        if (kind->share == 0 && rest)
            return refuse(scenario, kind, SHARE, "is missing; only one class may have the rest",
                          error);
        *(kind->share == 0 ? &rest : &last) = kind;
        sum += kind->share;
    }
    if (rest ? sum > 1 - LEAST_SHARE : fabs(sum - 1) > rounding) {
        g_autofree char *reason = g_strdup_printf(
            "the shares add up to %s%s", base_format_share(sum).text,
            rest ? ", which leaves nothing for the class without one" : "; they must come to 100%");
        return refuse(scenario, last, SHARE, reason, error);
    }
    if (rest)
        rest->share = 1 - sum;
    for (size_t i = 0; i < classes.count && !rest; i++)
        classes.each[i].share /= sum;
    return true;
}

static bool check(ModelScenario *scenario, GError **error)
{
    ModelClasses classes = scenario->load.classes;
    for (size_t i = 0; i < classes.count; i++) {
        const ModelClass *kind = &classes.each[i];
        if (kind->service.family && !scenario->work.service.family)
            return refuse(scenario, kind, SERVICE,
                          "needs work.service; with an index, give the class its own queries",
                          error);
        if (kind->queries && scenario->work.service.family)
            return refuse(scenario, kind, QUERIES,
                          "needs an index; with work.service, give the class its own service",
                          error);
    }
    return classes.count == 0 || settle_shares(scenario, error);
}

const ModelPart model_classes_part = {keys, .check = check};

size_t model_class_of(ModelClasses classes, const SimRandom *stream, uint64_t number)
{
    SimRandom random = sim_random_keyed(stream, &(int64_t){(int64_t)number}, 1);
    double left = sim_random_uniform(&random);
    size_t kind = 0;
    for (; kind + 1 < classes.count && left >= classes.each[kind].share; kind++)
        left -= classes.each[kind].share;
    return kind;
}

bool model_classes_all_have_logs(ModelClasses classes)
{
    for (size_t i = 0; i < classes.count; i++) {
        if (!classes.each[i].queries)
            return false;
    }
    return classes.count > 0;
}

/* A query that its file only numbers is numbered on, so that it keeps an id of its own. */
static void append_log(EngineQueryLog *log, const EngineQueryLog *own)
{
    for (size_t position = 0; position < engine_query_log_count(own); position++) {
        EngineLoggedQuery query = engine_query_log_at(own, position);
        g_autofree char *number = g_strdup_printf("%zu", position + 1);
        engine_query_log_add(log, g_str_equal(query.id, number) ? NULL : query.id, query.text,
                             NULL);
    }
}

bool model_classes_add_logs(const ModelScenario *scenario, EngineQueryLog *log,
                            ModelLogPart parts[static MODEL_MAX_CLASSES], GError **error)
{
    ModelLogPart common = {0, engine_query_log_count(log)};
    for (size_t i = 0; i < scenario->load.classes.count; i++) {
        const ModelClass *kind = &scenario->load.classes.each[i];
        parts[i] = common;
        if (!kind->queries)
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(EngineQueryLog) own =
            engine_query_log_read_for(kind->queries, scenario->work.match, NULL, &cause);
        if (!own)
            return refuse(scenario, kind, QUERIES, cause->message, error);
        parts[i] = (ModelLogPart){engine_query_log_count(log), engine_query_log_count(own)};
        append_log(log, own);
    }
    return true;
}
