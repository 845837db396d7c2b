/* What `make check` runs while the pack is being installed: quick, and needing nothing else. */

:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/induce)).

revisable(rain).
revisable(sprinkler, 2).

wet :- rain.
wet :- sprinkler.

false :- not wet.

:- begin_tests(installation).

test(search, Revision == [rain]) :-
    revise(user:Revision).

test(proof, all(Revision == [[rain], [sprinkler]])) :-
    revision(user:Revision, []).

test(induction, Class == true) :-
    findall(_{size:Size, class:Large}, ( between(1, 40, Size), ( Size > 20 -> Large = true ; Large = false ) ),
            Examples),
    learn_rules(Examples, Rules, [class(class)]),
    classify(Rules, _{size:35}, Class).

:- end_tests(installation).
