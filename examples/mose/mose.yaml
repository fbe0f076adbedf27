# The cluster of Orlando, Perego and Silvestri, "Design of a parallel and distributed web search
# engine". README.md says which values are the paper's, and where the others come from.
cluster:
  protocol: merge
  n: 2
  k: 2
  p: 2
  machines: 2               # of the searchers
  placement: by-partition
  broker_placement: front   # the third machine
  threads: 1                # a searcher is one process
machine:
  cores: 2
  ram: 128 MiB
  reserved: 32 MiB
  disk: {latency: 12 ms, bandwidth: 10 MB/s, parallel: 1}
  network: {latency: 100 us, bandwidth: 100 Mbit/s}
work:
  index: mose.idx           # the script `run` makes these two
  queries: queries.txt
  scale_to: 750000 documents
  match: all
  algorithm: exhaustive
costs: {F: 500 ns, R: 250 ns, l: 50 us, query: 200 us, request: 200 us, merge: 20 us}
load:
  users: 32                 # more than there are brokers, so none is ever idle
run:
  queries: 5000
