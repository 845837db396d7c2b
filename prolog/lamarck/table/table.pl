:- module(lamarck_table,
          [ read_table/3,               % +File, -Table, +Options
            free_table/1,               % +Table
            table_columns/2,            % +Table, -Names
            table_rows/2,               % +Table, -Rows
            table_lines/2,              % +Table, -Lines
            file_table/3,               % +File, +Settings, -Table
            stream_table/4,             % +Stream, +Source, +Settings, -Table
            used_columns/2,             % +Settings, -Used
            column_index/3,             % +Names, +Column, -Index
            missing_mark/1,             % ?Mark
            reading_options/1           % -Names
          ]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../runtime/suggestions').
:- use_module(messages, []).
:- autoload(library(error), [must_be/2]).

/** <module> Tables

A table is a handle on columns that c/table/ has read. It never changes, so threads
can share it. Its values are:

  - in a numeric column, an integer if the number is whole, else a float;
  - in a nominal column, an atom spelt as in the file, or an integer if the
    file spells one as Prolog does;
  - `?` where the value is missing.
*/

% These come first: help/1 skips a module that it has seen begin with a documented predicate.
:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(class, (atom;integer), []).
lamarck_options:option(nominal, list, []).
lamarck_options:option(missing, list, []).
lamarck_options:option(separator, oneof([',', ;, '\t', '|', ' ', :]), none).
lamarck_options:option(header, boolean, true).
lamarck_options:option(decimal_comma, boolean, false).

%!  reading_options(-Names:list(atom)) is det.
%
%   The options of read_table/3.

reading_options([class, nominal, missing, separator, header, decimal_comma]).

lamarck_options:accepts(read_table/3, Names) :-
    reading_options(Names).

%!  read_table(+File, -Table, +Options:list) is det.
%
%   Table holds the CSV or ARFF file File, which is in UTF-8. The separator, a title
%   above the header, decimal commas and the kind of each column are found out.
%   Nothing, `?`, `NA`, `N/A`, `NaN` and `NULL` are missing values. Options:
%
%     - class(+Name)
%       The column to predict, or `none`. By default it is the last.
%     - nominal(+Names)
%       Columns of labels, even if these are numbers.
%     - missing(+Values)
%       More spellings of a missing value.
%     - separator(+Char)
%     - header(+Boolean)
%       With `false`, the columns are called column1, column2 and so on.
%     - decimal_comma(+Boolean)
%       With `true`, 1,234 is a little more than one.
%
%   @error syntax_error(table(Flaw)), with file and line, for a file that is
%   malformed or ambiguous.

read_table(File, Table, Options) :-
    checked_options(read_table/3, Options, Settings),
    file_table(File, Settings, Table).

%!  file_table(+File, +Settings:dict, -Table) is det.

file_table(File, Settings, Table) :-
    (   is_dict(File)
    ->  throw(error(type_error(list, File), context(_, 'put the examples in a list')))
    ;   compound(File)
    ->  absolute_file_name(File, Path, [access(read)])
    ;   Path = File
    ),
    setup_call_cleanup(open(Path, read, In, [type(binary)]),
                       stream_table(In, file(Path), Settings, Table),
                       close(In)).

%!  stream_table(+In:stream, +Source, +Settings:dict, -Table) is det.
%
%   Source serves to place errors. It is file(Path), or examples(Skipped) if the
%   text has an example on each line after the first Skipped.

stream_table(In, Source, Settings, Table) :-
    _{class:Class, nominal:Nominal, missing:Missing, separator:Separator,
      header:Header, decimal_comma:Comma} :< Settings,
    class_choice(Class, Choice, Nominal, Named),
    (   Separator == none
    ->  Code = 0
    ;   char_code(Separator, Code)
    ),
    collect_tables,
    set_stream(In, record_position(false)),
    findall(Mark, missing_mark(Mark), Marks),
    used_columns(Settings, Used),
    (   Source = examples(_)
    ->  Doubt = true
    ;   Doubt = false
    ),
    Format = format(Choice, Nominal, Missing, Code, Header, Comma, Marks, Used, Doubt),
    catch(lamarck_core:table_parse(In, Format, Table),
          table_flaw(Cause, Line, Column, Value, Found, Expected),
          reject(flaw(Cause, Column, Value, Found, Expected), Source, Line)),
    table_columns(Table, Names),
    forall(among(Name, Named), column_index(Names, Name, _)),
    lamarck_core:table_layout(Table, _, _, Columns),
    forall(( among(column(Name, _, Mixed), Columns), Mixed > 0 ),
           print_message(warning, lamarck(mixed_column(Name, Source, Mixed)))).

%!  used_columns(+Settings:dict, -Used) is det.
%
%   Used is only(Names) or except(Names), by the keys `columns` and `ignore` if Settings
%   has them. The other columns may hold words among numbers.

used_columns(Settings, Used) :-
    (   get_dict(columns, Settings, Names),
        Names \== none
    ->  Used = only(Names)
    ;   get_dict(ignore, Settings, Names)
    ->  Used = except(Names)
    ;   Used = except([])
    ).

%!  missing_mark(?Mark:atom) is nondet.
%
%   Mark stands for a missing value.

missing_mark(?).
missing_mark('').
missing_mark('NA').
missing_mark('N/A').
missing_mark('n/a').
missing_mark('#N/A').
missing_mark('NaN').
missing_mark(nan).
missing_mark('NULL').
missing_mark(null).

%!  among(?Element, +List:list) is nondet.
%
%   As member/2, which would load a library.

among(Element, [First|Rest]) :-
    (   Element = First
    ;   among(Element, Rest)
    ).

%!  class_choice(+Class, -Choice, +Nominal:list, -Named:list) is det.
%
%   Named are all the columns that the options name.

class_choice([], last, Named, Named) :- !.
class_choice(none, none, Named, Named) :- !.
class_choice(Name, named(Name), Named, [Name|Named]).

%!  reject(+Flaw, +Source, +Line:integer) is det.

reject(flaw(Cause, Column, Value, Found, Expected), Source, Line) :-
    (   flaw_term(Cause, Column, Value, Found, Expected, Flaw)
    ->  true
    ;   Flaw = Cause
    ),
    (   Source = file(Path)
    ->  Context = file(Path, Line, -1, _)
    ;   Source = examples(Skipped),
        Example is Line - Skipped,
        format(atom(Place), 'in example ~d', [Example]),
        Context = context(_, Place)
    ),
    throw(error(syntax_error(table(Flaw)), Context)).

%!  flaw_term(+Cause:atom, +Column:atom, +Value:atom, +Found:integer,
%!            +Expected:integer, -Flaw) is semidet.

flaw_term(stray_word, Column, Value, _, _, stray_word(Column, Value)).
flaw_term(dressed_number, Column, Value, _, _, dressed_number(Column, Value)).
flaw_term(undeclared_value, Column, Value, _, _, undeclared_value(Column, Value)).
flaw_term(repeated_name, Column, _, _, _, repeated_name(Column)).
flaw_term(echoed_header, Column, _, _, _, echoed_header(Column)).
flaw_term(ambiguous_comma, Column, _, _, _, ambiguous_comma(Column)).
flaw_term(mixed_decimals, Column, _, Line, _, mixed_decimals(Column, Line)).
flaw_term(unnamed_column, _, _, Position, _, unnamed_column(Position)).
flaw_term(field_count, _, _, Found, Expected, field_count(Found, Expected)).

%!  collect_tables is det.
%
%   Prolog collects handles by their number, not by their size. So whenever the
%   cells of all tables have doubled, and are many, ask for a collection.

collect_tables :-
    lamarck_core:table_live_cells(Cells),
    get_flag(lamarck_table_cells, Kept),
    (   Cells > 2*Kept + 2_000_000
    ->  garbage_collect,
        garbage_collect_atoms,
        lamarck_core:table_live_cells(Left)
    ;   Left is min(Kept, Cells)
    ),
    set_flag(lamarck_table_cells, Left).

%!  free_table(+Table) is det.
%
%   Releases the memory of Table now, rather than when it is garbage collected.
%   Calls that are using it in other threads finish first.

free_table(Table) :-
    lamarck_core:table_free(Table).

%!  table_columns(+Table, -Names:list(atom)) is det.
%
%   Names are those of the columns, spelt as in the file.

table_columns(Table, Names) :-
    lamarck_core:table_layout(Table, _, _, Columns),
    findall(Name, among(column(Name, _, _), Columns), Names).

%!  table_rows(+Table, -Rows:list(list)) is det.
%
%   Each of Rows has a value for each column, and `?` for one that is missing.

table_rows(Table, Rows) :-
    lamarck_core:table_cells(Table, Rows).

%!  table_lines(+Table, -Lines:list(integer)) is det.
%
%   Lines has, for each row, the line of the file where it starts.

table_lines(Table, Lines) :-
    lamarck_core:table_row_lines(Table, Lines).

%!  column_index(+Names:list(atom), +Column:atomic, -Index:integer) is det.
%
%   Index counts from 0.
%
%   @error existence_error(column, Column), with the nearest of Names.

column_index(Names, Column, Index) :-
    (   atomic(Column)
    ->  atom_string(Column, Text),
        atom_string(Name, Text)
    ;   must_be(atomic, Column)
    ),
    (   position(Names, Name, 0, Found)
    ->  Index = Found
    ;   (   nearest(Name, Names, Nearest)
        ->  format(atom(Hint), 'did you mean ~q?', [Nearest])
        ;   format(atom(Hint), 'the columns are ~W', [Names, [quoted(true), max_depth(20)]])
        ),
        throw(error(existence_error(column, Column), context(_, Hint)))
    ).

%!  position(+Names:list(atom), +Name:atom, +First:integer, -Index:integer) is semidet.

position([Each|Names], Name, First, Index) :-
    (   Each == Name
    ->  Index = First
    ;   Next is First + 1,
        position(Names, Name, Next, Index)
    ).
