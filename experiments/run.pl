/* Repeats the experiments of "Belief Revision by Multi-Agent Genetic Search":

       swipl experiments/run.pl -- FOLDER

   Prints the tables of docs/experiments.md, and draws the convergence curves in FOLDER.
*/

:- module(experiments, []).
:- ensure_loaded(user:'../tools/attach').
:- use_module(library(filesex), [make_directory_path/1]).
:- use_module(curves).
:- use_module(tables).
:- use_module(trials).

:- initialization(main, main).

main :-
    current_prolog_flag(argv, [Folder]),
    make_directory_path(Folder),
    forall(problem(Problem, Title),
           ( findall(Algorithm-Reports,
                     ( algorithm(Algorithm), trials(Problem, Algorithm, 100, Reports) ),
                     Results),
             format("## ~w~n~n", [Title]),
             print_tables(Problem, Results),
             draw_curves(Folder/Problem, Title, Results, Picture),
             format("The convergence curves are in ~w.~n~n", [Picture])
           )).
