:- module(lamarck_tabling, []).
:- use_module('../core', []).
:- use_module(counting, []).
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

%!  mode_number(?Mode:atom, ?Number:integer) is semidet.

mode_number(dependent, 0).
mode_number(fixed, 1).
mode_number(fixed_at_once, 2).

%!  answer_code(+Mode:atom, ?Key, ?Table, +Rules, -Literal, -Code) is det.
%
%   Code unifies Key with each of its answers, whose literal is Literal.

answer_code(Mode, Key, Table, Rules, Literal,
            ( lamarck_core:table_call(Number, Key, Table, Step),
              (   Step == 0
              ->  Literal = Table
              ;   lamarck_tabling:answer(Step, Number, Key, Table, Rules, Literal)
              )
            )) :-
    mode_number(Mode, Number).

%!  reach_code(+Mode:atom, ?Key, ?Table, +Rules, +Source, -Code) is det.
%
%   Code sees to it that the Table of Key is filled.

reach_code(Mode, Key, Table, Rules, Source,
           ( lamarck_core:table_call(Number, Key, Table, Step),
             (   Step == 0
             ->  true
             ;   lamarck_tabling:reach(Step, Table, Rules, Key-Source)
             )
           )) :-
    mode_number(Mode, Number).

%!  count_code(+Test, ?Table, +Source, -Before, -After, -Literals:list, ?Tail) is det.
%
%   Before runs before Table is called, and After then gives the literals of Test.

count_code(none, Table, _, true, lamarck_core:table_count(Table, 1, 1, No), [No|Tail], Tail).
count_code(at_least(Bound), Table, Source, lamarck_tabling:bound(Bound, Source, Least, _),
           lamarck_core:table_count(Table, Least, 0, Enough), [Enough|Tail], Tail).
count_code(at_most(Bound), Table, Source, lamarck_tabling:bound(Bound, Source, _, Excess),
           lamarck_core:table_count(Table, Excess, 1, Few), [Few|Tail], Tail).
count_code(exactly(Bound), Table, Source, lamarck_tabling:bound(Bound, Source, Least, Excess),
           ( lamarck_core:table_count(Table, Least, 0, Enough),
             lamarck_core:table_count(Table, Excess, 1, Few)
           ),
           [Enough, Few|Tail], Tail).

%!  bound(@Bound, +Source, -Value:integer, -Next:integer) is det.

bound(Bound, Source, Value, Next) :-
    catch(Number is Bound, error(Formal, Place), blame(Formal, Place, Source)),
    (   integer(Number)
    ->  Value is max(-1, min(Number, 1 << 32)),
        Next is Value + 1
    ;   refuse(type_error(integer, Bound), Source)
    ).

%!  answer(+Step:integer, +Mode:integer, ?Key, ?Table, +Rules, -Literal:integer) is nondet.

answer(0, _, _, Table, _, Table).
answer(1, _, Key, Table, _, Literal) :-
    consume(Table, Key, Literal).
answer(2, Mode, Key, Table, Rules, Literal) :-
    run(Rules),
    settle(Table, Step),
    answer(Step, Mode, Key, Table, none, Literal).
answer(3, _, Key, Table, Rules, Literal) :-
    wait(none, Rules),
    consume(Table, Key, Literal).
answer(4, Mode, Key, Table, Rules, Literal) :-
    copy_term_nat(goal(Key, Table, Rules), goal(Free, FreeTable, FreeRules)),
    lamarck_core:table_call(Mode, Free, FreeTable, Step),
    answer(Step, Mode, Free, FreeTable, FreeRules, Literal),
    Key = Free.

%!  reach(+Step:integer, ?Table, +Rules, +Call:pair) is det.

reach(0, _, _, _).
reach(1, _, _, _).
reach(2, Table, Rules, _) :-
    run(Rules),
    settle(Table, _).
reach(3, _, Rules, _) :-
    wait(none, Rules).
reach(4, _, _, Key-Source) :-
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
    mode_number(fixed_at_once, Mode),
    lamarck_core:table_call(Mode, Free, FreeTable, Step),
    reach(Step, FreeTable, FreeRules, Free-none),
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
    mode_number(dependent, Mode),
    lamarck_core:table_call(Mode, Literal, Table, Step),
    reach(Step, Table, Rules, Literal-Source),
    lamarck_core:table_call(Mode, Opposite, OtherTable, OtherStep),
    reach(OtherStep, OtherTable, OtherRules, Opposite-Source),
    lamarck_core:table_clash(Table, OtherTable, false(clash(Literal))).

%!  revisable_head(+Head, +Source) is det.

revisable_head(Head, Source) :-
    refuse(permission_error(define, revisable, Head), Source).

%!  blame(+Formal, ?Place, +Source) is det.
%
%   Throws an error again, with the clause that it came from unless it has one.

blame(Formal, Place, Source) :-
    (   ( subsumes_term(file(_, _, _, _), Place) ; subsumes_term(resource_error(_), Formal) )
    ->  throw(error(Formal, Place))
    ;   model_error(Formal, Source, Error),
        throw(Error)
    ).
