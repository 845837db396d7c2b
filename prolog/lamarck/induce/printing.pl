:- module(lamarck_induce_printing,
          [ write_rules/1               % +Rules
          ]).
:- use_module(matching, [check_rules/1, condition_parts/4]).
:- autoload(library(lists), [nth1/3]).

/** <module> Rules for people to read
*/

%!  write_rules(+Rules:list) is det.

write_rules(Rules) :-
    check_rules(Rules),
    forall(nth1(Number, Rules, Rule), write_rule(Number, Rule)).

%!  write_rule(+Number:positive_integer, +Rule) is det.

write_rule(Number, rule(Class, Conditions, Stats)) :-
    (   Number > 1
    ->  write('else ')
    ;   Conditions == []
    ->  write('always ')
    ;   true
    ),
    (   Conditions == []
    ->  true
    ;   write('if '),
        write_conditions(Conditions),
        write(' then ')
    ),
    writeq(Class),
    (   is_dict(Stats),
        _{correct:Correct, coverage:Covered} :< Stats
    ->  format(' (~w of ~w)', [Correct, Covered])
    ;   true
    ),
    nl.

%!  write_conditions(+Conditions:list) is det.
%
%   A lower and an upper bound on one column are written as a range.

write_conditions([First|Others]) :-
    (   First = (Column > Low),
        Others = [Column =< High|Rest]
    ->  format('~q < ~q =< ~q', [Low, Column, High])
    ;   condition_parts(First, Column, Op, Value),
        format('~q ~w ~q', [Column, Op, Value]),
        Rest = Others
    ),
    (   Rest == []
    ->  true
    ;   write(' and '),
        write_conditions(Rest)
    ).
