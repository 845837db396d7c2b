:- module(induction_showing, [print_figure/1, draw_figure/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../plotting').

/** <module> A figure as a Markdown table, and as a plot */

%!  print_figure(+Figure) is det.

print_figure(figure(Number, Title, Axis, Series)) :-
    format("## Figure ~w. ~w~n~n| ~w |", [Number, Title, Axis]),
    forall(member(Name-_, Series), format(" ~w |", [Name])),
    format("~n|---|"),
    forall(member(_, Series), format("---|")),
    nl,
    Series = [_-First|_],
    forall(member(point(X, _, _, _), First),
           ( format("| ~w |", [X]),
             forall(member(_-Points, Series), print_cell(X, Points)),
             nl
           )).

print_cell(X, Points) :-
    forall(member(point(X, Accuracy, Error, Notes), Points),
           ( format(" ~1f% (~1f)", [Accuracy, Error]),
             forall(member(Name-Value, Notes), format(", ~1f ~w", [Value, Name]))
           )),
    format(" |").

%!  draw_figure(+Folder, +Figure, -Picture:atom) is det.

draw_figure(Folder, Figure, Picture) :-
    Figure = figure(Number, _, _, _),
    atom_concat('figure-', Number, Name),
    plot(Folder/Name, script(Figure), Picture).

script(figure(Number, Title, Axis, Series), Out) :-
    format(Out, "$series << END~n", []),
    forall(member(Name-Points, Series),
           ( format(Out, "\"~w\"~n", [Name]),
             forall(nth0(Index, Points, point(X, Accuracy, Error, _)),
                    ( (   number(X)
                      ->  Position = X
                      ;   Position = Index
                      ),
                      format(Out, "~w ~4f ~4f \"~w\"~n", [Position, Accuracy, Error, X])
                    )),
             format(Out, "~n~n", [])
           )),
    format(Out, "END~n\c
                 set terminal svg size 800, 440 background 'white'~n\c
                 set title 'Figure ~w. ~w'~n\c
                 set xlabel '~w'~n\c
                 set ylabel 'balanced accuracy (%)'~n\c
                 set key below~n\c
                 set offsets graph 0.04, graph 0.04, graph 0.04, graph 0.04~n\c
                 set autoscale xfix~n\c
                 set grid~n\c
                 plot for [i = 0:*] $series index i using 1:2:3:xtic(4) title columnhead(1) \c
                 with yerrorlines linewidth 2~n",
           [Number, Title, Axis]).
