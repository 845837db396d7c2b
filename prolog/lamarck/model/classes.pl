:- module(lamarck_classes,
          [ classify/2,                 % +Predicate, -New
            only_facts/1,               % +Predicate
            harmless/1                  % +Used
          ]).
:- use_module(body).
:- use_module(predicates).
:- use_module(reading).
:- autoload(descent, [descends/2]).

/** <module> Deciding how each predicate is run

The class of a predicate is noted under the predicate itself:

  | `dependent`    | reaches a revisable, an observable or explicit negation: it is grounded |
  | loose(Leader)  | is static, but may be undefined through a loop over `not`: it is grounded |
  | tabled(Leader) | is static and purely recursive: its answers are tabled |
  | `copied`       | is Prolog, but calls something that is not `plain`: a copy of it runs |
  | `missing`      | has no definition: it fails |
  | `plain`        | runs as it is |

The members of a strongly connected component share a class, and Leader is one of
them. A tabled component that can run as it is, given one argument, also has the note
descends(Leader). Components are found by Tarjan's algorithm; until its component is closed, a
predicate's note is its depth-first number.
*/

%!  classify(+Predicate, -New:list) is det.
%
%   Gives a class to Predicate and all that it reaches. New had none before.

classify(Predicate, New) :-
    (   noted(Predicate, _)
    ->  New = []
    ;   visit(Predicate, walk(0, [], []), walk(_, _, New), _)
    ).

%!  visit(+Predicate, +Walk0, -Walk, -Low:integer) is det.
%
%   A walk is walk(NextNumber, Stack, Classified); the stack holds Predicate-Uses.

visit(Predicate, walk(Number, Stack, Done), Walk, Low) :-
    note(Predicate, Number),
    uses(Predicate, Uses),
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
    ->  (   noted(Predicate, Reached)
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

%!  uses(+Predicate, -Uses:list) is det.
%
%   Each is Callee-Place, or one of `dependent`, `impure`, `late` and `fallible`.

uses(Predicate, Uses) :-
    findall(Use, use(Predicate, Use), All),
    sort(All, Uses).

%!  use(+Predicate, -Use) is nondet.

use(Predicate, Use) :-
    paired(Predicate, Opposite),
    ( Use = dependent ; Use = Opposite-negative ).
use(Predicate, dependent) :-
    (   declared_as(Predicate, _)
    ;   Predicate = pred(-, _, _, _)
    ;   Predicate = pred(+, Model, false, 1),
        model_module(Model)
    ).
use(Predicate, Use) :-
    \+ only_facts(Predicate),
    parsed_clause(Predicate, _, Tree, _),
    tree_use(Tree, Used, Place),
    use_of(Used, Place, Use).

%!  only_facts(+Predicate) is semidet.

only_facts(pred(+, Module, Name, Arity)) :-
    Name \== false,
    functor(Head, Name, Arity),
    '$get_predicate_attribute'(Module:Head, number_of_rules, 0).

%!  use_of(+Used, +Place, -Use) is nondet.

use_of(call(Predicate, _), Place, Predicate-Place).
use_of(cut, _, impure).
use_of(builtin(Goal), _, fallible) :-
    \+ harmless(builtin(Goal)).
use_of(late(_), _, late).
use_of(builtin(Module:Goal), _, impure) :-
    functor(Goal, Name, _),
    (   stateful(Name)
    ->  true
    ;   '$get_predicate_attribute'(Module:Goal, imported, Library),
        memberchk(Library, [clpfd, clpb, random, readutil, gensym])
    ).

%!  harmless(+Used) is semidet.
%
%   Used, a call that has been classified or a built-in, raises no error.

harmless(call(Predicate, _)) :-
    noted(Predicate, plain),
    \+ noted(fallible(Predicate), _).
harmless(builtin(_:Goal)) :-
    functor(Goal, Name, _),
    memberchk(Name, [=, \=, ==, \==, @<, @>, @=<, @>=, fail, false]).

%!  stateful(+Name:atom) is semidet.
%
%   A recursion that calls this may mean to repeat a goal.

stateful(Name) :-
    memberchk(Name, [ assert, asserta, assertz, retract, retractall, erase, recorda, recordz, flag,
                      nb_setval, b_setval, setarg, nb_setarg, read, read_term, get_char, get_code,
                      get_byte, put_attr
                    ]).

%!  close_component(+Leader, +Walk0, -Walk) is det.

close_component(Leader, walk(Next, Stack, Done0), walk(Next, Rest, Done)) :-
    component(Stack, Leader, Members, Rest),
    findall(Trait, trait(Members, Trait), Found),
    sort(Found, Traits),
    class(Traits, Members, Leader, Class),
    (   Class == plain,
        memberchk(fallible, Traits)
    ->  forall('$member'(Member-_, Members), note(fallible(Member), true))
    ;   true
    ),
    note_members(Members, Class, Done0, Done).

%!  component(+Stack:list, +Leader, -Members:list, -Rest:list) is det.

component([Member|Stack], Leader, [Member|Members], Rest) :-
    (   Member = Leader-_
    ->  Members = [],
        Rest = Stack
    ;   component(Stack, Leader, Members, Rest)
    ).

%!  note_members(+Members:list, +Class, +Done0:list, -Done:list) is det.

note_members([], _, Done, Done).
note_members([Predicate-_|Members], Class, Done0, Done) :-
    note(Predicate, Class),
    note_members(Members, Class, [Predicate|Done0], Done).

%!  trait(+Members:list, -Trait) is nondet.
%
%   Trait is a use that is an atom, loop(Place), or what a callee passes on.

trait(Members, Trait) :-
    '$member'(_-Uses, Members),
    '$member'(Use, Uses),
    (   Use = Callee-Place
    ->  noted(Callee, Class),
        (   callee_trait(Class, Place, Trait)
        ;   noted(fallible(Callee), _),
            Trait = fallible
        )
    ;   Trait = Use
    ).

%!  callee_trait(+Class, +Place, -Trait) is semidet.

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
    ->  Class = dependent
    ;   Traits == [],
        \+ defined(Leader)
    ->  Class = missing
    ;   \+ needs_prolog(Traits),
        ( memberchk(loose, Traits) ; memberchk(loop(negative), Traits) )
    ->  Class = loose(Leader)
    ;   memberchk(loop(_), Traits),
        tabled_by_user(Members)
    ->  Class = plain
    ;   memberchk(loop(_), Traits),
        \+ needs_prolog(Traits),
        ( descends(Members, When) -> When \== always ; true )
    ->  Class = tabled(Leader),
        ignore(( nonvar(When), \+ needs_copy(Traits), note(descends(Leader), When) ))
    ;   needs_copy(Traits)
    ->  Class = copied
    ;   Class = plain
    ).

%!  needs_copy(+Traits:list) is semidet.

needs_copy(Traits) :-
    '$member'(Trait, [redirected, loose, late]),
    memberchk(Trait, Traits),
    !.

%!  needs_prolog(+Traits:list) is semidet.

needs_prolog(Traits) :-
    (   memberchk(loop(prolog), Traits)
    ->  true
    ;   memberchk(loop(_), Traits),
        memberchk(impure, Traits)
    ).

%!  defined(+Predicate) is semidet.

defined(pred(_, Module, Name, Arity)) :-
    functor(Head, Name, Arity),
    '$get_predicate_attribute'(Module:Head, defined, 1).

%!  tabled_by_user(+Members:list) is semidet.

tabled_by_user(Members) :-
    '$member'(pred(_, Module, Name, Arity)-_, Members),
    functor(Head, Name, Arity),
    '$get_predicate_attribute'(Module:Head, tabled, 1),
    !.
