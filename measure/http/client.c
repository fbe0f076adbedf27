#include "measure/http/client.h"

#include "base/error.h"
#include "base/quantity.h"
#include "config.h"
#include "measure/http/library.h"

#include <errno.h>
#include <math.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { MOST_EVENTS = 64, KEPT_BUFFER_BYTES = 1 << 20, SPARE_FILES = 64 };

/* While it looks a name up, libcurl has two more files open for a connection. */
enum { FILES_PER_CONNECTION = 3 };

typedef struct {
    GList link; /* in `idle` or in `busy` */
    CURL *handle;
    GString *request, *response;
    size_t room_bytes; /* for the rest of the response, with its headers */
    bool is_too_long;
    double due_s, deadline_s;
} Slot;

struct MeasureClient {
    const MeasureTarget *target;
    MeasureClientOptions options;
    MeasureCurl curl;
    CURLM *multi;
    struct curl_slist *headers;
    GString *url;
    Slot *slots;
    GQueue idle, busy; /* the second in order of sending, and so of deadlines */
    int poller, timer;
    double timer_s, curl_s; /* when the timer fires, and when libcurl wants a turn; or INFINITY */
};

static size_t take_header(char *bytes G_GNUC_UNUSED, size_t one, size_t count, void *data)
{
    Slot *slot = data;
    slot->is_too_long |= one * count > slot->room_bytes;
    if (slot->is_too_long)
        return 0;
    slot->room_bytes -= one * count;
    return one * count;
}

static size_t take_body(char *bytes, size_t one, size_t count, void *data)
{
    size_t taken = take_header(bytes, one, count, data);
    g_string_append_len(((Slot *)data)->response, bytes, (gssize)taken);
    return taken;
}

static int watch_socket(CURL *handle G_GNUC_UNUSED, curl_socket_t socket, int what, void *data,
                        void *unused G_GNUC_UNUSED)
{
    const MeasureClient *client = data;
    struct epoll_event event = {.events = (what & CURL_POLL_IN ? EPOLLIN : 0) |
                                          (what & CURL_POLL_OUT ? EPOLLOUT : 0),
                                .data.fd = socket};
    if (what == CURL_POLL_REMOVE)
        epoll_ctl(client->poller, EPOLL_CTL_DEL, socket, NULL);
    else if (epoll_ctl(client->poller, EPOLL_CTL_ADD, socket, &event) != 0)
        epoll_ctl(client->poller, EPOLL_CTL_MOD, socket, &event);
    return 0;
}

static int note_curl_time(CURLM *multi G_GNUC_UNUSED, long delay_ms, void *data)
{
    ((MeasureClient *)data)->curl_s =
        delay_ms < 0 ? INFINITY : measure_now_s() + (double)delay_ms / 1000;
    return 0;
}

static bool allow_files(unsigned connections, GError **error)
{
    struct rlimit limit;
    rlim_t wanted = (rlim_t)FILES_PER_CONNECTION * connections + SPARE_FILES;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted)
        return true;
    limit.rlim_cur = wanted;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "%u connections may need %ju open files, and ulimit -Hn allows %ju; use fewer",
                connections, (uintmax_t)wanted, (uintmax_t)limit.rlim_max);
    return false;
}

static void list_headers(MeasureClient *client)
{
    /* Waiting for "100 Continue" would add a round trip to a long body. */
    client->headers = client->curl.slist_append(NULL, "Expect:");
    if (measure_target_has_body(client->target) &&
        !measure_target_has_header(client->target, "Content-Type"))
        client->headers =
            client->curl.slist_append(client->headers, "Content-Type: application/json");
    for (const char *const *line = measure_target_headers(client->target); *line; line++)
        client->headers = client->curl.slist_append(client->headers, *line);
}

static bool open_slot(MeasureClient *client, Slot *slot)
{
    CURL *handle = client->curl.easy_init();
    if (!handle)
        return false;
    *slot = (Slot){.link = {.data = slot}, handle, g_string_new(NULL), g_string_new(NULL)};
    g_queue_push_tail_link(&client->idle, &slot->link);
    CURLcode (*set)(CURL *, CURLoption, ...) = client->curl.easy_setopt;
    set(handle, CURLOPT_PRIVATE, slot);
    set(handle, CURLOPT_WRITEFUNCTION, take_body);
    set(handle, CURLOPT_WRITEDATA, slot);
    set(handle, CURLOPT_HEADERFUNCTION, take_header);
    set(handle, CURLOPT_HEADERDATA, slot);
    set(handle, CURLOPT_HTTPHEADER, client->headers);
    set(handle, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
    set(handle, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    set(handle, CURLOPT_FOLLOWLOCATION, 0L);
    set(handle, CURLOPT_PATH_AS_IS, 1L);
    set(handle, CURLOPT_NOSIGNAL, 1L);
    set(handle, CURLOPT_DNS_CACHE_TIMEOUT, -1L);
    if (client->options.certificates) {
        set(handle, CURLOPT_CAINFO, client->options.certificates);
        set(handle, CURLOPT_CAPATH, NULL);
    }
    return client->options.uses_proxy || set(handle, CURLOPT_PROXY, "") == CURLE_OK;
}

static bool open_all(MeasureClient *client)
{
    client->poller = epoll_create1(EPOLL_CLOEXEC);
    /* Unlike a timeout of epoll's, it is neither rounded to milliseconds nor given slack. */
    client->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    client->multi = client->curl.multi_init();
    struct epoll_event event = {.events = EPOLLIN | EPOLLET, .data.fd = client->timer};
    if (!client->multi || epoll_ctl(client->poller, EPOLL_CTL_ADD, client->timer, &event) != 0)
        return false;
    CURLMcode (*set)(CURLM *, CURLMoption, ...) = client->curl.multi_setopt;
    set(client->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    set(client->multi, CURLMOPT_SOCKETDATA, client);
    set(client->multi, CURLMOPT_TIMERFUNCTION, note_curl_time);
    set(client->multi, CURLMOPT_TIMERDATA, client);
    set(client->multi, CURLMOPT_MAXCONNECTS, (long)client->options.connections);
    list_headers(client);
    for (unsigned i = 0; i < client->options.connections; i++) {
        if (!open_slot(client, &client->slots[i]))
            return false;
    }
    return true;
}

MeasureClient *measure_client_new(const MeasureTarget *target, MeasureClientOptions options,
                                  GError **error)
{
    MeasureCurl curl;
    if (!allow_files(options.connections, error) || !measure_curl_load(&curl, error))
        return NULL;
    g_autoptr(MeasureClient) client = g_new(MeasureClient, 1);
    *client = (MeasureClient){target,
                              options,
                              curl,
                              .url = g_string_new(NULL),
                              .slots = g_new0(Slot, options.connections),
                              .timer_s = INFINITY,
                              .curl_s = INFINITY};
    if (open_all(client))
        return g_steal_pointer(&client);
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT, "cannot prepare the connections: %s",
                g_strerror(errno));
    return NULL;
}

void measure_client_free(MeasureClient *client)
{
    for (const GList *link = client->busy.head; link; link = link->next)
        client->curl.multi_remove_handle(client->multi, ((Slot *)link->data)->handle);
    for (unsigned i = 0; i < client->options.connections && client->slots[i].handle; i++) {
        client->curl.easy_cleanup(client->slots[i].handle);
        g_string_free(client->slots[i].request, true);
        g_string_free(client->slots[i].response, true);
    }
    client->curl.multi_cleanup(client->multi);
    client->curl.slist_free_all(client->headers);
    client->curl.global_cleanup();
    close(client->poller);
    close(client->timer);
    g_string_free(client->url, true);
    g_free(client->slots);
    g_free(client);
}

bool measure_client_has_room(const MeasureClient *client)
{
    return client->idle.length > 0;
}

static void act(MeasureClient *client, curl_socket_t socket, int events)
{
    int running;
    client->curl.multi_socket_action(client->multi, socket, events, &running);
}

void measure_client_send(MeasureClient *client, const char *query, double due_s)
{
    Slot *slot = g_queue_pop_head_link(&client->idle)->data;
    g_queue_push_tail_link(&client->busy, &slot->link);
    slot->due_s = due_s;
    slot->deadline_s = measure_now_s() + client->options.timeout_s;
    slot->room_bytes = client->options.most_response_bytes;
    slot->is_too_long = false;
    measure_target_write_url(client->target, query, client->url);
    client->curl.easy_setopt(slot->handle, CURLOPT_URL, client->url->str);
    if (measure_target_has_body(client->target)) {
        measure_target_write_body(client->target, query, slot->request);
        client->curl.easy_setopt(slot->handle, CURLOPT_POSTFIELDS, slot->request->str);
    }
    client->curl.multi_add_handle(client->multi, slot->handle);
    act(client, CURL_SOCKET_TIMEOUT, 0);
}

/* libcurl's fuller messages may quote a URL, or a proxy's password, so none is used. */
static MeasureAnswer describe_failure(const MeasureClient *client, const Slot *slot, CURLcode code)
{
    static const struct {
        CURLcode code;
        bool is_hopeless; /* it says nothing of one query, and all of the way to the server */
        const char *cause;
    } faults[] = {
        {CURLE_GOT_NOTHING, false, "the server hung up without a response"},
        {CURLE_PARTIAL_FILE, false, "the server hung up before the end of its response"},
        {CURLE_COULDNT_CONNECT, true, "cannot connect"},
        {CURLE_COULDNT_RESOLVE_HOST, true, "the host's name is unknown"},
        {CURLE_COULDNT_RESOLVE_PROXY, true, "the proxy's name is unknown"},
        {CURLE_UNSUPPORTED_PROTOCOL, true, "the response is not HTTP"},
        {CURLE_SSL_CONNECT_ERROR, true, "the TLS handshake failed; is the server's URL http://?"},
        {CURLE_PEER_FAILED_VERIFICATION, true,
         "the certificate is for another host, or is not trusted; --cacert names whom to trust"},
        {CURLE_SSL_CACERT_BADFILE, true, "the certificates to trust cannot be read as PEM"},
    };
    long number = 0;
    if (code == CURLE_COULDNT_CONNECT)
        client->curl.easy_getinfo(slot->handle, CURLINFO_OS_ERRNO, &number);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        if (faults[i].code != code)
            continue;
        MeasureAnswer answer =
            measure_answer_failed(MEASURE_ERROR, "%s%s%s", faults[i].cause, number ? ": " : "",
                                  number ? g_strerror((int)number) : "");
        answer.is_hopeless = faults[i].is_hopeless;
        return answer;
    }
    return measure_answer_failed(MEASURE_ERROR, "%s", client->curl.easy_strerror(code));
}

static MeasureAnswer read_outcome(const MeasureClient *client, const Slot *slot, CURLcode code)
{
    if (slot->is_too_long)
        return measure_answer_failed(
            MEASURE_ERROR, "the response is longer than %s, which --max-response sets",
            base_format_size((double)client->options.most_response_bytes).text);
    if (code != CURLE_OK)
        return describe_failure(client, slot, code);
    long status = 0;
    client->curl.easy_getinfo(slot->handle, CURLINFO_RESPONSE_CODE, &status);
    return measure_answer_read(status, (EngineSpan){slot->response->str, slot->response->len});
}

static void finish(MeasureClient *client, Slot *slot, MeasureAnswer answer, MeasureEndedFunc ended,
                   void *data)
{
    ended(data, slot->due_s, &answer, (EngineSpan){slot->response->str, slot->response->len});
    client->curl.multi_remove_handle(client->multi, slot->handle);
    if (slot->response->allocated_len > KEPT_BUFFER_BYTES) {
        g_string_free(slot->response, true);
        slot->response = g_string_new(NULL);
    }
    g_string_truncate(slot->response, 0);
    g_queue_unlink(&client->busy, &slot->link);
    g_queue_push_head_link(&client->idle, &slot->link);
}

/* Returns whether any query had ended. */
static bool collect(MeasureClient *client, MeasureEndedFunc ended, void *data)
{
    unsigned before = client->busy.length;
    int left;
    for (const CURLMsg *message; (message = client->curl.multi_info_read(client->multi, &left));) {
        void *slot = NULL;
        client->curl.easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &slot);
        finish(client, slot, read_outcome(client, slot, message->data.result), ended, data);
    }
    return client->busy.length < before;
}

/* A timer that is set for sooner is left, since waking once for nothing costs less than setting it
 * for every query. Returns false if the time has come. */
static bool set_timer(MeasureClient *client, double until_s)
{
    double now_s = measure_now_s(), delay_s = until_s - now_s;
    if (delay_s <= 0)
        return false;
    if (client->timer_s > now_s && client->timer_s <= until_s)
        return true;
    long long delay_ns = llround(delay_s * 1e9) + 1;
    struct itimerspec delay = {.it_value = {delay_ns / 1000000000, delay_ns % 1000000000}};
    client->timer_s = until_s;
    return timerfd_settime(client->timer, 0, &delay, NULL) == 0;
}

static double first_deadline_s(const MeasureClient *client)
{
    return client->busy.head ? ((const Slot *)client->busy.head->data)->deadline_s : INFINITY;
}

void measure_client_wait(MeasureClient *client, double until_s, MeasureEndedFunc ended, void *data)
{
    if (collect(client, ended, data))
        return;
    bool may_sleep =
        set_timer(client, fmin(until_s, fmin(client->curl_s, first_deadline_s(client))));
    struct epoll_event events[MOST_EVENTS];
    int count = epoll_wait(client->poller, events, MOST_EVENTS, may_sleep ? -1 : 0);
    double woken_s = measure_now_s();
    for (int i = 0; i < count; i++) {
        if (events[i].data.fd == client->timer)
            continue;
        act(client, events[i].data.fd,
            (events[i].events & (EPOLLIN | EPOLLHUP | EPOLLERR) ? CURL_CSELECT_IN : 0) |
                (events[i].events & EPOLLOUT ? CURL_CSELECT_OUT : 0));
        collect(client, ended, data);
    }
    if (client->curl_s <= woken_s) {
        /* libcurl's clock may disagree, and then it does not ask again. */
        client->curl_s = client->busy.length > 0 ? woken_s + 0.001 : INFINITY;
        act(client, CURL_SOCKET_TIMEOUT, 0);
        collect(client, ended, data);
    }
    /* After a signal, or with more events to come, a response may be waiting unread. */
    while (count >= 0 && count < MOST_EVENTS && first_deadline_s(client) <= woken_s)
        finish(client, client->busy.head->data,
               measure_answer_failed(MEASURE_TIMED_OUT, "no answer within %s",
                                     base_format_time(client->options.timeout_s).text),
               ended, data);
}
