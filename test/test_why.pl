/* Derivations: as terms, printed and drawn. */

:- module(test_why, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(readutil)).
:- use_module(support/oracle).
:- use_module(support/random_programs).
:- use_module(support/scratch).

tree(Program, Literal, Options, Tree) :-
    load_program(Program, explained),
    derivation(explained:Literal, Tree, Options).

% The lines that why/2 prints, with single spaces before comments, and whether it succeeds.
printed(Program, Literal, Options, Verdict-Lines) :-
    load_program(Program, explained),
    with_output_to(string(Text), ( why(explained:Literal, Options) -> Verdict = yes ; Verdict = no )),
    split_string(Text, "\n", "", Wide),
    findall(Line, ( member(Each, Wide), Each \== "", narrow(Each, Line) ), Lines).

narrow(Wide, Line) :-
    (   sub_string(Wide, Before, _, After, "  %")
    ->  sub_string(Wide, 0, Before, _, Start),
        sub_string(Wide, _, After, 0, End),
        string_concat(Start, " %", Marked),
        string_concat(Marked, End, Shorter),
        narrow(Shorter, Line)
    ;   Line = Wide
    ).

node(Tree, Tree).
node(because(_, _, Trees), Node) :-
    member(Tree, Trees),
    node(Tree, Node).

flaws(Seed, Flaws) :-
    random_program(Seed, Program, [Case|_]),
    oracle_revisables(Program, Revisables),
    random_subseq(Revisables, Revision, _),
    oracle_literals(Program, Objective),
    findall(Literal, ( member(One, Objective), member(Literal, [One, not One]) ), Literals),
    append(Revision, Case, Assumed),
    oracle_holds(Program, Assumed, Literals, Holding),
    Options = [observe(Case), revision(Revision)],
    with_program(Program, Module,
                 findall(Literal-Flaw,
                         ( member(Literal, Literals),
                           flaw(Module:Literal, Options, Literals, Holding, Flaw)
                         ),
                         Flaws)).

flaw(Module:Literal, Options, Literals, Holding, Flaw) :-
    (   derivation(Module:Literal, Tree, Options)
    ->  (   node(Tree, because(Step, _, _)),
            ground(Step),
            memberchk(Step, Literals),
            \+ memberchk(Step, Holding),
            Flaw = untrue(Step)
        ;   node(Tree, because(Step, Reason, _)),
            memberchk(Reason, [shared, unfounded]),
            \+ ( node(Tree, because(Same, _, [_|_])), Same =@= Step ),
            Flaw = dangling(Step)
        ;   findall(Leaf,
                    ( node(Tree, because(Leaf, Reason, _)), memberchk(Reason, [revised, unrevised]) ),
                    Leaves),
            sort(Leaves, Set),
            \+ support_set(Module:Literal, Set, Options),
            Flaw = no_support(Set)
        )
    ;   memberchk(Literal, Holding),
        Flaw = missing
    ).

diamond([ revisable(g), (top :- left, right), (left :- base), (right :- base), (base :- not g) ]).

chain([ revisable(g), (p(0) :- not g), (p(N) :- N > 0, M is N - 1, p(M)) ]).

:- begin_tests(why).

test(random_models, [forall(between(1, 40, Seed)), Flaws == []]) :-
    flaws(Seed, Flaws).
test(shared_parts_once, Printed == yes-[ "top % explained:2",
                                         "  left % explained:3",
                                         "    base % explained:5",
                                         "      not g % assumed",
                                         "  right % explained:4",
                                         "    base % derived elsewhere" ]) :-
    diamond(Program),
    printed(Program, top, [], Printed).
test(not_circular, Tree == because(b, rule(explained:4), [because(h, revised, [])])) :-
    tree([revisable(h), (a :- not b), (b :- not a), (b :- h)], b, [revision([h])], Tree).
test(unfounded_set, Tree == because(not p, blocked([explained:2, explained:3]),
                                    [because(not g, unrevised, []), because(not p, unfounded, [])])) :-
    tree([revisable(g), (p :- g), (p :- p)], not p, [], Tree).
test(coherence, Printed == yes-[ "not -p % its opposite holds",
                                 "  p % explained:3",
                                 "    not g % assumed" ]) :-
    printed([revisable(g), (-p :- not -p), (p :- not g)], not -p, [], Printed).
test(counts, Printed == yes-[ "few % explained:2",
                              "  at_most(1, h(_)) % by its instances",
                              "    not h(1) % assumed",
                              "    not h(3) % assumed" ]) :-
    printed([(revisable(h(X)) :- between(1, 3, X)), (few :- at_most(1, h(_)))],
            few, [revision([h(2)])], Printed).
test(observable_with_rules, Tree == because(o, observed, [])) :-
    tree([revisable(g), observable(o), (o :- g)], o, [observe([o])], Tree).
test(revised_to_undefined, Tree == because(not g, unrevised, [])) :-
    tree([revisable(g)], not g, [revise_to(undefined)], Tree).
test(names_the_case, Line == "In case 2:") :-
    printed([observable(o), (false :- o)], false, [cases([[], [o]])], yes-[Line|_]).
test(deep_tree_is_folded, Count-Last == 19-"  not g.") :-
    chain(Program),
    printed(Program, p(30000), [], yes-Lines),
    length(Lines, Count),
    last(Lines, Last).
test(wide_tree_is_folded, Last == more(8)) :-
    tree([(revisable(h(X)) :- between(1, 10, X)), (p :- h(_))], not p, [nodes(3)], Tree),
    Tree = because(_, _, [_, _, Last]).
test(complement_is_shown, Printed == no-[ "\"g\" does not hold, but \"not g\" does:",
                                          "not g % assumed" ]) :-
    diamond(Program),
    printed(Program, g, [], Printed).
test(undefined, Line == "\"p\" is undefined: neither it nor its default negation holds.") :-
    printed([(p :- not p)], not p, [], no-[Line|_]).
test(starts_true, Trees == [because(k, unrevised, []), because(not k, revised, [])]) :-
    findall(Tree,
            ( member(Literal-Revision, [k-[], (not k)-[not k]]),
              tree([revisable(not k)], Literal, [revision(Revision)], Tree)
            ),
            Trees).
test(chosen_value, Tree == because(u, chosen, [])) :-
    tree([unobservable(u), (false :- not u)], u, [], Tree).
test(kept_clause, Line == "  kept: (p(A) :- A=1) % assumed") :-
    printed([retractable(p(_)), (p(X) :- X = 1)], p(1), [], yes-[_, Line]).
test(retracted_clause, Line == "  retracted: p % blocks explained:2; revised") :-
    printed([retractable(p), p], not p, [revision([retract(p)])], yes-[_, Line]).
test(no_contradiction, Printed == no-["There is no contradiction."]) :-
    diamond(Program),
    printed(Program, false, [], Printed).
test(picture_joins_shared_parts, Nodes-Edges == 5-5) :-
    diamond(Program),
    load_program(Program, explained),
    with_file(dot, [], File,
              ( draw_derivation(explained:top, File, []), read_file_to_string(File, Text, []) )),
    aggregate_all(count, sub_string(Text, _, _, _, "fillcolor"), Nodes),
    aggregate_all(count, sub_string(Text, _, _, _, " -> "), Edges).

:- end_tests(why).
