/* Named agents, evolve/2, lasting societies and ranks. */

:- module(test_agents, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(thread)).
:- use_module(support/diagnoses).
:- use_module(support/random_programs).
:- use_module(support/ranks).
:- use_module(support/simulator).

:- load_files(queens:'../examples/queens', []).

car([ (:- dynamic revisable/1, false/1),
      revisable(worn(belt)), revisable(dead(battery)), revisable(dead(lamp)),
      observable(seen(squeal)), observable(seen(silent)), observable(seen(dark)),
      (false(noise) :- seen(squeal), not worn(belt)),
      (false(light(1)) :- seen(silent), not dead(battery)),
      (false(light(2)) :- seen(dark), not dead(battery), not dead(lamp))
    ]).

garage([ agent(mechanic, [constraints([noise]), revisables([worn(_)]), observe([seen(squeal)])]),
         agent(electrician, [constraints([light(_)]), revisables([dead(_)]), observe([seen(silent)])])
       ]).

in_car(Goal) :-
    car(Program),
    with_program(Program, M, M:Goal).

example(Name, File) :-
    module_property(test_agents, file(Here)),
    absolute_file_name('..'/examples/Name, File, [relative_to(Here), extensions([pl])]).

queens(Size) :-
    queens:set_size(Size).

% Each of Count genes has a constraint of its own, which wants it true.
wanted(Count, [ (revisable(h(I)) :- between(1, Count, I)), (false(J) :- between(1, Count, J), not h(J)) ]).

agent_keys(Report, Keys, Values) :-
    get_dict(agents, Report, Agents),
    findall(Row, ( member(Agent, Agents), findall(V, ( member(K, Keys), get_dict(K, Agent, V) ), Row) ), Values).

:- begin_tests(agents).

test(specialists_reach_a_joint_answer, Revision == [dead(battery), worn(belt)]) :-
    garage(Agents),
    in_car(revise(Revision, [agents(Agents)])).

test(each_agent_scores_by_what_it_knows,
     Rows == [[mechanic, [worn(belt)], [], [light(1)]], [electrician, [dead(battery)], [], [noise]]]) :-
    garage(Agents),
    in_car(revise(_, [agents(Agents), report(Report)])),
    agent_keys(Report, [name, best, unsolved, violated], Rows).

test(a_specialist_changes_only_its_own_genes, Rows == [[[], [noise]]]) :-
    in_car(evolve(Report, [agents([agent(a, [revisables([dead(_)])])]), observe([seen(squeal)]),
                           fitness(hybrid)])),
    agent_keys(Report, [best, unsolved], Rows).

test(a_constraint_that_no_agent_holds_still_counts, Found == [dead(battery), worn(belt)]-[light(1), light(2)]) :-
    in_car(revise(Revision, [agents([agent(a, [constraints([noise])])]),
                             observe([seen(squeal), seen(silent)]), report(Report)])),
    get_dict(unheld, Report, Unheld),
    msort(Unheld, Sorted),
    Found = Revision-Sorted.

test(a_constraint_pattern_must_match, error(existence_error(constraint, noice))) :-
    in_car(revise(_, [agents([agent(a, [constraints([noice])])])])).

test(a_revisable_pattern_must_match, error(existence_error(revisable, bent(_)))) :-
    in_car(revise(_, [agents([agent(a, [revisables([bent(_)])])])])).

test(names_are_distinct, error(permission_error(create, agent, a))) :-
    in_car(revise(_, [agents([agent(a, []), agent(a, [])])])).

test(four_agents_solve_queens, [forall(member(Size, [8, 32, 64])), Count == Size]) :-
    queens(Size),
    queens:revise(Board, [agents(4)]),
    queens:peaceful(Board, Count).

:- end_tests(agents).

:- begin_tests(evolve).

test(fitness_is_that_of_the_paper, [forall(member(Kind, [accuracy, hybrid])), true(abs(Fitness - Expected) < 1e-12)]) :-
    queens(8),
    queens:evolve(Report, [fitness(Kind), generations(2), lamarck(0)]),
    _{best:Best, fitness:Fitness, violated:Violated} :< Report,
    findall(Name, queens:holds(false(Name), [revision(Best)]), Names),
    assertion(msort(Violated, Names)),
    length(Names, Broken),
    length(Best, True),
    (   Kind == accuracy
    ->  Expected is (43 - Broken) / 43
    ;   Expected is (43 - Broken + 64 - True) / (43 + 64)
    ).

test(the_best_ever_is_kept, History-Length == Sorted-8) :-
    queens(8),
    queens:evolve(Report, [generations(7), agents(4)]),
    get_dict(history, Report, History),
    msort(History, Sorted),
    length(History, Length).

test(learn_flips_a_hitting_set, Fitness-Calls == 1.0-1) :-
    wanted(200, Program),
    with_program(Program, M, M:evolve(Report, [population(1), generations(1), lamarck(1), mutation(0)])),
    _{fitness:Fitness, learn_calls:Calls} :< Report.

% The first agent can get h(1) only from the second, whose Learn touches it only if it learns.
test(memes_cross_only_once_learn_has_touched_them,
     [forall(member(Memes-Lamarck-Expected, [false-0-[], true-0-[1], true-1-[]])), Unsolved == Expected]) :-
    wanted(2, Program),
    with_program(Program, M,
                 M:evolve(Report, [ agents([agent(a, [revisables([h(2)])]), agent(b, [revisables([h(1)])])]),
                                    memes(Memes), lamarck(Lamarck), crossover(0.5), population(20) ])),
    agent_keys(Report, [unsolved], [[Unsolved], _]).

test(a_seed_gives_the_same_on_any_threads, One == Four) :-
    queens(8),
    queens:evolve(One, [agents(4), threads(1), seed(3)]),
    queens:evolve(Four, [agents(4), threads(4), seed(3)]).

:- end_tests(evolve).

:- begin_tests(society).

test(follows_observations_as_they_come_and_go,
     Answers == [[dead(battery), worn(belt)], [dead(battery)], [], [worn(belt)]]) :-
    garage(Agents),
    in_car(society_create(S, [agents(Agents)])),
    findall(Revision,
            ( member(Agent-Options, [ mechanic-[], mechanic-[cases([])], electrician-[observe([])],
                                      mechanic-[more_cases([[seen(squeal)]])] ]),
              society_update(S, Agent, Options),
              society_revise(S, Revision, [])
            ),
            Answers).

test(follows_edits_of_the_program, Answers == [[worn(belt)], [bent(axle), worn(belt)], [worn(belt)]]) :-
    car(Program),
    with_program(Program, M, M:society_create(S, [observe([seen(squeal)])])),
    findall(Revision,
            ( member(Edit, [ true,
                             ( asserta(revisable(bent(axle))), asserta((false(wobble) :- not bent(axle))) ),
                             ( retract((false(wobble) :- _)), retract(revisable(bent(axle))) ) ]),
              once(M:Edit),
              society_revise(S, Revision, [])
            ),
            Answers).

test(a_stream_of_cases_is_always_explained, Searches == [true, false, true, true]) :-
    faulty_circuit(3, 300, stuck_at-2, 70, stream, Netlist-Early),
    stream:society_create(S, [agents([agent(tester, [])])]),
    Early = [Repeated|Fewer],
    reverse(Repeated, Reversed),
    random_faults(Netlist, stuck_at, 3, Faults),
    random_cases(Netlist, Faults, 30, Others),
    findall(Searched,
            ( member(Update-All, [ cases(Early)-Early, more_cases([Reversed])-Early, cases(Fewer)-Fewer,
                                   cases(Others)-Others ]),
              society_update(S, tester, [Update]),
              society_revise(S, Revision, [report(Report)]),
              assertion(explains(Netlist, Revision, All)),
              ( get_dict(generations, Report, 0) -> Searched = false ; Searched = true )
            ),
            Searches).

test(an_added_case_can_overturn_the_answer, Answers == [[dead(battery)], [dead(battery), worn(belt)]]) :-
    in_car(society_create(S, [])),
    findall(Revision,
            ( member(Symptom, [silent, squeal]),
              society_update(S, driver, [more_cases([[seen(Symptom)]])]),
              society_revise(S, Revision, [])
            ),
            Answers).

test(a_bad_update_changes_nothing, Found == existence_error-[dead(battery), worn(belt)]) :-
    garage(Agents),
    in_car(society_create(S, [agents(Agents)])),
    catch(society_update(S, mechanic, [observe([seen(smoke)])]), error(Formal, _), true),
    functor(Formal, Kind, _),
    society_revise(S, Revision, []),
    Found = Kind-Revision.

test(a_roster_is_closed, error(existence_error(agent, mechanik))) :-
    garage(Agents),
    in_car(society_create(S, [agents(Agents)])),
    society_update(S, mechanik, []).

test(threads_share_a_society, Revision == [dead(battery), worn(belt)]) :-
    in_car(society_create(S, [])),
    concurrent_forall(( between(1, 10, N), member(Symptom, [squeal, silent]) ),
                      ( society_update(S, N-Symptom, [observe([seen(Symptom)])]),
                        society_revise(S, _, [])
                      ),
                      [threads(4)]),
    society_revise(S, Revision, [report(Report)]),
    get_dict(agents, Report, Agents),
    assertion(length(Agents, 20)).

test(a_freed_society_is_gone, error(existence_error(society, _))) :-
    in_car(society_create(S, [])),
    society_free(S),
    society_free(S),
    society_revise(S, _, []).

:- end_tests(society).

:- begin_tests(agents_on_ranks, [condition(mpi_available)]).

test(a_seed_gives_the_same_on_any_ranks, [forall(member(Ranks, [2, 4])), Distinct == [Alone]]) :-
    Alone = Board-Evaluations-History,
    Goal = ( revise(Board, [agents(4), seed(5), report(Report)]), get_dict(evaluations, Report, Evaluations),
             evolve(Evolved, [agents(5), seed(5), memes(true)]), get_dict(history, Evolved, History) ),
    example(queens, File),
    on_ranks(Ranks, [File], Alone, (set_size(10), Goal), Answers),
    sort(Answers, Distinct),
    queens(10),
    queens:Goal.

test(the_pools_agents_give_the_same_on_any_ranks, [forall(member(Ranks, [2, 3])), Distinct == [Alone]]) :-
    Clauses = [ (revisable(laid(A, B), Price) :- link(A, B), Price is 1 + (A * A + 7 * B) mod 9),
                (link(A, B) :- between(1, 40, A), ( B is A + 1 ; B is A + 7 )),
                on(1),
                (on(B) :- link(A, B), on(A), laid(A, B)),
                (on(A) :- link(A, B), on(B), laid(A, B)),
                (false(Node) :- between(1, 9, I), Node is 5 * I, not on(Node))
              ],
    Goal = ( revise(Tree, [report(Report)]), get_dict(operators, Report, Operators) ),
    Alone = Tree-Operators,
    on_ranks(Ranks, [library(lamarck)], Alone, ( maplist(assertz, Clauses), Goal ), Answers),
    sort(Answers, Distinct),
    with_program(Clauses, M, M:Goal).

test(a_rank_loads_only_its_own_cases, Answers == [[dead(battery), worn(belt)], [dead(battery), worn(belt)]]) :-
    car([_|Clauses]),
    on_ranks(2, [library(lamarck)], Revision,
             ( maplist(assertz, Clauses),
               rank(Rank, _),
               nth0(Rank, [[[seen(squeal)]]-[], []-[[seen(silent)]]], Mine-Theirs),
               revise(Revision, [agents([agent(a, [cases(Mine)]), agent(b, [cases(Theirs)])])])
             ),
             Answers).

test(one_rank_can_ask_questions_alone, Answers == [2, none]) :-
    example(queens, File),
    on_ranks(2, [File], Count,
             (   rank(0, _)
             ->  set_size(3), conflict(_, []), set_size(4), findall(R, revision(R, []), Rs), length(Rs, Count)
             ;   Count = none
             ),
             Answers).

test(different_models_are_refused, true(Status \== exit(0))) :-
    example(queens, File),
    run_ranks(2, [File], ( rank(Rank, _), Size is 5 + Rank, set_size(Size), revise(_) ), Status, Output),
    assertion(sub_string(Output, _, _, _, "different models")).

:- end_tests(agents_on_ranks).
