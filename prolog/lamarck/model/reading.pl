:- module(lamarck_reading,
          [ with_reading/3,             % +Module, +Discoveries, :Goal
            model_module/1,             % -Module
            scratch_module/1,           % -Scratch
            add_code/1,                 % +Clause
            note/2,                     % +Key, +Value
            noted/2,                    % +Key, -Value
            notes/2,                    % ?Key, -Value
            next_number/2,              % +Counter, -Number
            note_numbers/0,
            has_numbers/0,
            note_numeric_terms/0,
            has_numeric_terms/0,
            prolog_context/1,           % -Context
            set_prolog_context/1,       % +Context
            discover/1,                 % +Discovery
            discovered/1,               % ?Discovery
            new_discoveries/1,          % -Discoveries
            refuse/2,                   % +Formal, +Source
            refused/1,                  % -Exception
            abandon_reading/1           % +Exception
          ]).
:- use_module(errors, [model_error/3]).
:- use_module(library(lists), [member/2]).

/** <module> The state of reading a model

A _reading_ is what one round of grounding knows of the user's program. Nothing is read before it
is reached. It has a scratch module for the code that it writes, and a trie of notes. Each kind of
note belongs to one module, which gives the others a named predicate for it.

Some things that decide how a clause is translated come to light only after it has been. Such a
_discovery_ makes the grounder start a new round, whose reading knows it from the start:

  | part(Module)                   | the model calls a dependent predicate of Module (parts.pl) |
  | dependent_clause(Source)       | that clause builds a dependent goal as it runs (translation.pl) |
  | compares_numbers(Source)       | a variable that is bound to value/1 or sum/2 may be compared in or below that clause (tabling.pl) |
  | recursive_sum(Source)          | a comparison of that clause depends on itself (comparisons.pl) |
  | waits(Predicate, Place, Cause) | that argument should be bound before a call (ordering.pl) |
  | changes(Store, Source)         | that clause changes what a dependent goal may read (changes.pl) |

A Source is the reference of the clause that something comes from, or `none`.
*/

:- meta_predicate with_reading(+, +, 0).

%!  with_reading(+Module:atom, +Discoveries:list, :Goal) is semidet.
%
%   Runs Goal once, in a new reading of Module.

with_reading(Module, Discoveries, Goal) :-
    (   nb_current(lamarck_reading, Outer)
    ->  true
    ;   Outer = none
    ),
    setup_call_cleanup(open_reading(Module, Outer, Reading),
                       once(read_and_run(Reading, Discoveries, Goal)),
                       close_reading(Reading)),
    b_setval(lamarck_reading, Outer).

%!  read_and_run(+Reading, +Discoveries:list, :Goal) is nondet.
%
%   An exception that the user's own catch/3 has swallowed is thrown again.

read_and_run(Reading, Discoveries, Goal) :-
    b_setval(lamarck_reading, Reading),
    forall(member(Discovery, Discoveries), note(discovery(Discovery), old)),
    (   call(Goal)
    ->  Result = true
    ;   Result = fail
    ),
    (   refused(Exception),
        new_discoveries([])
    ->  throw(Exception)
    ;   Result == true
    ).

%!  open_reading(+Module:atom, +Outer, -Reading) is det.
%
%   Prolog never frees a module, so a thread uses the same ones again: one for each depth
%   to which its readings nest.

open_reading(Module, Outer, reading(Module, Scratch, Notes, none)) :-
    (   Outer = reading(_, Taken, _, _)
    ->  atom_concat(Taken, '_inner', Scratch)
    ;   thread_self(Thread),
        thread_property(Thread, id(Number)),
        atom_concat(lamarck_scratch_, Number, Scratch)
    ),
    set_module(Scratch:base(system)),
    set_module(Scratch:class(library)),
    trie_new(Notes).

%!  close_reading(+Reading) is det.

close_reading(reading(_, Scratch, Notes, _)) :-
    forall(trie_gen(Notes, code(Arity, Name), _),
           ( functor(Head, Name, Arity),
             retractall(Scratch:Head)
           )),
    trie_destroy(Notes).

%!  model_module(-Module:atom) is det.

model_module(Module) :-
    b_getval(lamarck_reading, reading(Module, _, _, _)).

%!  scratch_module(-Scratch:atom) is det.

scratch_module(Scratch) :-
    b_getval(lamarck_reading, reading(_, Scratch, _, _)).

%!  add_code(+Clause) is det.
%
%   Adds `Head :- Body` to the scratch module.

add_code((Head :- Body)) :-
    b_getval(lamarck_reading, reading(_, Scratch, Notes, _)),
    functor(Head, Name, Arity),
    trie_update(Notes, code(Arity, Name), true),
    assertz(Scratch:(Head :- Body)).

%!  note(+Key, +Value) is det.
%
%   SWI-Prolog 9.0 miscounts the references to atoms when one compound value replaces another.

note(Key, Value) :-
    b_getval(lamarck_reading, reading(_, _, Notes, _)),
    ( compound(Value) -> trie_update(Notes, Key, 0) ; true ),
    trie_update(Notes, Key, Value).

%!  noted(+Key, -Value) is semidet.

noted(Key, Value) :-
    b_getval(lamarck_reading, reading(_, _, Notes, _)),
    trie_lookup(Notes, Key, Value).

%!  notes(?Key, -Value) is nondet.
%
%   In an order that differs between processes.

notes(Key, Value) :-
    b_getval(lamarck_reading, reading(_, _, Notes, _)),
    trie_gen(Notes, Key, Value).

%!  next_number(+Counter:atom, -Number:positive_integer) is det.

next_number(Counter, Number) :-
    (   noted(counter(Counter), Last)
    ->  Number is Last + 1
    ;   Number = 1
    ),
    note(counter(Counter), Number).

%!  note_numbers is det.
%!  has_numbers is semidet.
%
%   The model has a comparison of quantities or sums. The code for those is loaded only then.

note_numbers :-
    note(numbers, true).

has_numbers :-
    noted(numbers, _).

%!  note_numeric_terms is det.
%!  has_numeric_terms is semidet.
%
%   Some goal has value/1 or sum/2 in it, whatever for.

note_numeric_terms :-
    note(numeric_terms, true).

has_numeric_terms :-
    noted(numeric_terms, _).

%!  prolog_context(-Context) is det.
%!  set_prolog_context(+Context) is det.
%
%   What recursion.pl knows of the static goals that are running. It is `none` at first, and
%   backtracking restores it.

prolog_context(Context) :-
    b_getval(lamarck_reading, reading(_, _, _, Context)).

set_prolog_context(Context) :-
    b_getval(lamarck_reading, Reading),
    setarg(4, Reading, Context).

%!  discover(+Discovery) is det.

discover(Discovery) :-
    (   noted(discovery(Discovery), _)
    ->  true
    ;   note(discovery(Discovery), new)
    ).

%!  discovered(?Discovery) is nondet.
%
%   Discovery was made in an earlier round.

discovered(Discovery) :-
    notes(discovery(Discovery), old).

%!  new_discoveries(-Discoveries:list) is det.

new_discoveries(Discoveries) :-
    findall(Discovery, notes(discovery(Discovery), new), Found),
    sort(Found, Discoveries).

%!  refuse(+Formal, +Source) is det.
%
%   Throws an error about a clause of the model.

refuse(Formal, Source) :-
    model_error(Formal, Source, Error),
    abandon_reading(Error).

%!  abandon_reading(+Exception) is det.
%
%   Throws Exception so that no catch/3 of the user's can make the reading seem whole.

abandon_reading(Exception) :-
    note(abandoned, Exception),
    throw(Exception).

%!  refused(-Exception) is semidet.
%
%   The reading has been abandoned with Exception.

refused(Exception) :-
    noted(abandoned, Exception).
