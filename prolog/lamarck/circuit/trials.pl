:- module(lamarck_circuit_trials,
          [ with_bench/3,               % +Setup, -Bench, :Goal
            fits/5,                     % +Bench, +Rows, +Base, +Additions, -Fits
            best_fits/4,                % +Bench, +Base, +Additions, -Fits
            fit_values/4,               % +Bench, +Literals, +Fits, -Values
            wrong_bits/3,               % +Bench, +Fits, -Wrong
            right_bits/3,               % +Bench, +Fits, -Right
            fit_faults/2,               % +Fit, -Faults
            log_costs/4,                % +Sites, +Rows, +Ports, -Costs
            misfit_cost/3,              % +Bench, +Misfit, -Bits
            faults_cost/3               % +Bench, +Changes, -Bits
          ]).
:- use_module('../model/model', [with_model/4]).
:- use_module('../runtime/core', []).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> How well some faults account for a log

The engine runs the model of faults/defects.pl with given _changes_: its revisables, and
intermittent(Revisable) for one that acts only in the rows that it suits. The result is a _fit_,

    Cost-fit(Changes, misfit(WrongBits, WrongRows, UnknownBits), Activity)

where Activity has occasional(Revisable, Rows, RowsThatMattered) for each intermittent fault. A set of
rows is an integer with a bit for each.

Cost is the length in bits of a description of the log: the faults, the rows in which they act, and
then the bits that are still wrong. So a fault is worth naming if it explains more than it costs, and
a candidate that costs one bit less is twice as likely (Rissanen's minimum description length).

A _setup_ is a dict with the `module` of the model, its `cases`, the numbers of all `rows` from 0, the
`ports` that are compared, the `flip_flops` that are clocked, the `costs`, and how many bits are
`unknown` in the sound circuit. A _bench_ is a setup while its model is grounded.
*/

:- meta_predicate with_bench(+, -, 0).

%!  log_costs(+Sites:nonneg, +Rows:positive_integer, +Ports:positive_integer, -Costs) is det.
%
%   Costs is costs(Site, Row, Bit): to name one of each. A bit also says whether its row has another.

log_costs(Sites, Rows, Ports, costs(Site, Row, Bit)) :-
    Site is log(max(Sites, 2)) / log(2),
    Row is log(Rows) / log(2) + 2.5,
    Bit is log(Ports) / log(2) + 1.

%!  fault_cost(+Fault, +Site:float, -Bits:float) is det.
%
%   Besides its place, a fault costs the more the rarer its kind is, and the more forms that has.

fault_cost(stuck(_, _), Site, Bits) :- Bits is Site + 1.
fault_cost(stuck_pin(_, _, _), Site, Bits) :- Bits is Site + 3.
fault_cost(stuck_output(_, _), Site, Bits) :- Bits is Site + 3.
fault_cost(inverted(_), Site, Bits) :- Bits is Site + 3.5.
fault_cost(wrong_gate(_, _), Site, Bits) :- Bits is Site + 5.
fault_cost(bridge(_, _, _), Site, Bits) :- Bits is 2 * Site + 6.
fault_cost(intermittent(Fault), Site, Bits) :-
    fault_cost(Fault, Site, Permanent),
    Bits is Permanent + 3.

%!  faults_cost(+Bench:dict, +Changes:list, -Bits:number) is det.
%
%   Most broken parts have one defect, so each fault costs some bits more. The first gets those back.

faults_cost(Bench, Changes, Bits) :-
    get_dict(costs, Bench, costs(Site, _, _)),
    foldl(add_change(Site), Changes, 0, Bits).

%!  add_change(+Site:float, +Change, +Before:number, -After:number) is det.

add_change(Site, Change, Before, After) :-
    (   Change = starts(_, _)
    ->  After = Before
    ;   fault_cost(Change, Site, Bits),
        ( Before == 0 -> After = Bits ; After is Before + Bits + 6 )
    ).

%!  misfit_cost(+Bench:dict, +Misfit, -Bits:number) is det.
%
%   The more rows are wrong, the less it takes to name each. A bit that is not predicted has to be told,
%   but to fix an unknown input is no merit of a fault. A fault in a reset can leave all unknown for
%   good, and would then beat any that is not quite right: there such a bit counts as half wrong.

misfit_cost(Bench, misfit(Wrong, Rows, Unknown), Bits) :-
    get_dict(costs, Bench, costs(_, Row, Bit)),
    get_dict(unknown, Bench, Anyway),
    ( get_dict(flip_flops, Bench, []) -> Each = 1 ; Each is max(1, Bit / 2) ),
    Bits is Rows * (Row - log(max(Rows, 1)) / log(2)) + Wrong * Bit + max(Unknown - Anyway, 0) * Each.

%!  add_activity(+Occasional, +Before:number, -After:number) is det.
%
%   Of the rows in which the fault would show: in how many it does, and in which.

add_activity(occasional(_, Set, Mattered), Before, After) :-
    All is popcount(Mattered \/ Set),
    Some is popcount(Set),
    After is Before + (lgamma(All + 2) - lgamma(Some + 1) - lgamma(All - Some + 1)) / log(2).

%!  with_bench(+Setup:dict, -Bench:dict, :Goal) is semidet.

with_bench(Setup, Bench, Goal) :-
    _{module:Module, cases:Cases, flip_flops:Qs} :< Setup,
    findall(stores(Q, Value)-was(Q, Value), ( member(Q, Qs), between(0, 1, Value) ), States),
    ( Qs == [] -> Carries = [] ; Carries = [ticks-running|States] ),
    put_dict(_{model:Model, looked_up:LookedUp, carries:Carries}, Setup, Bench),
    with_model(Module, _{cases:Cases, looked_up:LookedUp}, Model, once(Goal)).

%!  trial(+Bench:dict, +Rows:list(nonneg), +Common:list, -Trial) is det.

trial(Bench, Rows, Common, trial(Model, Cases, Rows, Common, Carries, costs(Row, Bit, 1))) :-
    _{model:Model, looked_up:Cases, carries:Carries, costs:costs(_, Row, Bit)} :< Bench.

%!  fits(+Bench:dict, +Rows:list(nonneg), +Base:list, +Additions:list(list), -Fits:list(pair)) is det.
%
%   Fits has, in their order, the fit to Rows of each addition together with Base.

fits(Bench, Rows, Base, Additions, Fits) :-
    variant([], Base, variant(Common, Occasional)),
    trial(Bench, Rows, Common, Trial),
    maplist(variant(Occasional), Additions, Variants),
    lamarck_core:trials_fit(Trial, Variants, Misfits),
    faults_cost(Bench, Base, BaseCost),
    costed(Additions, Variants, Misfits, Bench, Base-BaseCost, Fits).

%!  best_fits(+Bench:dict, +Base:list, +Additions:list(list), -Fits:list(pair)) is det.
%
%   The same for all rows, the cheapest first.

best_fits(Bench, Base, Additions, Fits) :-
    get_dict(rows, Bench, Rows),
    fits(Bench, Rows, Base, Additions, Unsorted),
    keysort(Unsorted, Fits).

%!  variant(+Shared:list, +Changes:list, -Variant) is det.

variant(Shared, Changes, variant(Permanent, Occasional)) :-
    copy_term(Shared, Own),
    split_changes(Changes, Permanent, Occasional, Own).

%!  split_changes(+Changes:list, -Permanent:list, -Occasional:list, ?Tail:list) is det.

split_changes([], [], Tail, Tail).
split_changes([Change|Changes], Permanent, Occasional, Tail) :-
    (   Change = intermittent(Fault)
    ->  Occasional = [occasional(Fault, _, _)|Rest],
        split_changes(Changes, Permanent, Rest, Tail)
    ;   Permanent = [Change|Rest],
        split_changes(Changes, Rest, Occasional, Tail)
    ).

%!  costed(+Additions:list, +Variants:list, +Misfits:list, +Bench:dict, +Base:pair, -Fits:list) is det.

costed([], [], [], _, _, []).
costed([Addition|Additions], [variant(_, Activity)|Variants], [Misfit|Misfits], Bench, Base-BaseCost,
       [Cost-fit(Changes, Misfit, Activity)|Fits]) :-
    append(Addition, Base, Changes),
    get_dict(costs, Bench, costs(Site, _, _)),
    foldl(add_change(Site), Addition, BaseCost, Named),
    foldl(add_activity, Activity, Named, Told),
    misfit_cost(Bench, Misfit, Left),
    Cost is Told + Left,
    costed(Additions, Variants, Misfits, Bench, Base-BaseCost, Fits).

%!  fit_values(+Bench:dict, +Literals:list, +Fits:list(pair), -Values:list(list)) is det.
%
%   Values has, for each of the fits to all rows, the rows in which each literal holds.

fit_values(Bench, Literals, Fits, Values) :-
    get_dict(rows, Bench, Rows),
    trial(Bench, Rows, [], Trial),
    maplist(replay, Fits, Variants),
    lamarck_core:trials_watch(Trial, Literals, Variants, Values).

%!  replay(+Fit:pair, -Variant) is det.

replay(_-fit(Changes, _, Activity), variant(Permanent, Activity)) :-
    split_changes(Changes, Permanent, _, []).

%!  wrong_bits(+Bench:dict, +Fits:list(pair), -Wrong:list(list)) is det.
%
%   Wrong has, for each fit and each port, the rows in which the log has the other value.

wrong_bits(Bench, Fits, Wrong) :-
    get_dict(ports, Bench, Ports),
    findall(false(Port), member(Port, Ports), Constraints),
    fit_values(Bench, Constraints, Fits, Wrong).

%!  right_bits(+Bench:dict, +Fits:list(pair), -Right:list(list)) is det.
%
%   The same for the rows that are surely not wrong, which leaves out those that are unknown.

right_bits(Bench, Fits, Right) :-
    get_dict(ports, Bench, Ports),
    findall(not(false(Port)), member(Port, Ports), Literals),
    fit_values(Bench, Literals, Fits, Right).

%!  fit_faults(+Fit:pair, -Faults:list) is det.
%
%   Faults is the ordered set of its changes, without the first state.

fit_faults(_-fit(Changes, _, _), Faults) :-
    exclude(subsumes_term(starts(_, _)), Changes, Unsorted),
    sort(Unsorted, Faults).
