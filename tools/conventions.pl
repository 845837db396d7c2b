:- module(conventions, [check_conventions/0]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pldoc), []).
:- use_module(library(pldoc/doc_process), []).
:- use_module(library(prolog_xref)).

/** <module> The conventions that check/0 does not know

Each predicate has a PlDoc mode line, and each library predicate that a module calls is
imported there, so that the pack also works where autoloading is switched off.
*/

%!  check_conventions is det.
%
%   Warns of each lapse in the files on the command line.

check_conventions :-
    current_prolog_flag(argv, Files),
    forall(( member(Relative, Files),
             absolute_file_name(Relative, File),
             xref_source(File, [silent(true), comments(collect), register_called(all)]),
             setof(Lapse, lapse(File, Lapse), Lapses),
             member(Format-Arguments, Lapses)
           ),
           print_message(warning, format("~w: ~@", [Relative, format(Format, Arguments)]))).

%!  lapse(+File, -Message:pair) is nondet.

lapse(File, "~q has no PlDoc line with modes and determinism"-[Name/Arity]) :-
    xref_defined(File, Head, local(_)),
    Head \= _:_,
    functor(Head, Name, Arity),
    \+ generated(Name),
    \+ ( xref_mode(File, Head, Determinism),
         Determinism \== unknown
       ).
lapse(File, "~q is autoloaded implicitly"-[Name/Arity]) :-
    xref_called(File, Goal, _),
    Goal \= _:_,
    \+ xref_defined(File, Goal, _),
    functor(Goal, Name, Arity),
    predicate_property(conventions_nowhere:Goal, autoload(_)),
    \+ current_predicate(system:Name/Arity).

%!  generated(+Name:atom) is semidet.

generated(Name) :-
    (   sub_atom(Name, 0, _, _, '$')
    ;   sub_atom(Name, 0, _, _, '__aux')
    ;   sub_atom(Name, _, _, 0, ' tabled')
    ),
    !.
