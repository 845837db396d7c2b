:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module('../experiments/samples').
:- use_module('../experiments/trials').

near(Expected, Found) :-
    abs(Expected - Found) < 0.0005.

:- begin_tests(statistics).

% The critical values in any table of Student's distribution.
test(p, [ forall(member(T-Freedom-Expected,
                        [ 1.383-9-0.2, 2.262-9-0.05, 12.706-1-0.05, -4.303-2-0.05, 3.169-10-0.01,
                          1.984-99-0.05, 0-5-1 ])),
          true(near(Expected, P))
        ]) :-
    two_sided_p(T, Freedom, P).

% The gains are 1, 2 and 3, whose mean is 2 and deviation 1.
test(paired, true(near(2 * sqrt(3), T))) :-
    paired_t([1, 5, 2], [2, 7, 5], T, _).

test(equal_samples, T-P == 0.0-1.0) :-
    paired_t([1, 2], [1, 2], T, P).

:- end_tests(statistics).

:- begin_tests(experiments).

test(queens_reach_the_published_mean,
     [forall(member(Algorithm-Published, [2-0.8232, 4-0.8069])), true(Mean >= Published)]) :-
    trials(queens, Algorithm, 10, Reports),
    maplist(get_dict(fitness), Reports, Fitnesses),
    mean(Fitnesses, Mean).

test(the_constraints_are_all_dealt,
     [forall(member(Problem-Expected, [queens-[11, 11, 10, 11], voter-[1, 1, 1, 1]])),
      true(Counts-Unheld == Expected-[])]) :-
    findall(Count, ( between(0, 3, Agent), aggregate_all(count, trials:knows(Problem, Agent, _), Count) ),
            Counts),
    trials(Problem, 3, 1, [Report]),
    get_dict(unheld, Report, Unheld).

test(the_voter_has_59_gates_and_8_constraints, true(near(Fitness * 67, 67 - Wrong - Abnormal))) :-
    aggregate_all(count, voter:gate(_, _, _), 59),
    trials(voter, 1, 1, [Report]),
    _{fitness:Fitness, violated:Violated, best:Best} :< Report,
    length(Violated, Wrong),
    length(Best, Abnormal).

test(the_voter_counts, [forall(between(0, 15, For)), true(Counted == For)]) :-
    findall(obs(ballot(N), Value), ( between(1, 15, N), ( N =< For -> Value = 1 ; Value = 0 ) ), Ballots),
    aggregate_all(sum(1 << Bit),
                  ( between(0, 3, Bit), holds(voter:val(out(Bit), 1), [observe(Ballots)]) ),
                  Counted).

test(one_fault_explains_the_voter, Count == 1) :-
    findall(Observation, voter:observation(Observation), Observations),
    revise(voter:Revision, [observe(Observations)]),
    length(Revision, Count).

:- end_tests(experiments).
