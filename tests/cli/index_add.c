/* index --add and --info. Each script runs in a folder of its own. */
#include "tests/harness.h"

/* `many FIRST LAST` writes a TREC file of those documents, 130 bytes each. */
static const char prelude[] =
    "set -e; cd \"$(mktemp -d ./add-XXXXXX)\"\n"
    "many() { seq \"$1\" \"$2\" | awk '{ printf \"<DOC><DOCNO>%d</DOCNO>all w%d w%d "
    "%80s</DOC>\\n\", $1, $1, $1 % 7, \"\" }'; }\n"
    "count() { \"$WPSE\" index --info --json \"$1\" | grep -m 1 '\"documents\"' | tr -dc 0-9; "
    "echo; }\n"
    "add() { \"$WPSE\" index --add -o x.idx \"$@\" >report; count x.idx; }\n";

static TestRun *run_script(const char *script, const char *wanted)
{
    g_autofree char *whole = g_strconcat(prelude, script, NULL);
    TestRun *run = test_shell(whole);
    CU_ASSERT_EQUAL(run->status, 0);
    ASSERT_TEXT(run->out, wanted);
    return run;
}

TEST(adding_file_by_file_gives_the_index_of_all_at_once)
{
    g_autoptr(TestRun) run =
        run_script("mkdir in; many 1 5 >in/a; add --stem english in\n"
                   "echo cats >in/b.txt; many 6 9 >in/c; add in\n"
                   "add in; grep Skipped report\n"
                   "\"$WPSE\" index -o whole.idx --stem english in >report; cmp x.idx whole.idx",
                   "5\n10\n10\nSkipped                3  a file that is in the index\n");
    CU_ASSERT_STRING_EQUAL(run->err, "");
}

TEST(a_file_is_known_when_it_has_been_moved_compressed_or_lengthened)
{
    g_autoptr(TestRun) run = run_script(
        "many 1 600 >big; many 601 602 >small; mkdir site; echo one >site/page; add big small "
        "site\n"
        "mv site moved; cp big copy; gzip <big >big.gz; many 1 700 >grown; many 603 604 >>small\n"
        "add moved copy big.gz grown small\n"
        "mkdir site; echo edited >site/page; add site",
        "603\n603\n603\n");
    static const char *const changed[] = {"big.gz", "grown", "small", "site/page"};
    for (size_t i = 0; i < G_N_ELEMENTS(changed); i++) {
        g_autofree char *warning =
            g_strdup_printf("skipped %s (a file that is in the index in another", changed[i]);
        ASSERT_CONTAINS(run->err, warning);
    }
    CU_ASSERT(!strstr(run->err, "copy") && !strstr(run->err, "moved"));
}

TEST(a_new_file_is_not_mistaken_for_one_that_shares_its_name_or_its_text)
{
    test_run_free(run_script(
        "mkdir a b; echo one >a/index.html; many 1 600 >batch; add a batch\n"
        "echo two >b/index.html; echo one >a/twin.html; many 601 1200 >batch; add a b batch",
        "601\n1203\n"));
}

TEST(a_copy_is_not_added_even_if_it_comes_with_its_original)
{
    test_run_free(run_script("many 1 600 >a; cp a b; many 601 602 >c; add a b c", "602\n"));
}

TEST(a_pipe_that_may_be_longer_than_last_time_is_not_passed_over_in_silence)
{
    g_autoptr(TestRun) run =
        run_script("many 1 600 | add /dev/stdin; many 1 700 | add /dev/stdin", "600\n600\n");
    ASSERT_CONTAINS(run->err, "skipped /dev/stdin (a pipe that starts as a file in the index");
}

TEST(what_a_kill_left_beside_the_index_goes_with_the_next_run)
{
    test_run_free(run_script("mkdir far; ln -s far/x.idx x.idx; echo one >a; add a\n"
                             "cp x.idx far/.wpse-partial-a1B2c3; add a; ls -A far",
                             "1\n1\nx.idx\n"));
}

TEST(a_file_that_gave_no_document_is_added_once_it_does)
{
    g_autoptr(TestRun) run =
        run_script("mkdir in; echo one >in/a; : >in/b.jsonl; seq 99 | gzip | head -c 40 >in/c.gz\n"
                   "add in; grep Indexed report | xargs\n"
                   "echo '{\"text\": \"two\"}' >in/b.jsonl; seq 99 | gzip >in/c.gz; add in",
                   "1\nIndexed 1 files\n3\n");
    CU_ASSERT_STRING_EQUAL(run->err, "wpse: warning: skipped in/c.gz (damaged or cut short)\n");
}

TEST(later_captures_of_a_url_are_normal_but_each_damaged_record_is_named)
{
    g_autoptr(TestRun) run =
        run_script("for size in 1 1 x 1 x; do\n"
                   "  echo \"http://a 1.2.3.4 20080430204825 text/html $size\"; echo y\n"
                   "done >a.arc; add a.arc; tail -n 1 report",
                   "3\nLater captures of a URL, each a document of its own: 2\n");
    CU_ASSERT_STRING_EQUAL(run->err,
                           "wpse: warning: skipped a.arc, offset 92 (damaged or cut short)\n"
                           "wpse: warning: skipped a.arc, offset 184 (damaged or cut short)\n");
}

TEST(an_addition_keeps_the_stemmer_of_its_index)
{
    g_autoptr(TestRun) run =
        run_script("echo dogs >a; echo cats >b; add --stem english a\n"
                   "\"$WPSE\" index --add -o x.idx --stem french b || echo $?\n"
                   "add b; \"$WPSE\" search x.idx cat | awk '{ print $3 }'",
                   "1\n1\n2\nb\n");
    ASSERT_CONTAINS(run->err, "x.idx: its words are stemmed as english");
}

TEST(a_full_disk_at_any_stage_leaves_the_old_index_and_a_rerun_finishes)
{
    /* The limit is on each file, in blocks of 512 bytes. With much memory, only the index is one.
     */
    g_autoptr(TestRun) run = run_script(
        "many 1 300 >a; many 301 1500 >b; add a; cp x.idx old.idx\n"
        "for way in 1:1MB 8:1MB 24:1MB 24:512MB; do\n"
        "  (ulimit -f ${way%:*}; \"$WPSE\" index --add -o x.idx --memory ${way#*:} b) || echo $?\n"
        "  cmp x.idx old.idx\n"
        "done\n"
        "add b; \"$WPSE\" index -o whole.idx a b >report; cmp x.idx whole.idx; ls -A | xargs",
        "300\n1\n1\n1\n1\n1500\na b old.idx report whole.idx x.idx\n");
    ASSERT_CONTAINS(run->err, "cannot keep temporary files in .: File too large");
    ASSERT_CONTAINS(run->err, "cannot write x.idx: File too large");
}

/* The sanitisers, which leave long tests out, cannot start under such a limit. */
LONG_TEST(a_limit_on_the_address_space_bounds_the_memory_and_the_threads)
{
    test_run_free(run_script("many 1 2000 >a; \"$WPSE\" index -o whole.idx a >report\n"
                             "(ulimit -v 800000; add --memory 1TB --threads 64 a)\n"
                             "cmp x.idx whole.idx",
                             "2000\n"));
}

/* The pipe holds the run at a known point: it has read the old index, and much of its input. */
#define HELD_RUN                                                                                   \
    "many 1 9 >a; add a; cp x.idx old.idx; mkfifo pipe\n"                                          \
    "\"$WPSE\" index --add -o x.idx --memory 1MB pipe >report & held=$!\n"                         \
    "exec 3>pipe; many 10 2000 | tee b >&3\n"

TEST(a_kill_leaves_the_old_index_and_nothing_else_and_a_rerun_finishes)
{
    test_run_free(run_script(HELD_RUN "kill -9 $held; wait $held || echo $?; cmp x.idx old.idx\n"
                                      "ls -A | xargs; add b",
                             "9\n137\na b old.idx pipe report x.idx\n2000\n"));
}

TEST(of_two_additions_at_once_the_later_fails_rather_than_undo_the_other)
{
    g_autoptr(TestRun) run =
        run_script(HELD_RUN "echo other >c; add c; exec 3>&-; wait $held || echo $?; count x.idx",
                   "9\n10\n1\n10\n");
    ASSERT_CONTAINS(run->err, "x.idx: something else changed the index meanwhile");
}

TEST(info_gives_counts_and_sizes_that_add_up_and_notices_damage)
{
    g_autoptr(TestRun) run = run_script(
        "printf '<html>to be or not to be' >page; add page\n"
        "\"$WPSE\" index --info x.idx | grep -E 'stored|words|terms' | xargs\n"
        "\"$WPSE\" index --info x.idx | awk '/in all/ { all = $2 } all && !/in all/ { all -= $1 } "
        "END { print all }'\n"
        "printf x | dd of=x.idx bs=1 seek=182 conv=notrunc status=none\n"
        "\"$WPSE\" index --info x.idx || echo $?; \"$WPSE\" index --add -o x.idx page || echo $?",
        "1\n24 B as stored, uncompressed 6 words Index 4 terms\n180\n1\n1\n");
    ASSERT_CONTAINS(run->err, "the checksum is wrong for its document table");
}
