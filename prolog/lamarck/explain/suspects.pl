:- module(lamarck_suspects,
          [ rank_suspects/3,            % +Module, -Ranked, +Options
            best_revisions/3            % +Module, +Settings, -Shares
          ]).
:- use_module('../runtime/core', []).
:- use_module('../search/enumerate', [each_revision/3]).
:- use_module('../model/model').
:- use_module('../runtime/options').
:- use_module('../runtime/deadline').
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2, sum_list/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> The best revisions, and each revisable's share of them

The cost of a revisable with a prior is its log odds against. So the probability of a
revision is proportional to exp(-Cost), and plain costs are read on the same scale.
*/

lamarck_options:option(limit, between(1, 0x7fffffff), 500).
lamarck_options:option(slack, between(0.0, 1.0Inf), none).

lamarck_options:accepts(suspects/2, [observe, cases, revise_to, tolerate, revision, time_limit, limit, slack]).

%!  rank_suspects(+Module:atom, -Ranked:list(pair), +Options:list) is semidet.
%
%   As suspects/2.

rank_suspects(Module, Ranked, Options) :-
    checked_options(suspects/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    best_revisions(Module, Settings, Shares),
    findall(Suspect-Share, ( member(Revision-Share, Shares), member(Suspect, Revision) ), Parts),
    keysort(Parts, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(total_share, Groups, Totals),
    sort(2, @>=, Totals, Ranked).

%!  total_share(+Group:pair, -Total:pair) is det.
%
%   Rounded, so that the order of addition breaks no tie.

total_share(Suspect-Shares, Suspect-Total) :-
    sum_list(Shares, Sum),
    Total is round(Sum * 1.0e12) / 1.0e12.

%!  best_revisions(+Module:atom, +Settings:dict, -Shares:list(pair)) is semidet.
%
%   Shares has Revision-Share for the best minimal revisions, and the shares add up
%   to 1. Fails if there is no revision.

best_revisions(Module, Settings, Shares) :-
    _{revise_to: ReviseTo, tolerate: Tolerate, revision: Known0, deadline: Deadline, limit: Limit} :< Settings,
    settings_cases(Settings, Cases),
    slack(Module, Cases, Settings, Slack),
    (   Slack =:= 0
    ->  Minimal = cost
    ;   Minimal = subset
    ),
    seconds_left(Deadline, Left),
    ( Left < 0 -> Seconds = 0 ; Seconds = Left ),
    ( Known0 == none -> Known = [] ; Known = Known0 ),
    Options = [tolerate(Tolerate), revision(Known), cases(Cases), revise_to(ReviseTo), time_limit(Seconds), minimal(Minimal)],
    findall(Revision-Weight, limit(Limit, weighted(Module, Options, Slack, Revision, Weight)), Found),
    Found \== [],
    pairs_values(Found, Weights),
    sum_list(Weights, Total),
    findall(Revision-Share, ( member(Revision-Weight, Found), Share is Weight / Total ), Shares).

%!  slack(+Module:atom, +Cases:list(list), +Settings:dict, -Slack:number) is det.
%
%   Equal costs only count faults, and then the fewest are taken to be far likelier.

slack(Module, Cases, Settings, Slack) :-
    (   get_dict(slack, Settings, Given),
        Given \== none
    ->  Slack = Given
    ;   put_dict(cases, Settings, Cases, Request),
        with_model(Module, Request, Model, lamarck_core:model_is_uniform(Model))
    ->  Slack = 0
    ;   Slack is log(100)
    ).

%!  weighted(+Module:atom, +Options:list, +Slack:number, -Revision:list, -Weight:float) is nondet.
%
%   The cheapest revision has Weight 1. The tolerance is for rounded costs.

weighted(Module, Options, Slack, Revision, Weight) :-
    Cheapest = cheapest(none),
    each_revision(Module, Revision, [report(Report)|Options]),
    get_dict(cost, Report, Cost),
    (   Cheapest = cheapest(none)
    ->  nb_setarg(1, Cheapest, Cost)
    ;   true
    ),
    arg(1, Cheapest, Least),
    (   Cost - Least - 1.0e-7 =< Slack
    ->  Weight is exp(max(Least - Cost, -700))
    ;   !,
        fail
    ).
