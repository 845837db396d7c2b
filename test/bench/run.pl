/* The benchmarks:  make bench [FAMILY="cover queens"] [DATA=folder] [LIMIT=seconds]
                    [TUNE="name=value, ..."]

   A family is a set of benchmarks, and each benchmark makes a job (measure.pl) when its turn comes.
   The inputs stay in build/bench, to be profiled.
*/

:- module(bench, []).
:- use_module(library(error), [must_be/2]).
:- use_module(library(filesex), [make_directory_path/1]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- ensure_loaded(user:'../../tools/attach').
:- use_module(measure).
:- use_module(peers).
:- use_module(circuits, []).
:- use_module(defects, []).
:- use_module(evaluator, []).
:- use_module(interface, []).
:- use_module(numbers, []).
:- use_module(problems, []).
:- use_module(ranking, []).
:- use_module(tables, []).

:- initialization(main, main).

source(bench_problems).
source(bench_circuits).
source(bench_defects).
source(bench_ranking).
source(bench_numbers).
source(bench_tables).
source(bench_interface).
source(bench_evaluator).

benchmark(Family, Name, Module:Maker) :-
    source(Module),
    Module:benchmark(Family, Name, Maker).

main :-
    current_prolog_flag(argv, Chosen),
    findall(Family, benchmark(Family, _, _), Repeated),
    list_to_set(Repeated, Known),
    forall(member(Family, Chosen), must_be(oneof(Known), Family)),
    make_directory_path('build/bench'),
    print_row(['', cold, warm, 'peak MB', result, peer, cold, warm, 'peak MB', result]),
    forall(( benchmark(Family, Name, Maker),
             ( Chosen == [] -> true ; memberchk(Family, Chosen) )
           ),
           run(Family, Name, Maker)).

:- det(run/3).

run(Family, Name, Maker) :-
    set_random(seed(1)),
    format(atom(Label), "~w ~w", [Family, Name]),
    atomic_list_concat(Words, ' ', Label),
    atomic_list_concat(Words, '_', Base),
    absolute_file_name(build/bench/Base, Stem),
    once(call(Maker, Stem, Job)),
    measure(Job, Ours),
    cells(Ours, OurCells),
    (   measure_peer(Job, Peer, Theirs)
    ->  cells(Theirs, TheirCells)
    ;   Peer = '',
        TheirCells = ['', '', '', '']
    ),
    append([Label|OurCells], [Peer|TheirCells], Row),
    print_row(Row).

cells(figures(Cold, Warm, Kilobytes, Result), [ColdText, WarmText, Megabytes, Result]) :-
    duration(Cold, ColdText),
    duration(Warm, WarmText),
    Megabytes is round(Kilobytes / 1024).
cells(unfinished(Reason), [-, -, -, Reason]).

duration(none, -) :-
    !.
duration(Seconds, '<1 ms') :-           % clingo counts milliseconds
    Seconds =:= 0,
    !.
duration(Seconds, Text) :-
    once(( member(Unit-Scale, [s-1, ms-1.0e3, us-1.0e6]), Seconds * Scale >= 1
         ; Unit-Scale = us-1.0e6
         )),
    Amount is Seconds * Scale,
    format(atom(Text), "~1f ~w", [Amount, Unit]).

print_row(Cells) :-
    format("~w~t~40|~t~w~10+~t~w~10+~t~w~9+  ~w~t~26+ ~w~t~12+~t~w~10+~t~w~10+~t~w~9+  ~w~n", Cells),
    flush_output.
