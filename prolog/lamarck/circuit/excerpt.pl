:- module(lamarck_circuit_excerpt,
          [ excerpt/6                   % +Module, +Suspects, +Failing, +Room, -Nets, -Shortcuts
          ]).
:- use_module(model, [circuit_net/2]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- autoload(library(ordsets), [ord_union/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> The part of a circuit that a picture shows

A small circuit is shown whole. Of a large one, the suspects and the failing nets
come first; then the shortest paths between them, while they fit; and then the
gates that feed all those, the nearest first.

A _search_ is breadth first, from several nets at once. It leaves a trie that maps
each net reached to the one from which it was reached, or to `[]` for a start.
*/

%!  excerpt(+Module:atom, +Suspects:list(atom), +Failing:list(atom), +Room:integer,
%!          -Nets:list(atom), -Shortcuts:list) is det.
%
%   Nets is an ordered set. It has all Suspects and Failing, which are ordered sets
%   too, and more up to Room. A path that does not fit is shortcut(Suspect, Net,
%   Gates), where Gates counts those between its ends.

excerpt(Module, _, _, Room, Nets, []) :-
    aggregate_all(count, Module:gate(_, _, _), Gates),
    Gates =< Room,
    !,
    findall(Net, circuit_net(Module, Net), All),
    sort(All, Nets).
excerpt(Module, Suspects, Failing, Room, Nets, Shortcuts) :-
    paths(Module, Suspects, Failing, Paths),
    ord_union(Suspects, Failing, Marked),
    foldl(place_path(Room), Paths, Marked-Shortcuts, Joined-[]),
    (   Joined == []
    ->  findall(Net, limit(1, Module:output(Net)), Starts)
    ;   Starts = Joined
    ),
    with_trie(Seen, search(pin_of(Module), Starts, Seen, Cone)),
    length(Joined, Taken),
    Wanted is max(Room, Taken),
    findall(Net, limit(Wanted, member(Net, Cone)), Chosen),
    sort(Chosen, Nets).

%!  paths(+Module:atom, +Suspects:list(atom), +Failing:list(atom), -Paths:list(list)) is det.
%
%   Paths lead from each suspect to its nearest failing net, and to each failing
%   net from its nearest suspect. The shortest come first.

paths(Module, Suspects, Failing, Paths) :-
    with_trie(Back,
              ( search(pin_of(Module), Failing, Back, Cone),
                findall(Path, ( member(Net, Suspects), trail(Back, Net, Path) ), Onward)
              )),
    with_trie(Readers,
              ( forall(( member(Gate, Cone), pin_of(Module, Gate, Pin) ),
                       ignore(trie_insert(Readers, Pin-Gate))),
                with_trie(Forth,
                          ( search(reader_of(Readers), Suspects, Forth, _),
                            findall(Path,
                                    ( member(Net, Failing),
                                      trail(Forth, Net, Trail),
                                      reverse(Trail, Path)
                                    ),
                                    Inward)
                          ))
              )),
    append(Onward, Inward, Both),
    map_list_to_pairs(length, Both, Measured),
    sort(Measured, Sorted),
    pairs_values(Sorted, Paths).

%!  place_path(+Room:integer, +Path:list(atom), +Before:pair, -After:pair) is det.
%
%   The pairs are of the nets that are shown and the open list of shortcuts.

place_path(Room, Path, Shown-Shortcuts, After) :-
    sort(Path, Nets),
    ord_union(Shown, Nets, More),
    length(More, Count),
    (   ( Count =< Room ; More == Shown )
    ->  After = More-Shortcuts
    ;   Path = [From|_],
        last(Path, To),
        length(Path, Length),
        Between is Length - 2,
        Shortcuts = [shortcut(From, To, Between)|Later],
        After = Shown-Later
    ).

%!  pin_of(+Module:atom, +Net:atom, -Pin:atom) is nondet.

pin_of(Module, Net, Pin) :-
    Module:gate(Net, _, Pins),
    member(Pin, Pins).

%!  reader_of(+Readers:trie, +Pin:atom, -Gate:atom) is nondet.

reader_of(Readers, Pin, Gate) :-
    trie_gen(Readers, Pin-Gate).

%!  search(:Step, +Starts:list(atom), +Seen:trie, -Reached:list(atom)) is det.
%
%   Reached has Starts and then the other nets, the nearest first.

:- meta_predicate search(2, +, +, -), spread(+, 2, +, -), with_trie(-, 0).

search(Step, Starts, Seen, Reached) :-
    forall(member(Net, Starts), trie_insert(Seen, Net, [])),
    spread(Starts, Step, Seen, Reached).

%!  spread(+Front:list(atom), :Step, +Seen:trie, -Reached:list(atom)) is det.

spread(Front, Step, Seen, Reached) :-
    findall(Next,
            ( member(Net, Front),
              call(Step, Net, Next),
              \+ trie_lookup(Seen, Next, _),
              trie_insert(Seen, Next, Net)
            ),
            Found),
    (   Found == []
    ->  Reached = Front
    ;   append(Front, Later, Reached),
        sort(Found, NextFront),
        spread(NextFront, Step, Seen, Later)
    ).

%!  trail(+Seen:trie, +Net:atom, -Trail:list(atom)) is semidet.
%
%   Trail leads from Net to the start from which a search reached it.

trail(Seen, Net, [Net|Rest]) :-
    trie_lookup(Seen, Net, From),
    (   From == []
    ->  Rest = []
    ;   trail(Seen, From, Rest)
    ).

%!  with_trie(-Trie:trie, :Goal) is semidet.

with_trie(Trie, Goal) :-
    setup_call_cleanup(trie_new(Trie), once(Goal), trie_destroy(Trie)).
