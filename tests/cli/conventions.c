/* Every command against docs/commands.md. The commands and their options come from --help. */
#include "tests/cli/results.h"
#include "tests/cli/workshop.h"

#include <json-glib/json-glib.h>
#include <string.h>

/* Each match's groups, as a GStrv. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch_all(match));
    return found;
}

enum { FORM = 1, NAME, VALUE, HELP };

/* FORM is "-o, --output=FILE", NAME "--output" and VALUE "FILE". */
static GPtrArray *options_of(const char *command)
{
    g_autoptr(TestRun) run = test_in_workshop("wpse %s --help", command);
    CU_ASSERT(test_ended(run, command, 0, ""));
    return find_all("^  ((?:-., )?(--[a-z-]+)=?(\\S*)) +(.+)$", run->out);
}

static bool starts_a_command(const TestUse *use)
{
    return use == test_uses || !g_str_equal(use->name, use[-1].name);
}

static unsigned check_listed(const char *group)
{
    g_autoptr(TestRun) help = test_in_workshop("wpse %s--help", group);
    g_autoptr(GPtrArray) listed = find_all("^  ([a-z]+)  +[A-Z]", help->out);
    unsigned count = 0;
    for (unsigned i = 0; i < listed->len; i++) {
        g_autofree char *name = g_strconcat(group, ((char **)listed->pdata[i])[1], NULL);
        g_autofree char *inner = g_strconcat(name, " ", NULL);
        const TestUse *use = test_uses;
        while (use->name && !g_str_equal(use->name, name))
            use++;
        unsigned found = use->name ? 1 : check_listed(inner);
        ASSERT_CONTAINS(found ? name : "the workshop's uses", name);
        count += found;
    }
    return count;
}

TEST(the_workshop_has_a_use_of_every_command)
{
    unsigned count = 0;
    for (const TestUse *use = test_uses; use->name; use++)
        count += starts_a_command(use);
    CU_ASSERT_EQUAL(check_listed(""), count);
}

TEST(an_option_has_one_form_and_the_manual_lists_those_that_many_commands_share)
{
    enum { MANY = 5 };
    g_autofree char *manual = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(TEST_SOURCE_DIR "/docs/commands.md", &manual, NULL, NULL));
    g_autoptr(GHashTable) forms = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (const TestUse *use = test_uses; use->name; use++) {
        g_autoptr(GPtrArray) options = starts_a_command(use) ? options_of(use->name) : NULL;
        for (unsigned i = 0; options && i < options->len; i++) {
            char **option = options->pdata[i];
            char *name = (char *)g_intern_string(option[NAME]);
            /* A sweep's --vary takes several. */
            char *form = (char *)g_intern_string(g_strchomp(g_strdelimit(option[FORM], ".", ' ')));
            if (!g_hash_table_contains(forms, name))
                g_hash_table_insert(forms, name, form);
            const char *first = g_hash_table_lookup(forms, name);
            ASSERT_TEXT(form, first);
            unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
            g_hash_table_insert(counts, name, GUINT_TO_POINTER(count));
            if (count == MANY) {
                char *equals = option[FORM] + strcspn(option[FORM], "=");
                *equals = *equals ? ' ' : '\0';
                ASSERT_CONTAINS(manual, option[FORM]);
            }
        }
    }
    CU_ASSERT_STRING_EQUAL(g_hash_table_lookup(forms, "--output"), "-o, --output=FILE");
}

static void check_misuse(const TestUse *use, const char *words, const char *message)
{
    g_autoptr(TestRun) run = test_in_workshop("wpse %s %s %s", use->name, use->arguments, words);
    g_autofree char *advice = g_strdup_printf("\nTry \"wpse %s --help\".\n", use->name);
    CU_ASSERT(test_ended(run, use->name, 2, message));
    CU_ASSERT(!*run->out && !strstr(run->err, "secret"));
    CU_ASSERT(g_str_has_prefix(run->err, "wpse: ") && g_str_has_suffix(run->err, advice));
}

TEST(an_unknown_option_is_named_without_its_value)
{
    for (const TestUse *use = test_uses; use->name; use++) {
        if (!starts_a_command(use))
            continue;
        check_misuse(use, "-ume:secret", "unknown option -u\n");
        check_misuse(use, "--login=me:secret", "unknown option --login");
    }
    g_autoptr(TestRun) early = test_wpse("-ume:secret", "measure", NULL);
    CU_ASSERT(test_ended(early, "wpse", 2, "\"-u\" is not a command"));
}

/* Where one option needs another, the message may be about that. */
LONG_TEST(a_value_of_the_wrong_kind_is_a_bad_command_line)
{
    const char *const kinds[] = {"N", "X", "TIME", "RATE", "SIZE", "SHARE", "KEY=VALUE", NULL};
    for (const TestUse *use = test_uses; use->name; use++) {
        g_autoptr(GPtrArray) options = starts_a_command(use) ? options_of(use->name) : NULL;
        for (unsigned i = 0; options && i < options->len; i++) {
            char **option = options->pdata[i];
            g_autofree char *words = g_strconcat(option[NAME], " nonsense", NULL);
            if (g_strv_contains(kinds, option[VALUE]))
                check_misuse(use, words, " -");
        }
    }
}

TEST(a_missing_input_is_named_and_has_status_1)
{
    static const char *const uses[] = {
        "simulate lost.yaml",
        "plan lost.yaml",
        "sweep lost.tcpn --vary a=1",
        "measure lost.yaml",
        "calibrate lost.json",
        "validate lost.json",
        "states lost.tcpn",
        "step net.tcpn --replay lost.txt",
        "draw lost.tcpn",
        "paper sync --net lost.tcpn",
        "check lost.pnml",
        "convert lost.pnml -o found.tcpn",
        "index -o found.idx lost.trec",
        "init found --catalogue lost.csv",
        "search lost.idx cat",
        "import lost.log",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autoptr(TestRun) run = test_in_workshop("wpse %s", uses[i]);
        CU_ASSERT(test_ended(run, uses[i], 1, ": No such file or directory\n") && !*run->out);
        ASSERT_CONTAINS(run->err, "wpse: lost.");
    }
}

TEST(no_output_replaces_an_input_or_another_output)
{
    static const char *const uses[] = {
        "simulate cluster.yaml --answers pets.idx",
        "simulate cluster.yaml --plot pets.txt",
        "simulate cluster.yaml --answers both.csv --trace ./both.csv",
        "nets own >made; wpse simulate cluster.yaml --net own/cluster.tcpn --answers own/work.tcpn",
        "plan plan.yaml --report prices.csv",
        "measure cluster.yaml -o pets.txt",
        "calibrate --index pets.idx --queries pets.txt -o pets.idx",
        "calibrate measured.json -o measured.json",
        "states net.tcpn --dot part.tcpn",
        "states cluster.yaml --trace pets.idx",
        "step cluster.yaml --walk 1 --trace pets.idx",
        "draw net.tcpn --dot part.tcpn",
        "draw cluster.yaml --dot pets.txt",
        "paper graph sync -o both.svg --dot both.svg",
        "generate -o both --queries both",
        "search pets.idx --queries pets.txt --run pets.txt",
        "import access.log --queries access.log",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autoptr(TestRun) run = test_in_workshop("wpse %s", uses[i]);
        CU_ASSERT(test_ended(run, uses[i], 2, ": this command also uses "));
    }
}

static void check_keys(JsonNode *node)
{
    for (unsigned i = 0;
         JSON_NODE_HOLDS_ARRAY(node) && i < json_array_get_length(json_node_get_array(node)); i++)
        check_keys(json_array_get_element(json_node_get_array(node), i));
    if (!JSON_NODE_HOLDS_OBJECT(node))
        return;
    JsonObject *object = json_node_get_object(node);
    if (json_object_has_member(object, "low"))
        CU_ASSERT(json_object_get_size(object) == 3 && json_object_has_member(object, "value") &&
                  json_object_has_member(object, "high"));
    g_autoptr(GList) keys = json_object_get_members(object);
    for (const GList *key = keys; key; key = key->next) {
        /* A scenario's keys have dots, and the paper's symbols are single letters. */
        bool is_plain = g_regex_match_simple("^([a-z0-9_.]+|(\\w+\\.)?[A-Z])$", key->data, 0, 0);
        ASSERT_CONTAINS(is_plain ? key->data : "keys in lower case", key->data);
        check_keys(json_object_get_member(object, key->data));
    }
}

TEST(json_is_one_object_that_says_whether_it_is_complete)
{
    const char *const only_write[] = {"draw", "convert", "nets", "generate", "init", NULL};
    for (const TestUse *use = test_uses; use->name; use++) {
        if (g_strv_contains(only_write, use->name) || !test_can_run(use->name))
            continue;
        g_autoptr(TestRun) run = test_in_workshop("wpse %s %s --json", use->name, use->arguments);
        CU_ASSERT(test_ended(run, use->name, 0, *run->err ? "wpse: warning: " : ""));
        g_autoptr(JsonNode) root = json_from_string(run->out, NULL);
        CU_ASSERT_FATAL(root && JSON_NODE_HOLDS_OBJECT(root));
        check_keys(root);
        ASSERT_CONTAINS(test_result_text(run, "complete"), use->may_stop_early ? "true" : "(none)");
    }
}
