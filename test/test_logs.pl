:- module(test_logs, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).
:- use_module(support/scratch).

design(pair, bench, ["INPUT(a, b, ck)", "OUTPUT(z)", "y = AND(a, b)", "z = NOT(y)"]).
design(buses, v, ["module m(input [0:1] a, output [4:0] y); assign y = {a, a, 1'b0}; endmodule"]).
design(undeclared, bench, ["INPUT(a[0], a[1])", "y<0> = NOT(a[0])", "y<1> = NOT(a[1])"]).
design(scan, v, ["module m(input ck, a); dff f(.CK(ck), .Q(q), .D(d)); xor (d, q, a); endmodule"]).

vectors(Design, Lines, Options, Cases) :-
    design(Design, Extension, Netlist),
    with_file(Extension, Netlist, File, load_circuit(File, flip, dut)),
    with_file(csv, Lines, Log, read_vectors(Log, dut, Cases, Options)).

% The bits of y[4:0] that one cell gives.
word(Cell, Options, Word) :-
    atom_concat('00,', Cell, Line),
    vectors(buses, ["a,y", Line], Options, [Case]),
    findall(Level,
            ( member(Net, ['y[4]', 'y[3]', 'y[2]', 'y[1]', 'y[0]']),
              ( memberchk(obs(Net, Level), Case) -> true ; Level = x )
            ),
            Levels),
    atomic_list_concat(Levels, Word).

:- begin_tests(layout).

test(spellings, [forall(member(Lines,
                  [ ["b,a,z", "1,0,1", "1,1,x"],
                    ["B;A;Z", "1,00;0E+00;H", "1;h;Z"],
                    ["b,a,z", "H,L,H", "h,1,z"],
                    ["Results", "", "b,a,z", "1.0,0.0,1.0", "TRUE,1,"],
                    ["b a z", "1 0 1", "1 1 -"],
                    ["# lot 7, wafer 2", "  b   a \t z  \r", "", "// first", "  H   L \t H\r", "  1   1 \t ?\r"],
                    ["\uFEFFb  a  z", "1  0  1", "1  1  X"],
                    ["b\ta\tz", "1\t0\t1", "1\t1\t"]
                  ])),
                 Cases == [[obs(b, 1), obs(a, 0), obs(z, 1)], [obs(b, 1), obs(a, 1)]]]) :-
    vectors(pair, Lines, [], Cases).

test(ignored, Cases == [[obs(b, 1), obs(a, 0), obs(z, 1)], [obs(b, 1), obs(a, 1), obs(y, 0)]]) :-
    vectors(pair, ["test;b;a;y;z", "t1;1;0;X;1", "units;-;-;-;-", "2;1;1;0;"], [ignore([test])], Cases).

test(inputs_only, Cases == [[obs(a, 0), obs(b, 1)]]) :-
    vectors(pair, ["a,b", "0,1"], [inputs_only(true)], Cases).

test(refused, [forall(member(Lines-Expected,
                [ ["a,b,z", "0,0,1", "1,1,0", "0,1,2"]-(4-vectors(not_a_bit(z, 2))),
                  ["a b z", "", "0 0 high"]-(3-vectors(not_a_bit(z, high))),
                  ["a b z", "0 0 1", "1 1 0", "0 1"]-(4-table(field_count(2, 3))),
                  ["a,b,z,z", "0,0,1,1"]-(1-vectors(repeated(z))),
                  ["a,b,z"]-(1-vectors(no_rows)),
                  ["a,b", "0,0"]-(1-vectors(no_outputs)),
                  ["a,b,z", "0,0,X"]-(1-vectors(no_outputs))
                ])),
               Line-Problem == Expected]) :-
    catch(vectors(pair, Lines, [], _), error(syntax_error(Problem), file(_, Line, _, _)), true),
    once(phrase(prolog:error_message(syntax_error(Problem)), _)).

test(unknown_column, error(existence_error(net, zz))) :-
    vectors(pair, ["a,b,zz", "0,0,0"], [], _).

test(absent_input, throws(error(existence_error(input_value, b), file(_, 2, _, _)))) :-
    vectors(pair, ["a,z", "0,1"], [], _).

test(no_circuit, error(existence_error(circuit, nowhere))) :-
    read_vectors('none.csv', nowhere, _).

:- end_tests(layout).

:- begin_tests(values).

test(unknown_input, [forall(member(Rows-Expected, [["1,X,0", "1,Z,1"]-[], ["0,X,0"]-[ab(_)]])),
                     true(subsumes_term(Expected, Revision))]) :-
    vectors(pair, ["a,b,z"|Rows], [], Cases),
    dut:revise(Revision, [cases(Cases)]).

test(words, [forall(member(Cell-Options-Expected,
              [ '00101'-[]-'00101', 'HLxZ1'-[]-'10xx1', '1_0101'-[]-'10101', '0x101'-[]-'0x101', '0x1f'-[]-'11111',
                '0b11'-[]-'00011', '5\'h1x'-[]-'1xxxx', '\'d17'-[]-'10001', '0'-[]-'00000', '1'-[]-'00001',
                '10'-[radix(2)]-'00010', '10'-[radix(10)]-'01010', '10'-[radix(16)]-'10000',
                '0B'-[radix(16)]-'01011', '1E'-[radix(16)]-'11110', '0x1'-[radix(2)]-'000x1'
              ])),
             Word == Expected]) :-
    word(Cell, Options, Word).

test(bad_words, [forall(member(Cell-Options, ['10'-[], '101010'-[], '0x20'-[], '32'-[radix(10)], '1x'-[radix(10)]])),
                 error(syntax_error(vectors(not_a_word(y, 5, _))))]) :-
    word(Cell, Options, _).

test(wide_bus, [forall(member(Width, [17, 19, 64, 400])), Ones == Expected]) :-
    format(string(Line), 'module m(input [1:~d] a, output y); assign y = a[1]; endmodule', [Width]),
    with_file(v, [Line], File, load_circuit(File, flip, dut)),
    Column is Width - 1,
    format(string(Row), '1~`0t~*|1,1', [Column]),
    with_file(csv, ["a,y", Row], Log, read_vectors(Log, dut, [Case])),
    findall(Net, member(obs(Net, 1), Case), Ones),
    format(atom(Last), 'a[~d]', [Width]),
    Expected = ['a[1]', Last, y].

test(order_of_bits, [forall(member(Design-Lines-Expected,
                      [ buses-["a,y[2:1]", "10,01"]-[obs('a[0]', 1), obs('a[1]', 0), obs('y[2]', 0), obs('y[1]', 1)],
                        undeclared-["a,y", "10,X1"]-[obs('a[1]', 1), obs('a[0]', 0), obs('y<0>', 1)]
                      ])),
                     Case == Expected]) :-
    vectors(Design, Lines, [], [Case]).

test(captured, [forall(member(Header, ["a,q,d", "a,q,q'", "a,q,q", "a,q,q.D", "a,q,f", "a,f/Q,f/D", "a q q"])),
                Case == [obs(a, 1), obs(q, 0), obs(d, 1)]]) :-
    ( sub_string(Header, _, _, _, " ") -> Row = "1 0 1" ; Row = "1,0,1" ),
    vectors(scan, [Header, Row], [], [Case]).

:- end_tests(values).
