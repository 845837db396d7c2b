/* What the search makes of a model's structure, and what a society keeps of it. */

:- module(test_structure, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(support/random_programs).

proved_cost(Program, Options, Cost) :-
    with_program(Program, M, M:revise(_, [report(Report)|Options])),
    _{cost:Cost, optimal:true} :< Report.

grid(Side, [ (revisable(laid(A, B), Price) :- link(A, B, Price)), observable(wants(_)), served(0),
             (served(B) :- link(A, B, _), laid(A, B), served(A)),
             (served(A) :- link(A, B, _), laid(A, B), served(B)),
             (false(N) :- between(1, Last, N), wants(N), not served(N))
           | Links ]) :-
    Last is Side * Side - 1,
    findall(link(From, To, Cost),
            ( between(0, Last, From),
              ( To is From + 1, To mod Side > 0 ; To is From + Side, To =< Last ),
              random_between(1, 9, Cost)
            ),
            Links).

told(Society, Update, Revision, Report) :-
    society_update(Society, planner, [Update]),
    society_revise(Society, Revision, [report(Report)]).

:- begin_tests(structure).

% The linear relaxation of a triangle is half a gene short.
test(small_independent_parts_are_proved, Cost == 4000) :-
    proved_cost([ revisable(x(_, _)),
                  (false :- between(1, 2000, I), member(A-B, [1-2, 2-3, 1-3]), not x(I, A), not x(I, B)) ],
                [], Cost).

test(of_interchangeable_genes_the_cheapest_is_taken, Revision == [x(1, 17), x(2, 17)]) :-
    with_program([ (revisable(x(I, J), Cost) :- between(1, 2, I), between(1, 30, J), Cost is 1 + abs(J - 17)),
                   (false :- between(1, 2, I), not x(I, _)) ],
                 M, M:revise(Revision, [])).

test(cases_that_each_observe_something_else, Cost == 3001) :-
    findall([o(I)], between(1, 3000, I), Cases),
    proved_cost([ revisable(x(_)), observable(o(_)), (false(seen) :- o(I), not x(I)), (false(unseen) :- not o(1), not x(0)) ],
                [cases(Cases)], Cost).

test(a_long_conflict_has_every_link_and_no_more, Conflict == Expected) :-
    findall(constraint(Name), ( Name = first ; between(1, 3000, Name) ; Name = last ), Expected),
    with_program([ revisable(x(_)), (false(first) :- not x(0)),
                   (false(I) :- between(1, 4000, I), J is I - 1, x(J), not x(I)), (false(last) :- x(3000)) ],
                 M, M:conflict(Conflict, [])).

test(a_conflict_may_lie_in_what_is_known, Conflict == [constraint(c)]) :-
    with_program([revisable(a), revisable(b), (false(c) :- a), (false(d) :- b)], M, M:conflict(Conflict, [revision([a])])).

test(a_growing_society_finds_what_a_proof_does, [forall(between(1, 6, Seed)), Costs == Least]) :-
    set_random(seed(Seed)),
    grid(6, Program),
    randseq(6, 35, Nodes),
    findall(wants(Node), member(Node, Nodes), Wants),
    findall(Cost, ( append([First|More], _, Wants), proved_cost(Program, [observe([First|More]), prove(true)], Cost) ), Least),
    with_program(Program, M,
                 ( M:society_create(Society, []),
                   findall(Cost,
                           ( member(Want, Wants),
                             told(Society, more_observations([Want]), _, Report),
                             _{cost:Cost, lower_bound:Bound} :< Report,
                             Bound =< Cost
                           ),
                           Costs)
                 )).

test(an_observation_that_removes_a_violation_voids_the_bound, Answers == [[a]-1, []-0]) :-
    with_program([revisable(a), observable(alarm), observable(drill), (false :- alarm, not drill, not a)], M,
                 ( M:society_create(Society, []),
                   findall(Revision-Bound,
                           ( member(Seen, [alarm, drill]),
                             told(Society, more_observations([Seen]), Revision, Report),
                             get_dict(lower_bound, Report, Bound)
                           ),
                           Answers)
                 )).

:- end_tests(structure).
