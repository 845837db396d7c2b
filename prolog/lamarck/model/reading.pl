:- module(lamarck_reading,
          [ with_reading/2,             % +Module, :Goal
            model_module/1,             % -Module
            scratch_module/1,           % -Scratch
            note/2,                     % +Key, +Value
            noted/2,                    % +Key, -Value
            notes/2,                    % ?Key, -Value
            add_code/1,                 % +Clause
            stamp/2,                    % +Module, +Head
            reading_stamps/1,           % -Stamps
            generation/2,               % +Head, -Generation
            refuse/2                    % +Formal, +Source
          ]).
:- autoload(errors, [model_error/3]).

/** <module> The state of reading a model

A reading is what one grounding knows of the user's program: a trie of notes, and a
scratch module for the code that it writes. Nothing is read before it is reached,
and whatever is read gets a stamp, by which a later change is noticed.
A Source is the reference of the clause that something comes from, or `none`.
*/

:- meta_predicate with_reading(+, 0).

%!  with_reading(+Module:atom, :Goal) is semidet.
%
%   Runs Goal once, in a new reading of Module.

with_reading(Module, Goal) :-
    (   nb_current(lamarck_reading, Outer)
    ->  true
    ;   Outer = none
    ),
    setup_call_cleanup(open_reading(Module, Outer, Reading),
                       once(read_and_run(Reading, Goal)),
                       close_reading(Reading)),
    b_setval(lamarck_reading, Outer).

%!  read_and_run(+Reading, :Goal) is nondet.
%
%   An error that the user's own catch/3 has swallowed is thrown again.

read_and_run(Reading, Goal) :-
    b_setval(lamarck_reading, Reading),
    (   call(Goal)
    ->  Result = true
    ;   Result = fail
    ),
    (   noted(refused, Error)
    ->  throw(Error)
    ;   Result == true
    ).

%!  open_reading(+Module:atom, +Outer, -Reading) is det.
%
%   Prolog never frees a module, so a thread uses the same ones again: one for each depth
%   to which its readings nest.

open_reading(Module, Outer, reading(Module, Scratch, Notes)) :-
    (   Outer = reading(_, Taken, _)
    ->  atom_concat(Taken, '_inner', Scratch)
    ;   thread_self(Thread),
        thread_property(Thread, id(Number)),
        atom_concat(lamarck_scratch_, Number, Scratch)
    ),
    set_module(Scratch:base(system)),
    set_module(Scratch:class(library)),
    trie_new(Notes).

%!  close_reading(+Reading) is det.

close_reading(reading(_, Scratch, Notes)) :-
    forall(trie_gen(Notes, code(Arity, Name), _),
           ( functor(Head, Name, Arity),
             retractall(Scratch:Head)
           )),
    trie_destroy(Notes).

%!  model_module(-Module:atom) is det.

model_module(Module) :-
    b_getval(lamarck_reading, reading(Module, _, _)).

%!  scratch_module(-Scratch:atom) is det.

scratch_module(Scratch) :-
    b_getval(lamarck_reading, reading(_, Scratch, _)).

%!  note(+Key, +Value) is det.

note(Key, Value) :-
    b_getval(lamarck_reading, reading(_, _, Notes)),
    trie_update(Notes, Key, Value).

%!  noted(+Key, -Value) is semidet.

noted(Key, Value) :-
    b_getval(lamarck_reading, reading(_, _, Notes)),
    trie_lookup(Notes, Key, Value).

%!  notes(?Key, -Value) is nondet.
%
%   In an order that differs between processes.

notes(Key, Value) :-
    b_getval(lamarck_reading, reading(_, _, Notes)),
    trie_gen(Notes, Key, Value).

%!  add_code(+Clause) is det.
%
%   Adds `Head :- Body` to the scratch module.

add_code((Head :- Body)) :-
    b_getval(lamarck_reading, reading(_, Scratch, Notes)),
    functor(Head, Name, Arity),
    trie_update(Notes, code(Arity, Name), true),
    assertz(Scratch:(Head :- Body)).

%!  refuse(+Formal, +Source) is det.
%
%   Throws an error about a clause of the model.

refuse(Formal, Source) :-
    model_error(Formal, Source, Error),
    note(refused, Error),
    throw(Error).

%!  generation(+Head, -Generation) is det.
%
%   Changes whenever the definition that the qualified Head resolves to does.

generation(Head, Generation) :-
    (   '$get_predicate_attribute'(Head, defined, 1),
        '$get_predicate_attribute'(Head, last_modified_generation, Modified)
    ->  Generation = Modified
    ;   Generation = undefined
    ).

%!  reading_stamps(-Stamps:list(pair)) is det.
%
%   Each is Module:Head-Generation, as it was before the predicate was read.

reading_stamps(Stamps) :-
    findall((Module:Head)-Generation,
            ( notes(stamp(Module, Arity, Name), Generation),
              functor(Head, Name, Arity)
            ),
            Stamps).

%!  stamp(+Module:atom, +Head) is det.

stamp(Module, Head) :-
    functor(Head, Name, Arity),
    (   noted(stamp(Module, Arity, Name), _)
    ->  true
    ;   generation(Module:Head, Generation),
        note(stamp(Module, Arity, Name), Generation)
    ).
