/* Repeats the study of "A Distributed Problem-Solving Approach to Rule Induction" on a table:

       swipl experiments/induction.pl -- TABLE FOLDER [CLASS]

   Prints Figures 7.1 to 7.5 as tables, and draws them in FOLDER.
*/

:- module(induction_study, []).
:- ensure_loaded(user:'../tools/attach').
:- use_module(library(filesex), [make_directory_path/1]).
:- use_module(library(lamarck/induce)).
:- use_module(library(lists), [member/2]).
:- use_module(induction/figures).
:- use_module(induction/showing).

:- initialization(main, main).

main :-
    current_prolog_flag(argv, [File, Folder|Rest]),
    !,
    findall(class(Name), member(Name, Rest), Options),
    read_table(File, Table, Options),
    make_directory_path(Folder),
    forall(figure(Table, Figure),
           ( print_figure(Figure),
             draw_figure(Folder, Figure, Picture),
             format("~nDrawn in ~w.~n~n", [Picture])
           )).
main :-
    format(user_error, "Usage: swipl experiments/induction.pl -- TABLE FOLDER [CLASS]~n", []),
    halt(2).
