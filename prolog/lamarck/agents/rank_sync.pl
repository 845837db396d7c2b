:- module(lamarck_rank_sync,
          [ agree_on_cases/4,           % +Settings0, +Specs0, -Settings, -Specs
            agree_on_model/1            % +Task
          ]).
:- use_module('../model/model', [model_fingerprint/2]).
:- use_module('../ranks', [gather/2, rank/2]).
:- use_module('../search/messages', []).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [nth0/3]).

/** <module> What ranks settle before a search

Each list of cases needs to be loaded by one rank only, which sends it to the others.
*/

%!  agree_on_cases(+Settings0:dict, +Specs0:list(dict), -Settings:dict, -Specs:list(dict)) is det.

agree_on_cases(Settings0, Specs0, Settings, Specs) :-
    maplist(get_dict(name), Specs0, Names),
    same_everywhere(agents, Names),
    settings{observe:Observe0, cases:Cases0} :< Settings0,
    pooled(observations, Observe0, Observe),
    pooled(cases, Cases0, Cases),
    put_dict(_{observe:Observe, cases:Cases}, Settings0, Settings),
    maplist(pooled_agent, Names, Specs0, Specs).

%!  pooled_agent(+Name, +Agent0:dict, -Agent:dict) is det.

pooled_agent(Name, Agent0, Agent) :-
    get_dict(cases, Agent0, Mine),
    pooled(cases_of(Name), Mine, Cases),
    put_dict(cases, Agent0, Cases, Agent).

%!  pooled(+What, +Mine, -Value) is det.
%
%   Value is what the ranks have that have anything but `none` or an empty list.

pooled(What, Mine, Value) :-
    (   ( Mine == none ; Mine == [] )
    ->  Digest = nothing
    ;   variant_sha1(Mine, Digest)
    ),
    gather(Digest, Digests),
    sort(Digests, Distinct),
    (   Distinct = [_]
    ->  Value = Mine
    ;   findall(Other, ( nth0(_, Distinct, Other), Other \== nothing ), [Only])
    ->  once(nth0(Sender, Digests, Only)),
        (   rank(Sender, _)
        ->  gather(Mine, Parts)
        ;   gather([], Parts)
        ),
        nth0(Sender, Parts, Value)
    ;   refuse(What)
    ).

%!  agree_on_model(+Task:dict) is det.

agree_on_model(Task) :-
    task{model:Model, settings:Settings, knowledge:Knowledge} :< Task,
    model_fingerprint(Model, Fingerprint),
    same_everywhere(models, Fingerprint),
    same_everywhere(agents, Knowledge),
    put_dict(_{observe:0, cases:0, agents:0, threads:0, time_limit:0, deadline:0, report:0},
             Settings, Common),
    dict_pairs(Common, _, Pairs),
    same_everywhere(options, Pairs).

%!  same_everywhere(+What, +Term) is det.

same_everywhere(What, Term) :-
    variant_sha1(Term, Digest),
    gather(Digest, Digests),
    (   sort(Digests, [_])
    ->  true
    ;   refuse(What)
    ).

%!  refuse(+What) is det.

refuse(What) :-
    throw(error(permission_error(join, ranks, What), _)).
