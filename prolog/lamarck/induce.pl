:- module(lamarck_induce,
          [ learn_rules/3,              % +Data, -Rules, +Options
            classify/3,                 % +Rules, +Example, -Class
            classify/4,                 % +Rules, +Example, -Class, -Rule
            classify_table/3,           % +Rules, +Data, -Classes
            classify_table/4,           % +Rules, +Data, -Classes, +Options
            assess_rules/3,             % +Rules, +Data, -Report
            assess_rules/4,             % +Rules, +Data, -Report, +Options
            cross_validate/3,           % +Data, -Report, +Options
            print_rules/1,              % +Rules
            save_rules/2                % +File, +Rules
          ]).
:- reexport('table/table', [read_table/3, free_table/1, table_columns/2, table_rows/2]).
:- use_module('induce/assessment').
:- use_module('induce/learning').
:- use_module('induce/matching').
:- use_module('induce/messages', []).
:- use_module('induce/printing', [write_rules/1]).
:- use_module('induce/saving', [write_program/2]).

/** <module> Short, accurate rules from tables

This is the distributed learning system of Shaw and Sikora (1990). Agents each
learn conjuncts from a sample of the rows, and a genetic algorithm makes one short
list of them.

```
?- learn_rules('loans.csv', Rules, []), print_rules(Rules).
if arrears = yes then refuse (214 of 220)
else if income =< 2000 and term > 36 then refuse (93 of 97)
else grant (664 of 683)
```

_Data_ is a table from read_table/3, the name of a CSV or ARFF file, or a list of
dicts, whose class is under the key `class`.

_Rules_ is a list of rule(Class, Conditions, Stats). The first rule whose conditions
all hold decides, and the last has none. A condition is `Column Op Value`, with Op one
of =, \=, =<, <, > and >=; in(Column, Values); or `Column is missing`, which alone holds
when the value is missing. Value may be date(Y, M, D) or time(H, M, S). Stats is a dict:
`coverage` is the number of training rows that the rule decides, `correct` is how many
of those have its class, and `confidence` is their share.

docs/induction.md has all the options, the method and its limits, and docs/tables.md
how files are read.
*/

% help/1 finds no PlDoc in a module whose header it has read up to a documented predicate.
% This ends the header sooner.
?- true.

%!  learn_rules(+Data, -Rules:list, +Options:list) is det.
%
%   Rules predict the class of Data. Rows without a class, and columns that only
%   identify a row, are left out. Options are those of read_table/3, unless Data
%   is a table already, and:
%
%     - max_rules(+Count)
%       At most Count rules, the last included.
%     - max_conditions(+Count)
%       At most Count conditions in a rule.
%     - class_weights(+Weights)
%       What an error on each class costs: a list of Class-Weight, or `balanced`.
%     - parsimony(+Factor)
%       Scales the price of a condition, which cross-validation chooses: above 1 for
%       shorter lists, below for longer.
%     - columns(+Names)
%     - ignore(+Names)
%       The columns that conditions may test, or may not.
%     - method(+Method)
%       `dls`, or a baseline: `concept`, `group`, `cooperative`, `pls` or `ga`.
%     - seed(+Integer)
%     - threads(+Count)
%     - time_limit(+Seconds)
%       A seed gives the same rules on any number of threads, unless the time
%       limit strikes.
%     - report(-Dict)
%       With `hypotheses`, `history`, `price` and `ignored`.
%
%   Under an MPI launcher every rank makes this call with rows of its own, and all
%   get the rules for all the rows.

learn_rules(Data, Rules, Options) :-
    learned_rules(Data, Options, Learned),
    Rules = Learned.

%!  classify(+Rules:list, +Example, -Class) is semidet.
%
%   Class is what Rules say of Example: a dict, or a list of Column=Value or
%   Column-Value. A column that Example does not have is missing. Text is read as
%   in a file, and letter case does not count. Fails only if no rule matches,
%   which cannot happen with learned rules.

classify(Rules, Example, Class) :-
    classify(Rules, Example, Class, _).

%!  classify(+Rules:list, +Example, -Class, -Rule) is semidet.
%
%   As classify/3. Rule is the one of Rules that decides.

classify(Rules, Example, Class, Rule) :-
    first_match(Rules, Example, Match),
    Rule = Match,
    Rule = rule(Class, _, _).

%!  classify_table(+Rules:list, +Data, -Classes:list) is semidet.
%!  classify_table(+Rules:list, +Data, -Classes:list, +Options:list) is semidet.
%
%   Classes has the class of each row of Data, which needs only the columns that
%   Rules test. This is much faster than classify/3 on each. Options are those of
%   read_table/3.
%
%   @error existence_error(column, Name) if a table or file lacks one of those.

classify_table(Rules, Data, Classes) :-
    classify_table(Rules, Data, Classes, []).

classify_table(Rules, Data, Classes, Options) :-
    predictions(Rules, Data, Options, Classes).

%!  assess_rules(+Rules:list, +Data, -Report:dict) is det.
%!  assess_rules(+Rules:list, +Data, -Report:dict, +Options:list) is det.
%
%   Report tells how well Rules predict the classes of Data, as for
%   cross_validate/3. Options are those of read_table/3.

assess_rules(Rules, Data, Report) :-
    assess_rules(Rules, Data, Report, []).

assess_rules(Rules, Data, Report, Options) :-
    assessment(Rules, Data, Options, Report).

%!  cross_validate(+Data, -Report:dict, +Options:list) is det.
%
%   Deals the rows into folds, class by class, and predicts each fold by rules
%   learned from the others. Options are folds(Count), by default 10, and those of
%   learn_rules/3. Report has:
%
%     - accuracy
%       The share of the rows that are predicted rightly.
%     - balanced_accuracy
%       The mean of that share over the classes.
%     - classes, confusion
%       The classes in standard order, and a row of counts for each true class with
%       a column for each predicted one.
%     - rules, conditions
%       The mean size of the lists.

cross_validate(Data, Report, Options) :-
    cross_validation(Data, Options, Report).

%!  print_rules(+Rules:list) is det.
%
%   Writes Rules to the current output, one a line, for people to read.

print_rules(Rules) :-
    write_rules(Rules).

%!  save_rules(+File, +Rules:list) is det.
%
%   Writes a program that needs no library, in which classify(+Example, -Class) does
%   what classify/3 does with Rules. An existing File is replaced only when the new
%   one is complete.

save_rules(File, Rules) :-
    write_program(File, Rules).

:- lamarck_options:declare_options.
