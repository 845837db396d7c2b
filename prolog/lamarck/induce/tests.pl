:- module(lamarck_induce_tests,
          [ reading_for/3,              % +Rules, +Given, -Settings
            table_tests/3               % +Table, +Rules, -Tests
          ]).
:- use_module('../table/table', [column_index/3, table_columns/2]).
:- use_module('../table/values', [missing_mark/1, value_measure/3]).
:- use_module(conditions, [example_same_word/4, value_atom/2, value_spelt_as/2]).
:- use_module(matching, [condition_parts/4]).
:- use_module(spellings).
:- use_module(library(lists), [member/2, nth0/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).

/** <module> Conditions as tests of a table's cells

Which of a column's words a condition means is decided here, by the predicate that decides it
for an example. c/rules/ only looks the cells up.
*/

%!  reading_for(+Rules:list, +Given:dict, -Settings:dict) is det.
%
%   Only the columns that Rules test matter. One is read as nominal if they compare it with
%   words, even if this file has only numbers in it, or if they only ask whether it is missing.

reading_for(Rules, Given, Settings) :-
    stated_by_column(Rules, Groups),
    findall(Column, member(Column-_, Groups), Columns),
    spellings_apart(Rules, Spellings),
    findall(Column-Word, ( member(Column-Word, Spellings), missing_mark(Word) ), Own),
    get_dict(nominal, Given, Named),
    findall(Column,
            (   member(Column-Stated, Groups),
                (   ( member(Word, Stated), \+ number(Word) ; memberchk(Column-_, Own) )
                ->  true
                ;   \+ compared(Rules, Column)
                )
            ;   member(Each, Named),
                ( atomic(Each) -> value_atom(Each, Column) ; Column = Each )
            ),
            Nominal),
    put_dict(_{columns:Columns, nominal:Nominal, own_words:Own}, Given, Settings).

%!  compared(+Rules:list, +Column:atom) is semidet.

compared(Rules, Column) :-
    member(rule(_, Conditions, _), Rules),
    member(Condition, Conditions),
    condition_parts(Condition, Named, Op, _),
    Op \== (is),
    value_atom(Named, Column),
    !.

%!  table_tests(+Table, +Rules:list, -Tests:list(list)) is det.
%
%   Tests has a list of test(Index, Relation, Operand) for each rule.

table_tests(Table, Rules, Tests) :-
    table_columns(Table, Names),
    lamarck_core:table_layout(Table, _, _, Columns),
    stated_by_column(Rules, Groups),
    findall(Column-tested(Index, Kind, Meanings),
            ( member(Column-Stated, Groups),
              column_index(Names, Column, Index),
              nth0(Index, Columns, column(_, Read, _)),
              ( lamarck_core:table_blank(Table, Index) -> Kind = blank ; Kind = Read ),
              meanings(Table, Index, Rules, Column, Stated, Meanings)
            ),
            Pairs),
    list_to_assoc(Pairs, Tested),
    findall(Own,
            ( member(rule(_, Conditions, _), Rules),
              findall(Test, ( member(Each, Conditions), column_test(Tested, Each, Test) ), Own)
            ),
            Tests).

%!  meanings(+Table, +Index:nonneg, +Rules:list, +Column:atom, +Stated:list, -Meanings) is det.
%
%   Meanings maps each stated value to the words of the column that are the same.

meanings(Table, Index, Rules, Column, Stated, Meanings) :-
    lamarck_core:table_words(Table, Index, Words),
    near_words(Stated, Words, Near),
    findall(Value-Word,
            ( member(Value-Word, Near),
              example_same_word(Word, Value, Column, lamarck_induce_spellings:spelt_apart(Rules))
            ),
            Same),
    keysort(Same, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Meanings).

%!  column_test(+Tested, +Condition, -Test) is det.

column_test(Tested, Condition, test(Index, Relation, Operand)) :-
    condition_parts(Condition, Named, Op, Stated),
    value_atom(Named, Column),
    get_assoc(Column, Tested, tested(Index, Kind, Meanings)),
    (   Op == (is)
    ->  Relation-Operand = Op-Stated
    ;   memberchk(Op-Relation-Values, [in-(=)-Stated, (=)-(=)-[Stated], (\=)-(\=)-[Stated]])
    ->  findall(Cell, ( member(Value, Values), cell(Kind, Meanings, Condition, Value, Cell) ),
                Operand)
    ;   Relation = Op,
        measure(Kind, Condition, Stated, Operand)
    ).

%!  cell(+Kind:atom, +Meanings, +Condition, +Value, -Cell) is nondet.
%
%   Cell is a word or a number that equals Value in a column of this Kind.

cell(Kind, Meanings, Condition, Value, Cell) :-
    (   compound(Value)
    ->  measure(Kind, Condition, Value, Cell)
    ;   Kind == nominal
    ->  get_assoc(Value, Meanings, Words),
        member(Cell, Words)
    ;   Kind == numeric,
        value_measure(Value, numeric, Cell),
        (   value_spelt_as(Cell, Value)
        ->  true
        ;   Whole is integer(Cell),
            value_spelt_as(Whole, Value)
        )
    ).

%!  measure(+Kind:atom, +Condition, +Stated, -Number:number) is det.

measure(Kind, Condition, Stated, Number) :-
    value_measure(Stated, Needed, Number),
    (   memberchk(Kind, [Needed, blank])
    ->  true
    ;   Needed-Kind == numeric-nominal
    ->  throw(error(induction(not_numeric(Condition)), _))
    ;   throw(error(induction(wrong_kind(Condition, Kind)), _))
    ).
