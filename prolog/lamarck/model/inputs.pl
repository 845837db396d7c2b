:- module(lamarck_inputs,
          [ declared/2,                 % +Kind, ?Literal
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
:- use_module(parts).
:- use_module(predicates).
:- use_module(reading).
:- use_module(library(lists), [member/2]).

/** <module> Grounding revisables and observables

The scratch module answers declared(Kind, Literal, Cost, Home) from the user's declarations. A call
whose instances they are not known to list is _open_. It ranges over those that they do list, and
over the _given_ ones, each Kind-Literal: the observations of the call, and the revisables that an
earlier round reached. The open calls are kept, so that the grounding can be done again when other
instances are given.
*/

:- public add_input/4.

%!  declared(+Kind:atom, ?Literal) is nondet.

declared(Kind, Literal) :-
    scratch_module(Scratch),
    Scratch:declared(Kind, Literal, _, _).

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
             ->  lamarck_inputs:add_input(Kind, Table, Literal, Cost)
             )
           )) :-
    predicate_literal(Predicate, Goal, Literal),
    lookup(Kind, Predicate, Lookup),
    (   Lookup == listed
    ->  Test = lamarck_inputs:listed_cost(Kind, Literal, Cost)
    ;   Lookup-Kind == parts-revisable
    ->  Test = (declared(Kind, Literal, Cost, _), lamarck_parts:check_sole_owner(Literal))
    ;   Test = declared(Kind, Literal, Cost, _)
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
    (   declaration_clause(Kind, Literal, _, Body, Source),
        (   Body = _:true
        ->  true
        ;   catch(Scratch:late_prolog(Body, Source), error(Formal, Place), unlisted(Formal, Place))
        ),
        (   ground(Literal)
        ->  trie_update(Open, listed(Number, Literal), 0)
        ;   note(needs_instances(Kind, Pattern), Caller),
            fail
        )
    ;   Scratch:instance(Kind, Literal)
    ).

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
    (   (   Kind == observable
        ->  lamarck_core:subgoal_observable(Table, Literal)
        ;   weight(Cost, Literal, Number, Prior),
            lamarck_core:subgoal_revisable(Table, Literal, Number, Prior)
        )
    ->  true
    ;   refuse_declaration(permission_error(observe, revisable, Literal), Literal)
    ).

%!  weight(@Cost, +Literal, -Number:number, -Prior:number) is det.

weight(Cost, _, Cost, 0) :-
    number(Cost),
    Cost >= 0,
    Cost < inf,
    !.
weight(Cost, _, Number, Prior) :-
    nonvar(Cost),
    Cost = prior(Prior),
    number(Prior),
    Prior > 0,
    Prior =< 0.5,
    !,
    Number is max(0.0, log(1 - Prior) - log(Prior)).
weight(Cost, Literal, _, _) :-
    (   ground(Cost)
    ->  refuse_declaration(domain_error(cost, Cost), Literal)
    ;   refuse_declaration(unbound(revisable(Literal, Cost)), Literal)
    ).

%!  refuse_declaration(+Formal, +Literal) is det.

refuse_declaration(Formal, Literal) :-
    (   declaration_clause(revisable, Literal, _, _, Source)
    ->  refuse(Formal, Source)
    ;   refuse(Formal, none)
    ).
