/* What a graph shows, for a program. An answer that the graph leaves open is null. */
#include "cli/json.h"
#include "cli/states/parts.h"
#include "petri/explore/way.h"

typedef struct {
    const PetriGraph *graph;
    unsigned detours; /* traces so far that are longer than a path of the graph */
} Tracer;

static void add_answer(JsonBuilder *json, const char *name, PetriAnswer answer)
{
    if (answer == PETRI_OPEN)
        cli_json_null(json, name);
    else
        cli_json_bool(json, name, answer == PETRI_YES);
}

static void add_tokens(JsonBuilder *json, const char *name, int64_t count)
{
    if (count == PETRI_OMEGA)
        cli_json_null(json, name);
    else
        cli_json_count(json, name, (guint64)count);
}

static void add_trace(JsonBuilder *json, const char *name, Tracer *tracer, uint32_t state)
{
    if (state == PETRI_NO_STATE) {
        cli_json_null(json, name);
        return;
    }
    g_autoptr(PetriWay) way = petri_way_new(tracer->graph, state);
    tracer->detours += way->length > way->distance;
    cli_json_begin_array(json, name);
    for (char **move = way->moves; *move; move++)
        cli_json_string(json, NULL, *move);
    cli_json_end_array(json);
}

static void add_extent(JsonBuilder *json, const PetriGraph *graph)
{
    static const char *const views[] = {[PETRI_VIEW_UNTIMED] = "untimed",
                                        [PETRI_VIEW_TIMED] = "timed",
                                        [PETRI_VIEW_COVER] = "cover"};
    static const char *const stops[] = {
        [PETRI_ALL_FOUND] = "found",    [PETRI_LEVELS_DONE] = "levels",
        [PETRI_STATE_LIMIT] = "states", [PETRI_MEMORY_LIMIT] = "memory",
        [PETRI_TIME_LIMIT] = "time",    [PETRI_INTERRUPTED] = "interrupted",
        [PETRI_FAULTED] = "failure",
    };
    const PetriRule *rule = graph->rule;
    cli_json_string(json, "graph", views[rule->view]);
    if (rule->rounds)
        cli_json_number(json, "grid", rule->tick);
    else
        cli_json_null(json, "grid");
    cli_json_bool(json, "complete", graph->end == PETRI_EXPLORED);
    cli_json_string(json, "stopped", stops[graph->end]);
    cli_json_string(json, "approximation",
                    rule->excess || graph->first_omega == PETRI_NO_STATE ? rule->excess
                                                                         : rule->hindrance);
    cli_json_count(json, "states", graph->states);
    cli_json_count(json, "edges", graph->edges);
    add_tokens(json, "max_tokens_in_place", graph->most.alike);
    add_tokens(json, "max_tokens_in_marking", graph->most.all);
    add_answer(json, "bounded", petri_is_bounded(graph));
    add_answer(json, "deadlock", petri_has_deadlock(graph));
    cli_json_count(json, "deadlocks", graph->dead_count);
    cli_json_count(json, "endings", graph->ended_count);
}

static void add_conditions(JsonBuilder *json, Tracer *tracer, const CliFindings *findings)
{
    for (int sought = 0; sought < 2; sought++) {
        cli_json_begin_array(json, sought ? "find" : "always");
        for (unsigned i = 0; i < findings->graph->rule->net->conditions->len; i++) {
            if (findings->sought[i] != sought)
                continue;
            cli_json_begin_object(json, NULL);
            cli_json_string(json, "condition", findings->conditions[i].text);
            add_answer(json, sought ? "found" : "holds", cli_condition_answer(findings, i));
            add_trace(json, "trace", tracer, findings->graph->found[i]);
            cli_json_end_object(json);
        }
        cli_json_end_array(json);
    }
}

static void add_properties(JsonBuilder *json, Tracer *tracer, const PetriProperties *properties)
{
    const PetriNet *net = tracer->graph->rule->net;
    add_answer(json, "live", properties->live);
    add_answer(json, "quasi_live", properties->quasi_live);
    add_answer(json, "reversible", properties->reversible);
    add_answer(json, "home", properties->has_home);
    add_answer(json, "can_end", properties->can_end);
    cli_json_count(json, "home_markings", properties->home_count);
    cli_json_begin_object(json, "places");
    for (unsigned i = 0; i < net->places->len; i++) {
        const PetriPlace *place = net->places->pdata[i];
        if (place->hidden)
            continue;
        cli_json_begin_object(json, place->name);
        add_tokens(json, "max_tokens", properties->bounds[i].most.all);
        add_tokens(json, "max_alike", properties->bounds[i].most.alike);
        add_trace(json, "trace", tracer, properties->bounds[i].state);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
    cli_json_begin_object(json, "transitions");
    for (unsigned i = 0; i < net->transitions->len; i++) {
        cli_json_begin_object(json, ((const PetriTransition *)net->transitions->pdata[i])->name);
        add_answer(json, "fires", properties->transitions[i].fires);
        add_answer(json, "live", properties->transitions[i].live);
        add_trace(json, "trace", tracer, properties->transitions[i].state);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

void cli_print_findings_json(const CliFindings *findings)
{
    const PetriGraph *graph = findings->graph;
    const PetriProperties *properties = findings->properties;
    g_autoptr(JsonBuilder) json = cli_json_new();
    add_extent(json, graph);
    Tracer tracer = {graph, 0};
    add_conditions(json, &tracer, findings);
    if (properties)
        add_properties(json, &tracer, properties);
    cli_json_begin_object(json, "traces");
    add_trace(json, "deadlock", &tracer, graph->first_deadlock);
    add_trace(json, "ending", &tracer, graph->first_ended);
    add_trace(json, "growth", &tracer, graph->first_omega);
    add_trace(json, "failure", &tracer, graph->faulty);
    add_trace(json, "home", &tracer, properties ? properties->first_home : PETRI_NO_STATE);
    add_trace(json, "no_return", &tracer, properties ? properties->no_return : PETRI_NO_STATE);
    cli_json_end_object(json);
    cli_json_count(json, "detours", tracer.detours);
    cli_json_print(json);
}
