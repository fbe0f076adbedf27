#include "petri/pnml/write/parts.h"

#include <inttypes.h>
#include <string.h>

/* Editors want a position for each node, so they stand in rows, places and transitions in turn. */
enum { NODES_IN_A_ROW = 10, SPACING = 120 };

enum { LONGEST_STEM = 48 };

static int append(void *text, const char *bytes, int size_bytes)
{
    g_string_append_len(text, bytes, size_bytes);
    return size_bytes;
}

void petri_document_begin(PetriDocument *document, PetriPnml *pnml, const PetriRule *rule,
                          const char *grammar)
{
    g_string_truncate(pnml->text, 0);
    pnml->places = pnml->transitions = 0;
    *document =
        (PetriDocument){pnml, petri_arena_new(),
                        xmlNewTextWriter(xmlOutputBufferCreateIO(append, NULL, pnml->text, NULL)),
                        .ids = g_hash_table_new(g_str_hash, g_str_equal),
                        .prioritised = petri_has_priorities(rule)};
    g_autofree char *name = g_filename_display_basename(rule->net->path);
    char *extension = strrchr(name, '.');
    if (extension && extension > name)
        *extension = '\0';

    g_autofree char *type = g_strconcat("http://www.pnml.org/version-2009/grammar/", grammar, NULL);
    xmlTextWriterSetIndent(document->writer, 1);
    xmlTextWriterStartDocument(document->writer, NULL, "UTF-8", NULL);
    petri_document_open(document, "pnml", "xmlns", "http://www.pnml.org/version-2009/grammar/pnml",
                        NULL);
    petri_document_open(document, "net", "id", petri_document_id(document, "net"), "type", type,
                        NULL);
    petri_document_label(document, "name", name);
    petri_document_open(document, "page", "id", petri_document_id(document, "page"), NULL);
}

void petri_document_end(PetriDocument *document)
{
    if (!document->writer)
        return;
    xmlTextWriterEndDocument(document->writer);
    xmlFreeTextWriter(document->writer);
    g_hash_table_unref(document->ids);
    petri_arena_free(document->arena);
}

const char *petri_document_id(PetriDocument *document, const char *name)
{
    g_autoptr(GString) stem = g_string_new(NULL);
    for (const char *each = name; *each && stem->len < LONGEST_STEM; each++) {
        if (g_ascii_isalnum(*each))
            g_string_append_c(stem, *each);
        else if (stem->len > 0 && g_ascii_isalnum(each[1]))
            g_string_append_c(stem, '_');
    }
    const char *first = petri_arena_printf(document->arena, "%s%s",
                                           g_ascii_isalpha(*stem->str) ? "" : "n", stem->str);
    const char *id = first;
    unsigned suffix = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(document->ids, first)), 1);
    while (g_hash_table_contains(document->ids, id))
        id = petri_arena_printf(document->arena, "%s_%u", first, ++suffix);
    g_hash_table_insert(document->ids, (void *)id, NULL);
    g_hash_table_insert(document->ids, (void *)first, GUINT_TO_POINTER(suffix));
    return id;
}

/* XML cannot hold control characters, U+FFFE or U+FFFF, even as references. */
static char *printable(const char *text)
{
    GString *copy = g_string_new(text);
    for (char *each = copy->str; *each; each++)
        *each = g_ascii_iscntrl(*each) ? '_' : *each;
    g_string_replace(copy, "\uFFFE", "_", 0);
    g_string_replace(copy, "\uFFFF", "_", 0);
    return g_string_free(copy, FALSE);
}

void petri_document_open(PetriDocument *document, const char *element, ...)
{
    xmlTextWriterStartElement(document->writer, BAD_CAST element);
    va_list attributes;
    va_start(attributes, element);
    for (const char *name; (name = va_arg(attributes, const char *));) {
        g_autofree char *value = printable(va_arg(attributes, const char *));
        xmlTextWriterWriteAttribute(document->writer, BAD_CAST name, BAD_CAST value);
    }
    va_end(attributes);
}

void petri_document_close(PetriDocument *document, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        xmlTextWriterEndElement(document->writer);
}

void petri_document_label(PetriDocument *document, const char *element, const char *text)
{
    petri_document_open(document, element, NULL);
    g_autofree char *shown = printable(text);
    xmlTextWriterWriteElement(document->writer, BAD_CAST "text", BAD_CAST shown);
    petri_document_close(document, 1);
}

const char *petri_document_number(PetriDocument *document, int64_t number)
{
    return petri_arena_printf(document->arena, "%" PRId64, number);
}

static const char *open_node(PetriDocument *document, const char *element, const char *name,
                             int64_t column, int64_t row)
{
    const char *id = petri_document_id(document, name);
    petri_document_open(document, element, "id", id, NULL);
    petri_document_label(document, "name", name);
    petri_document_open(document, "graphics", NULL);
    petri_document_open(document, "position", "x",
                        petri_document_number(document, SPACING * (1 + column)), "y",
                        petri_document_number(document, SPACING * (1 + row)), NULL);
    petri_document_close(document, 2);
    return id;
}

const char *petri_document_place(PetriDocument *document, const char *name)
{
    int64_t number = document->pnml->places++;
    return open_node(document, "place", name, number % NODES_IN_A_ROW,
                     2 * (number / NODES_IN_A_ROW));
}

const char *petri_document_transition(PetriDocument *document, const char *name, int64_t priority)
{
    int64_t number = document->pnml->transitions++;
    const char *id = open_node(document, "transition", name, number % NODES_IN_A_ROW,
                               2 * (number / NODES_IN_A_ROW) + 1);
    if (document->prioritised)
        petri_document_label(document, "priority", petri_document_number(document, priority));
    return id;
}

void petri_document_arc(PetriDocument *document, const char *source, const char *target)
{
    const char *name = petri_arena_printf(document->arena, "arc%u", ++document->arcs);
    petri_document_open(document, "arc", "id", petri_document_id(document, name), "source", source,
                        "target", target, NULL);
}
