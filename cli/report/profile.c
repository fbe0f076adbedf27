#include "cli/report/profile.h"

#include "base/quantity.h"

#include <stdio.h>

static BaseText format_whole(double number)
{
    return base_format_count((guint64)round(number));
}

void cli_print_profile(const ModelProfile *profile)
{
    if (profile->queries == 0)
        return;
    if (profile->extrapolated) {
        printf("Scaled      extrapolated x%s to %s document%s, %s%s\n",
               base_format_number(profile->factor).text, format_whole(profile->documents).text,
               round(profile->documents) == 1 ? "" : "s",
               base_format_size(profile->document_bytes).text,
               profile->document_bytes > profile->text_bytes ? " with markup" : "");
        printf("            growth: fetched size^%.2f, ranked size^%.2f, terms size^%.2f\n",
               profile->work[MODEL_QUERY_FETCHED].growth, profile->work[MODEL_QUERY_RANKED].growth,
               profile->partition.heaps);
    }
    printf("Partition   %s of index: %s documents, %s terms\n",
           base_format_size(profile->partition.bytes).text,
           format_whole(profile->partition.documents).text,
           format_whole(profile->partition.terms).text);
}

static void add_sizes(JsonBuilder *json, const ModelProfile *profile)
{
    cli_json_begin_object(json, "collection");
    cli_json_count(json, "documents", (guint64)profile->documents);
    cli_json_number(json, "document_bytes", profile->document_bytes);
    cli_json_number(json, "text_bytes", profile->text_bytes);
    cli_json_end_object(json);
    cli_json_begin_object(json, "partition");
    cli_json_number(json, "documents", profile->partition.documents);
    cli_json_number(json, "terms", profile->partition.terms);
    cli_json_number(json, "postings", profile->partition.postings);
    cli_json_number(json, "bytes", profile->partition.bytes);
    cli_json_number(json, "list_bytes", profile->partition.list_bytes);
    cli_json_number(json, "lexicon_bytes", profile->partition.lexicon_bytes);
    cli_json_end_object(json);
}

static void add_work(JsonBuilder *json, const ModelProfile *profile)
{
    cli_json_begin_object(json, "work");
    cli_json_count(json, "queries", profile->queries);
    for (ModelQueryFigure figure = 0; figure < MODEL_QUERY_FIGURES; figure++) {
        cli_json_begin_object(json, model_query_figure_name(figure));
        cli_json_number(json, "mean", profile->work[figure].mean);
        cli_json_number(json, "p99", profile->work[figure].p99);
        cli_json_end_object(json);
    }
    cli_json_end_object(json);
}

static void add_extrapolation(JsonBuilder *json, const ModelProfile *profile)
{
    cli_json_begin_object(json, "extrapolated");
    cli_json_number(json, "factor", profile->factor);
    cli_json_count(json, "sample_documents", (guint64)profile->sample_documents);
    cli_json_begin_object(json, "growth");
    cli_json_number(json, "fetched", profile->work[MODEL_QUERY_FETCHED].growth);
    cli_json_number(json, "ranked", profile->work[MODEL_QUERY_RANKED].growth);
    cli_json_number(json, "terms", profile->partition.heaps);
    cli_json_end_object(json);
    cli_json_begin_array(json, "doubts");
    g_auto(GStrv) doubts = model_profile_doubts(profile);
    for (char **doubt = doubts; *doubt; doubt++)
        cli_json_string(json, NULL, *doubt);
    cli_json_end_array(json);
    cli_json_end_object(json);
}

void cli_add_profile_json(JsonBuilder *json, const ModelProfile *profile)
{
    if (profile->queries > 0) {
        add_sizes(json, profile);
        add_work(json, profile);
    } else {
        cli_json_null(json, "collection");
        cli_json_null(json, "partition");
        cli_json_null(json, "work");
    }
    if (profile->extrapolated)
        add_extrapolation(json, profile);
    else
        cli_json_null(json, "extrapolated");
}
