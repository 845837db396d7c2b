:- module(lamarck_circuit_log,
          [ read_log/4,                 % +File, +Module, +Settings, -Log
            expect_evidence/2           % +Log, :Compared
          ]).
:- use_module('../runtime/suggestions').
:- use_module('../table/table', [column_index/3]).
:- use_module(columns, [column_ports/3, port_name/2]).
:- use_module(levels, [cell_levels/4]).
:- use_module(messages, []).
:- use_module(model, [circuit_net/2, circuit_note/2]).
:- use_module(sheet, [read_sheet/2]).
:- use_module(library(apply), [foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- autoload(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).

/** <module> A tester's log

A _log_ is a dict with the `path` of its file, its `ports` (see columns.pl), the `rows`, each a list of
obs(Port, Value), the `lines` on which those start, and the ports that are `loose`: unknown in some row.
*/

:- meta_predicate expect_evidence(+, 1).

%!  read_log(+File, +Module:atom, +Settings:dict, -Log:dict) is det.
%
%   Settings has the columns to `ignore`, and the `radix` of buses.

read_log(File, Module, Settings, log{path:Path, ports:Ports, rows:Rows, lines:Lines, loose:Loose}) :-
    _{ignore:Ignored, radix:Radix} :< Settings,
    absolute_file_name(File, Path, [access(read)]),
    read_sheet(Path, sheet(Names, Lines, Cells)),
    maplist(column_index(Names), Ignored, Skipped),
    findall(Named,
            ( nth0(Index, Names, Name),
              ( memberchk(Index, Skipped) -> Named = skip ; named_ports(Module, Path, Name, Named) )
            ),
            AllNamed),
    empty_assoc(None),
    foldl(column(Module, Path), AllNamed, Columns, None, _),
    maplist(row(Columns, Radix, Path), Lines, Cells, Rows),
    findall(Port, column_bit(Columns, bit(obs(Port, _), _, _)), Ports),
    findall(Port, ( column_bit(Columns, bit(obs(Port, _), _, Mark)), Mark == loose ), Loose).

%!  named_ports(+Module:atom, +Path:atom, +Name:atom, -Named:pair) is det.

named_ports(Module, _, Name, Name-Ports) :-
    column_ports(Module, Name, Ports),
    !.
named_ports(Module, Path, Name, _) :-
    findall(Net, ( circuit_net(Module, Net) ; circuit_note(Module, bus(Net, _, _)) ), Nets),
    (   nearest(Name, Nets, Nearest),
        Nearest \== Name
    ->  format(atom(Guess), 'did you mean ~q? Else', [Nearest])
    ;   Guess = 'name a net, or'
    ),
    format(atom(Hint), 'a column of ~w: ~w pass the option ignore([~q])', [Path, Guess, Name]),
    throw(error(existence_error(net, Name), context(_, Hint))).

%!  column(+Module:atom, +Path:atom, +Named, -Column, +Before:assoc, -Taken:assoc) is det.
%
%   Column is `skip`, or column(Name, Width, Bits). Each is bit(Low, High, Mark), with the two
%   observations, which all rows share, and a Mark that is bound if a row has neither.

column(Module, Path, Named, Column, Before, Taken) :-
    (   Named = Name-Ports
    ->  length(Ports, Width),
        foldl(bit(Module, Path), Ports, Bits, Before, Taken),
        Column = column(Name, Width, Bits)
    ;   Column-Taken = skip-Before
    ).

%!  bit(+Module:atom, +Path:atom, +Named, -Bit, +Before:assoc, -Taken:assoc) is det.
%
%   A flip-flop that is named again is what it has captured.

bit(Module, Path, Named, bit(obs(Port, 0), obs(Port, 1), _), Before, Taken) :-
    (   ( Port = Named ; circuit_note(Module, flip_flop(Named, _)), Port = captured(Named) ),
        \+ get_assoc(Port, Before, _)
    ->  put_assoc(Port, Before, taken, Taken)
    ;   port_name(Named, Name),
        throw(error(syntax_error(vectors(repeated(Name))), file(Path, 1, -1, _)))
    ).

%!  column_bit(+Columns:list, -Bit) is nondet.

column_bit(Columns, Bit) :-
    member(column(_, _, Bits), Columns),
    member(Bit, Bits).

%!  row(+Columns:list, +Radix, +Path:atom, +Line:integer, +Cells:list, -Row:list) is det.

row(Columns, Radix, Path, Line, Cells, Row) :-
    cells(Columns, Cells, Radix, file(Path, Line, -1, _), Row).

%!  cells(+Columns:list, +Cells:list, +Radix, +Place, -Observations:list) is det.

cells([], [], _, _, []).
cells([Column|Columns], [Cell|Cells], Radix, Place, Observations) :-
    (   Column = column(Name, Width, Bits)
    ->  (   Width == 1, ( Cell == 0 ; Cell == 1 )
        ->  observations(Bits, [Cell], Observations, Rest)
        ;   cell_levels(Cell, Width, Radix, Levels)
        ->  observations(Bits, Levels, Observations, Rest)
        ;   Width == 1
        ->  throw(error(syntax_error(vectors(not_a_bit(Name, Cell))), Place))
        ;   throw(error(syntax_error(vectors(not_a_word(Name, Width, Cell))), Place))
        )
    ;   Observations = Rest
    ),
    cells(Columns, Cells, Radix, Place, Rest).

%!  observations(+Bits:list, +Levels:list, -Observations:list, ?Tail:list) is det.

observations([], [], Tail, Tail).
observations([bit(Low, High, Mark)|Bits], [Level|Levels], Observations, Tail) :-
    (   Level == 0
    ->  Observations = [Low|Rest]
    ;   Level == 1
    ->  Observations = [High|Rest]
    ;   Mark = loose,
        Observations = Rest
    ),
    observations(Bits, Levels, Rest, Tail).

%!  expect_evidence(+Log:dict, :Compared) is det.
%
%   Throws unless a row has a value for a port of which Compared holds. Any circuit would pass.

expect_evidence(Log, Compared) :-
    _{path:Path, rows:Rows} :< Log,
    (   member(Row, Rows),
        member(obs(Port, _), Row),
        call(Compared, Port)
    ->  true
    ;   ( Rows == [] -> Problem = no_rows ; Problem = no_outputs ),
        throw(error(syntax_error(vectors(Problem)), file(Path, 1, -1, _)))
    ).
