:- module(lamarck_circuit_sheet,
          [ read_sheet/2                % +Path, -Sheet
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../table/table',
              [ stream_table/4, free_table/1, table_columns/2, table_rows/2, table_lines/2 ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(memfile), [new_memory_file/1, free_memory_file/1, open_memory_file/4]).
:- autoload(library(readutil), [read_file_to_string/3]).

/** <module> The cells of a log, as text

The table reader finds the separator and the header. Every column is then read as nominal, so that
0101 keeps its zero. A log whose columns are set apart by spaces is first given one between each two.
*/

%!  read_sheet(+Path:atom, -Sheet) is det.
%
%   Sheet is sheet(Names, Lines, Rows). A cell is an atom, an integer, or `?` if it is missing.

read_sheet(Path, Sheet) :-
    Flaw = error(syntax_error(table(_)), _),
    catch(sheet(open(Path, read), Path, [], Table), Flaw, Table = none),
    (   Table = sheet([_, _|_], _, _)
    ->  Sheet = Table
    ;   spaced_lines(Path, Lines)
    ->  setup_call_cleanup(new_memory_file(Text),
                           ( write_lines(Text, Lines),
                             sheet(open_memory_file(Text, read), Path, [separator(' ')], Sheet)
                           ),
                           free_memory_file(Text))
    ;   Table == none
    ->  sheet(open(Path, read), Path, [], Sheet)
    ;   Sheet = Table
    ).

%!  spaced_lines(+Path:atom, -Lines:list(string)) is semidet.
%
%   No line that has values has a separator. Lines of comment are left empty.

spaced_lines(Path, Lines) :-
    read_file_to_string(Path, Bytes, [encoding(octet)]),
    \+ sub_string(Bytes, _, _, _, "\0\"),
    ( sub_string(Bytes, _, _, _, "\n") -> End = "\n" ; End = "\r" ),
    split_string(Bytes, End, " \t\r", Raw),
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

%!  write_lines(+MemoryFile, +Lines:list(string)) is det.

write_lines(Text, Lines) :-
    setup_call_cleanup(open_memory_file(Text, write, Out, [encoding(octet)]),
                       forall(member(Line, Lines), format(Out, '~s~n', [Line])),
                       close(Out)).

%!  sheet(:Open, +Path:atom, +Options:list, -Sheet) is det.
%
%   The table reader takes no name twice, so such a header is read as the first row.

:- meta_predicate sheet(2, +, +, -), cells(2, +, +, -), with_table(2, +, +, -, 0).

sheet(Open, Path, Options, Sheet) :-
    catch(cells(Open, Path, Options, Sheet),
          error(syntax_error(table(repeated_name(_))), _),
          ( cells(Open, Path, [header(false)|Options], sheet(_, [_|Lines], [Header|Rows])),
            maplist(cell_name, Header, Names),
            Sheet = sheet(Names, Lines, Rows)
          )).

%!  cell_name(+Cell:atomic, -Name:atom) is det.

cell_name(Cell, Name) :-
    format(atom(Name), '~w', [Cell]).

%!  cells(:Open, +Path:atom, +Options:list, -Sheet) is det.

cells(Open, Path, Options, sheet(Names, Lines, Rows)) :-
    with_table(Open, Path, Options, Loose, table_columns(Loose, Names)),
    with_table(Open, Path, [nominal(Names)|Options], Table,
               ( table_rows(Table, Rows), table_lines(Table, Lines) )).

%!  with_table(:Open, +Path:atom, +Options:list, -Table, :Goal) is det.
%
%   No column counts as used, so that the reader lets each mix words with numbers.

with_table(Open, Path, Options, Table, Goal) :-
    checked_options(read_table/3, [class(none)|Options], Settings),
    put_dict(columns, Settings, [], Lenient),
    setup_call_cleanup(setup_call_cleanup(call(Open, In, [encoding(octet)]),
                                          stream_table(In, file(Path), Lenient, Table),
                                          close(In)),
                       Goal,
                       free_table(Table)).
