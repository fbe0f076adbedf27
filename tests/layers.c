/* Includes point down the table of folders only. */
#include "tests/harness.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *may_include[9];
} Layer;

static const Layer layers[] = {
    {"cli", {"plan", "measure", "plots", "models", "petri", "engine", "sim", "base"}},
    {"api", {"plan", "measure", "plots", "models", "petri", "engine", "sim", "base"}},
    {"plan", {"measure", "plots", "models", "petri", "engine", "sim", "base"}},
    {"measure", {"models", "engine", "sim", "base"}},
    {"plots", {"petri", "sim", "base"}},
    {"models", {"petri", "engine", "sim", "base"}},
    {"petri", {"sim", "base"}},
    {"engine", {"base"}},
    {"sim", {"base"}},
    {"base", {NULL}},
};

/* `folder` is the first part of an included path. A library's, such as gsl, is open to all. */
static bool is_allowed(const Layer *layer, const char *folder)
{
    if (strcmp(folder, layer->name) == 0 || g_strv_contains(layer->may_include, folder))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (strcmp(folder, layers[i].name) == 0)
            return false;
    return folder[0] != '.' && strcmp(folder, "tests") != 0;
}

static void check_file(const Layer *layer, const char *path, GString *breaches)
{
    g_autofree char *text = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GRegex) include =
        g_regex_new("^\\s*#\\s*include\\s*[\"<]([^/\">]+)/", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *folder = g_match_info_fetch(match, 1);
        if (!is_allowed(layer, folder))
            g_string_append_printf(breaches, "\n    %s may not include %s/", path, folder);
    }
}

/* Returns the number of files read. */
static unsigned check_folder(const Layer *layer, const char *path, GString *breaches)
{
    unsigned files = 0;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            check_file(layer, inner, breaches);
            files++;
        } else {
            files += check_folder(layer, inner, breaches);
        }
    }
    return files;
}

static char *list_breaches(const char *root)
{
    GString *breaches = g_string_new(NULL);
    unsigned files = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        g_autofree char *path = g_build_filename(root, layers[i].name, NULL);
        files += check_folder(&layers[i], path, breaches);
    }
    CU_ASSERT(files > 0);
    return g_string_free(breaches, false);
}

TEST(each_folder_includes_only_those_below_it)
{
    g_autofree char *breaches = list_breaches(TEST_SOURCE_DIR);
    fputs(breaches, stdout);
    CU_ASSERT_STRING_EQUAL(breaches, "");
}

TEST(an_include_that_points_up_or_sideways_is_found)
{
    test_write("tree/petri/deep/a.c", "#include \"sim/x.h\"\n#include \"engine/x.h\"\n");
    test_write("tree/base/b.h", "#include <gsl/x.h>\n# include <cli/x.h>\n#include \"../x.h\"\n");
    g_autofree char *breaches = list_breaches(test_path("tree"));
    ASSERT_CONTAINS(breaches, "petri/deep/a.c may not include engine/");
    ASSERT_CONTAINS(breaches, "base/b.h may not include cli/");
    ASSERT_CONTAINS(breaches, "base/b.h may not include ../");
    CU_ASSERT(!strstr(breaches, "include sim/") && !strstr(breaches, "include gsl/"));
}
