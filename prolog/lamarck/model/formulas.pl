:- module(lamarck_formulas, [define_relation/5]).
:- use_module('../runtime/core', []).
:- use_module(linear).
:- use_module(reading, [discovered/1, next_number/2]).
:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, select/3]).

/** <module> From a relation between two forms to the atoms of the ground program

An inequality that is linear in some literals becomes a _sum_: a count with weights, which is monotone in
each and so has a meaning in a recursion. Its other terms, if any, are added up by formulas, whose digits
it weighs too. Anything else is one _formula_. c/network/program.h describes both, and linear.pl the forms.
*/

%!  define_relation(+Name:atom, +Left, +Right, +Atom:integer, +Source) is det.
%
%   Atom holds just if the comparison Name does of the two forms.

define_relation(Name, Left, Right, Atom, Source) :-
    (   equation(Name, Relation)
    ->  Left = form(Constant, Terms),
        (   Terms = [_]                 % so that a quantity's digits are compared as they are
        ->  difference(Right, form(Constant, []), Other),
            Sides = [form(0, Terms), Other]
        ;   Sides = [Left, Right]
        ),
        integer_forms(Sides, _, Integers),
        define_formula(Relation, _, Integers, Atom, Source)
    ;   ( memberchk(Name, [>, >=]) -> difference(Left, Right, Excess) ; difference(Right, Left, Excess) ),
        natural_form(Name, Excess, Form),
        define_inequality(Form, Atom, Source)
    ).

%!  equation(?Name:atom, ?Relation:atom) is nondet.

equation(=:=, equal).
equation(=\=, unequal).

%!  difference(+One, +Other, -Form) is det.

difference(One, Other, Form) :-
    linear_form(given_form, value(One) - value(Other), Form).

%!  given_form(+Leaf, -Form) is det.

given_form(value(Form), Form).

%!  natural_form(+Name:atom, +Excess, -Form) is det.
%
%   Form is of integers, and is not negative just if Excess is above 0 or, as Name allows, is 0.

natural_form(Name, form(Constant, Terms), form(Rounded, Integers)) :-
    integer_forms([form(0, Terms)], Unit, [form(0, Integers)]),
    (   memberchk(Name, [>, <])
    ->  Rounded is ceiling(Constant rdiv Unit) - 1
    ;   Rounded is floor(Constant rdiv Unit)
    ).

%!  define_inequality(+Form, +Atom:integer, +Source) is det.

define_inequality(Form, Atom, Source) :-
    Form = form(Constant, Given),
    ( discovered(recursive_sum(Source)) -> foldl(gated_digits(Atom, Source), Given, Terms, []) ; Terms = Given ),
    partition(subsumes_term(literal(_)-_), Terms, Literals, Others),
    form_bounds(Form, Least, Greatest),
    (   ( Literals \== [] ; Others == [] ),
        Greatest - Least < 1 << 60
    ->  ( Others == [] -> Digits = [] ; digit_terms(form(0, Others), Atom, Source, Digits) ),
        append(Literals, Digits, All),
        foldl(operand, All, Operands, Constant, Lowest),
        (   Lowest >= 0
        ->  lamarck_core:subgoal_sum(Atom, Source, [true-1|Operands], 1)
        ;   Need is min(-Lowest, 1 << 62),
            lamarck_core:subgoal_sum(Atom, Source, [true-0|Operands], Need)
        )
    ;   define_formula(natural, _, [Form], Atom, Source)
    ).

%!  operand(+Term:pair, -Operand:pair, +Lowest0:integer, -Lowest:integer) is det.
%
%   A negative weight is had at once, and won back if the literal does not hold.

operand(literal(Literal)-Coefficient, Operand-Weight, Lowest0, Lowest) :-
    Weight is abs(Coefficient),
    ( Coefficient < 0 -> Operand is Literal + 1 ; Operand = Literal ),
    Lowest is Lowest0 + min(0, Coefficient).

%!  gated_digits(+Whole:integer, +Source, +Term:pair, -Terms:list(pair), ?Tail) is det.
%
%   An instance whose weight varies counts once for each digit of that which is 1.

gated_digits(Whole, Source, Factor-Coefficient, Terms, Tail) :-
    (   Factor = applied(product, Operands, _, _),
        select(form(0, [literal(Instance)-1]), Operands, [Weight])
    ->  digit_terms(Weight, Whole, Source, Digits),
        findall(literal(Both)-Scaled,
                ( member(literal(Digit)-Worth, Digits),
                  part_atom(Whole, Both),
                  lamarck_core:subgoal_define(Both, Source, [Instance, Digit]),
                  Scaled is Coefficient * Worth
                ),
                Terms, Tail)
    ;   Terms = [Factor-Coefficient|Tail]
    ).

%!  part_atom(+Whole:integer, -Part:integer) is det.
%
%   Part is a new atom, which serves the comparison Whole.

part_atom(Whole, Part) :-
    next_number(comparison_parts, Number),
    lamarck_core:subgoal_atom('$place'(Whole, Number), Part, _).

%!  digit_terms(+Number, +Whole:integer, +Source, -Digits:list(pair)) is det.
%
%   Digits add up to the form Number, and each is a literal.

digit_terms(Number, Whole, Source, Digits) :-
    integer_forms([Number], Unit, [Form]),
    form_width(Form, Width, Signed),
    Top is Width - 1,
    findall(literal(Digit)-Coefficient,
            ( between(0, Top, Place),
              part_atom(Whole, Digit),
              define_formula(digit, Place, [Form], Digit, Source),
              ( Signed-Place == true-Top -> Coefficient is -(Unit << Place) ; Coefficient is Unit << Place )
            ),
            Digits).

%!  define_formula(+Relation:atom, ?Digit:nonneg, +Forms:list, +Atom:integer, +Source) is det.
%
%   If Digit is unbound, it is the one that weighs about as much as one of the literals, or else a small
%   part of the whole range.

define_formula(Relation, Digit, Forms, Atom, Source) :-
    findall(Input, ( member(Form, Forms), form_input(Form, Input) ), Found),
    sort(Found, Inputs),
    foldl(input_rules, Inputs, Places, 0-Operands, _-[]),
    list_to_assoc(Places, Rules),
    maplist(form_number(Rules), Forms, Numbers),
    (   var(Digit)
    ->  foldl(wider, Numbers, 0, Width),
        include(subsumes_term(literal(_)), Inputs, Literals),
        length(Literals, Count),
        Digit is max(0, Width - 1 - msb(max(4, Count)))
    ;   true
    ),
    Formula =.. [Relation, Digit|Numbers],
    lamarck_core:subgoal_formula(Atom, Source, Operands, Formula).

%!  wider(+Number, +Width0:nonneg, -Width:nonneg) is det.

wider(number(Own, _, _), Width0, Width) :-
    Width is max(Own, Width0).

%!  form_input(+Form, -Factor) is nondet.

form_input(form(_, Terms), Input) :-
    member(Factor-_, Terms),
    (   Factor = applied(_, Forms, _, _)
    ->  member(Form, Forms),
        form_input(Form, Input)
    ;   Input = Factor
    ).

%!  input_rules(+Input, -Place:pair, +State0:pair, -State:pair) is det.
%
%   A state has the number of the next rule, and the operands from there on.

input_rules(Input, Input-Rule, Rule-[Literal-0|Operands], Next-Rest) :-
    arg(1, Input, Literal),
    (   Input = literal(_)
    ->  Negation is Literal + 1,
        Operands = [Negation-0|Rest],
        Next is Rule + 2
    ;   Operands = Rest,
        Next is Rule + 1
    ).

%!  form_number(+Rules, +Form, -Number) is det.
%
%   Number is as c/swipl/numbers.c reads it.

form_number(Rules, Form, number(Width, Signed, Operation)) :-
    form_width(Form, Width, Signed),
    (   Form = form(0, [Factor-1])
    ->  factor_operation(Factor, Rules, Operation)
    ;   Form = form(Constant, Terms),
        Mask is (1 << Width) - 1,
        Wrapped is Constant /\ Mask,
        maplist(term_number(Rules, Mask), Terms, Numbers),
        Operation = sum(Wrapped, Numbers)
    ).

%!  term_number(+Rules, +Mask:nonneg, +Term:pair, -Number) is det.

term_number(Rules, Mask, Factor-Coefficient, term(Number, Magnitude, Subtracted)) :-
    form_number(Rules, form(0, [Factor-1]), Number),
    Magnitude is abs(Coefficient) /\ Mask,
    ( Coefficient < 0 -> Subtracted = true ; Subtracted = false ).

%!  factor_operation(+Factor, +Rules, -Operation) is det.

factor_operation(Factor, Rules, Operation) :-
    (   Factor = applied(Name, Forms, _, _)
    ->  maplist(form_number(Rules), Forms, Arguments)
    ;   functor(Factor, Name, _),
        get_assoc(Factor, Rules, Rule),
        Arguments = [Rule]
    ),
    Operation =.. [Name|Arguments].

%!  form_width(+Form, -Width:positive_integer, -Signed:boolean) is det.

form_width(Form, Width, Signed) :-
    form_bounds(Form, Least, Greatest),
    (   Least >= 0
    ->  Signed = false,
        Width is msb(Greatest \/ 1) + 1
    ;   Signed = true,
        Width is msb(2 * max(Greatest, -1 - Least) + 1) + 1
    ).
