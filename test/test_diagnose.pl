:- module(test_diagnose, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck/circuit)).
:- use_module(support/defects).
:- use_module(support/netlists).
:- use_module(support/scratch).
:- use_module(support/simulator).

diagnosed(Extension-Netlist, Log, Options, Candidates) :-
    with_file(Extension, Netlist, File,
              with_file(csv, Log, Vectors, diagnose_circuit(File, Vectors, Candidates, Options))).

of_rank(Candidates, Rank, Key, Value) :-
    member(Candidate, Candidates),
    get_dict(rank, Candidate, Rank),
    get_dict(Key, Candidate, Value).

first_faults(Candidates, Faults) :-
    findall(Sorted, ( of_rank(Candidates, 1, faults, Own), sort(Own, Sorted) ), Unsorted),
    sort(Unsorted, Faults).

% Plants defects in a generated circuit, and diagnoses the log.
planted(Seed, Make, Kinds, Rows, Netlist-Defects-Log, Candidates) :-
    set_random(seed(Seed)),
    call(Make, Netlist),
    in_new_directory(( write_bench('circuit.bench', Netlist),
                       planted_log(Netlist, Kinds, Rows, 'log.csv', Defects, Log),
                       diagnose_circuit('circuit.bench', 'log.csv', Candidates, [revise_time(inf)])
                     )).

missed(Defects, Candidates, Defect) :-
    member(Defect, Defects),
    defect_nets(Defect, Sites),
    \+ ( of_rank(Candidates, 1, nets, Nets), member(Net, Nets), memberchk(Net, Sites) ).

% The figures of a candidate, as the simulator has them.
replayed(Netlist, Log, Faults, Explained-Missed-Mispredicted-Wrong) :-
    defective_rows(Netlist, [], Log, Sound),
    defective_rows(Netlist, Faults, Log, Predicted),
    failing_bits(Log, Sound, Failing),
    failing_bits(Log, Predicted, Unsorted),
    msort(Unsorted, Wrong),
    subtract(Failing, Wrong, Gone),
    intersection(Failing, Wrong, Left),
    subtract(Wrong, Failing, New),
    maplist(length, [Gone, Left, New], [Explained, Missed, Mispredicted]).

pair(bench-["INPUT(a, b, c)", "OUTPUT(y, z)", "y = AND(a, b)", "z = AND(a, c)"]).

% A counter with no reset, and its log from the state Start. Stuck is Net-Value, or `none`.
counter(Bits, Shown, bench-["INPUT(c0)"|Lines]) :-
    findall(Line,
            ( between(1, Bits, I),
              J is I - 1,
              (   format(string(Line), 'q~d = DFF(d~d) d~d = XOR(q~d, c~d) c~d = AND(q~d, c~d)', [I, I, I, I, J, I, I, J])
              ;   memberchk(I, Shown),
                  format(string(Line), 'OUTPUT(y~d) y~d = BUF(q~d)', [I, I, I])
              )
            ),
            Lines).

counter_log(Bits, Shown, Start, Lost, Count, [Header|Rows]) :-
    findall(Name, ( member(I, Shown), atom_concat(y, I, Name) ), Names),
    atomic_list_concat([c0|Names], ',', Header),
    length(Rows, Count),
    foldl(counter_row(Bits, Shown, Lost), Rows, Start, _).

% Lost is Bit-Chance: so often, the carry out of that bit is lost.
counter_row(Bits, Shown, Bit-Chance, Row, State, Next) :-
    ( maybe(0.8) -> Enable = 1 ; Enable = 0 ),
    findall(Value, ( member(I, Shown), Value is getbit(State, I - 1) ), Values),
    atomic_list_concat([Enable|Values], ',', Row),
    Low is (1 << Bit) - 1,
    (   maybe(Chance)
    ->  Next is (State /\ \Low) \/ ((State + Enable) /\ Low)
    ;   Next is (State + Enable) mod (1 << Bits)
    ).

:- begin_tests(combinational).

% A bridge may give the very log of a simpler fault, which then rightly comes first.
test(each_kind, [forall(( defect_kind(Kind), member(Make, [random_netlist(150), multiplier_netlist(5)]),
                          between(1, 2, Seed) )),
                 Missed-Left == []-[]]) :-
    planted(Seed, Make, [Kind], 128, Netlist-Defects-Log, Candidates),
    findall(Defect,
            ( missed(Defects, Candidates, Defect),
              \+ ( Defect = bridge(_, _, _),
                   of_rank(Candidates, 1, faults, [Simpler]),
                   Simpler \= bridge(_, _, _),
                   defective_rows(Netlist, [Simpler], Log, Log)
                 )
            ),
            Missed),
    once(of_rank(Candidates, 1, unexplained, Left)).

test(several_defects_and_bad_bits, [forall(between(1, 4, Seed)), Missed-Count == []-2]) :-
    planted(Seed, multiplier_netlist(6), [stuck_net, wrong_gate, stuck_pin, bad_bit, bad_bit], 200, _-Defects-_,
            Candidates),
    findall(Defect, missed(Defects, Candidates, Defect), Missed),
    once(of_rank(Candidates, 1, unexplained, Left)),
    length(Left, Count).

test(figures_are_those_of_a_simulator, [forall(( defect_kind(Kind), Kind \== intermittent )), Found == Expected]) :-
    planted(3, random_netlist(60), [Kind, stuck_net, bad_bit], 70, Netlist-_-Log, Candidates),
    findall((Explained-Missed-Mispredicted-Wrong)-Replayed,
            ( member(Candidate, Candidates),
              _{faults:Faults, explained:Explained, missed:Missed, mispredicted:Mispredicted,
                unexplained:Unsorted} :< Candidate,
              \+ memberchk(intermittent(_), Faults),
              msort(Unsorted, Wrong),
              once(( permutation(Faults, Ordered), replayed(Netlist, Log, Ordered, Replayed) ))
            ),
            [First|Pairs]),
    pairs_keys_values([First|Pairs], Found, Expected).

test(rank_one_has_every_equivalent_stuck_net, [forall(between(1, 5, Seed)), Found == Expected]) :-
    planted(Seed, random_netlist(40), [stuck_net], 24, Netlist-_-Log, Candidates),
    findall(Net-Value, of_rank(Candidates, 1, faults, [stuck(Net, Value)]), Unsorted),
    sort(Unsorted, Found),
    Netlist = netlist(Inputs, _, Gates),
    setof(Net-Value,
          Kind^Pins^( ( member(Net, Inputs) ; member(gate(Net, Kind, Pins), Gates) ),
                      between(0, 1, Value),
                      defective_rows(Netlist, [stuck(Net, Value)], Log, Log)
                    ),
          Expected).

test(sound, Candidates-Report == []-report{rows:2, bits:3, failing:0, failing_rows:0, unknown:0}) :-
    pair(Netlist),
    diagnosed(Netlist, ["a,b,c,y,z", "1,1,0,1,0", "0,1,1,X,0"], [report(Report)], Candidates).

test(only_bad_bits, Faults-Count == [[]]-3) :-
    planted(1, multiplier_netlist(6), [bad_bit, bad_bit, bad_bit], 200, _, Candidates),
    first_faults(Candidates, Faults),
    once(of_rank(Candidates, 1, missed, Count)).

test(unknown_inputs_blame_nothing, Candidates-Unknown == []-3) :-
    pair(Netlist),
    diagnosed(Netlist, ["a,b,y,z", "1,X,1,1", "0,X,0,0", "1,1,1,1"], [report(Report)], Candidates),
    get_dict(unknown, Report, Unknown).

test(unknown_inputs_hide_no_more_than_they_must, Faults == [[stuck(y, 1)]]) :-
    diagnosed(v-["module m(input s, a, b, output y); assign y = s ? a : b; endmodule"],
              ["s,a,b,y", "X,0,0,1", "X,0,0,1", "X,0,0,1"], [], Candidates),
    first_faults(Candidates, Faults).

test(output_pin, Faults == [[stuck_output(y, 0)]]) :-
    diagnosed(bench-["INPUT(a)", "OUTPUT(y, z)", "y = NOT(a)", "z = NOT(y)"], ["a,y,z", "0,0,0", "0,0,0", "1,0,1"],
              [], Candidates),
    first_faults(Candidates, Faults).

test(max_faults, Most == 1) :-
    pair(Netlist),
    findall(Row, ( between(1, 9, _), member(Row, ["0,0,0,1,0", "1,1,1,1,0"]) ), Rows),
    diagnosed(Netlist, ["a,b,c,y,z"|Rows], [max_faults(1)], Candidates),
    aggregate_all(max(Count), ( of_rank(Candidates, _, faults, Faults), length(Faults, Count) ), Most).

test(no_evidence, [forall(member(Log-Problem, [ ["a,b,c,y"]-no_rows, ["a,b,c", "1,1,1"]-no_outputs,
                                                ["a,y,z", "1,1,0"]-unpredictable([b, c]) ])),
                   error(syntax_error(vectors(Problem)))]) :-
    pair(Netlist),
    diagnosed(Netlist, Log, [], _).

test(nothing_is_left_behind, After == Before) :-
    Count = aggregate_all(count, ( current_module(_) ; source_file(_) ; lamarck_circuit_model:flip_flop(_, _, _) )),
    counter(2, [2], Netlist),
    Use = ( diagnosed(Netlist, ["c0,y2", "1,0", "1,0", "1,0"], [sequential(true)], _),
            catch(diagnosed(Netlist, ["c0,y3", "1,0"], [], _), error(existence_error(net, y3), _), true)
          ),
    \+ \+ Use,
    call(Count, Before),
    \+ \+ Use,
    call(Count, After).

test(table, Lines == [ "rank  explained  missed  mispredicted  faults",
                       "   1          3       0             0  stuck(a, 0)",
                       "                                         or stuck(y, 1) in g", "" ]) :-
    diagnosed(v-["module m(input a, output y); not g(y, a); endmodule"], ["a,y", "1,1", "1,1", "1,1", "0,1", "0,1"],
              [ranks(1)], Candidates),
    sort(faults, @<, Candidates, Sorted),
    with_output_to(string(Text), print_candidates(Sorted)),
    split_string(Text, "\n", "", Lines).

:- end_tests(combinational).

:- begin_tests(flip_flops).

test(scan, Faults == [[stuck_pin(q, d, 0)]]) :-
    diagnosed(bench-["INPUT(a)", "OUTPUT(y)", "q = DFF(d)", "d = XOR(q, a)", "y = NOT(d)"],
              ["a,q,y,q'", "1,0,0,0", "0,1,0,0", "1,1,1,0"], [], Candidates),
    first_faults(Candidates, Faults).

test(neither_scan_nor_cycles, error(syntax_error(vectors(no_state)))) :-
    counter(2, [2], Netlist),
    diagnosed(Netlist, ["c0,y2", "1,0"], [], _).

test(sound_from_any_state, [forall(( member(Bits-Shown, [3-[3], 7-[7], 12-[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]]),
                                     between(1, 4, Seed) )),
                            Candidates-Unknown == []-0]) :-
    set_random(seed(Seed)),
    counter(Bits, Shown, Netlist),
    Start is random(1 << Bits),
    counter_log(Bits, Shown, Start, 0-0.0, 200, Log),
    diagnosed(Netlist, Log, [sequential(true), report(Report)], Candidates),
    get_dict(unknown, Report, Unknown).

test(lost_carry, [forall(( member(Chance-Fault, [1.0-stuck(c2, 0), 0.4-intermittent(stuck(c2, 0))]),
                           member(Bits, [4, 8]),
                           between(1, 2, Seed) )),
                  true(memberchk([Fault], Faults))]) :-
    set_random(seed(Seed)),
    counter(Bits, [2, 3, 4], Netlist),
    Start is random(1 << Bits),
    counter_log(Bits, [2, 3, 4], Start, 2-Chance, 150, Log),
    diagnosed(Netlist, Log, [sequential(true)], Candidates),
    first_faults(Candidates, Faults).

test(bad_bit_in_the_first_row, Faults-Bits == [[]]-[1-y1]) :-
    set_random(seed(1)),
    numlist(1, 8, Shown),
    counter(8, Shown, Netlist),
    counter_log(8, Shown, 0, 0-0.0, 100, [Header, First|Rows]),
    sub_atom(First, 0, 2, _, Enable),
    atom_concat(Enable, '1,0,0,0,0,0,0,0', Bad),
    diagnosed(Netlist, [Header, Bad|Rows], [sequential(true)], Candidates),
    first_faults(Candidates, Faults),
    once(of_rank(Candidates, 1, unexplained, Bits)).

test(clocks, [forall(member(Line-Error, [ "always @(negedge ck) r <= q;"-domain_error(one_clock, _),
                                          "always @(posedge q) r <= a;"-domain_error(one_clock, _) ])),
              error(Error)]) :-
    diagnosed(v-["module m(input ck, a, output reg r); reg q; always @(posedge ck) q <= a;", Line, "endmodule"],
              ["a,r", "1,0"], [sequential(true)], _).

test(gated_clock, error(domain_error(input_clock, q-g))) :-
    diagnosed(v-["module m(input ck, a, output reg q); and (g, ck, a); always @(posedge g) q <= a; endmodule"],
              ["a,q", "1,0"], [sequential(true)], _).

test(a_row_for_each_edge, error(syntax_error(vectors(clock_changes(ck))))) :-
    diagnosed(v-["module m(input ck, a, output reg q); always @(posedge ck) q <= a; endmodule"],
              ["ck,a,q", "0,1,0", "1,1,1"], [sequential(true)], _).

test(clock_tree, Candidates == []) :-
    diagnosed(v-[ "module m(input ck, a, output reg r); reg q; not (n, ck);",
                  "always @(posedge ck) q <= a; always @(negedge n) r <= q; endmodule" ],
              ["a,r", "1,0", "0,0", "0,1", "1,0"], [sequential(true)], Candidates).

:- end_tests(flip_flops).
