# 10 machines x 25 counts of them x 4 of replicas x 5 of partitions x 2 modes.
work:
  generate: {documents: 10000}
  scale_to: 30 million documents
load: {rate: 200/s}
cluster: {broker_placement: shared}
costs: {request: 500 us}
plan:
  target: {p99: 200 ms}
  survive: 1
  catalogue: ten-machines.csv
  vary:
    cluster.machines: 2..26
    cluster.n: 2..5
    cluster.p: 1..16 x2
    cluster.mode: [async, sync]
