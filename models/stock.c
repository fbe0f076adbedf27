#include "models/stock.h"

/* Of what is not in use. A work's lists and tables count, and the rest is bounded by the number. */
enum { MOST_IDLE = 32, MOST_IDLE_BYTES = 512 * 1000 * 1000 };

/* A collection, or a work on one. */
typedef struct ModelStockItem {
    char *key;
    struct ModelStockItem *basis; /* a work's collection, of which it is a user */
    unsigned users;
    GMutex making; /* for the next two */
    ModelCollection *collection;
    ModelWork *work;
} Item;

struct ModelStock {
    GMutex lock;
    GHashTable *items; /* by key */
    GQueue idle;       /* those without users, from the longest idle */
};

ModelStock *model_stock_new(void)
{
    ModelStock *stock = g_new0(ModelStock, 1);
    g_mutex_init(&stock->lock);
    stock->items = g_hash_table_new(g_str_hash, g_str_equal);
    return stock;
}

static void leave(ModelStock *stock, Item *item)
{
    if (item && --item->users == 0)
        g_queue_push_tail(&stock->idle, item);
}

static void drop_longest_idle(ModelStock *stock)
{
    Item *item = g_queue_pop_head(&stock->idle);
    g_hash_table_remove(stock->items, item->key);
    g_clear_pointer(&item->work, model_work_free);
    g_clear_pointer(&item->collection, model_collection_free);
    leave(stock, item->basis);
    g_mutex_clear(&item->making);
    g_free(item->key);
    g_free(item);
}

void model_stock_free(ModelStock *stock)
{
    while (stock->idle.length > 0)
        drop_longest_idle(stock);
    g_hash_table_unref(stock->items);
    g_mutex_clear(&stock->lock);
    g_free(stock);
}

static bool keeps_too_much(const ModelStock *stock)
{
    size_t bytes = 0;
    for (const GList *link = stock->idle.head; link; link = link->next) {
        const Item *item = link->data;
        bytes += item->work ? model_work_kept_bytes(item->work) : 0;
    }
    return stock->idle.length > MOST_IDLE || bytes > MOST_IDLE_BYTES;
}

/* Takes `key`, and the caller's use of `basis`. */
static Item *enter(ModelStock *stock, char *key, Item *basis)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&stock->lock);
    Item *item = g_hash_table_lookup(stock->items, key);
    if (item) {
        if (item->users++ == 0)
            g_queue_remove(&stock->idle, item);
        leave(stock, basis);
        g_free(key);
        return item;
    }
    item = g_new(Item, 1);
    *item = (Item){key, basis, .users = 1};
    g_mutex_init(&item->making);
    g_hash_table_insert(stock->items, key, item);
    while (keeps_too_much(stock))
        drop_longest_idle(stock);
    return item;
}

static char *collection_key(const ModelScenario *scenario)
{
    GString *key = g_string_new(scenario->work.service.family ? "none\n" : "collection\n");
    model_scenario_append_inputs(scenario, (const char *[]){"work.generate.", "work.match", NULL},
                                 key);
    g_string_append_printf(key, "%s\n%s\n", scenario->work.index ? scenario->work.index : "",
                           scenario->work.queries ? scenario->work.queries : "");
    for (size_t i = 0; i < scenario->load.classes.count; i++) {
        const char *queries = scenario->load.classes.each[i].queries;
        g_string_append_printf(key, "%s\n", queries ? queries : "");
    }
    return g_string_free(key, false);
}

static char *work_key(const ModelScenario *scenario, const Item *collection)
{
    GString *key = g_string_new(collection->key);
    model_scenario_append_inputs(scenario, (const char *[]){"work.", "cluster.protocol", NULL},
                                 key);
    g_string_append_printf(key, "work at p=%" G_GUINT64_FORMAT ", %s pages", scenario->cluster.p,
                           scenario->machine.ram > 0 ? "with" : "without");
    return g_string_free(key, false);
}

/* A failure leaves the item empty, so that each scenario gets an error with its own positions. */
static bool make(Item *item, const ModelScenario *scenario, GError **error)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&item->making);
    if (item->basis && !item->work)
        item->work = model_collection_any_work(item->basis->collection, scenario, error);
    else if (!item->basis && !item->collection)
        item->collection = model_collection_open(scenario, error);
    return item->work || item->collection;
}

bool model_stock_take(ModelStock *stock, const ModelScenario *scenario, ModelSupply *supply,
                      GError **error)
{
    supply->stock = stock;
    supply->item = enter(stock, collection_key(scenario), NULL);
    if (!make(supply->item, scenario, error))
        return false;
    supply->collection = supply->item->collection;
    if (!supply->collection->index)
        return true;
    supply->item = enter(stock, work_key(scenario, supply->item), supply->item);
    if (!make(supply->item, scenario, error))
        return false;
    supply->work = supply->item->work;
    return true;
}

void model_supply_clear(ModelSupply *supply)
{
    if (!supply->stock)
        return;
    g_mutex_lock(&supply->stock->lock);
    leave(supply->stock, supply->item);
    g_mutex_unlock(&supply->stock->lock);
    *supply = (ModelSupply){0};
}

bool model_supply_fits(const ModelSupply *supply, const ModelScenario *scenario, GError **error)
{
    return !supply->work || model_work_fits(supply->work, scenario, error);
}
