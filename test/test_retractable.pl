/* Clauses that a revision may withdraw. */

:- module(test_retractable, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/model/model)).
:- use_module(support/ground_programs).
:- use_module(support/oracle).
:- use_module(support/random_programs).

:- dynamic stored/1.

:- begin_tests(retractable).

% Every clause of a random program is retractable. The oracle gets the program without those withdrawn.
test(against_the_oracle, [forall(between(1, 120, Seed)), Found == Expected]) :-
    random_program(Seed, Written, [Case|_]),
    findall(retractable(Head), member(Head, [d(_), p, q, r, s(_), t(_), -p, -q, -s(_), false, false(_), ic(_)]), Heads),
    append(Heads, Written, Program),
    oracle_literals(Written, Positive),
    findall(Literal, ( member(L, Positive), member(Literal, [L, not L]) ), Literals),
    partition([Each]>>( \+ is_declaration(Each), maybe(0.25) ), Written, Gone, Others),
    exclude({Gone}/[Each]>>( member(Other, Gone), Other =@= Each ), Others, Left),
    findall(retract(Clause), ( member(Each, Gone), as_stored(Each, Clause) ), Revision),
    include([_]>>maybe, [a, b, c, h(1)], Revised),
    append(Revised, Case, Assumed),
    oracle_holds(Left, Assumed, Literals, Expected),
    append(Revised, Revision, Changes),
    Options = [observe(Case), revision(Changes)],
    with_program(Program, M, include({M, Options}/[Each]>>holds(M:Each, Options), Literals, Found)).

is_declaration(Clause) :-
    memberchk(Clause, [revisable(_), revisable(_, _), observable(_)]).

% Prolog keeps no brackets in a conjunction, and no body that is `true`.
as_stored(Written, Clause) :-
    (   Written = (Head :- Body),
        setup_call_cleanup(assertz((stored(Head) :- Body), Reference),
                           clause(stored(Copy), Stored, Reference),
                           erase(Reference))
    ->  ( Stored == true -> Clause = Copy ; Clause = (Copy :- Stored) )
    ;   Clause = Written
    ).

% genes(Clauses, The genes with their costs)
genes([retractable(f(_)), retractable(f(2), 3), retractable(f(_), 4)], [retract(f(1))-4, retract(f(2))-3]).
genes([retractable(f(2), prior(0.2))], [retract(f(2))-1.3863]).
genes([(retractable(f(X), C) :- trust(X, C)), trust(1, 7), trust(1, 8)], [retract(f(1))-7]).
genes([(retractable(H) :- member(H, [f(1)]))], [retract(f(1))-1]).
genes([retractable(f(1)), f(1)], [retract(f(1))-1]).
genes([(retractable(f(X)) :- X > 1), (f(Y) :- between(3, 4, Y))], [retract(f(2))-1]).
genes([(retractable(f(X)) :- member(X, [1, 3])), (f(Y) :- between(3, 4, Y))], [retract(f(1))-1]).
genes([retractable(f(g(_))), (f(g(Y)) :- between(3, 4, Y))], [retract((f(g(Z)) :- between(3, 4, Z)))-1]).
genes([retractable(false(_)), (false(x) :- f(1), !)], [retract((false(x) :- f(1), !))-1]).
genes([retractable(false)], [retract((false :- f(_)))-1]).
genes([retractable(f(2)), (f(3) :- !)], [retract(f(2))-1]).

test(genes, [forall(genes(Clauses, Expected)), Found =@= Expected]) :-
    with_ground([f(1), f(2), (false :- f(_))|Clauses], _{}, Model, gene_costs(Model, Found)).

test(a_gene_is_no_literal, Literals == [false(x), false, f]) :-
    with_ground([retractable(f), f, (false(x) :- f)], _{}, Model, findall(L, model_atom(Model, L, _), Literals)).

test(withdrawn_to_undefined, Found == []) :-
    with_program([retractable(f), f], M,
                 findall(L, ( member(L, [f, not f]), holds(M:L, [revision([retract(f)]), revise_to(undefined)]) ),
                         Found)).

test(the_user_can_carry_out_the_revision, Counts == [2, 2, 0]) :-
    with_program([ retractable(f(_)), f(1), (f(X) :- g(X), not h(X)), g(2), h(3), (false(Y) :- f(Y)) ], M,
                 ( predicate_property(M:f(_), number_of_clauses(Before)),
                   revise(M:Revision),
                   predicate_property(M:f(_), number_of_clauses(Between)),
                   maplist({M}/[Goal]>>once(M:Goal), Revision),
                   predicate_property(M:f(_), number_of_clauses(After)),
                   revise(M:[])
                 )),
    Counts = [Before, Between, After].

test(an_imported_table, Revision == [retract(row(2))]) :-
    with_program([(:- export(row/1)), row(1), row(2)], Table,
                 with_program([(:- import(Table:row/1)), retractable(row(_)), (false :- row(2))], M,
                              revise(M:Revision))).

test(a_table_that_declares_itself, Revision == [retract(row(2))]) :-
    with_program([(:- export(row/1)), retractable(row(_)), row(1), row(2)], Table,
                 with_program([(:- import(Table:row/1)), (false :- row(2))], M, revise(M:Revision))).

% Ten times the rows may take ten times the work, whichever argument is the key.
test(work_is_linear, [forall(member(Row, [Key-Value-row(Key, Value), Key-Value-row(Value, Key)])), true(Large < 12 * Small)]) :-
    maplist(work(Row), [300, 3000], [Small, Large]).

work(Template, Count, Inferences) :-
    copy_term(Template, Key-a-One),
    copy_term(Template, Key-b-Other),
    with_program([retractable(row(_, _)), (false(Key) :- One, Other)], M,
                 ( forall(( between(1, Count, Key), member(Fact, [One, Other]) ), assertz(M:Fact)),
                   statistics(inferences, Before),
                   with_model(M, _{}, Model, model_genes(Model, Genes)),
                   statistics(inferences, After)
                 )),
    Rows is 2 * Count,
    length(Genes, Rows),
    Inferences is After - Before.

:- end_tests(retractable).
