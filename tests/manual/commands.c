/* Runs the commands that the manual shows, each page in a folder that stock.sh has filled.
 *
 * In a block marked `sh` each line is a command. In any other, one follows "$ ", and the lines
 * under it must be in its output, in order, where "..." stands for anything and "> " precedes what
 * is typed. A block marked `>NAME` or `>>NAME` is written to that file. */
#include "tests/manual/pages.h"

#include <stdio.h>
#include <string.h>

/* Commands of other programs are passed over. */
static const char foreign[] = "^(?!.*\\bwpse |sed )|^sudo|^cc |^git |^tar ";
/* These need the reader's own servers or edits, so only their options are read. */
static const char remote[] = "--url|mpirun|snippets";
/* And so of these slow ones, unless WPSE_TEST_MANUAL is set. */
static const char slow[] = "wpse (measure|validate|calibrate --index|paper compare(?! --vary))|"
                           "plan.*(--report|profile)|(indexing|serving)\\.yaml|made\\.|n=15";

typedef struct {
    const char *page;
    char *folder;
    unsigned commands;
} Reader;

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_DOTALL, 0);
}

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* An example's page also has the files that lie beside it. */
static void stock(Reader *reader)
{
    reader->folder = g_strdelimit(g_strconcat("manual-", reader->page, NULL), "/", '-');
    g_autofree char *script =
        g_strdup_printf("set -e; source='%s' folder='%s' page='%s'\n"
                        "[ -d stock ] || (mkdir stock; cd stock; sh "
                        "\"$source/tests/manual/stock.sh\" \"$source\")\n"
                        "cp -R stock \"$folder\"\n"
                        "case $page in examples/*) cp \"stock/${page%%/*}\"/* \"$folder\"; esac",
                        TEST_SOURCE_DIR, reader->folder, reader->page);
    g_autoptr(TestRun) run = test_shell(script);
    ASSERT_TEXT(run->status == 0 ? "stocked" : run->err, "stocked");
}

static TestRun *run_in_folder(Reader *reader, const char *script)
{
    if (!reader->folder)
        stock(reader);
    g_autofree char *whole = g_strdup_printf(
        "exec 2>&1 </dev/null; wpse() { timeout 900 \"$WPSE\" \"$@\"; }; cd '%s' && %s",
        reader->folder, script);
    return test_shell(whole);
}

/* The first of the lines that is not in the text after those before it, or NULL. */
static const char *first_missing(const char *text, char **lines)
{
    for (; *lines && !g_str_has_prefix(*lines, "$ "); lines++) {
        g_auto(GStrv) parts = g_strsplit(g_str_has_prefix(*lines, "> ") ? "" : *lines, "...", -1);
        for (char **part = parts; *part; part++) {
            text = strstr(text, g_strstrip(*part));
            if (!text)
                return *lines;
            text += strlen(*part);
        }
    }
    return NULL;
}

static char *with_typing(const char *command, char **lines)
{
    GString *script = g_string_new("{ ");
    g_string_append_printf(script, "%s\n} <<'END'\n", command);
    for (; lines && *lines && !g_str_has_prefix(*lines, "$ "); lines++) {
        if (g_str_has_prefix(*lines, "> "))
            g_string_append_printf(script, "%s\n", *lines + 2);
    }
    return g_string_free(g_string_append(script, "END"), false);
}

/* What a terminal shows before the first prompt is not printed for a pipe. */
static char **from_typing(char **lines)
{
    for (char **line = lines; *line && !g_str_has_prefix(*line, "$ "); line++) {
        if (g_str_has_prefix(*line, "> "))
            return line;
    }
    return lines;
}

static void try_command(Reader *reader, const char *command, char **output)
{
    if (matches(foreign, command))
        return;
    bool runs =
        !matches(remote, command) && (!matches(slow, command) || g_getenv("WPSE_TEST_MANUAL"));
    g_autofree char *script = runs ? with_typing(command, output)
                                   : replace(command, "^.*?\\b(wpse .*?)( +# .*)?$", "\\1 --help");
    g_autoptr(TestRun) run = run_in_folder(reader, script);
    const char *missing = runs && output ? first_missing(run->out, from_typing(output)) : NULL;
    /* A page may show an error, if it has the message, and a condition that fails. */
    bool shows_error = runs && output && *output && g_str_has_prefix(*output, "wpse");
    bool is_as_shown = !missing && (run->status == 0 || shows_error ||
                                    (run->status == 3 && strstr(run->out, "FAILS")));
    if (!is_as_shown)
        printf("\n    %s: %s\n    lacks: %s\n%.2000s", reader->page, command,
               missing ? missing : "success", run->out);
    CU_ASSERT(is_as_shown);
    reader->commands++;
}

static void try_block(Reader *reader, const char *mark, const char *body)
{
    if (strchr(mark, '>')) {
        g_autofree char *script = g_strdup_printf("cat %s <<'END'\n%sEND", strchr(mark, '>'), body);
        test_run_free(run_in_folder(reader, script));
        return;
    }
    g_autofree char *joined = replace(body, "\\\\\n *", "");
    g_auto(GStrv) lines = g_strsplit(joined, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "$ "))
            try_command(reader, *line + 2, line + 1);
        else if (g_str_equal(mark, "sh"))
            try_command(reader, *line, NULL);
    }
}

LONG_TEST(each_command_of_the_manual_runs_and_prints_what_is_shown)
{
    g_auto(GStrv) pages = test_pages();
    g_autoptr(GRegex) block =
        g_regex_new("^```(.*?)\n(.*?)^```$", G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    unsigned commands = 0;
    for (char **page = pages; *page; page++) {
        Reader reader = {.page = *page};
        g_autofree char *text = test_page_text(*page);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(block, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match);
            try_block(&reader, parts[1], parts[2]);
        }
        commands += reader.commands;
        g_free(reader.folder);
    }
    CU_ASSERT(commands > 80);
}

TEST(output_that_is_missing_or_out_of_order_is_noticed)
{
    CU_ASSERT_PTR_NULL(
        first_missing("a 1\nb 2\nc 3\n", (char *[]){"a 1", "...", "c ...", "$ d", NULL}));
    CU_ASSERT_STRING_EQUAL(first_missing("a 1\nb 2\n", (char *[]){"a 1", "b 3", NULL}), "b 3");
    CU_ASSERT_STRING_EQUAL(first_missing("a 1\nb 2\n", (char *[]){"b 2", "a 1", NULL}), "a 1");
}

TEST(every_net_in_the_manual_compiles)
{
    g_autofree char *manual = test_page_text("docs/net-language.md");
    CU_ASSERT_PTR_NOT_NULL_FATAL(manual);
    g_auto(GStrv) blocks = g_strsplit(manual, "```tcpn\n", -1);
    CU_ASSERT_FATAL(g_strv_length(blocks) > 1);
    for (char **block = blocks + 1; *block; block++) {
        (*block)[strcspn(*block, "`")] = '\0';
        g_autoptr(TestRun) run = test_wpse("check", test_write("manual.tcpn", *block), NULL);
        ASSERT_CONTAINS(run->status == 0 ? run->out : run->err, "no mistakes");
    }
}
