:- module(lamarck_core, [foreign_file/2]).
:- use_module(autoloading, []).
:- use_module(progress, []).
:- use_module(library(lists), [member/2]).
:- autoload(library(shlib), [unload_foreign_library/1]).

/** <module> The foreign library

The predicates that c/swipl/ defines live in this module, and are called as
`lamarck_core:Goal`. Each is documented where it is defined.
*/

:- use_foreign_library(foreign(lamarck)).

%!  foreign_file(+Name:atom, -File:atom) is semidet.
%
%   File is the shared object Name, if it has been built.

foreign_file(Name, File) :-
    current_prolog_flag(shared_object_extension, Extension),
    file_name_extension(Name, Extension, Base),
    absolute_file_name(foreign(Base), File, [access(read), file_errors(fail)]).

%!  pack_version(-Version:atom) is det.
%
%   As in pack.pl, from which the Makefile takes it for C. A saved state has no such file.

pack_version('0.2.0').

%!  check_build is det.
%
%   A shared object of another version of the pack has other predicates, and one for another
%   series of SWI-Prolog another binary interface. Either could crash or answer wrongly, so every
%   foreign predicate is then replaced by the error.

check_build :-
    pack_version(Pack),
    current_prolog_flag(version, Prolog),
    (   current_predicate(built_for/2),
        call(lamarck_core:built_for, Pack, BuiltFor),
        BuiltFor // 100 =:= Prolog // 100
    ->  true
    ;   Error = error(permission_error(load, stale_foreign_library, lamarck), _),
        findall(Head, ( current_predicate(_, lamarck_core:Head),
                        predicate_property(lamarck_core:Head, foreign)
                      ),
                Heads),
        unload_foreign_library(foreign(lamarck)),
        forall(member(Head, Heads), assertz((Head :- throw(Error)))),
        throw(Error)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(permission_error(load, stale_foreign_library, lamarck)) -->
    [ 'The shared object of lamarck was built for another version of the pack or of SWI-Prolog.', nl,
      'Rebuild it: call pack_rebuild(lamarck), or run make in the pack\'s folder.'
    ].

:- initialization(check_build, now).
