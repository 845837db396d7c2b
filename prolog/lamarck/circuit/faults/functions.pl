% What each kind of gate computes from high/1 of its pins.

%!  computed(+Net:atom) is semidet.
%
%   A sound gate with these inputs would drive Net high.

computed(Net) :-
    gate(Net, Kind, Pins),
    (   Kind == nand  -> pin(Pin, Pins), not high(Pin)
    ;   Kind == (not) -> Pins = [Pin], not high(Pin)
    ;   Kind == and   -> not some_low(Net)
    ;   Kind == or    -> pin(Pin, Pins), high(Pin)
    ;   Kind == nor   -> not some_high(Net)
    ;   Kind == buf   -> Pins = [Pin], high(Pin)
    ;   Kind == (xor) -> odd(Pins)
    ;   Kind == xnor  -> not odd(Pins)
    ;   Kind = lut(Table), selected(Table, Pins)
    ).

%!  some_low(+Net:atom) is semidet.
%!  some_high(+Net:atom) is semidet.
%
%   A pin of the gate that drives Net has that value.

some_low(Net) :- gate(Net, _, Pins), pin(Pin, Pins), not high(Pin).

some_high(Net) :- gate(Net, _, Pins), pin(Pin, Pins), high(Pin).

%!  odd(+Pins:list(atom)) is semidet.
%
%   An odd number of Pins are high.

odd([Pin]) :- high(Pin).
odd([One, Other]) :- high(One), not high(Other).
odd([One, Other]) :- not high(One), high(Other).
odd(Pins) :- Pins = [_, _, _|_], halves(Pins, Left, Right), odd(Left), not odd(Right).
odd(Pins) :- Pins = [_, _, _|_], halves(Pins, Left, Right), not odd(Left), odd(Right).

%!  selected(+Table:integer, +Pins:list(atom)) is semidet.
%
%   The row of Table that Pins select is 1.

selected(Table, Pins) :-
    fixed(Table, Pins, 1).
selected(Table, Pins) :-
    not fixed(Table, Pins, 1),
    cofactor(Table, Pins, Value, Last, Half, Rest),
    Half > 0,
    (   Value = 1, high(Last)
    ;   Value = 0, not high(Last)
    ),
    selected(Half, Rest).
