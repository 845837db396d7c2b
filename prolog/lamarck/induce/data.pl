:- module(lamarck_induce_data,
          [ with_table/4,               % +Data, +Settings, -Table, :Goal
            own_classes/4               % +Data, +Settings, +Rules0, -Rules
          ]).
:- use_module('../options', [checked_options/3]).
:- use_module('../table').
:- use_module(matching, [example_value/3, value_meets/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(memfile), [new_memory_file/1, open_memory_file/4, free_memory_file/1]).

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
    class_key(Settings, Class),
    put_dict(class, Settings, Class, Reading),
    length(Keys, Width),
    Skipped is Width + 2,
    setup_call_cleanup(
        new_memory_file(Text),
        ( setup_call_cleanup(open_memory_file(Text, write, Out, [encoding(utf8)]),
                             write_arff(Out, Keys, Examples),
                             close(Out)),
          setup_call_cleanup(open_memory_file(Text, read, In, [encoding(octet)]),
                             stream_table(In, examples(Skipped), Reading, Table),
                             close(In))
        ),
        free_memory_file(Text)).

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

%!  write_arff(+Out:stream, +Keys:list, +Examples:list(dict)) is det.

write_arff(Out, Keys, Examples) :-
    format(Out, '@relation examples~n', []),
    forall(member(Key, Keys),
           ( quoted(Key, Name),
             foldl(vote(Key), Examples, 0, Lead),
             (   Lead >= 0
             ->  Type = numeric
             ;   Type = string
             ),
             format(Out, '@attribute ~w ~w~n', [Name, Type])
           )),
    format(Out, '@data~n', []),
    forall(member(Example, Examples),
           ( forall(member(Key, Keys), write_cell(Out, Key, Example)),
             nl(Out)
           )).

%!  vote(+Key, +Example:dict, +Lead0:integer, -Lead:integer) is det.
%
%   Lead is by how many the numbers outnumber the words.

vote(Key, Example, Lead0, Lead) :-
    (   \+ example_value(Example, Key, _)
    ->  Lead = Lead0
    ;   get_dict(Key, Example, Value),
        number(Value)
    ->  Lead is Lead0 + 1
    ;   Lead is Lead0 - 1
    ).

%!  write_cell(+Out:stream, +Key, +Example:dict) is det.

write_cell(Out, Key, Example) :-
    (   example_value(Example, Key, Value)
    ->  (   rational(Value), \+ integer(Value)
        ->  Text is float(Value)
        ;   number(Value)
        ->  Text = Value
        ;   quoted(Value, Text)
        )
    ;   Text = (?)
    ),
    format(Out, '~w,', [Text]).

%!  quoted(+Value:atomic, -Quoted:string) is det.

quoted(Value, Quoted) :-
    must_be(atomic, Value),
    foldl(escape, ['\\'-'\\\\', '"'-'\\"', '\n'-'\\n', '\r'-'\\r'], Value, Escaped),
    atomics_to_string(['"', Escaped, '"'], Quoted).

%!  escape(+Replacement:pair, +Text0:atomic, -Text:atom) is det.

escape(Char-Escape, Text0, Text) :-
    atomic_list_concat(Parts, Char, Text0),
    atomic_list_concat(Parts, Escape, Text).

%!  own_classes(+Data, +Settings:dict, +Rules0:list, -Rules:list) is det.
%
%   A class of a list of dicts is given back as the term that it was, such as a string.

own_classes(Data, Settings, Rules0, Rules) :-
    (   is_list(Data)
    ->  class_key(Settings, Key),
        maplist(own_class(Data, Key), Rules0, Rules)
    ;   Rules = Rules0
    ).

%!  own_class(+Examples:list(dict), +Key, +Rule0, -Rule) is det.

own_class(Examples, Key, rule(Read, Conditions, Stats), rule(Class, Conditions, Stats)) :-
    (   member(Example, Examples),
        example_value(Example, Key, Value),
        value_meets(=, Value, Read)
    ->  Class = Value
    ;   Class = Read
    ).
