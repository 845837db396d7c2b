:- module(lamarck_changes,
          [ note_changes/2,             % +Goal, +Source
            recall_changes/0,
            reads_changed/1,            % +Predicate
            state_check/4,              % +Tree, ?Key, ?Source, -Code
            changes_made/1,             % -Changes
            undo_changes/1              % +Changes
          ]).
:- use_module(body).
:- use_module(predicates).
:- use_module(reading).
:- use_module(stamps, [stamped/1]).
:- use_module(stores).
:- use_module(trees).
:- autoload(library(assoc), [assoc_to_keys/2, empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).

/** <module> Models that change the database while they are grounded

A goal is read before it runs, so the stores (stores.pl) that a model may change are known in time.
That has three uses:

  - a static recursion that reads one keeps no answers from one call to the next (recursion.pl);
  - a dependent goal has one atom, and so is refused if it is called in two states;
  - a round that is thrown away leaves them as it found them.
*/

:- public same_state/3.

%!  note_changes(+Goal, +Source) is det.
%
%   The clause Source may call the qualified built-in Goal. That is a discovery if dependent goals
%   have been translated without knowing it.

note_changes(Goal, Source) :-
    forall(( store_access(Goal, changes, Store), \+ noted(changes(Store, Source), _) ),
           (   noted(checks_placed, _),
               \+ noted(changed(Store), _)
           ->  discover(changes(Store, Source)),
               note_change(Store, Source)
           ;   note_change(Store, Source)
           )).

%!  recall_changes is det.
%
%   Notes those that earlier rounds have discovered.

recall_changes :-
    findall(Store-Source, discovered(changes(Store, Source)), Known),
    forall(member(Store-Source, Known), note_change(Store, Source)).

%!  note_change(+Store, +Source) is det.

note_change(Store, Source) :-
    note(changes(Store, Source), true),
    note(changed(Store), true),
    next_number(changes, Count),
    note(change_count, Count),
    save(Store).

%!  save(?Store) is det.
%
%   A store that comes into being later was empty.

save(Store) :-
    (   was_saved(Store)
    ->  true
    ;   forall(( existing_store(Store), \+ was_saved(Store) ),
               ( store_contents(Store, Contents), note(contents(Store), Contents) )),
        note(saved(Store), true)
    ).

%!  was_saved(@Store) is semidet.

was_saved(Store) :-
    notes(saved(Saved), _),
    subsumes_term(Saved, Store),
    !.

%!  changes_made(-Changes:list(pair)) is det.
%
%   Changes has Store-Contents, as it was, for each store that the model may have changed. Of the
%   predicates that it does not name, those that it never reads are left to other threads.

changes_made(Changes) :-
    findall(Store,
            ( notes(changes(Store, _), _),
              (   subsumes_term(clauses(_, _/_), Store)
              ->  existing_store(Store)
              ;   existing_store(Store),
                  forall(Store = clauses(_, Predicate), stamped(Predicate))
              )
            ),
            Found),
    sort(Found, Stores),
    findall(Store-Contents,
            ( member(Store, Stores),
              ( noted(contents(Store), Contents) -> true ; Contents = [] )
            ),
            Changes).

%!  undo_changes(+Changes:list(pair)) is det.

undo_changes(Changes) :-
    forall(member(Store-Contents, Changes), restore_store(Store, Contents)).

%!  reads_changed(+Predicate) is semidet.
%
%   Predicate may read a store that the model changes.

reads_changed(Predicate) :-
    noted(change_count, Count),
    (   noted(reads_changed(Predicate, Count), Known)
    ->  true
    ;   reached([call(Predicate)], Uses),
        (   ( memberchk(late, Uses) ; member(reads(Store), Uses), notes(changes(Store, _), _) )
        ->  Known = true
        ;   Known = false
        ),
        note(reads_changed(Predicate, Count), Known)
    ),
    Known == true.

%!  state_check(+Tree, ?Key, ?Source, -Code) is semidet.
%
%   Code goes before a call to the table Key of the goal Tree. Fails if none is needed. What only
%   Tree itself changes, such as a memo, is its own affair.

state_check(Tree, Key, Source, lamarck_changes:same_state(Key, Stores, Source)) :-
    note(checks_placed, true),
    noted(change_count, _),
    findall(Use, direct_use(Tree, own, Use), Direct),
    reached(Direct, Uses),
    findall(Store,
            ( member(reads(Store), Uses),
              notes(changes(Store, Changer), _),
              \+ memberchk(changer(Changer), Uses)
            ),
            Found),
    sort(Found, Stores),
    Stores \== [].

%!  same_state(@Key, +Stores:list, +Source) is det.

same_state(Key, Stores, Source) :-
    copy_term_nat(Key, Plain),
    forall(member(Store, Stores),
           ( findall(Digest, ( existing_store(Store), digest(Store, Digest) ), Digests),
             (   noted(state(Store, Plain), Before)
             ->  (   Before == Digests
                 ->  true
                 ;   refuse(permission_error(reuse, changed(Store), Plain), Source)
                 )
             ;   note(state(Store, Plain), Digests)
             )
           )).

%!  digest(+Store, -Digest:atom) is det.
%
%   Outside a transaction, a predicate's generation tells that it need not be read again.

digest(Store, Digest) :-
    (   Store = clauses(Module, Name/Arity),
        \+ current_transaction(_),
        functor(Head, Name, Arity),
        predicate_property(Module:Head, last_modified_generation(Generation))
    ->  (   noted(digest(Store), Generation-Known)
        ->  Digest = Known
        ;   store_digest(Store, Digest),
            note(digest(Store), Generation-Digest)
        )
    ;   store_digest(Store, Digest)
    ).

%!  reached(+Direct:list, -Uses:list) is det.
%
%   Uses are the Direct ones, and those of all that they call.

reached(Direct, Uses) :-
    empty_assoc(None),
    foldl(reach, Direct, None, Seen),
    assoc_to_keys(Seen, Uses).

%!  reach(+Use, +Seen0, -Seen) is det.

reach(Use, Seen0, Seen) :-
    (   get_assoc(Use, Seen0, _)
    ->  Seen = Seen0
    ;   put_assoc(Use, Seen0, true, Seen1),
        ( Use = call(Predicate) -> predicate_uses(Predicate, Uses) ; Uses = [] ),
        foldl(reach, Uses, Seen1, Seen)
    ).

%!  predicate_uses(+Predicate, -Uses:list) is det.

predicate_uses(Predicate, Uses) :-
    (   noted(store_uses(Predicate), Known)
    ->  Uses = Known
    ;   findall(Use, predicate_use(Predicate, Use), Found),
        sort(Found, Uses),
        note(store_uses(Predicate), Uses)
    ).

%!  predicate_use(+Predicate, -Use) is nondet.

predicate_use(Predicate, reads(clauses(Home, Name/Arity))) :-
    Predicate = pred(+, Module, Name, Arity),
    (   predicate_head(Predicate, Home:Head)
    ->  predicate_property(Home:Head, dynamic)
    ;   Home = Module
    ).
predicate_use(Predicate, Use) :-
    \+ only_facts(Predicate),
    parsed_clause(Predicate, _, Tree, Source),
    direct_use(Tree, Source, Use).

%!  direct_use(+Tree, +Source, -Use) is nondet.
%
%   Use is call(Predicate), reads(Store), changer(Source) or `late`.

direct_use(Tree, Source, Use) :-
    tree_use(Tree, Used, _),
    (   Used = call(Predicate, _)
    ->  Use = call(Predicate)
    ;   Used = builtin(Goal)
    ->  store_access(Goal, Access, Store),
        ( Access == reads -> Use = reads(Store) ; Use = changer(Source) )
    ;   Used = late(_),
        ( Use = late ; Use = changer(Source) )
    ).
