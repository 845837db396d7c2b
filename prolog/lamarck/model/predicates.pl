:- module(lamarck_predicates,
          [ definition/3,               % +Module, +Head, -Home
            definition_with_clauses/3,  % +Module, +Head, -Home
            goal_kind/3,                % +Module, +Goal, -Kind
            predicate_home/2,           % +Predicate, -Home
            set_predicate_home/2,       % +Predicate, +Home
            predicate_head/2,           % +Predicate, -Head
            literal_predicate/3,        % +Literal, -Predicate, -Goal
            reserved/1,                 % +Goal
            predicate_literal/3,        % +Predicate, ?Goal, -Literal
            predicate_clause/4,         % +Predicate, ?Goal, -Body, -Source
            constraints_predicate/1,    % ?Predicate
            predicate_class/2,          % +Predicate, ?Class
            set_predicate_class/2,      % +Predicate, +Class
            calls_dependent/1,          % +Tree
            has_rules/1,                % +Predicate
            only_facts/1,               % +Predicate
            declaring_module/1,         % -Module
            declaring_home/2,           % +Head, -Home
            declaration_head/4,         % ?Kind, ?Literal, ?Cost, ?Head
            declaration_clause/5,       % ?Kind, ?Literal, -Cost, -Body, -Source
            declaration_form/4,         % ?Kind, ?Literal, ?Cost, ?Head
            note_negated_form/1,        % +Name
            pattern_head/4,             % ?Kind, ?Pattern, ?Cost, ?Head
            pattern_clause/5,           % +Kind, ?Pattern, -Cost, -Body, -Source
            has_patterns/1,             % +Kind
            declare_predicate/2,        % +Kind, +Predicate
            declared_predicate/2,       % ?Kind, ?Predicate
            declared_as/2,              % +Predicate, ?Kind
            note_cost_form/2,           % +Predicate, @Cost
            has_cost_form/2,            % +Predicate, +Form
            must_be_listed/2,           % +Kind, +Predicate
            chosen_as/2,                % +Predicate, -Kind
            retractable_predicate/1,    % +Predicate
            paired/2,                   % +Predicate, -Opposite
            read_negations/1,           % +Module
            negated_predicate/1         % -Predicate
          ]).
:- use_module('../runtime/host').
:- use_module(costs, [negated_cost/2, stated_cost/2, starts_true/1]).
:- use_module(reading).
:- use_module(stamps).
:- use_module(trees, [tree_use/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).

/** <module> Finding the predicates of a model

A predicate is pred(Sign, Module, Name, Arity), with the Sign `+` or `-`. Module is the model's own
if the predicate is visible there, or is declared; the literals of any other are written
`Module:Goal`. Its _home_ is the module that has its clauses.
*/

%!  home(+Module:atom, +Head, -Home:atom) is semidet.
%
%   Head, called in Module, is defined in Home. Does not autoload.

home(Module, Head, Home) :-
    defined_property(Module:Head, defined),
    (   predicate_property(Module:Head, imported_from(From))
    ->  Home = From
    ;   Home = Module
    ).

%!  readable(+Home:atom, +Head) is semidet.

readable(Home, Head) :-
    module_property(Home, class(Class)),
    memberchk(Class, [user, test, temporary]),
    Home \== lamarck,
    \+ sub_atom(Home, 0, _, _, lamarck_),
    \+ predicate_property(Home:Head, foreign).

%!  definition(+Module:atom, +Head, -Home:atom) is semidet.
%
%   Module defines Head itself, or imports it from the user's module Home. What it inherits from
%   `user` belongs to another model.

definition(Module, Head, Home) :-
    stamp(Module, Head),
    home(Module, Head, Home),
    (   Home == Module
    ->  true
    ;   Home \== user,
        \+ ( Module \== user, home(user, Head, Home), \+ has_own_entry(Module:Head) ),
        readable(Home, Head)
    ).

%!  definition_with_clauses(+Module:atom, +Head, -Home:atom) is semidet.

definition_with_clauses(Module, Head, Home) :-
    definition(Module, Head, Home),
    \+ \+ clause(Home:Head, _).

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
    (   models_own(Module, Head, pred(+, Model, Name, Arity))
    ->  Kind = user(pred(+, Model, Name, Arity))
    ;   predicate_property(Module:Head, defined),
        home(Module, Head, Home)
    ->  defined_kind(Module, Head, Home, Kind)
    ;   stamp(Module, Head),
        Kind = user(pred(+, Module, Name, Arity))
    ).

%!  models_own(+Module:atom, +Head, +Predicate) is semidet.
%
%   Head, called in Module, is the model's Predicate, even if that has no clauses and a library has
%   its name. It is so for what the model declares or negates, unless Module has its own.

models_own(Module, Head, Predicate) :-
    Predicate = pred(_, Model, Name, Arity),
    (   constraints_predicate(Predicate)
    ->  once(declaring_module(Module))
    ;   (   declared_as(pred(_, Model, Name, Arity), _)
        ->  true
        ;   noted(negated(Model, Name, Arity), Home),
            read_negations(Module),
            \+ ( noted(negated(Module, Name, Arity), Other), Other \== Home )
        ),
        (   Module \== Model,
            definition_with_clauses(Module, Head, Own)
        ->  predicate_home(Predicate, Own)
        ;   true
        )
    ).

%!  defined_kind(+Module:atom, +Head, +Home:atom, -Kind) is det.

defined_kind(Module, Head, Home, Kind) :-
    (   predicate_property(Home:Head, iso)
    ->  true
    ;   stamp(Module, Head)
    ),
    model_module(Model),
    (   ( Home == Model ; readable(Home, Head) ),
        \+ predicate_property(Home:Head, foreign)
    ->  functor(Head, Name, Arity),
        (   ( Module == Model ; definition(Model, Head, Home) )
        ->  Owner = Model
        ;   Owner = Home
        ),
        read_negations(Home),
        set_predicate_home(pred(+, Owner, Name, Arity), Home),
        Kind = user(pred(+, Owner, Name, Arity))
    ;   predicate_property(Home:Head, meta_predicate(Declaration))
    ->  Kind = meta(Declaration)
    ;   Kind = builtin
    ).

%!  predicate_home(+Predicate, ?Home:atom) is semidet.

predicate_home(pred(_, Module, Name, Arity), Home) :-
    (   noted(home(Module, Arity, Name), Known)
    ->  Home = Known
    ;   functor(Head, Name, Arity),
        definition(Module, Head, Home)
    ).

%!  set_predicate_home(+Predicate, +Home:atom) is det.

set_predicate_home(pred(_, Module, Name, Arity), Home) :-
    note(home(Module, Arity, Name), Home).

%!  predicate_head(+Predicate, -Head) is semidet.
%
%   Head is the most general goal of a positive Predicate that is defined, qualified by its home.

predicate_head(Predicate, Home:Head) :-
    Predicate = pred(+, _, Name, Arity),
    predicate_home(Predicate, Home),
    functor(Head, Name, Arity).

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

%!  reserved(+Goal) is semidet.
%
%   Goal is Prolog's, or part of its syntax, and so cannot be declared.

reserved(Goal) :-
    (   defined_property(system:Goal, iso)
    ->  true
    ;   memberchk(Goal, [ not(_), [_|_], _:_, _/_, _//_, false(_), forall(_, _), (_ :- _), (:- _),
                          (_ --> _), (_ => _), (_ *-> _)
                        ])
    ).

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
    predicate_head(pred(+, Module, Name, Arity), Home:Head),
    functor(Goal, Name, Arity),
    (   predicate_property(Home:Head, ssu)
    ->  rule(Home:Head, Rule, Source),
        matching_body(Rule, Goal, Body)
    ;   clause(Home:Goal, Body, Source)
    ).
predicate_clause(pred(-, Module, Name, Arity), Goal, Home:Body, Source) :-
    findall(Home, negation_home(Module, Name, Arity, Home), Homes),
    sort(Homes, Distinct),
    member(Home, Distinct),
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
        Owner \== user
    ;   once(declared_as(pred(_, Module, Name, Arity), _)),
        discovered(part(Owner)),
        functor(Head, Name, Arity),
        \+ definition_with_clauses(Owner, Head, _)
    ),
    read_negations(Owner),
    noted(negated(Owner, Name, Arity), Home).

%!  constraints_predicate(?Predicate) is semidet.
%
%   All constraints count as clauses of the model's false/1.

constraints_predicate(pred(+, Model, false, 1)) :-
    model_module(Model).

%!  predicate_class(+Predicate, ?Class) is semidet.
%!  set_predicate_class(+Predicate, +Class) is det.
%
%   classes.pl describes the classes, and sets them.

predicate_class(Predicate, Class) :-
    noted(class(Predicate), Class).

set_predicate_class(Predicate, Class) :-
    note(class(Predicate), Class).

%!  calls_dependent(+Tree) is semidet.

calls_dependent(Tree) :-
    tree_use(Tree, Used, _),
    ( Used = call(Predicate, _) -> predicate_class(Predicate, dependent) ; Used == numeric ),
    !.

%!  has_rules(+Predicate) is semidet.

has_rules(Predicate) :-
    \+ \+ predicate_clause(Predicate, _, _, _).

%!  only_facts(+Predicate) is semidet.

only_facts(Predicate) :-
    \+ constraints_predicate(Predicate),
    predicate_head(Predicate, Head),
    predicate_property(Head, number_of_rules(0)).

%!  declaring_module(?Module:atom) is nondet.
%
%   The declarations and constraints of Module count: it is the model's own, or then a part.

declaring_module(Module) :-
    model_module(Model),
    findall(Part, discovered(part(Part)), Found),
    sort(Found, Parts),
    member(Module, [Model|Parts]).

%!  declaring_home(+Head, -Home:atom) is nondet.
%
%   Home has clauses for the declaration or constraint Head that count.

declaring_home(Head, Home) :-
    functor(Head, Name, Arity),
    (   noted(declaring(Arity, Name), Homes)
    ->  true
    ;   functor(General, Name, Arity),
        findall(Each, ( declaring_module(Module), definition_with_clauses(Module, General, Each) ), All),
        (   All = [_, _|_]              % list_to_set/2 takes long to load library(error)
        ->  list_to_set(All, Homes)
        ;   Homes = All
        ),
        note(declaring(Arity, Name), Homes)
    ),
    member(Home, Homes).

%!  declaration_head(?Kind:atom, ?Literal, ?Cost, ?Head) is nondet.
%
%   A stated cost comes before the default. A quantity has its range in place of a cost.

declaration_head(revisable, Literal, Cost, revisable(Literal, Cost)).
declaration_head(revisable, Literal, 1, revisable(Literal)).
declaration_head(observable, Literal, 0, observable(Literal)).
declaration_head(unobservable, Literal, 0, unobservable(Literal)).
declaration_head(quantity, Quantity, Range, observable(Quantity, Range)).

%!  declaration_form(?Kind:atom, ?Literal, ?Cost, ?Head) is nondet.
%!  note_negated_form(+Name:atom) is det.
%
%   As declaration_head/4, with the heads that declare the negation of Literal. Only those are tried
%   that the model is noted to write, with `not` or `\+` for a Name.

declaration_form(Kind, Literal, Cost, Head) :-
    declaration_head(Kind, Subject, Stated, Head),
    (   Subject = Literal,
        Cost = Stated
    ;   Kind == revisable,
        member(Subject, [not(Literal), \+ Literal]),
        functor(Subject, Name, 1),
        noted(negated_form(Name), _),
        negated_cost(Stated, Cost)
    ).

note_negated_form(Name) :-
    note(negated_form(Name), true).

%!  declaration_clause(?Kind:atom, ?Literal, -Cost, -Body, -Source) is nondet.
%
%   Body is qualified by the module that has the clause.

declaration_clause(Kind, Literal, Cost, Home:Body, Source) :-
    declaration_form(Kind, Literal, Cost, Head),
    declaring_home(Head, Home),
    clause(Home:Head, Body, Source).

%!  pattern_head(?Kind:atom, ?Pattern, ?Cost, ?Head) is nondet.
%
%   As declaration_head/4, for the declarations of patterns.pl.

pattern_head(retractable, Pattern, Cost, retractable(Pattern, Cost)).
pattern_head(retractable, Pattern, 1, retractable(Pattern)).
pattern_head(tolerable, Pattern, Cost, tolerable(Pattern, Cost)).
pattern_head(exclusive, Pattern, 0, exclusive(Pattern)).

%!  pattern_clause(+Kind:atom, ?Pattern, -Cost, -Body, -Source) is nondet.
%
%   The model's own come before those of its parts. Body is qualified by the module that has the
%   clause, and by no other that is the same.

pattern_clause(Kind, Pattern, Cost, Home:Body, Source) :-
    model_module(Model),
    member(Own, [true, false]),
    pattern_head(Kind, Pattern, Cost, Head),
    declaring_home(Head, Home),
    ( Home == Model -> Own == true ; Own == false ),
    clause(Home:Head, Stored, Source),
    ( strip_module(Home:Stored, Home, Plain) -> Body = Plain ; Body = Stored ).

%!  has_patterns(+Kind:atom) is semidet.

has_patterns(Kind) :-
    pattern_head(Kind, _, _, Head),
    declaring_home(Head, _),
    !.

%!  declare_predicate(+Kind:atom, +Predicate) is det.
%!  declared_predicate(?Kind:atom, ?Predicate) is nondet.
%!  declared_as(+Predicate, ?Kind:atom) is nondet.
%
%   Some literals of Predicate are of the Kind `revisable`, `observable` or `unobservable`, or some
%   of its clauses may be `retractable`. The last is quick, needs all of Predicate but its sign, and
%   is about literals only.

declare_predicate(Kind, Predicate) :-
    note(declared(Kind, Predicate), true).

declared_predicate(Kind, Predicate) :-
    findall(Kind-Predicate, notes(declared(Kind, Predicate), _), Found),
    sort(Found, Sorted),
    member(Kind-Predicate, Sorted).

declared_as(pred(Sign, Module, Name, Arity), Kind) :-
    ( Kind = revisable ; Kind = observable ; Kind = unobservable ),
    ( Sign = (+) ; Sign = (-) ),
    noted(declared(Kind, pred(Sign, Module, Name, Arity)), _).

%!  chosen_as(+Predicate, -Kind:atom) is nondet.
%
%   As declared_as/2, for the inputs whose values no call gives.

chosen_as(Predicate, Kind) :-
    ( Kind = revisable ; Kind = unobservable ),
    noted(declared(Kind, Predicate), _).

%!  note_cost_form(+Predicate, @Cost) is det.
%!  has_cost_form(+Predicate, +Form:atom) is semidet.
%
%   The head of some declaration of Predicate has a Cost of this Form: it is `negated`, it shows that
%   the revisable `starts_true`, or it is more than a number and so `varies` from the simplest case.

note_cost_form(Predicate, Cost) :-
    (   number(Cost)
    ->  true
    ;   note(cost_form(varies, Predicate), true),
        ( stated_cost(Cost, Stated), Stated \== Cost -> note(cost_form(negated, Predicate), true) ; true ),
        ( starts_true(Cost) -> note(cost_form(starts_true, Predicate), true) ; true )
    ).

has_cost_form(Predicate, Form) :-
    noted(cost_form(Form, Predicate), _).

%!  must_be_listed(+Kind:atom, +Predicate) is semidet.
%
%   An instance of Predicate may hold though nothing names it, so an open call cannot do without it.

must_be_listed(unobservable, _).
must_be_listed(revisable, Predicate) :-
    has_cost_form(Predicate, starts_true).

%!  retractable_predicate(+Predicate) is semidet.

retractable_predicate(Predicate) :-
    noted(declared(retractable, Predicate), _).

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
    findall(Module-Head,
            ( notes(negated(Module, Name, Arity), _),
              once(declaring_module(Module)),
              functor(Head, Name, Arity)
            ),
            Negated),
    findall(pred(-, Owner, Name, Arity),
            (   member(Module-Head, Negated),
                goal_kind(Module, Head, user(pred(_, Owner, Name, Arity)))
            ;   declared_predicate(_, pred(-, Owner, Name, Arity))
            ),
            Found),
    sort(Found, Predicates),
    member(Predicate, Predicates).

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
