:- module(lamarck_circuit_yosys_design,
          [ read_design/3               % +Json, +Source, -Design
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload(library(readutil), [read_line_to_string/2]).

/** <module> The design that Yosys has written

Yosys numbers the bits of a flat module, and lists all the names that each has. A _design_ is a dict:

  | `inputs`, `outputs` | Bit-Net for each bit of a port |
  | `names`             | Bit-name(Net, Source), with the one name that the user knows best |
  | `instances`         | Bit-Cell, if a cell of a library drives it |
  | `buses`             | bus(Name, Left, Right) |
  | `drivers`           | Bit-Expression, or Bit-register(Clock, Data, Set, Reset) or Bit-latch(Enable, Data) |

An _expression_ is a bit, '0', '1', `x`, not(A), and(A, B), or(A, B), xor(A, B) or mux(Select, IfLow, IfHigh).
A Clock is Edge-Expression, or `none`. A Source is the file and the line of a declaration, as text.
*/

%!  read_design(+Json:text, +Source:pair, -Design:dict) is det.
%
%   Source is the Format-Path of the main file. The JSON of Yosys is also a term, and Prolog's own
%   reader takes a quarter of the time of library(http/json).

read_design(Json, Source, design{inputs:Inputs, outputs:Outputs, names:Names, instances:Instances,
                                 buses:Buses, drivers:Drivers}) :-
    term_string(Term, Json, [double_quotes(atom), module(system)]),
    field(Term, modules, Modules),
    (   field(Modules, _, Module),
        attribute(Module, top, _)
    ->  true
    ;   throw(refused(empty, ''))
    ),
    once(field(Module, ports, Ports)),
    once(field(Module, cells, Cells)),
    once(field(Module, netnames, Wires)),
    findall(Driver, ( field(Cells, _, Cell), cell_driver(Cell, Driver) ), Drivers),
    naming(Source, Naming),
    findall(Rank-Claim, claim(Ports, Wires, Naming, Rank, Claim), Unsorted),
    keysort(Unsorted, Ranked),
    pairs_values(Ranked, Claims),
    setup_call_cleanup(trie_new(Taken), maplist(granted(Taken), Claims, Granted), trie_destroy(Taken)),
    findall(Bit-Net, ( member(Bit-name(Net, _, Role), Granted), is_input(Role, Bit, Drivers) ), Inputs),
    findall(Bit-Net, ( member(Bit-name(Net, _, Role), Granted), is_output(Role, Bit, Drivers) ), Outputs),
    findall(Bit-name(Net, Where), ( member(Bit-name(Net, Where, _), Granted), integer(Bit) ), Aliases),
    sort(1, @<, Aliases, Names),
    findall(Instance, instance(Wires, Instance), Instances),
    findall(Bus, bus(Wires, Bus), Buses).

%!  field(+Object, ?Key:atom, -Value) is nondet.

field({Members}, Key, Value) :-
    among(Members, Key:Value).

%!  among(+Members, ?Member) is nondet.

among(Members, Member) :-
    (   Members = (First, Rest)
    ->  ( Member = First ; among(Rest, Member) )
    ;   Member = Members
    ).

%!  attribute(+Object, +Key:atom, -Value) is semidet.

attribute(Object, Key, Value) :-
    field(Object, attributes, Attributes),
    !,
    field(Attributes, Key, Value),
    !.

%!  optional(+Object, +Key:atom, +Default, -Value) is det.

optional(Object, Key, Default, Value) :-
    ( field(Object, Key, Given) -> Value = Given ; Value = Default ).

%!  source(+Object, -Source:atom) is det.

source(Object, Source) :-
    ( attribute(Object, src, Given) -> Source = Given ; Source = '' ).

%!  cell_driver(+Cell, -Driver:pair) is semidet.
%
%   Fails for an assertion, and for a cell with no connections, such as a filler.

cell_driver(Cell, Bit-Driver) :-
    once(field(Cell, type, Type)),
    once(field(Cell, connections, Connections)),
    (   cell_type(Type, Pins, Driver)
    ->  maplist(connected(Connections), Pins, [Bit|_])
    ;   Connections \== {},
        \+ memberchk(Type, ['$assert', '$assume', '$cover', '$print', '$check', '$specify2', '$specify3',
                            '$specrule']),
        source(Cell, Source),
        throw(refused(unknown_cell(Type), Source))
    ).

%!  connected(+Connections, +Pin:pair, -Bit) is det.

connected(Connections, Name-Bit, Bit) :-
    ( field(Connections, Name, [Given]), Given \== z -> Bit = Given ; Bit = x ).

%!  cell_type(?Type:atom, ?Pins:list(pair), ?Driver) is nondet.
%
%   The output is the first of Pins.

cell_type('$_BUF_', ['Y'-_, 'A'-A], A).
cell_type('$_NOT_', ['Y'-_, 'A'-A], not(A)).
cell_type('$_AND_', ['Y'-_, 'A'-A, 'B'-B], and(A, B)).
cell_type('$_OR_', ['Y'-_, 'A'-A, 'B'-B], or(A, B)).
cell_type('$_XOR_', ['Y'-_, 'A'-A, 'B'-B], xor(A, B)).
cell_type('$_XNOR_', ['Y'-_, 'A'-A, 'B'-B], not(xor(A, B))).
cell_type('$_MUX_', ['Y'-_, 'S'-S, 'A'-A, 'B'-B], mux(S, A, B)).
cell_type('$_MUX4_', ['Y'-_, 'S'-S, 'T'-T, 'A'-A, 'B'-B, 'C'-C, 'D'-D], mux(T, mux(S, A, B), mux(S, C, D))).
cell_type('$_TBUF_', ['Y'-_, 'E'-E, 'A'-A], mux(E, x, A)).
cell_type('$_FF_', ['Q'-_, 'D'-D], register(none, D, '0', '0')).
cell_type('$_DFF_P_', ['Q'-_, 'C'-C, 'D'-D], register(rising-C, D, '0', '0')).
cell_type('$_DFF_N_', ['Q'-_, 'C'-C, 'D'-D], register(falling-C, D, '0', '0')).
cell_type('$_DFFSR_PPP_', ['Q'-_, 'C'-C, 'D'-D, 'S'-S, 'R'-R], register(rising-C, D, S, R)).
cell_type('$_DFFSR_NPP_', ['Q'-_, 'C'-C, 'D'-D, 'S'-S, 'R'-R], register(falling-C, D, S, R)).
cell_type('$_DLATCH_P_', ['Q'-_, 'E'-E, 'D'-D], latch(E, D)).

%!  claim(+Ports, +Wires, +Naming, -Rank, -Claim) is nondet.
%
%   Claim is Bit-name(Spellings, Source, Role). Ports rank first, in their order, and then the wires
%   that are highest in the hierarchy.

claim(Ports, Wires, Naming, Rank, Bit-name(Spellings, Source, Role)) :-
    (   findall(Key-Src, ( field(Wires, Key, Each), attribute(Each, src, Src) ), Pairs),
        dict_pairs(Sources, sources, Pairs),
        field(Ports, Name, Wire),
        once(field(Wire, direction, Role)),
        ( Role == input -> Rank = 0-0 ; Rank = 0-1 ),
        ( get_dict(Name, Sources, Source) -> true ; Source = '' ),
        ( shown_name(Naming, Name, Wire, Shown) -> true ; Shown = Name )
    ;   field(Wires, Name, Wire),
        \+ attribute(Wire, lamarck_inner, _),
        shown_name(Naming, Name, Wire, Shown),
        depth(Name, Wire, Depth),
        Rank-Role = 1-Depth-wire,
        source(Wire, Source)
    ),
    wire_bit(Shown, Wire, Bit, Spellings).

%!  depth(+Name:atom, +Wire, -Depth:nonneg) is det.

depth(Name, Wire, Depth) :-
    (   attribute(Wire, hdlname, Path)
    ->  atomic_list_concat(Steps, ' ', Path)
    ;   atomic_list_concat(Steps, '.', Name)
    ),
    length(Steps, Depth).

%!  wire_bit(+Name:atom, +Wire, -Bit, -Spellings:list(atom)) is nondet.
%
%   From the leftmost bit. The second spelling is for a bit of a bus and an escaped name that look alike.

wire_bit(Name, Wire, Bit, [Plain, Escaped]) :-
    once(field(Wire, bits, Bits)),
    (   wire_range(Wire, Left, Right)
    ->  reverse(Bits, FromLeft),
        nth0(Place, FromLeft, Bit),
        Index is Left + Place * sign(Right - Left),
        format(atom(Plain), '~w[~d]', [Name, Index]),
        format(atom(Escaped), '\\~w [~d]', [Name, Index])
    ;   Bits = [Bit],
        Plain = Name,
        atom_concat(\, Name, Escaped)
    ).

%!  wire_range(+Wire, -Left:integer, -Right:integer) is semidet.

wire_range(Wire, Left, Right) :-
    once(field(Wire, bits, Bits)),
    optional(Wire, offset, 0, Low),
    length(Bits, Width),
    ( Width > 1 -> true ; Low =\= 0 ),
    High is Low + Width - 1,
    ( field(Wire, upto, 1) -> Left-Right = Low-High ; Left-Right = High-Low ).

%!  granted(+Taken:trie, +Claim, -Granted) is det.

granted(Taken, Bit-name([Plain, Escaped], Source, Role), Bit-name(Net, Source, Role)) :-
    (   trie_lookup(Taken, Plain, Owner)
    ->  ( Owner == Bit -> Net = Plain ; Net = Escaped )
    ;   trie_insert(Taken, Plain, Bit),
        Net = Plain
    ).

%!  is_input(+Role:atom, +Bit, +Drivers:list(pair)) is semidet.
%!  is_output(+Role:atom, +Bit, +Drivers:list(pair)) is semidet.
%
%   A port of both directions is an output if the circuit drives it.

is_input(input, _, _).
is_input(inout, Bit, Drivers) :- \+ memberchk(Bit-_, Drivers).

is_output(output, _, _).
is_output(inout, Bit, Drivers) :- memberchk(Bit-_, Drivers).

%!  instance(+Wires, -Instance:pair) is nondet.
%
%   Flattening has left the output pin of a cell as a wire Cell.Pin.

instance(Wires, Bit-Cell) :-
    field(Wires, Name, Wire),
    attribute(Wire, lamarck_pin, _),
    atomic_list_concat(Steps, '.', Name),
    once(append(Path, [_], Steps)),
    atomic_list_concat(Path, '.', Cell),
    once(field(Wire, bits, Bits)),
    member(Bit, Bits),
    integer(Bit).

%!  bus(+Wires, -Bus) is nondet.

bus(Wires, bus(Name, Left, Right)) :-
    field(Wires, Name, Wire),
    once(field(Wire, hide_name, 0)),
    wire_range(Wire, Left, Right).

%!  naming(+Source:pair, -Naming) is det.
%
%   Naming is `plain`, or aiger(Names), a dict from the variable of each input and latch to its name.

naming(Format-Path, Naming) :-
    (   Format == aiger
    ->  setup_call_cleanup(open(Path, read, In, [encoding(octet)]), aiger_variables(In, Naming), close(In))
    ;   Naming = plain
    ).

%!  aiger_variables(+In:stream, -Naming) is det.

aiger_variables(In, aiger(Names)) :-
    line_numbers(In, [Form, _, Inputs, Latches|_]),
    Count is Inputs + Latches,
    findall(Variable-Name,
            ( between(1, Count, Place),
              (   sub_string(Form, _, _, 0, "aig")
              ->  Variable = Place
              ;   line_numbers(In, [Literal|_]),
                  Variable is Literal // 2
              ),
              ( Place =< Inputs -> Letter = i, Number is Place - 1 ; Letter = l, Number is Place - Inputs - 1 ),
              atom_concat(Letter, Number, Name)
            ),
            Pairs),
    sort(1, @<, Pairs, Distinct),
    dict_pairs(Names, names, Distinct).

%!  line_numbers(+In:stream, -Fields:list) is det.

line_numbers(In, Fields) :-
    read_line_to_string(In, Line),
    split_string(Line, " \t", " \t", Words),
    maplist(number_or_word, Words, Fields).

%!  number_or_word(+Word:string, -Field) is det.

number_or_word(Word, Field) :-
    ( number_string(Number, Word) -> Field = Number ; Field = Word ).

%!  shown_name(+Naming, +Name:atom, +Wire, -Shown:atom) is semidet.
%
%   Fails for a wire that Yosys has made. What AIGER leaves without a symbol is called i0, l0 or o0 by
%   its place, as in a symbol table, and a gate n6 by its literal.

shown_name(Naming, Name, Wire, Shown) :-
    (   ( field(Wire, hide_name, 0) ; attribute(Wire, lamarck_named, _) )
    ->  ( atom_concat('$flatten\\', Inner, Name) -> Shown = Inner ; Shown = Name )
    ;   Naming = aiger(Names),
        member(Prefix, ['$aiger1$', '$i', '$l', '$o']),
        atom_concat(Prefix, Digits, Name),
        atom_number(Digits, Number)
    ->  (   Prefix == '$o'
        ->  atom_concat(o, Number, Shown)
        ;   get_dict(Number, Names, Shown)
        ->  true
        ;   Literal is 2 * Number,
            atom_concat(n, Literal, Shown)
        )
    ).
