:- module(lamarck_induce_spellings,
          [ spelt_apart/2,              % +Rules, +Spelling
            spellings_apart/2,          % +Rules, -Spellings
            with_spellings/3,           % +Table, +Rules0, -Rules
            respelt_rules/3,            % +Names, +Rules0, -Rules
            stated_by_column/2,         % +Rules, -Groups
            near_words/3                % +Stated, +Words, -Pairs
          ]).
:- use_module('../ranks', [gather/2]).
:- use_module('../table/table', [column_index/3, table_columns/2]).
:- use_module('../table/values', [missing_mark/1, value_measure/3, value_text/2]).
:- use_module(conditions, [value_atom/2, value_key/2, value_spelt_as/2]).
:- use_module(library(lists), [member/2]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).

/** <module> Spellings that stand apart

`Female` is `female`, and `NA` is missing. But a table may have both `aa` and `AA`, or `NA` for
North America. Rules show such spellings by naming them. Learned rules also list those of their
table, under `spellings` in their statistics, so that an example is read as the table was.

A _spelling_ is column(Name) or Column-Word, all of them atoms.
*/

%!  spelt_apart(+Rules:list, +Spelling) is semidet.
%
%   Naming `?` or nothing does not make it a word.

spelt_apart(Rules, Spelling) :-
    (   listed_spelling(Rules, Spelling)
    ->  true
    ;   Spelling = column(Name)
    ->  once(tested_column(Rules, Name))
    ;   Spelling = Column-Word,
        \+ memberchk(Word, [?, '']),
        stated_value(Rules, Column, Value),
        atomic(Value),
        value_atom(Value, Word)
    ->  true
    ).

%!  listed_spelling(+Rules:list, ?Spelling) is nondet.

listed_spelling(Rules, Spelling) :-
    member(rule(_, _, Stats), Rules),
    is_dict(Stats),
    get_dict(spellings, Stats, Spellings),
    member(Spelling, Spellings).

%!  column_condition(+Rules:list, ?Column:atom, -Condition) is nondet.

column_condition(Rules, Column, Condition) :-
    member(rule(_, Conditions, _), Rules),
    member(Condition, Conditions),
    arg(1, Condition, Named),
    value_atom(Named, Column).

%!  tested_column(+Rules:list, ?Column:atom) is nondet.

tested_column(Rules, Column) :-
    column_condition(Rules, Column, _).

%!  stated_value(+Rules:list, ?Column:atom, -Value) is nondet.
%
%   Some rule asks whether Column has this Value.

stated_value(Rules, Column, Value) :-
    column_condition(Rules, Column, Condition),
    (   Condition = in(_, Values)
    ->  member(Value, Values)
    ;   ( Condition = (_ = Value) -> true ; Condition = (_ \= Value) )
    ).

%!  stated_by_column(+Rules:list, -Groups:list(pair)) is det.
%
%   Groups has Column-Values for each column that Rules test, with its stated words and numbers.

stated_by_column(Rules, Groups) :-
    findall(Column, tested_column(Rules, Column), Repeated),
    sort(Repeated, Columns),
    findall(Column-Values,
            ( member(Column, Columns),
              findall(Value, ( stated_value(Rules, Column, Value), atomic(Value) ), Unsorted),
              sort(Unsorted, Values)
            ),
            Groups).

%!  near_words(+Stated:list(atomic), +Words:list(atom), -Pairs:list(pair)) is det.
%
%   Pairs has Value-Word for each stated value and each word that is the same, unless it
%   stands apart.

near_words(Stated, Words, Pairs) :-
    findall(Key-Value,
            ( member(Value, Stated),
              ( number(Value) -> number_key(Value, Key) ; value_key(Value, Key) )
            ),
            Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Index),
    findall(Value-Word,
            ( Sorted = [Least-_|_],
              member(Word, Words),
              (   value_key(Word, Key)
              ;   number(Least),
                  value_measure(Word, numeric, Number),
                  number_key(Number, Key)
              ),
              get_assoc(Key, Index, Values),
              member(Value, Values)
            ),
            Pairs).

%!  number_key(+Number:number, -Key:float) is det.

number_key(Number, Key) :-
    Key is Number + 0.0.

%!  doubtful_word(+Stated:list(atomic), +Words:list(atom), -Word:atom) is nondet.
%
%   Word would be taken for another, or for missing.

doubtful_word(Stated, Words, Word) :-
    (   near_words(Stated, Words, Pairs),
        member(Value-Word, Pairs),
        \+ value_spelt_as(Word, Value)
    ;   member(Word, Words),
        value_text(Word, Text),
        missing_mark(Text)
    ).

%!  spellings_apart(+Rules:list, -Spellings:list) is det.
%
%   Spellings are those that stand apart and would be read otherwise if they did not.

spellings_apart(Rules, Spellings) :-
    stated_by_column(Rules, Groups),
    findall(Spelling,
            (   listed_spelling(Rules, Spelling)
            ;   findall(Column, member(Column-_, Groups), Columns),
                near_words(Columns, Columns, Pairs),
                member(Other-Name, Pairs),
                Other \== Name,
                Spelling = column(Name)
            ;   member(Column-Stated, Groups),
                findall(Word, ( member(Value, Stated), value_atom(Value, Word) ), Words),
                doubtful_word(Stated, Words, Word),
                Spelling = Column-Word,
                spelt_apart(Rules, Spelling)
            ),
            Repeated),
    sort(Repeated, Spellings).

%!  respelt_rules(+Names:list(atom), +Rules0:list, -Rules:list) is semidet.
%
%   Rules call their columns as Names do, where those differ only in letter case. Fails if
%   none does.

respelt_rules(Names, Rules0, Rules) :-
    findall(Column, ( tested_column(Rules0, Column), \+ memberchk(Column, Names) ), Repeated),
    sort(Repeated, Lacking),
    near_words(Lacking, Names, Near),
    findall(Column-Name, ( member(Column-Name, Near), \+ spelt_apart(Rules0, column(Name)) ), Pairs),
    Pairs \== [],
    findall(Rule, ( member(Rule0, Rules0), respelt_rule(Pairs, Rule0, Rule) ), Rules).

%!  respelt_rule(+Pairs:list(pair), +Rule0, -Rule) is det.

respelt_rule(Pairs, Rule0, rule(Class, Conditions, stats{spellings:Spellings})) :-
    Rule0 = rule(Class, Conditions0, _),
    findall(New, ( member(Old, Conditions0), respelt(Pairs, Old, New) ), Conditions),
    findall(New, ( listed_spelling([Rule0], Old), respelt(Pairs, Old, New) ), Spellings).

%!  respelt(+Pairs:list(pair), +Old:compound, -New:compound) is det.
%
%   The first argument of Old is a column.

respelt(Pairs, Old, New) :-
    Old =.. [Functor, Named|Rest],
    value_atom(Named, Column),
    (   memberchk(Column-Name, Pairs)
    ->  New =.. [Functor, Name|Rest]
    ;   New = Old
    ).

%!  with_spellings(+Table, +Rules0:list, -Rules:list) is det.
%
%   Each of Rules lists the spellings of Table that concern its columns, if there are any.

with_spellings(Table, Rules0, Rules) :-
    table_columns(Table, Names),
    stated_by_column(Rules0, Groups),
    findall(Column, member(Column-_, Groups), Columns),
    near_words(Columns, Names, Pairs),
    findall(Column-Spelling,
            (   member(Column-Name, Pairs),
                Name \== Column,
                Spelling = column(Name)
            ;   member(Column-Stated, Groups),
                column_index(Names, Column, Index),
                lamarck_core:table_words(Table, Index, Words),
                doubtful_word(Stated, Words, Word),
                Spelling = Column-Word
            ),
            Own),
    gather(Own, All),
    findall(Rule, ( member(Rule0, Rules0), rule_with_spellings(All, Rule0, Rule) ), Rules).

%!  rule_with_spellings(+All:list(list(pair)), +Rule0, -Rule) is det.

rule_with_spellings(All, Rule0, rule(Class, Conditions, Stats)) :-
    Rule0 = rule(Class, Conditions, Stats0),
    findall(Spelling,
            ( member(Found, All), member(Column-Spelling, Found), tested_column([Rule0], Column) ),
            Repeated),
    (   Repeated == []
    ->  Stats = Stats0
    ;   sort(Repeated, Spellings),
        put_dict(spellings, Stats0, Spellings, Stats)
    ).
