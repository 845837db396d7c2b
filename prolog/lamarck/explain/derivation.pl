:- module(lamarck_derivation,
          [ literal_derivation/4,       % +Module, +Literal, -Tree, +Options
            explanation/4               % +Module, +Literal, +Settings, -Explanation
          ]).
:- use_module('../model/model').
:- use_module('../runtime/options').
:- use_module(support).
:- use_module(question).
:- autoload(readings, [compared_numbers/4]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> One derivation as a tree, in the model's terms

The derivation takes the first alternative of all grounds, as one_support/5 does with
seed 0. The tree is grown breadth first. A shared literal is therefore derived where it
is nearest to the root, a limit on size cuts off what is farthest, and no depth needs a
stack. derivation/3 describes the term.

While the tree grows, `growth(World, Placed, Depth, Cut)` has the table of each literal's
first tree, the greatest depth allowed, and `true` once something has been cut off. The
leaves that have yet to be filled in are `bud(Literal, Parent, Depth, Tree)`.
*/

lamarck_options:option(depth, (between(0, 0x7fffffff) ; oneof([inf])), inf).
lamarck_options:option(nodes, (between(1, 0x7fffffff) ; oneof([inf])), inf).

lamarck_options:accepts(derivation/3, [observe, cases, revision, revise_to, tolerate, depth, nodes]).

%!  literal_derivation(+Module:atom, +Literal, -Tree, +Options:list) is semidet.
%
%   As derivation/3.

literal_derivation(Module, Given, Tree, Options) :-
    checked_options(derivation/3, Options, Settings),
    checked_literal(Given, derivation/3, Literal),
    explanation(Module, Literal, Settings, explanation(_, Found, _)),
    Tree = Found.

%!  explanation(+Module:atom, +Literal, +Settings:dict, -Explanation) is semidet.
%
%   Explanation is `explanation(Case, Tree, Extent)` for the first case in which
%   Literal holds. Case is `only` unless there are several. Extent is `whole`, or
%   folded(Support) with the support set of the whole derivation.

explanation(Module, Literal, Settings, Explanation) :-
    with_question(Module, Literal, Settings, Question,
                  once(explain(Question, Literal, Settings, Explanation))).

%!  explain(+Question, +Literal, +Settings:dict, -Explanation) is nondet.

explain(question(_, _, _, _, always), Literal, _,
        explanation(only, because(Literal, blocked([]), []), whole)).
explain(Question, _, Settings, explanation(Case, Tree, Extent)) :-
    Question = question(_, _, Cases, _, Number),
    situation(Question, Index, World, _),
    (   Cases = [_]
    ->  Case = only
    ;   Case = Index
    ),
    _{depth: Depth, nodes: Nodes} :< Settings,
    literal_table(World, Placed),
    Room is min(Nodes, 0x7fffffff) - 1,
    grow([bud(Number, Number, 0, Tree)|Later], Later, Room, growth(World, Placed, Depth, Cut)),
    (   Cut == true
    ->  one_support(World, Number, 0, Genes, _),
        assumptions(Question, World, Genes, Support),
        Extent = folded(Support)
    ;   Extent = whole
    ).

%!  grow(+Queue:list, ?End:list, +Room:nonneg, +Growth) is det.
%
%   Queue is open at End. Room is the number of nodes that may still be added.

grow(Queue, End, Room, Growth) :-
    (   Queue == End
    ->  true
    ;   Queue = [Bud|Buds],
        unfold(Bud, Growth, Room, Left, End, Further),
        grow(Buds, Further, Left, Growth)
    ).

%!  unfold(+Bud, +Growth, +Room:nonneg, -Left:nonneg, -Buds:list, ?Rest:list) is det.

unfold(bud(Literal, Parent, Depth, Tree), Growth, Room, Left, Buds, Rest) :-
    Growth = growth(World, Placed, Deepest, Cut),
    Slot is Literal + 1,
    arg(Slot, Placed, First),
    (   var(First)
    ->  literal_term(World, Literal, Term),
        reason(World, Literal, Term, Reason, All),
        length(All, Count),
        (   Count > 0,
            ( Room =:= 0 ; Depth >= Deepest )
        ->  Tree = because(Term, folded, []),
            Premises = [],
            Cut = true
        ;   Tree = because(Term, Reason, Trees),
            Premises = All,
            ( Count > Room -> Cut = true ; true )
        ),
        First = Tree
    ;   repetition(First, World, Literal, Parent, Tree),
        Premises = []
    ),
    Below is Depth + 1,
    buds(Premises, Literal, Below, Trees, Room, Left, Buds, Rest).

%!  buds(+Premises:list, +Parent:nonneg, +Depth:nonneg, -Trees:list, +Room:nonneg, -Left:nonneg,
%!       -Buds:list, ?Rest:list) is det.

buds([], _, _, [], Room, Room, Buds, Buds).
buds([Premise|Premises], Parent, Depth, Trees, Room, Left, Buds, Rest) :-
    (   Room =:= 0
    ->  length([Premise|Premises], Count),
        Trees-Left-Buds = [more(Count)]-0-Rest
    ;   Trees = [Tree|Others],
        Buds = [bud(Premise, Parent, Depth, Tree)|Later],
        Less is Room - 1,
        buds(Premises, Parent, Depth, Others, Less, Left, Later, Rest)
    ).

%!  repetition(+First, +World, +Literal:nonneg, +Parent:nonneg, -Tree) is det.
%
%   Tree is for a literal whose tree First is in place. A premise has the stage of its
%   parent only in an unfounded set.

repetition(First, world(_, _, Stages), Literal, Parent, Tree) :-
    First = because(Term, _, Trees),
    Slot is Literal + 1,
    ParentSlot is Parent + 1,
    (   Trees == []
    ->  Tree = First
    ;   arg(Slot, Stages, Stage),
        arg(ParentSlot, Stages, Stage)
    ->  Tree = because(Term, unfounded, [])
    ;   Tree = because(Term, shared, [])
    ).

%!  literal_term(+World, +Literal:nonneg, -Term) is det.

literal_term(World, Literal, Term) :-
    Atom is Literal >> 1,
    atom_term(World, Atom, Objective),
    (   Literal /\ 1 =:= 0
    ->  Term = Objective
    ;   Objective = at_least(1, Goal),
        \+ is_list(Goal)
    ->  Term = not(Goal)
    ;   Objective = at_least(Least, Goal)
    ->  Most is Least - 1,
        Term = at_most(Most, Goal)
    ;   negation(Objective, Term)
    ).

%!  reason(+World, +Literal:nonneg, +Term, -Reason, -Premises:list(nonneg)) is det.
%
%   A literal that rests on its own hidden input is shown as that input.

reason(World, Literal, Term, Reason, Premises) :-
    grounds(World, Literal, earlier, Grounds),
    phrase(first_steps(Grounds), Steps),
    Negated is Literal /\ 1,
    (   Steps = [from(_, [Input])],
        Input \== Literal,
        literal_term(World, Input, Same),
        Same =@= Term
    ->  reason(World, Input, Term, Reason, Premises)
    ;   comparison_reason(World, Literal, Steps, Compared, Operands)
    ->  Reason-Premises = Compared-Operands
    ;   Steps = [Step],
        input_reason(Step, Negated, Known)
    ->  Reason-Premises = Known-[]
    ;   Steps = [from(coherence, Premises)]
    ->  Reason = coherence
    ;   World = world(Model, _, _),
        Atom is Literal >> 1,
        model_literal(Model, Atom, Objective),
        rule_reason(Objective, Negated, Steps, Model, Reason, Premises)
    ).

%!  comparison_reason(+World, +Literal:nonneg, +Steps:list, -Reason, -Premises:list(nonneg)) is semidet.
%
%   The digits of a number are not shown, but what they are worked out from.

comparison_reason(World, Literal, Steps, numbers(Left, Right), Premises) :-
    World = world(Model, Proved, _),
    Atom is Literal >> 1,
    lamarck_core:model_term(Model, Atom, Stored, _),
    Stored = '$compared'(_, _),
    compared_numbers(Model, Proved, Atom, [Left, Right]),
    findall(Premise, ( member(from(_, [Operand]), Steps), operand_premise(World, Operand, Premise) ), Repeated),
    list_to_set(Repeated, Premises).

%!  operand_premise(+World, +Operand:nonneg, -Premise:nonneg) is nondet.

operand_premise(World, Operand, Premise) :-
    World = world(Model, _, _),
    Atom is Operand >> 1,
    (   model_literal(Model, Atom, '$place'(_, _))
    ->  grounds(World, Operand, earlier, Grounds),
        phrase(first_steps(Grounds), Steps),
        member(from(_, Literals), Steps),
        member(Literal, Literals),
        operand_premise(World, Literal, Premise)
    ;   Premise = Operand
    ).

%!  first_steps(+Grounds)// is det.

first_steps(some(Need, Count, List)) -->
    !,
    (   { Need > 0 }
    ->  { List = [Item|Others], weighed(Item, Weight, First), Fewer is Need - Weight },
        first_steps(First),
        first_steps(some(Fewer, Count, Others))
    ;   []
    ).
first_steps(Step) -->
    [Step].

%!  input_reason(+Step, +Negated:between(0, 1), -Reason:atom) is semidet.

input_reason(gene(Index), Negated, Reason) :-
    ( Index < 0 -> Reason = chosen ; Negated =:= 0 -> Reason = revised ; Reason = unrevised ).
input_reason(given, 0, observed).
input_reason(given, 1, unobserved).

%!  rule_reason(+Objective, +Negated:between(0, 1), +Steps:list, +Model, -Reason,
%!              -Premises:list(nonneg)) is det.

rule_reason(Objective, Negated, Steps, _, count, Premises) :-
    (   Objective = at_least(_, _)
    ;   Objective-Negated-Steps = forall(_, _)-0-[_, _|_]
    ),
    !,
    maplist(sole_premise, Steps, Premises).
rule_reason(_, 1, Steps, Model, blocked(Sources), Premises) :-
    !,
    maplist(blocker(Model), Steps, Repeated),
    list_to_set(Repeated, Blockers),
    pairs_keys_values(Blockers, Sources, Premises).
rule_reason(Objective, 0, [from(rule(Id), Premises)], Model, Reason, Premises) :-
    model_rule_source(Model, Id, Source),
    (   Source == unknown,
        implicit_reason(Objective, Implicit)
    ->  Reason = Implicit
    ;   Reason = rule(Source)
    ).

%!  sole_premise(+Step, -Premise:nonneg) is det.

sole_premise(from(_, [Premise]), Premise).

%!  blocker(+Model, +Step, -Blocker:pair) is det.

blocker(Model, from(blocked(Id), [Premise]), Source-Premise) :-
    model_rule_source(Model, Id, Source).

%!  implicit_reason(+Objective, -Reason:atom) is semidet.

implicit_reason(false, violation).
implicit_reason(clash(_), clash).
