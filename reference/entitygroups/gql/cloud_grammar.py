"""The grammar of Cloud GQL, after Google's GQL reference."""

from entitygroups.gql import syntax

GRAMMAR = rf"""
?start: query
      | _SELECT aggregations [kind] [where] -> simple_aggregation
      | _AGGREGATE aggregations _OVER "(" query ")" -> pipelined_aggregation
aggregations: aggregation ("," aggregation)*
aggregation: function [_AS name]
function: _COUNT "(" "*" ")" -> count
        | _COUNT_UP_TO "(" position ")" -> count_up_to
        | _SUM "(" property ")" -> sum
        | _AVG "(" property ")" -> avg

query: _SELECT selection [kind] [where] [orders] [limit] [offset]
selection: selected -> plain
         | DISTINCT properties -> distinct
         | DISTINCT _ON "(" properties ")" selected -> distinct_on
?selected: properties | "*" -> everything
properties: property ("," property)*
kind: _FROM name
limit: _LIMIT position | _LIMIT _FIRST "(" position "," position ")"
offset: _OFFSET position | _OFFSET position _PLUS position
?position: binding | NUMBER -> number

?where: _WHERE any_of
?any_of: all_of (_OR all_of)*
?all_of: condition (_AND condition)*
?condition: "(" any_of ")"
          | property _IS CONSTANT -> is_null
          | property FORWARD value -> forward
          | value BACKWARD property -> backward

?value: binding -> bound_value
      | (STRING | NUMBER | CONSTANT) -> scalar
      | _KEY "(" [project] [namespace] element ("," element)* ")" -> key
      | _ARRAY "(" value ("," value)* ")" -> array
      | _BLOB "(" STRING ")" -> blob
      | _DATETIME "(" STRING ")" -> datetime
project: _PROJECT "(" STRING ")" ","
namespace: _NAMESPACE "(" STRING ")" ","
element: name "," (STRING | NUMBER)
binding: BINDING
property: name ("." name)*
name: NAME | QUOTED

// These words begin a call only before a parenthesis, and are ordinary names elsewhere.
_KEY.2: /key(?=\s*\()/i
_ARRAY.2: /array(?=\s*\()/i
_BLOB.2: /blob(?=\s*\()/i
_DATETIME.2: /datetime(?=\s*\()/i
_PROJECT.2: /project(?=\s*\()/i
_NAMESPACE.2: /namespace(?=\s*\()/i
_PLUS: /\+(?![0-9])/
FORWARD: /[<>!]=|[<>=]|(contains|has\s+ancestor|in|not\s+in){syntax.WORD_END}/i
BACKWARD: /[<>!]=|[<>=]|(has\s+descendant|in){syntax.WORD_END}/i
BINDING: /@[\w$]+/
STRING: /'(?:[^'\\\n]+|''|\\.)*+'|"(?:[^"\\\n]+|""|\\.)*+"/
QUOTED: /`(?:[^`\\\n]+|``|\\.)++`/
// A name may hold U+0080 to U+FFFF. Written as that range, they take 0.1 s to compile.
NAME: /(?![0-9])(?:[\w$]+|[^\x00-\x7f\U00010000-\U0010ffff]+)++/
"""
PARSER = syntax.dialect(GRAMMAR, "aggregate over as count count_up_to sum avg on first or is")
