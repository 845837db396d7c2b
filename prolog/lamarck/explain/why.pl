:- module(lamarck_why,
          [ print_derivation/3,         % +Module, +Literal, +Options
            explanation_or_excuse/4     % +Module, +Literal, +Settings, -Explanation
          ]).
:- use_module('../runtime/options').
:- use_module(derivation).
:- use_module(messages, []).
:- use_module(question).
:- use_module(wording).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(lists), [member/2]).

/** <module> Printing a derivation

The tree is the answer that was asked for, so it goes to the current output whatever
the verbosity. A row is `row(Depth, Text, Note)`.
*/

lamarck_options:accepts(why/2, [observe, cases, revision, revise_to, tolerate, depth = 16, nodes = 60]).

%!  print_derivation(+Module:atom, +Literal, +Options:list) is semidet.
%
%   As why/2.

print_derivation(Module, Given, Options) :-
    checked_options(why/2, Options, Settings),
    checked_literal(Given, why/2, Literal),
    explanation_or_excuse(Module, Literal, Settings, Explanation),
    print_explanation(Explanation).

%!  explanation_or_excuse(+Module:atom, +Literal, +Settings:dict, -Explanation) is semidet.
%
%   As explanation/4, but says what holds instead before it fails.

explanation_or_excuse(Module, Literal, Settings, Explanation) :-
    (   explanation(Module, Literal, Settings, Explanation)
    ->  true
    ;   excuse(Module, Literal, Settings),
        fail
    ).

%!  excuse(+Module:atom, +Literal, +Settings:dict) is det.

excuse(_, false, _) :-
    !,
    say(consistent).
excuse(Module, Literal, Settings) :-
    (   Literal = not(Complement)
    ->  Objective = Complement
    ;   Complement = not(Literal),
        Objective = Literal
    ),
    (   explanation(Module, Complement, Settings, Explanation)
    ->  say(complement_holds(Literal, Complement)),
        print_explanation(Explanation)
    ;   say(undefined(Objective))
    ).

%!  print_explanation(+Explanation) is det.

print_explanation(explanation(Case, Tree, Extent)) :-
    (   Case == only
    ->  true
    ;   say(in_case(Case))
    ),
    phrase(rows(""-Tree, 0), Rows),
    aggregate_all(max(Width), ( member(Row, Rows), row_width(Row, Width) ), Widest),
    Column is min(Widest, 56) + 2,
    forall(member(Row, Rows), print_row(Row, Column)),
    (   Extent = folded(Support)
    ->  say(folded(Support))
    ;   true
    ).

%!  rows(+Premise:pair, +Depth:nonneg)// is det.

rows(Role-Tree, Depth) -->
    (   { Tree = more(Count) }
    ->  { more_text(Count, Text) },
        [row(Depth, Text, "")]
    ;   { Tree = because(Term, Reason, Trees),
          literal_text(Term, Text),
          note(Role, Reason, Note),
          premise_roles(Reason, Trees, Premises),
          Below is Depth + 1
        },
        [row(Depth, Text, Note)],
        all_rows(Premises, Below)
    ).

%!  all_rows(+Premises:list(pair), +Depth:nonneg)// is det.

all_rows([], _) -->
    [].
all_rows([Premise|Premises], Depth) -->
    rows(Premise, Depth),
    all_rows(Premises, Depth).

%!  note(+Role:string, +Reason, -Note:string) is det.

note(Role, Reason, Note) :-
    reason_text(Reason, Text),
    (   Role == ""
    ->  format(string(Note), '% ~s', [Text])
    ;   Reason = rule(_:_)
    ->  format(string(Note), '% ~s; by ~s', [Role, Text])
    ;   format(string(Note), '% ~s; ~s', [Role, Text])
    ).

%!  row_width(+Row, -Width:nonneg) is det.

row_width(row(Depth, Text, _), Width) :-
    string_length(Text, Length),
    Width is 2 * Depth + Length.

%!  print_row(+Row, +Column:nonneg) is det.

print_row(Row, Column) :-
    Row = row(Depth, Text, Note),
    row_width(Row, Width),
    Indent is 2 * Depth,
    (   Note == ""
    ->  Gap = 0
    ;   Gap is max(2, Column - Width)
    ),
    format('~*c~s~*c~s~n', [Indent, 0'\s, Text, Gap, 0'\s, Note]).

%!  say(+Remark) is det.

say(Remark) :-
    phrase(prolog:message(lamarck(why(Remark))), Lines),
    print_message_lines(current_output, '', Lines).
