:- module(numeric_programs,
          [ numeric_problem/2,          % +Seed, -Problem
            random_expression/3,        % +Depth, +Leaves, -Expression
            exact_value/4,              % +Expression, +Revision, +Values, -Number
            fitting_values/4,           % +Problem, +Revision, +Case, -Values
            numeric_revisions/2         % +Problem, -Revisions
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(random)).

/** <module> Random models with quantities and sums, and their meaning by brute force

A problem is numeric(Program, Ranges, Constraints, Cases). The revisables are g(1) to g(4). Each constraint is
Excuse-Comparison, and is violated if the comparison holds and its excuse, a revisable, is not revised. All
numbers are floats of one decimal place in the program, and rationals here.
*/

numeric_problem(Seed, numeric(Program, Ranges, Constraints, Cases)) :-
    set_random(seed(Seed)),
    findall(Quantity-Range, ( member(Quantity, [x, y, z(1)]), random_range(Range) ), Ranges),
    findall(weight(Kind, Gene, Weight),
            ( member(Kind, [a, b]), between(1, 4, Gene), random_member(Weight, [-7, -2, 0, 1, 1, 2, 3, 3, 0.5, 12]) ),
            Weights),
    random_between(3, 5, Count),
    findall(Constraint, ( between(1, Count, _), random_constraint(Weights, Constraint) ), Constraints),
    findall((false(Number) :- not(Excuse), Comparison), nth1(Number, Constraints, Excuse-Comparison), Rules),
    findall(observable(Quantity, Range), member(Quantity-Range, Ranges), Declarations),
    append([[(revisable(g(Gene)) :- between(1, 4, Gene))], Declarations, Rules], Program),
    random_between(1, 2, Occasions),
    findall(Case, ( between(1, Occasions, _), random_case(Ranges, Case) ), Cases).

random_range(Range) :-
    random_member(Range, [ range(0, 3), range(0, 4), range(-3, 2), range(-5, -3), range(2, 2), range(1, 12, 3),
                           range(-0.2, 0.3, 0.1), range(0.5, 3, 0.5) ]).

range_value(range(Low, High), Value) :-
    between(Low, High, Value).
range_value(range(Low, High, Step), Value) :-
    Last is floor((rationalize(High) - rationalize(Low)) rdiv rationalize(Step)),
    between(0, Last, Steps),
    Value is rationalize(Low) + Steps * rationalize(Step).

random_case(Ranges, Case) :-
    findall(Quantity = Reading,
            ( member(Quantity-Range, Ranges),
              maybe(0.5),
              findall(Value, range_value(Range, Value), Values),
              random_member(Exact, Values),
              ( integer(Exact) -> Reading = Exact ; Reading is float(Exact) )
            ),
            Case).

random_constraint(Weights, g(Gene)-Comparison) :-
    random_between(1, 4, Gene),
    findall(Number-Weight, member(weight(a, Number, Weight), Weights), First),
    findall(Number-Weight, member(weight(b, Number, Weight), Weights), Second),
    Sums = [ sum(W, (member(G-W, First), g(G))), sum(V, (member(H-V, Second), not(g(H)))), sum(1, g(_)) ],
    Values = [value(x), value(y), value(z(1)), sum(value(x) - I, (between(1, 2, I), g(I)))],
    append(Sums, Values, Both),
    random_member(Varying, [Sums, Values, Values, Both, Both]),
    append(Varying, [1, 2, -3, 0.1, 1.5], Leaves),
    random_member(Leaf, Varying),
    random_between(0, 2, Depth),
    random_expression(Depth, Leaves, Right),
    random_expression(1, [Leaf|Varying], Left),
    random_member(Name, [=:=, =\=, =\=, <, =<, >, >=]),
    Comparison =.. [Name, Left, Right].

random_expression(Depth, Leaves, Expression) :-
    (   ( Depth =:= 0 ; maybe(0.25) )
    ->  random_member(Leaf, Leaves),
        copy_term(Leaf, Expression)
    ;   Less is Depth - 1,
        random_expression(Less, Leaves, A),
        random_expression(Less, Leaves, B),
        random_member(Expression, [A + B, A + B, A - B, A - B, A * B, -A, abs(A - B), min(A, B), max(A, B), A / 4, A ^ 2])
    ).

% Values has Quantity-Rational for each.
exact_value(Number, _, _, Exact) :-
    number(Number),
    !,
    Exact is rationalize(Number).
exact_value(value(Quantity), _, Values, Exact) :-
    !,
    memberchk(Quantity-Exact, Values).
exact_value(sum(Weight, Goal), Revision, Values, Exact) :-
    !,
    findall(Each, ( true_under(Goal, Revision), exact_value(Weight, Revision, Values, Each) ), All),
    sum_list(All, Exact).
exact_value(Expression, Revision, Values, Exact) :-
    Expression =.. [Name|Arguments],
    maplist([Argument, Number]>>exact_value(Argument, Revision, Values, Number), Arguments, Numbers),
    ( Name == (/) -> Known =.. [rdiv|Numbers] ; Known =.. [Name|Numbers] ),
    Exact is Known.

true_under((A, B), Revision) =>
    true_under(A, Revision),
    true_under(B, Revision).
true_under(not(Goal), Revision) =>
    \+ true_under(Goal, Revision).
true_under(g(Gene), Revision) =>
    member(g(Gene), Revision).
true_under(Goal, _) =>
    call(Goal).

fitting_values(numeric(_, Ranges, Constraints, _), Revision, Case, Values) :-
    maplist(value_in(Case), Ranges, Values),
    \+ ( member(Excuse-Comparison, Constraints),
         \+ memberchk(Excuse, Revision),
         Comparison =.. [Name, Left, Right],
         exact_value(Left, Revision, Values, One),
         exact_value(Right, Revision, Values, Other),
         call(Name, One, Other)
       ).

value_in(Case, Quantity-Range, Quantity-Value) :-
    ( memberchk(Quantity = Reading, Case) -> Value is rationalize(Reading) ; range_value(Range, Value) ).

% The minimal ones, sorted.
numeric_revisions(Problem, Revisions) :-
    arg(4, Problem, Cases),
    findall(Set,
            ( subset_of([g(1), g(2), g(3), g(4)], Set),
              forall(member(Case, Cases), fitting_values(Problem, Set, Case, _))
            ),
            All),
    findall(Set, ( member(Set, All), \+ ( member(Other, All), Other \== Set, ord_subset(Other, Set) ) ), Minimal),
    sort(Minimal, Revisions).

subset_of([], []).
subset_of([Item|Items], Subset) :-
    subset_of(Items, Rest),
    ( Subset = Rest ; Subset = [Item|Rest] ).
