:- module(lamarck_vocabulary, [model_vocabulary/2]).
:- use_module('../runtime/host').
:- use_module(binding).
:- use_module(body).
:- use_module(builtins).
:- use_module(declarations).
:- use_module(expansion).
:- use_module(predicates).
:- use_module(trees).
:- use_module(library(lists), [member/2]).

/** <module> The literals that a model is about

A module may hold a user's main/0 beside the model, so not all its predicates can be run.
Those that are logic are picked out: they can list their instances, and use no built-in
but for unification, comparison, arithmetic and the walking of lists and ranges.
*/

%!  model_vocabulary(+Module:atom, -Literals:list) is det.
%
%   Each is the most general literal of a predicate.

model_vocabulary(Module, Literals) :-
    with_declarations(Module, [],
                      ( findall(Predicate, candidate(Module, Predicate), Found),
                        sort(Found, Predicates),
                        findall(Literal,
                                ( member(Predicate, Predicates),
                                  listable(Predicate),
                                  predicate_literal(Predicate, _, Literal)
                                ),
                                Literals)
                      )).

%!  candidate(+Module:atom, -Predicate) is nondet.

candidate(_, Predicate) :-
    ( negated_predicate(Predicate) ; declared_predicate(_, Predicate) ),
    \+ constraints_predicate(Predicate).
candidate(Module, Predicate) :-
    current_predicate(Module:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    functor(Head, Name, Arity),
    \+ model_head(Head),
    definition(Module, Head, Module),
    \+ defined_property(Module:Head, multifile),
    goal_kind(Module, Head, user(Predicate)).

%!  listable(+Predicate) is semidet.

listable(Predicate) :-
    (   declared_as(Predicate, _),
        \+ has_rules(Predicate)
    ->  enumerable(Predicate, reached)
    ;   has_rules(Predicate),
        logical(Predicate),
        enumerable(Predicate, reached)
    ).

%!  logical(+Predicate) is semidet.

logical(Predicate) :-
    assuming(logical(Predicate),
             forall(( parsed_clause(Predicate, _, Tree, _), tree_use(Tree, Used, Place) ),
                    ( Place \== prolog, logical_use(Used) ))).

%!  logical_use(+Used) is semidet.

logical_use(true).
logical_use(numeric).
logical_use(call(Predicate, _)) :-
    logical(Predicate).
logical_use(builtin(Module:Goal)) :-
    (   builtin_raises_no_error(Module:Goal)
    ->  true
    ;   functor(Goal, Name, _),
        memberchk(Name, [is, <, >, =<, >=, =:=, =\=, between, succ, member, memberchk, length])
    ).
