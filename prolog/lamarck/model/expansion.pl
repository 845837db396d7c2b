:- module(lamarck_expansion,
          [ unnamed/1,                  % ?Head
            model_head/1                % ?Head
          ]).
:- use_module('../runtime/host').
:- use_module(numeric_goals, [numeric_comparison/1]).
:- use_module(library(lists), [member/2]).

/** <module> Loading a model's source

In a module that imports library(lamarck), and in no other, three things happen
while it loads:

  - `false :- Body` becomes a clause of false/1, since false/0 belongs to the system;
  - the predicates that make a model become dynamic and multifile, so that their
    clauses may be scattered, as `-p` and `-q` are both clauses of (-)/1;
  - what is declared and has no rules so far becomes dynamic, so that make/0 does not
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
model_head(observable(_, _)).
model_head(unobservable(_)).
model_head(retractable(_)).
model_head(retractable(_, _)).
model_head(tolerable(_, _)).
model_head(exclusive(_)).

%!  loading_model(-Module:atom) is semidet.

loading_model(Module) :-
    \+ current_prolog_flag(xref, true),
    prolog_load_context(module, Module),
    module_property(lamarck, exports(Exports)),
    member(Name/Arity, Exports),
    functor(Head, Name, Arity),
    imports(Module, Head, Home),
    sub_atom(Home, 0, _, _, lamarck),
    !.

%!  imports(+Module:atom, +Head, -Home:atom) is semidet.
%
%   Not what Module merely inherits from `user`.

imports(Module, Head, Home) :-
    has_own_entry(Module:Head),
    defined_property(Module:Head, imported_from(Home)),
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
    \+ memberchk(Head, [false(_), ic(_), observable(_, _), tolerable(_, _), exclusive(_)]),
    arg(1, Head, Written),
    (   nonvar(Written),
        memberchk(Written, [not(Negated), \+ Negated])
    ->  Subject = Negated
    ;   Subject = Written
    ),
    callable(Subject),
    \+ memberchk(Subject, [-(_), _:_, _/_, _//_, (_ :- _), (:- _), (_ --> _), (_ => _)]),
    !,
    functor(Subject, Name, Arity),
    (   defined_property(Module:Subject, system)
    ->  true
    ;   Head = -(_)
    ->  (   defined_property(Module:Subject, imported_from(_))
        ->  true
        ;   defined_property(Module:Subject, defined),
            \+ \+ clause(Module:Subject, _)
        ->  discontiguous(Module:Name/Arity)
        ;   true
        )
    ;   defined_property(Module:Subject, defined)
    ->  true
    ;   dynamic(Module:Name/Arity)
    ).
declare_subject(_, _).

%!  renamed_in_model(+Clause, -Stored) is semidet.

renamed_in_model(Clause, Stored) :-
    renamed(Clause, Stored),
    loading_model(_).

%!  retraction(@Clause, -Goal) is semidet.
%
%   Goal retracts a Clause of a model's own predicates. SWI-Prolog 10 qualifies the body of a
%   multifile clause, so that a rule is found only with its module.

retraction(Clause, Goal) :-
    ( renamed(Clause, Stored) -> true ; Stored = Clause ),
    loading_model(Loading),
    strip_module(Loading:Stored, Outer, Plain),
    (   subsumes_term((_ :- _), Plain),
        Plain = (Qualified :- Body),
        nonvar(Body),
        strip_module(Outer:Qualified, _, Head),
        nonvar(Head),
        model_head(Head)
    ->  Goal = lamarck_expansion:retract_rule(Outer, Qualified, Body)
    ;   Stored \== Clause,
        Goal = retract(Stored)
    ).

%!  retract_rule(+Module:atom, ?Head, ?Body) is nondet.

:- public retract_rule/3.

retract_rule(Module, Head, Body) :-
    clause(Module:Head, Stored, Clause),
    (   strip_module(Module:Stored, Module, Body)
    ->  true
    ;   Stored = Body
    ),
    erase(Clause).

:- multifile system:term_expansion/2, system:goal_expansion/2, prolog:error_message//1,
             user:goal_expansion/2, user:message_hook/3.
:- dynamic user:goal_expansion/2, user:message_hook/3.

% Once library(apply_macros) is loaded, as by library(clpfd), it rewrites these in every module, to
% control that a model reads otherwise. A goal is expanded only once, and `user` goes first.
user:goal_expansion(Goal, Module:Goal) :-
    nonvar(Goal),
    memberchk(Goal, [forall(_, _), once(_), ignore(_)]),
    current_module(apply_macros),
    loading_model(Module).

% Under the flag `optimise`, or with library(arithmetic), value/1 would be refused as the clause is compiled.
user:goal_expansion(Goal, call(Name, Left, Right)) :-
    ( current_prolog_flag(optimise, true) -> true ; current_module(arithmetic) ),
    numeric_comparison(Goal),
    loading_model(_),
    Goal =.. [Name, Left, Right].

% These are everyday names in a model, which may well define its own.
user:message_hook(ignored_weak_import(_, lamarck:Name/1), warning, _) :-
    memberchk(Name, [holds, why, revision]).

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
system:goal_expansion(retract(Clause), Goal) :- retraction(Clause, Goal).
system:goal_expansion(retractall(Head), retractall(Stored)) :- renamed_in_model(Head, Stored).
