:- module(lamarck_tabling,
          [ blame/3,                    % +Formal, ?Place, +Source
            reach/5,                    % +Mode, +Key, -Subgoal, +Rules, +Source
            undefined/1,                % -Literal
            check_counted_answers/0
          ]).
:- use_module('../runtime/core', []).
:- use_module(reading, [note/2, notes/2, refuse/2]).
:- use_module(errors, [model_error/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(terms), [term_size/2]).

/** <module> What translated clauses run

Tables, answers and the agenda are in C (c/ground/schedule.h). A positive goal
continues with each answer that its table has. If more may come, it first leaves
the rest of its clause behind as a continuation, which is resumed on those. A
negation or a count never waits: it only sees to it that its table will be filled.

A table is called in a Mode:

  | `dependent`     | its goal depends on an input |
  | `fixed`         | its goal does not, and is called from its own component |
  | `fixed_at_once` | the same from outside: it is never put off, and is complete when the call returns |

The foreign predicates answer with a Step:

  | `continue`    | the goal is ground, and has its answer |
  | `consume`     | take the answers |
  | `evaluate`    | run the goal's rules |
  | `put_off`     | leave them on the agenda, since the stack is deep |
  | `unconstrain` | the goal has attributed variables, which a table cannot hold |
*/

:- public positive/5, negative/6, some/6, count/5, every/3, expect_ground_answers/2, rule/4, solve/3,
          pair/7.

%!  positive(+Mode:atom, ?Key, -Subgoal:integer, +Rules, -Literal:integer) is nondet.
%
%   Key is an answer of its Subgoal, which Rules fills.

positive(Mode, Key, Subgoal, Rules, Literal) :-
    lamarck_core:subgoal_call(Mode, Key, Subgoal, Step),
    (   Step == continue
    ->  Literal = Subgoal
    ;   answer(Step, Mode, Key, Subgoal, Rules, Literal)
    ).

%!  negative(+Mode:atom, +Key, -Subgoal:integer, +Rules, +Source, -Literal:integer) is semidet.
%
%   Literal says that no instance of Key holds. Fails if one is certain to. A ground,
%   dependent Key stays in the body even if it cannot hold, so that explanations show it.

negative(Mode, Key, Subgoal, Rules, Source, Literal) :-
    lamarck_core:subgoal_call(Mode, Key, Subgoal, Step),
    (   Step == continue
    ->  true
    ;   advance(Step, Subgoal, Rules, Key, Source)
    ),
    (   Mode == dependent,
        ground(Key)
    ->  Literal is Subgoal + 1
    ;   lamarck_core:subgoal_count(Subgoal, 1, 1, Literal)
    ).

%!  some(+Mode:atom, +Key, -Subgoal:integer, +Rules, +Source, -Literal:integer) is semidet.
%
%   Literal says that an instance of Key holds. Fails if none can. Unlike positive/5, it binds
%   nothing and does not wait.

some(Mode, Key, Subgoal, Rules, Source, Literal) :-
    reach(Mode, Key, Subgoal, Rules, Source),
    lamarck_core:subgoal_count(Subgoal, 1, 0, Literal).

%!  every(+Subgoal:integer, +Goal, -Literal:integer) is det.
%
%   Literal, which stands for Goal, says that all the answers of Subgoal hold.

every(Subgoal, Goal, Literal) :-
    lamarck_core:subgoal_every(Subgoal, '$every'(Goal), Literal).

%!  undefined(-Literal:integer) is det.
%
%   Literal is neither true nor false: its one rule negates it.

undefined(Subgoal) :-
    reach(fixed_at_once, '$undefined', Subgoal, negate_itself(Subgoal), none).

%!  negate_itself(+Subgoal:integer) is failure.

negate_itself(Subgoal) :-
    Negation is Subgoal + 1,
    rule(Subgoal, '$undefined', none, [Negation]),
    fail.

%!  count(+Test, +Subgoal:integer, +Source, -Literals:list, ?Tail) is semidet.
%
%   Literals say that the answers of Subgoal pass Test. Fails if they are certain not to.

count(Test, Subgoal, Source, [Enough, Few|Tail], Tail) :-
    Test =.. [Name, Bound],
    bound(Bound, Source, Value),
    (   Name == at_most
    ->  Least = 0
    ;   Least = Value
    ),
    (   Name == at_least
    ->  Excess is 1 << 32
    ;   Excess is Value + 1
    ),
    lamarck_core:subgoal_count(Subgoal, Least, 0, Enough),
    lamarck_core:subgoal_count(Subgoal, Excess, 1, Few).

%!  expect_ground_answers(+Subgoal:integer, +Source) is det.
%!  check_counted_answers is det.
%
%   The clause Source counts the answers of Subgoal. One that is not ground has no number of
%   instances, which is checked when all tables are complete.

expect_ground_answers(Subgoal, Source) :-
    note(counted(Subgoal), Source).

check_counted_answers :-
    (   notes(counted(Subgoal), Source),
        lamarck_core:subgoal_answers(Subgoal, Answers, _),
        each_answer(Answers, Literal, _),
        \+ ground(Literal)
    ->  refuse(unbound(Literal), Source)
    ;   true
    ).

%!  rule(+Subgoal:integer, +Head, +Source, +Literals:list(integer)) is det.

rule(Subgoal, Head, Source, Literals) :-
    (   lamarck_core:subgoal_rule(Subgoal, Head, Source, Literals)
    ->  true
    ;   term_attvars(Head, [])
    ->  refuse(permission_error(define, revisable, Head), Source)
    ;   refuse_constrained(Head, Source)
    ).

%!  reach(+Mode:atom, +Key, -Subgoal:integer, +Rules, +Source) is det.
%
%   Sees to it that the Subgoal of Key will be filled.

reach(Mode, Key, Subgoal, Rules, Source) :-
    lamarck_core:subgoal_call(Mode, Key, Subgoal, Step),
    advance(Step, Subgoal, Rules, Key, Source).

%!  bound(@Bound, +Source, -Value:integer) is det.

bound(Bound, Source, Value) :-
    catch(Number is Bound, error(Formal, Place), blame(Formal, Place, Source)),
    (   integer(Number)
    ->  Value is max(-1, min(Number, 1 << 32))
    ;   refuse(type_error(integer, Bound), Source)
    ).

%!  answer(+Step:atom, +Mode:atom, ?Key, ?Subgoal, +Rules, -Literal:integer) is nondet.

answer(continue, _, _, Subgoal, _, Subgoal).
answer(consume, _, Key, Subgoal, _, Literal) :-
    consume(Subgoal, Key, Literal).
answer(evaluate, Mode, Key, Subgoal, Rules, Literal) :-
    run(Rules),
    settle(Subgoal, Step),
    answer(Step, Mode, Key, Subgoal, Rules, Literal).
answer(put_off, _, Key, Subgoal, Rules, Literal) :-
    wait(none, Rules),
    consume(Subgoal, Key, Literal).
answer(unconstrain, Mode, Key, Subgoal, Rules, Literal) :-
    copy_term_nat(goal(Key, Subgoal, Rules), goal(Free, FreeTable, FreeRules)),
    positive(Mode, Free, FreeTable, FreeRules, Literal),
    Key = Free.

%!  advance(+Step:atom, ?Subgoal, +Rules, +Key, +Source) is det.

advance(continue, _, _, _, _).
advance(consume, _, _, _, _).
advance(evaluate, Subgoal, Rules, _, _) :-
    run(Rules),
    settle(Subgoal, _).
advance(put_off, _, Rules, _, _) :-
    wait(none, Rules).
advance(unconstrain, _, _, Key, Source) :-
    refuse_constrained(Key, Source).

%!  refuse_constrained(@Goal, +Source) is det.

refuse_constrained(Goal, Source) :-
    copy_term_nat(Goal, Free),
    refuse(type_error(free_of_attvar, Free), Source).

%!  run(+Goal) is det.
%
%   Goal fails in the end. Until then, it hands over what has to wait.

run(Goal) :-
    reset(Goal, waiting(Subgoal, Key, Literal), Continuation),
    wait(Subgoal, resume(Key, Literal, Continuation)),
    fail.
run(_).

%!  wait(+Subgoal, +Closure) is det.

wait(Subgoal, Closure) :-
    term_size(Closure, Cells),
    lamarck_core:subgoal_wait(Subgoal, Closure, Cells).

%!  settle(+Subgoal:integer, -Step:atom) is det.
%
%   Runs the agenda for as long as the frame of Subgoal must.

settle(Subgoal, Step) :-
    (   lamarck_core:subgoal_next(Subgoal, Next, Answers)
    ->  (   atom(Next)
        ->  Step = Next
        ;   resume(Next, Answers),
            settle(Subgoal, Step)
        )
    ;   refuse(permission_error(catch, error_in_recursion, table), none)
    ).

%!  resume(+Closure, ?Answers:list) is det.

resume(resume(Key, Literal, Continuation), Answers) :-
    !,
    (   each_answer(Answers, Key, Literal),
        run(Continuation),
        fail
    ;   true
    ).
resume(Rules, _) :-
    run(Rules).

%!  consume(+Subgoal:integer, ?Key, -Literal:integer) is nondet.

consume(Subgoal, Key, Literal) :-
    lamarck_core:subgoal_answers(Subgoal, Answers, Complete),
    (   Complete == false,
        shift(waiting(Subgoal, Key, Literal))
    ;   each_answer(Answers, Key, Literal)
    ).

%!  each_answer(+Answers:list(integer), ?Key, -Literal:integer) is nondet.

each_answer(Answers, Key, Literal) :-
    member(Literal, Answers),
    lamarck_core:subgoal_term(Literal, Key).

%!  solve(?Key, ?Subgoal, +Rules) is nondet.
%
%   Key is a static goal, and true.

solve(Key, Subgoal, Rules) :-
    copy_term_nat(goal(Key, Subgoal, Rules), goal(Free, FreeTable, FreeRules)),
    reach(fixed_at_once, Free, FreeTable, FreeRules, none),
    (   lamarck_core:subgoal_answers(FreeTable, Answers, true)
    ->  each_answer(Answers, Key, Literal)
    ;   refuse(permission_error(run, open_recursion, Free), none)
    ),
    (   lamarck_core:subgoal_value(Literal, Holds)
    ->  Holds == true
    ;   throw(error(permission_error(run, undefined_goal, Key), _))
    ).

%!  pair(+Literal, ?Subgoal, +Rules, +Opposite, ?OtherTable, +OtherRules, +Source) is det.

pair(Literal, Subgoal, Rules, Opposite, OtherTable, OtherRules, Source) :-
    reach(dependent, Literal, Subgoal, Rules, Source),
    reach(dependent, Opposite, OtherTable, OtherRules, Source),
    lamarck_core:subgoal_clash(Subgoal, OtherTable, false(clash(Literal))).

%!  blame(+Formal, ?Place, +Source) is det.
%
%   Throws an error again, with the clause that it came from unless it has one.

blame(Formal, Place, Source) :-
    (   (   Source == none
        ;   subsumes_term(file(_, _, _, _), Place)
        ;   subsumes_term(resource_error(_), Formal)
        )
    ->  throw(error(Formal, Place))
    ;   model_error(Formal, Source, Error),
        throw(Error)
    ).
