:- module(test_table, []).
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library('lamarck/table/table')).
:- use_module(support/scratch).
:- use_module(support/tables, [warnings/2]).

contents(Lines, Options, Names-Rows) :-
    with_file(csv, Lines, File, read_table(File, Table, Options)),
    table_columns(Table, Names),
    table_rows(Table, Rows).

% Every flaw has a message, and is placed in its file.
refusal(Lines, Line-Flaw) :-
    with_file(csv, Lines, File, file_refusal(File, Line-Flaw)).

file_refusal(File, Line-Flaw) :-
    catch(read_table(File, _, []), error(syntax_error(table(Flaw)), Context), true),
    nonvar(Flaw),
    Context = file(File, Line, _, _),
    phrase(prolog:error_message(syntax_error(table(Flaw))), [_|_]).

with_bytes(Bytes, File, Goal) :-
    tmp_file_stream(binary, File, Out),
    maplist(put_byte(Out), Bytes),
    close(Out),
    call_cleanup(once(Goal), delete_file(File)).

utf16(Order, Text, Bytes) :-
    findall(Byte, ( member(Code, Text),
                    divmod(Code, 256, High, Low),
                    ( Order == little -> member(Byte, [Low, High]) ; member(Byte, [High, Low]) ) ),
            Bytes).

encoded(`a,b\ncaf\xE9\,x\n`, [encoding(iso_latin_1)]).
encoded(`\xEF\\xBB\\xBF\a,b\ncaf\xC3\\xA9\,x\n`, []).
encoded(Bytes, []) :- member(Order, [little, big]), utf16(Order, `\uFEFFa\tb\r\ncafé\tx\r\n`, Bytes).
encoded(Bytes, [encoding(utf16le)]) :- utf16(little, `a,b\ncafé,x\n`, Bytes).

% One column, in a file with this separator.
column(Separator, Texts, Options, Values) :-
    findall(Line, ( member(Text, [a|Texts]), format(string(Line), '"~w"~wz', [Text, Separator]) ), Lines),
    contents(Lines, [class(none)|Options], _-Rows),
    findall(Value, member([Value, _], Rows), Values).

% spelt(Separator, Texts, Options, Values)
spelt(',', ['$1,200.50', '$7', '-$3.25', '$-4', '($5.00)', '12', ' $ -   '], [], [1200.5, 7, -3.25, -4, -5, 12, 0]).
spelt(;, ['1.200,50 €', '7\u00A0€', 'EUR 3', '€ 1.000'], [], [1200.5, 7, 3, 1000]).
spelt(',', ['12%', '7.5 %', '-3%', '#DIV/0!', '#VALUE!'], [], [12, 7.5, -3, ?, ?]).
spelt(',', ['1,234', '950'], [], [1234, 950]).
spelt('\t', ['$1,234', '950'], [], [1234, 950]).
spelt(;, ['1,234', '1,234,567', '12,34,567'], [], [1234, 1234567, 1234567]).
spelt(;, ['1,234', '1,5'], [], [1.234, 1.5]).
spelt(;, ['1.234', '1,5'], [], [1234, 1.5]).
spelt(;, ['1.234', '0.125'], [], [1.234, 0.125]).
spelt(',', ['1.234', '950'], [], [1.234, 950]).
spelt(;, ['1.234', '950'], [decimal_comma(true)], [1234, 950]).
spelt(;, ['1,234', '950'], [decimal_comma(false)], [1234, 950]).
spelt(;, ['1 234,5', '1''000', '\u22127', '8-'], [], [1234.5, 1000, -7, -8]).
spelt(',', ['2024-02-29', '1999/12/31', '2024-03', '5 Jan 2023', 'Friday, January 6, 2023', '07-Sep-68', 'NaT'], [],
      [date(2024, 2, 29), date(1999, 12, 31), date(2024, 3, 1), date(2023, 1, 5), date(2023, 1, 6), date(2068, 9, 7), ?]).
spelt(',', ['1/2/2023', '13/2/2023'], [], [date(2023, 2, 1), date(2023, 2, 13)]).
spelt(',', ['1/2/2023', '2/13/2023'], [date_order(dmy)], [date(2023, 1, 2), date(2023, 2, 13)]).
spelt(',', ['01.02.69', '28.02.23'], [], [date(1969, 2, 1), date(2023, 2, 28)]).
spelt(',', ['1/2/2023'], [date_order(mdy)], [date(2023, 1, 2)]).
spelt(',', ['23/01/31', '23/02/01'], [date_order(ymd)], [date(2023, 1, 31), date(2023, 2, 1)]).
spelt(',', ['2023-01-01T00:30:00+01:00', '1/13/1960 12:05:07.25 AM', '2023-01-02 00:00:00Z'], [],
      [date(2022, 12, 31, 23, 30, 0, 0, -, -), date(1960, 1, 13, 0, 5, 7.25, 0, -, -), date(2023, 1, 2)]).
spelt(',', ['9:30', '2:05:10 pm', '36:00'], [], [time(9, 30, 0), time(14, 5, 10), time(36, 0, 0)]).
spelt(',', [' red ', 'red\u00A0', ' ', ' NA'], [], [red, red, ?, ?]).
spelt(',', Words, Options, Words) :-
    member(Words-Options, [ ['1.2.10', '3.4.12']-[], ['10-19', '20-29']-[], ['EUR1', kr2]-[], ['Na', 'Nan', 'Null']-[],
                            ['$5', '2023-01-01']-[nominal([a])] ]).

weka(Attribute, Rows, Values) :-
    atom_concat('@attribute a ', Attribute, Line),
    contents(["@relation r", Line, "@attribute n real", "@data"|Rows], [class(none)], _-Read),
    findall(Value, member([Value, _], Read), Values).

as_weka_reads('{x y,z}', ["x 1", "y,,2", ",z ,\t3,", ",4"], [x, y, z, ?]).
as_weka_reads('{\'\', x}', ["{1 5}", "{0 x}", "{}"], ['', x, '']).
as_weka_reads('{\'a\', \' a\'}', ["' a',1", "a,1"], [' a', a]).
as_weka_reads(string, ["'\\101\\351\\60x\\tq\\\'\\477',1"], ['Aé0x\tq\'\'7']).
as_weka_reads('date "dd/MM/yyyy HH:mm"', ["'01/02/2023 00:00',1"], [date(2023, 2, 1)]).
as_weka_reads(date, ["2023-02-01T00:00:00,1"], [date(2023, 2, 1)]).

clean([size, name, class]-[[1.5, ann, a], [?, 'b c', b], [-20, é, a]]).

saved_as(plain, ["size,name,class", "1.5,ann,a", "?,b c,b", "-20,é,a"]).
saved_as(crlf, ["size,name,class\r", "1.5,ann,a\r", "?,b c,b\r", "-20,é,a\r"]).
saved_as(cr, ["size,name,class\r1.5,ann,a\r?,b c,b\r-20,é,a"]).
saved_as(byte_order_mark, ["\uFEFFsize,name,class", "1.5,ann,a", "NA,b c,b", "-20,é,a"]).
saved_as(tabs, ["size\tname\tclass", "1.5\tann\ta", "\tb c\tb", "-20\té\ta"]).
saved_as(decimal_commas, ["size;name;class", "1,5;ann;a", ";b c;b", "-20,0;é;a"]).
saved_as(quoted_commas, ["size,name,class", "\"1,5\",ann,a", "NaN,b c,b", "-20,é,a"]).
saved_as(quotes, ['"size","name","class"', '"1.5","ann","a"', '"","b c","b"', '"-20","é","a"']).
saved_as(blanks, [" size , name , class", "+15e-1, ann ,a ", "n/a, \"b c\" ,b", "-2E1 ,é, a"]).
saved_as(blank_rows, ["", "size,name,class", "1.5,ann,a", " ", "?,b c,b", "-20,é,a", ",,"]).
saved_as(title, ["Sizes, by name", "", "size,name,class", "1.5,ann,a", "?,b c,b", "-20,é,a"]).
saved_as(padded_title, ["Sizes,,", "size,name,class", "1.5,ann,a", "?,b c,b", "-20,é,a"]).
saved_as(sep_line, ["sep=;", "size;name;class", "1.5;ann;a", "?;b c;b", "-20;é;a"]).
saved_as(last_separator, ["size,name,class,", "1.5,ann,a,", "?,b c,b,", "-20,é,a,"]).
saved_as(arff, Lines) :-
    arff(["1.5,ann,a % one", "", "?, 'b c', b", "% three", "-20\té\ta"], Lines).
saved_as(weighted_arff, Lines) :-
    arff(["1.5 ann a {2}", "{0 ?,1 'b c',2 b}, {0.5}", "-20,é,a,{1} % three"], Lines).
saved_as(sparse_arff, Lines) :-
    arff(["{0 1.5}", "{0 ?, 1 \"b c\", 2 b}", "{0 -20,1 é}"], Lines).

% The rows start on line 7.
arff(Rows, [ "% Sizes", "@RELATION sizes", "@attribute size NUMERIC",
             "@attribute 'name'\t{ ann, 'b c',é }", "@attribute class{a,b}", "@data" | Rows ]).

flawed([], 1-empty).
flawed(["a,b,class", "1,2,x", "1,2"], 3-field_count(2, 3)).
flawed(["a,b,class", "1,2,x", "1,2,x,y"], 3-field_count(4, 3)).
flawed(["a,class", "1,\"x", "2,y"], 2-open_quote).
flawed(["a,class", "\"two\nlines\",x", "b,\"x\"y"], 4-open_quote).
flawed(["a,a,class", "1,2,x"], 1-repeated_name(a)).
flawed(["a,,c,class", "1,2,3,x"], 1-unnamed_column(2)).
flawed(["a,class", "1,x", "2,y", "oops,x"], 4-stray_word(a, oops)).
flawed(["a,class", "1,x", "1,y", "1,y", "inf,x"], 5-stray_word(a, inf)).
flawed(["a,class", "1,x", "2,y", "1e999,x"], 4-stray_word(a, '1e999')).
flawed(["a,class", "$5,x", "$7,y", "$1.2.3,y"], 4-stray_word(a, '$1.2.3')).
flawed(["a,class", "$5,x", "6,x", "£7,y"], 4-mixed_units(a, 2)).
flawed(["a,class", "0.5,x", "7%,y"], 3-mixed_units(a, 2)).
flawed(["a;class", "12;x", "1,234;y"], 3-ambiguous_number(a, '1,234')).
flawed(["a;class", "12;x", "1.234;y"], 3-ambiguous_number(a, '1.234')).
flawed(["a,class", "€1.234,x"], 2-ambiguous_number(a, '€1.234')).
flawed(["a;class", "1,5;x", "1.25;y"], 3-mixed_decimals(a, 2)).
flawed(["a,class", "1/1/2023,x", "1/2/2023,y"], 3-ambiguous_date(a, '1/2/2023')).
flawed(["a,class", "23/01/31,x", "23/02/01,y"], 2-ambiguous_date(a, '23/01/31')).
flawed(["a,class", "13/1/2023,x", "1/1/2023,x", "1/13/2023,y"], 4-mixed_dates(a, 2)).
flawed(["a,class", "2023-02-27,x", "2023-02-28,x", "2023-02-29,y"], 4-stray_date(a, '2023-02-29')).
flawed(["1,2,x", "3,4,y", "5,6,x"], 3-echoed_header(x)).
flawed(["name,a,class", "p,1,x", "q,2,y", "Total,3,"], 4-totals).
flawed(["@relation r", "@attribute a relational", "@data"], 2-attribute).
flawed(["@relation r", "@attribute a {x, y", "@data"], 2-attribute).
flawed(["@relation r", "@attribute a real", "1"], 3-declaration).
flawed(Lines, 7-undeclared_value(name, bob)) :- arff(["1,bob,a"], Lines).
flawed(Lines, 7-stray_word(size, big)) :- arff(["big,ann,a"], Lines).
flawed(Lines, 7-sparse_row) :- arff(["{3 1}"], Lines).
flawed(Lines, 7-sparse_row) :- arff(["{0 1"], Lines).
flawed(Lines, 7-weight) :- member(Row, ["1,ann,a,{-1}", "1,ann,a,{x}", "{0 1} {2} 3", "}"]), arff([Row], Lines).

:- begin_tests(table).

test(as_people_save_it, [forall(saved_as(_, Lines)), setup(clean(Clean)), Read == Clean]) :-
    contents(Lines, [], Read).

test(flaw, [forall(flawed(Lines, Expected)), Refusal == Expected]) :-
    once(refusal(Lines, Refusal)).

test(latin_1, Refusal == 2-encoding) :-
    with_bytes(`a,b\ncaf\xE9\,x\n`, File, file_refusal(File, Refusal)).

test(utf_16_without_a_mark, Refusal == 1-encoding) :-
    utf16(little, `a,b\n1,x\n`, Bytes),
    with_bytes(Bytes, File, file_refusal(File, Refusal)).

test(encodings, [forall(encoded(Bytes, Options)), Names-Rows == [a, b]-[[café, x]]]) :-
    with_bytes(Bytes, File, read_table(File, Table, Options)),
    table_columns(Table, Names),
    table_rows(Table, Rows).

test(spellings, [forall(spelt(Separator, Texts, Options, Expected)), Values == Expected]) :-
    column(Separator, Texts, Options, Values).

test(other_columns_settle_the_decimal_mark, Rows == [[1234, 0.5, x]]) :-
    contents(["a;b;class", "1.234;0,5;x"], [], _-Rows).

test(as_weka_reads, [forall(as_weka_reads(Attribute, Rows, Expected)), Values == Expected]) :-
    weka(Attribute, Rows, Values).

test(class_ranges, [ forall(member(Ranges-Expected,
                                   [ 2-['up to 5', 'up to 5', ?, 'over 5', 'over 5'],
                                     [1, 7.5]-['up to 1', 'over 1 up to 7.5', ?, 'over 1 up to 7.5', 'over 7.5'] ])),
                     Classes == Expected ]) :-
    contents(["a,price", "p,$1", "p,$2", "p,", "p,$7.50", "p,$9"], [class_ranges(Ranges)], _-Rows),
    findall(Class, member([_, Class], Rows), Classes).

test(bad_ranges, [ forall(member(Cell-Ranges-Domain, [x-2-option, 1-[2, 1]-ascending_numbers])),
                   error(domain_error(Domain, _)) ]) :-
    contents([class, Cell], [class_ranges(Ranges)], _).

test(numbers_as_names, Read == ['1', '02', '2.50']-[[0, 1, 1]]) :-
    contents(["1,02,2.50", "0,1,1"], [class(none)], Read).

test(labels_keep_their_spelling, Rows == [['007', '1.0'], [7, '+1'], [-3, 2]]) :-
    contents(["zip,class", "007,1.0", "7,+1", "-3,2"], [nominal([zip])], _-Rows).

test(quotes_in_quotes, Rows == [['a "b",\nc', x]]) :-
    contents(["text,class", '"a ""b"",', 'c",x'], [], _-Rows).

test(row_names, Names == [column1, a, class]) :-
    contents([",a,class", "0,5,x", "1,6,y"], [], Names-_).

test(unnamed_index_columns, Names == [column1, column2, c]) :-
    contents([",,c", "p,x,yes", "q,y,no"], [], Names-_).

test(an_empty_column_needs_no_name, Names == [a, column2, class]) :-
    contents(["a,,class", "1,,x"], [], Names-_).

test(no_header, Read == [column1, column2]-[[1, x], [2, x]]) :-
    contents(["1,x", "2,x"], [header(false)], Read).

test(more_missing, Rows == [[?, x], [?, y], [3, x]]) :-
    contents(["a,class", "-999,x", "unknown,y", "3,x"], [missing([-999, unknown])], _-Rows).

test(stated_decimal_comma, Rows == [[1.234, y]]) :-
    contents(["a;class", "1,234;y"], [decimal_comma(true)], _-Rows).

test(stated_separator, Rows == [['1,2', y]]) :-
    contents(["a class", "1,2 y"], [separator(' '), nominal([a])], _-Rows).

test(numbers_and_words_as_labels, Warnings-Rows = [mixed_column(doors, _, 4)]-[[2, x]|_]) :-
    warnings(contents(["doors,class", "2,x", "2,y", "5more,x", "4,y", "4,x", "5more,y"], [],
                      _-Rows),
             Warnings).

test(codes_as_labels, Warnings-Rows = [mixed_column(code, _, 3)]-[[1, x], ['V1', x]|_]) :-
    findall(Row, ( between(1, 20, N), member(Start, ['', 'V']),
                   atomic_list_concat([Start, N, ',x'], Row) ),
            Lines),
    warnings(contents(["code,class"|Lines], [], _-Rows), Warnings).

test(rounded_as_prolog_does, Rows == Expected) :-
    set_random(seed(1)),
    findall(Text, ( between(1, 2000, N),
                    Digits is random(2 * 10^(N mod 19)) - 10^(N mod 19),
                    Places is 1 + N mod 7,
                    format(atom(Text), '~*d', [Places, Digits]) ),
            Texts),
    findall([Value], ( member(Text, Texts),
                       atom_number(Text, Float),
                       (   Float =:= integer(Float), abs(Float) < 2^53
                       ->  Value is integer(Float)
                       ;   Value = Float
                       ) ),
            Expected),
    contents([x|Texts], [class(none)], _-Rows).

% The file is larger than a window, nearly every line end is inside quotes, and the last row has the
% column read again.
test(long_file, Distinct-Last == [Text]-1791002) :-
    length(Pieces, 1000),
    maplist(=('123456789'), Pieces),
    atomic_list_concat(Pieces, '\r\n', Text),
    format(string(Row), '"~w",1', [Text]),
    findall(Row, between(1, 1791, _), Rows),
    append(["text,class"|Rows], ["7,1"], Lines),
    with_file(csv, Lines, File, warnings(read_table(File, Table, []), _)),
    table_rows(Table, Read),
    setof(Each, ( member([Each, 1], Read), Each \== 7 ), Distinct),
    table_lines(Table, Starts),
    last(Starts, Last).

test(lines, Lines == [3, 6]) :-
    with_file(csv, ["a,class", "", "\"x", "y\",p", "", "z,q"], File, read_table(File, Table, [])),
    table_lines(Table, Lines).

test(misspelt_column,
     throws(error(existence_error(column, clas), context(_, 'did you mean class?')))) :-
    contents(["a,class", "1,x"], [class(clas)], _).

test(too_wide, error(resource_error(table_columns))) :-
    numlist(0, 100000, Names),
    atomic_list_concat(Names, ',', Header),
    contents([Header], [], _).

test(handle, Text == "<table>(1 rows,2 columns)") :-
    with_file(csv, ["a,class", "1,x"], File, read_table(File, Table, [])),
    format(string(Text), "~p", [Table]).

test(freed, error(existence_error(table, _))) :-
    with_file(csv, ["a,class", "1,x"], File, read_table(File, Table, [])),
    free_table(Table),
    free_table(Table),
    table_rows(Table, _).

test(dropped_tables_do_not_pile_up, true(Cells < 4_000_000)) :-
    findall("1,2,3,4,5,6,7,8,9,x", between(1, 20000, _), Rows),
    with_file(csv, ["a,b,c,d,e,f,g,h,i,class"|Rows], File,
              forall(between(1, 30, _), read_table(File, _, []))),
    lamarck_core:table_live_cells(Cells).

:- end_tests(table).
