:- module(lamarck_ordering,
          [ site_number/3,              % +Site, -Number, -Variables
            site_pattern/2,             % @Variables, -Pattern
            reordered/6,                % +Number, +Reading, +Pattern, +Source, -Variables, -Tree
            unlisted_call/4             % -Predicate, -Form, -Goal, -Source
          ]).
:- use_module('../runtime/terms').
:- use_module(binding).
:- use_module(inputs, [left_open/1]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).
:- use_module(waiting).
:- use_module(library(apply), [exclude/3, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, nth1/4]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> Choosing the next goal, when a guard finds a variable unbound

The choice depends only on the _pattern_ of the clause's variables: which are ground, and which
share. So it is made once for each guard and pattern, and its result is translated like any body.
It takes one step, and guards the goals that remain anew:

  | `as_written`    | nothing later binds what the first goal awaits |
  | `distribute`    | the rest goes into both branches of the first goal |
  | defer(Place)    | the first goal, which binds nothing, goes behind that one of the rest |
  | hoist(Place)    | that one of the rest goes first |

A goal that could bind a variable is not simply moved back, because a test behind it may rely on
that. Only a goal that is known to lose no answer by it overtakes such a one.
*/

%!  site_number(+Site, -Number:positive_integer, -Variables:list) is det.
%
%   Keeps the Site of a guard. Variables are those that its goals and its head have.

site_number(Site, Number, Variables) :-
    Site = site(Goals, Scope, _),
    term_variables(Goals-Scope, Variables),
    next_number(sites, Number),
    copy_term_nat(Variables-Site, Plain),
    note(site(Number), Plain).

%!  site_pattern(@Variables:list, -Pattern:list) is det.
%
%   A value becomes `bound`, a variable, or the list of its variables.

site_pattern(Variables, Pattern) :-
    maplist(value_pattern, Variables, Shapes),
    copy_term_nat(Shapes, Pattern).

%!  value_pattern(@Value, -Pattern) is det.

value_pattern(Value, Pattern) :-
    (   var(Value)
    ->  Pattern = Value
    ;   term_variables(Value, [First|Others])
    ->  Pattern = [First|Others]
    ;   Pattern = bound
    ).

%!  reordered(+Number:positive_integer, +Reading:oneof([logic, prolog]), +Pattern:list, +Source,
%!            -Variables:list, -Tree) is det.
%
%   Tree runs the goals of a site, given that its Variables have the Pattern.

reordered(Number, Reading, Pattern, Source, Variables, Tree) :-
    noted(site(Number), Variables-site(Goals, Scope, Earlier)),
    ( Reading == prolog, Scope = scope(_, Head) -> Now = scope(prolog, Head) ; Now = Scope ),
    findall(Step, ( Variables = Pattern, next_step(Goals, Now, Source, Step) ), [Step]),
    Goals = [First|Rest],
    take_step(Step, First, Rest, Scope, Earlier, Tree).

%!  take_step(+Step, +First, +Rest:list, +Scope, +Earlier, -Tree) is det.

take_step(as_written, First, Rest, Scope, Earlier, and(Goal, Later)) :-
    guarded_parts(First, Scope, Earlier, Goal),
    conjunction_tree(Rest, Tree),
    guarded(Tree, Scope, and(Earlier, First), Later).
take_step(hoist(Place), First, Rest, Scope, Earlier, Tree) :-
    nth1(Place, Rest, Hoisted, Others),
    take_step(as_written, Hoisted, [First|Others], Scope, Earlier, Tree).
take_step(defer(Place), First, Rest, Scope, Earlier, Tree) :-
    Next is Place + 1,
    nth1(Next, Goals, First, Rest),
    conjunction_tree(Goals, Moved),
    guarded(Moved, Scope, Earlier, Tree).
take_step(distribute, First, Rest, Scope, Earlier, Tree) :-
    conjunction_tree(Rest, After),
    map_subtrees(followed_by(After), First, Distributed),
    guarded(Distributed, Scope, Earlier, Tree).

%!  followed_by(+After, +Role, +Part, -Longer) is det.

followed_by(After, Role, Part, Longer) :-
    (   Role == positive
    ->  Longer = and(Part, After)
    ;   Longer = Part
    ).

%!  next_step(+Goals:list, +Scope, +Source, -Step) is det.
%
%   The variables of Goals have been bound to their pattern.

next_step([First|Rest], scope(Rule, Head), Source, Step) :-
    unmet(First, Rule, Rest, Unmet),
    pairs_values(Unmet, Awaited),
    (   branches(First, _, _)
    ->  ( shares_variable(Awaited, Rest) -> Step = distribute ; Step = as_written )
    ;   nth1(Place, Rest, Later),
        offered(Later, Rule, Offered),
        shares_variable(Awaited, Offered),
        \+ ( binds_something(First),
             \+ memberchk(negation-_, Unmet),
             unmet(Later, Rule, [], Own),
             shares_variable(Awaited, Own)
           )
    ->  (   \+ binds_something(First)
        ->  Step = defer(Place)
        ;   include(subsumes_term(negation-_), Unmet, Negated),
            overtaker(Rest, 1, [First], Rule, Negated, Overtaker)
        ->  Step = hoist(Overtaker)
        ;   member(negation-Term, Unmet),
            shares_variable(Term, Offered)
        ->  goal_term(First, Shown),
            refuse(unbound(Shown), Source)
        ;   give_in(First, Rest, Unmet, scope(Rule, Head), Source),
            Step = as_written
        )
    ;   give_in(First, Rest, Unmet, scope(Rule, Head), Source),
        Step = as_written
    ).

%!  binds_something(+Goal) is semidet.

binds_something(call(_, _)).
binds_something(each(_, _, _, _)).

%!  goal_term(+Goal, -Term) is det.
%
%   Term names Goal in a message, without the values of its pattern.

goal_term(call(Predicate, _), Literal) :-
    predicate_literal(Predicate, _, Literal).
goal_term(each(_, _, _, _), maplist(_, _)).

%!  unmet(+Goal, +Rule:atom, +Rest:list, -Unmet:list(pair)) is det.
%
%   As awaited/3, without what needs no waiting in this pattern. forall/2 does not wait for the
%   variables that it ranges over, if Rest has them all: their names have just been used again.

unmet(Goal, Rule, Rest, Unmet) :-
    awaited(Goal, Rule, Awaited),
    (   Goal = call(Predicate, Input),
        chosen_as(Predicate, _),
        Awaited = [_|Others],
        forall(chosen_as(Predicate, Kind), declarations_enumerate(Kind, Predicate, Input))
    ->  Unmet = Others
    ;   Goal = forall(_, Each, _, Term),
        Awaited = [_],
        term_variables(Each, Ranging),
        maplist(occurs_in(Rest), Ranging)
    ->  term_variables(Term, Variables),
        exclude(occurs_in(Each), Variables, Parameters),
        Unmet = [negation-Parameters]
    ;   Unmet = Awaited
    ).

%!  overtaker(+Goals:list, +Place:positive_integer, +Passed:list, +Rule:atom, +Negated:list,
%!            -Overtaker:positive_integer) is semidet.
%
%   Overtaker is the place of the first of Goals that may run before those that it passes. A
%   variable that is Negated would come back unbound, so that a goal loses nothing by going first.

overtaker([Goal|Goals], Place, Passed, Rule, Negated, Overtaker) :-
    (   unmet(Goal, Rule, Goals, Unmet),
        \+ ( member(Cause-Term, Unmet),
             (   shares_variable(Term, Goals)
             ;   shares_variable(Term, Passed),
                 \+ ( Cause == input, shares_variable(Term, Negated) )
             )
           ),
        term_variables(Goal, Variables),
        include(occurs_in(Passed), Variables, Shared),
        (   goal_enumerates(Goal, Shared)
        ->  true
        ;   offered(Goal, Rule, Offered),
            maplist(occurs_in(Offered), Shared),
            maplist(occurs_in(Negated), Shared)
        )
    ->  Overtaker = Place
    ;   Next is Place + 1,
        overtaker(Goals, Next, [Goal|Passed], Rule, Negated, Overtaker)
    ).

%!  give_in(+Goal, +Rest:list, +Unmet:list(pair), +Scope, +Source) is det.
%
%   Goal runs with its variables unbound. Those of the head are for the callers to bind first.

give_in(Goal, Rest, Unmet, scope(Rule, Head), Source) :-
    forall(( Head = Predicate-Called,
             compound(Called),
             member(Cause-Term, Unmet),
             arg(Place, Called, Argument),
             shares_variable(Term, Argument)
           ),
           (   Rule == static,
               unmet(Goal, prolog, Rest, Always),
               \+ shares_variable(Always, Argument)
           ->  discover(waits(Predicate, Place, test))
           ;   discover(waits(Predicate, Place, Cause))
           )),
    (   (   input_call(Goal, Callee, Input),
            declarations_cut_short(Callee, Input)
        ;   Goal = call(Callee, _),
            member(input-Term, Unmet),
            member(Later, Rest),
            named_values(Later, Named),
            shares_variable(Term, Named)
        )
    ->  note(unlisted(Source, Callee), true)
    ;   Source \== none,
        (   Goal = call(Callee, _),
            member(input-Term, Unmet),
            shares_variable(Term, Rest)
        ;   input_call(Goal, Callee, Input),
            term_variables(Input, Variables),
            \+ maplist(occurs_in(Head), Variables),
            \+ declarations_enumerate(revisable, Callee, Input)
        )
    ->  ( Goal = call(_, _) -> Form = plain ; Form = enclosed ),
        note(sifted(Source, Callee, Form), true)
    ;   true
    ).

%!  named_values(+Goal, -Variables) is det.
%
%   Goal may single out values for the Variables, where a negation or a comparison only sifts them.

named_values(Goal, Variables) :-
    (   Goal = builtin(_:Test),
        memberchk(Test, [_ == _, ord_memberchk(_, _)])
    ->  Variables = Test
    ;   offered(Goal, dependent, Variables)
    ).

%!  unlisted_call(-Predicate, -Form:atom, -Goal, -Source) is nondet.
%
%   A clause called the revisable, or a rule over one, with an argument unbound that it or the
%   declaration then tested. Instances that pass the test and are reached nowhere else were missed.
%   If the clause only sifts or counts them, that is so where a declaration left them open.
%   Form is as in polarity.pl.

unlisted_call(Predicate, Form, Goal, Source) :-
    (   notes(unlisted(Source, Predicate), _),
        Form = any
    ;   notes(sifted(Source, Predicate, Form), _),
        ( declared_as(Predicate, revisable) -> left_open(Predicate) ; once(left_open(_)) )
    ),
    predicate_literal(Predicate, _, Goal).
