# Three replicas of eight shards on six machines, one of which is down, with pauses for garbage
# collection. Take `hedge_after` out to see what it does for the p99.
cluster: {n: 3, p: 8, machines: 6, placement: dealt}
machine:
  cores: 4
  network: {latency: 100 us, bandwidth: 1 Gbit/s}
work: {service: 'lognormal(4 ms, 3 ms)'}
costs: {query: 300 us, request: 1 ms, merge: 20 us}
load: {rate: 120/s}
policy: {per: partition, routing: least-outstanding, hedge_after: p95}
faults:
  down: 1
  pause: {every: exponential(5 s), takes: 150 ms}
run: {queries: 8000}
