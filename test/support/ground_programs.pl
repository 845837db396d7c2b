:- module(ground_programs,
          [ with_ground/4,              % +Program, +Request, -Model, :Goal
            gene_costs/2,               % +Model, -Costs
            tolerances/2,               % +Model, -Costs
            definitions/2               % +Model, -Definitions
          ]).
:- use_module(library(apply)).
:- use_module(library(lamarck/model/model)).
:- use_module(library(lists)).
:- use_module(random_programs).

/** <module> What the grounder makes of a program, in the program's own terms */

:- meta_predicate with_ground(+, +, -, 0).

%!  with_ground(+Program, +Request, -Model, :Goal) is semidet.

with_ground(Program, Request, Model, Goal) :-
    with_program(Program, Module, with_model(Module, Request, Model, Goal)).

%!  gene_costs(+Model, -Costs) is det.
%
%   Costs has Gene-Cost, sorted, and rounded to four places.

gene_costs(Model, Costs) :-
    model_genes(Model, Genes),
    findall(Gene-Cost,
            ( member(Gene, Genes),
              model_chromosome(Model, [Gene], Chromosome),
              lamarck_core:model_chosen(Model, Chromosome, _, Scaled),
              unscaled(Model, Scaled, Exact),
              rounded(Exact, Cost)
            ),
            Found),
    msort(Found, Costs).

%!  tolerances(+Model, -Costs) is det.
%
%   Costs has Name-Cost for each constraint in its order, where Cost may be `never`.

tolerances(Model, Costs) :-
    model_constraints(Model, Names),
    findall(Name-Cost,
            ( nth0(Number, Names, Name),
              ( model_tolerance(Model, Number, Exact) -> rounded(Exact, Cost) ; Cost = never )
            ),
            Costs).

rounded(Exact, Rounded) :-
    Rounded is round(Exact * 10000) / 10000.

%!  definitions(+Model, -Definitions) is det.
%
%   Each is atom(Term, Kind, Need, Opposite, Bodies), in the order of the atoms. A body has atoms'
%   numbers, some under not/1.

definitions(Model, Definitions) :-
    lamarck_core:model_sizes(Model, Count, _),
    Last is Count - 1,
    findall(atom(Term, Kind, Need, Opposite, Bodies),
            ( between(0, Last, Atom),
              model_literal(Model, Atom, Term),
              model_definition(Model, Atom, Kind, Need, Opposite, Rules),
              findall(Body, ( member(rule(_, Literals), Rules), maplist(signed, Literals, Body) ), Bodies)
            ),
            Definitions).

signed(Literal, Signed) :-
    Atom is Literal // 2,
    ( Literal mod 2 =:= 0 -> Signed = Atom ; Signed = not(Atom) ).
