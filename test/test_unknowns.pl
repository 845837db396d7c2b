/* Unobservables, exclusive groups, retraction and tolerance in every kind of question, against brute
   force. Each seed gives a model, and a setting of the constants that choose the engine's path.
*/

:- module(test_unknowns, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/fit_oracle).
:- use_module(support/open_programs).
:- use_module(support/random_programs).
:- use_module(support/ranks).
:- use_module(support/scratch).

path(0, []).
path(1, [tried_unobservables-0, most_diagram_steps-0]).
path(2, [tried_unobservables-0, flat_nodes-0, flat_tolerant_nodes-0]).
path(3, [unrolled_sweeps-0, exhausted_genes-9, most_diagram_steps-0]).
path(4, [ flat_nodes-0, flat_tolerant_nodes-0, local_share-0, exhausted_genes-9, first_diagram_steps-1,
          part_steps-0, diagram_step_work-10 ]).
path(5, [unrolled_sweeps-0, tried_unobservables-1, pool_agents-0, local_share-1000]).
path(6, [unrolled_sweeps-0, flat_nodes-0, flat_tolerant_nodes-0, local_share-1000]).

on_path(Seed, Goal) :-
    Number is Seed mod 7,
    path(Number, Settings),
    lamarck_core:tuning_constants(Constants),
    setup_call_cleanup(forall(member(Name-Value, Settings), lamarck_core:tune(Name, Value)),
                       once(Goal),
                       forall(member(constant(Name, Value, _, _, _, _), Constants),
                              lamarck_core:tune(Name, Value))).

% Wrong has the properties that the model of Seed lacks.
wrong(Seed, PartCount, Wrong) :-
    open_problem(Seed, PartCount, Problem),
    arg(1, Problem, Program),
    on_path(Seed,
            with_program(Program, Module,
                         findall(Property,
                                 ( property(PartCount, Property), \+ call(Property, Module, Problem) ),
                                 Wrong))).

property(_, revises(Options)) :-
    member(Options, [[], [prove(true)], [agents(2)], [agents(3), memes(true), prove(true)]]).
property(_, revises_with_named_agents).
property(_, revises_alike_on_threads).
property(_, enumerates(Kind)) :-
    member(Kind, [subset, cost]).
property(_, concludes(Which, Kind)) :-
    member(Which, [every, some]),
    member(Kind, [subset, cost]).
property(_, evolves).
property(_, follows_updates).
property(1, finds_conflict).
property(1, explains).

% What the parts add up to

mentions(Part, Term) :-
    (   memberchk(Term, [retract(Inner), not Inner, -Inner, clash(Inner), (Inner :- _)])
    ->  mentions(Part, Inner)
    ;   functor(Term, Name, Arity),
        functor(Pattern, Name, Arity),
        arg(1, Part, Program),
        occurs_in(Program, Pattern)
    ).

occurs_in(Program, Pattern) :-
    \+ \+ ( sub_term(Term, Program), nonvar(Term), Term = Pattern ).

share(Part, Terms, Share) :-
    include(mentions(Part), Terms, Own),
    sort(Own, Share).

has_revision(Parts) :-
    forall(member(part(_, _, Table), Parts), revision_cost(Table, _, _)).

optimum(Parts, Optimum) :-
    aggregate_all(sum(Cost),
                  ( member(part(_, _, Table), Parts), minimal_revisions(Table, cost, [Cost-_|_]) ),
                  Optimum).

% Revision is minimal, and Report has its cost and the violations of a best fit in each case.
is_reported(Parts, Revision, Report) :-
    _{cost: Cost, violated: Violated, violations: Violations} :< Report,
    maplist(is_reported_in(Revision, Violations), Parts, Costs),
    sum_list(Costs, Cost),
    pairs_values(Violations, Names),
    sort(Names, Distinct),
    msort(Violated, Distinct).

is_reported_in(Revision, Violations, Part, Cost) :-
    Part = part(_, Cases, Table),
    share(Part, Revision, Own),
    minimal_revisions(Table, subset, Minimal),
    memberchk(Cost-Own, Minimal),
    forall(nth1(Number, Cases, Case),
           ( findall(Name, member(Number-Name, Violations), Names),
             share(Part, Names, Violated),
             best_fit(Table, Own, Case, fit(_, Violated, _))
           )).

% Searches

answers_rightly(Goal, Parts, Options) :-
    (   call(Goal, Revision, [report(Report)|Options])
    ->  is_reported(Parts, Revision, Report),
        optimum(Parts, Optimum),
        _{cost: Cost, lower_bound: Bound, optimal: Optimal, minimal: true} :< Report,
        Bound =< Optimum,
        ( Optimal == true -> Cost =:= Optimum ; \+ memberchk(prove(true), Options) )
    ;   \+ has_revision(Parts)
    ).

revises(More, Module, problem(_, Cases, Options, Parts)) :-
    append(More, [cases(Cases)|Options], All),
    answers_rightly(Module:revise, Parts, All).

revises_with_named_agents(Module, problem(_, [First|Others], Options, Parts)) :-
    Agents = [agent(one, [cases([First])]), agent(other, [cases(Others)])],
    answers_rightly(Module:revise, Parts, [agents(Agents)|Options]).

revises_alike_on_threads(Module, problem(_, Cases, Options, _)) :-
    findall(Answers,
            ( member(Threads, [1, 2]),
              findall(Revision-Violations,
                      ( Module:revise(Revision, [cases(Cases), threads(Threads), report(Report)|Options]),
                        get_dict(violations, Report, Violations)
                      ),
                      Answers)
            ),
            [Same, Same]).

% Of several parts there are too many revisions to list, so the first are compared by their costs.
enumerates(Kind, Module, problem(_, Cases, Options, Parts)) :-
    Most = 12,
    findall(Revision-Report,
            limit(Most, Module:revision(Revision, [cases(Cases), minimal(Kind), report(Report)|Options])),
            Answers),
    forall(member(Revision-Report, Answers), is_reported(Parts, Revision, Report)),
    pairs_keys(Answers, Revisions),
    is_set(Revisions),
    findall(Cost, ( member(_-Report, Answers), get_dict(cost, Report, Cost) ), Costs),
    foldl(cheapest_sums(Kind, Most), Parts, [0], Costs).

cheapest_sums(Kind, Most, part(_, _, Table), Sums0, Sums) :-
    minimal_revisions(Table, Kind, Revisions),
    findall(Sum, ( member(Before, Sums0), member(Cost-_, Revisions), Sum is Before + Cost ), All),
    msort(All, Sorted),
    findall(Sum, limit(Most, member(Sum, Sorted)), Sums).

% Each constraint that is reported can be violated, and each case can be kept to those.
evolves(Module, problem(_, Cases, Options, Parts)) :-
    Module:evolve(Report, [cases(Cases), generations(3), population(8)|Options]),
    _{best: Best, violated: Violated} :< Report,
    forall(( member(Part, Parts), Part = part(Program, Own, Table) ),
           ( share(Part, Best, Revision),
             exclude(=(exclusive(_)), Violated, Named),
             share(Part, Named, Names),
             forall(member(Name, Names),
                    ( any_fit(Table, Revision, _, fit(_, Some, _)), memberchk(Name, Some) )),
             forall(member(Case, Own),
                    ( any_fit(Table, Revision, Case, fit(_, Some, _)),
                      subset(Some, [exclusive|Names])
                    )),
             forall(member(exclusive(Pattern), Program),
                    ( option(revision(Known), Options),
                      include(subsumes_term(Pattern), Best, Group),
                      ( Group \= [_, _|_] ; subset(Group, Known) )
                    ))
           )).

% The society comes to the same cases in several ways, and revises between them, also with other
% members known. What it has learned must not mislead it.
follows_updates(Module, problem(_, Cases, Options, Parts)) :-
    Cases = [First|Others],
    once(append(Earlier, [Last], Cases)),
    append(Earlier, [[]], Unfinished),
    setup_call_cleanup(
        Module:society_create(Society, Options),
        forall(member(Steps, [ [cases([First]), more_cases(Others)],
                               [more_cases(Cases), cases(Cases)],
                               [cases(Unfinished), more_observations(Last)],
                               [revision([h1(2)])],
                               [revision([])]
                             ]),
               ( forall(member(Step, Steps), take_step(Society, Step)),
                 answers_rightly(society_revise(Society), Parts, []),
                 answers_rightly(society_revise(Society), Parts, [prove(true)])
               )),
        society_free(Society)).

take_step(Society, Step) :-
    (   Step = revision(_)
    ->  ignore(society_revise(Society, _, [Step, prove(true)]))
    ;   ignore(society_revise(Society, _, [])),
        society_update(Society, watcher, [Step])
    ).

finds_conflict(Module, problem(Program, Cases, Options, _)) :-
    option(revise_to(Value), Options),
    (   Module:conflict(Conflict, [cases(Cases), revise_to(Value)])
    ->  \+ can_be_met(Program, Value, Conflict),
        forall(select(constraint(_), Conflict, Fewer), can_be_met(Program, Value, Fewer))
    ;   fit_table(Program, Cases, [revise_to(Value)], Table),
        revision_cost(Table, _, _)
    ).

can_be_met(Program, Value, Conflict) :-
    findall(Case, member(case(_, Case), Conflict), Numbered),
    findall(Seen, member(observed(Seen), Conflict), Observed),
    ( Numbered == [] -> Cases = [Observed] ; Cases = Numbered ),
    findall(tolerable(Name, inf), member(constraint(Name), Conflict), Kept),
    exclude(is_waived(Conflict), Program, Clauses),
    append(Kept, Clauses, Strict),
    fit_table(Strict, Cases, [revise_to(Value), tolerate(0)], Table),
    revision_cost(Table, _, _).

is_waived(Conflict, exclusive(Pattern)) :-
    \+ memberchk(constraint(exclusive(Pattern)), Conflict).

% Questions

% Literals of the first part.
asked(Program, Literal) :-
    member(Atom, [p1, -p1, q1, r1, a1, h1(1), h1(_), u1(2), u1(_), w1, o1(1), false(c1(1))]),
    occurs_in(Program, Atom),
    member(Literal, [Atom, not Atom]).

is_in(Holding, Literal) :-
    (   Literal = (not false(Name))
    ->  memberchk(not violated(Name), Holding)
    ;   Literal = (not Atom)
    ->  forall(instance_of(Atom), memberchk(not Atom, Holding))
    ;   Literal = false(Name)
    ->  memberchk(violated(Name), Holding)
    ;   memberchk(Literal, Holding)
    ).

instance_of(Term) :-
    term_variables(Term, Variables),
    maplist(between(1, 2), Variables).

concludes(Which, Kind, Module, problem(Program, Cases, Options, Parts)) :-
    Parts = [part(_, _, Table)|_],
    minimal_revisions(Table, Kind, Revisions),
    findall(Holding,
            ( member(_-Revision, Revisions), best_fit(Table, Revision, _, fit(_, _, Holding)) ),
            Worlds),
    forall(asked(Program, Literal),
           ( findall(Literal, Module:holds(Literal, [in(Which), minimal(Kind), cases(Cases)|Options]), Found),
             findall(Literal, holds_in(Which, Worlds, Literal), Expected),
             Found =@= Expected
           )).

holds_in(Which, Worlds, Literal) :-
    Worlds \== [],
    ( Literal = (not _) -> true ; instance_of(Literal) ),
    (   Which == every
    ->  forall(member(Holding, Worlds), is_in(Holding, Literal))
    ;   \+ \+ ( member(Holding, Worlds), is_in(Holding, Literal) )
    ).

% Under each of the first revisions, all the questions see the same best fit.
explains(Module, problem(Program, _, Options, [part(_, [Case|_], Table)])) :-
    selectchk(revision(_), Options, Others),
    findall(Literal, ( asked(Program, Literal), ground(Literal) ), Literals),
    forall(limit(2, revision_cost(Table, Revision, _)),
           ( Given = [observe(Case), revision(Revision)|Others],
             partition([Literal]>>(Module:holds(Literal, Given)), Literals, True, False),
             forall(member(Literal, False), \+ Module:derivation(Literal, _, Given)),
             forall(member(Literal, True), is_explained(Module, Literal, Given, Table)),
             forall(member(Literal, Literals),
                    ( best_fit(Table, Revision, Case, fit(_, _, Holding)),
                      ( is_in(Holding, Literal) -> memberchk(Literal, True) ; memberchk(Literal, False) )
                    ))
           )).

is_explained(Module, Literal, Given, Table) :-
    Module:derivation(Literal, _, Given),
    with_output_to(string(Text), Module:why(Literal, Given)),
    \+ sub_string(Text, _, _, _, "not not"),
    findall(Set, Module:support_set(Literal, Set, Given), Sets),
    Sets \== [],
    option(observe(Case), Given),
    forall(( option(revise_to(true), Given),
             member(Set, Sets),
             any_fit(Table, Revision, Case, fit(_, _, Holding)),
             forall(member(Assumption, Set), agrees(Assumption, Revision, Holding))
           ),
           is_in(Holding, Literal)),
    forall(Module:removal_set(Literal, Removal, Given),
           forall(member(Set, Sets), \+ intersection(Set, Removal, []))).

% The value of an input, whatever coherence adds to it.
agrees(Assumption, Revision, Holding) :-
    (   Assumption = (not retract(Clause))
    ->  \+ memberchk(retract(Clause), Revision)
    ;   Assumption = retract(_)
    ->  memberchk(Assumption, Revision)
    ;   Assumption = (not Atom)
    ->  \+ memberchk(Atom, Holding)
    ;   memberchk(Assumption, Holding)
    ).

:- begin_tests(unknowns).

test(small_models, [forall(between(1, 21, Seed)), Wrong == []]) :-
    wrong(Seed, 1, Wrong).

test(models_that_need_a_search, [forall(between(1, 7, Seed)), Wrong == []]) :-
    wrong(Seed, 6, Wrong).

test(many_cases_with_tied_violations, fail) :-
    length(Cases, 70),
    maplist(=([]), Cases),
    Program = [ revisable(h, 3), revisable(g), unobservable(w),
                (false(high) :- h, w), (false(low) :- h, not w), (false(other) :- not h, not w) ],
    with_program(Program, M, M:holds(h, [in(some), cases(Cases), tolerate(1)])).

test(reports_only_what_is_violated, true(memberchk(Violated, [[low], [free, high]]))) :-
    Program = [ unobservable(u), revisable(h), (false(low) :- not u), (false(high) :- u), (false(free) :- u),
                tolerable(free, 0), tolerable(_, 2) ],
    with_program(Program, M, M:revise(_, [report(Report)])),
    get_dict(violated, Report, Names),
    msort(Names, Violated).

test(a_known_member_keeps_its_rivals_out, Best == [h(1)]) :-
    Program = [ revisable(h(1)), revisable(h(2)), exclusive(h(_)), (false :- not h(2)) ],
    with_program(Program, M, M:evolve(Report, [revision([h(1)])])),
    get_dict(best, Report, Best).

test(a_repeated_case_is_paid_for_again, Answers == [[]-2, []-4, [h]-5, []-2]) :-
    Program = [ revisable(h, 5), observable(o), (false(c) :- o, not h) ],
    with_program(Program, M, M:society_create(Society, [tolerate(2)])),
    findall(Revision-Cost,
            ( member(Update, [cases([[o]]), more_cases([[o]]), more_cases([[o]]), cases([[o]])]),
              society_update(Society, watcher, [Update]),
              society_revise(Society, Revision, [report(Report)]),
              get_dict(cost, Report, Cost)
            ),
            Answers),
    society_free(Society).

test(bad_option, [ forall(member(Goal-Error,
                                 [ holds(h, [in(all)])-domain_error(_, all),
                                   holds(h, [minimal(cost)])-domain_error(option, minimal(cost)),
                                   holds(not _, [in(some)])-instantiation_error,
                                   holds(h, [in(some), time_limit(0)])-resource_error(time_limit),
                                   revise(_, [tolerate(-1)])-domain_error(cost, -1),
                                   revise(_, [revision([u])])-existence_error(revisable, u),
                                   revise(_, [observe([u])])-permission_error(observe, unobservable, u)
                                 ])),
                   true(subsumes_term(Error, Caught)) ]) :-
    Program = [revisable(h), unobservable(u), (false :- u, not h)],
    catch(with_program(Program, M, M:Goal), error(Caught, _), true).

test(ranks_agree_with_one_process, [condition(mpi_available), Answers == [Alone, Alone]]) :-
    open_problem(3, 6, problem(Program, Cases, Options, Parts)),
    Goal = ( revise(Revision, [agents(3), cases(Cases), report(Report)|Options]),
             get_dict(violations, Report, Violations)
           ),
    findall(Line, ( member(Clause, Program), format(string(Line), '~k .', [Clause]) ), Lines),
    Header = ':- use_module(library(lamarck)). :- style_check(-singleton), style_check(-discontiguous).',
    with_file(pl, [Header|Lines], File, on_ranks(2, [File], Revision-Violations, Goal, Answers)),
    with_program(Program, M, M:Goal),
    assertion(is_reported(Parts, Revision, Report)),
    Alone = Revision-Violations.

:- end_tests(unknowns).
