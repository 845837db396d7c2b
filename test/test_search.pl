/* The search on generated circuits, against an independent simulator. */

:- module(test_search, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/diagnoses).
:- use_module(support/loopy_programs).
:- use_module(support/random_programs).
:- use_module(support/simulator).

fault(flip, netlist(_, _, Gates), ab(Net)) :-
    member(gate(Net, _, _), Gates).
fault(stuck_at, netlist(_, _, Gates), stuck(Net, Value)) :-
    member(gate(Net, _, _), Gates),
    between(0, 1, Value).

some(0, _, []).
some(Count, Items, [Item|Chosen]) :-
    Count > 0,
    append(_, [Item|Later], Items),
    Fewer is Count - 1,
    some(Fewer, Later, Chosen).

smallest_diagnoses(Model, Netlist, Cases, Diagnoses) :-
    setof(Fault, fault(Model, Netlist, Fault), Faults),
    between(0, inf, Size),
    findall(Some, ( some(Size, Faults, Some), explains(Netlist, Some, Cases) ), Diagnoses),
    Diagnoses \== [],
    !.

with_each_instruction_set(Template, Goal, Distinct) :-
    lamarck_core:instruction_sets(Sets),
    call_cleanup(findall(Template,
                         ( nth0(Index, Sets, _), lamarck_core:tune(instruction_set, Index), Goal ),
                         All),
                 lamarck_core:tune(instruction_set, 0)),
    assertion(same_length(Sets, All)),
    sort(All, Distinct).

:- begin_tests(search).

test(finds_the_smallest_diagnoses,
     [forall(( between(1, 6, Seed), member(Model-CaseCount, [flip-1, flip-3, stuck_at-1, stuck_at-70]) )),
      Found == Smallest]) :-
    faulty_circuit(Seed, 24, Model-2, CaseCount, small, Netlist-Cases),
    smallest_diagnoses(Model, Netlist, Cases, Smallest),
    small:revise(Revision, [cases(Cases), prove(true)]),
    assertion(memberchk(Revision, Smallest)),
    setof(Each, small:revision(Each, [cases(Cases), minimal(cost)]), Found).

% Without its short cut for dominated genes, revision/2 checks that of revise/2.
test(one_case_costs_the_same_by_search_and_enumeration, [forall(between(1, 8, Seed)), Size == Least]) :-
    faulty_circuit(Seed, 150, flip-7, 1, medium, Netlist-Cases),
    medium:revise(Revision, [cases(Cases), prove(true)]),
    assertion(explains(Netlist, Revision, Cases)),
    length(Revision, Size),
    once(medium:revision(First, [cases(Cases)])),
    length(First, Least).

test(explains_many_cases_with_no_more_faults_than_there_are,
     [forall(member(Seed-CaseCount, [1-5, 2-64, 3-64, 4-200])), true(Size =< 5)]) :-
    faulty_circuit(Seed, 500, stuck_at-5, CaseCount, large, Netlist-Cases),
    large:revise(Revision, [cases(Cases)]),
    assertion(explains(Netlist, Revision, Cases)),
    length(Revision, Size).

test(a_seed_gives_the_same_on_any_threads,
     [forall(member(Options, [[], [agents(5)], [agents(3), memes(true)]])), Count == 1]) :-
    faulty_circuit(5, 500, stuck_at-4, 20, large, _-Cases),
    findall(Revision-Pairs,
            ( member(Threads, [1, 2, 4]),
              large:revise(Revision, [cases(Cases), threads(Threads), seed(7), report(Report)|Options]),
              dict_pairs(Report, _, Pairs)
            ),
            Outcomes),
    sort(Outcomes, Distinct),
    length(Distinct, Count).

test(instruction_sets_agree_on_circuits, Right == true) :-
    faulty_circuit(6, 500, stuck_at-4, 40, large, Netlist-Cases),
    with_each_instruction_set(Revision-Evaluations,
                              ( large:revise(Revision, [cases(Cases), report(Report)]),
                                get_dict(evaluations, Report, Evaluations)
                              ),
                              Outcomes),
    ( Outcomes = [Only-_], explains(Netlist, Only, Cases) -> Right = true ; Right = Outcomes ).

test(instruction_sets_agree_on_loops, [forall(between(1001, 1010, Seed)), Count == 1]) :-
    loopy_program(Seed, Program),
    with_program(Program, M, with_each_instruction_set(All, findall(R, M:revise(R), All), Outcomes)),
    length(Outcomes, Count).

:- end_tests(search).
