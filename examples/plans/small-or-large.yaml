# Many small machines or a few large? The large have the cheaper cores, so they win until one
# machine must be spare. Compare:
#
#   wpse plan small-or-large.yaml
#   wpse plan small-or-large.yaml --set plan.survive=1
work: {service: exponential(40 ms)}
load: {rate: 1300/s}
plan:
  target: {p99: 250 ms}
  catalogue: small-or-large.csv
  vary:
    cluster.n: 1..20  # each replica has a machine
