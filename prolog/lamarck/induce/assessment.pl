:- module(lamarck_induce_assessment,
          [ predictions/4,              % +Rules, +Data, +Options, -Classes
            assessment/4,               % +Rules, +Data, +Options, -Report
            cross_validation/3          % +Data, +Options, -Report
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [gather/2, with_ranks/1]).
:- use_module('../table/table', [reading_options/1, table_columns/2]).
:- use_module('../table/ranges', [range_bounds/2]).
:- use_module(conditions, [value_key/2, value_spelt_as/2]).
:- use_module(data).
:- use_module(learning).
:- use_module(matching).
:- use_module(spellings, [respelt_rules/3]).
:- use_module(tests).
:- use_module(library(lists), [append/2, member/2, nth0/3, nth1/3, sum_list/2]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).

/** <module> Applying rules to whole tables, and telling how well they do

A _verdict_ is (Actual-Predicted)-Count. A row with a weight counts as so many rows.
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
    ;   in_any_case(Rules, Data, Given, table_predictions(Data, Given, Predicted))
    ),
    Classes = Predicted.

%!  table_predictions(+Data, +Given:dict, -Classes:list, +Rules:list) is semidet.

table_predictions(Data, Given, Classes, Rules) :-
    findall(Class, member(rule(Class, _, _), Rules), Each),
    compound_name_arguments(Answers, classes, Each),
    classless_reading(Rules, Data, Given, Settings),
    with_table(Data, Settings, Table,
               ( table_tests(Table, Rules, Tests),
                 lamarck_core:rules_apply(Table, Tests, Answers, Classes)
               )).

%!  classless_reading(+Rules:list, +Data, +Given:dict, -Settings:dict) is det.

classless_reading(Rules, Data, Given, Settings) :-
    (   blob(Data, table)
    ->  Settings = Given
    ;   put_dict(_{class:none, class_ranges:none}, Given, Classless),
        reading_for(Rules, Classless, Settings)
    ).

%!  in_any_case(+Rules:list, +Data, +Given:dict, :Goal) is semidet.
%
%   Calls Goal with Rules or, if Data has their columns only in another letter case, with
%   rules that spell them so. How a file is read depends on the columns that are tested, so
%   it is then read again.

:- meta_predicate in_any_case(+, +, +, 1).

in_any_case(Rules, Data, Given, Goal) :-
    Error = error(existence_error(column, _), _),
    catch(call(Goal, Rules), Error,
          (   classless_reading([], Data, Given, Settings),
              catch(with_table(Data, Settings, Table, table_columns(Table, Names)),
                    error(_, _), fail),
              respelt_rules(Names, Rules, Respelt)
          ->  call(Goal, Respelt)
          ;   throw(Error)
          )).

%!  prediction(+Rules:list, +Example, -Class) is semidet.

prediction(Rules, Example, Class) :-
    first_match(Rules, Example, rule(Class, _, _)).

%!  assessment(+Rules:list, +Data, +Options:list, -Report:dict) is det.

assessment(Rules, Data, Options, Report) :-
    check_rules(Rules),
    checked_options(assess_rules/4, Options, Given),
    in_any_case(Rules, Data, Given, table_assessment(Data, Given, Report)).

%!  table_assessment(+Data, +Given:dict, -Report:dict, +Rules:list) is det.

table_assessment(Data, Given, Report, Rules) :-
    (   blob(Data, table)
    ->  Settings = Given
    ;   reading_for(Rules, Given, Reading),
        with_ranges(Rules, Reading, Settings)
    ),
    with_ranks(with_table(Data, Settings, Table,
                          ( class_sizes(Table, Sizes),
                            check_class_column(Table, Sizes, Rules),
                            check_ranges(Table, Rules),
                            verdicts(Table, fold(0, 0, 0), Sizes, Rules, Verdicts)
                          ))),
    summary(Data, Settings, [Rules-Verdicts], Report).

%!  with_ranges(+Rules:list, +Given:dict, -Settings:dict) is det.
%
%   If Rules predict ranges, a numeric class is cut where they were.

with_ranges(Rules, Given, Settings) :-
    (   rule_ranges(Rules, Ranges),
        \+ ( get_dict(class_ranges, Given, Listed), is_list(Listed) )
    ->  findall(Cut, ( member(_-Bounds, Ranges), member(Cut, Bounds) ), Repeated),
        sort(Repeated, Cuts),
        put_dict(class_ranges, Given, if_numeric(Cuts), Settings)
    ;   Settings = Given
    ).

%!  rule_ranges(+Rules:list, -Ranges:list(pair)) is semidet.
%
%   All classes of Rules are ranges, and Ranges has Name-Bounds for each.

rule_ranges(Rules, Ranges) :-
    Rules = [_|_],
    maplist(rule_range, Rules, Ranges).

%!  rule_range(+Rule, -Range:pair) is semidet.

rule_range(rule(Name, _, _), Name-Bounds) :-
    range_bounds(Name, Bounds).

%!  check_ranges(+Table, +Rules:list) is det.
%
%   A table that was cut at other numbers has other classes, even if it shares some.

check_ranges(Table, Rules) :-
    lamarck_core:table_layout(Table, _, Class, _),
    (   rule_ranges(Rules, Ranges),
        lamarck_core:table_declared(Table, Class),
        lamarck_core:table_words(Table, Class, Names),
        member(Name-_, Ranges),
        \+ memberchk(Name, Names)
    ->  throw(error(induction(other_ranges(Name)), _))
    ;   true
    ).

%!  check_class_column(+Table, +Sizes:list(pair), +Rules:list) is det.
%
%   Several classes, none of which Rules know, are those of another column.

check_class_column(Table, Sizes, Rules) :-
    (   Sizes = [One-_|Others],
        member(Other-_, Others),
        Other \== One
    ->  (   member(rule(Said, _, _), Rules),
            member(Class-_, Sizes),
            ( value_spelt_as(Class, Said) ; value_key(Class, Key), value_key(Said, Key) )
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
    class_sizes(Table, Sizes),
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
              verdicts(Table, fold(Number, Folds, Seed), Sizes, Rules, Verdicts)
            ),
            Trials).

%!  verdicts(+Table, +Fold, +Sizes:list(pair), +Rules:list, -Verdicts:list(pair)) is det.
%
%   Verdicts are those of all ranks. Where no rule matches, `?` is predicted.

verdicts(Table, Fold, Sizes, Rules, Verdicts) :-
    table_tests(Table, Rules, Tests),
    lamarck_core:rules_outcomes(Table, Fold, Tests, Outcomes),
    findall(Predicted, ( member(rule(Said, _, _), Rules), as_in_table(Sizes, Said, Predicted) ),
            Predictions),
    findall((Actual-Predicted)-Count,
            ( member(outcome(Actual, Number, _, Count), Outcomes),
              (   nth1(Number, Predictions, Predicted)
              ->  true
              ;   Predicted = (?)
              )
            ),
            Own),
    gather(Own, All),
    append(All, Verdicts).

%!  as_in_table(+Sizes:list(pair), +Said, -Class) is det.
%
%   Letter case counts only if the table has the class as the rule spells it.

as_in_table(Sizes, Said, Class) :-
    (   member(Each-_, Sizes),
        value_spelt_as(Each, Said)
    ->  Class = Each
    ;   value_key(Said, Key),
        member(Each-_, Sizes),
        value_key(Each, Key)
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

%!  confusion(:Spelling, +Verdicts:list(pair), -Classes:list, -Matrix:list(list(number))) is det.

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

%!  cell(+Cells, +Actual, +Predicted, -Count:number) is det.

cell(Cells, Actual, Predicted, Count) :-
    (   get_assoc(Actual-Predicted, Cells, Counts)
    ->  sum_list(Counts, Count)
    ;   Count = 0
    ).
