/* The ways to find a partition's top results, one to a file. Each is given a scan that has just
 * begun, and leaves the same hits in its heap. */
#pragma once

#include "engine/search/merge/scan.h"

void engine_rank_exhaustive(EngineScan *scan);
void engine_rank_skipping(EngineScan *scan);
void engine_rank_block_max(EngineScan *scan);
void engine_rank_block_max_wand(EngineScan *scan);
