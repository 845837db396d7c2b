:- module(lamarck_induce_learning,
          [ learned_rules/3,            % +Data, +Options, -Rules
            prepared/5,                 % +Table, +Settings, -Plan, -Rows, -Ignored
            fold_rules/5,               % +Table, +Fold, +Plan, -Rules, -Report
            class_sizes/2               % +Table, -Sizes
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../ranks', [gather/2, rank/2, with_ranks/1]).
:- use_module(columns).
:- use_module(data).
:- use_module(plan).
:- use_module(library(lists), [append/2, member/2, nextto/3, nth0/3, sum_list/2]).

/** <module> Learning from a table

What could make the ranks of a job disagree is checked before any of them enters
c/rules/, which takes their agreement for granted.
*/

%!  learned_rules(+Data, +Options:list, -Rules:list) is det.

learned_rules(Data, Options, Rules) :-
    checked_options(learn_rules/3, Options, Settings),
    with_ranks(with_table(Data, Settings, Table,
                          ( prepared(Table, Settings, Plan, _, Ignored),
                            fold_rules(Table, fold(0, 0, 0), Plan, Learned, Search)
                          ))),
    findall(rule(Class, Conditions, Stats),
            ( member(rule(Read, Conditions, Stats), Learned),
              own_class(Data, Settings, Read, Class)
            ),
            Rules),
    put_dict(ignored, Search, Ignored, Report),
    get_dict(report, Settings, Report).

%!  prepared(+Table, +Settings:dict, -Plan, -Rows:positive_integer, -Ignored:list(atom)) is det.
%
%   Rows counts the rows with a class on all ranks.

prepared(Table, Settings, Plan, Rows, Ignored) :-
    lamarck_core:table_layout(Table, _, Class, Columns),
    findall(Name-Kind, member(column(Name, Kind, _), Columns), Layout),
    agreed(columns, [class-Class|Layout]),
    class_sizes(Table, Sizes),
    findall(Each, member(Each-_, Sizes), Named),
    sort(Named, Classes),
    findall(Size, member(_-Size, Sizes), Counts),
    sum_list(Counts, Rows),
    nth0(Class, Layout, ClassName-_),
    check_classes(ClassName, Classes, Rows),
    tested_columns(Table, Settings, Indices, Ignored),
    plan(Settings, Rows, Indices, Classes, Plan),
    Plan = plan(Goal, Agents, Synthesis, run(Seed, _, Limit)),
    agreed(options, [Goal, Agents, Synthesis, seed(Seed), time_limit(Limit)]).

%!  class_sizes(+Table, -Sizes:list(pair)) is det.
%
%   Sizes has Class-Count for each class on each rank, and is not empty.

class_sizes(Table, Sizes) :-
    (   lamarck_core:table_layout(Table, _, -1, _)
    ->  throw(error(induction(no_class), _))
    ;   lamarck_core:rules_outcomes(Table, fold(0, 0, 0), [], Outcomes),
        findall(Class-Count, member(outcome(Class, _, Count), Outcomes), Own),
        gather(Own, All),
        append(All, Sizes),
        Sizes \== []
    ->  true
    ;   throw(error(induction(no_examples), _))
    ).

%!  check_classes(+Column:atom, +Classes:list, +Rows:positive_integer) is det.
%
%   Refuses what looks like a measurement or an identifier, and warns of what looks
%   like the wrong column or a slip.

check_classes(Column, Classes, Rows) :-
    length(Classes, Count),
    (   ( Count > 1000 ; Count > 30, 2*Count > Rows )
    ->  throw(error(induction(too_many_classes(Column, Count, Rows)), _))
    ;   \+ rank(0, _)
    ->  true
    ;   Classes = [Only],
        Rows > 1
    ->  print_message(warning, lamarck(one_class(Column, Only)))
    ;   findall(Gist-Class, ( member(Class, Classes), gist(Class, Gist) ), Pairs),
        keysort(Pairs, Sorted),
        nextto(Same-One, Same-Other, Sorted)
    ->  print_message(warning, lamarck(similar_classes(One, Other)))
    ;   true
    ).

%!  gist(+Class:atomic, -Gist:string) is det.
%
%   What is left without letter case, blanks and full stops around it, or a final `.0`.
%   A single letter keeps its case.

gist(Class, Gist) :-
    (   atom_length(Class, 1)
    ->  atom_string(Class, Lower)
    ;   string_lower(Class, Lower)
    ),
    (   string_concat(Stem, ".0", Lower)
    ->  Gist = Stem
    ;   split_string(Lower, "", " .", [Gist])
    ).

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

%!  fold_rules(+Table, +Fold, +Plan, -Rules:list, -Report:dict) is det.
%
%   Rules are learned from the rows outside Fold, which is fold(Number, Folds, Seed).

fold_rules(Table, Fold, Plan, Rules, report{hypotheses:Hypotheses, history:History}) :-
    lamarck_core:rules_induce(Table, Fold, Plan, Decisions, Hypotheses, History),
    findall(rule(Class, Conditions,
                 stats{coverage:Covered, correct:Correct, confidence:Confidence}),
            ( member(decision(Class, Conditions, Covered, Correct), Decisions),
              Confidence is Correct / float(max(Covered, 1))
            ),
            Rules).
