#include "tests/harness.h"

#include <json-glib/json-glib.h>

static void index_pets(void)
{
    test_write("pets/my cat.txt", "cat cat");
    test_write("pets/both.html", "<p>cat and dog</p>");
    test_write("pets/dog.txt", "dog");
    test_run_free(test_wpse("index", "-o", "pets.idx", "pets", NULL));
}

/* Runs `wpse search` with the arguments, which are separated by spaces. */
static TestRun *search(const char *arguments)
{
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
    const char *at[10] = {0};
    for (size_t i = 0; words[i]; i++)
        at[i] = words[i];
    return test_wpse("search", at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9],
                     NULL);
}

static void check_ids(const char *arguments, const char *wanted)
{
    g_autoptr(TestRun) run = search(arguments);
    g_autoptr(JsonNode) json = json_from_string(run->out, NULL);
    CU_ASSERT_FATAL(run->status == 0 && json);
    JsonArray *results = json_object_get_array_member(json_node_get_object(json), "results");
    g_autoptr(GString) ids = g_string_new(NULL);
    for (unsigned i = 0; i < json_array_get_length(results); i++) {
        JsonObject *result = json_array_get_object_element(results, i);
        g_string_append_printf(ids, "%s;", json_object_get_string_member(result, "id"));
        CU_ASSERT(json_object_get_double_member(result, "score") > 0);
    }
    CU_ASSERT_STRING_EQUAL(ids->str, wanted);
}

static void check_refused(const char *arguments, int status, const char *message)
{
    g_autoptr(TestRun) run = search(arguments);
    CU_ASSERT_EQUAL(run->status, status);
    ASSERT_CONTAINS(run->err, message);
}

TEST(search_follows_its_options)
{
    index_pets();
    check_ids("pets.idx --json CAT", "my cat.txt;both.html;");
    check_ids("pets.idx --json cat --top 1 -p 65536", "my cat.txt;");
    check_ids("pets.idx --json cat dog --match all --protocol ranker", "both.html;");
    check_ids("pets.idx --json --match boolean cat NOT dog", "my cat.txt;");
    check_ids("pets.idx --json unicorn", "");
    g_autoptr(TestRun) run = search("pets.idx dog --ranking cosine");
    CU_ASSERT_STRING_EQUAL(run->out, "   1    1.0000  dog.txt\n   2    0.5774  both.html\n");
}

TEST(an_operator_in_small_letters_or_a_phrase_is_answered_with_a_warning)
{
    index_pets();
    check_refused("pets.idx --match boolean cat or dog", 0, "is searched for as a word");
    check_refused("pets.idx --match boolean \"dog cat\"", 0, "in any order");
    test_write("small.txt", "cat OR dog\ncat or dog\ncat not dog\n");
    check_refused("pets.idx --match boolean --queries small.txt --run small.run", 0,
                  "small.txt: in query 2 and 1 more, \"and\"");
    g_autoptr(TestRun) plain = search("pets.idx cat or dog");
    CU_ASSERT_STRING_EQUAL(plain->err, "");
}

TEST(the_papers_codec_gives_the_same_answers)
{
    g_autoptr(GString) documents = g_string_new(NULL);
    for (int i = 1; i <= 900; i++)
        g_string_append_printf(documents, "<DOC><DOCNO>%d</DOCNO>a%d b%d b%d c%d</DOC>\n", i, i % 2,
                               i % 3, i % 7, i % 101);
    test_write("codec.trec", documents->str);
    test_write("codec.txt", "a1 b2\nc5 a0 b1\nb6 c100\n");
    g_autoptr(TestRun) run = test_shell(
        "for codec in golomb elias-fano; do \"$WPSE\" index -o $codec.idx --codec $codec codec.trec"
        " && for p in 1 2; do \"$WPSE\" search $codec.idx -p $p --queries codec.txt --run "
        "$codec$p.run"
        " || exit; done; done; ! cmp golomb.idx elias-fano.idx");
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_CONTAINS(test_read("elias-fano1.run"), "3 Q0 ");
    CU_ASSERT_STRING_EQUAL(test_read("golomb1.run"), test_read("elias-fano1.run"));
    CU_ASSERT_STRING_EQUAL(test_read("golomb2.run"), test_read("elias-fano1.run"));
}

TEST(search_writes_a_run_with_each_query_id_once)
{
    index_pets();
    test_write("pets.queries", "q 1\tcat\nq2\tunicorn\nq 1\tdog\n");
    g_autoptr(TestRun) run =
        search("pets.idx --top 1 --ranking cosine --queries pets.queries --run pets.run");
    g_autofree char *lines = NULL;
    CU_ASSERT_FATAL(run->status == 0 &&
                    g_file_get_contents(test_path("pets.run"), &lines, NULL, NULL));
    CU_ASSERT(
        g_regex_match_simple("^q%201 Q0 my%20cat.txt 1 (1|0.9999)[.0-9]* wpse\n$", lines, 0, 0));
    ASSERT_CONTAINS(run->err, "id of an earlier one: 1");
}

TEST(search_refuses_bad_input_and_bad_command_lines)
{
    index_pets();
    check_refused("gone.idx cat", 1, "gone.idx: No such file");
    check_refused("pets cat", 1, "pets: not a wpse index");
    check_refused("pets/dog.txt cat", 1, "pets/dog.txt: not a wpse index");
    check_refused("pets.idx --queries gone.txt --run x.run", 1, "gone.txt: No such file");
    check_refused("pets.idx", 2, "either a QUERY");
    check_refused("pets.idx --queries pets/dog.txt", 2, "go together");
    check_refused("pets.idx --queries pets/dog.txt --run ./pets.idx", 2, "also uses");
    check_refused("pets.idx cat -p 65537", 2, "-p: ");
    check_refused("pets.idx cat AND --match boolean", 1, "query:1:5: this \"AND\" needs a word");
    check_refused("pets.idx cat --algorithm quick", 2, "block-max");
    check_refused("pets.idx cat --algorithm skipping --protocol ranker", 2,
                  "needs --protocol merge");
    check_refused("pets.idx cat --match boolean --protocol ranker --filter 0.2,0.1", 2, "Boolean");
    check_refused("pets.idx cat --filter 0.2,0.1", 2, "need --protocol ranker");
    check_refused("pets.idx cat --protocol ranker --filter 0.1,0.2", 2, "add <= insert");
}
