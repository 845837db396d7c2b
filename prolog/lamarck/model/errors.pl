:- module(lamarck_model_errors,
          [ model_error/3,              % +Formal, +Source, -Error
            limit_error/4,              % +Limit, ?Place, ?Latest, -Error
            undeclared_error/4,         % +Module, +Kind, +Literal, -Error
            warn_missing/1,             % +Predicate
            warn_once/2                 % +Predicate, +Cause
          ]).
:- use_module('../options', [nearest/3]).
:- use_module(declarations).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> What is said when a model is wrong

Loaded when it is first needed.
*/

%!  model_error(+Formal, +Source, -Error) is det.
%
%   Error has the file and line of the clause Source, or else its predicate. The Formal
%   unbound(Term) is an instantiation error that shows Term.

model_error(unbound(Term), Source, error(instantiation_error, context(Predicate, Message))) :-
    !,
    source_predicate(Source, Predicate),
    unbound_text(Term, Text),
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
    (   subsumes_term(revisable(_), Term),
        Term = revisable(Pattern),
        nonvar(Pattern)
    ->  shown(Pattern, Shown),
        Format = 'no instance of the revisable ~w is reached; bind its arguments first, \c
                  or list its instances in the declaration'
    ;   shown(Term, Shown),
        Format = '~w must be ground here; bind its variables with an earlier goal'
    ),
    format(atom(Text), Format, [Shown]).

%!  shown(@Term, -Text:string) is det.

shown(Term, Text) :-
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(string(Text), '~W',
           [Copy, [quoted(true), numbervars(true), max_depth(8), spacing(next_argument)]]).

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

%!  undeclared_error(+Module:atom, +Kind:atom, @Literal, -Error) is det.

undeclared_error(_, Kind, Literal, error(instantiation_error, context(_, Message))) :-
    \+ ground(Literal),
    !,
    shown(Literal, Shown),
    format(atom(Message), 'the ~w ~w must be ground', [Kind, Shown]).
undeclared_error(Module, Kind, Literal, error(existence_error(Kind, Literal), context(_, Message))) :-
    with_declarations(Module, findall(Other, candidate(Kind, Literal, Other), Candidates)),
    (   nearest(Literal, Candidates, Nearest)
    ->  shown(Nearest, Shown),
        format(atom(Message), 'did you mean ~w?', [Shown])
    ;   format(atom(Message), 'declare it with ~w/1 in the module ~q', [Kind, Module])
    ).

%!  candidate(+Kind:atom, +Literal, -Other) is nondet.
%
%   Other is declared, and has the arguments of Literal where it leaves them open.

candidate(Kind, Literal, Other) :-
    limit(100000, catch(declared(Kind, Other), error(_, _), fail)),
    ignore(( compound(Literal),
             compound(Other),
             compound_name_arguments(Literal, _, Arguments),
             compound_name_arguments(Other, _, Arguments)
           )),
    Other \== Literal.

%!  warned(?Module:atom, ?Predicate) is nondet.

:- dynamic warned/2.

%!  warn_missing(+Predicate) is det.
%
%   Warns unless the predicate is dynamic.

warn_missing(Predicate) :-
    Predicate = pred(_, Module, Name, Arity),
    functor(Head, Name, Arity),
    (   '$get_predicate_attribute'(Module:Head, dynamic, 1)
    ->  true
    ;   warn_once(Predicate, no_rules)
    ).

%!  warn_once(+Predicate, +Cause) is det.

warn_once(Predicate, Cause) :-
    Predicate = pred(Sign, Module, Name, Arity),
    (   warned(Module, Predicate)
    ->  true
    ;   assertz(warned(Module, Predicate)),
        print_message(warning, lamarck(model_warning(Cause, Sign, Module, Name/Arity)))
    ).

:- multifile prolog:message//1, prolog:error_message//1.

prolog:message(lamarck(model_warning(declared_elsewhere(Kind, Home), _, _, Predicate))) -->
    [ '~q is ~w in the module ~q, but not in the model that uses it.'-[Predicate, Kind, Home], nl,
      'Declare it in the model too, or import the declarations.'
    ].
prolog:message(lamarck(model_warning(no_model, _, Module, _))) -->
    [ 'The module ~q has no revisables and no constraints, so there is nothing to revise.'-[Module], nl,
      'Load a model into it, or name the module of yours, as in Module:revise(R).'
    ].
prolog:message(lamarck(model_warning(no_rules, Sign, Module, Predicate))) -->
    { Sign == (-) -> Shown = (-), Scope = ', which covers both signs' ; Shown = '', Scope = '' },
    [ '~w~q has no rules in the module ~q, so it is false.'-[Shown, Predicate, Module], nl,
      'Define it, declare it revisable or observable, or add :- dynamic ~q~w.'-[Predicate, Scope]
    ].

prolog:error_message(permission_error(run, dependent_goal, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w depends on a revisable, an observable or explicit negation, so Prolog cannot run it'-[Shown], nl,
      'before a cut, as a condition, in a declaration, or inside findall/3 and the like.', nl,
      'Use not/1, at_least/2, at_most/2 or exactly/2 instead.'
    ].
prolog:error_message(permission_error(run, undefined_goal, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w is undefined, through a loop over not/1, and Prolog needs it true or false'-[Shown], nl,
      'before a cut, as a condition, or inside findall/3 and the like.'
    ].
prolog:error_message(permission_error(run, open_recursion, Goal)) -->
    { shown(Goal, Shown) },
    [ '~w is called through call/1 from within its own recursion. Call it directly.'-[Shown] ].
prolog:error_message(permission_error(catch, error_in_recursion, _)) -->
    [ 'An error in a recursive predicate was caught outside it, which leaves its answers incomplete.', nl,
      'Move catch/3 to the goal that raises the error.'
    ].
prolog:error_message(permission_error(define, revisable, Literal)) -->
    { shown(Literal, Shown) },
    [ '~w is revisable, so it can have no rules. Remove the rule or the declaration.'-[Shown] ].
prolog:error_message(permission_error(observe, revisable, Literal)) -->
    [ '~q is declared both revisable and observable. Remove one of the declarations.'-[Literal] ].
prolog:error_message(domain_error(cost, Cost)) -->
    [ '~q is no cost. Give a number that is 0 or more, or prior(P) with 0 < P =< 0.5.'-[Cost] ].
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
