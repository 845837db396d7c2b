:- module(lamarck_induce_matching,
          [ first_match/3,              % +Rules, +Example, -Rule
            check_rules/1,              % @Rules
            condition_parts/4           % +Condition, -Column, -Op, -Value
          ]).
:- use_module('../table/values', [value_measure/3]).
:- use_module(conditions, [example_meets/3]).
:- use_module(spellings, []).
:- use_module(library(lists), [member/2]).
:- autoload(library(error), [must_be/2, domain_error/2, type_error/2]).

/** <module> What rules say of one example
*/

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
             example_meets(Example, Condition, lamarck_induce_spellings:spelt_apart(Rules))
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

%!  condition_parts(@Condition, -Column:atomic, -Op:atom, -Value) is det.

condition_parts(Condition, Column, Op, Value) :-
    (   compound(Condition),
        compound_name_arguments(Condition, Op, [Column, Value]),
        atomic(Column),
        operand(Op, Value)
    ->  true
    ;   must_be(ground, Condition),
        domain_error(condition, Condition)
    ).

%!  operand(+Op:atom, @Value) is semidet.

operand(Op, Value) :-
    (   Op == (is)
    ->  Value == missing
    ;   Op == in
    ->  is_list(Value),
        forall(member(Each, Value), operand(=, Each))
    ;   memberchk(Op, [=, \=, =<, <, >, >=]),
        (   compound(Value)
        ->  value_measure(Value, _, _)
        ;   number(Value)
        ->  true
        ;   atomic(Value),
            memberchk(Op, [=, \=])
        )
    ).
