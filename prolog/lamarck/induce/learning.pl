:- module(lamarck_induce_learning,
          [ learned_rules/3,            % +Data, +Options, -Rules
            prepared/5,                 % +Table, +Settings, -Plan, -Rows, -Ignored
            fold_rules/5,               % +Table, +Fold, +Plan, -Rules, -Report
            class_sizes/2               % +Table, -Sizes
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [gather/2, with_ranks/1]).
:- use_module('../table/ranges', [range_bounds/2]).
:- use_module(checks).
:- use_module(columns).
:- use_module(data).
:- use_module(plan).
:- use_module(spellings, [with_spellings/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3, sum_list/2]).

/** <module> Learning from a table

What could make the ranks of a job disagree is checked before any of them enters
c/rules/, which takes their agreement for granted.
*/

%!  learned_rules(+Data, +Options:list, -Rules:list) is det.

learned_rules(Data, Options, Rules) :-
    checked_options(learn_rules/3, Options, Settings),
    with_ranks(with_table(Data, Settings, Table,
                          ( prepared(Table, Settings, Plan, _, Ignored),
                            fold_rules(Table, fold(0, 0, 0), Plan, Learned, Search),
                            Search = search(Hypotheses, History, Price, Finding),
                            check_length(Settings, Learned, Finding)
                          ))),
    findall(rule(Class, Conditions, Stats),
            ( member(rule(Read, Conditions, Stats), Learned),
              own_class(Data, Settings, Read, Class)
            ),
            Rules),
    get_dict(report, Settings,
             report{hypotheses:Hypotheses, history:History, price:Price, ignored:Ignored}).

%!  prepared(+Table, +Settings:dict, -Plan, -Rows:positive_integer, -Ignored:list(atom)) is det.
%
%   Rows counts the rows with a class on all ranks.

prepared(Table, Settings, Plan, Rows, Ignored) :-
    lamarck_core:table_layout(Table, _, Class, Columns),
    findall(Name-Kind, member(column(Name, Kind, _), Columns), Layout),
    agreed(columns, [class-Class|Layout]),
    agreed_ranges(Table, Class),
    class_sizes(Table, Sizes),
    findall(Each, member(Each-_, Sizes), Named),
    sort(Named, Classes),
    findall(Size, member(_-Size, Sizes), Counts),
    sum_list(Counts, Rows),
    nth0(Class, Layout, ClassName-_),
    check_classes(Table, ClassName, Classes, Rows),
    tested_columns(Table, Settings, Indices, Ignored),
    check_words(Table, Indices),
    plan(Settings, Rows, Indices, Classes, Plan),
    Plan = plan(Goal, Agents, Synthesis, run(Seed, _, Limit)),
    agreed(options, [Goal, Agents, Synthesis, seed(Seed), time_limit(Limit)]).

%!  class_sizes(+Table, -Sizes:list(pair)) is det.
%
%   Sizes has Class-Rows for each class on each rank, and is not empty.

class_sizes(Table, Sizes) :-
    (   lamarck_core:table_layout(Table, _, -1, _)
    ->  throw(error(induction(no_class), _))
    ;   lamarck_core:rules_outcomes(Table, fold(0, 0, 0), [], Outcomes),
        findall(Class-Count, member(outcome(Class, _, Count, _), Outcomes), Own),
        gather(Own, All),
        append(All, Sizes),
        Sizes \== []
    ->  true
    ;   throw(error(induction(no_examples), _))
    ).

%!  agreed_ranges(+Table, +Class:integer) is det.
%
%   Each rank has cut a numeric class by its own rows, unless the cuts were listed.

agreed_ranges(Table, Class) :-
    (   Class >= 0,
        lamarck_core:table_declared(Table, Class),
        lamarck_core:table_words(Table, Class, Names),
        forall(member(Name, Names), range_bounds(Name, _))
    ->  msort(Names, Ranges)
    ;   Ranges = []
    ),
    agreed(ranges, Ranges).

%!  agreed(+Topic:atom, +Own:list) is det.

agreed(Topic, Own) :-
    gather(Own, [First|Others]),
    (   member(Other, Others),
        Other \== First
    ->  difference(First, Other, One, Another),
        throw(error(induction(ranks_differ(Topic, One, Another)), _))
    ;   true
    ).

%!  difference(+List:list, +Other:list, -One, -Another) is det.

difference(List, Other, One, Another) :-
    (   List = [First|Rest],
        Other = [Second|More]
    ->  (   First == Second
        ->  difference(Rest, More, One, Another)
        ;   One-Another = First-Second
        )
    ;   One-Another = List-Other
    ).

%!  fold_rules(+Table, +Fold, +Plan, -Rules:list, -Search) is det.
%
%   Rules are learned from the rows outside Fold, which is fold(Number, Folds, Seed). Search
%   is as for rules_induce/5.

fold_rules(Table, Fold, Plan, Rules, Search) :-
    lamarck_core:rules_induce(Table, Fold, Plan, Decisions, Search),
    findall(rule(Class, Conditions,
                 stats{coverage:Covered, correct:Correct, confidence:Confidence}),
            ( member(decision(Class, Found, Covered, Correct), Decisions),
              findall(Condition, ( member(Each, Found), in_order(Each, Condition) ), Conditions),
              ( Covered > 0 -> Confidence is Correct / float(Covered) ; Confidence = 0.0 )
            ),
            Bare),
    check_fit(Table, Bare),
    with_spellings(Table, Bare, Rules).

%!  in_order(+Found, -Condition) is det.

in_order(Found, Condition) :-
    (   Found = in(Column, Words)
    ->  sort(Words, Sorted),
        Condition = in(Column, Sorted)
    ;   Condition = Found
    ).
