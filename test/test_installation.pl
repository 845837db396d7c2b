/* What `make check` runs while the pack is being installed: quick, and needing nothing else. */

:- use_module(library(plunit)).
:- use_module(library(lamarck/core)).

:- begin_tests(installation).

test(the_foreign_library_is_built) :-
    absolute_file_name(foreign(lamarck), _, [file_type(executable), access(read)]).

:- end_tests(installation).
