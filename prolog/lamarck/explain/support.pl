:- module(lamarck_support,
          [ grounds/4,                  % +World, +Literal, +Which, -Grounds
            weighed/3,                  % +Item, -Weight, -Grounds
            literal_table/2,            % +World, -Table
            one_support/5               % +World, +Literal, +Seed, -Genes, -Choices
          ]).
:- use_module('../runtime/core', []).
:- set_prolog_flag(optimise, true).

/** <module> Deriving support sets

Why a literal is in the WFSXp model: Definitions 2.2 and 3.1 of Lamma, Pereira
and Riguzzi. grounds/4 states them. Learn, support_set/3, removal_set/3 and
why/2 all follow it. Learn calls this module, so it uses built-ins only.

A _literal_ is 2*Atom, plus 1 under `not`. A _world_ is
`world(Model, Proved, Stages)`: the compiled model, the atoms that hold as the
bits of an integer, and a term whose argument Literal+1 is the stage of
Literal, or unbound if it does not hold. Stages come from c/network/stages.h.

_Grounds_ are a formula over literals that hold:

  | gene(Index)                | the chromosome's value of that gene; or, if Index is -1 - Literal, the value that was chosen for an unobservable |
  | given                      | the case's value of an observable |
  | from(Step, Literals)       | all of Literals |
  | some(Need, Count, Grounds) | any Need of the Count formulas in the list Grounds |

In the list of a sum each formula is Weight*Formula, the heaviest first, and counts so many times. A
quantity without a reading is chosen like an unobservable.

Step is `rule(Id)` for the body of a rule, `blocked(Id)` for the complement of
a literal in it, or `coherence` for the explicit negation.

A derivation picks grounds for each literal that it reaches, and its genes are
a support set. It is sound if every cycle in it consists of default literals
alone: those are an unfounded set, which needs nothing but what blocks its rules
from outside. Following stages downwards guarantees that, and never gets stuck.
*/

%!  grounds(+World, +Literal:nonneg, +Which:oneof([all, earlier]), -Grounds) is det.
%
%   Grounds has every way to derive Literal, which holds, or only those from
%   earlier stages and from its own unfounded set.

grounds(world(Model, Proved, Stages), Literal, Which, Grounds) :-
    (   Which == all
    ->  Last = 0xffffffff
    ;   Slot is Literal + 1,
        arg(Slot, Stages, Stage),
        Last is Stage - 1 + (Stage /\ 1)
    ),
    Atom is Literal >> 1,
    lamarck_core:model_definition(Model, Atom, Kind, Need, Opposite, Rules),
    (   Literal /\ 1 =:= 1,
        Opposite \== none,
        Premise is 2 * Opposite,
        usable([Premise], Stages, Last)
    ->  (   ( Kind == derived ; getbit(Proved, Atom) =:= 0 ),
            own_grounds(Kind, Literal, Need, Rules, Stages, Last, Own)
        ->  Grounds = some(1, 2, [Own, from(coherence, [Premise])])
        ;   Grounds = from(coherence, [Premise])
        )
    ;   Kind == quantity
    ->  Rules = [rule(_, [Read|_])],
        ( getbit(Proved, Read >> 1) =:= 1 -> Grounds = given ; Index is -1 - Literal, Grounds = gene(Index) )
    ;   own_grounds(Kind, Literal, Need, Rules, Stages, Last, Grounds)
    ).

%!  own_grounds(+Kind, +Literal:nonneg, +Need:positive_integer, +Rules:list, +Stages,
%!              +Last:integer, -Grounds) is semidet.
%
%   Those without coherence. `L` needs Need rules with true bodies, and `not L` needs so
%   many rules blocked that fewer are left. Arithmetic rests on all that it reads.

own_grounds(gene(Index), _, _, _, _, _, gene(Index)).
own_grounds(observable(_), _, _, _, _, _, given).
own_grounds(unobservable(_), Literal, _, _, _, _, gene(Index)) :-
    Index is -1 - Literal.
own_grounds(derived, Literal, Need, Rules, Stages, Last, Grounds) :-
    (   Literal /\ 1 =:= 0
    ->  firing(Rules, Stages, Last, Firing, 0, Count),
        some(Need, Count, Firing, Grounds)
    ;   blocked(Rules, Stages, Last, Blocked, 0, Count),
        length(Rules, Total),
        Enough is max(0, Total - Need + 1),
        some(Enough, Count, Blocked, Grounds)
    ).
own_grounds(formula, _, _, Rules, Stages, Last, some(Count, Count, Firing)) :-
    firing(Rules, Stages, Last, Firing, 0, Count).
own_grounds(sum(Weights), Literal, Need, Rules, Stages, Last, some(Enough, Count, Sorted)) :-
    Negated is Literal /\ 1,
    weighing(Rules, Weights, Negated, Stages, Last, Items, 0-0, Count-Total),
    ( Negated =:= 0 -> Enough = Need ; Enough is max(0, Total - Need + 1) ),
    Count >= Enough,
    sort(1, @>=, Items, Sorted).

%!  weighing(+Rules:list, +Weights:list(nonneg), +Negated:between(0, 1), +Stages, +Last:integer,
%!           -Items:list, +Sums0:pair, -Sums:pair) is det.
%
%   Items are the rules that fire or, if Negated, that are blocked. Sums has their weight, and that of all.

weighing([], [], _, _, _, [], Sums, Sums).
weighing([Rule|Rules], [Weight|Weights], Negated, Stages, Last, Items, Count0-Total0, Sums) :-
    Total is Total0 + Weight,
    (   Weight > 0,
        (   Negated =:= 0
        ->  firing([Rule], Stages, Last, [Grounds], 0, _)
        ;   blocked([Rule], Stages, Last, [Grounds], 0, _)
        )
    ->  Items = [Weight*Grounds|Rest],
        Count is Count0 + Weight
    ;   Items = Rest,
        Count = Count0
    ),
    weighing(Rules, Weights, Negated, Stages, Last, Rest, Count-Total, Sums).

%!  weighed(+Item, -Weight:positive_integer, -Grounds) is det.
%
%   For an Item of the list in some/3.

weighed(Item, Weight, Grounds) :-
    ( Item = Own*Inner -> Weight = Own, Grounds = Inner ; Weight = 1, Grounds = Item ).

%!  some(+Need:nonneg, +Count:nonneg, +List:list, -Grounds) is semidet.

some(Need, Count, List, Grounds) :-
    (   Count == 1,
        Need == 1
    ->  List = [Grounds]
    ;   Count >= Need,
        Grounds = some(Need, Count, List)
    ).

%!  firing(+Rules:list, +Stages, +Last:integer, -Firing:list,
%!         +Count0:nonneg, -Count:nonneg) is det.

firing([], _, _, [], Count, Count).
firing([rule(Id, Body)|Rules], Stages, Last, Firing, Count0, Count) :-
    (   usable(Body, Stages, Last)
    ->  Firing = [from(rule(Id), Body)|Rest],
        Count1 is Count0 + 1,
        firing(Rules, Stages, Last, Rest, Count1, Count)
    ;   firing(Rules, Stages, Last, Firing, Count0, Count)
    ).

%!  blocked(+Rules:list, +Stages, +Last:integer, -Blocked:list,
%!          +Count0:nonneg, -Count:nonneg) is det.

blocked([], _, _, [], Count, Count).
blocked([rule(Id, Body)|Rules], Stages, Last, Blocked, Count0, Count) :-
    blockers(Body, Id, Stages, Last, Blockers, 0, Ways),
    (   Ways > 0
    ->  some(1, Ways, Blockers, Grounds),
        Blocked = [Grounds|Rest],
        Count1 is Count0 + 1,
        blocked(Rules, Stages, Last, Rest, Count1, Count)
    ;   blocked(Rules, Stages, Last, Blocked, Count0, Count)
    ).

%!  blockers(+Body:list, +Id:nonneg, +Stages, +Last:integer, -Blockers:list,
%!           +Count0:nonneg, -Count:nonneg) is det.

blockers([], _, _, _, [], Count, Count).
blockers([Literal|Body], Id, Stages, Last, Blockers, Count0, Count) :-
    Complement is Literal xor 1,
    Slot is Complement + 1,
    arg(Slot, Stages, Stage),
    (   nonvar(Stage),
        Stage =< Last
    ->  Blockers = [from(blocked(Id), [Complement])|Rest],
        Count1 is Count0 + 1,
        blockers(Body, Id, Stages, Last, Rest, Count1, Count)
    ;   blockers(Body, Id, Stages, Last, Blockers, Count0, Count)
    ).

%!  usable(+Literals:list, +Stages, +Last:integer) is semidet.
%
%   All of Literals hold by stage Last.

usable([], _, _).
usable([Literal|Literals], Stages, Last) :-
    Slot is Literal + 1,
    arg(Slot, Stages, Stage),
    nonvar(Stage),
    Stage =< Last,
    usable(Literals, Stages, Last).

%!  literal_table(+World, -Table:compound) is det.
%
%   Table has an unbound argument Literal+1 for each literal.

literal_table(world(_, _, Stages), Table) :-
    compound_name_arity(Stages, Name, Arity),
    compound_name_arity(Table, Name, Arity).

% One derivation, in linear time
%
% Its state is walk(World, Memo, Watch, Seed, Choices), of which the last two
% change. Memo keeps seen(Round, Grounds) for each literal that was reached, so
% that later derivations (rounds) need not work the grounds out again.

%!  one_support(+World, +Literal:nonneg, +Seed:nonneg, -Genes:list, -Choices:nonneg) is det.
%
%   Genes is an ordered support set of Literal, from a derivation that had to
%   make Choices random choices. Seed 0 always takes the first alternative.

one_support(World, Literal, Seed, Genes, Choices) :-
    new_walk(World, none, Seed, Walk),
    derive(Literal, Walk, Genes, 0, _),
    arg(5, Walk, Choices).

%!  random_supports(+Model, +Proved:integer, +Stages, +Watch:integer, +Literals:list,
%!                  +Each:nonneg, +Seed:positive_integer, -Sets:list, -Work:nonneg) is semidet.
%
%   The call-back of c/swipl/support.h. Sets has up to Each support sets for
%   each of Literals. Fails if the job that Watch belongs to is stopped.

:- public random_supports/9.

random_supports(Model, Proved, Stages, Watch, Literals, Each, Seed, Sets, Work) :-
    new_walk(world(Model, Proved, Stages), Watch, Seed, Walk),
    supports_of_all(Literals, Each, Walk, Sets, 0, Work).

%!  new_walk(+World, +Watch, +Seed:nonneg, -Walk) is det.

new_walk(World, Watch, Seed, walk(World, Memo, Watch, Seed, 0)) :-
    literal_table(World, Memo).

%!  supports_of_all(+Literals:list, +Each:nonneg, +Walk, -Sets:list,
%!                  +Work0:nonneg, -Work:nonneg) is semidet.

supports_of_all([], _, _, [], Work, Work).
supports_of_all([Literal|Literals], Each, Walk, Sets, Work0, Work) :-
    supports_of(Each, Literal, Walk, [], Sets, Rest, Work0, Work1),
    supports_of_all(Literals, Each, Walk, Rest, Work1, Work).

%!  supports_of(+Tries:nonneg, +Literal:nonneg, +Walk, +Known:list, -Sets:list, ?Rest:list,
%!              +Work0:nonneg, -Work:nonneg) is semidet.
%
%   A derivation that had no choice is not tried again.

supports_of(0, _, _, _, Sets, Sets, Work, Work) :-
    !.
supports_of(Tries, Literal, Walk, Known, Sets, Rest, Work0, Work) :-
    nb_setarg(5, Walk, 0),
    derive(Literal, Walk, Genes, Work0, Work1),
    (   memberchk(Genes, Known)
    ->  Sets = More
    ;   Sets = [Genes|More]
    ),
    arg(5, Walk, Choices),
    Left is sign(Choices) * (Tries - 1),
    supports_of(Left, Literal, Walk, [Genes|Known], More, Rest, Work1, Work).

%!  derive(+Literal:nonneg, +Walk, -Genes:list, +Work0:nonneg, -Work:nonneg) is semidet.
%
%   The work done so far serves as the name of the round.

derive(Literal, Walk, Genes, Work0, Work) :-
    arg(2, Walk, Memo),
    visit([Literal], [], Memo, Work0, Walk, Found, Work0, Work),
    sort(Found, Genes).

%!  visit(+Literals:list, +Later:list(list), +Memo, +Round:nonneg, +Walk, -Genes:list,
%!        +Work0:nonneg, -Work:nonneg) is semidet.
%
%   Premises wait in Later, so that the depth of a derivation takes no stack.

visit([], Later, Memo, Round, Walk, Genes, Work0, Work) :-
    (   Later = [Literals|Others]
    ->  visit(Literals, Others, Memo, Round, Walk, Genes, Work0, Work)
    ;   Genes = [],
        Work = Work0
    ).
visit([Literal|Literals], Later, Memo, Round, Walk, Genes, Work0, Work) :-
    Slot is Literal + 1,
    arg(Slot, Memo, Seen),
    (   var(Seen)
    ->  Walk = walk(World, _, _, _, _),
        grounds(World, Literal, earlier, Grounds),
        Seen = seen(Round, Grounds)
    ;   Seen = seen(Before, Known),
        Before \== Round
    ->  nb_setarg(1, Seen, Round),
        Grounds = Known
    ;   true
    ),
    (   var(Grounds)
    ->  visit(Literals, Later, Memo, Round, Walk, Genes, Work0, Work)
    ;   Work1 is Work0 + 1,
        (   Work1 /\ 0xfff =:= 0
        ->  running(Walk)
        ;   true
        ),
        follow(Grounds, Walk, Later, Longer, Genes, More),
        visit(Literals, Longer, Memo, Round, Walk, More, Work1, Work)
    ).

%!  follow(+Grounds, +Walk, +Later:list(list), -Longer:list(list), -Genes:list, ?Rest:list) is det.

follow(gene(Index), _, Later, Later, [Index|Genes], Genes).
follow(given, _, Later, Later, Genes, Genes).
follow(from(_, Literals), _, Later, [Literals|Later], Genes, Genes).
follow(some(Need, Count, List), Walk, Later, Longer, Genes, Rest) :-
    sample(Need, Count, List, Walk, Later, Longer, Genes, Rest).

%!  sample(+Need:nonneg, +Count:nonneg, +List:list, +Walk, +Later:list(list), -Longer:list(list),
%!         -Genes:list, ?Rest:list) is det.
%
%   Follows a uniform sample of Need of the Count formulas in List.

sample(Need, Count, List, Walk, Later, Longer, Genes, Rest) :-
    (   Need =< 0
    ->  Longer = Later,
        Genes = Rest
    ;   List = [Item|Others],
        weighed(Item, Weight, Grounds),
        Left is Count - Weight,
        (   ( Need > Left -> true ; chance(Walk, Need, Count) )
        ->  follow(Grounds, Walk, Later, Between, Genes, More),
            Fewer is Need - Weight,
            sample(Fewer, Left, Others, Walk, Between, Longer, More, Rest)
        ;   sample(Need, Left, Others, Walk, Later, Longer, Genes, Rest)
        )
    ).

%!  chance(+Walk, +Wins:positive_integer, +Total:positive_integer) is semidet.
%
%   Succeeds Wins times in Total. The generator is Lehmer's, which stays at 0.

chance(Walk, Wins, Total) :-
    Walk = walk(_, _, _, Seed0, Choices0),
    Seed is Seed0 * 48271 mod 0x7fffffff,
    Choices is Choices0 + 1,
    nb_setarg(4, Walk, Seed),
    nb_setarg(5, Walk, Choices),
    ( Total < 0x1000000 -> Seed mod Total < Wins ; Seed * Total < Wins * 0x7fffffff ).

%!  running(+Walk) is semidet.

running(walk(_, _, Watch, _, _)) :-
    (   Watch == none
    ->  true
    ;   lamarck_core:job_running(Watch)
    ).
