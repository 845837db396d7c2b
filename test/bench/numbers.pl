:- module(bench_numbers, []).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, numlist/3, sum_list/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2, randseq/3]).
:- use_module(measure).

/** <module> Models with quantities and sums

The warm time of the plant is for one log, and each call gets another.
*/

benchmark(numbers, Name, sheet_job(Cells, Top, Operations)) :-
    member(Cells-Top-Kind, [60-255-sums, 200-1000000-sums, 200-1000000-products]),
    Plain = [add, add, add, subtract, larger, smaller, gap, weigh],
    ( Kind == sums -> Operations = Plain ; Operations = [multiply, multiply|Plain] ),
    format(atom(Name), "sheet ~d to ~d ~w", [Cells, Top, Kind]).
benchmark(numbers, 'plant 70 parts 60 steps', plant_job).

sheet_job(Cells, Top, Operations, Stem, Job) :-
    sheet(Cells, Top, Operations, Sheet),
    findall(Cell, member(cell(Cell, formula(_, _, _), _), Sheet), Computed),
    length(Computed, Count),
    randseq(2, Count, Mistyped),
    atom_concat(Stem, '.pl', Facts),
    write_facts(Facts, Fact, ( Fact = top(Top) ; sheet_fact(Sheet, Operations, Cells-Mistyped, Fact) )),
    model_file('sheet.pl', Model),
    model_file('sheet.lp', Rules),
    revision_job([Model, Facts], readings(Readings), [observe(Readings)], Ours),
    ( Top < 1000 -> put_dict(peer, Ours, clingo([Rules, Facts]), Job) ; Job = Ours ).

% A quarter of the cells are inputs. Each is cell(Number, Formula, Value), and the latest comes first.
sheet(Cells, Top, Operations, Sheet) :-
    numlist(1, Cells, Numbers),
    foldl(add_cell(Cells, Top, Operations), Numbers, [], Sheet).

add_cell(Cells, Top, Operations, Cell, Earlier, [cell(Cell, Formula, Value)|Earlier]) :-
    (   Cell =< Cells // 4
    ->  Formula = input,
        Value is round((Top / 8) ** random_float)
    ;   Formula = formula(Operation, A, B),
        once(( repeat,
               random_member(Operation, Operations),
               random_member(cell(A, _, X), Earlier),
               random_member(cell(B, _, Y), Earlier),
               A =\= B,
               computes(Operation, X, Y, Expression),
               Value is Expression,
               between(0, Top, Value)
             ))
    ).

computes(add, X, Y, X + Y).
computes(subtract, X, Y, X - Y).
computes(larger, X, Y, max(X, Y)).
computes(smaller, X, Y, min(X, Y)).
computes(gap, X, Y, abs(X - Y)).
computes(weigh, X, Y, 2 * X + Y).
computes(multiply, X, Y, X * Y).

% What is known are the inputs, and the right values of the cells that no other reads.
sheet_fact(Sheet, _, _, known(Cell, Value)) :-
    member(cell(Cell, Formula, Value), Sheet),
    ( Formula == input -> true ; \+ ( member(cell(_, formula(_, A, B), _), Sheet), memberchk(Cell, [A, B]) ) ).
sheet_fact(Sheet, Operations, Cells-Mistyped, formula(Cell, Typed, A, B)) :-
    member(cell(Cell, formula(Operation, A, B), _), Sheet),
    Place is Cell - Cells // 4,
    (   memberchk(Place, Mistyped)
    ->  once(( repeat, random_member(Typed, Operations), Typed \== Operation ))
    ;   Typed = Operation
    ).

plant_job(Stem, job{files:[library(lamarck), Model, Facts], setup:Fetch, goal:Goal, result:cost(Size)}) :-
    findall(load(Load, Bus, Amps), ( between(1, 17, Load), Bus is Load mod 6, random_between(1, 12, Amps) ), Loads),
    atom_concat(Stem, '.pl', Facts),
    write_facts(Facts, Fact, ( Fact = steps(60) ; between(0, 5, Bus), Fact = bus(Bus) ; member(Fact, Loads) )),
    findall(Log, ( between(1, 20, _), plant_log(Loads, Log) ), Logs),
    stored(Stem, Logs, Read, Fetch),
    model_file('plant.pl', Model),
    search_options(Options),
    Goal = ( flag(log, Turn, (Turn + 1) mod 20),
             nth0(Turn, Read, Next),
             revise(Revision, [observe(Next)|Options]),
             length(Revision, Size)
           ).

% One load fails, and one meter drifts.
plant_log(Loads, Log) :-
    random_between(1, 17, Failing),
    random_between(5, 50, Onset),
    random_between(0, 5, Drifting),
    findall(Observation,
            ( between(1, 60, Time),
              findall(Load-Bus-Amps, ( member(load(Load, Bus, Amps), Loads), maybe(0.6) ), Commanded),
              findall(Load-Bus-Amps, ( member(Load-Bus-Amps, Commanded), ( Load =\= Failing ; Load =:= Failing, Time < Onset ) ),
                      Running),
              (   member(Load-_-_, Commanded),
                  Observation = commanded(Load, Time)
              ;   true_reading(Loads, Running, Meter, True),
                  ( Meter == feed(Drifting) -> Drift is 0.04 * Time ; Drift = 0 ),
                  Reading is max(0, True + Drift + 0.3 * (random_float - 0.5)),
                  Observation = (reading(Meter, Time) = Reading)
              )
            ),
            Log).

true_reading(_, Running, Meter, True) :-
    between(0, 5, Bus),
    (   Meter-True = volts(Bus)-24
    ;   Meter = feed(Bus),
        findall(Amps, member(_-Bus-Amps, Running), All),
        sum_list(All, True)
    ).
true_reading(Loads, Running, amps(Load), True) :-
    member(load(Load, _, Amps), Loads),
    ( memberchk(Load-_-_, Running) -> True = Amps ; True = 0 ).
