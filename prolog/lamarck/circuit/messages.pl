:- module(lamarck_circuit_messages, []).

/** <module> What is said about netlists and test vectors
*/

:- multifile prolog:error_message//1, prolog:message//1.

prolog:error_message(syntax_error(netlist(Problem))) -->
    netlist_problem(Problem).
prolog:error_message(existence_error(input_value, Net)) -->
    [ 'The input ~q has no value: observe it, or load the circuit with the fault model unknown'-
      [Net]
    ].
prolog:error_message(syntax_error(vectors(Problem))) -->
    log_problem(Problem).
prolog:error_message(domain_error(one_clock, One-Other)) -->
    [ 'The flip-flops ~w and ~w have different clocks or edges, so a row cannot be a clock cycle: \c
       diagnose them with scan'-[One, Other] ].
prolog:error_message(domain_error(input_clock, Q-Net)) -->
    [ 'The clock ~w of the flip-flop ~w is no input, so a row cannot be a clock cycle: write an enable \c
       instead, or diagnose it with scan'-[Net, Q] ].

prolog:message(lamarck(mostly_unknown(Path, Unknown, Bits, Inputs))) -->
    [ url(Path), ': No bit fails, but ~D of the ~D could not be predicted'-[Unknown, Bits] ],
    absent(Inputs).

%!  log_problem(+Problem)// is semidet.

log_problem(not_a_bit(Net, Value)) -->
    [ 'The net ~w has the value ~w: give 0, 1, L or H, or X if it was not observed'-[Net, Value] ].
log_problem(not_a_word(Bus, Width, Value)) -->
    [ 'The bus ~w has ~d bits, and the value ~w: give a digit for each, write a number that fits as in \c
       0x1f, or pass radix(2), radix(10) or radix(16)'-[Bus, Width, Value] ].
log_problem(repeated(Net)) -->
    [ 'Two columns give ~w: remove one'-[Net] ].
log_problem(clock_changes(Net)) -->
    [ 'The clock ~w changes from row to row, but each row is a whole cycle: keep only the last row before \c
       each tick'-[Net] ].
log_problem(no_rows) -->
    [ 'The log has no row: give a row for each test vector below the header' ].
log_problem(no_outputs) -->
    [ 'The log has no value of an output, so any circuit would pass: add the columns of the outputs' ].
log_problem(no_state) -->
    [ 'The circuit has flip-flops, and the log gives none of their states: pass sequential(true) if its \c
       rows are clock cycles, or add a column for each flip-flop that was scanned in' ].
log_problem(unpredictable(Inputs)) -->
    [ 'No output in the log can be predicted, since each rests on an unknown input or state' ],
    absent(Inputs).

%!  absent(+Inputs:list(atom))// is det.

absent([]) -->
    [].
absent([Input|Inputs]) -->
    [ '. These inputs have no column: ~W'-[[Input|Inputs], [max_depth(10), spacing(next_argument)]] ].

%!  netlist_problem(+Problem)// is semidet.

netlist_problem(empty) -->
    [ 'The file has no inputs and no gates: give a netlist in .bench form, Verilog, BLIF or AIGER' ].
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
    [ 'Unknown cell or statement ~w: give its module or, with liberty(File), its library'-[Kind] ].
netlist_problem(needs_yosys(Problem)) -->
    netlist_problem(Problem),
    [ nl, 'Without Yosys, only flat structural Verilog is read. For more, install it (Debian: yosys)' ].
netlist_problem(yosys(Message)) -->
    [ 'Yosys cannot read this: ~w'-[Message] ].
netlist_problem(several_tops(Modules)) -->
    [ 'No other module uses any of ~w: choose one with the option top(Name)'-[Modules] ].
netlist_problem(several_drivers(Net)) -->
    [ 'The net ~w has several drivers: leave it one'-[Net] ].
netlist_problem(open_pin(Net)) -->
    [ 'The logic of ~w reads a pin that is not connected: connect it'-[Net] ].
netlist_problem(bit_like(Name)) -->
    [ 'The escaped name ~w is spelt like a bit of a bus: rename it'-[Name] ].
netlist_problem(flip_flop_body(Module)) -->
    [ 'The module ~w does more than store D in Q: flatten the design'-[Module] ].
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
    [ 'This ~w must have Q, D and no more than a clock: connect them by name, or define the module'-[Cell] ].
netlist_problem(condition(_)) -->
    [ 'This flip-flop has a reset or an enable: turn that into gates (in Yosys, by dffunmap)' ].
netlist_problem(second_module(Name)) -->
    [ 'The module ~w is the second in the file: flatten the design into one'-[Name] ].
netlist_problem(limit(Things, Limit)) -->
    [ 'The limit of ~D ~w is passed here: split the design'-[Limit, Things] ].
