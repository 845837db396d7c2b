:- module(lamarck_task,
          [ with_task/5,                % +Module, +Settings, +Specs, -Task, :Goal
            settings_specs/3,           % +Settings, +Predicate, -Specs
            settings_request/3,         % +Settings, +Cases, -Request
            model_problem/4,            % +Model, +Request, +Cases, -Problem
            task_problem/2,             % +Task, -Problem
            task_team/2,                % +Task, -Team
            effort_report/3,            % +Effort, +Report0, -Report
            cost_report/4,              % +Model, +ScaledCost, +Excuses, -Report
            task_violated/4             % +Task, +Chromosome, -Constraints, -ScaledCost
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [ constraints_at/3, expect_model/1, model_chromosome/3, model_constraints/2,
                                  model_cost_scale/2, settings_cases/2, unscaled/3, with_model/4 ]).
:- use_module('../ranks', [rank/2]).
:- use_module('../runtime/deadline').
:- use_module('../runtime/progress').
:- use_module('../explain/support', []).
:- use_module('../agents/rank_sync', [agree_on_cases/4, agree_on_model/1]).
:- use_module('../agents/agent_specs', [agent_knowledge/4, pool_cases/4, agent_specs/3]).
:- use_module(library(lists), [member/2]).

/** <module> A call's problem, as the searches take it

A _task_ is a dict with the `model`, the `settings` of the call, everyone's `cases`, the same
`looked_up` in the model, and the `agent_specs` with their `knowledge` (see agent_specs.pl).
*/

:- meta_predicate with_task(+, +, +, -, 0).

:- multifile lamarck_options:option/3.

lamarck_options:option(memes, boolean, false).

%!  settings_specs(+Settings:dict, +Predicate, -Specs:list(dict)) is det.

settings_specs(Settings, Predicate, Specs) :-
    (   get_dict(agents, Settings, none)
    ->  Specs = []
    ;   agent_specs(Settings, Predicate, Specs)
    ).

%!  with_task(+Module, +Settings:dict, +Specs:list(dict), -Task:dict, :Goal) is nondet.
%
%   Calls Goal while the task's model lives. Several ranks first pool their cases, and make sure
%   that they have the same model, unless Settings has `alone:true`.

with_task(Module, Untimed, Specs0, Task, Goal) :-
    with_deadline(Untimed, Settings0),
    (   alone(Settings0, true)
    ->  Ranks = 1
    ;   rank(_, Ranks)
    ),
    (   Ranks > 1
    ->  agree_on_cases(Settings0, Specs0, Settings, Specs)
    ;   Settings = Settings0,
        Specs = Specs0
    ),
    (   Specs == []
    ->  settings_cases(Settings, Cases)
    ;   pool_cases(Settings, Specs, Cases, Places)
    ),
    settings_request(Settings, Cases, Request),
    get_dict(looked_up, Request, LookedUp),
    expect_model(Module),
    Task = task{model:Model, settings:Settings, cases:Cases, looked_up:LookedUp, agent_specs:Specs,
                knowledge:_},
    with_model(Module, Request, Model, start(Task, Places, Ranks, Goal)).

%!  settings_request(+Settings:dict, +Cases:list(list), -Request:dict) is det.
%
%   Request is for with_model/4. To a search, the option revision/1 gives what is known already.

settings_request(Settings, Cases, Request) :-
    get_dict(revision, Settings, Known),
    put_dict(_{cases:Cases, looked_up:_, known:Known, revision:none}, Settings, Request).

%!  model_problem(+Model, +Request:dict, +Cases, -Problem) is det.
%
%   Problem is as in c/swipl/task.h, with all the constraints.

model_problem(Model, Request, Cases, problem(Model, Cases, all, Scale, Chromosome)) :-
    model_cost_scale(Model, Scale),
    get_dict(known, Request, Known),
    ( Known == none -> Chromosome = 0 ; model_chromosome(Model, Known, Chromosome) ).

%!  alone(+Settings:dict, ?Alone:boolean) is semidet.
%
%   Whether this rank works by itself, so that the others need not make the same call.

alone(Settings, Alone) :-
    (   get_dict(alone, Settings, Given)
    ->  Alone = Given
    ;   Alone = false
    ).

%!  start(+Task:dict, ?Places:list, +Ranks:positive_integer, :Goal) is nondet.

start(Task, Places, Ranks, Goal) :-
    task{model:Model, agent_specs:Specs, knowledge:Knowledge} :< Task,
    (   Specs == []
    ->  Knowledge = []
    ;   agent_knowledge(Model, Specs, Places, Knowledge)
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

task_problem(Task, Problem) :-
    task{model:Model, settings:Settings, looked_up:Cases} :< Task,
    get_dict(revision, Settings, Known),
    model_problem(Model, _{known:Known}, Cases, Problem).

task_team(Task, team(Knowledge, Threads, Seed, Memes, Seconds, Alone, Traced)) :-
    task{settings:Settings, knowledge:Knowledge} :< Task,
    _{threads:Wanted, seed:Seed, memes:Memes, deadline:Deadline} :< Settings,
    seconds_left(Deadline, Seconds),
    alone(Settings, Alone),
    search_traced(Traced),
    (   Wanted == none
    ->  current_prolog_flag(cpu_count, Threads)
    ;   Threads = Wanted
    ).

%!  task_violated(+Task:dict, +Chromosome:nonneg, -Constraints:list, -ScaledCost:nonneg) is det.
%
%   The cost is that of the members, and of the violations that can be tolerated.

task_violated(Task, Chromosome, Constraints, Cost) :-
    task{model:Model, looked_up:Cases} :< Task,
    lamarck_core:violated_constraints(Model, Cases, Chromosome, Bits, Tolerated),
    lamarck_core:model_chosen(Model, Chromosome, _, Members),
    Cost is Members + Tolerated,
    constraints_at(Model, Bits, Constraints).

%!  cost_report(+Model, +ScaledCost:nonneg, +Excuses:list(pair), -Report:dict) is det.
%
%   Report tells what a revision costs and tolerates. Excuses are as in c/swipl/task.h.

cost_report(Model, Scaled, Excuses, report{cost:Cost, violated:Violated, violations:Violations}) :-
    unscaled(Model, Scaled, Cost),
    ( Excuses == [] -> Names = [] ; model_constraints(Model, Names) ),
    compound_name_arguments(Table, names, Names),
    sort(1, @<, Excuses, Distinct),
    findall(Name, ( member(Excuse, Distinct), violation(Table, Excuse, _-Name) ), Violated),
    findall(Violation, ( member(Excuse, Excuses), violation(Table, Excuse, Violation) ), Unsorted),
    keysort(Unsorted, Violations).

%!  violation(+Names:compound, +Excuse:pair, -Violation:pair) is det.

violation(Names, Constraint-Place, Case-Name) :-
    succ(Constraint, Argument),
    arg(Argument, Names, Name),
    succ(Place, Case).

%!  effort_report(+Effort, +Report0:dict, -Report:dict) is det.
%
%   Adds the statistics of a search, as c/swipl/search.c gives them.

effort_report(effort(Generations, Evaluations, LearnCalls, Derivations, Operators), Report0, Report) :-
    put_dict(_{generations:Generations, evaluations:Evaluations, learn_calls:LearnCalls,
               derivations:Derivations, operators:Operators},
             Report0, Report).
