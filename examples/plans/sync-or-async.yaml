# Sync or async? Sync packs a superstep's messages together, which pays when traffic is heavy.
# Async has no barriers to wait for, which pays when latency is tight. Compare:
#
#   wpse plan sync-or-async.yaml
#   wpse plan sync-or-async.yaml --set plan.target.p99=3.5ms
cluster: {p: 4}
work: {service: exponential(100 us)}
costs: {l: 200 us}
load: {rate: 8000/s}
plan:
  target: {p99: 50 ms}
  catalogue: node.csv
  vary:
    cluster.mode: [async, sync]
    cluster.n: 1..12
