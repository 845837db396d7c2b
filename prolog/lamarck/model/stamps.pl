:- module(lamarck_stamps,
          [ stamp/2,                    % +Module, +Head
            stamped/1,                  % +Indicator
            reads_unwatched/1,          % +Goal
            reads_syntax/0,
            watching_random/1,          % :Goal
            reading_stamps/1,           % -Stamps
            stamps_can_be_trusted/0,
            quick_stamps/2,             % +Stamps, -Quick
            quick_stamps_hold/1,        % +Quick
            stamps_hold/1               % +Stamps
          ]).
:- use_module('../runtime/host').
:- use_module(reading).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Noticing that what a grounding read has changed

Each predicate that is read gets a _stamp_, Module:Head-State. Its state is its generation, which
assert/1, retract/1 and reloading advance, with its number of clauses, since unload_file/1 and
abolish/1 remove clauses and leave the generation as it was.

Counting the clauses of a dynamic predicate takes linear time. So a cached model is first checked
by its _quick_ stamps: one for each module, of its generation and the size of its clauses, and the
stamps of the predicates that their module's state does not cover.
*/

:- meta_predicate watching_random(0).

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

%!  stamped(+Indicator) is semidet.
%
%   A predicate Name/Arity has been read, in some module.

stamped(Name/Arity) :-
    once(notes(stamp(_, Arity, Name), _)).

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

%!  reads_syntax is det.
%
%   The model may turn a term into text, or text into a term.

reads_syntax :-
    note(reads_syntax, true).

%!  watching_random(:Goal) is semidet.
%
%   An expression that is built as the model runs may draw a random number, which no clause shows.

watching_random(Goal) :-
    random_state(Before),
    once(Goal),
    ( random_state(Before) -> true ; reads_unwatched(random(_)) ).

%!  random_state(?State) is semidet.

random_state(State) :-
    ( random_property(state(Now)) -> State = Now ; State = unknown ).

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
        ( noted(reads_syntax, _) -> model_module(Model), Syntax = module(Model) ; Syntax = none ),
        Flags = flags(Syntax, _, _),
        flags_state(Flags),
        Stamps = stamps(Flags, List)
    ).

%!  flags_state(+State) is semidet.
%
%   State is flags(Syntax, Values, Digest). Values are those of the flags that change what unification
%   and arithmetic answer. If Syntax is module(Module), Digest is of what changes its terms as text.

flags_state(flags(Syntax, Values, Digest)) :-
    maplist(flag_value,
            [ occurs_check, prefer_rationals, iso, float_overflow, float_zero_div, float_undefined,
              float_underflow, float_rounding, max_rational_size, max_rational_size_action
            ],
            Values),
    (   Syntax = module(Module)
    ->  findall(op(Priority, Type, Name),
                ( member(Each, [Module, user]), current_op(Priority, Type, Each:Name) ),
                Found),
        msort(Found, Operators),
        maplist(flag_value,
                [ double_quotes, back_quotes, character_escapes, float_format, rational_syntax, var_prefix,
                  write_attributes
                ],
                Settings),
        variant_sha1(Operators-Settings, Digest)
    ;   Digest = none
    ).

%!  flag_value(+Flag:atom, ?Value) is semidet.

flag_value(Flag, Value) :-
    ( current_prolog_flag(Flag, Now) -> Value = Now ; Value = unset ).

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
