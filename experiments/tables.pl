:- module(tables, [print_tables/2]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(samples).

/** <module> Our figures beside the paper's, as Markdown */

% Tables 1 and 3 of the paper: the mean fitness and its standard deviation.
published(voter, 1, 0.9537, 0.035494).
published(voter, 2, 0.9582, 0.015414).
published(voter, 3, 0.9776, 0.007866).
published(voter, 4, 0.9805, 0.007209).
published(queens, 1, 0.7581, 0.06686).
published(queens, 2, 0.8232, 0.01200).
published(queens, 3, 0.7930, 0.02992).
published(queens, 4, 0.8069, 0.03110).

% Tables 2 and 4, which give no sign.
published_t(voter, 1-2, 0.394).
published_t(voter, 3-4, 0.775).
published_t(voter, 1-3, 1.749).
published_t(voter, 2-4, 2.647).
published_t(queens, 1-2, 2.590).
published_t(queens, 3-4, 0.949).
published_t(queens, 1-3, 1.158).
published_t(queens, 2-4, 1.328).

comparison(1-3, 'thesis 1').
comparison(2-4, 'thesis 1').
comparison(2-memes, 'thesis 1').
comparison(1-2, 'thesis 2').
comparison(3-4, 'thesis 2').
comparison(3-memes, 'thesis 2').
comparison(4-memes, memes).

%!  print_tables(+Problem:atom, +Results:list(pair)) is det.
%
%   Results has the reports of 100 runs for each algorithm. The 10 runs are the first of those.

print_tables(Problem, Results) :-
    print_table(['Algorithm', 'Paper', '10 runs', 'Solved', '100 runs', 'Solved', 'Size'],
                fitness_row(Problem, Results)),
    print_table(['Pair', 'Tests', 'Paper: t (p)', '10 runs: t (p)', '100 runs: t (p)', 'At 5%, 100 runs'],
                comparison_row(Problem, Results)).

:- meta_predicate print_table(+, 1).

print_table(Header, Rows) :-
    print_row(Header),
    findall('---', member(_, Header), Rule),
    print_row(Rule),
    forall(call(Rows, Row), print_row(Row)),
    nl.

print_row(Cells) :-
    atomic_list_concat(Cells, ' | ', Line),
    format("| ~w |~n", [Line]).

fitness_row(Problem, Results, [Algorithm, Paper, Few, FewSolved, Many, ManySolved, Size]) :-
    member(Algorithm-Reports, Results),
    (   published(Problem, Algorithm, Mean, Deviation)
    ->  spread_cell(Mean, Deviation, Paper)
    ;   Paper = ''
    ),
    summary(10, Reports, Few, FewSolved),
    summary(100, Reports, Many, ManySolved),
    maplist(get_dict(cost), Reports, Costs),
    mean(Costs, Cost),
    format(atom(Size), "~1f", [Cost]).

summary(Runs, Reports, Cell, Solved) :-
    first(Runs, Reports, First),
    maplist(get_dict(fitness), First, Fitnesses),
    mean(Fitnesses, Mean),
    deviation(Fitnesses, Deviation),
    spread_cell(Mean, Deviation, Cell),
    aggregate_all(count, ( member(Report, First), get_dict(violated, Report, []) ), Solved).

spread_cell(Mean, Deviation, Cell) :-
    format(atom(Cell), "~4f (~4f)", [Mean, Deviation]).

comparison_row(Problem, Results, [Pair, Thesis, Paper, Few, Many, Verdict]) :-
    comparison(One-Other, Thesis),
    format(atom(Pair), "~w-~w", [One, Other]),
    (   published_t(Problem, One-Other, Size)
    ->  published(Problem, One, Before, _),
        published(Problem, Other, After, _),
        Published is copysign(Size, After - Before),
        two_sided_p(Published, 9, Chance),
        test_cell(Published, Chance, Paper)
    ;   Paper = ''
    ),
    compared(10, Results, One-Other, FewT, FewP),
    compared(100, Results, One-Other, T, P),
    test_cell(FewT, FewP, Few),
    test_cell(T, P, Many),
    (   P >= 0.05
    ->  Verdict = 'no difference'
    ;   ( T > 0 -> Better = Other ; Better = One ),
        format(atom(Verdict), "~w is better", [Better])
    ).

compared(Runs, Results, One-Other, T, P) :-
    maplist(fitnesses(Runs, Results), [One, Other], [Before, After]),
    paired_t(Before, After, T, P).

fitnesses(Runs, Results, Algorithm, Fitnesses) :-
    memberchk(Algorithm-Reports, Results),
    first(Runs, Reports, First),
    maplist(get_dict(fitness), First, Fitnesses).

test_cell(T, P, Cell) :-
    (   P < 0.001
    ->  format(atom(Cell), "~2f (<0.001)", [T])
    ;   format(atom(Cell), "~2f (~3f)", [T, P])
    ).

first(Count, List, First) :-
    length(First, Count),
    append(First, _, List).
