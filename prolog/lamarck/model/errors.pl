:- module(lamarck_model_errors,
          [ model_error/3,              % +Formal, +Source, -Error
            source_line/3,              % +Source, -File, -Line
            limit_error/4,              % +Limit, ?Place, ?Latest, -Error
            warn_once/2                 % +Predicate, +Cause
          ]).
:- use_module('../runtime/terms').
:- use_module(numeric_errors, []).

/** <module> What is said when a model is wrong */

%!  model_error(+Formal, +Source, -Error) is det.
%
%   Error has the file and line of the clause Source, or else its predicate. The Formal
%   unbound(Term) is an instantiation error that shows Term, and advised(Formal, Text) has a Text too.

model_error(unbound(Term), Source, Error) :-
    !,
    unbound_text(Term, Text),
    model_error(advised(instantiation_error, Text), Source, Error).
model_error(advised(Formal, Text), Source, error(Formal, context(Predicate, Message))) :-
    !,
    source_predicate(Source, Predicate),
    (   source_line(Source, File, Line)
    ->  format(atom(Message), '~w:~d: ~w', [File, Line, Text])
    ;   Message = Text
    ).
model_error(Formal, Source, error(Formal, Place)) :-
    (   source_line(Source, File, Line)
    ->  Place = file(File, Line, -1, 0)
    ;   source_predicate(Source, Predicate),
        Place = context(Predicate, _)
    ).

%!  source_line(+Source, -File:atom, -Line:integer) is semidet.

source_line(Source, File, Line) :-
    blob(Source, clause),
    clause_property(Source, file(File)),
    clause_property(Source, line_count(Line)).

%!  source_predicate(+Source, -Predicate) is det.

source_predicate(Source, Predicate) :-
    ignore(( blob(Source, clause), clause_property(Source, predicate(Predicate)) )).

%!  unbound_text(@Term, -Text:atom) is det.

unbound_text(Term, Text) :-
    (   compound(Term),
        compound_name_arguments(Term, Kind, [Culprit]),
        nonvar(Culprit),
        unbound_format(Kind, Format)
    ->  shown(Culprit, Shown)
    ;   shown(Term, Shown),
        Format = '~w must be ground here; bind its variables with an earlier goal'
    ),
    format(atom(Text), Format, [Shown]).

%!  unbound_format(?Kind:atom, ?Format:atom) is nondet.

unbound_format(revisable,
               'no instance of the revisable ~w is reached; bind its arguments first, \c
                or list its instances in the declaration').
unbound_format(unlisted,
               'the instances of ~w that are meant here cannot be listed, so a revision could be \c
                missed; bind its arguments first, or list its instances in the declaration, \c
                with facts or member/2').
unbound_format(unobservable,
               'the instances of the unobservable ~w cannot be listed; bind its arguments first, \c
                or list its instances in the declaration, with facts or member/2').
unbound_format(presumed,
               'the instances of ~w hold until they are revised, and cannot be listed; bind its \c
                arguments first, or list its instances in the declaration, with facts or member/2').
unbound_format(group,
               'the priors of the instances of ~w cannot be added up; list those instances in their \c
                declaration, with facts or member/2').
unbound_format(grouping,
               'an argument of ~w is unbound, and would be counted or summed over; bind it first, \c
                with a goal that lists the groups').
unbound_format(cost, 'the cost in ~w must be ground; bind it in the body of the declaration').
unbound_format(clash,
               'neither ~w nor its opposite lists its instances, so a clash between them could \c
                go unseen; start the rules of one with a goal that binds its arguments').

%!  limit_error(+Limit, ?Place, ?Latest, -Error) is det.
%
%   Latest is the goal that the grounder met last, if there was one.

limit_error(Limit, Place, Latest, error(resource_error(Limit), Context)) :-
    (   limit_advice(Limit, Advice)
    ->  (   var(Latest)
        ->  Message = Advice
        ;   indicator(Latest, Predicate),
            shown(Latest, Shown),
            format(atom(Message), 'while grounding ~w: ~w', [Shown, Advice])
        ),
        Context = context(Predicate, Message)
    ;   Context = Place
    ).

%!  indicator(+Literal, -Predicate) is det.

indicator(Literal, Predicate) :-
    (   ( Literal = -(Inner) ; Literal = _:Inner )
    ->  indicator(Inner, Predicate)
    ;   functor(Literal, Name, Arity),
        Predicate = Name/Arity
    ).

%!  limit_advice(@Limit, -Advice:atom) is semidet.

limit_advice(Limit, Advice) :-
    atom(Limit),
    advice(Limit, Advice).

%!  advice(?Limit:atom, ?Advice:atom) is nondet.

advice(grounding_space,
       'the grounding may be infinite; bound its arguments, or raise the flag lamarck_grounding_space').
advice(memory, 'the grounding may be infinite; bound its arguments').
advice(grounding_rounds,
       'each instance of a revisable leads to a new one; list its instances in the declaration').
advice(term_size, 'a goal is cyclic, or grows without end; bound its arguments').
advice(total_cost, 'the costs add up to more than 2^59; use smaller ones').

%!  warned(?Module:atom, ?Warning) is nondet.

:- dynamic warned/2.

%!  warn_once(+Predicate, +Cause) is det.

warn_once(Predicate, Cause) :-
    Predicate = pred(Sign, Module, Name, Arity),
    (   warned(Module, Predicate-Cause)
    ->  true
    ;   assertz(warned(Module, Predicate-Cause)),
        print_message(warning, lamarck(model_warning(Cause, Sign, Module, Name/Arity)))
    ).

:- multifile prolog:message//1, prolog:error_message//1.

prolog:message(lamarck(model_warning(undeclared(Literal, Place, Kind, Other), _, _, _))) -->
    { shown(Literal, Shown), shown(Other, Meant) },
    ( { Place = File:Line } -> [ url(File:Line), ': ' ] ; [] ),
    [ '~w is not declared, so it is false. Did you mean the ~w ~w?'-[Shown, Kind, Meant] ].
prolog:message(lamarck(model_warning(no_rules(Kind, Other), Sign, Module, Predicate))) -->
    prolog:message(lamarck(model_warning(no_rules, Sign, Module, Predicate))),
    [ nl, 'Did you mean the ~w ~q?'-[Kind, Other] ].
prolog:message(lamarck(model_warning(no_model, _, Module, _))) -->
    [ 'The module ~q has no revisables and no constraints, so there is nothing to revise.'-[Module], nl,
      'Load a model into it, or name the module of yours, as in Module:revise(R).'
    ].
prolog:message(lamarck(model_warning(no_rules, Sign, Module, Predicate))) -->
    { Sign == (-) -> Shown = (-), Scope = ', which covers both signs' ; Shown = '', Scope = '' },
    [ '~w~q has no rules in the module ~q, so it is false.'-[Shown, Predicate, Module], nl,
      'Define it, declare it revisable or observable, or add :- dynamic ~q~w.'-[Predicate, Scope]
    ].

prolog:error_message(permission_error(run, dependent_goal, Retraction)) -->
    { subsumes_term(retract(_), Retraction), arg(1, Retraction, Clause), shown(Clause, Shown) },
    !,
    [ '~w is retractable, so whether its cut is reached would depend on the revision.'-[Shown], nl,
      'Use not/1 or if-then-else instead, or move the cut to a predicate that is not retractable.'
    ].
prolog:error_message(permission_error(run, dependent_goal, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w depends on a revisable, an observable or explicit negation, or on what is unobservable'-[Shown], nl,
      'or retractable, so Prolog cannot run it before a cut, in a declaration, or inside findall/3,', nl,
      'once/1 and the like.', nl,
      'Use not/1, forall/2, maplist/2, if-then-else, at_least/2, at_most/2 or exactly/2 instead.'
    ].
prolog:error_message(permission_error(table, dependent_goal, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w depends on a revisable, an observable or explicit negation, so its table can have no mode.'-[Shown],
      nl,
      'Table it without one, and pick the best answer by a rule, as in', nl,
      'best(X, C) :- cost(X, C), not (cost(X, Less), Less < C).'
    ].
prolog:error_message(permission_error(reuse, changed(Store), Goal)) -->
    { shown(Goal, Shown),
      ( Store = clauses(_, Predicate) -> shown(Predicate, Changed) ; shown(Store, Changed) )
    },
    [ '~w is called both before and after the model changes ~w, which it reads.'-[Shown, Changed], nl,
      'A literal has one meaning throughout a model. Pass what varies as an argument.'
    ].
prolog:error_message(permission_error(commit, condition, Goal)) -->
    { shown(Goal, Shown) },
    [ 'The condition ~w is reached both with its variables bound and with them unbound, and only then'-[Shown],
      nl,
      'does -> take its first answer. Bind the result after the arrow, as in ( p(X) -> Y = X ; ... ), or use *->.'
    ].
prolog:error_message(permission_error(share, name, Predicate)) -->
    [ '~q is declared here, and is another predicate elsewhere in the model that uses this module.'-[Predicate],
      nl,
      'Rename one of them or, if they are meant to be one, declare it in the model too.'
    ].
prolog:error_message(permission_error(share, revisable(One, Other), Literal)) -->
    { shown(Literal, Shown) },
    [ 'The modules ~q and ~q both declare the revisable ~w, which a revision could not tell apart.'-
      [One, Other, Shown], nl,
      'Rename one of them or, if they are meant to be one, declare it in the model too.'
    ].
prolog:error_message(domain_error(count, Count)) -->
    { shown(Count, Shown) },
    [ '~w counts instances, and goals with no unbound variable have only one between them.'-[Shown], nl,
      'To count several goals, give them as a list, as in at_least(2, [a, b]).'
    ].
prolog:error_message(type_error(free_of_attvar, Goal)) -->
    { nonvar(Goal), shown(Goal, Shown) },
    [ '~w has a variable with a constraint, such as dif/2, which a table cannot keep.'-[Shown], nl,
      'Bind or label the variable first.'
    ].
prolog:error_message(permission_error(run, undefined_goal, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w is undefined, through a loop over not/1, and Prolog needs it true or false'-[Shown], nl,
      'before a cut, as a condition, in a table with a mode, or inside findall/3 and the like.'
    ].
prolog:error_message(permission_error(run, open_recursion, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w is called through call/1 from within its own recursion. Call it directly.'-[Shown] ].
prolog:error_message(permission_error(catch, error_in_recursion, _)) -->
    [ 'An error in a recursive predicate was caught outside it, which leaves its answers incomplete.', nl,
      'Move catch/3 to the goal that raises the error.'
    ].
prolog:error_message(permission_error(define, Kind, Literal)) -->
    { atom(Kind), memberchk(Kind, [revisable, unobservable]), shown(Literal, Shown) },
    [ '~w is ~w, so it can have no rules. Remove the rule or the declaration.'-[Shown, Kind] ].
prolog:error_message(permission_error(observe, unobservable, Literal)) -->
    { shown(Literal, Shown) },
    [ '~w is unobservable, so no case can give it. Leave it out, or declare it observable instead.'-[Shown] ].
prolog:error_message(permission_error(observe, revisable, Literal)) -->
    { shown(Literal, Shown) },
    [ '~w is declared both revisable and observable. Remove one of the declarations.'-[Shown] ].
prolog:error_message(domain_error(cost, Cost)) -->
    { shown(Cost, Shown) },
    [ '~w is no cost. Give a number that is 0 or more, or prior(P) with 0 < P =< 0.5.'-[Shown], nl,
      'The prior of a revisable may be anything below 1.'
    ].
prolog:error_message(type_error(clause_head, Term)) -->
    { shown(Term, Shown) },
    [ '~w is no head of a clause of the model. Write a head such as p(_), -p(_) or false(_):'-[Shown], nl,
      'each fact or rule whose head is an instance of it can then be retracted.'
    ].
prolog:error_message(type_error(objective_literal, Rule)) -->
    { subsumes_term((_ :- _), Rule),
      shown(Rule, Shown)
    },
    !,
    [ '~w is a rule, and only a literal can be declared. To let a revision withdraw it,'-[Shown], nl,
      'write the rule as a clause, and declare its head with retractable/1.'
    ].
prolog:error_message(type_error(objective_literal, Term)) -->
    { shown(Term, Shown) },
    [ '~w is no objective literal. Write a goal such as p(a), or its negation -p(a),'-[Shown], nl,
      'with a name that is not built into Prolog.'
    ].
prolog:error_message(domain_error(unquantified_goal, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w has ^ outside bagof/3 and setof/3.'-[Shown], nl,
      'To count over some variables only, name the goal by a rule.'
    ].
