:- module(lamarck_linear,
          [ linear_form/3,              % :Leaf, +Expression, -Form
            integer_forms/3,            % +Forms, -Unit, -Integers
            form_bounds/3,              % +Form, -Least, -Greatest
            exact/2                     % +Number, -Rational
          ]).
:- use_module(numeric_goals, [mentions_numbers/1]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).

/** <module> Exact arithmetic on expressions whose values are not known yet

A _form_ is form(Constant, Terms), with rational numbers. Terms is an ordered list of Factor-Coefficient, in
which a coefficient may be 0. A Factor is an integer that varies:

  | quantity(Literal, Last) | a quantity's code, from 0 to Last |
  | literal(Literal)        | 1 if it holds, else 0 |
  | applied(Name, Forms, Least, Greatest) | the `product`, `max`, `min` or `abs` of forms of integers |

An expression has numbers, Prolog's functions of numbers, value(Quantity), and '$total'(Instances) for a sum.
Each instance is Literal-Expression.
*/

:- meta_predicate linear_form(2, +, -).

%!  linear_form(:Leaf, +Expression, -Form) is det.
%
%   call(Leaf, Term, Form) gives the form of value(Quantity) and of holds(Literal). It is also shown
%   other(Term) before Prolog evaluates that, and may then throw.

linear_form(Leaf, Expression, form(Constant, Terms)) :-
    phrase(terms(Expression, 1, Leaf), Unsorted, [one-0]),
    keysort(Unsorted, Sorted),
    merged(Sorted, [one-Constant|Terms]).

%!  merged(+Sorted:list(pair), -Terms:list(pair)) is det.

merged([Factor-Coefficient|Rest], Terms) :-
    (   Rest = [Same-More|Others],
        Same == Factor
    ->  Sum is Coefficient + More,
        merged([Factor-Sum|Others], Terms)
    ;   Terms = [Factor-Coefficient|Later],
        ( Rest == [] -> Later = [] ; merged(Rest, Later) )
    ).

%!  terms(+Expression, +Times:rational, :Leaf)// is det.
%
%   The terms of Times * Expression. The factor `one` has the constant.

terms(Expression, _, _) -->
    { var(Expression) },
    !,
    { throw(error(instantiation_error, _)) }.
terms(Number, Times, _) -->
    { number(Number) },
    !,
    { exact(Number, Exact) },
    scaled(form(Exact, []), Times).
terms(A + B, Times, Leaf) -->
    !,
    terms(A, Times, Leaf),
    terms(B, Times, Leaf).
terms(A - B, Times, Leaf) -->
    !,
    terms(A, Times, Leaf),
    terms(-B, Times, Leaf).
terms(-A, Times, Leaf) -->
    !,
    { Negated is -Times },
    terms(A, Negated, Leaf).
terms(+A, Times, Leaf) -->
    !,
    terms(A, Times, Leaf).
terms('$total'(Instances), Times, Leaf) -->
    !,
    foldl(instance(Times, Leaf), Instances).
terms(Expression, Times, Leaf) -->
    { form(Expression, Leaf, Form) },
    scaled(Form, Times).

%!  instance(+Times:rational, :Leaf, +Instance:pair)// is det.

instance(Times, Leaf, Literal-Expression) -->
    { call(Leaf, holds(Literal), Truth),
      linear_form(Leaf, Expression, Weight),
      product(Truth, Weight, Form)
    },
    scaled(Form, Times).

%!  scaled(+Form, +Times:rational)// is det.

scaled(form(Constant, Terms), Times) -->
    foldl(scaled_term(Times), [one-Constant|Terms]).

%!  scaled_term(+Times:rational, +Term:pair)// is det.

scaled_term(Times, Factor-Coefficient) -->
    { Scaled is Times * Coefficient },
    [Factor-Scaled].

%!  form(+Expression, :Leaf, -Form) is det.
%
%   For all but the sums and differences.

form(value(Quantity), Leaf, Form) :-
    !,
    call(Leaf, value(Quantity), Form).
form(A * B, Leaf, Form) :-
    !,
    maplist(linear_form(Leaf), [A, B], [One, Other]),
    product(One, Other, Form).
form(A / B, Leaf, Form) :-
    linear_form(Leaf, B, form(Divisor, [])),
    !,
    Inverse is 1 rdiv Divisor,
    linear_form(Leaf, A * Inverse, Form).
form(Power, Leaf, Form) :-
    ( Power = A ^ B ; Power = A ** B ),
    varies(A),
    linear_form(Leaf, B, form(Exponent, [])),
    integer(Exponent),
    between(1, 8, Exponent),
    !,
    linear_form(Leaf, A, Base),
    findall(Base, between(2, Exponent, _), Others),
    foldl(product, Others, Base, Form).
form(Expression, Leaf, Form) :-
    compound(Expression),
    compound_name_arguments(Expression, Name, Arguments),
    memberchk(Name-Arguments, [abs-[_], max-[_, _], min-[_, _]]),
    !,
    maplist(linear_form(Leaf), Arguments, Forms),
    (   maplist(constant_form, Forms, Constants)
    ->  compound_name_arguments(Known, Name, Constants),
        Value is Known,
        Form = form(Value, [])
    ;   integer_forms(Forms, Unit, Integers),
        applied(Name, Integers, Unit, Form)
    ).
form(Expression, Leaf, form(Exact, [])) :-
    call(Leaf, other(Expression), _),
    (   varies(Expression)
    ->  throw(error(domain_error(exact_arithmetic, Expression), _))
    ;   Number is Expression,
        exact(Number, Exact)
    ).

%!  varies(@Expression) is semidet.

varies(Expression) :-
    (   mentions_numbers(Expression)
    ->  true
    ;   compound(Expression),
        ( Expression = '$total'(_) ; arg(_, Expression, Argument), varies(Argument) )
    ->  true
    ).

%!  constant_form(?Form, ?Constant:rational) is semidet.

constant_form(form(Constant, []), Constant).

%!  product(+One, +Other, -Form) is det.

product(One, Other, Form) :-
    (   ( One-Other = form(Times, [])-Varying ; Other-One = form(Times, [])-Varying )
    ->  phrase(scaled(Varying, Times), [one-Constant|Terms]),
        Form = form(Constant, Terms)
    ;   integer_forms([One], OneUnit, [First]),
        integer_forms([Other], OtherUnit, [Second]),
        Unit is OneUnit * OtherUnit,
        msort([First, Second], Operands),
        applied(product, Operands, Unit, Form)
    ).

%!  applied(+Name:atom, +Operands:list, +Unit:rational, -Form) is det.

applied(Name, Operands, Unit, form(0, [applied(Name, Operands, Least, Greatest)-Unit])) :-
    maplist(form_bounds, Operands, Lows, Highs),
    applied_bounds(Name, Lows, Highs, Low, High),
    Least is Low,
    Greatest is High.

%!  applied_bounds(+Name:atom, +Lows:list(integer), +Highs:list(integer), -Low, -High) is det.

applied_bounds(product, [A, B], [C, D], min(min(A * B, A * D), min(C * B, C * D)),
               max(max(A * B, A * D), max(C * B, C * D))).
applied_bounds(max, [A, B], [C, D], max(A, B), max(C, D)).
applied_bounds(min, [A, B], [C, D], min(A, B), min(C, D)).
applied_bounds(abs, [Low], [High], max(0, max(Low, -High)), max(High, -Low)).

%!  form_bounds(+Form, -Least:rational, -Greatest:rational) is det.

form_bounds(form(Constant, Terms), Least, Greatest) :-
    foldl(add_bounds, Terms, Constant-Constant, Least-Greatest).

%!  add_bounds(+Term:pair, +Bounds0:pair, -Bounds:pair) is det.

add_bounds(Factor-Coefficient, Least0-Greatest0, Least-Greatest) :-
    factor_bounds(Factor, Low, High),
    Least is Least0 + min(Coefficient * Low, Coefficient * High),
    Greatest is Greatest0 + max(Coefficient * Low, Coefficient * High).

%!  factor_bounds(+Factor, -Least:integer, -Greatest:integer) is det.

factor_bounds(quantity(_, Last), 0, Last).
factor_bounds(literal(_), 0, 1).
factor_bounds(applied(_, _, Least, Greatest), Least, Greatest).

%!  integer_forms(+Forms:list, -Unit:rational, -Integers:list) is det.
%
%   Each of Forms is Unit times one of Integers, whose numbers are integers. Unit is positive, and as
%   large as it can be.

integer_forms(Forms, Unit, Integers) :-
    findall(Number, ( member(form(Constant, Terms), Forms), member(_-Number, [one-Constant|Terms]) ), Numbers),
    foldl(common_unit, Numbers, 0, Common),
    ( Common =:= 0 -> Unit = 1 ; Unit = Common ),
    Inverse is 1 rdiv Unit,
    maplist(product(form(Inverse, [])), Forms, Integers).

%!  common_unit(+One:rational, +Other:rational, -Unit:rational) is det.

common_unit(One, Other, Unit) :-
    rational(One, A, B),
    rational(Other, C, D),
    Unit is gcd(A * D, C * B) rdiv (B * D).

%!  exact(+Number:number, -Rational:rational) is det.
%
%   A float stands for the simple fraction that it is nearest to, as 0.1 for 1/10. One that has none, like
%   the result of 0.1 * 3, is first rounded to the 15 digits that a float is sure of.

exact(Number, Rational) :-
    Simple is rationalize(Number),
    (   ( rational(Number) ; denominator(Simple) =< 10 ** 7 )
    ->  Rational = Simple
    ;   Scale is 10 ^ max(0, 14 - floor(log10(abs(Number)))),
        Rational is round(rational(Number) * Scale) rdiv Scale
    ).
