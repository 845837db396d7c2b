/* Random first-order models against a naive grounder and the brute-force oracle. More seeds:

       SEEDS=5000 make test TESTS=test/test_first_order.pl
*/

:- module(test_first_order, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/first_order).
:- use_module(support/oracle).

seed(Seed) :-
    ( getenv('SEEDS', Text) -> atom_number(Text, Last) ; Last = 40 ),
    between(1, Last, Seed).

% The rules for ok/1, pick/1 and free/1 have no binder, and so are asked about values only.
literal(Literal) :-
    between(1, 3, X),
    member(Objective, [p(X), -p(X), q(X, 1), q(2, X), r, w(X), ok(X), free(X), false]),
    ( Literal = Objective ; Literal = (not Objective) ).

:- begin_tests(first_order).

test(minimal_revisions, [forall(seed(Seed)), Found == Expected]) :-
    random_first_order(Seed, Sample),
    arg(4, Sample, Cases),
    naive_grounding(Sample, Ground),
    oracle_revisions(Ground, Cases, true, Expected),
    with_sample(Sample, M,
                findall(Cost-Revision,
                        ( revision(M:Revision, [cases(Cases), report(Report)]), get_dict(cost, Report, Cost) ),
                        Unsorted)),
    msort(Unsorted, Found).

test(what_holds, [forall(seed(Seed)), Found == Expected]) :-
    random_first_order(Seed, Sample),
    arg(4, Sample, [Case|_]),
    naive_grounding(Sample, Ground),
    oracle_revisables(Ground, Revisables),
    include([_]>>maybe(0.4), Revisables, Revision),
    setof(Literal, literal(Literal), Literals),
    append(Revision, Case, Assumed),
    oracle_holds(Ground, Assumed, Literals, Holding),
    findall(q(X, Y), ( between(1, 3, X), between(1, 3, Y) ), Pairs),
    oracle_holds(Ground, Assumed, Pairs, Instances),
    Expected = Holding-Instances,
    Options = [observe(Case), revision(Revision)],
    with_sample(Sample, M,
                ( findall(Literal, ( member(Literal, Literals), holds(M:Literal, Options) ), Asked),
                  findall(q(X, Y), holds(M:q(X, Y), Options), Open)
                )),
    Found = Asked-Open.

:- end_tests(first_order).
