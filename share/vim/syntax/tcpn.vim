" Highlighting for wpse's timed coloured Petri nets; see docs/net-language.md.
if exists('b:current_syntax')
  finish
endif
scriptencoding utf-8

syntax keyword tcpnDeclaration alias colour const counter extern final fun module monitor param
syntax keyword tcpnDeclaration place transition
syntax keyword tcpnInclude include use
syntax keyword tcpnModifier fifo priority stateful weight
syntax keyword tcpnClause cancel charge do give least let observe pick read take unless when
syntax keyword tcpnConditional else if match then
syntax keyword tcpnRepeat for
syntax keyword tcpnOperator after all and as div from in mod not of or with
syntax keyword tcpnType bool int real time unit
syntax keyword tcpnBoolean false true
syntax keyword tcpnClock now

" Without a bracket these are ordinary names.
syntax match tcpnFunction /\v<%(abs|ceil|count|exp|floor|log2?|max|min|ord|pow|pred|round|sqrt|succ|sum)\ze\s*\(/
syntax match tcpnDraw /\v<%(bernoulli|constant|discrete|empirical|exponential|gamma|lognormal|pareto|uniform|weibull|zipf)\ze\s*\(/

syntax match tcpnNumber /\v<\d+%(\.\d+)?%([eE][-+]?\d+)?%(\s*%([nuµμm]?s|min|h)>)?/
syntax region tcpnString start=/"/ skip=/\\["\\]/ end=/"/ oneline
syntax match tcpnComment /#.*/ contains=@Spell

highlight default link tcpnDeclaration Structure
highlight default link tcpnInclude Include
highlight default link tcpnModifier StorageClass
highlight default link tcpnClause Statement
highlight default link tcpnConditional Conditional
highlight default link tcpnRepeat Repeat
highlight default link tcpnOperator Operator
highlight default link tcpnType Type
highlight default link tcpnBoolean Boolean
highlight default link tcpnClock Special
highlight default link tcpnFunction Function
highlight default link tcpnDraw Special
highlight default link tcpnNumber Number
highlight default link tcpnString String
highlight default link tcpnComment Comment

let b:current_syntax = 'tcpn'
