:- module(bench_defects, []).
:- use_module(library(lists), [member/2]).
:- use_module('../support/defects').
:- use_module(circuits, [circuit_netlist/4]).
:- use_module(measure).

/** <module> From a netlist and a log to candidates

Each log has 256 rows. The result tells how many of the planted defects have a net at rank 1, and how many
nets are there.
*/

benchmark(defects, Name, diagnosis(Circuit, Kinds)) :-
    (   data_file([bench], _)
    ->  data_file([bench], File),
        file_base_name(File, Label),
        Circuit = file(File)
    ;   member(Circuit-Label, [random(10000)-random, multiplier(41)-multiplier])
    ),
    (   defect_kind(Kind),
        Kinds = [Kind]
    ;   member(Kind-Kinds, [ bad_bits-[stuck_net, bad_bit, bad_bit, bad_bit],
                             three_defects-[stuck_net, stuck_pin, wrong_gate] ])
    ),
    format(atom(Name), "~w ~w", [Label, Kind]).

diagnosis(Circuit, Kinds, Stem, Job) :-
    circuit_netlist(Circuit, Stem, Netlist, File),
    atom_concat(Stem, '.csv', Log),
    planted_log(Netlist, Kinds, 256, Log, Defects, _),
    maplist(defect_nets, Defects, Sites),
    length(Sites, Planted),
    search_options(Options),
    Job = job{files:[library(lamarck/circuit)],
              setup:true,
              goal:( diagnose_circuit(File, Log, Candidates, Options),
                     findall(Net, ( member(Candidate, Candidates), get_dict(rank, Candidate, 1),
                                    get_dict(nets, Candidate, Nets), member(Net, Nets) ), Named),
                     sort(Named, First),
                     length(First, Count),
                     aggregate_all(count, ( member(Site, Sites), \+ intersection(Site, First, []) ), Located)
                   ),
              result:located(Located/Planted, Count)}.
