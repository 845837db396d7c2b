:- module(lamarck_induce_assessment,
          [ predictions/4,              % +Rules, +Data, +Options, -Classes
            assessment/4,               % +Rules, +Data, +Options, -Report
            cross_validation/3          % +Data, +Options, -Report
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [gather/2, with_ranks/1]).
:- use_module('../table/table', [column_index/3, reading_options/1, table_columns/2]).
:- use_module(data).
:- use_module(learning).
:- use_module(matching).
:- use_module(library(lists), [append/2, member/2, nth0/3, nth1/3, sum_list/2]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).

/** <module> Applying rules to whole tables, and telling how well they do

A _verdict_ is (Actual-Predicted)-Count.
*/

:- multifile lamarck_options:accepts/2.

lamarck_options:accepts(classify_table/4, Names) :-
    reading_options(Names).
lamarck_options:accepts(assess_rules/4, Names) :-
    reading_options(Names).

%!  predictions(+Rules:list, +Data, +Options:list, -Classes:list) is semidet.

predictions(Rules, Data, Options, Classes) :-
    check_rules(Rules),
    checked_options(classify_table/4, Options, Given),
    (   is_list(Data),
        ( Options == [] ; Data == [] )
    ->  maplist(prediction(Rules), Data, Predicted)
    ;   findall(Class, member(rule(Class, _, _), Rules), Each),
        compound_name_arguments(Answers, classes, Each),
        (   blob(Data, table)
        ->  Settings = Given
        ;   put_dict(class, Given, none, Classless),
            reading_for(Rules, Classless, Settings)
        ),
        with_table(Data, Settings, Table,
                   ( table_tests(Table, Rules, Tests),
                     lamarck_core:rules_apply(Table, Tests, Answers, Predicted)
                   ))
    ),
    Classes = Predicted.

%!  prediction(+Rules:list, +Example, -Class) is semidet.

prediction(Rules, Example, Class) :-
    first_match(Rules, Example, rule(Class, _, _)).

%!  reading_for(+Rules:list, +Given:dict, -Settings:dict) is det.
%
%   Only the columns that Rules test matter. One that they compare with words is read as
%   nominal, even if this file has only numbers in it.

reading_for(Rules, Given, Settings) :-
    findall(Column-Value,
            ( member(rule(_, Conditions, _), Rules),
              member(Condition, Conditions),
              condition_parts(Condition, Column, _, Value)
            ),
            Tested),
    findall(Column, member(Column-_, Tested), Columns),
    get_dict(nominal, Given, Stated),
    findall(Column, ( member(Column-Value, Tested), \+ number(Value) ), Nominal, Stated),
    put_dict(_{columns:Columns, nominal:Nominal}, Given, Settings).

%!  table_tests(+Table, +Rules:list, -Tests:list(list)) is det.

table_tests(Table, Rules, Tests) :-
    table_columns(Table, Names),
    lamarck_core:table_layout(Table, _, _, Columns),
    findall(Own,
            ( member(rule(_, Conditions, _), Rules),
              maplist(column_test(Names, Columns), Conditions, Own)
            ),
            Tests).

%!  column_test(+Names:list(atom), +Columns:list, +Condition, -Test) is det.

column_test(Names, Columns, Condition, test(Index, Op, Value)) :-
    condition_parts(Condition, Column, Op, Stated),
    column_index(Names, Column, Index),
    (   nth0(Index, Columns, column(_, nominal, _))
    ->  (   memberchk(Op, [=, \=])
        ->  plain_value(Stated, Value)
        ;   throw(error(induction(not_numeric(Condition)), _))
        )
    ;   value_number(Stated, Number),
        value_meets(=, Number, Stated)
    ->  Value = Number
    ;   Value = Stated
    ).

%!  assessment(+Rules:list, +Data, +Options:list, -Report:dict) is det.

assessment(Rules, Data, Options, Report) :-
    check_rules(Rules),
    checked_options(assess_rules/4, Options, Given),
    (   blob(Data, table)
    ->  Settings = Given
    ;   reading_for(Rules, Given, Settings)
    ),
    with_ranks(with_table(Data, Settings, Table,
                          ( class_sizes(Table, Sizes),
                            check_class_column(Table, Sizes, Rules),
                            verdicts(Table, fold(0, 0, 0), Rules, Verdicts)
                          ))),
    summary(Data, Settings, [Rules-Verdicts], Report).

%!  check_class_column(+Table, +Sizes:list(pair), +Rules:list) is det.
%
%   Several classes, none of which Rules know, are those of another column.

check_class_column(Table, Sizes, Rules) :-
    (   Sizes = [One-_|Others],
        member(Other-_, Others),
        Other \== One
    ->  (   member(rule(Said, _, _), Rules),
            member(Class-_, Sizes),
            value_meets(=, Class, Said)
        ->  true
        ;   lamarck_core:table_layout(Table, _, Index, Columns),
            once(nth0(Index, Columns, column(Name, _, _))),
            throw(error(induction(foreign_classes(Name)), _))
        )
    ;   true
    ).

%!  cross_validation(+Data, +Options:list, -Report:dict) is det.

cross_validation(Data, Options, Report) :-
    checked_options(cross_validate/3, Options, Settings),
    with_ranks(with_table(Data, Settings, Table, trials(Table, Settings, Trials))),
    summary(Data, Settings, Trials, Report).

%!  trials(+Table, +Settings:dict, -Trials:list(pair)) is det.
%
%   Trials has Rules-Verdicts for each fold.

trials(Table, Settings, Trials) :-
    prepared(Table, Settings, Plan, Rows, _),
    _{folds:Wanted, seed:Seed} :< Settings,
    (   Wanted == none
    ->  Folds is max(2, min(10, Rows))
    ;   Folds = Wanted
    ),
    (   Folds > Rows
    ->  throw(error(induction(too_few_rows(Rows, Folds)), _))
    ;   true
    ),
    findall(Rules-Verdicts,
            ( between(1, Folds, Turn),
              Number is Turn - 1,
              fold_rules(Table, fold(Number, Folds, Seed), Plan, Rules, _),
              verdicts(Table, fold(Number, Folds, Seed), Rules, Verdicts)
            ),
            Trials).

%!  verdicts(+Table, +Fold, +Rules:list, -Verdicts:list(pair)) is det.
%
%   Verdicts are those of all ranks. Where no rule matches, `?` is predicted.

verdicts(Table, Fold, Rules, Verdicts) :-
    table_tests(Table, Rules, Tests),
    lamarck_core:rules_outcomes(Table, Fold, Tests, Outcomes),
    findall(Class, member(outcome(Class, _, _), Outcomes), Repeated),
    sort(Repeated, Classes),
    findall((Actual-Predicted)-Count,
            ( member(outcome(Actual, Number, Count), Outcomes),
              (   nth1(Number, Rules, rule(Said, _, _))
              ->  as_in_table(Classes, Said, Predicted)
              ;   Predicted = (?)
              )
            ),
            Own),
    gather(Own, All),
    append(All, Verdicts).

%!  as_in_table(+Classes:list, +Said, -Class) is det.

as_in_table(Classes, Said, Class) :-
    (   member(Each, Classes),
        value_meets(=, Each, Said)
    ->  Class = Each
    ;   Class = Said
    ).

%!  summary(+Data, +Settings:dict, +Trials:list(pair), -Report:dict) is det.

summary(Data, Settings, Trials,
        report{accuracy:Accuracy, balanced_accuracy:Balanced, classes:Classes,
               confusion:Confusion, rules:Rules, conditions:Conditions}) :-
    findall(Verdict, ( member(_-Verdicts, Trials), member(Verdict, Verdicts) ), All),
    confusion(own_class(Data, Settings), All, Classes, Confusion),
    findall(Right-Total,
            ( nth1(Index, Confusion, Row),
              nth1(Index, Row, Right),
              sum_list(Row, Total),
              Total > 0
            ),
            Scores),
    aggregate_all(sum(Right)-sum(Total), member(Right-Total, Scores), AllRight-AllRows),
    Accuracy is AllRight / float(AllRows),
    mean(Recall, ( member(Right-Total, Scores), Recall is Right / float(Total) ), Balanced),
    mean(Length, ( member(List-_, Trials), length(List, Length) ), Rules),
    mean(Size, ( member(List-_, Trials),
                 aggregate_all(count, ( member(rule(_, Each, _), List), member(_, Each) ), Size)
               ),
         Conditions).

%!  mean(?Number, :Goal, -Mean:float) is det.

:- meta_predicate mean(?, 0, -).

mean(Number, Goal, Mean) :-
    aggregate_all(sum(Number)-count, Goal, Sum-Count),
    Mean is Sum / float(Count).

%!  confusion(:Spelling, +Verdicts:list(pair), -Classes:list, -Matrix:list(list(nonneg))) is det.

:- meta_predicate confusion(2, +, -, -).

confusion(Spelling, Verdicts, Classes, Matrix) :-
    findall(Class, ( member((Actual-Predicted)-_, Verdicts), member(Class, [Actual, Predicted]) ),
            Repeated),
    sort(Repeated, Distinct),
    findall(Class-Each, ( member(Each, Distinct), call(Spelling, Each, Class) ), Pairs),
    keysort(Pairs, Ordered),
    pairs_keys_values(Ordered, Classes, Read),
    keysort(Verdicts, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Cells),
    findall(Row, ( member(Actual, Read), maplist(cell(Cells, Actual), Read, Row) ), Matrix).

%!  cell(+Cells, +Actual, +Predicted, -Count:nonneg) is det.

cell(Cells, Actual, Predicted, Count) :-
    (   get_assoc(Actual-Predicted, Cells, Counts)
    ->  sum_list(Counts, Count)
    ;   Count = 0
    ).
