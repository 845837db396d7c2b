:- module(lamarck_evolve,
          [ run_evolution/3             % +Module, -Report, +Options
          ]).
:- use_module('../agents/agent_report', [with_agents/4]).
:- use_module('../runtime/core').
:- use_module('../model/model', [model_revision/3, unscaled/3]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [with_ranks/1]).
:- use_module('../agents/agent_specs', [agent_specs/3]).
:- use_module(task).
:- use_module(library(lists), [last/2]).

/** <module> The paper's algorithm

Its parameters default to those of the paper's algorithm 2. The loop is in c/search/evolve.c.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(fitness, oneof([accuracy, hybrid]), accuracy).

lamarck_options:accepts(evolve/2, [ observe, cases, agents=1, memes, seed, threads, time_limit, revise_to,
                                    population=none, generations=10, crossover=0.2, mutation=0.2,
                                    lamarck=0.6, fitness, tolerate, revision, report=_ ]).

%!  run_evolution(+Module, -Report:dict, +Options:list) is det.

run_evolution(Module, Report, Options) :-
    with_ranks(( checked_options(evolve/2, Options, Settings),
                 agent_specs(Settings, evolve/2, Specs),
                 rates(Settings, Specs, Rates),
                 with_task(Module, Settings, Specs, Task, evolution(Task, Rates, Made))
               )),
    get_dict(unheld, Made, Unheld),
    (   Unheld == []
    ->  true
    ;   print_message(warning, lamarck(unheld(Unheld)))
    ),
    Report = Made,
    get_dict(report, Settings, Report).

%!  rates(+Settings:dict, +Specs:list(dict), -Rates) is det.
%
%   By default the agents have the paper's 40 individuals between them.

rates(_, [], _) :-
    !,
    throw(error(domain_error(non_empty_list, []), context(evolve/2, 'in the option agents'))).
rates(Settings, Specs, rates(Population, Generations, Crossover, Mutation, Lamarck, Hybrid)) :-
    _{population:Wanted, generations:Generations, crossover:Crossover, mutation:Mutation,
      lamarck:Lamarck, fitness:Fitness} :< Settings,
    (   Wanted == none
    ->  length(Specs, Agents),
        Population is max(2, 40 // Agents)
    ;   Population = Wanted
    ),
    (   Fitness == hybrid
    ->  Hybrid = true
    ;   Hybrid = false
    ).

%!  evolution(+Task:dict, +Rates, -Report:dict) is det.

evolution(Task, Rates, Report) :-
    task_problem(Task, Problem),
    task_team(Task, Team),
    lamarck_core:search_evolve(Problem, Team, Rates, Chromosome, History, Effort, Agents),
    get_dict(model, Task, Model),
    model_revision(Model, Chromosome, Best),
    task_violated(Task, Chromosome, Violated, Scaled),
    unscaled(Model, Scaled, Cost),
    last(History, Fitness),
    effort_report(Effort, report{best:Best, cost:Cost, fitness:Fitness, violated:Violated, history:History},
                  Plain),
    with_agents(Task, Agents, Plain, Report).
