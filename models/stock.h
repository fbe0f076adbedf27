/* The collections and the work that many scenarios share, as the points of a sweep or a plan do.
 * Each is made when it is first needed, and those not in use are kept within a bound. Any thread
 * may call these, and nothing that they return depends on what was kept. */
#pragma once

#include "models/collection.h"

typedef struct ModelStock ModelStock;

ModelStock *model_stock_new(void);
/* After every supply is cleared. */
void model_stock_free(ModelStock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelStock, model_stock_free)

/* What model_simulate needs for one scenario. */
typedef struct {
    const ModelCollection *collection;
    ModelWork *work; /* NULL with work.service */

    ModelStock *stock;
    struct ModelStockItem *item;
} ModelSupply;

/* Fills in a `supply` that is all zero. It does not ask whether the index fits the disks: see
 * model_supply_fits. */
bool model_stock_take(ModelStock *stock, const ModelScenario *scenario, ModelSupply *supply,
                      GError **error);
void model_supply_clear(ModelSupply *supply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelSupply, model_supply_clear)

/* Fails if the index does not fit the machines' disks. */
bool model_supply_fits(const ModelSupply *supply, const ModelScenario *scenario, GError **error);
