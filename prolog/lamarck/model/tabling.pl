:- module(lamarck_tabling,
          [ blame/3,                    % +Formal, ?Place, +Source
            reach/5,                    % +Mode, +Key, -Subgoal, +Rules, +Source
            undefined/1,                % -Literal
            check_counted_answers/0
          ]).
:- use_module('../runtime/core', []).
:- use_module(changes, [reads_changed/1]).
:- use_module(inputs, [declared/2]).
:- use_module(numeric_slips, [stray_number/4]).
:- use_module(predicates, [declaration_clause/5, predicate_clause/4]).
:- use_module(reading, [discover/1, has_numeric_terms/0, note/2, noted/2, notes/2, refuse/2]).
:- use_module(errors, [model_error/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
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

:- public positive/5, negative/6, some/6, count/5, every/3, expect_ground_answers/2, rule/4, solve/4,
          pair/7, earlier/7, none_of/6, blame/5.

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

%!  earlier(+Mode:atom, ?Key, -Subgoal:integer, +Rules, +Source, +Test, -Earlier:list(integer)) is nondet.
%
%   Earlier are the answers of Key that come before one that passes Test. A table only grows at
%   its end, so they are known even while it is not complete.

earlier(Mode, Key, Subgoal, Rules, Source, Test, Earlier) :-
    ( term_attvars(Key, []) -> true ; refuse_constrained(Key, Source) ),
    positive(Mode, Key, Subgoal, Rules, Literal),
    call(Test),
    lamarck_core:subgoal_answers(Subgoal, Answers, _),
    once(append(Earlier, [Literal|_], Answers)).

%!  none_of(+Earlier:list(integer), +Site:integer, +Taken, +Source, -Literals:list, ?Tail) is det.
%
%   Literals negate the answers that come Earlier than the one Taken by the condition at Site. If
%   those depend on how the clause is called, its head would have two meanings.

none_of(Earlier, Site, Taken, Source, Literals, Tail) :-
    copy_term_nat(Taken, _:Plain),
    length(Earlier, Count),
    (   noted(taken(Site, Plain), Before)
    ->  ( Before == Count -> true ; refuse(permission_error(commit, condition, Plain), Source) )
    ;   note(taken(Site, Plain), Count)
    ),
    foldl(negation, Earlier, Literals, Tail).

%!  negation(+Literal:integer, -Literals:list, ?Tail) is det.

negation(Literal, [Negation|Tail], Tail) :-
    Negation is Literal + 1.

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
    nesting(Depth),
    note(counted(Depth, Subgoal), Source).

check_counted_answers :-
    nesting(Depth),
    (   notes(counted(Depth, Subgoal), Source),
        Source \== gone,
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
    ->  ( declared(unobservable, Head) -> Kind = unobservable ; Kind = revisable ),
        refuse(permission_error(define, Kind, Head), Source)
    ;   subsumes_term(false((false :- _)), Head)    % the body is only its name
    ->  copy_term_nat(Head, Plain),
        rule(Subgoal, Plain, Source, Literals)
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

%!  solve(+Leader, ?Key, ?Subgoal, +Rules) is nondet.
%
%   Key is a static goal of the component of Leader, and true. If the model changes what that reads,
%   its tables are those of a grounding that lasts for this call only.

solve(Leader, Key, Subgoal, Rules) :-
    (   reads_changed(Leader)
    ->  current_prolog_flag(lamarck_grounding_space, Bytes),
        nesting(Depth),
        copy_term_nat(Key-solve(Key, Subgoal, Rules), Free-Solve),
        setup_call_cleanup(open_nested(Bytes, Depth, Model),
                           ( findall(Free, Solve, Answers), check_counted_answers ),
                           close_nested(Depth, Model)),
        member(Key, Answers)
    ;   solve(Key, Subgoal, Rules)
    ).

%!  nesting(-Depth:nonneg) is det.
%
%   So many groundings of solve/4 are open.

nesting(Depth) :-
    ( noted(nesting, Known) -> Depth = Known ; Depth = 0 ).

%!  open_nested(+Bytes:integer, +Outer:nonneg, -Model) is det.
%!  close_nested(+Outer:nonneg, +Model) is det.

open_nested(Bytes, Outer, Model) :-
    lamarck_core:grounding_open(Bytes, Model),
    Inner is Outer + 1,
    note(nesting, Inner).

close_nested(Outer, Model) :-
    nesting(Inner),
    findall(Subgoal, notes(counted(Inner, Subgoal), _), Subgoals),
    forall(member(Subgoal, Subgoals), note(counted(Inner, Subgoal), gone)),
    note(nesting, Outer),
    lamarck_core:model_release(Model),
    lamarck_core:grounding_close.

%!  solve(?Key, ?Subgoal, +Rules) is nondet.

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

%!  blame(+Formal, ?Place, +Goal, +Callees:list, +Source) is det.
%
%   As blame/3, for an error of the static Goal, which calls these predicates. If a comparison may have been
%   handed one of the model's numbers, then in the next round those of this clause and of their rules are the model's.

blame(Formal, Place, Goal, Callees, Source) :-
    (   ( has_numeric_terms ; declaration_clause(quantity, _, _, _, _) ),
        stray_number(Formal, Place, Goal, Slip)
    ->  forall(( Slip = compared(_),
                 ( Rule = Source ; member(Callee, Callees), predicate_clause(Callee, _, _:Body, Rule), Body \== true )
               ),
               discover(compares_numbers(Rule))),
        arg(1, Slip, Better),
        ( Better == Formal -> blame(Formal, Place, Source) ; refuse(Better, Source) )
    ;   blame(Formal, Place, Source)
    ).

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
