:- module(lamarck_parts,
          [ look_for_parts/0,
            find_parts/1,               % +Predicates
            unreached_import/1,         % -Predicate
            adopt_predicate/3,          % +Predicate, +Home, +Source
            check_sole_owner/1          % +Literal
          ]).
:- use_module('../runtime/host').
:- use_module(predicates).
:- use_module(reading).
:- use_module(stamps, [reads_unwatched/1]).
:- use_module(library(lists), [member/2]).

/** <module> The modules that a model is made of

A module whose dependent predicates the model calls is a _part_ of it, and its declarations and
constraints count. What a part declares has its plain name in the model, since that is how the user
observes it and reads it in a revision. So two things that would come to have one name are refused.
*/

%!  look_for_parts is det.
%
%   The reading is one that can be started again.

look_for_parts :-
    note(looking_for_parts, true).

%!  find_parts(+Predicates:list) is det.
%
%   The Predicates have just got their classes. If they show a new part, those are wrong, and the
%   round ends here.

find_parts(Predicates) :-
    (   noted(looking_for_parts, _),
        findall(Home, ( member(Predicate, Predicates), shows_part(Predicate, Home) ), Homes),
        Homes \== []
    ->  forall(member(Home, Homes), discover(part(Home))),
        abandon_reading(error(new_parts, _))
    ;   true
    ).

%!  shows_part(+Predicate, -Home:atom) is semidet.

shows_part(Predicate, Home) :-
    Predicate = pred(_, Module, Name, Arity),
    (   predicate_home(Predicate, Known)
    ->  Home = Known
    ;   Home = Module
    ),
    \+ declaring_module(Home),
    (   predicate_class(Predicate, dependent)
    ->  true
    ;   ( declaration_head(Kind, Subject, _, Head) ; Kind = retractable, pattern_head(Kind, Subject, _, Head) ),
        Kind \== quantity,
        definition(Home, Head, Declaring),
        clause(Declaring:Head, _),
        ( nonvar(Subject), memberchk(Subject, [not(Negated), \+ Negated]) -> Literal = Negated ; Literal = Subject ),
        (   var(Literal)
        ->  ( Kind == retractable -> has_rules(Predicate) ; \+ has_rules(Predicate) )
        ;   ( Literal = -(Goal) -> true ; Goal = Literal ),
            callable(Goal),
            functor(Goal, Name, Arity)
        )
    ),
    !.

%!  unreached_import(-Predicate) is nondet.
%
%   A rule of the model calls Predicate, which it imports from a module that has constraints and is
%   no part so far: no constraint of the model leads there. No stamp would tell of a new such rule.

unreached_import(Predicate) :-
    model_module(Model),
    findall(Head, constrained_import(Model, Head), Imports),
    Imports = [First|_],
    reads_unwatched(First),
    findall(Name/Arity,
            ( own_body(Model, Body),
              body_goal(Body, Goal),
              functor(Goal, Name, Arity),
              functor(Head, Name, Arity),
              memberchk(Head, Imports)
            ),
            Found),
    sort(Found, Called),
    member(Name/Arity, Called),
    functor(Head, Name, Arity),
    goal_kind(Model, Head, user(Predicate)).

%!  constrained_import(+Model:atom, -Head) is nondet.

constrained_import(Model, Head) :-
    module_head(Model, Head),
    predicate_property(Model:Head, imported_from(Home)),
    module_property(Home, class(user)),
    \+ declaring_module(Home),
    once(( member(Constraint, [false(_), ic(_), -(_)]),
           has_own_entry(Home:Constraint),
           definition_with_clauses(Home, Constraint, Home)
         )),
    definition(Model, Head, Home).

%!  module_head(+Module:atom, -Head) is nondet.

module_head(Module, Head) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

%!  own_body(+Model:atom, -Body) is nondet.

own_body(Model, Body) :-
    module_head(Model, Head),
    \+ predicate_property(Model:Head, imported_from(_)),
    predicate_property(Model:Head, number_of_rules(Rules)),
    Rules > 0,
    clause(Model:Head, Body).

%!  body_goal(@Body, -Goal) is nondet.
%
%   Goal stands in the logic of Body. Parsing would refuse code that is no part of the model.

body_goal(Body, Goal) :-
    callable(Body),
    (   functor(Body, Name, _),
        memberchk(Name, [',', ;, ->, *->, \+, not, tnot, -, forall, at_least, at_most, exactly, '[|]']),
        compound(Body)
    ->  arg(_, Body, Part),
        body_goal(Part, Goal)
    ;   Goal = Body
    ).

%!  adopt_predicate(+Predicate, +Home:atom, +Source) is det.
%
%   The declaration Source in the module Home makes Predicate the model's, with the rules that it
%   has in Home.

adopt_predicate(Predicate, Home, Source) :-
    Predicate = pred(_, Model, Name, Arity),
    functor(Head, Name, Arity),
    (   Home == Model
    ->  note(own_declaration(Name, Arity), true)
    ;   (   noted(adopted(Name, Arity), Other)
        ->  true
        ;   definition_with_clauses(Model, Head, Other)
        ->  true
        ;   Other = none
        ),
        (   definition_with_clauses(Home, Head, Rules)
        ->  memberchk(Other, [none, Rules]),
            note(adopted(Name, Arity), Rules),
            set_predicate_home(Predicate, Rules)
        ;   Other \== Model
        ->  true
        ;   noted(own_declaration(Name, Arity), _)
        ->  true
        ;   clause_property(Source, predicate(_:Declaration/Count)),
            functor(Imported, Declaration, Count),
            definition(Model, Imported, Home)
        )
    ->  true
    ;   refuse(permission_error(share, name, Name/Arity), Source)
    ).

%!  check_sole_owner(+Literal) is det.
%
%   Two parts that each declare the revisable Literal mean two things by it, unless the model
%   declares it too.

check_sole_owner(Literal) :-
    scratch_module(Scratch),
    model_module(Model),
    findall(Home, Scratch:declared(revisable, Literal, _, Home), Found),
    sort(Found, Homes),
    (   Homes = [One, Other|_],
        \+ memberchk(Model, Homes)
    ->  once(declaration_clause(revisable, Literal, _, Other:_, Source)),
        refuse(permission_error(share, revisable(One, Other), Literal), Source)
    ;   true
    ).
