:- module(lamarck_agent_specs,
          [ agent_specs/3,              % +Settings, +Predicate, -Specs
            agent_update/3,             % +Settings, +Agent0, -Agent
            new_agent/2,                % +Name, -Agent
            pool_cases/4,               % +Settings, +Specs, -Cases, -Places
            agent_knowledge/4,          % +Model, +Specs, +Places, -Knowledge
            unheld_constraints/3        % +Model, +Knowledge, -Constraints
          ]).
:- use_module('../model/model', [constraints_at/3, model_constraints/2, model_genes/2, settings_cases/2]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../runtime/suggestions').
:- use_module('../search/messages', []).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3, numlist/3]).

/** <module> Who knows what

The _agent specs_ are a list of dicts, one for each agent:

  - name
  - constraints, revisables: a list of patterns, or `all`
  - cases: its own, or `none` if it was never given any
  - share: Index/Count for one of agents(Count), else `none`

Against a model, that becomes the agent's _knowledge_, agent(Constraints, Places, Genes): two bit
strings, each of which may be `all`, and the places of its cases in the list of everyone's.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(constraints, list;oneof([all]), none).
lamarck_options:option(revisables, list;oneof([all]), none).
lamarck_options:option(more_cases, list, []).
lamarck_options:option(more_observations, list, []).
lamarck_options:option(case, between(1, 1.0Inf), none).

lamarck_options:accepts(agent/2, [constraints, revisables, observe, cases]).
lamarck_options:accepts(society_update/3, [ constraints, revisables, observe, cases, more_cases,
                                            more_observations, case ]).

%!  agent_specs(+Settings:dict, +Predicate, -Specs:list(dict)) is det.
%
%   Reads the option agents/1.

agent_specs(Settings, Predicate, Specs) :-
    get_dict(agents, Settings, Agents),
    (   Agents == none
    ->  Specs = []
    ;   integer(Agents)
    ->  numlist(1, Agents, Numbers),
        maplist(dealt_agent(Agents), Numbers, Specs)
    ;   maplist(named_agent(Predicate), Agents, Specs),
        distinct_names(Specs, Predicate)
    ).

%!  new_agent(+Name, -Agent:dict) is det.

new_agent(Name, agent{name:Name, constraints:all, revisables:all, cases:none, share:none}).

%!  dealt_agent(+Count:positive_integer, +Number:positive_integer, -Agent:dict) is det.

dealt_agent(Count, Number, Agent) :-
    new_agent(Number, Plain),
    Index is Number - 1,
    put_dict(share, Plain, Index/Count, Agent).

%!  named_agent(+Predicate, @Term, -Agent:dict) is det.

named_agent(Predicate, Term, Agent) :-
    (   nonvar(Term),
        Term = agent(Name, Options),
        ground(Name)
    ->  new_agent(Name, Plain),
        checked_options(agent/2, Options, Settings),
        agent_update(Settings, Plain, Agent)
    ;   Term = agent(_, _)
    ->  throw(error(instantiation_error, context(Predicate, 'an agent needs a ground name')))
    ;   throw(error(type_error(agent, Term), context(Predicate, 'write agent(Name, Options)')))
    ).

%!  distinct_names(+Specs:list(dict), +Predicate) is det.

distinct_names(Specs, Predicate) :-
    maplist(get_dict(name), Specs, Names),
    msort(Names, Sorted),
    (   append(_, [Name, Name|_], Sorted)
    ->  throw(error(permission_error(create, agent, Name),
                    context(Predicate, 'two agents have this name')))
    ;   true
    ).

%!  agent_update(+Settings:dict, +Agent0:dict, -Agent:dict) is det.
%
%   What the options give replaces what the agent had, but for more_cases/1, which adds.

agent_update(Settings, Agent0, Agent) :-
    foldl(replace(Settings), [constraints, revisables], Agent0, Agent1),
    _{observe:Observe, cases:Given} :< Settings,
    (   Observe == none,
        ( Given == none ; Given == [] )
    ->  replace(Settings, cases, Agent1, Agent2)
    ;   settings_cases(Settings, Cases),
        put_dict(cases, Agent1, Cases, Agent2)
    ),
    (   get_dict(more_cases, Settings, More),
        More \== []
    ->  get_dict(cases, Agent2, Kept),
        ( Kept == none -> All = More ; append(Kept, More, All) ),
        put_dict(cases, Agent2, All, Agent)
    ;   Agent = Agent2
    ).

%!  replace(+Settings:dict, +Key:atom, +Agent0:dict, -Agent:dict) is det.

replace(Settings, Key, Agent0, Agent) :-
    get_dict(Key, Settings, Value),
    (   Value == none
    ->  Agent = Agent0
    ;   put_dict(Key, Agent0, Value, Agent)
    ).

%!  own_cases(+Common, +Agent:dict, -Cases:list(list)) is det.
%
%   The observations Common, unless that is `none`, hold in each of Cases.

own_cases(Common, Agent, Cases) :-
    get_dict(cases, Agent, Own),
    (   Own = [_|_]
    ->  settings_cases(_{observe:Common, cases:Own}, Cases)
    ;   Cases = []
    ).

%!  pool_cases(+Settings:dict, +Specs:list(dict), -Cases:list(list), -Places:list(pair)) is det.
%
%   Cases has those of the call, which the agents share, and then each agent's own. Places has a
%   pair Shared-Own of lists for each agent. If the call has no cases to share, an agent that was
%   never given any knows everyone's.

pool_cases(Settings, Specs, Cases, Places) :-
    _{observe:Common, cases:Given} :< Settings,
    maplist(own_cases(Common), Specs, Own),
    (   Given \= [_|_],
        memberchk([_|_], Own)
    ->  Shared = []
    ;   settings_cases(Settings, Shared)
    ),
    append([Shared|Own], Cases),
    foldl(places, [Shared|Own], [SharedPlaces|OwnPlaces], 0, _),
    maplist(known_places(Cases, SharedPlaces), Specs, OwnPlaces, Places).

%!  known_places(+Cases:list, +Shared:list(nonneg), +Agent:dict, +Own:list(nonneg), -Places:pair) is det.

known_places(Cases, Shared, Agent, Own, Places) :-
    (   Shared == [],
        get_dict(cases, Agent, none)
    ->  places(Cases, All, 0, _),
        Places = All-[]
    ;   Places = Shared-Own
    ).

%!  places(+Cases:list, -Places:list(nonneg), +First:nonneg, -Next:nonneg) is det.

places(Cases, Places, First, Next) :-
    length(Cases, Count),
    Next is First + Count,
    Last is Next - 1,
    findall(Place, between(First, Last, Place), Places).

%!  agent_knowledge(+Model, +Specs:list(dict), +Places:list(pair), -Knowledge:list) is det.
%
%   @error existence_error(constraint, Pattern) or existence_error(revisable, Pattern).

agent_knowledge(Model, Specs, Places, Knowledge) :-
    maplist(knowledge(Model), Specs, Places, Knowledge).

%!  knowledge(+Model, +Agent:dict, +Places:pair, -Knowledge) is det.
%
%   Agents that have a share are dealt the shared cases if there are enough to go round, and else
%   the constraints. Either way each constraint in each case is known to one of them.

knowledge(Model, Agent, Shared-Own, agent(Constraints, Places, Genes)) :-
    agent{name:Name, constraints:Held, revisables:Owned, share:Share} :< Agent,
    (   Share = Index/Count,
        length(Shared, Cases),
        Cases >= Count
    ->  findall(Place, ( member(Place, Shared), Place mod Count =:= Index ), Dealt),
        Wanted = Held
    ;   Dealt = Shared,
        (   Held == all,
            Share \== none
        ->  Wanted = Share
        ;   Wanted = Held
        )
    ),
    append(Dealt, Own, Places),
    chosen(constraint, Model, Name, Wanted, Constraints),
    chosen(revisable, Model, Name, Owned, Genes).

%!  chosen(+Kind:oneof([constraint,revisable]), +Model, +Agent, +Wanted, -Bits) is det.
%
%   Every agent knows that a literal clashes with its negation.

chosen(_, _, _, Wanted, Bits) :-
    Wanted == all,
    !,
    Bits = all.
chosen(Kind, Model, Agent, Wanted, Bits) :-
    model_terms(Kind, Model, Terms),
    (   is_list(Wanted)
    ->  maplist(check_pattern(Kind, Terms, Agent), Wanted)
    ;   true
    ),
    findall(Index,
            ( nth0(Index, Terms, Term),
              once(wanted(Kind, Wanted, Index, Term))
            ),
            Indices),
    lamarck_core:indices_bits(Indices, Bits).

%!  model_terms(+Kind:oneof([constraint,revisable]), +Model, -Terms:list) is det.

model_terms(constraint, Model, Terms) :-
    model_constraints(Model, Terms).
model_terms(revisable, Model, Terms) :-
    model_genes(Model, Terms).

%!  wanted(+Kind:atom, +Wanted, +Index:nonneg, +Term) is nondet.

wanted(_, Share/Count, Index, _) :-
    Index mod Count =:= Share.
wanted(Kind, [Pattern|Patterns], _, Term) :-
    member(Each, [Pattern|Patterns]),
    matches(Kind, Each, Term).
wanted(constraint, _, _, clash(_)).

%!  matches(+Kind:atom, @Pattern, +Term) is semidet.

matches(Kind, Pattern, Term) :-
    (   subsumes_term(Pattern, Term)
    ->  true
    ;   Kind == constraint,
        subsumes_term(Pattern, false(Term))
    ).

%!  check_pattern(+Kind:atom, +Terms:list, +Agent, @Pattern) is det.

check_pattern(Kind, Terms, Agent, Pattern) :-
    (   member(Term, Terms),
        matches(Kind, Pattern, Term)
    ->  true
    ;   nearest(Pattern, Terms, Nearest)
    ->  throw(error(existence_error(Kind, Pattern), lamarck_agent(Agent, nearest(Nearest))))
    ;   throw(error(existence_error(Kind, Pattern), lamarck_agent(Agent, Kind)))
    ).

%!  unheld_constraints(+Model, +Knowledge:list, -Constraints:list) is det.

unheld_constraints(Model, Knowledge, Constraints) :-
    (   memberchk(agent(all, _, _), Knowledge)
    ->  Constraints = []
    ;   foldl(without_held, Knowledge, -1, Unheld),
        constraints_at(Model, Unheld, Constraints)
    ).

%!  without_held(+Knowledge, +Bits0:integer, -Bits:integer) is det.

without_held(agent(Held, _, _), Bits0, Bits) :-
    Bits is Bits0 /\ \Held.
