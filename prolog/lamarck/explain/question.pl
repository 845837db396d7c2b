:- module(lamarck_question,
          [ with_question/5,            % +Module, +Literal, +Settings, -Question, :Goal
            checked_literal/3,          % @Term, +Predicate, -Literal
            situation/4,                % +Question, -Case, -World, -Loops
            assumptions/4,              % +Question, +World, +Genes, -Literals
            atom_term/3,                % +World, +Atom, -Term
            negation/2                  % +Term, -Negation
          ]).
:- use_module('../runtime/core', []).
:- use_module(holds, [objective/3]).
:- use_module('../model/model').
:- use_module('../model/numeric_goals', [numeric_comparison/1]).
:- autoload(readings, [quantity_reading/4]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [nth1/3]).

/** <module> A literal that is to be explained

A question is `question(Model, Chromosome, Cases, Genes, Number)`. Genes has the
revisable of gene I as its argument I+1. Number is the literal as support.pl numbers
it. A literal that Model has no atom for can never hold: its Number is `never`, and
that of its default negation is `always`.
*/

:- meta_predicate with_question(+, +, +, -, 0).

%!  checked_literal(@Term, +Predicate, -Literal) is det.
%
%   Literal is Term as `L` or `not L`, with double explicit negations removed.

checked_literal(Term, Predicate, Literal) :-
    (   \+ ground(Term),
        \+ ( ( Term = not(Comparison) ; Term = (\+ Comparison) ; Term = Comparison ), numeric_comparison(Comparison) )
    ->  throw(error(instantiation_error,
                    context(Predicate, 'the literal must be ground; holds/2 finds instances')))
    ;   Term = (Quantity = Number),
        number(Number)
    ->  Literal = (value(Quantity) =:= Number)
    ;   ( Term = not(Inner) ; Term = (\+ Inner) )
    ->  objective(Inner, Predicate, Objective),
        Literal = not(Objective)
    ;   objective(Term, Predicate, Literal)
    ).

%!  with_question(+Module:atom, +Literal, +Settings:dict, -Question, :Goal) is nondet.
%
%   Question is valid until Goal is done.

with_question(Module, Literal, Settings, Question, Goal) :-
    (   Literal = not(Objective)
    ->  Negated = 1
    ;   Objective = Literal,
        Negated = 0
    ),
    settings_cases(Settings, Cases),
    put_dict(_{cases: Cases, query: Objective}, Settings, Request),
    with_model(Module, Request, Model,
               ( question(Model, Request, Negated, Question), Goal )).

%!  question(+Model, +Request:dict, +Negated:between(0, 1), -Question) is det.

question(Model, Request, Negated, question(Model, Chromosome, Cases, Genes, Number)) :-
    _{cases: Cases, query: Objective, revision: Revision} :< Request,
    (   Revision == none
    ->  Chromosome = 0
    ;   model_chromosome(Model, Revision, Chromosome)
    ),
    model_genes(Model, Revisables),
    compound_name_arguments(Genes, genes, Revisables),
    (   model_atom(Model, Objective, Atom)
    ->  Number is 2 * Atom + Negated
    ;   Negated == 0
    ->  Number = never
    ;   Number = always
    ).

%!  situation(+Question, -Case:positive_integer, -World, -Loops) is nondet.
%
%   The literal has an atom and holds in Case, whose world is as in support.pl.

situation(question(Model, Chromosome, Cases, _, Number), Case,
          world(Model, Proved, Stages), Loops) :-
    integer(Number),
    nth1(Case, Cases, Observations),
    model_values(Model, Chromosome, Observations, Proved, Possible),
    lamarck_core:literal_stages(Model, Proved, Possible, Number, Stages, Loops).

%!  assumptions(+Question, +World, +Genes:list(integer), -Literals:list) is det.
%
%   Literals is the sorted list of what the chromosome says of Genes, which are as in support.pl. World is
%   needed only for the values that were chosen.

assumptions(Question, World, Genes, Literals) :-
    maplist(assumption(Question, World), Genes, Unsorted),
    sort(Unsorted, Literals).

%!  assumption(+Question, +World, +Gene:integer, -Literal) is det.

assumption(question(_, Chromosome, _, Genes, _), World, Gene, Literal) :-
    (   Gene < 0
    ->  Atom is (-1 - Gene) >> 1,
        atom_term(World, Atom, Term),
        Holds is Gene /\ 1
    ;   Slot is Gene + 1,
        arg(Slot, Genes, Term),
        Holds is getbit(Chromosome, Gene)
    ),
    ( Holds =:= 1 -> Literal = Term ; negation(Term, Literal) ).

%!  atom_term(+World, +Atom:nonneg, -Term) is det.
%
%   As model_literal/3, but a quantity is shown with its value.

atom_term(world(Model, Proved, _), Atom, Term) :-
    model_literal(Model, Atom, Literal),
    ( Literal = '$quantity'(_) -> quantity_reading(Model, Proved, Atom, Term) ; Term = Literal ).

%!  negation(+Term, -Negation) is det.
%
%   The gene of a revisable that starts true is itself a negation.

negation(Term, Negation) :-
    ( Term = not(Literal) -> Negation = Literal ; Negation = not(Term) ).
