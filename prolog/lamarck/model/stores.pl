:- module(lamarck_stores,
          [ store_access/3,             % +Goal, -Access, -Store
            existing_store/1,           % ?Store
            store_contents/2,           % +Store, -Contents
            store_digest/2,             % +Store, -Digest
            restore_store/2             % +Store, +Contents
          ]).
:- use_module('../runtime/host').
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> The places where Prolog code keeps state

A Store is clauses(Module, Name/Arity), variable(Key), flag(Key), record(Key) or prolog_flag(Key).
What a goal does not show before it runs is left unbound.
*/

%!  store_access(+Goal, -Access:oneof([reads, changes]), -Store) is nondet.
%
%   Goal is a qualified built-in.

store_access(Module:Goal, Access, Store) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [First|_]),
    accessor(Kind, Access, Names),
    memberchk(Name, Names),
    (   Kind == clauses
    ->  clause_store(Module:First, Store)
    ;   Kind == reference
    ->  member(Store, [clauses(Module, _), record(_)])
    ;   ( atomic(First) -> Store =.. [Kind, First] ; functor(Store, Kind, 1) )
    ).

%!  accessor(?Kind:atom, ?Access:atom, ?Names:list(atom)) is nondet.

accessor(clauses, changes, [assert, asserta, assertz, retract, retractall, abolish]).
accessor(clauses, reads, [clause, retract]).
accessor(reference, changes, [erase]).
accessor(variable, changes, [nb_setval, b_setval, nb_linkval, nb_delete]).
accessor(variable, reads, [nb_getval, b_getval, nb_current]).
accessor(flag, changes, [flag, set_flag]).
accessor(flag, reads, [flag, get_flag]).
accessor(record, changes, [recorda, recordz]).
accessor(record, reads, [recorded]).
accessor(prolog_flag, changes, [set_prolog_flag]).
accessor(prolog_flag, reads, [current_prolog_flag]).

%!  clause_store(+Clause, -Store) is det.
%
%   Clause is qualified, and may be a head or a predicate indicator.

clause_store(Qualified, Store) :-
    strip_module(Qualified, Module, Clause),
    (   \+ callable(Clause)
    ->  Store = clauses(Module, _)
    ;   Clause = (Head :- _)
    ->  clause_store(Module:Head, Store)
    ;   memberchk(Clause, [_:_, _/_])
    ->  Store = clauses(Module, _)
    ;   functor(Clause, Name, Arity),
        ( defined_property(Module:Clause, imported_from(Home)) -> true ; Home = Module ),
        Store = clauses(Home, Name/Arity)
    ).

%!  existing_store(?Store) is nondet.
%
%   Store is ground, and belongs neither to the system nor to the grounder.

existing_store(clauses(Module, Name/Arity)) :-
    current_predicate(Module:Name/Arity),
    users_key(Name),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, dynamic),
    \+ predicate_property(Module:Head, imported_from(_)).
existing_store(variable(Key)) :-
    nb_current(Key, _),
    users_key(Key).
existing_store(flag(Key)) :-
    current_flag(Key),
    users_key(Key).
existing_store(record(Key)) :-
    current_key(Key),
    users_key(Key).
existing_store(prolog_flag(Key)) :-
    current_prolog_flag(Key, _).

%!  users_key(+Key) is semidet.

users_key(Key) :-
    \+ ( atom(Key), member(Prefix, [$, lamarck_]), sub_atom(Key, 0, _, _, Prefix) ).

%!  store_contents(+Store, -Contents:list(pair)) is det.
%
%   Each is Reference-Term. A value has the Reference `none`.

store_contents(Store, Contents) :-
    findall(Reference-Term, stored(Store, Reference, Term), Contents).

%!  stored(+Store, -Reference, -Term) is nondet.

stored(clauses(Module, Name/Arity), Reference, (Head :- Body)) :-
    functor(Head, Name, Arity),
    clause(Module:Head, Body, Reference).
stored(record(Key), Reference, Term) :-
    recorded(Key, Term, Reference).
stored(variable(Key), none, Value) :-
    nb_current(Key, Value).
stored(flag(Key), none, Value) :-
    get_flag(Key, Value).
stored(prolog_flag(Key), none, Value) :-
    current_prolog_flag(Key, Value).

%!  store_digest(+Store, -Digest:atom) is det.
%
%   Digest is the same again if what was taken out has been put back.

store_digest(Store, Digest) :-
    store_contents(Store, Contents),
    pairs_values(Contents, Terms),
    copy_term_nat(Terms, Plain),
    variant_sha1(Plain, Digest).

%!  restore_store(+Store, +Contents:list(pair)) is det.
%
%   The clauses before the first difference stay, and so keep their file and line.

restore_store(Store, Contents) :-
    store_contents(Store, Now),
    differing(Now, Contents, Extra, Missing),
    maplist(take_out(Store), Extra),
    maplist(put_back(Store), Missing).

%!  differing(+One:list, +Other:list, -OneRest:list, -OtherRest:list) is det.

differing(One, Other, OneRest, OtherRest) :-
    (   One = [First|Firsts],
        Other = [Second|Seconds],
        First =@= Second
    ->  differing(Firsts, Seconds, OneRest, OtherRest)
    ;   OneRest = One,
        OtherRest = Other
    ).

%!  take_out(+Store, +Item:pair) is det.

take_out(Store, Reference-_) :-
    (   Reference \== none
    ->  catch(ignore(erase(Reference)), error(existence_error(_, _), _), true)   % another thread was first
    ;   Store = variable(Key)
    ->  nb_delete(Key)
    ;   Store = flag(Key)
    ->  set_flag(Key, 0)
    ;   true
    ).

%!  put_back(+Store, +Item:pair) is det.

put_back(clauses(Module, _), _-Clause) :-
    assertz(Module:Clause).
put_back(record(Key), _-Term) :-
    recordz(Key, Term).
put_back(variable(Key), _-Value) :-
    nb_setval(Key, Value).
put_back(flag(Key), _-Value) :-
    set_flag(Key, Value).
put_back(prolog_flag(Key), _-Value) :-
    set_prolog_flag(Key, Value).
