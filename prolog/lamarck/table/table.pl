:- module(lamarck_table,
          [ read_table/3,               % +File, -Table, +Options
            free_table/1,               % +Table
            table_columns/2,            % +Table, -Names
            table_rows/2,               % +Table, -Rows
            table_lines/2,              % +Table, -Lines
            file_table/3,               % +File, +Settings, -Table
            written_table/4,            % :Write, +Source, +Settings, -Table
            used_columns/2,             % +Settings, -Used
            column_index/3,             % +Names, +Column, -Index
            reading_options/1           % -Names
          ]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../runtime/suggestions').
:- use_module(messages, []).
:- use_module(ranges, [cut_class/2]).
:- use_module(values, [missing_mark/1, value_among/2]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(memfile), [new_memory_file/1, open_memory_file/4, free_memory_file/1]).

/** <module> Tables

A table is a handle on columns that c/table/ has read. It never changes, so threads
can share it. Its values are:

  - in a numeric column, an integer if the number is whole, else a float;
  - in a column of dates, date(Y, M, D), or date(Y, M, D, H, Mn, S, 0, -, -) for an
    instant other than midnight;
  - in a column of times, time(H, Mn, S);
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
lamarck_options:option(decimal_comma, boolean, none).
lamarck_options:option(date_order, oneof([dmy, mdy, ymd]), none).
lamarck_options:option(encoding, atom, utf8).
lamarck_options:option(class_ranges, (between(2, 1000);list), none).

:- meta_predicate written_table(1, +, +, -).

%!  reading_options(-Names:list(atom)) is det.
%
%   The options of read_table/3.

reading_options([ class, class_ranges, nominal, missing, separator, header, decimal_comma,
                  date_order, encoding ]).

lamarck_options:accepts(read_table/3, Names) :-
    reading_options(Names).

%!  read_table(+File, -Table, +Options:list) is det.
%
%   Table holds the CSV or ARFF file File. The separator, a title above the header,
%   decimal commas and the kind of each column are found out: numbers, also with a
%   currency or percent sign, dates, times or words. Nothing, `?`, `NA`, `N/A`, `NaN`,
%   `NULL` and the errors of spreadsheets are missing values. Options:
%
%     - class(+Name)
%       The column to predict, or `none`. By default it is the last.
%     - class_ranges(+Ranges)
%       Cuts a numeric class into so many ranges of about as many rows each, or at a
%       list of numbers.
%     - nominal(+Names)
%       Columns of labels, even if these are numbers.
%     - missing(+Values)
%       More spellings of a missing value.
%     - separator(+Char)
%     - header(+Boolean)
%       With `false`, the columns are called column1, column2 and so on.
%     - decimal_comma(+Boolean)
%       With `true`, 1,234 is a little more than one, and 1.234 over a thousand.
%     - date_order(+Order)
%       `dmy`, `mdy` or `ymd`, for a column whose dates could be in either.
%     - encoding(+Name)
%       As for open/4, of a file without a byte-order mark. The default is `utf8`.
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
    get_dict(encoding, Settings, Encoding),
    setup_call_cleanup(open(Path, read, In, [encoding(Encoding), bom(true)]),
                       (   stream_property(In, encoding(utf8))
                       ->  stream_table(In, file(Path), Settings, Table)
                       ;   written_table(copy_stream_data(In), file(Path), Settings, Table)
                       ),
                       close(In)).

%!  written_table(:Write, +Source, +Settings:dict, -Table) is det.
%
%   Table is the text that call(Write, Stream) writes.

written_table(Write, Source, Settings, Table) :-
    setup_call_cleanup(
        new_memory_file(Text),
        ( setup_call_cleanup(open_memory_file(Text, write, Out, [encoding(utf8)]),
                             call(Write, Out),
                             close(Out)),
          setup_call_cleanup(open_memory_file(Text, read, In, [encoding(octet)]),
                             stream_table(In, Source, Settings, Table),
                             close(In))
        ),
        free_memory_file(Text)).

%!  stream_table(+In:stream, +Source, +Settings:dict, -Table) is det.
%
%   In has UTF-8. Source serves to place errors. It is file(Path), or examples(Skipped) if the
%   text has an example on each line after the first Skipped.

stream_table(In, Source, Settings, Table) :-
    _{class:Class, nominal:Nominal, missing:Missing, separator:Separator,
      header:Header, decimal_comma:Comma, date_order:Order, class_ranges:Ranges} :< Settings,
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
    (   Ranges == none
    ->  Measured = false
    ;   Measured = true
    ),
    findall(Name-Words, ( value_among(Name, Nominal), own_words(Settings, Name, Words) ), Labels),
    Format = format(Choice, Labels, Missing, Code, Header, Comma, Marks, Used, Doubt, Order,
                    Measured),
    catch(lamarck_core:table_parse(In, Format, Table),
          table_flaw(Cause, Line, Column, Value, Found, Expected),
          reject(flaw(Cause, Column, Value, Found, Expected), Source, Line)),
    table_columns(Table, Names),
    forall(value_among(Name, Named), column_index(Names, Name, _)),
    cut_class(Table, Ranges),
    lamarck_core:table_layout(Table, _, _, Columns),
    forall(( value_among(column(Name, _, Mixed), Columns), Mixed > 0 ),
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

%!  own_words(+Settings:dict, +Column, -Words:list(atom)) is det.
%
%   Words are values of Column, though they are spelt like missing ones. The key `own_words`,
%   if Settings has it, lists them as Column-Word.

own_words(Settings, Column, Words) :-
    findall(Word,
            ( get_dict(own_words, Settings, Pairs), value_among(Column-Word, Pairs) ),
            Words).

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
flaw_term(stray_date, Column, Value, _, _, stray_date(Column, Value)).
flaw_term(undeclared_value, Column, Value, _, _, undeclared_value(Column, Value)).
flaw_term(repeated_name, Column, _, _, _, repeated_name(Column)).
flaw_term(echoed_header, Column, _, _, _, echoed_header(Column)).
flaw_term(ambiguous_number, Column, Value, _, _, ambiguous_number(Column, Value)).
flaw_term(ambiguous_date, Column, Value, _, _, ambiguous_date(Column, Value)).
flaw_term(mixed_dates, Column, _, Line, _, mixed_dates(Column, Line)).
flaw_term(mixed_units, Column, _, Line, _, mixed_units(Column, Line)).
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
    findall(Name, value_among(column(Name, _, _), Columns), Names).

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
