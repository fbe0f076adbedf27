# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets $scratch
# A single OpenSearch node on loopback, for a benchmark to read after common.sh. Install it with
#
#     micromamba create -y -p DIR -c conda-forge opensearch=3.5.0
#
# and set OPENSEARCH_PREFIX=DIR. OPENSEARCH_HEAP sets the heap (default 2g).
#
#     opensearch_start                   sets $opensearch_url and $opensearch_pid
#     opensearch_load FILE [SHARDS...]   makes shards-1, shards-2, shards-4 and shards-8
#     opensearch_measure SHARDS OPTION...
#
# Call opensearch_start in the script's own shell. It replaces the trap on EXIT with one that stops
# the server and then removes $scratch.

opensearch_folder=$scratch/opensearch
opensearch_url=
opensearch_pid=
# Ten ids, and an exact count, so that every posting is scored.
opensearch_body='{"query": {"match": {"contents": "{query}"}}, "size": 10, "_source": false,
    "track_total_hits": true}'

# opensearch_call METHOD PATH [CURL OPTION...]: prints the response, or stops with it.
opensearch_call() {
    local response
    response=$(curl --disable --silent --show-error --fail-with-body --noproxy '*' \
        --max-time 900 --header 'Content-Type: application/json' --request "$1" "${@:3}" \
        "$opensearch_url/$2") || fail "OpenSearch refused $1 /$2: ${response:0:500}"
    echo "$response"
}

# OpenSearch writes beside its own files, so it runs from a copy of them.
opensearch_configure() {
    local heap=${OPENSEARCH_HEAP:-2g}
    cp -r --reflink=auto "$OPENSEARCH_PREFIX/libexec/opensearch" "$opensearch_folder"
    mkdir -p "$opensearch_folder"/{config/jvm.options.d,logs,plugins,tmp}
    printf '%s\n' "-Xms$heap" "-Xmx$heap" >"$opensearch_folder/config/jvm.options.d/heap.options"
    # Port 0 has the system choose, and the ports file says which it chose.
    cat >"$opensearch_folder/config/opensearch.yml" <<END
discovery.type: single-node
network.host: 127.0.0.1
http.port: 0
transport.port: 0
node.portsfile: true
cluster.routing.allocation.disk.threshold_enabled: false
END
}

opensearch_start() {
    local ports=$opensearch_folder/logs/http.ports deadline=$((SECONDS + 300)) as_user=()
    [ -x "${OPENSEARCH_PREFIX:-}/libexec/opensearch/bin/opensearch" ] ||
        fail "set OPENSEARCH_PREFIX to the DIR of:" \
            "micromamba create -y -p DIR -c conda-forge opensearch=3.5.0"
    need curl curl --version
    need util-linux setpriv --version
    opensearch_configure
    # OpenSearch does not run as root.
    if [ "$(id -u)" -eq 0 ]; then
        chmod o+x "$scratch"
        chown -R nobody "$opensearch_folder"
        as_user=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)
    fi
    trap 'opensearch_stop; rm -rf "$scratch"' EXIT
    # Each of these programs becomes the next, so the id is the JVM's. It dies with this shell.
    OPENSEARCH_JAVA_HOME=$(realpath "$OPENSEARCH_PREFIX/lib/jvm") \
        OPENSEARCH_PATH_CONF=$opensearch_folder/config OPENSEARCH_TMPDIR=$opensearch_folder/tmp \
        setpriv "${as_user[@]}" --pdeathsig KILL "$opensearch_folder/bin/opensearch" \
        </dev/null >"$opensearch_folder/output" 2>&1 &
    opensearch_pid=$!
    until [ -s "$ports" ]; do
        if ! kill -0 "$opensearch_pid" 2>/dev/null || ((SECONDS > deadline)); then
            fail "OpenSearch did not start: $(grep -v '^\sat ' "$opensearch_folder/output" | tail)"
        fi
        sleep 0.2
    done
    opensearch_url=http://$(head -n 1 "$ports")
    opensearch_call GET '_cluster/health?wait_for_status=green&timeout=120s' >/dev/null
}

# Its data is thrown away, so it need not close anything.
opensearch_stop() {
    [ -n "$opensearch_pid" ] || return 0
    kill -KILL "$opensearch_pid" 2>/dev/null || true
    wait "$opensearch_pid" 2>/dev/null || true
    opensearch_pid=
    rm -rf "$opensearch_folder"
}

# Makes the index shards-$1 from the files of bulk requests in $2, with one segment in each shard.
opensearch_index() {
    local index=shards-$1 part
    opensearch_call PUT "$index" --data '{
        "settings": {"number_of_shards": '"$1"', "number_of_replicas": 0, "refresh_interval": -1,
            "requests.cache.enable": false, "queries.cache.enabled": false,
            "translog.durability": "async"},
        "mappings": {"dynamic": false, "_source": {"includes": ["id"]}, "properties":
            {"contents": {"type": "text", "index_options": "freqs"}}}}' >/dev/null
    for part in "$2"/*; do
        opensearch_call POST "$index/_bulk?filter_path=errors" --data-binary "@$part" |
            grep -q '"errors":false' || fail "OpenSearch did not take every document into $index"
    done
    for part in _refresh '_forcemerge?max_num_segments=1' _refresh _flush; do
        opensearch_call POST "$index/$part" >/dev/null
    done
}

# The file is JSON Lines with the text in "contents", as wpse generate writes it. A document's id is
# its line, so it goes to the same shard every time.
opensearch_load() {
    local bulk=$scratch/opensearch-bulk counts=("${@:2}") shards documents
    [ $# -gt 1 ] || counts=(1 2 4 8)
    documents=$(grep -c . "$1") || fail "$1 holds no documents"
    mkdir "$bulk"
    awk 'NF { printf "{\"index\":{\"_id\":\"%d\"}}\n%s\n", NR, $0 }' "$1" |
        split --lines 10000 --suffix-length 5 - "$bulk/"
    for shards in "${counts[@]}"; do
        opensearch_index "$shards" "$bulk"
        opensearch_call GET "shards-$shards/_count" | grep -q "\"count\":$documents," ||
            fail "shards-$shards does not hold all $documents documents"
    done
    rm -r "$bulk"
}

# Runs wpse measure on the index of that many shards. The options give the queries and the load.
opensearch_measure() {
    "$wpse" measure --url "$opensearch_url/shards-$1/_search" --body "$opensearch_body" \
        --pid "$opensearch_pid" -p "$1" -n 1 "${@:2}"
}
