:- module(lamarck_wording,
          [ literal_text/2,             % +Term, -Text
            reason_text/2,              % +Reason, -Text
            premise_roles/3,            % +Reason, +Trees, -Pairs
            more_text/2                 % +Count, -Text
          ]).

/** <module> The words of a derivation, printed or drawn */

:- op(900, fy, not).

%!  literal_text(+Term, -Text:string) is det.
%
%   A long term is abridged.

literal_text(Term, Text) :-
    findall(Written,
            ( numbervars(Term, 0, _, [singletons(true)]),
              written(Term, Written)
            ),
            [Text]).

%!  written(+Term, -Text:string) is det.
%
%   SWI-Prolog would write `not-p` and `p:-q`. The gene of a retractable clause is put in words.

written(Term, Text) :-
    (   Term = not(retract(Clause))
    ->  Fate = kept
    ;   Term = retract(Clause),
        Fate = retracted
    ),
    !,
    written(Clause, Written),
    ( Clause = (_ :- _) -> Format = '~w: (~s)' ; Format = '~w: ~s' ),
    format(string(Text), Format, [Fate, Written]).
written(Term, Text) :-
    (   Term = not(Rest),
        Rest = -(_)
    ->  Start = "not "
    ;   Term = (Head :- Rest),
        written(Head, Written),
        string_concat(Written, " :- ", Start)
    ),
    !,
    written(Rest, End),
    string_concat(Start, End, Text).
written(Term, Text) :-
    format(string(Text), '~W',
           [ Term,
             [ quoted(true), numbervars(true), spacing(next_argument), max_depth(16),
               module(lamarck_wording)
             ]
           ]).

%!  reason_text(+Reason, -Text:string) is det.

reason_text(rule(File:Line), Text) :-
    !,
    file_base_name(File, Name),
    format(string(Text), '~w:~d', [Name, Line]).
reason_text(rule(unknown), "by a rule or fact") :-
    !.
reason_text(numbers(Left, Right), Text) :-
    !,
    ( Left < Right -> Order = (<) ; Left > Right -> Order = (>) ; Order = (=) ),
    format(string(Text), '~w ~w ~w', [Left, Order, Right]).
reason_text(blocked(Sources), Text) :-
    !,
    (   Sources == []
    ->  Text = "no rule applies"
    ;   Text = "every rule is blocked"
    ).
reason_text(Reason, Text) :-
    words(Reason, Text).

%!  words(+Reason:atom, -Text:string) is det.

words(revised,    "revised").
words(unrevised,  "assumed").
words(observed,   "observed").
words(unobserved, "not observed").
words(chosen,     "chosen to fit").
words(coherence,  "its opposite holds").
words(count,      "by its instances").
words(violation,  "a constraint is violated").
words(clash,      "a literal and its opposite").
words(shared,     "derived elsewhere").
words(unfounded,  "only by going round a loop").
words(folded,     "...").

%!  premise_roles(+Reason, +Trees:list, -Pairs:list(pair)) is det.
%
%   Pairs each of Trees with what it does for its parent, or "" if that goes without saying.

premise_roles(Reason, Trees, Pairs) :-
    (   Reason = blocked(Sources)
    ->  true
    ;   Sources = []
    ),
    roles(Trees, Sources, Pairs).

%!  roles(+Trees:list, +Sources:list, -Pairs:list(pair)) is det.

roles([], _, []).
roles([Tree|Trees], Sources, [Role-Tree|Pairs]) :-
    (   Sources = [Source|Others]
    ->  true
    ;   Source-Others = unknown-[]
    ),
    (   Source \== unknown,
        Tree \= more(_)
    ->  reason_text(rule(Source), Place),
        string_concat("blocks ", Place, Role)
    ;   Role = ""
    ),
    roles(Trees, Others, Pairs).

%!  more_text(+Count:positive_integer, -Text:string) is det.

more_text(Count, Text) :-
    format(string(Text), '... and ~D more', [Count]).
