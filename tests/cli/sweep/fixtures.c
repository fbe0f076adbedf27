/* A sweep as wpse 1.0 saved it. The files never change, and every release must pass these tests.
 * Its ids are those of another build, as any user's are after an upgrade. */
#include "measure/json.h"
#include "tests/cli/sweep/script.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/sweep-1"
#define COPY "old='" FIXTURE "'; cp \"$old\"/* .; chmod u+w *\n"
#define SWEEP "sweep queue.yaml --threads 1 --vary load.rate=50/s,200/s"
#define NET_SWEEP "sweep ring.tcpn --firings 20000 --seed 7 --vary delay=0.5,2"

TEST(a_later_wpse_goes_on_with_a_saved_sweep_and_says_whose_points_they_are)
{
    g_autoptr(TestRun) run = test_sweep(
        COPY SWEEP
        ",20/s -o results.csv >/dev/null; grep -c '{\"point\"' results.csv.journal\n" NET_SWEEP
        " -o ring.csv >/dev/null; grep -c '{\"point\"' ring.csv.journal");
    CU_ASSERT_STRING_EQUAL(run->out, "3\n2\n");
    ASSERT_CONTAINS(run->err, "results.csv.journal already has 2 of the 3 points.\n"
                              "wpse: warning: another build of wpse simulated 2 of them");
    ASSERT_CONTAINS(run->err, "ring.csv.journal already has 2 of the 2 points.");
    CU_ASSERT(!strstr(run->err, "damaged") && !strstr(run->err, "is kept"));
}

TEST(refreshing_a_saved_sweep_keeps_every_byte_of_it_and_is_done_once)
{
    g_autoptr(TestRun) run = test_sweep(
        COPY "for kind in csv json; do\n"
             "  for again in --refresh --refresh ''; do\n" SWEEP
             " -o results.$kind $again >/dev/null; done\n"
             "  cmp \"$old/results.$kind\" results.old1.$kind &&\n"
             "  head -n 4 results.$kind.journal | cmp - \"$old/results.$kind.journal\" &&\n"
             "  grep -c '{\"point\"' results.$kind.journal\n"
             "done");
    CU_ASSERT_STRING_EQUAL(run->out, "4\n4\n");
    CU_ASSERT(!strstr(run->err, "another build") && !strstr(run->err, "old2"));
}

static char *read_fixture(const char *path)
{
    char *text = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* What the sweep prints from the saved journal. */
static TestRun *resume(const char *format)
{
    g_autofree char *script = g_strconcat(COPY SWEEP " -o results.csv --format ", format, NULL);
    TestRun *run = test_sweep(script);
    ASSERT_CONTAINS(run->err, "already has 2 of the 2 points");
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
