:- module(lamarck_induce_matching,
          [ first_match/3,              % +Rules, +Example, -Rule
            check_rules/1,              % @Rules
            condition_parts/4,          % +Condition, -Column, -Op, -Value
            example_value/3,            % +Example, +Column, -Value
            value_meets/3,              % +Op, +Value, +Stated
            value_number/2,             % +Value, -Number
            plain_value/2,              % +Value, -Plain
            portable/1                  % ?Head
          ]).
:- use_module('../table/table', [missing_mark/1]).
:- use_module(library(lists), [member/2]).
:- autoload(library(error), [must_be/2, domain_error/2, type_error/2]).

/** <module> What a rule means for one example

Names and words are compared by their text, so an atom, a string and an integer that
are spelt alike are the same, as they are in a file.
*/

%!  portable(?Head) is nondet.
%
%   The predicates that decide a condition. They use only each other and built-ins,
%   because save_rules/2 copies their clauses.

portable(example_meets(_, _)).
portable(example_value(_, _, _)).
portable(example_entry(_, _, _)).
portable(column_key(_, _)).
portable(value_meets(_, _, _)).
portable(value_number(_, _)).
portable(missing_mark(_)).

%!  first_match(+Rules:list, +Example, -Rule) is semidet.

first_match(Rules, Example, Rule) :-
    check_example(Example),
    (   is_list(Rules)
    ->  true
    ;   must_be(list, Rules)
    ),
    member(Rule, Rules),
    rule_conditions(Rule, Conditions),
    forall(member(Condition, Conditions),
           ( condition_parts(Condition, _, _, _),
             example_meets(Example, Condition)
           )),
    !.

%!  check_example(@Example) is det.

check_example(Example) :-
    (   is_dict(Example)
    ->  true
    ;   is_list(Example),
        forall(member(Entry, Example),
               ( ( Entry = (Name = _) ; Entry = Name-_ ), atomic(Name) ))
    ->  true
    ;   must_be(nonvar, Example),
        throw(error(type_error(example, Example),
                    context(_, 'an example is a dict, or a list of Column=Value')))
    ).

%!  check_rules(@Rules) is det.

check_rules(Rules) :-
    must_be(list, Rules),
    forall(( member(Rule, Rules),
             rule_conditions(Rule, Conditions),
             member(Condition, Conditions)
           ),
           condition_parts(Condition, _, _, _)).

%!  rule_conditions(@Rule, -Conditions:list) is det.

rule_conditions(Rule, Conditions) :-
    (   Rule = rule(Class, Conditions, _),
        atomic(Class),
        is_list(Conditions)
    ->  true
    ;   must_be(nonvar, Rule),
        type_error(rule, Rule)
    ).

%!  condition_parts(@Condition, -Column:atomic, -Op:atom, -Value:atomic) is det.

condition_parts(Condition, Column, Op, Value) :-
    (   compound(Condition),
        compound_name_arguments(Condition, Op, [Column, Value]),
        atomic(Column),
        (   memberchk(Op, [=, \=])
        ->  atomic(Value)
        ;   memberchk(Op, [=<, <, >, >=]),
            number(Value)
        )
    ->  true
    ;   must_be(ground, Condition),
        domain_error(condition, Condition)
    ).

%!  example_meets(+Example, +Condition) is semidet.
%
%   A word such as NA, which an ARFF file may declare, is a value to a rule that asks for it.

example_meets(Example, Condition) :-
    Condition =.. [Op, Column, Stated],
    (   example_value(Example, Column, Value)
    ->  true
    ;   Op == (=),
        Stated \== (?),
        Stated \== '',
        example_entry(Example, Column, Value),
        atomic(Value)
    ),
    (   ( Op == (=) ; Op == (\=) )
    ->  value_meets(Op, Value, Stated)
    ;   value_number(Value, Number)
    ->  call(Op, Number, Stated)
    ;   format(atom(Place), 'in column ~q', [Column]),
        throw(error(type_error(number, Value), context(_, Place)))
    ).

%!  example_value(+Example, +Column:atomic, -Value) is semidet.
%
%   Fails if the value is missing.

example_value(Example, Column, Value) :-
    example_entry(Example, Column, Value),
    nonvar(Value),
    \+ ( float(Value), float_class(Value, nan) ),
    \+ ( atom(Value), missing_mark(Value) ),
    \+ ( string(Value), atom_string(Mark, Value), missing_mark(Mark) ).

%!  example_entry(+Example, +Column:atomic, -Value) is semidet.

example_entry(Example, Column, Value) :-
    column_key(Column, Key),
    (   is_dict(Example)
    ->  \+ string(Key),
        get_dict(Key, Example, Value)
    ;   memberchk(Key = Value, Example)
    ->  true
    ;   memberchk(Key-Value, Example)
    ),
    !.

%!  column_key(+Column:atomic, -Key:atomic) is multi.
%
%   Key is an atom, a string or a small integer that is spelt as Column.

column_key(Column, Column) :-
    atom(Column).
column_key(Column, Key) :-
    atom_string(Column, Text),
    atom_string(Name, Text),
    (   Key = Text
    ;   Name \== Column,
        Key = Name
    ;   atom_number(Name, Key),
        integer(Key),
        abs(Key) < 1 << 53,
        atom_string(Key, Spelt),
        Spelt == Text
    ).

%!  value_meets(+Op:atom, +Value, +Stated:atomic) is semidet.
%
%   Op is = or \=.

value_meets(=, Value, Stated) :-
    (   number(Value),
        number(Stated)
    ->  Value =:= Stated
    ;   atom_string(Value, Text),
        atom_string(Stated, Other),
        Text == Other
    ).
value_meets(\=, Value, Stated) :-
    \+ value_meets(=, Value, Stated).

%!  plain_value(+Value, -Plain) is det.
%
%   Equal numbers get one spelling: an integer if they are whole, else a float.

plain_value(Value, Plain) :-
    (   ( \+ number(Value) ; integer(Value) )
    ->  Plain = Value
    ;   abs(Value) < 1 << 53,
        Value =:= truncate(Value)
    ->  Plain is truncate(Value)
    ;   float(Value)
    ->  Plain = Value
    ;   Plain is float(Value)
    ).

%!  value_number(+Value, -Number:number) is semidet.

value_number(Value, Number) :-
    (   number(Value)
    ->  Number = Value
    ;   atomic(Value),
        atom_string(Text, Value),
        atom_number(Text, Number)
    ).
