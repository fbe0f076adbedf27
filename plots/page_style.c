#include "plots/page.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
const char *const plot_page_style[] = {
    "* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }",
    "body { margin: 0; color: #1c2128; background: #fff; font: 16px/1.5 system-ui, sans-serif }",
    "main { max-width: 56rem; margin: 0 auto; padding: 1.5rem 1rem; overflow-wrap: anywhere }",
    "h1 { margin: 0 0 .75rem; color: #57606a; font-size: 1rem; font-weight: 600 }",
    "h2 { margin: 2.25rem 0 .6rem; padding-top: .6rem; border-top: 2px solid #1c2128; "
    "font-size: 1.2rem }",
    "h3 { margin: 1.4rem 0 .3rem; font-size: 1rem }",
    "h2, h3 { break-after: avoid }",
    "p, ul { margin: .6rem 0 }",
    "ul { padding-left: 1.2rem }",
    "small, figcaption, .aside { color: #57606a; font-size: .85rem }",
    "pre { margin: .4rem 0; padding: .6rem; background: #f3f5f7; font-size: .8rem; "
    "white-space: pre-wrap }",

    /* The answer, and its figures as tiles: a name, a <b> and a <small>. */
    ".lead { font-size: 1.45rem; font-weight: 600; line-height: 1.3 }",
    ".warning { padding: .5rem .8rem; border-left: 4px solid #b35900; background: #fff4e0 }",
    ".tiles { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1rem 0 }",
    ".tiles > div { flex: 1 1 9rem; padding: .6rem .8rem; background: #f3f5f7; font-size: .85rem }",
    ".tiles b { display: block; font-size: 1.45rem; line-height: 1.3; white-space: nowrap }",

    "table { width: 100%; margin: .6rem 0; border-collapse: collapse; font-size: .9rem }",
    "th, td { padding: .3rem .9rem .3rem 0; border-bottom: 1px solid #d8dde3; text-align: left; "
    "vertical-align: top }",
    "th { color: #57606a; font-size: .8rem; overflow-wrap: normal }",
    "th:last-child, td:last-child { padding-right: 0 }",
    "td { min-width: 4.5rem }",
    "td:first-child { width: 45% }",
    "td.amount { min-width: 0 }",
    "td.amount:first-child { width: 4.5rem }",
    ".half { width: 45% }",
    "td small { display: block; font-size: .75rem }",
    ".amount { text-align: right; font-variant-numeric: tabular-nums; overflow-wrap: normal }",
    "td.amount, .amount span { white-space: nowrap }",
    ".amount small { white-space: normal }",
    ".bar { width: 33%; font-variant-numeric: tabular-nums }",
    ".bar div { height: .4rem; background: #e9edf1 }",
    ".bar i { display: block; height: 100%; background: #0072b2 }",
    ".tag { padding: .05rem .45rem; border-radius: .6rem; background: #e9edf1; font-size: .8rem; "
    "white-space: nowrap }",
    ".measured { background: #d4f0e2 }",
    ".assumed { background: #ffe2b3; font-weight: 600 }",

    ".pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr));"
    " gap: 0 1.5rem; align-items: start }",
    "figure { margin: .5rem 0 }",
    "figure svg { display: block; width: 100%; max-width: 28rem; height: auto }",
    ".pair > figure:only-child { width: min(100%, 40rem); justify-self: center }",
    ".pair > figure:only-child svg { max-width: none }",

    /* Machines, each with a <span> for whatever runs on it. */
    ".source { margin: 0; text-align: center; font-size: .9rem }",
    ".source::after { content: ''; display: block; width: 2px; height: .8rem; margin: 0 auto; "
    "background: #57606a }",
    ".rack { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); "
    "gap: 0 .6rem; border-top: 2px solid #57606a }",
    ".machine { position: relative; margin-top: .8rem; padding: .4rem .5rem; "
    "border: 1.5px solid #57606a; border-radius: .3rem; font-size: .8rem }",
    ".machine::before { content: ''; position: absolute; bottom: 100%; left: 50%; width: 2px; "
    "height: .9rem; background: #57606a }",
    ".machine b { display: block; margin-bottom: .2rem }",
    ".machine span { display: inline-block; min-width: 1.9rem; margin: 0 .15rem .15rem 0; "
    "padding: 0 .25rem; border-radius: .2rem; text-align: center }",
    ".down { border: 1.5px dashed #b3261e; color: #b3261e }",
    ".down span { color: #1c2128; opacity: .55 }",
    ".colour0 { background: #bcdcf2 }",
    ".colour1 { background: #ffd9a8 }",
    ".colour2 { background: #b9e6d3 }",
    ".colour3 { background: #ecc9df }",
    ".colour4 { background: #f4eea6 }",
    ".colour5 { background: #d5d0f0 }",
    ".machine .broker { outline: 1px solid #1c2128; outline-offset: -1px; border-radius: .6rem }",

    "@media (max-width: 30rem) { th, td { padding-right: .45rem } table { font-size: .8rem } }",
    /* Where there is room, a brief row has its small print on the same line. */
    "@media print, (min-width: 40rem) { .brief small { display: inline } "
    ".brief td:last-child { width: 32% } }",
    "@page { margin: 16mm }",
    "@media print { html { font-size: 13px } body { font-size: 1rem } main { padding: 0 } "
    "tr, li, figure, pre, .tiles, .machine, .pair > * { break-inside: avoid } }",
    NULL,
};
// NOLINTEND(bugprone-suspicious-missing-comma)
