#include "tests/cli/results.h"

#include <json-glib/json-glib.h>

static GBytes *contents_of(const char *name)
{
    char *bytes = NULL;
    size_t size = 0;
    CU_ASSERT(g_file_get_contents(test_path(name), &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

TEST(index_counts_what_it_indexed_and_warns_of_what_it_skipped)
{
    test_write("counted/a.txt", "cats and cat");
    test_write("counted/b.trec", "<DOC><DOCNO>1</DOCNO>dogs and</DOC>\n<DOC>nameless</DOC>");
    g_autoptr(TestRun) run =
        test_wpse("index", "-o", "counted.idx", "--stem", "english", "--json", "counted", NULL);
    g_autoptr(JsonNode) json = json_from_string(run->out, NULL);
    CU_ASSERT_FATAL(run->status == 0 && json);
    JsonObject *counts = json_node_get_object(json);
    CU_ASSERT_EQUAL(json_object_get_int_member(counts, "documents"), 2);
    CU_ASSERT_EQUAL(json_object_get_int_member(counts, "terms"), 3);
    CU_ASSERT_EQUAL(json_object_get_int_member(counts, "postings"), 4);
    ASSERT_CONTAINS(run->err, "<DOCNO>), first at counted/b.trec:2");
}

TEST(an_index_inside_its_input_folder_is_not_indexed_by_the_next_run)
{
    test_write("inside/a.txt", "text");
    g_autoptr(TestRun) first = test_wpse("index", "-o", "inside/x.idx", "inside", NULL);
    g_autoptr(GBytes) before = contents_of("inside/x.idx");
    g_autoptr(TestRun) second = test_wpse("index", "-o", "inside/x.idx", "inside", NULL);
    g_autoptr(GBytes) after = contents_of("inside/x.idx");
    CU_ASSERT(first->status == 0 && second->status == 0 && g_bytes_equal(before, after));
}

TEST(a_failed_index_command_leaves_the_old_index_whole)
{
    test_write("old.txt", "text");
    test_write("nothing/.hidden", "text");
    test_write("nothing/empty.txt", "");
    test_run_free(test_wpse("index", "-o", "old.idx", "old.txt", NULL));
    g_autoptr(GBytes) before = contents_of("old.idx");
    test_check_refused(test_wpse("index", "-o", "old.idx", "old.txt", "gone", NULL), 1,
                       "gone: No such file");
    test_check_refused(test_wpse("index", "-o", "old.idx", "nothing", NULL), 1,
                       "nothing: no documents");
    g_autoptr(GBytes) after = contents_of("old.idx");
    CU_ASSERT(g_bytes_equal(before, after));
}

TEST(index_refuses_a_bad_destination_or_command_line)
{
    test_write("notes.txt", "text");
    test_check_refused(test_wpse("index", "-o", "notes.txt", "notes.txt", NULL), 1,
                       "notes.txt: exists and is not a wpse index");
    test_check_refused(test_wpse("index", "notes.txt", NULL), 2, "-o INDEX");
    test_check_refused(test_wpse("index", "-o", "x.idx", NULL), 2, "which files");
    test_check_refused(test_wpse("index", "-o", "x.idx", "--stem", "elvish", "notes.txt", NULL), 2,
                       "--stem: there is no stemmer for \"elvish\"");
}
