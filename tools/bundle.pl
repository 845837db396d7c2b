:- module(bundle, [write_bundle/2]).
:- use_module('../prolog/lamarck/runtime/bundle', [bundle_file/2, bundled_file/2]).
:- use_module(library(filesex), [set_time_file/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(readutil), [read_file_to_terms/3]).

/** <module> Compiling the modules of a library into one file

prolog/lamarck/runtime/bundle.pl loads it, and tells why.
*/

%!  write_bundle(+Name:atom, +Library) is det.
%
%   Writes the bundle Name, of the modules that the file Library loads. qcompile/2 includes those that
%   are not loaded yet, and only imports from the others. It needs a source, which is written for the
%   purpose. That gets no time, which on SWI-Prolog 9 keeps it out of source_file/1.

write_bundle(Name, Library) :-
    bundle_file(Name, Bundle),
    file_name_extension(Base, qlf, Bundle),
    file_name_extension(Base, pl, Source),
    findall(Part, library_part(Library, Part), Parts),
    findall(File, pack_module_file(File), Before),
    call_cleanup(( setup_call_cleanup(open(Source, write, Out), write_imports(Parts, Out), close(Out)),
                   set_time_file(Source, _, [modified(0)]),
                   qcompile(lamarck_bundle:Source, [include(user)])
                 ),
                 delete_file(Source)),
    forall(( pack_module_file(File), \+ memberchk(File, Before), \+ bundled_file(Name, File) ),
           print_message(error, format("~w is missing from contents/2 in runtime/bundle.pl", [File]))).

%!  library_part(+Library, -Part:atom) is nondet.
%
%   Library loads the file Part by its path.

library_part(Library, Part) :-
    absolute_file_name(Library, File, [extensions([pl]), access(read)]),
    read_file_to_terms(File, Terms, []),
    member((:- Directive), Terms),
    Directive =.. [use_module, Path|_],
    atom(Path),
    absolute_file_name(Path, Part, [relative_to(File)]).

%!  write_imports(+Parts:list(atom), +Out:stream) is det.

write_imports(Parts, Out) :-
    forall(member(Part, Parts), format(Out, ':- use_module(~q, []).~n', [Part])).

%!  pack_module_file(-File:atom) is nondet.

pack_module_file(File) :-
    module_property(Module, file(File)),
    sub_atom(Module, 0, _, _, lamarck_).
