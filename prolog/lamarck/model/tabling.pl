:- module(lamarck_tabling,
          [ blame/3,                    % +Formal, ?Place, +Source
            reach/5,                    % +Mode, +Key, -Table, +Rules, +Source
            undefined/1,                % -Literal
            check_counted_answers/0
          ]).
:- use_module('../core', []).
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

%!  positive(+Mode:atom, ?Key, -Table:integer, +Rules, -Literal:integer) is nondet.
%
%   Key is an answer of its Table, which Rules fills.

positive(Mode, Key, Table, Rules, Literal) :-
    lamarck_core:table_call(Mode, Key, Table, Step),
    (   Step == continue
    ->  Literal = Table
    ;   answer(Step, Mode, Key, Table, Rules, Literal)
    ).

%!  negative(+Mode:atom, +Key, -Table:integer, +Rules, +Source, -Literal:integer) is semidet.
%
%   Literal says that no instance of Key holds. Fails if one is certain to. A ground,
%   dependent Key stays in the body even if it cannot hold, so that explanations show it.

negative(Mode, Key, Table, Rules, Source, Literal) :-
    lamarck_core:table_call(Mode, Key, Table, Step),
    (   Step == continue
    ->  true
    ;   advance(Step, Table, Rules, Key, Source)
    ),
    (   Mode == dependent,
        ground(Key)
    ->  Literal is Table + 1
    ;   lamarck_core:table_count(Table, 1, 1, Literal)
    ).

%!  some(+Mode:atom, +Key, -Table:integer, +Rules, +Source, -Literal:integer) is semidet.
%
%   Literal says that an instance of Key holds. Fails if none can. Unlike positive/5, it binds
%   nothing and does not wait.

some(Mode, Key, Table, Rules, Source, Literal) :-
    reach(Mode, Key, Table, Rules, Source),
    lamarck_core:table_count(Table, 1, 0, Literal).

%!  every(+Table:integer, +Goal, -Literal:integer) is det.
%
%   Literal, which stands for Goal, says that all the answers of Table hold.

every(Table, Goal, Literal) :-
    lamarck_core:table_every(Table, '$every'(Goal), Literal).

%!  undefined(-Literal:integer) is det.
%
%   Literal is neither true nor false: its one rule negates it.

undefined(Table) :-
    reach(fixed_at_once, '$undefined', Table, negate_itself(Table), none).

%!  negate_itself(+Table:integer) is failure.

negate_itself(Table) :-
    Negation is Table + 1,
    rule(Table, '$undefined', none, [Negation]),
    fail.

%!  count(+Test, +Table:integer, +Source, -Literals:list, ?Tail) is semidet.
%
%   Literals say that the answers of Table pass Test. Fails if they are certain not to.

count(Test, Table, Source, [Enough, Few|Tail], Tail) :-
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
    lamarck_core:table_count(Table, Least, 0, Enough),
    lamarck_core:table_count(Table, Excess, 1, Few).

%!  expect_ground_answers(+Table:integer, +Source) is det.
%!  check_counted_answers is det.
%
%   The clause Source counts the answers of Table. One that is not ground has no number of
%   instances, which is checked when all tables are complete.

expect_ground_answers(Table, Source) :-
    note(counted(Table), Source).

check_counted_answers :-
    (   notes(counted(Table), Source),
        lamarck_core:table_answers(Table, Answers, _),
        each_answer(Answers, Literal, _),
        \+ ground(Literal)
    ->  refuse(unbound(Literal), Source)
    ;   true
    ).

%!  rule(+Table:integer, +Head, +Source, +Literals:list(integer)) is det.

rule(Table, Head, Source, Literals) :-
    (   lamarck_core:table_rule(Table, Head, Source, Literals)
    ->  true
    ;   term_attvars(Head, [])
    ->  refuse(permission_error(define, revisable, Head), Source)
    ;   refuse_constrained(Head, Source)
    ).

%!  reach(+Mode:atom, +Key, -Table:integer, +Rules, +Source) is det.
%
%   Sees to it that the Table of Key will be filled.

reach(Mode, Key, Table, Rules, Source) :-
    lamarck_core:table_call(Mode, Key, Table, Step),
    advance(Step, Table, Rules, Key, Source).

%!  bound(@Bound, +Source, -Value:integer) is det.

bound(Bound, Source, Value) :-
    catch(Number is Bound, error(Formal, Place), blame(Formal, Place, Source)),
    (   integer(Number)
    ->  Value is max(-1, min(Number, 1 << 32))
    ;   refuse(type_error(integer, Bound), Source)
    ).

%!  answer(+Step:atom, +Mode:atom, ?Key, ?Table, +Rules, -Literal:integer) is nondet.

answer(continue, _, _, Table, _, Table).
answer(consume, _, Key, Table, _, Literal) :-
    consume(Table, Key, Literal).
answer(evaluate, Mode, Key, Table, Rules, Literal) :-
    run(Rules),
    settle(Table, Step),
    answer(Step, Mode, Key, Table, Rules, Literal).
answer(put_off, _, Key, Table, Rules, Literal) :-
    wait(none, Rules),
    consume(Table, Key, Literal).
answer(unconstrain, Mode, Key, Table, Rules, Literal) :-
    copy_term_nat(goal(Key, Table, Rules), goal(Free, FreeTable, FreeRules)),
    positive(Mode, Free, FreeTable, FreeRules, Literal),
    Key = Free.

%!  advance(+Step:atom, ?Table, +Rules, +Key, +Source) is det.

advance(continue, _, _, _, _).
advance(consume, _, _, _, _).
advance(evaluate, Table, Rules, _, _) :-
    run(Rules),
    settle(Table, _).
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
    reset(Goal, waiting(Table, Key, Literal), Continuation),
    wait(Table, resume(Key, Literal, Continuation)),
    fail.
run(_).

%!  wait(+Table, +Closure) is det.

wait(Table, Closure) :-
    term_size(Closure, Cells),
    lamarck_core:table_wait(Table, Closure, Cells).

%!  settle(+Table:integer, -Step:atom) is det.
%
%   Runs the agenda for as long as the frame of Table must.

settle(Table, Step) :-
    (   lamarck_core:table_next(Table, Next, Answers)
    ->  (   atom(Next)
        ->  Step = Next
        ;   resume(Next, Answers),
            settle(Table, Step)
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

%!  consume(+Table:integer, ?Key, -Literal:integer) is nondet.

consume(Table, Key, Literal) :-
    lamarck_core:table_answers(Table, Answers, Complete),
    (   Complete == false,
        shift(waiting(Table, Key, Literal))
    ;   each_answer(Answers, Key, Literal)
    ).

%!  each_answer(+Answers:list(integer), ?Key, -Literal:integer) is nondet.

each_answer(Answers, Key, Literal) :-
    member(Literal, Answers),
    lamarck_core:table_term(Literal, Key).

%!  solve(?Key, ?Table, +Rules) is nondet.
%
%   Key is a static goal, and true.

solve(Key, Table, Rules) :-
    copy_term_nat(goal(Key, Table, Rules), goal(Free, FreeTable, FreeRules)),
    reach(fixed_at_once, Free, FreeTable, FreeRules, none),
    (   lamarck_core:table_answers(FreeTable, Answers, true)
    ->  each_answer(Answers, Key, Literal)
    ;   refuse(permission_error(run, open_recursion, Free), none)
    ),
    (   lamarck_core:table_value(Literal, Holds)
    ->  Holds == true
    ;   throw(error(permission_error(run, undefined_goal, Key), _))
    ).

%!  pair(+Literal, ?Table, +Rules, +Opposite, ?OtherTable, +OtherRules, +Source) is det.

pair(Literal, Table, Rules, Opposite, OtherTable, OtherRules, Source) :-
    reach(dependent, Literal, Table, Rules, Source),
    reach(dependent, Opposite, OtherTable, OtherRules, Source),
    lamarck_core:table_clash(Table, OtherTable, false(clash(Literal))).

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
