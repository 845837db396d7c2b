:- module(lamarck_option_declarations,
          [ option_declarations/3       % +Module, +Accepted, -Clauses
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> From the table of options to predicate_options/3

The directive `:- lamarck_options:declare_options.`, last in a library, declares the options of
everything that the library exports. That happens as it is compiled, so a built pack never loads
this module.
*/

%!  option_declarations(+Module:atom, +Accepted:callable, -Clauses:list) is det.
%
%   The options of a predicate are its last argument. call(Accepted, Name/Arity, Types) lists them.

option_declarations(Module, Accepted, Clauses) :-
    module_property(Module, exports(Predicates)),
    findall(Clause,
            ( member(Name/Arity, Predicates),
              call(Accepted, Name/Arity, Types),
              maplist(declared_option, Types, Options),
              functor(Head, Name, Arity),
              predicate_property(Module:Head, implementation_module(Home)),
              expand_term((:- predicate_options(Home:Name/Arity, Arity, Options)), Expansion),
              member(Clause, Expansion)
            ),
            Repeating),
    sort(Repeating, Clauses).

%!  declared_option(+NameAndType:pair, -Option:compound) is det.

declared_option(Name-Type, Option) :-
    (   Name == report
    ->  Declared = -Type
    ;   ( Type = (_;_) ; Type = between(_, 1.0Inf) )    % for must_be/2 knows neither these nor `inf`
    ->  Declared = any
    ;   Declared = Type
    ),
    Option =.. [Name, Declared].
