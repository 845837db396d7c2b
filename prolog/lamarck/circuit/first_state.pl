:- module(lamarck_circuit_first_state,
          [ settled/3,                  % +Bench, +Fits, -Settled
            lane_work/3,                % +Bench, +Intermittent, -Work
            fit_state/2                 % +Fit, -State
          ]).
:- use_module(trials, [fits/5]).
:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, min_member/2, same_length/2, select/4]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> The state in which a sequential circuit started

A flip-flop is unknown until starts(Q, Value) is among the changes. That hides failures: a counter
with no reset would stay unknown for ever. So each candidate gets the first state that suits it:

  1. A flip-flop is decided when one of its values gets more bits wrong than leaving it unknown does.
     That is repeated, since each may bring others to light.
  2. A bad bit in the log may have misled that, so single decisions are reversed while that helps.
  3. All values are tried for a few of those that are left.

Nothing is guessed: if some first state fits the log, the one that is found gets no bit wrong.
All candidates take each step together, which fills the lanes of the evaluator.
*/

%!  exhausted(+Bench:dict, +Fits:list(pair), -FlipFlops:positive_integer) is det.
%
%   All values are tried of so many flip-flops: 5 to 14, as the work allows.

exhausted(Bench, Fits, FlipFlops) :-
    ( memberchk(_-fit(_, _, [_|_]), Fits) -> Intermittent = true ; Intermittent = false ),
    lane_work(Bench, Intermittent, Work),
    length(Fits, Count),
    FlipFlops is min(14, msb(max(32, 300_000_000 // (Work * max(Count, 1))))).

%!  lane_work(+Bench:dict, +Intermittent:boolean, -Work:positive_integer) is det.
%
%   Work is roughly the nanoseconds in which one list of changes is tried. It is counted, not timed.

lane_work(Bench, Intermittent, Work) :-
    ( Intermittent == true -> Lanes = 64 ; Lanes = 1 ),
    _{rows:Rows, sites:Sites} :< Bench,
    length(Rows, Steps),
    Work is 10_000 + Steps * Lanes * (Sites + 2000) // 128.

%!  settled(+Bench:dict, +Fits:list(pair), -Settled:list(pair)) is det.
%
%   Settled has the same faults, in any order. Fits have no first state yet.

settled(Bench, Fits, Settled) :-
    get_dict(flip_flops, Bench, Qs),
    partition(predicts_all, Fits, Done, Open),
    (   length(Qs, Count),
        Count =< 5
    ->  findall(Fit-Qs, member(Fit, Open), Splits)
    ;   decided(Bench, Open, Decided),
        reversed(Bench, Decided, Splits)
    ),
    exhausted(Bench, Open, Most),
    maplist(completions(Most), Splits, Completions),
    tried(Bench, Completions, Results),
    maplist(min_member, Best, Results),
    append(Done, Best, Settled).

%!  predicts_all(+Fit:pair) is semidet.

predicts_all(_-fit(_, misfit(_, _, 0), _)).

%!  fit_state(+Fit:pair, -State:list) is det.

fit_state(_-fit(Changes, _, _), State) :-
    include(subsumes_term(starts(_, _)), Changes, State).

%!  tried(+Bench:dict, +Groups:list(list), -Results:list(list)) is det.
%
%   Results has the fit of each list of changes, grouped as those are.

tried(Bench, Groups, Results) :-
    append(Groups, All),
    get_dict(rows, Bench, Rows),
    fits(Bench, Rows, [], All, Fits),
    maplist(same_length, Groups, Results),
    append(Results, Fits).

%!  decided(+Bench:dict, +Fits:list(pair), -Decided:list(pair)) is det.
%
%   Each of Decided is Fit-Qs, with the flip-flops that are still unknown, those first whose values
%   would make the most bits known.

decided(_, [], []) :-
    !.
decided(Bench, Fits, Decided) :-
    get_dict(flip_flops, Bench, Qs),
    maplist(probes(Qs), Fits, Probes),
    tried(Bench, Probes, Results),
    foldl(sort_out, Results, Changed-Decided, []-Later),
    get_dict(rows, Bench, Rows),
    fits(Bench, Rows, [], Changed, Refitted),
    decided(Bench, Refitted, Later).

%!  probes(+Qs:list(atom), +Fit:pair, -Probes:list(list)) is det.
%
%   The changes of Fit, and then those with each unknown flip-flop at 0 and at 1.

probes(Qs, Fit, [Changes|Probes]) :-
    Fit = _-fit(Changes, _, _),
    findall(Q, member(starts(Q, _), Changes), Unsorted),
    sort(Unsorted, Known),
    ( predicts_all(Fit) -> Unknown = [] ; ord_subtract(Qs, Known, Unknown) ),
    foldl(both_values(Changes), Unknown, Probes, []).

%!  both_values(+Changes:list, +Q:atom, -Probes:list, ?Tail:list) is det.

both_values(Changes, Q, [[starts(Q, 0)|Changes], [starts(Q, 1)|Changes]|Tail], Tail).

%!  sort_out(+Results:list(pair), ?Lists:pair, ?Tails:pair) is det.
%
%   The lists are of the changes that have gained decisions, and of the fits that can gain none.

sort_out([Fit|Probed], Changed-Stalled, MoreChanged-MoreStalled) :-
    Fit = _-fit(Changes, misfit(Wrong, _, _), _),
    decisions(Probed, Wrong, Decisions, Undecided),
    (   Decisions == []
    ->  keysort(Undecided, Sorted),
        pairs_values(Sorted, Qs),
        Changed-Stalled = MoreChanged-[Fit-Qs|MoreStalled]
    ;   append(Decisions, Changes, More),
        Changed-Stalled = [More|MoreChanged]-MoreStalled
    ).

%!  decisions(+Probed:list(pair), +Wrong:nonneg, -Decisions:list, -Undecided:list(pair)) is det.

decisions([], _, [], []).
decisions([_-fit([starts(Q, 0)|_], misfit(Low, _, Left), _), _-fit(_, misfit(High, _, Right), _)|Probed],
          Wrong, Decisions, Undecided) :-
    (   max(Low, High) > Wrong
    ->  ( Low =< High -> Value = 0 ; Value = 1 ),
        Decisions-Undecided = [starts(Q, Value)|MoreDecisions]-MoreUndecided
    ;   Unknown is Left + Right,
        Decisions-Undecided = MoreDecisions-[Unknown-Q|MoreUndecided]
    ),
    decisions(Probed, Wrong, MoreDecisions, MoreUndecided).

%!  reversed(+Bench:dict, +Decided:list(pair), -Improved:list(pair)) is det.

reversed(_, [], []) :-
    !.
reversed(Bench, Decided, Improved) :-
    maplist(reversals, Decided, Reversals),
    tried(Bench, Reversals, Results),
    foldl(best_reversal, Decided, Results, Better-Improved, []-Later),
    reversed(Bench, Better, Later).

%!  reversals(+Decided:pair, -Reversals:list(list)) is det.

reversals(_-fit(Changes, misfit(Wrong, _, _), _)-_, Reversals) :-
    findall(Other,
            ( Wrong > 0,
              member(Value-Opposite, [0-1, 1-0]),
              select(starts(Q, Value), Changes, starts(Q, Opposite), Other)
            ),
            Reversals).

%!  best_reversal(+Decided:pair, +Results:list(pair), ?Lists:pair, ?Tails:pair) is det.
%
%   One that gains little is on the way to no fit, and is not followed further.

best_reversal(Cost-Fit-Qs, Results, Better-Final, MoreBetter-MoreFinal) :-
    min_member(Least-Best, [Cost-Fit|Results]),
    (   Least < 0.8 * Cost
    ->  Better-Final = [Least-Best-Qs|MoreBetter]-MoreFinal
    ;   Better-Final = MoreBetter-[Least-Best-Qs|MoreFinal]
    ).

%!  completions(+Most:nonneg, +Decided:pair, -Completions:list(list)) is det.

completions(Most, Fit-Qs, Completions) :-
    Fit = _-fit(Changes, _, _),
    findall(Q, ( \+ predicts_all(Fit), limit(Most, member(Q, Qs)) ), Few),
    foldl(split, Few, [Changes], Completions).

%!  split(+Q:atom, +Before:list(list), -After:list(list)) is det.

split(Q, Before, After) :-
    foldl(with_both_values(Q), Before, After, []).

%!  with_both_values(+Q:atom, +Changes:list, -Both:list(list), ?Tail:list) is det.

with_both_values(Q, Changes, Both, Tail) :-
    both_values(Changes, Q, Both, Tail).
