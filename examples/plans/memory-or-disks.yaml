# More memory or faster disks? With few queries a fast disk is quick enough, and cheaper. With many,
# the disk is the bottleneck and the index is better kept in memory. Compare:
#
#   wpse plan memory-or-disks.yaml
#   wpse plan memory-or-disks.yaml --set load.rate=45/s
cluster: {p: 4}
work:
  generate: {documents: 5000, queries: 5000}
  scale_to: 200 GB
load: {rate: 10/s}
costs: {F: 1 ns, R: 0.5 ns}
plan:
  target: {p99: 500 ms}
  catalogue: memory-or-disks.csv
  vary:
    cluster.machines: 1..4
    cluster.n: 1..2
