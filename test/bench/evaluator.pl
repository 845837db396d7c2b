:- module(bench_evaluator, []).
:- use_module(library(lamarck/runtime/core)).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../support/processes').
:- use_module(circuits).

/** <module> The evaluator beside the machine's limit

The result is ns(Ours, Limit), for one operation on 512 lanes. vector_limit.c measures the limit.
*/

benchmark(evaluator, Name, passes(Circuit, Index, Set)) :-
    member(Circuit, [multiplier(16), random(3000), random(30000)]),
    lamarck_core:instruction_sets(Sets),
    nth0(Index, Sets, Set),
    format(atom(Name), "~w ~w", [Circuit, Set]).

passes(Circuit, Index, Set, Stem, job{files:Files, setup:Setup, goal:Goal, result:ns(Ours, Limit)}) :-
    Files = [library(lamarck), library(lamarck/circuit)],
    limit(Set, Stem, Limit),
    circuit_input(Circuit, stuck_at-1, 64, Stem, _, input(Load, Cases)),
    Setup = ( Load, lamarck_core:tune(instruction_set, Index) ),
    Goal = ( lamarck_model:with_model(user, _{cases:Cases}, Model,
                                      lamarck_core:run_passes(problem(Model, Cases, all, 1, 0), 2000,
                                                              Operations, Seconds)),
             Ours is round(1e11 * Seconds / Operations) / 100.0
           ).

limit(Set, Program, Nanoseconds) :-
    flags(Set, Flags),
    module_property(bench_evaluator, file(Here)),
    absolute_file_name('vector_limit.c', Source, [relative_to(Here)]),
    run_program([cc, '-O2', '-o', Program, Source|Flags], 60, exit(0), _),
    run_program([Program], 60, exit(0), Output),
    number_string(Nanoseconds, Output).

flags(avx512, ['-mavx512f', '-DBYTES=64']).
flags(avx2, ['-mavx2', '-DBYTES=32']).
flags(baseline, []).
