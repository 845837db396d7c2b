:- module(lamarck_circuit_sheet,
          [ read_sheet/2                % +Path, -Sheet
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../table/table',
              [ file_table/3, written_table/4, free_table/1, table_columns/2, table_rows/2, table_lines/2 ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(readutil), [read_file_to_string/3]).

/** <module> The cells of a log, as text

The table reader finds the separator and the header. Every column is then read as nominal, so that
0101 keeps its zero. A log whose columns are set apart by spaces is first given one between each two.
*/

%!  read_sheet(+Path:atom, -Sheet) is det.
%
%   Sheet is sheet(Names, Lines, Rows). A cell is an atom, an integer, or `?` if it is missing.

read_sheet(Path, Sheet) :-
    catch(sheet(file_table(Path), [], Table), error(syntax_error(table(Flaw)), Place), Table = none),
    (   Table = sheet([_, _|_], _, _)
    ->  Sheet = Table
    ;   spaced_lines(Path, Lines)
    ->  sheet(written_table(write_lines(Lines), file(Path)), [separator(' ')], Sheet)
    ;   Table == none
    ->  throw(error(syntax_error(table(Flaw)), Place))
    ;   Sheet = Table
    ).

%!  spaced_lines(+Path:atom, -Lines:list(string)) is semidet.
%
%   No line that has values has a separator. Lines of comment are left empty.

spaced_lines(Path, Lines) :-
    read_file_to_string(Path, Text, [encoding(utf8), bom(true)]),
    \+ sub_string(Text, _, _, _, "\0\"),
    ( sub_string(Text, _, _, _, "\n") -> End = "\n" ; End = "\r" ),
    split_string(Text, End, " \t\r", Raw),
    maplist(single_spaced, Raw, Lines),
    last_filled(Lines, "", Last),
    split_string(Last, ",;|", "", [_]).

%!  single_spaced(+Raw:string, -Line:string) is det.

single_spaced(Raw, Line) :-
    (   ( sub_string(Raw, 0, _, _, "#") ; sub_string(Raw, 0, _, _, "//") )
    ->  Line = ""
    ;   split_string(Raw, " \t", " \t", Words),
        atomic_list_concat(Words, ' ', Joined),
        atom_string(Joined, Line)
    ).

%!  last_filled(+Lines:list(string), +Before:string, -Last:string) is det.

last_filled([], Last, Last).
last_filled([Line|Lines], Before, Last) :-
    ( Line == "" -> last_filled(Lines, Before, Last) ; last_filled(Lines, Line, Last) ).

%!  write_lines(+Lines:list(string), +Out:stream) is det.

write_lines(Lines, Out) :-
    forall(member(Line, Lines), format(Out, '~s~n', [Line])).

%!  sheet(:Read, +Options:list, -Sheet) is det.
%
%   call(Read, Settings, Table) reads the table. Its reader takes no name twice, so such a header is read as
%   the first row.

:- meta_predicate sheet(2, +, -), cells(2, +, -), with_table(2, +, -, 0).

sheet(Read, Options, Sheet) :-
    catch(cells(Read, Options, Sheet),
          error(syntax_error(table(repeated_name(_))), _),
          ( cells(Read, [header(false)|Options], sheet(_, [_|Lines], [Header|Rows])),
            maplist(cell_name, Header, Names),
            Sheet = sheet(Names, Lines, Rows)
          )).

%!  cell_name(+Cell:atomic, -Name:atom) is det.

cell_name(Cell, Name) :-
    format(atom(Name), '~w', [Cell]).

%!  cells(:Read, +Options:list, -Sheet) is det.

cells(Read, Options, sheet(Names, Lines, Rows)) :-
    with_table(Read, Options, Loose, table_columns(Loose, Names)),
    with_table(Read, [nominal(Names)|Options], Table,
               ( table_rows(Table, Rows), table_lines(Table, Lines) )).

%!  with_table(:Read, +Options:list, -Table, :Goal) is det.
%
%   No column counts as used, so that the reader lets each mix words with numbers.

with_table(Read, Options, Table, Goal) :-
    checked_options(read_table/3, [class(none)|Options], Settings),
    put_dict(columns, Settings, [], Lenient),
    setup_call_cleanup(call(Read, Lenient, Table), Goal, free_table(Table)).
