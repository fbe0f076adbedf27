#include "tests/measure/http/server.h"

#include <gio/gio.h>
#include <signal.h>
#include <string.h>

#define SHARDS(failed) "\"_shards\":{\"total\":2,\"failed\":" #failed "}"

struct TestServer {
    GSocket *socket;
    GCancellable *closing;
    GThread *acceptor;
    char *host, *pid_path;
    GMutex lock; /* over the rest */
    GPtrArray *threads;
    GString *requests;
    bool is_dead;
};

typedef struct {
    TestServer *server;
    GSocketConnection *connection;
} Visit;

static char *read_request(GDataInputStream *input, GCancellable *closing)
{
    g_autoptr(GString) request = g_string_new(NULL);
    guint64 length = 0;
    while (!g_str_has_suffix(request->str, "\n\n")) {
        g_autofree char *line = g_data_input_stream_read_line(input, NULL, closing, NULL);
        if (!line)
            return NULL;
        g_string_append_printf(request, "%s\n", g_strchomp(line));
        if (g_str_has_prefix(line, "Content-Length: "))
            length = g_ascii_strtoull(strchr(line, ' '), NULL, 10);
    }
    g_autofree char *body = g_malloc0(length + 1);
    g_input_stream_read_all(G_INPUT_STREAM(input), body, length, NULL, closing, NULL);
    return g_strconcat(request->str, body, NULL);
}

static bool asks(const char *request, const char *word)
{
    g_autofree char *ending = g_strconcat(word, " HTTP/1.1\n", NULL);
    return strstr(request, ending) != NULL;
}

static char *response(int status, const char *body)
{
    return g_strdup_printf("HTTP/1.1 %d X\r\nLocation: /elsewhere\r\nContent-Length: %zu\r\n\r\n%s",
                           status, strlen(body), body);
}

static char *respond(const char *request)
{
    static const struct {
        const char *word;
        int status;
        const char *body;
    } rules[] = {
        {"late", 200, "{\"took\":7,\"timed_out\":true," SHARDS(0) "}"},
        {"shards", 200, "{\"took\":7,\"timed_out\":false," SHARDS(1) "}"},
        {"empty", 200, "{\"took\":7,\"hits\":{\"total\":{\"value\":0}}}"},
        {"page", 200, "<html>Log in</html>"},
        {"busy", 429, NULL},
        {"broken", 500, NULL},
        {"denied", 401, NULL},
        {"moved", 302, ""},
    };
    g_autofree char *echo = g_strescape(request, NULL);
    g_autofree char *failure = g_strdup_printf("{\"error\":{\"reason\":\"not %s\"}}", echo);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (asks(request, rules[i].word))
            return response(rules[i].status, rules[i].body ? rules[i].body : failure);
    }
    g_autofree char *huge = asks(request, "huge") ? g_strnfill(100000, 'x') : NULL;
    return response(200, huge ? huge : "{\"took\":7,\"timed_out\":false," SHARDS(0) "}");
}

static void signal_wpse(const TestServer *server, int signal_number)
{
    g_autofree char *text = NULL;
    guint64 pid;
    if (g_file_get_contents(server->pid_path, &text, NULL, NULL) &&
        g_ascii_string_to_unsigned(g_strchomp(text), 10, 2, G_MAXINT, &pid, NULL))
        kill((pid_t)pid, signal_number);
}

/* Returns whether to keep the connection. */
static bool handle(TestServer *server, const char *request, GOutputStream *output)
{
    g_mutex_lock(&server->lock);
    g_string_append(server->requests, request);
    bool is_dead = server->is_dead |= asks(request, "die");
    g_mutex_unlock(&server->lock);
    if (is_dead)
        return false;
    if (asks(request, "interrupt") || asks(request, "terminate")) {
        signal_wpse(server, asks(request, "interrupt") ? SIGINT : SIGTERM);
        return true;
    }
    if (asks(request, "stall"))
        return true;
    if (asks(request, "slow"))
        g_usleep(20000);
    if (asks(request, "freeze")) {
        signal_wpse(server, SIGSTOP);
        g_usleep(60000);
        signal_wpse(server, SIGCONT);
    }
    g_autofree char *text = respond(request);
    bool is_cut = asks(request, "cut");
    return g_output_stream_write_all(output, text, strlen(text) - is_cut, NULL, server->closing,
                                     NULL) &&
           !is_cut;
}

static void *serve(void *data)
{
    g_autofree Visit *visit = data;
    g_autoptr(GIOStream) stream = G_IO_STREAM(visit->connection);
    g_autoptr(GDataInputStream) input =
        g_data_input_stream_new(g_io_stream_get_input_stream(stream));
    for (bool is_open = true; is_open;) {
        g_autofree char *request = read_request(input, visit->server->closing);
        is_open = request && handle(visit->server, request, g_io_stream_get_output_stream(stream));
    }
    return NULL;
}

static void *accept_all(void *data)
{
    TestServer *server = data;
    for (;;) {
        g_autoptr(GSocket) socket = g_socket_accept(server->socket, server->closing, NULL);
        if (!socket)
            return NULL;
        Visit *visit = g_new(Visit, 1);
        *visit = (Visit){server, g_socket_connection_factory_create_connection(socket)};
        g_mutex_lock(&server->lock);
        g_ptr_array_add(server->threads, g_thread_new("visit", serve, visit));
        g_mutex_unlock(&server->lock);
    }
}

TestServer *test_server_new_refusing(void)
{
    TestServer *server = g_new(TestServer, 1);
    *server = (TestServer){
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL),
        g_cancellable_new(), .pid_path = g_strdup(test_path("measuring.pid")),
        .threads = g_ptr_array_new(), .requests = g_string_new(NULL)};
    g_mutex_init(&server->lock);
    g_autoptr(GSocketAddress) wanted = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    CU_ASSERT_FATAL(g_socket_bind(server->socket, wanted, false, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(server->socket, NULL);
    server->host = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));
    return server;
}

TestServer *test_server_new(void)
{
    TestServer *server = test_server_new_refusing();
    g_socket_set_listen_backlog(server->socket, 128);
    CU_ASSERT(g_socket_listen(server->socket, NULL));
    server->acceptor = g_thread_new("acceptor", accept_all, server);
    return server;
}

void test_server_free(TestServer *server)
{
    g_cancellable_cancel(server->closing);
    if (server->acceptor)
        g_thread_join(server->acceptor);
    for (unsigned i = 0; i < server->threads->len; i++)
        g_thread_join(server->threads->pdata[i]);
    g_ptr_array_unref(server->threads);
    g_string_free(server->requests, true);
    g_mutex_clear(&server->lock);
    g_object_unref(server->socket);
    g_object_unref(server->closing);
    g_free(server->host);
    g_free(server->pid_path);
    g_free(server);
}

const char *test_server_host(const TestServer *server)
{
    return server->host;
}

TestRun *test_server_measure_with(const TestServer *server, const char *variables,
                                  const char *queries, const char *options)
{
    g_autofree char *lines = g_strdelimit(g_strdup(queries), " ", '\n');
    test_write("sent.txt", lines);
    g_autofree char *script =
        g_strdup_printf("HOST=%s; URL=\"http://$HOST/s?q={query}\"; echo $$ >measuring.pid; "
                        "exec env %s \"$WPSE\" measure --queries sent.txt %s",
                        server->host, variables, options);
    return test_shell(script);
}

TestRun *test_server_measure(const TestServer *server, const char *queries, const char *options)
{
    return test_server_measure_with(server, "", queries, options);
}

unsigned test_server_count(TestServer *server, const char *part)
{
    unsigned count = 0;
    g_mutex_lock(&server->lock);
    for (const char *at = server->requests->str; (at = strstr(at, part)); at++)
        count++;
    g_mutex_unlock(&server->lock);
    return count;
}

unsigned test_server_connections(TestServer *server)
{
    g_mutex_lock(&server->lock);
    unsigned count = server->threads->len;
    g_mutex_unlock(&server->lock);
    return count;
}
