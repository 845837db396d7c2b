:- module(lamarck_induce_printing,
          [ write_rules/1,              % +Rules
            instant_text/2              % +Instant, -Text
          ]).
:- use_module('../table/values', [value_measure/3]).
:- use_module(matching, [check_rules/1, condition_parts/4]).
:- autoload(library(lists), [member/2, nth1/3]).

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
    (   Others = [Second|Rest],
        First =.. [Above, Column, Low],
        Second =.. [Below, Column, High],
        memberchk(Above-Turned, [(>)-(<), (>=)-(=<)]),
        memberchk(Below, [<, =<])
    ->  format('~@ ~w ~q ~w ~@', [write_value(Low), Turned, Column, Below, write_value(High)])
    ;   condition_parts(First, Column, Op, Value),
        format('~q ~w ~@', [Column, Op, write_value(Value)]),
        Rest = Others
    ),
    (   Rest == []
    ->  true
    ;   write(' and '),
        write_conditions(Rest)
    ).

%!  write_value(+Value) is det.

write_value(Value) :-
    (   Value = [First|Others]
    ->  format('[~@', [write_value(First)]),
        forall(member(Other, Others), format(', ~@', [write_value(Other)])),
        write(']')
    ;   instant_text(Value, Text)
    ->  write(Text)
    ;   writeq(Value)
    ).

%!  instant_text(+Instant, -Text:atom) is semidet.
%
%   Text is a date or a time as in ISO 8601, in UTC and without the parts that are zero.

instant_text(Instant, Text) :-
    compound(Instant),
    value_measure(Instant, Kind, Seconds),
    Minutes is floor(Seconds / 60),
    Second is round((Seconds - 60*Minutes) * 1.0e6),
    (   Kind == time
    ->  clock_text(Minutes, Second, Text)
    ;   Start is 60 * Minutes,
        stamp_date_time(Start, date(Year, Month, Day, Hour, Minute, _, _, _, _), 'UTC'),
        format(atom(Date), '~`0t~d~4|-~`0t~d~7|-~`0t~d~10|', [Year, Month, Day]),
        Since is 60*Hour + Minute,
        (   Since + Second =:= 0
        ->  Text = Date
        ;   clock_text(Since, Second, Clock),
            atomic_list_concat([Date, Clock], 'T', Text)
        )
    ).

%!  clock_text(+Minutes:integer, +Microseconds:integer, -Text:atom) is det.

clock_text(Minutes, Microseconds, Text) :-
    divmod(Minutes, 60, Hour, Minute),
    divmod(Microseconds, 1000000, Second, Fraction),
    format(atom(Short), '~`0t~d~2|:~|~`0t~d~2+', [Hour, Minute]),
    (   Microseconds =:= 0
    ->  Text = Short
    ;   Fraction =:= 0
    ->  format(atom(Text), '~w:~|~`0t~d~2+', [Short, Second])
    ;   format(atom(Text), '~w:~|~`0t~d~2+.~|~`0t~d~6+', [Short, Second, Fraction])
    ).
