:- module(lamarck,
          [ holds/2,                    % :Literal, +Options
            at_least/2,                 % +Count, :Goal
            at_most/2,                  % +Count, :Goal
            exactly/2,                  % +Count, :Goal
            op(900, fy, not)
          ]).
:- use_module(lamarck/holds).
:- use_module(lamarck/model/counting).

/** <module> Belief revision and diagnosis of Prolog models

A model is a module that imports this library. docs/language.md describes what it
may contain.
*/

:- meta_predicate
    holds(:, +),
    at_least(+, 0),
    at_most(+, 0),
    exactly(+, 0).

%!  holds(:Literal, +Options:list) is nondet.
%
%   Literal is in the well-founded model (WFSXp) of the calling module. It is `L`, `-L`,
%   `not L`, or `false`, which holds if the model is contradictory. The instances of `L`
%   come in standard order, and a variable under `not` means that no instance holds.
%   Semidet if Literal is ground. Options:
%
%     - observe(+Literals)
%       These observations hold.
%     - revision(+Revisables)
%       These revisables hold.
%     - revise_to(+Value)
%       With `undefined`, they are undefined instead.

holds(Qualified, Options) :-
    strip_module(Qualified, Module, Literal),
    literal_holds(Module, Literal, Options).

%!  at_least(+Count:integer, :Goal) is semidet.
%!  at_most(+Count:integer, :Goal) is semidet.
%!  exactly(+Count:integer, :Goal) is semidet.
%
%   So many distinct instances of Goal hold. Binds nothing. In the body of a model's
%   rule, Goal may depend on revisables and observables; elsewhere it is a Prolog goal.

at_least(Count, Goal) :-
    counted(at_least(Count), Goal).

at_most(Count, Goal) :-
    counted(at_most(Count), Goal).

exactly(Count, Goal) :-
    counted(exactly(Count), Goal).
