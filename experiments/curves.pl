:- module(curves, [draw_curves/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(plotting).
:- use_module(samples).

/** <module> Convergence curves, by gnuplot */

%!  draw_curves(+Stem, +Title:atom, +Results:list(pair), -Picture:atom) is det.
%
%   Plots the mean fitness of the answer after each generation, for each algorithm of Results.

draw_curves(Stem, Title, Results, Picture) :-
    plot(Stem, script(Title, Results), Picture).

script(Title, Results, Out) :-
    format(Out, "$curves << END~n", []),
    forall(member(Algorithm-Reports, Results),
           ( legend(Algorithm, Legend),
             format(Out, "\"~w\"~n", [Legend]),
             forall(point(Reports, Generation, Mean), format(Out, "~d ~6f~n", [Generation, Mean])),
             format(Out, "~n~n", [])
           )),
    format(Out, "END~n\c
                 set terminal svg size 800, 400 background 'white'~n\c
                 set title '~w'~n\c
                 set xlabel 'generation'~n\c
                 set ylabel 'mean global fitness of the answer'~n\c
                 set key outside right center reverse Left~n\c
                 set linetype 5 linecolor 'dark-red'~n\c
                 set grid~n\c
                 plot for [i = 0:*] $curves index i title columnhead(1) with linespoints linewidth 2~n",
           [Title]).

point(Reports, Generation, Mean) :-
    bagof(Fitness,
          Report^History^( member(Report, Reports),
                           get_dict(history, Report, History),
                           nth0(Generation, History, Fitness)
                         ),
          Fitnesses),
    mean(Fitnesses, Mean).

legend(1, '1: one agent').
legend(2, '2: one agent, Learn').
legend(3, '3: four agents').
legend(4, '4: four agents, Learn').
legend(memes, '4 with memes').
