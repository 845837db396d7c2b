:- module(test_circuit, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).
:- use_module(support/netlists).
:- use_module(support/processes).
:- use_module(support/scratch).
:- use_module(support/simulator).

load_lines(Lines, Faults, Module) :-
    with_file(bench, Lines, File, load_circuit(File, Faults, Module)).

load_netlist(Netlist, Faults, Module) :-
    with_file(bench, [], File, ( write_bench(File, Netlist), load_circuit(File, Faults, Module) )).

% y = a and b, z = not y. The input ck drives nothing.
load_pair(Faults, Module) :-
    load_lines(["INPUT(a, b, ck)", "OUTPUT(z)", "y = AND(a, b)", "z = NOT(y)"], Faults, Module).

revisions(Module, Options, Revisions) :-
    findall(Revision, Module:revision(Revision, Options), Unsorted),
    msort(Unsorted, Revisions).

% Random logic, and after it a LUT and a wide parity.
small_netlist(Seed, netlist(Inputs, [lut, wide|Outputs], Gates)) :-
    set_random(seed(Seed)),
    random_netlist(5, netlist(Inputs, Outputs, Plain)),
    findall(Net, ( member(Net, Inputs) ; member(gate(Net, _, _), Plain) ), Nets),
    random_permutation(Nets, [A, B, C, D, E|_]),
    Table is random(256),
    random_member(Parity, [xor, xnor]),
    append(Plain, [gate(lut, lut(Table), [A, B, C]), gate(wide, Parity, [A, B, C, D, E])], Gates).

fault_set(_, [], []).
fault_set(Model, [gate(Net, _, _)|Gates], Faults) :-
    (   Faults = Rest
    ;   Model == stuck_at
    ->  member(Value, [0, 1]),
        Faults = [stuck(Net, Value)|Rest]
    ;   Faults = [ab(Net)|Rest]
    ),
    fault_set(Model, Gates, Rest).

minimal_explanations(Netlist, Model, Cases, Minimal) :-
    Netlist = netlist(_, _, Gates),
    findall(Sorted, ( fault_set(Model, Gates, Faults),
                      explains(Netlist, Faults, Cases),
                      sort(Faults, Sorted)
                    ), All),
    findall(Set, ( member(Set, All),
                   \+ ( member(Other, All), Other \== Set, ord_subset(Other, Set) )
                 ), Unsorted),
    msort(Unsorted, Minimal).

% What a gate gives for every way of filling in the pins that Known leaves out.
certain_outputs(Netlist, Known, Certain) :-
    Netlist = netlist(Inputs, _, _),
    findall(Case, maplist(filled_in(Known), Inputs, Case), Fillings),
    simulated_cases(Netlist, [], Fillings, Cases),
    findall(obs(y, Value), ( member(Value, [0, 1]), maplist(memberchk(obs(y, Value)), Cases) ),
            Certain).

filled_in(Known, Net, obs(Net, Value)) :-
    (   memberchk(obs(Net, Value), Known)
    ->  true
    ;   member(Value, [0, 1])
    ).

partly_known([], []).
partly_known([Net|Nets], Known) :-
    (   Known = Rest
    ;   member(Value, [0, 1]),
        Known = [obs(Net, Value)|Rest]
    ),
    partly_known(Nets, Rest).

:- begin_tests(fault_models).

test(all_diagnoses, [forall(( member(Model-Runs, [flip-20, stuck_at-4]), between(1, Runs, Seed) )),
                     Found == Expected]) :-
    small_netlist(Seed, Netlist),
    random_faults(Netlist, Model, 2, Faults),
    random_cases(Netlist, Faults, 2, Cases),
    load_netlist(Netlist, Model, dut),
    revisions(dut, [cases(Cases)], Found),
    minimal_explanations(Netlist, Model, Cases, Expected).

test(simulation, [forall(( member(Model, [flip, stuck_at]),
                           member(Make, [random_netlist(200), adder_netlist(8), multiplier_netlist(4)])
                         )),
                  Simulated == Cases]) :-
    set_random(seed(1)),
    call(Make, Netlist),
    random_faults(Netlist, Model, 3, Faults),
    random_cases(Netlist, Faults, 10, Cases),
    load_netlist(Netlist, Model, dut),
    findall(Case, ( member(Whole, Cases),
                    include([obs(Net, _)]>>(dut:input(Net)), Whole, Inputs),
                    simulate_circuit(dut, Faults, Inputs, Case)
                  ), Simulated).

test(unknown_is_exact_for_a_gate,
     [forall(member(Kind, [and, nand, or, nor, xor, xnor, lut(0), lut(0xe8), lut(0xca), lut(0xff)])),
      Wrong == []]) :-
    Netlist = netlist([a, b, c], [y], [gate(y, Kind, [a, b, c])]),
    load_netlist(Netlist, unknown, dut),
    findall(Known, ( partly_known([a, b, c], Known),
                     certain_outputs(Netlist, Known, Certain),
                     append(Known, Certain, Expected),
                     \+ simulate_circuit(dut, [], Known, Expected)
                   ), Wrong).

test(unknown_fits_an_intermittent_fault, Flip-Unknown == []-[[ab(y)], [ab(z)]]) :-
    Options = [observe([obs(a, 1), obs(b, 1)]), cases([[obs(z, 0)], [obs(z, 1)]])],
    load_pair(flip, dut),
    revisions(dut, Options, Flip),
    load_pair(unknown, dut),
    revisions(dut, Options, Unknown).

test(probes, [forall(member(Model-Expected, [flip-ab(z), stuck_at-stuck(z, 1), unknown-ab(z)])),
              Found == [[Expected]]]) :-
    load_pair(Model, dut),
    revisions(dut, [observe([obs(a, 1), obs(b, 1), obs(y, 1), obs(z, 1)])], Found).

test(constants, [forall(member(Model, [flip, unknown])), Found == [[ab(k)], [ab(y)]]]) :-
    load_lines(["OUTPUT(y)", "k = gnd", "y = NAND(k, vdd)"], Model, dut),
    revisions(dut, [observe([obs(y, 0)])], Found).

:- end_tests(fault_models).

:- begin_tests(observations).

test(missing_input, [forall(member(Model, [flip, stuck_at])), error(existence_error(input_value, b))]) :-
    load_pair(Model, dut),
    dut:revise(_, [cases([ [obs(b, 1), obs(a, 1), obs(z, 0)], [obs(b, 0), obs(a, 0)],
                           [obs(a, 1), obs(z, 0)] ])]).

test(missing_input_is_unknown, Revision == []) :-
    load_pair(unknown, dut),
    dut:revise(Revision, [observe([obs(a, 1), obs(z, 0)])]).

test(nothing_observed, Revision == []) :-
    load_pair(flip, dut),
    dut:revise(Revision).

test(both_values, [forall(member(Model, [flip, stuck_at, unknown])), fail]) :-
    load_pair(Model, dut),
    dut:revise(_, [observe([obs(a, 0), obs(a, 1), obs(b, 1), obs(z, 0)])]).

test(not_a_net, [forall(member(Seen, [obs(zz, 0), obs(z, 2)])), error(existence_error(observable, Seen))]) :-
    load_pair(flip, dut),
    dut:revise(_, [observe([obs(a, 0), obs(b, 1), Seen])]).

test(simulating_bad_inputs, [forall(member(Extra-Net, [obs(a, 0)-a, obs(y, 1)-y])),
                             error(domain_error(input_with_one_value, Net))]) :-
    load_pair(flip, dut),
    simulate_circuit(dut, [], [obs(a, 1), obs(b, 1), Extra], _).

test(simulating_no_inputs, error(existence_error(input_value, a))) :-
    load_pair(flip, dut),
    simulate_circuit(dut, [], [], _).

:- end_tests(observations).

:- begin_tests(loading).

test(replaces, Revision == [stuck(w, 0)]) :-
    load_pair(flip, dut),
    dut:revise(_),
    load_lines(["INPUT(p)", "OUTPUT(w)", "w = BUF(p)"], stuck_at, dut),
    dut:revise(Revision, [observe([obs(p, 1), obs(w, 0)])]).

test(replaces_in_a_process_that_loaded_nothing_else, Status-Output == exit(0)-"[]") :-
    with_file(bench, ["INPUT(a)", "y = NOT(a)"], File,
              ( prolog_command([library(lamarck/circuit)],
                               ( load_circuit(File, flip, dut), load_circuit(File, unknown, dut),
                                 dut:revision(Revision, []), write(Revision)
                               ),
                               Words),
                run_program(Words, 60, Status, Output)
              )).

test(failure_loses_nothing, Found == [[ab(y)], [ab(z)]]) :-
    load_pair(flip, dut),
    catch(load_lines(["INPUT(p)", "w = BUF(q)"], stuck_at, dut), error(syntax_error(_), _), true),
    revisions(dut, [observe([obs(a, 1), obs(b, 1), obs(z, 1)])], Found).

test(keeps_own_predicates, Refused-Kept == (own:gate/3)-[mine]) :-
    assertz(own:gate(mine, _, _)),
    catch(load_pair(flip, own), error(permission_error(redefine, procedure, Refused), _), true),
    findall(Net, own:gate(Net, _, _), Kept).

test(every_predicate_is_guarded, [forall(member(Model, [flip, stuck_at, unknown])), Unguarded == []]) :-
    atom_concat(fresh_, Model, Module),
    load_pair(Model, Module),
    findall(Name/Arity,
            ( lamarck_circuit_model:defines(Module, Name/Arity),
              functor(Head, Name, Arity),
              \+ predicate_property(Module:Head, imported_from(_)),
              \+ predicate_property(Module:Head, multifile),
              \+ lamarck_circuit_model:needs(Model, Name/Arity)
            ), Unguarded).

test(own_constraints_stay, Found == [[ab(z)]]) :-
    with_file(pl, ["false(trusted) :- ab(y)."], File,
              ( load_files(trusting:File, []),
                load_pair(unknown, trusting),
                load_pair(flip, trusting)
              )),
    revisions(trusting, [observe([obs(a, 1), obs(b, 1), obs(z, 1)])], Found).

test(library_module, error(permission_error(modify, module, lists))) :-
    load_pair(flip, lists).

test(fault_model, error(domain_error(_, stuck))) :-
    load_pair(stuck, dut).

:- end_tests(loading).

:- begin_tests(pictures).

% The labels of the picture, as the DOT file spells them.
labels(Options, Labels) :-
    with_file(dot, [], File, ( draw_circuit(dut, File, Options), read_file_to_string(File, Text, []) )),
    atomic_list_concat([_|Pieces], 'label="', Text),
    findall(Label, ( member(Piece, Pieces), atomic_list_concat([Label|_], '"', Piece) ), Labels).

load_chain(Length) :-
    findall(gate(Net, not, [Pin]),
            ( between(1, Length, I), J is I - 1, atom_concat(n, I, Net), atom_concat(n, J, Pin) ),
            Gates),
    atom_concat(n, Length, Last),
    load_netlist(netlist([n0], [Last], Gates), flip, dut).

test(marks, Missing == []) :-
    load_pair(stuck_at, dut),
    labels([observe([obs(a, 1), obs(b, 1), obs(y, 0), obs(z, 1)])], Labels),
    subtract(['a\\n= 1', 'y\\nAND\\n= 0, not 1\\nstuck at 0', 'z\\nNOT\\n= 1, not 0'], Labels, Missing).

test(cut_down, [forall(member(Suspect-Expected,
                              [ n995-['n997\\nNOT', '\\n10 of 1,000 gates'],
                                n10-['n10\\nNOT\\nsuspect', '989 gates', '\\n10 of 1,000 gates']
                              ])),
                Missing == []]) :-
    load_chain(1000),
    labels([observe([obs(n0, 0), obs(n1000, 1)]), suspects([Suspect]), max_gates(10)], Labels),
    subtract(Expected, Labels, Missing).

test(candidates, Missing-Second == []-[]) :-
    with_file(csv, ["a,b,z", "1,1,1", "1,1,1", "0,1,1", "1,1,1"], Log,
              with_file(bench, ["INPUT(a, b)", "OUTPUT(z)", "y = AND(a, b)", "z = NOT(y)"], Netlist,
                        ( diagnose_circuit(Netlist, Log, [First|_], []), load_circuit(Netlist, flip, dut) ))),
    put_dict(faults, First, [bridge(a, y, or), intermittent(stuck_pin(z, y, 1))], Bridged),
    put_dict(_{rank:2, faults:[stuck(b, 0)]}, First, Later),
    labels([suspects([Bridged, Later])], Labels),
    subtract(['a\\nbridged to y', 'y\\nAND\\nbridged to a', 'z\\nNOT\\nat times pin y stuck at 1'], Labels, Missing),
    intersection(['b\\nstuck at 0'], Labels, Second).

test(shares, Missing == []) :-
    load_pair(flip, dut),
    dut:suspects(Ranked, [observe([obs(a, 1), obs(b, 1), obs(z, 1)])]),
    labels([suspects(Ranked)], Labels),
    subtract(['y\\nAND\\nsuspect, 50%', 'z\\nNOT\\nsuspect, 50%'], Labels, Missing).

test(tables_have_names, [forall(member(Expression-Name,
                          [ "a ? b : c"-'MUX', "(b & ~c) | (a & c)"-'MUX', "~(c ? a : b)"-'NMUX', "a & ~b"-'AND-NOT',
                            "~a & b"-'AND-NOT', "a | ~b"-'OR-NOT', "~a | ~b"-'NAND', "~(c | a & b)"-'AOI21',
                            "a & b | a & c | b & c"-'MAJ', "1"-vdd, "a & (b ^ c)"-'LUT 0x28' ])),
                         true(memberchk(Label, Labels))]) :-
    format(string(Line), 'module m(input a, b, c, output y); assign y = ~s; endmodule', [Expression]),
    with_file(v, [Line], File, load_circuit(File, flip, dut)),
    labels([], Labels),
    atom_concat('y\\n', Name, Label).

test(unknown_suspect, error(domain_error(suspect, ab(q)))) :-
    load_pair(flip, dut),
    labels([suspects([ab(q)])], _).

:- end_tests(pictures).
