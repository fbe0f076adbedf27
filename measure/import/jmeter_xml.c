/* JMeter's results as XML, streamed. A sample holds its redirects and embedded resources, and a
 * transaction may hold its samples.
 *
 *   <testResults><httpSample t="351" ts="1718000000250" s="true" lb="search" rm="OK">
 *     <java.net.URL>...</java.net.URL></httpSample>... */
#include "measure/import/jmeter.h"

#include "base/error.h"
#include "measure/import/lines.h"

#include <libxml/parser.h>

#define MOST_DEPTH 200
enum { CHUNK_BYTES = 1 << 16, WORDS_PER_ATTRIBUTE = 5 };

typedef struct {
    MeasureLog *log;
    xmlParserCtxt *parser;
    unsigned depth, sample_depth; /* the latter is 0 outside a sample */
    char *fields[MEASURE_JMETER_FIELDS];
    GString *url;
    bool in_url;
    const char *refusal;
} Reader;

static void clear_fields(Reader *reader)
{
    for (size_t i = 0; i < MEASURE_JMETER_FIELDS; i++)
        g_clear_pointer(&reader->fields[i], g_free);
    g_string_truncate(reader->url, 0);
    reader->sample_depth = 0;
}

static void refuse(Reader *reader, const char *reason)
{
    reader->refusal = reason;
    xmlStopParser(reader->parser);
}

static void begin_sample(Reader *reader, size_t count, const xmlChar **attributes)
{
    static const char *const names[] = {"ts", "t", "lb", "rm", "s"};
    for (size_t i = 0; i < count; i++, attributes += WORDS_PER_ATTRIBUTE) {
        for (size_t field = 0; field < G_N_ELEMENTS(names); field++) {
            if (strcmp((const char *)attributes[0], names[field]) == 0 && !reader->fields[field])
                reader->fields[field] =
                    g_strndup((const char *)attributes[3], (size_t)(attributes[4] - attributes[3]));
        }
    }
    reader->sample_depth = reader->depth;
    if (measure_jmeter_is_transaction(reader->fields[MEASURE_JMETER_MESSAGE])) {
        measure_log_count(reader->log, MEASURE_REPEATED);
        clear_fields(reader);
    }
}

static void begin_element(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                          const xmlChar *uri G_GNUC_UNUSED, int spaces G_GNUC_UNUSED,
                          const xmlChar **namespaces G_GNUC_UNUSED, int count,
                          int defaulted G_GNUC_UNUSED, const xmlChar **attributes)
{
    static const char *const samples[] = {"httpSample", "sample", NULL};
    Reader *reader = data;
    reader->log->line = (guint64)xmlSAX2GetLineNumber(reader->parser);
    if (++reader->depth > MOST_DEPTH)
        refuse(reader,
               "the XML is nested too deep: the limit is " G_STRINGIFY(MOST_DEPTH) " levels");
    else if (!g_strv_contains(samples, (const char *)name))
        reader->in_url = reader->sample_depth > 0 && reader->depth == reader->sample_depth + 1 &&
                         strcmp((const char *)name, "java.net.URL") == 0;
    else if (reader->sample_depth > 0)
        measure_log_count(reader->log, MEASURE_REPEATED);
    else
        begin_sample(reader, (size_t)count, attributes);
}

static void end_element(void *data, const xmlChar *name G_GNUC_UNUSED,
                        const xmlChar *prefix G_GNUC_UNUSED, const xmlChar *uri G_GNUC_UNUSED)
{
    Reader *reader = data;
    reader->in_url = false;
    if (reader->depth-- != reader->sample_depth)
        return;
    reader->fields[MEASURE_JMETER_URL] = reader->url->len ? g_strdup(reader->url->str) : NULL;
    measure_jmeter_add(reader->log, reader->fields);
    clear_fields(reader);
}

static void take_text(void *data, const xmlChar *text, int size_bytes)
{
    Reader *reader = data;
    if (reader->in_url && reader->url->len < MEASURE_MAX_LINE_BYTES)
        g_string_append_len(reader->url, (const char *)text, size_bytes);
}

static void take_doctype(void *data, const xmlChar *name G_GNUC_UNUSED,
                         const xmlChar *public G_GNUC_UNUSED, const xmlChar *system G_GNUC_UNUSED)
{
    refuse(data, "JMeter's results have no DOCTYPE");
}

/* JMeter saves responses with characters that XML forbids, so the parser reads on after errors. */
static void ignore_error(void *data G_GNUC_UNUSED, xmlError *error G_GNUC_UNUSED)
{
}

static bool feed(Reader *reader, GError **error)
{
    MeasureLog *log = reader->log;
    for (EngineView view = {0}; !view.is_final && !reader->refusal;) {
        if (!engine_source_look(log->source, CHUNK_BYTES, &view, error))
            return false;
        xmlParseChunk(reader->parser, view.text.bytes, (int)view.text.size, view.is_final);
        if (view.damage) {
            measure_log_pass_damage(log, &view);
            return true;
        }
        engine_source_drop(log->source, view.text.size);
        if (log->options->progress)
            log->options->progress(log->path, log->line, log->options->data);
    }
    if (reader->depth > 0)
        measure_log_count(log, MEASURE_CUT_SHORT);
    return !reader->refusal || base_error_in(error, log->path, "%s", reader->refusal);
}

static bool read_samples(MeasureLog *log, GError **error)
{
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = begin_element,
                             .endElementNs = end_element,
                             .characters = take_text,
                             .internalSubset = take_doctype,
                             .serror = (xmlStructuredErrorFunc)ignore_error};
    Reader reader = {log, .url = g_string_new(NULL)};
    reader.parser = xmlCreatePushParserCtxt(&handler, &reader, NULL, 0, NULL);
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_RECOVER);
    bool read = feed(&reader, error);
    clear_fields(&reader);
    g_string_free(reader.url, true);
    xmlFreeParserCtxt(reader.parser);
    return read;
}

static bool recognises(const char *head)
{
    return *head == '<' && strstr(head, "<testResults");
}

const MeasureFormat measure_jmeter_xml_format = {"jmeter-xml", .recognises = recognises,
                                                 .read = read_samples, .is_load_test = true};
