/* PNML in few words, and what must come of it. */
#pragma once

#include "petri/explore/properties.h"
#include "tests/petri/nets.h"

#define TAG(name, inside) "<" name ">" inside "</" name ">"
#define LABEL(name, text) TAG(name, TAG("text", text))
#define NODE(kind, id, inside) "<" kind " id='" id "'>" inside "</" kind ">"
#define NET(inside) "<pnml><net id='net'><page id='page'>" inside "</page></net></pnml>"

#define PLACE(id, tokens) NODE("place", id, LABEL("initialMarking", tokens))
#define TRANSITION(id) NODE("transition", id, "")
#define ARC(from, to, inside) "<arc source='" from "' target='" to "'>" inside "</arc>"
#define WEIGHT(text) LABEL("inscription", text)

#define STRUCTURE(name, inside) TAG(name, TAG("structure", inside))
#define DECLARE(inside) STRUCTURE("declaration", TAG("declarations", inside))
#define SORT(id) "<usersort declaration='" id "'/>"
#define RANGE(low, high) "<finiteintrange start='" low "' end='" high "'/>"
#define HOLDER(id, sort, inside) "<place id='" id "'>" STRUCTURE("type", sort) "" inside "</place>"
#define MARKED(term) STRUCTURE("hlinitialMarking", term)
#define GUARDED(id, term) NODE("transition", id, STRUCTURE("condition", term))
#define FLOW(from, to, term) ARC(from, to, STRUCTURE("hlinscription", term))

#define ONE(name, a) TAG(name, TAG("subterm", a))
#define TWO(name, a, b) TAG(name, TAG("subterm", a) TAG("subterm", b))
#define NUMBER(value) "<numberconstant value='" value "'/>"
#define TIMES(count, term) TWO("numberof", NUMBER(count), term)
#define CONSTANT(id) "<useroperator declaration='" id "'/>"
#define VARIABLE(id) "<variable refvariable='" id "'/>"
#define ALL(sort) TAG("all", sort)

/* The sort C of a, b and c, and its variables x and Y. */
#define ABC                                                                                        \
    DECLARE(NODE("variabledecl", "x", SORT("C")) NODE("variabledecl", "Y", SORT("C")) NODE(        \
        "namedsort", "C",                                                                          \
        TAG("cyclicenumeration", "<feconstant id='a'/><feconstant id='b'/><feconstant id='c'/>")))

/* Writes a net of these parts, which end with NULL, a line for each. Returns its path. */
const char *markup_write(const char *first, ...) G_GNUC_NULL_TERMINATED;

/* These print what they found if it is something else. */
bool markup_has_graph(const char *path, unsigned states, uint64_t edges);
bool markup_is_refused(const char *path, const char *message);

/* A mistake, or a search that settles nothing, fails the test. */
bool markup_can_reach(const char *path, const char *condition);
