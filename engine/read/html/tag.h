/* Tags and comments, divided as by the tokeniser of the HTML standard. Each function takes time in
 * proportion to what it passes over. */
#pragma once

#include "engine/read/bytes/span.h"

typedef struct {
    char name[12]; /* in lower case, and cut short if need be; empty for a comment or a doctype */
    bool is_end, closes_itself;
    EngineSpan attributes;
} EngineTag;

/* `rest` starts with "<". Removes the tag or comment there, or returns false if it is only text. */
bool engine_tag_cut(EngineSpan *rest, EngineTag *tag);

/* Removes the first attribute, or returns false if the tag ends first. */
bool engine_tag_cut_attribute(EngineSpan *rest, EngineSpan *name, EngineSpan *value);

/* Removes and returns the content of an element that cannot hold others, such as a script. */
EngineSpan engine_tag_cut_content(EngineSpan *rest, const EngineTag *tag);
