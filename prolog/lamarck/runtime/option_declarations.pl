:- module(lamarck_option_declarations,
          [ option_declarations/2       % +Module, -Clauses
          ]).
:- use_module(options, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> From the table of options to predicate_options/3

The directive `:- lamarck_options:declare_options.`, last in a library, declares the options of
everything that the library exports. That happens as it is compiled, so a built pack never loads
this module.
*/

%!  option_declarations(+Module:atom, -Clauses:list) is det.
%
%   The options of a predicate are its last argument.

option_declarations(Module, Clauses) :-
    module_property(Module, exports(Predicates)),
    findall(Clause,
            ( member(Name/Arity, Predicates),
              lamarck_options:accepts(Name/Arity, Entries),
              maplist(declared_option, Entries, Options),
              functor(Head, Name, Arity),
              predicate_property(Module:Head, implementation_module(Home)),
              expand_term((:- predicate_options(Home:Name/Arity, Arity, Options)), Expansion),
              member(Clause, Expansion)
            ),
            Repeating),
    sort(Repeating, Clauses).

%!  declared_option(+Entry, -Option:compound) is det.

declared_option(Entry, Option) :-
    (   Entry = (Name = _)
    ->  true
    ;   Name = Entry
    ),
    once(lamarck_options:option(Name, Type, _)),
    (   Name == report
    ->  Declared = -Type
    ;   ( Type = (_;_) ; Type = between(_, 1.0Inf) )    % for must_be/2 knows neither these nor `inf`
    ->  Declared = any
    ;   Declared = Type
    ),
    Option =.. [Name, Declared].
