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

bytes_refusal(Bytes, Refusal) :-
    tmp_file_stream(binary, File, Out),
    maplist(put_byte(Out), Bytes),
    close(Out),
    call_cleanup(once(file_refusal(File, Refusal)), delete_file(File)).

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
flawed(["a,class", "$5,x", "$7,y"], 2-dressed_number(a, '$5')).
flawed(["a,class", "\"1,200.5\",x", "\"2,300.5\",x", "7,y"], 2-dressed_number(a, '1,200.5')).
flawed(["a;class", "12;x", "1,234;y"], 3-ambiguous_comma(a)).
flawed(["a;class", "1,5;x", "1.234;y"], 3-mixed_decimals(a, 2)).
flawed(["1,2,x", "3,4,y", "5,6,x"], 3-echoed_header(x)).
flawed(["name,a,class", "p,1,x", "q,2,y", "Total,3,"], 4-totals).
flawed(["@relation r", "@attribute a relational", "@data"], 2-attribute).
flawed(["@relation r", "@attribute a {x, y", "@data"], 2-attribute).
flawed(["@relation r", "@attribute a real", "1"], 3-declaration).
flawed(Lines, 7-undeclared_value(name, bob)) :- arff(["1,bob,a"], Lines).
flawed(Lines, 7-stray_word(size, big)) :- arff(["big,ann,a"], Lines).
flawed(Lines, 7-sparse_row) :- arff(["{3 1}"], Lines).
flawed(Lines, 7-sparse_row) :- arff(["{0 1"], Lines).

:- begin_tests(table).

test(as_people_save_it, [forall(saved_as(_, Lines)), setup(clean(Clean)), Read == Clean]) :-
    contents(Lines, [], Read).

test(flaw, [forall(flawed(Lines, Expected)), Refusal == Expected]) :-
    once(refusal(Lines, Refusal)).

test(latin_1, Refusal == 2-encoding) :-
    bytes_refusal(`a,b\ncaf\xE9\,x\n`, Refusal).

test(utf_16, Refusal == 1-encoding) :-
    bytes_refusal([0xFF, 0xFE, 0'a, 0, 0',, 0, 0'b, 0], Refusal).

test(numbers_as_names, Read == ['1', '02', '2.50']-[[0, 1, 1]]) :-
    contents(["1,02,2.50", "0,1,1"], [class(none)], Read).

test(labels_keep_their_spelling, Rows == [['007', '1.0'], [7, '+1'], [-3, 2]]) :-
    contents(["zip,class", "007,1.0", "7,+1", "-3,2"], [nominal([zip])], _-Rows).

test(quotes_in_quotes, Rows == [['a "b",\nc', x]]) :-
    contents(["text,class", '"a ""b"",', 'c",x'], [], _-Rows).

test(row_names, Names == [column1, a, class]) :-
    contents([",a,class", "0,5,x", "1,6,y"], [], Names-_).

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
