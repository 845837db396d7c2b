:- module(netlists,
          [ random_netlist/2,           % +GateCount, -Netlist
            adder_netlist/2,            % +Bits, -Netlist
            multiplier_netlist/2,       % +Bits, -Netlist
            module_netlist/2,           % +Module, -Netlist
            write_bench/2,              % +File, +Netlist
            write_verilog/2             % +File, +Netlist
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(random), [random_between/3, random_member/2]).

/** <module> Netlists of any size, for tests and benchmarks

A netlist is netlist(Inputs, Outputs, Gates). A gate is gate(Net, Kind, Pins), and
comes after those that drive its pins. Seed with set_random/1.
*/

%!  random_netlist(+GateCount, -Netlist) is det.
%
%   Mostly local wiring, and enough parity gates that deep nets still vary.
%   Every gate that no other reads is an output.

random_netlist(GateCount, netlist(Inputs, Outputs, Gates)) :-
    Width is max(3, round(2 * sqrt(GateCount))),
    bus(n, Width, Inputs),
    Last is Width + GateCount - 1,
    findall(Gate, ( between(Width, Last, Number), random_gate(Width, Number, Gate) ), Gates),
    setof(Net, Kind^Pins^member(gate(Net, Kind, Pins), Gates), Driven),
    findall(Pin, ( member(gate(_, _, Pins), Gates), member(Pin, Pins) ), AllPins),
    sort(AllPins, Read),
    ord_subtract(Driven, Read, Outputs).

random_gate(Width, Number, gate(Net, Kind, Pins)) :-
    atom_concat(n, Number, Net),
    random_member(Kind-Count, [and-2, nand-2, nand-2, or-2, nor-2, and-3, nor-3, nand-4,
                               xor-2, xor-2, xnor-2, xor-3, not-1, buf-1]),
    Previous is Number - Width,
    atom_concat(n, Previous, First),
    findall(Pin, ( between(2, Count, _), random_pin(Width, Number, Pin) ), Others),
    (   random(16) =:= 0
    ->  random_pin(Width, Number, Other),
        Pins = [Other|Others]
    ;   Pins = [First|Others]
    ).

random_pin(Width, Number, Pin) :-
    Lowest is max(0, Number - 4 * Width),
    Highest is Number - 1,
    random_between(Lowest, Highest, Source),
    atom_concat(n, Source, Pin).

bus(Name, Width, Nets) :-
    Last is Width - 1,
    findall(Net, ( between(0, Last, Bit), atom_concat(Name, Bit, Net) ), Nets).

%!  adder_netlist(+Bits, -Netlist) is det.
%
%   A ripple-carry adder. The inputs are a0..., then b0..., and the outputs are
%   the sum; each has its lowest bit first.

adder_netlist(Bits, netlist(Inputs, Outputs, Gates)) :-
    operands(Bits, As, Bs, Inputs),
    phrase(add(As, Bs, [], s, 0, Outputs), Gates).

%!  multiplier_netlist(+Bits, -Netlist) is det.
%
%   An array multiplier of about 6 * Bits^2 gates, with ports as for the adder.

multiplier_netlist(Bits, netlist(Inputs, Outputs, Gates)) :-
    operands(Bits, As, Bs, Inputs),
    phrase(multiply(Bs, As, [], Outputs), Gates).

operands(Bits, As, Bs, Inputs) :-
    bus(a, Bits, As),
    bus(b, Bits, Bs),
    append(As, Bs, Inputs).

multiply([], _, Sum, Sum) --> [].
multiply([B|Bs], As, Carried, [Lowest|Outputs]) -->
    products(As, B, Row),
    { atom_concat(B, '_s', Name) },
    add(Row, Carried, [], Name, 0, [Lowest|Sum]),
    multiply(Bs, As, Sum, Outputs).

products([], _, []) --> [].
products([A|As], B, [Net|Nets]) -->
    { atom_concat(A, B, Net) },
    [ gate(Net, and, [A, B]) ],
    products(As, B, Nets).

% A carry is a list of no net or one. The second operand may be the shorter.
add([], _, Carry, _, _, Carry) --> [].
add([A|As], Bs, Carry, Name, Bit, [Sum|Sums]) -->
    {   (   Bs = [B|Later]
        ->  Terms = [B|Carry]
        ;   Terms = Carry, Later = []
        ),
        atom_concat(Name, Bit, Place),
        Next is Bit + 1
    },
    column(Terms, A, Place, Sum, CarryOut),
    add(As, Later, CarryOut, Name, Next, Sums).

column([], A, _, A, []) --> [].
column([B|Carry], A, Sum, Sum, [Out]) -->
    { maplist(atom_concat(Sum), ['_p', '_g', '_t', '_c'], [Either, Both, Through, Out]) },
    (   { Carry = [In] }
    ->  [ gate(Either, xor, [A, B]), gate(Both, and, [A, B]), gate(Sum, xor, [Either, In]),
          gate(Through, and, [Either, In]), gate(Out, or, [Both, Through]) ]
    ;   [ gate(Sum, xor, [A, B]), gate(Out, and, [A, B]) ]
    ).

%!  module_netlist(+Module, -Netlist) is det.
%
%   The netlist that load_circuit/3 has put in Module.

module_netlist(Module, netlist(Inputs, Outputs, Gates)) :-
    findall(Net, Module:input(Net), Inputs),
    findall(Net, Module:output(Net), Outputs),
    findall(gate(Net, Kind, Pins),
            (   Module:constant(Net, Value), Kind = lut(Value), Pins = []
            ;   Module:gate(Net, Kind, Pins)
            ),
            Gates).

%!  write_bench(+File, +Netlist) is det.

write_bench(File, Netlist) :-
    setup_call_cleanup(open(File, write, Out), bench(Out, Netlist), close(Out)).

bench(Out, netlist(Inputs, Outputs, Gates)) :-
    forall(member(Net, Inputs), format(Out, 'INPUT(~w)~n', [Net])),
    forall(member(Net, Outputs), format(Out, 'OUTPUT(~w)~n', [Net])),
    forall(member(gate(Net, Kind, Pins), Gates),
           ( bench_kind(Kind, Word),
             atomic_list_concat(Pins, ', ', Text),
             format(Out, '~w = ~w(~w)~n', [Net, Word, Text])
           )).

bench_kind(lut(Table), Word) :-
    !,
    format(atom(Word), 'LUT 0x~16r ', [Table]).
bench_kind(Kind, Word) :-
    upcase_atom(Kind, Word).

%!  write_verilog(+File, +Netlist) is det.
%
%   Netlist has no LUT.

write_verilog(File, Netlist) :-
    setup_call_cleanup(open(File, write, Out), verilog(Out, Netlist), close(Out)).

verilog(Out, netlist(Inputs, Outputs, Gates)) :-
    maplist(commas, [Inputs, Outputs], [Ins, Outs]),
    format(Out, 'module generated(~w, ~w);~n  input ~w;~n  output ~w;~n', [Ins, Outs, Ins, Outs]),
    forall(member(gate(Net, Kind, Pins), Gates),
           ( commas([Net|Pins], Text),
             format(Out, '  ~w g_~w(~w);~n', [Kind, Net, Text])
           )),
    format(Out, 'endmodule~n', []).

commas(Nets, Text) :-
    atomic_list_concat(Nets, ', ', Text).
