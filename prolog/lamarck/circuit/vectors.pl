:- module(lamarck_circuit_vectors,
          [ file_cases/4                % +File, +Module, +Ignored, -Cases
          ]).
:- use_module('../runtime/suggestions').
:- use_module('../table/table',
              [ read_table/3, free_table/1, table_columns/2, table_rows/2, table_lines/2,
                column_index/3
              ]).
:- use_module(cases, [missing_input/4]).
:- use_module(messages, []).
:- use_module(model, [circuit_net/2]).
:- use_module(library(apply), [exclude/3, maplist/3, maplist/4]).
:- use_module(library(lists), [nth0/3, nth1/3]).

/** <module> Test vectors from a table

Each column is a net, and each row a case.
*/

%!  file_cases(+File, +Module:atom, +Ignored:list, -Cases:list(list)) is det.

file_cases(File, Module, Ignored, Cases) :-
    absolute_file_name(File, Path, [access(read)]),
    catch(read_cells(Path, Ignored, Names, Rows, Lines),
          error(syntax_error(table(stray_word(Net, Value))), Place),
          not_a_bit(Net, Value, Place)),
    maplist(column_index(Names), Ignored, Skipped),
    findall(Column,
            ( nth0(Index, Names, Name), column(Index, Name, Skipped, Module, Path, Column) ),
            Columns),
    maplist(row_case(Columns, Path), Lines, Rows, All),
    (   missing_input(Module, All, Number, Input)
    ->  nth1(Number, Lines, Line),
        throw(error(existence_error(input_value, Input), file(Path, Line, -1, _)))
    ;   exclude(==([]), All, Cases)
    ).

%!  read_cells(+Path:atom, +Ignored:list, -Names:list(atom), -Rows:list(list),
%!             -Lines:list(integer)) is det.

read_cells(Path, Ignored, Names, Rows, Lines) :-
    setup_call_cleanup(
        read_table(Path, Table, [class(none), nominal(Ignored), missing([x, 'X', -])]),
        ( table_columns(Table, Names), table_rows(Table, Rows), table_lines(Table, Lines) ),
        free_table(Table)).

%!  not_a_bit(+Net:atom, +Value, +Place) is det.

not_a_bit(Net, Value, Place) :-
    throw(error(syntax_error(vectors(not_a_bit(Net, Value))), Place)).

%!  column(+Index:integer, +Name:atom, +Skipped:list(integer), +Module:atom, +Path:atom,
%!         -Column) is det.
%
%   Column is `skip`, or the two observations of a net, which all cases share.

column(Index, _, Skipped, _, _, skip) :-
    memberchk(Index, Skipped),
    !.
column(_, Net, _, Module, _, net(obs(Net, 0), obs(Net, 1))) :-
    circuit_net(Module, Net),
    !.
column(_, Name, _, Module, Path, _) :-
    findall(Net, circuit_net(Module, Net), Nets),
    (   nearest(Name, Nets, Nearest)
    ->  format(atom(Guess), 'did you mean ~q? Else', [Nearest])
    ;   Guess = 'name a net, or'
    ),
    format(atom(Hint), 'a column of ~w: ~w pass ignore([~q]) to read_vectors/4',
           [Path, Guess, Name]),
    throw(error(existence_error(net, Name), context(_, Hint))).

%!  row_case(+Columns:list, +Path:atom, +Line:integer, +Row:list, -Case:list) is det.

row_case(Columns, Path, Line, Row, Case) :-
    observations(Columns, Row, file(Path, Line, -1, _), Case).

%!  observations(+Columns:list, +Values:list, +Place, -Observations:list) is det.

observations([], [], _, []).
observations([Column|Columns], [Value|Values], Place, Observations) :-
    (   Column = net(Low, High),
        Value \== (?)
    ->  (   Value == 0
        ->  Observations = [Low|Rest]
        ;   Value == 1
        ->  Observations = [High|Rest]
        ;   Low = obs(Net, _),
            not_a_bit(Net, Value, Place)
        )
    ;   Observations = Rest
    ),
    observations(Columns, Values, Place, Rest).
