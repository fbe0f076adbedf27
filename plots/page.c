#include "plots/page.h"

#include <libxml/parser.h>

struct PlotPage {
    GString *text;
    bool is_in_section;
    guint64 amount_columns; /* of the open table, a bit for each */
    unsigned figures;
    GError *failure;
};

void plot_page_add(PlotPage *page, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    g_autofree char *text = g_markup_vprintf_escaped(markup, arguments);
    va_end(arguments);
    g_string_append(page->text, text);
}

PlotPage *plot_page_new(const char *title)
{
    PlotPage *page = g_new0(PlotPage, 1);
    page->text = g_string_new(NULL);
    plot_page_add(page,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" "
                  "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                  "<title>%s</title>\n<style>\n",
                  title);
    for (const char *const *rule = plot_page_style; *rule; rule++)
        g_string_append_printf(page->text, "%s\n", *rule);
    plot_page_add(page, "</style>\n</head>\n<body>\n<main>\n<h1>%s</h1>\n", title);
    return page;
}

void plot_page_free(PlotPage *page)
{
    g_string_free(page->text, TRUE);
    g_clear_error(&page->failure);
    g_free(page);
}

void plot_page_begin_section(PlotPage *page, const char *heading)
{
    if (page->is_in_section)
        plot_page_add(page, "</section>\n");
    plot_page_add(page, "<section>\n<h2>%s</h2>\n", heading);
    page->is_in_section = true;
}

void plot_page_begin_table(PlotPage *page, const char *heading, ...)
{
    va_list headings;
    va_start(headings, heading);
    plot_page_add(page, "<table>\n<thead><tr>");
    page->amount_columns = 0;
    for (unsigned column = 0; heading; heading = va_arg(headings, const char *), column++) {
        bool is_amount = *heading == '>';
        page->amount_columns |= (guint64)is_amount << column;
        plot_page_add(page, is_amount ? "<th class=\"amount\">%s</th>" : "<th>%s</th>",
                      heading + is_amount);
    }
    plot_page_add(page, "</tr></thead>\n<tbody>\n");
    va_end(headings);
}

void plot_page_add_row(PlotPage *page, const char *cell, ...)
{
    va_list cells;
    va_start(cells, cell);
    plot_page_add(page, "<tr>");
    for (guint64 rest = page->amount_columns; cell; cell = va_arg(cells, const char *), rest >>= 1)
        plot_page_add(page, rest & 1 ? "<td class=\"amount\">%s</td>" : "<td>%s</td>", cell);
    plot_page_add(page, "</tr>\n");
    va_end(cells);
}

void plot_page_end_table(PlotPage *page)
{
    plot_page_add(page, "</tbody>\n</table>\n");
}

void plot_page_add_bar(PlotPage *page, double share, const char *text)
{
    plot_page_add(page, "<td class=\"bar\">%s<div><i style=\"width:%.0f%%\"></i></div></td>", text,
                  100 * CLAMP(share, 0, 1));
}

/* gnuplot gives every picture the same ids, which must differ within a page. */
static void mark_ids(xmlNode *element, unsigned figure)
{
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        if (xmlStrEqual(attribute->name, BAD_CAST "id") ||
            xmlStrEqual(attribute->name, BAD_CAST "href")) {
            g_autofree char *id = g_strdup_printf("%s-%u", attribute->children->content, figure);
            xmlNodeSetContent(attribute->children, BAD_CAST id);
        }
    }
    for (xmlNode *child = xmlFirstElementChild(element), *next; child; child = next) {
        next = xmlNextElementSibling(child);
        /* These would pop up as "Gnuplot" and the like. */
        if (xmlStrEqual(child->name, BAD_CAST "title") ||
            xmlStrEqual(child->name, BAD_CAST "desc")) {
            xmlUnlinkNode(child);
            xmlFreeNode(child);
        } else {
            mark_ids(child, figure);
        }
    }
}

static void add_svg(PlotPage *page, GBytes *svg)
{
    size_t size_bytes;
    const char *bytes = g_bytes_get_data(svg, &size_bytes);
    xmlDoc *document = xmlReadMemory(bytes, (int)size_bytes, NULL, NULL, XML_PARSE_NONET);
    g_assert(document);
    xmlNode *root = xmlDocGetRootElement(document);
    mark_ids(root, ++page->figures);
    xmlBuffer *buffer = xmlBufferCreate();
    xmlNodeDump(buffer, document, root, 0, 0);
    g_string_append(page->text, (const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    xmlFreeDoc(document);
}

void plot_page_add_figure(PlotPage *page, const PlotChart *chart, const char *caption)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) svg = plot_chart_draw(chart, PLOT_SVG, &error);
    plot_page_add(page, "<figure>\n");
    if (svg)
        add_svg(page, svg);
    else
        plot_page_add(page, "<p class=\"warning\">%s</p>", error->message);
    plot_page_add(page, "\n<figcaption>%s</figcaption>\n</figure>\n", caption);
    if (!page->failure)
        page->failure = g_steal_pointer(&error);
}

const GError *plot_page_failure(const PlotPage *page)
{
    return page->failure;
}

char *plot_page_text(const PlotPage *page)
{
    g_autofree char *text = g_strconcat(page->text->str, page->is_in_section ? "</section>\n" : "",
                                        "</main>\n</body>\n</html>\n", NULL);
    return g_utf8_make_valid(text, -1);
}
