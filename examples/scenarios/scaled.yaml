# Two million documents that nobody has yet: a sample is generated, and its work is scaled up.
# With documents of your own, put `index:` and `queries:` in place of `generate:`.
cluster:
  p: 4
work:
  generate: {documents: 20000, document_words: 30, queries: 500}
  scale_to: 2M documents   # or a size, such as 600 GB
load:
  rate: 200/s
run:
  queries: 20000
