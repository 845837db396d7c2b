:- module(lamarck_classes,
          [ classify/2,                 % +Predicate, -New
            predicate_trait/2,          % +Predicate, +Trait
            evaluation/2,               % +Leader, -How
            runs_as_written/1,          % +Leader
            tree_has_trait/2,           % +Tree, +Trait
            watch_builtins/2            % +Tree, +Source
          ]).
:- use_module('../runtime/host').
:- use_module(body).
:- use_module(builtins).
:- use_module(changes).
:- use_module(descent).
:- use_module(predicates).
:- use_module(reading).
:- use_module(stamps).
:- use_module(trees).
:- use_module(waiting, [guarded_clause/4]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).

/** <module> Deciding how each predicate is run

  | `dependent`    | reaches an input, a retractable clause or explicit negation: it is grounded |
  | loose(Leader)  | is static, but may be undefined through a loop over `not`: it is grounded |
  | tabled(Leader) | is static and recursive, and may need a table to end |
  | `copied`       | is Prolog, but calls something that is not `plain`, or has to wait: a copy runs |
  | `missing`      | has no definition: it fails |
  | `plain`        | runs as it is |

The members of a strongly connected component share a class, and Leader is one of them. Components
are found by Tarjan's algorithm ("Depth-first search and linear graph algorithms", 1972); until its
component is closed, a predicate has its depth-first number for a class.
*/

%!  classify(+Predicate, -New:list) is det.
%
%   Gives a class to Predicate and all that it reaches. New had none before.

classify(Predicate, New) :-
    (   predicate_class(Predicate, _)
    ->  New = []
    ;   visit(Predicate, walk(0, [], []), walk(_, _, New), _)
    ).

%!  predicate_trait(+Predicate, +Trait:atom) is semidet.
%
%   Predicate reaches a goal with a Trait that callers inherit.

predicate_trait(Predicate, Trait) :-
    noted(traits(Predicate), Traits),
    memberchk(Trait, Traits).

%!  inherited(?Trait:atom) is nondet.
%
%   Those of builtins.pl, and `conditional` for a goal that Prolog's own tables may leave undefined.

inherited(fallible).
inherited(stateful).
inherited(writes).
inherited(constrains).
inherited(conditional).

%!  evaluation(+Leader, -How) is det.
%
%   How a tabled or loose component answers when Prolog calls it:
%
%     - `prolog_first`: as Prolog does, for as long as that may end (recursion.pl)
%     - descends(Place): the same, but as it stands if that argument is bound
%     - `table`: from a table, as the user declared
%     - `native`: from Prolog's own table, which knows which answers are undefined
%     - `moded`: from a tabled copy (user_tables.pl), or `native` if that meets an undefined goal

evaluation(Leader, How) :-
    noted(evaluation(Leader), How).

%!  runs_as_written(+Leader) is semidet.
%
%   Where Prolog ends on the tabled component of Leader, its own clauses give the answers, and
%   running them twice does no harm.

runs_as_written(Leader) :-
    noted(as_written(Leader), _).

%!  tree_has_trait(+Tree, +Trait:atom) is semidet.

tree_has_trait(Tree, Trait) :-
    tree_use(Tree, Used, _),
    (   Used = call(Predicate, _)
    ->  (   predicate_trait(Predicate, Trait)
        ;   Trait == fallible,
            \+ predicate_class(Predicate, plain)
        )
    ;   Used = builtin(Goal)
    ->  builtin_trait(Goal, Trait)
    ;   Trait == fallible,
        Used \== true
    ),
    !.

%!  watch_builtins(+Tree, +Source) is det.
%
%   Tree may be run, though it belongs to no predicate.

watch_builtins(Tree, Source) :-
    forall(tree_use(Tree, builtin(Goal), _),
           ( watch_builtin(Goal, Source),
             forall(builtin_trait(Goal, unwatched), reads_unwatched(Goal))
           )).

%!  watch_builtin(+Goal, +Source) is det.

watch_builtin(Goal, Source) :-
    note_changes(Goal, Source),
    ( builtin_uses_syntax(Goal) -> reads_syntax ; true ).

%!  visit(+Predicate, +Walk0, -Walk, -Low:integer) is det.
%
%   A walk is walk(NextNumber, Stack, Classified); the stack holds Predicate-Uses.

visit(Predicate, walk(Number, Stack, Done), Walk, Low) :-
    set_predicate_class(Predicate, Number),
    findall(Use, use(Predicate, Use), All),
    sort(All, Uses),
    Next is Number + 1,
    visit_uses(Uses, walk(Next, [Predicate-Uses|Stack], Done), Below, Number, Low),
    (   Low =:= Number
    ->  close_component(Predicate, Below, Walk)
    ;   Walk = Below
    ).

%!  visit_uses(+Uses:list, +Walk0, -Walk, +Low0:integer, -Low:integer) is det.

visit_uses([], Walk, Walk, Low, Low).
visit_uses([Use|Uses], Walk0, Walk, Low0, Low) :-
    (   Use = Predicate-_
    ->  (   predicate_class(Predicate, Reached)
        ->  Walk1 = Walk0
        ;   visit(Predicate, Walk0, Walk1, Reached)
        )
    ;   Walk1 = Walk0
    ),
    (   integer(Reached)
    ->  Low1 is min(Low0, Reached)
    ;   Low1 = Low0
    ),
    visit_uses(Uses, Walk1, Walk, Low1, Low).

%!  use(+Predicate, -Use) is nondet.
%
%   Use is Callee-Place, or a trait of Predicate's own.

use(Predicate, Use) :-
    paired(Predicate, Opposite),
    ( Use = dependent ; Use = Opposite-grounded ).
use(Predicate, dependent) :-
    (   declared_as(Predicate, _)
    ;   retractable_predicate(Predicate)
    ;   Predicate = pred(-, _, _, _)
    ;   constraints_predicate(Predicate)
    ).
use(Predicate, Use) :-
    predicate_head(Predicate, Head),
    defined_property(Head, tabled),
    (   Use = user_table
    ;   table_has_modes(Head),
        Use = moded
    ;   table_has_restraints(Head),
        ( Use = conditional ; Use = restrained )
    ).
use(Predicate, Use) :-
    \+ only_facts(Predicate),
    parsed_clause(Predicate, _, Tree, Source),
    (   tree_use(Tree, Used, Place),
        use_of(Used, Place, Source, Use)
    ;   discovered(compares_numbers(Source)),
        Use = dependent
    ).

%!  use_of(+Used, +Place:atom, +Source, -Use) is nondet.

use_of(call(Predicate, _), Place, _, Predicate-Place).
use_of(cut, _, _, cut).
use_of(numeric, _, _, dependent).
use_of(undefined, _, _, Use) :-
    ( Use = loose ; Use = conditional ).
use_of(late(_), _, Source, Use) :-
    (   Use = late
    ;   discovered(dependent_clause(Source)),
        Use = dependent
    ).
use_of(builtin(Goal), _, Source, Trait) :-
    watch_builtin(Goal, Source),
    builtin_trait(Goal, Trait),
    (   Trait == unwatched
    ->  reads_unwatched(Goal),
        fail
    ;   true
    ).

%!  close_component(+Leader, +Walk0, -Walk) is det.

close_component(Leader, walk(Next, Stack, Done0), walk(Next, Rest, Done)) :-
    component(Stack, Leader, Members, Rest),
    findall(Trait, trait(Members, Trait), Found),
    sort(Found, Traits),
    class(Traits, Members, Leader, Class),
    include(inherited, Traits, Inherited),
    note_members(Members, Class, Inherited, Done0, Done).

%!  component(+Stack:list, +Leader, -Members:list, -Rest:list) is det.

component([Member|Stack], Leader, [Member|Members], Rest) :-
    (   Member = Leader-_
    ->  Members = [],
        Rest = Stack
    ;   component(Stack, Leader, Members, Rest)
    ).

%!  note_members(+Members:list, +Class, +Traits:list(atom), +Done0:list, -Done:list) is det.

note_members([], _, _, Done, Done).
note_members([Predicate-_|Members], Class, Traits, Done0, Done) :-
    set_predicate_class(Predicate, Class),
    note(traits(Predicate), Traits),
    note_members(Members, Class, Traits, [Predicate|Done0], Done).

%!  trait(+Members:list, -Trait) is nondet.
%
%   Trait is a use that is an atom, loop(Place), or what a callee passes on.

trait(Members, Trait) :-
    member(_-Uses, Members),
    member(Use, Uses),
    (   Use = Callee-Place
    ->  predicate_class(Callee, Class),
        (   callee_trait(Class, Place, Trait)
        ;   noted(traits(Callee), Traits),
            member(Trait, Traits)
        )
    ;   Trait = Use
    ).

%!  callee_trait(+Class, +Place:atom, -Trait) is semidet.

callee_trait(Class, Place, Trait) :-
    (   integer(Class)
    ->  Trait = loop(Place)
    ;   Class == dependent
    ->  Trait = dependent
    ;   Class = loose(_),
        Place \== prolog
    ->  Trait = loose
    ;   Class \== plain,
        Trait = redirected
    ).

%!  class(+Traits:list, +Members:list, +Leader, -Class) is det.

class(Traits, Members, Leader, Class) :-
    (   memberchk(dependent, Traits)
    ->  refuse_modes(Members),
        Class = dependent
    ;   Traits == [],
        \+ predicate_home(Leader, _)
    ->  Class = missing
    ;   memberchk(user_table, Traits)
    ->  user_table_class(Traits, Members, Leader, Class)
    ;   \+ needs_prolog(Traits),
        may_be_undefined(Traits)
    ->  Class = loose(Leader),
        note(evaluation(Leader), prolog_first)
    ;   memberchk(loop(_), Traits),
        \+ needs_prolog(Traits),
        ( descends(Members, When) -> When \== always ; true )
    ->  Class = tabled(Leader),
        ( needs_copy(Traits, Members) -> Copied = true ; Copied = false ),
        (   Copied == false,
            \+ ( member(Trait, [writes, constrains]), memberchk(Trait, Traits) )
        ->  note(as_written(Leader), true)
        ;   true
        ),
        (   nonvar(When),
            Copied == false
        ->  When = bound(Place),
            note(evaluation(Leader), descends(Place))
        ;   note(evaluation(Leader), prolog_first)
        )
    ;   needs_copy(Traits, Members)
    ->  Class = copied
    ;   Class = plain
    ).

%!  user_table_class(+Traits:list, +Members:list, +Leader, -Class) is det.
%
%   The component has one of our tables if that can do what the user's does, and else one of Prolog's.

user_table_class(Traits, Members, Leader, Class) :-
    (   \+ needs_prolog(Traits),
        \+ memberchk(moded, Traits),
        \+ memberchk(restrained, Traits),
        (   may_be_undefined(Traits)
        ->  Class = loose(Leader)
        ;   needs_copy(Traits, Members),
            Class = tabled(Leader)
        )
    ->  note(evaluation(Leader), table)
    ;   predicate_literal(Leader, _, Literal),
        reads_unwatched(Literal),
        (   member(Trait, [conditional, loose, loop(grounded)]),
            memberchk(Trait, Traits)
        ->  Class = loose(Leader),
            (   memberchk(moded, Traits),
                \+ memberchk(loop(grounded), Traits),
                \+ memberchk(restrained, Traits)
            ->  note(evaluation(Leader), moded)
            ;   note(evaluation(Leader), native)
            )
        ;   needs_copy(Traits, Members)
        ->  Class = copied
        ;   Class = plain
        )
    ).

%!  refuse_modes(+Members:list) is det.
%
%   Which answer is the least depends on the revision, so a mode cannot be kept.

refuse_modes(Members) :-
    (   member(Predicate-Uses, Members),
        memberchk(moded, Uses)
    ->  predicate_literal(Predicate, _, Literal),
        ( predicate_clause(Predicate, _, _, Source) -> true ; Source = none ),
        refuse(permission_error(table, dependent_goal, Literal), Source)
    ;   true
    ).

%!  may_be_undefined(+Traits:list) is semidet.

may_be_undefined(Traits) :-
    (   memberchk(loose, Traits)
    ->  true
    ;   memberchk(loop(grounded), Traits)
    ).

%!  needs_copy(+Traits:list, +Members:list) is semidet.

needs_copy(Traits, Members) :-
    (   member(Trait, [redirected, loose, late]),
        memberchk(Trait, Traits)
    ;   member(Predicate-_, Members),
        \+ only_facts(Predicate),
        parsed_clause(Predicate, Goal, Tree, _),
        guarded_clause(Tree, scope(static, Predicate-Goal), true, Guarded),
        tree_use(Guarded, guard, _)
    ),
    !.

%!  needs_prolog(+Traits:list) is semidet.
%
%   A recursion with a cut or a side effect may mean to repeat a goal.

needs_prolog(Traits) :-
    (   memberchk(loop(prolog), Traits)
    ->  true
    ;   memberchk(loop(_), Traits),
        ( memberchk(cut, Traits) ; memberchk(stateful, Traits) )
    ),
    !.
