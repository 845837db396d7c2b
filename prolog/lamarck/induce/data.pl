:- module(lamarck_induce_data,
          [ with_table/4,               % +Data, +Settings, -Table, :Goal
            own_class/4                 % +Data, +Settings, +Read, -Class
          ]).
:- use_module('../runtime/options', [checked_options/3]).
:- use_module('../table/table').
:- use_module('../table/values', [value_text/2]).
:- use_module(conditions, [example_entry/3, value_key/2, value_spelt_as/2]).
:- use_module(printing, [instant_text/2]).
:- use_module(library(lists), [member/2, nextto/3]).
:- autoload(library(apply), [foldl/4, include/3]).
:- autoload(library(error), [must_be/2]).

/** <module> The three kinds of data as a table

A list of dicts is written out as ARFF and read back, so that there is one reader, and
one meaning of a missing value or of a word among numbers.
*/

:- meta_predicate with_table(+, +, -, 0).

%!  with_table(+Data, +Settings:dict, -Table, :Goal) is semidet.
%
%   Calls Goal once with Data as Table. A table that is made for this is freed at once.

with_table(Data, Settings, Table, Goal) :-
    (   var(Data)
    ->  must_be(nonvar, Data)
    ;   blob(Data, table)
    ->  already_read(Data, Settings),
        Table = Data,
        once(Goal)
    ;   (   is_list(Data)
        ->  examples_table(Data, Settings, Table)
        ;   file_table(Data, Settings, Table)
        ),
        call_cleanup(once(Goal), free_table(Table))
    ).

%!  already_read(+Table, +Settings:dict) is det.
%
%   An option for reading comes too late for a table, unless it changes nothing.

already_read(Table, Settings) :-
    checked_options(read_table/3, [], Defaults),
    (   get_dict(Name, Defaults, Default),
        get_dict(Name, Settings, Value),
        Value \== Default,
        \+ ( Name == class, class_is(Table, Value) )
    ->  Option =.. [Name, Value],
        throw(error(domain_error(option, Option),
                    context(_, 'the table has been read: give this option to read_table/3')))
    ;   true
    ).

%!  class_is(+Table, +Column) is semidet.

class_is(Table, Column) :-
    lamarck_core:table_layout(Table, _, Class, _),
    table_columns(Table, Names),
    column_index(Names, Column, Class).

%!  examples_table(+Examples:list(dict), +Settings:dict, -Table) is det.

examples_table([], _, _) :-
    throw(error(induction(no_examples), _)).
examples_table([First|Rest], Settings, Table) :-
    Examples = [First|Rest],
    must_be(list(dict), Examples),
    foldl(add_keys, Examples, [], Keys),
    (   Keys == []
    ->  throw(error(induction(no_examples), _))
    ;   true
    ),
    class_key(Settings, Class),
    used_columns(Settings, Used),
    include(is_needed(Class, Used), Keys, Needed),
    check_keys(Keys, Needed, Examples),
    put_dict(class, Settings, Class, Reading),
    length(Keys, Width),
    Skipped is Width + 2,
    written_table(write_arff(Keys, Needed, Examples), examples(Skipped), Reading, Table).

%!  class_key(+Settings:dict, -Key) is det.

class_key(Settings, Key) :-
    (   get_dict(class, Settings, [])
    ->  Key = class
    ;   get_dict(class, Settings, Key)
    ).

%!  add_keys(+Example:dict, +Keys0:list, -Keys:list) is det.

add_keys(Example, Keys0, Keys) :-
    findall(Key, get_dict(Key, Example, _), Both, Keys0),
    sort(Both, Keys).

%!  check_keys(+Keys:list, +Needed:list, +Examples:list(dict)) is det.
%
%   Two keys that differ only in letter case, and that no example has both of, are a slip:
%   each would be missing where the other is.

check_keys(Keys, Needed, Examples) :-
    findall(Lower-Key, ( member(Key, Keys), value_key(Key, Lower) ), Pairs),
    keysort(Pairs, Sorted),
    (   nextto(Same-One, Same-Other, Sorted),
        \+ value_spelt_as(One, Other),
        ( memberchk(One, Needed) ; memberchk(Other, Needed) ),
        \+ ( member(Example, Examples), get_dict(One, Example, _), get_dict(Other, Example, _) )
    ->  throw(error(induction(similar_keys(One, Other)), _))
    ;   true
    ).

%!  is_needed(+Class, +Used, +Key) is semidet.

is_needed(Class, Used, Key) :-
    (   Used = only(Names)
    ->  is_named([Class|Names], Key)
    ;   Used = except(Names),
        ( is_named([Class], Key) -> true ; \+ is_named(Names, Key) )
    ).

%!  is_named(+Names:list, +Key) is semidet.

is_named(Names, Key) :-
    member(Name, Names),
    value_spelt_as(Key, Name),
    !.

%!  write_arff(+Keys:list, +Needed:list, +Examples:list(dict), +Out:stream) is det.
%
%   A key that is not Needed may have any term for a value, and is written as missing.
%   The reader judges every column, whatever it is declared as.

write_arff(Keys, Needed, Examples, Out) :-
    format(Out, '@relation examples~n', []),
    forall(member(Key, Keys),
           ( quoted(Key, Name), format(Out, '@attribute ~w numeric~n', [Name]) )),
    format(Out, '@data~n', []),
    findall(Cell,
            ( member(Key, Keys), ( memberchk(Key, Needed) -> Cell = key(Key) ; Cell = none ) ),
            Cells),
    forall(member(Example, Examples),
           ( forall(member(Cell, Cells), write_cell(Out, Cell, Example)),
             nl(Out)
           )).

%!  write_cell(+Out:stream, +Cell, +Example:dict) is det.

write_cell(Out, Cell, Example) :-
    (   Cell = key(Key),
        example_entry(Example, Key, Value),
        nonvar(Value)
    ->  (   cell_text(Value, Text)
        ->  true
        ;   format(atom(Hint), 'in column ~q: give it plain values, or pass ignore([~q])',
                   [Key, Key]),
            throw(error(type_error(atomic, Value), context(_, Hint)))
        )
    ;   Text = (?)
    ),
    format(Out, '~w,', [Text]).

%!  cell_text(+Value, -Text:atomic) is semidet.
%
%   Equal numbers get one spelling: an integer if they are whole, else a float.

cell_text(Value, Text) :-
    (   integer(Value)
    ->  Text = Value
    ;   float(Value),
        float_class(Value, nan)
    ->  Text = (?)
    ;   number(Value)
    ->  (   abs(Value) < 1 << 53,
            Value =:= truncate(Value)
        ->  Text is truncate(Value)
        ;   float(Value)
        ->  Text = Value
        ;   Text is float(Value)
        )
    ;   atomic(Value)
    ->  value_text(Value, Bare),
        quoted(Bare, Text)
    ;   instant_text(Value, Text)
    ).

%!  quoted(+Value:atomic, -Quoted:string) is det.

quoted(Value, Quoted) :-
    atom_string(Value, Text),
    foldl(escape, ['\\'-'\\\\', '"'-'\\"', '\n'-'\\n', '\r'-'\\r'], Text, Escaped),
    atomics_to_string(['"', Escaped, '"'], Quoted).

%!  escape(+Replacement:pair, +Text0:atomic, -Text:atom) is det.

escape(Char-Escape, Text0, Text) :-
    atomic_list_concat(Parts, Char, Text0),
    atomic_list_concat(Parts, Escape, Text).

%!  own_class(+Data, +Settings:dict, +Read:atomic, -Class:atomic) is det.
%
%   A class of a list of dicts is given back as the term that it was, such as a string.

own_class(Data, Settings, Read, Class) :-
    (   is_list(Data),
        class_key(Settings, Key),
        member(Example, Data),
        example_entry(Example, Key, Value),
        atomic(Value),
        value_spelt_as(Value, Read)
    ->  Class = Value
    ;   Class = Read
    ).
