:- module(lamarck_circuit_bridges,
          [ likely_bridges/4,           % +Bench, +Base, +Fits, -Bridges
            admit_bridges/3             % +Module, +Faults, -Admitted
          ]).
:- use_module(trials, [fit_values/4]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> Finding the other end of a bridge

There are too many pairs of nets to try. But the victim of a bridge looks like a net with an
intermittent fault, and the rows in which that acts tell what values the other net must have had.
*/

%!  likely_bridges(+Bench:dict, +Base:pair, +Fits:list(pair), -Bridges:list) is det.
%
%   Each of Fits adds one intermittent fault to the fit Base. Bridges might act as those do, and the
%   best matches come first.

likely_bridges(Bench, Base, Fits, Bridges) :-
    get_dict(module, Bench, Module),
    findall(Net, Module:site(Net), Nets),
    findall(high(Net), member(Net, Nets), Literals),
    fit_values(Bench, Literals, [Base], [Values]),
    pairs_keys_values(Levels, Nets, Values),
    findall(Match, ( member(Fit, Fits), limit(12, matching_bridge(Levels, Fit, Match)) ), Unsorted),
    keysort(Unsorted, Matches),
    pairs_values(Matches, Bridges).

%!  matching_bridge(+Levels:list(pair), +Fit:pair, -Match:pair) is nondet.
%
%   Match is Rank-Bridge, the lowest first. Other faults may spoil a few rows.

matching_bridge(Levels, _-fit(_, _, [occasional(Fault, Set, Mattered)|_]), Rank-Bridge) :-
    arg(1, Fault, Victim),
    memberchk(Victim-Own, Levels),
    wanted(Fault, Own, Set, Kind, Wanted),
    Most is min(popcount(Mattered) // 3, popcount(Set) * 2 // 3),
    findall(Differences-Other,
            ( member(Other-High, Levels),
              Differences is popcount((High xor Wanted) /\ Mattered),
              Differences =< Most,
              Other \== Victim
            ),
            Unsorted),
    keysort(Unsorted, Matches),
    member(Differences-Other, Matches),
    Rank is 2 * Differences - popcount(Set),
    (   Kind \== dominant,
        Other @< Victim
    ->  Bridge = bridge(Other, Victim, Kind)
    ;   Bridge = bridge(Victim, Other, Kind)
    ).

%!  wanted(+Fault, +Own:integer, +Set:integer, -Kind:atom, -High:integer) is semidet.
%
%   A bridge of that Kind acts like Fault in the rows Set, if the other net is high in the rows High.

wanted(stuck(_, Value), _, Set, Kind, High) :-
    ( Value == 0 -> Kind = and, High is \Set ; Kind = or, High = Set ).
wanted(inverted(_), Own, Set, dominant, High) :-
    High is Own xor Set.

%!  admit_bridges(+Module:atom, +Faults:list, -Admitted:list) is det.
%
%   Makes the bridges among Faults revisable, but for each that would close a loop with the gates and
%   those before it. One that does so alone may oscillate. Rivals never meet in one candidate, but the
%   ground program has them all, and a loop through much of it is very slow to evaluate.

admit_bridges(Module, Faults, Admitted) :-
    include(subsumes_term(bridge(_, _, _)), Faults, Repeating),
    list_to_set(Repeating, Bridges),
    (   forall(member(bridge(Net, Other, Kind), Bridges), Module:near(Net, Other, Kind))
    ->  Admitted = Bridges
    ;   findall(Net, ( member(bridge(One, Other, _), Bridges), member(Net, [One, Other]) ), Ends),
        sort(Ends, Involved),
        setup_call_cleanup(trie_new(Trie), sources(Module, Involved, Trie, Sources), trie_destroy(Trie)),
        without_loops(Bridges, Sources, Admitted),
        retractall(Module:near(_, _, _)),
        forall(member(bridge(Net, Other, Kind), Admitted), assertz(Module:near(Net, Other, Kind)))
    ).

%!  sources(+Module:atom, +Involved:list(atom), +Trie:trie, -Sources:list) is det.
%
%   Sources has net(Net, Bit, Bits) for each of Involved, with the bits of those that its gate depends on.

sources(Module, Involved, Trie, Sources) :-
    forall(( nth0(Place, Involved, Net), Bit is 1 << Place ), trie_insert(Trie, Net, Bit)),
    forall(( Module:drawn(Net, _, Pins), foldl(add_sources(Trie), [Net|Pins], 0, Bits), Bits > 0 ),
           trie_update(Trie, Net, Bits)),
    findall(net(Net, Bit, Others),
            ( nth0(Place, Involved, Net),
              trie_lookup(Trie, Net, Bits),
              Bit is 1 << Place,
              Others is Bits xor Bit
            ),
            Sources).

%!  add_sources(+Trie:trie, +Net:atom, +Before:nonneg, -After:nonneg) is det.

add_sources(Trie, Net, Before, After) :-
    ( trie_lookup(Trie, Net, Bits) -> After is Before \/ Bits ; After = Before ).

%!  without_loops(+Bridges:list, +Sources:list, -Admitted:list) is det.

without_loops([], _, []).
without_loops([Bridge|Bridges], Sources, Admitted) :-
    Bridge = bridge(Net, Other, Kind),
    (   linked(Net, Other, Sources, OneWay),
        ( Kind == dominant -> Linked = OneWay ; linked(Other, Net, OneWay, Linked) )
    ->  Admitted = [Bridge|Rest],
        without_loops(Bridges, Linked, Rest)
    ;   without_loops(Bridges, Sources, Admitted)
    ).

%!  linked(+Victim:atom, +Other:atom, +Before:list, -After:list) is semidet.
%
%   What depends on Victim now also depends on all that Other does, which must not include Victim.

linked(Victim, Other, Before, After) :-
    memberchk(net(Victim, Bit, _), Before),
    memberchk(net(Other, _, Bits), Before),
    Bits /\ Bit =:= 0,
    maplist(inherit(Bit, Bits), Before, After).

%!  inherit(+Victim:integer, +Added:integer, +Before, -After) is det.

inherit(Victim, Added, net(Net, Bit, Before), net(Net, Bit, After)) :-
    ( Before /\ Victim =:= 0 -> After = Before ; After is Before \/ Added ).
