# 600 GB of documents, 200 queries a second, p99 under 200 ms, with one machine down. What is the
# cheapest cluster that does it?
work:
  # Made-up pages of about 13 kB. With your own, give index and queries in place of generate.
  generate: {documents: 2000, document_words: 2000}
  scale_to: 600 GB
load: {rate: 200/s}
cluster: {broker_placement: shared}
costs:
  request: 500 us  # assumed
plan:
  target: {p99: 200 ms}
  survive: 1
  catalogue: servers.csv
  vary:
    cluster.machines: 8..32 by 2
    cluster.n: [2, 4, 8, 12]
    cluster.p: [8, 16, 24, 32]
