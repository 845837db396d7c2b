/* Quantities, sums and comparisons, against brute force on small ranges and Prolog's own arithmetic on
   large ones.
*/

:- module(test_numbers, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/numeric_programs).
:- use_module(support/random_programs).
:- use_module(support/scratch).

% Wrong has the properties that the model of Seed lacks.
wrong(Seed, Wrong) :-
    numeric_problem(Seed, Problem),
    numeric_revisions(Problem, Revisions),
    arg(1, Problem, Program),
    with_program(Program, Module,
                 findall(Property,
                         ( member(Property, [lists, revises([]), revises([agents(2), prove(true)]), bounds, enumerates,
                                             shows_numbers, measures]),
                           \+ call(Property, Module, Problem, Revisions)
                         ),
                         Wrong)).

lists(Module, numeric(_, _, _, Cases), Revisions) :-
    findall(Revision, Module:revision(Revision, [cases(Cases)]), Found),
    msort(Found, Revisions).

revises(Options, Module, numeric(_, _, _, Cases), Revisions) :-
    (   Module:revise(Revision, [cases(Cases)|Options])
    ->  memberchk(Revision, Revisions),
        \+ ( member(Other, Revisions), length(Other, Fewer), length(Revision, Size), Fewer < Size )
    ;   Revisions == []
    ).

possible_values(Problem, Revisions, Cases, Quantity, Sorted) :-
    findall(Value,
            ( member(Revision, Revisions), member(Case, Cases),
              fitting_values(Problem, Revision, Case, Values), memberchk(Quantity-Value, Values)
            ),
            All),
    sort(All, Sorted).

is_number(Shown, Exact) :-
    rationalize(Shown) =:= Exact.

bounds(Module, Problem, Revisions) :-
    Problem = numeric(_, Ranges, _, Cases),
    forall(member(Quantity-_, Ranges),
           ( possible_values(Problem, Revisions, Cases, Quantity, Values),
             (   Module:holds(between(Low, High, Quantity), [in(every), cases(Cases)])
             ->  Values = [Least|_],
                 last(Values, Greatest),
                 maplist(is_number, [Low, High], [Least, Greatest]),
                 Module:holds(value(Quantity) >= Low, [in(every), cases(Cases)]),
                 \+ Module:holds(value(Quantity) > High, [in(some), cases(Cases)]),
                 ( Module:holds(Quantity = Only, [in(every), cases(Cases)]) -> Values = [One], is_number(Only, One) ; Values = [_, _|_] )
             ;   Values == []
             )
           )).

enumerates(Module, Problem, Revisions) :-
    arg(4, Problem, Cases),
    possible_values(Problem, Revisions, Cases, y, Values),
    findall(Value, Module:holds(y = Value, [in(some), cases(Cases)]), Found),
    maplist(is_number, Found, Values),
    forall(member(Low-High, [-1-0, 0.15-1, 2-inf]),
           ( Upper is High,
             (   Module:holds(between(Low, Upper, y), [in(some), cases(Cases)])
             ->  once(( member(Value, Values), Value >= Low, Value =< Upper ))
             ;   \+ ( member(Value, Values), Value >= Low, Value =< Upper )
             )
           )).

% With every quantity read, each comparison or its negation has a derivation with the right numbers.
shows_numbers(Module, Problem, _) :-
    Problem = numeric(Program, Ranges, Constraints, _),
    once(fitting_values(numeric(Program, Ranges, [], []), [], [], Values)),
    findall(Quantity = Value, member(Quantity-Value, Values), Case),
    Revision = [g(1), g(3)],
    forall(( member(_-Comparison, Constraints), Comparison =.. [Name, Left, Right] ),
           ( exact_value(Left, Revision, Values, One),
             exact_value(Right, Revision, Values, Other),
             ( call(Name, One, Other) -> Literal = Comparison ; Literal = not(Comparison) ),
             Module:derivation(Literal, Tree, [observe(Case), revision(Revision)]),
             once(( sub_term(Reason, Tree), nonvar(Reason), Reason = numbers(First, Second) )),
             abs(First - One) + abs(Second - Other) < 1e-9,
             \+ ( sub_term(Term, Tree), compound(Term), functor(Term, Internal, _), sub_atom(Internal, 0, _, _, $) )
           )).

% The gain is the entropy of the value less that which is left under each revision, whose values are spread
% evenly from the least to the greatest.
measures(Module, Problem, Revisions) :-
    Problem = numeric(Program, Ranges, Constraints, Cases),
    aggregate_all(max(Bits),
                  (   Bits = 0
                  ;   member(Case, Cases),
                      member(Quantity-Range, Ranges),
                      \+ memberchk(Quantity = _, Case),
                      findall(Value, fitting_values(numeric(Program, [Quantity-Range], [], []), [], [], [_-Value]), All),
                      Revisions = [_, _|_],
                      once(( sub_term(Term, Constraints), Term == value(Quantity) )),
                      measured_gain(Problem, Revisions, Case, Quantity, All, Bits)
                  ),
                  Best),
    (   Module:next_probe(Probe, [cases(Cases), slack(inf)])
    ->  _{gain: Gain, outcomes: Outcomes} :< Probe,
        pairs_values(Outcomes, Chances),
        sum_list(Chances, Total),
        abs(Gain - Best) + abs(Total - 1) < 1e-8
    ;   Best < 1e-8
    ).

measured_gain(Problem, Revisions, Case, Quantity, All, Bits) :-
    aggregate_all(sum(exp(-Size)), ( member(Revision, Revisions), length(Revision, Size) ), Total),
    findall(Share-Within,
            ( member(Revision, Revisions),
              length(Revision, Size),
              Share is exp(-Size) / Total,
              possible_values(Problem, [Revision], [Case], Quantity, [Least|Others]),
              last([Least|Others], Greatest),
              findall(Value, ( member(Value, All), Value >= Least, Value =< Greatest ), Within)
            ),
            Spreads),
    aggregate_all(sum(-Chance * log(Chance) / log(2)),
                  ( member(Value, All),
                    aggregate_all(sum(Share / Count),
                                  ( member(Share-Within, Spreads), memberchk(Value, Within), length(Within, Count) ),
                                  Chance),
                    Chance > 0
                  ),
                  Entropy),
    aggregate_all(sum(Share * log(Count) / log(2)), ( member(Share-Within, Spreads), length(Within, Count) ), Left),
    Bits is Entropy - Left.

% Each owns some of the shares of the others.
random_holdings(Seed, Holdings) :-
    set_random(seed(Seed)),
    findall(owns(A, B, Share), ( between(1, 5, A), between(1, 5, B), A =\= B, maybe(0.6), random_between(10, 60, Share) ),
            Holdings).

company_model(Limit, [ (revisable(sold(A, B)) :- owns(A, B, _)),
                       observable(majority, range(0, 100)),
                       (controls(B) :- between(2, 5, B), sum(Share, held(_, B, Share)) > Limit),
                       (held(A, B, Share) :- owns(A, B, Share), not sold(A, B), ( A == 1 ; controls(A) ))
                     ]).

controlled(Holdings, Sold, Known, All) :-
    (   between(2, 5, B),
        \+ memberchk(B, Known),
        aggregate_all(sum(Share), ( member(owns(A, B, Share), Holdings), memberchk(A, [1|Known]), \+ memberchk(sold(A, B), Sold) ), Total),
        Total > 50
    ->  controlled(Holdings, Sold, [B|Known], All)
    ;   sort(Known, All)
    ).

controls_rightly(Module, Holdings, Sold) :-
    Options = [revision(Sold), observe([majority = 50])],
    controlled(Holdings, Sold, [], Expected),
    findall(B, Module:holds(controls(B), Options), Expected),
    findall(sold(A, B), member(owns(A, B, _), Holdings), Everything),
    forall(between(2, 5, B),
           ( ( memberchk(B, Expected) -> Literal = controls(B) ; Literal = not(controls(B)) ),
             findall(Set, Module:support_set(Literal, Set, Options), [First|Sets]),
             forall(member(Set, [First|Sets]), suffices(Holdings, Everything, Literal, Set)),
             forall(Module:removal_set(Literal, Removal, Options),
                    forall(member(Set, [First|Sets]), \+ intersection(Set, Removal, [])))
           )).

% Whatever else is sold or kept.
suffices(Holdings, Everything, controls(B), Set) :-
    findall(Sale, ( member(Sale, Everything), \+ memberchk(not(Sale), Set) ), Sold),
    controlled(Holdings, Sold, [], Controlled),
    memberchk(B, Controlled).
suffices(Holdings, _, not(controls(B)), Set) :-
    controlled(Holdings, Set, [], Controlled),
    \+ memberchk(B, Controlled).

cheapest_by_load(item(_, Weight, Price), Before, After) :-
    findall(Load-Paid,
            ( member(Carried-Spent, Before),
              ( Load = Carried, Paid is Spent + Price ; Load is Carried + Weight, Load =< 700, Paid = Spent )
            ),
            All),
    msort(All, Sorted),
    sort(1, @<, Sorted, After).

carried(Items, Left) :-
    aggregate_all(sum(Weight), ( member(item(N, Weight, _), Items), \+ memberchk(left(N), Left) ), Total),
    Total =< 90.

meter([ revisable(flat), observable(volts, range(0, 30, 0.1)), observable(amps(_), range(-5, 5)),
        (false(low) :- not flat, abs(value(volts) - 24) > 0.5) ]).

with_meter(More, Module, Goal) :-
    meter(Clauses),
    append(Clauses, More, Program),
    with_program(Program, Module, Goal).

resistors([ revisable(open(r1), prior(0.01)), revisable(open(r2), prior(0.01)), observable(volts(_), range(0, 24)),
            (false(r1) :- ( open(r1) -> value(volts(middle)) > 1 ; value(volts(middle)) < 23 )),
            (false(r2) :- ( open(r2) -> value(volts(out)) > 1 ; abs(value(volts(out)) - value(volts(middle))) > 1 )) ]).

:- begin_tests(numbers).

test(small_models, [forall(between(1, 40, Seed)), Wrong == []]) :-
    wrong(Seed, Wrong).

test(wide_arithmetic_is_exact, [forall(between(1, 25, Seed)), Truths == [=:=, =<, >=]]) :-
    set_random(seed(Seed)),
    Top is 2 ** 60,
    Bottom is -Top,
    findall(Quantity-Value, ( member(Quantity, [a, b]), random_between(Bottom, Top, Drawn), random_member(Value, [Drawn, Drawn, Top, Bottom]) ),
            Values),
    findall(Quantity = Value, member(Quantity-Value, Values), Case),
    random_expression(2, [value(a), value(b), value(b), 1000003, -1], Term),
    Expression = value(a) * 0 + Term,
    exact_value(Expression, [], Values, Exact),
    findall((true_as(Name) :- Comparison), ( member(Name, [=:=, =\=, <, =<, >, >=]), Comparison =.. [Name, Expression, Exact] ), Rules),
    with_program([observable(_, range(Bottom, Top))|Rules], Module, findall(Name, Module:holds(true_as(Name), [observe(Case)]), Truths)).

test(huge_weights, Revisions == [[off(1)], [off(2)]]) :-
    with_program([ (revisable(off(N)) :- between(1, 2, N)),
                   (false :- sum(10 ** 30 + N, (between(1, 2, N), not off(N))) > 10 ** 30 + 2) ],
                 Module, setof(Revision, Module:revision(Revision), Revisions)).

test(recursion_through_a_sum, [forall(( between(1, 8, Seed), member(Limit, [50, value(majority)]) ))]) :-
    random_holdings(Seed, Holdings),
    company_model(Limit, Rules),
    append(Rules, Holdings, Program),
    findall(sold(A, B), ( member(owns(A, B, _), Holdings), maybe(0.2) ), Sold),
    with_program(Program, Module, ( controls_rightly(Module, Holdings, []), controls_rightly(Module, Holdings, Sold) )).

test(recursion_through_weights_that_are_read, [forall(between(1, 4, Seed)), Found == Expected]) :-
    random_holdings(Seed, Holdings),
    controlled(Holdings, [], [], Expected),
    findall(share(A, B) = Share, member(owns(A, B, Share), Holdings), Readings),
    with_program([ observable(share(_, _), range(0, 100)),
                   (controls(B) :- between(2, 5, B), sum(value(share(A, B)), (owns(A, B, _), ( A == 1 ; controls(A) ))) > 50)
                 | Holdings ],
                 Module,
                 findall(B, ( between(2, 5, B), Module:derivation(controls(B), _, [observe(Readings)]) ), Found)).

test(a_part_keeps_its_range, error(permission_error(share, range, level))) :-
    with_file(pl, [ ':- module(numeric_part, [low/0]).', ':- use_module(library(lamarck)).',
                    'observable(level, range(0, 100)).', 'low :- value(level) < 20.' ],
              File,
              with_program([(:- use_module(File)), observable(level, range(0, 1, 0.1)), (false :- low)], Module, Module:revise(_))).

test(knapsacks_are_listed_cheapest_first, [forall(( between(1, 4, Seed), member(Items, [0, 64]) )), Found == Expected]) :-
    set_random(seed(Seed)),
    findall(item(N, Weight, Price), ( between(1, 9, N), random_between(1, 40, Weight), random_between(1, 9, Price) ), Facts),
    findall(Set, ( foldl([item(N, _, _), S0, S]>>( S0 = [left(N)|S] ; S0 = S ), Facts, Set, []), carried(Facts, Set) ), Fitting),
    findall(Set, ( member(Set, Fitting), \+ ( select(_, Set, Fewer), carried(Facts, Fewer) ) ), Minimal),
    msort(Minimal, Expected),
    setup_call_cleanup(lamarck_core:tune(staircase_items, Items),
                       with_program([ (revisable(left(N), Price) :- item(N, _, Price)),
                                      (false :- sum(Weight, (item(N, Weight, _), not left(N))) > 90) | Facts ],
                                    Module, findall(Cost-R, ( Module:revision(R, [report(Report)]), get_dict(cost, Report, Cost) ), Pairs)),
                       lamarck_core:tune(staircase_items, 64)),
    keysort(Pairs, Pairs),
    pairs_values(Pairs, Revisions),
    msort(Revisions, Found).

test(a_knapsack_that_needs_a_search, Cost == Least) :-
    set_random(seed(1)),
    findall(item(N, Weight, Price), ( between(1, 30, N), random_between(10, 99, Weight), random_between(10, 99, Price) ), Facts),
    foldl(cheapest_by_load, Facts, [0-0], Loads),
    aggregate_all(min(Paid), member(_-Paid, Loads), Least),
    with_program([ (revisable(left(N), Price) :- item(N, _, Price)), observable(room, range(0, 100000)),
                   (false :- sum(Weight, (item(N, Weight, _), not left(N))) > value(room)) | Facts ],
                 Module, Module:revise(_, [observe([room = 700]), report(Report)])),
    get_dict(cost, Report, Cost).

test(a_count_is_a_sum_of_ones, [forall(( between(0, 3, Bound), member(Revision, [[], [g(1)], [g(1), g(2)]]),
                                         member(Name-Count, [(>=)-at_least, (=<)-at_most, (=:=)-exactly]) )),
                                BySum == ByCount]) :-
    Comparison =.. [Name, sum(1, p(_)), Bound],
    Counting =.. [Count, Bound, p(_)],
    Program = [ (revisable(g(N)) :- between(1, 3, N)), (p(N) :- g(N)), p(4), (summed :- Comparison), (counted :- Counting) ],
    Options = [revision(Revision), revise_to(undefined)],
    with_program(Program, Module,
                 ( findall(Sign, ( member(Sign-Literal, [yes-summed, no-not(summed)]), Module:holds(Literal, Options) ), BySum),
                   findall(Sign, ( member(Sign-Literal, [yes-counted, no-not(counted)]), Module:holds(Literal, Options) ), ByCount)
                 )).

test(arithmetic_on_what_is_undefined_is_undefined, Found == []) :-
    with_program([revisable(g), (p :- abs(sum(5, g) - 2) > 2)], Module,
                 findall(Literal, ( member(Literal, [p, not p]), Module:holds(Literal, [revision([g]), revise_to(undefined)]) ), Found)).

test(readings_are_rounded, [forall(member(Reading-Expected, [ 23.44-23.4, 23.45-23.5, 0.15-0.2, 7-7.0, 1r3-0.3, -0.04-0.0, 30.04-30.0 ])),
                            Value == Expected]) :-
    with_meter([], Module, Module:holds(volts = Value, [observe([volts = Reading])])).

test(the_last_step_may_fall_short_of_the_range, Value == 9) :-
    with_program([observable(n, range(0, 11, 3))], Module, Module:holds(n = Value, [observe([n = 11])])).

test(floats_are_the_decimals_that_they_look_like) :-
    with_meter([(p :- Limit is 0.1 * 3, value(volts) =:= Limit, value(volts) * 3 =:= 0.9)], Module,
               Module:holds(p, [observe([volts = 0.3])])).

test(new_readings_ground_nothing, Models = [_]) :-
    with_meter([], Module,
               setof(Model, Volts^( between(0, 30, Volts),
                                    lamarck_model:with_model(Module, _{cases: [[volts = Volts]]}, Model, true) ),
                     Models)).

test(ways_to_write_it, [forall(member(Body, [ ( Limit = 20, value(volts) > Limit ),
                                              ( Left = value(volts), Left > 20 ),
                                              near(value(volts), 25),
                                              not near(value(volts), 20),
                                              ( total(Total), near(Total, 3) ),
                                              ( Limit = inf, value(volts) < Limit, not value(volts) =< -inf ),
                                              ( Term = 3, ( Term = value(_) -> fail ; true ) ),
                                              ( Left = sum(W, member(W, [1, 2])), Left > 2 ),
                                              ( Test = (value(volts) > 20), call(Test) ),
                                              ( value(amps(N)) > 2, member(N, [1]) ),
                                              ( not value(volts) =< 20 ),
                                              ( \+ ( member(N, [1]), value(amps(N)) < 0 ) ),
                                              forall(member(N, [1]), value(amps(N)) > 0),
                                              ( value(volts) > 20 -> true ; fail ),
                                              at_least(2, [value(volts) > 20, value(amps(1)) > 0]),
                                              ( sum(W, member(N-W, [1-2, 2-5])) =:= 2, member(N, [1]) ),
                                              sum(sum(W, between(1, N, W)), member(N, [2, 3])) =:= 9,
                                              sum(1, ( member(N, [1, 2]), value(amps(N)) > 0 )) =:= 1
                                            ]))]) :-
    with_meter([ (p :- Body), (near(A, B) :- within(A - B, 1)), (within(Gap, Most) :- abs(Gap) =< Most),
                 (total(Sum) :- Sum = sum(Weight, (member(Weight, [1, 2]), not flat))) ],
               Module, Module:holds(p, [observe([volts = 24, amps(1) = 3, amps(2) = -1])])).

test(bad_models, [ forall(member(Clause-Error,
                                 [ (false :- value(volt) > 1)-existence_error(quantity, volt),
                                   (false :- value(amps(_)) > 1)-instantiation_error,
                                   (false :- sum(_, flat) > 1)-instantiation_error,
                                   (false :- X is value(volts) + 1, X > 2)-permission_error(evaluate, outside_comparison, value(volts)),
                                   (false :- E = value(volts), X is E, X > 2)-permission_error(evaluate, outside_comparison, value(volts)),
                                   (false :- value(amps(1)) \= value(amps(2)))-permission_error(evaluate, outside_comparison, _),
                                   (false :- sum(1, flat) == 1)-permission_error(evaluate, outside_comparison, _),
                                   (false :- value(volts) + 1 @> 100)-permission_error(evaluate, outside_comparison, _),
                                   (false :- memberchk(value(volts), [24, 25]))-permission_error(evaluate, outside_comparison, _),
                                   (false :- not nominal(value(volts)))-permission_error(evaluate, outside_comparison, _),
                                   (false :- over(_))-instantiation_error,
                                   (false :- crowded(_))-instantiation_error,
                                   (false :- value(volts) = 3)-permission_error(evaluate, outside_comparison, value(volts)),
                                   (false :- member(X, [3]), value(volts) \== X)-permission_error(evaluate, outside_comparison, value(volts)),
                                   (false :- value(volts))-permission_error(evaluate, outside_comparison, value(volts)),
                                   (false :- volts = 3)-type_error(value, volts),
                                   (false :- value(amps(1)) > volts)-type_error(value, volts),
                                   (false :- sqrt(value(volts)) > 2)-domain_error(exact_arithmetic, _),
                                   (false :- 1 / value(volts) > 2)-domain_error(exact_arithmetic, _),
                                   (false :- value(volts) / 0 > 2)-evaluation_error(zero_divisor),
                                   (false :- once(value(volts) > 2))-permission_error(run, dependent_goal, _)
                                 ])),
                   error(Error) ]) :-
    with_meter([ Clause, nominal(24), load(1, a), load(2, b),
                 (over(Bus) :- sum(1, (load(Bus, _), not flat)) > 1),
                 (crowded(Bus) :- at_least(2, (load(Bus, _), not flat))) ],
               Module, Module:revise(_)).

test(bad_ranges, [ forall(member(Range-Kind, [ range(3, 1)-quantity_range, range(0, 1, 0)-quantity_range, range(0, inf)-quantity_range,
                                               range(0, _)-quantity_range, range(0.0, 1.0)-quantity_range, 0-5-quantity_range, range(0, 2 ** 61)-range_of_60_bits,
                                               range(0, 1e9, 1e-12)-range_of_60_bits ])),
                   error(domain_error(Kind, observable(n, _))) ]) :-
    with_program([observable(n, Range), (false :- value(n) > 0)], Module, Module:revise(_)).

test(bad_readings, [ forall(member(Case-Error, [ [volts = 30.06]-domain_error(range(0, 30, 0.1), 30.06),
                                                 [volts = -1]-domain_error(_, -1),
                                                 [volts = 1.5NaN]-domain_error(_, _),
                                                 [volts = 100000000000000000000]-domain_error(_, _),
                                                 [amps(1) = 6]-domain_error(range(-5, 5), 6),
                                                 [volts = high]-type_error(number, high),
                                                 [volts = _]-instantiation_error,
                                                 [volt = 3]-existence_error(quantity, volt),
                                                 [volts]-existence_error(observable, volts),
                                                 [volts = 3, volts = 4]-permission_error(observe, second_reading, volts = 4)
                                               ])),
                     error(Error) ]) :-
    with_meter([], Module, Module:revise(_, [observe(Case)])).

test(recursion_that_is_not_monotone, [ forall(member(Body, [ sum(1, p) < 1, sum(-1, p) > -1, sum(1, p) =:= 1, abs(sum(1, p)) > 0 ])),
                                       error(domain_error(monotone_sum, _)) ]) :-
    with_program([(p :- Body), (false :- p)], Module, Module:revise(_)).

test(agents_on_a_constraint_that_no_gene_bears_on, fail) :-
    with_meter([(false(high) :- value(volts) > 3), (false(odd) :- not flat, value(amps(1)) > 0)], Module,
               Module:revise(_, [observe([volts = 9]), agents(2)])).

test(a_conflict_names_readings, Conflict == [constraint(high), observed(amps(1) = 4)]) :-
    with_meter([(false(high) :- value(amps(1)) > 3)], Module, Module:conflict(Conflict, [observe([volts = 3, amps(1) = 4])])).

test(a_support_set_names_what_was_chosen, Sets == [[not flat, amps(1) = 5]]) :-
    with_meter([(false(five) :- value(amps(1)) < 5), (p :- not flat, value(amps(1)) + value(volts) > 6)], Module,
               findall(Set, Module:support_set(p, Set, [observe([volts = 24])]), Sets)).

test(a_society_takes_readings, Revisions == [[], [flat]]) :-
    with_meter([], Module,
               ( Module:society_create(Society, []),
                 findall(Revision,
                         ( member(Seen, [amps(1) = 1, volts = 3]),
                           society_update(Society, meter, [more_observations([Seen])]),
                           society_revise(Society, Revision, [])
                         ),
                         Revisions)
               )).

test(a_measurement_has_intervals, Outcomes-Gain == [between(0, 1, volts(middle))-0.5, between(23, 24, volts(middle))-0.5]-1.0) :-
    resistors(Program),
    with_program(Program, Module, Module:next_probe(Probe, [observe([volts(out) = 0])])),
    _{outcomes: Outcomes, gain: Gain} :< Probe.

test(measurements_are_skipped_named_and_priced,
     [ forall(member(Option-Expected, [ skip([volts(_)])-(hum-1), costs([volts(middle)-9])-(hum-1), costs([hum-9, (_ = _)-2])-(volts(middle)-2),
                                        probes([volts(_) = _])-(volts(middle)-1), probes([hum])-(hum-1) ])),
       Found == Expected ]) :-
    resistors(Program),
    with_program([observable(hum), (false :- hum, open(r1))|Program], Module, Module:next_probe(Probe, [observe([volts(out) = 0]), Option])),
    _{outcomes: [First-_|_], cost: Cost} :< Probe,
    ( First = between(_, _, Quantity) -> Found = Quantity-Cost ; Found = First-Cost ).

test(a_meter_may_mislead, [forall(member(Prior, [0.1, 0.5])), true(abs(Gain - Bits) < 1e-6)]) :-
    Program = [ revisable(a, prior(0.01)), revisable(b, prior(0.01)), revisable(misleads, prior(Prior)), observable(lamp, range(0, 1)),
                (false :- not a, not b), (false :- not misleads, value(lamp) =\= sum(1, a)) ],
    with_program(Program, Module, ( Module:next_probe(Probe, []) -> get_dict(gain, Probe, Gain) ; Gain = 0 )),
    Bits is 1 + Prior * log(Prior) / log(2) + (1 - Prior) * log(1 - Prior) / log(2).

% No single flip mends the one constraint, so only its slope leads to the answer.
test(a_sum_gives_a_slope, Cost == 100) :-
    Program = [ (revisable(off(N)) :- between(1, 300, N)),
                (false :- sum(W, (between(1, 300, N), W is 100 + 900 * (N mod 2) + N mod 7, not off(N))) > 65700) ],
    with_program(Program, Module, Module:revise(_, [report(Report)])),
    get_dict(cost, Report, Cost).

% A rise of 2.1 at each step fits, but the solver needs more than a bounded effort to find such levels.
test(a_long_chain_that_fits_is_not_blamed, Revision-Minimal == []-true) :-
    Program = [ observable(level(_), range(0, 10000, 0.1)), revisable(leak),
                (false :- between(1, 300, T), Before is T - 1, not leak,
                          abs(value(level(T)) - value(level(Before)) - 2) > 0.2) ],
    with_program(Program, Module, Module:revise(Revision, [observe([level(0) = 0, level(300) = 630]), report(Report)])),
    get_dict(minimal, Report, Minimal).

:- end_tests(numbers).
