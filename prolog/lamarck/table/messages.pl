:- module(lamarck_table_messages, []).

/** <module> What is said about tables
*/

:- multifile prolog:error_message//1, prolog:message//1.

prolog:error_message(syntax_error(table(Flaw))) -->
    flaw(Flaw).

prolog:message(lamarck(mixed_column(Column, Source, Line))) -->
    place(Source, Line),
    [ ': Column ~q has both numbers and words, and is read as nominal.'-[Column], nl,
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
    [ 'This is not UTF-8 text: save the table as CSV in UTF-8' ].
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
flaw(dressed_number(Column, Value)) -->
    [ '~q in column ~q is a formatted number: '-[Value, Column],
      'save it without units, brackets or marks for thousands, or pass nominal([~q])'-[Column]
    ].
flaw(ambiguous_comma(Column)) -->
    [ 'The comma in column ~q may mark decimals or thousands: '-[Column],
      'pass decimal_comma(true), or save the numbers without it'
    ].
flaw(mixed_decimals(Column, Line)) -->
    [ 'A number in column ~q has a point, and one on line ~d a comma: '-[Column, Line],
      'use one of them for decimals, and neither for thousands'
    ].
flaw(undeclared_value(Column, Value)) -->
    [ '~q is not a declared value of ~q: correct it, or add it to the @attribute'-[Value, Column] ].
flaw(declaration) -->
    [ 'Expected @relation, then an @attribute for each column, then @data' ].
flaw(attribute) -->
    [ 'Expected @attribute, a name, and numeric, string, date or {values} on one line' ].
flaw(sparse_row) -->
    [ 'Expected a sparse row: {index value, ...}, with indices from 0 and no weight' ].
