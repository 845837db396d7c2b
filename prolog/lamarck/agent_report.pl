:- module(lamarck_agent_report,
          [ with_agents/4               % +Task, +Agents, +Report0, -Report
          ]).
:- use_module(core).
:- use_module(model, [model_constraints/2, model_revision/3]).
:- use_module(roster, [unheld_constraints/3]).
:- use_module(task, [selected/3, task_problem/2]).
:- use_module(library(apply), [foldl/6, maplist/3]).
:- use_module(library(lists), [append/3, same_length/2]).

/** <module> What each agent found
*/

%!  with_agents(+Task:dict, +Agents:list(list(nonneg)), +Report0:dict, -Report:dict) is det.
%
%   Adds the keys `agents` and `unheld`. Each of Agents starts with that agent's best chromosome;
%   those past the roster are the joint agents.

with_agents(Task, Agents, Report0, Report) :-
    task{model:Model, roster:Roster, knowledge:Knowledge} :< Task,
    same_length(Roster, Named),
    append(Named, _, Agents),
    maplist(arg(1), Named, Bests),
    task_problem(Task, Problem),
    lamarck_core:violated_constraints(Problem, Bests, Violated),
    model_constraints(Model, Constraints),
    foldl(entry(Problem, Constraints), Roster, Knowledge, Entries, Bests-Violated, _),
    unheld_constraints(Model, Knowledge, Unheld),
    put_dict(_{agents:Entries, unheld:Unheld}, Report0, Report).

%!  entry(+Problem, +Constraints:list, +Agent:dict, +Knowledge, -Entry:dict, +Left0:pair, -Left:pair) is det.

entry(problem(Model, Cases, all, Scale), Constraints, Agent, agent(Held, Places, _), Entry,
      [Best|Bests]-[Anywhere|Others], Bests-Others) :-
    Table =.. [cases|Cases],
    maplist(case_at(Table), Places, Known),
    lamarck_core:violated_constraints(problem(Model, Known, Held, Scale), [Best], [Seen]),
    selected(Constraints, Anywhere, Violated),
    selected(Constraints, Seen, Unsolved),
    model_revision(Model, Best, Revision),
    get_dict(name, Agent, Name),
    Entry = agent{name:Name, best:Revision, violated:Violated, unsolved:Unsolved}.

%!  case_at(+Table:compound, +Place:nonneg, -Case:list) is det.

case_at(Table, Place, Case) :-
    Argument is Place + 1,
    arg(Argument, Table, Case).
