:- module(lamarck_recursion,
          [ order_shows/0,
            note_generator/1            % +Leader
          ]).
:- use_module(changes, [reads_changed/1]).
:- use_module(reading).
:- autoload(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload(library(solution_sequences), [offset/2]).

/** <module> Static recursion: Prolog's answers where Prolog ends, and a table's where it does not

A table makes left and cyclic recursion end, but gives each answer once, all at once, and without
constraints. So a recursive goal runs as Prolog wherever its caller could tell, with a check for a
call that repeats one of its ancestors (Bol, Apt and Klop, "An analysis of loop checking mechanisms
for logic programs", 1991). When that shows that Prolog would not end, the table gives the answers
that have not come yet.

What a caller can tell is its _demand_:

  | `set`    | nothing: a rule's body, setof/3. The table answers at once. |
  | `some`   | whether there is an answer: `\+`. As `first` if the table could be infinite, else as `set`. |
  | `first`  | the order: once/1, a condition, a cut |
  | `all`    | the order and the duplicates, of all answers: findall/3, aggregate_all/3 |
  | `prefix` | the order and the duplicates, of some: limit/2 |

Under `first`, each call gives an answer once, and is remembered when it has given all. That changes
no first answer, and keeps a search through a graph from trying each path. The same way of running,
under the demand `trial`, tells in polynomial time whether Prolog would end.

The context is context(Demand, Run). Run is `none`, or run(Leader, Ancestors, Steps, Memory)
within a component. Steps counts the answers that have passed since a call was first repeated. Runs
with the same Memory share what they remember: it is 0, unless the model changes what they read.
*/

:- public demand/2, restore/1, answer/6, from_table/1, under/2.

%!  most_steps(+TableIsFinite:boolean, -Steps:positive_integer) is det.
%
%   A recursion that repeats a call, and still finds new answers, is given so many steps. They take
%   time that is quadratic in its depth, and are worth it only where a table might be infinite.

most_steps(false, 2000000).
most_steps(true, 2000).

%!  most_inferences(-Inferences:positive_integer) is det.
%
%   What a goal may spend with no check for loops. One that does loop takes time that is quadratic in
%   this, since each answer returns through all the calls so far.

most_inferences(20000).

%!  most_remembered(-Calls:positive_integer) is det.
%
%   Beyond this, a long search takes no more space than it would in Prolog.

most_remembered(1000000).

%!  demand(+Demand:atom, -Outer) is det.
%!  restore(+Outer) is det.
%
%   Translated code puts these around a goal.

demand(Demand, Outer) :-
    prolog_context(Outer),
    context(Outer, _, Run),
    set_prolog_context(context(Demand, Run)).

restore(Outer) :-
    set_prolog_context(Outer).

%!  note_generator(+Leader) is det.
%
%   The component of Leader makes new values, so that a goal may have infinitely many answers.

note_generator(Leader) :-
    note(generates(Leader), true).

%!  order_shows is semidet.
%
%   The caller of the static goal that is running can tell more than the set of its answers.

order_shows :-
    prolog_context(context(Demand, _)),
    \+ memberchk(Demand, [set, some]).

%!  context(+Context, -Demand:atom, -Run) is det.

context(none, set, none).
context(context(Demand, Run), Demand, Run).

%!  in_context(+Context, +Goal) is nondet.

in_context(Context, Goal) :-
    prolog_context(Outer),
    set_prolog_context(Context),
    call(Goal),
    set_prolog_context(Outer).

%!  from_table(+Table) is nondet.
%
%   The clauses that fill a table need only the sets of the answers of their goals.

from_table(Table) :-
    in_context(none, Table).

%!  under(+Demand:atom, +Goal) is nondet.

under(Demand, Goal) :-
    in_context(context(Demand, none), Goal).

%!  answer(+Leader, +Constrains:boolean, ?Goal, +Clauses, +Table, +Plain) is nondet.
%
%   Goal belongs to the component of Leader, which Constrains variables or not. Clauses runs its
%   clauses as Prolog, and Table gives its answers from a table. Plain is the user's own goal
%   if that differs from Clauses only by the check for loops, and otherwise `none`.

answer(Leader, Constrains, Goal, Clauses, Table, Plain) :-
    prolog_context(Context),
    context(Context, Asked, Run),
    (   Asked \== some
    ->  Demand = Asked
    ;   noted(generates(Leader), _),
        \+ noted(finite(Leader), _)
    ->  Demand = first
    ;   Demand = set
    ),
    (   Run = run(Leader, _, _, _)
    ->  descend(Demand, Run, Constrains, Goal, Clauses)
    ;   Constrains == false,
        solver_variables(Goal, []),
        (   Demand == set
        ->  true
        ;   Demand == first,
            ground(Goal),
            noted(finite(Leader), _)
        )
    ->  from_table(Table)
    ;   Demand == all,
        Plain \== none,
        term_attvars(Goal, []),
        \+ reads_changed(Leader)
    ->  all_answers(Leader, Goal, Clauses, Table, Plain)
    ;   memberchk(Demand-Own, [set-all, trial-first, Demand-Demand]),
        prolog_then_table(Own, Leader, Constrains, Goal, Clauses, Table)
    ).

%!  all_answers(+Leader, ?Goal, +Clauses, +Table, +Plain) is nondet.
%
%   The check for loops takes many times as long as the goal, and is left out once the goal is known
%   to end: by having done so within a limit, or by a trial, for which the first duplicate calls.

all_answers(Leader, Goal, Clauses, Table, Plain) :-
    (   ended_quickly(Leader, Goal, Plain, Answers)
    ->  member(Goal, Answers)
    ;   copy_term(Goal-Clauses-Table, Checked-CheckedClauses-CheckedTable),
        trie_new(Given),
        prolog_then_table(all, Leader, false, Checked, CheckedClauses, CheckedTable),
        (   is_new(Given, Checked)
        ->  Goal = Checked
        ;   !,
            trie_property(Given, value_count(Count)),
            offset(Count, Plain)
        )
    ).

%!  ended_quickly(+Leader, @Goal, +Plain, -Answers:list) is semidet.
%
%   An error is left to come in its turn. A component that has missed the limit is not tried again.

ended_quickly(Leader, Goal, Plain, Answers) :-
    \+ noted(slow(Leader), _),
    most_inferences(Most),
    (   catch(call_with_inference_limit(findall(Goal, Plain, Answers), Most, Result), error(_, _), fail),
        Result \== inference_limit_exceeded
    ->  true
    ;   note(slow(Leader), true),
        fail
    ).

%!  solver_variables(@Goal, -Variables:list) is det.
%
%   The variables of Goal with constraints other than dif/2, which could never end a recursion.

solver_variables(Goal, Variables) :-
    term_variables(Goal, All),
    exclude(unconstrained, All, Variables).

%!  unconstrained(@Variable) is semidet.

unconstrained(Variable) :-
    (   get_attrs(Variable, Attributes)
    ->  Attributes = att(dif, _, [])
    ;   true
    ).

%!  prolog_then_table(+Demand:atom, +Leader, +Constrains:boolean, ?Goal, +Clauses, +Table) is nondet.

prolog_then_table(Demand, Leader, Constrains, Goal, Clauses, Table) :-
    trie_new(Given),
    copy_term(Goal-Clauses, Again-ClausesAgain),
    Trial = trial(ends(Leader, Constrains, Again, ClausesAgain)),
    catch(( start(Demand, Leader, Constrains, Goal, Clauses),
            (   is_new(Given, Goal)
            ->  true
            ;   Demand == prefix
            ->  true
            ;   Demand == all,
                succeeds_once(Trial)
            )
          ),
          error(permission_error(run, Obstacle, Culprit), Place),
          (   memberchk(Obstacle, [endless_goal, undefined_goal])
          ->  from_table(Table),
              note(finite(Leader), true),
              is_new(Given, Goal)
          ;   throw(error(permission_error(run, Obstacle, Culprit), Place))
          )).

%!  is_new(+Trie, @Answer) is semidet.
%
%   An answer with constraints always counts as new.

is_new(Trie, Answer) :-
    (   term_attvars(Answer, [])
    ->  trie_insert(Trie, Answer)
    ;   true
    ).

%!  succeeds_once(+Trial) is semidet.
%
%   Trial is trial(Goal), and keeps the outcome of Goal in its place.

succeeds_once(Trial) :-
    arg(1, Trial, Goal),
    (   \+ \+ call(Goal)
    ->  nb_setarg(1, Trial, true)
    ;   nb_setarg(1, Trial, fail),
        fail
    ).

%!  ends(+Leader, +Constrains:boolean, ?Goal, +Clauses) is semidet.
%
%   Prolog would find all the answers of Goal and stop.

ends(Leader, Constrains, Goal, Clauses) :-
    catch(forall(start(trial, Leader, Constrains, Goal, Clauses), true),
          error(permission_error(run, endless_goal, _), _),
          fail).

%!  start(+Demand:atom, +Leader, +Constrains:boolean, ?Goal, +Clauses) is nondet.

start(Demand, Leader, Constrains, Goal, Clauses) :-
    empty_assoc(None),
    Steps = steps(_),
    nb_setarg(1, Steps, none),
    ( reads_changed(Leader) -> next_number(memories, Memory) ; Memory = 0 ),
    descend(Demand, run(Leader, None, Steps, Memory), Constrains, Goal, Clauses).

%!  descend(+Demand:atom, +Run, +Constrains:boolean, ?Goal, +Clauses) is nondet.

descend(Demand, Run, Constrains, Goal, Clauses) :-
    copy_term_nat(Goal, Plain),
    variant_sha1(Plain, Call),
    (   ( memberchk(Demand, [all, prefix]) ; Constrains == true ; \+ term_attvars(Goal, []) )
    ->  resolve(Demand, Run, Call, Goal, Clauses)
    ;   arg(4, Run, Memory),
        ( Demand == trial -> Key = tried(Memory, Call) ; Key = answered(Memory, Call) ),
        term_variables(Goal, Variables),
        (   noted(Key, Answers)
        ->  member(Variables, Answers)
        ;   Variables == [],
            Demand \== trial
        ->  (   resolve(Demand, Run, Call, Goal, Clauses)
            ->  remember(Key, [[]])
            ;   remember(Key, []),
                fail
            )
        ;   distinct_answer(Key, Variables, Demand, Run, Call, Goal, Clauses)
        )
    ).

%!  distinct_answer(+Key, ?Variables:list, +Demand:atom, +Run, +Call:atom, ?Goal, +Clauses) is nondet.

distinct_answer(Key, Variables, Demand, Run, Call, Goal, Clauses) :-
    trie_new(Found),
    (   resolve(Demand, Run, Call, Goal,
                ( Clauses,
                  \+ trie_lookup(Found, Variables, _),
                  trie_property(Found, value_count(Place)),
                  trie_insert(Found, Variables, Place)
                ))
    ;   findall(Place-Answer, trie_gen(Found, Answer, Place), Pairs),
        trie_destroy(Found),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Answers),
        remember(Key, Answers),
        fail
    ).

%!  remember(+Key, +Answers:list(list)) is det.

remember(Key, Answers) :-
    next_number(remembered, Count),
    most_remembered(Most),
    (   Count =< Most
    ->  note(Key, Answers)
    ;   true
    ).

%!  resolve(+Demand:atom, +Run, +Call:atom, @Goal, +Clauses) is nondet.
%
%   An ancestor is ancestor(SolverVariables, Answers, Before). Answers counts those of the first
%   such call, which had given so many Before the latest began. A repeated call does what its
%   ancestor did, so it is worth making only if the caller may stop early and that has made headway.

resolve(Demand, run(Leader, Ancestors, Steps, Memory), Call, Goal, Clauses) :-
    solver_variables(Goal, Constrained),
    (   get_assoc(Call, Ancestors, ancestor(Same, Answers, Before)),
        Same == Constrained
    ->  arg(1, Answers, Now),
        (   Now > Before,
            memberchk(Demand, [first, prefix])
        ->  ( arg(1, Steps, none) -> nb_setarg(1, Steps, 0) ; true ),
            Counter = answers(_)
        ;   endless
        )
    ;   Now = 0,
        Answers = answers(_),
        Counter = Answers
    ),
    nb_setarg(1, Counter, 0),
    put_assoc(Call, Ancestors, ancestor(Constrained, Answers, Now), Longer),
    in_context(context(Demand, run(Leader, Longer, Steps, Memory)), Clauses),
    increment(Counter),
    take_step(Leader, Steps).

%!  increment(+Counter) is det.

increment(Counter) :-
    arg(1, Counter, Count),
    Next is Count + 1,
    nb_setarg(1, Counter, Next).

%!  take_step(+Leader, +Steps) is det.

take_step(Leader, Steps) :-
    (   arg(1, Steps, none)
    ->  true
    ;   increment(Steps),
        ( noted(finite(Leader), _) -> Finite = true ; Finite = false ),
        most_steps(Finite, Most),
        arg(1, Steps, Taken),
        ( Taken > Most -> endless ; true )
    ).

%!  endless is det.

endless :-
    throw(error(permission_error(run, endless_goal, recursion), _)).
