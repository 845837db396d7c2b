:- module(lamarck_probing,
          [ propose_probe/3             % +Module, -Probe, +Options
          ]).
:- use_module('../runtime/core', []).
:- use_module('../model/model').
:- use_module('../runtime/options').
:- use_module('../runtime/deadline').
:- use_module(suspects).
:- autoload(library(apply), [exclude/3, maplist/3]).
:- autoload(library(error), [domain_error/2]).
:- autoload(library(lists), [append/2, append/3, member/2, nth0/3]).
:- autoload(library(pairs),
            [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).

/** <module> The observation to make next

A probe is the list of its outcomes. This module finds the probes and numbers their
outcomes, the model's observables first; c/eval/probes.h scores them.
*/

lamarck_options:option(probes, list, none).
lamarck_options:option(skip, list, []).

lamarck_options:accepts(next_probe/2,
                        [observe, cases, revise_to, tolerate, revision, time_limit, limit, slack, probes, skip]).

%!  propose_probe(+Module:atom, -Probe:dict, +Options:list) is semidet.
%
%   As next_probe/2. Listed outcomes pass for one more case, so that they are checked.

propose_probe(Module, Probe, Options) :-
    checked_options(next_probe/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    listed_probes(Settings, Listed),
    best_revisions(Module, Settings, Shares),
    settings_cases(Settings, Cases),
    append(Listed, Outcomes),
    put_dict(cases, Settings, [Outcomes|Cases], Request),
    with_model(Module, Request, Model, choose(Model, Settings, Listed, Cases, Shares, Best)),
    Probe = Best.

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

%!  choose(+Model, +Settings:dict, +Listed:list(list), +Cases:list(list), +Shares:list(pair),
%!         -Probe:dict) is semidet.

choose(Model, Settings, Listed, Cases, Shares, probe{outcomes: Pairs, case: Case, gain: Gain}) :-
    Shares = [_, _|_],
    model_observables(Model, Observables),
    (   get_dict(probes, Settings, none)
    ->  natural_probes(Observables, Cases, All)
    ;   All = Listed
    ),
    get_dict(skip, Settings, Patterns),
    exclude(is_skipped(Patterns), All, Allowed),
    maplist(completed, Allowed, Probes),
    maplist(rival(Model), Shares, Rivals),
    numbered([[Observables], Cases, Probes], [_, CaseNumbers, ProbeNumbers], Count),
    get_dict(deadline, Settings, Deadline),
    seconds_left(Deadline, Seconds),
    lamarck_core:best_probe(Model, Rivals, Count, CaseNumbers, ProbeNumbers, Seconds,
                            best(Index, Which, Gain, Chances)),
    nth0(Index, Probes, Outcomes),
    pairs_keys_values(Pairs, Outcomes, Chances),
    Case is Which + 1.

%!  natural_probes(+Observables:list, +Cases:list(list), -Probes:list(list)) is det.
%
%   The cases may have outcomes that no rule reads.

natural_probes(Observables, Cases, Probes) :-
    lamarck_core:distinct_observations([Observables|Cases], Distinct),
    sort(Distinct, Outcomes),
    map_list_to_pairs(subject, Outcomes, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Probes).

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

%!  is_skipped(+Patterns:list, +Probe:list) is semidet.

is_skipped(Patterns, Probe) :-
    member(Pattern, Patterns),
    \+ \+ memberchk(Pattern, Probe),
    !.

%!  completed(+Probe:list, -Outcomes:list) is det.

completed(Probe, Outcomes) :-
    (   Probe = [Observable]
    ->  Outcomes = [Observable, not(Observable)]
    ;   Outcomes = Probe
    ).

%!  rival(+Model, +Share:pair, -Rival:pair) is det.

rival(Model, Revision-Share, Chromosome-Share) :-
    model_chromosome(Model, Revision, Chromosome).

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
