# The Bibliotheca Alexandrina's archive, from Elshobaky and Eldakar, "Workflow for web archive
# indexing and search using limited resources". The slides give the sizes and counts. They give no
# rate or time, so each of those is assumed.
workflow:
  size: 1 PB
  file: 100 MB                      # assumed
  drives: 320                       # 80 nodes with four each
  drive_size: 3 TB
  parse: 2 MB/s                     # assumed
  text_share: 20%                   # assumed
  network: 1 Gbit/s                 # assumed

  builders: 10
  build: 20 MB/s                    # assumed
  index_share: 10%                  # 100 TB, with no content stored; that makes it 60% smaller
  shard: 1 TB
  storage: 18 TB
  job:
    wait: exponential(2 h)          # assumed
    limit: 3 d                      # assumed
    poll: 5 min                     # assumed
    failure: exponential(30 d)      # assumed
    repair: exponential(12 h)       # assumed

  fat_nodes: 2
  scratch: 3 TB
  optimise: 25 MB/s                 # assumed
  ship: 50 MB/s                     # assumed
  search_nodes: 100

  database:
    operation: 2 ms                 # assumed

plan:
  target: {duration: 50 d}          # assumed
  vary: {workflow.builders: 4..32, workflow.fat_nodes: 1..6}
