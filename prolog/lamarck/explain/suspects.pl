:- module(lamarck_suspects,
          [ rank_suspects/3,            % +Module, -Ranked, +Options
            weighing/3,                 % +Model, +Settings, -Weighing
            weighed_report/2            % +Weighed, +Settings
          ]).
:- use_module('../runtime/core', []).
:- use_module('../search/task', [model_problem/4, settings_request/3]).
:- use_module('../model/model').
:- use_module('../runtime/options').
:- use_module('../runtime/deadline').
:- use_module(library(apply), [maplist/4]).

/** <module> Each revisable's share of the best revisions

The cost of a revisable with a prior is its log odds against. So the probability of a
revision is proportional to exp(-Cost), and plain costs are read on the same scale. The shares are
found in c/exact/shares.c.
*/

lamarck_options:option(limit, between(1, 0x7fffffff), none).
lamarck_options:option(slack, between(0.0, 1.0Inf), none).

lamarck_options:accepts(suspects/2, [ observe, cases, revise_to, tolerate, revision, time_limit, seed, limit,
                                      slack, report=_ ]).

%!  rank_suspects(+Module:atom, -Ranked:list(pair), +Options:list) is semidet.
%
%   As suspects/2.

rank_suspects(Module, Ranked, Options) :-
    checked_options(suspects/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    settings_cases(Settings, Cases),
    settings_request(Settings, Cases, Request),
    get_dict(looked_up, Request, LookedUp),
    expect_model(Module),
    with_model(Module, Request, Model,
               ( model_problem(Model, Request, LookedUp, Problem),
                 weighing(Model, Settings, Weighing),
                 lamarck_core:suspect_shares(Problem, Weighing, Weighed, Chromosome, Shares),
                 lamarck_core:model_chosen(Model, Chromosome, Suspects, _)
               )),
    maplist(rounded_share, Suspects, Shares, Pairs),
    keysort(Pairs, Sorted),
    sort(2, @>=, Sorted, Ranked),
    weighed_report(Weighed, Settings).

%!  rounded_share(+Suspect, +Share:float, -Pair:pair) is det.
%
%   Rounded, so that the order of addition breaks no tie. A tiny share keeps six digits, and so its rank.

rounded_share(Suspect, Share, Suspect-Rounded) :-
    Scale is 10.0 ** min(308, max(12, 5 - floor(log10(Share)))),
    Rounded is round(Share * Scale) / Scale.

%!  weighing(+Model, +Settings:dict, -Weighing) is det.
%
%   Weighing is as in c/swipl/probes.c. Equal costs only count faults, and then the fewest are taken to
%   be far likelier.

weighing(Model, Settings, weighing(Slack, Most, Seed, Seconds)) :-
    _{slack:Given, limit:Limit, seed:Seed, deadline:Deadline} :< Settings,
    (   Given \== none
    ->  Slack = Given
    ;   lamarck_core:model_is_uniform(Model)
    ->  Slack = 0
    ;   Slack is log(100)
    ),
    ( Limit == none -> Most = all ; Most = Limit ),
    seconds_left(Deadline, Seconds).

%!  weighed_report(+Weighed, +Settings:dict) is semidet.

weighed_report(weighed(Method, Count), Settings) :-
    get_dict(report, Settings, report{method:Method, revisions:Count}).
