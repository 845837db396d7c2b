:- module(lamarck_conflict,
          [ find_conflict/3             % +Module, -Conflict, +Options
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [model_constraints/2, model_cost_scale/2, settings_cases/2, with_model/4]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../runtime/deadline').
:- use_module('../explain/support', []).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).

/** <module> Why there is no revision

Constraints, cases and observations are left out for as long as what remains has no revision. An
observation that is left out is not observed, which can itself violate a constraint, so the rounds
repeat until none leaves anything out.

The state is Constraints-Cases: lists of Index-Constraint and of Number-Observations.
*/

:- multifile lamarck_options:accepts/2.

lamarck_options:accepts(conflict/2, [observe, cases, revise_to, time_limit]).

%!  find_conflict(+Module, -Conflict:list, +Options:list) is semidet.

find_conflict(Module, Conflict, Options) :-
    checked_options(conflict/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    settings{revise_to:Value, deadline:Deadline} :< Settings,
    settings_cases(Settings, Given),
    with_model(Module, _{cases:Given, revise_to:Value, deadline:Deadline}, Model,
               ( model_constraints(Model, All),
                 findall(Index-Constraint, nth0(Index, All, Constraint), Constraints),
                 findall(Number-Case, nth1(Number, Given, Case), Cases),
                 Test = hopeless(Model, Deadline),
                 call(Test, Constraints, Cases),
                 reduce(Test, Constraints-Cases, Reduced)
               )),
    findall(Item, item(Reduced, Given, Item), Conflict).

%!  item(+State:pair, +Given:list(list), -Item) is nondet.

item(Constraints-_, _, constraint(Constraint)) :-
    member(_-Constraint, Constraints).
item(_-Cases, Given, Item) :-
    member(Number-Observations, Cases),
    (   Given = [_]
    ->  member(Observation, Observations),
        Item = observed(Observation)
    ;   Item = case(Number, Observations)
    ).

%!  hopeless(+Model, +Deadline:float, +Constraints:list(pair), +Cases:list(pair)) is semidet.

hopeless(Model, Deadline, Constraints, Cases) :-
    pairs_keys(Constraints, Indices),
    lamarck_core:indices_bits(Indices, Bits),
    pairs_values(Cases, Lists),
    model_cost_scale(Model, Scale),
    seconds_left(Deadline, Left),
    lamarck_core:search_revision(problem(Model, Lists, Bits, Scale, 0), team([], 1, 1, false, Left, true, false),
                                 start(any, [], 0), Found, _, _, _),
    (   Found == unknown
    ->  out_of_time
    ;   Found == none
    ).

%!  reduce(:Test, +State0:pair, -State:pair) is det.

reduce(Test, Constraints0-Cases0, State) :-
    needed(call(Test, Constraints0), Cases0, Cases1),
    needed(with_cases(Test, Cases1), Constraints0, Constraints),
    reduce_cases(Cases1, [], call(Test, Constraints), Cases),
    (   Constraints-Cases == Constraints0-Cases0
    ->  State = Constraints-Cases
    ;   reduce(Test, Constraints-Cases, State)
    ).

%!  with_cases(:Test, +Cases:list(pair), +Constraints:list(pair)) is semidet.

with_cases(Test, Cases, Constraints) :-
    call(Test, Constraints, Cases).

%!  reduce_cases(+Left:list(pair), +Done:list(pair), :Test, -Cases:list(pair)) is det.

reduce_cases([], Cases, _, Cases).
reduce_cases([Number-Observations0|Left], Done0, Test, Cases) :-
    needed(with_case(Test, Done0, Number, Left), Observations0, Observations),
    append(Done0, [Number-Observations], Done),
    reduce_cases(Left, Done, Test, Cases).

%!  with_case(:Test, +Before:list(pair), +Number:positive_integer, +After:list(pair), +Observations:list) is semidet.

with_case(Test, Before, Number, After, Observations) :-
    append(Before, [Number-Observations|After], Cases),
    call(Test, Cases).

%!  needed(:Test, +Items:list, -Needed:list) is det.
%
%   Test holds of Items and of Needed.

needed(Test, Items, Needed) :-
    needed(Items, [], [], Test, Needed).

%!  needed(+Part:list, +Before:list, +After:list, :Test, -Needed:list) is det.
%
%   Leaves out all of Part if it can, and else what it can of each half.

needed(Part, Before, After, Test, Needed) :-
    length(Part, Count),
    (   ( Count =:= 0 ; append(Before, After, Rest), call(Test, Rest) )
    ->  Needed = []
    ;   Count =:= 1
    ->  Needed = Part
    ;   Half is Count // 2,
        length(Front, Half),
        append(Front, Back, Part),
        append(Back, After, Behind),
        needed(Front, Before, Behind, Test, FrontNeeded),
        append(Before, FrontNeeded, Ahead),
        needed(Back, Ahead, After, Test, BackNeeded),
        append(FrontNeeded, BackNeeded, Needed)
    ).
