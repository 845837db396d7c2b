/* revise/2, revision/2 and conflict/2 against the brute-force oracle. */

:- module(test_revise, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(solution_sequences)).
:- use_module(library(time)).
:- use_module(support/loopy_programs).
:- use_module(support/oracle).
:- use_module(support/random_programs).

sample(Seed, Program, Cases) :-
    (   Seed > 1000
    ->  loopy_program(Seed, Program),
        Cases = [[]]
    ;   random_program(Seed, Program, Cases)
    ).

seed(Seed) :- between(1, 120, Seed).
seed(Seed) :- between(1001, 1030, Seed).

value(Seed, Value) :-
    ( Seed mod 5 =:= 0 -> Value = undefined ; Value = true ).

cheapest([], []).
cheapest([Cost-Revision|Others], [Cost-Revision|Same]) :-
    findall(Cost-Other, member(Cost-Other, Others), Same).

% Whether the revision is made of one minimal revision of each part.
made_of([], []).
made_of([Part|Parts], Revision) :-
    member(_-Piece, Part),
    subtract(Piece, Revision, []),
    subtract(Revision, Piece, Rest),
    made_of(Parts, Rest),
    !.

least_cost(Parts, Cost) :-
    aggregate_all(sum(Least), member([Least-_|_], Parts), Cost).

% Only one of the 2^Count chromosomes is a revision, and nothing leads towards it.
needle(Count, Program, Revision) :-
    findall(h(I), ( between(1, Count, I), I mod 3 > 0 ), Revision),
    Program = [ (revisable(h(I)) :- between(1, Count, I)),
                (wrong :- between(1, Count, J), J mod 3 > 0, not h(J)),
                (wrong :- between(1, Count, J), J mod 3 =:= 0, h(J)),
                (false :- wrong)
              ].

pigeons(Pigeons, Holes,
        [ (revisable(in(P, H)) :- between(1, Pigeons, P), between(1, Holes, H)),
          (false :- between(1, Pigeons, P), not in(P, _)),
          (false :- between(1, Holes, H), at_least(2, in(_, H)))
        ]).

lamp([ revisable(bulb), revisable(fuse), observable(seen(_)),
       (lit :- not bulb, not fuse), (false(dark) :- seen(dark), lit),
       (false(glow) :- seen(glow), not lit), (false(hum) :- seen(hum), fuse)
     ]).

:- begin_tests(revise).

test(gives_a_cheapest_minimal_revision, [forall(seed(Seed)), Right == true]) :-
    sample(Seed, Program, Cases),
    value(Seed, Value),
    oracle_revisions(Program, Cases, Value, All),
    cheapest(All, Cheapest),
    (   with_program(Program, M, M:revise(Revision, [cases(Cases), revise_to(Value), report(Report)]))
    ->  _{cost:Cost, optimal:Optimal} :< Report,
        ( memberchk(Cost-Revision, Cheapest) -> Right = Optimal ; Right = Revision )
    ;   ( All == [] -> Right = true ; Right = failed )
    ).

test(proves_the_least_cost_of_many_revisables, [forall(between(1, 6, Seed)), Found == Least-Least-true]) :-
    joined_programs(Seed, 7, Program, Parts),
    least_cost(Parts, Least),
    with_program(Program, M, M:revise(Revision, [prove(true), seed(Seed), report(Report)])),
    assertion(made_of(Parts, Revision)),
    _{cost:Cost, lower_bound:Bound, optimal:Optimal} :< Report,
    Found = Cost-Bound-Optimal.

test(is_minimal_and_soundly_bounded_at_the_time_limit, [forall(between(7, 9, Seed)), true(Bound =< Least)]) :-
    joined_programs(Seed, 7, Program, Parts),
    least_cost(Parts, Least),
    with_program(Program, M,
                 ( member(Limit, [0.0005, 0.002, 0.01, 10]),
                   catch(M:revise(Revision, [time_limit(Limit), report(Report)]),
                         error(resource_error(time_limit), _), fail)
                 )),
    assertion(made_of(Parts, Revision)),
    get_dict(lower_bound, Report, Bound).

% Dropping any one of the free pairs is a contradiction, and dropping them all is not.
test(drops_literals_that_only_go_together, [forall(member(Count, [3, 40])), Revision == [needed]]) :-
    with_program([ revisable(needed), (revisable(free(I), 0) :- between(1, Count, I)),
                   (false :- not needed), (false :- free(_), not at_least(Count, free(_)))
                 ],
                 M, M:revise(Revision, [agents(2)])).

test(finds_a_revision_without_a_gradient, Found == Revision) :-
    needle(90, Program, Revision),
    with_program(Program, M, M:revise(Found)).

test(fails_when_many_revisables_have_no_revision, fail) :-
    pigeons(7, 6, Program),
    with_program(Program, M, M:revise(_)).

test(throws_when_out_of_time_with_none, error(resource_error(time_limit))) :-
    pigeons(21, 20, Program),
    with_program(Program, M, M:revise(_, [time_limit(0.05)])).

% No subset of an exact count is a revision, which only the solver can prove, and that takes minutes.
test(is_not_called_minimal_without_a_proof, Length-Minimal == 200-false) :-
    with_program([(revisable(h(I)) :- between(1, 400, I)), (false :- not exactly(200, h(_)))], M,
                 ( M:holds(false),
                   member(Limit, [0.3, 3, 30]),
                   catch(M:revise(Revision, [time_limit(Limit), report(Report)]),
                         error(resource_error(time_limit), _), fail)
                 )),
    length(Revision, Length),
    get_dict(minimal, Report, Minimal).

test(genes_that_only_help_need_no_proof, Length-Minimal == 40-true) :-
    with_program([(revisable(h(I)) :- between(1, 80, I)), (false :- not at_least(40, h(_)))], M,
                 M:revise(Revision, [report(Report)])),
    length(Revision, Length),
    get_dict(minimal, Report, Minimal).

test(the_time_limit_stops_a_grounding,
     [ forall(member(Name, [revise, revision, conflict, evolve, suspects, next_probe])),
       error(resource_error(time_limit))
     ]) :-
    with_program([revisable(a), (false :- catch((repeat, fail), _, true), not a)], M,
                 call(M:Name, _, [time_limit(0.01)])).

test(an_interrupt_leaves_the_model_usable,
     [ forall(member(Goal, [ revise(_), revise(_, [agents(4), threads(4)]), revision(_, []), conflict(_, []),
                             evolve(_, [generations(1000000), agents(4), threads(4)]) ])),
       Outcome == time_limit_exceeded ]) :-
    pigeons(21, 20, Program),
    with_program(Program, M,
                 ( M:holds(false, []),
                   catch(call_with_time_limit(0.1, M:Goal), Outcome, true),
                   M:holds(false, [revision([in(1, 1)])])
                 )).

test(counts_exactly, [forall(( member(Need, [2, 4, 5, 8, 13, 29]), member(Prove, [false, true]) )),
                      Revision == Cheapest]) :-
    findall(h(I), between(1, Need, I), Cheapest),
    with_program([ (revisable(h(J), Cost) :- between(1, 30, J), ( J =< Need -> Cost = 1 ; Cost = 50 )),
                   (false :- not exactly(Need, h(_)))
                 ],
                 M, M:revise(Revision, [prove(Prove), time_limit(20)])).

test(priors_prefer_the_likelier, Revision == [a, b]) :-
    with_program([ revisable(a, prior(0.3)), revisable(b, prior(0.3)), revisable(c, prior(0.01)),
                   (false :- not a, not c), (false :- not b, not c)
                 ],
                 M, M:revise(Revision)).

test(names_an_unknown_option, error(domain_error(option, proof(true)))) :-
    revise(_, [proof(true)]).

:- end_tests(revise).

:- begin_tests(revision).

test(gives_every_minimal_revision_cheapest_first, [forall(seed(Seed)), Found == All-Costs-Cheapest]) :-
    sample(Seed, Program, Cases),
    value(Seed, Value),
    oracle_revisions(Program, Cases, Value, All),
    pairs_keys(All, Costs),
    cheapest(All, Cheapest),
    with_program(Program, M,
                 findall(Pairs,
                         ( member(Minimal, [subset, cost]),
                           findall(Cost-Revision,
                                   ( M:revision(Revision, [cases(Cases), revise_to(Value), minimal(Minimal),
                                                           report(Report)]),
                                     get_dict(cost, Report, Cost)
                                   ),
                                   Pairs)
                         ),
                         [Subset, Least])),
    msort(Subset, Sorted),
    pairs_keys(Subset, Order),
    msort(Least, SortedLeast),
    Found = Sorted-Order-SortedLeast.

test(is_lazy, Sizes == [60, 60, 60]) :-
    with_program([ (revisable(h(I, S)) :- between(1, 60, I), between(1, 2, S)),
                   (false :- between(1, 60, J), not h(J, _))
                 ],
                 M, findall(Size, ( limit(3, M:revision(R, [])), length(R, Size) ), Sizes)).

:- end_tests(revision).

:- begin_tests(conflict).

test(names_what_cannot_hold_together,
     Conflict == [constraint(dark), constraint(glow), observed(seen(dark)), observed(seen(glow))]) :-
    lamp(Program),
    with_program(Program, M, M:conflict(Found, [observe([seen(hum), seen(dark), seen(glow)])])),
    msort(Found, Conflict).

test(names_the_cases, Cases == [case(1, [seen(dark)]), case(3, [seen(glow)])]) :-
    lamp(Program),
    with_program(Program, M, M:conflict(Found, [cases([[seen(dark)], [seen(hum)], [seen(hum), seen(glow)]])])),
    findall(case(N, Case), member(case(N, Case), Found), Cases).

test(needs_every_pigeon_and_hole, Count == 11) :-
    pigeons(6, 5, Program),
    with_program([revisable(spare), (false :- not spare)|Program], M, M:conflict(Conflict, [])),
    length(Conflict, Count).

test(exists_exactly_when_no_revision_does, [forall(between(1, 40, Seed)), Found == Expected]) :-
    random_program(Seed, Program, Cases),
    ( oracle_revisions(Program, Cases, true, []) -> Expected = true ; Expected = false ),
    ( with_program(Program, M, M:conflict([_|_], [cases(Cases)])) -> Found = true ; Found = false ).

:- end_tests(conflict).
