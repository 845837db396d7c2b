:- module(lamarck_induce_conditions,
          [ example_meets/3,            % +Example, +Condition, :Apart
            example_entry/3,            % +Example, +Column, -Value
            example_same_word/4,        % +Value, +Stated, +Column, :Apart
            value_spelt_as/2,           % +Value, +Stated
            value_key/2,                % +Value, -Key
            value_atom/2                % +Value, -Name
          ]).
:- use_module('../table/values').

/** <module> What a condition means for one example

Names and words are compared by their text, so an atom, a string and an integer that
are spelt alike are the same, as they are in a file. Letter case and blanks around them do
not count, and some words mean that the value is missing. But a spelling that is known to stand
_apart_ is only itself. call(Apart, Spelling) tells whether column(Name) or Column-Word does.

save_rules/2 copies these clauses, so they call only each other, table/values.pl and built-ins.
*/

%!  example_meets(+Example, +Condition, :Apart) is semidet.
%
%   Apart is a closure with its module, if it needs one.

example_meets(Example, Condition, Apart) :-
    Condition =.. [Op, Column, Stated],
    (   example_value(Example, Column, Apart, Value)
    ->  example_compares(Op, Value, Stated, Column, Apart)
    ;   Op == (is)
    ).

%!  example_compares(+Op:atom, +Value, +Stated, +Column:atomic, :Apart) is semidet.

example_compares(Op, Value, Stated, Column, Apart) :-
    (   Op == in
    ->  (   memberchk(Value, Stated)
        ->  true
        ;   value_among(Each, Stated),
            example_compares(=, Value, Each, Column, Apart)
        ->  true
        )
    ;   Op == (\=)
    ->  \+ example_compares(=, Value, Stated, Column, Apart)
    ;   Op == (=),
        atomic(Stated)
    ->  atomic(Value),
        example_same_word(Value, Stated, Column, Apart)
    ;   Op \== (is),
        value_measure(Stated, Kind, Bound),
        example_measure(Value, Kind, Column, Number),
        ( Op == (=) -> Number =:= Bound ; call(Op, Number, Bound) )
    ).

%!  example_measure(+Value, +Kind:atom, +Column:atomic, -Number:number) is det.

example_measure(Value, Kind, Column, Number) :-
    (   value_measure(Value, Found, Number)
    ->  true
    ;   Found = word
    ),
    (   Found == Kind
    ->  true
    ;   Found == ambiguous
    ->  format(atom(Hint), 'in column ~q it has two readings: give a number, or date(Y, M, D)',
               [Column]),
        throw(error(domain_error(unambiguous_value, Value), context(_, Hint)))
    ;   format(atom(Place), 'in column ~q', [Column]),
        ( Kind == numeric -> Type = number ; Type = Kind ),
        throw(error(type_error(Type, Value), context(_, Place)))
    ).

%!  example_same_word(+Value:atomic, +Stated:atomic, +Column:atomic, :Apart) is semidet.

example_same_word(Value, Stated, Column, Apart) :-
    (   value_spelt_as(Value, Stated)
    ->  true
    ;   (   number(Stated)
        ->  value_measure(Value, numeric, Number),
            Number =:= Stated
        ;   value_key(Value, Key),
            value_key(Stated, Key)
        ),
        (   example_word_apart(Value, Column, Apart, Word)
        ->  value_spelt_as(Word, Stated)
        ;   true
        )
    ).

%!  example_word_apart(+Value:atomic, +Column:atomic, :Apart, -Word:atom) is semidet.

example_word_apart(Value, Column, Apart, Word) :-
    value_atom(Column, Name),
    ( value_atom(Value, Word) ; value_text(Value, Word), Word \== Value ),
    call(Apart, Name-Word),
    !.

%!  example_value(+Example, +Column:atomic, :Apart, -Value) is semidet.
%
%   Fails if the value is missing.

example_value(Example, Column, Apart, Value) :-
    (   example_entry(Example, Column, Value)
    ->  true
    ;   value_key(Column, Key),
        (   is_dict(Example)
        ->  get_dict(Other, Example, Value)
        ;   value_among(Entry, Example),
            ( Entry = (Other = Value) ; Entry = Other-Value )
        ),
        value_key(Other, Key),
        value_atom(Other, Name),
        \+ call(Apart, column(Name))
    ->  true
    ),
    (   number(Value)
    ->  \+ ( float(Value), float_class(Value, nan) )
    ;   atomic(Value),
        value_text(Value, Text),
        missing_mark(Text)
    ->  example_word_apart(Value, Column, Apart, _)
    ;   nonvar(Value)
    ).

%!  example_entry(+Example, +Column:atomic, -Value) is semidet.
%
%   The key is spelt exactly as Column.

example_entry(Example, Column, Value) :-
    example_key(Column, Key),
    (   is_dict(Example)
    ->  \+ string(Key),
        get_dict(Key, Example, Value)
    ;   memberchk(Key = Value, Example)
    ->  true
    ;   memberchk(Key-Value, Example)
    ),
    !.

%!  example_key(+Column:atomic, -Key:atomic) is multi.
%
%   Key is an atom, a string or a small integer that is spelt as Column.

example_key(Column, Column) :-
    atom(Column).
example_key(Column, Key) :-
    atom_string(Column, Text),
    atom_string(Name, Text),
    (   Key = Text
    ;   Name \== Column,
        Key = Name
    ;   atom_number(Name, Key),
        integer(Key),
        abs(Key) < 1 << 53,
        atom_string(Key, Spelt),
        Spelt == Text
    ).

%!  value_spelt_as(+Value:atomic, +Stated:atomic) is semidet.
%
%   They are equal numbers, or have the same text.

value_spelt_as(Value, Stated) :-
    (   number(Value),
        number(Stated)
    ->  Value =:= Stated
    ;   atom_string(Value, Text),
        atom_string(Stated, Other),
        Text == Other
    ).

%!  value_key(+Value:atomic, ?Key:atom) is semidet.
%
%   Key is what is left without letter case, blanks around it, and no-break spaces.

value_key(Value, Key) :-
    value_text(Value, Text),
    downcase_atom(Text, Lower),
    (   sub_atom(Lower, _, 1, _, '\u00A0')
    ->  atomic_list_concat(Parts, '\u00A0', Lower),
        atomic_list_concat(Parts, ' ', Key)
    ;   Key = Lower
    ).

%!  value_atom(+Value:atomic, -Name:atom) is det.

value_atom(Value, Name) :-
    (   atom(Value)
    ->  Name = Value
    ;   atom_string(Value, Text),
        atom_string(Name, Text)
    ).
