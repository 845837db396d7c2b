:- module(bench_interface, []).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(circuits).
:- use_module(measure).

/** <module> Each public predicate that works on a model

The model is a circuit with two inverted gates, seen in four cases.
*/

benchmark(interface, Name, use_job(Label, Gates)) :-
    use(Label, _, _, _),
    member(Gates, [20, 1000, 10000]),
    atomic_list_concat([Label, Gates], ' ', Name).

use_job(Label, Gates, Stem, job{files:Files, setup:(Load, Prepare), goal:Goal, result:Result}) :-
    Files = [library(lamarck), library(lamarck/circuit)],
    circuit_input(random(Gates), flip-2, 4, Stem, netlist(Inputs, Outputs, _)-Simulated, input(Load, Cases)),
    last(Outputs, Output),
    file_name_extension(Stem, bench, Netlist),
    file_name_extension(Stem, csv, Vectors),
    file_name_extension(Stem, svg, Picture),
    write_vectors(Vectors, Simulated),
    length(Inputs, Width),
    search_options(Search),
    Given = given{cases:cases(Cases), search:[cases(Cases)|Search], netlist:Netlist, vectors:Vectors,
                  picture:Picture, output:Output, case:Case, stimulus:Stimulus, gates:Gates},
    use(Label, Needs, Goal, Result),
    Needs :< Given,
    Prepare = ( Cases = [Case|_], length(Stimulus, Width), '$append'(Stimulus, _, Case) ).

% use(Label, Needs, Goal, Result)
use(load_circuit, _{netlist:File}, load_circuit(File, flip, user), done).
use(read_vectors, _{vectors:File},
    ( read_vectors(File, user, Cases), length(Cases, Count) ), cases(Count)).
use(simulate_circuit, _{stimulus:Stimulus}, simulate_circuit(user, [], Stimulus, _), done).
use(draw_circuit, _{picture:File, cases:Cases}, draw_circuit(user, File, [Cases]), done).
use(holds, _{output:Net, case:Case},
    ( holds(high(Net), [observe(Case)]) -> Value = true ; Value = false ), Value).
use(revise, _{search:Options},
    ( revise(Revision, Options), length(Revision, Cost) ), cost(Cost)).
use('revise prove', _{search:Options},
    ( revise(_, [prove(true), report(Report)|Options]), get_dict(lower_bound, Report, Bound) ),
    bound(Bound)).
use(revision, _{search:Options}, Goal, Result) :-
    first_ten(revision(_, Options), Goal, Result).
use(conflict, _{output:Net, stimulus:Stimulus},
    ( conflict(Conflict, [observe([obs(Net, 0), obs(Net, 1)|Stimulus])]), length(Conflict, Size) ),
    size(Size)).
use(evolve, _{search:Options},
    ( evolve(Report, Options), get_dict(generations, Report, Count) ), generations(Count)).
use(society, _{search:[Cases|Options]},
    ( society_create(Society, Options), society_update(Society, tester, [Cases]),
      society_revise(Society, Revision, []), society_free(Society), length(Revision, Cost) ),
    cost(Cost)).
use(support_set, _{cases:Cases}, Goal, Result) :-
    first_ten(support_set(false, _, [Cases]), Goal, Result).
use(removal_set, _{cases:Cases}, Goal, Result) :-
    first_ten(removal_set(false, _, [Cases]), Goal, Result).
use(why, _{cases:Cases},
    with_output_to(string(_), why(false, [Cases])), done).
use(derivation, _{cases:Cases}, derivation(false, _, [Cases]), done).
use(draw_derivation, _{picture:File, cases:Cases}, draw_derivation(false, File, [Cases]), done).
use(suspects, _{cases:Cases},
    ( suspects(Ranked, [Cases]), length(Ranked, Count) ), suspects(Count)).
use(next_probe, _{cases:Cases},
    ( next_probe(_, [Cases]) -> Found = found ; Found = none ), Found).
use(counting, _{gates:Gates},
    ( Gate = gate(_, _, _), at_least(Gates, Gate), at_most(Gates, Gate), exactly(Gates, Gate) ), true).

first_ten(Generator, ( once(findnsols(10, x, Generator, Found)), length(Found, Count) ), answers(Count)).

write_vectors(File, [Case|Cases]) :-
    findall(Net, member(obs(Net, _), Case), Header),
    findall(Values,
            ( member(Each, [Case|Cases]), findall(Value, member(obs(_, Value), Each), Values) ),
            Rows),
    write_csv(File, Row, member(Row, [Header|Rows])).
