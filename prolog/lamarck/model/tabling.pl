:- module(lamarck_tabling, [call_mode/2]).
:- use_module('../core', []).
:- use_module(reading, [refuse/2]).
:- autoload(errors, [model_error/3]).

/** <module> What translated clauses run

Tables, answers and the agenda are in C (c/ground/schedule.h). A positive goal
continues with each answer that its table has. If more may come, it first leaves
the rest of its clause behind as a continuation, which is resumed on those. A
negation or a count never waits: it only sees to it that its table will be filled.

The foreign predicates take and give these numbers:

  | Mode | 0 `dependent`, 1 `fixed`, 2 `fixed_at_once`, which is never put off |
  | Step | 0 continue, 1 consume the answers, 2 evaluate, 3 put off, 4 take off attributes |

A fixed table is called at once from outside its own component, and is then
complete when the call returns.
*/

%!  call_mode(?Name:atom, ?Mode:integer) is semidet.

call_mode(dependent, 0).
call_mode(fixed, 1).
call_mode(fixed_at_once, 2).

%!  positive(+Mode:integer, ?Key, -Table:integer, +Rules, -Literal:integer) is nondet.
%
%   Key is an answer of its Table, which Rules fills.

positive(Mode, Key, Table, Rules, Literal) :-
    lamarck_core:table_call(Mode, Key, Table, Step),
    (   Step == 0
    ->  Literal = Table
    ;   answer(Step, Mode, Key, Table, Rules, Literal)
    ).

%!  negative(+Mode:integer, +Key, -Table:integer, +Rules, +Source, -Literal:integer) is semidet.
%
%   Literal says that no instance of Key holds. Fails if one is certain to. A ground,
%   dependent Key stays in the body even if it cannot hold, so that explanations show it.

negative(Mode, Key, Table, Rules, Source, Literal) :-
    lamarck_core:table_call(Mode, Key, Table, Step),
    (   Step == 0
    ->  true
    ;   advance(Step, Table, Rules, Key, Source)
    ),
    (   Mode == 0,
        ground(Key)
    ->  Literal is Table + 1
    ;   lamarck_core:table_count(Table, 1, 1, Literal)
    ).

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

%!  rule(+Table:integer, +Head, +Source, +Literals:list(integer)) is det.

rule(Table, Head, Source, Literals) :-
    (   lamarck_core:table_rule(Table, Head, Source, Literals)
    ->  true
    ;   refuse(permission_error(define, revisable, Head), Source)
    ).

%!  reach(+Mode:integer, +Key, -Table:integer, +Rules, +Source) is det.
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

%!  answer(+Step:integer, +Mode:integer, ?Key, ?Table, +Rules, -Literal:integer) is nondet.

answer(0, _, _, Table, _, Table).
answer(1, _, Key, Table, _, Literal) :-
    consume(Table, Key, Literal).
answer(2, Mode, Key, Table, Rules, Literal) :-
    run(Rules),
    settle(Table, Step),
    answer(Step, Mode, Key, Table, Rules, Literal).
answer(3, _, Key, Table, Rules, Literal) :-
    wait(none, Rules),
    consume(Table, Key, Literal).
answer(4, Mode, Key, Table, Rules, Literal) :-
    copy_term_nat(goal(Key, Table, Rules), goal(Free, FreeTable, FreeRules)),
    positive(Mode, Free, FreeTable, FreeRules, Literal),
    Key = Free.

%!  advance(+Step:integer, ?Table, +Rules, +Key, +Source) is det.

advance(0, _, _, _, _).
advance(1, _, _, _, _).
advance(2, Table, Rules, _, _) :-
    run(Rules),
    settle(Table, _).
advance(3, _, Rules, _, _) :-
    wait(none, Rules).
advance(4, _, _, Key, Source) :-
    copy_term_nat(Key, Free),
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
    '$term_size'(Closure, _, Cells),
    lamarck_core:table_wait(Table, Closure, Cells).

%!  settle(+Table:integer, -Step:integer) is det.
%
%   Runs the agenda for as long as the frame of Table must.

settle(Table, Step) :-
    (   lamarck_core:table_next(Table, Next, Answers)
    ->  (   integer(Next)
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
    '$member'(Literal, Answers),
    lamarck_core:table_term(Literal, Key).

%!  solve(?Key, ?Table, +Rules) is nondet.
%
%   Key is a static goal, and true.

solve(Key, Table, Rules) :-
    copy_term_nat(goal(Key, Table, Rules), goal(Free, FreeTable, FreeRules)),
    call_mode(fixed_at_once, Mode),
    reach(Mode, Free, FreeTable, FreeRules, none),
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
    call_mode(dependent, Mode),
    reach(Mode, Literal, Table, Rules, Source),
    reach(Mode, Opposite, OtherTable, OtherRules, Source),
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
