:- module(scratch,
          [ with_file/4,                % +Extension, +Lines, -File, :Goal
            in_new_directory/1          % :Goal
          ]).
:- use_module(library(filesex), [delete_directory_and_contents/1]).
:- use_module(library(lists), [member/2]).

/** <module> Temporary files for tests
*/

:- meta_predicate with_file(+, +, -, 0), in_new_directory(0).

%!  with_file(+Extension, +Lines, -File, :Goal) is semidet.
%
%   Calls Goal once, while File holds Lines in UTF-8.

with_file(Extension, Lines, File, Goal) :-
    setup_call_cleanup(tmp_file_stream(File, Out, [extension(Extension), encoding(utf8)]),
                       ( call_cleanup(forall(member(Line, Lines), format(Out, '~w~n', [Line])),
                                      close(Out)),
                         once(Goal)
                       ),
                       delete_file(File)).

%!  in_new_directory(:Goal) is semidet.
%
%   Calls Goal once, in an empty working directory that is then removed.

in_new_directory(Goal) :-
    tmp_file(scratch, Directory),
    setup_call_cleanup(( make_directory(Directory), working_directory(Old, Directory) ),
                       once(Goal),
                       ( working_directory(_, Old), delete_directory_and_contents(Directory) )).
