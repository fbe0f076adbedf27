# shellcheck shell=sh
# Fills the current folder with the files that the manual takes its reader to have. $1 is the source.
set -eu
cp -R "$1/examples" .
chmod -R u+w examples
mkdir my-documents docs crawl
for word in log vacuum analyze full; do
    echo "write ahead $word" | tee "docs/$word.txt" >"my-documents/$word.txt"
done
yes filler | head -c 1000000 >docs/filler.txt # or 600 GB of these would be 10^10 documents
printf 'write ahead log\nvacuum\n' | tee topics.txt >queries.txt
"$WPSE" index -o docs.idx docs
cp docs.idx manual.idx
printf 'WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/\r\nContent-Length: 49\r\n\r
HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nword\r\n\r\n' | gzip >crawl/one.warc.gz

echo '{work: {index: docs.idx, queries: queries.txt}, load.rate: 200/s, run.queries: 2000}' >cluster.yaml
echo '{cluster.n: 8, work.service: 1 ms, load.rate: 200/s, run.queries: 2000}' >scenario.yaml
echo '{cluster: {k: 1, p: 2}, work.service: 1 ms, load.users: 2, run.queries: 2}' >small.yaml
echo 'workflow.size: 1 GB' >archive.yaml
cp examples/nets/mmc.tcpn queue.tcpn
sed s/eating/Eat/g examples/nets/philosophers.tcpn >theirs.tcpn
"$WPSE" convert theirs.tcpn -o philosophers.pnml
"$WPSE" nets .

echo '2026-01-05 10:00:00.000 INFO  (qtp-1) [x:books] o.a.s.c.S.Request [books]  webapp=/solr' \
    'path=/select params={q=log} hits=1 status=0 QTime=3' >solr.log
for second in 1 2; do
    echo "127.0.0.1 - - [05/Jan/2026:10:00:0$second +0000] \"GET /search?q=log HTTP/1.1\" 200 5"
done >access.log
echo '{"fio version": "fio-3.33", "jobs": [{"job options": {"rw": "randread", "direct": "1"},
    "read": {"iops": 9000, "bw": 36000, "lat_ns": {"mean": 90000}}}]}' >fio.json
echo '{"start": {"connected": [], "test_start": {"protocol": "TCP"}},
    "end": {"sum_received": {"bits_per_second": 9e8}}}' >iperf3.json
