:- module(lamarck_declarations,
          [ with_grounding/3,           % +Module, +Discoveries, :Goal
            grounding_model/1,          % -Model
            read_declarations/0,
            with_declarations/3,        % +Module, +Discoveries, :Goal
            direct_declarations/1,      % -Declarations
            directly_declared/4         % +Declarations, +Kind, ?Literal, -Cost
          ]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/host').
:- use_module(binding, [declarations_enumerate/3]).
:- use_module(classes).
:- use_module(costs, [negated_cost/2]).
:- use_module(inputs).
:- use_module(overlaps, [check_one_way/1, overlap/2]).
:- use_module(parts).
:- use_module(pattern_code, [read_patterns/1]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(retractable, [note_retractable/3]).
:- use_module(tabling, [blame/3]).
:- use_module(translation).
:- use_module(user_tables, [forget_tabled_copies/0]).
:- use_module(library(lists), [member/2]).

/** <module> Reading what a model declares

Declarations are asked about one literal at a time, as it is reached. Only the names of their
predicates are gathered beforehand, since the classes depend on them.
*/

:- meta_predicate with_grounding(+, +, 0), with_declarations(+, +, 0).

:- create_prolog_flag(lamarck_grounding_space, 0x40000000, [type(integer), keep(true)]).

%!  with_grounding(+Module:atom, +Discoveries:list, :Goal) is semidet.
%
%   Runs Goal in a new reading and a new grounding.

with_grounding(Module, Discoveries, Goal) :-
    current_prolog_flag(lamarck_grounding_space, Bytes),
    with_reading(Module, Discoveries,
                 setup_call_cleanup(lamarck_core:grounding_open(Bytes, Model),
                                    ( note(model, Model),
                                      start_translation,
                                      call_cleanup(once(Goal), forget_tabled_copies)
                                    ),
                                    ( lamarck_core:model_release(Model), lamarck_core:grounding_close ))).

%!  grounding_model(-Model) is det.
%
%   Model is what the grounding fills. It is released afterwards unless it has been acquired.

grounding_model(Model) :-
    noted(model, Model).

%!  with_declarations(+Module:atom, +Discoveries:list, :Goal) is semidet.
%
%   Goal may ask declared/2.

with_declarations(Module, Discoveries, Goal) :-
    with_grounding(Module, Discoveries, ( read_declarations, Goal )).

%!  read_declarations is det.
%
%   The model's own come before those of its parts, whose costs they override.

read_declarations :-
    forall(declaring_module(Module), ( check_heads(Module), read_negations(Module) )),
    findall(Kind-Literal-Cost-Head, declaration(Kind, Head, Literal, Cost), Heads),
    forall(( member(Kind-Literal-Cost-(Home:Head), Heads),
             Kind \== quantity,
             clause(Home:Head, Body, Source)
           ),
           note_subject(Literal, Cost, Kind, Home:Body, Source)),
    ( has_patterns(retractable) -> read_retractables ; true ),
    add_code((declared(_, _, _, _) :- fail)),
    forall(declaration(Kind, Home:Head, Literal, Cost),
           ( declaration_code(Home:Head, Code),
             add_code((declared(Kind, Literal, Cost, Home) :- Code))
           )),
    forall(( declared_predicate(Kind, Predicate), memberchk(Kind, [revisable, unobservable]) ),
           ( check_ways(Predicate), check_no_rules(Kind, Predicate) )),
    forall(( declared_predicate(Kind, Predicate), lookup(Kind, Predicate, rules) ),
           ignore(list_if_slow(Kind, Predicate))).

%!  read_retractables is det.
%
%   All their predicates are noted before any body is translated, which gives classes.

read_retractables :-
    forall(pattern_clause(retractable, Head, _, Home:Body, Source),
           (   hides_predicate(Head)
           ->  body_answers(Head, Home:Body, Source, Heads),
               forall(member(Each, Heads), note_retractable(Each, Home, Source))
           ;   note_retractable(Head, Home, Source)
           )),
    read_patterns(retractable).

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

%!  declaration(?Kind:atom, -Head, -Literal, -Cost) is nondet.
%
%   Head is qualified.

declaration(Kind, Home:Head, Literal, Cost) :-
    model_module(Model),
    member(Own, [true, false]),
    declaration_form(Kind, Literal, Cost, Head),
    declaring_home(Head, Home),
    ( Home == Model -> Own == true ; Own == false ).

%!  note_subject(@Subject, @Cost, +Kind:atom, +Body, +Source) is det.
%
%   Where the head does not show the predicate, the body is run.

note_subject(Subject, Stated, Kind, Home:Body, Source) :-
    subject_literal(Kind, Subject, Stated, Literal, Cost),
    (   Body == true,
        ground(Literal)
    ->  note_literal(Literal, Cost, Kind, listed, Home, Source),
        list_cost(Kind, Literal, Cost)
    ;   hides_predicate(Literal)
    ->  body_answers(Subject-Stated, Home:Body, Source, Answers),
        forall(member(Each-Own, Answers),
               ( subject_literal(Kind, Each, Own, EachLiteral, EachCost),
                 note_literal(EachLiteral, EachCost, Kind, rules, Home, Source)
               ))
    ;   note_literal(Literal, Cost, Kind, rules, Home, Source)
    ).

%!  subject_literal(+Kind:atom, @Subject, @Stated, -Literal, -Cost) is det.
%
%   To declare Subject at the cost Stated is to declare Literal at Cost.

subject_literal(Kind, Subject, Stated, Literal, Cost) :-
    (   Kind == revisable,
        nonvar(Subject),
        ( Subject = not(Literal) ; Subject = (\+ Literal) )
    ->  functor(Subject, Name, 1),
        note_negated_form(Name),
        negated_cost(Stated, Cost)
    ;   Literal = Subject,
        Cost = Stated
    ).

%!  hides_predicate(@Literal) is semidet.

hides_predicate(Literal) :-
    (   var(Literal)
    ->  true
    ;   Literal = -(Goal),
        var(Goal)
    ).

%!  body_answers(@Template, +Body, +Source, -Answers:list) is det.
%
%   As findall/3, in a reading of its own, since this one has yet to class its predicates.

body_answers(Template, Body, Source, Answers) :-
    model_module(Module),
    findall(Discovery, discovered(Discovery), Discoveries),
    with_grounding(Module, Discoveries,
                   ( prolog_code(Body, Source, Code),
                     findall(Template, Code, Answers)
                   )).

%!  note_literal(@Literal, @Cost, +Kind:atom, +Lookup:atom, +Home:atom, +Source) is det.
%
%   Lookup is what this declaration needs, as in set_lookup/3.

note_literal(Literal, Cost, Kind, Lookup, Home, Source) :-
    (   literal_predicate(Literal, Predicate, Goal),
        (   noted(first_declared(Kind, Predicate), First)
        ->  (   First \== Home
            ->  adopt_predicate(Predicate, Home, Source),
                set_lookup(Kind, Predicate, parts)
            ;   lookup(Kind, Predicate, listed)
            ->  set_lookup(Kind, Predicate, Lookup)
            ;   true
            )
        ;   \+ reserved(Goal),
            note(first_declared(Kind, Predicate), Home),
            adopt_predicate(Predicate, Home, Source),
            declare_predicate(Kind, Predicate),
            set_lookup(Kind, Predicate, Lookup)
        )
    ->  note_cost_form(Predicate, Cost)
    ;   var(Literal)
    ->  Declaration =.. [Kind, Literal],
        refuse(unbound(Declaration), Source)
    ;   refuse(type_error(objective_literal, Literal), Source)
    ).

%!  declaration_code(+Head, -Code) is det.
%
%   A declaration that is plain Prolog can be asked without a reading.

declaration_code(Home:Head, Guarded) :-
    goal_kind(Home, Head, user(Predicate)),
    prepare(Predicate),
    (   predicate_class(Predicate, dependent)
    ->  forall(clause(Home:Head, Body, Source), prolog_code(Home:Body, Source, _))
    ;   predicate_class(Predicate, plain)
    ->  true
    ;   note(indirect_declarations, true)
    ),
    prolog_code(Home:Head, none, _:Code),
    (   tree_has_trait(call(Predicate, Head), fallible)
    ->  Guarded = catch(Code, error(Formal, Place),
                        lamarck_declarations:blame_declaration(Formal, Place, Home:Head))
    ;   Guarded = Code
    ).

%!  blame_declaration(+Formal, ?Place, +Head) is det.

:- public blame_declaration/3.

blame_declaration(Formal, Place, Head) :-
    (   clause(Head, Body, Source),
        Body \== true
    ->  blame(Formal, Place, Source)
    ;   throw(error(Formal, Place))
    ).

%!  direct_declarations(-Declarations) is det.
%
%   A list of declared(Kind, Literal, Cost, Goal), or `none` if some need a reading.

direct_declarations(Declarations) :-
    (   noted(indirect_declarations, _)
    ->  Declarations = none
    ;   findall(declared(Kind, Literal, Cost, Goal), declaration(Kind, Goal, Literal, Cost), Declarations)
    ).

%!  directly_declared(+Declarations, +Kind:atom, ?Literal, -Cost) is nondet.

directly_declared(Declarations, Kind, Literal, Cost) :-
    Declarations \== none,
    member(Declaration, Declarations),
    copy_term(Declaration, declared(Kind, Literal, Cost, Goal)),
    call(Goal).

%!  check_ways(+Predicate) is det.
%
%   A literal that is declared in two ways, and is not found at once, is caught when it is grounded.

check_ways(Predicate) :-
    (   (   has_cost_form(Predicate, negated)
        ;   declared_as(Predicate, unobservable)
        ;   retractable_predicate(Predicate)
        ),
        within(0, once(overlap(Predicate, Literal)))
    ->  check_one_way(Literal)
    ;   true
    ).

%!  check_no_rules(+Kind:atom, +Predicate) is det.
%
%   A rule whose head is of Kind only in some instances is caught when it is grounded.

check_no_rules(Kind, Predicate) :-
    (   predicate_clause(Predicate, Goal, _, Source),
        predicate_literal(Predicate, Goal, Literal),
        copy_term(Literal, Instance),
        catch(once(declared(Kind, Instance)), error(instantiation_error, _), fail),
        Instance =@= Literal
    ->  refuse(permission_error(define, Kind, Literal), Source)
    ;   true
    ).

%!  list_if_slow(+Kind:atom, +Predicate) is semidet.
%
%   A declaration such as `revisable(ab(G)) :- member(G, Gates)` searches at each call. If one
%   literal takes many inferences, and all together not a thousand times as many, they are listed.

list_if_slow(Kind, Predicate) :-
    direct_declarations(Declarations),
    predicate_literal(Predicate, _, Sample),
    within(0, once(directly_declared(Declarations, Kind, Sample, _))),
    ground(Sample),
    statistics(inferences, Before),
    within(0, forall(directly_declared(Declarations, Kind, Sample, _), true)),
    statistics(inferences, After),
    After - Before > 100,
    predicate_literal(Predicate, Goal, Literal),
    declarations_enumerate(Kind, Predicate, Goal),
    within(1000 * (After - Before),
           findall(Literal-Cost, directly_declared(Declarations, Kind, Literal, Cost), All)),
    forall(member(Literal-_, All), ground(Literal)),
    forall(member(Literal-Cost, All), list_cost(Kind, Literal, Cost)),
    set_lookup(Kind, Predicate, listed).

%!  within(+Inferences, +Goal) is semidet.
%
%   Allows a million more, so that the limit does not strike while a library is loading.

within(Inferences, Goal) :-
    Limit is Inferences + 1000000,
    catch(call_with_inference_limit(Goal, Limit, Result), error(_, _), fail),
    Result \== inference_limit_exceeded.
