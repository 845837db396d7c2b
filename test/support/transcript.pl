:- module(transcript,
          [ sittings/2                  % +Page, -Sittings
          ]).
:- use_module(library(error), [domain_error/2, existence_error/2]).
:- use_module(library(lists), [append/3, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(readutil), [read_file_to_string/3]).

/** <module> The programs and queries that a page shows

The convention is described in test/test_docs.pl. A line is Number-String.
*/

%!  sittings(+Page, -Sittings) is det.
%
%   A sitting is Line-Steps: what one toplevel does, from that line on. A step is
%   libraries, file(Name), program(Line, Text), example(File) or
%   query(Line, Query, Shown).

sittings(Page, Sittings) :-
    read_file_to_string(Page, Text, [encoding(utf8)]),
    split_string(Text, "\n", "\r", Strings),
    findall(Number-String, nth1(Number, Strings, String), Lines),
    (   file_name_extension(_, pl, Page)
    ->  example_lines(Lines, Comment),
        phrase(queries(Comment), Steps),
        Sittings = [0-[example(Page)|Steps]]
    ;   phrase(blocks(Lines), Steps),
        split(Steps, 0, 'model.pl', Sittings)
    ).

example_lines(Lines, Comment) :-
    append(_, [_-"/** <examples>"|Rest], Lines),
    append(Comment, [_-"*/"|_], Rest),
    !.
example_lines(_, _) :-
    existence_error(comment, '<examples>').

split(Steps, Line, File, Sittings) :-
    (   append(Own, [afresh(Next, NextFile)|Later], Steps)
    ->  split(Later, Next, NextFile, Others)
    ;   Own = Steps,
        Others = []
    ),
    (   Own == []
    ->  Sittings = Others
    ;   Sittings = [Line-[libraries, file(File)|Own]|Others]
    ).

blocks([]) --> [].
blocks([Number-String|Lines]) -->
    (   { split_string(String, "", " ", ["```prolog"]) }
    ->  { once(( append(Indented, [_-Fence|Later], Lines),
                 split_string(Fence, "", " ", ["```"])
               )),
          once(sub_string(String, Indent, _, _, "`")),
          findall(Line, unindented(Indent, Indented, Line), Block)
        },
        block(Block),
        blocks(Later)
    ;   { starts_query(Number-String) }
    ->  { domain_error(query_in_a_prolog_block, Number-String) }
    ;   blocks(Lines)
    ).

unindented(Indent, Lines, Number-Rest) :-
    nth1(_, Lines, Number-String),
    (   sub_string(String, Indent, _, 0, Rest)
    ->  true
    ;   Rest = ""
    ).

block(Lines) -->
    (   { Lines = [First-Comment|_],
          split_string(Comment, " ", ":,", ["%", Word|_]),
          file_name_extension(_, pl, Word),
          file_base_name(Word, File)
        }
    ->  [ afresh(First, File) ]
    ;   []
    ),
    { before_query(Lines, Program, Rest) },
    (   { Program = [Number-_|_] }
    ->  { text(Program, Text) },
        [ program(Number, Text) ]
    ;   []
    ),
    queries(Rest).

queries(Lines) -->
    (   { before_query(Lines, _, [Number-First|Rest]) }
    ->  { before_query(Rest, Own, Later),
          sub_string(First, 3, _, 0, Start),
          text([Number-Start|Own], Text),
          query_and_answer(Text, Query, Shown)
        },
        [ query(Number, Query, Shown) ],
        queries(Later)
    ;   []
    ).

% The query ends with the first line that ends in a full stop, apart from a comment.
query_and_answer(Text, Query, Shown) :-
    string_concat(Text, "\n", Ended),
    sub_string(Ended, Before, 1, After, "."),
    sub_string(Ended, _, After, 0, Rest),
    once(sub_string(Rest, Length, 1, Left, "\n")),
    sub_string(Rest, 0, Length, _, Tail),
    split_string(Tail, "%", " ", [""|_]),
    \+ sub_string(Ended, _, 3, After, "=.."),
    !,
    sub_string(Ended, 0, Before, _, Query),
    sub_string(Rest, _, Left, 0, Shown).
query_and_answer(Text, _, _) :-
    domain_error(query_with_a_full_stop, Text).

before_query(Lines, Before, Rest) :-
    (   append(Before, Rest, Lines),
        Rest = [Line|_],
        starts_query(Line)
    ->  true
    ;   Before = Lines,
        Rest = []
    ).

starts_query(_-String) :-
    string_concat("?- ", _, String).

text(Lines, Text) :-
    pairs_values(Lines, Strings),
    atomic_list_concat(Strings, '\n', Text).
