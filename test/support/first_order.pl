:- module(first_order,
          [ random_first_order/2,       % +Seed, -Sample
            with_sample/3,              % +Sample, -Module, :Goal
            naive_grounding/2           % +Sample, -Program
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lamarck)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(random_programs).

/** <module> Random first-order models, and a grounder that knows nothing of order

A sample is sample(Facts, Part, Model, Cases). Part and Model are lists of rule(Head, Globals, Goals):
the variables Globals range over 1 to 3, and some goal, anywhere among the Goals, binds each. Any other
variable belongs to the negation, count or forall/2 that it is in.

The pack gets the goals in their shuffled order, with open declarations, and Part in a module of its
own. The naive grounder tries every value of every variable, asks plain Prolog for what is static, and
writes ground clauses for oracle.pl.
*/

:- meta_predicate with_sample(+, -, 0).

value(X) :- between(1, 3, X).

% Plain Prolog ends on these, and gives duplicates. The arcs go upwards.
static_rule((below(X, Y) :- arc(X, Y))).
static_rule((below(X, Y) :- arc(X, Z), below(Z, Y))).
static_rule((paths(X, N) :- aggregate_all(count, below(X, _), N))).
static_rule((first(X, Y) :- once(below(X, Z)), Y = Z)).
static_rule((leaf(X) :- d(X), \+ below(X, _))).

% It does not end on this one, whose meaning the naive grounder computes by closure/3.
cyclic_rule((linked(X, Y) :- linked(X, Z), e(Z, Y))).
cyclic_rule((linked(X, Y) :- e(X, Y))).

random_first_order(Seed, sample(Facts, Part, Model, Cases)) :-
    set_random(seed(Seed)),
    findall(d(X), ( value(X), ( X =:= 2 ; maybe(0.8) ) ), Ds),
    findall(e(X, Y), ( value(X), value(Y), ( X-Y == 1-2 ; maybe(0.3) ) ), Es),
    findall(arc(X, Y), ( value(X), value(Y), X < Y, between(1, 2, _), ( X-Y == 1-3 ; maybe(0.5) ) ), Arcs),
    append([Ds, Es, Arcs], Unsorted),
    random_permutation(Unsorted, Facts),
    rules(part, [w(_), false(_)], Random),
    Part = [rule(w(X), [X], [g(X), e(X, 3)])|Random],
    rules(model, [p(_), p(_), -p(_), q(_, _), q(_, _), r, r, false(_)], Own),
    random_member(Wanted, [r, p(2), q(1, 2), q(2, 2), w(2), not p(2), not r]),
    Model = [ rule(ok(X), [X], [not h(X)]),
              rule(pick(X), [X], [h(X)]),
              rule(free(X), [X], [not e(X, 1), d(X)]),
              rule(false, [X], [w(X), not w(X), d(X)]),
              rule(false, [], [not Wanted, not h(3)])
            | Own
            ],
    random_between(1, 2, Count),
    findall(Case, ( between(1, Count, _), findall(O, ( observable(O), maybe(0.4) ), Case) ), Cases).

observable(o(X)) :- value(X).
observable(m(X)) :- between(1, 2, X).

rules(Where, Heads, Rules) :-
    maplist(random_rule(Where), Heads, Rules).

random_rule(Where, Shape, rule(Head, Globals, Goals)) :-
    random_between(1, 2, Count),
    length(Globals, Count),
    (   Shape = false(_)
    ->  Head = false(at(Globals))
    ;   copy_term(Shape, Head),
        term_variables(Head, Arguments),
        maplist(one_of(Globals), Arguments)
    ),
    maplist(binder(Where, Globals), Globals, Binders),
    random_between(1, 3, Extra),
    length(Others, Extra),
    maplist(goal(Where, Globals, 1), Others),
    append(Binders, Others, All),
    random_permutation(All, Goals).

one_of(Items, Item) :-
    random_member(Item, Items).

binder(part, _, X, Goal) :-
    random_member(Goal, [d(X), m(X), e(X, _)]).
binder(model, Globals, X, Goal) :-
    random_member(Y, Globals),
    random_member(Goal, [ d(X), d(X), o(X), p(X), e(X, Y), below(X, Y), linked(Y, X), free(X), leaf(X),
                          member(X, [1, 3]), between(2, 3, X), (d(X) ; o(X))
                        ]).

literal(Where, Terms, Literal) :-
    maplist(one_of(Terms), [X, Y]),
    (   Where == part
    ->  random_member(Literal, [g(X), g(X), m(X), w(X)])
    ;   random_member(Literal, [h(X), h(X), a, o(X), p(X), -p(X), q(X, Y), r, w(X), ok(X), pick(X), d(X)])
    ).

goal(Where, Globals, Depth, Goal) :-
    (   Depth =:= 0
    ->  Shapes = [plain, negated]
    ;   Where == part
    ->  Shapes = [plain, negated, negated, either]
    ;   Shapes = [ plain, plain, negated, negated, negated, either, neither, none, tested, all, implies,
                   mapped, lambda, conditional, listed, counted, summed, ordered
                 ]
    ),
    random_member(Shape, Shapes),
    random_member(X, Globals),
    shaped(Shape, X, literal(Where, [2|Globals]), goal(Where, Globals, 0), Goal).

shaped(plain, _, Literal, _, Goal) :-
    call(Literal, Goal).
shaped(negated, _, Literal, _, not Goal) :-
    call(Literal, Goal).
shaped(either, _, _, Simple, (A ; B)) :-
    maplist(Simple, [A, B]).
shaped(neither, _, _, Simple, not (A, B)) :-
    maplist(Simple, [A, B]).
shaped(none, X, _, _, not Goal) :-
    random_member(Goal, [q(X, _), o(_), (h(Y), e(X, Y)), (not p(Y), d(Y)), (ok(Y), e(Y, X))]).
shaped(tested, X, _, _, (h(X), Test)) :-
    random_member(Test, [X > 1, X \== 2]).
shaped(all, X, _, _, forall(e(X, Y), Goal)) :-
    random_member(Goal, [p(Y), h(Y), q(Y, _), not p(Y), (p(Y) ; h(Y))]).
shaped(implies, X, _, _, forall(q(X, Y), Goal)) :-
    random_member(Goal, [p(Y), h(Y), d(Y)]).
shaped(mapped, X, _, _, maplist(Name, [X, 2])) :-
    random_member(Name, [p, h, ok]).
shaped(lambda, X, _, _, maplist([Y]>>Goal, [X, 1])) :-
    random_member(Goal, [not h(Y), (p(Y) ; o(Y))]).
% Without an else branch no negation has X bound first, and `->` would commit to one value.
shaped(conditional, X, _, Simple, (Guarded ; Else)) :-
    random_member(If, [h(X), o(X), (p(X), not a)]),
    call(Simple, Then),
    random_member(Else, [not r, a, fail, true]),
    ( Else == fail -> Guarded = (If *-> Then) ; Guarded = (If -> Then) ).
shaped(listed, _, _, Simple, Goal) :-
    length(Items, 3),
    maplist(Simple, Items),
    count(Items, Goal).
shaped(counted, X, _, _, Goal) :-
    random_member(Counted, [q(X, _), (h(Y), d(Y)), (not p(Y), e(X, Y))]),
    count(Counted, Goal).
shaped(summed, X, _, _, (d(X), paths(X, N), N > Least)) :-
    random_between(0, 3, Least).
shaped(ordered, X, _, _, (d(X), first(X, Y), h(Y))).

count(Counted, Goal) :-
    random_member(Name, [at_least, at_most, exactly]),
    random_between(1, 2, Bound),
    Goal =.. [Name, Bound, Counted].

%!  with_sample(+Sample, -Module, :Goal) is semidet.

with_sample(sample(Facts, Part, Model, _), Module, Goal) :-
    findall(Rule, ( static_rule(Rule) ; cyclic_rule(Rule) ), Static),
    maplist(rule_clause, Part, PartClauses),
    maplist(rule_clause, Model, ModelClauses),
    append([ [(:- export(w/1)), revisable(g(_)), (observable(m(M)) :- memberchk(M, [1, 2]))],
             Facts, PartClauses
           ],
           PartProgram),
    with_program(PartProgram, Home,
                 ( append([ [ (:- import(Home:w/1)), revisable(h(_)), revisable(a, 2),
                              (observable(o(O)) :- integer(O))
                            ],
                            Facts, Static, ModelClauses
                          ],
                          Program),
                   with_program(Program, Module, Goal)
                 )).

rule_clause(rule(Head, _, [First|Goals]), (Head :- Body)) :-
    foldl([Goal, Before, (Before, Goal)]>>true, Goals, First, Body).

%!  naive_grounding(+Sample, -Program) is det.

naive_grounding(sample(Facts, Part, Model, _), Program) :-
    findall(Rule, static_rule(Rule), Static),
    findall(linked(X, Y), ( value(X), closure(Facts, [X], Ys), member(Y, Ys) ), Linked),
    append([Facts, Static, Linked], Plain),
    append(Part, Model, Rules),
    with_program(Plain, Prolog,
                 findall((Head :- Body),
                         ( member(rule(Head, Globals, Goals), Rules),
                           maplist(value, Globals),
                           conjoined(Goals, Conjunction),
                           some_instance(Prolog, Conjunction, Body),
                           Body \== fail
                         ),
                         Clauses)),
    findall(revisable(R), ( value(X), member(R, [h(X), g(X)]) ), Revisables),
    append([[revisable(a, 2)], Revisables, Clauses], Program).

closure(Facts, From, Reached) :-
    findall(Y, ( member(X, From), member(e(X, Y), Facts) ), Found),
    sort(Found, Next),
    (   subset(Next, From)
    ->  Reached = Next
    ;   union(From, Next, More),
        closure(Facts, More, Reached)
    ).

conjoined(Goals, Goal) :- foldl(joined(',', true, fail), Goals, true, Goal).
disjoined(Goals, Goal) :- foldl(joined(;, fail, true), Goals, fail, Goal).

% Constants are folded, or the oracle would spend its time on them.
joined(Operator, Neutral, Decisive, Next, Before, Goal) :-
    (   ( Next == Neutral ; Before == Decisive )
    ->  Goal = Before
    ;   ( Before == Neutral ; Next == Decisive )
    ->  Goal = Next
    ;   Goal =.. [Operator, Before, Next]
    ).

% Ground holds if Goal does for some values of the variables that stand outside its negations.
some_instance(Prolog, Goal, Ground) :-
    instances(Prolog, Goal, Instances),
    disjoined(Instances, Ground).

instances(Prolog, Goal, Instances) :-
    findall(Ground, ( choose(Prolog, Goal), ground_goal(Prolog, Goal, Ground) ), Instances).

choose(Prolog, Goal) :-
    (   ( Goal = (A, B) ; Goal = (A ; B) )
    ->  choose(Prolog, A),
        choose(Prolog, B)
    ;   Goal = paths(_, _)
    ->  Prolog:Goal
    ;   functor(Goal, Name, _),
        memberchk(Name, [not, forall, maplist, at_least, at_most, exactly])
    ->  true
    ;   term_variables(Goal, Variables),
        maplist(value, Variables)
    ).

ground_goal(Prolog, Goal, Ground) :-
    (   rewritten(Goal, Simpler)
    ->  ground_goal(Prolog, Simpler, Ground)
    ;   compound_goal(Goal, Prolog, Compound)
    ->  Ground = Compound
    ;   functor(Goal, Name, _),
        memberchk(Name, [h, g, a, o, m, p, -, q, r, w, ok, pick, free])
    ->  Ground = Goal
    ;   \+ Prolog:Goal
    ->  Ground = fail
    ;   Ground = true
    ).

rewritten((If -> Then ; Else), (If, Then ; not If, Else)).
rewritten((If *-> Then ; Else), (If, Then ; not If, Else)).
rewritten(maplist(Closure, Items), Goal) :-
    findall(Each,
            ( member(Item, Items),
              ( Closure = [Item]>>Each -> true ; atom(Closure), Each =.. [Closure, Item] )
            ),
            Goals),
    conjoined(Goals, Goal).
rewritten(at_most(Bound, Goal), not at_least(Excess, Goal)) :-
    Excess is Bound + 1.
rewritten(exactly(Bound, Goal), (at_least(Bound, Goal), at_most(Bound, Goal))).

compound_goal((A, B), Prolog, Ground) :-
    maplist(ground_goal(Prolog), [A, B], Both),
    conjoined(Both, Ground).
compound_goal((A ; B), Prolog, Ground) :-
    maplist(ground_goal(Prolog), [A, B], Either),
    disjoined(Either, Ground).
compound_goal(not Goal, Prolog, Ground) :-
    some_instance(Prolog, Goal, Positive),
    ( memberchk(Positive-Ground, [true-fail, fail-true]) -> true ; Ground = (not Positive) ).
compound_goal(forall(Each, Goal), Prolog, Ground) :-
    findall(Implication,
            ( choose(Prolog, Each),
              ground_goal(Prolog, not Each, Exempt),
              some_instance(Prolog, Goal, Conclusion),
              disjoined([Exempt, Conclusion], Implication)
            ),
            Implications),
    conjoined(Implications, Ground).
compound_goal(at_least(Bound, Counted), Prolog, Ground) :-
    (   is_list(Counted)
    ->  maplist(some_instance(Prolog), Counted, Items)
    ;   instances(Prolog, Counted, Items)
    ),
    findall(All, ( length(Chosen, Bound), subsequence(Chosen, Items), conjoined(Chosen, All) ), Ways),
    disjoined(Ways, Ground).

subsequence([], _).
subsequence([Item|Chosen], Items) :-
    append(_, [Item|Later], Items),
    subsequence(Chosen, Later).
