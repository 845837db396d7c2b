:- module(lamarck_circuit_messages, []).

/** <module> What is said about netlists and test vectors
*/

:- multifile prolog:error_message//1.

prolog:error_message(syntax_error(netlist(Problem))) -->
    netlist_problem(Problem).
prolog:error_message(existence_error(input_value, Net)) -->
    [ 'The input ~q has no value: observe it, or load the circuit with the fault model unknown'-
      [Net]
    ].
prolog:error_message(syntax_error(vectors(not_a_bit(Net, Value)))) -->
    [ 'The net ~w has the value ~w: give 0 or 1, or x if it was not observed'-[Net, Value] ].

%!  netlist_problem(+Problem)// is semidet.

netlist_problem(empty) -->
    [ 'The file has no inputs and no gates: give a netlist in .bench form or structural Verilog' ].
netlist_problem(expected(Wanted, '')) -->
    !,
    [ 'The file ends where ~w should come'-[Wanted] ].
netlist_problem(expected(Wanted, Found)) -->
    [ 'Expected ~w, but found ~w'-[Wanted, Found] ],
    (   { Found == module, Wanted \== module }
    ->  [ nl, 'If this is Verilog, end the name of the file in .v' ]
    ;   []
    ).
netlist_problem(unclosed(Opening)) -->
    [ 'The ~w on this line is never closed: close it'-[Opening] ].
netlist_problem(undriven(Net)) -->
    [ 'Nothing drives the net ~w: correct its name, or make it an input or give it a gate'-[Net] ].
netlist_problem(driven_twice(Net, Line)) -->
    [ 'The net ~w is driven here and on line ~d: rename or remove one'-[Net, Line] ].
netlist_problem(loop(Net)) -->
    [ 'The net ~w is on a combinational loop: cut the loop, or put a DFF in it'-[Net] ].
netlist_problem(no_pins(Net)) -->
    [ 'The gate that drives ~w has no inputs: give it one at least'-[Net] ].
netlist_problem(one_pin(Net)) -->
    [ 'The gate that drives ~w takes exactly one input: give it one'-[Net] ].
netlist_problem(live_control(Net)) -->
    [ 'The flip-flop that drives ~w has a control pin that is not gnd: write that logic as gates \c
       before a DFF'-[Net] ].
netlist_problem(unknown_gate(Kind)) -->
    [ 'Unknown gate ~w: use AND, NAND, OR, NOR, XOR, XNOR, NOT, BUF, DFF, LUT, vdd or gnd'-[Kind] ].
netlist_problem(unknown_cell(Kind)) -->
    [ 'Unknown gate or statement ~w: use and, nand, or, nor, xor, xnor, not, buf, dff or assign'-
      [Kind]
    ].
netlist_problem(table_size(Table)) -->
    [ 'The truth table ~w has more rows than its inputs can select: shorten it'-[Table] ].
netlist_problem(bad_number(Number)) -->
    [ 'The number ~w is malformed, too large or has x or z bits: write one such as 4\'b0110'-
      [Number]
    ].
netlist_problem(bad_range(Bus)) -->
    [ 'These indices do not fit a declaration of ~w above: declare the bus so that they do'-[Bus] ].
netlist_problem(width) -->
    [ 'Signals of different widths meet here: select as many bits of each' ].
netlist_problem(not_a_net) -->
    [ 'An expression stands where a net must: assign it to a wire, and use the wire' ].
netlist_problem(flip_flop_ports(Cell)) -->
    [ 'The ports Q and D of this ~w are not both known: connect them by name, or define the module'-
      [Cell]
    ].
netlist_problem(condition(_)) -->
    [ 'This flip-flop has a reset or an enable: turn that into gates (in Yosys, by dffunmap)' ].
netlist_problem(second_module(Name)) -->
    [ 'The module ~w is the second in the file: flatten the design into one'-[Name] ].
netlist_problem(limit(Things, Limit)) -->
    [ 'The limit of ~D ~w is passed here: split the design'-[Limit, Things] ].
