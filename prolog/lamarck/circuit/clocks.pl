:- module(lamarck_circuit_clocks,
          [ check_one_clock/1           % +Module
          ]).
:- use_module(messages, []).
:- use_module(model, [circuit_note/2]).

/** <module> Refusing a circuit whose rows cannot be clock cycles

Every flip-flop takes one step in each row. That is wrong of one with a gated, divided or second clock,
and a sound part would then be blamed.
*/

%!  check_one_clock(+Module:atom) is det.
%
%   Module is one of with_defect_model/4.

check_one_clock(Module) :-
    findall(Source-Q, ( circuit_note(Module, clock(Q, Edge, Net)), source(Module, Edge, Net, Source) ),
            Pairs),
    sort(1, @<, Pairs, Sources),
    (   Sources = [_-One, _-Other|_]
    ->  throw(error(domain_error(one_clock, One-Other), _))
    ;   Sources = [(_-Net)-Q],
        \+ ( Module:input(Net), \+ Module:flip_flop(Net, _) )
    ->  throw(error(domain_error(input_clock, Q-Net), _))
    ;   true
    ).

%!  source(+Module:atom, +Edge:atom, +Net:atom, -Source:pair) is det.
%
%   Source is the edge and the net before the buffers and inverters of a clock tree.

source(Module, Edge, Net, Source) :-
    (   Module:drawn(Net, Kind, [Pin]),
        memberchk(Kind-Edge-Before, [buf-Edge-Edge, (not)-rising-falling, (not)-falling-rising])
    ->  source(Module, Before, Pin, Source)
    ;   Source = Edge-Net
    ).
