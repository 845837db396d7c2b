:- module(lamarck_revise,
          [ find_revision/3,            % +Module, -Revision, +Options
            search/3,                   % +Task, +Earlier, -Outcome
            conclude/4                  % +Task, +Outcome, -Revision, -Report
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [model_cost_scale/2, model_revision/3]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [gather/2, with_ranks/1]).
:- use_module('../runtime/deadline', [out_of_time/0]).
:- use_module(messages, []).
:- use_module(task).
:- use_module('../agents/agent_report', [with_agents/4]).

/** <module> One cheapest revision

The search is in c/search/revise.c. Its _outcome_ is

    outcome(Found, quality(LowerBound, Cost, Minimal, Excuses, Pool), Effort, Agents)

with the costs in the model's scaled integers, as c/swipl/search.c describes.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(prove, boolean, false).

lamarck_options:accepts(revise/2, [ observe, cases, agents, memes, seed, threads, time_limit, prove,
                                    revise_to, tolerate, revision, report=none ]).

%!  find_revision(+Module, -Revision:list, +Options:list) is semidet.

find_revision(Module, Revision, Options) :-
    with_ranks(( checked_options(revise/2, Options, Settings),
                 settings_specs(Settings, revise/2, Specs),
                 with_task(Module, Settings, Specs, Task,
                           ( search(Task, none, Outcome),
                             conclude(Task, Outcome, Revision, Report)
                           ))
               )),
    get_dict(report, Settings, Report).

%!  search(+Task:dict, +Earlier, -Outcome) is det.
%
%   Earlier is `none`, or what a society remembers, as in c/swipl/search.c. Ranks can differ only in
%   what the time limit cut short, and all take the outcome of the first.

search(Task, Earlier, Outcome) :-
    task_problem(Task, Problem),
    task_team(Task, Team),
    get_dict(settings, Task, Settings),
    (   get_dict(prove, Settings, true)
    ->  Aim = proof
    ;   Aim = good
    ),
    lamarck_core:search_revision(Problem, Team, start(Aim, Earlier), Found, Quality, Effort, Agents),
    gather(outcome(Found, Quality, Effort, Agents), [Outcome|_]).

%!  conclude(+Task:dict, +Outcome, -Revision:list, -Report) is semidet.
%
%   Report is `none` unless the task's settings ask for one.

conclude(Task, Outcome, Revision, Report) :-
    task{model:Model, settings:Settings} :< Task,
    arg(1, Outcome, Found),
    (   Found == unknown
    ->  out_of_time
    ;   Found = nearest_miss(Chromosome)
    ->  model_revision(Model, Chromosome, Miss),
        task_violated(Task, Chromosome, Violated, _),
        throw(error(resource_error(search_effort), nearest_miss(Miss, Violated)))
    ;   Found \== none
    ),
    model_revision(Model, Found, Revision),
    (   get_dict(report, Settings, Wanted),
        Wanted == none
    ->  Report = none
    ;   report(Task, Outcome, Report)
    ).

%!  report(+Task:dict, +Outcome, -Report:dict) is det.

report(Task, outcome(_, quality(Lower, Scaled, Minimal, Excuses, _), Effort, Agents), Report) :-
    task{model:Model, agent_specs:Specs} :< Task,
    cost_report(Model, Scaled, Excuses, Costs),
    (   Lower >= Scaled
    ->  Optimal = true,
        get_dict(cost, Costs, Bound)
    ;   Optimal = false,
        model_cost_scale(Model, Scale),
        Bound is Lower / Scale
    ),
    put_dict(_{optimal:Optimal, lower_bound:Bound, minimal:Minimal}, Costs, Quality),
    effort_report(Effort, Quality, Plain),
    (   Specs == []
    ->  Report = Plain
    ;   with_agents(Task, Agents, Plain, Report)
    ).
