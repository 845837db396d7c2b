:- module(lamarck_circuit_columns,
          [ column_ports/3,             % +Module, +Name, -Ports
            port_name/2                 % +Port, -Name
          ]).
:- use_module(model, [circuit_net/2, circuit_note/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, numlist/3, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> What the name of a log's column stands for

A _port_ is a net, or captured(Q) for the value that the flip-flop Q stores at the end of a row.
*/

%!  column_ports(+Module:atom, +Name:atom, -Ports:list) is semidet.
%
%   Ports has one port, or those of a bus from its leftmost bit. A net's own name always means that net.
%   Testers write in capitals, so another letter case will do if only one net or bus has it.

column_ports(Module, Name, Ports) :-
    (   spelt_ports(Module, Name, Own)
    ->  Ports = Own
    ;   downcase_atom(Name, Lower),
        setof(Spelling, known_as(Module, Lower, Spelling), [Only]),
        spelt_ports(Module, Only, Ports)
    ).

%!  known_as(+Module:atom, +Lower:atom, -Name:atom) is nondet.

known_as(Module, Lower, Name) :-
    ( circuit_net(Module, Name) ; circuit_note(Module, bus(Name, _, _)) ),
    downcase_atom(Name, Lower).

%!  spelt_ports(+Module:atom, +Name:atom, -Ports:list) is semidet.

spelt_ports(Module, Name, Ports) :-
    (   named_nets(Module, Name, Nets)
    ->  Ports = Nets
    ;   member(Suffix-Side, ['\''-captured, '.D'-captured, '/D'-captured, '.Q'-loaded, '/Q'-loaded,
                             ''-captured]),
        atom_concat(Stem, Suffix, Name),
        flip_flops(Module, Stem, Qs)
    ->  maplist(side_port(Side), Qs, Ports)
    ).

%!  side_port(+Side:atom, +Q:atom, -Port) is det.

side_port(loaded, Q, Q).
side_port(captured, Q, captured(Q)).

%!  port_name(+Port, -Name:atom) is det.

port_name(Port, Name) :-
    ( Port = captured(Q) -> atom_concat(Q, '\'', Name) ; Name = Port ).

%!  flip_flops(+Module:atom, +Name:atom, -Qs:list(atom)) is semidet.
%
%   Name is that of their nets, or of the instance of one.

flip_flops(Module, Name, Qs) :-
    (   named_nets(Module, Name, Qs)
    ->  forall(member(Q, Qs), circuit_note(Module, flip_flop(Q, _)))
    ;   circuit_note(Module, cell(Q, Name)),
        circuit_note(Module, flip_flop(Q, _))
    ->  Qs = [Q]
    ).

%!  named_nets(+Module:atom, +Name:atom, -Nets:list(atom)) is semidet.
%
%   Name is a net, a bus, or a part of one such as a[7:4]. A bus that is not declared, as none is in
%   BLIF, has its highest index on the left.

named_nets(Module, Name, Nets) :-
    (   circuit_net(Module, Name)
    ->  Nets = [Name]
    ;   (   circuit_note(Module, bus(Name, Left, Right))
        ->  Bus = Name
        ;   split_string(Name, "[:]", "", [Bus, LeftText, RightText, ""])
        ->  number_string(Left, LeftText),
            number_string(Right, RightText)
        )
    ->  indices(Left, Right, Indices),
        maplist(bus_bit(Module, Bus), Indices, Nets)
    ;   findall(Index-Net, ( circuit_net(Module, Net), bit_index(Name, Net, Index) ), Pairs),
        sort(1, @>=, Pairs, [First|Others]),
        pairs_values([First|Others], Nets)
    ).

%!  indices(+Left:number, +Right:number, -Indices:list(integer)) is semidet.

indices(Left, Right, Indices) :-
    integer(Left),
    integer(Right),
    abs(Left - Right) < 65536,
    (   numlist(Left, Right, Indices)
    ->  true
    ;   numlist(Right, Left, Rising),
        reverse(Rising, Indices)
    ).

%!  bus_bit(+Module:atom, +Bus:text, +Index:integer, -Net:atom) is semidet.

bus_bit(Module, Bus, Index, Net) :-
    format(atom(Net), '~w[~d]', [Bus, Index]),
    once(circuit_net(Module, Net)).

%!  bit_index(+Bus:atom, +Net:atom, -Index:integer) is semidet.

bit_index(Bus, Net, Index) :-
    atom_concat(Bus, Rest, Net),
    (   split_string(Rest, "[]", "", ["", Digits, ""])
    ->  true
    ;   split_string(Rest, "<>", "", ["", Digits, ""])
    ),
    number_string(Index, Digits),
    integer(Index).
