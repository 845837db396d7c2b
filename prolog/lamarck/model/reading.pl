:- module(lamarck_reading,
          [ with_reading/2,             % +Module, :Goal
            model_module/1,             % -Module
            scratch_module/1,           % -Scratch
            note/2,                     % +Key, +Value
            noted/2,                    % +Key, -Value
            notes/2,                    % ?Key, -Value
            add_code/1,                 % +Clause
            definition/3,               % +Module, +Head, -Home
            goal_kind/3,                % +Module, +Goal, -Kind
            literal_predicate/3,        % +Literal, -Predicate, -Goal
            predicate_literal/3,        % +Predicate, ?Goal, -Literal
            predicate_clause/4,         % +Predicate, ?Goal, -Body, -Source
            has_rules/1,                % +Predicate
            declared_as/2,              % +Predicate, ?Kind
            paired/2,                   % +Predicate, -Opposite
            read_negations/1,           % +Module
            negated_predicate/1,        % -Predicate
            reading_stamps/1,           % -Stamps
            generation/2,               % +Head, -Generation
            refuse/2                    % +Formal, +Source
          ]).
:- autoload(errors, [model_error/3]).

/** <module> Reading the predicates of a model

A reading is what one grounding knows of the user's program: a trie of notes, and a
scratch module for the code that it writes. Nothing is read before it is reached,
and whatever is read gets a stamp, by which a later change is noticed.

A predicate is pred(Sign, Module, Name, Arity), with the Sign `+` or `-`. Module is
the model's own if the predicate is visible there; the literals of any other are
written `Module:Goal`. A Source is a clause reference, or `none`.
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

%!  home(+Module:atom, +Head, -Home:atom) is semidet.
%
%   Head, called in Module, is defined in Home. Does not autoload.

home(Module, Head, Home) :-
    '$get_predicate_attribute'(Module:Head, defined, 1),
    (   '$get_predicate_attribute'(Module:Head, imported, From)
    ->  Home = From
    ;   Home = Module
    ).

%!  readable(+Home:atom, +Head) is semidet.

readable(Home, Head) :-
    module_property(Home, class(Class)),
    memberchk(Class, [user, test, temporary]),
    Home \== lamarck,
    \+ sub_atom(Home, 0, _, _, lamarck_),
    \+ '$get_predicate_attribute'(Home:Head, foreign, 1).

%!  definition(+Module:atom, +Head, -Home:atom) is semidet.
%
%   Module has clauses for Head of its own, or imports them from the user's module
%   Home. What it inherits from `user` belongs to another model.

definition(Module, Head, Home) :-
    stamp(Module, Head),
    home(Module, Head, Home),
    (   Home == Module
    ->  true
    ;   Home \== user,
        \+ ( Module \== user, home(user, Head, Home), \+ '$c_current_predicate'(_, Module:Head) ),
        readable(Home, Head)
    ).

%!  goal_kind(+Module:atom, +Goal, -Kind) is det.
%
%   Kind is user(Predicate), `builtin`, or meta(Declaration) for a built-in that takes goals.

goal_kind(Module, Goal, Kind) :-
    functor(Goal, Name, Arity),
    (   noted(goal(Module, Arity, Name), Known)
    ->  Kind = Known
    ;   functor(Head, Name, Arity),
        head_kind(Module, Head, Kind),
        note(goal(Module, Arity, Name), Kind)
    ).

%!  head_kind(+Module:atom, +Head, -Kind) is det.

head_kind(Module, Head, Kind) :-
    functor(Head, Name, Arity),
    model_module(Model),
    (   model_name(Model, Name, Arity),
        (   Module == Model
        ->  true
        ;   \+ definition_with_clauses(Module, Head)
        )
    ->  Kind = user(pred(+, Model, Name, Arity))
    ;   '$define_predicate'(Module:Head),
        home(Module, Head, Home)
    ->  defined_kind(Module, Head, Home, Kind)
    ;   stamp(Module, Head),
        Kind = user(pred(+, Module, Name, Arity))
    ).

%!  definition_with_clauses(+Module:atom, +Head) is semidet.

definition_with_clauses(Module, Head) :-
    definition(Module, Head, Home),
    \+ \+ clause(Home:Head, _).

%!  model_name(+Model:atom, +Name:atom, +Arity:integer) is semidet.
%
%   The model declares or negates the predicate, which then hides a library's.

model_name(Model, Name, Arity) :-
    (   declared_as(pred(_, Model, Name, Arity), _)
    ->  true
    ;   noted(negated(Model, Name, Arity), _)
    ).

%!  defined_kind(+Module:atom, +Head, +Home:atom, -Kind) is det.

defined_kind(Module, Head, Home, Kind) :-
    (   '$get_predicate_attribute'(Home:Head, system, 1)
    ->  true
    ;   stamp(Module, Head)
    ),
    model_module(Model),
    (   ( Home == Model ; readable(Home, Head) ),
        \+ '$get_predicate_attribute'(Home:Head, foreign, 1)
    ->  functor(Head, Name, Arity),
        (   ( Module == Model ; definition(Model, Head, Home) )
        ->  Owner = Model
        ;   Owner = Home
        ),
        read_negations(Home),
        note(home(Owner, Arity, Name), Home),
        Kind = user(pred(+, Owner, Name, Arity))
    ;   '$get_predicate_attribute'(Home:Head, meta_predicate, Declaration)
    ->  Kind = meta(Declaration)
    ;   Kind = builtin
    ).

%!  predicate_home(+Predicate, -Home:atom) is semidet.

predicate_home(pred(_, Module, Name, Arity), Home) :-
    (   noted(home(Module, Arity, Name), Known)
    ->  Home = Known
    ;   functor(Head, Name, Arity),
        definition(Module, Head, Home)
    ).

%!  literal_predicate(+Literal, -Predicate, -Goal) is semidet.
%
%   For a literal of the model's own module. Goal is Literal without its sign.

literal_predicate(Literal, pred(Sign, Model, Name, Arity), Goal) :-
    callable(Literal),
    (   Literal = -(Goal)
    ->  Sign = (-),
        callable(Goal),
        Goal \= -(_)
    ;   Sign = (+),
        Goal = Literal
    ),
    model_module(Model),
    functor(Goal, Name, Arity).

%!  predicate_literal(+Predicate, ?Goal, -Literal) is det.

predicate_literal(pred(Sign, Module, Name, Arity), Goal, Literal) :-
    functor(Goal, Name, Arity),
    (   model_module(Module)
    ->  Named = Goal
    ;   Named = Module:Goal
    ),
    (   Sign == (+)
    ->  Literal = Named
    ;   Literal = -(Named)
    ).

%!  predicate_clause(+Predicate, ?Goal, -Body, -Source) is nondet.
%
%   Body is qualified. The rules of `-p` are those in the model and those beside `p`.

predicate_clause(pred(+, Module, Name, Arity), Goal, Home:Body, Source) :-
    predicate_home(pred(+, Module, Name, Arity), Home),
    functor(Goal, Name, Arity),
    clause(Home:Goal, Body, Source).
predicate_clause(pred(-, Module, Name, Arity), Goal, Home:Body, Source) :-
    findall(Home, negation_home(Module, Name, Arity, Home), Homes),
    sort(Homes, Distinct),
    '$member'(Home, Distinct),
    functor(Goal, Name, Arity),
    clause(Home:(-(Goal)), Body, Source).

%!  negation_home(+Module:atom, +Name:atom, +Arity:integer, -Home:atom) is nondet.

negation_home(Module, Name, Arity, Home) :-
    (   Owner = Module
    ;   predicate_home(pred(+, Module, Name, Arity), Owner),
        Owner \== user,
        read_negations(Owner)
    ),
    noted(negated(Owner, Name, Arity), Home).

%!  has_rules(+Predicate) is semidet.

has_rules(Predicate) :-
    \+ \+ predicate_clause(Predicate, _, _, _).

%!  read_negations(+Module:atom) is det.
%
%   Notes the predicates that Module has explicit negations of.

read_negations(Module) :-
    noted(negations(Module), _),
    !.
read_negations(Module) :-
    note(negations(Module), true),
    forall(( definition(Module, -(_), Home),
             clause(Home:(-(Goal)), _, Source)
           ),
           (   callable(Goal),
               Goal \= -(_)
           ->  functor(Goal, Name, Arity),
               note(negated(Module, Name, Arity), Home)
           ;   refuse(type_error(objective_literal, -(Goal)), Source)
           )).

%!  negated_predicate(-Predicate) is nondet.
%
%   Predicate is negative, and has rules or is declared. They come in standard order.

negated_predicate(Predicate) :-
    model_module(Model),
    findall(pred(-, Owner, Name, Arity),
            (   notes(negated(Module, Name, Arity), _),
                ( Module == Model -> true ; Module \== user ),
                functor(Head, Name, Arity),
                goal_kind(Module, Head, user(pred(_, Owner, _, _)))
            ;   notes(declared(_, pred(-, Owner, Name, Arity)), _)
            ),
            Found),
    sort(Found, Predicates),
    '$member'(Predicate, Predicates).

%!  declared_as(+Predicate, ?Kind) is nondet.
%
%   Some literals of Predicate are of the Kind `revisable` or `observable`.

declared_as(pred(Sign, Module, Name, Arity), Kind) :-
    ( Kind = revisable ; Kind = observable ),
    ( Sign = (+) ; Sign = (-) ),
    noted(declared(Kind, pred(Sign, Module, Name, Arity)), _).

%!  paired(+Predicate, -Opposite) is semidet.
%
%   The explicit negation of Predicate has rules, or is declared.

paired(pred(Sign, Module, Name, Arity), Opposite) :-
    (   Sign == (+)
    ->  Opposite = pred(-, Module, Name, Arity)
    ;   Opposite = pred(+, Module, Name, Arity)
    ),
    (   declared_as(Opposite, _)
    ->  true
    ;   Sign == (+)
    ->  \+ \+ negation_home(Module, Name, Arity, _)
    ;   has_rules(Opposite)
    ).
