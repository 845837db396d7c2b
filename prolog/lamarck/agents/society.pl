:- module(lamarck_society,
          [ create_society/3,           % +Module, -Society, +Options
            update_society/3,           % +Society, +Agent, +Options
            revise_society/3            % +Society, -Revision, +Options
          ]).
:- use_module('../runtime/core').
:- use_module('../model/model', [with_model/4]).
:- use_module('../runtime/options', [checked_options/3, must_be_acyclic/2, option_parts/3]).
:- use_module('../runtime/deadline', [with_deadline/2]).
:- use_module('../runtime/suggestions').
:- use_module('../ranks', [with_ranks/1]).
:- use_module('../search/task', [settings_request/3]).
:- use_module(warm_start, [packed_cases/2, resume/5, unpacked_agent/2, unpacked_case/2]).
:- use_module(agent_specs).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module(library(lists), [append/3, nth1/4, select/4]).

/** <module> Lasting societies

A society's handle has two cells. Updates write the first and searches the second, so that neither
waits for the other:

  - charter(Module, Settings, Specs). The key `agents` of Settings is `open` if updates may add
    agents. The agents' cases are packed, which makes it cheap to copy and to compare.
  - memory(Memory), which warm_start.pl keeps.
*/

:- multifile lamarck_options:accepts/2.

lamarck_options:accepts(society_create/2, [ observe, cases, agents, memes, seed, threads, time_limit, prove,
                                            revise_to, tolerate, revision ]).
lamarck_options:accepts(society_revise/3, [ observe, cases, memes, seed, threads, time_limit, prove,
                                            revision, report ]).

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
    agent_specs(Given, society_create/2, Specs),
    (   Specs == []
    ->  Membership = open
    ;   Membership = closed
    ),
    put_dict(_{agents:Membership, report:none}, Given, Settings),
    check_knowledge(Module, Settings, Specs),
    maplist(packed_agent, Specs, Packed),
    lamarck_core:society_new(Society),
    store(Society, charter(Module, Settings, Packed)).

%!  packed_agent(+Agent:dict, -Packed:dict) is det.

packed_agent(Agent, Packed) :-
    get_dict(cases, Agent, Cases),
    packed_cases(Cases, Atoms),
    put_dict(cases, Agent, Atoms, Packed).

%!  update_society(+Society, +Name, +Options:list) is det.
%
%   After an error the society is as it was.

update_society(Society, Name, Options) :-
    must_be_acyclic(Name, society_update/3),
    (   ground(Name)
    ->  with_mutex(lamarck_society, update_charter(Society, Name, Options))
    ;   throw(error(instantiation_error, context(society_update/3, 'an agent needs a ground name')))
    ).

%!  update_charter(+Society, +Name, +Options:list) is det.

update_charter(Society, Name, Options) :-
    recall(Society, charter(Module, Settings, Specs0)),
    (   select(Old, Specs0, New, Specs),
        get_dict(name, Old, Name)
    ->  true
    ;   get_dict(agents, Settings, open)
    ->  new_agent(Name, Old),
        append(Specs0, [New], Specs)
    ;   unknown_agent(Name, Specs0)
    ),
    checked_options(society_update/3, Options, Update),
    agent_update(Update, Old, Updated),
    packed_agent(Updated, Packed),
    more_observations(Update, Packed, New),
    check_update(Module, Settings, Old, New, Specs),
    store(Society, charter(Module, Settings, Specs)).

%!  more_observations(+Settings:dict, +Agent0:dict, -Agent:dict) is det.
%
%   Both agents are packed. One that has no case is taken to have the empty one.

more_observations(Settings, Agent0, Agent) :-
    _{more_observations:More, case:Wanted} :< Settings,
    (   More == []
    ->  Agent = Agent0
    ;   (   get_dict(cases, Agent0, Cases0),
            Cases0 = [_|_]
        ->  true
        ;   packed_cases([[]], Cases0)
        ),
        length(Cases0, Count),
        ( Wanted == none -> Number = Count ; Number = Wanted ),
        (   Number =< Count
        ->  nth1(Number, Cases0, Old, Others)
        ;   format(atom(Hint), 'the last case of the agent is ~d; add one by more_cases/1', [Count]),
            throw(error(existence_error(case, Number), context(society_update/3, Hint)))
        ),
        unpacked_case(Old, Known),
        append(Known, More, All),
        packed_cases([All], [New]),
        nth1(Number, Cases, New, Others),
        put_dict(cases, Agent0, Cases, Agent)
    ).

%!  check_update(+Module, +Settings:dict, +Old:dict, +New:dict, +Specs:list(dict)) is det.
%
%   Unless patterns have changed, only the cases that the agent did not have need checking.

check_update(Module, Settings, Old, New, Specs) :-
    agent{constraints:Constraints0, revisables:Revisables0, cases:Cases0} :< Old,
    agent{constraints:Constraints, revisables:Revisables, cases:Cases} :< New,
    (   Constraints0-Revisables0 \=@= Constraints-Revisables
    ->  Checked = Specs
    ;   maplist(case_set, [Cases0, Cases], [Had, Has]),
        ord_subtract(Has, Had, Added),
        Added \== []
    ->  new_agent(new, Blank),
        put_dict(cases, Blank, Added, Newcomer),
        Checked = [Newcomer]
    ;   Checked = []
    ),
    maplist(unpacked_agent, Checked, Unpacked),
    ( Unpacked == [] -> true ; check_knowledge(Module, Settings, Unpacked) ).

%!  case_set(+Cases, -Set:list) is det.

case_set(Cases, Set) :-
    ( Cases == none -> Set = [] ; sort(Cases, Set) ).

%!  check_knowledge(+Module, +Settings:dict, +Specs:list(dict)) is det.
%
%   Throws if a case or a pattern does not fit the model. It involves no other rank.

check_knowledge(Module, Settings, Specs) :-
    pool_cases(Settings, Specs, Cases, Places),
    settings_request(Settings, Cases, Request),
    with_model(Module, Request, Model, agent_knowledge(Model, Specs, Places, _)).

%!  unknown_agent(+Name, +Specs:list(dict)) is det.

unknown_agent(Name, Specs) :-
    maplist(get_dict(name), Specs, Names),
    (   nearest(Name, Names, Nearest)
    ->  format(atom(Hint), 'did you mean ~q?', [Nearest])
    ;   format(atom(Hint), 'the agents are ~q', [Names])
    ),
    throw(error(existence_error(agent, Name), context(society_update/3, Hint))).

%!  revise_society(+Society, -Revision:list, +Options:list) is semidet.

revise_society(Society, Revision, Options) :-
    with_ranks(( recall(Society, charter(Module, Defaults, Specs)),
                 checked_options(society_revise/3, Options, Checked),
                 overridden(Options, Checked, Defaults, Untimed),
                 with_deadline(Untimed, Settings),
                 ( recall(Society, memory(Memory)) -> true ; Memory = none ),
                 resume(charter(Module, Settings, Specs), Memory, remember(Society), Revision0, Report)
               )),
    Revision = Revision0,
    get_dict(report, Settings, Report).

%!  remember(+Society, +Memory) is det.

remember(Society, Memory) :-
    store(Society, memory(Memory)).

%!  overridden(+Options:list, +Checked:dict, +Defaults:dict, -Settings:dict) is det.
%
%   Checked has the values of Options. Either way of giving cases replaces both.

overridden(Options, Checked, Defaults, Settings) :-
    foldl(put_option(Checked), Options, _{}, Given),
    (   ( get_dict(observe, Given, _) ; get_dict(cases, Given, _) )
    ->  put_dict(_{observe:none, cases:none}, Defaults, Kept)
    ;   Kept = Defaults
    ),
    put_dict(Given, Kept, Settings).

%!  put_option(+Checked:dict, +Option, +Dict0:dict, -Dict:dict) is det.

put_option(Checked, Option, Dict0, Dict) :-
    option_parts(Option, Name, _),
    get_dict(Name, Checked, Value),
    put_dict(Name, Dict0, Value, Dict).
