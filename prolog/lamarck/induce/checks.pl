:- module(lamarck_induce_checks,
          [ check_classes/4,            % +Table, +Column, +Classes, +Rows
            check_words/2,              % +Table, +Indices
            check_fit/2,                % +Table, +Rules
            check_length/3              % +Settings, +Rules, +Finding
          ]).
:- use_module('../ranks', [gather/2, rank/2]).
:- use_module('../table/values', [value_measure/3]).
:- use_module(conditions, [value_key/2]).
:- use_module(library(lists), [member/2, nextto/3, nth0/3]).
:- autoload(library(aggregate), [aggregate_all/3]).

/** <module> Signs that the rules will not be what the user wants

Errors are thrown on every rank, and warnings are printed by the first.
*/

%!  warn(+Message) is det.

warn(Message) :-
    (   rank(0, _)
    ->  print_message(warning, lamarck(Message))
    ;   true
    ).

%!  check_classes(+Table, +Column:atom, +Classes:list, +Rows:positive_integer) is det.
%
%   Refuses what looks like a measurement or an identifier, and warns of what looks
%   like the wrong column or a slip.

check_classes(Table, Column, Classes, Rows) :-
    length(Classes, Count),
    (   ( Count > 1000 ; Count > 30, 2*Count > Rows )
    ->  throw(error(induction(too_many_classes(Column, Count, Rows)), _))
    ;   Count > 10,
        numeric_class(Table, Classes),
        (   2*Count > Rows
        ;   Count > 20,
            member(Class, Classes),
            \+ integer(Class),
            \+ ( atom_concat(Whole, '.0', Class), atom_number(Whole, _) )
        )
    ->  throw(error(induction(numeric_class(Column, Count)), _))
    ;   Classes = [Only],
        Rows > 1
    ->  warn(one_class(Column, Only))
    ;   findall(Gist-Class, ( member(Class, Classes), gist(Class, Gist) ), Pairs),
        keysort(Pairs, Sorted),
        nextto(Same-One, Same-Other, Sorted)
    ->  warn(similar_classes(One, Other))
    ;   true
    ).

%!  numeric_class(+Table, +Classes:list) is semidet.
%
%   All of Classes are numbers, and nothing says that they are labels.

numeric_class(Table, Classes) :-
    lamarck_core:table_layout(Table, _, Index, _),
    ( lamarck_core:table_declared(Table, Index) -> Own = labels ; Own = open ),
    gather(Own, All),
    \+ memberchk(labels, All),
    forall(member(Class, Classes),
           ( value_measure(Class, Kind, _), memberchk(Kind, [numeric, ambiguous]) )).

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

%!  check_words(+Table, +Indices:list(nonneg)) is det.
%
%   Warns of each column that has a word in two letter cases. Single letters are codes.

check_words(Table, Indices) :-
    lamarck_core:table_layout(Table, _, _, Columns),
    Row =.. [columns|Columns],
    forall(( member(Index, Indices),
             Place is Index + 1,
             arg(Place, Row, column(Name, nominal, _)),
             \+ lamarck_core:table_declared(Table, Index),
             lamarck_core:table_words(Table, Index, Words),
             findall(Key-Word,
                     ( member(Word, Words), \+ atom_length(Word, 1), value_key(Word, Key) ),
                     Pairs),
             keysort(Pairs, Sorted),
             once(nextto(Same-One, Same-Other, Sorted))
           ),
           warn(similar_words(Name, One, Other))).

%!  check_fit(+Table, +Rules:list) is det.
%
%   Many whole numbers may be labels, or ages. If rules get most of them wrong even in the
%   rows that they were learned from, they are a measurement.

check_fit(Table, Rules) :-
    (   aggregate_all(sum(Correct)-sum(Covered),
                      ( member(rule(_, _, Stats), Rules),
                        _{correct:Correct, coverage:Covered} :< Stats
                      ),
                      Right-All),
        2*Right < All,
        lamarck_core:table_layout(Table, _, Index, Columns),
        lamarck_core:table_words(Table, Index, Own),
        gather(Own, Each),
        findall(Class, ( member(Words, Each), member(Class, Words) ), Repeated),
        sort(Repeated, Classes),
        length(Classes, Count),
        Count > 20,
        numeric_class(Table, Classes)
    ->  once(nth0(Index, Columns, column(Column, _, _))),
        throw(error(induction(numeric_class(Column, Count)), _))
    ;   true
    ).

%!  check_length(+Settings:dict, +Rules:list, +Finding:atom) is det.
%
%   Warns of a list that errs and has no conditions, and of one that has met a limit which
%   the user did not set. Finding is what cross-validation found.

check_length(Settings, Rules, Finding) :-
    get_dict(max_rules, Settings, Most),
    (   Rules = [rule(Class, [], Stats)],
        Most \== 1,
        \+ get_dict(confidence, Stats, 1.0)
    ->  warn(no_rules(Class, Finding))
    ;   Most == none,
        length(Rules, 1000)
    ->  warn(most_rules(1000))
    ;   true
    ).
