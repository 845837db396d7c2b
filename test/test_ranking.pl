/* revision/2, suspects/2 and next_probe/2 against brute force, on each path that the engine may take:
   a decision diagram, the solver, the evaluator's cores, changes between those, and the two kinds of sampling.
   All seeds are fixed, so a statistical bound holds either always or never.
*/

:- module(test_ranking, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/fit_oracle).
:- use_module(support/open_programs).
:- use_module(support/random_programs).

% Paths

path(diagram, []).
path(solver, [most_diagram_steps-0, evaluator_share-0]).
path(evaluator, [most_diagram_steps-0, evaluator_share-1e9]).
path(turns, [most_diagram_steps-0, core_work-50, leader_factor-1, round_growth-2, first_rise-2]).
path(switch(Work), [ first_diagram_steps-1, diagram_growth-2, part_steps-0, diagram_step_work-Work,
                     monotone_step_work-Work ]).
path(rejection, [window_branches-0]).
path(cells, [most_diagram_steps-0, listing_work-0, cell_revisions-4, least_cells-900]).

on_path(Path, Goal) :-
    once(path(Path, Settings)),
    tuned(Settings, Goal).

tuned(Settings, Goal) :-
    lamarck_core:tuning_constants(Constants),
    setup_call_cleanup(forall(member(Name-Value, Settings), lamarck_core:tune(Name, Value)),
                       once(Goal),
                       forall(( member(Name-_, Settings), memberchk(constant(Name, Usual, _, _, _, _), Constants) ),
                              lamarck_core:tune(Name, Usual))).

% Problems. Each is problem(Program, Options, Revisions), with every minimal Cost-Revision, sorted.

% Unobservables, loops, free genes, several cases, known members and tolerance, in independent parts.
problem(open(Seed, PartCount), problem(Program, [cases(Cases)|Options], Revisions)) :-
    open_problem(Seed, PartCount, problem(Program, Cases, Options, Parts)),
    findall(Own, ( member(part(_, _, Table), Parts), minimal_revisions(Table, subset, Own) ), Factors),
    product(Factors, Revisions).
% Clauses of either sign that overlap, which make one diagram with many paths.
problem(clauses(Seed), problem(Program, [], Revisions)) :-
    set_random(seed(Seed)),
    numlist(1, 10, Genes),
    random_member(Prices, [[1], [0, 1, 2], [1, 2, 3, 4, 5, 6, 7]]),
    findall(revisable(g(Gene), Cost), ( member(Gene, Genes), random_member(Cost, Prices) ), Declared),
    random_member(Harm, [0, 0.3]),
    findall(Needs-Unless,
            ( between(1, 9, _),
              randset(3, 10, Needs),
              ( maybe(Harm) -> randset(1, 10, Unless) ; Unless = [] )
            ),
            Clauses),
    findall((false :- at_most(0, Wanted), at_least(Count, Given)),
            ( member(Needs-Unless, Clauses), genes(Needs, Wanted), genes(Unless, Given), length(Given, Count) ),
            Constraints),
    append(Declared, Constraints, Program),
    findall(Set, ( sublist(Genes, Set), forall(member(Clause, Clauses), satisfies(Set, Clause)) ), Models),
    foldl(add_if_minimal, Models, [], Minimal),
    findall(Revision, ( member(Set, Minimal), genes(Set, Revision) ), Found),
    priced(Declared, Found, Revisions).
% One of each two neighbours on a ring, and not three in a row, of which the middle one could go.
problem(ring(Size, Step), problem(Program, [], Revisions)) :-
    findall(revisable(g(Gene), Cost), ( between(1, Size, Gene), Cost is 2 + Step * (Gene * Gene mod 29) ), Declared),
    findall((false :- not g(Gene), not g(Next)), ( between(1, Size, Gene), Next is Gene mod Size + 1 ), Constraints),
    append(Declared, Constraints, Program),
    findall(Revision,
            ( between(1, 3, First),
              Round is First + Size,
              gaps(First, Round, Gaps),
              \+ ( member(Gap, Gaps), Gap > Size ),
              findall(g(Gene), ( between(1, Size, Gene), \+ memberchk(Gene, Gaps) ), Revision)
            ),
            Found),
    priced(Declared, Found, Revisions).
% One of each pair, of which the second is a little dearer.
problem(pairs(Count), problem(Program, [], Revisions)) :-
    findall([2-[a(N)], Cost-[b(N)]], ( between(1, Count, N), Cost is 2 + N / 32 ), Factors),
    findall(revisable(Member, Cost), ( member(Factor, Factors), member(Cost-[Member], Factor) ), Declared),
    Program = [(false :- between(1, Count, N), not a(N), not b(N))|Declared],
    product(Factors, Revisions).

gaps(End, End, []).
gaps(Gap, End, [Gap|Gaps]) :-
    Gap < End,
    ( Next is Gap + 2 ; Next is Gap + 3 ),
    gaps(Next, End, Gaps).

genes(Numbers, Genes) :-
    findall(g(Number), member(Number, Numbers), Genes).

% Each comes after all its subsets.
sublist([], []).
sublist([Item|Items], Chosen) :-
    ( Chosen = Rest ; Chosen = [Item|Rest] ),
    sublist(Items, Rest).

satisfies(Set, Needs-Unless) :-
    ( ord_intersect(Set, Needs) -> true ; \+ ord_subset(Unless, Set) ).

add_if_minimal(Set, Minimal, More) :-
    ( member(Smaller, Minimal), ord_subset(Smaller, Set) -> More = Minimal ; More = [Set|Minimal] ).

cost_of(Declared, Revision, Total) :-
    aggregate_all(sum(Cost), ( member(Member, Revision), memberchk(revisable(Member, Cost), Declared) ), Total).

priced(Declared, Unpriced, Revisions) :-
    map_list_to_pairs(cost_of(Declared), Unpriced, Priced),
    sort(Priced, Revisions).

product(Factors, Revisions) :-
    findall(Cost-Revision,
            ( maplist(member, Choice, Factors),
              pairs_keys_values(Choice, Costs, Sets),
              sum_list(Costs, Cost),
              ord_union(Sets, Revision)
            ),
            Found),
    sort(Found, Revisions).

% Shares by their definition

best(Slack, Revisions, Best) :-
    findall(Cost-Revision,
            ( Revisions = [Least-_|_], member(Cost-Revision, Revisions), Cost - Least - 1e-9 =< Slack ),
            Best).

weighed(Revisions, Weighed) :-
    aggregate_all(sum(exp(-Cost)), member(Cost-_, Revisions), Total),
    findall(Share-Revision, ( member(Cost-Revision, Revisions), Share is exp(-Cost) / Total ), Weighed).

shares(Revisions, Shares) :-
    weighed(Revisions, Weighed),
    findall(Member-Share,
            aggregate(sum(Each), Revision^( member(Each-Revision, Weighed), member(Member, Revision) ), Share),
            Shares).

% The largest difference between two lists of Key-Number. What is missing counts as 0.
distance(Pairs, Others, Distance) :-
    aggregate_all(max(Difference),
                  (   Difference = 0
                  ;   member(One-Other, [Pairs-Others, Others-Pairs]),
                      member(Key-Number, One),
                      ( memberchk(Key-Counterpart, Other) -> true ; Counterpart = 0 ),
                      Difference is abs(Number - Counterpart)
                  ),
                  Distance).

% Wrong has Path-Property for each property that the problem lacks on a path.
wrong(Name, Wrong) :-
    once(problem(Name, Problem)),
    arg(1, Problem, Program),
    with_program(Program, Module,
                 findall(Path-Property,
                         ( member(Path, [diagram, solver, evaluator, turns, switch(3), switch(30), switch(300)]),
                           member(Property, [lists(subset), lists(cost), weighs(0), weighs(2), weighs(inf)]),
                           \+ on_path(Path, call(Property, Module, Problem))
                         ),
                         Wrong)).

lists(Kind, Module, problem(_, Options, Revisions)) :-
    findall(Cost-Revision,
            ( revision(Module:Members, [minimal(Kind), report(Report)|Options]),
              get_dict(cost, Report, Cost),
              msort(Members, Revision)
            ),
            Found),
    keysort(Found, Found),
    ( Kind == cost -> best(0, Revisions, Expected) ; Expected = Revisions ),
    msort(Found, Expected).

weighs(Slack, Module, problem(_, Options, Revisions)) :-
    (   suspects(Module:Ranked, [slack(Slack), report(Report)|Options])
    ->  best(Slack, Revisions, Best),
        length(Best, Count),
        Report == report{method:exact, revisions:Count},
        sort(2, @>=, Ranked, Ranked),
        shares(Best, Shares),
        same_length(Ranked, Shares),
        distance(Ranked, Shares, Distance),
        Distance < 1e-9
    ;   Revisions == []
    ).

% How far an estimate is off: in the worst share, and in the count as a part of the true one.
estimate_errors(Name, Path, More, Method, Distance, Miscount) :-
    once(problem(Name, problem(Program, Options, Revisions))),
    memberchk(slack(Slack), More),
    best(Slack, Revisions, Best),
    shares(Best, Shares),
    length(Best, Count),
    append(More, Options, All),
    with_program(Program, Module, on_path(Path, suspects(Module:Ranked, [report(Report)|All]))),
    _{method: Method, revisions: Estimate} :< Report,
    distance(Ranked, Shares, Distance),
    Miscount is abs(Estimate / Count - 1).

% Count independent choices of one among Size, all at the same cost.
groups(Count, Size, [ (revisable(g(Group, Member)) :- between(1, Count, Group), between(1, Size, Member)),
                      (false :- between(1, Count, Group), not mended(Group)),
                      (mended(Group) :- between(1, Size, Member), g(Group, Member))
                    ]).

binomial(_, 0, 1) :-
    !.
binomial(Size, Chosen, Ways) :-
    Fewer is Chosen - 1,
    binomial(Size, Fewer, Before),
    Ways is Before * (Size - Fewer) // Chosen.

% A busy machine may need longer to find anything at all.
within_some_limit(time_limit(Seconds), Goal) :-
    member(Seconds, [0.15, 1, 10]),
    catch(Goal, error(resource_error(time_limit), _), fail),
    !.

% Gains by their definition

% Faults f(_), tests t(_, _) that may read a fault, the unobservable w or the case, and errors e(_).
probed_problem(Seed, Program, Cases, Options) :-
    set_random(seed(Seed)),
    random_member(Options, [[], [], [tolerate(4)], [revision([f(3)])]]),
    random_member(Cases, [[[]], [[]], [[], [o]], [[o, t(1, hi)]]]),
    random_member(Free, [[], [w]]),
    findall(revisable(Member, Cost),
            ( member(Member, [f(1), f(2), f(3), e(1), e(2)]),
              random_member(Cost, [prior(0.02), prior(0.1), prior(0.3), prior(0.45), 2])
            ),
            Declared),
    findall(unobservable(Atom), member(Atom, Free), Unobservables),
    findall(tolerable(c(1, _), 1), maybe(0.3), Tolerable),
    random_member(Symptom, [(not f(1), not f(2)), (not f(1), not f(2), not f(3)), (not f(1), not pair)]),
    findall(Rule, ( between(1, 2, Test), test_rule(Test, Free, Rule) ), Rules),
    findall(observable(Seen), ( Seen = o ; probe(Outcomes), member(Seen, Outcomes) ), Observables),
    findall((masked :- e(1), Atom), member(Atom, [e(2)|Free]), Masks),
    append([ Declared, Unobservables, Observables, Tolerable, Rules, Masks,
             [(pair :- f(2), f(3)), (false(symptom) :- Symptom)]
           ],
           Program).

probe([t(Test, hi), t(Test, lo)]) :-
    between(1, 2, Test).

test_rule(Test, Free, (high(Test) :- Fault, Other)) :-
    between(1, 2, _),
    random_member(Fault, [f(1), f(2), not f(1), f(3)]),
    append(Free, [o, not o, not f(2), not f(3), not e(1), Fault], Others),
    random_member(Other, Others).
test_rule(Test, _, (false(c(Test, Value)) :- t(Test, Value), State, Unexcused)) :-
    member(Value-State, [hi-(not high(Test)), lo-high(Test)]),
    random_member(Unexcused, [not e(Test), not e(Test), not e(1), at_most(1, e(_)), not masked, State]).

plain_cost(Clause, Plain) :-
    (   Clause = revisable(Member, prior(Chance))
    ->  Cost is log((1 - Chance) / Chance),
        Plain = revisable(Member, Cost)
    ;   Plain = Clause
    ).

% Scores has score(Case, Chances, Gain) for each probe that is open in a case.
scores(Program, Cases, Options, Slack, Scores) :-
    maplist(plain_cost, Program, Plain),
    fit_table(Plain, Cases, Options, Table),
    minimal_revisions(Table, subset, Revisions),
    best(Slack, Revisions, Best),
    weighed(Best, Rivals),
    findall(Member,
            ( member(revisable(Member, prior(_)), Program),
              \+ ( member(_-Rival, Rivals), memberchk(Member, Rival) )
            ),
            Noise),
    findall(score(Number, Chances, Gain),
            ( Rivals = [_, _|_],
              nth1(Number, Cases, Case),
              probe(Outcomes),
              intersection(Outcomes, Case, []),
              findall(Probed,
                      ( member(Outcome, Outcomes), fit_table(Plain, [[Outcome|Case]], Options, Probed) ),
                      Tables),
              findall(Share-Spread, ( member(Share-Rival, Rivals), spread(Tables, Noise, Rival, Spread) ), Spreads),
              information(Outcomes, Spreads, Chances, Gain)
            ),
            Scores).

spread(Tables, Noise, Rival, Spread) :-
    maplist(outcome_weight(Noise, Rival), Tables, Weights),
    sum_list(Weights, Total),
    length(Weights, Count),
    findall(Chance,
            ( member(Weight, Weights), ( Total =:= 0 -> Chance is 1 / Count ; Chance is Weight / Total ) ),
            Spread).

outcome_weight(Noise, Rival, Table, Most) :-
    aggregate_all(max(Weight),
                  (   Weight = 0
                  ;   revision_cost(Table, Revision, Cost),
                      ord_subset(Rival, Revision),
                      subtract(Revision, Rival, Added),
                      subset(Added, Noise),
                      Weight is exp(-Cost)
                  ),
                  Most).

% The entropy of the rivals, less that which is expected once the outcome is known, by Bayes's rule.
information(Outcomes, Spreads, Chances, Gain) :-
    findall((Outcome-Chance)-Left,
            ( nth1(Index, Outcomes, Outcome),
              findall(Joint,
                      ( member(Share-Spread, Spreads), nth1(Index, Spread, Each), Joint is Share * Each ),
                      Joints),
              sum_list(Joints, Chance),
              entropy(Joints, Bits),
              Left is Chance * Bits
            ),
            Pairs),
    pairs_keys_values(Pairs, Chances, Lefts),
    sum_list(Lefts, After),
    pairs_keys(Spreads, Shares),
    entropy(Shares, Before),
    Gain is Before - After.

entropy(Weights, Bits) :-
    sum_list(Weights, Total),
    aggregate_all(sum(-Weight / Total * log(Weight / Total) / log(2)), ( member(Weight, Weights), Weight > 0 ), Bits).

% Wrong has each way of asking that gives a wrong probe, gain or chance.
wrong_probes(Seed, Wrong) :-
    probed_problem(Seed, Program, Cases, Options),
    random_member(Slack, [2, inf]),
    scores(Program, Cases, Options, Slack, Scores),
    with_program(Program, Module,
                 findall(Settings-Costs,
                         ( member(Settings, [[], [most_diagram_steps-0, tried_unobservables-0]]),
                           member(Costs, [[1, 1], [1, 1000], [1000, 1], [2, 0.5]]),
                           \+ tuned(Settings,
                                    proposes(Module, [cases(Cases), slack(Slack)|Options], Costs, Scores))
                         ),
                         Wrong)).

proposes(Module, Options, [First, Second], Scores) :-
    aggregate_all(max(Worth),
                  (   Worth = 0
                  ;   member(score(_, [t(Test, _)-_|_], Bits), Scores),
                      nth1(Test, [First, Second], Price),
                      Worth is Bits / Price
                  ),
                  Most),
    (   next_probe(Module:Probe, [skip([o]), costs([t(1, lo)-First, _-Second])|Options])
    ->  _{case: Case, outcomes: Outcomes, gain: Gain, cost: Cost} :< Probe,
        abs(Gain / Cost - Most) < 1e-6,
        once(( member(score(Case, Chances, Expected), Scores),
               distance([gain-Gain|Outcomes], [gain-Expected|Chances], Distance),
               Distance < 1e-6
             ))
    ;   Most < 1e-8
    ).

% Either of two faults, and a meter whose readings are not listed.
metered([ revisable(a), revisable(b), observable(alarm), observable(click), observable(meter(m, _)),
          (false :- alarm, not a, not b), (false :- click, a),
          (false :- meter(m, Reading), Reading > 0, a), (false :- meter(m, 0), b)
        ]).

metered_probe(Options, Probe) :-
    metered(Program),
    with_program(Program, Module, next_probe(Module:Probe, Options)).

% Models whose diagrams are deep or wide

large(chain, Size, [ (revisable(g(N)) :- between(1, Size, N)),
                     (cut(N) :- between(1, Size, N), g(N)),
                     (cut(N) :- between(2, Size, N), M is N - 1, cut(M)),
                     (false :- not cut(Size)) ]).
large(disjunction, Size, [ (revisable(g(N)) :- between(1, Size, N)),
                           (any :- between(1, Size, N), g(N)),
                           (false :- not any) ]).
large(conjunction, Size, [ (revisable(g(N)) :- between(1, Size, N)),
                           revisable(spare, Size),
                           (false :- between(1, Size, N), not g(N), not spare) ]).
large(ring, Size, [ (revisable(g(N)) :- between(1, Size, N)),
                    (false :- between(1, Size, N), M is N mod Size + 1, not g(N), not g(M)) ]).

% In a thread, whose C stack may be smaller than that of the process.
in_thread(Goal) :-
    thread_self(Me),
    thread_create(( Goal, thread_send_message(Me, done(Goal)) ), Thread),
    thread_join(Thread),
    thread_get_message(done(Goal)).

:- begin_tests(ranking).

test(open_models, [forall(( between(1, 12, Seed), member(Parts, [1, 3]) )), Wrong == []]) :-
    wrong(open(Seed, Parts), Wrong).
test(clauses, [forall(between(1, 12, Seed)), Wrong == []]) :-
    wrong(clauses(Seed), Wrong).
test(rings, [forall(member(Step, [0, 1])), Wrong == []]) :-
    wrong(ring(15, Step), Wrong).

test(estimates, [ forall(member(Name-Path-More,
                                [ pairs(11)-rejection-[slack(0.5)],
                                  pairs(11)-rejection-[slack(1.5)],
                                  ring(24, 0.03125)-cells-[slack(1.5)],
                                  ring(18, 0)-cells-[slack(inf)],
                                  ring(18, 0)-cells-[slack(2), tolerate(100)] ])),
                  true(( Method == estimate, Distance < 0.05, Miscount < 0.1 )) ]) :-
    estimate_errors(Name, Path, More, Method, Distance, Miscount).
test(many_small_detours, true(( Method == estimate, abs(Mean / Expected - 1) < 0.01, Miscount < 0.1 ))) :-
    with_program([ (revisable(a(N), 2) :- between(1, 300, N)), (revisable(b(N), 2.03125) :- between(1, 300, N)),
                   (false :- between(1, 300, N), not a(N), not b(N)) ],
                 Module, on_path(rejection, suspects(Module:Ranked, [slack(1), report(Report)]))),
    _{method: Method, revisions: Estimate} :< Report,
    aggregate_all(sum(Share), member(b(_)-Share, Ranked), Mean),
    aggregate_all(r(sum(Ways), sum(Ways * exp(-Dear / 32)), sum(Dear * Ways * exp(-Dear / 32))),
                  ( between(0, 32, Dear), binomial(300, Dear, Ways) ),
                  r(Count, Weight, Moment)),
    Expected is Moment / Weight,
    Miscount is abs(Estimate / Count - 1).
% No one gene halves these.
test(cells_of_single_faults, [forall(between(1, 3, Seed)), true(( Method == estimate, abs(Count / 500 - 1) < 0.3 ))]) :-
    groups(1, 500, Program),
    with_program(Program, Module,
                 tuned([most_diagram_steps-0, listing_work-0, cell_revisions-16, least_cells-8],
                       suspects(Module:_, [seed(Seed), report(Report)]))),
    _{method: Method, revisions: Count} :< Report.
% Each estimate rests on one cell. These problems have free genes, by which the prover may leave it.
test(one_cell_has_no_bias, [forall(member(Number, [5, 42, 52])), true(abs(Mean / Count - 1) < 0.15)]) :-
    once(problem(clauses(Number), problem(Program, _, Revisions))),
    length(Revisions, Count),
    with_program(Program, Module,
                 tuned([most_diagram_steps-0, listing_work-0, cell_revisions-1, least_cells-1],
                       aggregate_all(sum(Estimate / 200),
                                     ( between(1, 200, Seed),
                                       suspects(Module:_, [slack(inf), seed(Seed), report(Report)]),
                                       get_dict(revisions, Report, Estimate)
                                     ),
                                     Mean))).
test(the_seed_decides_an_estimate, [ forall(member(Path, [rejection, cells])),
                                     true(( One == Again, One \== Other )) ]) :-
    problem(pairs(8), problem(Program, _, _)),
    with_program(Program, Module,
                 on_path(Path, findall(Ranked,
                                       ( member(Seed, [5, 5, 6]), suspects(Module:Ranked, [slack(0.4), seed(Seed)]) ),
                                       [One, Again, Other]))).

test(ties_share_alike, [ forall(member(Count-Size, [5-10, 64-2, 50-3, 700-3])),
                         Shares-Report == [Share]-report{method:exact, revisions:Revisions} ]) :-
    groups(Count, Size, Program),
    with_program(Program, Module, suspects(Module:Ranked, [report(Report)])),
    Revisions is Size ^ Count,
    Share is round(1e12 / Size) / 1e12,
    Members is Count * Size,
    length(Ranked, Members),
    pairs_values(Ranked, All),
    sort(All, Shares).
test(a_count_without_room_is_rounded, true(abs(Count / 3 ^ 90 - 1) < 1e-11)) :-
    groups(90, 3, Program),
    with_program(Program, Module, tuned([counting_limbs-0], suspects(Module:_, [report(Report)]))),
    get_dict(revisions, Report, Count).
test(a_limit_that_strikes_is_reported,
     [ forall(( member(Path, [diagram, solver]),
                member(Limit-Method-Count, [1-partial-1, 8-partial-8, 9-exact-9, 10-exact-9]) )),
       Report == report{method:Method, revisions:Count} ]) :-
    groups(2, 3, Program),
    with_program(Program, Module, on_path(Path, suspects(Module:_, [limit(Limit), report(Report)]))).
test(tiny_shares_keep_their_order, true(( Suspects == [c, b, a], abs(Least / exp(-50) - 1) < 1e-5 ))) :-
    with_program([revisable(a, 51), revisable(b, 41), revisable(c, 1), (false :- not a, not b, not c)],
                 Module, suspects(Module:Ranked, [slack(inf)])),
    pairs_keys_values(Ranked, Suspects, [_, _, Least]).

% Neither path could end by itself. Whatever has been found, each revision has one of each group.
test(answer_at_a_time_limit,
     [ forall(member(Settings-Methods, [ [listing_work-1e15]-[partial],
                                         [listing_work-0, cell_revisions-2, least_cells-1e6]-[estimate, partial] ])),
       true(( memberchk(Method, Methods), Distance < 1e-9 )) ]) :-
    groups(20, 4, Program),
    with_program(Program, Module,
                 tuned([most_diagram_steps-0|Settings],
                       within_some_limit(Limit, suspects(Module:Ranked, [Limit, report(Report)])))),
    get_dict(method, Report, Method),
    findall(Group-Sum, aggregate(sum(Share), Member^member(g(Group, Member)-Share, Ranked), Sum), Sums),
    findall(Group-1, between(1, 20, Group), Ones),
    distance(Sums, Ones, Distance).
test(probe_at_a_time_limit, true(( Method == partial, Gain > 0, abs(Yes + No - 1) < 1e-9 ))) :-
    groups(20, 4, Groups),
    Program = [ (observable(seen(Group)) :- between(1, 20, Group)),
                (false :- between(1, 20, Group), seen(Group), g(Group, Member), Member < 3)
              | Groups ],
    with_program(Program, Module,
                 tuned([most_diagram_steps-0, listing_work-1e15],
                       within_some_limit(Limit, next_probe(Module:Probe, [Limit, report(Report)])))),
    get_dict(method, Report, Method),
    _{gain: Gain, outcomes: [_-Yes, _-No]} :< Probe.
test(no_time_at_all, [forall(member(Question, [suspects, next_probe])), error(resource_error(time_limit))]) :-
    groups(3, 3, Program),
    with_program(Program, Module, call(Question, Module:_, [time_limit(0)])).

test(gains, [forall(between(1, 16, Seed)), Wrong == []]) :-
    wrong_probes(Seed, Wrong).
test(a_test_is_worth_what_it_tells, [ forall(member(Error, [0.001, 0.1, 0.4, 0.5])),
                                      true(abs(Gain - (1 - Doubt)) < 1e-6) ]) :-
    entropy([Error, 1 - Error], Doubt),
    with_program([ revisable(a), revisable(b), revisable(lies, prior(Error)), observable(up), observable(-up),
                   (false :- not a, not b), (false :- up, not a, not lies), (false :- -up, a, not lies) ],
                 Module,
                 ( next_probe(Module:Probe, []) -> get_dict(gain, Probe, Gain) ; Gain = 0 )).
% Of each of the 11 pairs, the second is in a revision with a chance of its own.
test(sampled_rivals, [ forall(member(Path, [diagram, solver, cells])),
                       true(( Method == estimate, abs(Chance - Expected) < 0.05, abs(Gain - Bits) < 0.03 )) ]) :-
    problem(pairs(11), problem(Pairs, _, _)),
    Program = [observable(up), observable(-up), (false :- up, a(11)), (false :- -up, b(11))|Pairs],
    with_program(Program, Module, on_path(Path, next_probe(Module:Probe, [slack(inf), report(Report)]))),
    get_dict(method, Report, Method),
    _{gain: Gain, outcomes: Outcomes} :< Probe,
    memberchk(up-Chance, Outcomes),
    Expected is 1 / (1 + exp(11 / 32)),
    entropy([Expected, 1 - Expected], Bits).

test(which_cost_counts, [ forall(member(Costs-Expected,
                                        [ []-(meter(m, 0)-1), [other-9]-(meter(m, 0)-1),
                                          [meter(_, 5)-9]-(click-1), [meter(_, _)-2, _-9]-(meter(m, 0)-2),
                                          [_-9, meter(_, _)-99]-(meter(m, 0)-9), [click-0.25]-(click-0.25) ])),
                          First-Cost == Expected ]) :-
    metered_probe([observe([alarm]), probes([click, [meter(m, 0), meter(m, 5)]]), costs(Costs)], Probe),
    _{outcomes: [First-_|_], cost: Cost} :< Probe.
test(unlisted_outcomes, [ forall(member(More, [[], [skip([click])]])),
                          true(sub_atom(Advice, _, _, _, 'skip([meter(m,')) ]) :-
    catch(metered_probe([observe([alarm])|More], _), error(instantiation_error, context(_, Advice)), true),
    nonvar(Advice).
test(unlisted_outcomes_left_out, [forall(member(Option, [skip([meter(_, _)]), probes([click])])), First == click]) :-
    metered_probe([observe([alarm]), Option], Probe),
    get_dict(outcomes, Probe, [First-_|_]).
test(unlisted_outcomes_not_needed, [forall(member(Seen, [[], [alarm, click]])), fail]) :-
    metered_probe([observe(Seen)], _).
test(bad_options, [ forall(( member(Question-Option-Expected,
                                    [ _-limit(0)-_, _-limit(many)-_, _-slack(-1)-_, _-slack(_)-instantiation_error,
                                      _-seed(one)-_, _-tolerate(-1)-_,
                                      _-revision([c])-existence_error(revisable, c),
                                      suspects-costs([])-_,
                                      next_probe-costs(click)-type_error(_, click),
                                      next_probe-costs([click])-domain_error(probe_cost, click),
                                      next_probe-costs([click-0])-domain_error(probe_cost, _),
                                      next_probe-costs([click-inf])-domain_error(probe_cost, _),
                                      next_probe-costs([click-1.5NaN])-domain_error(probe_cost, _),
                                      next_probe-probes([[]])-domain_error(non_empty_list, []),
                                      next_probe-probes([meter(m, _)])-instantiation_error ]),
                             member(Question, [suspects, next_probe])
                           )),
                    true(( nonvar(Error), subsumes_term(Expected, Error) )) ]) :-
    metered(Program),
    ( Question == next_probe -> More = [skip([meter(_, _)])] ; More = [] ),
    catch(with_program(Program, Module, call(Question, Module:_, [Option, observe([alarm])|More])),
          error(Error, _),
          true).

% Half the size is past the depth to which operations on a diagram may recurse.
test(large_models, [ forall(member(Shape-Sizes-Count, [ chain-[1, 1]-10000, disjunction-[1, 1]-10000,
                                                        conjunction-[1, 10000]-2, ring-[5000, 5000]-2 ])),
                     Sorted-Report == Sizes-report{method:exact, revisions:Count} ]) :-
    large(Shape, 10000, Program),
    with_program(Program, Module,
                 in_thread(( findall(Size, ( limit(2, revision(Module:Revision)), length(Revision, Size) ), Found),
                             suspects(Module:_, [report(Report)])
                           ))),
    msort(Found, Sorted).

:- end_tests(ranking).
