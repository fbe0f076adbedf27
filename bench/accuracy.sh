# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets $scratch and $wpse
# What the experiments of docs/accuracy.md share. Read it after common.sh, and define
# `measure_once SYSTEM users|rate AMOUNT OPTION...` to run `wpse measure` on one of the systems.
# ROUNDS and DURATION set an experiment's length, and KEEP names a new folder for its measurements.

saturating_users=32
runs=${KEEP:-$scratch/runs}
mkdir -p "$runs"
mkdir "$runs/pilot" "$runs/fitted" "$runs/unseen"

# make_collection DOCUMENTS: writes $scratch/documents.jsonl and $runs/queries.txt.
make_collection() {
    "$wpse" generate --documents "$1" --query-count 2000 -o "$scratch/documents.jsonl" \
        --queries "$runs/queries.txt" >/dev/null
}

# take FILE ROUND SYSTEM users|rate AMOUNT
take() {
    echo "round $2: ${*:3}" >&2
    measure_once "${@:3}" --seed "$2" --duration "${DURATION:-2s}" --warm-up 0.4s -o "$1" >/dev/null
}

# take_pilots SYSTEM...: a first look at their capacities, which only chooses the loads.
take_pilots() {
    local round system
    for round in 1 2 3 4 5; do
        for system in "$@"; do
            take "$runs/pilot/${system// /-}-$round.json" "$round" "$system" users \
                "$saturating_users"
        done
    done
}

# rate_of SYSTEM PERCENT: that share of its pilots' median capacity.
rate_of() {
    python3 -c 'import json, statistics, sys
runs = [json.load(open(path))["throughput"]["value"] for path in sys.argv[2:]]
print(round(statistics.median(runs) * int(sys.argv[1]) / 100))' "$2" "$runs/pilot/${1// /-}"-?.json
}

# take_round FOLDER ROUND SYSTEM...: their capacities, and then three shares of them. Those that
# are compared most closely run one after another, so that they meet the same machine.
take_round() {
    local percent system
    for system in "${@:3}"; do
        take "$runs/$1/${system// /-}-full-$2.json" "$2" "$system" users "$saturating_users"
    done
    for percent in 30 50 70; do
        for system in "${@:3}"; do
            take "$runs/$1/${system// /-}-part$percent-$2.json" "$2" "$system" rate \
                "$(rate_of "$system" "$percent")/s"
        done
    done
}

# report OPERAND...: calibrates on those, and predicts the unseen ones.
report() {
    "$wpse" calibrate "$@" -o "$runs/costs.json"
    echo
    "$wpse" validate --profile "$runs/costs.json" "$runs"/{fitted,unseen}/*.json --format markdown \
        --plot "$runs/errors.svg"
}
