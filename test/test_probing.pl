/* suspects/2 and next_probe/2, against entropies worked out from the brute-force oracle. */

:- module(test_probing, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).
:- use_module(support/netlists).
:- use_module(support/oracle).
:- use_module(support/random_programs).
:- use_module(support/scratch).
:- use_module(support/simulator).

rounded(Pairs, Rounded) :-
    findall(Key-Millionths, ( member(Key-Share, Pairs), Millionths is round(Share * 1e6) ), Rounded).

entropy(Weights, Bits) :-
    sum_list(Weights, Total),
    aggregate_all(sum(-Weight / Total * log(Weight / Total) / log(2)), member(Weight, Weights), Bits).

% The entropy now, less that expected after the probe, by Bayes's rule.
gain(Program, Revisions, Case, Outcomes, Gain) :-
    findall(Outcome-Joint,
            ( member(Cost-Revision, Revisions),
              include(allows(Program, Case, Revision), Outcomes, Some),
              ( Some == [] -> Allowed = Outcomes ; Allowed = Some ),
              length(Allowed, Ways),
              member(Outcome, Allowed),
              Joint is exp(-Cost) / Ways
            ),
            Joints),
    findall(Weight, ( member(Cost-_, Revisions), Weight is exp(-Cost) ), Weights),
    sum_list(Weights, Total),
    entropy(Weights, Before),
    aggregate_all(sum(Mass / Total * Bits),
                  ( member(Outcome, Outcomes),
                    findall(Joint, member(Outcome-Joint, Joints), Posterior),
                    sum_list(Posterior, Mass),
                    entropy(Posterior, Bits)
                  ),
                  After),
    Gain is Before - After.

allows(Program, Case, Revision, Outcome) :-
    (   Outcome = (not _)
    ->  true
    ;   oracle_consistent(Program, [[Outcome|Case]], true, Revision)
    ).

% Constraints that make several revisions likely.
rivalrous_program(Seed, Program, Cases) :-
    random_program(Seed, Random, Cases),
    append(Random, [ (false :- not a, not c, not h(1), not h(2)), (false :- o(2), h(1), not p),
                     (false :- -o(1), c), (false :- o(1), a) ],
           Program).

best_gain(Program, Cases, Probes, Best) :-
    oracle_revisions(Program, Cases, true, Revisions),
    aggregate_all(max(Gain),
                  (   Gain = 0
                  ;   Revisions \== [],
                      member(Case, Cases),
                      member(Outcomes, Probes),
                      \+ ( member(Outcome, Outcomes), memberchk(Outcome, Case) ),
                      gain(Program, Revisions, Case, Outcomes, Gain)
                  ),
                  Best).

lamp([ revisable(bulb, prior(0.2)), revisable(fuse, prior(0.1)), revisable(mains, prior(0.001)),
       observable(dark), observable(hum), observable(volts(socket, _)),
       (power :- not fuse, not mains), (false :- dark, power, not bulb), (false :- hum, not power),
       (false :- volts(socket, 0), power), (false :- volts(socket, 230), not power)
     ]).

lamp_probe(Options, Case-Outcomes) :-
    lamp(Program),
    with_program(Program, Module, next_probe(Module:Probe, Options)),
    _{case: Case, outcomes: Exact} :< Probe,
    rounded(Exact, Outcomes).

% Probes a simulated fault until no probe helps.
narrowed(Netlist, Fault, Observations, Ranked) :-
    (   next_probe(probed:Probe, [observe(Observations)])
    ->  get_dict(outcomes, Probe, Outcomes),
        once(( member(Seen-_, Outcomes), explains(Netlist, [Fault], [[Seen|Observations]]) )),
        narrowed(Netlist, Fault, [Seen|Observations], Ranked)
    ;   suspects(probed:Ranked, [observe(Observations)])
    ).

:- begin_tests(probing).

test(shares_follow_priors, Rounded == [bulb-692308, fuse-307692]) :-
    lamp(Program),
    with_program(Program, Module, suspects(Module:Ranked, [observe([dark])])),
    rounded(Ranked, Rounded).
test(which_revisions_count, [ forall(member(Option-Expected,
                                            [ slack(inf)-[bulb, fuse, mains], slack(0)-[bulb],
                                              limit(1)-[bulb] ])),
                              Suspects == Expected ]) :-
    lamp(Program),
    with_program(Program, Module, suspects(Module:Ranked, [observe([dark]), Option])),
    pairs_keys(Ranked, Suspects).
test(equal_costs_count_the_fewest, Ranked == [a-1.0]) :-
    with_program([ revisable(a), revisable(b), revisable(c),
                   (false :- not a, not b), (false :- not a, not c) ],
                 Module, suspects(Module:Ranked, [])).
test(no_revision, fail) :-
    with_program([revisable(a), (false :- a), (false :- not a)], Module, suspects(Module:_, [])).
% The mains are noise: with a broken bulb, 9/13 likely, they leave the socket dead one time in 1,000.
test(values_are_outcomes, Probe == 1-[volts(socket, 0)-308385, volts(socket, 230)-691615]) :-
    lamp_probe([observe([dark])], Probe).
test(yes_or_no, Probe == 1-[hum-346154, (not hum)-653846]) :-
    lamp_probe([observe([dark]), skip([volts(_, _)])], Probe).
test(listed_probes, Probe == 1-[hum-346154, (not hum)-653846]) :-
    lamp_probe([observe([dark]), probes([hum])], Probe).
test(outcome_that_no_rule_reads, Case == 2) :-
    lamp_probe([cases([[dark, volts(socket, 12)], [dark]])], Case-_).
test(nothing_to_tell_apart, fail) :-
    lamp_probe([observe([dark, hum])], _).
test(undeclared_probe, error(existence_error(observable, smell))) :-
    lamp_probe([observe([dark]), probes([smell])], _).
test(random_models, [forall(between(1, 60, Seed)), true(abs(Gain - Best) < 1e-6)]) :-
    rivalrous_program(Seed, Program, Cases),
    best_gain(Program, Cases, [[o(1), -o(1)], [o(2), not o(2)]], Best),
    with_program(Program, Module,
                 (   next_probe(Module:Probe, [cases(Cases), slack(inf)])
                 ->  get_dict(gain, Probe, Gain)
                 ;   Gain = 0
                 )).
test(one_gate_is_left, [ forall(( member(Faults, [flip, unknown]), between(1, 3, Seed) )),
                         Ranked == [Fault-1.0] ]) :-
    set_random(seed(Seed)),
    random_netlist(400, Netlist),
    with_file(bench, [], File, ( write_bench(File, Netlist), load_circuit(File, Faults, probed) )),
    once(( repeat,
           random_faults(Netlist, flip, 1, [Fault]),
           random_cases(Netlist, [Fault], 1, [Observations]),
           \+ explains(Netlist, [], [Observations])
         )),
    narrowed(Netlist, Fault, Observations, Ranked).

:- end_tests(probing).
