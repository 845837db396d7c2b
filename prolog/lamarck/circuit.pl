:- module(lamarck_circuit,
          [ diagnose_circuit/4,         % +Netlist, +Vectors, -Candidates, +Options
            print_candidates/1,         % +Candidates
            load_circuit/3,             % +Netlist, +Faults, +Module
            load_circuit/4,             % +Netlist, +Faults, +Module, +Options
            read_vectors/3,             % +File, +Module, -Cases
            read_vectors/4,             % +File, +Module, -Cases, +Options
            simulate_circuit/4,         % +Module, +Faults, +Inputs, -Case
            draw_circuit/3              % +Module, +File, +Options
          ]).
:- use_module(library(lamarck), []).
:- use_module('runtime/bundle', [load_bundle/1]).
:- load_bundle(circuit).
:- use_module('circuit/cases', []).
:- use_module('circuit/model', [install_circuit/4, fault_model/1, circuit_faults/2]).
:- use_module('circuit/netlist', [read_netlist/4]).
:- use_module('runtime/boundary', [public_call/2]).
:- use_module('runtime/options', [checked_options/3]).
:- use_module('circuit/simulation', [simulate/5]).
:- use_module('circuit/vectors', [file_cases/4]).
:- use_module(library(lists), [member/2]).
:- autoload('circuit/diagnosis', [diagnose/4]).
:- autoload('circuit/drawing', [draw/3]).
:- autoload('circuit/printing', [is_candidate/1, write_candidates/1]).
:- autoload(library(error), [must_be/2, type_error/2]).

/** <module> Diagnosis of digital circuits

diagnose_circuit/4 goes from a netlist and a tester's log to ranked candidates, whatever
the kind of defect:

    ?- diagnose_circuit('examples/circuits/c17.bench', 'examples/circuits/c17.csv', Candidates, []).

load_circuit/3 reads a netlist and makes a module a model of it, to which all of
library(lamarck) applies:

    ?- load_circuit('examples/circuits/c17.bench', stuck_at, dut),
       read_vectors('examples/circuits/c17.csv', dut, _Cases),
       dut:revise(Faults, [cases(_Cases)]).
    Faults = [stuck('19', 1)].

A net is an atom, spelt as in the file, and a gate is named by the net that it
drives. Any net can be observed, as obs(Net, 0) or obs(Net, 1).

The model is a few ordinary rules, in the folder circuit/faults beside this file,
over the facts input(Net), output(Net), constant(Net, Value) and
gate(Net, Kind, Pins). docs/netlists.md has the formats and their limits.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(suspects, list, none).
lamarck_options:option(max_gates, between(1, 100000), 40).
lamarck_options:option(liberty, any, []).
lamarck_options:option(top, atom, none).
lamarck_options:option(radix, between(2, 16), none).
lamarck_options:option(inputs_only, boolean, false).
lamarck_options:option(sequential, boolean, false).
lamarck_options:option(ranks, between(1, 1000), 5).
lamarck_options:option(revise_time, between(0.0, 1.0Inf), none).
lamarck_options:option(max_faults, between(1, 1000), 10).

lamarck_options:accepts(diagnose_circuit/4, [ sequential, ranks, max_faults, liberty, top, ignore, radix,
                                              report, time_limit, revise_time, seed, threads ]).
lamarck_options:accepts(load_circuit/4, [liberty, top]).
lamarck_options:accepts(read_vectors/4, [ignore, radix, inputs_only]).
lamarck_options:accepts(draw_circuit/3, [observe, cases, suspects, max_gates]).

%!  diagnose_circuit(+Netlist, +Vectors, -Candidates:list(dict), +Options:list) is det.
%
%   Candidates are the faults that best account for the log in the file Vectors, the likeliest
%   first. It is `[]` if no bit of the log fails. A list of them prints as a table. Each has:
%
%     - rank
%       From 1. Those that the log cannot tell apart share one.
%     - faults
%       A list of stuck(Net, Value), stuck_pin(Gate, Net, Value), stuck_output(Net, Value),
%       inverted(Net), wrong_gate(Gate, Kind), bridge(Net, Other, Kind) and intermittent(Fault).
%       It is empty for the candidate that the circuit is sound and the log has bad bits.
%     - nets, cells
%       Where those are, and Net-Cell for each net that a named instance drives.
%     - explained, missed, mispredicted
%       The numbers of failing bits that it predicts and that it does not, and of passing bits that
%       it predicts to fail.
%     - unexplained
%       The last two kinds of bit, as Row-Column.
%
%   Options are those of load_circuit/4, ignore/1 and radix/1 of read_vectors/4, and:
%
%     - sequential(+Boolean)
%       With `true` the rows are clock cycles, and the first state is unknown.
%     - ranks(+Count)
%       The most ranks to give; 5 by default.
%     - max_faults(+Count)
%       The most faults in one candidate; 10 by default.
%     - time_limit(+Seconds)
%       After that no further fault is sought. Single faults are always tried.
%     - revise_time(+Seconds)
%     - seed(+Integer)
%     - threads(+Count)
%       For revise/2, which is asked if several faults mask each other. By default it gets a
%       second, and one more for each 5,000 nets.
%     - report(-Dict)
%       The log's `rows` and compared `bits`, how many of those are `failing` in how many
%       `failing_rows`, and how many are `unknown` in the sound circuit.
%
%   @error syntax_error(vectors(Problem)) if the log has no row, or no bit that can be checked.

diagnose_circuit(Netlist, Vectors, Candidates, Options) :-
    public_call(diagnose_circuit/4,
                ( checked_options(diagnose_circuit/4, Options, Settings),
                  diagnose(Netlist, Vectors, Settings, Candidates)
                )).

%!  print_candidates(+Candidates:list(dict)) is det.
%
%   Writes the answer of diagnose_circuit/4 as a table.

print_candidates(Candidates) :-
    must_be(list, Candidates),
    forall(( member(Candidate, Candidates), \+ is_candidate(Candidate) ),
           type_error(candidate, Candidate)),
    write_candidates(Candidates).

%!  load_circuit(+Netlist, +Faults:atom, +Module:atom) is det.
%!  load_circuit(+Netlist, +Faults:atom, +Module:atom, +Options:list) is det.
%
%   Makes Module a model of the file Netlist, or of a list of files, in place of any circuit that
%   it held. A file is Verilog if its extension is `v`, `sv`, `vg`, `gv` or `verilog`, BLIF if it is
%   `blif` or `eblif`, AIGER if it is `aag` or `aig`, and else in the bench format. All but the last
%   and flat structural Verilog need Yosys. Faults is one of:
%
%     - flip
%       The revisable ab(Net) inverts the output of a gate.
%     - stuck_at
%       The revisable stuck(Net, Value) holds it at 0 or at 1.
%     - unknown
%       With the revisable ab(Net), a gate predicts nothing.
%     - custom
%       Module gets the facts alone, and supplies its own rules.
%
%   Under `flip` and `stuck_at`, a case must observe every input that a gate reads.
%   After an error, Module is as it was. Options:
%
%     - liberty(+Files)
%       The Liberty file of the cells, or a list of them.
%     - top(+Name)
%       The module to read, if the files have several that no other uses.
%
%   @error syntax_error(netlist(Problem)), with file and line.
%   @error permission_error(redefine, procedure, Predicate) if Module has a
%   predicate of its own that the model needs.

load_circuit(Netlist, Faults, Module) :-
    load_circuit(Netlist, Faults, Module, []).

load_circuit(Netlist, Faults, Module, Options) :-
    fault_model(Faults),
    checked_options(load_circuit/4, Options, Settings),
    public_call(load_circuit/4, read_netlist(Netlist, Settings, Facts, Notes)),
    install_circuit(Module, Faults, Facts, Notes).

%!  read_vectors(+File, +Module:atom, -Cases:list(list)) is det.
%!  read_vectors(+File, +Module:atom, -Cases:list(list), +Options:list) is det.
%
%   Cases are the rows of the log File, for the option cases(Cases). Each column is named for a net
%   or a bus of the circuit in Module, or as `q'` for what the flip-flop q captures. A value is 0, 1,
%   L or H; nothing, X, Z, `-` or `?` means that it is not known. An input that is not known in some
%   row may from then on be left out of any case in Module, and has whichever value fits. Options:
%
%     - ignore(+Columns)
%       Columns that are not nets, such as the name of a test.
%     - radix(+Radix)
%       That of the numbers in the columns of buses. By default they have a digit for each bit.
%     - inputs_only(+Boolean)
%       With `true`, it is no error that the log has no output or no row.
%
%   @error existence_error(net, Column), with the nearest net.
%   @error syntax_error(vectors(not_a_bit(Net, Value))), with file and line.

read_vectors(File, Module, Cases) :-
    read_vectors(File, Module, Cases, []).

read_vectors(File, Module, Cases, Options) :-
    checked_options(read_vectors/4, Options, Settings),
    circuit_faults(Module, _),
    file_cases(File, Module, Settings, Cases).

%!  simulate_circuit(+Module:atom, +Faults:list, +Inputs:list, -Case:list) is det.
%
%   Case is Inputs, a list of obs(Net, Value), and then what the outputs of the
%   circuit in Module show if it has Faults, a list of its revisables. An output that
%   is not predicted, for an unknown input or under the fault model `unknown`, is left out.

simulate_circuit(Module, Faults, Inputs, Case) :-
    circuit_faults(Module, Model),
    simulate(Model, Module, Faults, Inputs, Case).

%!  draw_circuit(+Module:atom, +File, +Options:list) is det.
%
%   Draws the circuit in Module through Graphviz. The extension of File gives its
%   format: `svg`, `png`, `pdf` or `dot`, among others. Options:
%
%     - observe(+Observations)
%     - cases(+Cases)
%       Marks the nets at which the sound circuit would show another value.
%     - suspects(+Suspects)
%       Marks these nets or faults, or lists of them, or the answer of suspects/2, or the first
%       rank in that of diagnose_circuit/4. By default they are the answer of revise/2.
%     - max_gates(+Count)
%       A circuit with more gates, by default 40, is cut down to what is marked,
%       the paths between, and the nearest gates that feed them.

draw_circuit(Module, File, Options) :-
    circuit_faults(Module, _),
    checked_options(draw_circuit/3, Options, Settings),
    draw(Module, File, Settings).

:- lamarck_options:declare_options.
