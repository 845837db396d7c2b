/* When a model is grounded again, and what that leaves behind. */

:- module(test_model_cache, []).
:- use_module(library(plunit)).
:- use_module(library(check)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/model/model)).
:- use_module(library(modules)).
:- use_module(library(time)).
:- use_module(support/random_programs).
:- use_module(support/scratch).

% Whether Literal holds at first, and after each of Changes.
history(Module, Literal, Changes, Values) :-
    findall(Value,
            ( member(Change, [true|Changes]),
              once(Module:Change),
              ( holds(Module:Literal, []) -> Value = yes ; Value = no )
            ),
            Values).

current_model(Module, Request, Model) :-
    with_model(Module, Request, Model, true).

clause_count(Count) :-
    aggregate_all(sum(N),
                  ( current_module(Module),
                    sub_atom(Module, 0, _, _, lamarck_),
                    current_predicate(_, Module:Head),
                    predicate_property(Module:Head, dynamic),
                    predicate_property(Module:Head, number_of_clauses(N))
                  ),
                  Count).

:- begin_tests(model_cache).

test(facts_come_and_go, Values == [no, yes, no]) :-
    with_program([revisable(r), (:- dynamic fact/1), (deep :- fact(1)), (false :- deep, not r)], M,
                 history(M, false, [assertz(fact(1)), retract(fact(1))], Values)).

test(constraints_come_and_go, Values == [no, yes, no, yes, no, yes, no]) :-
    with_program([revisable(r), p], N,
                 history(N, false,
                         [ assertz(-p), retract(-p), assertz((false(x) :- not r)), retractall(false(_)),
                           assertz(ic([p])), abolish(ic/1)
                         ],
                         Values)).

test(an_unnamed_constraint_can_be_asserted, Values == [no, yes, no, yes, no]) :-
    with_program([ revisable(r), (add :- assertz((false :- not r))), (drop :- retract((false :- not r))),
                   (add(To) :- assertz(To:false)), (clear :- retractall(false))
                 ], M,
                 history(M, false, [add, drop, add(M), clear], Values)).

test(facts_read_by_clause, Values == [no, yes]) :-
    with_program([(:- dynamic fact/0), (false :- clause(fact, true))], M,
                 history(M, false, [assertz(fact)], Values)).

test(reloading, Values == [yes, no, yes, no, yes, no]) :-
    Rule = (false :- p, not r),
    with_program([revisable(r), Rule, p], M,
                 history(M, false,
                         [ random_programs:load_program([revisable(r), Rule, (p :- r)], M),
                           random_programs:load_program([revisable(r), Rule, (p :- r), p], M),
                           random_programs:load_program([revisable(r), p], M),
                           random_programs:load_program([-p, p], M),
                           random_programs:load_program([], M)
                         ],
                         Values)).

test(a_revisable_becomes_a_fact_on_reloading, Values == [no, yes, no]) :-
    with_program([revisable(r), (false :- r)], M,
                 history(M, false,
                         [ random_programs:load_program([r, (false :- r)], M),
                           random_programs:load_program([revisable(r), (false :- r)], M)
                         ],
                         Values)).

test(a_snapshot_leaves_no_trace, Values == [no, no]) :-
    with_program([(:- dynamic fact/0), (false :- fact)], M,
                 history(M, false, [snapshot(( assertz(fact), holds(false, []) ))], Values)).

test(a_transaction_sees_its_own_changes, Values == [no, no, yes]) :-
    with_program([(:- dynamic fact/0), (false :- fact)], M,
                 history(M, false,
                         [ snapshot(( assertz(fact), holds(false) )),
                           transaction(( \+ holds(false), assertz(fact), holds(false) ))
                         ],
                         Values)).

% The model is asked twice before the change, since the second call takes a shorter way.
test(what_a_model_reads_is_followed, [forall(reads(Clauses, Setup, Change)), Values == [no, no, yes]]) :-
    with_program(Clauses, M, ( once(M:Setup), history(M, false, [true, Change], Values) )).

reads([(false :- nb_getval(level, 2))], nb_setval(level, 1), nb_setval(level, 2)).
reads([(false :- flag(level, 2, 2))], flag(level, _, 1), flag(level, _, 2)).
reads([(false :- recorded(level, 2))], true, recorda(level, 2)).
reads([(false :- current_prolog_flag(level, 2))], create_prolog_flag(level, 1, []), set_prolog_flag(level, 2)).
reads([(false :- getenv('LEVEL', '2'))], true, setenv('LEVEL', 2)).
reads([(false :- current_predicate(later/0))], true, assertz(later)).
reads([(false :- G = nb_getval(late, 2), call(G))], nb_setval(late, 1), nb_setval(late, 2)).
reads([(false :- X is 1/2, rational(X))], true, set_prolog_flag(prefer_rationals, true)).
reads([(false :- X is 1/2, float(X))], true, set_prolog_flag(prefer_rationals, false)).
reads([(:- use_module(library(settings))), (:- setting(level, integer, 1, '')), (false :- setting(level, 2))],
      true, set_setting(level, 2)).
reads([(:- dynamic d/0), (:- table t/0), (t :- d), (false :- t)], true, ( assertz(d), abolish_all_tables )).
reads([(:- dynamic d/1), d(1), (false :- \+ d(_))], true, ( abolish(d/1), dynamic(d/1) )).
reads([(:- dynamic d/1), d(1), (false :- H = d(_), \+ clause(H, true))], true, retract(d(1))).

test(a_file_that_goes, [forall(member(Way, [unloaded, emptied])), Values == [yes, yes, no]]) :-
    with_file(pl, ['false(more).'], File,
              with_program([(false :- fail), (:- initialization(consult(File)))], M,
                           ( (   Way == unloaded
                             ->  Change = unload_file(File)
                             ;   Change = ( open(File, write, Out), close(Out), consult(File) )
                             ),
                             history(M, false, [true, Change], Values)
                           ))).

test(a_directive_sees_the_file_as_reloaded, Values == [1, 2]) :-
    findall(Value,
            ( between(1, 2, N),
              load_program([d(N), (false(X) :- d(X)), (:- holds(false(X)), nb_setval(seen, X))], asks_itself),
              holds(asks_itself:false),
              nb_getval(seen, Value)
            ),
            Values).

test(a_rule_is_retracted_by_its_text, Values == [yes, no]) :-
    with_program([revisable(r), (false(x) :- not r), (drop :- retract((false(x) :- not r)))], M,
                 history(M, false, [drop], Values)).

test(listed_observations_keep_the_model, Before == After) :-
    with_program([(observable(o(X)) :- once(member(X, [1, 2]))), (false :- o(_))], M,
                 ( current_model(M, _{cases: [[]]}, Before), current_model(M, _{cases: [[o(1)]]}, After) )).

test(other_changes_keep_the_model, Before == After) :-
    with_program([observable(o(_)), (false :- o(1))], M,
                 ( current_model(M, _{cases: [[o(1)]]}, Before),
                   assertz(M:unrelated),
                   current_model(M, _{cases: [[o(2)]]}, After)
                 )).

test(a_replaced_model_is_freed, error(existence_error(model, _))) :-
    with_program([revisable(r), (false :- r)], M,
                 ( current_model(M, _{}, Old),
                   assertz(M:revisable(s)),
                   current_model(M, _{}, _),
                   model_genes(Old, _)
                 )).

test(a_model_in_use_survives_its_replacement, Genes == [r]) :-
    with_program([revisable(r), (false :- r)], M,
                 with_model(M, _{}, Old,
                            ( retractall(M:false(_)), current_model(M, _{}, _), model_genes(Old, Genes) ))).

test(reloads_leave_nothing_behind, After == Before) :-
    Reload = forall(between(1, 10, N),
                    ( load_program([revisable(r), (p :- not r), (q :- p), (false(N) :- p)], reloaded),
                      holds(reloaded:q, [])
                    )),
    call(Reload),
    clause_count(Before),
    call(Reload),
    clause_count(After).

test(imported_predicates, Values == [yes, no]) :-
    with_file(pl, [ ':- module(supply, [power/0]).', ':- use_module(library(lamarck)).',
                    ':- dynamic outage/0, fuse/0.', 'fuse.',
                    'power :- mains, fuse.', 'mains :- not outage.'
                  ], File,
              with_program([(:- use_module(File)), revisable(outage), (false :- power)], M,
                           ( \+ holds(M:false, [revision([outage])]),
                             history(M, false, [retract(supply:fuse)], Values)
                           ))).

test(imported_declarations, fail) :-
    with_file(pl, [ ':- module(pump, [flows/0, revisable/1]).', ':- use_module(library(lamarck)).',
                    'revisable(blocked).', 'flows :- not blocked.'
                  ], File,
              with_program([(:- use_module(File)), (false :- flows)], M,
                           holds(M:false, [revision([blocked])]))).

test(the_model_in_user_stays_there, [cleanup(abolish(user:ic/1)), fail]) :-
    assertz(user:ic([])),
    holds(bare_module:false, []).

test(a_temporary_module, Values == [yes]) :-
    in_temporary_module(M, true,
                        ( maplist([C]>>assertz(M:C), [revisable(r), d(1), (false(X) :- d(X), X > 0, \+ r)]),
                          test_model_cache:history(M, false, [], Values)
                        )).

test(a_model_asks_another, Values == [yes]) :-
    with_program([revisable(r), (p :- not r)], Inner,
                 with_program([revisable(s), (false :- not s, holds(Inner:p, []), not s)], M,
                              history(M, false, [], Values))).

test(other_modules_load_as_before, Dynamic == []) :-
    with_file(pl, [':- module(bystander, []).', 'ic([]).', 'revisable(x).', '-y.'], File,
              load_files(File, [])),
    findall(Head,
            ( member(Head, [ic(_), revisable(_), -(_), x]), predicate_property(bystander:Head, dynamic) ),
            Dynamic).

% The runner counts any warning as a failure.
test(scattered_clauses_load_and_make_quietly, Values == [yes]) :-
    with_file(pl, [ ':- module(scattered, []).', ':- use_module(library(lamarck)).',
                    'revisable(r).', 'p :- not r.', '-p :- o.', 'p :- r.', 'false :- not p.',
                    'observable(o).', '-q.', 'false(q) :- -q.', 'revisable(s).'
                  ], File,
              load_files(File, [])),
    list_undefined([module(scattered)]),
    list_void_declarations,
    history(scattered, false, [], Values).

test(an_interrupted_grounding_leaves_the_model_usable, Values == [yes]) :-
    with_program([ revisable(r), (:- dynamic slow/0), slow, (p(1) :- not r),
                   (p(2) :- p(_), slow, sleep(60)), (false :- p(_))
                 ], M,
                 ( catch(call_with_time_limit(0.05, holds(M:false, [])), Error, true),
                   nonvar(Error),
                   retract(M:slow),
                   history(M, false, [], Values)
                 )).

test(facts_local_to_a_thread, Values == [yes, no, yes]) :-
    with_program([(:- thread_local mine/0), (false :- mine)], M,
                 ( assertz(M:mine),
                   history(M, false, [], [First]),
                   first_solution(Second, [history(M, false, [], [Second])], []),
                   history(M, false, [], [Third])
                 )),
    Values = [First, Second, Third].

test(threads_share_a_changing_model, Wrong == []) :-
    with_program([ revisable(r(_)), (:- dynamic noise/1), (false :- noise(N), N < 0),
                   (p(N) :- r(N)), (false :- between(1, 20, N), p(N)), (q(N) :- p(N))
                 ], M,
                 concurrent_maplist(wrong_answers(M), [1, 2, 3, 4], Lists)),
    append(Lists, Wrong).

wrong_answers(Module, Thread, Wrong) :-
    findall(N,
            ( between(1, 40, N),
              ( N mod 4 =:= 0 -> assertz(Module:noise(N)) ; true ),
              \+ ( holds(Module:false, [revision([r(Thread)])]),
                   holds(Module:q(Thread), [revision([r(Thread)])]),
                   \+ holds(Module:false, [])
                 )
            ),
            Wrong).

:- end_tests(model_cache).
