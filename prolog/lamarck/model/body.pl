:- module(lamarck_body,
          [ parsed/3,                   % +Goal, +Source, -Tree
            parsed_clause/4,            % +Predicate, -Goal, -Tree, -Source
            tree_use/3,                 % +Tree, -Used, -Place
            extended/3                  % +Closure, +Arguments, -Goal
          ]).
:- use_module(expansion, [unnamed/1]).
:- use_module(predicates).
:- use_module(reading).

/** <module> Parsing clause bodies

A body becomes a tree, in which every goal has been resolved:

  | and(A, B), or(A, B), `true`, `cut` | |
  | if(Arrow, Condition, Then, Else) | Arrow is `->` or `*->` |
  | committed(A)                | A stands before a cut |
  | opaque(A, Term)             | A has a cut that must not prune the clause |
  | count(Test, A, Term)        | Test is `none`, at_least(K), at_most(K) or exactly(K) |
  | call(Predicate, Goal)       | a predicate of the user |
  | builtin(Module:Goal)        | any other, if it takes no goals |
  | meta(Module:Goal, Holes)    | each is hole(Argument, Closure, Extra, A) |
  | late(Module:Goal)           | a goal that is not known until it is run |

Term is the goal as it was written. A hole is a variable Argument of a meta-predicate,
for a Closure that with the Extra arguments is the goal A.
*/

%!  parsed(+Goal, +Source, -Tree) is det.
%
%   Goal is qualified.

parsed(Module:Goal, Source, Tree) :-
    parse(Goal, Module, Source, Tree, _).

%!  parsed_clause(+Predicate, -Goal, -Tree, -Source) is nondet.
%
%   All constraints are clauses of false/1. An unnamed one is named by its own text.

parsed_clause(Predicate, Goal, Tree, Source) :-
    Predicate = pred(+, Model, false, 1),
    model_module(Model),
    !,
    constraint(Model, Goal, Module:Body, Source),
    parse_opaque(Body, Module, Source, Tree).
parsed_clause(Predicate, Goal, Tree, Source) :-
    predicate_clause(Predicate, Goal, Body, Source),
    parsed(Body, Source, Tree).

%!  constraint(+Model:atom, -Head, -Body, -Source) is nondet.

constraint(Model, Head, Home:Body, Source) :-
    definition(Model, false(_), Home),
    clause(Home:false(Name), Body, Source),
    (   unnamed(Unnamed),
        Unnamed == false(Name)
    ->  Head = false((false :- Body))
    ;   Head = false(Name)
    ).
constraint(Model, false(ic(Literals)), Home:(Body, '$all'(Literals)), Source) :-
    definition(Model, ic(_), Home),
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
        leaf(Kind, Goal, Module, Source, Tree)
    ;   refuse(type_error(callable, Goal), Source)
    ).

%!  control(+Goal, +Module, +Source, -Tree, -Cut) is semidet.

control(true, _, _, true, _).
control(!, _, _, cut, true).
control(Module:Goal, _, Source, Tree, Cut) :-
    parse(Goal, Module, Source, Tree, Cut).
control((A, B), Module, Source, and(First, Second), Cut) :-
    parse(A, Module, Source, Tree, Cut),
    parse(B, Module, Source, Second, Later),
    (   Later == true
    ->  First = committed(Tree),
        Cut = true
    ;   First = Tree
    ).
control((A ; B), Module, Source, Tree, Cut) :-
    parse(B, Module, Source, Second, Cut),
    (   nonvar(A),
        conditional(A, Arrow, If, Then)
    ->  parse(If, Module, Source, Condition, _),
        parse(Then, Module, Source, First, Cut),
        Tree = if(Arrow, Condition, First, Second)
    ;   parse(A, Module, Source, First, Cut),
        Tree = or(First, Second)
    ).
control((If -> Then), Module, Source, Tree, Cut) :-
    control((If -> Then ; fail), Module, Source, Tree, Cut).
control((If *-> Then), Module, Source, Tree, Cut) :-
    control((If *-> Then ; fail), Module, Source, Tree, Cut).
control(\+ Goal, Module, Source, count(none, Tree, Module:Goal), _) :-
    parse(Goal, Module, Source, Tree, _).
control(not(Goal), Module, Source, Tree, _) :-
    control(\+ Goal, Module, Source, Tree, _).
control(forall(Each, Goal), Module, Source, Tree, _) :-
    control(\+ (Each, \+ Goal), Module, Source, Tree, _).
control(Bound^Goal, _, Source, _, _) :-
    refuse(domain_error(unquantified_goal, Bound^Goal), Source).
control(-(Literal), Module, Source, Tree, _) :-
    negative(Literal, Module, Source, Tree).
control('$all'(Literals), Module, Source, Tree, _) :-
    (   is_list(Literals)
    ->  conjunction(Literals, Goal),
        parse_opaque(Goal, Module, Source, Tree)
    ;   '$skip_list'(_, Literals, Tail),
        var(Tail)
    ->  Tree = late(Module:'$all'(Literals))
    ;   refuse(type_error(list, Literals), Source)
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
        \+ '$get_predicate_attribute'(system:Literal, iso, 1),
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

leaf(builtin, Goal, Module, _, builtin(Module:Goal)).
leaf(user(Predicate), Goal, Module, Source, Tree) :-
    (   Predicate = pred(_, _, Name, 2),
        counting(Name),
        \+ has_rules(Predicate)
    ->  leaf(meta(none), Goal, Module, Source, Tree)
    ;   '$get_predicate_attribute'(Module:Goal, meta_predicate, Declaration)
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

known_meta(Name, [Bound, Goal], Module, Source, count(Test, Tree, Module:Goal)) :-
    counting(Name),
    Test =.. [Name, Bound],
    parse(Goal, Module, Source, Tree, _).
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
known_meta(>>, [Head, Body|Arguments], Module, Source, meta(Module:Skeleton, Holes)) :-
    nonvar(Head),
    (   Head = _/Parameters
    ->  true
    ;   Parameters = Head
    ),
    is_list(Parameters),
    length(Parameters, Taken),
    length(Arguments, Given),
    Extra is max(0, Given - Taken),
    holes([Body], [Extra], Module, Source, [Variable], Holes),
    Skeleton =.. [>>, Head, Variable|Arguments].
known_meta(clause, [Head|_], Module, _, _) :-
    strip_module(Module:Head, Owner, Plain),
    callable(Plain),
    Plain \= _:_,
    definition(Owner, Plain, _),        % for its stamp
    fail.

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
        '$append'(Parts, Arguments, All),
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

%!  tree_use(+Tree, -Used, -Place) is nondet.
%
%   Used is a call, a builtin, a late goal or a cut. Place is `positive`, `negative`
%   (under a negation or count), or `prolog` where Prolog needs a yes or a no.

tree_use(Tree, Used, Place) :-
    use(Tree, positive, Used, Place).

%!  use(+Tree, +Outer, -Used, -Place) is nondet.

use(and(A, B), Outer, Used, Place) :-
    ( use(A, Outer, Used, Place) ; use(B, Outer, Used, Place) ).
use(or(A, B), Outer, Used, Place) :-
    ( use(A, Outer, Used, Place) ; use(B, Outer, Used, Place) ).
use(if(_, If, Then, Else), Outer, Used, Place) :-
    ( use(If, prolog, Used, Place) ; use(or(Then, Else), Outer, Used, Place) ).
use(committed(A), _, Used, Place) :-
    use(A, prolog, Used, Place).
use(opaque(A, _), Outer, Used, Place) :-
    use(A, Outer, Used, Place).
use(count(_, A, _), Outer, Used, Place) :-
    (   Outer == prolog
    ->  use(A, prolog, Used, Place)
    ;   use(A, negative, Used, Place)
    ).
use(meta(_, Holes), _, Used, Place) :-
    '$member'(hole(_, _, _, A), Holes),
    use(A, prolog, Used, Place).
use(cut, Place, cut, Place).
use(call(Predicate, Goal), Place, call(Predicate, Goal), Place).
use(builtin(Goal), Place, builtin(Goal), Place).
use(meta(Goal, _), Place, builtin(Goal), Place).
use(late(Goal), Place, late(Goal), Place).
