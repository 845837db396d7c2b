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
prolog:message(lamarck(similar_words(Column, One, Other))) -->
    [ '~q and ~q count as two words in column ~q. '-[One, Other, Column],
      'If they are one, spell them alike; if not, confirm that with nominal([~q]).'-[Column]
    ].
prolog:message(lamarck(no_rules(Class, Cause))) -->
    [ 'The list has no conditions, and always says ~q: '-[Class] ],
    no_rules(Cause).
prolog:message(lamarck(most_rules(Count))) -->
    [ 'The list has reached ~D rules. For more, pass max_rules(Count).'-[Count] ].

%!  no_rules(+Cause:atom)// is det.

no_rules(no_better) -->
    [ 'cross-validation found no rule that is more accurate.', nl,
      'If a rarer class matters more, pass class_weights(balanced).'
    ].
no_rules(late) -->
    [ 'no rule was found within the time limit.' ].
no_rules(better) -->
    [ 'there are rules that predict, and these options have found none.' ].
no_rules(none) -->
    [ 'no rule was found that fits these rows better.' ].

%!  problem(+Problem)// is semidet.

problem(no_class) -->
    [ 'The table has no class: read it with class(Name)' ].
problem(no_examples) -->
    [ 'No row has a class: add examples, or name another column with class(Name)' ].
problem(too_many_classes(Column, Classes, Rows)) -->
    [ 'Column ~q has ~D classes in ~D rows, too many to learn: '-[Column, Classes, Rows],
      'name another column with class(Name), or group its values: ',
      'class_ranges(Count) cuts numbers into ranges'
    ].
problem(numeric_class(Column, Classes)) -->
    [ 'The class, column ~q, seems to be a measurement, with ~D values: '-[Column, Classes],
      'cut it into ranges with class_ranges(Count), name another column with class(Name), ',
      'or pass nominal([~q]) if they are labels'-[Column]
    ].
problem(other_ranges(Range)) -->
    [ 'The rules predict the range ~q, and the class of the table is cut elsewhere: '-[Range],
      'pass the file itself, or read it with the same cuts in class_ranges(Cuts)'
    ].
problem(similar_keys(One, Other)) -->
    [ 'Some examples have the key ~q, and others ~q: spell them alike'-[One, Other] ].
problem(wrong_kind(Condition, Kind)) -->
    [ '~q cannot be asked of this table, which has that column as ~w: '-[Condition, Kind],
      'compare numbers with numbers, dates with date(Y, M, D), and times with time(H, M, S)'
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
problem(ranks_differ(ranges, One, Another)) -->
    [ 'The ranks have cut the class into different ranges, ~q and ~q: '-[One, Another],
      'give class_ranges/1 a list of cuts'
    ].
problem(ranks_differ(options, One, Another)) -->
    [ 'The ranks have different options, which come to ~q and ~q: '-[One, Another],
      'pass the same on each'
    ].
