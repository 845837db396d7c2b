:- module(lamarck_removal,
          [ literal_removal/4           % +Module, +Literal, -Set, +Options
          ]).
:- use_module('../search/enumerate', [each_revision/3]).
:- use_module('../runtime/options').
:- use_module(support).
:- use_module(question).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [nth1/3]).
:- autoload(library(modules), [in_temporary_module/3]).

/** <module> Removal sets, without listing the support sets

A set hits every support set of a literal just if no derivation is left once its
assumptions are removed. So the grounds of all derivations are written down as a model
whose revisables are the removals, and whose one constraint is that the literal still
stands. The removal sets are its minimal revisions, which revision/2 enumerates.

That model is a network of threshold gates, one for each literal and each compound
formula. The gate of an objective literal is on if the literal _stands_. The gate of a
default literal is on if it _falls_, so that a loop of default literals, an unfounded
set, stands until something outside it falls. A justification that is circular through
negation leaves its gates undefined, which violates no constraint.

The _side_ of a gate is 0 if it means standing and 1 if it means falling: the last bit
of its literal.
*/

lamarck_options:accepts(removal_set/3, [observe, cases, revision, revise_to, tolerate]).

%!  network_clause(-Clause) is multi.
%
%   The facts goal/2, gate/2, sum_gate/2, wire/4, weight/3 and assumed/3 complete the model.

network_clause(revisable(removed(_))).
network_clause((false(Gate) :- goal(Gate, 0), on(Gate))).
network_clause((false(Gate) :- goal(Gate, 1), not(on(Gate)))).
network_clause((on(Gate) :- assumed(Gate, 0, Gene), not(removed(Gene)))).
network_clause((on(Gate) :- assumed(Gate, 1, Gene), removed(Gene))).
network_clause((on(Gate) :- gate(Gate, Need), at_least(Need, input(Gate, _)))).
network_clause((on(Gate) :- sum_gate(Gate, Need), sum(Weight, (weight(Gate, Pin, Weight), input(Gate, Pin))) >= Need)).
network_clause((input(Gate, Pin) :- wire(Gate, Pin, 0, From), on(From))).
network_clause((input(Gate, Pin) :- wire(Gate, Pin, 1, From), not(on(From)))).

%!  literal_removal(+Module:atom, +Literal, -Set:list, +Options:list) is nondet.
%
%   As removal_set/3.

literal_removal(Module, Given, Set, Options) :-
    checked_options(removal_set/3, Options, Settings),
    checked_literal(Given, removal_set/3, Literal),
    in_temporary_module(Network,
                        set_module(Network:base(system)),
                        lamarck_removal:removal(Module, Literal, Settings, Network, Found)),
    Set = Found.

%!  removal(+Module:atom, +Literal, +Settings:dict, +Network:atom, -Set:list) is nondet.

removal(Module, Literal, Settings, Network, Set) :-
    with_question(Module, Literal, Settings, Question, write_network(Question, Network)),
    each_revision(Network, Removals, []),
    maplist(arg(1), Removals, Genes),
    assumptions(Question, none, Genes, Set).

%!  write_network(+Question, +Network:atom) is semidet.
%
%   Fails if the literal holds whatever is removed.

write_network(Question, Network) :-
    Question = question(_, _, _, _, Number),
    Number \== always,
    dynamic([Network:goal/2, Network:gate/2, Network:sum_gate/2, Network:wire/4, Network:weight/3,
             Network:assumed/3]),
    forall(network_clause(Clause), assertz(Network:Clause)),
    forall(situation(Question, Case, World, _), write_case(Case, World, Number, Network)).

%!  write_case(+Case:positive_integer, +World, +Root:nonneg, +Network:atom) is det.
%
%   Each case has gates of its own. Those of its literals are numbered from First.

write_case(Case, World, Root, Network) :-
    World = world(_, _, Stages),
    compound_name_arity(Stages, _, Literals),
    First is Case * Literals,
    literal_gate(Root, First, Goal, Side),
    assertz(Network:goal(Goal, Side)),
    forall(( arg(Slot, Stages, Stage), nonvar(Stage), Literal is Slot - 1 ),
           ( grounds(World, Literal, all, Grounds),
             literal_gate(Literal, First, Gate, Own),
             write_gate(Grounds, Gate, Own, First, Network)
           )).

%!  literal_gate(+Literal:nonneg, +First:nonneg, -Gate:nonneg, -Side:between(0, 1)) is det.

literal_gate(Literal, First, Gate, Side) :-
    Gate is First + Literal,
    Side is Literal /\ 1.

%!  write_gate(+Grounds, +Gate, +Side:between(0, 1), +First:nonneg, +Network:atom) is det.

write_gate(gene(Gene), Gate, Side, First, Network) :-
    (   Gene < 0                        % an unobservable, which is no assumption
    ->  write_gate(given, Gate, Side, First, Network)
    ;   assertz(Network:assumed(Gate, Side, Gene))
    ).
write_gate(given, Gate, Side, First, Network) :-
    write_gate(some(0, 0, []), Gate, Side, First, Network).
write_gate(from(_, Literals), Gate, Side, First, Network) :-
    length(Literals, Count),
    write_gate(some(Count, Count, Literals), Gate, Side, First, Network).
write_gate(some(Need, Count, Parts), Gate, Side, First, Network) :-
    (   Side == 0
    ->  Threshold = Need
    ;   Threshold is Count - Need + 1
    ),
    ( Parts = [_*_|_] -> assertz(Network:sum_gate(Gate, Threshold)) ; assertz(Network:gate(Gate, Threshold)) ),
    forall(( nth1(Pin, Parts, Item), weighed(Item, Weight, Part) ),
           ( ( Item == Part -> true ; assertz(Network:weight(Gate, Pin, Weight)) ),
             write_wire(Part, Gate, Pin, Side, First, Network)
           )).

%!  write_wire(+Part, +Gate, +Pin:positive_integer, +Side:between(0, 1), +First:nonneg,
%!             +Network:atom) is det.
%
%   Part is a literal, or a formula, which gets a gate with a number that no literal has.

write_wire(Part, Gate, Pin, Side, First, Network) :-
    (   ( integer(Part) -> Literal = Part ; Part = from(_, [Literal]) )
    ->  literal_gate(Literal, First, From, Its),
        Inverted is Side xor Its
    ;   flag(lamarck_removal_gates, From, From - 1),
        Inverted = 0,
        write_gate(Part, From, Side, First, Network)
    ),
    assertz(Network:wire(Gate, Pin, Inverted, From)).
