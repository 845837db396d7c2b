:- module(lamarck_expansion,
          [ unnamed/1,                  % ?Head
            model_head/1                % ?Head
          ]).

/** <module> Loading a model's source

In a module that imports library(lamarck), and in no other, three things happen
while it loads:

  - `false :- Body` becomes a clause of false/1, since false/0 belongs to the system;
  - the predicates that make a model become dynamic and multifile, so that their
    clauses may be scattered, as `-p` and `-q` are both clauses of (-)/1;
  - a revisable or observable without rules becomes dynamic, so that make/0 does not
    list it as undefined, and the clauses of `p` may stand among those of `-p`.
*/

%!  unnamed(?Head) is semidet.
%
%   Head is what the head `false` is stored as.

unnamed(false('$unnamed')).

%!  model_head(?Head) is nondet.

model_head(false(_)).
model_head(ic(_)).
model_head(-(_)).
model_head(revisable(_)).
model_head(revisable(_, _)).
model_head(observable(_)).

%!  loading_model(-Module:atom) is semidet.

loading_model(Module) :-
    \+ current_prolog_flag(xref, true),
    prolog_load_context(module, Module),
    module_property(lamarck, exports(Exports)),
    '$member'(Name/Arity, Exports),
    functor(Head, Name, Arity),
    imports(Module, Head, Home),
    sub_atom(Home, 0, _, _, lamarck),
    !.

%!  imports(+Module:atom, +Head, -Home:atom) is semidet.
%
%   Not what Module merely inherits from `user`.

imports(Module, Head, Home) :-
    '$c_current_predicate'(_, Module:Head),
    '$get_predicate_attribute'(Module:Head, imported, Home),
    Home \== user.

%!  renamed(+Clause, -Stored) is semidet.

renamed(Clause, Stored) :-
    unnamed(Unnamed),
    (   Clause == false
    ->  Stored = Unnamed
    ;   subsumes_term(_:_, Clause)
    ->  Clause = Module:Inner,
        Stored = Module:Renamed,
        renamed(Inner, Renamed)
    ;   subsumes_term((_ :- _), Clause),
        Clause = (Head :- Body),
        Stored = (Renamed :- Body),
        renamed(Head, Renamed)
    ).

%!  expanded(+Clause, -Stored) is semidet.
%
%   Declares what Clause needs. Fails if it is to be stored as it is.

expanded(Clause, Stored) :-
    (   Clause = (Head :- _)
    ->  nonvar(Head)
    ;   Head = Clause
    ),
    (   Head == false
    ->  true
    ;   model_head(Head)
    ),
    loading_model(Module),
    declare_model(Module),
    (   renamed(Clause, Stored)
    ->  true
    ;   declare_subject(Head, Module),
        fail
    ).

%!  declare_model(+Module:atom) is det.
%
%   Once for each load of a file, since reloading forgets what was declared.

declare_model(Module) :-
    prolog_load_context(stream, Stream),
    prolog_load_context(source, Source),
    (   source_file_property(Source, load_count(Count))
    ->  true
    ;   Count = 0
    ),
    Load = load(Module, Stream, Source, Count),
    (   nb_current(lamarck_declared, Load)
    ->  true
    ;   forall(( model_head(Head),
                 \+ imports(Module, Head, _),
                 functor(Head, Name, Arity)
               ),
               ( dynamic(Module:Name/Arity),
                 multifile(Module:Name/Arity)
               )),
        nb_setval(lamarck_declared, Load)
    ).

%!  declare_subject(+Head, +Module:atom) is det.

declare_subject(Head, Module) :-
    arg(1, Head, Subject),
    callable(Subject),
    Head \= false(_),
    Head \= ic(_),
    \+ memberchk(Subject, [-(_), _:_, _/_, _//_]),
    !,
    functor(Subject, Name, Arity),
    (   '$get_predicate_attribute'(Module:Subject, system, 1)
    ->  true
    ;   Head = -(_)
    ->  (   '$get_predicate_attribute'(Module:Subject, imported, _)
        ->  true
        ;   '$get_predicate_attribute'(Module:Subject, number_of_clauses, Count),
            Count > 0
        ->  discontiguous(Module:Name/Arity)
        ;   true
        )
    ;   '$get_predicate_attribute'(Module:Subject, defined, 1)
    ->  true
    ;   dynamic(Module:Name/Arity)
    ).
declare_subject(_, _).

%!  renamed_in_model(+Clause, -Stored) is semidet.

renamed_in_model(Clause, Stored) :-
    renamed(Clause, Stored),
    loading_model(_).

:- multifile system:term_expansion/2, system:goal_expansion/2, prolog:error_message//1.

prolog:error_message(permission_error(modify, static_procedure, Predicate)) -->
    { Predicate == false/0 },
    [ 'No permission to modify static procedure `false/0\'', nl,
      'A constraint that is built at run time is written false(Name) :- Body, or ic(Literals).'
    ].

system:term_expansion(Clause, Stored) :-
    nonvar(Clause),
    expanded(Clause, Stored).

system:goal_expansion(assert(Clause), assert(Stored)) :- renamed_in_model(Clause, Stored).
system:goal_expansion(asserta(Clause), asserta(Stored)) :- renamed_in_model(Clause, Stored).
system:goal_expansion(assertz(Clause), assertz(Stored)) :- renamed_in_model(Clause, Stored).
system:goal_expansion(retract(Clause), retract(Stored)) :- renamed_in_model(Clause, Stored).
system:goal_expansion(retractall(Head), retractall(Stored)) :- renamed_in_model(Head, Stored).
