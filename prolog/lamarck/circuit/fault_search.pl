:- module(lamarck_circuit_fault_search,
          [ search_faults/4             % +Setup, +Sound, +Settings, -Fits
          ]).
:- use_module(library(lamarck), [revise/2]).
:- use_module('../runtime/deadline', [seconds_left/2]).
:- use_module(additions, [additions/3, base_fit/3]).
:- use_module(trials, [faults_cost/3, fit_faults/2, misfit_cost/3]).
:- use_module(library(lists), [append/2, member/2, select/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload(library(aggregate), [aggregate_all/3]).

/** <module> The search for the faults that account for a log best

It adds the best fault for as long as that pays. Then it takes out each in turn and seeks the best in its
place, which also finds those that would do as well. Any gain starts it again.

One intermittent fault near the outputs can mimic several permanent ones, and would end that search. So the
best set of permanent faults is extended first, for as long as it promises to win.

Faults that mask each other can mislead the first choices, and the result is then a patchwork of many. The
genetic search of revise/2 is not misled so, and is given the same model to find a better start.

What has been _explored_ is a list of Faults-Fits: the fit of those faults, and of each addition to them.
*/

%!  search_faults(+Setup:dict, +Sound:pair, +Settings:dict, -Fits:list(pair)) is det.
%
%   Fits are all that were met, the cheapest first. Sound is the fit without faults.

search_faults(Setup, Sound, Settings, Fits) :-
    additions(Setup, Sound, Singles),
    improve(Setup, Settings, [[]-[Sound|Singles]], Greedy),
    (   cheapest(Greedy, _, Best),
        is_patchwork(Setup, Best),
        revised(Setup, Settings, Faults),
        \+ memberchk(Faults-_, Greedy),
        base_fit(Setup, Faults, Fit),
        Fit @< Best
    ->  explore(Setup, Settings, Faults, Fit, Greedy, Explored)
    ;   Explored = Greedy
    ),
    pairs_values(Explored, Lists),
    append(Lists, Unsorted),
    keysort(Unsorted, Fits).

%!  improve(+Setup:dict, +Settings:dict, +Before:list(pair), -Explored:list(pair)) is det.

improve(Setup, Settings, Before, Explored) :-
    get_dict(deadline, Settings, Deadline),
    (   seconds_left(Deadline, Seconds),
        Seconds > 0,
        next_base(Setup, Settings, Before, Faults, Base),
        \+ memberchk(Faults-_, Before)
    ->  ( var(Base) -> base_fit(Setup, Faults, Base) ; true ),
        explore(Setup, Settings, Faults, Base, Before, Explored)
    ;   Explored = Before
    ).

%!  explore(+Setup:dict, +Settings:dict, +Faults:list, +Base:pair, +Before:list(pair),
%!          -Explored:list(pair)) is det.

explore(Setup, Settings, Faults, Base, Before, Explored) :-
    get_dict(max_faults, Settings, Most),
    ( length(Faults, Most) -> Fits = [] ; additions(Setup, Base, Fits) ),
    improve(Setup, Settings, [Faults-[Base|Fits]|Before], Explored).

%!  is_patchwork(+Setup:dict, +Best:pair) is semidet.
%
%   Best has several faults, and costs much more than as many simple ones would.

is_patchwork(Setup, Best) :-
    fit_faults(Best, [First, Second|Rest]),
    findall(stuck(_, _), member(_, [First, Second|Rest]), Simple),
    faults_cost(Setup, Simple, Named),
    Best = Cost-_,
    Cost > Named + 20.

%!  revised(+Setup:dict, +Settings:dict, -Faults:list) is semidet.
%
%   Faults are the answer of revise/2, where each is worth five wrong bits. It needs the rows to be
%   independent. Its time is limited, since it would not end soon if the faults are intermittent after all.

revised(Setup, Settings, Faults) :-
    _{module:Module, cases:Cases, sites:Sites, flip_flops:[]} :< Setup,
    _{deadline:Deadline, seed:Seed, threads:Threads, max_faults:Most, revise_time:Given} :< Settings,
    seconds_left(Deadline, Left),
    ( Given == none -> Allowed is 1 + Sites / 5000 ; Allowed = Given ),
    ( Left < Allowed -> Seconds = Left ; Seconds = Allowed ),
    Seconds > 0,
    ( Threads == none -> Others = [] ; Others = [threads(Threads)] ),
    catch(revise(Module:Faults, [cases(Cases), tolerate(0.2), time_limit(Seconds), seed(Seed)|Others]),
          error(resource_error(time_limit), _),
          fail),
    length(Faults, Count),
    Count =< Most.

%!  next_base(+Setup:dict, +Settings:dict, +Explored:list(pair), -Faults:list, -Fit:pair) is nondet.
%
%   Faults are worth adding to. Their Fit stays unbound if it is not known.

next_base(Setup, Settings, Explored, Faults, Fit) :-
    cheapest(Explored, _, Best),
    (   (   cheapest(Explored, [], Fit),
            promises(Setup, Explored, Fit, Best)
        ;   Fit = Best
        ),
        fit_faults(Fit, Faults),
        has_room(Setup, Settings, Faults, Fit)
    ;   fit_faults(Best, All),
        select(_, All, Faults)
    ).

%!  promises(+Setup:dict, +Explored:list(pair), +Fit:pair, +Best:pair) is semidet.
%
%   If more faults explained the rest at the rate of the last one of Fit, they would cost less than Best.

promises(Setup, Explored, Cost-fit(Changes, _, _), Least-_) :-
    aggregate_all(min(Earlier), member(_-[Earlier-fit(_, _, [])|_], Explored), Before),
    faults_cost(Setup, Changes, Named),
    faults_cost(Setup, [stuck(_, _)|Changes], More),
    Each is More - Named,
    Before > Cost,
    Named + Each * (Cost - Named) / (Before - Cost + Each) < Least.

%!  has_room(+Setup:dict, +Settings:dict, +Faults:list, +Fit:pair) is semidet.
%
%   One more fault is allowed, and could explain more than it costs.

has_room(Setup, Settings, Faults, _-fit(_, Misfit, _)) :-
    length(Faults, Count),
    get_dict(max_faults, Settings, Most),
    Count < Most,
    misfit_cost(Setup, Misfit, Left),
    faults_cost(Setup, Faults, Named),
    faults_cost(Setup, [stuck(_, _)|Faults], More),
    Left > More - Named.

%!  cheapest(+Explored:list(pair), ?Activity:list, -Best:pair) is det.
%
%   Best has no intermittent fault if Activity is `[]`. Of those that tie, it is the earliest, so that the
%   search does not wander among them.

cheapest(Explored, Activity, Best) :-
    Fit = _-fit(_, _, Activity),
    findall(Fit, ( member(_-[Base|Fits], Explored), ( Fit = Base ; memberchk(Fit, Fits) ) ), Leaders),
    earliest_least(Leaders, Best).

%!  earliest_least(+LatestFirst:list(pair), -Best:pair) is det.

earliest_least([Cost-Fit|Fits], Best) :-
    (   Fits \== [],
        earliest_least(Fits, Least-Earlier),
        Least < Cost + 0.001
    ->  Best = Least-Earlier
    ;   Best = Cost-Fit
    ).
