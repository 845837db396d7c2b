:- module(lamarck_probing,
          [ propose_probe/3             % +Module, -Probe, +Options
          ]).
:- use_module('../runtime/core', []).
:- use_module('../model/model').
:- use_module('../runtime/options').
:- use_module('../runtime/deadline').
:- use_module('../runtime/terms', [shown/2]).
:- use_module('../search/task', [model_problem/4, settings_request/3]).
:- use_module(suspects).
:- autoload(readings, [interval_outcome/4]).
:- use_module(library(apply), [convlist/3, exclude/3, include/3, maplist/2, maplist/3, partition/4]).
:- autoload(library(error), [domain_error/2]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3]).
:- autoload(library(pairs),
            [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).

/** <module> The observation to make next

A probe is the list of its outcomes. This module finds the probes and numbers their
outcomes, the model's observables first; c/exact/probe_choice.h scores them. A _meter_ is a quantity
that may be measured, as Quantity-Atom, and c/exact/measurement_choice.h finds its outcomes.
*/

lamarck_options:option(probes, list, none).
lamarck_options:option(skip, list, []).
lamarck_options:option(costs, list, []).

lamarck_options:accepts(next_probe/2,
                        [ observe, cases, revise_to, tolerate, revision, time_limit, seed, limit, slack,
                          probes, skip, costs, report=_ ]).

%!  propose_probe(+Module:atom, -Probe:dict, +Options:list) is semidet.
%
%   As next_probe/2. Listed outcomes pass for one more case, so that they are checked.

propose_probe(Module, Probe, Options) :-
    checked_options(next_probe/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    listed_probes(Settings, Listed),
    get_dict(costs, Settings, Prices),
    maplist(must_be_price, Prices),
    settings_cases(Settings, Cases),
    expect_model(Module),
    partition(subsumes_term([_ = _]), Listed, Named, Probes),
    append(Probes, Outcomes),
    maplist(must_be_outcome, Outcomes),
    settings_request(Settings, [Outcomes|Cases], Request),
    put_dict(unlisted, Request, Unlisted, Asked),
    with_model(Module, Asked, Model, choose(Model, Asked, Probes-Named, Unlisted, Cases, Best, Weighed)),
    Probe = Best,
    weighed_report(Weighed, Settings).

%!  must_be_outcome(@Outcome) is det.

must_be_outcome(Outcome) :-
    (   subsumes_term(_ = _, Outcome)
    ->  throw(error(domain_error(outcome, Outcome),
                    context(next_probe/2, 'a quantity is a probe by itself: list it as Quantity = _')))
    ;   true
    ).

%!  must_be_price(@Price) is det.

must_be_price(Price) :-
    (   nonvar(Price),
        Price = _-Cost,
        number(Cost),
        Cost > 0,
        Cost < inf
    ->  true
    ;   throw(error(domain_error(probe_cost, Price),
                    context(next_probe/2, 'each of costs/1 is Pattern-Cost, with a positive number')))
    ).

%!  listed_probes(+Settings:dict, -Probes:list(list)) is det.

listed_probes(Settings, Probes) :-
    (   get_dict(probes, Settings, none)
    ->  Probes = []
    ;   get_dict(probes, Settings, Given),
        maplist(listed_probe, Given, Probes)
    ).

%!  listed_probe(@Given, -Outcomes:list) is det.

listed_probe(Given, Outcomes) :-
    (   Given == []
    ->  domain_error(non_empty_list, Given)
    ;   is_list(Given)
    ->  sort(Given, Outcomes)
    ;   Outcomes = [Given]
    ).

%!  choose(+Model, +Request:dict, +Listed:pair, +Unlisted:list, +Cases:list(list), -Probe:dict, -Weighed) is semidet.
%
%   Listed has the probes that probes/1 gives, and the quantities.

choose(Model, Request, Listed-Named, Unlisted, Cases, Probe, Weighed) :-
    _{probes: Wanted, skip: Patterns, costs: Prices} :< Request,
    model_observables(Model, Observables),
    model_quantities(Model, _, Quantities),
    ( Quantities == [] -> Inputs = Cases ; maplist(with_digits(Model), Cases, Inputs) ),
    (   Wanted == none
    ->  natural_probes(Observables, Cases, All),
        Offered = Quantities
    ;   All = Listed,
        named_meters(Named, Quantities, Offered)
    ),
    exclude(has_outcome(Patterns), All, Allowed),
    maplist(probe_cost(Prices), Allowed, Costs),
    maplist(completed, Allowed, Probes),
    convlist(priced_meter(Patterns, Prices), Offered, Meters),
    numbered([[Observables], Inputs, Probes], [_, CaseNumbers, ProbeNumbers], Count),
    model_problem(Model, Request, Cases, Problem),
    weighing(Model, Request, Weighing),
    lamarck_core:best_probe(Problem, Weighing, probing(Count, CaseNumbers, ProbeNumbers, Costs), Meters,
                            Weighed, Best, Measurement),
    forall(( Wanted == none, member(Pattern, Unlisted) ), must_be_skipped(Patterns, Pattern)),
    findall(Worth-probe{outcomes: Pairs, case: Case, gain: Gain, cost: Cost},
            ( (   Best = best(Index, Which, Gain, Chances),
                  nth0(Index, Probes, Outcomes),
                  nth0(Index, Costs, Cost),
                  pairs_keys_values(Pairs, Outcomes, Chances)
              ;   Measurement = best(Index, Which, Gain, Intervals),
                  nth0(Index, Meters, Atom-Cost),
                  convlist(interval_outcome(Model, Atom), Intervals, Pairs)
              ),
              Case is Which + 1,
              Worth is Gain / Cost
            ),
            Found),
    sort(1, @>=, Found, [_-Probe|_]).

%!  with_digits(+Model, +Case:list, -Inputs:list) is det.
%
%   Inputs has the observables that the readings of Case set, too.

with_digits(Model, Case, Inputs) :-
    lamarck_core:case_observables(Model, [Case], Set),
    append(Case, Set, Inputs).

%!  named_meters(+Named:list(list), +Quantities:list(pair), -Meters:list(pair)) is det.

named_meters(Named, Quantities, Meters) :-
    forall(( member([Pattern = _], Named), \+ memberchk(Pattern-_, Quantities) ),
           throw(error(existence_error(quantity, Pattern), context(next_probe/2, 'no constraint reaches it')))),
    include(is_named(Named), Quantities, Meters).

%!  is_named(+Named:list(list), +Meter:pair) is semidet.

is_named(Named, Quantity-_) :-
    \+ \+ memberchk([Quantity = _], Named).

%!  priced_meter(+Skipped:list, +Prices:list(pair), +Meter:pair, -Priced:pair) is semidet.
%
%   A pattern may be for the quantity or for its readings.

priced_meter(Skipped, Prices, Quantity-Atom, Atom-Cost) :-
    Names = [Quantity, Quantity = _],
    \+ has_outcome(Skipped, Names),
    probe_cost(Prices, Names, Cost).

%!  must_be_skipped(+Patterns:list, @Unlisted) is det.
%
%   To leave out an observable whose outcomes are not known would be to propose a worse probe, or none.

must_be_skipped(Patterns, Unlisted) :-
    (   has_outcome(Patterns, [Unlisted])
    ->  true
    ;   shown(Unlisted, Shown),
        format(atom(Advice),
               'the outcomes of ~w are not known; list them in its declaration or in probes/1, or leave it \c
                out by skip([~w])',
               [Shown, Shown]),
        throw(error(instantiation_error, context(next_probe/2, Advice)))
    ).

%!  probe_cost(+Prices:list(pair), +Probe:list, -Cost:number) is det.

probe_cost(Prices, Probe, Cost) :-
    (   member(Pattern-Given, Prices),
        has_outcome([Pattern], Probe)
    ->  Cost = Given
    ;   Cost = 1
    ).

%!  natural_probes(+Observables:list, +Cases:list(list), -Probes:list(list)) is det.
%
%   The cases may have outcomes that no rule reads.

natural_probes(Observables, Cases, Probes) :-
    lamarck_core:distinct_observations([Observables|Cases], Distinct),
    exclude(is_numeric, Distinct, Plain),
    sort(Plain, Outcomes),
    map_list_to_pairs(subject, Outcomes, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Probes).

%!  is_numeric(+Observation) is semidet.
%
%   It is a reading, or a part of one.

is_numeric(_ = _).
is_numeric('$scale'(_, _)).
is_numeric('$read'(_, _)).

%!  subject(+Outcome, -Subject) is det.
%
%   What is left of Outcome without its sign and, if it has several, its last argument.

subject(-(Atom), Subject) :-
    !,
    subject(Atom, Subject).
subject(Atom, Subject) :-
    (   compound(Atom),
        compound_name_arguments(Atom, Name, Arguments),
        append([First|Others], [_], Arguments)
    ->  Subject = value([Name, First|Others])
    ;   Subject = truth(Atom)
    ).

%!  has_outcome(+Patterns:list, +Probe:list) is semidet.

has_outcome(Patterns, Probe) :-
    member(Pattern, Patterns),
    \+ \+ memberchk(Pattern, Probe),
    !.

%!  completed(+Probe:list, -Outcomes:list) is det.

completed(Probe, Outcomes) :-
    (   Probe = [Observable]
    ->  Outcomes = [Observable, not(Observable)]
    ;   Outcomes = Probe
    ).

%!  numbered(+Outcomes:list(list(list)), -Numbers:list(list(list)), -Count:nonneg) is det.
%
%   Numbers the Count different outcomes from 0, as they are met.

numbered(Outcomes, Numbers, Count) :-
    setup_call_cleanup(trie_new(Trie),
                       ( maplist(maplist(maplist(outcome_number(Trie))), Outcomes, Numbers),
                         trie_property(Trie, value_count(Count))
                       ),
                       trie_destroy(Trie)).

%!  outcome_number(+Trie, +Outcome, -Number:nonneg) is det.

outcome_number(Trie, Outcome, Number) :-
    (   trie_lookup(Trie, Outcome, Known)
    ->  Number = Known
    ;   trie_property(Trie, value_count(Number)),
        trie_insert(Trie, Outcome, Number)
    ).
