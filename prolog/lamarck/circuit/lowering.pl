:- module(lamarck_circuit_lowering,
          [ design_facts/3              % +Design, -Facts, -Notes
          ]).
:- use_module(truth_tables, [applied/3, function_gate/3]).
:- use_module(library(apply), [foldl/4, foldl/5, foldl/6, maplist/2, partition/4]).
:- use_module(library(lists), [append/3, list_to_set/2, max_list/2, member/2]).

/** <module> From the simple gates of Yosys to one gate for each of the user's nets

All the logic between named nets becomes the truth table of one gate, so that a fault is always at a place
in the user's file. Where that would have too many pins, a part gets a net of its own, called Owner$1 and
so on. So does each `x`, which is an input that nobody can observe.

The _table_ has a term bit(Driver, Name, Cell, Value) for each bit of the design, whose arguments are bound
as far as they are known. A _value_ is a function of truth_tables.pl, or missing(Problem, Source) if it
rests on a net that nothing drives. That is an error only where an output or a flip-flop needs it.
A _scope_ is scope(Table, Names, fresh(LastNumber), Need), where Need is `needed` or `spare`.
The grammar rules give facts and notes, and each gate after those that drive its pins.
*/

%!  most_pins(-Count:positive_integer) is det.

most_pins(8).

%!  design_facts(+Design:dict, -Facts:list, -Notes:list) is det.
%
%   Design is as in yosys_design.pl, and the results are as in netlist.pl.
%
%   @throws refused(Problem, Source)

design_facts(Design, Facts, Notes) :-
    _{inputs:Inputs, outputs:Outputs, names:Names, drivers:Drivers, buses:Buses} :< Design,
    ( Outputs == [], Drivers == [] -> throw(refused(empty, '')) ; true ),
    bit_table(Design, Table),
    findall(Net-true, member(_-name(Net, _), Names), Pairs),
    dict_pairs(Taken, names, Pairs),
    Counter = fresh(0),
    Scope = scope(Table, Taken, Counter, needed),
    phrase(( foldl(input(Table), Inputs),
             foldl(state(Scope), Drivers, Stores),
             foldl(output(Scope), Outputs),
             foldl(stored(Scope), Stores),
             foldl(spare(scope(Table, Taken, Counter, spare)), Names)
           ),
           Items),
    partition(is_fact, Items, Unordered, Own),
    append(Own, Buses, Notes),
    ordered_facts(Unordered, Facts).

%!  is_fact(+Item) is semidet.

is_fact(input(_)).
is_fact(output(_)).
is_fact(gate(_, _, _)).
is_fact(loose(_)).

%!  ordered_facts(+Unordered:list, -Facts:list) is det.

ordered_facts(Unordered, Facts) :-
    findall(Pin-true, ( member(gate(_, _, Pins), Unordered), member(Pin, Pins) ), Pairs),
    sort(Pairs, Distinct),
    dict_pairs(Read, nets, Distinct),
    findall(Fact,
            (   member(Fact, [input(_), output(_), gate(_, _, _), loose(_)]),
                member(Fact, Unordered)
            ;   Fact = idle(Net),
                member(input(Net), Unordered),
                \+ get_dict(Net, Read, _)
            ),
            Repeating),
    list_to_set(Repeating, Facts).

%!  bit_table(+Design:dict, -Table:compound) is det.

bit_table(Design, Table) :-
    _{inputs:Inputs, names:Names, instances:Instances, drivers:Drivers} :< Design,
    findall(Bit, ( member(Pairs, [Names, Drivers]), member(Bit-_, Pairs), integer(Bit) ), Bits),
    max_list([1|Bits], Last),
    findall(bit(_, _, _, _), between(1, Last, _), Entries),
    compound_name_arguments(Table, bits, Entries),
    maplist(enter(Table, 2), Names),
    maplist(enter(Table, 3), Instances),
    findall(Bit-input, member(Bit-_, Inputs), Outside),
    maplist(enter_driver(Table), Outside),
    maplist(enter_driver(Table), Drivers).

%!  enter(+Table:compound, +Argument:integer, +Entry:pair) is det.

enter(Table, Argument, Bit-Value) :-
    ignore(( arg(Bit, Table, Entry), arg(Argument, Entry, Value) )).

%!  enter_driver(+Table:compound, +Driver:pair) is det.

enter_driver(Table, Bit-Driver) :-
    (   \+ integer(Bit)
    ->  throw(refused(several_drivers(Bit), ''))
    ;   arg(Bit, Table, bit(Earlier, Name, _, _)),
        (   var(Earlier)
        ->  Earlier = Driver
        ;   ignore(Name = name('that has no name', '')),
            Name = name(Net, Source),
            throw(refused(several_drivers(Net), Source))
        )
    ).

%!  input(+Table:compound, +Port:pair)// is det.

input(Table, Bit-Net) -->
    { arg(Bit, Table, bit(_, _, _, [Net]-2)) },
    [ input(Net) ].

%!  state(+Scope, +Driver:pair, -Store)// is det.
%
%   Cuts a flip-flop or a latch: it is an input. What acts at once makes a gate Q$now, which is read in
%   its place. Store is store(Q, Clock, Next), or `none` for any other driver.

state(Scope, Bit-Driver, Store) -->
    (   { next_state(Driver, Bit, net(Q), Clock, Now, Next) }
    ->  { Scope = scope(Table, _, _, _),
          arg(Bit, Table, Entry),
          Entry = bit(_, Name, Cell, Value),
          Store = store(Q, Clock, Next)
        },
        { state_name(Scope, Name, Cell, Q) },
        [ input(Q) ],
        instance(Q, Cell),
        (   { Now == net(Q) }
        ->  { Value = [Q]-2 }
        ;   helper(Scope, Q, now, Forced),
            { setarg(1, Entry, Now),
              setarg(2, Entry, name(Forced, '')),
              setarg(3, Entry, _)
            },
            [ forced(Q, Forced) ]
        )
    ;   { Store = none }
    ).

%!  next_state(+Driver, +Bit:integer, +Held, -Clock, -Now, -Next) is semidet.

next_state(register(Clock, Data, Set, Reset), _, Held, Clock, Now, Next) :-
    (   Set-Reset == '0'-'0'
    ->  Now-Next = Held-Data
    ;   Now-Next = and(not(Reset), or(Set, Held))-and(not(Reset), or(Set, Data))
    ).
next_state(latch(Enable, Data), Bit, Held, none, mux(Enable, Held, Data), Bit).

%!  state_name(+Scope, ?Name, ?Cell:atom, -Q:atom) is det.

state_name(Scope, Name, Cell, Q) :-
    (   nonvar(Name)
    ->  Name = name(Q, _)
    ;   nonvar(Cell)
    ->  unused_name(Scope, Cell, Q)
    ;   numbered(Scope, state, Q)
    ).

%!  instance(+Net:atom, ?Cell:atom)// is det.

instance(Net, Cell) -->
    ( { var(Cell) } -> [] ; [ cell(Net, Cell) ] ).

%!  stored(+Scope, +Store)// is det.

stored(_, none) -->
    !.
stored(Scope, store(Q, Clock, Next)) -->
    needed_net(Scope, Q, next, Next, D),
    [ output(D), flip_flop(Q, D) ],
    (   { Clock = Edge-Signal }
    ->  needed_net(Scope, Q, clock, Signal, Net),
        [ clock(Q, Edge, Net) ]
    ;   []
    ).

%!  needed_net(+Scope, +Owner:atom, +Role:atom, +Expression, -Net:atom)// is det.

needed_net(Scope, Owner, Role, Expression, Net) -->
    value(Scope, Owner, Expression, Value),
    { present(Value) },
    (   { Value = [Net]-2 }
    ->  []
    ;   helper(Scope, Owner, Role, Net),
        gate(Net, Value)
    ).

%!  present(+Value) is det.

present(Value) :-
    ( Value = missing(Problem, Source) -> throw(refused(Problem, Source)) ; true ).

%!  output(+Scope, +Port:pair)// is det.
%
%   A port that shares its bit with another, or is a constant, gets a gate.

output(Scope, Bit-Net) -->
    value(Scope, Net, Bit, Value),
    { present(Value) },
    (   { Value = [Own]-2, ( Own == Net ; atom_concat(Net, '$now', Own) ) }
    ->  []
    ;   gate(Net, Value)
    ),
    [ output(Net) ].

%!  spare(+Scope, +Name:pair)// is det.
%
%   A net that no output needs may still be probed. It is left out if it rests on an `x` or on nothing.

spare(Scope, Bit-name(Net, _)) -->
    value(Scope, Net, Bit, _).

%!  value(+Scope, +Owner:atom, +Expression, -Value)// is det.

value(Scope, Owner, Expression, Value) -->
    (   { integer(Expression) }
    ->  bit_value(Scope, Owner, Expression, Value)
    ;   { memberchk(Expression-Known, ['0'-([]-0), '1'-([]-1), net(Net)-([Net]-2)]) }
    ->  { Value = Known }
    ;   { compound(Expression) }
    ->  { compound_name_arguments(Expression, Operator, Operands) },
        foldl(value(Scope, Owner), Operands, Values),
        operated(Scope, Owner, Operator, Operands, Values, Value)
    ;   { Scope = scope(_, _, _, spare) }
    ->  { Value = missing(undriven(Owner), '') }
    ;   helper(Scope, Owner, '', Unknown),
        [ input(Unknown), loose(Unknown) ],
        { Value = [Unknown]-2 }
    ).

%!  bit_value(+Scope, +Owner:atom, +Bit:integer, -Value)// is det.

bit_value(Scope, Owner, Bit, Value) -->
    { Scope = scope(Table, _, _, _),
      ignore(arg(Bit, Table, Entry)),
      Entry = bit(Driver, Name, Cell, Known),
      ( var(Name) -> Net-Source = Owner-'' ; Name = name(Net, Source) )
    },
    (   { Known == entered }
    ->  { throw(refused(loop(Net), Source)) }
    ;   { nonvar(Known) }
    ->  { Value = Known }
    ;   { var(Driver) }
    ->  { ( var(Name) -> Value = missing(open_pin(Net), Source) ; Value = missing(undriven(Net), Source) ) }
    ;   { setarg(4, Entry, entered) },
        value(Scope, Net, Driver, Function),
        (   { nonvar(Name), Function = _-_ }
        ->  gate(Net, Function),
            instance(Net, Cell),
            { Value = [Net]-2 }
        ;   { Value = Function }
        ),
        { setarg(4, Entry, Value) }
    ).

%!  operated(+Scope, +Owner:atom, +Operator:atom, +Operands:list, +Values:list, -Value)// is det.

operated(Scope, Owner, Operator, Operands, Values, Value) -->
    (   { Missing = missing(_, _), memberchk(Missing, Values) }
    ->  { Value = Missing }
    ;   { findall(Pin, ( member(Pins-_, Values), member(Pin, Pins) ), Repeating),
          sort(Repeating, Distinct),
          length(Distinct, Count),
          most_pins(Most),
          Count =< Most
        }
    ->  { applied(Operator, Values, Value) }
    ;   foldl(own_net(Scope, Owner), Operands, Values, Narrow),
        { applied(Operator, Narrow, Value) }
    ).

%!  own_net(+Scope, +Owner:atom, +Operand, +Function:pair, -Narrow:pair)// is det.

own_net(Scope, Owner, Operand, Function, Narrow) -->
    (   { Function = [_, _|_]-_ }
    ->  helper(Scope, Owner, '', Net),
        gate(Net, Function),
        { Narrow = [Net]-2,
          Scope = scope(Table, _, _, _),
          ( integer(Operand) -> arg(Operand, Table, Entry), setarg(4, Entry, Narrow) ; true )
        }
    ;   { Narrow = Function }
    ).

%!  gate(+Net:atom, +Function:pair)// is det.

gate(Net, Function) -->
    { function_gate(Function, Kind, Pins) },
    [ gate(Net, Kind, Pins) ].

%!  helper(+Scope, +Owner:atom, +Role:atom, -Net:atom)// is det.
%
%   Net is a new one in the logic of Owner, called after its Role or else numbered.

helper(Scope, Helped, Role, Net) -->
    { Scope = scope(_, Taken, _, _),
      ( atom_concat(Q, '$now', Helped), \+ get_dict(Helped, Taken, _) -> Owner = Q ; Owner = Helped ),
      (   Role == ''
      ->  numbered(Scope, Owner, Net)
      ;   atomic_list_concat([Owner, $, Role], Wanted),
          unused_name(Scope, Wanted, Net)
      )
    },
    [ inside(Net, Owner) ].

%!  numbered(+Scope, +Stem:atom, -Net:atom) is det.

numbered(Scope, Stem, Net) :-
    Scope = scope(_, _, Counter, _),
    Counter = fresh(Last),
    Number is Last + 1,
    setarg(1, Counter, Number),
    atomic_list_concat([Stem, $, Number], Wanted),
    unused_name(Scope, Wanted, Net).

%!  unused_name(+Scope, +Wanted:atom, -Net:atom) is det.

unused_name(Scope, Wanted, Net) :-
    Scope = scope(_, Taken, _, _),
    ( get_dict(Wanted, Taken, _) -> numbered(Scope, Wanted, Net) ; Net = Wanted ).
