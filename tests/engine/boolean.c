#include "engine/search/boolean.h"
#include "engine/log/query_file.h"
#include "tests/engine/corpus.h"
#include "tests/harness.h"

/* Writes a random query into `text`, and sets `matches` to whether each document meets it. */
static void draw_query(Corpus *corpus, unsigned depth, bool negated, GString *text,
                       CorpusQuery *scoring, bool *matches)
{
    uint64_t shape = depth ? sim_random_below(&corpus->random, 6) : 0;
    if (shape == 0) {
        uint32_t word = (uint32_t)(pow(sim_random_uniform(&corpus->random), 2) * CORPUS_WORDS);
        g_string_append_printf(text, "w%u", word);
        scoring->times[word] += !negated;
        for (uint32_t i = 0; i <= corpus->size; i++) /* the one after the last is empty */
            matches[i] = i < corpus->size && corpus->frequencies[i][word] > 0;
        return;
    }
    static const char *const joints[] = {NULL, NULL, " AND ", " ", " OR ", " OR "};
    g_autofree bool *second = g_new0(bool, corpus->size + 1);
    g_string_append(text, shape == 1 ? "NOT (" : "(");
    draw_query(corpus, depth - 1, negated != (shape == 1), text, scoring, matches);
    if (shape > 1)
        draw_query(corpus, depth - 1, negated, g_string_append(text, joints[shape]), scoring,
                   second);
    g_string_append_c(text, ')');
    for (uint32_t i = 0; i <= corpus->size; i++)
        matches[i] = shape == 1  ? !matches[i]
                     : shape < 4 ? matches[i] && second[i]
                                 : matches[i] || second[i];
}

static void check_random_query(Corpus *corpus, EngineSearchOptions options)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree bool *matches = g_new(bool, corpus->size + 1);
    CorpusQuery scoring = {0};
    draw_query(corpus, 3, false, text, &scoring, matches);
    CU_ASSERT_FATAL(engine_boolean_check(text->str, NULL, NULL) == !matches[corpus->size]);
    if (matches[corpus->size])
        return;
    g_autofree double *scores = corpus_scores(corpus, &scoring, options.ranking, ENGINE_MATCH_ANY);
    for (uint32_t i = 0; i < corpus->size; i++)
        scores[i] = matches[i] ? scores[i] : -1;
    g_autoptr(EngineHits) wanted = search_index(corpus->index, options, text->str, NULL);
    CU_ASSERT(corpus_agrees(corpus, scores, options.top, wanted));
    for (unsigned i = 0; i < 2 * (ENGINE_ALGORITHMS + 1); i++) {
        options.p = i % 2 ? 1 : 2 + (uint32_t)sim_random_below(&corpus->random, 9);
        options.protocol = i / 2 == ENGINE_ALGORITHMS;
        options.algorithm = i / 2 % ENGINE_ALGORITHMS;
        g_autoptr(EngineHits) found = search_index(corpus->index, options, text->str, NULL);
        CU_ASSERT(hits_equal(found, wanted));
    }
}

TEST(every_algorithm_protocol_and_p_answers_a_boolean_query_as_judging_each_document_does)
{
    static const uint32_t sizes[] = {3, 70, 1500}, tops[] = {1, 10, 5000};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Corpus) corpus = corpus_new(sizes[i], i);
        for (unsigned trial = 0; trial < 120; trial++)
            check_random_query(corpus, (EngineSearchOptions){.p = 1,
                                                             .top = tops[trial % 3],
                                                             .ranking = trial % 2,
                                                             .match = ENGINE_MATCH_BOOLEAN});
    }
}

/* `wanted` has a digit for each matching document, rising. */
static void check_matches(const char *text, const char *wanted)
{
    const char *texts[] = {"a", "b", "a b", "c", "a c", "b c", "a b c", "a or b", NULL};
    g_autoptr(EngineIndex) index = index_of(NULL, texts);
    EngineSearchOptions options = {.p = 1, .top = 10, .match = ENGINE_MATCH_BOOLEAN};
    g_autoptr(EngineHits) hits = search_index(index, options, text, NULL);
    CU_ASSERT_EQUAL(hits->len, strlen(wanted));
    for (unsigned rank = 0; rank < hits->len; rank++)
        CU_ASSERT_PTR_NOT_NULL(strchr(wanted, '0' + (int)engine_hits_at(hits, rank).document));
}

TEST(not_binds_tighter_than_and_and_and_tighter_than_or)
{
    check_matches("a OR b AND c", "024567");
    check_matches("a OR b c", "024567");
    check_matches("(a OR b)c", "456");
    check_matches("NOT a b", "15");
    check_matches("a NOT b OR c NOT a", "0345");
    check_matches("a AND NOT(b OR c)", "0");
    check_matches("NOT NOT c", "3456");
    check_matches("a NOT a", "");
}

TEST(boolean_words_are_read_as_users_type_them)
{
    check_matches("a or b", "7");
    check_matches("A-B", "267");
    check_matches("c NOT a-b", "345");
    check_matches(" a && b , ", "267");
    check_matches("（a\u3000OR\u00a0b）\tc", "456");
    check_matches("c NOT unicorn", "3456");
    check_matches("c OR a unicorn", "3456");
    check_matches(" ... ", "");
    g_autofree char *giant = g_strnfill(ENGINE_MAX_WORD_BYTES + 1, 'x');
    g_autofree char *with = g_strconcat("c ", giant, NULL);
    g_autofree char *without = g_strconcat("c NOT ", giant, NULL);
    check_matches(with, "");
    check_matches(without, "3456");
}

TEST(the_signs_of_other_engines_mean_what_they_mean_there)
{
    check_matches("a -b", "04");
    check_matches("a –b !c", "0");
    check_matches("c ¬(a|b)", "3");
    check_matches("+c && (a || b)", "456");
    check_matches("[a OR b] c", "456");
    check_matches("c NOT {a b}", "345");
    check_matches("a - b", "267");
    check_matches("a --b", "267");
    check_matches("a() NOT b[]", "04");
}

TEST(quotation_marks_make_a_word_of_anything_and_stray_ones_are_punctuation)
{
    check_matches("\"a\" AND “c” -‘b’", "4");
    check_matches("a \"OR\" b", "7");
    check_matches("c \"-a\" \"(b*\"", "6");
    check_matches("a\" OR c\"", "0234567");
    check_matches("\"a OR c", "0234567");
    check_matches("'a 'b'c", "6");
}

TEST(a_phrase_is_one_operand_that_needs_all_of_its_words)
{
    static const char *const texts[] = {"c NOT \"b a\"", "c -“a b”", "c NOT ''a b''", "c -« a b »"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        check_matches(texts[i], "345");
        CU_ASSERT(engine_boolean_raises(texts[i], ENGINE_DOUBT_PHRASE));
    }
    CU_ASSERT(!engine_boolean_raises("\"a\" 'tis b's 3\" by 4\"", ENGINE_DOUBT_PHRASE));
}

TEST(a_word_that_looks_like_an_operator_is_noticed_unless_it_is_quoted)
{
    static const char *const texts[] = {"a or b", "a OR (b Not c)", "a AND/OR b", "a OR, b"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        CU_ASSERT(engine_boolean_raises(texts[i], ENGINE_DOUBT_OPERATOR));
    CU_ASSERT(!engine_boolean_raises("a OR \"or\" NOT nor & out-and-out", ENGINE_DOUBT_OPERATOR));
}

static void check_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    CU_ASSERT_FATAL(!engine_boolean_check(text, NULL, &error) && error);
    ASSERT_CONTAINS(error->message, message);
}

TEST(a_malformed_query_is_refused_at_its_column)
{
    check_refused("a (b (c) d", "query:1:3: this \"(\" is never closed");
    check_refused("a (", "query:1:3: this \"(\" is never closed");
    check_refused("é b) c", "query:1:4: this \")\" was never opened");
    check_refused("]", "query:1:1: this \"]\" was never opened");
    check_refused("c [a OR b)", "query:1:3: this \"[\" is never closed");
    check_refused("a ( , )", "query:1:3: this \"(\" is closed before any word");
    check_refused("a AND OR b", "query:1:3: this \"AND\" needs a word or a group after it");
    check_refused("a ||", "query:1:3: this \"||\" needs a word");
    check_refused("a NOT() b", "query:1:6: this \"(\" is closed before any word");
    check_refused("a\n(b NOT)", "query:2:4: this \"NOT\" needs a word");
    check_refused("(OR b)", "query:1:2: this \"OR\" needs a word or a group before it");
    check_refused("NOT a", "query:1:1: the query matches documents that hold none");
    check_refused("a OR NOT b", "query:1:6: the query matches documents that hold none");
    check_refused("-a", "query:1:1: the query matches documents that hold none");
    check_refused("a ! b", "query:1:3: this sign means NOT only");
    check_refused("a != b", "query:1:3: this sign means NOT only");
    check_refused("cat*", "query:1:4: there are no wildcards");
}

TEST(parentheses_nest_up_to_their_limit)
{
    g_autoptr(GString) text = g_string_new("c");
    for (int depth = 0; depth < ENGINE_MAX_QUERY_DEPTH; depth++)
        g_string_append_c(g_string_prepend(text, depth % 2 ? "c (" : "x OR ("), ')');
    check_matches(text->str, "3456");
    g_string_append_c(g_string_prepend_c(text, '('), ')');
    check_refused(text->str, "parentheses may nest at most 64 deep");
}

static void check_file_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    const char *path = test_write("boolean.txt", text);
    g_autoptr(EngineQueryLog) plain = engine_query_log_read(path, NULL, NULL);
    CU_ASSERT_PTR_NOT_NULL(plain);
    CU_ASSERT_PTR_NULL_FATAL(engine_query_log_read_for(path, ENGINE_MATCH_BOOLEAN, NULL, &error));
    ASSERT_CONTAINS(error->message, message);
}

TEST(a_malformed_query_in_a_file_is_refused_at_its_line_and_column)
{
    check_file_refused("\xef\xbb\xbf(a\n", "boolean.txt:1:1: this \"(\"");
    check_file_refused("a\r\n\r\n  b AND\r\n", "boolean.txt:3:5: this \"AND\" needs");
    check_file_refused("é1\ta\né2\t b)\n", "boolean.txt:2:6: this \")\"");
    check_file_refused("1:a\n22:NOT b\n", "boolean.txt:2:4: the query matches");
    check_file_refused("<top><num>1<title>a</top>\n<top><num>2<title>a OR</top>",
                       "boolean.txt:2: query:1:3: this \"OR\" needs");
}
