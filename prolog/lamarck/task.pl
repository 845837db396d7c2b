:- module(lamarck_task,
          [ with_task/5,                % +Module, +Settings, +Roster, -Task, :Goal
            settings_roster/3,          % +Settings, +Predicate, -Roster
            task_problem/2,             % +Task, -Problem
            task_team/2,                % +Task, -Team
            constraints_at/3,           % +Model, +Bits, -Constraints
            out_of_time/1               % +Predicate
          ]).
:- use_module(core).
:- use_module(model, [expect_model/1, model_constraints/2, model_cost_scale/2, settings_cases/2, with_model/4]).
:- use_module(ranks, [rank/2]).
:- use_module(support, []).
:- autoload(library(lamarck/agreement), [agree_on_cases/4, agree_on_model/1]).
:- autoload(library(lamarck/roster), [agent_knowledge/4, pool_cases/4, roster/3]).

/** <module> A call's problem, as the searches take it

A _task_ is a dict with the `model`, the `settings` of the call, everyone's `cases`, and the `roster`
with its `knowledge` (see roster.pl). A call without agents loads none of their code.
*/

:- meta_predicate with_task(+, +, +, -, 0).

:- multifile lamarck_options:option/3.

lamarck_options:option(memes, boolean, false).

%!  settings_roster(+Settings:dict, +Predicate, -Roster:list(dict)) is det.

settings_roster(Settings, Predicate, Roster) :-
    (   get_dict(agents, Settings, none)
    ->  Roster = []
    ;   roster(Settings, Predicate, Roster)
    ).

%!  with_task(+Module, +Settings:dict, +Roster:list(dict), -Task:dict, :Goal) is nondet.
%
%   Calls Goal while the task's model lives. Several ranks first pool their cases, and make sure
%   that they have the same model, unless Settings has `alone:true`.

with_task(Module, Settings0, Roster0, Task, Goal) :-
    (   get_dict(alone, Settings0, true)
    ->  Ranks = 1
    ;   rank(_, Ranks)
    ),
    (   Ranks > 1
    ->  agree_on_cases(Settings0, Roster0, Settings, Roster)
    ;   Settings = Settings0,
        Roster = Roster0
    ),
    (   Roster == []
    ->  settings_cases(Settings, Cases)
    ;   pool_cases(Settings, Roster, Cases, Places)
    ),
    get_dict(revise_to, Settings, Value),
    expect_model(Module),
    Task = task{model:Model, settings:Settings, cases:Cases, roster:Roster, knowledge:_},
    with_model(Module, _{cases:Cases, revise_to:Value}, Model, start(Task, Places, Ranks, Goal)).

%!  start(+Task:dict, ?Places:list, +Ranks:positive_integer, :Goal) is nondet.

start(Task, Places, Ranks, Goal) :-
    task{model:Model, roster:Roster, knowledge:Knowledge} :< Task,
    (   Roster == []
    ->  Knowledge = []
    ;   agent_knowledge(Model, Roster, Places, Knowledge)
    ),
    (   Ranks > 1
    ->  agree_on_model(Task)
    ;   true
    ),
    call(Goal).

%!  task_problem(+Task:dict, -Problem) is det.
%!  task_team(+Task:dict, -Team) is det.
%
%   The terms that c/swipl/task.h describes.

task_problem(Task, problem(Model, Cases, all, Scale)) :-
    task{model:Model, cases:Cases} :< Task,
    model_cost_scale(Model, Scale).

task_team(Task, team(Knowledge, Threads, Seed, Memes, Seconds)) :-
    task{settings:Settings, knowledge:Knowledge} :< Task,
    _{threads:Wanted, seed:Seed, memes:Memes, time_limit:Seconds} :< Settings,
    (   Wanted == none
    ->  current_prolog_flag(cpu_count, Threads)
    ;   Threads = Wanted
    ).

%!  constraints_at(+Model, +Bits:integer, -Constraints:list) is det.
%
%   The constraints at the places of the set bits, which may be infinitely many.

constraints_at(Model, Bits, Constraints) :-
    (   Bits =:= 0
    ->  Constraints = []
    ;   model_constraints(Model, All),
        length(All, Count),
        Finite is Bits /\ ((1 << Count) - 1),
        selected(All, 0, Finite, Constraints)
    ).

%!  selected(+Items:list, +Index:nonneg, +Bits:nonneg, -Selected:list) is det.

selected([], _, _, []).
selected([Item|Items], Index, Bits, Selected) :-
    (   getbit(Bits, Index) =:= 1
    ->  Selected = [Item|Rest]
    ;   Selected = Rest
    ),
    Next is Index + 1,
    selected(Items, Next, Bits, Rest).

%!  out_of_time(+Predicate) is det.

out_of_time(Predicate) :-
    throw(error(resource_error(time_limit),
                context(Predicate, 'no answer was found in time; raise time_limit(Seconds)'))).
