:- module(lamarck_circuit_fault_search,
          [ search_faults/4             % +Setup, +Sound, +Settings, -Fits
          ]).
:- use_module('../runtime/deadline', [seconds_left/2]).
:- use_module(additions, [additions/3, base_fit/3]).
:- use_module(trials, [faults_cost/3, fit_faults/2, misfit_cost/3]).
:- use_module(library(lists), [append/2, member/2, select/3]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> The search for the faults that account for a log best

It adds the best fault for as long as that pays. Then it takes out each in turn and seeks the best in its
place, which also finds those that would do as well. Any gain starts it again.

What has been _explored_ is a list of Faults-Fits: the fit of those faults, and of each addition to them.
*/

%!  search_faults(+Setup:dict, +Sound:pair, +Settings:dict, -Fits:list(pair)) is det.
%
%   Fits are all that were met, the cheapest first. Sound is the fit without faults.

search_faults(Setup, Sound, Settings, Fits) :-
    additions(Setup, Sound, Singles),
    improve(Setup, Settings, [[]-[Sound|Singles]], Explored),
    pairs_values(Explored, Lists),
    append(Lists, Unsorted),
    keysort(Unsorted, Fits).

%!  improve(+Setup:dict, +Settings:dict, +Before:list(pair), -Explored:list(pair)) is det.

improve(Setup, Settings, Before, Explored) :-
    cheapest(Before, Best),
    get_dict(deadline, Settings, Deadline),
    (   seconds_left(Deadline, Seconds),
        Seconds > 0,
        next_base(Setup, Settings, Best, Faults),
        \+ memberchk(Faults-_, Before)
    ->  ( fit_faults(Best, Faults) -> Base = Best ; base_fit(Setup, Faults, Base) ),
        additions(Setup, Base, Fits),
        improve(Setup, Settings, [Faults-[Base|Fits]|Before], Explored)
    ;   Explored = Before
    ).

%!  cheapest(+Explored:list(pair), -Best:pair) is det.
%
%   Of those that tie, it is the earliest, so that the search does not wander among them.

cheapest(Explored, Best) :-
    findall(Fit, ( member(_-[Base|Fits], Explored), ( Fit = Base ; Fits = [Fit|_] ) ), Leaders),
    earliest_least(Leaders, Best).

%!  earliest_least(+LatestFirst:list(pair), -Best:pair) is det.

earliest_least([Cost-Fit|Fits], Best) :-
    (   Fits \== [],
        earliest_least(Fits, Least-Earlier),
        Least < Cost + 0.001
    ->  Best = Least-Earlier
    ;   Best = Cost-Fit
    ).

%!  next_base(+Setup:dict, +Settings:dict, +Best:pair, -Faults:list) is nondet.

next_base(Setup, Settings, Best, Faults) :-
    fit_faults(Best, Faults),
    length(Faults, Count),
    get_dict(max_faults, Settings, Most),
    Count < Most,
    Best = _-fit(_, Misfit, _),
    misfit_cost(Setup, Misfit, Left),
    faults_cost(Setup, Faults, Named),
    faults_cost(Setup, [stuck(_, _)|Faults], More),
    Left > More - Named.
next_base(_, _, Best, Others) :-
    fit_faults(Best, Faults),
    select(_, Faults, Others).
