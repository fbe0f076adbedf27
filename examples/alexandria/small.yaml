# The same workflow, small enough for `wpse states` to try every order of its events: three files
# that appear one by one, two builders that can fail, and shards of two files.
workflow:
  size: 3 MB
  file: 1 MB
  arrival: 1 MB/s
  builders: 2
  build: 1 MB/s
  shard: 150 kB
  storage: 300 kB
  job: {failure: exponential(1 h)}
