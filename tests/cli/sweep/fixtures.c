/* A sweep as wpse 1.0 saved it. The files never change, and every release must pass these tests.
 * Its ids are those of another build, as any user's are after an upgrade. */
#include "measure/json.h"
#include "plan/sweep/inputs.h"
#include "tests/cli/sweep/script.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/sweep-1"
#define COPY "old='" FIXTURE "'; cp \"$old\"/* .; chmod u+w *\n"
#define SWEEP "sweep queue.yaml --vary load.rate=50/s,200/s --threads 1"

TEST(a_later_wpse_runs_a_saved_sweep_again_and_keeps_every_byte_of_it)
{
    g_autoptr(TestRun) run = test_sweep(
        COPY "for kind in csv json; do\n" SWEEP " -o results.$kind >/dev/null\n"
             "  cmp \"$old/results.$kind\" results.old1.$kind &&\n"
             "  head -n 4 results.$kind.journal | cmp - \"$old/results.$kind.journal\" &&\n"
             "  grep -c '{\"point\"' results.$kind.journal\n"
             "done");
    CU_ASSERT_STRING_EQUAL(run->out, "4\n4\n");
    ASSERT_CONTAINS(run->err, "or wpse (2). They are kept");
    CU_ASSERT(!strstr(run->err, "damaged"));
}

static char *read_fixture(const char *path)
{
    char *text = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* What the sweep prints from the saved journal, once its two points have this build's ids. */
static TestRun *resume(const char *format)
{
    g_autoptr(TestRun) today = test_sweep(
        COPY SWEEP " -o new.csv >/dev/null; grep '{\"point\"' new.csv.journal | cut -d'\"' -f4");
    g_autofree char *journal = read_fixture(FIXTURE "/results.csv.journal");
    g_auto(GStrv) ids = g_strsplit(today->out, "\n", -1), lines = g_strsplit(journal, "\n", -1);
    CU_ASSERT_FATAL(g_strv_length(ids) == 3);
    for (size_t point = 0; point < 2; point++) {
        char *line = lines[1 + point], *json = strchr(line, '{');
        memcpy(json + strlen("{\"point\":\""), ids[point], strlen(ids[point]));
        memcpy(line, plan_digest_of(json, strlen(json)).text, strlen(ids[point]));
    }
    g_autofree char *renamed = g_strjoinv("\n", lines);
    test_write("renamed.journal", renamed);
    g_autofree char *script = g_strconcat(
        COPY "cp ../renamed.journal r.csv.journal\n" SWEEP " -o r.csv --format ", format, NULL);
    TestRun *run = test_sweep(script);
    CU_ASSERT_STRING_EQUAL(run->err, "r.csv.journal already has 2 of the 2 points.\n");
    return run;
}

/* A later release may add members. */
static bool has_all_of(JsonNode *found, JsonNode *saved)
{
    if (!found || JSON_NODE_TYPE(found) != JSON_NODE_TYPE(saved))
        return false;
    bool has_all = true;
    if (JSON_NODE_HOLDS_OBJECT(saved)) {
        JsonObjectIter members;
        const char *name = NULL;
        json_object_iter_init(&members, json_node_get_object(saved));
        for (JsonNode *member = NULL; json_object_iter_next(&members, &name, &member);)
            has_all &=
                has_all_of(json_object_get_member(json_node_get_object(found), name), member);
    } else if (JSON_NODE_HOLDS_ARRAY(saved)) {
        JsonArray *ours = json_node_get_array(found), *theirs = json_node_get_array(saved);
        has_all = json_array_get_length(ours) == json_array_get_length(theirs);
        for (unsigned i = 0; has_all && i < json_array_get_length(theirs); i++)
            has_all =
                has_all_of(json_array_get_element(ours, i), json_array_get_element(theirs, i));
    } else {
        has_all = json_node_equal(found, saved);
    }
    return has_all;
}

TEST(a_saved_journal_gives_every_member_of_the_json_that_was_saved_with_it)
{
    g_autoptr(TestRun) run = resume("json");
    g_autofree char *text = read_fixture(FIXTURE "/results.json");
    g_autoptr(JsonNode) saved = json_from_string(text, NULL),
                        found = json_from_string(run->out, NULL);
    CU_ASSERT(saved && has_all_of(found, saved));
}

/* Each cell as "ROW COLUMN=TEXT". None of these is quoted. */
static GPtrArray *list_cells(const char *csv)
{
    GPtrArray *cells = g_ptr_array_new_null_terminated(1, g_free, true);
    g_auto(GStrv) rows = g_strsplit(csv, "\n", -1), names = g_strsplit(rows[0], ",", -1);
    for (size_t row = 1; rows[row]; row++) {
        g_auto(GStrv) texts = g_strsplit(rows[row], ",", -1);
        for (size_t i = 0; texts[i] && names[i]; i++)
            g_ptr_array_add(cells, g_strdup_printf("%zu %s=%s", row, names[i], texts[i]));
    }
    return cells;
}

TEST(a_saved_journal_gives_every_cell_of_the_csv_that_was_saved_with_it)
{
    g_autoptr(TestRun) run = resume("csv");
    g_autofree char *text = read_fixture(FIXTURE "/results.csv");
    g_autoptr(GPtrArray) saved = list_cells(text), found = list_cells(run->out);
    CU_ASSERT(saved->len > 60);
    for (unsigned i = 0; i < saved->len; i++)
        CU_ASSERT(g_strv_contains((const char *const *)found->pdata, saved->pdata[i]));
}
