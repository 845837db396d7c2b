:- module(lamarck_inputs,
          [ declared/2,                 % +Kind, ?Literal
            declared/3,                 % +Kind, ?Literal, -Cost
            listed_literal/3,           % +Kind, ?Literal, -Cost
            declared_weight/5,          % @Cost, +Literal, -Start, -Number, -Prior
            list_cost/3,                % +Kind, +Literal, @Cost
            set_lookup/3,               % +Kind, +Predicate, +Lookup
            lookup/3,                   % +Kind, +Predicate, -Lookup
            give_instances/1,           % +Instances
            input_code/6,               % +Kind, +Predicate, ?Goal, ?Table, ?Caller, -Code
            input_instance/4,           % +Kind, +Predicate, ?Goal, +Caller
            open_calls/1,               % -Open
            has_open_call/2,            % +Open, +Kind
            matching/3,                 % +Open, +Instances, -Matching
            left_open/1,                % ?Predicate
            empty_open_call/2           % -Pattern, -Caller
          ]).
:- use_module('../runtime/core', []).
:- use_module(binding).
:- use_module(costs, [revisable_weight/4, starts_true/1, stated_cost/2]).
:- use_module(overlaps, [check_one_way/1, has_two_ways/1]).
:- use_module(parts).
:- use_module(predicates).
:- use_module(reading).
:- use_module(library(lists), [member/2]).

/** <module> Grounding revisables, observables and unobservables

The scratch module answers declared(Kind, Literal, Cost, Home) from the user's declarations. A call
whose instances they are not known to list is _open_. It ranges over those that they do list, and
over the _given_ ones, each Kind-Literal: the observations of the call, and the revisables that an
earlier round reached. The open calls are kept, so that the grounding can be done again when other
instances are given. That leaves out only what is false, so an open call is refused if it is to an
unobservable, or to a revisable that starts true.
*/

:- public add_input/4.

%!  declared(+Kind:atom, ?Literal) is nondet.
%!  declared(+Kind:atom, ?Literal, -Cost) is nondet.

declared(Kind, Literal) :-
    declared(Kind, Literal, _).

declared(Kind, Literal, Cost) :-
    scratch_module(Scratch),
    Scratch:declared(Kind, Literal, Cost, _).

%!  set_lookup(+Kind:atom, +Predicate, +Lookup:atom) is det.
%!  lookup(+Kind:atom, +Predicate, -Lookup:atom) is semidet.
%
%   How to tell whether a literal of Predicate is of Kind: it is `listed` by list_cost/3, the
%   `rules` of its declarations are asked, or those of several `parts` are.

set_lookup(Kind, Predicate, Lookup) :-
    note(lookup(Kind, Predicate), Lookup).

lookup(Kind, Predicate, Lookup) :-
    noted(lookup(Kind, Predicate), Lookup).

%!  list_cost(+Kind:atom, +Literal, @Cost) is det.
%
%   The first counts.

list_cost(Kind, Literal, Cost) :-
    (   listed_cost(Kind, Literal, _)
    ->  true
    ;   note(cost(Kind, Literal), Cost)
    ).

%!  listed_cost(+Kind:atom, +Literal, -Cost) is semidet.

listed_cost(Kind, Literal, Cost) :-
    noted(cost(Kind, Literal), Cost).

%!  listed_literal(+Kind:atom, ?Literal, -Cost) is nondet.
%
%   In no fixed order.

listed_literal(Kind, Literal, Cost) :-
    notes(cost(Kind, Literal), Cost).

%!  give_instances(+Instances:list(pair)) is det.

give_instances(Instances) :-
    add_code((instance(_, _) :- fail)),
    forall(member(Kind-Literal, Instances), add_code((instance(Kind, Literal) :- true))).

%!  input_code(+Kind:atom, +Predicate, ?Goal, ?Table, ?Caller, -Code) is det.
%
%   Code adds each instance of Goal that is of Kind to Table.

input_code(Kind, Predicate, Goal, Table, Caller,
           ( (   ground(Goal)
             ->  true
             ;   lamarck_inputs:input_instance(Kind, Predicate, Goal, Caller)
             ),
             (   Test
             ->  Add
             )
           )) :-
    predicate_literal(Predicate, Goal, Literal),
    lookup(Kind, Predicate, Lookup),
    (   Lookup == listed
    ->  Test = lamarck_inputs:listed_cost(Kind, Literal, Cost)
    ;   Lookup-Kind == parts-revisable
    ->  Test = (declared(Kind, Literal, Cost, _), lamarck_parts:check_sole_owner(Literal))
    ;   Test = declared(Kind, Literal, Cost, _)
    ),
    (   Kind == revisable,
        has_cost_form(Predicate, negated),      % the first declaration would hide the other
        has_two_ways(Predicate)
    ->  Add = (lamarck_inputs:check_one_way(Literal), lamarck_inputs:add_input(Kind, Table, Literal, Cost))
    ;   Add = lamarck_inputs:add_input(Kind, Table, Literal, Cost)
    ).

%!  input_instance(+Kind:atom, +Predicate, ?Goal, +Caller) is nondet.
%
%   Goal is bound to each ground instance that may be of Kind, some more than once.

input_instance(Kind, Predicate, Goal, Caller) :-
    predicate_literal(Predicate, Goal, Literal),
    (   declarations_enumerate(Kind, Predicate, Goal)
    ->  declared(Kind, Literal),
        ( ground(Literal) -> true ; open_instance(Kind, Literal, Caller) )
    ;   open_instance(Kind, Literal, Caller)
    ).

%!  open_instance(+Kind:atom, ?Literal, +Caller) is nondet.

open_instance(unobservable, Literal, Caller) :-
    !,
    declaration_clause(unobservable, Literal, _, _, Source),
    refuse_unlisted(unobservable(Literal), Caller, Source).
open_instance(Kind, Literal, Caller) :-
    (   noted(open_calls, Open)
    ->  true
    ;   trie_new(Open),
        note(open_calls, Open)
    ),
    copy_term_nat(Literal, Pattern),
    (   trie_lookup(Open, call(Kind, Pattern), Number)
    ->  true
    ;   next_number(open_calls, Number),
        trie_insert(Open, call(Kind, Pattern), Number)
    ),
    scratch_module(Scratch),
    (   declaration_clause(Kind, Literal, Cost, Body, Source),
        check_starts_false(Literal, Cost, Caller, Source),
        (   Body = _:true
        ->  true
        ;   catch(Scratch:late_prolog(Body, Source), error(Formal, Place), unlisted(Formal, Place)),
            check_starts_false(Literal, Cost, Caller, Source)
        ),
        (   ground(Literal)
        ->  trie_update(Open, listed(Number, Literal), 0)
        ;   note(needs_instances(Kind, Pattern), Caller),
            fail
        )
    ;   Scratch:instance(Kind, Literal)
    ).

%!  check_starts_false(@Literal, @Cost, +Caller, +Source) is det.

check_starts_false(Literal, Cost, Caller, Source) :-
    (   \+ ground(Literal),
        \+ number(Cost),
        starts_true(Cost)
    ->  refuse_unlisted(presumed(Literal), Caller, Source)
    ;   true
    ).

%!  refuse_unlisted(+Culprit, +Caller, +Declaration) is det.

refuse_unlisted(Culprit, Caller, Declaration) :-
    ( Caller == none -> Source = Declaration ; Source = Caller ),
    refuse(unbound(Culprit), Source).

%!  unlisted(+Formal, ?Place) is det.
%
%   A declaration that is written as a test may object to an unbound argument in any way.

unlisted(Formal, Place) :-
    (   Formal = resource_error(_)
    ->  throw(error(Formal, Place))
    ;   true
    ).

%!  open_calls(-Open) is det.
%
%   Open has the open calls so far, with the instances that the declarations list for each. It is
%   `none` if there are none, and outlives the reading.

open_calls(Open) :-
    (   noted(open_calls, Trie)
    ->  Open = Trie
    ;   Open = none
    ).

%!  has_open_call(+Open, +Kind:atom) is semidet.

has_open_call(Open, Kind) :-
    Open \== none,
    once(trie_gen(Open, call(Kind, _), _)).

%!  matching(+Open, +Instances:list(pair), -Matching:list(pair)) is det.
%
%   Matching are the ground Instances that an open call ranges over only if they are given, sorted.

matching(Open, Instances, Matching) :-
    findall(Kind-Literal,
            ( Open \== none,
              member(Kind-Literal, Instances),
              trie_gen(Open, call(Kind, Literal), Number),
              \+ trie_lookup(Open, listed(Number, Literal), _)
            ),
            Found),
    sort(Found, Matching).

%!  left_open(?Predicate) is semidet.
%
%   A declaration of the revisable Predicate has answered a call with an instance that is not ground.

left_open(Predicate) :-
    notes(needs_instances(revisable, Pattern), _),
    literal_predicate(Pattern, Predicate, _),
    !.

%!  empty_open_call(-Pattern, -Caller) is nondet.
%
%   Caller has asked for the instances of a revisable, of whose predicate none is given.

empty_open_call(Pattern, Caller) :-
    scratch_module(Scratch),
    notes(needs_instances(revisable, Pattern), Caller),
    literal_predicate(Pattern, Predicate, _),
    predicate_literal(Predicate, _, General),
    \+ Scratch:instance(revisable, General),
    \+ ( open_calls(Open), trie_gen(Open, listed(_, General), _) ).

%!  add_input(+Kind:atom, +Table:integer, +Literal, @Cost) is det.

add_input(Kind, Table, Literal, Cost) :-
    (   input_added(Kind, Table, Literal, Cost)
    ->  true
    ;   check_one_way(Literal)
    ).

%!  input_added(+Kind:atom, +Table:integer, +Literal, @Cost) is semidet.
%
%   Fails if Literal has been added as another kind.

input_added(observable, Table, Literal, _) :-
    lamarck_core:subgoal_observable(Table, Literal).
input_added(unobservable, Table, Literal, _) :-
    lamarck_core:subgoal_unobservable(Table, Literal).
input_added(revisable, Table, Literal, Cost) :-
    (   integer(Cost),
        Cost >= 0
    ->  lamarck_core:subgoal_revisable(Table, Literal, Cost, 0)
    ;   declared_weight(Cost, Literal, Start, Number, Prior),
        (   Start == false
        ->  lamarck_core:subgoal_revisable(Table, Literal, Number, Prior)
        ;   lamarck_core:subgoal_withdrawal(not(Literal), Number, Prior, Kept),
            lamarck_core:subgoal_presumed(Table, Literal, Kept)
        )
    ).

%!  declared_weight(@Cost, +Literal, -Start:boolean, -Number:number, -Prior:number) is det.
%
%   As revisable_weight/4, for the Cost that is declared of Literal.

declared_weight(Cost, Literal, Start, Number, Prior) :-
    (   revisable_weight(Cost, Start, Number, Prior)
    ->  true
    ;   stated_cost(Cost, Stated),
        ( declaration_clause(revisable, Literal, _, _, Source) -> true ; Source = none ),
        (   ground(Stated)
        ->  refuse(domain_error(cost, Stated), Source)
        ;   refuse(unbound(cost(revisable(Literal, Stated))), Source)
        )
    ).
