:- module(lamarck_table_messages, []).

/** <module> What is said about tables
*/

:- multifile prolog:error_message//1, prolog:message//1.

prolog:error_message(syntax_error(table(Flaw))) -->
    flaw(Flaw).

prolog:message(lamarck(mixed_column(Column, Source, Line))) -->
    place(Source, Line),
    [ ': Column ~q has words among its numbers or dates, and is read as nominal.'-[Column], nl,
      'Confirm that with nominal([~q]), or list the words in missing(...).'-[Column]
    ].

%!  place(+Source, +Line:integer)// is det.

place(file(Path), Line) -->
    [ url(Path:Line) ].
place(examples(Skipped), Line) -->
    { Example is Line - Skipped },
    [ 'Example ~d'-[Example] ].

%!  flaw(+Flaw)// is semidet.

flaw(empty) -->
    [ 'The file is empty: a table needs a header and rows' ].
flaw(encoding) -->
    [ 'This is not UTF-8 text: save the table as CSV in UTF-8, or pass encoding(Name), ',
      'such as encoding(iso_latin_1) or encoding(utf16le)'
    ].
flaw(cut_short) -->
    [ 'The file could not be read to its end: check that it is a file, and is not being written' ].
flaw(no_header) -->
    [ 'No line names the columns: add a header, or pass header(false)' ].
flaw(open_quote) -->
    [ 'A quote opens a value and does not close it: close it, and double any quote inside' ].
flaw(totals) -->
    [ 'The last row holds totals, not an example: remove it' ].
flaw(field_count(Found, Expected)) -->
    [ 'This row has ~d values, and there are ~d columns: '-[Found, Expected],
      'give each column one, and quote a value that contains the separator'
    ].
flaw(unnamed_column(Position)) -->
    [ 'Column ~d has no name: name every column, in one row'-[Position] ].
flaw(repeated_name(Column)) -->
    [ 'Two columns are called ~q: rename one, or pass header(false) if this is a row'-[Column] ].
flaw(echoed_header(Column)) -->
    [ 'The class ~q is also the name of its column: '-[Column],
      'remove a repeated header, or pass header(false) if the file has none'
    ].
flaw(stray_word(Column, Value)) -->
    [ '~q is not a number, and column ~q is numeric: '-[Value, Column],
      'correct it, or pass missing([~q]) or nominal([~q])'-[Value, Column]
    ].
flaw(stray_date(Column, Value)) -->
    [ '~q is not a date or time like the others in column ~q: '-[Value, Column],
      'correct it, or pass missing([~q]) or nominal([~q])'-[Value, Column]
    ].
flaw(ambiguous_number(Column, Value)) -->
    [ 'The mark in ~q, in column ~q, may set off decimals or thousands: '-[Value, Column],
      'pass decimal_comma(true) if decimals have a comma, or decimal_comma(false)'
    ].
flaw(ambiguous_date(Column, Value)) -->
    [ 'No date in column ~q tells the order of day, month and year in ~q: '-[Column, Value],
      'pass date_order(dmy), date_order(mdy) or date_order(ymd), or nominal([~q])'-[Column]
    ].
flaw(mixed_decimals(Column, Line)) -->
    [ 'This number in column ~q and that on line ~d '-[Column, Line],
      'use points and commas differently: write them alike, or pass nominal([~q])'-[Column]
    ].
flaw(mixed_dates(Column, Line)) -->
    [ 'This date in column ~q and that on line ~d '-[Column, Line],
      'have day and month in different orders: write them alike'
    ].
flaw(mixed_units(Column, Line)) -->
    [ 'This amount in column ~q and that on line ~d '-[Column, Line],
      'have different units: convert them to one, or pass nominal([~q])'-[Column]
    ].
flaw(undeclared_value(Column, Value)) -->
    [ '~q is not a declared value of ~q: correct it, or add it to the @attribute'-[Value, Column] ].
flaw(declaration) -->
    [ 'Expected @relation, then an @attribute for each column, then @data' ].
flaw(attribute) -->
    [ 'Expected @attribute, a name, and numeric, string, date or {values} on one line' ].
flaw(sparse_row) -->
    [ 'Expected a sparse row: {index value, ...}, with indices from 0' ].
flaw(weight) -->
    [ 'Expected the end of the row, or its weight: a number from 0 to 1e15 in braces' ].
