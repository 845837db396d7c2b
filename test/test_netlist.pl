:- module(test_netlist, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck/circuit/netlist), []).
:- use_module(support/netlists).
:- use_module(support/simulator).
:- use_module(support/scratch).

% Our own readers alone. test_yosys.pl has what Yosys makes of the Verilog that they refuse.
read_netlist(File, Facts) :-
    read_netlist(File, Facts, _).

read_netlist(File, Facts, Notes) :-
    lamarck_circuit_netlist:netlist_format(File, Format),
    lamarck_circuit_netlist:own_netlist(Format, File, Facts, Notes).

facts(Extension, Lines, Facts) :-
    with_file(Extension, Lines, File, read_netlist(File, Facts)).

gates(Extension, Lines, Gates) :-
    facts(Extension, Lines, Facts),
    findall(Net = Kind-Pins, member(gate(Net, Kind, Pins), Facts), Unsorted),
    sort(Unsorted, Gates).

% The body of a module starts on line 2.
in_module(Body, ["module m(a, b, c, v); input a, b, c; input [3:0] v;"|Lines]) :-
    append(Body, ["endmodule"], Lines).

module_gates(Body, Gates) :-
    in_module(Body, Lines),
    gates(v, Lines, Gates).

% Every problem has a message, and is placed in its file.
refusal(Extension, Lines, Line-Problem) :-
    with_file(Extension, Lines, File, catch(read_netlist(File, _), Error, true)),
    Error = error(syntax_error(netlist(Problem)), file(File, Line, _, _)),
    once(phrase(prolog:error_message(syntax_error(netlist(Problem))), _)).

repeated(Count, Text, Repeated) :-
    findall(Text, between(1, Count, _), Texts),
    atomic_list_concat(Texts, Repeated).

:- begin_tests(bench).

test(spellings, [forall(member(Lines,
                  [ ["INPUT(a)", "INPUT(B)", "OUTPUT(y)", "n = BUFF(a)", "y = NAND(n, B)"],
                    ["input ( a )", "Input(B) # two", "\toutput(y)", "", "n=buf(a)", "y\u00A0=Nand(n,\u00A0B)"],
                    ["\uFEFFINPUT(a)\r", "INPUT(B)\r", "OUTPUT(y)\r", "n = BUF(a)\r", "y = NAND(n, B)\r"],
                    ["# old Mac\rINPUT(a, B)\rOUTPUT(y)\rn = BUF(a)\ry = NAND(n,\r B)\u001A"],
                    ["y = NAND(n, B)", "n = BUF(a)", "OUTPUT(y)", "OUTPUT(y)", "INPUT(a)", "INPUT(B)"]
                  ])),
                 Facts == [input(a), input('B'), output(y), gate(n, buf, [a]), gate(y, nand, [n, 'B'])]]) :-
    facts(bench, Lines, Facts).

test(names_stay_as_spelt, Gates == [input = and-['007', 'x[1].$\'y"', '\u00E9']]) :-
    gates(bench, ["INPUT(007, x[1].$'y\", \u00E9)", "input = AND(007, x[1].$'y\", \u00E9)"], Gates).

test(input_is_output, Facts == [input(a), output(a), gate(y, xor, [a, a, a])]) :-
    facts(bench, ["INPUT(a)", "OUTPUT(a)", "y = XOR(a, a, a)"], Facts).

test(constants, Facts == [constant('GND', 0), gate(k, lut(1), []), gate(z, lut(0), []),
                          gate(y, or, [k, 'GND'])]) :-
    facts(bench, ["k = vdd", "z = gnd()", "y = OR(k, GND)"], Facts).

test(a_net_may_be_called_vdd, Facts == [input(vdd), gate(y, not, [vdd])]) :-
    facts(bench, ["y = INV(vdd)", "INPUT(vdd)"], Facts).

test(luts, Gates == [w = lut(0x80000000000000000000000000000001)-[a, a, a, a, a, a, b],
                     y = lut(2)-[a, b]]) :-
    gates(bench, [ "INPUT(a, b)", "y = LUT 0x02 ( a, b )",
                   "w = lut 0X80000000000000000000000000000001(a, a, a, a, a, a, b)" ], Gates).

test(full_scan, Facts == [input(q), input(r), output(d), output(q), constant(gnd, 0),
                          gate(d, not, [q]), idle(r)]) :-
    facts(bench, ["q = DFF(d)", "d = NOT(q)", "r = DFFRSE(q, gnd, gnd, gnd, gnd)"], Facts).

test(refused, [forall(member(Lines-Expected,
                [ ["y = AND(a, b)", "z = NOT(b)"]-(2-undriven(b)),
                  ["", "OUTPUT(y)"]-(3-undriven(y)),
                  ["y = NOT(a)", "y = BUF(a)"]-(3-driven_twice(y, 2)),
                  ["a = vdd"]-(2-driven_twice(a, 1)),
                  ["y = MAJ(a, a, a)"]-(2-unknown_gate('MAJ')),
                  ["z = NOT(x)", "x = AND(a, y)", "y = NOT(x)"]-(3-loop(x)),
                  ["x = BUF(x)"]-(2-loop(x)),
                  ["y = NOT(a, a)"]-(2-one_pin(y)),
                  ["y = DFF(a, a)"]-(2-one_pin(y)),
                  ["y = DFFRSE(a, a, gnd, gnd, gnd)"]-(2-live_control(y)),
                  ["y = AND()"]-(2-no_pins(y)),
                  ["y = AND(a, a", "z = NOT(a)"]-(2-expected('"," or ")"', z)),
                  ["y = AND(a,"]-(2-expected('a name', '')),
                  ["y = LUT 0x1f (a, a)"]-(2-table_size('0x1f')),
                  ["y = LUT 0xg (a)"]-(2-expected('a truth table in hexadecimal', '0xg')),
                  ["y = LUT 0x1 (a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a)"]
                  -(2-limit('inputs of a truth table', 16))
                ])),
               Found == Expected]) :-
    refusal(bench, ["INPUT(a)"|Lines], Found).

test(empty, Found == 1-empty) :-
    refusal(bench, ["# nothing"], Found).

test(long_name, Found == 1-limit('bytes in a name', 1024)) :-
    repeated(1025, a, Name),
    refusal(bench, [Name], Found).

test(deep_chain, First == gate(n0, not, [a])) :-
    findall(Line, ( between(1, 100000, I),
                    Net is 100001 - I, Pin is Net - 1,
                    format(string(Line), 'n~d = NOT(n~d)', [Net, Pin])
                  ), Lines),
    append(Lines, ["n0 = NOT(a)", "INPUT(a)"], All),
    facts(bench, All, [_, First|_]).

:- end_tests(bench).

:- begin_tests(verilog).

test(primitives, Gates == [k = nor-[a, '1\'b0'], 'n.1[0]' = nand-[a, b], o = not-[c], p = not-[c],
                           y = xor-['n.1[0]', 'v[2]', c]]) :-
    module_gates([ "wire unused, \\n.1[0] ; /* two", "lines */ (* keep = 1 *)",
                   "nand #1.5 g1(\\n.1[0] , a, b); // comment",
                   "xor (y, \\n.1[0] , v[2], c);", "not #(1, 2) g2(o, p, c);", "nor (k, a, 0);"
                 ], Gates).

test(ports_in_the_header, Facts == [input('a[0]'), input('a[1]'), input(c), output('y[-1]'),
                                    output('y[-2]'), gate('y[-1]', buf, ['a[0]']),
                                    gate('y[-2]', buf, ['a[1]']), idle(c)]) :-
    facts('V', [ "`timescale 1ns / 1ps",
                 "module m(input wire [0:1] a, input c, output [-1:-2] y);",
                 "assign y = a;", "endmodule" ], Facts).

test(assignments, [forall(member(Expression-Expected,
                    [ "a"-(buf-[a]), "~a"-(not-[a]), "!(a)"-(not-[a]), "a & b & c"-(and-[a, b, c]),
                      "~(a | (b || c))"-(nor-[a, b, c]), "a ~^ b"-(xnor-[a, b]), "1'h1"-(lut(1)-[]),
                      "a & ~b"-(lut(2)-[a, b]), "c ? b : a"-(lut(0xd8)-[c, b, a])
                    ])),
                   Gate == Expected]) :-
    format(string(Line), 'assign y = ~s;', [Expression]),
    module_gates([Line], [y = Gate]).

test(precedence_and_wide_tables, Wrong == []) :-
    module_gates(["wire y = a | b ^ c & ~v[0] ? v[1] && v[2] || v[3] : ~a ^ v[3] & 1;"],
                 [y = Kind-Pins]),
    Nets = [a, b, c, 'v[0]', 'v[1]', 'v[2]', 'v[3]'],
    findall(Case, cube(Nets, Case), Inputs),
    simulated_cases(netlist(Nets, [y], [gate(y, Kind, Pins)]), [], Inputs, Cases),
    findall(Case, ( member(Case, Cases),
                    maplist(arg(2), Case, [A, B, C, V0, V1, V2, V3, Y]),
                    (   A \/ (B xor (C /\ (1 - V0))) =:= 1
                    ->  Y =\= (V1 /\ V2) \/ V3
                    ;   Y =\= (1 - A) xor V3
                    )
                  ), Wrong).

test(buses, Gates == [p = lut(1)-[], q = lut(0)-[], 'w[0]' = and-['v[2]', b],
                      'w[1]' = and-['v[3]', a], 'w[2]' = lut(0)-[]]) :-
    module_gates(["wire [2:0] w;", "assign w[1:0] = v[3:2] & {a, b}, {w[2], p, q} = 2;"], Gates).

test(flip_flops, Ports == [input(ck), input(q), input(r), input(s), output(d), output(q), output(r)]) :-
    facts(v, [ "module m(ck); input ck; reg s = 0;",
               "dff one(ck, q, d); DFF two(.D(q), .CK(ck), .QN(), .Q(r)); not (d, s);",
               "always @(posedge ck) s <= r;", "endmodule",
               "module dff(CK, Q, D); always @(posedge CK) Q <= D; endmodule"
             ], Facts),
    once(append(Ports, [gate(d, not, [s])|_], Facts)).

test(notes, Notes == [flip_flop(q, a), clock(q, falling, c), flip_flop(r, b), clock(r, rising, c), cell(y, g),
                      cell(r, f), bus(v, 3, 0), bus(w, -1, 2)]) :-
    in_module(["wire [-1:2] w; always @(negedge c) q <= a; not g(y, q); dff f(.D(b), .Q(r), .CK(c));"], Lines),
    with_file(v, Lines, File, read_netlist(File, _, Notes)).

test(dff_that_does_more, [forall(member(Body, [ "always @(posedge C) Q <= ~D;", "assign Q = D;",
                                                "always @(posedge C) begin Q <= D; Q <= 0; end" ])),
                          Found == 1-flip_flop_body(dff)]) :-
    format(string(Line), 'module dff(C, Q, D); input C, D; output Q; ~s endmodule', [Body]),
    refusal(v, [Line, "module m(input c, d); dff f(c, q, d); endmodule"], Found).

test(refused, [forall(member(Body-Expected,
                [ ["and (y, a, x);"]-(2-undriven(x)),
                  ["buf (y, a);", "assign y = b;"]-(3-driven_twice(y, 2)),
                  ["NAND2X1 u1(.A(a), .B(b), .Y(y));"]-(2-unknown_cell('NAND2X1')),
                  ["AND u1(a, b, y);"]-(2-unknown_cell('AND')),
                  ["assign x = y & a;", "assign y = x;"]-(2-loop(x)),
                  ["buf (y, v[4]);"]-(2-bad_range(v)),
                  ["buf (y, a[0]);"]-(2-bad_range(a)),
                  ["wire [1:0] w = v[0:1];"]-(2-bad_range(v)),
                  ["assign w = a;", "wire [1:0] w;"]-(3-bad_range(w)),
                  ["assign y = v;"]-(2-width),
                  ["assign y = ~(a ^ 1) ? b : c;"]-(2-width),
                  ["assign y = !(~a | 0);"]-(2-width),
                  ["assign y = a && ~1;"]-(2-width),
                  ["wire [1:0] w = {a, 1};"]-(2-width),
                  ["and (y, a, 2);"]-(2-width),
                  ["wire [39:0] w = 4294967295;"]-(2-bad_number('4294967295')),
                  ["assign y = \\v[0] ;"]-(2-bit_like('v[0]')),
                  ["dff f(.CK(a), .D(b), .Q(y), .RN(c));"]-(2-flip_flop_ports(dff)),
                  ["always @(posedge a or posedge b) y <= c;"]-(2-expected('")"', or)),
                  ["and (y, a, ~b);"]-(2-not_a_net),
                  ["assign y = 1'bx;"]-(2-bad_number('1\'bx')),
                  ["assign y = a + b;"]-(2-expected('";"', +)),
                  ["dff f(a, y, b);"]-(2-flip_flop_ports(dff)),
                  ["always @(posedge a)", "if (b) y <= c;"]-(3-condition(if)),
                  ["", "/* open"]-(3-unclosed('/*')),
                  ["wire [65536:0] w;"]-(2-limit('bits in a bus', 65536)),
                  ["endmodule", "module other;"]-(3-second_module(other))
                ])),
               Found == Expected]) :-
    in_module(Body, Lines),
    refusal(v, Lines, Found).

test(cut_short, Found == 2-expected(endmodule, '')) :-
    refusal(v, ["module m(a);", "input a;"], Found).

test(deep_nesting, Found == 2-limit('levels in an expression', 200)) :-
    repeated(100000, '(', Open),
    atom_concat('assign y = ', Open, Line),
    in_module([Line], Lines),
    refusal(v, Lines, Found).

test(long_expression, Count == 100001) :-
    repeated(100000, ' ^ b', Chain),
    atomic_list_concat(['assign y = a', Chain, ;], Line),
    module_gates([Line], [y = xor-Pins]),
    length(Pins, Count).

test(agrees_with_bench, [FromBench, FromVerilog] == [Sorted, Sorted]) :-
    set_random(seed(1)),
    random_netlist(500, Netlist),
    Netlist = netlist(_, _, Gates),
    sort(Gates, Sorted),
    written_gates(bench, write_bench, Netlist, FromBench),
    written_gates(v, write_verilog, Netlist, FromVerilog).

written_gates(Extension, Writer, Netlist, Gates) :-
    with_file(Extension, [], File, ( call(Writer, File, Netlist), read_netlist(File, Facts) )),
    setof(gate(Net, Kind, Pins), member(gate(Net, Kind, Pins), Facts), Gates).

cube([], []).
cube([Net|Nets], [obs(Net, Value)|Case]) :-
    between(0, 1, Value),
    cube(Nets, Case).

:- end_tests(verilog).
