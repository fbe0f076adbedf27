#include "measure/http/target.h"

#include "tests/harness.h"

#include <json-glib/json-glib.h>
#include <string.h>

static const char awkward[] = "a&b=\"c\\\" ../é#\t{query}+%";

TEST(a_query_is_escaped_for_the_url)
{
    g_autoptr(MeasureTarget) target =
        measure_target_new("http://h:1/{query}?q={!x a=b}{query}&r=%20", NULL, NULL);
    g_autoptr(GString) url = g_string_new("old");
    measure_target_write_url(target, awkward, url);
#define ESCAPED "a%26b%3D%22c%5C%22%20%2E%2E%2F%C3%A9%23%09%7Bquery%7D%2B%25"
    CU_ASSERT_STRING_EQUAL(url->str, "http://h:1/" ESCAPED "?q=%7B!x%20a=b%7D" ESCAPED "&r=%20");
}

TEST(a_query_comes_back_whole_from_the_json_of_a_body)
{
    g_autoptr(MeasureTarget) target =
        measure_target_new("http://h", "{\"a\": \"\\\"\\\\{query}\", \"b\": \"{query}\"}", NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    measure_target_write_body(target, awkward, body);
    g_autoptr(JsonNode) root = json_from_string(body->str, NULL);
    CU_ASSERT_FATAL(root != NULL);
    JsonObject *object = json_node_get_object(root);
    CU_ASSERT_STRING_EQUAL(json_object_get_string_member(object, "b"), awkward);
    CU_ASSERT_STRING_EQUAL(json_object_get_string_member(object, "a") + 2, awkward);
}

TEST(a_bad_template_is_refused_and_never_quoted)
{
    static const char *const cases[][3] = {
        {"h/{query}?key=hush", NULL, "must start with http://"},
        {"file:///hush/{query}", NULL, "must start with http://"},
        {"{query}://hush/", NULL, "must start with http://"},
        {"http://{query}/hush", NULL, "not in its user, host or port"},
        {"http://h{query}", NULL, "not in its user, host or port"},
        {"http://h:{query}/", NULL, "not in its user, host or port"},
        {"http://{query}:hush@h/", NULL, "not in its user, host or port"},
        {"http:///{query}", NULL, "needs a host"},
        {"http://h:0/{query}", NULL, "port from 1 to 65535"},
        {"http://h:65536/{query}", NULL, "port from 1 to 65535"},
        {"http://me:hush/{query}", NULL, "needs a host"},
        {"http://me:12/hush@h/{query}", NULL, "write @ as %40"},
        {"http://me:hush%@h/{query}", NULL, "write % as %25"},
        {"http://h/#{query}", NULL, "# as %23"},
        {"http://h/{query}\r\nhush", NULL, "control character"},
        {"http://h/hush", NULL, "put {query} where"},
        {"http://h/", "{\"hush\": 1}", "put {query} where"},
        {"http://h/", "{\"hush\": {query}}", "inside a string"},
        {"http://h/", "{\"q\": \"{query}\",\n\"a\": hush}", "just after its line 2"},
        {"http://h/", "[\"{query}\"]", "a JSON object"},
        {"http://h/", "{\"q\": \"\\{query}\"}", "the body"},
        {"http://h/{query}", "", "the body"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MeasureTarget) target = measure_target_new(cases[i][0], cases[i][1], &error);
        CU_ASSERT_FATAL(!target && error);
        ASSERT_CONTAINS(error->message, cases[i][2]);
        CU_ASSERT(!strstr(error->message, "hush"));
    }
}

TEST(the_shown_url_hides_whatever_looks_secret)
{
    static const char *const cases[][2] = {
        {"https://me:p@ss@h:65535/{query}", "https://h:65535/{query}"},
        {"http://[::1]/?q={query}&API_Key=a=b;c&rows=5",
         "http://[::1]/?q={query}&API_Key=***&rows=5"},
        {"http://h?%74oken=a&keywords={query}", "http://h?%74oken=***&keywords={query}"},
        {"http://h/{query};jsessionid=a", "http://h/{query};jsessionid=***"},
        {"http://h/{query}?next=/a?sig=b", "http://h/{query}?next=/a?sig=***"},
        {"http://h/{query}?a=//me:b%40c&pw=d&bearer=e", "http://h/{query}?a=***&pw=***&bearer=***"},
        {"http://h/?json={\"pass\":1%}&q=author:{query}", "http://h/?json=***&q=author:{query}"},
        {"http://h/{query}?a=%2Fb%3Ftoken%3Dc&d=//e:80/", "http://h/{query}?a=***&d=//e:80/"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MeasureTarget) target = measure_target_new(cases[i][0], NULL, NULL);
        CU_ASSERT_FATAL(target != NULL);
        CU_ASSERT_STRING_EQUAL(measure_target_shown(target), cases[i][1]);
        CU_ASSERT(measure_target_has_secrets(target));
        CU_ASSERT_EQUAL(measure_target_exposes_secrets(target), i >= 2);
    }
}

TEST(a_header_is_one_line_and_counts_as_a_secret)
{
    g_autoptr(MeasureTarget) target =
        measure_target_new("http://Aladdin:open%20sesame@h/{query}", NULL, NULL);
    /* The example of RFC 7617. */
    CU_ASSERT_STRING_EQUAL(measure_target_headers(target)[0],
                           "Authorization: Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==");
    static const char *const bad[] = {
        "A: b\r\nC: d", "A b", "A:", ": b", "Content-Length: 1", "authorization: again"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        CU_ASSERT(!measure_target_add_header(target, bad[i], NULL));

    g_autoptr(MeasureTarget) plain = measure_target_new("http://h/{query}", NULL, NULL);
    CU_ASSERT(measure_target_add_header(plain, "Accept: application/json", NULL));
    CU_ASSERT(!measure_target_has_secrets(plain));
    CU_ASSERT(measure_target_add_header(plain, "X-Tenant: a", NULL));
    CU_ASSERT(measure_target_has_secrets(plain));
}

TEST(a_body_may_be_nested_to_the_limit_and_no_deeper)
{
    for (size_t depth = 200; depth <= 201; depth++) {
        g_autofree char *opening = g_strnfill(depth - 1, '['),
                        *closing = g_strnfill(depth - 1, ']');
        g_autofree char *body = g_strdup_printf("{\"q\": %s\"[[ {query}\"%s}", opening, closing);
        g_autoptr(GError) error = NULL;
        g_autoptr(MeasureTarget) target = measure_target_new("http://h/", body, &error);
        ASSERT_CONTAINS(target ? "accepted" : error->message,
                        depth == 200 ? "accepted" : "deeper than the limit of 200");
    }
}
