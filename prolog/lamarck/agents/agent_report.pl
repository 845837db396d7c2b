:- module(lamarck_agent_report,
          [ with_agents/4               % +Task, +Agents, +Report0, -Report
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [constraints_at/3, model_revision/3]).
:- use_module(agent_specs, [unheld_constraints/3]).
:- use_module(library(apply), [maplist/3, maplist/5]).
:- use_module(library(lists), [append/3, same_length/2]).

/** <module> What each agent found
*/

%!  with_agents(+Task:dict, +Agents:list(nonneg), +Report0:dict, -Report:dict) is det.
%
%   Adds the keys `agents` and `unheld`. Agents has each agent's best chromosome;
%   those past the agent specs are the joint agents.

with_agents(Task, Agents, Report0, Report) :-
    task{model:Model, cases:Cases, agent_specs:Specs, knowledge:Knowledge} :< Task,
    same_length(Specs, Named),
    append(Named, _, Agents),
    compound_name_arguments(Table, cases, Cases),
    maplist(entry(Model, Cases, Table), Specs, Knowledge, Named, Entries),
    unheld_constraints(Model, Knowledge, Unheld),
    put_dict(_{agents:Entries, unheld:Unheld}, Report0, Report).

%!  entry(+Model, +Cases:list, +Table:compound, +Agent:dict, +Knowledge, +Best:nonneg, -Entry:dict) is det.

entry(Model, Cases, Table, Agent, agent(Held, Places, _), Best, Entry) :-
    lamarck_core:violated_constraints(Model, Cases, Best, Anywhere, _),
    (   Anywhere =:= 0
    ->  Seen = 0
    ;   maplist(case_at(Table), Places, Known),
        lamarck_core:violated_constraints(Model, Known, Best, InKnown, _),
        ( Held == all -> Seen = InKnown ; Seen is InKnown /\ Held )
    ),
    constraints_at(Model, Anywhere, Violated),
    constraints_at(Model, Seen, Unsolved),
    model_revision(Model, Best, Revision),
    get_dict(name, Agent, Name),
    Entry = agent{name:Name, best:Revision, violated:Violated, unsolved:Unsolved}.

%!  case_at(+Table:compound, +Place:nonneg, -Case:list) is det.

case_at(Table, Place, Case) :-
    Argument is Place + 1,
    arg(Argument, Table, Case).
