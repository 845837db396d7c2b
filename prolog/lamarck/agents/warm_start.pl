:- module(lamarck_warm_start,
          [ resume/5,                   % +Charter, +Memory, :Remember, -Revision, -Report
            packed_cases/2,             % +Cases, -Packed
            unpacked_case/2,            % +Packed, -Case
            unpacked_agent/2            % +Packed, -Agent
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [ model_chromosome/3, model_revision/3, settings_cases/2, with_model/4 ]).
:- use_module('../ranks', [rank/2]).
:- use_module('../search/revise', [conclude/4, search/3]).
:- use_module('../search/task', [settings_request/3, with_task/5]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, member/2, select/3]).
:- autoload(library(ordsets), [ord_subtract/3]).

/** <module> Revising again, from what a society remembers

The _memory_ of the last search is a dict:

  - model, frame, cases: what it knew. The frame is all but the agents' own cases, which are an
    ordered set of Packed-Copy: a violation that is tolerated is paid for in each copy.
  - outcome: as in revise.pl, with the effort of only checking it
  - populations: for each agent the answer and its own best, as lists of revisables

If cases have only been added since, or observations that can remove no violation, no revision has appeared. The lower bound and the pool of
support sets then still hold, and so does the answer if it fits the new cases: it is as good and as
minimal as it was.
*/

:- meta_predicate resume(+, +, 1, -, -).

%!  packed_cases(+Cases, -Packed) is det.
%
%   Each case becomes one atom, in a wrapper. Cases may be `none`, and some may be packed already.

packed_cases(Cases, Packed) :-
    (   Cases == none
    ->  Packed = none
    ;   maplist(packed_case, Cases, Packed)
    ).

%!  packed_case(+Case, -Packed) is det.

packed_case(Case, Packed) :-
    (   subsumes_term('$packed'(_), Case)
    ->  Packed = Case
    ;   fast_term_serialized(Case, String),
        atom_string(Atom, String),
        Packed = '$packed'(Atom)
    ).

%!  unpacked_case(+Packed, -Case:list) is det.

unpacked_case('$packed'(Atom), Case) :-
    atom_string(Atom, String),
    fast_term_serialized(Case, String).

%!  unpacked_agent(+Packed:dict, -Agent:dict) is det.

unpacked_agent(Packed, Agent) :-
    (   get_dict(cases, Packed, Atoms),
        Atoms \== none
    ->  maplist(unpacked_case, Atoms, Cases),
        put_dict(cases, Packed, Cases, Agent)
    ;   Agent = Packed
    ).

%!  resume(+Charter, +Memory, :Remember, -Revision:list, -Report) is semidet.
%
%   Memory is `none` at first. Calls Remember with the next.

resume(charter(Module, Settings, Specs), Memory, Remember, Revision, Report) :-
    knowledge(Settings, Specs, Known),
    (   grown(Memory, Known, New, Observations)
    ->  Growth = grown(Observations)
    ;   Growth = changed
    ),
    (   Growth = grown(_),
        still_stands(Module, Settings, Memory, Growth, New)
    ->  put_dict(Known, Memory, Next),
        call(Remember, Next),
        memory{outcome:Outcome, populations:[[Revision|_]|_]} :< Memory,
        (   get_dict(report, Settings, Wanted),
            Wanted == none
        ->  Report = none
        ;   with_knowledge(Module, Settings, Specs, Task, conclude(Task, Outcome, _, Report))
        )
    ;   with_knowledge(Module, Settings, Specs, Task,
                       search_again(Task, Memory, Growth, Known, Remember, Revision, Report))
    ).

%!  with_knowledge(+Module, +Settings:dict, +Specs:list(dict), -Task:dict, +Goal) is semidet.

with_knowledge(Module, Settings, Specs, Task, Goal) :-
    maplist(unpacked_agent, Specs, Unpacked),
    with_task(Module, Settings, Unpacked, Task, Goal).

%!  knowledge(+Settings:dict, +Specs:list(dict), -Known:dict) is det.

knowledge(Settings, Specs, memory{frame:frame(Observe, Shared, Known, Agents), cases:Cases}) :-
    _{observe:Observe, cases:Shared, revision:Known} :< Settings,
    findall(Agent, ( member(Whole, Specs), del_dict(cases, Whole, _, Agent) ), Agents),
    findall(Case, ( member(Whole, Specs), get_dict(cases, Whole, Own), Own \== none, member(Case, Own) ), All),
    msort(All, Sorted),
    clumped(Sorted, Counts),
    findall(Case-Copy, ( member(Case-Count, Counts), between(1, Count, Copy) ), Cases).

%!  grown(+Memory, +Known:dict, -New:list, -Observations:list) is semidet.
%
%   The New cases have been added, or have come of adding Observations to old ones. The first case of an agent replaces the empty case, and so is no growth. A rank cannot tell what
%   the others were given.

grown(Memory, Known, New, Observations) :-
    Memory \== none,
    rank(_, 1),
    memory{frame:Before, cases:Old} :< Memory,
    memory{frame:Frame, cases:Cases} :< Known,
    Before =@= Frame,
    ( Old \== [] -> true ; Cases == [] ),
    ord_subtract(Old, Cases, Gone),
    ord_subtract(Cases, Old, Added),
    findall(Packed, member(Packed-_, Added), Packs),
    maplist(unpacked_case, Packs, New),
    extended(Gone, New, Observations).

%!  extended(+Gone:list(pair), +New:list(list), -Observations:list) is semidet.
%
%   Each case that has gone is the start of a new one of its own.

extended([], _, []).
extended([Packed-_|Gone], New, Observations) :-
    unpacked_case(Packed, Old),
    once(( select(Case, New, Others), append(Old, More, Case) )),
    append(More, Later, Observations),
    extended(Gone, Others, Later).

%!  only_constrains(+Growth, +Model) is semidet.
%
%   No revision has appeared or become cheaper. An observation that a rule negates could see to that.

only_constrains(grown(Observations), Model) :-
    ( Observations == [] -> true ; lamarck_core:only_constrain(Model, [Observations]) ).

%!  still_stands(+Module, +Settings:dict, +Memory:dict, +Growth, +New:list(list)) is semidet.

still_stands(Module, Settings, Memory, Growth, New) :-
    memory{model:Before, outcome:outcome(Found, quality(Lower, Cost, true, [], _), _, _)} :< Memory,
    _{observe:Common, prove:Prove} :< Settings,
    ( Prove == true -> Lower >= Cost ; true ),
    ( New == [] -> Cases = [] ; settings_cases(_{observe:Common, cases:New}, Cases) ),
    settings_request(Settings, Cases, Request),
    with_model(Module, Request, Model,
               ( Model == Before,
                 only_constrains(Growth, Model),
                 lamarck_core:violated_constraints(Model, Cases, Found, 0, _)
               )).

%!  search_again(+Task:dict, +Memory, +Growth, +Known:dict, :Remember, -Revision:list, -Report) is semidet.

search_again(Task, Memory, Growth, Known, Remember, Revision, Report) :-
    get_dict(model, Task, Model),
    founders(Memory, Model, Founders),
    (   only_constrains(Growth, Model),
        memory{model:Model, outcome:outcome(_, quality(Bound, Cost, _, _, Pool), _, _)} :< Memory
    ->  Earlier = earlier(Founders, Bound, Cost, Pool)
    ;   Earlier = earlier(Founders, 0, -1, '')
    ),
    search(Task, Earlier, Outcome),
    conclude(Task, Outcome, Revision, Report),
    Outcome = outcome(Found, Quality, _, Agents),
    findall([Revision, Best],
            (   Agents == []
            ->  Best = Revision
            ;   member(Chromosome, Agents),
                model_revision(Model, Chromosome, Best)
            ),
            Populations),
    put_dict(_{model:Model, outcome:outcome(Found, Quality, effort(0, 1, 0, 0, []), Agents), populations:Populations},
             Known, Next),
    call(Remember, Next).

%!  founders(+Memory, +Model, -Founders:list(list(nonneg))) is det.
%
%   Genes are matched by name, and those that the model no longer has are dropped.

founders(Memory, Model, Founders) :-
    (   Memory == none
    ->  Founders = []
    ;   get_dict(populations, Memory, Populations),
        maplist(maplist(model_chromosome(Model)), Populations, Founders)
    ).
