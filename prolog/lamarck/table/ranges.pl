:- module(lamarck_table_ranges,
          [ cut_class/2,                % +Table, +Ranges
            range_bounds/2              % +Name, -Bounds
          ]).
:- use_module('../runtime/core', []).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [nth0/3]).

/** <module> A numeric class as named ranges

A name, such as `'over 40 up to 60'`, says all there is to know of its range. So rules can be
assessed on another file with no more than their classes.
*/

%!  cut_class(+Table, +Ranges) is det.
%
%   Table has just been read. Ranges is `none`, a number of ranges, a list of cuts, or
%   if_numeric(Cuts).

cut_class(_, none) :-
    !.
cut_class(Table, Ranges) :-
    lamarck_core:table_layout(Table, _, Class, Columns),
    (   Class < 0
    ->  throw(error(domain_error(option, class_ranges(Ranges)),
                    context(_, 'the table has no class')))
    ;   nth0(Class, Columns, column(_, numeric, _))
    ->  cuts(Ranges, Table, Class, Cuts),
        range_names(Cuts, none, Names),
        lamarck_core:table_cut(Table, Class, Cuts, Names)
    ;   Ranges = if_numeric(_),
        nth0(Class, Columns, column(_, nominal, _))
    ->  true
    ;   once(nth0(Class, Columns, column(Name, _, _))),
        format(atom(Hint), 'the class, column ~q, is not numeric', [Name]),
        throw(error(domain_error(option, class_ranges(Ranges)), context(_, Hint)))
    ).

%!  cuts(+Ranges, +Table, +Class:nonneg, -Cuts:list(number)) is det.

cuts(if_numeric(Cuts), _, _, Cuts) :-
    !.
cuts(Count, Table, Class, Cuts) :-
    integer(Count),
    !,
    lamarck_core:table_even_cuts(Table, Class, Count, Cuts).
cuts(Cuts, _, _, Cuts) :-
    must_be(list(number), Cuts),
    (   Cuts = [First|Rest],
        ascending(Rest, First)
    ->  true
    ;   throw(error(domain_error(ascending_numbers, Cuts),
                    context(_, 'in the option class_ranges')))
    ).

%!  ascending(+Numbers:list(number), +Before:number) is semidet.

ascending([], _).
ascending([Number|Numbers], Before) :-
    Number > Before,
    ascending(Numbers, Number).

%!  range_names(+Cuts:list(number), +Low, -Names:list(atom)) is det.

range_names([], Low, [Name]) :-
    (   Low == none
    ->  Name = any
    ;   atomic_list_concat([over, Low], ' ', Name)
    ).
range_names([High|Cuts], Low, [Name|Names]) :-
    (   Low == none
    ->  atomic_list_concat([up, to, High], ' ', Name)
    ;   atomic_list_concat([over, Low, up, to, High], ' ', Name)
    ),
    range_names(Cuts, High, Names).

%!  range_bounds(+Name:atomic, -Bounds:list(number)) is semidet.
%
%   Name is that of a range with one or two Bounds.

range_bounds(Name, Bounds) :-
    atom(Name),
    atomic_list_concat(Words, ' ', Name),
    (   Words = [over, Low, up, to, High]
    ->  Bounds = [From, To],
        atom_number(Low, From),
        atom_number(High, To)
    ;   ( Words = [over, Only] -> true ; Words = [up, to, Only] ),
        Bounds = [Bound],
        atom_number(Only, Bound)
    ).
