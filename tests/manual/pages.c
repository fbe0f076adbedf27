/* Finds the pages, and checks their links. */
#include "tests/manual/pages.h"

#include <stdio.h>
#include <string.h>

GStrv test_pages(void)
{
    g_autoptr(TestRun) run = test_shell(
        "cd '" TEST_SOURCE_DIR "' && { ls *.md; find docs examples models -name '*.md'; } | sort");
    return g_strsplit(g_strchomp(run->out), "\n", -1);
}

char *test_page_text(const char *path)
{
    g_autofree char *whole = g_build_filename(TEST_SOURCE_DIR, path, NULL);
    char *text = NULL;
    g_file_get_contents(whole, &text, NULL, NULL);
    return text;
}

/* An anchor is its heading in lower case, with hyphens for spaces and no other punctuation. */
static bool has_anchor(const char *page, const char *anchor)
{
    g_autofree char *text = test_page_text(page);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (const char *c = *line + strspn(*line, "# "); **line == '#' && *c; c++) {
            if (g_ascii_isalnum(*c) || strchr(" -_", *c))
                g_string_append_c(name, *c == ' ' ? '-' : g_ascii_tolower(*c));
        }
        if (g_str_equal(name->str, anchor))
            return true;
    }
    return false;
}

static bool leads_somewhere(const char *page, const char *link)
{
    g_auto(GStrv) parts = g_strsplit(link, "#", 2);
    g_autofree char *folder = g_path_get_dirname(page);
    g_autofree char *target = *parts[0] ? g_build_filename(folder, parts[0], NULL) : g_strdup(page);
    g_autofree char *whole = g_build_filename(TEST_SOURCE_DIR, target, NULL);
    return g_file_test(whole, G_FILE_TEST_EXISTS) && (!parts[1] || has_anchor(target, parts[1]));
}

TEST(each_link_of_the_manual_leads_to_a_file_and_its_heading)
{
    g_auto(GStrv) pages = test_pages();
    g_autoptr(GRegex) links = g_regex_new("\\]\\((?!https?:)([^) ]+)\\)", 0, 0, NULL);
    for (char **page = pages; *page; page++) {
        g_autofree char *text = test_page_text(*page);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(links, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *link = g_match_info_fetch(match, 1);
            g_autofree char *place = g_strconcat(*page, ": ", link, NULL);
            ASSERT_TEXT(leads_somewhere(*page, link) ? "" : place, "");
        }
    }
    CU_ASSERT(leads_somewhere("docs/speed.md", "../README.md#start-here"));
    CU_ASSERT(!leads_somewhere("README.md", "#stop-here") &&
              !leads_somewhere("README.md", "none.md"));
}
