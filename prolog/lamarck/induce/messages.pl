:- module(lamarck_induce_messages, []).

/** <module> What is said about learning rules
*/

:- multifile prolog:error_message//1, prolog:message//1.

prolog:error_message(induction(Problem)) -->
    problem(Problem).

prolog:message(lamarck(counter_column(Column))) -->
    [ 'Column ~q seems to number the rows, and is left out.'-[Column], nl,
      'Confirm that with ignore([~q]), or name it in columns(...) to use it.'-[Column]
    ].
prolog:message(lamarck(one_class(Column, Class))) -->
    [ 'Every row has the class ~q, in column ~q.'-[Class, Column], nl,
      'If another column is the one to predict, name it with class(Name).'
    ].
prolog:message(lamarck(similar_classes(One, Other))) -->
    [ '~q and ~q count as two classes. If they are one, spell them alike.'-[One, Other] ].

%!  problem(+Problem)// is semidet.

problem(no_class) -->
    [ 'The table has no class: read it with class(Name)' ].
problem(no_examples) -->
    [ 'No row has a class: add examples, or name another column with class(Name)' ].
problem(too_many_classes(Column, Classes, Rows)) -->
    [ 'Column ~q has ~D classes in ~D rows, too many to learn: '-[Column, Classes, Rows],
      'name another column with class(Name), or group its values'
    ].
problem(foreign_classes(Column)) -->
    [ 'Column ~q has none of the classes of the rules: '-[Column],
      'name the right one with class(Name)'
    ].
problem(too_few_rows(Rows, Folds)) -->
    [ '~D rows cannot fill ~D folds: add rows, or lower folds(Count)'-[Rows, Folds] ].
problem(not_numeric(Condition)) -->
    [ '~q needs numbers, and the table has that column as nominal: '-[Condition],
      'remove the words from it, or list them in missing(...)'
    ].
problem(ranks_differ(columns, One, Another)) -->
    [ 'The ranks have different columns, ~q and ~q: '-[One, Another],
      'give them the same header and class, and name the nominal columns in nominal(...)'
    ].
problem(ranks_differ(options, One, Another)) -->
    [ 'The ranks have different options, which come to ~q and ~q: '-[One, Another],
      'pass the same on each'
    ].
