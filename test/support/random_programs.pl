:- module(random_programs,
          [ random_program/3,           % +Seed, -Program, -Cases
            with_program/3,             % +Clauses, -Module, :Goal
            load_program/2              % +Clauses, +Module
          ]).
:- use_module(library(apply)).
:- use_module(library(lamarck)).
:- use_module(library(lists)).
:- use_module(library(random)).

/** <module> Small random models, for comparison with oracle.pl

They mix explicit and default negation, loops of both kinds, disjunction, counts, variables,
costs, observables and all three forms of constraint. A model has six revisables.
*/

:- meta_predicate with_program(+, -, 0).

%!  with_program(+Clauses, -Module, :Goal) is semidet.
%
%   Calls Goal once, with Clauses loaded into a new Module.

with_program(Clauses, Module, Goal) :-
    flag(random_programs, Count, Count + 1),
    atom_concat(program_, Count, Module),
    load_program(Clauses, Module),
    once(Goal).

%!  load_program(+Clauses, +Module) is det.
%
%   Loads Clauses as the file Module, and so replaces what was loaded before. The first is on
%   line 1 and each takes a line.

load_program(Clauses, Module) :-
    with_output_to(string(Text),
                   ( write(':- use_module(library(lamarck)). :- style_check(-singleton). '),
                     write(':- style_check(-discontiguous). :- style_check(-no_effect). '),
                     forall(member(Clause, Clauses), format('~k .~n', [Clause]))
                   )),
    setup_call_cleanup(open_string(Text, In),
                       load_files(Module:Module, [stream(In), silent(true)]),
                       close(In)).

%!  random_program(+Seed, -Program, -Cases) is det.
%
%   Program is a list of clauses, and Cases one to three lists of observations.

random_program(Seed, Program, Cases) :-
    set_random(seed(Seed)),
    maplist(declaration, [a, b, -b, c, h(1), h(2)], Revisables),
    Observables = [o(1), o(2), -o(1)],
    findall(observable(Observable), member(Observable, Observables), Declarations),
    random_member(Style, [mixed, mixed, unsigned, static]),
    several(3, 10, rule(Style), Rules),
    several(1, 3, constraint(Style), Constraints),
    append([[d(1), d(2)], Revisables, Declarations, Rules, Constraints], Clauses),
    findall((Head :- d(3), Guard),
            ( head(Style, X, Head),
              Guard = d(X),
              \+ member((Head :- _), Rules)
            ),
            Fillers),
    append(Clauses, Fillers, Program),
    several(1, 3, some_of(Observables), Cases).

declaration(Revisable, Declaration) :-
    random_member(Declaration, [revisable(Revisable), revisable(Revisable, Cost)]),
    random_member(Cost, [0, 1, 2, 2, 3, 5]).

several(Least, Most, Maker, Items) :-
    random_between(Least, Most, Count),
    length(Items, Count),
    maplist(Maker, Items).

some_of(Items, Some) :-
    include(heads_or_tails, Items, Some).

heads_or_tails(_) :-
    maybe(0.4).

head(Style, X, Head) :-
    member(Atom, [p, q, r, s(X), t(X)]),
    (   Head = Atom
    ;   Style == mixed,
        memberchk(Atom, [p, q, s(_)]),
        Head = -Atom
    ).

random_head(Style, X, Head) :-
    findall(X-Each, head(Style, X, Each), Heads),
    random_member(X-Head, Heads).

% In the style `static` only the constraints mention revisables and observables.
rule(Style, (Head :- Body)) :-
    random_head(Style, X, Head),
    body(Style, Style, X, Head, Body).

constraint(Style, Clause) :-
    (   Style == static
    ->  Inputs = unsigned
    ;   Inputs = Style
    ),
    random_between(1, 3, Name),
    random_member(Head, [false, false(Name), false(at(X)), ic([Last])]),
    literal(Style, Inputs, 1, Literal),
    random_member(Last, [Literal, not Literal]),
    body(Style, Inputs, X, Head, First),
    goal(Style, Inputs, 2, 1, Second),
    Clause = (Head :- First, Second).

% The first goal binds the clause's variable, if it has one.
body(Style, Inputs, X, Head, Body) :-
    (   ground(Head),
        maybe(0.7)
    ->  random_between(1, 2, X),
        First = true
    ;   generator(Inputs, X, First)
    ),
    several(0, 2, goal(Style, Inputs, X, 2), Goals),
    foldl(conjoin, Goals, First, Body).

conjoin(Goal, Before, Body) :-
    (   Before == true
    ->  Body = Goal
    ;   Body = (Before, Goal)
    ).

generator(static, X, Goal) :-
    !,
    random_member(Goal, [d(X), s(X), t(X)]).
generator(_, X, Goal) :-
    random_member(Goal, [d(X), d(X), s(X), t(X), h(X), o(X)]).

literal(Style, Inputs, X, Literal) :-
    (   ( Inputs == static ; maybe(0.55) )
    ->  random_member(Argument, [X, X, 1, 2]),
        random_head(Style, Argument, Literal)
    ;   random_member(Literal, [a, b, -b, c, h(X), o(X), -o(1)])
    ).

goal(Style, Inputs, X, Depth, Goal) :-
    (   Depth =:= 0
    ->  random_member(Shape, [plain, negated])
    ;   random_member(Shape, [plain, plain, plain, negated, negated, negated, negated,
                              either, neither, none, count])
    ),
    Below is Depth - 1,
    shaped(Shape, literal(Style, Inputs, X), goal(Style, Inputs, X, Below),
           counted(Style, Inputs), Goal).

shaped(plain, Literal, _, _, Goal) :-
    call(Literal, Goal).
shaped(negated, Literal, _, _, not Goal) :-
    call(Literal, Goal).
shaped(either, _, Part, _, (A ; B)) :-
    call(Part, A),
    call(Part, B).
shaped(neither, _, Part, _, not (A, B)) :-
    call(Part, A),
    call(Part, B).
shaped(none, _, _, Counted, not Goal) :-
    call(Counted, Goal).
shaped(count, _, _, Counted, Goal) :-
    random_between(0, 2, Count),
    call(Counted, Each),
    random_member(Goal, [at_least(Count, Each), at_most(Count, Each), exactly(Count, Each)]).

counted(Style, Inputs, Goal) :-
    generator(Inputs, Y, First),
    goal(Style, Inputs, Y, 0, Second),
    random_member(Goal, [First, (First, Second)]).
