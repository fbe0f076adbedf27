# What people simulate: a real index on machines with page caches, disks and a network, behind a
# cache of results. bench/clusters makes the index and the log.
cluster: {n: 3, k: 32, p: 8, machines: 6, result_cache: 200}
machine:
  cores: 4
  ram: 8 MB
  reserved: 1 MB
  disk: {latency: 100 us, bandwidth: 500 MB/s}
  network: {latency: 50 us, bandwidth: 10 Gbit/s}
work: {index: documents.idx, queries: queries.txt}
costs: {F: 8 ns, R: 5 ns, l: 20 us, query: 100 us, request: 50 us}
load: {users: 64}
