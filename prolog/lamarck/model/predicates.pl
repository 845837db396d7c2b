:- module(lamarck_predicates,
          [ definition/3,               % +Module, +Head, -Home
            goal_kind/3,                % +Module, +Goal, -Kind
            predicate_home/2,           % +Predicate, -Home
            literal_predicate/3,        % +Literal, -Predicate, -Goal
            predicate_literal/3,        % +Predicate, ?Goal, -Literal
            predicate_clause/4,         % +Predicate, ?Goal, -Body, -Source
            has_rules/1,                % +Predicate
            declared_as/2,              % +Predicate, ?Kind
            paired/2,                   % +Predicate, -Opposite
            read_negations/1,           % +Module
            negated_predicate/1         % -Predicate
          ]).
:- use_module(reading).

/** <module> Finding the predicates of a model

A predicate is pred(Sign, Module, Name, Arity), with the Sign `+` or `-`. Module is
the model's own if the predicate is visible there; the literals of any other are
written `Module:Goal`.
*/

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
    (   '$get_predicate_attribute'(Home:Goal, ssu, 1)
    ->  functor(Head, Name, Arity),
        rule(Home:Head, Rule, Source),
        matching_body(Rule, Goal, Body)
    ;   clause(Home:Goal, Body, Source)
    ).
predicate_clause(pred(-, Module, Name, Arity), Goal, Home:Body, Source) :-
    findall(Home, negation_home(Module, Name, Arity, Home), Homes),
    sort(Homes, Distinct),
    '$member'(Home, Distinct),
    functor(Goal, Name, Arity),
    clause(Home:(-(Goal)), Body, Source).

%!  matching_body(+Rule, ?Goal, -Body) is det.
%
%   `Goal :- Body` does what Rule does, which is written with `=>`.

matching_body(Rule, Goal, (subsumes_term(Pattern, Goal), Pattern = Goal, Body)) :-
    (   Rule = ((Head, Guard) => Then)
    ->  Body = (Guard, !, Then)
    ;   Rule = (Head => Then)
    ->  Body = (!, Then)
    ;   Rule = ?=>(Head, Body)
    ),
    strip_module(Head, _, Pattern).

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
