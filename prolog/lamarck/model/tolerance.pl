:- module(lamarck_tolerance, [weigh_constraints/2]).
:- use_module('../runtime/core', []).
:- use_module(pattern_code).
:- use_module(patterns).
:- use_module(library(lists), [member/2]).

/** <module> The constraints that may be violated, at a cost */

%!  weigh_constraints(+Table:integer, +Tolerate) is det.
%
%   Table has the constraints. Those that no declaration makes tolerable get the weight Tolerate,
%   which is Number-Prior, unless that is `none`.

weigh_constraints(Table, Tolerate) :-
    read_patterns(tolerable),
    lamarck_core:grounding_constraints(Table, Constraints),
    forall(( member(Constraint, Constraints),
             lamarck_core:subgoal_term(Constraint, false(Name)),
             tolerance(Name, Tolerate, Number, Prior)
           ),
           lamarck_core:grounding_weigh(Constraint, Number, Prior)).

%!  tolerance(@Name, +Tolerate, -Number:number, -Prior:number) is semidet.

tolerance(Name, Tolerate, Number, Prior) :-
    (   matched(tolerable, Name, Cost, _, Source)
    ->  checked_weight(Cost, tolerable(Name, Cost), Source, Number, Prior)
    ;   Tolerate = Number-Prior
    ).
