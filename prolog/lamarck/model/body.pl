:- module(lamarck_body,
          [ parsed/3,                   % +Goal, +Source, -Tree
            parsed_clause/4,            % +Predicate, -Goal, -Tree, -Source
            extended/3,                 % +Closure, +Arguments, -Goal
            lambda_parts/3              % @Head, -Shared, -Parameters
          ]).
:- use_module('../runtime/host').
:- use_module(expansion, [unnamed/1]).
:- use_module(numeric_goals).
:- use_module(numeric_slips, [numeric_slip/4]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).
:- use_module(library(apply), [maplist/3]).
:- autoload(library(error), [is_of_type/2]).
:- use_module(library(lists), [append/3]).

/** <module> Parsing clause bodies

trees.pl describes the result.
*/

%!  parsed(+Goal, +Source, -Tree) is det.
%
%   Goal is qualified.

parsed(Module:Goal, Source, Tree) :-
    parse(Goal, Module, Source, Tree, _).

%!  parsed_clause(+Predicate, -Goal, -Tree, -Source) is nondet.
%
%   An unnamed constraint is named by its own text.

parsed_clause(Predicate, Goal, Tree, Source) :-
    constraints_predicate(Predicate),
    !,
    constraint(Goal, Module:Body, Source),
    parse_opaque(Body, Module, Source, Tree).
parsed_clause(Predicate, Goal, Tree, Source) :-
    predicate_clause(Predicate, Goal, Body, Source),
    parsed(Body, Source, Tree).

%!  constraint(-Head, -Body, -Source) is nondet.
%
%   SWI-Prolog 10 qualifies the body of a multifile clause, which is no part of its name.

constraint(Head, Module:Body, Source) :-
    declaring_home(false(_), Home),
    clause(Home:false(Name), Stored, Source),
    strip_module(Home:Stored, Module, Body),
    (   unnamed(Unnamed),
        Unnamed == false(Name)
    ->  Head = false((false :- Body))
    ;   Head = false(Name)
    ).
constraint(false(ic(Literals)), Home:(Body, '$all'(Literals)), Source) :-
    declaring_home(ic(_), Home),
    clause(Home:ic(Literals), Body, Source).

%!  parse(@Goal, @Module, +Source, -Tree, -Cut) is det.
%
%   Cut is bound to `true` if Goal has a cut that prunes the clause.

parse(Goal, Module, Source, Tree, Cut) :-
    (   ( var(Goal) ; var(Module) )
    ->  Tree = late(Module:Goal)
    ;   control(Goal, Module, Source, Tree, Cut)
    ->  true
    ;   callable(Goal),
        atom(Module)
    ->  goal_kind(Module, Goal, Kind),
        checked_leaf(Kind, Goal, Module, Source, Tree)
    ;   refuse(type_error(callable, Goal), Source)
    ).

%!  control(+Goal, +Module, +Source, -Tree, -Cut) is semidet.

control(true, _, _, true, _).
control(!, _, _, cut, true).
control(Module:Goal, _, Source, Tree, Cut) :-
    parse(Goal, Module, Source, Tree, Cut).
control((A, B), Module, Source, Tree, Cut) :-
    parse(A, Module, Source, First, Cut),
    parse(B, Module, Source, Second, Later),
    (   Later == true
    ->  before_cut(Second, First, Tree),
        Cut = true
    ;   Tree = and(First, Second)
    ).
control((A ; B), Module, Source, Tree, Cut) :-
    parse(B, Module, Source, Second, Commits),
    (   nonvar(A),
        conditional(A, Arrow, If, Then)
    ->  parse(If, Module, Source, Condition, _),
        parse(Then, Module, Source, First, Commits),
        (   Commits == true
        ->  Tree = if(Arrow, committed(Condition, later), Module:If, First, Second)
        ;   Tree = if(Arrow, Condition, Module:If, First, Second)
        )
    ;   parse(A, Module, Source, First, Commits),
        Tree = or(First, Second)
    ),
    Cut = Commits.
control((If -> Then), Module, Source, Tree, Cut) :-
    control((If -> Then ; fail), Module, Source, Tree, Cut).
control((If *-> Then), Module, Source, Tree, Cut) :-
    control((If *-> Then ; fail), Module, Source, Tree, Cut).
control(\+ Goal, Module, Source, not(Waiting, Tree, Module:Goal), _) :-
    parse(Goal, Module, Source, Tree, _),
    (   subsumes_term(\+ _, Goal)       % the idiom for a test that binds nothing
    ->  Waiting = only([])
    ;   Waiting = if_dependent
    ).
control(not(Goal), Module, Source, not(always, Tree, Module:Goal), _) :-
    parse(Goal, Module, Source, Tree, _).
control(forall(Each, Goal), Module, Source, forall(First, Module:Each, Second, Module:Goal), _) :-
    parse_opaque(Each, Module, Source, First),
    parse(Goal, Module, Source, Second, _).
control(Bound^Goal, _, Source, _, _) :-
    refuse(domain_error(unquantified_goal, Bound^Goal), Source).
control(-(Literal), Module, Source, Tree, _) :-
    negative(Literal, Module, Source, Tree).
control('$all'(Literals), Module, Source, Tree, _) :-
    (   is_list(Literals)
    ->  conjunction(Literals, Goal),
        parse_opaque(Goal, Module, Source, Tree)
    ;   is_of_type(list_or_partial_list, Literals)
    ->  Tree = late(Module:'$all'(Literals))
    ;   refuse(type_error(list, Literals), Source)
    ).

%!  before_cut(+Second, +First, -Tree) is det.
%
%   Tree is the conjunction of the two, of which Second has a cut. The goals before a cut are
%   committed together, so that one of them can wait for another.

before_cut(Second, First, and(committed(Goals, Cut), Rest)) :-
    (   Second = and(committed(Next, Cut), Rest),
        \+ tree_use(and(First, Next), cut, _)
    ->  Goals = and(First, Next)
    ;   Goals = First,
        Rest = Second,
        (   memberchk(Second, [cut, and(cut, _), and(committed(cut, _), _)])
        ->  Cut = next
        ;   Cut = later
        )
    ).

%!  conditional(+Goal, -Arrow, -If, -Then) is semidet.

conditional((If -> Then), ->, If, Then).
conditional((If *-> Then), *->, If, Then).

%!  conjunction(+Goals:list, -Goal) is det.

conjunction([], true).
conjunction([Goal|Goals], (Goal, Rest)) :-
    conjunction(Goals, Rest).

%!  negative(@Literal, +Module, +Source, -Tree) is det.

negative(Literal, Module, Source, Tree) :-
    (   ( var(Literal) ; var(Module) )
    ->  Tree = late(Module:(-(Literal)))
    ;   Literal = -(Positive)
    ->  parse_opaque(Positive, Module, Source, Tree)
    ;   Literal = Other:Inner
    ->  negative(Inner, Other, Source, Tree)
    ;   callable(Literal),
        \+ defined_property(system:Literal, iso),
        Literal \= not(_)
    ->  functor(Literal, Name, Arity),
        read_negations(Module),
        (   goal_kind(Module, Literal, user(pred(_, Owner, _, _)))
        ->  true
        ;   Owner = Module
        ),
        Tree = call(pred(-, Owner, Name, Arity), Literal)
    ;   refuse(type_error(objective_literal, -(Literal)), Source)
    ).

%!  parse_opaque(@Goal, @Module, +Source, -Tree) is det.

parse_opaque(Goal, Module, Source, Tree) :-
    parse(Goal, Module, Source, Inner, Cut),
    (   Cut == true
    ->  Tree = opaque(Inner, Module:Goal)
    ;   Tree = Inner
    ).

%!  leaf(+Kind, +Goal, +Module:atom, +Source, -Tree) is det.

leaf(builtin, Goal, Module, Source, Tree) :-
    (   memberchk(Goal, [undefined, answer_count_restraint, radial_restraint])
    ->  Tree = undefined
    ;   comparison(Goal),
        ( mentions_numbers(Goal) -> true ; \+ ground(Goal), discovered(compares_numbers(Source)) )
    ->  written_sums(Goal, _, Sums, []),
        maplist(sum_item(Module, Source), Sums, Items),
        Tree = tally(compare, [numeric-none|Items], Module:Goal)
    ;   Tree = builtin(Module:Goal)
    ).
leaf(user(Predicate), Goal, Module, Source, Tree) :-
    (   Predicate = pred(_, _, Name, 2),
        counting(Name),
        \+ has_rules(Predicate)
    ->  leaf(meta(none), Goal, Module, Source, Tree)
    ;   defined_property(Module:Goal, meta_predicate(Declaration)),
        predicate_home(Predicate, _)
    ->  Goal =.. [Name|Arguments],
        Declaration =.. [_|Modes],
        qualified(Arguments, Modes, Module, Qualified),
        Call =.. [Name|Qualified],
        Tree = call(Predicate, Call)
    ;   Tree = call(Predicate, Goal)
    ).
leaf(meta(Declaration), Goal, Module, Source, Tree) :-
    Goal =.. [Name|Arguments],
    (   known_meta(Name, Arguments, Module, Source, Tree)
    ->  true
    ;   Declaration =.. [_|Modes],
        holes(Arguments, Modes, Module, Source, Variables, Holes),
        Skeleton =.. [Name|Variables],
        Tree = meta(Module:Skeleton, Holes)
    ).

%!  sum_item(+Module:atom, +Source, +Sum:pair, -Item:pair) is det.

sum_item(Module, Source, _-sum(_, Goal), Tree-(Module:Goal)) :-
    parse_opaque(Goal, Module, Source, Tree).

%!  checked_leaf(+Kind, +Goal, +Module:atom, +Source, -Tree) is det.
%
%   A variable that a number is unified with may be meant to hold an expression, so it is looked at when Goal runs.

checked_leaf(Kind, Goal, Module, Source, Tree) :-
    ( mentions_numbers(Goal) -> note_numeric_terms ; true ),
    leaf(Kind, Goal, Module, Source, Leaf),
    (   numeric_slip(Goal, Kind, Other, Formal)
    ->  ( number(Other) -> refuse(Formal, Source) ; true ),
        parse((number(Other) -> throw(error(Formal, _)) ; true), system, Source, Check, _),
        Tree = and(Check, Leaf)
    ;   Tree = Leaf
    ).

%!  counting(?Name:atom) is nondet.

counting(at_least).
counting(at_most).
counting(exactly).

%!  qualified(+Arguments:list, +Modes:list, +Module:atom, -Qualified:list) is det.

qualified([], [], _, []).
qualified([Argument|Arguments], [Mode|Modes], Module, [First|Rest]) :-
    (   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) ),
        \+ subsumes_term(_:_, Argument)
    ->  First = Module:Argument
    ;   First = Argument
    ),
    qualified(Arguments, Modes, Module, Rest).

%!  known_meta(+Name:atom, +Arguments:list, +Module:atom, +Source, -Tree) is semidet.
%
%   The meta-predicates that are logic, or whose declarations say too little.

known_meta(Name, [Bound, Qualified], Outer, Source, Tree) :-
    counting(Name),
    Test =.. [Name, Bound],
    strip_module(Outer:Qualified, Module, Goal),
    (   is_list(Goal)
    ->  maplist(item(Module, Source), Goal, Items),
        Tree = tally(Test, Items, Module:Goal)
    ;   is_of_type(list_or_partial_list, Goal)
    ->  Count =.. [Name, Bound, Qualified],
        Tree = late(Outer:Count)
    ;   parse(Goal, Module, Source, Counted, _),
        Tree = count(Test, Counted, Module:Goal)
    ).
known_meta(tnot, [Goal], Module, Source, Tree) :-
    control(not(Goal), Module, Source, Tree, _).
known_meta(not_exists, [Goal], Module, Source, Tree) :-
    control(not(Goal), Module, Source, Tree, _).
known_meta(call, [Closure|Extra], Module, Source, Tree) :-
    (   extended(Module:Closure, Extra, Goal)
    ->  parse_opaque(Goal, Module, Source, Tree)
    ;   Call =.. [call, Closure|Extra],
        Tree = late(Module:Call)
    ).
known_meta(apply, [Closure, Extra], Module, Source, Tree) :-
    (   is_list(Extra)
    ->  known_meta(call, [Closure|Extra], Module, Source, Tree)
    ;   Tree = late(Module:apply(Closure, Extra))
    ).
known_meta(phrase, [Body, List], Module, Source, Tree) :-
    known_meta(phrase, [Body, List, []], Module, Source, Tree).
known_meta(phrase, [Body, List, Rest], Module, Source, Tree) :-
    (   var(Body)
    ->  Tree = late(Module:phrase(Body, List, Rest))
    ;   dcg_translate_rule((phrase --> Body), (phrase(Start, End) :- Goal)),
        parse_opaque((Start = List, End = Rest, Goal), Module, Source, Tree)
    ).
known_meta(>>, [Head, Body|Arguments], Module, Source, Tree) :-
    (   lambda_parts(Head, _, Parameters)
    ->  length(Parameters, Taken),
        length(Arguments, Given),
        Extra is max(0, Given - Taken),
        holes([Body], [Extra], Module, Source, [Variable], Holes),
        Skeleton =.. [>>, Head, Variable|Arguments],
        Tree = meta(Module:Skeleton, Holes)
    ;   \+ ground(Head),
        Lambda =.. [>>, Head, Body|Arguments],
        Tree = late(Module:Lambda)
    ).
known_meta(clause, [Head|_], Module, _, _) :-
    strip_module(Module:Head, Owner, Plain),
    callable(Plain),
    Plain \= _:_,
    definition(Owner, Plain, _),        % for its stamp
    fail.

%!  item(+Module:atom, +Source, @Goal, -Item:pair) is det.

item(Module, Source, Goal, Tree-(Module:Goal)) :-
    parse(Goal, Module, Source, Tree, _).

%!  lambda_parts(@Head, -Shared, -Parameters:list) is semidet.
%
%   Head is the left side of `>>`. Shared has the variables that the lambda shares with its clause.

lambda_parts(Head, Shared, Parameters) :-
    nonvar(Head),
    (   Head = Shared/Parameters
    ->  true
    ;   Shared = {},
        Parameters = Head
    ),
    is_list(Parameters).

%!  extended(+Closure, +Arguments:list, -Goal) is semidet.
%
%   Goal is what call/N would run. Fails if that is not known yet.

extended(Closure, Arguments, Goal) :-
    nonvar(Closure),
    (   Arguments == []
    ->  Goal = Closure
    ;   Closure = Module:Inner
    ->  Goal = Module:Extended,
        extended(Inner, Arguments, Extended)
    ;   callable(Closure)
    ->  Closure =.. Parts,
        append(Parts, Arguments, All),
        Goal =.. All
    ;   Goal = Closure
    ).

%!  holes(+Arguments:list, +Modes:list, +Module:atom, +Source, -Variables:list, -Holes:list) is det.

holes([], [], _, _, [], []).
holes([Argument|Arguments], [Mode|Modes], Module, Source, [Variable|Variables], All) :-
    (   hole(Mode, Argument, Module, Source, Variable, Hole)
    ->  All = [Hole|Holes]
    ;   Variable = Argument,
        All = Holes
    ),
    holes(Arguments, Modes, Module, Source, Variables, Holes).

%!  hole(+Mode, @Argument, +Module:atom, +Source, -Skeleton, -Hole) is semidet.

hole(^, Argument, Module, Source, Skeleton, Hole) :-
    !,
    (   nonvar(Argument),
        Argument = Bound^Goal
    ->  Skeleton = Bound^Inner,
        hole(^, Goal, Module, Source, Inner, Hole)
    ;   hole(0, Argument, Module, Source, Skeleton, Hole)
    ).
hole(//, Body, Module, Source, Variable, hole(Variable, Body, [List, Rest], Tree)) :-
    !,
    known_meta(phrase, [Body, List, Rest], Module, Source, Tree).
hole(Count, Closure, Module, Source, Variable, hole(Variable, Closure, Extra, Tree)) :-
    integer(Count),
    length(Extra, Count),
    known_meta(call, [Closure|Extra], Module, Source, Tree).
