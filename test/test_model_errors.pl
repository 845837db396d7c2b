/* What is said about a model that is wrong. */

:- module(test_model_errors, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/random_programs).
:- use_module(support/scratch).

% The error from asking for `false`, and the text that the user sees.
failure(Program, Options, Formal, Text) :-
    with_program(Program, M, catch(ignore(holds(M:false, Options)), error(Formal, Context), true)),
    nonvar(Formal),
    message_text(error(Formal, Context), Text).

message_text(Message, Text) :-
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)).

lacking(Text, Parts, Lacking) :-
    exclude([Part]>>sub_string(Text, _, _, _, Part), Parts, Lacking).

% wrong(Clauses from line 2 on, Error, What the message must contain)
wrong([(false :- r, !)], permission_error(run, dependent_goal, r), [":2:", "cut"]).
wrong([(p :- r), (false :- findall(x, p, []))], permission_error(run, dependent_goal, p), [":3:"]).
wrong([(false :- ( r -> ! ; fail ))], permission_error(run, dependent_goal, r), [":2:"]).
wrong([(false :- ( r -> true ; ! ))], permission_error(run, dependent_goal, r), [":2:"]).
wrong([(false :- once(not r))], permission_error(run, dependent_goal, r), [":2:"]).
wrong([(p(_) :- r), (false :- include(p, [1], []))], permission_error(run, dependent_goal, p(_)), [":3:"]).
wrong([(false :- exclude([_]>>r, [1], []))], permission_error(run, dependent_goal, r), [":2:"]).
wrong([-p, (false :- catch(-p, _, fail))], permission_error(run, dependent_goal, -p), [":3:"]).
wrong([(try(G) :- catch(G, _, fail)), (false :- try(r))], permission_error(run, dependent_goal, r), [":2:"]).
wrong([(revisable(s) :- r)], permission_error(run, dependent_goal, r), [":2:"]).
wrong([(p :- not p), (false :- findall(x, p, []))], permission_error(run, undefined_goal, p), [":3:"]).
wrong([(r :- fail)], permission_error(define, revisable, r), [":2:", "no rules"]).
wrong([revisable(-s(_)), -s(1)], permission_error(define, revisable, -s(1)), [":3:"]).
wrong([revisable(s(1)), (s(X) :- between(1, 2, X)), (false :- s(1))],
      permission_error(define, revisable, s(1)), [":3:"]).
wrong([observable(r), (false :- r)], permission_error(observe, revisable, r), [":1:"]).
wrong([revisable(s, -1), (false :- s)], domain_error(cost, -1), [":2:"]).
wrong([revisable(s, prior(1)), (false :- s)], domain_error(cost, prior(1)), [":2:", "below 1"]).
wrong([revisable(s, 1.0e30), (false :- s)], resource_error(total_cost), ["2^59"]).
wrong([revisable(3)], type_error(objective_literal, 3), [":2:"]).
wrong([revisable(not not s)], type_error(objective_literal, not s), [":2:"]).
wrong([revisable(s/1)], type_error(objective_literal, s/1), [":2:", "p(a)"]).
wrong([(not p :- r)], type_error(objective_literal, not p), [":2:", "-p(a)"]).
wrong([(q, r => true), (false :- q)], permission_error(run, dependent_goal, r), [":2:"]).
wrong([revisable((h :- b))], type_error(objective_literal, (h :- b)), [":2:", "retractable/1"]).
wrong([(:- table best(_, min)), (best(a, 1) :- r), (false :- best(a, _))],
      permission_error(table, dependent_goal, best(_, _)), [":3:", "mode"]).
wrong([(false :- at_least(2, (r ; not r)))], domain_error(count, _), [":2:", "[a, b]"]).
wrong([(false :- exactly(1, (r ; r)))], domain_error(count, _), [":2:"]).
wrong([(p(_) :- r), (false :- at_most(2, not p(_)))], domain_error(count, _), [":3:"]).
wrong([d(1), (false :- d(X), at_least(2, d(X)))], domain_error(count, _), [":3:"]).
wrong([(p(X) :- X > 0), (-p(X) :- X < 9, r)], instantiation_error, [":3:", "clash"]).
wrong([(revisable(s(X)) :- memberchk(X, [a, b])), (false :- not s(_))], instantiation_error, [":3:", "member/2"]).
wrong([revisable(s(_)), (best(X) :- member(X, [a, b]), !), (p :- s(X), best(X)), (false :- not p, not s(a))],
      instantiation_error, [":4:", "s(_)"]).
wrong([(p(X) :- dif(X, a), r), (false :- p(_))], type_error(free_of_attvar, p(_)), [":2:", "dif/2"]).
wrong([(false :- findall(x, undefined, []))], permission_error(run, undefined_goal, undefined), [":2:"]).
wrong([revisable(_)], instantiation_error, [":2:"]).
wrong([revisable(s(_)), (false :- s(_))], instantiation_error, [":3:", "s(_)"]).
wrong([(false(at(_)) :- r)], instantiation_error, [":2:", "false(at(_))"]).
wrong([(p(_) :- r), -p(1), (false :- p(_))], instantiation_error, [":2:", "p(_)"]).
wrong([(p(_) :- r), (false :- at_least(2, p(_)))], instantiation_error, [":3:", "p(_)"]).
wrong([(false :- r, _ > 1)], instantiation_error, [":2:"]).
wrong([(false :- r, ( _ > 1 -> r ; true ))], instantiation_error, [":2:"]).
wrong([(false :- _ > 1, !, r)], instantiation_error, [":2:"]).
wrong([(false :- at_least(_, r))], instantiation_error, [":2:"]).
wrong([(false :- at_least(1.5, r))], type_error(integer, 1.5), [":2:"]).
wrong([(false :- G = _, G)], instantiation_error, [":2:"]).
wrong([(false :- at_least(1, X^member(X, [1])))], domain_error(unquantified_goal, _), [":2:"]).
wrong([(big(X) :- X > 1), (huge(X) :- big(X)), (false :- huge(_), r)], instantiation_error, [":4:"]).
wrong([(revisable(s(X)) :- X > 1), (false :- s(a))], type_error(evaluable, a/0), [":2:"]).
wrong([ic(r)], type_error(list, r), [":2:"]).
wrong([(p(_) :- r), (false :- dif(X, a), not p(X))], type_error(free_of_attvar, _), [":3:"]).
wrong([(p(N) :- r, M is N + 1, p(M)), (false :- p(0))], resource_error(grounding_space), ["p/1"]).
wrong([(n(N) :- n(M), N is M + 1), n(0), (false :- n(X), X < 0)], resource_error(grounding_space), ["n/1"]).
wrong([(p(X) :- p(s(X)), r), (false :- p(0))], resource_error(grounding_space), ["p/1"]).
wrong([(false :- repeat, r)], resource_error(grounding_space), ["lamarck_grounding_space"]).
wrong([(p(_) :- r), (false :- X = f(X, a), p(X))], resource_error(term_size), ["cyclic"]).
wrong([revisable(s(_)), (false :- s(0)), (false :- s(X), Y is X + 1, s(Y))],
      resource_error(grounding_rounds), ["s/1"]).
wrong([unobservable(u), u], permission_error(define, unobservable, u), [":3:", "no rules"]).
wrong([unobservable(u(1)), (u(X) :- between(1, 2, X)), (false :- u(1))],
      permission_error(define, unobservable, u(1)), [":3:"]).
wrong([revisable(not s(1)), (s(X) :- between(1, 2, X)), (false :- s(_))],
      permission_error(define, revisable, s(1)), [":3:"]).
wrong([unobservable(not u)], type_error(objective_literal, not u), [":2:"]).
wrong([unobservable(_)], instantiation_error, [":2:"]).
wrong([unobservable(u(_)), (false :- not u(_))], instantiation_error, [":3:", "u(_)", "list its instances"]).
wrong([(unobservable(u(X)) :- X \== a), (false :- u(_))], instantiation_error, [":3:", "u(_)"]).
wrong([revisable(not s(_)), (false :- s(1)), (false :- s(_))], instantiation_error, [":4:", "until they are revised"]).
wrong([(revisable(s(_), prior(P)) :- P = 0.9), (false :- s(1)), (false :- s(_))], instantiation_error, [":4:"]).
wrong([revisable(not s, _), (false :- s)], instantiation_error, [":2:", "cost"]).
wrong([revisable(not s, dear), (false :- s)], domain_error(cost, dear), [":2:"]).
wrong([unobservable(r)], permission_error(declare, both(revisable, unobservable), r), [":1:", "unobservable(r)"]).
wrong([revisable(not r)], permission_error(declare, both(revisable, negated), r), [":1:", "revisable(not r)"]).
wrong([retractable(r)], permission_error(declare, both(revisable, retractable), r), [":1:"]).
wrong([unobservable(u(_)), observable(u(_))], permission_error(declare, both(unobservable, observable), u(_)), [":2:"]).
wrong([unobservable(u(1)), retractable(u(_))], permission_error(declare, both(unobservable, retractable), u(1)), [":2:"]).
wrong([revisable(s, prior(0.9)), observable(s), (false :- s)], permission_error(observe, revisable, s), [":2:"]).
wrong([(revisable(s(X)) :- X > 0), (revisable(not s(X)) :- X < 2), (false :- s(1))],
      permission_error(declare, both(revisable, negated), s(1)), [":2:"]).
wrong([(revisable(not s(X)) :- X > 0), (unobservable(s(X)) :- X < 2), (false :- s(1))],
      permission_error(declare, both(negated, unobservable), s(1)), [":2:"]).
wrong([retractable(_)], instantiation_error, [":2:"]).
wrong([retractable((h :- b))], type_error(clause_head, (h :- b)), [":2:", "p(_)"]).
wrong([retractable(atom(_))], type_error(clause_head, atom(_)), [":2:"]).
wrong([retractable(-3)], type_error(clause_head, -3), [":2:"]).
wrong([retractable(revisable(_))], type_error(clause_head, revisable(_)), [":2:"]).
wrong([retractable(f, prior(0.7))], domain_error(cost, prior(0.7)), [":2:", "0.5"]).
wrong([(retractable(f, _) :- f = f), f, (false :- f)], instantiation_error, [":2:", "cost"]).
wrong([(retractable(f(X)) :- X > 0), f(a), (false :- f(_))], type_error(evaluable, a/0), [":2:"]).
wrong([(retractable(f) :- f), f], permission_error(run, dependent_goal, f), [":2:"]).
wrong([retractable(f(_)), (f(1) :- !), (false :- f(_))], permission_error(run, dependent_goal, retract(_)), [":3:", "cut"]).
wrong([retractable(f(_)), (f(1) => true), (false :- f(1))], permission_error(run, dependent_goal, retract(_)), [":3:"]).
wrong([retractable(f), f, (false :- findall(x, f, []))], permission_error(run, dependent_goal, f), [":4:", "retractable"]).
wrong([tolerable(x, -1)], domain_error(cost, -1), [":2:"]).
wrong([tolerable(x, _)], instantiation_error, [":2:", "cost"]).
wrong([(tolerable(x, C) :- C = "a"), (false(x) :- r)], domain_error(cost, "a"), [":2:"]).
wrong([(tolerable(x, 1) :- r)], permission_error(run, dependent_goal, r), [":2:"]).
wrong([tolerable(x, 1.0e30), (false(x) :- r)], resource_error(total_cost), ["2^59"]).
wrong([exclusive(_)], instantiation_error, [":2:"]).
wrong([exclusive([r, s])], type_error(objective_literal, [r, s]), [":2:"]).
wrong([exclusive(m(_)), observable(m(_))], domain_error(exclusive_group(no_members), m(_)), [":2:", "at_least"]).
wrong([exclusive(m(b, _)), revisable(m(a, _))], domain_error(exclusive_group(no_members), _), [":2:"]).
wrong([exclusive(m(_)), revisable(m(1)), unobservable(m(2))], domain_error(exclusive_group(mixed), _), [":2:"]).
wrong([exclusive(m(_)), (revisable(m(X)) :- X < 2), unobservable(m(2)), (false :- m(1), m(2))],
      domain_error(exclusive_group(mixed), _), [":2:"]).
wrong([exclusive(m(_)), revisable(not m(1))], domain_error(exclusive_group(starts_true(m(1))), _), [":2:", "a rule"]).
wrong([exclusive(m(_)), revisable(not m(_)), (false :- m(1))], domain_error(exclusive_group(starts_true(_)), _), [":2:"]).
wrong([exclusive(m(_)), (revisable(m(X), prior(0.1)) :- between(1, 10, X))],
      domain_error(exclusive_group(priors(_)), _), [":2:", "add up to 1,"]).
wrong([exclusive(m(_)), revisable(m(1), prior(0.6))], domain_error(exclusive_group(likelier(m(1), _, _)), _), [":2:", "0.4"]).
wrong([exclusive(m(_)), revisable(m(1), prior(0.4)), revisable(m(2), prior(0.3))],
      domain_error(exclusive_group(likelier(m(1), _, _)), _), [":2:"]).
wrong([exclusive(m(1, _)), exclusive(m(_, 1)), revisable(m(1, 1), prior(0.1))],
      domain_error(exclusive_group(shared(m(1, 1), _)), _), [":3:", "exclusive(m(1, _))"]).
wrong([exclusive(m(_)), revisable(m(_), prior(0.1)), (false :- m(1))], instantiation_error, [":2:", "added up"]).

% misused(Options, Error, What the message must contain)
misused([observe([seen(drak)])], existence_error(observable, seen(drak)), ["did you mean seen(dark)?"]).
misused([observe([tmp(3)])], existence_error(observable, tmp(3)), ["did you mean temp(3)?"]).
misused([observe([r])], existence_error(observable, r), ["observable/1"]).
misused([observe([temp(_)])], instantiation_error, ["temp(_)"]).
misused([observe(seen(dark))], type_error(list, seen(dark)), ["observe"]).
misused([revision([outgae])], existence_error(revisable, outgae), ["did you mean outage?"]).
misused([revision([_])], instantiation_error, []).
misused([observe([not seen(dark)])], existence_error(observable, not seen(dark)), ["leave it out"]).
misused([observe([seen(dark)]), observe([temp(1)])], permission_error(repeat, option, observe([temp(1)])), ["once"]).
misused([observe([wild])], permission_error(observe, unobservable, wild), ["no case can give it"]).
misused([revision([wild])], existence_error(revisable, wild), ["unobservable"]).
misused([revision([powered])], existence_error(revisable, powered), ["give not powered"]).
misused([revision([not powred])], existence_error(revisable, not powred), ["did you mean not powered?"]).
misused([revision([not outage])], existence_error(revisable, not outage), ["leave it out"]).
misused([revision([retract(f(1))])], existence_error(revisable, retract(f(1))), ["retract((f(A):-A>0))?"]).
misused([revision([retract(g)])], existence_error(revisable, retract(g)), ["retractable/1"]).
misused([revision([retract(_)])], instantiation_error, []).
misused([obsrve([])], domain_error(option, obsrve([])), ["observe"]).

:- dynamic warned/2.
:- multifile user:message_hook/3.

user:message_hook(lamarck(model_warning(Cause, Sign, _, Predicate)), warning, _) :-
    assertz(warned(Cause, Sign-Predicate)).

:- begin_tests(model_errors).

test(model, [ forall(wrong(Clauses, Expected, Parts)),
              setup(( current_prolog_flag(lamarck_grounding_space, Space),
                      set_prolog_flag(lamarck_grounding_space, 1000000)
                    )),
              cleanup(set_prolog_flag(lamarck_grounding_space, Space)),
              Formal-Lacking = Expected-[]
            ]) :-
    failure([revisable(r)|Clauses], [], Formal, Text),
    lacking(Text, Parts, Lacking).

test(options, [forall(misused(Options, Expected, Parts)), Formal-Lacking == Expected-[]]) :-
    failure([ revisable(r), revisable(outage), observable(seen(dark)), observable(temp(_)),
              (false :- seen(dark), not r), unobservable(wild), revisable(not powered),
              retractable(f(_)), (f(X) :- X > 0), g
            ], Options, Formal, Text),
    lacking(Text, Parts, Lacking).

test(no_literal, [forall(member(Term, [3, (a, b), not not a, a()])), error(type_error(literal, _))]) :-
    with_program([a, b], M, holds(M:Term, [])).

test(cyclic_input, [ forall(member(Kind, [literal, observation, option])),
                     error(type_error(acyclic_term, _))
                   ]) :-
    Cycle = -(Cycle),
    memberchk(Kind-Goal, [ literal-why(Cycle, []), observation-revise(_, [observe([Cycle])]),
                           option-evolve(_, [Cycle])
                         ]),
    with_program([revisable(r)], M, lamarck:(@(Goal, M))).

test(option_values, [ forall(member(Option-Expected,
                                    [ agents(0)-domain_error(between(1, 4096), 0),
                                      agents([agent(_, [])])-instantiation_error,
                                      cases([[a|_]])-instantiation_error
                                    ])),
                      throws(error(Expected, context(revise/2, _)))
                    ]) :-
    with_program([revisable(r)], M, revise(M:_, [Option])).

test(an_error_names_the_public_predicate, throws(error(type_error(society, a), context(society_revise/3, _)))) :-
    society_revise(a, _, []).

test(no_time_limit, Revisions == [[r], [r]]) :-
    with_program([revisable(r), (false :- not r)], M,
                 ( revise(M:First, [time_limit(inf)]),
                   society_create(M:Society, []),
                   society_revise(Society, Second, [time_limit(inf)])
                 )),
    Revisions = [First, Second].

test(an_unnamed_constraint_built_at_run_time, Lacking == []) :-
    Clause =.. [:-, false, r],
    catch(assertz(Clause), Error, message_text(Error, Text)),
    lacking(Text, ["false(Name)"], Lacking).

test(a_module_without_a_model, Count == 1) :-
    revise(no_model_here:_),
    aggregate_all(count, warned(no_model, _), Count).

test(no_warning_for_asking_about_an_opposite, fail) :-
    with_program([d], M, holds(M:(not -d), [])),
    warned(_, _-d/0).

test(one_warning_for_no_rules, Warned == [(+)-ghost/1, (-)-p/0]) :-
    with_program([ (:- dynamic quiet/0), (p :- not ghost(1), not quiet), (false :- p, not -p) ], M,
                 ( holds(M:false, []), assertz(M:quiet), \+ holds(M:false, []), \+ holds(M:ghost(_), []) )),
    findall(Each, warned(no_rules, Each), All),
    msort(All, Warned).

test(no_opposite_is_suggested, [forall(opposite(Declared, Typed)), Found == []]) :-
    failure([observable(Declared)], [observe([Typed])], existence_error(_, _), Text),
    findall(Text, sub_string(Text, _, _, _, "did you mean"), Found).

opposite(darkness, not darkness).
opposite(darkness, \+ darkness).
opposite(darkness, -darkness).
opposite(-darkness, darkness).
opposite(plugged, unplugged).
opposite(reading(pump, true), reading(pump, false)).
opposite(seen(darkness), seen(not(darkness))).

test(a_huge_term_is_shortened, [forall(huge(Options)), true(Length < 1000)]) :-
    failure([observable(o)], Options, _, Text),
    string_length(Text, Length).

huge(Options) :-
    numlist(1, 100000, List),
    (   Term = f(List)
    ;   Term =.. [f|List]
    ;   atomic_list_concat(List, Term)
    ;   foldl([_, Inner, s(Inner)]>>true, [_|List], 0, Term)
    ),
    member(Options, [[observe(Term)], [revise_to(Term)], [Term]]).
huge([observe([f(List)])]) :-
    numlist(1, 100000, List).

test(a_slip_of_one_letter, [forall(slip(Literal, Expected)), setup(retractall(warned(_, _))), Warned = Expected]) :-
    with_program([ (revisable(broken(P)) :- member(P, [fuse, lamp])), observable(seen(dark)), broken(fuss),
                   (false :- not Literal)
                 ], M, ignore(holds(M:false))),
    findall(Cause, warned(Cause, _), Warned).

slip(broken(fues), [undeclared(broken(fues), _:4, revisable, broken(fuse))]).
slip(seen(drk), [undeclared(seen(drk), _:4, observable, seen(dark))]).
slip(borken(fuse), [no_rules(revisable, broken/1)]).
slip(broken(fuse), []).
slip(broken(fuss), []).
slip(broken(socket), []).

test(an_idle_pattern, [forall(idle(Declaration, Expected)), setup(retractall(warned(_, _))), Slips =@= Expected]) :-
    with_program([Declaration, office(1, north), (flies(X) :- office(X, _)), (false(reading(1)) :- flies(1))], M,
                 ignore(holds(M:false))),
    findall(Slip, warned(idle(_, _, _:1, Slip), _), Slips).

idle(retractable(ofice(_, _)), [meant(office(_, _))]).
idle(retractable(office(_)), [meant(office(_, _))]).
idle(retractable(flies(1)), [general(flies(_))]).
idle(retractable(office(2, _)), []).
idle(retractable(room(_)), []).
idle(tolerable(raeding(_), 1), [meant(reading(1))]).
idle(tolerable(reading, 1), [meant(reading(1))]).
idle(tolerable(false(reading(_)), 1), [meant(reading(_))]).
idle(tolerable(reading(2), 1), []).
idle(tolerable(clash(_), 1), []).

:- end_tests(model_errors).
