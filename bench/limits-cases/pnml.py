"""Reading and writing PNML."""
from trial import MIB, REFUSED, STOPPED, Case, End, each, padded

CHECK = "wpse check in.pnml"
SORT, VARIABLE = '<usersort declaration="s"/>', '<variable refvariable="x"/>'
TRUE = '<booleanconstant value="true"/>'


def net(nodes: str, kind: str = "ptnet") -> str:
    return (f'<pnml><net id="n" type="http://www.pnml.org/version-2009/grammar/{kind}">'
            f'<page id="g">{nodes}</page></net></pnml>')


def label(name: str, term: str) -> str:
    return f"<{name}><structure>{term}</structure></{name}>"


def apply(operator: str, *terms: str) -> str:
    return f"<{operator}>{''.join(f'<subterm>{term}</subterm>' for term in terms)}</{operator}>"


def symmetric(values: int = 2, marking: str = "", gift: str = VARIABLE, guard: str = TRUE,
              declared: str = "") -> str:
    """A transition that gives to a place, whose sort s has so many values."""
    declarations = (f'<declarations><namedsort id="s" name="S"><finiteintrange start="1" '
                    f'end="{values}"/></namedsort><variabledecl id="x" name="x">{SORT}'
                    f"</variabledecl>{declared}</declarations>")
    return net(label("declaration", declarations) +
               f'<place id="p">{label("type", SORT)}'
               f'{marking and label("hlinitialMarking", marking)}</place>'
               f'<transition id="t">{label("condition", guard)}</transition>'
               f'<arc id="a" source="t" target="p">{label("hlinscription", gift)}</arc>',
               "symmetricnet")


def call(level: int) -> str:
    return f'<useroperator declaration="o{level}"/>'


def operators(first: str, levels: int, operator: str, operands: int) -> str:
    """Each is made of the one before, so that few elements stand for a deep or a large term."""
    bodies = [first] + [apply(operator, *[call(i)] * operands) for i in range(levels)]
    return "".join(f'<namedoperator id="o{i}" name="o{i}"><parameter/><def>{body}</def>'
                   "</namedoperator>" for i, body in enumerate(bodies))


def tokens(count: int) -> str:
    return net(f'<place id="p"><initialMarking><text>{count}</text></initialMarking></place>')


CASES = [
    Case("size", 64 * MIB, CHECK, End(1, "64 MiB"), lambda n: padded(net(
        '<place id="p"/><toolspecific tool="t" version="1">@</toolspecific>'), n, "<a/>")),
    Case("depth of elements", 256, CHECK, REFUSED, lambda n: net(
        each(n - 4, '<page id="g@">', "") + '<place id="p"/>' + "</page>" * (n - 4))),
    Case("depth of terms", 150, CHECK, REFUSED, lambda n: symmetric(
        guard=call(n // 2 - 1), declared=operators(TRUE, n // 2 - 1, "not", 1)), step=2),
    Case("terms in a value", 5000, CHECK, REFUSED, lambda n: symmetric(
        guard=apply("not", apply("or", *[TRUE] * (n - 2))))),
    Case("terms in all", 8 << 20, CHECK, REFUSED, at=None,
         make=lambda _: symmetric(gift=call(40), declared=operators(VARIABLE, 40, "add", 2))),
    Case("tokens in a marking", 2**31 - 1, CHECK, REFUSED, tokens),
    Case("tokens on an arc", 2**31 - 1, CHECK, REFUSED, lambda n: net(
        '<place id="p"/><transition id="t"/><arc id="a" source="p" target="t">'
        f"<inscription><text>{n}</text></inscription></arc>")),
    Case("values under all", 1 << 20, CHECK, REFUSED, lambda n: symmetric(
        n, f"<all>{SORT}</all>", f"<all>{SORT}</all>")),
    Case("values of a free variable", 1 << 20, CHECK, REFUSED, symmetric),
    Case("places written", 10**5, "wpse convert in.tcpn --unfold -o out.pnml", REFUSED,
         lambda n: f"place p : 1 .. {n} = all\ntransition t {{ take p(x) }}"),
    Case("transitions written", 2 * 10**5, "wpse convert in.tcpn --unfold -o out.pnml", REFUSED,
         lambda n: "place p = 1\n"
         f"transition t {{ take p pick x in 1 .. 500, y in 1 .. {n // 500} }}", step=500),
    Case("states written", 10**5, "wpse convert in.tcpn --graph -o out.pnml", STOPPED,
         lambda n: f"place p = {n - 1}\ntransition t {{ take p }}"),
]
