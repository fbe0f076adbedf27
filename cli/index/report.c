#include "cli/index/report.h"

#include "base/quantity.h"
#include "cli/command.h"
#include "cli/json.h"

#include <stdio.h>

/* Each of these is something that the user may want to repair, so all that are known are named. */
static bool deserves_every_place(EngineSkipReason reason)
{
    return reason == ENGINE_SKIP_CHANGED || reason == ENGINE_SKIP_PIPED ||
           reason == ENGINE_SKIP_DAMAGED || reason == ENGINE_SKIP_GARBLED;
}

static void warn_of_skips(EngineSkipReason reason, EngineTally skipped)
{
    const char *cause = engine_skip_name(reason).text;
    if (!deserves_every_place(reason)) {
        cli_warn("skipped %s (%s), first at %s", base_format_count(skipped.count).text, cause,
                 (const char *)skipped.places->pdata[0]);
        return;
    }
    for (unsigned i = 0; i < skipped.places->len; i++)
        cli_warn("skipped %s (%s)", (const char *)skipped.places->pdata[i], cause);
    if (skipped.count > skipped.places->len)
        cli_warn("skipped %s more (%s)",
                 base_format_count(skipped.count - skipped.places->len).text, cause);
}

void cli_warn_of_losses(const EngineIndexReport *report)
{
    for (EngineSkipReason reason = 0; reason < ENGINE_SKIP_REASONS; reason++) {
        if (report->skipped[reason].count > 0 && !engine_skip_name(reason).is_routine)
            warn_of_skips(reason, report->skipped[reason]);
    }
    const EngineBuilderCounts *counts = &report->counts;
    if (counts->misencoded > 0)
        cli_warn("documents with invalid characters: %s, first %s; some of their words may be lost",
                 base_format_count(counts->misencoded).text, counts->first_misencoded);
    if (counts->long_words > 0)
        cli_warn("words left out for being longer than %d bytes: %s", ENGINE_MAX_WORD_BYTES,
                 base_format_count(counts->long_words).text);
    if (counts->repeated_ids > 0 && !report->has_captures)
        cli_warn("documents with the id of an earlier one: %s; all are indexed, but results cannot "
                 "tell them apart",
                 base_format_count(counts->repeated_ids).text);
}

static void add_summary(JsonBuilder *json, const EngineSummary *summary, uint64_t size_bytes)
{
    cli_json_count(json, "documents", summary->documents);
    cli_json_count(json, "terms", summary->terms);
    cli_json_count(json, "postings", summary->postings);
    cli_json_count(json, "words", summary->words);
    cli_json_count(json, "files", summary->files);
    cli_json_count(json, "document_bytes", summary->document_bytes);
    cli_json_count(json, "text_bytes", summary->text_bytes);
    cli_json_count(json, "bytes", size_bytes);
    cli_json_string(json, "stem", *summary->language ? summary->language : NULL);
}

static void print_report_as_json(const EngineIndexReport *report)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    add_summary(json, &report->after, report->size_bytes);
    cli_json_begin_object(json, "added");
    cli_json_count(json, "documents", report->after.documents - report->before.documents);
    cli_json_count(json, "files", report->after.files - report->before.files);
    cli_json_end_object(json);
    cli_json_begin_object(json, "skipped");
    for (EngineSkipReason reason = 0; reason < ENGINE_SKIP_REASONS; reason++)
        cli_json_count(json, engine_skip_name(reason).key, report->skipped[reason].count);
    cli_json_end_object(json);
    cli_json_begin_object(json, "skipped_at");
    for (EngineSkipReason reason = 0; reason < ENGINE_SKIP_REASONS; reason++) {
        const GPtrArray *places = report->skipped[reason].places;
        if (!places || engine_skip_name(reason).is_routine)
            continue;
        cli_json_begin_array(json, engine_skip_name(reason).key);
        for (unsigned i = 0; i < places->len; i++)
            cli_json_string(json, NULL, places->pdata[i]);
        cli_json_end_array(json);
    }
    cli_json_end_object(json);
    cli_json_count(json, "misencoded", report->counts.misencoded);
    cli_json_count(json, "long_words", report->counts.long_words);
    cli_json_count(json, "repeated_ids", report->counts.repeated_ids);
    cli_json_print(json);
}

static void print_row(const char *heading, BaseText amount, const char *rest)
{
    printf("%-10s %13s  %s\n", heading, amount.text, rest);
}

void cli_print_index_report(const EngineIndexReport *report, const char *path, bool as_json)
{
    if (as_json) {
        print_report_as_json(report);
        return;
    }
    const EngineSummary *before = &report->before, *after = &report->after;
    print_row("Indexed", base_format_count(after->files - before->files), "files");
    print_row("", base_format_count(after->documents - before->documents), "documents");
    print_row("", base_format_size((double)(after->text_bytes - before->text_bytes)), "of text");
    const char *heading = "Skipped";
    for (EngineSkipReason reason = 0; reason < ENGINE_SKIP_REASONS; reason++) {
        if (report->skipped[reason].count == 0)
            continue;
        print_row(heading, base_format_count(report->skipped[reason].count),
                  engine_skip_name(reason).text);
        heading = "";
    }
    printf("\n%s: %s documents, %s terms, %s postings, %s\n", path,
           base_format_count(after->documents).text, base_format_count(after->terms).text,
           base_format_count(after->postings).text,
           base_format_size((double)report->size_bytes).text);
    if (report->counts.repeated_ids > 0 && report->has_captures)
        printf("Later captures of a URL, each a document of its own: %s\n",
               base_format_count(report->counts.repeated_ids).text);
}

static void print_info_as_json(const EngineIndex *index)
{
    g_autoptr(JsonBuilder) json = cli_json_new();
    add_summary(json, engine_index_summary(index), engine_index_size_bytes(index));
    cli_json_count(json, "version", ENGINE_FORMAT_VERSION);
    cli_json_begin_object(json, "sections");
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        cli_json_count(json, engine_section_name(section).key,
                       engine_index_section_bytes(index, section));
    cli_json_end_object(json);
    cli_json_print(json);
}

void cli_print_index_info(const EngineIndex *index, const char *path, bool as_json)
{
    if (as_json) {
        print_info_as_json(index);
        return;
    }
    const EngineSummary *summary = engine_index_summary(index);
    printf("%s: format version %d, %s%s; every checksum is right\n\n", path, ENGINE_FORMAT_VERSION,
           *summary->language ? "stemmed as " : "not stemmed", summary->language);
    print_row("Collection", base_format_count(summary->files), "files");
    print_row("", base_format_count(summary->documents), "documents");
    print_row("", base_format_size((double)summary->document_bytes), "as stored, uncompressed");
    print_row("", base_format_size((double)summary->text_bytes), "of text");
    print_row("", base_format_count(summary->words), "words");
    print_row("Index", base_format_count(summary->terms), "terms");
    print_row("", base_format_count(summary->postings), "postings");
    double bits = 8 * (double)engine_index_section_bytes(index, ENGINE_SECTION_POSTINGS);
    print_row("", base_format_number(bits / (double)summary->postings), "bits a posting");
    print_row("Size", base_format_size((double)engine_index_size_bytes(index)), "in all");
    for (EngineSection section = 0; section < ENGINE_SECTIONS; section++)
        print_row("", base_format_size((double)engine_index_section_bytes(index, section)),
                  engine_section_name(section).text);
}
