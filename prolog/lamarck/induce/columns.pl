:- module(lamarck_induce_columns,
          [ tested_columns/4            % +Table, +Settings, -Indices, -Ignored
          ]).
:- use_module('../ranks', [gather/2, rank/2]).
:- use_module('../table/table', [column_index/3, table_columns/2]).
:- use_module(library(lists), [append/2, last/2, member/2, nth0/3]).

/** <module> Which columns may become conditions

A rule about an identifier can fit the rows at hand, above all when they are sorted by
class, and says nothing about any other.
*/

%!  tested_columns(+Table, +Settings:dict, -Indices:list(nonneg), -Ignored:list(atom)) is det.
%
%   Indices are the columns that the options allow. Unless the options list them,
%   those that any rank takes for identifiers are left out, and Ignored are their
%   names.

tested_columns(Table, Settings, Indices, Ignored) :-
    lamarck_core:table_layout(Table, Rows, Class, Columns),
    table_columns(Table, Names),
    _{columns:Listed, ignore:Unwanted} :< Settings,
    indices(Names, Unwanted, Barred),
    (   Listed == none
    ->  findall(Index-Column,
                ( nth0(Index, Columns, Column), \+ memberchk(Index, [Class|Barred]) ),
                Candidates),
        identifiers(Table, Rows, Candidates, Found),
        findall(Index, ( member(Index-_, Candidates), \+ memberchk(Index-_, Found) ), Indices),
        findall(Name, ( member(Index-column(Name, _, _), Candidates), memberchk(Index-_, Found) ),
                Ignored),
        forall(( member(Index-counter, Found), rank(0, _), nth0(Index, Names, Name) ),
               print_message(warning, lamarck(counter_column(Name))))
    ;   indices(Names, Listed, Wanted),
        findall(Index, ( member(Index, Wanted), \+ memberchk(Index, [Class|Barred]) ), Indices),
        Ignored = []
    ).

%!  indices(+Names:list(atom), +Columns:list, -Indices:list(nonneg)) is det.

indices(Names, Columns, Indices) :-
    findall(Index, ( member(Column, Columns), column_index(Names, Column, Index) ), Unsorted),
    sort(Unsorted, Indices).

%!  identifiers(+Table, +Rows:nonneg, +Candidates:list(pair), -Found:list(pair)) is det.
%
%   Found has Index-Sign. A counter with nothing beside it is all that there is to
%   learn from, and stays.

identifiers(Table, Rows, Candidates, Found) :-
    findall(Index-Sign,
            ( member(Index-column(Name, Kind, _), Candidates),
              once(sign(Sign, Table, Rows, Index, Name, Kind)),
              \+ ( Sign == counter, Candidates = [_] )
            ),
            Own),
    gather(Own, All),
    append(All, Unsorted),
    sort(Unsorted, Found).

%!  sign(-Sign:atom, +Table, +Rows:nonneg, +Index:nonneg, +Name:atom, +Kind:atom) is nondet.

sign(name, Table, _, Index, Name, Kind) :-
    memberchk(Kind, [numeric, nominal]),
    ( sounds_like_identifier(Name) -> true ; unnamed_index(Table, Name) ),
    lamarck_core:table_variety(Table, Index, Variety),
    Variety > 0.5.
sign(distinct_words, Table, Rows, Index, _, nominal) :-
    Rows > 3,
    lamarck_core:table_variety(Table, Index, Variety),
    Variety > 0.9.
sign(counter, Table, _, Index, _, numeric) :-
    lamarck_core:table_counter(Table, Index).

%!  unnamed_index(+Table, +Name:atom) is semidet.
%
%   The header has no name for its first column, or this is what pandas makes of that.

unnamed_index(Table, Name) :-
    (   Name == 'Unnamed: 0'
    ->  true
    ;   Name == column1,
        table_columns(Table, Names),
        last(Names, Last),
        \+ sub_atom(Last, 0, _, _, column)
    ).

%!  sounds_like_identifier(+Name:atom) is semidet.
%
%   Such as id, patient_no, 'Sample code number' and customerID.

sounds_like_identifier(Name) :-
    downcase_atom(Name, Lower),
    split_string(Lower, " _-.:", " _-.:", Words),
    (   Words = ["id"|_]
    ;   Words = [Word],
        memberchk(Word, ["index", "idx", "row", "rowid", "rownames", "case", "record"])
    ;   last(Words, Word),
        memberchk(Word, ["id", "identifier", "uid", "uuid", "guid", "key", "no", "nr", "number",
                         "serial", "#"])
    ;   member(Ending, ['Id', 'ID', 'No', 'Number']),
        sub_atom(Name, _, _, 0, Ending)
    ),
    !.
