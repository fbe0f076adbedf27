# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets $scratch and $wpse
# What the experiments of docs/accuracy.md share. Read it after common.sh, and define
# `measure_once SYSTEM users|rate AMOUNT OPTION...` to run `wpse measure` on one of the systems.
# ROUNDS and DURATION set an experiment's length, and KEEP names a new folder for its measurements.

# shellcheck disable=SC2034 # for those that read this
rounds=${ROUNDS:-3}
saturating_users=32
runs=${KEEP:-$scratch/runs}
mkdir -p "$runs"
mkdir "$runs/fitted" "$runs/unseen"

# make_collection DOCUMENTS: writes $scratch/documents.jsonl and $runs/queries.txt.
make_collection() {
    "$wpse" generate --documents "$1" --queries 2000 -o "$scratch/documents.jsonl" \
        --log "$runs/queries.txt" >/dev/null
}

# take FILE ROUND SYSTEM users|rate AMOUNT
take() {
    echo "round $2: ${*:3}" >&2
    measure_once "${@:3}" --seed "$2" --duration "${DURATION:-4s}" --warm-up 1s -o "$1" >/dev/null
}

# take_loads FOLDER ROUND SYSTEM PERCENT...: its capacity, and then those shares of it. They are
# shares of the first round's, so that later rounds repeat them.
take_loads() {
    local stem=$runs/$1/${3// /-} percent rate
    take "$stem-full-$2.json" "$2" "$3" users "$saturating_users"
    for percent in "${@:4}"; do
        rate=$(python3 -c 'import json, sys
print(round(json.load(sys.stdin)["throughput"]["value"] * int(sys.argv[1]) / 100))' \
            "$percent" <"$stem-full-1.json")
        take "$stem-part$percent-$2.json" "$2" "$3" rate "$rate/s"
    done
}

# report OPERAND...: calibrates on those, and predicts the unseen ones.
report() {
    "$wpse" calibrate "$@" -o "$runs/costs.json"
    echo
    "$wpse" validate --profile "$runs/costs.json" "$runs"/unseen/*.json --format markdown \
        --plot "$runs/errors.svg"
}
