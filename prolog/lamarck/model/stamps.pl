:- module(lamarck_stamps,
          [ stamp/2,                    % +Module, +Head
            reads_unwatched/1,          % +Goal
            reading_stamps/1,           % -Stamps
            stamps_can_be_trusted/0,
            quick_stamps/2,             % +Stamps, -Quick
            quick_stamps_hold/1,        % +Quick
            stamps_hold/1               % +Stamps
          ]).
:- use_module('../runtime/host').
:- use_module(reading).
:- use_module(library(lists), [member/2]).

/** <module> Noticing that what a grounding read has changed

Each predicate that is read gets a _stamp_, Module:Head-State. Its state is its generation, which
assert/1, retract/1 and reloading advance, with its number of clauses, since unload_file/1 and
abolish/1 remove clauses and leave the generation as it was.

Counting the clauses of a dynamic predicate takes linear time. So a cached model is first checked
by its _quick_ stamps: one for each module, of its generation and the size of its clauses, and the
stamps of the predicates that their module's state does not cover.
*/

%!  stamp(+Module:atom, +Head) is det.
%
%   Is called before the predicate that Head resolves to in Module is read.

stamp(Module, Head) :-
    functor(Head, Name, Arity),
    (   noted(stamp(Module, Arity, Name), _)
    ->  true
    ;   predicate_state(Module:Head, State),
        note(stamp(Module, Arity, Name), State)
    ).

%!  predicate_state(+Head, -State) is det.

predicate_state(Head, State) :-
    (   defined_property(Head, last_modified_generation(Generation))
    ->  ( predicate_property(Head, number_of_clauses(Count)) -> true ; Count = 0 ),
        ( predicate_property(Head, tabled) -> Tabled = true ; Tabled = false ),
        State = state(Generation, Count, Tabled)
    ;   State = undefined
    ).

%!  reads_unwatched(+Goal) is det.
%
%   The model may call Goal, whose answers can change with no stamp to tell.

reads_unwatched(Goal) :-
    strip_module(Goal, _, Plain),
    functor(Plain, Name, Arity),
    note(unwatched, Name/Arity).

%!  reading_stamps(-Stamps) is det.
%
%   Stamps is stamps(Flags, List), or unwatched(Predicate) if the grounding cannot be reused.

reading_stamps(Stamps) :-
    (   noted(unwatched, Predicate)
    ->  Stamps = unwatched(Predicate)
    ;   findall((Module:Head)-State,
                ( notes(stamp(Module, Arity, Name), State),
                  functor(Head, Name, Arity)
                ),
                List),
        flags_state(Flags),
        Stamps = stamps(Flags, List)
    ).

%!  flags_state(-State) is det.
%
%   The flags that change what unification and arithmetic answer.

flags_state(flags(Occurs, Rationals, Iso)) :-
    current_prolog_flag(occurs_check, Occurs),
    current_prolog_flag(prefer_rationals, Rationals),
    current_prolog_flag(iso, Iso).

%!  stamps_can_be_trusted is semidet.
%
%   Inside a transaction, and while a file is being reloaded, a thread sees clauses that no
%   generation accounts for.

stamps_can_be_trusted :-
    \+ current_transaction(_),
    \+ ( source_location(_, _),
         source_file_property(_, reloading)
       ).

%!  quick_stamps(+Stamps, -Quick) is det.
%
%   Is called before stamps_hold/1, so that a change between the two is not missed.

quick_stamps(stamps(Flags, List), quick(Flags, Modules, Uncovered)) :-
    findall(Module, ( member(Head-_, List), covering_module(Head, Module) ), Found),
    sort(Found, Distinct),
    findall(Module-State, ( member(Module, Distinct), module_state(Module, State) ), Modules),
    findall(Head-State, ( member(Head-State, List), uncovered(Head, State) ), Uncovered).

%!  covering_module(+Head, -Module:atom) is multi.

covering_module(Module:_, Module).
covering_module(Head, Module) :-
    defined_property(Head, imported_from(Module)).

%!  uncovered(+Head, +State) is semidet.
%
%   An import defines a predicate, and a thread changes its local one, with no trace in the module.

uncovered(Head, State) :-
    (   State == undefined
    ->  true
    ;   defined_property(Head, thread_local)
    ).

%!  module_state(+Module:atom, ?State) is semidet.

module_state(Module, Generation-Size) :-
    module_property(Module, last_modified_generation(Generation)),
    module_property(Module, program_size(Size)).

%!  quick_stamps_hold(+Quick) is semidet.

quick_stamps_hold(quick(Flags, Modules, Uncovered)) :-
    flags_state(Flags),
    forall(member(Module-State, Modules), module_state(Module, State)),
    same_states(Uncovered).

%!  stamps_hold(+Stamps) is semidet.

stamps_hold(stamps(Flags, List)) :-
    flags_state(Flags),
    same_states(List).

%!  same_states(+List:list(pair)) is semidet.

same_states([]).
same_states([Head-State|List]) :-
    predicate_state(Head, Now),
    Now == State,
    same_states(List).
