:- module(bench_tables, []).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- use_module(measure).

/** <module> Rule induction

A generated table has numeric and nominal columns, with a few values missing. Three rules decide
the class, which is wrong in one row of twenty.
*/

benchmark(tables, Name, table_job(Table, Label)) :-
    table(Table, TableName),
    use(Label, _, _, _, _, _),
    \+ ( huge(Table), \+ memberchk(Label, [read_table, learn_rules, classify_table]) ),
    atomic_list_concat([Label, TableName], ' ', Name).

table(Table, Name) :-
    (   data_file([csv, arff], _)
    ->  data_file([csv, arff], File),
        file_base_name(File, Name),
        Table = file(File)
    ;   member(Rows-Columns, [200-6, 10000-15, 1000000-30]),
        format(atom(Name), "~dx~d", [Rows, Columns]),
        Table = generated(Rows, Columns)
    ).

huge(generated(1000000, _)).

table_job(Table, Label, Stem, Job) :-
    table_file(Table, Stem, File),
    use(Label, File-Stem, Setup, Goal, Result, Task),
    Ours = job{files:[library(lamarck/induce)], setup:Setup, goal:Goal, result:Result},
    (   ( Task == none ; huge(Table) )
    ->  Job = Ours
    ;   put_dict(peer, Ours, jrip(File, Task), Job)
    ).

% use(Label, File-Stem, Setup, Goal, Result, PeerTask)
use(read_table, File-_, true, ( read_table(File, Table, []), free_table(Table) ), done, none).
use(learn_rules, File-_, read_table(File, Table, []),
    ( learn_rules(Table, Rules, [threads(1)]),
      findall(x, ( '$member'(rule(_, Conditions, _), Rules), '$member'(_, Conditions) ), All),
      length(All, Count)
    ),
    conditions(Count), learn).
use(cross_validate, File-_, read_table(File, Table, []),
    ( cross_validate(Table, Report, [folds(5), threads(1)]),
      get_dict(accuracy, Report, Accuracy),
      Percent is round(1000 * Accuracy) / 10.0
    ),
    percent(Percent), folds(5)).
use(classify, File-_,
    ( Learn, table_columns(Table, Columns), table_rows(Table, [Row|_]), pairs_keys_values(Example, Columns, Row) ),
    classify(Rules, Example, _), done, none) :-
    learning(File, Table, Rules, Learn).
use(classify_table, File-_, Learn, classify_table(Rules, Table, _), done, none) :-
    learning(File, Table, Rules, Learn).
use(assess_rules, File-_, Learn, assess_rules(Rules, Table, _), done, none) :-
    learning(File, Table, Rules, Learn).
use(print_rules, File-_, Learn, with_output_to(string(_), print_rules(Rules)), done, none) :-
    learning(File, _, Rules, Learn).
use(save_rules, File-Stem, Learn, save_rules(Stem, Rules), done, none) :-
    learning(File, _, Rules, Learn).

learning(File, Table, Rules, ( read_table(File, Table, []), learn_rules(Table, Rules, [threads(1)]) )).

table_file(file(File), _, File).
table_file(generated(Rows, Columns), Stem, File) :-
    file_directory_name(Stem, Folder),
    format(atom(File), "~w/table_~dx~d.csv", [Folder, Rows, Columns]),
    (   exists_file(File)
    ->  true
    ;   write_csv(File, Row, row(Rows, Columns, Row))
    ).

row(_, Columns, Header) :-
    findall(Name, ( between(1, Columns, Column), atom_concat(c, Column, Name) ), Names),
    append(Names, [class], Header).
row(Rows, Columns, Row) :-
    between(1, Rows, _),
    findall(Value, ( between(1, Columns, Column), value(Column, Value) ), Values),
    class(Values, True),
    (   maybe(0.05)
    ->  random_member(Class, [low, medium, high])
    ;   Class = True
    ),
    append(Values, [Class], Row).

value(Column, Value) :-
    (   Column > 5, random(50) =:= 0
    ->  Value = (?)
    ;   Column mod 3 =:= 0
    ->  random_member(Value, [red, green, blue, grey])
    ;   Value is random(10000) / 100.0
    ).

class([A, B, Colour, C, D|_], Class) :-
    (   A > 70, B < 40
    ->  Class = high
    ;   Colour == red, C > 55
    ->  Class = medium
    ;   D < 10
    ->  Class = high
    ;   Class = low
    ).
