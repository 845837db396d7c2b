:- module(lamarck_enumerate,
          [ each_revision/3             % +Module, -Revision, +Options
          ]).
:- use_module('../runtime/core').
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [with_ranks/1]).
:- use_module('../runtime/deadline').
:- use_module(task).
:- use_module(library(lists), [member/2]).

/** <module> Every minimal revision

The solver is in c/exact/enumerator.c. It lives as long as the choice point does.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(minimal, oneof([subset, cost]), subset).

lamarck_options:accepts(revision/2, [ observe, cases, agents, minimal, revise_to, time_limit, seed, threads,
                                      tolerate, revision, report=none ]).

%!  each_revision(+Module, -Revision:list, +Options:list) is nondet.
%
%   Other ranks are involved only if they may hold agents' cases.

each_revision(Module, Revision, Options) :-
    checked_options(revision/2, Options, Settings),
    settings_specs(Settings, revision/2, Specs),
    (   Specs == []
    ->  put_dict(alone, Settings, true, Local),
        with_task(Module, Local, [], Task, enumerate(Task, Revision))
    ;   with_ranks(with_task(Module, Settings, Specs, Task, enumerate(Task, Revision)))
    ).

%!  enumerate(+Task:dict, -Revision:list) is nondet.

enumerate(Task, Revision) :-
    task{model:Model, settings:Settings} :< Task,
    settings{minimal:Minimal, deadline:Deadline, report:Report} :< Settings,
    seconds_left(Deadline, Seconds),
    (   Minimal == cost
    ->  CheapestOnly = true
    ;   CheapestOnly = false
    ),
    task_problem(Task, Problem),
    setup_call_cleanup(lamarck_core:enumeration_new(Handle),
                       ( lamarck_core:enumeration_open(Handle, Problem, CheapestOnly, Seconds),
                         next_revision(Handle, Members, Cost, Excuses)
                       ),
                       lamarck_core:enumeration_close(Handle)),
    sort(Members, Revision),
    ( Report == none -> true ; cost_report(Model, Cost, Excuses, Report) ).

%!  next_revision(+Handle, -Members:list, -ScaledCost:nonneg, -Excuses:list(pair)) is nondet.

next_revision(Handle, Members, Cost, Excuses) :-
    repeat,
    lamarck_core:enumeration_next(Handle, Batch),
    member(Found, Batch),
    (   Found = found(Members, Cost, Excuses)
    ->  true
    ;   Found == none
    ->  !,
        fail
    ;   out_of_time
    ).
