#include "engine/log/query_file.h"
#include "engine/limits.h"
#include "tests/harness.h"

/* `wanted` has "id=text;" for each query. */
static void check_queries(const char *text, const char *wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(EngineQueryLog) log = engine_query_log_read(test_write("q.txt", text), NULL, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < engine_query_log_count(log); i++) {
        EngineLoggedQuery query = engine_query_log_at(log, i);
        g_string_append_printf(found, "%s%s=%s;", query.id, query.repeats_id ? "*" : "",
                               query.text);
    }
    ASSERT_TEXT(found->str, wanted);
}

static void check_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    CU_ASSERT_PTR_NULL_FATAL(engine_query_log_read(test_write("q.txt", text), NULL, &error));
    ASSERT_CONTAINS(error->message, message);
}

TEST(plain_queries_are_numbered_whatever_ends_their_lines)
{
    check_queries("\xef\xbb\xbfone\r\n\r\n \t\ntwo words\t\r12:30 train",
                  "1=one;2=two words;3=12:30 train;");
}

TEST(an_id_and_a_tab_may_lead_a_query)
{
    check_queries("\xef\xbb\xbfq 1\ta\tb\r\nbare\n7\t\nq 1\tagain\n",
                  "q 1=a\tb;2=bare;7=;q 1*=again;");
}

TEST(a_log_of_numbers_and_colons_is_recognised_as_a_whole)
{
    check_queries("\xef\xbb\xbf"
                  "10:a: b\n11:12:30\n12:\n",
                  "10=a: b;11=12:30;12=;");
    check_refused("1:a\n\nstray\n2:b\n", "q.txt:3: most lines are");
}

TEST(a_table_gives_the_columns_that_its_heading_names)
{
    check_queries("\xef\xbb\xbfID,Query\r\n7,\"a, \"\"b\"\"\"\r\n,\r\n8,c", "7=a, \"b\";8=c;");
    check_queries("Top searches;;\n;;\nCount;Search term;QID\n9;a, b;x\n3;c;y\n", "x=a, b;y=c;");
    check_queries("AnonID\tQuery\tQueryTime\n1\t\"a\t2006\n1\tb\t2006\n", "1=\"a;2=b;");
    check_queries("query,count\na,12\nb,3\n", "1=a;2=b;");
    check_queries("num\ttitle\n301\ta\n", "301=a;");
    check_queries("Queries, March\n\nid,query\n101,a\n102,b\n", "101=a;102=b;");
    check_queries("Report, June 2024\nSearch term,Clicks\na,50\nquery,7\n", "1=a;2=query;");
    check_queries("id,query\nabc,keyword\ndef,b\n", "abc=keyword;def=b;");
    check_queries("query,kind\nkeywords,sales\nb,it\n", "1=keywords;2=b;");
    check_queries("Query,2023,p95\na,3,4\n", "1=a;");
    check_queries("Top queries\tClicks\na\t50\n", "1=a;");
    check_queries("\"id\"\t\"query\"\n\"7\"\t\"a\"\n", "7=a;");
    check_queries("timestamp\tquery\n12:00\ta\n", "1=a;");
    check_queries("Query\r\na, b\r\nc\r\n", "1=a, b;2=c;");
    check_refused("Suche;Klicks\na;50\nb;7\n", "q.txt: most lines end with a column of numbers");
    check_refused("a\t50\nb\t7\n", "q.txt: most lines end with a column of numbers");
    check_refused("id,query\n1,a\n2,b, c\n", "q.txt:3: it has more columns than the heading");
    check_refused("id,query\n1,\"a\nb\"\n2,c\n", "q.txt:2: a quote is not closed");
}

TEST(ids_before_commas_or_semicolons_are_recognised_as_a_whole)
{
    check_queries("q1,a\nq2,\"b, c\"\nq3,12\n", "q1=a;q2=b, c;q3=12;");
    check_queries("\"1\";\"a\"\n2; b, c;\n", "1=a;2=b, c;");
    check_queries("101,2024 a\n102,50 b\n", "101=2024 a;102=50 b;");
    check_refused("1,a\n2,b,c\n", "q.txt:2: it has more than an id and a query");
    check_refused("1,a\n2,b\nc\n", "q.txt:3: most lines are an id and a query");
}

TEST(queries_with_commas_are_no_table)
{
    check_queries("1,000 isles\n20,000 leagues\n", "1=1,000 isles;2=20,000 leagues;");
    check_queries("mp3, players\n", "1=mp3, players;");
    check_queries("paris, texas\nroute 66, map\n", "1=paris, texas;2=route 66, map;");
    check_queries("sql, query\nplain\nwords\n", "1=sql, query;2=plain;3=words;");
    check_queries("q1\tquery\nq2\t2024\nq3\t1999\n", "q1=query;q2=2024;q3=1999;");
    check_queries("a\tone\nb\tkeywords\nc\tthree\n", "a=one;b=keywords;c=three;");
    check_queries("a\nkeywords, b\nc, d\n", "1=a;2=keywords, b;3=c, d;");
    check_queries("query\n", "1=query;");
    check_queries("1\tmp3, a\n2\tmp4, b\n", "1=mp3, a;2=mp4, b;");
    check_queries("1:mp3, a\n2:mp4, b\n", "1=mp3, a;2=mp4, b;");
}

TEST(json_lines_give_an_id_and_a_text)
{
    check_queries(
        "{\"_id\": \"7\", \"text\": \"a \\u00e9\", \"metadata\": {\"query\": \"no\"}}\r\n\n"
        "{\"query\": \"b\", \"qid\": 8}\n{\"q\": \"c\"}",
        "7=a é;8=b;3=c;");
    check_refused("{\"text\": \"a\"}\n{\"id\": 2}\n", "q.txt:2: give a JSON object on each line");
    check_refused("[\n {\"text\": \"a\"}\n]", "q.txt:1: give a JSON object on each line");
}

TEST(topics_give_their_titles)
{
    check_queries("<top>\n<num> Number: 301\n<title> Topic: R&amp;D costs\n<desc> More\n</top>\n"
                  "<TOP><NUM>302</NUM><TITLE>\nPolio\n</TITLE></TOP>",
                  "301=R&D costs;302=Polio;");
    check_queries("<webtrack><topic number=\"7\" type=\"x\"><query>air travel</query>"
                  "<subtopic number=\"1\">no</subtopic></topic></webtrack>",
                  "7=air travel;");
    check_queries("<DOC>\n<DOCNO> 1 </DOCNO>\n\n Is 1 < 2?\n</DOC>\n", "1=Is 1 < 2?;");
    check_refused("<top><num>1<title>a</top>\n<top><num>2</top>",
                  "q.txt:2: this topic has no <title>");
}

TEST(topics_are_the_same_as_windows_saves_them)
{
    check_queries("\xef\xbb\xbf\r\n<top>\r\n\r\n<num> Number: 301\r\n<title> one\r\n\r\n</top>\r\n"
                  "<top>\r\n<num> Number: 302\r\n<title> two",
                  "301=one;302=two;");
}

TEST(a_mistake_is_shown_in_its_line_whatever_ends_the_lines_before)
{
    g_autoptr(GError) error = NULL;
    CU_ASSERT_PTR_NULL_FATAL(engine_query_log_read_for(test_write("q.txt", "a\rb\r\nc (d\ne\n"),
                                                       ENGINE_MATCH_BOOLEAN, NULL, &error));
    ASSERT_CONTAINS(error->message, "q.txt:3:3: this \"(\" is never closed\n    3 | c (d\n");
}

TEST(stray_bytes_are_reported_by_line_and_the_log_is_still_read)
{
    unsigned line = 0;
    g_autoptr(EngineQueryLog) log =
        engine_query_log_read(test_write("latin.txt", "a\nni\xf1o\nc\n"), &line, NULL);
    CU_ASSERT(log && engine_query_log_count(log) == 3 && line == 2);
}

TEST(an_empty_file_and_an_overlong_query_are_refused)
{
    check_refused("\n\n", "q.txt: there are no queries");
    g_autofree char *text = g_strnfill(ENGINE_MAX_QUERY_BYTES + 1, 'a');
    check_refused(text, "q.txt:1: the query has 16385 bytes");
    g_autofree char *wanted = g_strdup_printf("1=%s;", text + 1);
    check_queries(text + 1, wanted);
}
