:- module(lamarck_readings,
          [ quantity_parts/5,           % +Model, +Atom, -Quantity, -Scale, -Digits
            quantity_code/6,            % +Model, +Proved, +Atom, -Quantity, -Scale, -Code
            quantity_reading/4,         % +Model, +Proved, +Atom, -Reading
            interval_outcome/4,         % +Model, +Atom, +Interval, -Outcome
            compared_numbers/4          % +Model, +Proved, +Atom, -Numbers
          ]).
:- use_module('../runtime/core', []).
:- use_module('../model/linear', [linear_form/3]).
:- use_module('../model/quantities', [scale_exact/3, scale_value/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, reverse/2, same_length/2]).

/** <module> The numbers in one model of a case

Proved has the atoms that hold, as the bits of an integer.
*/

%!  quantity_parts(+Model, +Atom:nonneg, -Quantity, -Scale, -Digits:list(nonneg)) is det.
%
%   Digits are the literals of the code of the quantity Atom, lowest first.

quantity_parts(Model, Atom, Quantity, Scale, Digits) :-
    lamarck_core:model_definition(Model, Atom, quantity, _, _, [rule(_, [Read|Parts])]),
    Named is Read >> 1,
    lamarck_core:model_term(Model, Named, '$scale'(Quantity, Scale), _),
    once(( append(Given, Digits, Parts), same_length(Given, Digits) )).

%!  quantity_code(+Model, +Proved:integer, +Atom:nonneg, -Quantity, -Scale, -Code:nonneg) is det.

quantity_code(Model, Proved, Atom, Quantity, Scale, Code) :-
    quantity_parts(Model, Atom, Quantity, Scale, Digits),
    reverse(Digits, Highest),
    foldl(add_digit(Proved), Highest, 0, Code).

%!  add_digit(+Proved:integer, +Digit:nonneg, +Code0:nonneg, -Code:nonneg) is det.

add_digit(Proved, Digit, Code0, Code) :-
    Code is 2 * Code0 + getbit(Proved, Digit >> 1).

%!  quantity_reading(+Model, +Proved:integer, +Atom:nonneg, -Reading) is det.
%
%   Reading is `Quantity = Number`, whether the case gives it or it was chosen to fit.

quantity_reading(Model, Proved, Atom, Quantity = Number) :-
    quantity_code(Model, Proved, Atom, Quantity, Scale, Code),
    scale_value(Scale, Code, Number).

%!  interval_outcome(+Model, +Atom:nonneg, +Interval, -Outcome:pair) is semidet.
%
%   Outcome is what next_probe/2 shows for interval(Least, Greatest, Chance). Fails if it has no chance.

interval_outcome(Model, Atom, interval(Least, Greatest, Chance), Outcome-Chance) :-
    Chance > 0,
    quantity_parts(Model, Atom, Quantity, Scale, _),
    maplist(scale_value(Scale), [Least, Greatest], [Low, High]),
    ( Least =:= Greatest -> Outcome = (Quantity = Low) ; Outcome = between(Low, High, Quantity) ).

%!  compared_numbers(+Model, +Proved:integer, +Atom:nonneg, -Numbers:list(number)) is semidet.
%
%   Numbers are the two sides of the comparison Atom. One that is no integer is a float.

compared_numbers(Model, Proved, Atom, Numbers) :-
    lamarck_core:model_term(Model, Atom, '$compared'(_, Sides), _),
    maplist(side_number(Model, Proved), Sides, Numbers).

%!  side_number(+Model, +Proved:integer, +Side, -Number:number) is det.

side_number(Model, Proved, Side, Number) :-
    linear_form(known(Model, Proved), Side, form(Exact, [])),
    ( integer(Exact) -> Number = Exact ; Number is float(Exact) ).

%!  known(+Model, +Proved:integer, +Leaf, -Form) is det.

known(Model, Proved, Leaf, form(Number, [])) :-
    (   Leaf = value(Quantity)
    ->  lamarck_core:model_find(Model, '$quantity'(Quantity), Atom),
        quantity_code(Model, Proved, Atom, _, Scale, Code),
        scale_exact(Scale, Code, Number)
    ;   Leaf = holds(Literal),
        Literal \== true
    ->  lamarck_core:model_entry_atom(Model, Literal, Atom),
        Number is getbit(Proved, Atom)
    ;   Number = 1
    ).
