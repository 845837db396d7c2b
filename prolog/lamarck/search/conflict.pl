:- module(lamarck_conflict,
          [ find_conflict/3             % +Module, -Conflict, +Options
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [model_constraints/2, settings_cases/2, with_model/4]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../runtime/deadline').
:- use_module('../explain/support', []).
:- use_module(task, [model_problem/4, settings_request/3]).
:- use_module(library(apply), [include/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).

/** <module> Why there is no revision

Constraints, cases and observations are left out for as long as what remains has no revision. An
observation that is left out is not observed, which can itself violate a constraint, so the rounds
repeat until none leaves anything out.

The state is Constraints-Cases: lists of Index-Constraint and of Number-Observations. A
_test_ is test(Problem, Deadline), where Problem is as in c/swipl/task.h but for those two.
*/

:- multifile lamarck_options:accepts/2.

lamarck_options:accepts(conflict/2, [observe, cases, revise_to, tolerate, revision, time_limit]).

%!  find_conflict(+Module, -Conflict:list, +Options:list) is semidet.

find_conflict(Module, Conflict, Options) :-
    checked_options(conflict/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    get_dict(deadline, Settings, Deadline),
    settings_cases(Settings, Given),
    settings_request(Settings, Given, Request),
    with_model(Module, Request, Model,
               ( model_constraints(Model, All),
                 findall(Index-Constraint, nth0(Index, All, Constraint), Constraints),
                 findall(Number-Case, nth1(Number, Given, Case), Cases),
                 model_problem(Model, Request, [], Whole),
                 Test = test(Whole, Deadline),
                 hopeless(Test, Constraints, Cases),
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

%!  problem(+Test, +Constraints:list(pair), +Cases:list(pair), -Problem, -Seconds:float) is det.

problem(test(problem(Model, _, _, Scale, Known), Deadline), Constraints, Cases,
        problem(Model, Lists, Bits, Scale, Known), Seconds) :-
    pairs_keys(Constraints, Indices),
    lamarck_core:indices_bits(Indices, Bits),
    pairs_values(Cases, Lists),
    seconds_left(Deadline, Seconds).

%!  hopeless(+Test, +Constraints:list(pair), +Cases:list(pair)) is semidet.

hopeless(Test, Constraints, Cases) :-
    problem(Test, Constraints, Cases, Problem, Seconds),
    lamarck_core:search_revision(Problem, team([], 1, 1, false, Seconds, true, false), start(any, none),
                                 Found, _, _, _),
    (   Found == unknown
    ->  out_of_time
    ;   Found == none
    ).

%!  reduce(+Test, +State0:pair, -State:pair) is det.

reduce(Test, Constraints0-Cases0, State) :-
    needed(hopeless(Test, Constraints0), Cases0, Cases1),
    needed_constraints(Test, Cases1, Constraints0, Constraints),
    reduce_cases(Cases1, [], hopeless(Test, Constraints), Cases),
    (   Constraints-Cases == Constraints0-Cases0
    ->  State = Constraints-Cases
    ;   reduce(Test, Constraints-Cases, State)
    ).

%!  needed_constraints(+Test, +Cases:list(pair), +Constraints0:list(pair), -Constraints:list(pair)) is det.
%
%   The solver decides most. What it finds too hard is left to the whole search, which is better at
%   finding a revision.

needed_constraints(Test, Cases, Constraints0, Constraints) :-
    problem(Test, Constraints0, Cases, Problem, Seconds),
    lamarck_core:needed_constraints(Problem, Seconds, KeptBits, NeededBits),
    include(is_marked(KeptBits), Constraints0, Kept),
    partition(is_marked(NeededBits), Kept, Sure, Open),
    needed(Open, Sure, [], with_cases(Test, Cases), Others),
    append(Sure, Others, Unsorted),
    keysort(Unsorted, Constraints).

%!  is_marked(+Bits:nonneg, +Constraint:pair) is semidet.

is_marked(Bits, Index-_) :-
    getbit(Bits, Index) =:= 1.

%!  with_cases(+Test, +Cases:list(pair), +Constraints:list(pair)) is semidet.

with_cases(Test, Cases, Constraints) :-
    hopeless(Test, Constraints, Cases).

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
