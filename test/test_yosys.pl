:- module(test_yosys, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).
:- use_module(library(lamarck/circuit/netlist)).
:- use_module(support/icarus).
:- use_module(support/scratch).

checkout_file(Relative, File) :-
    module_property(test_yosys, file(Here)),
    absolute_file_name(Relative, File, [relative_to(Here)]).

library_file(File) :-
    checkout_file('../examples/circuits/cells.lib', File).

% flow(Name, File, Commands): how Yosys, and then ABC, make File of design.v.
flow(source, 'design.v', none).
flow(flat, 'out.v', 'synth -flatten -top top; write_verilog out.v').
flow(hierarchy, 'out.v', 'synth -top top; write_verilog -noattr out.v').
flow(luts, 'out.v', 'synth -flatten -top top -lut 4; write_verilog out.v').
flow(own_cells, 'out.v', 'synth -flatten -top top; write_verilog -noexpr out.v').
flow(mapped, 'out.v', 'synth -flatten -top top; dfflibmap -liberty cells.lib; abc -liberty cells.lib; \c
                       opt_clean; write_verilog out.v').
flow(blif, 'out.blif', 'synth -top top; async2sync; dffunmap; write_blif out.blif').
flow(Format, File, Commands) :-
    member(Format-File-Flag, [ascii_aiger-'out.aag'-'-ascii', aiger-'out.aig'-'']),
    format(atom(Commands), 'synth -flatten -top top; async2sync; dffunmap; aigmap; opt_clean; \c
                            write_aiger -symbols ~w ~w', [Flag, File]).
flow(Name, File, abc(Commands)) :-
    member(Name-File-Commands, [ abc_verilog-'abc.v'-'strash; write_verilog abc.v',
                                 abc_luts-'abc.v'-'strash; if -K 4; write_verilog abc.v',
                                 abc_bench-'abc.bench'-'strash; if -K 4; write_bench abc.bench' ]).

made(none).
made(abc(Commands)) :-
    made('synth -flatten -top top; async2sync; dffunmap; techmap; opt_clean -purge; write_blif out.blif'),
    atom_concat('read_blif out.blif; ', Commands, Script),
    succeeds(['yosys-abc', '-c', Script]).
made(Commands) :-
    atom(Commands),
    atom_concat('read_verilog design.v; ', Commands, Script),
    succeeds([yosys, '-q', '-p', Script]).

% Calls Goal in a folder that has the design and the library.
with_design(Design, Goal) :-
    format(atom(Relative), 'designs/~w.v', [Design]),
    checkout_file(Relative, Source),
    library_file(Library),
    in_new_directory(( copy_file(Source, 'design.v'), copy_file(Library, 'cells.lib'), Goal )).

% What is wrong with a flow's netlist, against the simulation of the source. Only the first row may be unknown.
complaint(Flow, Complaint) :-
    flow(Flow, File, Commands),
    once(made(Commands)),
    ( Flow == mapped -> Options = [liberty('cells.lib')] ; Options = [] ),
    catch(diagnose_circuit(File, 'log.csv', _, [sequential(true), report(Report)|Options]), Complaint, true),
    (   var(Complaint)
    ->  _{failing:Failing, unknown:Unknown, bits:Bits} :< Report,
        \+ ( Failing =:= 0, Unknown =< 8, Bits > 700 ),
        Complaint = Report
    ;   true
    ).

read_lines(Extension, Lines, Options, Facts, Notes) :-
    dict_create(Given, _, Options),
    put_dict(Given, _{liberty:[], top:none}, Settings),
    with_file(Extension, Lines, File, read_netlist(File, Settings, Facts, Notes)).

gates(Extension, Lines, Options, Gates) :-
    read_lines(Extension, Lines, Options, Facts, _),
    findall(Net = Kind-Pins, member(gate(Net, Kind, Pins), Facts), Unsorted),
    sort(Unsorted, Gates).

first_rank(Candidates, Key, Values) :-
    setof(Value, Candidate^List^( member(Candidate, Candidates), get_dict(rank, Candidate, 1),
                                  get_dict(Key, Candidate, List), member(Value, List) ),
          Values).

random_expression(0, Text) :-
    !,
    random_member(Text, ['in[0]', 'in[1]', 'in[2]', 'in[3]', 'in[4]', 'in[5]', 'in[6]', rst, '1', '0', '1\'b1',
                         '\'b1', 'in[7:6]', '2']).
random_expression(Depth, Text) :-
    random_member(Format-Count, [ '~~(~w)'-1, '!(~w)'-1, '~w & ~w'-2, '~w | ~w'-2, '~w ^ ~w'-2, '(~w ~~^ ~w)'-2,
                                  '(~w && ~w)'-2, '~w || ~w'-2, '(~w ? ~w : ~w)'-3 ]),
    findall(Operand, ( between(1, Count, _), Less is random(Depth), random_expression(Less, Operand) ),
            Operands),
    format(atom(Text), Format, Operands).

own_reader_takes(Line) :-
    format(string(Text), 'module m(input rst, input [7:0] in, output [7:0] out); ~w \c
                          endmodule', [Line]),
    catch(lamarck_core:netlist_facts(verilog, Text, _, _), netlist(Cause, _, _, _, _), true),
    Cause == undriven.

:- begin_tests(tools).

test(flows, [forall(member(Design, [accumulator, machine, arithmetic])), Complaints == []]) :-
    with_design(Design, ( simulated_log(['design.v'], "", 100, 'log.csv'),
                          findall(Flow-Complaint, complaint(Flow, Complaint), Complaints)
                        )).

test(defect_in_a_hierarchy, true(memberchk('next[2]', Nets))) :-
    with_design(accumulator, ( simulated_log(['design.v'], "force dut.next[2] = 1;", 100, 'log.csv'),
                               diagnose_circuit('design.v', 'log.csv', Candidates, [sequential(true)])
                             )),
    first_rank(Candidates, nets, Nets).

test(expressions, [forall(( member(Reader, [own, yosys]), between(1, 6, Seed) )), Failing-Unknown == 0-0]) :-
    set_random(seed(Seed)),
    findall(Line,
            ( between(0, 7, Bit),
              once(( repeat,
                     random_expression(4, Expression),
                     format(atom(Line), 'assign out[~d] = ~w;', [Bit, Expression]),
                     ( own_reader_takes(Line) -> Reader == own ; Reader == yosys )
                   ))
            ),
            Lines),
    append(["module top(input clk, rst, input [7:0] in, output [7:0] out);"|Lines], ["endmodule"], Module),
    in_new_directory(( write_lines('design.v', Module),
                       simulated_log(['design.v'], "", 200, 'log.csv'),
                       diagnose_circuit('design.v', 'log.csv', _, [report(Report)])
                     )),
    _{failing:Failing, unknown:Unknown} :< Report.

:- end_tests(tools).

:- begin_tests(names).

test(hierarchy, Gates == [n = nand-[a, b], 'u.t' = (not)-[n], y = (xor)-['u.t', n]]) :-
    gates(v, [ "module inner(input i, output o); wire t = ~i; assign o = t ^ i; endmodule",
               "module outer(input a, b, output y); nand (n, a, b); inner u(n, y); endmodule" ], [], Gates).

test(cells, Gates-Cells == [c = lut(0xe8)-[a, b, d], s = (xor)-[a, b, d], y = lut(7)-[c, s, a]]
                           -[c-'U1', s-'U1', y-'U2']) :-
    library_file(Library),
    read_lines(v, [ "module m(input a, b, d, output y);", "FA U1(.A(a), .B(b), .CI(d), .S(s), .CO(c));",
                    "AOI21 U2(.A(c), .B(s), .C(a), .Y(y));", "endmodule" ], [liberty(Library)], Facts, Notes),
    setof(Net = Kind-Pins, member(gate(Net, Kind, Pins), Facts), Gates),
    setof(Net-Cell, member(cell(Net, Cell), Notes), Cells).

test(flip_flop_with_no_net, Stored == ['F1'-d]) :-
    library_file(Library),
    read_lines(v, ["module m(input ck, d, output y); DFF F1(.CK(ck), .D(d), .QN(y)); endmodule"],
               [liberty(Library)], _, Notes),
    findall(Q-D, member(flip_flop(Q, D), Notes), Stored).

test(escaped_name_like_a_bit, Gates == ['\\w[0]' = (not)-[p], y = and-['\\w[0]', 'w[0]']]) :-
    gates(v, ["module m(input [1:0] w, input p, output y); assign \\w[0] = ~p, y = \\w[0] & w[0]; endmodule"],
          [], Gates).

test(wide_logic_belongs_to_its_net, Owners == [y]) :-
    read_lines(v, ["module m(input [31:0] a, output y); assign y = a == 7; endmodule"], [], _, Notes),
    setof(Owner, Net^member(inside(Net, Owner), Notes), Owners).

test(aiger_without_symbols, Gates == ['l0$next' = (not)-[i0], n8 = lut(2)-[i1, l0], o0 = (not)-[n8]]) :-
    gates(aag, ["aag 4 2 1 1 1", "4", "2", "6 5", "9", "8 2 7"], [], Gates).

test(blif, Gates == ['$n<1>' = nor-[a, 'b\u00e9'], y = (not)-['$n<1>']]) :-
    gates(blif, [".model m", ".inputs a b\u00e9", ".outputs y", ".names a b\u00e9 $n<1>", "00 1", ".names $n<1> y",
                 "1 0", ".end"], [], Gates).

test(flip_flop_with_a_reset_is_not_plain, Kind-Pins == lut(4)-[r, d]) :-
    gates(v, [ "module dff(input ck, r, d, output reg q); always @(posedge ck) q <= r ? 0 : d; endmodule",
               "module m(input ck, r, d, output y); dff f(ck, r, d, y); endmodule" ], [], [_ = Kind-Pins]).

:- end_tests(names).

:- begin_tests(unknowns).

test(x_may_be_anything, Revisions == [[], []]) :-
    with_file(v, ["module m(input s, a, output y); assign y = s ? 1'bx : a; endmodule"], File,
              load_circuit(File, stuck_at, dut)),
    findall(Revision, ( between(0, 1, Y), dut:revise(Revision, [observe([obs(s, 1), obs(a, 0), obs(y, Y)])]) ),
            Revisions).

test(x_is_not_simulated, Case == [obs(a, 1), obs(z, 0)]) :-
    with_file(v, ["module m(input a, output y, z); assign y = 1'bx, z = ~a; endmodule"], File,
              load_circuit(File, flip, dut)),
    simulate_circuit(dut, [], [obs(a, 1)], Case).

test(a_buffered_clock_need_not_be_observed, Revision == []) :-
    with_file(v, ["module m(input ck, d, output reg q); wire late = ck; always @(posedge late) q <= d; endmodule"],
              File, load_circuit(File, stuck_at, dut)),
    dut:revise(Revision, [observe([obs(d, 1), obs(q, 0)])]).

:- end_tests(unknowns).

:- begin_tests(files).

test(names_stay_data, [forall(member(Name, ['a b; shell touch x.v', '-o "x" #.v', '$(x) `x` *.v'])),
                       Gates-Files == [y]-[]]) :-
    in_new_directory(( make_directory('a; b'),
                       directory_file_path('a; b', Name, File),
                       write_lines('a; b/inner.vh', ["assign y = a + 1;"]),
                       write_lines(File, ["module m(input a, output y);", "`include \"inner.vh\"", "endmodule"]),
                       load_circuit(File, flip, dut),
                       directory_files('.', Entries),
                       exists_file(File)
                     )),
    subtract(Entries, ['.', '..', 'a; b'], Files),
    findall(Net, dut:gate(Net, _, _), Gates).

test(several_files_and_a_top, Gates == [z]) :-
    with_file(v, ["module one(input a, output y); assign y = a; endmodule"], One,
              with_file(v, ["module two(input a, output z); one u(a, z); endmodule",
                            "module three(input a, output w); assign w = ~a; endmodule"], Two,
                        load_circuit([One, Two], flip, dut, [top(two)]))),
    findall(Net, dut:gate(Net, _, _), Gates).

test(top_stays_data, error(domain_error(module_name, _))) :-
    read_lines(v, [], [top('m; shell')], _, _).

test(refused, [forall(member(Body-Expected,
                [ ["assign y = a +;"]-(2-yosys(_)),
                  ["wire w;", "assign y = a + w;"]-(2-undriven(w)),
                  ["", "and (y, a, w);"]-(3-undriven(w)),
                  ["assign y = a;", "assign y = b;"]-(3-driven_twice(y, 2)),
                  ["assign y = a + b, y = b;"]-(1-several_drivers(y)),
                  ["wire w = y + a;", "assign y = w;"]-(1-loop(y)),
                  ["", "NAND2X1 u(.A(a), .B(b), .Y(y));"]-(3-unknown_cell('NAND2X1')),
                  ["wire [1:0] w = a + b;", "assign y = w[2];"]-(3-yosys(_)),
                  ["assign y = a;", "endmodule", "module n(input a, output y); assign y = a;"]
                  -(0-several_tops([m, n]))
                ])),
               true(subsumes_term(Expected, Line-Problem))]) :-
    append(["module m(input a, b, output y);"|Body], ["endmodule"], Lines),
    catch(read_lines(v, Lines, [], _, _), error(syntax_error(netlist(Problem)), file(_, Line, _, _)), true),
    once(phrase(prolog:error_message(syntax_error(netlist(Problem))), _)).

test(without_yosys, [forall(member(Extension-Expected, [ blif-existence_error(program, yosys),
                                                         v-syntax_error(netlist(needs_yosys(width))) ])),
                     error(Expected)]) :-
    getenv('PATH', Path),
    setup_call_cleanup(setenv('PATH', '/nonexistent'),
                       read_lines(Extension, ["module m(input [1:0] a); wire y = a; endmodule"], [], _, _),
                       setenv('PATH', Path)).

:- end_tests(files).
