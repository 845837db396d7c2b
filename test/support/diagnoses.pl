:- module(diagnoses,
          [ faulty_circuit/6,           % +Seed, +Gates, +Model-Faults, +Cases, +Module, -Netlist-Cases
            load_netlist/3              % +Netlist, +Model, +Module
          ]).
:- use_module(library(lamarck/circuit)).
:- use_module(netlists).
:- use_module(simulator).

/** <module> Generated diagnosis problems
*/

%!  faulty_circuit(+Seed, +GateCount, +Faults:pair, +CaseCount, +Module, -Problem:pair) is det.
%
%   Loads a random circuit into Module. Faults is FaultModel-Count, and Problem is Netlist-Cases.

faulty_circuit(Seed, GateCount, Model-FaultCount, CaseCount, Module, Netlist-Cases) :-
    set_random(seed(Seed)),
    random_netlist(GateCount, Netlist),
    load_netlist(Netlist, Model, Module),
    random_faults(Netlist, Model, FaultCount, Faults),
    random_cases(Netlist, Faults, CaseCount, Cases).

%!  load_netlist(+Netlist, +Model, +Module) is det.

load_netlist(Netlist, Model, Module) :-
    tmp_file(circuit, File),
    write_bench(File, Netlist),
    call_cleanup(load_circuit(File, Model, Module), delete_file(File)).
