/* The XML itself: parsing it safely, looking into it, and pointing at a mistake in it. */
#include "base/error.h"
#include "base/file.h"
#include "petri/pnml/reading.h"

#include <inttypes.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

typedef struct {
    int line;
    char *message;
} Complaint;

static _Noreturn void fail_at_line(PnmlReading *reading, long line, const char *message)
{
    if (line > 0)
        g_set_error(reading->error, BASE_ERROR, BASE_ERROR_INPUT, "%s:%ld: %s", reading->path, line,
                    message);
    else
        g_set_error(reading->error, BASE_ERROR, BASE_ERROR_INPUT, "%s: %s", reading->path, message);
    longjmp(reading->escape, 1);
}

static long line_of(const xmlNode *element)
{
    return GPOINTER_TO_INT(element->psvi);
}

static const char *describe(PnmlReading *reading, xmlNode *element)
{
    const char *id = petri_pnml_attribute(reading, element, "id");
    return id ? petri_arena_printf(reading->arena, "<%s id=\"%s\">", element->name, id)
              : petri_arena_printf(reading->arena, "<%s>", element->name);
}

static bool has_id(xmlNode *element)
{
    return xmlHasProp(element, BAD_CAST "id");
}

_Noreturn void petri_pnml_fail(PnmlReading *reading, xmlNode *element, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = petri_arena_own(reading->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    xmlNode *owner = element;
    while (owner->type == XML_ELEMENT_NODE && !has_id(owner))
        owner = owner->parent;
    bool owned = owner != element && owner->type == XML_ELEMENT_NODE;
    fail_at_line(reading, line_of(element),
                 petri_arena_printf(reading->arena, "%s%s%s %s", describe(reading, element),
                                    owned ? " of " : "", owned ? describe(reading, owner) : "",
                                    message));
}

void petri_pnml_step(PnmlReading *reading, xmlNode *element)
{
    if (++reading->steps > PNML_MAX_STEPS ||
        petri_arena_size_bytes(reading->arena) + reading->text->len > PNML_MAX_MEMORY_BYTES)
        petri_pnml_fail(reading, element, "expands the net past the limit of %d terms or %d MiB",
                        PNML_MAX_STEPS, PNML_MAX_MEMORY_BYTES >> 20);
}

void petri_pnml_descend(PnmlReading *reading, xmlNode *element)
{
    petri_pnml_step(reading, element);
    if (++reading->depth > PNML_MAX_DEPTH)
        petri_pnml_fail(reading, element, "is defined by itself, or nested more than %d deep",
                        PNML_MAX_DEPTH);
}

/* The first complaint is the cause of the others. */
static void complain(xmlParserCtxt *parser, int line, char *message)
{
    Complaint *complaint = parser->_private;
    if (complaint->message)
        g_free(message);
    else
        *complaint = (Complaint){line, g_strchomp(message)};
}

/* The type of `error` gained a const in libxml2 2.12, so this is cast where it is installed. */
static void note_error(void *parser, const xmlError *error)
{
    /* Beside an external DTD an unknown entity is no error to libxml2, which leaves it out. */
    if (error->level == XML_ERR_FATAL || error->code == XML_WAR_UNDECLARED_ENTITY)
        complain(parser, error->line, g_strconcat("malformed XML: ", error->message, NULL));
}

/* An entity can expand a small file without bound, or read another file. No tool writes one. */
static void refuse_entity(void *context, const xmlChar *name, G_GNUC_UNUSED int type,
                          G_GNUC_UNUSED const xmlChar *public_id,
                          G_GNUC_UNUSED const xmlChar *system_id,
                          G_GNUC_UNUSED xmlChar *content) // NOLINT(readability-non-const-parameter)
{
    xmlParserCtxt *parser = context;
    complain(parser, parser->input->line,
             g_strdup_printf("<!ENTITY %s> is not supported; write its text out", name));
    xmlStopParser(parser);
}

/* libxml2 counts an element's line only up to 65,535, so it is kept in a field for validators. */
static void start_element(void *context, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int default_count, const xmlChar **attributes)
{
    xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, attribute_count,
                          default_count, attributes);
    xmlParserCtxt *parser = context;
    if (parser->node)
        parser->node->psvi = GINT_TO_POINTER(parser->input->line);
    if (parser->nodeNr > PNML_MAX_ELEMENT_DEPTH) {
        complain(parser, parser->input->line,
                 g_strdup_printf("elements are nested more than %d deep, which is the limit",
                                 PNML_MAX_ELEMENT_DEPTH));
        xmlStopParser(parser);
    }
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

/* XML allows nothing before its declaration, but pasted text often has blank lines there. They are
 * moved behind it, so that every other line keeps its number. */
static void put_declaration_first(GString *bytes)
{
    char *start = bytes->str + (g_str_has_prefix(bytes->str, "\uFEFF") ? strlen("\uFEFF") : 0);
    const char *declaration = start + strspn(start, " \t\r\n");
    const char *end = g_str_has_prefix(declaration, "<?xml") ? strstr(declaration, "?>") : NULL;
    if (!end || declaration == start)
        return;
    gssize at = start - bytes->str, blanks = declaration - start;
    g_string_insert_len(bytes, end + strlen("?>") - bytes->str, start, blanks);
    g_string_erase(bytes, at, blanks);
}

/* As bytes, since the file names its own encoding. */
static const GString *read_file(PnmlReading *reading)
{
    GString *bytes = petri_arena_own(reading->arena, g_string_new(NULL), free_string);
    int failure = base_file_read(reading->path, PNML_MAX_FILE_BYTES, bytes);
    if (failure || bytes->len == 0)
        fail_at_line(reading, 0, failure ? g_strerror(failure) : "the file is empty");
    if (bytes->len > PNML_MAX_FILE_BYTES)
        fail_at_line(reading, 0,
                     petri_arena_printf(reading->arena, "larger than the limit of %d MiB",
                                        PNML_MAX_FILE_BYTES >> 20));
    put_declaration_first(bytes);
    return bytes;
}

xmlNode *petri_pnml_parse(PnmlReading *reading)
{
    const GString *bytes = read_file(reading);
    Complaint complaint = {0};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &complaint;
    parser->sax->serror = (xmlStructuredErrorFunc)note_error;
    parser->sax->startElementNs = start_element;
    parser->sax->entityDecl = refuse_entity;
    /* The limits are ours: with its own, libxml2 refuses some files of over 10 MB. */
    xmlDoc *document = xmlCtxtReadMemory(parser, bytes->str, (int)bytes->len, NULL, NULL,
                                         XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_HUGE);
    xmlFreeParserCtxt(parser);
    if (document)
        petri_arena_own(reading->arena, document, (GDestroyNotify)xmlFreeDoc);
    if (complaint.message)
        fail_at_line(reading, complaint.line,
                     petri_arena_own(reading->arena, complaint.message, g_free));
    if (!document || !xmlDocGetRootElement(document))
        fail_at_line(reading, 0, "malformed XML");
    return xmlDocGetRootElement(document);
}

bool petri_pnml_is(const xmlNode *element, const char *name)
{
    return g_str_equal((const char *)element->name, name);
}

xmlNode *petri_pnml_child(PnmlReading *reading, xmlNode *parent, const char *name)
{
    xmlNode *found = NULL;
    PNML_EACH_CHILD(child, parent) {
        if (!petri_pnml_is(child, name))
            continue;
        if (found)
            petri_pnml_fail(reading, child, "stands twice");
        found = child;
    }
    return found;
}

xmlNode *petri_pnml_only_child(PnmlReading *reading, xmlNode *parent)
{
    if (xmlChildElementCount(parent) != 1)
        petri_pnml_fail(reading, parent, "must hold one element, but holds %lu",
                        xmlChildElementCount(parent));
    return xmlFirstElementChild(parent);
}

xmlNode *petri_pnml_structure(PnmlReading *reading, xmlNode *label)
{
    xmlNode *structure = petri_pnml_child(reading, label, "structure");
    if (!structure)
        petri_pnml_fail(reading, label,
                        "has no <structure>; a tool's own notation is not supported");
    return petri_pnml_only_child(reading, structure);
}

static char *keep(PnmlReading *reading, xmlChar *text)
{
    char *kept = text ? petri_arena_printf(reading->arena, "%s", text) : NULL;
    xmlFree(text);
    return kept;
}

const char *petri_pnml_attribute(PnmlReading *reading, xmlNode *element, const char *name)
{
    return keep(reading, xmlGetProp(element, BAD_CAST name));
}

const char *petri_pnml_required(PnmlReading *reading, xmlNode *element, const char *name)
{
    const char *value = petri_pnml_attribute(reading, element, name);
    if (!value || !*value)
        petri_pnml_fail(reading, element, "needs the attribute \"%s\"", name);
    return value;
}

/* However the tool wraps it. */
static const char *text_of(PnmlReading *reading, xmlNode *label)
{
    xmlNode *inner = petri_pnml_child(reading, label, "text");
    inner = inner ? inner : petri_pnml_child(reading, label, "value");
    PNML_EACH_CHILD(child, label) {
        if (child != inner && !petri_pnml_is(child, "graphics") &&
            !petri_pnml_is(child, "toolspecific"))
            petri_pnml_fail(reading, child, "is not supported in <%s>", label->name);
    }
    xmlChar *text = inner ? xmlNodeGetContent(inner) : xmlGetProp(label, BAD_CAST "value");
    if (!text)
        text = xmlNodeListGetString(label->doc, label->children, 1);
    return text ? g_strstrip(keep(reading, text)) : "";
}

const char *petri_pnml_label(PnmlReading *reading, xmlNode *element, const char *name)
{
    xmlNode *label = petri_pnml_child(reading, element, name);
    return label ? text_of(reading, label) : petri_pnml_attribute(reading, element, name);
}

int64_t petri_pnml_number(PnmlReading *reading, xmlNode *element, const char *what,
                          const char *text, int64_t low, int64_t high)
{
    gint64 number = 0;
    char *trimmed = g_strstrip(petri_arena_printf(reading->arena, "%s", text));
    if (!g_ascii_string_to_signed(trimmed, 10, low, high, &number, NULL))
        petri_pnml_fail(reading, element,
                        "has the %s \"%s\"; give a whole number from %" PRId64 " to %" PRId64, what,
                        trimmed, low, high);
    return number;
}

void petri_pnml_need_new_id(PnmlReading *reading, GHashTable *table, xmlNode *element)
{
    const xmlNode *first = g_hash_table_lookup(table, petri_pnml_required(reading, element, "id"));
    if (first)
        petri_pnml_fail(reading, element, "repeats the id of the <%s> on line %ld", first->name,
                        line_of(first));
}

void petri_pnml_register(PnmlReading *reading, GHashTable *table, xmlNode *element)
{
    petri_pnml_need_new_id(reading, table, element);
    g_hash_table_insert(table, (void *)petri_pnml_required(reading, element, "id"), element);
}

xmlNode *petri_pnml_follow(PnmlReading *reading, GHashTable *table, xmlNode *element,
                           const char *attribute, const char *what)
{
    const char *id = petri_pnml_required(reading, element, attribute);
    xmlNode *found = g_hash_table_lookup(table, id);
    if (!found)
        petri_pnml_fail(reading, element, "has the %s \"%s\", but no %s has that id", attribute, id,
                        what);
    return found;
}
