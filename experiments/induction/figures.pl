:- module(induction_figures, [figure/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lamarck/induce)).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3]).
:- use_module('../samples').

/** <module> The measurements of the paper's section 7

The paper averages five splits into training and test rows. Here a trial is a five-fold
cross-validation, and each setting has the same ten trials. Classes weigh the same and
accuracy is the mean over the classes, so that a rare class such as bankruptcy counts.
*/

trials(10).

%!  figure(+Table, -Figure) is multi.
%
%   Figure is figure(Number, Title, Axis, Series), and each of Series is Name-Points. A point is
%   point(X, Accuracy, Error, Notes), with the standard error of the accuracy over the trials.

figure(Table, figure('7.1', 'DLS and the GA alone: the first rule, on the training rows',
                     generation, Series)) :-
    findall(Name-Points,
            ( member(Name-Method, ['DLS'-dls, 'GA'-ga]),
              learning_curve(Table, [method(Method), agents(10)], Points)
            ),
            Series).
figure(Table, figure('7.2', 'DLS and the baselines', 'significance level', Series)) :-
    series(Name, member(Name-Options, [ 'PLS'-[method(pls)], 'DLS'-[agents(10)],
                                        'GA'-[method(ga), agents(10)],
                                        'DLS with Learn'-[synthesis(lists)] ]),
           Point, ( member(Level, [0, 0.1, 1]),
                    measure(Table, Level, [significance(Level)|Options], Point)
                  ),
           Series).
figure(Table, figure('7.3', 'Diversity among five agents', 'agents that share a sample', Series)) :-
    series('DLS', true,
           Point, ( member(Alike, [[5], [2,3], [1,4], [1,1,3], [1,2,2], [1,1,1,2], [1,1,1,1,1]]),
                    atomic_list_concat(Alike, +, Label),
                    measure(Table, Label, [diversity(Alike), ratio(0.2)], Point)
                  ),
           Series).
figure(Table, figure('7.4', 'The decomposition ratio', ratio, Series)) :-
    series(Name, ( member(Agents, [2, 5, 7, 10]), format(atom(Name), '~d agents', [Agents]) ),
           Point, ( member(Ratio, [0.05, 0.1, 0.15, 0.2, 0.4, 0.5, 0.6]),
                    measure(Table, Ratio, [agents(Agents), ratio(Ratio)], Point)
                  ),
           Series).
figure(Table, figure('7.5', 'The number of agents, with the ratio 1/N', agents, Series)) :-
    series('DLS', true,
           point(Agents, Accuracy, Error, [hypotheses-Pool, 'for each agent'-Each|Notes]),
           ( member(Agents, [1, 2, 5, 7, 10]),
             measure(Table, Agents, [agents(Agents)], point(_, Accuracy, Error, Notes)),
             searches(Table, [agents(Agents), generations(0)], Reports),
             mean_of(hypotheses, Reports, Pool),
             Each is Pool / Agents
           ),
           Series).

:- meta_predicate series(?, 0, ?, 0, -).

series(Name, EachSeries, Point, EachPoint, Series) :-
    findall(Name-Points, ( EachSeries, findall(Point, EachPoint, Points) ), Series).

% The first of a repeated option counts, so these are defaults.
trial_options(Given, Options) :-
    trials(Trials),
    between(1, Trials, Seed),
    append(Given, [seed(Seed), synthesis(conjuncts), significance(1), class_weights(balanced)],
           Options).

measure(Table, X, Given, point(X, Accuracy, Error, [rules-Rules])) :-
    findall(Report,
            ( trial_options(Given, Options), cross_validate(Table, Report, [folds(5)|Options]) ),
            Reports),
    maplist(get_dict(balanced_accuracy), Reports, Accuracies),
    estimate(Accuracies, Accuracy, Error),
    mean_of(rules, Reports, WithLast),
    Rules is WithLast - 1.

searches(Table, Given, Reports) :-
    findall(Report,
            ( trial_options(Given, Options), learn_rules(Table, _, [report(Report)|Options]) ),
            Reports).

learning_curve(Table, Given, Points) :-
    searches(Table, [max_rules(2)|Given], Reports),
    findall(point(Generation, Accuracy, Error, []),
            ( member(Generation, [0, 5, 10, 20, 30, 40, 60, 80, 100]),
              findall(Each,
                      ( member(Report, Reports),
                        get_dict(history, Report, History),
                        (   nth0(Generation, History, Each)
                        ->  true
                        ;   last(History, Each)         % no conjunct to breed from
                        )
                      ),
                      Accuracies),
              estimate(Accuracies, Accuracy, Error)
            ),
            Points).

estimate(Shares, Percent, Error) :-
    mean(Shares, Mean),
    deviation(Shares, Deviation),
    length(Shares, Count),
    Percent is 100 * Mean,
    Error is 100 * Deviation / sqrt(Count).

mean_of(Key, Reports, Mean) :-
    maplist(get_dict(Key), Reports, Numbers),
    mean(Numbers, Mean).
