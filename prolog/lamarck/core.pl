:- module(lamarck_core, [foreign_file/2]).
:- use_module(autoloading, []).
:- use_module(progress, []).

/** <module> The foreign library

The predicates that c/swipl/ defines live in this module, and are called as
`lamarck_core:Goal`. Each is documented where it is defined.
*/

%!  foreign_file(+Name:atom, -File:atom) is semidet.
%
%   File is the shared object Name, if it has been built.

foreign_file(Name, File) :-
    current_prolog_flag(shared_object_extension, Extension),
    absolute_file_name(foreign(Name), File,
                       [extensions([Extension]), access(read), file_errors(fail)]).

%!  load_foreign is det.
%
%   Does what use_foreign_library/1 does, without the milliseconds that loading library(shlib) takes.

load_foreign :-
    (   foreign_file(lamarck, File)
    ->  open_shared_object(File, Handle),
        call_shared_object_function(Handle, install_lamarck)
    ;   throw(error(existence_error(source_sink, foreign(lamarck)),
                    context(_, 'run make in the pack\'s folder, and attach that with pack_attach/2')))
    ).

:- initialization(load_foreign, now).
