#include "tests/cli/results.h"

#include <json-glib/json-glib.h>

TEST(generated_files_give_the_same_run_as_the_scenarios_keys)
{
    g_autoptr(TestRun) made =
        test_shell("\"$WPSE\" generate -o made.trec --queries made.txt --documents 300 && "
                   "\"$WPSE\" index -o made.idx made.trec");
    CU_ASSERT_EQUAL(made->status, 0);
    test_write("made.yaml", "work: {index: made.idx, queries: made.txt}\n"
                            "load: {rate: 100/s}\nrun: {queries: 1000}\n");
    g_autoptr(TestRun) files = test_simulate("made.yaml --json --answers files.run");
    g_autoptr(TestRun) keys =
        test_simulate("made.yaml --json --answers keys.run --set work.generate.documents=300");
    CU_ASSERT(test_result_number(files, "ledger.fetched") > 1000);
    CU_ASSERT_EQUAL(test_result_number(files, "ledger.fetched"),
                    test_result_number(keys, "ledger.fetched"));
    CU_ASSERT_STRING_EQUAL(test_read("files.run"), test_read("keys.run"));
}

TEST(each_generated_line_is_json_with_an_id_and_contents)
{
    g_autoptr(TestRun) run =
        test_wpse("generate", "-o", "/dev/stdout", "--documents", "3", "--document-words=1", NULL);
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    CU_ASSERT_EQUAL_FATAL(g_strv_length(lines), 4);
    g_autoptr(JsonNode) last = json_from_string(lines[2], NULL);
    CU_ASSERT_PTR_NOT_NULL_FATAL(last);
    JsonObject *object = json_node_get_object(last);
    CU_ASSERT_STRING_EQUAL(json_object_get_string_member(object, "id"), "doc-3");
    CU_ASSERT(
        g_regex_match_simple("^[a-z]+$", json_object_get_string_member(object, "contents"), 0, 0));
}

TEST(generate_refuses_what_it_cannot_do_and_keeps_the_old_file)
{
    const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"", "say where to write", 2},
        {"-o old --heaps 1", "--heaps: \"1\" is not a number from 0.3 to 0.9", 2},
        {"-o old --repeats 15", "not a share from 0% to 99%", 2},
        {"-o old --documents 0", "--documents", 2},
        {"-o old --format xml", "jsonl", 2},
        {"-o old --query-count 50", "need --queries FILE", 2},
        {"-o made.warc", "-o: generate writes no .warc files", 2},
        {"-o old.idx", "-o: generate writes no .idx files", 2},
        {"-o new.jsonl --format trec", "name a .trec file", 2},
        {"--queries old --format trec", "needs -o FILE", 2},
        {"-o old --queries log.gz", "--queries: generate writes no .gz files", 2},
        {"-o old --queries ./old", "also uses old", 2},
        {"-o old --queries nowhere/log", "nowhere/log", 1},
        {"-o /dev/full --documents 1e12", "No space left", 1},
    };
    test_write("old", "kept");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        test_check_refused(test_command("generate %s", cases[i].arguments), cases[i].status,
                           cases[i].message);
    CU_ASSERT_STRING_EQUAL(test_read("old"), "kept");
}
