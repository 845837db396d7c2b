:- module(lamarck_supports,
          [ literal_support/4           % +Module, +Literal, -Set, +Options
          ]).
:- use_module('../runtime/options').
:- use_module(chart).
:- use_module(question).
:- autoload(library(solution_sequences), [distinct/2]).

/** <module> The support sets of a literal, in all cases */

lamarck_options:accepts(support_set/3, [observe, cases, revision, revise_to, tolerate]).

%!  literal_support(+Module:atom, +Literal, -Set:list, +Options:list) is nondet.
%
%   As support_set/3.

literal_support(Module, Given, Set, Options) :-
    checked_options(support_set/3, Options, Settings),
    checked_literal(Given, support_set/3, Literal),
    with_question(Module, Literal, Settings, Question, support(Question, Found)),
    Set = Found.

%!  support(+Question, -Set:list) is nondet.

support(Question, Set) :-
    Question = question(_, _, Cases, _, Number),
    (   Number == always
    ->  Set = []
    ;   Cases = [_]
    ->  case_support(Question, Set)
    ;   distinct(Set, case_support(Question, Set))
    ).

%!  case_support(+Question, -Set:list) is nondet.

case_support(Question, Set) :-
    Question = question(_, _, _, _, Number),
    situation(Question, _, World, Loops),
    any_support(World, Loops, Number, Genes),
    assumptions(Question, World, Genes, Set).
