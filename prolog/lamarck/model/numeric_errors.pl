:- module(lamarck_numeric_errors, []).
:- use_module('../runtime/terms').

/** <module> What is said when a model's numbers are wrong */

:- multifile prolog:error_message//1.

prolog:error_message(permission_error(evaluate, outside_comparison, Term)) -->
    { shown(Term, Shown) },
    [ '~w is a number only in a comparison: =:=, =\\=, <, =<, > or >=.'-[Shown], nl,
      'It may differ from case to case, so Prolog cannot compute with it, unify it or look it up.'
    ].
prolog:error_message(type_error(value, Quantity)) -->
    { nonvar(Quantity), shown(Quantity, Shown) },
    [ '~w is a quantity. In a rule, write value(~w) inside a comparison such as =:=.'-[Shown, Shown] ].
prolog:error_message(domain_error(exact_arithmetic, Comparison)) -->
    { shown(Comparison, Shown) },
    [ '~w has a function that cannot be applied to value/1 or sum/2.'-[Shown], nl,
      'Those combine with +, -, *, abs, min and max, with / by a constant, and with powers from 1 to 8.'
    ].
prolog:error_message(domain_error(monotone_sum, Comparison)) -->
    { shown(Comparison, Shown) },
    [ '~w depends on itself, in a way that is not plainly monotone.'-[Shown], nl,
      'A recursion may pass only through an inequality that more instances help to hold, as in sum(W, G) > 50,', nl,
      'with the sum under no abs, min, max or product.'
    ].
prolog:error_message(permission_error(share, range, Quantity)) -->
    { shown(Quantity, Shown) },
    [ 'The quantity ~w has one range here, and another elsewhere in the model that uses this module.'-[Shown], nl,
      'Give both the same range, or rename one.'
    ].
prolog:error_message(domain_error(quantity_range, Declaration)) -->
    { shown(Declaration, Shown) },
    [ '~w has no range. Give range(Low, High) with integers, or range(Low, High, Step),'-[Shown], nl,
      'with finite numbers, Low =< High and Step > 0.'
    ].
prolog:error_message(domain_error(range_of_60_bits, Declaration)) -->
    { shown(Declaration, Shown) },
    [ 'The range in ~w is too large.'-[Shown], nl,
      'Its bounds and its step, in the unit of their last decimal place, may be at most 2^60.'
    ].
prolog:error_message(permission_error(observe, second_reading, Reading)) -->
    { shown(Reading, Shown) },
    [ 'The case that has ~w has another reading of the same quantity.'-[Shown], nl,
      'Put them in different cases, or give the quantity an argument for the sensor or the time.'
    ].
