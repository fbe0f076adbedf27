# One search node of the same slides, under their stress test: 500 queries a second, to be answered
# within 40 ms, from a shard of 700 GB with 1 GB of memory.
#
# So little memory holds almost none of the lists. A query is then either answered from Solr's cache
# of results, or has to read them from one spinning disk, which is this searcher.
cluster:
  p: 1
work:
  service: 0                        # a hit needs no disk
load:
  rate: 500/s
  classes:
    hit: {service: 0}               # the rest
    miss:
      share: 1%                     # assumed
      service: gamma(3, 30 ms)      # assumed
run:
  queries: 400000
