:- module(lamarck_chart,
          [ any_support/4               % +World, +Loops, +Literal, -Genes
          ]).
:- use_module(support).
:- autoload(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- autoload(library(lists), [select/3]).
:- set_prolog_flag(optimise, true).

/** <module> Every support set, one at a time

Backtracking over derivations would repeat a set exponentially often, and would
not end on loops. So this is Earley deduction over grounds/4: each literal has a
table of the sets found for it, and whatever needs the literal waits on that
table. The agenda is a stack, so a new set rises to the top before the next is
sought. A set is an integer, with a bit for each gene in the order met.

  | `table(Literal, Mode, Sets, Waiting)` | Sets and Waiting grow |
  | `item(Table, Frames, Inside, Set)`    | a derivation for Table that has gathered Set |
  | `resume(Items, Sets)`                 | each of Items is to go on with each of Sets |

Frames is a stack of `some(Need, Count, List)`, what remains to be derived. Mode is

  - `plain` outside loops, where the sets are exactly the definition's.
  - `loop` for an objective literal in a loop. Going round the loop can only add to
    an earlier set, so a set that contains an earlier one is dropped.
  - `unfounded(Loop)` for a default literal in a loop. It is like `loop`, but the other
    default literals of Loop may rest on this one, and cannot be waited for. They are
    unfolded in place, and the assoc Inside has the literals already accounted for.

The chart is `chart(World, Loops, Tables, Trie, Bits)`. Trie has the items and sets seen
so far and the numbering of the genes, of which there are Bits.
*/

%!  any_support(+World, +Loops, +Literal:nonneg, -Genes:list) is multi.
%
%   Genes is each ordered support set of Literal, once. Loops is as
%   literal_stages/6 gives it. The first answer takes linear time.

any_support(World, Loops, Literal, Genes) :-
    one_support(World, Literal, 0, First, Choices),
    (   Choices == 0,
        Loops == none
    ->  Genes = First
    ;   Genes = First
    ;   setup_call_cleanup(trie_new(Trie),
                           charted_support(World, Loops, Trie, Literal, Genes),
                           trie_destroy(Trie)),
        Genes \== First
    ).

%!  charted_support(+World, +Loops, +Trie, +Literal:nonneg, -Genes:list) is multi.

charted_support(World, Loops, Trie, Literal, Genes) :-
    literal_table(World, Tables),
    Chart = chart(World, Loops, Tables, Trie, 0),
    wait(Literal, caller, Chart, Agenda, []),
    run(Agenda, Chart, Set),
    set_genes(Set, Trie, Unsorted),
    sort(Unsorted, Genes).

%!  run(+Agenda:list, +Chart, -Set:integer) is nondet.

run([Task|Tasks], Chart, Set) :-
    (   Task = answer(Found)
    ->  (   Set = Found
        ;   run(Tasks, Chart, Set)
        )
    ;   step(Task, Chart, Agenda, Tasks),
        run(Agenda, Chart, Set)
    ).

%!  step(+Task, +Chart, -Agenda:list, +Tasks:list) is det.

step(resume(Items, Sets), _, Agenda, Tasks) :-
    (   Items = [Item|OtherItems],
        Sets = [Set|OtherSets]
    ->  extended(Item, Set, Task),
        (   OtherItems == []
        ->  Agenda = [Task, resume(Items, OtherSets)|Tasks]
        ;   Agenda = [Task, resume(OtherItems, Sets)|Tasks]
        )
    ;   Agenda = Tasks
    ).
step(item(Table, Frames, Inside, Set), Chart, Agenda, Tasks) :-
    (   Frames = [Frame|Outer]
    ->  (   Frame = some(0, _, _)
        ->  Agenda = [item(Table, Outer, Inside, Set)|Tasks]
        ;   is_promising(Table, Frames, Set, Chart)
        ->  choose(Frame, item(Table, Outer, Inside, Set), Chart, Agenda, Tasks)
        ;   Agenda = Tasks
        )
    ;   Table = table(_, Mode, Sets, Waiting),
        (   Mode == plain
        ->  is_promising(Table, [], Set, Chart)
        ;   \+ contains_one(Set, Sets)
        )
    ->  setarg(3, Table, [Set|Sets]),
        Agenda = [resume(Waiting, [Set])|Tasks]
    ;   Agenda = Tasks
    ).

%!  extended(+Item, +Set:integer, -Task) is det.

extended(caller, Set, answer(Set)).
extended(item(Table, Frames, Inside, Set0), More, item(Table, Frames, Inside, Set)) :-
    Set is Set0 \/ More.

%!  is_promising(+Table, +Frames:list, +Set:integer, +Chart) is semidet.
%
%   The counts in Frames identify a place in the grounds of one literal.

is_promising(table(Literal, Mode, Sets, _), Frames, Set, chart(_, _, _, Trie, _)) :-
    (   Mode = unfounded(_)
    ->  \+ contains_one(Set, Sets)
    ;   place(Frames, Set, Place),
        trie_insert(Trie, [Literal|Place], seen)
    ).

%!  place(+Frames:list, +Set:integer, -Place) is det.

place([], Set, Set).
place([some(Need, Count, _)|Frames], Set, at(Need, Count, Place)) :-
    place(Frames, Set, Place).

%!  contains_one(+Set:integer, +Sets:list) is semidet.

contains_one(Set, [Other|Sets]) :-
    (   Other /\ Set =:= Other
    ->  true
    ;   contains_one(Set, Sets)
    ).

%!  choose(+Frame, +Item, +Chart, -Agenda:list, +Tasks:list) is det.
%
%   Takes the first formula of Frame, and if it can be spared, also goes on
%   without it. In an unfounded set, a blocker that costs nothing is not spared.

choose(some(Need, Count, List), item(Table, Outer, Inside, Set), Chart, Agenda, Tasks) :-
    (   Need < Count,
        arg(2, Table, unfounded(_)),
        select(Item, List, Others),
        weighed(Item, Weight, from(_, [Literal])),
        get_assoc(Literal, Inside, _)
    ->  Fewer is max(0, Need - Weight),
        Left is Count - Weight,
        Agenda = [item(Table, [some(Fewer, Left, Others)|Outer], Inside, Set)|Tasks]
    ;   List = [Item|Others],
        weighed(Item, Weight, First),
        Fewer is max(0, Need - Weight),
        Left is Count - Weight,
        (   Need =< Left
        ->  Later = [item(Table, [some(Need, Left, Others)|Outer], Inside, Set)|Tasks]
        ;   Later = Tasks
        ),
        take(First, item(Table, [some(Fewer, Left, Others)|Outer], Inside, Set),
             Chart, Agenda, Later)
    ).

%!  take(+GroundsOrLiteral, +Item, +Chart, -Agenda:list, +Tasks:list) is det.

take(given, Item, _, [Item|Tasks], Tasks) :-
    !.
take(gene(Index), Item, Chart, [Task|Tasks], Tasks) :-
    !,
    gene_bit(Index, Chart, Bit),
    Set is 1 << Bit,
    extended(Item, Set, Task).
take(from(_, Literals), Item, Chart, Agenda, Tasks) :-
    !,
    length(Literals, Count),
    take(some(Count, Count, Literals), Item, Chart, Agenda, Tasks).
take(some(Need, Count, List), item(Table, Frames, Inside, Set), _, [Item|Tasks], Tasks) :-
    !,
    Item = item(Table, [some(Need, Count, List)|Frames], Inside, Set).
take(Literal, Item, Chart, Agenda, Tasks) :-
    Item = item(Table, Frames, Inside, Set),
    arg(2, Table, Mode),
    (   Mode \= unfounded(_)
    ->  wait(Literal, Item, Chart, Agenda, Tasks)
    ;   get_assoc(Literal, Inside, _)
    ->  Agenda = [Item|Tasks]
    ;   put_assoc(Literal, Inside, true, Wider),
        (   mode(Literal, Chart, Mode)
        ->  unfold(Literal, item(Table, Frames, Wider, Set), Chart, Agenda, Tasks)
        ;   wait(Literal, item(Table, Frames, Wider, Set), Chart, Agenda, Tasks)
        )
    ).

%!  unfold(+Literal:nonneg, +Item, +Chart, -Agenda:list, +Tasks:list) is det.

unfold(Literal, Item, Chart, Agenda, Tasks) :-
    arg(1, Chart, World),
    grounds(World, Literal, all, Grounds),
    take(Grounds, Item, Chart, Agenda, Tasks).

%!  wait(+Literal:nonneg, +Item, +Chart, -Agenda:list, +Tasks:list) is det.
%
%   Item goes on with each set of Literal, now and later.

wait(Literal, Item, Chart, Agenda, Tasks) :-
    arg(3, Chart, Tables),
    Slot is Literal + 1,
    arg(Slot, Tables, Table),
    (   var(Table)
    ->  mode(Literal, Chart, Mode),
        Table = table(Literal, Mode, [], [Item]),
        empty_assoc(Empty),
        put_assoc(Literal, Empty, true, Inside),
        unfold(Literal, item(Table, [], Inside, 0), Chart, Agenda, Tasks)
    ;   Table = table(_, _, Sets, Waiting),
        setarg(4, Table, [Item|Waiting]),
        Agenda = [resume([Item], Sets)|Tasks]
    ).

%!  mode(+Literal:nonneg, +Chart, ?Mode) is semidet.

mode(Literal, chart(_, Loops, _, _, _), Mode) :-
    (   Loops \== none,
        Slot is Literal + 1,
        arg(Slot, Loops, Loop),
        nonvar(Loop)
    ->  (   Literal /\ 1 =:= 1
        ->  Mode = unfounded(Loop)
        ;   Mode = loop
        )
    ;   Mode = plain
    ).

%!  gene_bit(+Index:integer, +Chart, -Bit:nonneg) is det.

gene_bit(Index, Chart, Bit) :-
    Chart = chart(_, _, _, Trie, Bits),
    (   trie_lookup(Trie, gene(Index), Known)
    ->  Bit = Known
    ;   Bit = Bits,
        trie_insert(Trie, gene(Index), Bit),
        trie_insert(Trie, bit(Bit), Index),
        Next is Bit + 1,
        setarg(5, Chart, Next)
    ).

%!  set_genes(+Set:integer, +Trie, -Genes:list) is det.

set_genes(Set, Trie, Genes) :-
    Highest is msb(Set \/ 1),
    findall(Index,
            ( between(0, Highest, Bit),
              getbit(Set, Bit) =:= 1,
              trie_lookup(Trie, bit(Bit), Index)
            ),
            Genes).
