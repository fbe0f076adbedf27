/* YAML as a tree of text in which every node knows where it was written. It gives no meaning to
 * any key or value. */
#pragma once

#include "base/error.h"

typedef enum { MODEL_NODE_TEXT, MODEL_NODE_LIST, MODEL_NODE_MAPPING } ModelNodeKind;

typedef struct ModelNode {
    ModelNodeKind kind;
    BasePosition at;
    struct ModelNode *key; /* of a mapping's child: text, and unique in that mapping */
    char *text;            /* of text; empty when nothing was written */
    size_t length;         /* of that, in bytes */
    GPtrArray *children;   /* of a list or a mapping, in the order written */
} ModelNode;

/* Reads the one document in `source`, which must outlive the tree. Refuses aliases, repeated keys
 * and nesting past MODEL_MAX_NESTING. An empty document is empty text. */
ModelNode *model_yaml_read(const BaseSource *source, GError **error);

/* The value under that key. NULL if there is none, or if `node` is no mapping. */
const ModelNode *model_node_member(const ModelNode *node, const char *name);

ModelNode *model_node_new_text(const char *text, BasePosition at);
void model_node_free(ModelNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelNode, model_node_free)
