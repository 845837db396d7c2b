:- module(lamarck_society,
          [ create_society/3,           % +Module, -Society, +Options
            update_society/3,           % +Society, +Agent, +Options
            revise_society/3            % +Society, -Revision, +Options
          ]).
:- use_module(core).
:- use_module(model, [model_chromosome/3, model_fingerprint/2, model_genes/2, model_revision/3,
                       with_model/4]).
:- use_module(options, [checked_options/3, nearest/3]).
:- use_module(ranks, [with_ranks/1]).
:- use_module(revise, [conclude/4, search/4]).
:- use_module(roster).
:- use_module(task).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, reverse/2, select/4]).
:- use_module(library(ordsets), [ord_intersection/3, ord_subset/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).

/** <module> Lasting societies

A society's handle has two cells. Updates write the first and searches the second, so that neither
waits for the other:

  - charter(Module, Settings, Roster). The key `agents` of Settings is `open` if updates may add agents.
  - memory(Fingerprint, Digests, Outcome, Populations), of the last search: its model, the
    digests of its cases, and each agent's chromosomes as lists of revisables.
*/

:- multifile lamarck_options:accepts/2.

lamarck_options:accepts(society_create/2, [ observe, cases, agents, memes, seed, threads, time_limit, prove,
                                            revise_to ]).
lamarck_options:accepts(society_revise/3, [ observe, cases, memes, seed, threads, time_limit, prove,
                                            report ]).

%!  cell(?Name:atom, ?Index:nonneg) is nondet.

cell(charter, 0).
cell(memory, 1).

%!  store(+Society, +Term) is det.
%!  recall(+Society, ?Term) is semidet.

store(Society, Term) :-
    functor(Term, Name, _),
    cell(Name, Index),
    lamarck_core:society_put(Society, Index, Term).

recall(Society, Term) :-
    functor(Term, Name, _),
    cell(Name, Index),
    lamarck_core:society_get(Society, Index, Term).

%!  create_society(+Module, -Society, +Options:list) is det.

create_society(Module, Society, Options) :-
    checked_options(society_create/2, Options, Given),
    roster(Given, society_create/2, Roster),
    (   Roster == []
    ->  Membership = open
    ;   Membership = closed
    ),
    put_dict(_{agents:Membership, report:none}, Given, Settings),
    check_knowledge(Module, Settings, Roster),
    lamarck_core:society_new(Society),
    store(Society, charter(Module, Settings, Roster)).

%!  update_society(+Society, +Name, +Options:list) is det.
%
%   After an error the society is as it was.

update_society(Society, Name, Options) :-
    (   ground(Name)
    ->  with_mutex(lamarck_society, update_charter(Society, Name, Options))
    ;   throw(error(instantiation_error, context(society_update/3, 'an agent needs a ground name')))
    ).

%!  update_charter(+Society, +Name, +Options:list) is det.

update_charter(Society, Name, Options) :-
    recall(Society, charter(Module, Settings, Roster0)),
    (   select(Old, Roster0, New, Roster),
        get_dict(name, Old, Name)
    ->  true
    ;   get_dict(agents, Settings, open)
    ->  new_agent(Name, Old),
        append(Roster0, [New], Roster)
    ;   unknown_agent(Name, Roster0)
    ),
    agent_update(Options, society_update/3, Old, New),
    check_knowledge(Module, Settings, Roster),
    store(Society, charter(Module, Settings, Roster)).

%!  check_knowledge(+Module, +Settings:dict, +Roster:list(dict)) is det.
%
%   Throws if a case or a pattern does not fit the model. It involves no other rank.

check_knowledge(Module, Settings, Roster) :-
    pool_cases(Settings, Roster, Cases, Places),
    get_dict(revise_to, Settings, Value),
    with_model(Module, _{cases:Cases, revise_to:Value}, Model,
               agent_knowledge(Model, Roster, Places, _)).

%!  unknown_agent(+Name, +Roster:list(dict)) is det.

unknown_agent(Name, Roster) :-
    maplist(get_dict(name), Roster, Names),
    (   nearest(Name, Names, Nearest)
    ->  format(atom(Hint), 'did you mean ~q?', [Nearest])
    ;   format(atom(Hint), 'the agents are ~q', [Names])
    ),
    throw(error(existence_error(agent, Name), context(society_update/3, Hint))).

%!  revise_society(+Society, -Revision:list, +Options:list) is semidet.

revise_society(Society, Revision, Options) :-
    with_ranks(( recall(Society, charter(Module, Defaults, Roster)),
                 checked_options(society_revise/3, Options, _),
                 overridden(Options, Defaults, Settings),
                 with_task(Module, Settings, Roster, Task,
                           ( resume(Society, Task, Outcome),
                             conclude(Task, society_revise/3, Outcome, Revision)
                           ))
               )).

%!  overridden(+Options:list, +Defaults:dict, -Settings:dict) is det.
%
%   Either way of giving cases replaces both.

overridden(Options, Defaults, Settings) :-
    reverse(Options, Reversed),
    foldl(put_option, Reversed, _{}, Given),
    (   ( get_dict(observe, Given, _) ; get_dict(cases, Given, _) )
    ->  put_dict(_{observe:none, cases:none}, Defaults, Kept)
    ;   Kept = Defaults
    ),
    put_dict(Given, Kept, Settings).

%!  put_option(+Option, +Dict0:dict, -Dict:dict) is det.

put_option(Option, Dict0, Dict) :-
    put_dict([Option], Dict0, Dict).

%!  resume(+Society, +Task:dict, -Outcome) is det.

resume(Society, Task, Outcome) :-
    task{model:Model, cases:Cases} :< Task,
    model_fingerprint(Model, Fingerprint),
    maplist(variant_sha1, Cases, Digests0),
    pairs_keys_values(Pairs0, Digests0, Cases),
    sort(1, @<, Pairs0, Pairs),
    pairs_keys(Pairs, Digests),
    (   recall(Society, memory(Before, Known, Last, Populations))
    ->  true
    ;   Before = none,
        Populations = []
    ),
    (   Before == Fingerprint,
        ord_subset(Known, Digests)
    ->  new_cases(Pairs, Known, New),
        continue(Task, New, Last, Outcome)
    ;   matched(Model, Populations, Founders),
        search(Task, Founders, 0, Outcome)
    ),
    arg(4, Outcome, Agents),
    maplist(maplist(model_revision(Model)), Agents, Named),
    store(Society, memory(Fingerprint, Digests, Outcome, Named)).

%!  new_cases(+Pairs:list(pair), +Known:list(atom), -Cases:list(list)) is det.
%
%   The cases of Pairs whose digests are not among Known. Both are ordered.

new_cases([], _, []).
new_cases([Digest-Case|Pairs], Known, Cases) :-
    (   Known = [Digest|Rest]
    ->  new_cases(Pairs, Rest, Cases)
    ;   Cases = [Case|More],
        new_cases(Pairs, Known, More)
    ).

%!  continue(+Task:dict, +New:list(list), +Last, -Outcome) is det.
%
%   Cases were only added, so no revision has appeared: the bound holds, and the last answer is as
%   good and as minimal as it was if it fits them.

continue(Task, New, outcome(Found, Lower-Cost, _, Agents), Outcome) :-
    task{settings:Settings, roster:Roster} :< Task,
    task_problem(Task, problem(Model, _, all, Scale)),
    (   integer(Found),
        ( Lower >= Cost ; get_dict(prove, Settings, false) ),
        length(Roster, Named),
        ( Named =:= 0 ; length(Agents, Count), Count =:= Named + 2 ),
        lamarck_core:violated_constraints(problem(Model, New, all, Scale), [Found], [0])
    ->  Outcome = outcome(Found, Lower-Cost, effort(0, 1, 0, 0), Agents)
    ;   search(Task, Agents, Lower, Outcome)
    ).

%!  matched(+Model, +Populations:list(list(list)), -Founders:list(list(nonneg))) is det.
%
%   Genes are matched by name, and those that the model no longer has are dropped.

matched(_, [], []) :-
    !.
matched(Model, Populations, Founders) :-
    model_genes(Model, Genes),
    sort(Genes, Sorted),
    maplist(maplist(matched_chromosome(Model, Sorted)), Populations, Founders).

%!  matched_chromosome(+Model, +Genes:list, +Revisables:list, -Chromosome:nonneg) is det.

matched_chromosome(Model, Genes, Revisables, Chromosome) :-
    ord_intersection(Revisables, Genes, Kept),
    model_chromosome(Model, Kept, Chromosome).
