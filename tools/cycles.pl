:- module(cycles, [check_cycles/0]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_xref)).
:- use_module(library(ugraphs), [transitive_closure/2, vertices_edges_to_ugraph/3]).

/** <module> No module may depend on itself by way of others */

%!  check_cycles is det.
%
%   Warns of the files on the command line that are on a cycle.

check_cycles :-
    current_prolog_flag(argv, Names),
    findall(File, ( member(Name, Names), absolute_file_name(Name, File) ), Files),
    forall(member(File, Files), xref_source(File, [silent(true), register_called(all)])),
    findall(User-Used, ( member(User, Files), depends_on(User, Used), Used \== User ), Edges),
    vertices_edges_to_ugraph(Files, Edges, Graph),
    transitive_closure(Graph, Closure),
    forall(( member(File-Reached, Closure), memberchk(File, Reached) ),
           print_message(warning, format("~w is on a cycle of modules", [File]))).

%!  depends_on(+User:atom, -Used:atom) is nondet.
%
%   User imports from the file Used, or calls into its module by name.

depends_on(User, Used) :-
    xref_uses_file(User, _, Used).
depends_on(User, Used) :-
    xref_called(User, Module:_, _),
    atom(Module),
    xref_module(Used, Module).
