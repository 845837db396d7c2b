:- module(lamarck_circuit_clocks,
          [ check_one_clock/2           % +Module, +Log
          ]).
:- use_module(messages, []).
:- use_module(model, [circuit_note/2]).
:- use_module(library(lists), [member/2]).

/** <module> Refusing a circuit whose rows cannot be clock cycles

Every flip-flop takes one step in each row. That is wrong of one with a gated, divided or second clock,
and of a log with a row for each edge. A sound part would then be blamed.
*/

%!  check_one_clock(+Module:atom, +Log:dict) is det.
%
%   Module is one of with_defect_model/4.

check_one_clock(Module, Log) :-
    findall(Source-Q, ( circuit_note(Module, clock(Q, Edge, Net)), source(Module, Edge, Net, Source) ),
            Pairs),
    sort(1, @<, Pairs, Sources),
    (   Sources = [_-One, _-Other|_]
    ->  throw(error(domain_error(one_clock, One-Other), _))
    ;   Sources = [(_-Net)-Q],
        \+ ( Module:input(Net), \+ Module:flip_flop(Net, _) )
    ->  throw(error(domain_error(input_clock, Q-Net), _))
    ;   Sources = [(_-Net)-_],
        _{rows:Rows, path:Path} :< Log,
        forall(between(0, 1, Value), ( member(Row, Rows), memberchk(obs(Net, Value), Row) ))
    ->  throw(error(syntax_error(vectors(clock_changes(Net))), file(Path, 1, -1, _)))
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
