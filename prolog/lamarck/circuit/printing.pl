:- module(lamarck_circuit_printing,
          [ write_candidates/1,         % +Candidates
            is_candidate/1              % @Term
          ]).
:- use_module(candidates, [fault_net/2]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- autoload(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).

/** <module> Candidates as a table

A rank has a line for each of its faults, followed by those that could stand in its place.
*/

:- multifile user:portray/1.
:- dynamic user:portray/1.

user:portray(Candidates) :-
    is_list(Candidates),
    Candidates \== [],
    maplist(lamarck_circuit_printing:is_candidate, Candidates),
    with_output_to(string(Text), lamarck_circuit_printing:write_candidates(Candidates)),
    sub_string(Text, 0, _, 1, Table),
    format('~n~s', [Table]).

%!  is_candidate(@Term) is semidet.

is_candidate(Term) :-
    is_dict(Term, Tag),
    Tag == candidate,
    _{rank:Rank, faults:Faults, nets:_, cells:Cells, explained:_, missed:_, mispredicted:_} :< Term,
    integer(Rank),
    is_list(Faults),
    is_list(Cells).

%!  write_candidates(+Candidates:list(dict)) is det.

write_candidates([]) :-
    !,
    format('No bit of the log fails.~n').
write_candidates(Candidates) :-
    write_row([rank, explained, missed, mispredicted], faults),
    map_list_to_pairs(get_dict(rank), Candidates, Pairs),
    group_pairs_by_key(Pairs, Ranks),
    forall(member(Rank, Ranks), write_rank(Rank)).

%!  write_row(+Figures:list, +Text) is det.

write_row(Figures, Text) :-
    append(Figures, [Text], Cells),
    format('~t~w~4|~t~w~11+~t~w~8+~t~w~14+  ~w~n', Cells).

%!  write_rank(+Rank:pair) is det.
%
%   The first rank is shown at more length than the others.

write_rank(Rank-[Leader|Others]) :-
    _{explained:Explained, missed:Missed, mispredicted:Mispredicted, faults:Faults} :< Leader,
    ( Rank =:= 1 -> Most = 8 ; Most = 1 ),
    findall(Cell, ( member(Each, [Leader|Others]), get_dict(cells, Each, Own), member(Cell, Own) ), Cells),
    findall(Line, rank_line(Faults, Others, Cells, Most, Line), Lines),
    (   Lines = [First|Rest]
    ->  true
    ;   First-Rest = 'none: only bad bits in the log'-[]
    ),
    write_row([Rank, Explained, Missed, Mispredicted], First),
    forall(member(Line, Rest), write_row(['', '', '', ''], Line)).

%!  rank_line(+Faults:list, +Others:list(dict), +Cells:list(pair), +Most:positive_integer,
%!            -Line:atom) is nondet.

rank_line(Faults, Others, Cells, Most, Line) :-
    sort(Faults, Set),
    findall(Out-In,
            ( member(Other, Others),
              get_dict(faults, Other, Unsorted),
              sort(Unsorted, Own),
              ord_subtract(Set, Own, Out),
              ord_subtract(Own, Set, In)
            ),
            Exchanges),
    (   append(Before, [Fault|_], Faults),
        ( Before == [] -> Lead = '' ; Lead = 'and ' ),
        findall(In, member([Fault]-[In], Exchanges), Repeating),
        list_to_set(Repeating, Alternatives),
        choice_line([Fault|Alternatives], Cells, Lead, Most, Line)
    ;   findall(Out, ( member(Out-In, Exchanges), Out-In \= [_]-[_] ), Sets),
        length(Sets, Count),
        Count > 0,
        format(atom(Line), 'or other sets of faults: ~D', [Count])
    ).

%!  choice_line(+Faults:list, +Cells:list(pair), +Lead:atom, +Most:positive_integer, -Line:atom) is nondet.

choice_line([Fault|Alternatives], Cells, Lead, Most, Line) :-
    length(Alternatives, Count),
    (   Fault \= bridge(_, _, _),
        once(fault_net(Fault, Net)),
        memberchk(Net-Cell, Cells)
    ->  atom_concat(' in ', Cell, Place)
    ;   Place = ''
    ),
    format(atom(Text), '~w~W~w', [Lead, Fault, [quoted(true), spacing(next_argument)], Place]),
    (   Most =:= 1,
        Count > 0
    ->  format(atom(Line), '~w, or ~D more', [Text, Count])
    ;   Line = Text
    ;   Left is Most - 1,
        choice_line(Alternatives, Cells, '  or ', Left, Line)
    ).
