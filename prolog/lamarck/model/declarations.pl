:- module(lamarck_declarations,
          [ with_declarations/2,        % +Module, :Goal
            declared/2,                 % +Kind, ?Literal
            direct_declarations/1,      % -Declarations
            directly_declared/4         % +Declarations, +Kind, ?Literal, -Cost
          ]).
:- use_module('../core', []).
:- use_module(classes).
:- use_module(inputs).
:- use_module(predicates).
:- use_module(reading).
:- use_module(translation).
:- autoload(binding, [declarations_enumerable/2]).

/** <module> Reading what a model declares revisable and observable

Declarations are asked about one literal at a time, as it is reached. Only the names
of their predicates are gathered beforehand, since the classes depend on them.
*/

:- meta_predicate with_declarations(+, 0), with_grounding(0).

%!  with_declarations(+Module:atom, :Goal) is semidet.
%
%   Runs Goal in a new reading and a new grounding. It finds the model, which is
%   released afterwards unless Goal acquires it, as the note `model`.

with_declarations(Module, Goal) :-
    with_reading(Module, with_grounding(( read_declarations(Module), Goal ))).

%!  with_grounding(:Goal) is semidet.

with_grounding(Goal) :-
    current_prolog_flag(lamarck_grounding_space, Bytes),
    setup_call_cleanup(lamarck_core:grounding_open(Bytes, Model),
                       ( note(model, Model), once(Goal) ),
                       ( lamarck_core:model_release(Model), lamarck_core:grounding_close )).

:- create_prolog_flag(lamarck_grounding_space, 0x40000000, [type(integer), keep(true)]).

%!  read_declarations(+Module:atom) is det.

read_declarations(Module) :-
    check_heads(Module),
    read_negations(Module),
    forall(( declaration(Module, Kind, Home:Head, Literal, Cost),
             clause(Home:Head, Body, Source)
           ),
           note_subject(Literal, Cost, Kind, Home:Body, Source)),
    add_code((declared(_, _, _) :- fail)),
    add_code((instance(_, _) :- fail)),
    forall(declaration(Module, Kind, Home:Head, Literal, Cost),
           ( declaration_code(Home:Head, Code),
             add_code((declared(Kind, Literal, Cost) :- Code))
           )),
    forall(notes(declared(revisable, Predicate), _), check_no_rules(Predicate)),
    findall(Kind-Predicate, notes(declared(Kind, Predicate), rules), Computed),
    forall('$member'(Kind-Predicate, Computed), ignore(list_if_slow(Kind, Predicate))).

%!  check_heads(+Module:atom) is det.
%
%   Prolog takes `not p :- ...` for a clause of not/1, which no body would reach.

check_heads(Module) :-
    (   definition(Module, not(_), Home),
        clause(Home:not(Goal), _, Source),
        nonvar(Goal)
    ->  refuse(type_error(objective_literal, not(Goal)), Source)
    ;   true
    ).

%!  declaration(+Module:atom, ?Kind:atom, -Head, -Literal, -Cost) is nondet.

declaration(Module, Kind, Home:Head, Literal, Cost) :-
    declaration_head(Kind, Literal, Cost, Head),
    definition(Module, Head, Home),
    \+ \+ clause(Home:Head, _).

%!  note_subject(@Literal, @Cost, +Kind:atom, +Body, +Source) is det.
%
%   Where the head does not show the predicate, the body is run, in a reading of its own.

note_subject(Literal, Cost, Kind, Body, Source) :-
    (   ( var(Literal) ; Literal = -(Goal), var(Goal) )
    ->  model_module(Module),
        with_reading(Module,
                     with_grounding(( prolog_code(Body, Source, Code),
                                      findall(Literal, Code, Literals)
                                    ))),
        forall('$member'(Each, Literals), note_literal(Each, Kind, rules, Source))
    ;   Body = _:true,
        ground(Literal)
    ->  note_literal(Literal, Kind, listed, Source),
        note_cost(Kind, Literal, Cost)
    ;   note_literal(Literal, Kind, rules, Source)
    ).

%!  note_literal(@Literal, +Kind:atom, +By:atom, +Source) is det.
%
%   The note is `listed` if all the literals of the predicate have a note of their cost,
%   and `rules` if the declarations must be asked.

note_literal(Literal, Kind, By, Source) :-
    (   literal_predicate(Literal, Predicate, Goal),
        (   noted(declared(Kind, Predicate), Known),
            memberchk(Known, [rules, By])
        ->  true
        ;   \+ reserved(Goal),
            note(declared(Kind, Predicate), By)
        )
    ->  true
    ;   var(Literal)
    ->  Declaration =.. [Kind, Literal],
        refuse(unbound(Declaration), Source)
    ;   refuse(type_error(objective_literal, Literal), Source)
    ).

%!  note_cost(+Kind:atom, +Literal, @Cost) is det.
%
%   The first counts.

note_cost(Kind, Literal, Cost) :-
    (   noted(cost(Kind, Literal), _)
    ->  true
    ;   note(cost(Kind, Literal), Cost)
    ).

%!  reserved(+Goal) is semidet.

reserved(Goal) :-
    (   '$get_predicate_attribute'(system:Goal, iso, 1)
    ->  true
    ;   memberchk(Goal, [not(_), [_|_], _:_, _/_, _//_, false(_), forall(_, _)])
    ).

%!  declaration_code(+Head, -Code) is det.
%
%   A declaration that is plain Prolog is noted, since it can be asked without a reading.

declaration_code(Home:Head, Guarded) :-
    goal_kind(Home, Head, user(Predicate)),
    prepare(Predicate),
    (   noted(Predicate, dependent)
    ->  forall(clause(Home:Head, Body, Source), prolog_code(Home:Body, Source, _))
    ;   noted(Predicate, plain)
    ->  true
    ;   note(indirect, true)
    ),
    prolog_code(Home:Head, none, _:Code),
    (   harmless(call(Predicate, Head))
    ->  Guarded = Code
    ;   Guarded = catch(Code, error(Formal, Place),
                        lamarck_declarations:blame(Formal, Place, Home:Head))
    ).

%!  blame(+Formal, ?Place, +Head) is det.

blame(Formal, Place, Head) :-
    (   clause(Head, Body, Source),
        Body \== true
    ->  lamarck_tabling:blame(Formal, Place, Source)
    ;   throw(error(Formal, Place))
    ).

%!  declared(+Kind:atom, ?Literal) is nondet.

declared(Kind, Literal) :-
    scratch_module(Scratch),
    Scratch:declared(Kind, Literal, _).

%!  direct_declarations(-Declarations) is det.
%
%   A list of declared(Kind, Literal, Cost, Goal), or `none` if some need a reading.

direct_declarations(Declarations) :-
    (   noted(indirect, _)
    ->  Declarations = none
    ;   model_module(Module),
        findall(declared(Kind, Literal, Cost, Goal),
                declaration(Module, Kind, Goal, Literal, Cost),
                Declarations)
    ).

%!  directly_declared(+Declarations, +Kind:atom, ?Literal, -Cost) is nondet.

directly_declared(Declarations, Kind, Literal, Cost) :-
    Declarations \== none,
    '$member'(Declaration, Declarations),
    copy_term(Declaration, declared(Kind, Literal, Cost, Goal)),
    call(Goal).

%!  check_no_rules(+Predicate) is det.
%
%   A rule whose head is revisable only in some instances is caught when it is grounded.

check_no_rules(Predicate) :-
    (   predicate_clause(Predicate, Goal, _, Source),
        predicate_literal(Predicate, Goal, Literal),
        copy_term(Literal, Instance),
        catch(once(declared(revisable, Instance)), error(instantiation_error, _), fail),
        Instance =@= Literal
    ->  refuse(permission_error(define, revisable, Literal), Source)
    ;   true
    ).

%!  list_if_slow(+Kind:atom, +Predicate) is semidet.
%
%   A declaration such as `revisable(ab(G)) :- member(G, Gates)` searches at each call. If
%   one literal takes many inferences, and all together not a thousand times as many, they
%   are listed in the notes.

list_if_slow(Kind, Predicate) :-
    direct_declarations(Declarations),
    predicate_literal(Predicate, _, Sample),
    within(0, once(directly_declared(Declarations, Kind, Sample, _))),
    ground(Sample),
    statistics(inferences, Before),
    within(0, forall(directly_declared(Declarations, Kind, Sample, _), true)),
    statistics(inferences, After),
    After - Before > 100,
    declarations_enumerable(Kind, Predicate),
    predicate_literal(Predicate, _, Literal),
    within(1000 * (After - Before),
           findall(Literal-Cost, directly_declared(Declarations, Kind, Literal, Cost), All)),
    sort(1, @<, All, Listed),
    forall('$member'(Literal-Cost, Listed), note(cost(Kind, Literal), Cost)),
    note(declared(Kind, Predicate), listed).

%!  within(+Inferences, +Goal) is semidet.
%
%   Allows a million more, so that the limit does not strike while a library is loading.

within(Inferences, Goal) :-
    Limit is Inferences + 1000000,
    catch(call_with_inference_limit(Goal, Limit, Result), error(_, _), fail),
    Result \== inference_limit_exceeded.
