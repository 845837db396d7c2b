:- module(bench_circuits, [circuit/2, circuit_input/6, circuit_netlist/4]).
:- use_module(library(lamarck/circuit)).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../support/netlists').
:- use_module('../support/simulator').
:- use_module(measure).

/** <module> Circuit diagnosis

A circuit is random(Gates), multiplier(Bits) or file(Path). Faults are planted in it, and the cases
are what the simulator then gives.
*/

benchmark(single, Name, diagnosis(Circuit, flip, 8, 1)) :-
    circuit(Circuit, Name).
benchmark(multi, Name, diagnosis(Circuit, stuck_at, 4, 64)) :-
    circuit(Circuit, Name).
benchmark(scale, Name, alone(random(Gates), 3, Cases, [])) :-
    member(Gates-Cases, [3000-64, 30000-64, 300000-64, 3500-1000, 3500-10000]),
    format(atom(Name), "~d gates ~d cases", [Gates, Cases]).
benchmark(threads, Name, alone(Circuit, 8, 64, [threads(Threads)])) :-
    member(Circuit, [multiplier(16), random(20000)]),
    between(1, 2, Threads),
    format(atom(Name), "~w on ~d", [Circuit, Threads]).
benchmark(stream, Name, stream(Circuit, Way)) :-
    circuit(Circuit, Label),
    member(Way, [lasting, afresh]),
    atomic_list_concat([Label, Way], ' ', Name).

circuit(Circuit, Name) :-
    (   data_file([bench, v], _)
    ->  data_file([bench, v], File),
        file_base_name(File, Name),
        Circuit = file(File)
    ;   member(Circuit, [random(100), random(1000), multiplier(16), random(10000)]),
        term_to_atom(Circuit, Name)
    ).

alone(Circuit, FaultCount, CaseCount, Options, Stem, Job) :-
    circuit_input(Circuit, stuck_at-FaultCount, CaseCount, Stem, _, input(Setup, Cases)),
    revision_job([library(lamarck/circuit)], Setup, [cases(Cases)|Options], Job).

diagnosis(Circuit, Model, FaultCount, CaseCount, Stem, Job) :-
    circuit_input(Circuit, Model-FaultCount, CaseCount, Stem, Instance, input(Setup, Cases)),
    revision_job([library(lamarck/circuit)], Setup, [cases(Cases)], Ours),
    atom_concat(Stem, '.lp', Facts),
    write_facts(Facts, Fact, peer_fact(Instance, Model, Fact)),
    model_file('circuit.lp', Rules),
    put_dict(peer, Ours, clingo([Rules, Facts]), Job).

% Four times a fault is added, and 16 cases replace the old ones; 2 more then arrive, seven times.
% The result is the sum of the 32 costs.
stream(Circuit, Way, Stem, Job) :-
    circuit_netlist(Circuit, Stem, Netlist, File),
    random_faults(Netlist, stuck_at, 4, Faults),
    findall(Step, step(Netlist, Faults, Step), Steps),
    stored(Stem, Steps, Read, Fetch),
    search_options(Options),
    stream_goal(Way, Update-Known, Revision, Options, Begin, Revise),
    Job = job{files:[library(lamarck), library(lamarck/circuit)],
              setup:( load_circuit(File, stuck_at, user), Fetch ),
              goal:( Begin,
                     aggregate_all(sum(Cost),
                                   ( member(Update-Known, Read), Revise, length(Revision, Cost) ),
                                   Sum)
                   ),
              result:costs(Sum)}.

stream_goal(lasting, Update-_, Revision, Options, society_create(Society, Options),
            ( society_update(Society, tester, [Update]), society_revise(Society, Revision, []) )).
stream_goal(afresh, _-Known, Revision, Options, true, revise(Revision, [cases(Known)|Options])).

step(Netlist, Faults, Update-Known) :-
    append([Fault|Others], _, Faults),
    random_cases(Netlist, [Fault|Others], 30, Cases),
    between(0, 7, Arrivals),
    Count is 16 + 2 * Arrivals,
    length(Known, Count),
    append(Known, _, Cases),
    (   Arrivals =:= 0
    ->  Update = cases(Known)
    ;   once(append(_, [One, Other], Known)),
        Update = more_cases([One, Other])
    ).

%!  circuit_input(+Circuit, +Faults:pair, +CaseCount, +Stem, -Instance:pair, -Input) is det.
%
%   Faults is Model-Count, and Instance is Netlist-Cases. Input is input(Setup, Read): Setup loads
%   the circuit into `user` and binds Read to the cases.

circuit_input(Circuit, Model-FaultCount, CaseCount, Stem, Netlist-Cases, input(Setup, Read)) :-
    circuit_netlist(Circuit, Stem, Netlist, File),
    Netlist = netlist(_, _, Gates),
    length(Gates, GateCount),
    Count is min(FaultCount, GateCount),
    random_faults(Netlist, Model, Count, Faults),
    random_cases(Netlist, Faults, CaseCount, Cases),
    stored(Stem, Cases, Read, Fetch),
    Setup = ( load_circuit(File, Model, user), Fetch ).

circuit_netlist(file(Path), _, Netlist, File) =>
    File = Path,
    load_circuit(File, custom, bench_netlist),
    module_netlist(bench_netlist, Netlist).
circuit_netlist(Circuit, Stem, Netlist, File) =>
    generated(Circuit, Netlist),
    atom_concat(Stem, '.bench', File),
    write_bench(File, Netlist).

generated(random(Gates), Netlist) :-
    random_netlist(Gates, Netlist).
generated(multiplier(Bits), Netlist) :-
    multiplier_netlist(Bits, Netlist).

peer_fact(_, Model, faults(Model)).
peer_fact(netlist(_, _, Gates)-_, _, Fact) :-
    member(gate(Net, Kind, Pins), Gates),
    atom_string(Net, Gate),
    (   peer_kind(Kind, Function, Sense),
        Fact = gate(Gate, Function, Sense)
    ;   length(Pins, Width),
        Fact = width(Gate, Width)
    ;   nth1(Place, Pins, Pin),
        atom_string(Pin, Source),
        Fact = pin(Gate, Place, Source)
    ).
peer_fact(netlist(Inputs, _, _)-Cases, _, Fact) :-
    nth1(Case, Cases, Observations),
    member(obs(Net, Value), Observations),
    atom_string(Net, Name),
    (   memberchk(Net, Inputs)
    ->  Fact = applied(Case, Name, Value)
    ;   Fact = seen(Case, Name, Value)
    ).

peer_kind(and, all, plain).
peer_kind(nand, all, inverted).
peer_kind(buf, all, plain).
peer_kind(not, all, inverted).
peer_kind(or, any, plain).
peer_kind(nor, any, inverted).
peer_kind(xor, odd, plain).
peer_kind(xnor, odd, inverted).
peer_kind(lut(0), any, plain).          % the constants, which have no pins
peer_kind(lut(1), all, plain).
