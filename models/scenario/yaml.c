#include "models/scenario/yaml.h"

#include "models/limits.h"

#include <glib/gprintf.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    const BaseSource *source;
    yaml_parser_t parser;
    yaml_event_t event; /* the one being looked at */
    GError **error;
} Reader;

ModelNode *model_node_new_text(const char *text, BasePosition at)
{
    ModelNode *node = g_new(ModelNode, 1);
    *node = (ModelNode){
        .kind = MODEL_NODE_TEXT, .at = at, .text = g_strdup(text), .length = strlen(text)};
    return node;
}

static ModelNode *new_parent(ModelNodeKind kind, BasePosition at)
{
    ModelNode *node = g_new(ModelNode, 1);
    GPtrArray *children = g_ptr_array_new_with_free_func((GDestroyNotify)model_node_free);
    *node = (ModelNode){.kind = kind, .at = at, .children = children};
    return node;
}

void model_node_free(ModelNode *node)
{
    if (node->key)
        model_node_free(node->key);
    g_free(node->text);
    if (node->children)
        g_ptr_array_unref(node->children);
    g_free(node);
}

const ModelNode *model_node_member(const ModelNode *node, const char *name)
{
    for (unsigned i = 0; node->kind == MODEL_NODE_MAPPING && i < node->children->len; i++) {
        const ModelNode *child = node->children->pdata[i];
        if (strcmp(child->key->text, name) == 0)
            return child;
    }
    return NULL;
}

static BasePosition locate(const Reader *reader, yaml_mark_t mark)
{
    return (BasePosition){reader->source, (unsigned)mark.line + 1, (unsigned)mark.column + 1};
}

static BasePosition locate_byte(const BaseSource *source, size_t offset)
{
    BasePosition at = {source, 1, 1};
    for (const char *next = source->text; next < source->text + offset;
         next = g_utf8_next_char(next))
        at = *next == '\n' ? (BasePosition){source, at.line + 1, 1}
                           : (BasePosition){source, at.line, at.column + 1};
    return at;
}

static bool refuse_syntax(const Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_READER_ERROR)
        return base_error_at(reader->error, locate_byte(reader->source, parser->problem_offset),
                             "not valid YAML: %s", parser->problem);
    BasePosition at = locate(reader, parser->problem_mark);
    if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t')
        return base_error_at(reader->error, at, "YAML does not allow a tab here; use spaces");
    if (!parser->context)
        return base_error_at(reader->error, at, "not valid YAML: %s", parser->problem);
    return base_error_at(reader->error, at, "not valid YAML: %s %s (from line %u)", parser->problem,
                         parser->context, locate(reader, parser->context_mark).line);
}

static bool advance(Reader *reader)
{
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || refuse_syntax(reader);
}

/* These read the node that starts at the current event, and stop at its last event. */
static ModelNode *read_node(Reader *reader, unsigned depth);

static bool read_list(Reader *reader, ModelNode *list, unsigned depth)
{
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        ModelNode *item = read_node(reader, depth);
        if (!item)
            break;
        g_ptr_array_add(list->children, item);
    }
    return false;
}

static ModelNode *read_entry(Reader *reader, unsigned depth)
{
    g_autoptr(ModelNode) key = read_node(reader, depth);
    if (!key)
        return NULL;
    if (key->kind != MODEL_NODE_TEXT) {
        base_error_at(reader->error, key->at, "a key must be a name");
        return NULL;
    }
    ModelNode *value = advance(reader) ? read_node(reader, depth) : NULL;
    if (value)
        value->key = g_steal_pointer(&key);
    return value;
}

/* Between braces a comma ends a value, so YAML takes the rest of {service: gamma(2, 10 ms)} or of
 * {users: 1,000} for keys without values. This gives such an `entry` back to the one before it,
 * whose text stopped at `end`. */
static bool rejoin(const ModelNode *mapping, const ModelNode *entry, BasePosition end)
{
    if (mapping->children->len == 0 || !entry->text || entry->length > 0)
        return false;
    ModelNode *previous = mapping->children->pdata[mapping->children->len - 1];
    const char *value = previous->text, *rest = entry->key->text;
    if (!value ||
        !(g_ascii_isdigit(*rest) || (strchr(value, '(') && value[previous->length - 1] != ')')))
        return false;
    previous->text = g_realloc(previous->text, previous->length + entry->key->length + sizeof ", ");
    bool is_close = entry->key->at.line == end.line && entry->key->at.column == end.column + 1;
    previous->length +=
        (size_t)g_sprintf(previous->text + previous->length, ",%s%s", is_close ? "" : " ", rest);
    return true;
}

static bool read_mapping(Reader *reader, ModelNode *mapping, unsigned depth)
{
    bool in_braces = reader->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    BasePosition end = {0};
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        g_autoptr(ModelNode) entry = read_entry(reader, depth);
        if (!entry)
            break;
        bool is_rejoined = in_braces && rejoin(mapping, entry, end);
        const ModelNode *last = is_rejoined ? entry->key : entry;
        end = last->at;
        end.column += last->text ? (unsigned)g_utf8_strlen(last->text, -1) : 0;
        if (is_rejoined)
            continue;
        char *name = entry->key->text;
        const ModelNode *first = g_hash_table_lookup(keys, name);
        if (first)
            return base_error_at(reader->error, entry->key->at,
                                 "\"%s\" is repeated; it is already on line %u", name,
                                 first->at.line);
        g_hash_table_insert(keys, name, entry->key);
        g_ptr_array_add(mapping->children, g_steal_pointer(&entry));
    }
    return false;
}

/* Any other tag would change what its value means. */
static bool check_tag(const Reader *reader, BasePosition at)
{
    static const char *const plain[] = {"!",           YAML_STR_TAG, YAML_INT_TAG, YAML_FLOAT_TAG,
                                        YAML_BOOL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG, NULL};
    const yaml_event_t *event = &reader->event;
    const yaml_char_t *tag =
        event->type == YAML_SCALAR_EVENT           ? event->data.scalar.tag
        : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.tag
        : event->type == YAML_MAPPING_START_EVENT  ? event->data.mapping_start.tag
                                                   : NULL;
    return !tag || g_strv_contains(plain, (const char *)tag) ||
           base_error_at(
               reader->error, at,
               "this tag is not supported; write the value out, in quotes if it starts with \"!\"");
}

static ModelNode *read_node(Reader *reader, unsigned depth)
{
    const yaml_event_t *event = &reader->event;
    BasePosition at = locate(reader, event->start_mark);
    if (!check_tag(reader, at))
        return NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        const char *text = (const char *)event->data.scalar.value;
        if (strlen(text) == event->data.scalar.length)
            return model_node_new_text(text, at);
        base_error_at(reader->error, at, "text cannot hold a NUL character");
        return NULL;
    }
    if (event->type == YAML_ALIAS_EVENT) {
        base_error_at(reader->error, at, "aliases are not supported; write the value out");
        return NULL;
    }
    if (depth == MODEL_MAX_NESTING) {
        base_error_at(reader->error, at, "nested deeper than the limit of %d", MODEL_MAX_NESTING);
        return NULL;
    }
    bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    g_autoptr(ModelNode) node = new_parent(is_list ? MODEL_NODE_LIST : MODEL_NODE_MAPPING, at);
    bool read = (is_list ? read_list : read_mapping)(reader, node, depth + 1);
    return read ? g_steal_pointer(&node) : NULL;
}

/* Passes the start of the stream or the end of a document. */
static bool advance_between_documents(Reader *reader)
{
    return advance(reader) && advance(reader); // NOLINT(misc-redundant-expression)
}

static ModelNode *read_document(Reader *reader)
{
    if (!advance_between_documents(reader))
        return NULL;
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return model_node_new_text("", (BasePosition){.source = reader->source});
    g_autoptr(ModelNode) root = advance(reader) ? read_node(reader, 0) : NULL;
    if (!root || !advance_between_documents(reader))
        return NULL;
    if (reader->event.type != YAML_STREAM_END_EVENT) {
        base_error_at(reader->error, locate(reader, reader->event.start_mark),
                      "a second document starts here; a file holds one scenario");
        return NULL;
    }
    return g_steal_pointer(&root);
}

ModelNode *model_yaml_read(const BaseSource *source, GError **error)
{
    Reader reader = {.source = source, .error = error};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source->text,
                                 strlen(source->text));
    ModelNode *root = read_document(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}
